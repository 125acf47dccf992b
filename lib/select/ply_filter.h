/* The selection options that look at one position: --position, --pattern, --material, --pawns. */
#ifndef PT_SELECT_PLY_FILTER_H
#define PT_SELECT_PLY_FILTER_H

#include "format/reader.h"
#include "select/goal.h"
#include "select/position_set.h"

typedef enum pt_seek_kind {
    PT_SEEK_POSITION,
    PT_SEEK_MATERIAL,
    PT_SEEK_PAWNS,
    PT_SEEK_PATTERN,
    PT_SEEK_KINDS
} pt_seek_kind;

/* The conditions for one way of giving out the colours. Of each kind, any one must hold. */
typedef struct pt_ply_view {
    pt_position_set positions;
    pt_material_range *materials;
    pt_bitboard (*pawns)[2];
    pt_pattern *patterns;
    size_t counts[PT_SEEK_KINDS], capacities[PT_SEEK_KINDS];
    pt_goal goals[PT_SEEK_KINDS];
    pt_goal goal; /* of all kinds together */
} pt_ply_view;

/* All zeros, with EITHER_COLOR set, has no conditions. A view's index is the colour of its first
 * side: White's has them as they were given, and Black's has them swapped. */
typedef struct pt_ply_filter {
    bool either_color;
    unsigned sides; /* a bit for each view that is in use */
    unsigned most_men;
    uint16_t home_allowed; /* by any of them */
    pt_ply_view views[2];
} pt_ply_filter;

/* False if memory ran out. */
bool pt_ply_filter_add_position(pt_ply_filter *filter, const pt_position *pos);
bool pt_ply_filter_add_material(pt_ply_filter *filter, const pt_material_range *range);
bool pt_ply_filter_add_pawns(pt_ply_filter *filter, const pt_position *pos);
bool pt_ply_filter_add_pattern(pt_ply_filter *filter, const pt_pattern *pattern);

void pt_ply_filter_free(pt_ply_filter *filter);

/* A ply of a main line, before which the filter holds nowhere. */
typedef struct pt_waypoint {
    size_t ply;
    pt_position pos;
} pt_waypoint;

/* Reads as much of the main line as may hold such a position, up to ply LAST, and sets FROM.
 * False if that part is broken, or is already seen to hold none. */
bool pt_ply_filter_read(const pt_ply_filter *filter, pt_reader *reader, size_t last,
                        pt_waypoint *from);

/* Sets MARKS[PLY], for the plies from FROM to LAST, to the sides whose view holds there. Returns
 * the end of those that it has set: it stops once none can hold again. */
size_t pt_ply_filter_mark(const pt_ply_filter *filter, const pt_game *game, const pt_waypoint *from,
                          size_t last, uint8_t *marks);

bool pt_ply_filter_allows(const pt_ply_filter *filter, const pt_outline *outline);

#endif
