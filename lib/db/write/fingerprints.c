#include "db/write/fingerprints.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/radix_sort.h"
#include "db/edits.h"
#include "db/postings.h"
#include "db/write/posting_builder.h"

enum {
    GAME_BITS = 64 - PT_FINGERPRINT_BITS,
    MEMORY_PER_RECORD = 128,
    GAMES_PER_LOOKUP = 512,    /* putting so many into the filter costs as much as one lookup */
    MAX_GAMES_PER_WORD = 4,    /* a fuller filter is made again, if it may grow */
    MAX_FILTER_WORDS = 1 << 27 /* so that filter_word cannot overflow */
};

_Static_assert(PT_DB_MAX_SPAN <= 1 << GAME_BITS, "a record has room for any game");

static void insert_record(uint64_t *table, size_t size, uint64_t record)
{
    size_t at = (size_t)(record >> GAME_BITS);
    while (table[at & (size - 1)])
        at++;
    table[at & (size - 1)] = record;
}

/* This is not a pt_map, because that would take four times the memory, and there can be millions of
 * records. */
static bool grow_table(pt_fingerprints *self)
{
    size_t size = PT_MAX(2 * self->table_size, 256);
    uint64_t *table = calloc(size, sizeof *table);
    if (!table)
        return false;
    for (size_t i = 0; i < self->table_size; i++)
        if (self->table[i])
            insert_record(table, size, self->table[i]);
    free(self->table);
    self->table = table;
    self->table_size = size;
    return true;
}

/* The filter is blocked: a fingerprint sets four bits of one word. The word rises with the
 * fingerprint, so adding sorted ones goes through the memory in order. */
static uint64_t *filter_word(const pt_fingerprints *self, uint64_t fingerprint)
{
    return &self->filter[fingerprint * self->filter_words >> PT_FINGERPRINT_BITS];
}

static uint64_t filter_bits(uint64_t fingerprint)
{
    uint64_t hash = pt_mix(fingerprint);
    return pt_bit(hash & 63) | pt_bit(hash >> 6 & 63) | pt_bit(hash >> 12 & 63) |
           pt_bit(hash >> 18 & 63);
}

static void add_to_filter(const pt_fingerprints *self, uint64_t fingerprint)
{
    *filter_word(self, fingerprint) |= filter_bits(fingerprint);
}

static uint64_t stored_games(const pt_fingerprints *self)
{
    return self->db->games + self->written.games;
}

static size_t max_filter_words(const pt_fingerprints *self)
{
    return PT_MIN(self->memory / 4 / sizeof(uint64_t), MAX_FILTER_WORDS);
}

/* Returns the INDEXth of the segments that have stored fingerprints, or NULL after the last. */
static const pt_segment *stored_segment(const pt_fingerprints *self, size_t index)
{
    if (index < self->db->segment_count)
        return &self->db->segments[index];
    return index == self->db->segment_count && self->written.games ? &self->written : NULL;
}

/* The filter only saves time, so running out of memory here is no error. */
static void make_filter(pt_fingerprints *self)
{
    self->filter_words = (size_t)PT_MIN(stored_games(self), max_filter_words(self));
    if (!(self->filter = calloc(self->filter_words, sizeof *self->filter)))
        return;
    const pt_segment *segment = NULL;
    for (size_t i = 0; (segment = stored_segment(self, i)); i++) {
        pt_postings stored = {.db = self->db, .segment = *segment, .of_fingerprints = true};
        for (uint64_t key = 0; pt_postings_seek(&stored, key); key = stored.key + 1)
            add_to_filter(self, stored.key);
        pt_postings_release(&stored);
    }
    pt_statement *edits =
        PT_SQL(self->db, "SELECT key - ?1 FROM pt_edit WHERE key BETWEEN ?1 AND ?2",
               pt_edit_fingerprint_key(0),
               pt_edit_fingerprint_key(pt_low_bits(UINT64_MAX, PT_FINGERPRINT_BITS)));
    while (pt_sql_step(edits))
        add_to_filter(self, pt_low_bits(pt_sql_number(edits, 0), PT_FINGERPRINT_BITS));
    pt_sql_release(edits);
}

