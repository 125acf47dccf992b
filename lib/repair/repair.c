#include "repair/repair.h"

#include <stdlib.h>

#include "format/detect/detect.h"
#include "format/pgn/pgn.h"
#include "format/pgn/write.h"
#include "game/result.h"
#include "game/setup_tags.h"
#include "repair/build_game.h"

/* Runs the ordinary reader, which never guesses, on a piece of text. This shows whether a game
 * needs repair, and gives the tags and the result of a repaired game. */
typedef struct reparser {
    pt_read_options options;
    pt_batch batch; /* the text goes into its bytes */
    pt_reader reader;
    size_t next;
} reparser;

struct pt_repairer {
    pt_beam_search *search;
    pt_damaged_line lines[PT_MAX_REPAIR_DEPTH + 1];
    reparser ordinary;
    pt_changes changes;
    pt_walk walk;
};

/* The outcome of reading untagged text with the ordinary reader. */
typedef struct ordinary_result {
    bool is_valid;
    bool has_unparsed; /* comments or stray text, which may hide damaged moves */
    size_t plies;
} ordinary_result;

pt_repairer *pt_repairer_new(uint64_t work)
{
    pt_repairer *repairer = calloc(1, sizeof *repairer);
    if (repairer && !(repairer->search = pt_beam_search_new(work))) {
        free(repairer);
        return NULL;
    }
    return repairer;
}

void pt_repairer_free(pt_repairer *repairer)
{
    if (!repairer)
        return;
    pt_beam_search_free(repairer->search);
    for (size_t i = 0; i < PT_COUNT(repairer->lines); i++)
        pt_damaged_line_free(&repairer->lines[i]);
    pt_reader_free(&repairer->ordinary.reader);
    pt_batch_free(&repairer->ordinary.batch);
    free(repairer->changes.items);
    pt_walk_free(&repairer->walk);
    free(repairer);
}

/* Finds the games in p->batch.bytes, as any tool would with OPTIONS. */
static void reparser_start(reparser *p, const pt_read_options *options)
{
    pt_batch *batch = &p->batch;
    p->options = *options;
    p->options.format = NULL;
    p->options.keep_broken = false;
    p->reader.options = &p->options;
    p->next = 0;
    pt_buffer_add_char(&batch->bytes, '\n');
    batch->format = pt_format_detect(pt_buffer_text(&batch->bytes));
    if (batch->bytes.failed || !pt_batch_split(batch))
        batch->record_count = 0;
}

/* Reads the next game, broken or not. Returns NULL after the last. */
static pt_game *reparser_next(reparser *p)
{
    while (p->next < p->batch.record_count) {
        size_t index = p->next++;
        if (p->batch.records[index].is_stray)
            continue;
        pt_reader_open(&p->reader, &p->batch, index, 1);
        pt_reader_need(&p->reader, PT_NEEDS_TREE);
        return &p->reader.game;
    }
    return NULL;
}

/* Whether the record is text without tags. Any other is PGN, or has the format that --from gave. */
static bool is_untagged(const pt_reader *reader)
{
    return reader->batch->format->is_damaged && !reader->record->tag_count;
}

static void pass_on_diagnostics(pt_game *to, const pt_game *from)
{
    for (size_t i = 0; i < from->diagnostic_count; i++)
        pt_game_report(to, from->diagnostics[i].code, pt_excerpt(to->text), "%.*s",
                       PT_TEXT_ARG(from->diagnostics[i].message));
}

static bool has_comment(const pt_game *game)
{
    for (size_t i = 0; i < game->annotation_count; i++)
        if (game->annotations[i].kind == PT_ANNOTATION_COMMENT)
            return true;
    return false;
}

/* Reads the text with the ordinary reader, and writes its games to OUT up to the first broken one.
 * A starting position in the text is kept even if its game is broken. */
static ordinary_result read_ordinarily(pt_repairer *r, pt_reader *reader, pt_buffer *out)
{
    reparser *ordinary = &r->ordinary;
    ordinary->batch.bytes.size = 0;
    pt_buffer_add_text(&ordinary->batch.bytes, reader->game.text);
    reparser_start(ordinary, reader->options);
    ordinary_result plain = {.is_valid = ordinary->batch.games > 0,
                             .has_unparsed = ordinary->batch.games < ordinary->batch.record_count};
    bool is_first = true;
    for (pt_game *game; plain.is_valid && (game = reparser_next(ordinary)); is_first = false) {
        if (is_first && !game->unplayable && pt_game_has_setup(game))
            pt_game_set_start(&reader->game, &game->start);
        /* A starting position that is not valid cannot be repaired, so that error is passed on. */
        if (!game->broken || (is_first && game->unplayable))
            pass_on_diagnostics(&reader->game, game);
        plain.is_valid = !game->broken;
        plain.has_unparsed |= has_comment(game);
        plain.plies += game->plies;
        if (plain.is_valid)
            pt_pgn_write(out, game, NULL, &r->walk);
    }
    return plain;
}

