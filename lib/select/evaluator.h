/* The evaluator gives fields their values. It stands at one ply of one game, reads more of the game
 * only when a field needs it, and caches what it has computed, such as the position at each ply.
 *
 * The pt_evaluator_ functions are for tools. The pt_eval_ functions and the members of the struct
 * are for the fields and functions in this folder. */
#ifndef PT_SELECT_EVALUATOR_H
#define PT_SELECT_EVALUATOR_H

#include "format/table/cell.h"
#include "game/clocks_and_evals.h"
#include "select/drawing.h"
#include "select/material.h"
#include "select/openings.h"
#include "select/regex.h"

/* What depends on all the moves up to a ply, and not only on its position. */
typedef struct pt_ply_history {
    unsigned repetitions;
    pt_phase phase;
} pt_ply_history;

/* A line of moves, with the values that have been computed for its plies so far. */
typedef struct pt_line_cache {
    const pt_game *game;
    pt_position *positions;
    size_t position_count, position_capacity;
    pt_ply_history *histories;
    size_t history_count, history_capacity;
} pt_line_cache;

/* A value that is the same at every ply, so it is computed only once. OWNER is the field or the
 * node that it belongs to, and SIDE is the evaluator's side at the time. */
typedef struct pt_cached_value {
    const void *owner;
    int side;
    bool is_table; /* see pt_eval_table */
    pt_cell value;
} pt_cached_value;

#define PT_NO_SIDE (-1)

/* All zeros is ready for pt_evaluator_start. Each thread has its own, and reuses it for every game.
 * It must not be moved after pt_evaluator_start, because LINE points into it. */
typedef struct pt_evaluator {
    const pt_game *game;
    pt_reader *reader;
    pt_needs parts_read;
    const pt_openings *openings; /* of the expression that is running */
    int side;                    /* the field "side": a pt_color, or PT_NO_SIDE */
    unsigned views;              /* the views that the game still matches; see selection_match.c */

    pt_line_cache *line; /* MAIN_LINE, or VARIATION_LINE while a variation is searched */
    size_t ply;
    pt_line_cache main_line, variation_line;
    pt_game variation; /* the game of VARIATION_LINE */

    pt_game_data clocks; /* the clocks and evaluations of the main line */
    bool has_clocks, has_spent;

    pt_cached_value *cache;
    size_t cache_count, cache_capacity;
    pt_arena cache_texts; /* the text of the cached values */
    pt_arena temporaries; /* the text of other values, until pt_eval_reset_temporaries */
    pt_buffer text;       /* a field formats its value here; it is empty between uses */

    pt_cell *stack; /* of the virtual machine */
    size_t stack_capacity;
    size_t stack_used; /* by the callers of the running function, if that has PT_SPAN_OWN */
    const struct pt_expression *expression; /* of that function */
    pt_square square;                       /* the field "it" */
    pt_drawing *drawing;                    /* NULL unless a match is being drawn */
    pt_arena tables;                        /* of pt_eval_table */
    struct pt_choice *choices;              /* the stack for backtracking in sequences */
    size_t choice_count, choice_capacity;
    pt_cell *cells; /* the result of pt_columns_cells */
    size_t cell_capacity;
    uint8_t *marks; /* for each ply of a search, the views that match there */
    size_t mark_capacity;
    pt_history history; /* scratch space for counting repetitions */
    pt_regex_state regex;
    bool failed; /* memory ran out */
} pt_evaluator;

/* Moves to ply 0 of GAME. If GAME is READER's game, more of it is read when a field needs it. If
 * READER is NULL, all that is needed must have been read. Returns false if memory ran out on an
 * earlier game, which pt_evaluator_status reports too. */
bool pt_evaluator_start(pt_evaluator *eval, const pt_game *game, pt_reader *reader);

/* Starts again after GAME has been read and edited. The field "side" keeps its value. */
void pt_evaluator_restart(pt_evaluator *eval, const pt_game *game);

