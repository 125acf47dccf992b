/* The index of a Scid database: the file NAME.si4 or NAME.si5, with one entry of a fixed size for
 * each game. An entry has the common tags, and says where the rest of the game is in the game file.
 *
 * The formats are described in the comments of Scid's codec_scid4.cpp and codec_scid5.h. */
#ifndef PT_FORMAT_SCID_INDEX_H
#define PT_FORMAT_SCID_INDEX_H

#include "base/buffer.h"
#include "rules/types.h"

/* The files of a database, in the order of the suffixes in its pt_file_set_kind. */
enum {
    PT_SCID_INDEX,
    PT_SCID_NAMES,
    PT_SCID_GAMES,
    PT_SCID_FILES
};

enum {
    PT_SI4_HEADER_SIZE = 182, /* si5 has no header */
    PT_SI4_ENTRY_SIZE = 47,
    PT_SI5_ENTRY_SIZE = 56,
    PT_SI4_MAX_GAMES = (1 << 24) - 2,

    /* A record in the game file is smaller than a block, and never crosses from one to the next. */
    PT_SCID_BLOCK_SIZE = 1 << 17
};

/* The tags whose values are in the name file. */
enum {
    PT_SCID_EVENT,
    PT_SCID_SITE,
    PT_SCID_ROUND,
    PT_SCID_WHITE,
    PT_SCID_BLACK,
    PT_SCID_NAME_TAGS
};

/* The first three flags are repeated in the game's record. */
enum {
    PT_SCID_HAS_FEN = 1,
    PT_SCID_HAS_PROMOTION = 2,
    PT_SCID_HAS_UNDERPROMOTION = 4,
    PT_SCID_DELETED = 8,
    PT_SCID_FIRST_USER_FLAG = 16
};

/* A summary of a game, by which Scid's searches skip games. It is written but never read. */
typedef struct pt_scid_summary {
    uint32_t plies, variations, comments, nags;
    uint32_t final_material;
    uint32_t home_pawn_count;
    uint64_t home_pawns; /* the pawns in the order in which they left home, from the top 4 bits */
} pt_scid_summary;

/* A date is year << 9 | month << 5 | day. An unknown part, rating or ECO code is 0. */
typedef struct pt_scid_entry {
    uint64_t offset; /* of the record in the game file */
    uint32_t size;
    uint32_t flags;
    uint32_t name_ids[PT_SCID_NAME_TAGS];
    uint32_t date, event_date;
    uint16_t ratings[2]; /* by colour */
    uint8_t rating_kinds[2];
    uint16_t eco;
    pt_result result;
    bool is_chess960;
} pt_scid_entry;

enum {
    PT_SCID_YEAR_SHIFT = 9,
    PT_SCID_MONTH_SHIFT = 5
};

/* Sets *GAMES to the number of games that HEADER announces. Returns false if it is not the header
 * of an si4 file. */
bool pt_si4_read_header(pt_text header, uint64_t *games);
void pt_si4_write_header(pt_buffer *out, uint32_t games);

/* These read PT_SI4_ENTRY_SIZE or PT_SI5_ENTRY_SIZE bytes, which may have any values. */
pt_scid_entry pt_si4_read_entry(const char *bytes);
pt_scid_entry pt_si5_read_entry(const char *bytes);

/* Whether an si4 entry can hold EVENT_DATE, whose year it stores relative to that of DATE. */
bool pt_si4_holds_event_date(uint32_t date, uint32_t event_date);

/* The fields of ENTRY must fit. The counts of SUMMARY are rounded and limited as si4 requires. */
void pt_si4_write_entry(pt_buffer *out, const pt_scid_entry *entry, const pt_scid_summary *summary);

/* Appends the lowest SIZE bytes of VALUE, in the big-endian order of si4 and sn4. */
void pt_si4_add_number(pt_buffer *out, uint64_t value, unsigned size);

#endif
