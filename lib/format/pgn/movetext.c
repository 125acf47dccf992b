/* The general parser for PGN movetext: the loop over its tokens, and move numbers, comments,
 * variations, NAGs and results. Moves are parsed in movetext_move.c and movetext_fast.c. */
#include "format/pgn/parser.h"
#include "format/pgn/syntax.h"
#include "game/result.h"
#include "notation/result_verbs.h"
#include "notation/words.h"

static pt_text rest_of(const pt_parser *parser)
{
    return pt_text_between(parser->at, parser->end);
}

static pt_text here(const pt_parser *parser)
{
    return (pt_text){parser->at, 1};
}

/* Consumes the comment or escape line at the current position, and returns the comment's text. */
static pt_text take_comment(pt_parser *parser)
{
    const char *open = parser->at;
    if (*open != '{') {
        parser->at = pt_line_end(open, parser->end);
        return pt_text_between(open + 1, *open == '%' ? open + 1 : parser->at);
    }
    const char *close = memchr(open, '}', (size_t)(parser->end - open));
    if (!close) {
        pt_game_report(parser->game, PT_UNCLOSED_COMMENT, here(parser),
                       "this comment is never closed");
        return PT_TEXT("");
    }
    pt_text text = pt_text_between(open + 1, close);
    const char *inner = memchr(text.data, '{', text.size);
    if (inner)
        pt_game_report(parser->game, PT_BRACE_IN_COMMENT, (pt_text){inner, 1},
                       "this { is inside a comment; if a } is missing before it, moves were read "
                       "as a comment");
    parser->at = close + 1;
    return text;
}

static bool at_comment(const pt_parser *parser)
{
    char c = *parser->at;
    return c == '{' || c == ';' ||
           (c == '%' && pt_starts_line(parser->game->text.data, parser->at));
}

static void report_depth(pt_parser *parser)
{
    pt_game_report(parser->game, PT_TOO_DEEP, here(parser),
                   "variations are nested more than %d deep", PT_MAX_DEPTH);
}

static void report_unclosed(pt_parser *parser, const char *open)
{
    pt_game_report(parser->game, PT_UNCLOSED_VARIATION, (pt_text){open, 1},
                   "this variation is never closed");
}

static void skip_variation(pt_parser *parser)
{
    const char *open = parser->at;
    size_t depth = 0;
    while (parser->at < parser->end && !parser->game->broken) {
        if (at_comment(parser)) {
            take_comment(parser);
            continue;
        }
        if (*parser->at == '(' && ++depth > PT_MAX_DEPTH)
            report_depth(parser);
        if (*parser->at++ == ')' && --depth == 0)
            return;
    }
    if (!parser->game->broken)
        report_unclosed(parser, open);
    parser->at = open;
}

static void open_variation(pt_parser *parser)
{
    pt_line_stack *lines = parser->lines;
    pt_game *game = parser->game;
    if (lines->depth == PT_MAX_DEPTH) {
        report_depth(parser);
        return;
    }
    if (!lines->line.has_moves) {
        /* Skip the variation to see if it is also nested too deeply, which is the more useful
         * error. */
        const char *open = parser->at;
        skip_variation(parser);
        parser->at = open;
        if (!game->broken)
            pt_game_report(game, PT_MISPLACED_VARIATION, here(parser),
                           "this variation has no move before it");
        return;
    }
    if (!lines->depth) {
        for (; parser->before_ply + 1 < game->plies; parser->before_ply++)
            pt_play(&lines->line.before, game->moves[parser->before_ply]);
        parser->outermost = parser->at;
        parser->main_offset = parser->number_offset;
    }
    game->failed |= !pt_line_stack_push(lines);
    pt_game_add_annotation(game, PT_VARIATION_START, 0);
    parser->at++;
}

static void close_variation(pt_parser *parser)
{
    if (parser->lines->depth) {
        pt_line_stack_pop(parser->lines);
        pt_game_add_annotation(parser->game, PT_VARIATION_END, 0);
        if (!parser->lines->depth)
            parser->number_offset = parser->main_offset;
    } else {
        pt_game_report(parser->game, PT_STRAY_PARENTHESIS, here(parser),
                       "this ) has no matching (");
    }
    parser->at++;
}

/* Consumes a move number written as "12)" or "12:". It must be the expected number, and must be
 * outside variations, where ")" has another meaning. */
static bool take_list_number(pt_parser *parser)
{
    pt_text rest = rest_of(parser);
    pt_text digits = pt_take_digits(&rest);
    uint64_t number = 0;
    if (parser->lines->depth || !pt_text_to_unsigned(digits, &number) ||
        number != parser->lines->line.after.move_number + parser->number_offset ||
        !(pt_text_take(&rest, ")") || pt_text_take(&rest, ":")))
        return false;
    parser->at = rest.data;
    return true;
}

