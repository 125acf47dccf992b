#include "format/lines.h"

#include "format/pgn/pgn.h"
#include "format/pgn/syntax.h"
#include "game/result.h"
#include "notation/fen.h"
#include "notation/spell.h"

static bool take_word(pt_text *text, const char *word)
{
    pt_text rest = *text;
    if (!pt_text_is(pt_text_word(&rest), word))
        return false;
    *text = rest;
    return true;
}

static bool is_remark(pt_text line)
{
    return pt_text_starts(line, "#") || pt_text_starts(line, "%") || pt_text_starts(line, ";") ||
           pt_text_starts(line, "//");
}

static bool is_uci_move(pt_text word)
{
    for (size_t i = 0; i < 4 && word.size >= 4; i++)
        if ((unsigned char)(word.data[i] - (i % 2 ? '1' : 'a')) >= 8)
            return false;
    return word.size == 4 || word.size == 5;
}

bool pt_lines_recognise(pt_text head)
{
    const char *end = head.data + head.size;
    const char *at = pt_skip_blanks(head.data, end);
    while (at < end && is_remark(pt_text_between(at, end)))
        at = pt_skip_blanks(pt_line_end(at, end), end);
    pt_text rest = pt_text_between(at, end);
    pt_text command = rest;
    take_word(&command, "position");
    take_word(&command, "fen");
    if (pt_looks_like_fen(command) || take_word(&command, "startpos"))
        return true;
    /* With a number, a result or a comment, moves may run over several lines, as in PGN. */
    for (const char *c = at; c < end; c++)
        if (*c && (strchr(".[{(*", *c) || (*c == '-' && c > at && pt_is_digit(c[-1]))))
            return false;
    return is_uci_move(pt_text_word(&rest));
}

static size_t last_cut(pt_text text, char newline)
{
    const char *found = memrchr(text.data, newline, text.size);
    return found ? (size_t)(found + 1 - text.data) : 0;
}

static size_t first_cut(pt_text text, char newline)
{
    const char *found = memchr(text.data, newline, text.size);
    return found ? (size_t)(found + 1 - text.data) : 0;
}

static void split_lines(pt_batch *batch)
{
    const char *end = batch->marks.text.data + batch->marks.text.size;
    for (const char *at = pt_skip_blanks(batch->marks.text.data, end); at < end;) {
        const char *line_end = pt_marks_next(&batch->marks, PT_MARK_NEWLINE, at);
        pt_text line = pt_text_trim(pt_text_between(at, line_end));
        if (!is_remark(line))
            pt_batch_add_record(batch, line, false);
        at = pt_skip_blanks(line_end, end);
    }
}

static void split_nothing(pt_batch *batch)
{
    const char *end = batch->marks.text.data + batch->marks.text.size;
    pt_batch_add_record(batch, pt_text_between(pt_skip_blanks(batch->marks.text.data, end), end),
                        false);
}

/* Takes the FEN from the front of *REST: all before the word "moves". */
static pt_text take_fen(pt_text *rest)
{
    pt_text fen = pt_text_trim(*rest);
    for (pt_text word; (word = pt_text_word(rest)).size && !memchr(word.data, '"', word.size);)
        if (pt_text_is(word, "moves"))
            return pt_text_trim(pt_text_between(fen.data, word.data));
    *rest = pt_text_after(*rest, rest->size);
    return fen;
}

static void read_position(pt_reader *reader, pt_text text)
{
    pt_game *game = &reader->game;
    pt_fen fen;
    /* A FEN with a fault stays as it is, for pt_reader_set_up to report. */
    if (pt_fen_parse(text, reader->options->variant, &fen, NULL) == PT_OK) {
        pt_text operations = fen.rest;
        while (pt_text_take(&operations, ";"))
            operations = pt_text_trim(operations);
        if (operations.size)
            pt_game_set_tag(game, PT_TEXT(PT_OPERATIONS_TAG), operations);
        char sound[PT_FEN_ROOM];
        if (fen.mended)
            text = pt_text_trim(pt_text_between(text.data, fen.rest.data));
        else
            text = pt_game_keep(game, pt_text_between(sound, pt_spell_fen(sound, &fen.pos)));
        if (fen.pos.variant != PT_CHESS)
            pt_game_set_tag(game, PT_TEXT("Variant"), pt_text_of(pt_variant_tag(fen.pos.variant)));
    }
    pt_game_set_tag(game, PT_TEXT("FEN"), text);
}

static void read_tags(pt_reader *reader)
{
    pt_text rest = reader->game.text;
    take_word(&rest, "position");
    if (take_word(&rest, "fen") || pt_looks_like_fen(rest)) {
        read_position(reader, take_fen(&rest));
    } else {
        take_word(&rest, "startpos");
        take_word(&rest, "moves");
    }
    reader->movetext = rest;
    if (pt_ends_with_result(rest)) {
        pt_text last = pt_text_trim(rest);
        const char *space = memrchr(last.data, ' ', last.size);
        pt_result_parse(space ? pt_text_between(space, last.data + last.size) : last,
                        &reader->game.result);
    }
}

static void read_moves(pt_reader *reader, pt_needs needs)
{
    if (pt_reader_set_up(reader))
        pt_movetext_read(reader, needs);
}

const pt_format pt_format_lines = {
    .name = "lines",
    .last_cut = last_cut,
    .first_cut = first_cut,
    .split = split_lines,
    .read_tags = read_tags,
    .read_moves = read_moves,
};

const pt_format pt_format_argument = {
    .name = "argument",
    .split = split_nothing,
    .read_tags = read_tags,
    .read_moves = read_moves,
};

void pt_uci_line_write(pt_buffer *out, const pt_game *game)
{
    if (pt_game_has_setup(game)) {
        pt_buffer_add_string(out, "fen ");
        pt_add_fen(out, &game->start);
        pt_buffer_add_string(out, game->plies ? " moves " : " moves");
    }
    char *to = pt_buffer_reserve(out, 6 * game->plies + 1);
    if (!to)
        return;
    for (size_t i = 0; i < game->plies; i++) {
        to = pt_spell_uci(to, game->moves[i], game->start.variant);
        *to++ = ' ';
    }
    to -= game->plies > 0;
    *to++ = '\n';
    pt_buffer_commit(out, to);
}

void pt_fen_lines_write(pt_buffer *out, const pt_game *game, size_t first, size_t last, bool epd)
{
    last = PT_MIN(last, game->plies);
    if (first > last)
        return;
    pt_text operations = epd && first == 0 ? pt_game_tag(game, PT_OPERATIONS_TAG) : PT_TEXT("");
    char *to = pt_buffer_reserve(out, (last - first + 1) * PT_FEN_ROOM + operations.size);
    if (!to)
        return;
    pt_position pos;
    pt_fen_writer writer;
    pt_game_position(game, first, &pos);
    pt_fen_writer_start(&writer, &pos);
    for (size_t ply = first;; ply++) {
        to = pt_fen_writer_spell(to, &writer, !epd);
        if (PT_UNLIKELY(operations.size) && ply == 0) {
            *to++ = ' ';
            memcpy(to, operations.data, operations.size);
            to += operations.size;
        }
        *to++ = '\n';
        if (ply == last)
            break;
        pt_fen_writer_play(&writer, game->moves[ply]);
    }
    pt_buffer_commit(out, to);
}
