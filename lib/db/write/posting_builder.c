#include "db/write/posting_builder.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/huge_pages.h"
#include "db/posting_block.h"
#include "db/statement.h"
#include "rules/line_keys.h"

/* A record has 32 bits: the bits of the short key that do not choose the partition, and then the
 * game's offset in its group. Each partition has the record END_OF_GROUP after each group. */
enum {
    END_OF_GROUP = PT_GROUP_LIMIT,
    MAX_LOW_BITS = 32 - PT_GROUP_BITS,
    SMALL_PARTITION = 4 << 20 /* bytes */
};

typedef struct posting_sort {
    const pt_posting_builder *builder;
    unsigned key_bits, low_bits;
    size_t partitions;
    uint64_t usual_size; /* of a partition */

    /* The partition of an opening position has a record for nearly every game. This lock lets only
     * one such partition take its memory at a time. */
    pthread_mutex_t oversize_lock;
} posting_sort;

PT_HOT_INLINE void add_record(pt_buffer *partition, uint32_t record)
{
    size_t size = partition->size;
    if (PT_LIKELY(size + sizeof record < partition->capacity) ||
        pt_buffer_grow(partition, sizeof record)) {
        partition->size = size + sizeof record;
        memcpy(partition->data + size, &record, sizeof record);
    }
}

/* Adds a posting for each of the COUNT KEYS of GAME. */
static void add_postings(const posting_sort *self, const uint64_t *keys, size_t count,
                         uint32_t game, pt_buffer *partitions)
{
    const unsigned key_bits = self->key_bits;
    const unsigned low_bits = self->low_bits;
    for (size_t i = 0; i < count; i++) {
        uint64_t key = pt_short_key(keys[i], key_bits);
        add_record(&partitions[key >> low_bits],
                   (uint32_t)pt_low_bits(key, low_bits) << PT_GROUP_BITS | game);
    }
}

static void list_postings(void *context, pt_line_cursor *games, pt_buffer *partitions)
{
    const posting_sort *self = context;
    pt_line_hasher hasher = {0};
    uint64_t *keys = NULL;
    size_t capacity = 0;
    while (pt_line_cursor_next(games)) {
        size_t count = games->header.plies + 1U;
        if (!PT_RESERVE(keys, capacity, count + games->variation_keys.size / 8) || !keys) {
            partitions->failed = true;
            break;
        }
        pt_line_keys(&hasher, &games->start, games->moves, games->header.plies, keys);
        for (pt_cursor more = pt_cursor_of(games->variation_keys); more.rest.size;)
            keys[count++] = pt_cursor_le64(&more);
        add_postings(self, keys, count, games->header.offset, partitions);
    }
    free(keys);
    for (size_t i = 0; i < self->partitions; i++)
        add_record(&partitions[i], END_OF_GROUP);
}

/* A key with at least PT_FREQUENT_GAMES postings. */
typedef struct long_list {
    uint32_t key, start, count;
    uint32_t short_before; /* the number of other postings with smaller keys */
} long_list;

/* GAMES has the postings of the short lists from its start, and the long lists from its end. KEYS
 * has the key of each of the former, so that they can be encoded in one loop, without a branch on
 * the length of a list. */
typedef struct sorted_partition {
    uint32_t *places; /* for each key, first its count, and then its next place in GAMES */
    uint32_t *games, *keys;
    uint32_t short_count;
    pt_buffer *long_lists;
} sorted_partition;

static const uint32_t *records_of(pt_text bytes, size_t *count)
{
    *count = bytes.size / sizeof(uint32_t);
    return (const void *)bytes.data;
}

static void count_keys(const posting_sort *self, pt_partition *input, uint32_t *counts)
{
    memset(counts, 0, sizeof *counts << self->low_bits);
    size_t count = 0;
    for (pt_text bytes; pt_partition_read(input, &bytes);) {
        const uint32_t *records = records_of(bytes, &count);
        for (size_t i = 0; i < count; i++)
            counts[records[i] >> PT_GROUP_BITS]++;
    }
    counts[0] -= (uint32_t)self->builder->lines->group_count; /* END_OF_GROUP has the key 0 */
}

enum {
    KEYS_AT_ONCE = 8
};