/* Returns the text from the first move to the last, with the NAGs and brackets after that. */
static pt_text body_of(const pt_damaged_line *line)
{
    const pt_best_path *path = &line->path;
    size_t first = 0;
    size_t end = path->count;
    while (path->steps[first].kind == PT_ARC_NOTE)
        first++;
    while (path->steps[end - 1].kind == PT_ARC_NOTE)
        end--;
    pt_text moves =
        pt_glyphs_text(&line->glyphs, path->steps[first].start, path->steps[end - 1].end);
    const char *stop = line->text.data + line->text.size;
    if (end < path->count)
        stop = line->glyphs.items[path->steps[end].start].text.data;
    for (size_t i = 0; i < line->glyphs.non_move_count; i++) {
        const pt_non_move *non_move = &line->glyphs.non_moves[i];
        if (non_move->kind == PT_NON_MOVE_PROSE && non_move->text.data >= moves.data + moves.size)
            stop = PT_MIN(stop, non_move->text.data);
    }
    return pt_text_between(moves.data, stop);
}

/* Gets the tags and the result from the ordinary reader, by giving it the repaired moves between
 * the original HEAD and TAIL. Returns its game, or NULL if it does not find exactly that one
 * game. */
static const pt_game *reparse_with_heading(pt_repairer *r, const pt_reader *reader, pt_text head,
                                           pt_text tail)
{
    const pt_damaged_line *line = r->lines;
    pt_buffer *page = &r->ordinary.batch.bytes;
    pt_read_options options = *reader->options;
    options.language = line->style.language;
    const pt_style style = {.notation = PT_COORDINATE, .language = options.language, .ascii = true};
    pt_position pos = line->start;
    page->size = 0;
    pt_buffer_add_text(page, pt_text_trim(head));
    for (size_t i = 0, ply = 0; i < line->path.count; i++) {
        const pt_path_step *step = &line->path.steps[i];
        if (!pt_arc_plays(step->kind))
            continue;
        bool is_numbered = ply++ == 0 || pos.turn == PT_WHITE;
        pt_buffer_add_char(page, is_numbered ? '\n' : ' ');
        if (is_numbered)
            pt_add_move_number(page, &pos);
        pt_add_move(page, &pos, step->move, &style);
        pt_play(&pos, step->move);
    }
    pt_buffer_add_char(page, '\n');
    pt_buffer_add_text(page, tail);
    reparser_start(&r->ordinary, &options);
    const pt_game *game = r->ordinary.batch.record_count == 1 ? reparser_next(&r->ordinary) : NULL;
    return game && !game->broken && game->plies == line->path.plies ? game : NULL;
}

/* Adds the comments that REPARSED has at PLY, or TEXT as a comment if REPARSED is NULL. */
static void add_reparsed_comments(pt_game *game, const pt_game *reparsed, size_t ply, pt_text text)
{
    if (!reparsed)
        pt_game_add_comment(game, text);
    for (size_t i = 0; reparsed && i < reparsed->annotation_count; i++)
        if (reparsed->annotations[i].kind == PT_ANNOTATION_COMMENT &&
            reparsed->annotations[i].ply == ply)
            pt_game_add_comment(game, pt_game_copy_text(game, reparsed->annotations[i].text));
}

/* Warns if the text around the repaired moves, which becomes comments, may contain another game. */
static void report_other_games(const pt_repairer *r, pt_game *game, const pt_game *reparsed)
{
    pt_text place = pt_excerpt(game->text);
    if (r->ordinary.batch.games > 1)
        pt_game_report(
            game, PT_STRAY_TEXT, place,
            "the text around the moves contains another game, which is kept as a comment");
    for (size_t i = 0; reparsed && i < reparsed->diagnostic_count; i++)
        if (reparsed->diagnostics[i].code == PT_STRAY_TEXT)
            pt_game_report(game, PT_STRAY_TEXT, place, "%.*s",
                           PT_TEXT_ARG(reparsed->diagnostics[i].message));
}

