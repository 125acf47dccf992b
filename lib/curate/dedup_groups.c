/* The keys are sorted, so a game can belong to only a few groups: those with the same identity
 * or, with fuzzy keys, with an identity that is a prefix of its own. These open groups are kept
 * on a stack, with the longest identity on top. */
#include "curate/dedup_groups.h"

#include <stdlib.h>

#include "base/bytes.h"

enum {
    /* With more different games of one identity than this, the oldest group is closed.
     * Duplicates whose fields are all equal have neighbouring keys, so they are still found. */
    MAX_OPEN = 256,
    MAX_ANNOTATED = 16,
    MAX_ANNOTATIONS_SIZE = PT_MAX_GAME_SIZE / 8
};

/* KNOWN holds every value that any member has. So once a game with no round has joined a game of
 * round 1, a game of round 2 cannot join that group. */
typedef struct duplicate_group {
    pt_dedup_entry first;
    pt_key_tail known;
    uint64_t identity_size;
    uint32_t plies;
    uint32_t annotated_members;
    uint64_t annotations_size;
    bool has_members;
} duplicate_group;

typedef struct grouping {
    pt_sorter *members;
    bool merges_annotations, ignores_tags;
    duplicate_group *open[MAX_OPEN]; /* those from OPEN_COUNT on are spare */
    size_t open_count;
    duplicate_group store[MAX_OPEN];
    pt_buffer identity; /* of the previous entry */
    pt_buffer key;
} grouping;

static bool has_new_annotations(const duplicate_group *group, const pt_dedup_entry *entry)
{
    return entry->annotations_hash && entry->annotations_hash != group->known.annotations_hash;
}

static bool has_room_for_annotations(const duplicate_group *group, const pt_dedup_entry *entry)
{
    return !has_new_annotations(group, entry) || group->annotated_members == 0 ||
           (group->annotated_members < MAX_ANNOTATED &&
            group->annotations_size + entry->annotations_size <= MAX_ANNOTATIONS_SIZE);
}

static bool belongs(const grouping *g, const duplicate_group *group, const pt_dedup_entry *entry,
                    const pt_key_tail *tail)
{
    const pt_overlap overlap = {.plies = group->plies,
                                .names_players = entry->names_players,
                                .is_partial = group->identity_size != entry->identity_size};
    return (g->ignores_tags ||
            (pt_dedup_fields_match(&group->known.fields, &tail->fields, overlap) &&
             pt_fuzzy_names_match(&group->known.players[0], &tail->players[0]) &&
             pt_fuzzy_names_match(&group->known.players[1], &tail->players[1]))) &&
           (!g->merges_annotations || has_room_for_annotations(group, entry));
}

static void update_group(duplicate_group *group, const pt_dedup_entry *entry,
                         const pt_key_tail *tail)
{
    pt_dedup_fields_merge(&group->known.fields, &tail->fields);
    for (size_t i = 0; i < PT_COUNT(tail->players); i++)
        if (pt_fuzzy_name_detail(&tail->players[i]) >
            pt_fuzzy_name_detail(&group->known.players[i]))
            group->known.players[i] = tail->players[i];
    if (has_new_annotations(group, entry)) {
        group->known.annotations_hash = entry->annotations_hash;
        group->annotations_size += entry->annotations_size;
        group->annotated_members++;
    }
    group->identity_size = entry->identity_size;
    group->plies = entry->plies;
}

static duplicate_group *move_to_top(grouping *g, size_t index)
{
    duplicate_group *moved = g->open[index];
    for (; index + 1 < g->open_count; index++)
        g->open[index] = g->open[index + 1];
    return g->open[index] = moved;
}

static void close_unrelated(grouping *g, pt_text identity)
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

static pt_status add_member(grouping *g, const duplicate_group *group, const pt_dedup_entry *entry,
                            pt_error *error)
{
    g->key.size = 0;
    pt_buffer_add_be64(&g->key, group->first.ordinal);
    pt_rank_key_add(&g->key, entry);
    if (g->key.failed)
        return pt_fail_memory(error);
    return pt_sorter_add(g->members, pt_buffer_text(&g->key),
                         (pt_text){(const char *)entry, sizeof *entry}, error);
}

static void open_group(grouping *g, const pt_dedup_entry *entry, const pt_key_tail *tail)
{
    duplicate_group *fresh =
        g->open_count < MAX_OPEN ? g->open[g->open_count++] : move_to_top(g, 0);
    *fresh = (duplicate_group){.first = *entry};
    update_group(fresh, entry, tail);
}

static pt_status assign_to_group(grouping *g, pt_text key, const pt_dedup_entry *entry,
                                 pt_error *error)
{
    close_unrelated(g, (pt_text){key.data, (size_t)entry->identity_size});
    if (g->identity.failed)
        return pt_fail_memory(error);
    pt_key_tail tail = pt_key_tail_of(key, entry);
    size_t above = g->open_count;
    while (above && !belongs(g, g->open[above - 1], entry, &tail))
        above--;
    if (above == 0) {
        open_group(g, entry, &tail);
        return PT_OK;
    }
    duplicate_group *group = move_to_top(g, above - 1);
    update_group(group, entry, &tail);
    pt_status status = group->has_members ? PT_OK : add_member(g, group, &group->first, error);
    group->has_members = true;
    return status == PT_OK ? add_member(g, group, entry, error) : status;
}

pt_status pt_group_duplicates(pt_sorter *entries, pt_sorter *members, bool merges_annotations,
                              bool ignores_tags, pt_error *error)
{
    grouping *g = calloc(1, sizeof *g);
    if (!g)
        return pt_fail_memory(error);
    g->members = members;
    g->merges_annotations = merges_annotations;
    g->ignores_tags = ignores_tags;
    for (size_t i = 0; i < MAX_OPEN; i++)
        g->open[i] = &g->store[i];
    pt_status status = PT_OK;
    pt_text key;
    pt_text payload;
    while (status == PT_OK && (status = pt_sorter_next(entries, &key, &payload, error)) == PT_OK) {
        pt_dedup_entry entry;
        memcpy(&entry, payload.data, sizeof entry);
        status = assign_to_group(g, key, &entry, error);
    }
    pt_buffer_free(&g->identity);
    pt_buffer_free(&g->key);
    free(g);
    return status == PT_END ? PT_OK : status;
}
