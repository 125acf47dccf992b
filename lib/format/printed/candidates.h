/* The move sequences of one printed record, ranked by how much they look like the main line.
 * main_line.c chooses among them, and bad_moves.c looks for errors between them. */
#ifndef PT_FORMAT_PRINTED_CANDIDATES_H
#define PT_FORMAT_PRINTED_CANDIDATES_H

#include "format/printed/sequences.h"

enum {
    PT_CANDIDATE_LOOKAHEAD = 200
};

/* How much a sequence looks like a part of the main line, from least to most. */
typedef enum pt_candidate_rank {
    PT_CANDIDATE_IN_PROSE,
    PT_CANDIDATE_LIKELY,
    PT_CANDIDATE_ROW
} pt_candidate_rank;

typedef struct pt_line_candidate {
    pt_sequence sequence;
    pt_candidate_rank rank;
    size_t chain_last; /* the last sequence that continues this one with no text between */
} pt_line_candidate;

typedef enum pt_main_line_error {
    PT_MAIN_LINE_OK,
    PT_MAIN_LINE_UNREADABLE, /* the text in the place of the next move is not a move */
    PT_MAIN_LINE_SKIPS,      /* the next move is missing */
    PT_MAIN_LINE_TOO_LONG
} pt_main_line_error;

typedef struct pt_line_chooser {
    const char *end;
    pt_move_cache *cache;
    pt_line_candidate *all;
    size_t count, capacity;
    bool in_rows;   /* the moves are printed as a table */
    bool is_sorted; /* ALL is sorted by ply, and is not in the order of the text */
    size_t next;    /* the index after the last sequence that was chosen */
    uint32_t due;   /* the ply of the next move of the main line */
    pt_main_line_error error;
    pt_text error_place;
    bool failed; /* memory ran out */
} pt_line_chooser;

/* Whether the first two sequences of a game start a column that has only White's moves. */
bool pt_starts_stacked_columns(const pt_sequence *first, const pt_sequence *second);

/* Lists the sequences of TEXT in C->all, which the caller frees. If the moves are printed in
 * columns that are not read row by row, they are sorted into the order of play. */
void pt_list_candidates(pt_line_chooser *c, pt_text text);

/* Whether SEQ can start with ply PLY. A single move can be Black's although it has no number, or
 * although its number lacks the dots for White's move. */
static inline bool pt_sequence_starts_at(const pt_sequence *seq, uint32_t ply)
{
    bool may_be_blacks = seq->plies == 1 && (seq->first == PT_NO_PLY || seq->first + 1 == ply);
    return seq->plies && (seq->first == ply || (ply % 2 && may_be_blacks));
}

/* Whether the candidate at INDEX stands apart from the prose, and does not just continue the
 * previous sequence. */
static inline bool pt_candidate_stands_alone(const pt_line_chooser *c, size_t index)
{
    return c->all[index].rank > PT_CANDIDATE_IN_PROSE &&
           (!index || c->all[index - 1].chain_last != c->all[index].chain_last);
}

static inline const pt_sequence *pt_last_chosen(const pt_line_chooser *c)
{
    return &c->all[c->next - 1].sequence;
}

static inline pt_text pt_text_after_sequence(const pt_line_chooser *c, const pt_sequence *seq)
{
    return pt_text_between(pt_sequence_end(seq), c->end);
}

/* The rest is in bad_moves.c. */

/* Returns the text that seems to be a damaged form of the next move, or an empty text. */
pt_text pt_find_damaged_move(const pt_line_chooser *c);

/* Returns the next row of the table if its number is wrong, damaged or missing, or an empty
 * text. */
pt_text pt_find_misnumbered_row(const pt_line_chooser *c);

/* Call this when no candidate continues the main line. It sets C->error if the game goes on in the
 * text. */
void pt_find_main_line_error(pt_line_chooser *c);

#endif
