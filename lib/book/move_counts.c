/* Most occurrences are of a few frequent moves, or of moves too rare for the book, so that sorting
 * them all would be waste. They are dealt onto piles by key instead. A pile is small enough to be
 * counted within the CPU's cache, and only the counts that matter are sorted, a pile at a time. */
#include "book/move_counts.h"

#include <stdlib.h>

#include "base/external_sort.h"
#include "base/hash.h"
#include "base/spill.h"

enum {
    PILE_BITS = 10,
    PILES = 1 << PILE_BITS,
    NAME_SIZE = PT_OCCURRENCE_SIZE - 1, /* key and move */
    LINK_SIZE = 8,
    LOOK_AHEAD = 6 * PT_OCCURRENCE_SIZE,
    FEWEST_IN_CHUNK = 64,
    MOST_IN_CHUNK = 1 << 16,
    FEWEST_SLOTS = 16,
    MOST_SLOTS = 1 << 30
};

/* A full chunk goes to a file, where it begins with the end of its pile's chunk before it. */
typedef struct pile {
    char *chunk;
    size_t size;
    uint64_t last_spilled; /* where that chunk ends; 0 if there is none */
} pile;

struct pt_move_counts {
    uint64_t least_games;
    size_t chunk_size;
    size_t memory;
    uint64_t occurrences;
    pile piles[PILES];
    char *chunks;
    pt_partitioned_spill spread;

    size_t piles_counted;
    pt_move_counts_row *rows; /* of the pile at hand */
    uint32_t *slots;          /* an index of the rows, which it numbers from 1 */
    size_t row_count, slot_count;
    pt_sorter *sorter;

    pt_move_counts_row ahead; /* the sorter's record that was taken last */
    pt_status ahead_status;
};

pt_status pt_move_counts_new(size_t memory, uint64_t least_games, pt_move_counts **census,
                             pt_error *error)
{
    pt_move_counts *made = calloc(1, sizeof *made);
    if (!made)
        return pt_fail_memory(error);
    size_t in_chunk = PT_MAX(memory / 2 / PILES / PT_OCCURRENCE_SIZE, (size_t)FEWEST_IN_CHUNK);
    made->least_games = least_games;
    made->chunk_size = LINK_SIZE + PT_MIN(in_chunk, (size_t)MOST_IN_CHUNK) * PT_OCCURRENCE_SIZE;
    made->memory = memory;
    made->spread = pt_partitioned_spill_for(PILES);
    made->chunks = malloc(PILES * made->chunk_size);
    pt_status status = made->chunks ? pt_sorter_new(memory / 4, NULL, &made->sorter, error)
                                    : pt_fail_memory(error);
    if (status != PT_OK) {
        pt_move_counts_free(made);
        return status;
    }
    for (size_t i = 0; i < PILES; i++)
        made->piles[i] = (pile){made->chunks + i * made->chunk_size, LINK_SIZE, 0};
    *census = made;
    return PT_OK;
}

static pt_status spill(pt_move_counts *census, pile *full, pt_error *error)
{
    pt_spill *file = pt_partitioned_spill_file(&census->spread, (size_t)(full - census->piles));
    pt_store_le64(full->chunk, full->last_spilled);
    const pt_text chunk = {full->chunk, full->size};
    full->last_spilled = file->size + chunk.size;
    full->size = LINK_SIZE;
    return pt_spill_write(file, chunk, error);
}

pt_status pt_move_counts_add(pt_move_counts *census, pt_text occurrences, pt_error *error)
{
    census->occurrences += occurrences.size / PT_OCCURRENCE_SIZE;
    for (size_t at = 0; at < occurrences.size; at += PT_OCCURRENCE_SIZE) {
        pile *to = &census->piles[pt_load_be16(occurrences.data + at) >> (16 - PILE_BITS)];
        if (PT_UNLIKELY(to->size == census->chunk_size)) {
            pt_status status = spill(census, to, error);
            if (status != PT_OK)
                return status;
        }
        memcpy(to->chunk + to->size, occurrences.data + at, PT_OCCURRENCE_SIZE);
        to->size += PT_OCCURRENCE_SIZE;
    }
    return PT_OK;
}

