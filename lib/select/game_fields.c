/* The fields that have one value for a game. */
#include "base/hash.h"
#include "game/result.h"
#include "game/setup_tags.h"
#include "game/termination.h"
#include "notation/fen.h"
#include "notation/language.h"
#include "notation/move_write.h"
#include "rules/zobrist.h"
#include "select/ending_names.h"
#include "select/evaluator.h"
#include "select/field.h"
#include "select/played_line.h"
#include "select/ratings.h"

pt_cell pt_tag_value(const pt_game *game, pt_text name)
{
    const pt_tag *tag = pt_game_find_tag(game, name);
    if (!tag || pt_tag_is_missing(tag->value))
        return pt_cell_missing();
    if (pt_text_ends(name, "Elo")) {
        unsigned rating = pt_rating_parse(tag->value);
        uint64_t digits = 0;
        if (rating || (pt_text_to_unsigned(tag->value, &digits) && !digits))
            return pt_cell_nonzero(rating);
    }
    return pt_cell_text(tag->value);
}

pt_cell pt_hex_value(pt_evaluator *eval, uint64_t value)
{
    char digits[16];
    for (size_t i = 0; i < sizeof digits; i++)
        digits[i] = "0123456789abcdef"[(value >> (60 - 4 * i)) & 15];
    return pt_eval_text_value(eval, (pt_text){digits, sizeof digits});
}

static pt_cell field_number(pt_evaluator *eval)
{
    return pt_cell_nonzero(eval->game->number);
}

static pt_cell field_file(pt_evaluator *eval)
{
    return pt_cell_string(eval->game->file);
}

static pt_cell field_line(pt_evaluator *eval)
{
    return pt_cell_nonzero(eval->game->line);
}

static pt_cell field_id(pt_evaluator *eval)
{
    return pt_cell_nonzero(eval->game->id);
}

static pt_cell field_result(pt_evaluator *eval)
{
    return pt_cell_string(pt_game_result_text(eval->game));
}

/* Appends BEFORE, and then VALUE with leading zeros to the width of LEAST, which is a power of
 * ten. */
static void add_padded(pt_buffer *out, const char *before, unsigned value, unsigned least)
{
    pt_buffer_add_string(out, before);
    for (; least > value && least > 1; least /= 10)
        pt_buffer_add_char(out, '0');
    pt_buffer_add_unsigned(out, value);
}

void pt_add_date(pt_buffer *out, pt_date date)
{
    if (date.year)
        add_padded(out, "", date.year, 1000);
    if (date.year && date.month)
        add_padded(out, "-", date.month, 10);
    if (date.year && date.month && date.day)
        add_padded(out, "-", date.day, 10);
}

static pt_cell field_date(pt_evaluator *eval)
{
    pt_add_date(&eval->text, pt_game_date(eval->game));
    return pt_eval_buffer_value(eval);
}

static pt_cell field_year(pt_evaluator *eval)
{
    return pt_cell_nonzero(pt_game_date(eval->game).year);
}

static pt_cell field_month(pt_evaluator *eval)
{
    return pt_cell_nonzero(pt_game_date(eval->game).month);
}

static bool read_ratings(const pt_evaluator *eval, int64_t ratings[2])
{
    ratings[PT_WHITE] = pt_game_rating(eval->game, PT_WHITE);
    ratings[PT_BLACK] = pt_game_rating(eval->game, PT_BLACK);
    return ratings[PT_WHITE] && ratings[PT_BLACK];
}

static pt_cell field_elo(pt_evaluator *eval)
{
    int64_t elo[2];
    return read_ratings(eval, elo) ? pt_cell_trimmed((double)(elo[0] + elo[1]) / 2, 1)
                                   : pt_cell_missing();
}

static pt_cell field_min_elo(pt_evaluator *eval)
{
    int64_t elo[2];
    return read_ratings(eval, elo) ? pt_cell_integer(PT_MIN(elo[0], elo[1])) : pt_cell_missing();
}

static pt_cell field_max_elo(pt_evaluator *eval)
{
    int64_t elo[2];
    return read_ratings(eval, elo) ? pt_cell_integer(PT_MAX(elo[0], elo[1])) : pt_cell_missing();
}

