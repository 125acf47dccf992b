#include "format/pgn/languages.h"

#include <stdlib.h>

#include "format/pgn/parser.h"
#include "format/pgn/syntax.h"
#include "notation/disambiguate.h"
#include "notation/words.h"

/* Each attempt resets the game to the annotations and messages that it had before its movetext. */
typedef struct retry {
    pt_reader *reader;
    size_t annotations, diagnostics;
} retry;

static pt_parser attempt(const retry *r, pt_needs needs, const pt_move_syntax *syntax)
{
    pt_movetext_reset(r->reader, r->annotations, r->diagnostics);
    return pt_movetext_parse(r->reader, needs, syntax);
}

/* Skips a comment or a variation, or else one byte. */
static void skip_token(pt_text *text)
{
    const char *at = text->data;
    const char *end = at + text->size;
    size_t depth = 0;
    do {
        const char *close = *at == '{' ? memchr(at, '}', (size_t)(end - at)) : at;
        depth += *at == '(';
        depth -= *at == ')' && depth;
        at = *at == ';' ? pt_line_end(at, end) : close ? close + 1 : end;
    } while (depth && at < end);
    *text = pt_text_between(at, end);
}

/* A main line in descriptive notation is resolved before it is parsed, because later moves decide
 * what earlier ones mean. OTHERS is an equally good second line, or else a copy of MOVES. */
typedef struct main_line {
    pt_disambiguator lines;
    pt_move *moves, *others;
} main_line;

static void resolve_main_line(const pt_reader *reader, main_line *line)
{
    pt_disambiguator *lines = &line->lines;
    pt_disambiguator_start(lines, &reader->game.start, &pt_english);
    pt_printed_move null_move = {.spec.kind = PT_SPEC_NULL};
    pt_printed_move printed;
    for (pt_text rest = reader->movetext; rest.size && lines->plies < PT_MAX_PLIES;) {
        if (pt_text_take(&rest, "--"))
            printed = null_move;
        else if (!(pt_is_letter(rest.data[0]) || rest.data[0] == '0') ||
                 !pt_printed_move_take(&rest, PT_PRINTED_DESCRIPTIVE, &printed)) {
            skip_token(&rest);
            continue;
        }
        if (!pt_disambiguator_add(lines, &printed))
            break;
    }
    line->moves = lines->failed ? NULL : calloc(2 * lines->plies + 1, sizeof(pt_move));
    if (!line->moves)
        return;
    line->others = line->moves + lines->plies;
    pt_disambiguator_moves(lines, false, line->moves);
    pt_disambiguator_moves(lines, pt_disambiguator_is_tied(lines), line->others);
}

static void keep_cheapest(const pt_move_matches *matches, pt_move_list *list)
{
    unsigned least = UINT8_MAX;
    for (size_t i = 0; i < matches->list.count; i++)
        least = PT_MIN(least, matches->costs[i]);
    for (size_t i = 0; i < matches->list.count; i++)
        if (matches->costs[i] == least)
            list->moves[list->count++] = matches->list.moves[i];
}

static bool take_descriptive(const pt_parser *parser, pt_text *text, pt_move_spec *spec,
                             pt_move_list *list)
{
    const main_line *line = parser->syntax.context;
    const pt_position *pos = &parser->lines->line.after;
    size_t ply = parser->game->plies;
    pt_printed_move printed = {.spec.kind = PT_SPEC_NULL};
    if (!pt_text_take(text, "--") && !pt_printed_move_take(text, PT_PRINTED_DESCRIPTIVE, &printed))
        return false;
    pt_printed_move_spec(&printed, &pt_english, pos->turn, spec);
    pt_move_matches matches;
    pt_printed_move_match(&printed, &pt_english, pos, pt_kingside_pieces(pos), &matches);
    list->count = 0;
    if (parser->lines->depth || ply >= line->lines.plies || !pt_is_legal(pos, line->moves[ply])) {
        keep_cheapest(&matches, list);
    } else {
        list->moves[list->count++] = line->moves[ply];
        if (line->others[ply] != line->moves[ply])
            list->moves[list->count++] = line->others[ply];
    }
    /* The error message is built from *SPEC, so narrow it to match exactly the moves in LIST. */
    if (list->count != 1 && spec->kind == PT_SPEC_MOVE) {
        pt_move_spec narrow = {
            .role = spec->role, .victim = spec->victim, .promotion = spec->promotion};
        pt_move_list loose;
        for (size_t i = 0; i < list->count; i++) {
            narrow.from |= pt_bit(pt_move_from(list->moves[i]));
            narrow.to |= pt_bit(pt_move_to(list->moves[i]));
        }
        pt_move_spec_matches(pos, spec, &loose);
        if (!list->count)
            narrow = (pt_move_spec){.kind = PT_SPEC_MOVE, .to = PT_ALL_SQUARES};
        *spec = loose.count ? narrow : *spec;
    }
    return true;
}

