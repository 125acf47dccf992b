/* The keys come sorted, so the families that a copy may join are few: those whose identity is its
 * own or, with fuzzy keys, begins it. They are kept on a stack, the longest identity on top. */
#include "curate/dedup_groups.h"

#include <stdlib.h>

#include "base/bytes.h"

enum {
    /* Past this many different games with one identity, the oldest is forgotten. Copies that are
     * alike in every fact are neighbours, and so are still found. */
    MOST_OPEN = 256,
    MOST_ANNOTATORS = 16,
    MOST_NOTES_SIZE = PT_MAX_GAME_SIZE / 8
};

/* It knows all that its members do, so that a copy with no round cannot unite two rounds. */
typedef struct family {
    pt_dedup_entry founder;
    pt_key_tail known;
    uint64_t identity_size;
    uint32_t plies;
    uint32_t annotators;
    uint64_t notes_size;
    bool has_members;
} family;

typedef struct gathering {
    pt_sorter *members;
    bool joins_notes;
    family *open[MOST_OPEN]; /* those from OPEN_COUNT on are spare */
    size_t open_count;
    family store[MOST_OPEN];
    pt_buffer identity; /* of the copy before */
    pt_buffer key;
} gathering;

static bool brings_notes(const family *kin, const pt_dedup_entry *copy)
{
    return copy->annotations_hash && copy->annotations_hash != kin->known.annotations_hash;
}

static bool has_room_for_notes(const family *kin, const pt_dedup_entry *copy)
{
    return !brings_notes(kin, copy) || kin->annotators == 0 ||
           (kin->annotators < MOST_ANNOTATORS &&
            kin->notes_size + copy->annotations_size <= MOST_NOTES_SIZE);
}

static bool belongs(const gathering *g, const family *kin, const pt_dedup_entry *copy,
                    const pt_key_tail *tail)
{
    const pt_overlap overlap = {.plies = kin->plies,
                                .names_players = copy->names_players,
                                .is_partial = kin->identity_size != copy->identity_size};
    return pt_dedup_fields_match(&kin->known.fields, &tail->fields, overlap) &&
           pt_fuzzy_names_match(&kin->known.players[0], &tail->players[0]) &&
           pt_fuzzy_names_match(&kin->known.players[1], &tail->players[1]) &&
           (!g->joins_notes || has_room_for_notes(kin, copy));
}

static void learn(family *kin, const pt_dedup_entry *copy, const pt_key_tail *tail)
{
    pt_dedup_fields_merge(&kin->known.fields, &tail->fields);
    for (size_t i = 0; i < PT_COUNT(tail->players); i++)
        if (pt_fuzzy_name_detail(&tail->players[i]) > pt_fuzzy_name_detail(&kin->known.players[i]))
            kin->known.players[i] = tail->players[i];
    if (brings_notes(kin, copy)) {
        kin->known.annotations_hash = copy->annotations_hash;
        kin->notes_size += copy->annotations_size;
        kin->annotators++;
    }
    kin->identity_size = copy->identity_size;
    kin->plies = copy->plies;
}

static family *move_to_top(gathering *g, size_t index)
{
    family *moved = g->open[index];
    for (; index + 1 < g->open_count; index++)
        g->open[index] = g->open[index + 1];
    return g->open[index] = moved;
}

static void close_unrelated(gathering *g, pt_text identity)
{
    pt_text before = pt_buffer_text(&g->identity);
    for (; g->open_count; g->open_count--) {
        size_t size = (size_t)g->open[g->open_count - 1]->identity_size;
        if (size <= identity.size && memcmp(before.data, identity.data, size) == 0)
            break;
    }
    g->identity.size = 0;
    pt_buffer_add_text(&g->identity, identity);
}

static pt_status enrol(gathering *g, const family *kin, const pt_dedup_entry *copy, pt_error *error)
{
    g->key.size = 0;
    pt_buffer_add_be64(&g->key, kin->founder.ordinal);
    pt_rank_key_add(&g->key, copy);
    if (g->key.failed)
        return pt_fail_memory(error);
    return pt_sorter_add(g->members, pt_buffer_text(&g->key),
                         (pt_text){(const char *)copy, sizeof *copy}, error);
}

static void found_family(gathering *g, const pt_dedup_entry *copy, const pt_key_tail *tail)
{
    family *fresh = g->open_count < MOST_OPEN ? g->open[g->open_count++] : move_to_top(g, 0);
    *fresh = (family){.founder = *copy};
    learn(fresh, copy, tail);
}

static pt_status place(gathering *g, pt_text key, const pt_dedup_entry *copy, pt_error *error)
{
    close_unrelated(g, (pt_text){key.data, (size_t)copy->identity_size});
    if (g->identity.failed)
        return pt_fail_memory(error);
    pt_key_tail tail = pt_key_tail_of(key, copy);
    size_t above = g->open_count;
    while (above && !belongs(g, g->open[above - 1], copy, &tail))
        above--;
    if (above == 0) {
        found_family(g, copy, &tail);
        return PT_OK;
    }
    family *kin = move_to_top(g, above - 1);
    learn(kin, copy, &tail);
    pt_status status = kin->has_members ? PT_OK : enrol(g, kin, &kin->founder, error);
    kin->has_members = true;
    return status == PT_OK ? enrol(g, kin, copy, error) : status;
}

pt_status pt_group_duplicates(pt_sorter *copies, pt_sorter *members, bool joins_notes,
                              pt_error *error)
{
    gathering *g = calloc(1, sizeof *g);
    if (!g)
        return pt_fail_memory(error);
    g->members = members;
    g->joins_notes = joins_notes;
    for (size_t i = 0; i < MOST_OPEN; i++)
        g->open[i] = &g->store[i];
    pt_status status = PT_OK;
    pt_text key;
    pt_text payload;
    while (status == PT_OK && (status = pt_sorter_next(copies, &key, &payload, error)) == PT_OK) {
        pt_dedup_entry copy;
        memcpy(&copy, payload.data, sizeof copy);
        status = place(g, key, &copy, error);
    }
    pt_buffer_free(&g->identity);
    pt_buffer_free(&g->key);
    free(g);
    return status == PT_END ? PT_OK : status;
}
