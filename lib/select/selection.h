/* A selection is the compiled form of the options that choose games, such as --player, --position
 * and -e. It says whether a game matches and, for conditions on moves or positions, at which plies.
 * Those plies are called hits.
 *
 * selection_compile.c builds a selection, and selection_match.c tests games against it. */
#ifndef PT_SELECT_SELECTION_H
#define PT_SELECT_SELECTION_H

#include "select/evaluator.h"
#include "select/material.h"
#include "select/openings.h"

/* The selection options that take text. */
typedef enum pt_criterion {
    PT_BY_EXPRESSION,
    PT_BY_PLAYER,
    PT_BY_WHITE,
    PT_BY_BLACK,
    PT_BY_EVENT,
    PT_BY_SITE,
    PT_BY_SINCE,
    PT_BY_UNTIL,
    PT_BY_RESULT,
    PT_BY_ECO,
    PT_BY_MIN_ELO,
    PT_BY_MAX_ELO,
    PT_BY_POSITION,
    PT_BY_POSITIONS,
    PT_BY_LINE,
    PT_BY_PATTERN,
    PT_BY_MATERIAL,
    PT_BY_PAWNS,
    PT_BY_SEQUENCE,
    PT_BY_MOTIF,
    PT_CRITERIA
} pt_criterion;

typedef struct pt_selection_options {
    const pt_read_options *read; /* for positions and moves; may be NULL */
    pt_openings *openings;       /* loaded if it is needed; must outlive the selection */
    const char *encoding;        /* of the files of --positions, or NULL */
    bool either_color;
    bool mirror, shift; /* --mirror and --shift */
    bool variations;
    size_t min_plies;           /* --for; 0 is 1 */
    size_t first_ply, last_ply; /* --ply; both are included, so 0 and PT_MAX_PLIES are all */
} pt_selection_options;

/* A value for FIRST_PLY that means only the last ply of each line. */
#define PT_LAST_PLY SIZE_MAX

/* Once all criteria are added it is read-only, so threads may share it. */
typedef struct pt_selection pt_selection;

/* Returns a selection that matches every game, or NULL if memory ran out. */
pt_selection *pt_selection_new(const pt_selection_options *options);

/* Adds a condition. If a criterion is given several values, any one of them may match, except that
 * all expressions must be true. The error message does not name the option, so the caller
 * should. */
pt_status pt_selection_add(pt_selection *selection, pt_criterion criterion, pt_text value,
                           pt_error *error);

/* Reads a file of -f. Its definitions can be used in all that is added later, and its conditions
 * are added as expressions. */
pt_status pt_selection_add_file(pt_selection *selection, const char *path, pt_error *error);

/* The definitions of all such files, which last as long as SELECTION. */
const struct pt_definitions *pt_selection_definitions(const pt_selection *selection);

/* Must follow the last pt_selection_add if there are sequences, motifs, MIRROR or SHIFT. */
pt_status pt_selection_finish(pt_selection *selection, pt_error *error);

/* SELECTION may be NULL. */
void pt_selection_free(pt_selection *selection);

/* Whether it selects every game. */
bool pt_selection_is_empty(const pt_selection *selection);

/* The parts of a game that it may need. If the evaluator has a reader, pt_selection_matches reads
 * them itself, and only when necessary. */
pt_needs pt_selection_needs(const pt_selection *selection);

/* Whether it has a condition on plies, so that a game has hits. */
bool pt_selection_is_per_ply(const pt_selection *selection);

bool pt_selection_searches_variations(const pt_selection *selection);

/* Whether it has a condition that EITHER_COLOR would swap. */
bool pt_selection_depends_on_color(const pt_selection *selection);

/* Whether the evaluator's game is selected. This sets the field "side", and leaves the evaluator at
 * the first main-line hit, or else at ply 0. The game may have been read only in part;
 * pt_reader_need reads the rest. Returns false if the part that was needed is broken. */
bool pt_selection_matches(const pt_selection *selection, pt_evaluator *evaluator);

/* A ply that matches. */
typedef struct pt_hit {
    size_t ply;         /* from the start of the game */
    size_t annotation;  /* in a variation, the move's index in ANNOTATIONS; else PT_MAIN_LINE */
    bool continues_run; /* the ply before it in its line is a hit too */
} pt_hit;

#define PT_MAIN_LINE SIZE_MAX

/* Calls VISIT for each hit of a game that pt_selection_matches has just accepted, with the
 * evaluator at that ply. The main line's hits come first, in order. There are no hits unless
 * pt_selection_is_per_ply. Stops at the first status other than PT_OK, and returns it. */
typedef pt_status pt_hit_visitor(void *context, pt_evaluator *evaluator, pt_hit hit);
pt_status pt_selection_each_hit(const pt_selection *selection, pt_evaluator *evaluator,
                                pt_hit_visitor *visit, void *context);

/* Whether the hits are the first moves of sequences or motifs, and not just positions. */
bool pt_selection_finds_moves(const pt_selection *selection);

/* For a pt_hit_visitor: adds to DRAWING the squares and arrows that show the hit. Only sets of
 * squares, sequences and motifs are drawn. */
void pt_selection_draw_hit(const pt_selection *selection, pt_evaluator *evaluator,
                           pt_drawing *drawing);

/* The functions below let a database skip games without replaying them. They never rule out a game
 * that could be selected. */

bool pt_selection_allows_signature(const pt_selection *selection,
                                   const pt_material_signature *signature);

/* Sets *POSITIONS to a list of positions, one of which every selected game reaches: in its main
 * line, or also in a variation if those are searched. Returns their number, or 0 if the selection
 * has no such list. */
size_t pt_selection_positions(const pt_selection *selection, const pt_position **positions);

#endif
