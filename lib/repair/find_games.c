/* Finds the games in damaged text. The scan of PGN finds the games that have tags. The text from
 * one such game to the next is a section, and the games in it are found by their move numbers. */
#include <stdlib.h>

#include "format/lines/epd_uci.h"
#include "format/pgn/pgn.h"
#include "repair/numbering.h"
#include "repair/prose.h"
#include "repair/repair.h"

typedef struct section {
    pt_batch *batch;
    const pt_record *record, *records_end; /* the PGN records without tags that are still ahead */
    const char *at, *end;
    bool is_open_ended; /* the section may go on in the next batch */
    bool is_stray;      /* it is beside a game with tags, and PGN has seen no other game in it */
} section;

static const char *end_of(pt_text text)
{
    return text.data + text.size;
}

/* Damage can look like a result or a new move 1, and so end a game too early. This adds GAME with
 * all the text that continues its move numbers. Returns false if only more text can tell. */
static bool add_tagged(section *s, pt_record game)
{
    if (s->end > end_of(game.text) || s->is_open_ended) {
        pt_numbered_game found =
            pt_first_game_in(pt_text_between(game.text.data + game.moves_start, s->end));
        if (s->is_open_ended && !found.is_certain)
            return false;
        bool is_new = game.has_result && found.moves >= end_of(game.text);
        if (found.last_number && found.last_number >= end_of(game.text) && !is_new) {
            game.text = pt_text_trim(pt_text_between(game.text.data, found.end));
            game.moves_end = (uint32_t)game.text.size;
            game.has_result = false;
        }
    }
    pt_record *record = pt_batch_add_record(s->batch, game.text, false);
    if (record)
        *record = game;
    s->at = end_of(game.text);
    return true;
}

/* Marks a boundary at AT, inside a section. In the next batch, the scan of PGN resumes at its next
 * record, and the text before that record continues this section. */
static bool mark_boundary(section *s, const char *at)
{
    while (s->record < s->records_end && s->record->text.data <= at)
        s->record++;
    return s->is_stray || s->record == s->records_end || !s->batch->record_count ||
           pt_batch_mark_boundary(s->batch, at, s->record->text.data);
}

/* Adds the rest of the section. Returns whether the scan should go on. */
static bool add_untagged(section *s)
{
    for (pt_text text; (text = pt_text_trim(pt_text_between(s->at, s->end))).size;) {
        if (s->batch->failed || !mark_boundary(s, text.data))
            return false;
        pt_numbered_game found = pt_first_game_in(text);
        if (s->is_open_ended && (s->is_stray || !found.is_certain))
            return false;
        pt_text game = pt_text_trim(pt_text_between(text.data, found.end));
        bool is_game = s->is_stray ? found.has_start : found.last_number || pt_has_square(game);
        pt_record *record = pt_batch_add_record(s->batch, game, !is_game);
        if (record) {
            record->moves_end = (uint32_t)game.size;
            record->has_plain_tags = true;
        }
        s->at = found.end;
    }
    return true;
}

/* Adds the games of the section that starts at S->at, and moves *NEXT past its PGN records. Returns
 * whether the scan should go on. */
static bool add_section(section *s, const pt_record **next, const pt_record *end, bool is_resumed)
{
    const pt_record *tagged = !is_resumed && (*next)->tag_count ? (*next)++ : NULL;
    s->end = tagged ? end_of(tagged->text) : (*next)->text.data;
    s->is_stray = !is_resumed;
    for (s->record = *next; *next < end && !(*next)->tag_count; ++*next) {
        s->is_stray &= (*next)->is_stray;
        s->end = end_of((*next)->text);
    }
    s->records_end = *next;
    s->is_open_ended = *next == end && s->batch->is_open_ended;
    /* A file with no tags at all is no PGN, so it does not count what PGN sees in it. */
    s->is_stray &= tagged || *next < end || s->is_open_ended;
    return (!tagged || add_tagged(s, *tagged)) && add_untagged(s);
}

static void split(pt_batch *batch)
{
    size_t wanted = batch->wanted;
    batch->wanted = batch->is_open_ended ? SIZE_MAX : 0;
    pt_pgn_split(batch);
    if (batch->is_open_ended)
        pt_batch_truncate(batch, batch->boundary);
    pt_record *pgn = batch->records;
    size_t count = batch->record_count;
    batch->records = NULL;
    batch->record_count = batch->record_capacity = batch->games = batch->boundary = 0;
    batch->is_split = false;
    batch->wanted = wanted;

    section s = {.batch = batch, .at = batch->bytes.data};
    const pt_record *next = pgn;
    for (bool is_resumed = batch->resume; count; is_resumed = false) {
        if (!add_section(&s, &next, pgn + count, is_resumed) || next == pgn + count)
            break;
        s.at = next->text.data;
        if (!pt_batch_mark_boundary(batch, s.at, s.at))
            break;
    }
    free(pgn);
}

static const pt_format *specialize(pt_text head)
{
    static const pt_format damaged_lines = {
        .is_pgn = true,
        .is_damaged = true,
        .split = pt_epd_uci_split,
        .read_tags = pt_pgn_read_tags,
        .read_moves = pt_pgn_read_moves,
    };
    return pt_format_epd_uci.recognize(head) ? &damaged_lines : &pt_format_damaged;
}

const pt_format pt_format_damaged = {
    .is_pgn = true,
    .is_damaged = true,
    .specialize = specialize,
    .split = split,
    .read_tags = pt_pgn_read_tags,
    .read_moves = pt_pgn_read_moves,
};
