/* Collects the indexed tags of the segment that is being built, and writes its dictionaries and
 * posting lists (db/tag_index.h). */
#ifndef PT_DB_WRITE_TAG_BUILDER_H
#define PT_DB_WRITE_TAG_BUILDER_H

#include "base/hash_map.h"
#include "db/tag_index.h"
#include "db/write/encode_game.h"

/* One value of a game that is indexed. */
typedef struct pt_indexed_tag {
    pt_tag_column column;
    pt_color color; /* of a player; otherwise PT_WHITE */
    pt_text value;
} pt_indexed_tag;

typedef struct pt_indexed_tags {
    pt_indexed_tag items[PT_TAG_COLUMNS + 1];
    size_t count;
    char ratings[2];
} pt_indexed_tags;

/* The values point into ROW. */
void pt_indexed_tags_of(const pt_row *row, pt_indexed_tags *tags);

/* Adds the date and the ratings, for checking an index of format 2. A value may point into TAGS. */
void pt_indexed_tags_add_format_2(const pt_row *row, pt_indexed_tags *tags);

typedef struct pt_column_builder {
    pt_map lists;       /* for each value, the state of its posting list */
    pt_buffer postings; /* in the order of the games: the index of a value, and a gap, as varints */
    uint32_t blocks_written;
} pt_column_builder;

/* A zeroed struct is empty. */
typedef struct pt_tag_builder {
    pt_column_builder columns[PT_TAG_COLUMNS];
} pt_tag_builder;

/* Adds ENCODED, whose id is the segment's first one plus GAME. Returns false if memory ran out. */
bool pt_tag_builder_add(pt_tag_builder *builder, const pt_encoded_game *encoded, uint32_t game);
void pt_tag_builder_prefetch(const pt_tag_builder *builder, const pt_encoded_game *encoded,
                             pt_prefetch what);

size_t pt_tag_builder_memory(const pt_tag_builder *builder);

/* Writes the games that were added since the last call, and frees their memory. It may be called
 * several times for one segment, whose dictionary then has some values more than once. */
void pt_tag_builder_write(pt_tag_builder *builder, pt_db *db, const pt_segment *segment);

/* Leaves BUILDER empty, and ready for another segment. */
void pt_tag_builder_free(pt_tag_builder *builder);

#endif
