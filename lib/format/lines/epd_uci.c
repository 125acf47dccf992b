#include "format/lines/epd_uci.h"

#include "format/pgn/languages.h"
#include "format/pgn/pgn.h"
#include "format/pgn/syntax.h"
#include "format/table/csv.h"
#include "format/table/fen_row.h"
#include "format/table/puzzle_row.h"
#include "game/result.h"
#include "notation/fen.h"
#include "notation/move_spec.h"
#include "notation/squares.h"

enum {
    MAX_HEADINGS = 20 /* lines of title and header above a list */
};

static bool take_word(pt_text *text, const char *word)
{
    /* Most lines begin with a board, which is long, and need not be scanned. */
    if (text->size && pt_is_alphanumeric(text->data[0]) && text->data[0] != word[0])
        return false;
    pt_text rest = *text;
    if (!pt_text_is(pt_fen_take_word(&rest), word))
        return false;
    *text = rest;
    return true;
}

/* A comment, or an empty row of a table. */
static bool is_comment_line(pt_text line)
{
    return pt_text_starts(line, "#") || pt_text_starts(line, "%") || pt_text_starts(line, ";") ||
           pt_text_starts(line, "//") || pt_text_starts(line, "```") ||
           (line.size && pt_csv_is_empty_row(line));
}

/* Takes the next line that is neither empty nor a remark; empty at the end of *TEXT. */
static pt_text take_line(pt_text *text)
{
    const char *end = text->data + text->size;
    pt_text line;
    do {
        const char *at = pt_skip_blanks(text->data, end);
        line = pt_text_between(at, pt_line_end(at, end));
        *text = pt_text_between(line.data + line.size, end);
    } while (is_comment_line(line));
    return line;
}

static bool is_position(pt_text line)
{
    if (pt_is_fen_row(line))
        return true;
    take_word(&line, "position");
    take_word(&line, "fen");
    return pt_looks_like_fen(line) || take_word(&line, "startpos");
}

static bool has_square(pt_text word)
{
    for (size_t i = 1; i < word.size; i++)
        if ((unsigned char)(word.data[i - 1] - 'a') < 8 && (unsigned char)(word.data[i] - '1') < 8)
            return true;
    return false;
}

bool pt_line_may_be_position(pt_text line)
{
    pt_text rest = line;
    pt_text first = pt_text_word(&rest);
    return has_square(first) || has_square(pt_text_word(&rest)) || pt_text_starts(first, "1.") ||
           is_position(line);
}

/* A title or a header. */
static bool is_heading(pt_text line)
{
    return line.size && line.data[0] != '[' && line.data[0] != '{' &&
           !pt_line_may_be_position(line);
}

/* Whether LINE starts with several ranks of a board, and so must be reported if it is no FEN. */
static bool is_damaged_board(pt_text line)
{
    pt_text word = pt_text_word(&line);
    size_t slashes = 0;
    for (size_t i = 0; i < word.size && !strchr(":.,;", word.data[i]); i++)
        slashes += word.data[i] == '/';
    return slashes > 2;
}

/* A number, a result, a comment or a variation. */
static bool has_pgn_sign(pt_text line)
{
    for (size_t i = 0; i < line.size; i++) {
        char c = line.data[i];
        if (c && (strchr(".[{(*", c) || (c == '-' && i && pt_is_digit(line.data[i - 1]))))
            return true;
    }
    return false;
}

static bool opens_game(pt_text line)
{
    pt_text word = pt_text_word(&line);
    pt_position start;
    pt_position_start(&start, PT_CHESS);
    pt_move move = PT_NO_MOVE;
    return pt_looks_like_uci(word) && pt_move_parse(&start, &pt_english, word, &move) == PT_OK;
}

/* Whether HEAD has one game on each line. If it has move numbers or results, it may be PGN with
 * games of several lines, so then each line must start with a legal first move. If only the last
 * line has a result, all lines are one game. */
static bool is_uci_list(pt_text head)
{
    size_t lines = 0;
    size_t with_signs = 0;
    bool all_open = true;
    bool last_closes = false;
    for (pt_text line; (line = take_line(&head)).size; lines++) {
        with_signs += has_pgn_sign(line);
        all_open = all_open && opens_game(line);
        last_closes = pt_ends_with_result(line);
    }
    return !with_signs || (all_open && lines > 1 && !(with_signs == 1 && last_closes));
}

static bool recognize(pt_text head)
{
    pt_text rest = head;
    pt_text first = take_line(&rest);
    if (is_position(first))
        return true;
    /* A list may start with headings, or with one damaged line. */
    pt_text line = is_heading(first) || !has_pgn_sign(first) ? take_line(&rest) : first;
    bool has_header = pt_is_fen_header(first);
    for (size_t i = 1; i < MAX_HEADINGS && is_heading(line); i++) {
        has_header |= pt_is_fen_header(line);
        line = take_line(&rest);
    }
    if (is_position(line)) {
        pt_text next = take_line(&rest);
        return has_header || !next.size || is_position(next);
    }
    return pt_looks_like_uci(pt_text_word(&first)) && is_uci_list(head);
}

