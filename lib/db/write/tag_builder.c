#include "db/write/tag_builder.h"

#include <stdlib.h>

enum {
    TAG_BLOCK_SIZE = 3900 /* four such rows fill a page of 16 KiB */
};

typedef struct list_state {
    uint32_t last_posting;
    uint32_t size; /* in bytes */
} list_state;

static char rating_class(uint64_t rating)
{
    return (char)PT_MIN(rating / PT_RATING_CLASS_SIZE, PT_MAX_RATING_CLASS);
}

void pt_indexed_tags_of(const pt_row *row, pt_indexed_tags *tags)
{
    pt_indexed_tag *tag = tags->items;
    *tag++ = (pt_indexed_tag){PT_TAG_PLAYER, PT_WHITE, row->texts[PT_ROW_WHITE]};
    *tag++ = (pt_indexed_tag){PT_TAG_PLAYER, PT_BLACK, row->texts[PT_ROW_BLACK]};
    *tag++ = (pt_indexed_tag){PT_TAG_EVENT, PT_WHITE, row->texts[PT_ROW_EVENT]};
    if (row->texts[PT_ROW_START].size || row->numbers[PT_ROW_VARIANT] != PT_CHESS)
        *tag++ = (pt_indexed_tag){PT_TAG_SETUP, PT_WHITE, PT_TEXT("")};
    tags->count = (size_t)(tag - tags->items);
}

void pt_indexed_tags_add_format_2(const pt_row *row, pt_indexed_tags *tags)
{
    tags->items[tags->count++] = (pt_indexed_tag){PT_TAG_DATE, PT_WHITE, row->texts[PT_ROW_DATE]};
    uint64_t white = row->numbers[PT_ROW_WHITE_ELO];
    uint64_t black = row->numbers[PT_ROW_BLACK_ELO];
    if (!white || !black)
        return;
    tags->ratings[0] = rating_class(PT_MIN(white, black));
    tags->ratings[1] = rating_class(PT_MAX(white, black));
    tags->items[tags->count++] =
        (pt_indexed_tag){PT_TAG_RATINGS, PT_WHITE, {tags->ratings, sizeof tags->ratings}};
}

static uint64_t hash_of_value(const pt_encoded_game *encoded, pt_tag_column column, pt_color color)
{
    const uint64_t *hashes = encoded->hashes.by_column;
    if (column == PT_TAG_PLAYER)
        return hashes[color == PT_WHITE ? PT_ROW_WHITE : PT_ROW_BLACK];
    return column == PT_TAG_EVENT ? hashes[PT_ROW_EVENT] : 0;
}

void pt_tag_builder_prefetch(const pt_tag_builder *builder, const pt_encoded_game *encoded,
                             pt_prefetch what)
{
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
        pt_map_prefetch(&builder->columns[PT_TAG_PLAYER].lists,
                        hash_of_value(encoded, PT_TAG_PLAYER, color), what);
    pt_map_prefetch(&builder->columns[PT_TAG_EVENT].lists,
                    hash_of_value(encoded, PT_TAG_EVENT, PT_WHITE), what);
}

bool pt_tag_builder_add(pt_tag_builder *builder, const pt_encoded_game *encoded, uint32_t game)
{
    pt_indexed_tags tags;
    pt_indexed_tags_of(&encoded->row, &tags);
    for (const pt_indexed_tag *tag = tags.items; tag < tags.items + tags.count; tag++) {
        pt_column_builder *column = &builder->columns[tag->column];
        column->lists.value_size = sizeof(list_state);
        list_state *list = pt_map_insert_hashed(
            &column->lists, tag->value, hash_of_value(encoded, tag->column, tag->color), NULL);
        char *to = pt_buffer_reserve(&column->postings, 2 * (size_t)PT_VARINT_MAX);
        if (!list || !to)
            return false;
        uint32_t posting = tag->column == PT_TAG_PLAYER ? 2 * game + tag->color : game;
        char *gap = pt_write_varint(to, pt_map_index(list));
        char *end = pt_write_varint(gap, posting - list->last_posting);
        pt_buffer_commit(&column->postings, end);
        list->last_posting = posting;
        list->size += (uint32_t)(end - gap);
    }
    return true;
}

