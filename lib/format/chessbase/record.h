/* One game of a ChessBase database, as the input driver passes it to the workers. */
#ifndef PT_FORMAT_CHESSBASE_RECORD_H
#define PT_FORMAT_CHESSBASE_RECORD_H

#include "base/bytes.h"
#include "format/reader.h"

/* The offsets in a game's entry in the .cbh file. Its numbers are big-endian. */
enum {
    PT_CB_AT_MOVES = 1,
    PT_CB_AT_ANNOTATIONS = 5,
    PT_CB_AT_WHITE = 9,
    PT_CB_AT_BLACK = 12,
    PT_CB_AT_EVENT = 15,
    PT_CB_AT_ANNOTATOR = 18,
    PT_CB_AT_SOURCE = 21,
    PT_CB_AT_DATE = 24,
    PT_CB_AT_RESULT = 27,
    PT_CB_AT_LINE_NAG = 28, /* the evaluation of a line that has no result */
    PT_CB_AT_ROUND = 29,
    PT_CB_AT_SUBROUND = 30,
    PT_CB_AT_WHITE_ELO = 31,
    PT_CB_AT_BLACK_ELO = 33,
    PT_CB_AT_ECO = 35,
    PT_CB_AT_LENGTH = 45, /* of the main line, in whole moves */
    PT_CB_ENTRY_SIZE = 46
};

enum {
    PT_CB_RESULT_LINE = 3,
    PT_CB_EVENT_FACTS_SIZE = 12,
    PT_CB_SOURCE_FACTS_SIZE = 10
};

/* In a batch, a record is these parts in order, each after its size as a 32-bit little-endian
 * number. Text is in UTF-8. A part that is not known is empty. */
typedef enum pt_cb_part {
    PT_CB_ENTRY,  /* from the .cbh file */
    PT_CB_NUMBER, /* of the entry, from 1, in 32 bits */
    PT_CB_WHITE,
    PT_CB_BLACK,
    PT_CB_EVENT,
    PT_CB_SITE,
    PT_CB_EVENT_FACTS, /* the bytes after the site in the .cbt file */
    PT_CB_ANNOTATOR,
    PT_CB_SOURCE_TITLE,
    PT_CB_PUBLISHER,
    PT_CB_SOURCE_FACTS, /* the bytes after the publisher in the .cbs file */
    PT_CB_WHITE_TEAM,
    PT_CB_WHITE_TEAM_COUNTRY, /* one byte */
    PT_CB_BLACK_TEAM,
    PT_CB_BLACK_TEAM_COUNTRY,
    PT_CB_TITLE,
    PT_CB_MOVES,       /* the record from the .cbg file */
    PT_CB_ANNOTATIONS, /* a series of pt_cb_annotation */
    PT_CB_DAMAGE,      /* why some part could not be fetched */
    PT_CB_PARTS
} pt_cb_part;

typedef struct pt_cb_record {
    pt_text parts[PT_CB_PARTS];
} pt_cb_record;

/* The numbers that the .cba file gives to the kinds of annotation that are read. */
typedef enum pt_cb_annotation_kind {
    PT_CB_TEXT_AFTER = 0x02,
    PT_CB_SYMBOLS = 0x03,
    PT_CB_SQUARES = 0x04,
    PT_CB_ARROWS = 0x05,
    PT_CB_TIME_SPENT = 0x07,
    PT_CB_WHITE_CLOCK = 0x16,
    PT_CB_BLACK_CLOCK = 0x17,
    PT_CB_EVALUATION = 0x21,
    PT_CB_MEDALS = 0x22,
    PT_CB_TIME_CONTROL = 0x24,
    PT_CB_MAIN_LINE_EVALUATIONS = 0x26,
    PT_CB_TEXT_BEFORE = 0x82
} pt_cb_annotation_kind;

/* In a record, this is PLACE as a varint, KIND as a byte, and DATA as a part. */
typedef struct pt_cb_annotation {
    uint64_t place; /* 0 for the whole game, or the number of a move in stored order, from 1 */
    pt_cb_annotation_kind kind;
    pt_text data; /* as in the file, but a comment is only its text, in UTF-8 */
} pt_cb_annotation;

static inline uint32_t pt_cb_load24(const char *from)
{
    return (uint32_t)pt_load_be16(from) << 8 | (uint8_t)from[2];
}

/* ChessBase numbers the squares a1, a2, a3 and so on. Only the low six bits of STORED count. */
static inline pt_square pt_cb_square(unsigned stored)
{
    return pt_square_at(stored >> 3 & 7, stored & 7);
}

/* The driver wrote *REST, so its sizes can be trusted. */
static inline pt_text pt_cb_take_part(pt_text *rest)
{
    pt_text part = {rest->data + sizeof(uint32_t), pt_load_le32(rest->data)};
    *rest = pt_text_after(*rest, sizeof(uint32_t) + part.size);
    return part;
}

/* Takes one record from *REST. */
static inline void pt_cb_take_record(pt_text *rest, pt_cb_record *record)
{
    for (size_t i = 0; i < PT_CB_PARTS; i++)
        record->parts[i] = pt_cb_take_part(rest);
}

/* Takes the next annotation from *REST, or returns false if there is none. */
static inline bool pt_cb_take_annotation(pt_text *rest, pt_cb_annotation *annotation)
{
    if (rest->size == 0)
        return false;
    pt_cursor cursor = pt_cursor_of(*rest);
    annotation->place = pt_cursor_varint(&cursor);
    annotation->kind = (pt_cb_annotation_kind)pt_cursor_byte(&cursor);
    *rest = cursor.rest;
    annotation->data = pt_cb_take_part(rest);
    return true;
}

/* ChessBase shows a game by the number of its entry, so the message gives that. */
static inline void pt_cb_report(pt_game *game, pt_code code, const char *problem)
{
    pt_game_report(game, code, game->text, "game %ju of the database: %s", (uintmax_t)game->id,
                   problem);
}

#endif
