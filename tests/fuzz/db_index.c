/* The blobs of the index: blocks, cached totals, summaries and material signatures. The first 8
 * bytes say how large the segment is, and what the block's last key is. */
#include <stdlib.h>

#include "fuzz.h"

#include "db/cached_totals.h"
#include "db/material_signature.h"
#include "db/move_lists.h"
#include "db/posting_block.h"
#include "db/posting_block_v2.h"
#include "db/summaries.h"
#include "rules/moves.h"

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void read_block(pt_text blob, uint64_t last_key, uint32_t span)
{
    pt_block_reader block;
    pt_block_open(&block, blob, last_key, span);
    for (uint64_t key = 0; pt_block_seek(&block, key); key = block.key + 1) {
        require(block.key >= key && block.key <= last_key);
        for (uint32_t game = 0, least = 0; block.key % 2 && pt_block_next_game(&block, &game);
             least = game + 1)
            require(game >= least && game < span);
    }
}

static void read_v2_block(pt_text blob, uint64_t last_key, uint32_t span)
{
    pt_v2_block_reader block;
    pt_v2_block_open(&block, blob, last_key, span);
    for (uint64_t key = 0; pt_v2_block_seek(&block, key); key = block.key + 1)
        for (uint32_t game = 0; block.key % 2 && pt_v2_block_next_game(&block, &game);)
            require(block.key <= last_key && game < span);
}

static void read_move_lists(pt_text blob, uint32_t span)
{
    const pt_segment segment = {.first_game = 1, .last_game = span};
    char name[] = "fuzz";
    pt_db db = {.name = name};
    pt_position pos;
    pt_position_start(&pos, PT_CHESS);
    pt_move_lists lists = {0};
    pt_move_lists_open(&lists, &db, &segment, &pos, blob);
    uint32_t games[7];
    for (pt_move move = PT_NO_MOVE; pt_move_lists_next_move(&lists, &move);)
        for (size_t count = 0; (count = pt_move_lists_read(&lists, games, PT_COUNT(games)));)
            require(games[0] <= games[count - 1] && games[count - 1] < span);
}

static void read_totals(pt_text blob, uint32_t span)
{
    const pt_segment segment = {.first_game = 1, .last_game = span};
    pt_position pos;
    pt_position_start(&pos, PT_CHESS);
    pt_position_totals totals = {0};
    pt_cached_totals_read(blob, &segment, &pos, &totals);
    for (size_t i = 0; i < totals.count; i++) {
        const pt_move_totals *m = &totals.moves[i];
        require(m->move == PT_NO_MOVE || pt_is_legal(&pos, m->move));
        require(m->games && m->white + m->draws + m->black <= m->games && m->first_id <= span);
    }
    pt_position_totals_free(&totals);
}

static void read_summaries(pt_text blob)
{
    pt_summary_block block;
    if (!pt_summary_block_open(&block, blob))
        return;
    for (size_t i = 0; i < block.count; i++)
        require(pt_date_unpack(pt_summary_block_get(&block, i).values[PT_SUMMARY_DATE]).month <=
                12);
}

/* Bounds never rule a game out by its kings, since a variant may have none or several. */
static bool allows_any_kings(const pt_material_signature *bounds)
{
    return bounds->material.least.pieces[PT_BLACK][PT_KING] == 0 &&
           bounds->material.most.pieces[PT_BLACK][PT_KING] == PT_ANY_NUMBER;
}

static void read_signature(uint64_t packed)
{
    pt_material_history history;
    pt_material_signature bounds;
    pt_signature_unpack(packed, &history);
    pt_signature_unpack_format_2(packed, &bounds);
    require(allows_any_kings(&history.earlier) && allows_any_kings(&bounds));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pt_cursor bytes = pt_cursor_of((pt_text){(const char *)data, size});
    uint64_t head = pt_cursor_le64(&bytes);
    uint32_t span = (uint32_t)(head >> PT_DB_MAX_KEY_BITS) + 1;
    read_block(bytes.rest, head & PT_DB_MAX_KEY, span);
    read_v2_block(bytes.rest, head & PT_DB_MAX_KEY, span);
    read_move_lists(bytes.rest, span);
    read_totals(bytes.rest, span);
    read_summaries(bytes.rest);
    read_signature(head);
    return 0;
}
