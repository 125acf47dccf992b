#include "game/eval_units.h"

#include "game/termination.h"

enum {
    /* ChessBase writes a mate as this many centipawns, less the plies to it. Higher numbers are
     * codes, such as 32767 for no evaluation. */
    CHESSBASE_MATE = 30000,
    LONGEST_MATE = 1000,

    /* A game whose integer scores all stay below the first has them in pawns, and one that reaches
     * the second has them in centipawns. */
    MOST_WHOLE_PAWNS = 10,
    LEAST_CENTIPAWNS = 20,
    MOST_PAWNS = 200, /* no engine reports a larger advantage */

    DECISIVE_PAWNS = 3, /* the side that leads by this much does not lose */
    HIGHEST_VOTE = 5,   /* in pawns, so that one wild score cannot decide */
    CONVINCING_VOTES = 4,
    MAJORITY = 3, /* how many times the other side's votes it takes to win */
    MANY_PAIRS = 10
};

/* In pawns. Two engines often both claim a slight lead, but rarely both a clear one. */
static const double clear_lead = 1.5;
static const double slight_lead = 0.2;

static bool side_is_unknown(const pt_move_data *data)
{
    return data->score_form >= PT_SCORE_ENGINE;
}

/* The score as it is written, in pawns; 0 if there is none. */
static double written_score(const pt_move_data *data)
{
    if (!side_is_unknown(data))
        return 0;
    return isnan(data->eval) ? copysign(HIGHEST_VOTE, data->mate) : data->eval;
}

/* Votes on the side from which Black's scores are given. White's scores are White's either way, so
 * two scores in a row with the same sign vote for White's side, and others for the mover's. */
typedef struct votes {
    double clear[2]; /* the sum of clear leads, indexed by whether the signs are the same */
    size_t pairs[2]; /* the number of pairs with at least a slight lead, likewise */
    double blacks_last;
    bool has_unsigned;
} votes;

static votes count_votes(const pt_game *game, const pt_move_data *plies)
{
    votes found = {0};
    for (size_t ply = 1; ply <= game->plies; ply++) {
        if (!side_is_unknown(&plies[ply]))
            continue;
        double before = written_score(&plies[ply - 1]);
        double now = written_score(&plies[ply]);
        double lead = fmin(fmin(fabs(before), fabs(now)), HIGHEST_VOTE);
        bool is_same = (before > 0) == (now > 0);
        found.clear[is_same] += lead >= clear_lead ? lead : 0;
        found.pairs[is_same] += lead >= slight_lead;
        found.has_unsigned |= plies[ply].score_form == PT_SCORE_UNSIGNED;
        if (pt_game_mover(game, ply) == PT_BLACK)
            found.blacks_last = now;
    }
    return found;
}

/* Returns the sign that makes Black's LAST score agree with the result. Returns NAN if the score is
 * small, or if the game was not won on the board. */
static double sign_by_result(const pt_game *game, double last)
{
    bool is_decided = game->result == PT_WHITE_WINS || game->result == PT_BLACK_WINS;
    if (!is_decided || fabs(last) < DECISIVE_PAWNS)
        return NAN;
    pt_termination how = pt_game_termination(game);
    if (how == PT_TERMINATION_TIME || how == PT_TERMINATION_FORFEIT ||
        how == PT_TERMINATION_UNPLAYED)
        return NAN;
    return (last > 0) == (game->result == PT_WHITE_WINS) ? 1 : -1;
}

static double infer_blacks_sign(const pt_game *game, const pt_move_data *plies)
{
    votes found = count_votes(game, plies);
    if (found.clear[false] > MAJORITY * found.clear[true])
        return -1;
    if (found.clear[true] > MAJORITY * found.clear[false] && found.clear[true] >= CONVINCING_VOTES)
        return 1;
    double sign = sign_by_result(game, found.blacks_last);
    if (!isnan(sign) || found.clear[true] > found.clear[false])
        return sign;
    bool mostly_same = found.pairs[true] > MAJORITY * found.pairs[false];
    if (found.has_unsigned)
        return mostly_same ? 1 : found.pairs[false] > MAJORITY * found.pairs[true] ? -1 : NAN;
    /* These are either scores from White's side, or two optimistic engines. */
    return mostly_same && found.pairs[true] >= MANY_PAIRS ? NAN : -1;
}

/* Infers what integer scores mean. Variations count too, because an annotator may give scores only
 * there. */
static pt_integer_unit infer_integer_unit(const pt_game *game)
{
    double highest = 0;
    bool has_integer[2] = {false, false}; /* indexed by whether a depth is given */
    bool has_decimal[2] = {false, false};
    bool has_comma = false;
    for (size_t i = 0; i < game->annotation_count; i++) {
        pt_move_data data = PT_NO_MOVE_DATA;
        if (game->annotations[i].kind == PT_ANNOTATION_COMMENT)
            pt_move_data_parse(game->annotations[i].text, &data);
        bool has_depth = !isnan(data.depth);
        has_decimal[has_depth] |= data.score_form == PT_SCORE_WHITES && !isnan(data.eval);
        has_comma |= data.score_form == PT_SCORE_COMMA;
        if (data.score_form == PT_SCORE_INTEGER) {
            has_integer[has_depth] = true;
            highest = fmax(highest, fabs(data.eval));
        }
    }
    if (has_comma)
        return highest < MOST_PAWNS ? PT_INTEGERS_BEFORE_COMMA : PT_INTEGERS_UNKNOWN;
    /* A program that writes 1.5 may write 2.0 as 2. */
    if (has_decimal[has_integer[true]])
        return highest < LEAST_CENTIPAWNS || !has_integer[true] ? PT_INTEGERS_PAWNS
                                                                : PT_INTEGERS_UNKNOWN;
    /* If all scores are as small as "1,20", the comma may be a decimal comma. */
    if (has_integer[true])
        return highest < MOST_WHOLE_PAWNS ? PT_INTEGERS_UNKNOWN : PT_INTEGERS_CENTIPAWNS;
    if (highest >= LEAST_CENTIPAWNS)
        return PT_INTEGERS_CENTIPAWNS;
    return highest < MOST_WHOLE_PAWNS ? PT_INTEGERS_PAWNS : PT_INTEGERS_UNKNOWN;
}