size_t pt_tag_builder_memory(const pt_tag_builder *builder)
{
    size_t memory = 0;
    for (size_t i = 0; i < PT_TAG_COLUMNS; i++)
        memory += pt_map_memory(&builder->columns[i].lists) + builder->columns[i].postings.size;
    return memory;
}

static uint32_t list_size(const pt_column_builder *column, size_t index)
{
    return ((const list_state *)pt_map_value(&column->lists, index))->size;
}

/* This is a counting sort. It copies the gaps to LISTS, grouped by their value. ENDS is scratch
 * space with an element for each value. */
static void group_postings(const pt_column_builder *column, char *lists, char **ends)
{
    for (size_t i = 0; i < column->lists.count; lists += list_size(column, i++))
        ends[i] = lists;
    const uint8_t *at = (const uint8_t *)column->postings.data;
    for (const uint8_t *end = at + column->postings.size; at < end;) {
        size_t index = *at & 0x7f;
        for (unsigned shift = 7; *at++ & 0x80; shift += 7)
            index |= (size_t)(*at & 0x7f) << shift;
        char *to = ends[index];
        do
            *to++ = (char)*at;
        while (*at++ & 0x80);
        ends[index] = to;
    }
}

/* Inserts the blocks of LISTS, and then those of the dictionary, which is the order of their
 * rowids. So the pages of the B-tree are full. */
static void write_column(pt_column_builder *column, const char *lists, pt_db *db,
                         const pt_segment *segment, pt_tag_column number)
{
    static const char insert[] = "INSERT INTO pt_tag VALUES (?, ?)";
    uint64_t dictionary_row = pt_tag_rowid(segment, number, true, column->blocks_written);
    pt_buffer block = {0};
    pt_buffer blocks = {0};
    size_t size = 0;
    for (size_t i = 0; i < column->lists.count; i++) {
        pt_buffer_add_prefixed(&block, pt_map_key(&column->lists, i));
        pt_buffer_add_varint(&block, list_size(column, i));
        size += list_size(column, i);
        if (i + 1 < column->lists.count &&
            PT_MAX(size + list_size(column, i + 1), block.size) < TAG_BLOCK_SIZE)
            continue;
        pt_sql_insert_blob(db, insert,
                           pt_tag_rowid(segment, number, false, column->blocks_written++),
                           (pt_text){lists, size});
        pt_buffer_add_prefixed(&blocks, pt_buffer_text(&block));
        lists += size;
        size = block.size = 0;
    }
    if (block.failed || blocks.failed)
        pt_db_no_memory(db);
    for (pt_cursor rest = pt_cursor_of(pt_buffer_text(&blocks)); rest.rest.size;)
        pt_sql_insert_blob(db, insert, dictionary_row++, pt_cursor_prefixed(&rest));
    pt_buffer_free(&block);
    pt_buffer_free(&blocks);
}

static void empty_column(pt_column_builder *column)
{
    pt_map_free(&column->lists);
    pt_buffer_free(&column->postings);
    *column = (pt_column_builder){.blocks_written = column->blocks_written};
}

void pt_tag_builder_write(pt_tag_builder *builder, pt_db *db, const pt_segment *segment)
{
    for (pt_tag_column i = 0; i < PT_TAG_COLUMNS && pt_db_ok(db); i++) {
        pt_column_builder *column = &builder->columns[i];
        if (!column->postings.size)
            continue;
        char *lists = malloc(column->postings.size);
        char **ends = calloc(column->lists.count + 1, sizeof *ends);
        if (lists && ends) {
            group_postings(column, lists, ends);
            write_column(column, lists, db, segment, i);
        } else {
            pt_db_no_memory(db);
        }
        free(lists);
        free((void *)ends);
        empty_column(column);
    }
}

void pt_tag_builder_free(pt_tag_builder *builder)
{
    for (size_t i = 0; i < PT_TAG_COLUMNS; i++)
        empty_column(&builder->columns[i]);
    *builder = (pt_tag_builder){0};
}