static bool take_number(pt_parser *parser)
{
    pt_text rest = rest_of(parser);
    uint64_t number = 0;
    size_t dots = 0;
    if (!pt_take_move_number(&rest, &number, &dots))
        return false;
    const pt_position *pos = &parser->lines->line.after;
    uint64_t expected = pos->move_number + parser->number_offset;
    pt_text text = pt_text_between(parser->at, rest.data);
    /* A wrong number without a dot may be what is left of a damaged move. */
    if (!dots && number != expected)
        return false;
    /* Some programs number the result as if it were a move. */
    bool has_move = pt_skip_blanks(rest.data, parser->end) < parser->end;
    if (number && has_move && number != expected) {
        /* When the correct numbers resume after one wrong number, do not warn a second time. */
        if (number != pos->move_number)
            pt_game_report(parser->game, PT_MOVE_NUMBER, text,
                           "this move has the number %ju, but %ju was expected", (uintmax_t)number,
                           (uintmax_t)expected);
        parser->number_offset = number - pos->move_number;
    } else if (number && has_move && dots >= 3 && pos->turn == PT_WHITE) {
        pt_game_report(parser->game, PT_MOVE_NUMBER, text,
                       "the dots after this number mean a move by Black, but White is to move");
    }
    parser->at = rest.data;
    return true;
}

/* Consumes a result. Inside a variation it is the annotator's evaluation, and becomes a comment. */
static bool take_result(pt_parser *parser)
{
    pt_text rest = rest_of(parser);
    pt_result result = PT_UNFINISHED;
    if (!pt_result_take(&rest, &result))
        return false;
    pt_text text = pt_text_between(parser->at, rest.data);
    if (!parser->lines->depth && pt_skip_blanks(rest.data, parser->end) < parser->end) {
        pt_game_report(parser->game, PT_MOVES_AFTER_RESULT, text,
                       "there are more moves after this result");
        return true;
    }
    if (parser->comments && parser->lines->depth && !pt_text_is(text, "*"))
        pt_game_add_comment(parser->game, text);
    parser->at = rest.data;
    return true;
}

/* Whether the next word is a piece letter that is separated from its square. On its own, "N" marks
 * a novelty and "D" a diagram. But "N f3" may be a knight's move, and reading it as a NAG and the
 * pawn move f3 would be a silent error. */
static bool may_be_piece_letter(const pt_parser *parser)
{
    pt_text rest = rest_of(parser);
    pt_text letter = pt_text_word(&rest);
    pt_role role = pt_take_role(parser->syntax.language, &letter);
    if (!role || letter.size)
        return false;
    const char *before = parser->at;
    while (before > parser->reader->movetext.data && pt_is_space(before[-1]))
        before--;
    bool may_be_cut = !parser->reader->record->has_result && !pt_text_trim(rest).size;
    if (!parser->lines->line.has_moves || before[-1] == '.' || may_be_cut)
        return true;
    pt_move_spec spec;
    pt_move move = PT_NO_MOVE;
    rest = pt_text_trim(rest);
    if (!pt_move_spec_take(parser->syntax.language, &rest, &spec) || spec.role != PT_PAWN)
        return false;
    spec.role = role;
    spec.from = PT_ALL_SQUARES;
    return pt_move_spec_resolve(&parser->lines->line.after, &spec, &move) != PT_ERR_ILLEGAL;
}

static bool take_symbol(pt_parser *parser)
{
    pt_text rest = rest_of(parser);
    unsigned nag = 0;
    pt_move_spec spec = {0};
    if (!may_be_piece_letter(parser) && pt_take_nag(&rest, &nag)) {
        if (parser->comments)
            pt_game_add_annotation(parser->game, PT_ANNOTATION_NAG, nag);
    } else if (!pt_text_take(&rest, ",") &&
               !(parser->lines->line.has_moves && pt_take_move_signs(&rest, &spec))) {
        return false;
    }
    parser->at = rest.data;
    return true;
}

/* Consumes words such as "White resigns" between the last move and the result, as a comment. */
static bool take_result_words(pt_parser *parser)
{
    if (!parser->game->tag_count || !parser->reader->record->has_result ||
        !parser->reader->batch->format->is_pgn)
        return false;
    pt_text text = pt_text_trim(rest_of(parser));
    pt_text words = {text.data, text.size - pt_text_ends(text, ".")};
    pt_color side = PT_WHITE;
    bool names_side = pt_take_side(&words, &side, NULL);
    pt_text word = pt_text_word(&words);
    words = pt_text_trim(words);
    for (const pt_result_verb *verb = pt_result_verbs; verb->words; verb++) {
        if (verb->is_final && pt_word_in_list(word, verb->words) &&
            (!names_side || verb->kind == PT_SAYS_LOSES) &&
            (!words.size || (verb->followers && pt_word_in_list(words, verb->followers)))) {
            if (parser->comments)
                pt_game_add_comment(parser->game, text);
            parser->at = parser->end;
            return true;
        }
    }
    return false;
}

