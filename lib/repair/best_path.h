/* The cheapest reading in a lattice, with what is doubtful in it and where it stops being
 * believable. */
#ifndef PT_REPAIR_BEST_PATH_H
#define PT_REPAIR_BEST_PATH_H

#include "repair/beam_search.h"

enum {
    PT_MAX_RIVALS = 8
};

/* What a reading that is nearly as cheap plays at the same ply. */
typedef struct pt_rival {
    pt_move move;
    int cost;
    char text[12];
} pt_rival;

/* A stretch of the glyphs, and what it is taken for. */
typedef struct pt_path_step {
    pt_arc_kind kind;
    pt_move move;
    pt_role role;
    size_t start, first, end; /* the move's number is from START to FIRST */
    int cost;
    bool is_exact;
    bool is_doubtful;
    pt_rival rivals[PT_MAX_RIVALS]; /* cheapest first */
    size_t rival_count;
    bool has_more_rivals;
} pt_path_step;

/* All zeros is empty. It can be used for one lattice after another. */
typedef struct pt_best_path {
    pt_path_step *steps;
    size_t count, capacity;
    size_t accepted; /* pieces before the text and the moves part ways */
    bool is_whole;   /* all are believed, and they take all of the text */
    size_t plies;    /* among all pieces */
    int cost;
} pt_best_path;

/* Takes the reading from what a search of GLYPHS has FOUND. False if memory ran out. */
bool pt_best_path_extract(pt_best_path *reading, pt_beam_result found, const pt_glyphs *glyphs);

/* Makes a rival of the first move in which OTHER, a reading from the same START, differs. */
void pt_best_path_add_rival(pt_best_path *reading, const pt_best_path *other,
                            const pt_position *start);

/* Whether the text is all read as it stands. */
bool pt_best_path_is_exact(const pt_best_path *reading);

void pt_best_path_free(pt_best_path *reading);

#endif
