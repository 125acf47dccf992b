/* Picks a game's main line from among the runs of moves in its record. */
#ifndef PT_FORMAT_PRINTED_PAGE_H
#define PT_FORMAT_PRINTED_PAGE_H

#include "format/printed/closing.h"
#include "format/printed/runs.h"

typedef enum pt_page_fault {
    PT_PAGE_SOUND,
    PT_PAGE_UNREADABLE, /* where the next move is due */
    PT_PAGE_SKIPS,      /* the next move */
    PT_PAGE_TOO_LONG
} pt_page_fault;

typedef struct pt_page {
    pt_entry *entries; /* a ply each; with columns apart, that is not the order of the text */
    size_t plies, capacity;
    uint32_t first; /* the ply that the first move's number gives */
    pt_closing closing;
    pt_page_fault fault;
    pt_text fault_place;
    bool failed; /* memory ran out */
} pt_page;

/* TEXT starts with the game's first move, or is empty. */
void pt_page_find(pt_text text, pt_page *page);
void pt_page_free(pt_page *page);

typedef struct pt_placed_move {
    pt_text text;
    size_t ply;
} pt_placed_move;

/* The first PLIES moves in the order of TEXT, which holds them, and then an empty one at its end.
 * The caller frees them. NULL if memory ran out. */
pt_placed_move *pt_page_in_text_order(const pt_page *page, size_t plies, pt_text text);

/* Whether a game's first two runs are the top of a column that has White's moves alone. */
bool pt_starts_columns_apart(const pt_move_run *first, const pt_move_run *second);

#endif