/* Moves all records to RECORDS, and sorts them. Returns false if memory ran out. */
static bool sort_records(pt_fingerprints *self)
{
    if (!PT_RESERVE(self->records, self->capacity, self->count + self->table_count + 1))
        return false;
    for (size_t i = 0; i < self->table_size; i++) {
        self->records[self->count] = self->table[i];
        self->count += self->table[i] != 0;
    }
    free(self->table);
    self->table = NULL;
    self->table_count = self->table_size = 0;
    uint64_t *scratch = malloc((self->count + 1) * sizeof *scratch);
    if (!scratch)
        return false;
    uint64_t *sorted = pt_radix_sort(self->records, scratch, self->count, PT_FINGERPRINT_BITS);
    free(sorted == scratch ? self->records : scratch);
    self->records = sorted;

    /* The hash table has mixed up the few games that share a fingerprint. */
    for (size_t i = 1; i < self->count; i++)
        for (size_t j = i; j > 0 && sorted[j] < sorted[j - 1]; j--) {
            uint64_t record = sorted[j];
            sorted[j] = sorted[j - 1];
            sorted[j - 1] = record;
        }
    return true;
}

/* Writes the sorted records from *NEXT on whose fingerprint is below END. */
static void write_records(const pt_fingerprints *self, pt_block_writer *writer, size_t *next,
                          uint64_t end)
{
    for (; *next < self->count && self->records[*next] >> GAME_BITS < end; ++*next) {
        uint64_t record = self->records[*next];
        pt_block_add(writer, record >> GAME_BITS, (uint32_t)pt_low_bits(record, GAME_BITS));
        if (self->filter)
            add_to_filter(self, record >> GAME_BITS);
    }
}

/* Replaces the rows of SEGMENT up to the fingerprint LAST with the blocks of WRITER. */
static void replace_blocks(pt_db *db, const pt_segment *segment, pt_block_writer *writer,
                           uint64_t first, uint64_t last)
{
    pt_block_close(writer);
    if (writer->out->failed)
        pt_db_no_memory(db);
    pt_sql_run(PT_SQL(db, "DELETE FROM pt_print WHERE id BETWEEN ? AND ?",
                      pt_segment_rowid(segment, first), pt_segment_rowid(segment, last)));
    pt_insert_blocks(db, "INSERT INTO pt_print VALUES (?, ?)", segment,
                     pt_buffer_text(writer->out));
    writer->out->size = 0;
}

/* Merges the sorted records with the stored fingerprints of SEGMENT. The rows are replaced a few at
 * a time, behind the one that is being read. */
static void merge_records(const pt_fingerprints *self, const pt_segment *segment)
{
    pt_buffer blocks = {0};
    pt_block_writer writer =
        pt_block_writer_for(&blocks, pt_segment_span(segment), PT_FINGERPRINT_BITS, segment->games);
    pt_postings old = {.db = self->db, .segment = self->written, .of_fingerprints = true};
    size_t next = 0;
    uint64_t first = 0;
    for (uint64_t key = 0; self->written.games && pt_postings_seek(&old, key); key = old.key + 1) {
        write_records(self, &writer, &next, old.key);
        for (uint64_t id = 0; pt_postings_next_game(&old, &id);)
            pt_block_add(&writer, old.key, (uint32_t)(id - segment->first_game));
        if (old.key == old.last_key && blocks.size >= self->memory / 1024) {
            write_records(self, &writer, &next, old.key + 1);
            replace_blocks(self->db, segment, &writer, first, old.key);
            first = old.key + 1;
        }
    }
    write_records(self, &writer, &next, UINT64_MAX);
    replace_blocks(self->db, segment, &writer, first, PT_DB_MAX_KEY);
    pt_postings_release(&old);
    pt_buffer_free(&blocks);
}

static void drop_records(pt_fingerprints *self)
{
    free(self->records);
    self->records = NULL;
    self->count = self->capacity = 0;
}

