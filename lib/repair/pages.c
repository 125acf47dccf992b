/* Finds the games in text that may be damaged. Those with tags are found as in any PGN. */
#include <stdlib.h>

#include "format/kinds.h"
#include "format/lines.h"
#include "format/pgn/pgn.h"
#include "repair/numbering.h"
#include "repair/repair.h"

static const char *end_of(pt_text text)
{
    return text.data + text.size;
}

/* Whether TEXT has a square or a dashed move in it, or something that is numbered. */
static bool may_hold_moves(pt_text text, const pt_stretch *found)
{
    for (size_t i = 1; i < text.size && !found->last_number; i++)
        if (pt_is_letter(text.data[i - 1]) && pt_is_digit(text.data[i]))
            return true;
    return found->last_number != NULL;
}

static void add_untagged(pt_batch *batch, pt_text text)
{
    while ((text = pt_text_trim(text)).size && !batch->failed) {
        pt_stretch found = pt_first_game_in(text);
        pt_text game = pt_text_trim(pt_text_between(text.data, found.end));
        pt_record *record = pt_batch_add_record(batch, game, !may_hold_moves(game, &found));
        if (record) {
            record->moves_end = (uint32_t)game.size;
            record->is_tidy = true;
        }
        text = pt_text_between(found.end, end_of(text));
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
    if (pt_lines_recognise(batch->marks.text)) {
        pt_format_lines.split(batch);
        return;
    }
    pt_pgn_split(batch);
    pt_record *found = batch->records;
    size_t count = batch->record_count;
    batch->records = NULL;
    batch->record_count = batch->record_capacity = batch->games = 0;
    for (size_t first = 0, next = 1; first < count; first = next++) {
        while (next < count && !found[next].tag_count)
            next++;
        const char *start = found[first].text.data;
        const char *end = end_of(found[next - 1].text);
        if (found[first].tag_count)
            start = add_tagged(batch, found[first], end);
        add_untagged(batch, pt_text_between(start, end));
    }
    free(found);
}

const pt_format pt_format_damaged = {
    .name = "damaged",
    .split = split,
    .read_tags = pt_pgn_read_tags,
    .read_moves = pt_pgn_read_moves,
};
