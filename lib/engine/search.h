/* One search of an engine: the position, and the best lines that were found in it. This module also
 * reads those lines from the engine's answer, which may come from the engine or from the cache. */
#ifndef PT_ENGINE_SEARCH_H
#define PT_ENGINE_SEARCH_H

#include "base/buffer.h"
#include "engine/process.h"
#include "rules/position.h"

enum {
    PT_MAX_MULTIPV = 16,
    PT_MAX_PV_PLIES = 32
};

/* A score is for the side to move. */
typedef struct pt_engine_score {
    int value; /* centipawns, or moves to mate; negative if the side to move gets mated */
    bool is_mate;
} pt_engine_score;

/* A principal variation: a legal move, and the play that the engine expects after it. */
typedef struct pt_pv {
    pt_engine_score score;
    unsigned depth;
    size_t plies;
    pt_move moves[PT_MAX_PV_PLIES];
} pt_pv;

typedef struct pt_engine_search {
    pt_position pos;   /* it must have a legal move */
    pt_text arguments; /* of the command "position"; they lead to POS */
    size_t multipv;    /* the number of lines that are wanted */
    bool is_deep;      /* it takes about four times as long as the limits say */

    /* The result, best first. The caller gives room for MULTIPV lines. There is at least one,
     * except that an engine need not evaluate a position that has only one legal move. */
    pt_pv *lines;
    size_t line_count;
} pt_engine_search;

/* The lines of an engine's output that matter. All zeros is empty. */
typedef struct pt_engine_answer {
    pt_buffer latest[PT_MAX_MULTIPV]; /* the last line "info" for each value of multipv */
    pt_buffer exact[PT_MAX_MULTIPV];  /* the last one whose score is not a mere bound */
} pt_engine_answer;

/* Takes the next LINE that the engine printed in a search. If it is the last one, "bestmove", this
 * appends the answer to OUT, empties ANSWER and returns true. */
bool pt_engine_answer_add(pt_engine_answer *answer, pt_text line, pt_buffer *out);

void pt_engine_answer_free(pt_engine_answer *answer);

/* Sets the result of SEARCH from the TEXT of an answer. Fails with PT_ERR_ENGINE, and a message
 * without a subject, if a move is illegal or the score is missing. */
pt_status pt_engine_answer_parse(pt_text text, pt_engine_search *search, pt_error *error);

#endif
