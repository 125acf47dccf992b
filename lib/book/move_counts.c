/* Radix-partitioned hash aggregation. Most occurrences are of a few frequent moves, or of moves too
 * rare for the book, so sorting them all would waste time. Instead, the top bits of the key choose
 * one of 1,024 partitions. A partition is small enough to be counted in a hash table that fits the
 * CPU's cache. Only the counts that reach min_games are sorted, one partition at a time. */
#include "book/move_counts.h"

#include <stdlib.h>

#include "base/assert.h"
#include "base/external_sort.h"
#include "base/hash.h"
#include "base/spill.h"

enum {
    PARTITION_BITS = 10,
    PARTITIONS = 1 << PARTITION_BITS,
    SORT_KEY_SIZE = PT_OCCURRENCE_SIZE - 1, /* key and move */
    LINK_SIZE = 8,
    LOOK_AHEAD = 6 * PT_OCCURRENCE_SIZE,
    MIN_IN_CHUNK = 64,
    MAX_IN_CHUNK = 1 << 16,
    MIN_SLOTS = 16,
    MAX_SLOTS = 1 << 30
};

/* A partition collects occurrences in CHUNK. A full chunk is spilled to a temporary file. Its first
 * LINK_SIZE bytes say where the partition's previous chunk ends, so the chunks form a linked list.
 */
typedef struct partition {
    char *chunk;
    size_t size;
    uint64_t last_spilled; /* where the last spilled chunk ends, or 0 */
} partition;

struct pt_move_counts {
    uint64_t min_games;
    size_t chunk_size;
    size_t memory;
    uint64_t occurrences;
    partition partitions[PARTITIONS];
    char *chunks;
    pt_partitioned_spill spill;

    size_t partitions_counted;
    pt_move_counts_row *rows; /* the counts of the current partition */
    uint32_t *slots;          /* a hash table of row indexes plus 1; 0 is empty */
    size_t row_count, slot_count;
    pt_sorter *sorter;

    pt_move_counts_row ahead; /* the record that was last read from the sorter */
    pt_status ahead_status;
};

pt_status pt_move_counts_new(size_t memory, uint64_t min_games, pt_move_counts **counter,
                             pt_error *error)
{
    pt_move_counts *made = calloc(1, sizeof *made);
    if (!made)
        return pt_fail_memory(error);
    size_t in_chunk = PT_MAX(memory / 2 / PARTITIONS / PT_OCCURRENCE_SIZE, (size_t)MIN_IN_CHUNK);
    made->min_games = min_games;
    made->chunk_size = LINK_SIZE + PT_MIN(in_chunk, (size_t)MAX_IN_CHUNK) * PT_OCCURRENCE_SIZE;
    made->memory = memory;
    made->spill = pt_partitioned_spill_for(PARTITIONS);
    made->chunks = malloc(PARTITIONS * made->chunk_size);
    pt_status status = made->chunks ? pt_sorter_new(memory / 4, NULL, &made->sorter, error)
                                    : pt_fail_memory(error);
    if (status != PT_OK) {
        pt_move_counts_free(made);
        return status;
    }
    for (size_t i = 0; i < PARTITIONS; i++)
        made->partitions[i] = (partition){made->chunks + i * made->chunk_size, LINK_SIZE, 0};
    *counter = made;
    return PT_OK;
}

static pt_status spill_chunk(pt_move_counts *counter, partition *full, pt_error *error)
{
    pt_spill *file =
        pt_partitioned_spill_file(&counter->spill, (size_t)(full - counter->partitions));
    pt_store_le64(full->chunk, full->last_spilled);
    const pt_text chunk = {full->chunk, full->size};
    full->last_spilled = file->size + chunk.size;
    full->size = LINK_SIZE;
    return pt_spill_write(file, chunk, error);
}

