/* A batch is a piece of one input that holds whole games. It is the unit of work for a thread.
 * A pt_format says how to find the games in a batch, and how to read one.
 *
 * Each format finds games in one forward scan, its `split` function. The scan must give the same
 * records wherever the input is divided into batches. So it reports each boundary of which it is
 * certain, and the text after the last one is carried into the next batch. */
#ifndef PT_FORMAT_BATCH_H
#define PT_FORMAT_BATCH_H

#include "format/structural_index.h"
#include "game/game.h"
#include "io/original_bytes.h"
#include "io/text_store.h"

/* How much of the start of a file is used to detect its format. */
#define PT_HEAD_SIZE (64 << 10)

typedef struct pt_format pt_format;
typedef struct pt_reader pt_reader;

/* What must be read of a game besides its tags and result. */
typedef unsigned pt_needs;
enum {
    PT_NEEDS_TAGS = 0,
    PT_NEEDS_MOVES = 1,          /* the start position and the main line */
    PT_NEEDS_COMMENTS = 1 | 2,   /* also the comments and NAGs of the lines that are read */
    PT_NEEDS_VARIATIONS = 1 | 4, /* also the variations */
    PT_NEEDS_TREE = 7
};

static inline bool pt_needs_all(pt_needs needs, pt_needs these)
{
    return (needs & these) == these;
}

/* A game that has been found but not yet read, or else stray text between games. */
typedef struct pt_record {
    pt_text text;
    uint64_t id;    /* in a database */
    uint32_t plies; /* of the main line, if a database has stored that number; otherwise 0 */

    /* These offsets divide TEXT into the head (tags), the moves and the tail (result, comments). */
    uint32_t moves_start, moves_end;
    uint32_t first_tag, tag_count; /* a range of pt_batch.tags */
    pt_result result;              /* the token after the moves, if HAS_RESULT */
    bool has_result;
    bool has_plain_tags; /* the head has only well-formed tags, so they can be used as they are */
    bool is_stray;
} pt_record;

/* A game of more than PT_MAX_GAME_SIZE is never held whole, but passes through several batches. */
typedef enum pt_oversize {
    PT_OVERSIZE_NONE,
    PT_OVERSIZE_START, /* the batch has the start of such a game, as its only record */
    PT_OVERSIZE_REST   /* the batch has more of it, and no record */
} pt_oversize;

/* To split a text that is in memory, set FORMAT and BYTES, and leave the rest zero. */
typedef struct pt_batch {
    const pt_format *format;
    pt_buffer bytes; /* UTF-8, unless the format is binary */

    /* Set by the batch source and its input driver. */
    const char *file;
    const char *note; /* for the user, after the games: what the driver passed over; or NULL */
    pt_text header;   /* from pt_format.find_header; the same for all batches of a file */
    pt_loan loan;     /* if there is one, pt_batch_source_split copies its text to BYTES */
    pt_originals originals;
    pt_structural_fn *classify;
    char newline;           /* LF, or CR in a file that has no LF */
    bool is_first, is_last; /* of its file */
    bool has_all_shards;    /* the driver could not seek, so the caller picks its shard's games */
    bool may_lack_games;    /* it is no error if the file has no game */
    bool is_split;          /* the driver has already found the records */
    pt_oversize oversize;
    size_t column; /* the characters of its first line that were in earlier batches */
    size_t resume; /* state of the scan from the batch before, or 0; see pt_batch_mark_boundary */
    uint64_t bytes_done; /* of all inputs as they are stored, for the progress line */

    /* The state of pt_batch_split_prefix. */
    bool is_open_ended; /* more text follows, so the scan can conclude nothing from the end */
    size_t wanted;      /* 0 if no boundary is needed */
    size_t boundary, next_resume;

    /* Set by splitting. */
    uint64_t generation; /* counts the splits, since a batch is reused */
    pt_structural_index index;
    pt_record *records;
    size_t record_count, record_capacity;
    pt_tag *tags;
    size_t tag_count, tag_capacity;
    size_t games; /* the records that are not stray */
    size_t lines;
    bool failed; /* memory ran out */
} pt_batch;