/* The header among the first lines of HEAD, or an empty text. */
static pt_text find_header(pt_text head)
{
    pt_text line = take_line(&head);
    for (size_t i = 0; i < MAX_HEADINGS && is_heading(line); i++, line = take_line(&head))
        if (pt_is_fen_header(line))
            return line;
    return PT_TEXT("");
}

/* Every line that is no heading is a boundary. A heading is not, since it is a title at the top of
 * a file, and an error anywhere else. */
static bool is_sync_point(const char *line, const char *end)
{
    const char *line_end = pt_line_end(line, end);
    pt_text text = pt_text_between(pt_skip_blanks(line, line_end), line_end);
    return line_end < end && text.size && !is_comment_line(text) && !is_heading(text);
}

static size_t last_sync_point(pt_text text, char newline)
{
    const char *at = text.data + text.size;
    while ((at = memrchr(text.data, newline, (size_t)(at - text.data))))
        if (is_sync_point(at + 1, text.data + text.size))
            return (size_t)(at + 1 - text.data);
    return 0;
}

static size_t next_line(pt_text text, char newline)
{
    const char *found = memchr(text.data, newline, text.size);
    return found ? (size_t)(found + 1 - text.data) : 0;
}

static size_t first_sync_point(pt_text text, char newline)
{
    for (size_t at = 0, step; (step = next_line(pt_text_after(text, at), newline));) {
        at += step;
        if (is_sync_point(text.data + at, text.data + text.size))
            return at;
    }
    return 0;
}

void pt_epd_uci_split(pt_batch *batch)
{
    pt_text text = batch->index.text;
    const char *end = text.data + text.size;
    size_t titles = 0;
    bool is_at_top = batch->is_first;
    for (const char *at = pt_skip_blanks(text.data, end); at < end;) {
        if (!is_at_top && !pt_batch_mark_boundary(batch, at, at))
            return;
        const char *line_end = pt_structural_next(&batch->index, PT_CHAR_NEWLINE, at);
        pt_text line = pt_text_trim(pt_text_between(at, line_end));
        at = pt_skip_blanks(line_end, end);
        if (is_comment_line(line))
            continue;
        bool is_text = is_heading(line);
        is_at_top = is_at_top && is_text && !is_damaged_board(line) && titles++ < MAX_HEADINGS;
        /* The header is repeated where tables were joined. */
        if (!is_at_top && !(is_text && pt_is_fen_header(line)))
            pt_batch_add_record(batch, line, false);
    }
    /* Text with no position under it is no title. */
    if (is_at_top && titles && batch->is_last)
        pt_batch_add_record(batch, pt_text_trim(text), true);
}

static void split_argument(pt_batch *batch)
{
    const char *end = batch->index.text.data + batch->index.text.size;
    pt_batch_add_record(batch, pt_text_between(pt_skip_blanks(batch->index.text.data, end), end),
                        false);
}

static bool starts_numbered_move(pt_text text)
{
    uint64_t number = 0;
    size_t dots = 0;
    return pt_take_move_number(&text, &number, &dots) && dots && pt_text_trim(text).size;
}

/* Takes the FEN from the front of *REST: all before the word "moves" or a move number, unless that
 * stands among the operations of an EPD. */
static pt_text take_fen(pt_text *rest)
{
    enum {
        EPD_FIELDS = 4
    };
    pt_text fen = pt_text_trim(*rest);
    size_t fields = 0;
    for (pt_text word;
         (word = pt_fen_take_word(rest)).size && !memchr(word.data, '"', word.size);) {
        if (pt_text_is(word, "moves"))
            return pt_text_trim(pt_text_between(fen.data, word.data));
        pt_text onward = pt_text_between(word.data, fen.data + fen.size);
        if (fields >= EPD_FIELDS && starts_numbered_move(onward)) {
            *rest = onward;
            return pt_text_trim(pt_text_between(fen.data, word.data));
        }
        if (++fields > EPD_FIELDS && pt_is_letter(word.data[0]))
            break;
    }
    *rest = pt_text_after(*rest, rest->size);
    return fen;
}

static void read_position(pt_reader *reader, pt_text text)
{
    pt_game *game = &reader->game;
    pt_fen fen;
    /* An invalid FEN stays as it is, so that pt_reader_set_up reports it. */
    if (pt_fen_parse(text, reader->options->variant, &fen, NULL) == PT_OK) {
        pt_text operations = fen.rest;
        while (pt_text_take(&operations, ";"))
            operations = pt_text_trim(operations);
        if (operations.size)
            pt_game_set_tag(game, PT_TEXT(PT_OPERATIONS_TAG), operations);
        char normalized[PT_FEN_SIZE];
        if (fen.repaired)
            text = pt_text_trim(pt_text_between(text.data, fen.rest.data));
        else
            text = pt_game_copy_text(
                game, pt_text_between(normalized, pt_start_fen_format(normalized, &fen.pos)));
        if (fen.pos.variant != PT_CHESS)
            pt_game_set_tag(game, PT_TEXT("Variant"), pt_text_of(pt_variant_tag(fen.pos.variant)));
    }
    pt_game_set_tag(game, PT_TEXT("FEN"), text);
}

