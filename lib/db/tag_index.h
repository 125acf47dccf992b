/* The index of tags, in the table pt_tag. For each of a few columns, a segment has a dictionary of
 * the distinct values, and a posting list for each value. A search runs the selection's own tests
 * on the dictionary, which is small, and reads only the lists of the values that pass. partie-db(5)
 * gives the layout, and write/tag_builder.c writes it. */
#ifndef PT_DB_TAG_INDEX_H
#define PT_DB_TAG_INDEX_H

#include "base/bytes.h"
#include "db/game_row.h"
#include "db/id_set.h"
#include "db/statement.h"
#include "select/index_conditions.h"

/* Databases store these numbers. */
typedef enum pt_tag_column {
    PT_TAG_PLAYER,
    PT_TAG_EVENT,
    PT_TAG_DATE,    /* only in format 2 */
    PT_TAG_RATINGS, /* only in format 2: a byte each for the class of the lower and higher rating */
    PT_TAG_SETUP,   /* one empty value, for games that may not begin at the start of chess */
    PT_TAG_COLUMNS
} pt_tag_column;

enum {
    PT_RATING_CLASS_SIZE = 25,
    PT_MAX_RATING_CLASS = 255 /* it also has all higher ratings */
};

/* Returns the rowid of a block of the dictionary, or of the posting lists of its values. */
static inline uint64_t pt_tag_rowid(const pt_segment *segment, pt_tag_column column,
                                    bool is_dictionary, uint32_t block)
{
    return pt_segment_rowid(segment, (uint64_t)(2 * column + is_dictionary) << 32 | block);
}

/* A cursor over one dictionary. Set the first three members, and zero the rest. */
typedef struct pt_tag_scan {
    pt_db *db;
    const pt_segment *segment;
    pt_tag_column column;

    pt_text value; /* the current one; it may be damaged */
    pt_text block; /* of the dictionary, which holds VALUE */
    pt_statement *blocks, *lists;
    pt_cursor dictionary, list;
    uint64_t list_start, list_end, posting;
    bool has_lists, is_in_list;
} pt_tag_scan;

/* Moves to the next value. Returns false after the last, or on an error. */
bool pt_tag_scan_next(pt_tag_scan *scan);

/* Reads the next game that had the current value when the segment was built. *COLOR is the side of
 * a player, and otherwise PT_WHITE. Returns false after the last, or on an error. */
bool pt_tag_scan_next_game(pt_tag_scan *scan, uint64_t *id, pt_color *color);

void pt_tag_scan_release(pt_tag_scan *scan);

/* Whether DB has an index of tags that can be used, and SELECTION a condition that it knows. */
bool pt_tag_index_helps(const pt_db *db, const pt_selection *selection);

/* What the index says of one segment, for a selection. */
typedef struct pt_segment_matches {
    pt_id_set games;      /* those that may pass */
    pt_id_set edited;     /* those with a tombstone; it has no room if there are none */
    pt_id_set players[2]; /* for each colour, the games in which --player names it; or no room */
} pt_segment_matches;

/* A zeroed struct has no segments yet. */
typedef struct pt_tag_matches {
    pt_segment_matches *segments;
    size_t count;
    bool is_exact; /* a game without a tombstone passes the options on names if it is a match */
} pt_tag_matches;

/* Fills the empty MATCHES with the ids that may pass the conditions of SELECTION on tags. They
 * include all ids with a tombstone. Returns pt_db_ok. */
bool pt_tag_matches_find(pt_tag_matches *matches, pt_db *db, const pt_selection *selection);

/* Judges ID, a match of the segment with this INDEX, by the options on names. If it is accepted,
 * *SIDES gets a bit for each colour that --player names. */
pt_verdict pt_tag_matches_judge(const pt_tag_matches *matches, size_t index, uint64_t id,
                                unsigned *sides);

/* For a selection that pt_selection_is_by_names: removes the games that are certain to be selected,
 * and returns their number. With NEEDS_START, they must also begin at the start of chess. */
uint64_t pt_tag_matches_take_certain(pt_tag_matches *matches, pt_db *db, bool needs_start);

/* Leaves MATCHES empty. */
void pt_tag_matches_free(pt_tag_matches *matches);

#endif
