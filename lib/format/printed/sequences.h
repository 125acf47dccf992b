/* Finds the runs of moves in a page, and how each is set among the text around it. That is all
 * there is to tell a game's moves from those of its notes, as no board is at hand. */
#ifndef PT_FORMAT_PRINTED_SEQUENCES_H
#define PT_FORMAT_PRINTED_SEQUENCES_H

#include "format/printed/lexer.h"

/* Where a run starts or ends. */
typedef enum pt_edge {
    PT_EDGE_WORD, /* within a sentence */
    PT_EDGE_SENTENCE,
    PT_EDGE_LINE, /* which is no mere wrap of a sentence */
    PT_EDGE_PARAGRAPH
} pt_edge;

#define PT_NO_PLY UINT32_MAX

/* Moves whose numbers are in step, with nothing but brackets between them. */
typedef struct pt_sequence {
    pt_text text;
    uint32_t first; /* the ply that its numbers give, from 0; PT_NO_PLY if it has none */
    uint32_t plies; /* 0 for a number with no move after it */
    pt_edge start, end;
    bool is_row;      /* one move number, at the start of a line or a column */
    bool is_joined;   /* to the run before it, with no text between */
    bool is_beside;   /* that run, in a second pair of columns */
    bool is_closed;   /* by final words */
    bool is_last;     /* they are firm */
    bool has_verdict; /* such as "and White wins" */
    bool starts_line;
    bool names_square; /* its first move does */
    bool is_numeric;
    bool numbers_end_in_brackets;
} pt_sequence;

typedef struct pt_sequence_finder {
    pt_text rest;
    const char *start;
    pt_sequence last;
    const char *unclosed[3]; /* no bracket of that kind is tried before this */
    uint32_t due;            /* the ply after the last run that looked like the game's */
    bool ended_note;         /* the last run did, and the game goes on after it */
    bool line_has_row;
    bool numbers_end_in_brackets;
    size_t indent; /* of the present line */
} pt_sequence_finder;

void pt_sequence_finder_start(pt_sequence_finder *finder, pt_text text);

/* Goes back to RUN, which was found last, as if the text began there. */
void pt_sequence_finder_restart(pt_sequence_finder *finder, const pt_sequence *run);

/* False at the end of the text. */
bool pt_sequence_find(pt_sequence_finder *finder, pt_sequence *run);

/* Takes the next move of a run's text, with FINDER started on that text. */
bool pt_sequence_next_move(pt_sequence_finder *finder, const pt_sequence *run,
                           pt_numbered_move *entry);

static inline const char *pt_sequence_end(const pt_sequence *run)
{
    return run->text.data + run->text.size;
}

/* Whether RUN stands by itself as a row of a table does. */
static inline bool pt_sequence_fills_lines(const pt_sequence *run)
{
    return run->start >= PT_EDGE_LINE && run->end >= PT_EDGE_LINE;
}

/* Whether RUN is no part of a longer sentence. */
static inline bool pt_sequence_is_sentence(const pt_sequence *run)
{
    return run->start >= PT_EDGE_SENTENCE && run->end >= PT_EDGE_SENTENCE;
}

#endif