/* The index of the cell of LINE that HEADER calls "FEN", or SIZE_MAX. */
static size_t fen_column(pt_text header, pt_text line, char separator)
{
    size_t found = SIZE_MAX;
    for (size_t i = 0; header.size; i++, pt_csv_take(&line, separator)) {
        pt_text name = pt_text_trim(pt_csv_take(&header, separator).text);
        if (pt_text_is_caseless(name, "fen") ||
            (found == SIZE_MAX && pt_text_is_caseless(name, "epd")))
            found = i;
    }
    /* R writes row names in a first column that has no name. */
    return found + (found != SIZE_MAX && line.size);
}

/* Where a row has several FENs, the header tells which is meant. Returns false if it does not. */
static bool split_by_header(pt_text header, pt_text line, pt_buffer *fen, pt_buffer *others)
{
    enum {
        SLASHES_IN_TWO_FENS = 14
    };
    if (!header.size)
        return false;
    size_t slashes = 0;
    for (size_t i = 0; i < line.size; i++)
        slashes += line.data[i] == '/';
    const char *separator = PT_CSV_SEPARATORS;
    while (*separator && !memchr(header.data, *separator, header.size))
        separator++;
    if (slashes < SLASHES_IN_TWO_FENS || !*separator)
        return false;
    size_t column = fen_column(header, line, *separator);
    for (size_t i = 0; line.size; i++) {
        pt_csv_cell cell = pt_csv_take(&line, *separator);
        cell.text = pt_text_trim(cell.text);
        bool is_fen = i == column && pt_looks_like_fen(cell.text);
        if (!is_fen && cell.text.size && others->size)
            pt_buffer_add_string(others, ", ");
        pt_csv_add_unquoted(is_fen ? fen : others, cell);
    }
    others->size = fen->size ? others->size : 0;
    return fen->size > 0;
}

/* Keeps the other cells of a table's row in a tag, and returns the cell with the FEN. */
static pt_text read_row(pt_game *game, pt_text header)
{
    pt_buffer fen = {0};
    pt_buffer others = {0};
    if (!split_by_header(header, game->text, &fen, &others))
        pt_fen_row_split(game->text, &fen, &others);
    if (others.size)
        pt_game_set_tag(game, PT_TEXT(PT_COLUMNS_TAG),
                        pt_game_copy_text(game, pt_buffer_text(&others)));
    pt_text cell = pt_game_copy_text(game, pt_buffer_text(&fen));
    game->failed |= fen.failed || others.failed;
    pt_buffer_free(&fen);
    pt_buffer_free(&others);
    return cell;
}

/* Reads the position that REST starts with, if any, and takes what follows as the moves. */
static void read_line(pt_reader *reader, pt_text rest)
{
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
        last = space ? pt_text_between(space, last.data + last.size) : last;
        if (pt_irregular_result(last))
            pt_game_set_result(&reader->game, last);
        pt_result_parse(last, &reader->game.result);
    }
}

static void read_tags(pt_reader *reader)
{
    pt_text line = reader->game.text;
    if (pt_is_fen_row(line)) {
        pt_text fen = PT_TEXT("");
        if (pt_puzzle_row_read(&reader->game, reader->batch->header, &reader->scratch, &fen,
                               &reader->movetext)) {
            read_position(reader, fen);
            return;
        }
        /* Messages point into the line, so the moves of a cell are taken from there. */
        pt_text cell = read_row(&reader->game, reader->batch->header);
        const char *in_line = pt_text_find(line, cell);
        line = in_line ? (pt_text){in_line, cell.size} : cell;
    }
    read_line(reader, line);
}

/* An argument is no row of a table: in "FEN, 1. e4", all that follows the comma must be moves. */
static void read_argument(pt_reader *reader)
{
    pt_text text = reader->game.text;
    pt_text rest = text;
    /* The text ends with the NUL of the batch's padding. */
    pt_text first = pt_csv_take(&rest, text.data[strcspn(text.data, PT_CSV_SEPARATORS)]).text;
    if (!pt_is_fen_row(text) || !pt_looks_like_fen(first)) {
        read_line(reader, text);
        return;
    }
    read_position(reader, pt_text_trim(first));
    reader->movetext = rest;
}

static void read_moves(pt_reader *reader, pt_needs needs)
{
    if (pt_reader_set_up(reader))
        pt_movetext_read(reader, needs);
}

const pt_format pt_format_epd_uci = {
    .is_line_list = true,
    .recognize = recognize,
    .find_header = find_header,
    .last_sync_point = last_sync_point,
    .first_sync_point = first_sync_point,
    .skip_oversize = next_line,
    .split = pt_epd_uci_split,
    .read_tags = read_tags,
    .read_moves = read_moves,
};

const pt_format pt_format_argument = {
    .split = split_argument,
    .read_tags = read_argument,
    .read_moves = read_moves,
};
