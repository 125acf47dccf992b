/* A run of whole games, and what a kind of input must provide to be read. */
#ifndef PT_FORMAT_BATCH_H
#define PT_FORMAT_BATCH_H

#include "format/structural_index.h"
#include "game/game.h"
#include "io/original_bytes.h"

typedef struct pt_format pt_format;
typedef struct pt_reader pt_reader;

/* What must be read of a game besides its tags and result. */
typedef unsigned pt_needs;
enum {
    PT_NEEDS_TAGS = 0,
    PT_NEEDS_MOVES = 1,          /* the start and the main line */
    PT_NEEDS_COMMENTS = 1 | 2,   /* and the comments and NAGs of the lines that are read */
    PT_NEEDS_VARIATIONS = 1 | 4, /* and the side lines */
    PT_NEEDS_TREE = 7
};

static inline bool pt_needs_all(pt_needs needs, pt_needs these)
{
    return (needs & these) == these;
}

/* A game that has been found but not yet read, or else text between games. */
typedef struct pt_record {
    pt_text text;
    uint64_t id; /* in a database */

    /* PGN's head (tags), moves and tail (result and comments) part at these offsets. */
    uint32_t moves_start, moves_end;
    uint32_t first_tag, tag_count; /* in the batch, if the head is tidy */
    pt_result result;              /* the closing token, if there is one */
    bool has_result;
    bool has_plain_tags; /* the head is plain tags that need no mending, and nothing else */
    bool is_stray;
} pt_record;

/* How a batch relates to a game of more than PT_MAX_GAME_SIZE, which is never held whole. */
typedef enum pt_oversize {
    PT_OVERSIZE_NONE,
    PT_OVERSIZE_START,
    PT_OVERSIZE_REST
} pt_oversize;

/* All zeros is an empty batch. */
typedef struct pt_batch {
    const pt_format *format;
    const char *file;
    pt_buffer bytes; /* UTF-8, unless the format is binary */
    pt_originals originals;
    pt_structural_fn *marker;
    char newline;           /* LF, or CR in a file that has no LF */
    bool is_first, is_last; /* of its file */
    bool is_open_ended;     /* it was cut blindly, so its last game may not be whole */
    pt_oversize oversize;
    size_t column; /* characters before it on its first line */

    /* From pt_batch_split. */
    uint64_t generation; /* counts the splits, as a batch is used again and again */
    pt_structural_index index;
    pt_record *records;
    size_t record_count, record_capacity;
    pt_tag *tags;
    size_t tag_count, tag_capacity;
    size_t games; /* the records that are not stray */
    size_t lines;
    bool failed; /* memory ran out */
} pt_batch;

struct pt_format {
    bool is_binary;    /* its batches have no structural index, no lines and no original bytes */
    bool is_pgn;       /* a record's text is PGN */
    bool is_damaged;   /* records are found for partie-repair, so their text may be anything */
    bool is_line_list; /* a record is one line: a FEN, an EPD or UCI moves */
    bool is_printed;   /* a record is text from a book, of which a game keeps only a part */

    /* Finds, without splitting, a place in TEXT where a game is sure to start whatever went
     * before: the last such place, or the first. 0 if it sees none. May be NULL.
     * For the last, TEXT begins with a game and may end anywhere. For the first it may begin
     * anywhere, and the answer holds only if PT_MAX_GAME_SIZE bytes, or the end, follow it. */
    size_t (*last_sync_point)(pt_text text, char newline);
    size_t (*first_sync_point)(pt_text text, char newline);

    /* Adds the batch's records. Splitting from any game's start finds the same ones again. */
    void (*split)(pt_batch *batch);

    /* Fills in the tags and the result of the reader's game. */
    void (*read_tags)(pt_reader *reader);

    /* Reads the start, the moves and the notes that are needed into a game that has none. */
    void (*read_moves)(pt_reader *reader, pt_needs needs);
};

/* Finds the records in BYTES. False if memory ran out. */
bool pt_batch_split(pt_batch *batch);

/* For a format's split: appends a record for TEXT. NULL if memory ran out. */
pt_record *pt_batch_add_record(pt_batch *batch, pt_text text, bool is_stray);

void pt_batch_free(pt_batch *batch);

#endif