pt_status pt_move_counts_add(pt_move_counts *counter, pt_text occurrences, pt_error *error)
{
    PT_ASSERT(occurrences.size % PT_OCCURRENCE_SIZE == 0 && counter->slot_count == 0);
    counter->occurrences += occurrences.size / PT_OCCURRENCE_SIZE;
    for (size_t at = 0; at < occurrences.size; at += PT_OCCURRENCE_SIZE) {
        partition *to =
            &counter->partitions[pt_load_be16(occurrences.data + at) >> (16 - PARTITION_BITS)];
        if (PT_UNLIKELY(to->size == counter->chunk_size)) {
            pt_status status = spill_chunk(counter, to, error);
            if (status != PT_OK)
                return status;
        }
        memcpy(to->chunk + to->size, occurrences.data + at, PT_OCCURRENCE_SIZE);
        to->size += PT_OCCURRENCE_SIZE;
    }
    return PT_OK;
}

/* Empties the hash table into the sorter, dropping the rows of fewer than MIN_GAMES games. */
static pt_status flush_rows(pt_move_counts *counter, uint64_t min_games, pt_error *error)
{
    pt_status status = PT_OK;
    for (size_t i = 0; i < counter->row_count && status == PT_OK; i++) {
        const pt_move_counts_row *row = &counter->rows[i];
        if (row->counts.games < min_games)
            continue;
        char sort_key[PT_OCCURRENCE_SIZE];
        char payload[3 * PT_VARINT_MAX];
        pt_write_occurrence(sort_key, row->key, row->move, PT_MOVER_LOST);
        char *end = pt_write_varint(payload, row->counts.games);
        end = pt_write_varint(end, row->counts.points);
        end = pt_write_varint(end, row->counts.undecided);
        status = pt_sorter_add(counter->sorter, (pt_text){sort_key, SORT_KEY_SIZE},
                               pt_text_between(payload, end), error);
    }
    counter->row_count = 0;
    memset(counter->slots, 0, counter->slot_count * sizeof *counter->slots);
    return status;
}

/* A Zobrist key is already random, so one multiplication is enough. pt_map is much slower. */
static inline size_t first_slot(const pt_move_counts *counter, const char *occurrence)
{
    uint64_t sort_key = pt_load_be64(occurrence) + pt_load_be16(occurrence + 8);
    return (size_t)(sort_key * PT_GOLDEN >> 32) & (counter->slot_count - 1);
}

/* Finds or adds the row of OCCURRENCE by linear probing. The caller has made room for a row. */
static inline pt_book_move_totals *counts_of(pt_move_counts *counter, const char *occurrence)
{
    uint64_t key = pt_load_be64(occurrence);
    uint16_t move = pt_load_be16(occurrence + 8);
    for (size_t i = first_slot(counter, occurrence);; i++) {
        uint32_t *slot = &counter->slots[i & (counter->slot_count - 1)];
        if (*slot == 0) {
            PT_ASSERT(counter->row_count < counter->slot_count / 2);
            counter->rows[counter->row_count++] = (pt_move_counts_row){.key = key, .move = move};
            *slot = (uint32_t)counter->row_count;
            return &counter->rows[*slot - 1].counts;
        }
        pt_move_counts_row *row = &counter->rows[*slot - 1];
        if (row->key == key && row->move == move)
            return &row->counts;
    }
}

static pt_status count_chunk(pt_move_counts *counter, const partition *from, bool *is_partial,
                             pt_error *error)
{
    for (size_t at = LINK_SIZE; at < from->size; at += PT_OCCURRENCE_SIZE) {
        if (PT_UNLIKELY(counter->row_count == counter->slot_count / 2)) {
            pt_status status = flush_rows(counter, 0, error);
            if (status != PT_OK)
                return status;
            *is_partial = true;
        }
        const char *bytes = from->chunk + at;
        if (at + 2 * LOOK_AHEAD < from->size) {
            __builtin_prefetch(&counter->slots[first_slot(counter, bytes + 2 * LOOK_AHEAD)]);
            uint32_t row = counter->slots[first_slot(counter, bytes + LOOK_AHEAD)];
            __builtin_prefetch(&counter->rows[row - (row > 0)]);
        }
        pt_book_move_totals *counts = counts_of(counter, bytes);
        unsigned outcome = (uint8_t)bytes[SORT_KEY_SIZE];
        counts->games++;
        counts->points += outcome == PT_UNDECIDED ? 0 : outcome;
        counts->undecided += outcome == PT_UNDECIDED;
    }
    return PT_OK;
}

