/* The inside of an evaluator: what fields and functions may ask about the game and the ply. */
#ifndef PT_SELECT_EVAL_STATE_H
#define PT_SELECT_EVAL_STATE_H

#include "format/table/cell.h"
#include "select/clock_fields.h"
#include "select/evaluator.h"
#include "select/material.h"
#include "select/openings.h"
#include "select/regex.h"

/* A line of moves, with what has been worked out about its plies so far. */
typedef struct pt_line_cache {
    const pt_game *game;
    pt_position *positions;
    size_t position_count, position_capacity;
    struct pt_ply_history {
        unsigned repetitions;
        pt_phase phase;
    } * histories;
    size_t history_count, history_capacity;
    pt_history repetition_table;
    pt_clock_cache clocks;
} pt_line_cache;

/* A value that is the same at every ply, and is worked out once. */
typedef struct pt_cached_value {
    const void *owner;
    int side;
    pt_cell value;
} pt_cached_value;

enum {
    PT_NO_SIDE = -1
};

typedef struct pt_eval_state {
    const pt_game *game;
    pt_reader *reader;
    pt_needs parts_read;
    const pt_openings *openings; /* of the expression that is running */
    int side;                    /* a pt_color, or PT_NO_SIDE */
    unsigned views; /* a bit for each view of the selection that the game as a whole fits */

    pt_line_cache *line; /* MAIN, or else BRANCH while a variation is searched */
    size_t ply;
    pt_line_cache main_line, variation_line;
    pt_game variation; /* the game of BRANCH */

    pt_cached_value *cache;
    size_t cache_count, cache_capacity;
    pt_arena cache_texts; /* the text of memos */
    pt_arena temporaries; /* other text; it lasts until the next pt_eval_reset_temporaries */
    pt_buffer text;       /* where a value is spelled; empty between uses */

    pt_cell *stack;
    size_t stack_capacity;
    pt_cell *cells;
    size_t cell_capacity;
    struct pt_hit *hits;
    size_t hit_count, hit_capacity;
    uint8_t *marks; /* for each ply of a search, the sides for which it matches */
    size_t mark_capacity;
    pt_history history;
    pt_regex_state regex;
    bool failed; /* memory ran out */
} pt_eval_state;

/* Reads what NEEDS names. False if the game does not have it, being broken. */
bool pt_eval_read(pt_eval_state *scope, pt_needs needs);

static inline bool pt_eval_need(pt_eval_state *scope, pt_needs needs)
{
    return pt_needs_all(scope->parts_read, needs) || pt_eval_read(scope, needs);
}

/* Takes back the text of earlier values. */
static inline void pt_eval_reset_temporaries(pt_eval_state *scope)
{
    if (scope->temporaries.used) {
        scope->failed |= scope->temporaries.failed;
        pt_arena_reset(&scope->temporaries);
    }
}

/* Makes the plies those of LINE, which is a variation as a game, or else NULL for the main line. */
void pt_eval_set_line(pt_eval_state *scope, const pt_game *line);

/* These are about a PLY that the present line has. A position lasts until a later is asked for. */
const pt_position *pt_eval_position_at(pt_eval_state *scope, size_t ply);
const struct pt_ply_history *pt_eval_history_at(pt_eval_state *scope, size_t ply);

/* The position at the present ply. */
static inline const pt_position *pt_eval_current_position(pt_eval_state *scope)
{
    const pt_line_cache *line_cache = scope->line;
    return scope->ply < line_cache->position_count ? &line_cache->positions[scope->ply]
                                                   : pt_eval_position_at(scope, scope->ply);
}

/* The index of GAME's first note on main-line PLY or a later one. */
size_t pt_first_annotation_from(const pt_game *game, size_t ply);

/* The next comment or NAG on PLY of the present line, or NULL. *CURSOR is 0 at first. */
const pt_annotation *pt_eval_next_annotation(const pt_eval_state *scope, size_t ply,
                                             size_t *cursor);

/* The value of what has been spelled in TEXT, which it empties. */
pt_cell pt_eval_buffer_value(pt_eval_state *scope);

/* A copy of TEXT as a value. */
pt_cell pt_eval_text_value(pt_eval_state *scope, pt_text text);

/* The memo of OWNER, or NULL; and how one is made. */
const pt_cell *pt_eval_cache_find(const pt_eval_state *scope, const void *owner);
pt_cell pt_eval_cache_store(pt_eval_state *scope, const void *owner, pt_cell value);

#endif