static void assign_places(const posting_sort *self, sorted_partition *sorted, uint32_t end)
{
    uint32_t place = 0;
    uint32_t *places = sorted->places;
    uint32_t *keys = sorted->keys;
    for (uint32_t key = 0, key_count = 1U << self->low_bits; key < key_count; key++) {
        uint32_t count = places[key];
        if (PT_UNLIKELY(count >= PT_FREQUENT_GAMES)) {
            places[key] = end -= count;
            pt_buffer_add(sorted->long_lists, &(long_list){key, end, count, place},
                          sizeof(long_list));
            continue;
        }
        /* Writing too many keys avoids a branch. The next key overwrites them. */
        uint32_t written = 0;
        do
            for (size_t i = 0; i < KEYS_AT_ONCE; i++)
                keys[(size_t)place + written + i] = key;
        while (PT_UNLIKELY((written += KEYS_AT_ONCE) < count));
        places[key] = place;
        place += count;
    }
    sorted->short_count = place;
}

static void place_games(const posting_sort *self, pt_partition *input, sorted_partition *sorted)
{
    const pt_main_lines *lines = self->builder->lines;
    uint32_t *places = sorted->places;
    uint32_t *games = sorted->games;
    uint32_t first = 0;
    size_t group = 0;
    size_t count = 0;
    for (pt_text bytes; pt_partition_read(input, &bytes);) {
        const uint32_t *records = records_of(bytes, &count);
        for (size_t i = 0; i < count; i++)
            if (PT_LIKELY(records[i] != END_OF_GROUP))
                games[places[records[i] >> PT_GROUP_BITS]++] =
                    first + (uint32_t)pt_low_bits(records[i], PT_GROUP_BITS);
            else if (++group < lines->group_count)
                first = (uint32_t)(lines->groups[group].first_id - lines->groups[0].first_id);
    }
}

/* Counts a visit for each of the COUNT GAMES, and removes repetitions. Returns the new count. */
static size_t count_visits(atomic_uchar *visit_counts, uint32_t *games, size_t count)
{
    enum {
        LOOK_AHEAD = 8
    };
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&visit_counts[games[PT_MIN(i + LOOK_AHEAD, count - 1)]], 1);
        atomic_uchar *visits = &visit_counts[games[i]];
        unsigned char known = atomic_load_explicit(visits, memory_order_relaxed);
        while (known < PT_MANY_VISITS &&
               !atomic_compare_exchange_weak(visits, &known, (unsigned char)(known + 1)))
            continue;
        if (distinct == 0 || games[i] != games[distinct - 1])
            games[distinct++] = games[i];
    }
    return distinct;
}

/* Appends the number of frequent keys, those keys with their counts, and the framed blocks. */
static void encode_partition(const posting_sort *self, uint64_t first_key,
                             const sorted_partition *sorted, pt_buffer *out)
{
    const long_list *lists = (const void *)sorted->long_lists->data;
    size_t list_count = sorted->long_lists->size / sizeof *lists;
    pt_buffer_add_varint(out, list_count);
    for (size_t i = 0; i < list_count; i++) {
        pt_buffer_add_le64(out, first_key + lists[i].key);
        pt_buffer_add_varint(out, lists[i].count);
    }

    pt_block_writer writer = pt_block_writer_for(out, pt_segment_span(self->builder->segment),
                                                 self->low_bits, sorted->short_count + list_count);
    for (size_t list = 0, done = 0; list <= list_count; list++) {
        size_t end = list < list_count ? lists[list].short_before : sorted->short_count;
        pt_block_add_all(&writer, first_key, sorted->keys + done, sorted->games + done, end - done);
        done = end;
        if (list < list_count) {
            uint32_t *games = sorted->games + lists[list].start;
            size_t count =
                count_visits(self->builder->frequent->visit_counts, games, lists[list].count);
            pt_block_add_list(&writer, first_key + lists[list].key, games, count);
        }
    }
    pt_block_close(&writer);
}

static uint32_t *reserve_words(pt_buffer *buffer, uint64_t count)
{
    size_t old_capacity = buffer->capacity;
    char *words = pt_buffer_reserve(buffer, (size_t)count * sizeof(uint32_t));
    if (buffer->capacity != old_capacity)
        pt_prefer_huge_pages(buffer->data, buffer->capacity);
    return (void *)words;
}