static pt_status count_partition(pt_move_counts *counter, size_t number, pt_error *error)
{
    partition *from = &counter->partitions[number];
    bool is_partial = false;
    pt_status status = count_chunk(counter, from, &is_partial, error);
    while (status == PT_OK && from->last_spilled) {
        status =
            pt_partitioned_spill_read(&counter->spill, number, from->chunk, counter->chunk_size,
                                      from->last_spilled - counter->chunk_size, error);
        if (status != PT_OK)
            return status;
        from->size = counter->chunk_size;
        from->last_spilled = pt_load_le64(from->chunk);
        status = count_chunk(counter, from, &is_partial, error);
    }
    pt_partitioned_spill_drop(&counter->spill, number);
    /* If the table overflowed, a row may hold only part of a count, so none can be dropped yet. */
    return status == PT_OK ? flush_rows(counter, is_partial ? 0 : counter->min_games, error)
                           : status;
}

/* Sizes the hash table for an average partition, as far as the memory limit allows. */
static pt_status start_counting(pt_move_counts *counter, pt_error *error)
{
    size_t slot_cost = sizeof *counter->slots + sizeof *counter->rows / 2;
    size_t most = PT_MIN(counter->memory / 4 / slot_cost, (size_t)MAX_SLOTS);
    counter->slot_count = MIN_SLOTS;
    while (counter->slot_count < 3 * (counter->occurrences / PARTITIONS) &&
           2 * counter->slot_count <= most)
        counter->slot_count *= 2;
    counter->slots = calloc(counter->slot_count, sizeof *counter->slots);
    counter->rows = calloc(counter->slot_count / 2, sizeof *counter->rows);
    return counter->slots && counter->rows ? pt_partitioned_spill_finish(&counter->spill, error)
                                           : pt_fail_memory(error);
}

/* Yields the next record of the sorter, which is filled from one partition after another. */
static pt_status next_record(pt_move_counts *counter, pt_text *sort_key, pt_text *payload,
                             pt_error *error)
{
    pt_status status = pt_sorter_next(counter->sorter, sort_key, payload, error);
    while (status == PT_END && counter->partitions_counted < PARTITIONS) {
        pt_sorter_clear(counter->sorter);
        status = count_partition(counter, counter->partitions_counted++, error);
        if (status == PT_OK)
            status = pt_sorter_next(counter->sorter, sort_key, payload, error);
    }
    return status;
}

static void read_ahead(pt_move_counts *counter, pt_error *error)
{
    pt_text sort_key;
    pt_text payload;
    counter->ahead_status = next_record(counter, &sort_key, &payload, error);
    if (counter->ahead_status != PT_OK)
        return;
    pt_cursor cursor = pt_cursor_of(payload);
    uint64_t games = pt_cursor_varint(&cursor);
    uint64_t points = pt_cursor_varint(&cursor);
    uint64_t undecided = pt_cursor_varint(&cursor);
    counter->ahead = (pt_move_counts_row){
        pt_load_be64(sort_key.data), pt_load_be16(sort_key.data + 8), {games, points, undecided}};
}

pt_status pt_move_counts_next(pt_move_counts *counter, pt_move_counts_row *row, pt_error *error)
{
    if (counter->slot_count == 0) {
        counter->ahead_status = start_counting(counter, error);
        if (counter->ahead_status == PT_OK)
            read_ahead(counter, error);
    }
    const pt_move_counts_row *ahead = &counter->ahead;
    while (counter->ahead_status == PT_OK) {
        *row = (pt_move_counts_row){.key = ahead->key, .move = ahead->move};
        while (counter->ahead_status == PT_OK && ahead->key == row->key &&
               ahead->move == row->move) {
            row->counts.games += ahead->counts.games;
            row->counts.points += ahead->counts.points;
            row->counts.undecided += ahead->counts.undecided;
            read_ahead(counter, error);
        }
        if (counter->ahead_status <= PT_END && row->counts.games >= counter->min_games)
            return PT_OK;
    }
    return counter->ahead_status;
}

void pt_move_counts_free(pt_move_counts *counter)
{
    if (!counter)
        return;
    pt_partitioned_spill_free(&counter->spill);
    pt_sorter_free(counter->sorter);
    free(counter->rows);
    free(counter->slots);
    free(counter->chunks);
    free(counter);
}
