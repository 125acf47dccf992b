#include "analyse/eval_range.h"

#include "analyse/position_tree.h"

/* An empty TEXT leaves *CENTIPAWNS as it is. */
static bool parse_bound(pt_text text, double *centipawns)
{
    double pawns = 0;
    text = pt_text_trim(text);
    if (!pt_text_to_number(text, &pawns))
        return text.size == 0;
    *centipawns = round(100 * pawns);
    return true;
}

pt_status pt_eval_range_parse(pt_text text, pt_eval_range *range, pt_error *error)
{
    const char *dots = pt_text_find(text, PT_TEXT(".."));
    *range = (pt_eval_range){-INFINITY, INFINITY};
    if (!dots || !parse_bound(pt_text_between(text.data, dots), &range->low) ||
        !parse_bound(pt_text_between(dots + 2, text.data + text.size), &range->high) ||
        range->low > range->high)
        return pt_fail(error, PT_ERR_USAGE, "'%.*s' is not a range of pawns, such as -0.3..0.6",
                       PT_TEXT_ARG(text));
    return PT_OK;
}

pt_status pt_eval_range_test(pt_eval_range range, const pt_game *games, size_t count,
                             pt_engine_pool *engines, bool *is_inside, pt_error *error)
{
    pt_position_tree tree = {0};
    pt_status status = PT_OK;
    for (size_t i = 0; i < count && status == PT_OK; i++) {
        pt_position last;
        pt_game_position(&games[i], games[i].plies, &last);
        status = pt_engine_pool_accepts(engines, &last, error);
        if (status == PT_OK && !pt_position_tree_add_start(&tree, &last))
            status = pt_fail_memory(error);
        if (status == PT_OK)
            tree.nodes[i].is_wanted = true;
    }
    if (status == PT_OK && count)
        status = pt_position_tree_search(&tree, 0, count, 1, false, engines, error);
    for (size_t i = 0; i < count && status == PT_OK; i++) {
        double centipawns = pt_node_centipawns(&tree.nodes[i]);
        is_inside[i] = centipawns >= range.low && centipawns <= range.high;
    }
    pt_position_tree_free(&tree);
    return status;
}