static void report_unreadable(pt_parser *parser)
{
    pt_text rest = rest_of(parser);
    pt_text word = pt_text_word(&rest);
    if (pt_parser_at_input_end(parser, rest.data))
        pt_game_report(parser->game, PT_TRUNCATED, word, "the input ends inside \"%.*s\"",
                       PT_TEXT_ARG(pt_excerpt(word)));
    else
        pt_game_report(parser->game, PT_UNREADABLE_MOVE, word,
                       "\"%.*s\" is not a move; expected %s's move %ju",
                       PT_TEXT_ARG(pt_excerpt(word)), pt_color_name(parser->lines->line.after.turn),
                       (uintmax_t)(parser->lines->line.after.move_number + parser->number_offset));
}

/* The order of the attempts matters: "0-0" starts like a result and like a move number, and the NAG
 * "--+" starts like a null move. */
static bool take_word(pt_parser *parser)
{
    if (pt_is_letter(*parser->at))
        return pt_movetext_take_move(parser) || take_symbol(parser);
    if (pt_is_digit(*parser->at))
        return take_result(parser) || pt_movetext_take_move(parser) || take_number(parser) ||
               take_list_number(parser);
    return take_result(parser) || take_symbol(parser) || pt_movetext_take_move(parser) ||
           take_number(parser);
}

static void take_token(pt_parser *parser)
{
    char c = *parser->at;
    if (at_comment(parser)) {
        pt_text text = take_comment(parser);
        if (parser->comments)
            pt_game_add_comment(parser->game, text);
    } else if (c == '(' && !pt_text_starts(rest_of(parser), "(e.p.)") &&
               !pt_text_starts(rest_of(parser), "(ep)")) {
        (parser->variations ? open_variation : skip_variation)(parser);
    } else if (c == ')') {
        close_variation(parser);
    } else if (c == '}') {
        pt_game_report(parser->game, PT_STRAY_BRACE, here(parser), "this } has no matching {");
        parser->at++;
    } else if (!take_word(parser) && !take_result_words(parser)) {
        report_unreadable(parser);
    }
}

static bool callback_allows(pt_parser *parser)
{
    pt_reader *reader = parser->reader;
    if (!reader->on_position || parser->game->plies < parser->next_callback)
        return true;
    size_t more = reader->on_position(reader->on_position_context, &parser->lines->line.after,
                                      parser->game->plies);
    parser->next_callback += PT_MIN(more, PT_MAX_PLIES);
    reader->stopped = more == 0;
    return !reader->stopped;
}

static void parse(pt_parser *parser)
{
    pt_game *game = parser->game;
    pt_line_stack_start(parser->lines, &game->start);
    parser->lines->line.before = game->start;
    bool is_fast =
        !parser->reader->options->no_fast_path && parser->syntax.language == &pt_english &&
        !parser->syntax.take && !parser->lower_case &&
        (pt_has_standard_moves(game->start.variant) || pt_has_general_moves(game->start.variant));
    while (!game->broken && !game->failed && callback_allows(parser)) {
        if (is_fast) {
            pt_movetext_fast_path(parser);
            if (game->plies >= parser->next_callback)
                continue;
        }
        parser->at = pt_skip_blanks(parser->at, parser->end);
        if (parser->at == parser->end)
            break;
        take_token(parser);
    }
    if (parser->lines->depth && !game->broken && !game->failed)
        report_unclosed(parser, parser->outermost);
}

/* Whether TEXT has something like a piece move with a capital letter, such as "Nf3" or "Bx". */
static bool has_capital_piece(pt_text text)
{
    for (size_t i = 0; i + 2 < text.size; i++) {
        const char *c = &text.data[i];
        if (pt_is_upper(c[0]) && pt_role_of_letter(c[0]) && pt_is_lower(c[1]) &&
            (pt_is_digit(c[2]) || c[1] == 'x'))
            return true;
    }
    return false;
}

void pt_movetext_reset(pt_reader *reader, size_t annotations, size_t diagnostics)
{
    pt_game *game = &reader->game;
    game->plies = 0;
    game->annotation_count = annotations;
    game->diagnostic_count = diagnostics;
    game->broken = reader->stopped = false;
}

pt_parser pt_movetext_parse(pt_reader *reader, pt_needs needs, const pt_move_syntax *syntax)
{
    pt_game *game = &reader->game;
    const size_t annotations = game->annotation_count;
    const size_t diagnostics = game->diagnostic_count;
    for (bool lower_case = false;; lower_case = true) {
        pt_parser parser = {
            .reader = reader,
            .game = game,
            .lines = &reader->lines,

            .syntax = *syntax,
            .at = reader->movetext.data,
            .end = reader->movetext.data + reader->movetext.size,
            .comments = pt_needs_all(needs, PT_NEEDS_COMMENTS),
            .variations = pt_needs_all(needs, PT_NEEDS_VARIATIONS),
            .next_callback = reader->on_position ? 0 : SIZE_MAX,
            .lower_case = lower_case,
        };
        parse(&parser);
        if (lower_case || !parser.saw_lower_case || has_capital_piece(reader->movetext))
            return parser;
        pt_movetext_reset(reader, annotations, diagnostics);
    }
}