/* Moves to PLY of the main line, which must have been read. Plies can be visited in any order. */
static inline void pt_evaluator_seek(pt_evaluator *eval, size_t ply)
{
    eval->ply = ply;
}

/* The current line as a game: the game itself or, while a hit in a variation is visited, that
 * variation. */
static inline const pt_game *pt_evaluator_line(const pt_evaluator *eval)
{
    return eval->line->game;
}

/* Sets *SIDE to the field "side". Returns false if the selection has not determined one. */
bool pt_evaluator_side(const pt_evaluator *eval, pt_color *side);

/* Reports why a value since pt_evaluator_start is wrong: memory ran out, or a regular expression
 * exceeded its limits. Call it once for each game. A broken game is not a failure here: its fields
 * are missing, and the pipeline drops its output and reports it. */
pt_status pt_evaluator_status(const pt_evaluator *eval, pt_error *error);

void pt_evaluator_free(pt_evaluator *eval);

/* The slow path of pt_eval_need. */
bool pt_eval_read(pt_evaluator *eval, pt_needs needs);

/* Reads the parts of the game that NEEDS names, if necessary. Returns false if they are broken. */
static inline bool pt_eval_need(pt_evaluator *eval, pt_needs needs)
{
    return pt_needs_all(eval->parts_read, needs) || pt_eval_read(eval, needs);
}

/* Releases the text of earlier values, so that a long search does not accumulate it. */
static inline void pt_eval_reset_temporaries(pt_evaluator *eval)
{
    if (eval->temporaries.used) {
        eval->failed |= eval->temporaries.failed;
        pt_arena_reset(&eval->temporaries);
    }
}

/* Switches to LINE, which is a variation flattened into a game. NULL is the main line. */
void pt_eval_set_line(pt_evaluator *eval, const pt_game *line);

/* These two describe a PLY of the current line. A position stays valid until a later one is
 * requested. */
const pt_position *pt_eval_position_at(pt_evaluator *eval, size_t ply);
pt_ply_history pt_eval_history_at(pt_evaluator *eval, size_t ply);

/* The position at the current ply. It stays valid until the evaluator is used again. */
static inline const pt_position *pt_evaluator_position(pt_evaluator *eval)
{
    return eval->ply < eval->line->position_count ? &eval->line->positions[eval->ply]
                                                  : pt_eval_position_at(eval, eval->ply);
}

/* The move that led to the current ply. It is PT_NO_MOVE at ply 0, and for a null move. */
static inline pt_move pt_eval_real_move(const pt_evaluator *eval)
{
    const pt_game *line = eval->line->game;
    pt_move move = eval->ply && eval->ply <= line->plies ? line->moves[eval->ply - 1] : PT_NO_MOVE;
    return move == PT_NULL_MOVE ? PT_NO_MOVE : move;
}

/* The index of GAME's first annotation on main-line PLY or a later ply. */
size_t pt_first_annotation_from(const pt_game *game, size_t ply);

/* Iterates over the comments and NAGs on PLY of the current line, and returns NULL at the end.
 * *CURSOR must be 0 for the first call. */
const pt_annotation *pt_eval_next_annotation(const pt_evaluator *eval, size_t ply, size_t *cursor);

/* Makes a value from the contents of eval->text, and empties that. Empty text is missing. */
pt_cell pt_eval_buffer_value(pt_evaluator *eval);

/* Makes a value from a copy of TEXT. */
pt_cell pt_eval_text_value(pt_evaluator *eval, pt_text text);

/* The cached value of OWNER, or NULL. */
const pt_cell *pt_eval_cache_find(const pt_evaluator *eval, const void *owner);

/* Caches VALUE for OWNER until the game or the line changes, and returns the cached copy. */
pt_cell pt_eval_cache_store(pt_evaluator *eval, const void *owner, pt_cell value);

/* Returns OWNER's table of SIZE bytes, which lasts until the game or the line changes, or NULL if
 * memory ran out. A new table has all zeros, and sets *IS_NEW unless that is NULL. */
void *pt_eval_table(pt_evaluator *eval, const void *owner, size_t size, bool *is_new);

#endif