static pt_cell field_elo_diff(pt_evaluator *eval)
{
    int64_t elo[2];
    return read_ratings(eval, elo) ? pt_cell_integer(elo[0] - elo[1]) : pt_cell_missing();
}

static pt_text setup_tag(const pt_game *game, const char *name)
{
    const pt_tag *tag = pt_game_setup_tag(game, name);
    return tag ? tag->value : PT_TEXT("");
}

/* Uses only the tags, so that a search can skip a game of an unknown variant without an error. */
static pt_cell field_variant(pt_evaluator *eval)
{
    pt_text name = setup_tag(eval->game, "Variant");
    pt_text setup = setup_tag(eval->game, "FEN");
    pt_variant variant = PT_CHESS;
    if (name.size && !pt_variant_parse(name, &variant)) {
        for (size_t i = 0; i < name.size; i++)
            pt_buffer_add_char(&eval->text, pt_lower(name.data[i]));
        return pt_eval_buffer_value(eval);
    }
    pt_fen fen;
    if (setup.size && pt_fen_parse(setup, variant, &fen, NULL) == PT_OK)
        variant = fen.pos.variant;
    return pt_cell_string(pt_variant_name(variant));
}

static pt_cell field_setup(pt_evaluator *eval)
{
    pt_text setup = setup_tag(eval->game, "FEN");
    if (!setup.size)
        return pt_cell_boolean(false);
    pt_variant variant = PT_CHESS;
    pt_variant_parse(setup_tag(eval->game, "Variant"), &variant);
    pt_fen fen;
    return pt_cell_boolean(pt_fen_parse(setup, variant, &fen, NULL) != PT_OK ||
                           pt_is_setup(&fen.pos, variant));
}

static pt_cell field_side(pt_evaluator *eval)
{
    return pt_cell_string(eval->side == PT_NO_SIDE ? NULL : pt_color_words[eval->side]);
}

static pt_cell field_side_score(pt_evaluator *eval)
{
    unsigned half_points[2];
    if (eval->side == PT_NO_SIDE || !pt_game_half_points(eval->game, half_points))
        return pt_cell_missing();
    return pt_cell_trimmed(half_points[eval->side] / 2.0, 1);
}

static pt_cell field_opponent(pt_evaluator *eval)
{
    if (eval->side == PT_NO_SIDE)
        return pt_cell_missing();
    const char *tag = pt_player_tag(pt_opponent((pt_color)eval->side));
    return pt_tag_value(eval->game, pt_text_of(tag));
}

static pt_cell field_opponent_elo(pt_evaluator *eval)
{
    if (eval->side == PT_NO_SIDE)
        return pt_cell_missing();
    return pt_cell_nonzero(pt_game_rating(eval->game, pt_opponent((pt_color)eval->side)));
}

/* The main line, or the variation that is being searched. */
static const pt_game *line_of(const pt_evaluator *eval)
{
    return eval->line->game;
}

/* A variation has been read in full, and has no reader. */
static pt_reader *reader_of_line(const pt_evaluator *eval)
{
    return eval->line == &eval->main_line ? eval->reader : NULL;
}

static pt_cell field_plies(pt_evaluator *eval)
{
    return pt_cell_count(line_of(eval)->plies);
}

static pt_cell field_total_plies(pt_evaluator *eval)
{
    size_t plies = eval->game->plies;
    for (size_t i = 0; i < eval->game->annotation_count; i++)
        plies += eval->game->annotations[i].kind == PT_VARIATION_MOVE;
    return pt_cell_count(plies);
}

static pt_cell format_moves(pt_evaluator *eval, bool in_uci)
{
    const pt_game *game = line_of(eval);
    pt_position pos = game->start;
    for (size_t i = 0; i < game->plies; i++) {
        char *to = pt_buffer_reserve(&eval->text, PT_MOVE_SIZE + 1);
        if (!to)
            break;
        if (i)
            *to++ = ' ';
        pt_buffer_commit(&eval->text, in_uci ? pt_uci_format(to, game->moves[i], pos.variant)
                                             : pt_move_format_and_play(to, &pos, game->moves[i],
                                                                       &(const pt_style){0}));
    }
    return pt_eval_buffer_value(eval);
}

static pt_cell field_moves(pt_evaluator *eval)
{
    return format_moves(eval, false);
}

