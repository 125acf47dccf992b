/* Counts how often each move was played in each position, and the points that it scored. What does
 * not fit the memory limit is spilled to temporary files. */
#ifndef PT_BOOK_MOVE_COUNTS_H
#define PT_BOOK_MOVE_COUNTS_H

#include "base/bytes.h"
#include "base/status.h"

/* The result for the side that made the move. The first three values are also its points. */
typedef enum pt_mover_result {
    PT_MOVER_LOST,
    PT_MOVER_DRAWN,
    PT_MOVER_WON,
    PT_UNDECIDED
} pt_mover_result;

/* One occurrence of a move: the position's key, the move's code and the result. */
#define PT_OCCURRENCE_SIZE 11

static inline char *pt_write_occurrence(char *to, uint64_t key, uint16_t move,
                                        pt_mover_result outcome)
{
    pt_store_be64(to, key);
    pt_store_be16(to + 8, move);
    to[10] = (char)outcome;
    return to + PT_OCCURRENCE_SIZE;
}

typedef struct pt_book_move_totals {
    uint64_t games;
    uint64_t points;    /* two for a win, one for a draw */
    uint64_t undecided; /* the games without a result */
} pt_book_move_totals;

typedef struct pt_move_counts_row {
    uint64_t key;
    uint16_t move;
    pt_book_move_totals counts;
} pt_move_counts_row;

/* Call pt_move_counts_add for all games first, and then pt_move_counts_next. */
typedef struct pt_move_counts pt_move_counts;

/* Moves played fewer than MIN_GAMES times are dropped. What does not fit MEMORY goes to TMPDIR. */
pt_status pt_move_counts_new(size_t memory, uint64_t min_games, pt_move_counts **counter,
                             pt_error *error);

/* OCCURRENCES holds any number of records from pt_write_occurrence. */
pt_status pt_move_counts_add(pt_move_counts *counter, pt_text occurrences, pt_error *error);

/* Yields the moves in the order of key and code; PT_END after the last. */
pt_status pt_move_counts_next(pt_move_counts *counter, pt_move_counts_row *row, pt_error *error);

/* COUNTER may be NULL. */
void pt_move_counts_free(pt_move_counts *counter);

#endif