static void sort_and_encode(const posting_sort *self, pt_partition *input, pt_buffer *out)
{
    uint64_t records = input->size / sizeof(uint32_t);
    uint64_t key_count = UINT64_C(1) << self->low_bits;
    uint64_t short_postings = PT_MIN(records, key_count * PT_FREQUENT_GAMES);
    sorted_partition sorted = {.places = reserve_words(&input->scratch[0], key_count),
                               .games = reserve_words(&input->scratch[1], records),
                               .keys =
                                   reserve_words(&input->scratch[2], short_postings + KEYS_AT_ONCE),
                               .long_lists = &input->scratch[3]};
    out->failed |= records > UINT32_MAX;
    if (!sorted.places || !sorted.games || !sorted.keys || out->failed)
        return;
    count_keys(self, input, sorted.places);
    if (input->status != PT_OK)
        return;
    assign_places(self, &sorted, (uint32_t)records);
    pt_partition_rewind(input);
    place_games(self, input, &sorted);
    if (input->status == PT_OK && !sorted.long_lists->failed)
        encode_partition(self, (uint64_t)input->number << self->low_bits, &sorted, out);
}

static void sort_partition(void *context, pt_partition *input, pt_buffer *out)
{
    posting_sort *self = context;
    bool is_oversize = input->size > 2 * self->usual_size + SMALL_PARTITION;
    if (is_oversize)
        pthread_mutex_lock(&self->oversize_lock);
    sort_and_encode(self, input, out);
    if (is_oversize) {
        pt_buffer_free(&input->scratch[1]);
        pthread_mutex_unlock(&self->oversize_lock);
    }
}

void pt_insert_blocks(pt_db *db, const char *insert, const pt_segment *segment, pt_text blocks)
{
    for (pt_cursor rest = pt_cursor_of(blocks); rest.rest.size;) {
        uint64_t id = pt_segment_rowid(segment, pt_cursor_le64(&rest));
        pt_sql_insert_blob(db, insert, id, pt_cursor_bytes(&rest, pt_cursor_le32(&rest)));
    }
}

static void store_partition(void *context, pt_text output)
{
    const pt_posting_builder *builder = ((const posting_sort *)context)->builder;
    pt_cursor bytes = pt_cursor_of(output);
    for (uint64_t keys = pt_cursor_varint(&bytes); keys; keys--) {
        uint64_t key = pt_cursor_le64(&bytes);
        pt_aggregation_add(builder->frequent, key, pt_cursor_varint(&bytes));
    }
    pt_insert_blocks(builder->lines->db, "INSERT INTO pt_posting VALUES (?, ?)", builder->segment,
                     bytes.rest);
}

static void run_meanwhile(void *context)
{
    const pt_posting_builder *builder = ((const posting_sort *)context)->builder;
    builder->meanwhile(builder->context);
}

bool pt_postings_build(const pt_posting_builder *builder)
{
    const pt_main_lines *lines = builder->lines;
    unsigned key_bits = builder->segment->key_bits;

    /* Both the number of partitions and their size grow with the root of the postings, since both
     * must fit the CPU cache. */
    unsigned partition_bits = (PT_MAX(pt_bit_width(lines->positions), 8) - 8) / 2;
    unsigned low_bits = PT_MIN(key_bits - PT_MIN(partition_bits, key_bits), MAX_LOW_BITS);
    posting_sort self = {.builder = builder,
                         .key_bits = key_bits,
                         .low_bits = low_bits,
                         .partitions = (size_t)1 << (key_bits - low_bits),
                         .oversize_lock = PTHREAD_MUTEX_INITIALIZER};
    self.usual_size = (lines->positions / self.partitions + lines->group_count) * sizeof(uint32_t);

    size_t memory = builder->options->memory;
    size_t oversize_memory = (size_t)PT_MIN(lines->games * sizeof(uint32_t), memory / 4);
    pt_map_reduce_run(&(pt_map_reduce){.lines = lines,
                                       .options = builder->options,
                                       .partitions = self.partitions,
                                       .expected_size = self.usual_size * self.partitions,
                                       .reduce_memory = (size_t)(5 * self.usual_size) +
                                                        (sizeof(uint32_t) << low_bits),
                                       .memory = memory / 2 - oversize_memory,
                                       .arena = &builder->frequent->arena,
                                       .context = &self,
                                       .map = list_postings,
                                       .reduce = sort_partition,
                                       .store = store_partition,
                                       .meanwhile = run_meanwhile});
    pthread_mutex_destroy(&self.oversize_lock);
    return pt_db_ok(lines->db);
}