/* Moves the rows at hand to the sorter, but for those of fewer than LEAST games. */
static pt_status pass_rows(pt_move_counts *census, uint64_t least, pt_error *error)
{
    pt_status status = PT_OK;
    for (size_t i = 0; i < census->row_count && status == PT_OK; i++) {
        const pt_move_counts_row *row = &census->rows[i];
        if (row->counts.games < least)
            continue;
        char name[PT_OCCURRENCE_SIZE];
        char payload[2 * PT_VARINT_MAX];
        pt_write_occurrence(name, row->key, row->move, PT_MOVER_LOST);
        char *end = pt_write_varint(pt_write_varint(payload, row->counts.games),
                                    row->counts.points << 1 | row->counts.has_undecided);
        status = pt_sorter_add(census->sorter, (pt_text){name, NAME_SIZE},
                               pt_text_between(payload, end), error);
    }
    census->row_count = 0;
    memset(census->slots, 0, census->slot_count * sizeof *census->slots);
    return status;
}

/* A key is a hash already, which makes this much faster than a pt_map. */
static inline size_t first_slot(const pt_move_counts *census, const char *occurrence)
{
    uint64_t name = pt_load_be64(occurrence) + pt_load_be16(occurrence + 8);
    return (size_t)(name * PT_GOLDEN >> 32) & (census->slot_count - 1);
}

/* There is room for a new row. */
static inline pt_book_move_totals *counts_of(pt_move_counts *census, const char *occurrence)
{
    uint64_t key = pt_load_be64(occurrence);
    uint16_t move = pt_load_be16(occurrence + 8);
    for (size_t i = first_slot(census, occurrence);; i++) {
        uint32_t *slot = &census->slots[i & (census->slot_count - 1)];
        if (*slot == 0) {
            census->rows[census->row_count++] = (pt_move_counts_row){.key = key, .move = move};
            *slot = (uint32_t)census->row_count;
            return &census->rows[*slot - 1].counts;
        }
        pt_move_counts_row *row = &census->rows[*slot - 1];
        if (row->key == key && row->move == move)
            return &row->counts;
    }
}

static pt_status count_chunk(pt_move_counts *census, const pile *from, bool *is_parted,
                             pt_error *error)
{
    for (size_t at = LINK_SIZE; at < from->size; at += PT_OCCURRENCE_SIZE) {
        if (PT_UNLIKELY(census->row_count == census->slot_count / 2)) {
            pt_status status = pass_rows(census, 0, error);
            if (status != PT_OK)
                return status;
            *is_parted = true;
        }
        const char *bytes = from->chunk + at;
        if (at + 2 * LOOK_AHEAD < from->size) {
            __builtin_prefetch(&census->slots[first_slot(census, bytes + 2 * LOOK_AHEAD)]);
            uint32_t row = census->slots[first_slot(census, bytes + LOOK_AHEAD)];
            __builtin_prefetch(&census->rows[row - (row > 0)]);
        }
        pt_book_move_totals *counts = counts_of(census, bytes);
        unsigned outcome = (uint8_t)bytes[NAME_SIZE];
        counts->games++;
        counts->points += outcome == PT_UNDECIDED ? 0 : outcome;
        counts->has_undecided |= outcome == PT_UNDECIDED;
    }
    return PT_OK;
}