/* Finds an offset in TEXT, whose lines end with NEWLINE. Returns 0 if there is none. */
typedef size_t pt_offset_fn(pt_text text, char newline);

/* Only the last three functions are required. */
struct pt_format {
    bool is_binary;    /* its batches have no structural index, no lines and no original bytes */
    bool is_pgn;       /* a record's text is PGN */
    bool is_damaged;   /* records are found for partie-repair, so their text may be anything */
    bool is_line_list; /* a record is one line: a FEN, an EPD or UCI moves */
    bool is_printed;   /* a record is text from a book, of which a game keeps only a part */
    bool is_export;    /* a program wrote it, in a layout that partie cannot repair or edit */

    /* These three are called once for a file, with its first bytes. They tell whether the file has
     * this format, which form of the format to use, and which line names the columns. */
    bool (*recognize)(pt_text head);
    const pt_format *(*specialize)(pt_text head);
    pt_text (*find_header)(pt_text head);

    /* A sync point is a boundary that the nearby lines prove, so that it is found without a scan.
     * If a batch ends at one, a worker scans it, and not the one thread that reads the input.
     * For the last sync point, TEXT may end anywhere. It starts at a boundary, or at a later line
     * if the last { between them is closed. For the first, TEXT may start anywhere, and the answer
     * holds only if a {, or PT_MAX_GAME_SIZE bytes, or the end of the file follow it. Shards start
     * at such points. */
    pt_offset_fn *last_sync_point, *first_sync_point;

    /* Finds the next game after one that is too large. NULL is pt_pgn_resume. */
    pt_offset_fn *skip_oversize;

    /* Adds the batch's records. A text format also calls pt_batch_mark_boundary. */
    void (*split)(pt_batch *batch);

    /* Fills in the tags and the result of the reader's game. */
    void (*read_tags)(pt_reader *reader);

    /* Reads the start position, the moves and the annotations that are needed. */
    void (*read_moves)(pt_reader *reader, pt_needs needs);
};

/* Finds all records in BYTES. Returns false if memory ran out. */
bool pt_batch_split(pt_batch *batch);

/* Finds the records up to the first boundary at WANTED bytes or later, or else up to the last
 * boundary. Returns its offset, or 0 if there is none yet. Unless IS_OPEN_ENDED, the end of BYTES
 * is a boundary too. */
size_t pt_batch_split_prefix(pt_batch *batch, size_t wanted, bool is_open_ended);

/* Drops the records that start at OFFSET or later. BYTES stays as it is. */
void pt_batch_truncate(pt_batch *batch, size_t offset);

/* Makes sure that a record holds the place of the warning about the encoding, if the batch has one.
 * If that is in text that the format skips, such as a title, this adds an empty stray record there.
 * So the warning is the same wherever batches are cut. Returns false if memory ran out. */
bool pt_batch_place_warning(pt_batch *batch);

/* Whether RECORD holds the place of that warning. */
static inline bool pt_record_has_warning(const pt_batch *batch, const pt_record *record)
{
    if (PT_LIKELY(!batch->originals.has_doubt))
        return false;
    const char *at = batch->bytes.data + batch->originals.doubt_offset;
    return at == record->text.data ||
           (at > record->text.data && at < record->text.data + record->text.size);
}

/* For a format's split: appends a record for TEXT. Returns NULL if memory ran out. */
pt_record *pt_batch_add_record(pt_batch *batch, pt_text text, bool is_stray);

/* For a format's split: promises that no further text can change the records before AT, and that a
 * batch which starts at AT gives the same later records. That batch gets the offset of RESUME as
 * its `resume`, which the format may use as it likes. Returns whether the scan should go on. */
static inline bool pt_batch_mark_boundary(pt_batch *batch, const char *at, const char *resume)
{
    if (!batch->wanted)
        return true;
    batch->boundary = (size_t)(at - batch->bytes.data);
    batch->next_resume = (size_t)(resume - at);
    return batch->boundary < batch->wanted;
}

void pt_batch_free(pt_batch *batch);

#endif
