/* Extracts the best path from the search lattice. A backward pass over the lattice finds the rival
 * moves, whose paths cost almost the same. The cost along the path shows where the text stops being
 * a record of these moves. */
#ifndef PT_REPAIR_BEST_PATH_H
#define PT_REPAIR_BEST_PATH_H

#include "repair/beam_search.h"

enum {
    PT_MAX_RIVALS = 8
};

/* A move that an almost equally good path plays at the same ply. */
typedef struct pt_rival {
    pt_move move;
    int cost;
    char text[12];
} pt_rival;

/* One arc of the path: a range of glyphs, and what it was read as. */
typedef struct pt_path_step {
    pt_arc_kind kind;
    pt_move move;
    pt_role role;
    size_t start, first, end; /* glyph indexes: the number starts at START, the move at FIRST */
    int cost;
    bool is_exact;
    bool is_doubtful;
    pt_rival rivals[PT_MAX_RIVALS]; /* cheapest first */
    size_t rival_count;
    bool has_more_rivals;
} pt_path_step;

/* A zeroed struct is empty. It can be reused. */
typedef struct pt_best_path {
    pt_path_step *steps;
    size_t count, capacity;
    size_t accepted; /* how many steps come before the text stops matching */
    bool is_whole;   /* all steps are accepted, and they cover all of the text */
    size_t plies;    /* in all steps, accepted or not */
    int cost;
} pt_best_path;

/* Extracts the path from FOUND, the result of a search of GLYPHS. Returns false if memory ran
 * out. */
bool pt_best_path_extract(pt_best_path *path, pt_beam_result found, const pt_glyphs *glyphs);

/* Finds the first move in which OTHER, a path from the same START, differs, and adds it as a
 * rival. */
void pt_best_path_add_rival(pt_best_path *path, const pt_best_path *other,
                            const pt_position *start);

/* Whether all of the text was read with no change. */
bool pt_best_path_is_exact(const pt_best_path *path);

void pt_best_path_free(pt_best_path *path);

#endif