/* Parses the game as descriptive notation, if that gives more plies than the ENGLISH_PLIES of
 * algebraic notation. Otherwise returns false. */
static bool read_descriptive(const retry *r, pt_needs needs, size_t english_plies,
                             pt_parser *parser)
{
    main_line line = {0};
    resolve_main_line(r->reader, &line);
    r->reader->game.failed |= !line.moves;
    bool found = line.moves && line.lines.plies > english_plies;
    if (found)
        *parser = attempt(r, needs, &(pt_move_syntax){&pt_english, take_descriptive, &line});
    free(line.moves);
    pt_disambiguator_free(&line.lines);
    return found;
}

static bool has_foreign_letter(const pt_language *language, const pt_position *pos, pt_move move)
{
    if (move == PT_NULL_MOVE || pt_move_kind(move) == PT_MOVE_CASTLE)
        return false;
    pt_role role = pt_moved_role(pos, move);
    role = role == PT_PAWN ? pt_move_promotion(move) : role;
    return strcmp(language->letters[role], pt_english.letters[role]) != 0;
}

/* Counts the moves, in variations too, whose piece letter in LANGUAGE differs from the English
 * one. */
static size_t count_foreign_letters(pt_game *game, const pt_language *language)
{
    size_t count = 0;
    pt_walk walk = {0};
    pt_walk_start(&walk, game);
    for (pt_annotation step; pt_walk_next(&walk, &step);)
        count += step.kind == PT_VARIATION_MOVE &&
                 has_foreign_letter(language, &walk.lines.line.before, step.value);
    game->failed |= walk.failed;
    pt_walk_free(&walk);
    return count;
}

/* Whether TEXT, where English failed, starts with a move in LANGUAGE that cannot be a typing error:
 * ICCF digits, or a non-English piece with its starting square or with a name of several bytes. */
static bool is_clearly_in(const pt_language *language, pt_text text)
{
    pt_text english = text;
    pt_text foreign = text;
    pt_move_spec spec;
    if (!pt_move_spec_take(language, &text, &spec))
        return false;
    return language == &pt_iccf_numeric ||
           (pt_take_role(language, &foreign) && !pt_take_role(&pt_english, &english) &&
            (!pt_more_than_one(spec.from) || foreign.data - english.data > 1));
}

/* The best language found so far. */
typedef struct choice {
    pt_needs needs;     /* whether variations count, or only the main line */
    pt_text error_text; /* the text from the first error on */
    const pt_language *language, *rival;
    const pt_language *hint; /* reads all moves, but has too few letters of its own */
    size_t reach;            /* 2 * the moves that were read, plus 1 if there was no error */
    pt_buffer moves;         /* those moves: the main line, and then the variations */
    pt_buffer tried;
} choice;

static pt_text list_moves(const pt_game *game, pt_buffer *out)
{
    out->size = 0;
    if (game->plies)
        pt_buffer_add(out, (const char *)game->moves, game->plies * sizeof(pt_move));
    for (size_t i = 0; i < game->annotation_count; i++)
        if (game->annotations[i].kind == PT_VARIATION_MOVE)
            pt_buffer_add(out, (const char *)&game->annotations[i].value, sizeof(pt_move));
    return pt_buffer_text(out);
}