static pt_cell field_moves_uci(pt_evaluator *eval)
{
    return format_moves(eval, true);
}

static pt_cell field_eco(pt_evaluator *eval)
{
    const pt_opening *opening = pt_opening_of(eval->openings, line_of(eval), reader_of_line(eval));
    return opening ? pt_cell_known(opening->eco) : pt_cell_missing();
}

static pt_cell field_opening(pt_evaluator *eval)
{
    const pt_opening *opening = pt_opening_of(eval->openings, line_of(eval), reader_of_line(eval));
    return opening ? pt_cell_known(opening->name) : pt_cell_missing();
}

/* Whether COMMENT has more than commands such as [%clk 0:03:00]. */
static bool has_prose(pt_text comment)
{
    for (pt_text command; pt_text_starts(comment, "[%"); comment = pt_text_trim(comment))
        pt_text_split(&comment, ']', &command);
    return comment.size > 0;
}

static pt_cell field_annotated(pt_evaluator *eval)
{
    const pt_game *game = eval->game;
    for (size_t i = 0; i < game->annotation_count; i++)
        if (game->annotations[i].kind != PT_ANNOTATION_COMMENT ||
            has_prose(game->annotations[i].text))
            return pt_cell_boolean(true);
    return pt_cell_boolean(false);
}

static pt_position last_position(const pt_evaluator *eval)
{
    pt_position pos;
    pt_reader_last_position(reader_of_line(eval), line_of(eval), &pos);
    return pos;
}

static pt_cell field_final_fen(pt_evaluator *eval)
{
    pt_position pos = last_position(eval);
    pt_add_fen(&eval->text, &pos);
    return pt_eval_buffer_value(eval);
}

static pt_cell field_final_material(pt_evaluator *eval)
{
    pt_position pos = last_position(eval);
    pt_material material = pt_material_of(&pos);
    pt_add_material(&eval->text, &material);
    return pt_eval_buffer_value(eval);
}

static pt_cell field_ending(pt_evaluator *eval)
{
    bool needs_comments = pt_termination_needs_comments(line_of(eval));
    if (!pt_eval_need(eval, needs_comments ? PT_NEEDS_COMMENTS : PT_NEEDS_MOVES))
        return pt_cell_missing();
    pt_position last = last_position(eval);
    const char *word = pt_game_ending(line_of(eval), &last, &eval->history);
    eval->failed |= !word;
    return pt_cell_string(word && *word ? word : NULL);
}

static pt_cell field_mate_name(pt_evaluator *eval)
{
    pt_position pos = last_position(eval);
    return pt_cell_string(pt_mate_name(&pos));
}

/* A puzzle ends with a move of the solver. So if its plies are odd, the solver begins. */
static pt_cell field_themes(pt_evaluator *eval)
{
    pt_played_line puzzle;
    if (pt_eval_played_line(eval, &puzzle)) {
        bool solver_begins = puzzle.plies % 2 && pt_game_tag(eval->game, "PuzzleId").size;
        pt_add_themes(&eval->text, &puzzle, solver_begins ? 0 : 1);
    }
    return pt_eval_buffer_value(eval);
}

static pt_cell field_fingerprint(pt_evaluator *eval)
{
    const pt_game *line = line_of(eval);
    uint64_t hash = pt_key(&line->start);
    for (size_t i = 0; i < line->plies; i++)
        hash = pt_hash_add(hash, line->moves[i]);
    return pt_hex_value(eval, hash);
}

static const char *const results[] = {"1-0", "0-1", "1/2-1/2", "0-0", "0-1/2", "1/2-0", "*", NULL};

#define TAGS PT_NEEDS_TAGS
#define MOVES PT_NEEDS_MOVES
#define OPENING (PT_DEPENDS_ON_LINE | PT_DEPENDS_ON_OPENINGS)
#define ENDING (PT_DEPENDS_ON_LINE | PT_DEPENDS_ON_TERMINATION)

