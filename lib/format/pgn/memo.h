/* What the fast path of the movetext reader remembers. It has no grammar of its own: each word that
 * it has met is mapped to what pt_clue_take made of it, so a move costs one lookup and no branch on
 * its spelling. */
#ifndef PT_FORMAT_PGN_MEMO_H
#define PT_FORMAT_PGN_MEMO_H

#include "base/hash.h"
#include "rules/run.h"

enum {
    PT_MEMO_BITS = 14,
    PT_MEMO_WORDS = 3 << (PT_MEMO_BITS - 2),
    PT_LONGEST_RUN = 128,
    PT_USUAL_NUMBERS = 200,
    PT_WORD_LIMIT = 7 /* a word is cut off here, so one of this size counts as no plain move */
};

typedef struct pt_memo_entry {
    uint64_t word;             /* its bytes, and the blank that ended it */
    const pt_plain_clue *clue; /* NULL if it is no plain move */
} pt_memo_entry;

/* "12." or "12...", to be compared with eight bytes of text at once. */
typedef struct pt_number_text {
    uint64_t bytes, mask;
    size_t size;
} pt_number_text;

typedef struct pt_move_memo {
    pt_memo_entry entries[1 << PT_MEMO_BITS];
    size_t used;
    pt_run_player *play;

    /* By twice the number, and one more for Black. Those past the usual ones are empty. */
    pt_number_text numbers[2 * PT_USUAL_NUMBERS + PT_LONGEST_RUN];

    /* In the order in which they were met, so that the common ones lie together. */
    pt_plain_clue clues[PT_MEMO_WORDS];
} pt_move_memo;

/* NULL if memory ran out. It is released with free. */
pt_move_memo *pt_memo_new(void);

/* Makes room for the words of a run. Entries stay where they are until the next call. */
void pt_memo_start_run(pt_move_memo *memo);

PT_HOT_INLINE size_t pt_memo_slot(uint64_t word)
{
    return (size_t)((word * PT_GOLDEN) >> (64 - PT_MEMO_BITS));
}

const pt_plain_clue *pt_memo_search(pt_move_memo *memo, uint64_t word, size_t size);

/* The clue of WORD, which has SIZE bytes before the one that ended it; or NULL. */
PT_HOT_INLINE const pt_plain_clue *pt_memo_find(pt_move_memo *memo, uint64_t word, size_t size)
{
    const pt_memo_entry *first = &memo->entries[pt_memo_slot(word)];
    return PT_LIKELY(first->word == word) ? first->clue : pt_memo_search(memo, word, size);
}

#endif