static pt_status count_pile(pt_move_counts *census, size_t number, pt_error *error)
{
    pile *from = &census->piles[number];
    bool is_parted = false;
    pt_status status = count_chunk(census, from, &is_parted, error);
    while (status == PT_OK && from->last_spilled) {
        status = pt_partitioned_spill_read(&census->spread, number, from->chunk, census->chunk_size,
                                           from->last_spilled - census->chunk_size, error);
        if (status != PT_OK)
            return status;
        from->size = census->chunk_size;
        from->last_spilled = pt_load_le64(from->chunk);
        status = count_chunk(census, from, &is_parted, error);
    }
    pt_partitioned_spill_drop(&census->spread, number);
    /* A part of a count says nothing of whether the move is rare. */
    return status == PT_OK ? pass_rows(census, is_parted ? 0 : census->least_games, error) : status;
}

/* Makes room for the rows of a usual pile, as far as memory allows. */
static pt_status allocate_rows(pt_move_counts *census, pt_error *error)
{
    size_t slot_cost = sizeof *census->slots + sizeof *census->rows / 2;
    size_t most = PT_MIN(census->memory / 4 / slot_cost, (size_t)MOST_SLOTS);
    census->slot_count = FEWEST_SLOTS;
    while (census->slot_count < 3 * (census->occurrences / PILES) && 2 * census->slot_count <= most)
        census->slot_count *= 2;
    census->slots = calloc(census->slot_count, sizeof *census->slots);
    census->rows = calloc(census->slot_count / 2, sizeof *census->rows);
    return census->slots && census->rows ? PT_OK : pt_fail_memory(error);
}

/* Yields the next record of the sorter, which is filled from one pile after another. */
static pt_status next_record(pt_move_counts *census, pt_text *name, pt_text *payload,
                             pt_error *error)
{
    pt_status status = pt_sorter_next(census->sorter, name, payload, error);
    while (status == PT_END && census->piles_counted < PILES) {
        pt_sorter_clear(census->sorter);
        status = count_pile(census, census->piles_counted++, error);
        if (status == PT_OK)
            status = pt_sorter_next(census->sorter, name, payload, error);
    }
    return status;
}

static void take_ahead(pt_move_counts *census, pt_error *error)
{
    pt_text name;
    pt_text payload;
    census->ahead_status = next_record(census, &name, &payload, error);
    if (census->ahead_status != PT_OK)
        return;
    pt_cursor cursor = pt_cursor_of(payload);
    uint64_t games = pt_cursor_varint(&cursor);
    uint64_t points = pt_cursor_varint(&cursor);
    census->ahead = (pt_move_counts_row){
        pt_load_be64(name.data), pt_load_be16(name.data + 8), {games, points >> 1, points & 1}};
}

static void start_taking(pt_move_counts *census, pt_error *error)
{
    census->ahead_status = allocate_rows(census, error);
    if (census->ahead_status == PT_OK)
        census->ahead_status = pt_partitioned_spill_finish(&census->spread, error);
    if (census->ahead_status == PT_OK)
        take_ahead(census, error);
}

pt_status pt_move_counts_next(pt_move_counts *census, pt_move_counts_row *row, pt_error *error)
{
    if (census->slot_count == 0)
        start_taking(census, error);
    const pt_move_counts_row *ahead = &census->ahead;
    while (census->ahead_status == PT_OK) {
        *row = (pt_move_counts_row){.key = ahead->key, .move = ahead->move};
        while (census->ahead_status == PT_OK && ahead->key == row->key &&
               ahead->move == row->move) {
            row->counts.games += ahead->counts.games;
            row->counts.points += ahead->counts.points;
            row->counts.has_undecided |= ahead->counts.has_undecided;
            take_ahead(census, error);
        }
        if (census->ahead_status <= PT_END && row->counts.games >= census->least_games)
            return PT_OK;
    }
    return census->ahead_status;
}

void pt_move_counts_free(pt_move_counts *census)
{
    if (!census)
        return;
    pt_partitioned_spill_free(&census->spread);
    pt_sorter_free(census->sorter);
    free(census->rows);
    free(census->slots);
    free(census->chunks);
    free(census);
}