static size_t reach_of(const pt_game *game, pt_text moves)
{
    return 2 * (moves.size / sizeof(pt_move)) + !game->broken;
}

/* Whether the game, which was just parsed in LANGUAGE, has enough letters of that language.
 * Variations count even if the caller does not need them, so that all tools read the same game. */
static bool has_enough_letters(const retry *r, const pt_language *language, const choice *best)
{
    pt_game *game = &r->reader->game;
    size_t letters = count_foreign_letters(game, language);
    if (letters && letters < PT_MIN_FOREIGN_LETTERS && best->needs == PT_NEEDS_MOVES) {
        attempt(r, PT_NEEDS_VARIATIONS, &(pt_move_syntax){.language = language});
        letters = count_foreign_letters(game, language);
    }
    return letters >= PT_MIN_FOREIGN_LETTERS || is_clearly_in(language, best->error_text);
}

static bool keeps_main_line(const pt_game *game, pt_text moves, pt_text settled)
{
    moves.size = game->plies * sizeof(pt_move);
    return !settled.size || pt_text_equal(moves, settled);
}

static void consider(const retry *r, const pt_language *language, pt_text settled, choice *best)
{
    const pt_game *game = &r->reader->game;
    attempt(r, best->needs, &(pt_move_syntax){.language = language});
    pt_text moves = list_moves(game, &best->tried);
    size_t reach = reach_of(game, moves);
    bool is_whole = !game->broken;
    if (reach < best->reach || !keeps_main_line(game, moves, settled))
        return;
    if (!has_enough_letters(r, language, best)) {
        best->hint = is_whole && !best->hint ? language : best->hint;
    } else if (reach > best->reach) {
        best->language = language;
        best->rival = NULL;
        best->reach = reach;
        best->moves.size = 0;
        pt_buffer_add_text(&best->moves, moves);
    } else if (best->language && is_whole && !best->rival &&
               !pt_text_equal(moves, pt_buffer_text(&best->moves))) {
        best->rival = language;
    }
}

/* Looks for a language that reads more moves than PARSER, which has just stopped at an error. If
 * SETTLED is not empty, the language must give exactly those moves as the main line. */
static void choose(const retry *r, const pt_parser *parser, pt_text settled, choice *best)
{
    const pt_reader *reader = r->reader;
    bool has_moves = reader->game.plies > 0;
    best->error_text = pt_text_between(parser->at, parser->end);
    best->reach = reach_of(&reader->game, list_moves(&reader->game, &best->tried)) + 1;
    for (const pt_language *const *row = pt_languages + 1; *row; row++)
        if (!reader->options->language && !pt_language_is_duplicate(*row) &&
            pt_has_script_of(*row, reader->movetext))
            consider(r, *row, settled, best);
    if (!has_moves)
        consider(r, &pt_iccf_numeric, settled, best);
}

static void report_rivals(const retry *r, const choice *best)
{
    pt_game *game = &r->reader->game;
    pt_text error_text = best->error_text;
    game->diagnostic_count = r->diagnostics;
    pt_game_report(game, PT_AMBIGUOUS_LANGUAGE, pt_text_word(&error_text),
                   "the moves are legal in %s and in %s, but give different games; choose with "
                   "--lang %s or --lang %s",
                   best->language->name, best->rival->name, best->language->code,
                   best->rival->code);
}

/* Appends a suggestion of --lang to the game's last message. */
static void add_hint(pt_game *game, const pt_language *language)
{
    if (!game->diagnostic_count)
        return;
    pt_diagnostic last = game->diagnostics[--game->diagnostic_count];
    pt_game_report(game, last.code, last.place, "%.*s" PT_LANGUAGE_HINT, PT_TEXT_ARG(last.message),
                   language->code);
}

