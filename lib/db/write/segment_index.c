/* Writes the index of one segment. Threads radix-sort the buckets of postings and encode them as
 * blocks, which are stored in key order. The keys that many games have go to an aggregation, whose
 * totals are cached. */
#include <stdlib.h>

#include "base/radix_sort.h"
#include "db/posting_block.h"
#include "db/write/aggregate.h"
#include "db/write/segment_builder.h"
#include "db/write/tree_view.h"

enum {
    MIN_CACHED_GAMES = 24, /* replaying fewer games is as fast as the rest of a query */
    MEMORY_PER_RECORD = 24
};

_Static_assert((int)MIN_CACHED_GAMES <= (int)PT_TREE_VIEW_MIN_GAMES,
               "the tree is made from the totals");

typedef struct bucket_job {
    size_t bucket;
    pt_buffer blocks;
    pt_buffer frequent_keys;
    pt_status status;
    pt_error error;
} bucket_job;

typedef struct indexer {
    pt_builder *builder;
    const pt_segment *segment;
    bool is_whole;
    size_t next_bucket;
    bucket_job *slots;
    uint64_t **records; /* for each thread: the largest bucket's size, twice, for the radix sort */

    atomic_uchar *depths;
    pt_aggregation aggregation;
    uint64_t totals_key;
    pt_buffer totals_blob; /* the encoded totals of TOTALS_KEY */
} indexer;

static bool take_bucket(void *context, size_t index)
{
    indexer *self = context;
    self->slots[index].bucket = self->next_bucket;
    return self->next_bucket++ < PT_BUCKETS;
}

/* Raises each game's depth to the ply of its record. The aggregation then replays a game only up to
 * its last frequent position. */
static void raise_depths(atomic_uchar *depths, const uint64_t *records, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        atomic_uchar *depth = &depths[pt_posting_game(records[i])];
        unsigned char ply = (unsigned char)pt_posting_ply(records[i]);
        unsigned char known = atomic_load_explicit(depth, memory_order_relaxed);
        while (known < ply && !atomic_compare_exchange_weak(depth, &known, ply))
            continue;
    }
}

/* Encodes the sorted RECORDS of a bucket as posting lists, and lists the frequent keys. GAMES is
 * scratch space. */
static void encode_blocks(const indexer *self, bucket_job *s, const uint64_t *records, size_t count,
                          uint32_t *games)
{
    unsigned key_bits = self->segment->key_bits;
    unsigned low_bits = key_bits - PT_BUCKET_BITS;
    uint64_t mean_gap = (UINT64_C(1) << key_bits) / self->builder->positions;
    uint32_t span = pt_segment_span(self->segment);
    pt_block_writer writer = {.out = &s->blocks,
                              .span = span,
                              .game_width = pt_bit_width(span),
                              .key_shift = pt_log2(mean_gap)};
    for (size_t start = 0, end = 0; start < count; start = end) {
        uint64_t low = records[start] >> 32 >> (32 - low_bits);
        size_t found = 1;
        games[0] = pt_posting_game(records[start]);
        for (end = start + 1; end < count && records[end] >> 32 >> (32 - low_bits) == low; end++) {
            games[found] = pt_posting_game(records[end]);
            found += games[found] != games[found - 1];
        }
        uint64_t key = (uint64_t)s->bucket << low_bits | low;
        pt_block_add(&writer, key, games, found);
        if (found >= MIN_CACHED_GAMES) {
            pt_buffer_add_le64(&s->frequent_keys, key);
            raise_depths(self->depths, records + start, end - start);
        }
    }
    pt_block_close(&writer);
}

static void sort_bucket(void *context, size_t thread, size_t index)
{
    const indexer *self = context;
    bucket_job *s = &self->slots[index];
    uint64_t *records = self->records[thread];
    size_t count = pt_buckets_count(self->builder->buckets, s->bucket);
    s->blocks.size = s->frequent_keys.size = 0;
    s->status = records ? pt_buckets_read(self->builder->buckets, s->bucket, records, &s->error)
                        : pt_fail_memory(&s->error);
    if (s->status != PT_OK)
        return;
    uint64_t *spare = records + count;
    uint64_t *sorted =
        pt_radix_sort(records, spare, count, self->segment->key_bits - PT_BUCKET_BITS);
    encode_blocks(self, s, sorted, count, (uint32_t *)(void *)(sorted == spare ? records : spare));
    if (s->blocks.failed || s->frequent_keys.failed)
        s->status = pt_fail_memory(&s->error);
}

