/* The input format of repair. The scan of PGN finds the games that have tags, and the text from one
 * such game to the next goes to the tolerant mode of the scan of printed text. */
#include <stdlib.h>

#include "format/json/json_input.h"
#include "format/lines/epd_uci.h"
#include "format/pgn/pgn.h"
#include "format/printed/printed.h"
#include "format/printed/server_moves.h"
#include "repair/repair.h"

/* Adds the games of the section that starts at AT, and moves *NEXT past its PGN records. Returns
 * whether the scan should go on. */
static bool add_section(pt_batch *batch, const char *at, const pt_record **next,
                        const pt_record *end, bool is_resumed)
{
    pt_section s = {.tagged = !is_resumed && (*next)->tag_count ? (*next)++ : NULL,
                    .is_stray = !is_resumed};
    for (s.record = *next; *next < end && !(*next)->tag_count; ++*next)
        s.is_stray &= (*next)->is_stray;
    s.records_end = *next;
    const pt_record *last = s.tagged || s.record < *next ? *next - 1 : NULL;
    s.text = pt_text_between(s.tagged ? s.tagged->text.data + s.tagged->moves_start : at,
                             last ? last->text.data + last->text.size : (*next)->text.data);
    s.is_open_ended = *next == end && batch->is_open_ended;
    /* A file with no tags at all is no PGN, so it does not count what PGN sees in it. */
    s.is_stray &= s.tagged || *next < end || s.is_open_ended;
    return pt_printed_split_section(batch, &s);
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

    const char *at = batch->bytes.data;
    const pt_record *next = pgn;
    for (bool is_resumed = batch->resume; count; is_resumed = false) {
        if (!add_section(batch, at, &next, pgn + count, is_resumed) || next == pgn + count)
            break;
        at = next->text.data;
        if (!pt_batch_mark_boundary(batch, at, at))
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
    /* A program makes no typing errors, so its games are read as every tool reads them. */
    if (pt_format_json.recognize(head))
        return &pt_format_json;
    if (pt_format_server_moves.recognize(head))
        return &pt_format_server_moves;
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