static void write_fingerprints(pt_fingerprints *self, const pt_segment *segment)
{
    if (sort_records(self))
        merge_records(self, segment);
    else
        pt_db_no_memory(self->db);
    drop_records(self);
    self->written = *segment;
    if (stored_games(self) > (uint64_t)MAX_GAMES_PER_WORD * self->filter_words &&
        self->filter_words < max_filter_words(self))
        pt_fingerprints_end_search(self); /* the next search makes a larger filter */
}

void pt_fingerprints_add(pt_fingerprints *fingerprints, const pt_segment *segment,
                         uint64_t fingerprint, bool is_searchable)
{
    pt_fingerprints *self = fingerprints;
    uint64_t record = fingerprint << GAME_BITS | (segment->last_game - segment->first_game);
    if (is_searchable ? 2 * self->table_count >= self->table_size && !grow_table(self)
                      : !PT_RESERVE(self->records, self->capacity, self->count + 1)) {
        pt_db_no_memory(self->db);
        return;
    }
    if (is_searchable)
        insert_record(self->table, self->table_size, record);
    else
        self->records[self->count++] = record;
    self->table_count += is_searchable;
    if (self->count + self->table_count >= self->memory / MEMORY_PER_RECORD)
        write_fingerprints(self, segment);
}

void pt_fingerprints_end_segment(pt_fingerprints *fingerprints, const pt_segment *segment)
{
    write_fingerprints(fingerprints, segment);
    fingerprints->written.games = 0;
}

static bool may_be_stored(pt_fingerprints *self, uint64_t fingerprint)
{
    if (!stored_games(self))
        return false;
    if (!self->filter && self->unfiltered_lookups++ >= stored_games(self) / GAMES_PER_LOOKUP)
        make_filter(self);
    return !self->filter || !(filter_bits(fingerprint) & ~*filter_word(self, fingerprint));
}

static bool find_in_segment(pt_db *db, const pt_segment *segment, uint64_t fingerprint,
                            pt_id_test *test, void *context)
{
    bool found = false;
    pt_postings stored = {.db = db, .segment = *segment, .of_fingerprints = true};
    if (pt_postings_seek(&stored, fingerprint) && stored.key == fingerprint)
        for (uint64_t id = 0; !found && pt_postings_next_game(&stored, &id);)
            found = test(context, id);
    pt_postings_release(&stored);
    if (found || !segment->edits)
        return found;
    pt_statement *edits =
        PT_SQL(db, "SELECT game FROM pt_edit WHERE key = ? AND game BETWEEN ? AND ?",
               pt_edit_fingerprint_key(fingerprint), segment->first_game, segment->last_game);
    while (!found && pt_sql_step(edits))
        found = test(context, pt_sql_number(edits, 0));
    pt_sql_release(edits);
    return found;
}

void pt_fingerprints_prefetch(const pt_fingerprints *fingerprints, uint64_t fingerprint)
{
    if (fingerprints->table)
        __builtin_prefetch(&fingerprints->table[fingerprint & (fingerprints->table_size - 1)]);
    if (fingerprints->filter)
        __builtin_prefetch(filter_word(fingerprints, fingerprint));
}

bool pt_fingerprints_find(pt_fingerprints *fingerprints, const pt_segment *current,
                          uint64_t fingerprint, pt_id_test *test, void *context)
{
    pt_fingerprints *self = fingerprints;
    for (size_t at = (size_t)fingerprint; self->table_count; at++) {
        uint64_t record = self->table[at & (self->table_size - 1)];
        if (!record)
            break;
        if (record >> GAME_BITS == fingerprint &&
            test(context, current->first_game + pt_low_bits(record, GAME_BITS)))
            return true;
    }
    if (!may_be_stored(self, fingerprint))
        return false;
    const pt_segment *segment = NULL;
    for (size_t i = 0; (segment = stored_segment(self, i)); i++)
        if (find_in_segment(self->db, segment, fingerprint, test, context))
            return true;
    return false;
}

void pt_fingerprints_end_search(pt_fingerprints *fingerprints)
{
    free(fingerprints->filter);
    fingerprints->filter = NULL;
}

void pt_fingerprints_free(pt_fingerprints *fingerprints)
{
    free(fingerprints->records);
    free(fingerprints->table);
    free(fingerprints->filter);
    *fingerprints = (pt_fingerprints){0};
}
