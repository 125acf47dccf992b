/* A game in its stored form: one row of pt_game, with all its texts. This module knows no SQL.
 * row_tags.c, row_moves.c and row_annotations.c encode and decode the three blob columns, whose
 * layouts are in partie-db(5). */
#ifndef PT_DB_GAME_ROW_H
#define PT_DB_GAME_ROW_H

#include "base/bytes.h"
#include "format/reader.h"

/* The numeric columns, and then the text and blob columns, in the order of the table. */
typedef enum pt_row_number {
    PT_ROW_ID,
    PT_ROW_VARIANT,
    PT_ROW_RESULT,
    PT_ROW_PLIES,
    PT_ROW_WHITE_ELO, /* this and later numbers are stored as NULL if they are 0 */
    PT_ROW_BLACK_ELO,
    PT_ROW_YEAR,
    PT_ROW_NUMBERS
} pt_row_number;

typedef enum pt_row_text {
    PT_ROW_START,
    PT_ROW_MOVES,
    PT_ROW_EVENT, /* a brief scan does not read this and later columns */
    PT_ROW_SITE,
    PT_ROW_DATE,
    PT_ROW_ROUND,
    PT_ROW_WHITE,
    PT_ROW_BLACK,
    PT_ROW_ECO,
    PT_ROW_TAGS,
    PT_ROW_NOTES,
    PT_ROW_TEXTS
} pt_row_text;

#define PT_ROW_BRIEF_COLUMNS "id, variant, result, plies, white_elo, black_elo, year, start, moves"
#define PT_ROW_COLUMNS                                                                             \
    PT_ROW_BRIEF_COLUMNS ", event, site, date, round, white, black, eco, tags, notes"

/* The texts point to memory that the row does not own. A row may come from a damaged file, so check
 * every value before use. */
typedef struct pt_row {
    uint64_t numbers[PT_ROW_NUMBERS];
    pt_text texts[PT_ROW_TEXTS];
} pt_row;

/* Whether the numbers are within their bounds. */
bool pt_row_is_plausible(const pt_row *row);

/* Reads a varint, with a fast path for the usual size of one byte. */
PT_HOT_INLINE uint64_t pt_read_small_varint(pt_cursor *bytes)
{
    bool is_small = bytes->rest.size && !(bytes->rest.data[0] & 0x80);
    return PT_LIKELY(is_small) ? pt_cursor_byte(bytes) : pt_cursor_varint(bytes);
}

/* These serialize a row, so that it can be passed between threads. This form is never stored in a
 * file. */
void pt_row_pack(pt_buffer *out, const pt_row *row);
void pt_row_unpack(pt_cursor *bytes, pt_row *row);

/* Encodes the tags of GAME. The tags that have a column go into ROW, whose numbers must be set.
 * The blob for the column "tags" is appended to OUT. */
void pt_row_write_tags(pt_buffer *out, pt_row *row, const pt_game *game);

/* Sets SHARED to the two parts at the start of the column "tags" that many games have in common. A
 * part that the blob lacks is empty. */
void pt_row_shared_tags(const pt_row *row, pt_text shared[2]);

/* Decodes the tags and the result of ROW into GAME, which has no tags yet. The tags point into the
 * row's bytes. Returns false if the row is damaged. */
bool pt_row_read_tags(const pt_row *row, pt_game *game);

/* Appends the blob for the column "notes": the comments, NAGs and variations of GAME. */
void pt_row_write_annotations(pt_buffer *out, const pt_game *game);

/* Decodes the annotations that NEEDS names into the reader's game, which has its main line. If they
 * are damaged, this returns false and the game gets none. */
bool pt_row_read_annotations(const pt_row *row, pt_reader *reader, pt_needs needs);

/* Whether the column "tags" or "notes" has the encoding of formats 1 and 2. */
bool pt_row_has_old_tags(const pt_row *row);
bool pt_row_has_old_annotations(const pt_row *row);

/* Appends the column "notes" of ROW in the present encoding, or as it is if it is damaged. */
void pt_row_upgrade_annotations(pt_buffer *out, const pt_row *row);

#endif
