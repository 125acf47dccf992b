/* The general parser for one move of PGN movetext. It accepts every spelling, and reports the
 * errors and warnings about a move. The fast path hands over any move that it is not sure of. */
#include "format/pgn/parser.h"
#include "format/pgn/syntax.h"
#include "notation/move_write.h"
#include "rules/variant_moves.h"

bool pt_parser_at_input_end(const pt_parser *parser, const char *at)
{
    const pt_batch *batch = parser->reader->batch;
    return batch->is_last && at == parser->game->text.data + parser->game->text.size &&
           at == batch->bytes.data + batch->bytes.size && batch->format->is_pgn;
}

/* Returns the move with its number, such as "14. O-O", as the user wrote it. The string is in the
 * reader's scratch buffer, and is valid until the next call. */
static const char *name_move(pt_parser *parser, const pt_position *pos, pt_text text)
{
    pt_buffer *scratch = &parser->reader->scratch;
    pt_position numbered = *pos;
    numbered.move_number += (uint32_t)parser->number_offset;
    scratch->size = 0;
    pt_add_move_number(scratch, &numbered);
    pt_buffer_add_text(scratch, pt_excerpt(text));
    return pt_buffer_string(scratch);
}

static void report_move_error(pt_parser *parser, pt_text text, const pt_move_spec *spec,
                              const pt_move_list *matches)
{
    const pt_position *pos = &parser->lines->line.after;
    pt_buffer *message = &parser->reader->scratch;
    pt_code code = matches->count ? PT_AMBIGUOUS_MOVE : PT_ILLEGAL_MOVE;
    name_move(parser, pos, text);
    if (matches->count == 4U + pt_variants[pos->variant].king_promotion &&
        pt_move_promotion(matches->moves[0]) && !spec->promotion) {
        code = PT_MISSING_PROMOTION;
        pt_buffer_add_string(message, " does not say what the pawn becomes");
    } else {
        pt_buffer_add_string(message, matches->count ? " is ambiguous: " : " is illegal: ");
        pt_move_spec_explain(pos, spec, parser->syntax.language, message);
    }
    pt_game_report(parser->game, code, text, "%s", pt_buffer_string(message));
}

/* Parses TEXT as if its first letter, a lowercase "b", were the "B" of a bishop. */
static bool read_as_bishop(pt_text text, size_t *size, pt_move_spec *spec)
{
    char copy[16] = "B";
    pt_text rest = {copy, PT_MIN(text.size, sizeof copy)};
    if (!pt_text_starts(text, "b"))
        return false;
    memcpy(copy + 1, text.data + 1, rest.size - 1);
    if (!pt_move_spec_take(&pt_english, &rest, spec) || spec->role != PT_BISHOP)
        return false;
    spec->odd_case = true;
    *size = (size_t)(rest.data - copy);
    return true;
}

/* A lowercase "b" normally starts a pawn move, but in a game that writes all pieces in lowercase it
 * can also be a bishop. If only the bishop's move is legal in such a game, this function replaces
 * *TEXT, *SPEC and *MATCHES with it. Returns false if both moves are legal. */
static bool consider_bishop(pt_parser *parser, pt_text *text, pt_move_spec *spec,
                            pt_move_list *matches)
{
    pt_move_spec bishop;
    size_t size = 0;
    if ((matches->count && !parser->lower_case) || parser->syntax.language != &pt_english ||
        !read_as_bishop(pt_text_between(text->data, parser->end), &size, &bishop) ||
        size < text->size)
        return true;
    pt_move move = PT_NO_MOVE;
    if (pt_move_spec_resolve(&parser->lines->line.after, &bishop, &move) != PT_OK ||
        (matches->count && matches->moves[0] == move))
        return true;
    if (matches->count)
        return false;
    /* In a game with capital letters, "bxc4" could be a typing error for "dxc4" as well as for
     * "Bxc4". pt_movetext_parse checks for capitals, and starts again if there are none. */
    if (!parser->lower_case) {
        parser->saw_lower_case = true;
        return true;
    }
    text->size = size;
    *spec = bishop;
    matches->moves[matches->count++] = move;
    return true;
}

/* Whether a rule that chess lacks ends the game in POS. A stalemate that wins is such a rule. */
static bool ends_by_variant_rule(const pt_position *pos)
{
    if (!pt_has_general_moves(pos->variant))
        return false;
    return pt_variant_is_over(pos) ||
           (pt_forced_result(pos, PT_STALEMATE) != PT_DRAW && !pt_has_legal_move(pos));
}

