#include "base/suggest.h"

#include "base/compiler.h"

static bool alike(char a, char b)
{
    return pt_lower(a) == pt_lower(b);
}

size_t pt_edit_distance(pt_text a, pt_text b)
{
    if (a.size > PT_EDIT_MAX_SIZE || b.size > PT_EDIT_MAX_SIZE)
        return SIZE_MAX;

    /* cost[i][j] is the distance between the first I bytes of A and the first J of B. */
    uint8_t cost[PT_EDIT_MAX_SIZE + 1][PT_EDIT_MAX_SIZE + 1] = {{0}};
    for (size_t j = 0; j <= b.size; j++)
        cost[0][j] = (uint8_t)j;
    for (size_t i = 1; i <= a.size; i++) {
        cost[i][0] = (uint8_t)i;
        for (size_t j = 1; j <= b.size; j++) {
            int least = cost[i - 1][j - 1] + !alike(a.data[i - 1], b.data[j - 1]);
            least = PT_MIN(least, PT_MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && alike(a.data[i - 1], b.data[j - 2]) &&
                alike(a.data[i - 2], b.data[j - 1]))
                least = PT_MIN(least, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)least;
        }
    }
    return cost[a.size][b.size];
}

static bool abbreviates(pt_text typed, pt_text name)
{
    return typed.size >= 2 && typed.size < name.size &&
           pt_edit_distance(typed, (pt_text){name.data, typed.size}) == 0;
}

void pt_suggest(pt_suggestion *suggestion, const char *name)
{
    pt_text typed = suggestion->typed;
    size_t distance = pt_edit_distance(typed, pt_text_of(name));

    /* The cost counts half edits, so that an abbreviation ranks between one typing error and
     * two. */
    size_t cost = distance <= (typed.size + 1) / 3 ? 2 * distance : SIZE_MAX;
    if (abbreviates(typed, pt_text_of(name)))
        cost = PT_MIN(cost, 3);

    if (cost != SIZE_MAX && (!suggestion->best || cost < suggestion->cost)) {
        suggestion->best = name;
        suggestion->cost = cost;
    }
}
