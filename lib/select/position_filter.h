/* The selection options that look at one position: --position, --pattern, --material, --pawns. */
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

/* The conditions for one way of giving out the colours. Of each kind, any one must hold. */
typedef struct pt_filter_conditions {
    pt_position_set positions;
    pt_material_range *materials;
    pt_bitboard (*pawns)[2];
    pt_pattern *patterns;
    size_t counts[PT_FILTER_KINDS], capacities[PT_FILTER_KINDS];
    pt_target_bounds kind_bounds[PT_FILTER_KINDS];
    pt_target_bounds bounds; /* of all kinds together */
} pt_filter_conditions;

/* All zeros, with EITHER_COLOR set, has no conditions. A view's index is the colour of its first
 * side: White's has them as they were given, and Black's has them swapped. */
typedef struct pt_position_filter {
    bool either_color;
    unsigned sides; /* a bit for each view that is in use */
    unsigned max_pieces;
    uint16_t allowed_home_pawns; /* by any of them */
    pt_filter_conditions views[2];
} pt_position_filter;

/* False if memory ran out. */
bool pt_position_filter_add_position(pt_position_filter *filter, const pt_position *pos);
bool pt_position_filter_add_material(pt_position_filter *filter, const pt_material_range *range);
bool pt_position_filter_add_pawns(pt_position_filter *filter, const pt_position *pos);
bool pt_position_filter_add_pattern(pt_position_filter *filter, const pt_pattern *pattern);

void pt_position_filter_free(pt_position_filter *filter);

/* A ply of a main line, before which the filter holds nowhere. */
typedef struct pt_search_start {
    size_t ply;
    pt_position pos;
} pt_search_start;

/* Reads as much of the main line as may hold such a position, up to ply LAST, and sets FROM.
 * False if that part is broken, or is already seen to hold none. */
bool pt_position_filter_read(const pt_position_filter *filter, pt_reader *reader, size_t last,
                             pt_search_start *from);

/* Sets MARKS[PLY], for the plies from FROM to LAST, to the sides whose view holds there. Returns
 * the end of those that it has set: it stops once none can hold again. */
size_t pt_position_filter_mark(const pt_position_filter *filter, const pt_game *game,
                               const pt_search_start *from, size_t last, uint8_t *marks);

bool pt_position_filter_allows(const pt_position_filter *filter,
                               const pt_material_signature *signature);

#endif