static void build_game(pt_repairer *r, pt_reader *reader, pt_text body)
{
    pt_repair_build build = {
        .marker = {.game = &reader->game,
                   .newline = reader->batch->newline,
                   .changes = &r->changes},
        .search = r->search,
        .lines = r->lines,
        .body = body,
        .is_pgn = !is_untagged(reader),
    };
    pt_build_repaired_game(&build);
    pt_buffer_free(&build.marker.scratch);
}

static void build_untagged_game(pt_repairer *r, pt_reader *reader)
{
    pt_game *game = &reader->game;
    pt_text body = body_of(r->lines);
    pt_text head = pt_text_between(game->text.data, body.data);
    pt_text tail = pt_text_between(body.data + body.size, game->text.data + game->text.size);
    const pt_game *reparsed = reparse_with_heading(r, reader, head, tail);
    for (size_t i = 0; reparsed && i < reparsed->tag_count; i++)
        pt_game_set_tag(game, pt_game_copy_text(game, reparsed->tags[i].name),
                        pt_game_copy_text(game, reparsed->tags[i].value));
    if (reparsed)
        game->result = reparsed->result;
    report_other_games(r, game, reparsed);
    add_reparsed_comments(game, reparsed, 0, head);
    build_game(r, reader, body);
    add_reparsed_comments(game, reparsed, game->plies, tail);
    if (!pt_game_is_finished(game) && !game->failed) {
        pt_position last;
        pt_game_position(game, game->plies, &last);
        game->result = pt_forced_result(&last, pt_position_ending(&last));
    }
}

static void add_tail_comments(pt_repairer *r, pt_reader *reader)
{
    pt_glyphs *glyphs = &r->lines[1].glyphs;
    pt_glyphs_read(glyphs, reader->tail, &pt_english, false);
    reader->game.failed |= glyphs->failed;
    for (size_t i = 0; i < glyphs->non_move_count; i++)
        if (glyphs->non_moves[i].kind == PT_NON_MOVE_COMMENT)
            pt_game_add_comment(&reader->game, glyphs->non_moves[i].text);
}

/* Reports the place where the text stops matching legal moves. With keep_broken, keeps the moves
 * before it. */
static void refuse(pt_repairer *r, pt_reader *reader)
{
    pt_game *game = &reader->game;
    pt_damaged_line *line = r->lines;
    pt_best_path *path = &line->path;
    pt_position pos = line->start;
    size_t plies = 0;
    for (size_t i = 0; i < path->accepted; i++) {
        if (pt_arc_plays(path->steps[i].kind)) {
            pt_play(&pos, path->steps[i].move);
            plies++;
        }
    }
    path->accepted = plies ? path->accepted : 0;
    size_t glyph = plies ? path->steps[path->accepted - 1].end : 0;
    const char *at =
        glyph < line->glyphs.count ? line->glyphs.items[glyph].text.data : line->text.data;
    pt_text rest = pt_text_between(at, game->text.data + game->text.size);
    pt_text place = pt_excerpt(rest);
    if (line->glyphs.count > PT_MAX_GLYPHS)
        pt_game_report(game, PT_GAME_TOO_LARGE, place,
                       "the game cannot be repaired: its moves have more than %d characters",
                       PT_MAX_GLYPHS);
    else
        pt_game_report(game, PT_UNREADABLE_MOVE, place,
                       "the game cannot be repaired: from %s's move %ju on, no legal moves are "
                       "close to \"%.*s\"",
                       pt_color_name(pos.turn), (uintmax_t)pos.move_number, PT_TEXT_ARG(place));
    if (!reader->options->keep_broken)
        return;
    if (is_untagged(reader))
        pt_game_add_comment(game, pt_text_between(game->text.data, line->text.data));
    build_game(r, reader, pt_text_between(line->text.data, at));
    pt_game_add_comment(game, rest);
}

/* Whether the moves are just a few words like "a4" in prose, with no move numbers. */
static bool is_accidental_match(const pt_damaged_line *line)
{
    enum {
        FEWEST_PLIES = 6
    };
    if (line->style.has_numbers || line->style.form != PT_FORM_SHORT ||
        line->path.plies >= FEWEST_PLIES)
        return false;
    for (size_t i = 0; i < line->glyphs.non_move_count; i++)
        if (line->glyphs.non_moves[i].kind == PT_NON_MOVE_PROSE)
            return true;
    return false;
}

