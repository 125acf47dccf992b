/* Finds the games in text that may be damaged. Those with tags are found as in any PGN. */
#include <stdlib.h>

#include "format/epd_uci.h"
#include "format/pgn/pgn.h"
#include "format/printed/printed.h"
#include "repair/numbering.h"
#include "repair/prose.h"
#include "repair/repair.h"

/* What another format's split has found. */
typedef struct records {
    pt_record *items;
    size_t count;
    size_t next;
} records;

static const char *end_of(pt_text text)
{
    return text.data + text.size;
}

static records split_as(pt_batch *batch, void (*other_split)(pt_batch *))
{
    other_split(batch);
    records found = {batch->records, batch->record_count, 0};
    batch->records = NULL;
    batch->record_count = batch->record_capacity = batch->games = 0;
    return found;
}

/* The reader of print knows best where a title begins, though not where damaged moves end. */
static const char *settle_end(const pt_stretch *found, records *printed)
{
    for (; found->next_number && printed->next < printed->count; printed->next++) {
        const char *start = printed->items[printed->next].text.data;
        if (start >= found->moves_end)
            return start <= found->next_number ? start : found->end;
    }
    return found->end;
}

/* What IS_STRAY between games with tags stays so, unless it is numbered like a game. */
static void add_untagged(pt_batch *batch, pt_text text, bool is_stray, records *printed)
{
    while ((text = pt_text_trim(text)).size && !batch->failed) {
        pt_stretch found = pt_first_game_in(text);
        const char *end = settle_end(&found, printed);
        pt_text game = pt_text_trim(pt_text_between(text.data, end));
        bool is_game = is_stray ? found.has_start : found.last_number || pt_has_square(game);
        pt_record *record = pt_batch_add_record(batch, game, !is_game);
        if (record) {
            record->moves_end = (uint32_t)game.size;
            record->has_plain_tags = true;
        }
        text = pt_text_between(end, end_of(text));
    }
}

/* Damage can look like a result or a new move 1, and so end a game too early. Adds GAME with as
 * much of the text up to END as goes on with its numbers, and returns where that stops. */
static const char *add_tagged(pt_batch *batch, pt_record game, const char *end)
{
    if (end > end_of(game.text)) {
        pt_stretch found =
            pt_first_game_in(pt_text_between(game.text.data + game.moves_start, end));
        bool is_new = game.has_result && found.moves >= end_of(game.text);
        if (found.last_number && found.last_number >= end_of(game.text) && !is_new) {
            game.text = pt_text_trim(pt_text_between(game.text.data, found.end));
            game.moves_end = (uint32_t)game.text.size;
            game.has_result = false;
        }
    }
    pt_record *record = pt_batch_add_record(batch, game.text, false);
    if (record)
        *record = game;
    return end_of(game.text);
}

static void split(pt_batch *batch)
{
    if (pt_is_epd_uci(batch->index.text)) {
        pt_format_epd_uci.split(batch);
        return;
    }
    records pgn = split_as(batch, pt_pgn_split);
    records printed = batch->tag_count ? (records){0} : split_as(batch, pt_printed_split);
    for (size_t first = 0, next = 1; first < pgn.count; first = next++) {
        bool is_stray =
            batch->tag_count && (pgn.items[first].tag_count || pgn.items[first].is_stray);
        for (; next < pgn.count && !pgn.items[next].tag_count; next++)
            is_stray &= pgn.items[next].is_stray;
        const char *start = pgn.items[first].text.data;
        const char *end = end_of(pgn.items[next - 1].text);
        if (pgn.items[first].tag_count)
            start = add_tagged(batch, pgn.items[first], end);
        add_untagged(batch, pt_text_between(start, end), is_stray, &printed);
    }
    free(pgn.items);
    free(printed.items);
}

const pt_format pt_format_damaged = {
    .is_pgn = true,
    .is_damaged = true,
    .split = split,
    .read_tags = pt_pgn_read_tags,
    .read_moves = pt_pgn_read_moves,
};