/* Parses the game in the language of BEST, or in USUAL if there is no single best. Frees BEST. */
static pt_parser read_as_chosen(const retry *r, pt_needs needs, const pt_language *usual,
                                choice *best)
{
    pt_game *game = &r->reader->game;
    const pt_language *language = best->language && !best->rival ? best->language : usual;
    pt_parser parser = attempt(r, needs, &(pt_move_syntax){.language = language});
    if (best->rival)
        report_rivals(r, best);
    else if (game->broken && best->hint && best->hint != &pt_iccf_numeric && !best->language)
        add_hint(game, best->hint);
    game->failed |= best->moves.failed || best->tried.failed;
    pt_buffer_free(&best->moves);
    pt_buffer_free(&best->tried);
    return parser;
}

/* Handles a game whose main line is legal in LANGUAGE while a variation is not. Another language
 * may give the same main line, and differ only in a piece that moves only in the variation. */
static pt_parser read_variations(const retry *r, pt_needs needs, const pt_language *language)
{
    pt_game *game = &r->reader->game;
    const pt_move_syntax syntax = {.language = language};
    pt_buffer settled = {0};
    attempt(r, PT_NEEDS_MOVES, &syntax);
    list_moves(game, &settled);
    choice best = {.needs = PT_NEEDS_VARIATIONS};
    pt_parser parser = attempt(r, best.needs, &syntax);
    choose(r, &parser, pt_buffer_text(&settled), &best);
    game->failed |= settled.failed;
    pt_buffer_free(&settled);
    return read_as_chosen(r, needs, language, &best);
}

static bool is_move_error(const pt_game *game, size_t first)
{
    for (size_t i = first; i < game->diagnostic_count; i++) {
        pt_code code = game->diagnostics[i].code;
        if (pt_code_is_error(code))
            return code <= PT_UNREADABLE_MOVE || code == PT_TRUNCATED;
    }
    return false;
}

/* Parses the game again after FAILED stopped at an error, and returns the parser of the attempt
 * that counts. */
static pt_parser try_other_languages(const retry *r, const pt_parser *failed, pt_needs needs)
{
    pt_reader *reader = r->reader;
    pt_game *game = &reader->game;
    if (!is_move_error(game, r->diagnostics) ||
        (r->diagnostics && pt_code_is_error(game->diagnostics[r->diagnostics - 1].code)))
        return *failed;

    /* The main line is tried first, whatever NEEDS is, so that all tools read the same game. */
    pt_position_callback *callback = reader->on_position;
    reader->on_position = NULL;
    const pt_language *usual = failed->syntax.language;
    pt_parser parser = attempt(r, PT_NEEDS_MOVES, &(pt_move_syntax){.language = usual});
    if (!game->broken) {
        parser = read_variations(r, needs, usual);
    } else if (!read_descriptive(r, needs, game->plies, &parser)) {
        choice best = {.needs = PT_NEEDS_MOVES};
        choose(r, &parser, PT_TEXT(""), &best);
        parser = read_as_chosen(r, needs, usual, &best);
        bool is_whole = best.language && !best.rival && best.reach % 2;
        if (game->broken && is_whole)
            parser = read_variations(r, needs, best.language);
    }
    reader->on_position = callback;
    return parser;
}

bool pt_movetext_read(pt_reader *reader, pt_needs needs)
{
    pt_game *game = &reader->game;
    const pt_language *language = reader->options->language;
    const pt_move_syntax syntax = {.language = language ? language : &pt_english};
    const retry r = {reader, game->annotation_count, game->diagnostic_count};
    pt_parser parser = pt_movetext_parse(reader, needs, &syntax);
    if (PT_UNLIKELY(game->broken))
        parser = try_other_languages(&r, &parser, needs);
    if (!game->broken)
        return !reader->stopped && !game->failed;
    for (; reader->lines.depth; reader->lines.depth--)
        pt_game_add_annotation(game, PT_VARIATION_END, 0);
    if (reader->options->keep_broken && parser.comments)
        pt_game_add_comment(game, pt_text_between(parser.at, parser.end));
    return false;
}
