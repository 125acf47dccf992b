/* Reads PGN that is stored in a JSON string.
 *
 * A decoded string is a copy, but the PGN reader works on the text of a batch. So the string gets a
 * batch of its own, and the reader is pointed at that batch while PGN is read. */
#include "format/json/schemas.h"
#include "format/lines/epd_uci.h"
#include "format/pgn/languages.h"
#include "format/pgn/pgn.h"
#include "game/setup_tags.h"

/* What the reader pointed at before. */
typedef struct outer_record {
    const pt_batch *batch;
    const pt_record *record;
    size_t diagnostics;
} outer_record;

static bool embed(const pt_json_game *json, pt_text text, const pt_format *format)
{
    pt_batch *batch = json->embedded;
    batch->format = format;
    batch->classify = json->reader->batch->classify;
    batch->is_first = batch->is_last = true;
    batch->bytes.size = 0;
    pt_buffer_add_text(&batch->bytes, text);
    bool is_split = !batch->bytes.failed && pt_batch_split(batch);
    json->reader->game.failed |= !is_split;
    return is_split;
}

/* The embedded batch must have a game. */
static outer_record enter(const pt_json_game *json)
{
    pt_reader *reader = json->reader;
    const outer_record outer = {reader->batch, reader->record, reader->game.diagnostic_count};
    const pt_record *record = json->embedded->records;
    while (record->is_stray)
        record++;
    pt_reader_point_at(reader, json->embedded, record);
    return outer;
}

/* Returns to the JSON text. The new messages then point at the member STRING. */
static void leave(const pt_json_game *json, outer_record outer, const pt_json_value *string)
{
    pt_reader *reader = json->reader;
    pt_reader_point_at(reader, outer.batch, outer.record);
    for (size_t i = outer.diagnostics; i < reader->game.diagnostic_count; i++)
        reader->game.diagnostics[i].place = pt_json_place(reader, string);
}

bool pt_json_read_movetext(const pt_json_game *json, const pt_json_value *moves, pt_needs needs)
{
    pt_reader *reader = json->reader;
    /* A string without escapes is still in the reader's batch. */
    if (pt_reader_place(reader, moves->text).size) {
        reader->movetext = moves->text;
        return pt_movetext_read(reader, needs);
    }
    if (!embed(json, moves->text, &pt_format_argument))
        return false;
    outer_record outer = enter(json);
    reader->movetext = reader->game.text;
    bool is_whole = pt_movetext_read(reader, needs);
    leave(json, outer, moves);
    return is_whole;
}

bool pt_json_can_be_tag_name(const pt_json_game *json, pt_text name)
{
    if (pt_tag_name_is_valid(name))
        return true;
    pt_buffer *pgn = &json->reader->scratch;
    pgn->size = 0;
    pt_buffer_add_string(pgn, "[Event \"?\"]\n[");
    pt_buffer_add_text(pgn, name);
    pt_buffer_add_string(pgn, " \"?\"]\n\n*\n");
    const pt_batch *batch = json->embedded;
    return embed(json, pt_buffer_text(pgn), &pt_format_pgn) && batch->record_count == 1 &&
           batch->records->tag_count == 2 &&
           pt_text_equal(batch->tags[batch->records->first_tag + 1].name, name);
}

static bool has_pgn(const pt_json_value *root)
{
    const pt_json_value *pgn = pt_json_find(root, "pgn");
    return pgn && pgn->type == PT_JSON_STRING && pgn->text.size;
}

static void read_embedded_tags(const pt_json_game *json)
{
    pt_reader *reader = json->reader;
    pt_game *game = &reader->game;
    const pt_json_value *pgn = pt_json_find(json->root, "pgn");
    if (!embed(json, pgn->text, &pt_format_pgn) || json->embedded->games != 1) {
        pt_game_report(game, PT_DAMAGED_GAME, pt_json_place(reader, pgn),
                       "\"pgn\" must have one game, but has %zu", json->embedded->games);
        return;
    }
    outer_record outer = enter(json);
    pt_pgn_read_tags(reader);
    leave(json, outer, pgn);
    if (json->embedded->record_count > 1)
        pt_game_report(game, PT_STRAY_TEXT, pt_json_place(reader, pgn),
                       "\"pgn\" has text that is not part of its game");
    /* A variant must not be read as chess, even if only chess.com's member names it. */
    pt_text rules = pt_json_get_string(reader, json->root, "rules");
    if (!pt_text_is(rules, "chess") && !pt_text_is(rules, "oddschess") &&
        !pt_game_setup_tag(game, "Variant"))
        pt_json_set_tag(json, "Variant", rules);
}

static void read_embedded_moves(const pt_json_game *json, pt_needs needs)
{
    outer_record outer = enter(json);
    pt_pgn_read_moves(json->reader, needs);
    leave(json, outer, pt_json_find(json->root, "pgn"));
}

const pt_json_schema pt_json_with_pgn = {has_pgn, read_embedded_tags, read_embedded_moves};
