/* The selection options that test a single position: --position, --pattern, --material and --pawns.
 * The filter replays a game, and stops as soon as the bounds of prune.h show that no later position
 * can match. */
#ifndef PT_SELECT_POSITION_FILTER_H
#define PT_SELECT_POSITION_FILTER_H

#include "format/reader.h"
#include "select/position_set.h"
#include "select/prune.h"

typedef enum pt_filter_kind {
    PT_FILTER_POSITION,
    PT_FILTER_MATERIAL,
    PT_FILTER_PAWNS,
    PT_FILTER_PATTERN,
    PT_FILTER_KINDS
} pt_filter_kind;

/* The conditions of one view, that is, either as typed or with the colours swapped. A position must
 * satisfy at least one condition of each kind that has any. */
typedef struct pt_filter_conditions {
    pt_position_set positions;
    pt_material_range *materials;
    pt_bitboard (*pawns)[2];
    pt_pattern *patterns;
    size_t counts[PT_FILTER_KINDS], capacities[PT_FILTER_KINDS];
    pt_target_bounds kind_bounds[PT_FILTER_KINDS];
    pt_target_bounds bounds; /* of all kinds together */
} pt_filter_conditions;

/* All zeros, with EITHER_COLOR set as needed, has no conditions. VIEWS[PT_WHITE] has the conditions
 * as they were typed, and VIEWS[PT_BLACK] has them with the colours swapped. */
typedef struct pt_position_filter {
    bool either_color;
    unsigned sides; /* a bit for each view that is in use */
    unsigned max_pieces;
    uint16_t allowed_home_pawns; /* in any view */
    pt_filter_conditions views[2];
} pt_position_filter;

/* These four add a condition. They return false if memory ran out. */
bool pt_position_filter_add_position(pt_position_filter *filter, const pt_position *pos);
bool pt_position_filter_add_material(pt_position_filter *filter, const pt_material_range *range);
bool pt_position_filter_add_pawns(pt_position_filter *filter, const pt_position *pos);
bool pt_position_filter_add_pattern(pt_position_filter *filter, const pt_pattern *pattern);

void pt_position_filter_free(pt_position_filter *filter);

/* Where a search can begin: no earlier ply of the main line matches the filter. */
typedef struct pt_search_start {
    size_t ply;
    pt_position pos;
} pt_search_start;

/* Reads the main line up to ply LAST, or only until no match is possible any more, and sets FROM.
 * Returns false if the moves are broken, or if it is already clear that no ply matches. */
bool pt_position_filter_read(const pt_position_filter *filter, pt_reader *reader, size_t last,
                             pt_search_start *from);

/* For each ply from FROM to LAST, sets MARKS[PLY] to a bit for each view that matches there. It
 * stops early once no later ply can match. Returns the ply after the last one that it has set. */
size_t pt_position_filter_mark(const pt_position_filter *filter, const pt_game *game,
                               const pt_search_start *from, size_t last, uint8_t *marks);

/* The next four are for a caller that replays a game itself, or knows only its material. */

/* Returns a bit for each view whose conditions on material are true for MATERIAL. */
unsigned pt_position_filter_views(const pt_position_filter *filter, const pt_material *material);

/* Whether there are no other conditions than those. */
bool pt_position_filter_is_by_material(const pt_position_filter *filter);

/* Whether POS meets the other conditions in one of these VIEWS. */
bool pt_position_filter_matches(const pt_position_filter *filter, unsigned views,
                                const pt_position *pos);

/* Returns false only if neither POS nor a later position of its game can match. */
bool pt_position_filter_may_follow(const pt_position_filter *filter, const pt_position *pos);

/* Returns false only if no game with this SIGNATURE can match. */
bool pt_position_filter_allows(const pt_position_filter *filter,
                               const pt_material_signature *signature);

#endif