static bool search_main_line(pt_repairer *r, pt_reader *reader)
{
    pt_damaged_line *line = r->lines;
    bool is_text = is_untagged(reader);
    line->text = reader->movetext;
    line->start = reader->game.start;
    reader->game.failed |= !pt_search_main_line(line, r->search, reader->options->language,
                                                pt_game_has_setup(&reader->game));
    if (is_text && is_accidental_match(line))
        line->path.accepted = 0;
    return !reader->game.failed && line->path.is_whole && line->path.accepted && line->path.plies;
}

static void write_repaired(pt_repairer *r, pt_reader *reader, bool is_found, pt_buffer *out)
{
    pt_game *game = &reader->game;
    bool is_text = is_untagged(reader);
    if (!is_text)
        pt_pgn_read_head_comments(reader);
    if (!is_found) {
        refuse(r, reader);
    } else if (is_text) {
        build_untagged_game(r, reader);
    } else {
        build_game(r, reader, r->lines->text);
        add_tail_comments(r, reader);
    }
    if (!game->failed && (is_found || reader->options->keep_broken))
        pt_pgn_write(out, game, NULL, &r->walk);
}

/* Whether the search found a certain move after the first PLIES, without inventing moves or taking
 * them from a note. If so, the ordinary reader has mistaken damaged moves for prose. */
static bool finds_more_moves(const pt_damaged_line *line, size_t plies)
{
    size_t ply = 0;
    bool is_sure = false;
    for (size_t i = 0; i < line->path.count; i++) {
        const pt_path_step *step = &line->path.steps[i];
        if (step->kind == PT_ARC_MISSING || step->kind == PT_ARC_RENUMBER ||
            (step->kind == PT_ARC_MOVE && line->glyphs.items[step->first].in_note))
            return false;
        if (step->kind == PT_ARC_MOVE && ++ply > plies)
            is_sure |= !step->is_doubtful;
    }
    return is_sure;
}

static void repair_untagged(pt_repairer *r, pt_reader *reader, pt_buffer *out)
{
    size_t before = out->size;
    if (!pt_reader_set_up(reader))
        return;
    ordinary_result plain = read_ordinarily(r, reader, out);
    if (reader->game.broken || (plain.is_valid && !plain.has_unparsed))
        return;
    bool is_found = search_main_line(r, reader);
    if (reader->game.failed ||
        (plain.is_valid && (!is_found || !finds_more_moves(r->lines, plain.plies))))
        return;
    out->size = before;
    reader->game.diagnostic_count = reader->tag_diagnostics;
    write_repaired(r, reader, is_found, out);
}

/* The search cannot tell what a truncated file has lost, or where a variation should close. */
static bool is_repairable(const pt_game *game)
{
    for (size_t i = 0; i < game->diagnostic_count; i++) {
        pt_code code = game->diagnostics[i].code;
        if (code == PT_TRUNCATED || code == PT_UNCLOSED_VARIATION || code == PT_TOO_DEEP)
            return false;
    }
    return game->broken && !game->unplayable;
}

static void repair_tagged(pt_repairer *r, pt_reader *reader, pt_buffer *out)
{
    pt_game *game = &reader->game;
    bool is_usable = pt_reader_need(reader, PT_NEEDS_TREE);
    const pt_format *format = reader->batch->format;
    if (!is_repairable(game) || format->is_binary || format->is_export) {
        if (is_usable)
            pt_pgn_write(out, game, NULL, &r->walk);
        return;
    }
    pt_reader_forget_moves(reader);
    bool is_found = search_main_line(r, reader);
    if (!game->failed)
        write_repaired(r, reader, is_found, out);
}

pt_status pt_repair(pt_repairer *repairer, pt_reader *reader, pt_buffer *out,
                    const pt_changes **changes)
{
    repairer->changes.count = 0;
    *changes = &repairer->changes;
    if (reader->tags_broken)
        return PT_OK;
    if (is_untagged(reader))
        repair_untagged(repairer, reader, out);
    else
        repair_tagged(repairer, reader, out);
    const reparser *ordinary = &repairer->ordinary;
    bool failed = pt_reader_failed(reader) || pt_reader_failed(&ordinary->reader) ||
                  ordinary->batch.failed || ordinary->batch.bytes.failed || repairer->walk.failed ||
                  out->failed;
    return failed ? PT_ERR_MEMORY : PT_OK;
}
