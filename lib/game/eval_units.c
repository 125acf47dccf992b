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

    DECISIVE_PAWNS = 3, /* the side that leads by this much does not lose */
    HIGHEST_VOTE = 5,   /* in pawns, so that one wild score cannot decide */
    CONVINCING_VOTES = 4,
    MAJORITY = 3, /* how many times the other side's votes it takes to win */
    MANY_PAIRS = 10
};

/* Two engines rarely both believe that they lead by this many pawns, but often by less. */
static const double clear_lead = 1.5;
static const double slight_lead = 0.2;

static bool side_is_open(const pt_move_data *data)
{
    return data->score_form >= PT_SCORE_ENGINE;
}

/* The score as it is written, in pawns; 0 if there is none. */
static double written_score(const pt_move_data *data)
{
    if (!side_is_open(data))
        return 0;
    return isnan(data->eval) ? copysign(HIGHEST_VOTE, data->mate) : data->eval;
}

/* Votes on the side from which Black's scores are given. White's scores are White's either way, so
 * two scores in a row with the same sign vote for White's side, and others for the mover's. */
typedef struct votes {
    double clear[2]; /* the pawns of clear leads, by whether the signs are the same */
    size_t pairs[2]; /* the number of all leads, likewise */
    double blacks_last;
    bool has_unsigned;
} votes;

static votes count_votes(const pt_game *game, const pt_move_data *plies)
{
    votes found = {0};
    for (size_t ply = 1; ply <= game->plies; ply++) {
        if (!side_is_open(&plies[ply]))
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

/* The sign that makes Black's LAST score agree with a win on the board, or NAN. */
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

static double judge_blacks_sign(const pt_game *game, const pt_move_data *plies)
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

/* Variations count too, because an annotator may give scores only there. */
static double judge_integers(const pt_game *game)
{
    double highest = 0;
    bool has_integer[2] = {false, false}; /* by whether a depth is given */
    bool has_decimal[2] = {false, false};
    for (size_t i = 0; i < game->annotation_count; i++) {
        pt_move_data data = PT_NO_MOVE_DATA;
        if (game->annotations[i].kind == PT_ANNOTATION_COMMENT)
            pt_move_data_parse(game->annotations[i].text, &data);
        bool has_depth = !isnan(data.depth);
        has_decimal[has_depth] |= data.score_form == PT_SCORE_WHITES && !isnan(data.eval);
        if (data.score_form == PT_SCORE_INTEGER) {
            has_integer[has_depth] = true;
            highest = fmax(highest, fabs(data.eval));
        }
    }
    /* A program that writes 1.5 may write 2.0 as 2. */
    bool is_among_decimals = has_decimal[has_integer[true]];
    if (is_among_decimals)
        return highest < LEAST_CENTIPAWNS || !has_integer[true] ? 1 : NAN;
    if (has_integer[true] || highest >= LEAST_CENTIPAWNS)
        return 100;
    return highest < MOST_WHOLE_PAWNS ? 1 : NAN;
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
    pt_score_style style = {.integers_per_pawn = 1, .blacks_sign = -1};
    bool has_open_side = false;
    bool may_have_integers = false;
    for (size_t ply = 0; ply <= game->plies; ply++) {
        has_open_side |= side_is_open(&plies[ply]);
        may_have_integers |= plies[ply].score_form == PT_SCORE_INTEGER;
    }
    for (size_t i = 0; i < game->annotation_count; i++)
        may_have_integers |= game->annotations[i].kind == PT_VARIATION_START;
    if (may_have_integers)
        style.integers_per_pawn = judge_integers(game);
    if (has_open_side)
        style.blacks_sign = judge_blacks_sign(game, plies);
    for (size_t ply = 1; has_open_side && ply <= game->plies; ply++)
        style.mates_count_moves |=
            !mate_may_count_plies(&plies[ply], pt_game_mover(game, ply), style.blacks_sign);
    return style;
}

static double moves_of(double plies)
{
    return copysign(ceil(fabs(plies) / 2), plies);
}

static void set_centipawns(pt_move_data *data, double centipawns)
{
    double distance = CHESSBASE_MATE - fabs(centipawns);
    data->eval = distance > LONGEST_MATE ? centipawns / 100 : NAN;
    if (distance > 0 && distance <= LONGEST_MATE)
        data->mate = moves_of(copysign(distance, centipawns));
}

void pt_score_style_apply(const pt_score_style *style, pt_color mover, pt_move_data *data)
{
    pt_score_form form = data->score_form;
    if (form <= PT_SCORE_WHITES)
        return;
    data->score_form = PT_SCORE_WHITES;
    /* Programs write a score of 0 at depth 0 for a move that no engine has judged. */
    if (data->eval == 0 && data->depth == 0)
        data->eval = data->depth = NAN;
    if (form == PT_SCORE_INTEGER && style->integers_per_pawn == 100)
        set_centipawns(data, data->eval);
    else if (form == PT_SCORE_INTEGER && data->eval != 0)
        data->eval /= style->integers_per_pawn;
    if (form == PT_SCORE_TCEC || (form == PT_SCORE_ENGINE && !style->mates_count_moves))
        data->mate = moves_of(data->mate);
    if (form >= PT_SCORE_ENGINE && mover == PT_BLACK) {
        data->eval *= data->eval == 0 ? 1 : style->blacks_sign;
        data->mate *= data->mate == 0 ? 1 : style->blacks_sign;
    }
}

static bool take_number(pt_text *list, double *number)
{
    pt_text item;
    return pt_text_split(list, ',', &item) && pt_text_to_number(pt_text_trim(item), number);
}

/* The list has the first ply, the last ply, and then a score for each. */
static void add_profile(pt_text list, size_t game_plies, pt_move_data *plies)
{
    double first = 0;
    double last = 0;
    /* A list that is longer than the game was made for other moves. */
    if (!take_number(&list, &first) || !take_number(&list, &last) || first < 0 || first > last ||
        last > (double)game_plies)
        return;
    double centipawns = 0;
    for (size_t ply = (size_t)first; ply <= (size_t)last && take_number(&list, &centipawns); ply++)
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
            add_profile(list, game->plies, plies);
    }
}
