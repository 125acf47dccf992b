/* Finds the sequences of consecutive moves in printed text, and records the layout around each. No
 * board is used at this stage, so layout and move numbers are the only way to tell the moves of the
 * game from the moves in its notes. */
#ifndef PT_FORMAT_PRINTED_SEQUENCES_H
#define PT_FORMAT_PRINTED_SEQUENCES_H

#include "format/printed/move_cache.h"

/* The kind of boundary at which a sequence starts or ends, from weakest to strongest. */
typedef enum pt_edge {
    PT_EDGE_WORD, /* within a sentence */
    PT_EDGE_SENTENCE,
    PT_EDGE_LINE, /* a real line break, not the wrapping of a sentence */
    PT_EDGE_PARAGRAPH
} pt_edge;

#define PT_NO_PLY UINT32_MAX

/* Moves with consecutive numbers, and with nothing but text in brackets between them. */
typedef struct pt_sequence {
    pt_text text;
    uint32_t first; /* its first ply according to its numbers, from 0, or PT_NO_PLY */
    uint32_t plies; /* 0 for a number with no move after it */
    pt_edge start, end;
    bool is_row;      /* it has one move number, and starts a line or a column */
    bool is_joined;   /* no text separates it from the previous sequence */
    bool is_beside;   /* it is in a second pair of columns, beside the previous one */
    bool is_closed;   /* result words follow it (pt_result_words.is_final) */
    bool is_last;     /* those words cannot be a note (is_certain) */
    bool has_verdict; /* words such as "and White wins" follow it */
    bool starts_line;
    bool names_square; /* its first move names a target square */
    bool is_numeric;
    bool numbers_end_in_brackets;
} pt_sequence;

typedef struct pt_sequence_finder {
    pt_text rest;
    pt_move_cache *cache;
    const char *start;
    pt_sequence last;
    const char *unclosed[3]; /* for ( [ {: a bracket before this is known to be unclosed */
    uint32_t due;            /* the ply after the last sequence that looked like the main line */
    bool ended_note;         /* the last sequence ended a note, and the game resumes */
    bool line_has_row;
    bool numbers_end_in_brackets;
    size_t indent; /* of the current line */

    /* For pt_damaged_number_find. The last three tell what came between its last two numbers. */
    const char *line_end;
    size_t unclosed_parentheses;
    const char *result_end; /* of a line that ends with a result */
    const char *heading;    /* the first line that names a game or its players */
    bool is_closed;         /* result words came before that line */
} pt_sequence_finder;

void pt_sequence_finder_start(pt_sequence_finder *finder, pt_text text, pt_move_cache *cache);

/* Finds the next sequence. Returns false at the end of the text. */
bool pt_sequence_find(pt_sequence_finder *finder, pt_sequence *seq);

/* The same for damaged text, whose moves may be unreadable. A sequence is only a move number there,
 * or else a result that comes before any number, with PT_NO_PLY. */
bool pt_damaged_number_find(pt_sequence_finder *finder, pt_sequence *seq);

/* Consumes the next move of SEQ. FINDER must have been started at the text of SEQ. */
bool pt_sequence_next_move(pt_sequence_finder *finder, const pt_sequence *seq,
                           pt_numbered_move *entry);

static inline const char *pt_sequence_end(const pt_sequence *seq)
{
    return seq->text.data + seq->text.size;
}

/* Whether SEQ has its lines to itself, as a row of a table does. */
static inline bool pt_sequence_fills_lines(const pt_sequence *seq)
{
    return seq->start >= PT_EDGE_LINE && seq->end >= PT_EDGE_LINE;
}

/* Whether SEQ is not part of a longer sentence. */
static inline bool pt_sequence_is_sentence(const pt_sequence *seq)
{
    return seq->start >= PT_EDGE_SENTENCE && seq->end >= PT_EDGE_SENTENCE;
}

#endif