static void report_warnings(pt_parser *parser, const pt_position *before, pt_text text,
                            const pt_move_spec *spec, pt_move move)
{
    pt_game *game = parser->game;
    const pt_position *after = &parser->lines->line.after;
    if (spec->capture && !pt_captured(before, move))
        pt_game_report(game, PT_FALSE_CAPTURE, text, "%s is written as a capture but takes nothing",
                       name_move(parser, before, text));
    /* Either sign may mark a move that ends the game by a variant's own rule. */
    bool is_signed = spec->check && !ends_by_variant_rule(after);
    if (is_signed && !pt_gave_check(after, move))
        pt_game_report(game, PT_FALSE_CHECK, text, "%s is marked as a check but gives none",
                       name_move(parser, before, text));
    else if (is_signed && spec->mate && !pt_is_mated(after))
        pt_game_report(game, PT_FALSE_CHECK, text, "%s is marked as mate but is only a check",
                       name_move(parser, before, text));
    if (move == PT_NULL_MOVE && !parser->lines->depth)
        pt_game_report(game, PT_NULL_MOVE_PLAYED, text, "%s is a null move in the main line",
                       name_move(parser, before, text));
    if (spec->odd_case && !parser->reported_case) {
        parser->reported_case = true;
        pt_game_report(game, PT_LETTER_CASE, text,
                       "%s has the wrong letter case: write pieces as capital letters and files as "
                       "small letters",
                       name_move(parser, before, text));
    }
}

static void play(pt_parser *parser, pt_text text, const pt_move_spec *spec, pt_move move)
{
    pt_line_stack *lines = parser->lines;
    if (lines->line.ply == PT_MAX_PLIES) {
        pt_game_report(parser->game, PT_TOO_MANY_PLIES, text, "the line has more than %d plies",
                       PT_MAX_PLIES);
        return;
    }
    pt_line_stack_play(lines, move);
    if (lines->depth) {
        pt_game_add_annotation(parser->game, PT_VARIATION_MOVE, move);
    } else {
        parser->before_ply = parser->game->plies;
        pt_game_add_move(parser->game, move);
    }
    report_warnings(parser, &lines->line.before, text, spec, move);
    parser->at = text.data + text.size;
}

/* Whether a move may end just before REST. "e2" must not be read out of "e2-e9". */
static bool ends_cleanly(pt_text rest)
{
    if (rest.size == 0 || pt_is_space(rest.data[0]) || rest.data[0] == ')')
        return true;
    uint64_t number = 0;
    size_t dots = 0;
    unsigned nag = 0;
    if (pt_is_digit(rest.data[0]))
        return !pt_is_digit(rest.data[-1]) && pt_take_move_number(&rest, &number, &dots) && dots;
    if (rest.data[0] == '=' && rest.size > 1 && pt_is_letter(rest.data[1]))
        return false;
    return strchr("(){};,.", rest.data[0]) || pt_take_nag(&rest, &nag) ||
           pt_skip_blanks(rest.data, rest.data + rest.size) > rest.data;
}

bool pt_movetext_take_move(pt_parser *parser)
{
    pt_text rest = pt_text_between(parser->at, parser->end);
    pt_move_spec spec;
    pt_move_list matches;
    matches.count = 0;
    bool readable =
        parser->syntax.take
            ? parser->syntax.take(parser, &rest, &spec, &matches)
            : pt_move_spec_take(parser->syntax.language, &rest, &spec) && ends_cleanly(rest);
    pt_text text = pt_text_between(parser->at, readable ? rest.data : parser->at);
    if (readable && !parser->syntax.take)
        pt_move_spec_matches(&parser->lines->line.after, &spec, &matches);
    if (!consider_bishop(parser, &text, &spec, &matches)) {
        pt_game_report(parser->game, PT_AMBIGUOUS_MOVE, text,
                       "%s is ambiguous: this game writes pieces in lower case, so b could be a "
                       "pawn or a bishop",
                       name_move(parser, &parser->lines->line.after, text));
        return true;
    }
    if (!readable && !matches.count)
        return false;
    parser->saw_lower_case |= spec.odd_case && spec.role > PT_PAWN && pt_is_lower(text.data[0]);
    if (matches.count == 1)
        play(parser, text, &spec, matches.moves[0]);
    else if (pt_parser_at_input_end(parser, text.data + text.size))
        pt_game_report(parser->game, PT_TRUNCATED, text, "the input ends inside the move %s",
                       name_move(parser, &parser->lines->line.after, text));
    else
        report_move_error(parser, text, &spec, &matches);
    return true;
}