static bool store_bucket(void *context, size_t index)
{
    indexer *self = context;
    pt_builder *builder = self->builder;
    const bucket_job *s = &self->slots[index];
    if (!pt_db_set_status(builder->db, s->status, &s->error))
        return false;
    pt_buckets_drop(builder->buckets, s->bucket);
    for (pt_cursor blocks = pt_cursor_of(pt_buffer_text(&s->blocks)); blocks.rest.size;) {
        uint64_t id = pt_segment_rowid(self->segment, pt_cursor_le64(&blocks));
        pt_sql_insert_blob(builder->db, "INSERT INTO pt_posting VALUES (?, ?)", id,
                           pt_cursor_bytes(&blocks, pt_cursor_le32(&blocks)));
    }
    for (pt_cursor keys = pt_cursor_of(pt_buffer_text(&s->frequent_keys)); keys.rest.size;)
        pt_aggregation_add(&self->aggregation, pt_cursor_le64(&keys));

    /* A part of the fingerprints is written with each bucket, so that the other threads sort
     * meanwhile. */
    size_t fingerprints =
        (size_t)((uint64_t)builder->fingerprints.count * (s->bucket + 1) / PT_BUCKETS);
    pt_fingerprints_write(&builder->fingerprints, fingerprints, builder->db,
                          self->segment->first_game);
    return pt_db_ok(builder->db);
}

static void flush_totals(indexer *self)
{
    if (self->totals_blob.failed)
        pt_db_no_memory(self->builder->db);
    if (self->totals_blob.size)
        pt_sql_insert_blob(self->builder->db, "INSERT INTO pt_total VALUES (?, ?)",
                           pt_segment_rowid(self->segment, self->totals_key),
                           pt_buffer_text(&self->totals_blob));
    self->totals_blob.size = 0;
}

static void add_totals(void *context, uint64_t key, const pt_packed_position *packed,
                       const pt_position_totals *totals)
{
    indexer *self = context;
    if (key != self->totals_key)
        flush_totals(self);
    self->totals_key = key;
    if (totals->all.games >= MIN_CACHED_GAMES)
        pt_cached_totals_write(&self->totals_blob, self->segment, packed, totals);
    if (self->is_whole)
        pt_tree_view_add(self->builder->db, key, packed, totals);
}

static void write_postings(indexer *self)
{
    const pt_builder *builder = self->builder;
    size_t largest = 1;
    for (size_t bucket = 0; bucket < PT_BUCKETS; bucket++)
        largest = PT_MAX(largest, pt_buckets_count(builder->buckets, bucket));
    size_t memory = builder->options->memory / 8 * 5 - pt_buckets_memory(builder->buckets);
    size_t threads = pt_db_threads(builder->options);
    threads = PT_MIN(threads, PT_MAX(memory / MEMORY_PER_RECORD / largest, 1));

    const pt_pool_config plan = {self,
                                 threads,
                                 2 * threads,
                                 .fill = take_bucket,
                                 .work = sort_bucket,
                                 .finish = store_bucket};
    self->slots = calloc(plan.slots, sizeof *self->slots);
    self->records = calloc(threads, sizeof *self->records);
    for (size_t i = 0; self->records && i < threads; i++)
        self->records[i] = malloc(2 * largest * sizeof(uint64_t));
    if (!self->slots || !self->records || pt_pool_run(&plan) != PT_OK)
        pt_db_no_memory(builder->db);
    for (size_t i = 0; self->slots && i < plan.slots; i++) {
        pt_buffer_free(&self->slots[i].blocks);
        pt_buffer_free(&self->slots[i].frequent_keys);
    }
    for (size_t i = 0; self->records && i < threads; i++)
        free(self->records[i]);
    free(self->slots);
    free(self->records);
}

void pt_builder_write_index(pt_builder *builder, bool is_whole)
{
    const pt_segment *segment = &builder->segment;
    indexer self = {.builder = builder, .segment = segment, .is_whole = is_whole};
    self.depths = calloc(pt_segment_span(segment), sizeof *self.depths);
    self.aggregation = (pt_aggregation){.db = builder->db,
                                        .options = builder->options,
                                        .first = segment->first_game,
                                        .last = segment->last_game,
                                        .key_bits = segment->key_bits,
                                        .depths = self.depths,
                                        .context = &self,
                                        .visit = add_totals};
    pt_error error;
    if (!self.depths || !pt_fingerprints_sort(&builder->fingerprints))
        pt_db_no_memory(builder->db);
    else if (pt_db_set_status(builder->db, pt_buckets_seal(builder->buckets, &error), &error))
        write_postings(&self);
    pt_aggregation_end(&self.aggregation);
    flush_totals(&self);
    pt_buffer_free(&self.totals_blob);
    free(self.depths);
}