/* Counted in plies, the mover's own mate is an odd number away, and the opponent's an even one. */
static bool mate_may_count_plies(const pt_move_data *data, pt_color mover, double blacks_sign)
{
    if (data->score_form != PT_SCORE_ENGINE || isnan(data->mate) || data->mate == 0)
        return true;
    bool is_own = (data->mate > 0) != (mover == PT_BLACK && blacks_sign > 0);
    return is_own == (fmod(data->mate, 2) != 0);
}

pt_score_style pt_score_style_of(const pt_game *game, const pt_move_data *plies)
{
    pt_score_style style = {.blacks_sign = -1};
    bool has_unknown_side = false;
    bool may_have_integers = false;
    for (size_t ply = 0; ply <= game->plies; ply++) {
        has_unknown_side |= side_is_unknown(&plies[ply]);
        may_have_integers |= plies[ply].score_form == PT_SCORE_INTEGER;
    }
    for (size_t i = 0; i < game->annotation_count; i++)
        may_have_integers |= game->annotations[i].kind == PT_VARIATION_START;
    if (may_have_integers)
        style.integers = infer_integer_unit(game);
    if (has_unknown_side)
        style.blacks_sign = infer_blacks_sign(game, plies);
    for (size_t ply = 1; has_unknown_side && ply <= game->plies; ply++)
        style.mates_count_moves |=
            !mate_may_count_plies(&plies[ply], pt_game_mover(game, ply), style.blacks_sign);
    return style;
}

static double plies_to_moves(double plies)
{
    return copysign(ceil(fabs(plies) / 2), plies);
}

static void set_centipawns(pt_move_data *data, double centipawns)
{
    double distance = CHESSBASE_MATE - fabs(centipawns);
    data->eval = distance > LONGEST_MATE ? centipawns / 100 : NAN;
    if (distance > 0 && distance <= LONGEST_MATE)
        data->mate = plies_to_moves(copysign(distance, centipawns));
}

static void convert_integer(pt_integer_unit unit, pt_move_data *data)
{
    bool has_depth = !isnan(data->depth);
    if (unit == PT_INTEGERS_CENTIPAWNS) {
        set_centipawns(data, data->eval);
    } else if (unit == PT_INTEGERS_BEFORE_COMMA && has_depth) {
        /* What was parsed as a depth is the decimals, which do not begin with 0. */
        data->eval += copysign(data->depth / (data->depth < 10    ? 10
                                              : data->depth < 100 ? 100
                                                                  : 1000),
                               data->eval);
        data->depth = NAN;
    } else if (unit == PT_INTEGERS_UNKNOWN && (data->eval != 0 || has_depth)) {
        data->eval = data->depth = NAN;
    }
}

void pt_score_style_apply(const pt_score_style *style, pt_color mover, pt_move_data *data)
{
    pt_score_form form = data->score_form;
    if (form <= PT_SCORE_WHITES)
        return;
    data->score_form = PT_SCORE_WHITES;
    /* Programs write a score of 0 at depth 0 for a move that no engine has searched. */
    if (data->eval == 0 && data->depth == 0 && style->integers != PT_INTEGERS_BEFORE_COMMA)
        data->eval = data->depth = NAN;
    if (form == PT_SCORE_INTEGER)
        convert_integer(style->integers, data);
    if (form == PT_SCORE_TCEC || (form == PT_SCORE_ENGINE && !style->mates_count_moves))
        data->mate = plies_to_moves(data->mate);
    if (form >= PT_SCORE_ENGINE && mover == PT_BLACK) {
        data->eval *= data->eval == 0 ? 1 : style->blacks_sign;
        data->mate *= data->mate == 0 ? 1 : style->blacks_sign;
    }
}

static bool take_list_item(pt_text *list, double *number)
{
    pt_text item;
    return pt_text_split(list, ',', &item) && pt_text_to_number(pt_text_trim(item), number);
}

/* LIST is the text of an [%evp] command. It has the first ply, the last ply, and then a score for
 * each. */
static void add_evp_list(pt_text list, size_t game_plies, pt_move_data *plies)
{
    double first = 0;
    double last = 0;
    /* A list that is longer than the game was made for other moves. */
    if (!take_list_item(&list, &first) || !take_list_item(&list, &last) || first < 0 ||
        first > last || last > (double)game_plies)
        return;
    double centipawns = 0;
    for (size_t ply = (size_t)first; ply <= (size_t)last && take_list_item(&list, &centipawns);
         ply++)
        if (isnan(plies[ply].eval) && isnan(plies[ply].mate))
            set_centipawns(&plies[ply], centipawns);
}

void pt_evals_add_chessbase_list(const pt_game *game, pt_move_data *plies)
{
    const pt_text command = PT_TEXT("[%evp ");
    for (size_t i = 0; i < game->annotation_count && !game->annotations[i].ply; i++) {
        pt_text text = game->annotations[i].text;
        const char *at =
            game->annotations[i].kind == PT_ANNOTATION_COMMENT ? pt_text_find(text, command) : NULL;
        if (!at)
            continue;
        pt_text list;
        text = pt_text_between(at + command.size, text.data + text.size);
        if (pt_text_split(&text, ']', &list))
            add_evp_list(list, game->plies, plies);
    }
}
