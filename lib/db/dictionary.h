/* The dictionary: the table pt_text, which holds once the texts that many games have, such as the
 * names of players. A row of pt_row has the id of such a text in its place.
 *
 * The table has no index by text. A writer knows only the texts that it has seen lately, so its
 * memory is bounded, and it starts at once however large the table is. A text may therefore be in
 * the table several times. A reader fetches only the texts that it needs, and caches them. */
#ifndef PT_DB_DICTIONARY_H
#define PT_DB_DICTIONARY_H

#include "base/hash_map.h"
#include "db/statement.h"

/* A cursor over the table, which makes it quick to fetch consecutive ids. Zero it before its first
 * use, and release its statement afterwards. */
typedef struct pt_dictionary_cursor {
    pt_statement *statement;
    uint64_t next_id;
} pt_dictionary_cursor;

/* Appends the text ID to OUT. Returns false if there is none, or on an error. */
bool pt_dictionary_append(pt_db *db, pt_dictionary_cursor *cursor, uint64_t id, pt_buffer *out);

/* Returns the id of TEXT, which has HASH. An id is below 2^30, and is 0 if the row should keep the
 * text itself. A text is added to the table when it is seen for the second time, so a unique one
 * costs nothing. */
uint64_t pt_dictionary_id(pt_db *db, pt_text text, uint64_t hash);
void pt_dictionary_prefetch(const pt_db *db, uint64_t hash, pt_prefetch what);

/* These enclose the rewriting of all rows. In between, the old ids can still be read, while
 * pt_dictionary_id fills a new dictionary. At the end the old one is deleted. */
void pt_dictionary_begin_renewal(pt_db *db);
void pt_dictionary_end_renewal(pt_db *db);

/* Frees the caches. Call this when another process may have changed the table. */
void pt_dictionary_forget(pt_db *db);

#endif