/* clang-format off */
const pt_field pt_game_fields[] = {
    {"number",         PT_NUMBER,  TAGS,  PT_DEPENDS_ON_FILE_POSITION,    field_number,         "the game's number in its file, from 1", NULL},
    {"file",           PT_STRING,  TAGS,  PT_DEPENDS_ON_FILE_POSITION,    field_file,           "the name of the game's file", NULL},
    {"line",           PT_NUMBER,  TAGS,  PT_DEPENDS_ON_FILE_POSITION,    field_line,           "the line of the file on which the game starts", NULL},
    {"id",             PT_NUMBER,  TAGS,  0,              field_id,             "the game's id in a database", NULL},
    {"result",         PT_STRING,  TAGS,  0,              field_result,         "the result", results},
    {"date",           PT_STRING,  TAGS,  0,              field_date,           "YYYY-MM-DD, as far as it is known", NULL},
    {"year",           PT_NUMBER,  TAGS,  0,              field_year,           "the year of Date, or of UTCDate", NULL},
    {"month",          PT_NUMBER,  TAGS,  0,              field_month,          "the month, from 1 to 12", NULL},
    {"elo",            PT_NUMBER,  TAGS,  0,              field_elo,            "the average of the two ratings", NULL},
    {"min_elo",        PT_NUMBER,  TAGS,  0,              field_min_elo,        "the lower of the two ratings", NULL},
    {"max_elo",        PT_NUMBER,  TAGS,  0,              field_max_elo,        "the higher of the two ratings", NULL},
    {"elo_diff",       PT_NUMBER,  TAGS,  0,              field_elo_diff,       "White's rating minus Black's", NULL},
    {"variant",        PT_STRING,  TAGS,  0,              field_variant,        "chess, chess960, atomic and so on, or the tag in lower case", NULL},
    {"setup",          PT_BOOLEAN, TAGS,  0,              field_setup,          "true if it does not begin from the usual position", NULL},
    {"side",           PT_STRING,  TAGS,  PT_DEPENDS_ON_SIDE,     field_side,           "the selected player's or material's colour", pt_color_words},
    {"side_score",     PT_NUMBER,  TAGS,  PT_DEPENDS_ON_SIDE,     field_side_score,     "the points of that side: 1, 0.5 or 0", NULL},
    {"opponent",       PT_STRING,  TAGS,  PT_DEPENDS_ON_SIDE,     field_opponent,       "the name of the other side's player", NULL},
    {"opponent_elo",   PT_NUMBER,  TAGS,  PT_DEPENDS_ON_SIDE,     field_opponent_elo,   "that player's rating", NULL},
    {"eco",            PT_STRING,  MOVES, OPENING,        field_eco,            "the opening's code, from the moves", NULL},
    {"opening",        PT_STRING,  MOVES, OPENING,        field_opening,        "the opening's name, from the moves", NULL},
    {"plies",          PT_NUMBER,  MOVES, PT_DEPENDS_ON_LINE,     field_plies,          "half-moves in the main line", NULL},
    {"moves",          PT_STRING,  MOVES, PT_DEPENDS_ON_LINE,     field_moves,          "the main line in SAN, without numbers", NULL},
    {"moves_uci",      PT_STRING,  MOVES, PT_DEPENDS_ON_LINE,     field_moves_uci,      "the main line in UCI", NULL},
    {"final_fen",      PT_STRING,  MOVES, PT_DEPENDS_ON_LINE,     field_final_fen,      "the last position", NULL},
    {"final_material", PT_STRING,  MOVES, PT_DEPENDS_ON_LINE,     field_final_material, "the material at the end, such as KRB v KR", NULL},
    {"ending",         PT_STRING,  MOVES, ENDING,         field_ending,         "how the game ended", pt_ending_words},
    {"mate_name",      PT_STRING,  MOVES, PT_DEPENDS_ON_LINE,     field_mate_name,      "the name of the final checkmate", pt_mate_names},
    {"themes",         PT_STRING,  MOVES, PT_DEPENDS_ON_LINE,     field_themes,         "Lichess's themes of the game, taken as a puzzle", NULL},
    {"fingerprint",    PT_STRING,  MOVES, PT_DEPENDS_ON_LINE,     field_fingerprint,    "a code that is equal for games with the same moves", NULL},
    {"total_plies",    PT_NUMBER,  PT_NEEDS_VARIATIONS, 0, field_total_plies,   "half-moves, with those of variations", NULL},
    {"annotated",      PT_BOOLEAN, PT_NEEDS_TREE, 0,      field_annotated,      "true if it has text comments, NAGs or variations", NULL},
    {0},
};
/* clang-format on */
