#include "game/result.h"

#include "notation/move_spec.h"

const pt_text pt_result_texts[4] = {{"*", 1}, {"1-0", 3}, {"1/2-1/2", 7}, {"0-1", 3}};

/* One side's score in half points, or -1. */
static int take_score(pt_text *text)
{
    if (pt_text_take(text, "1/2") || pt_text_take(text, "½") || pt_text_take(text, "0.5") ||
        pt_text_take(text, "0,5"))
        return 1;
    if (pt_text_take(text, "1"))
        return 2;
    return pt_text_take(text, "0") || pt_text_take(text, "O") ? 0 : -1;
}

static bool take_separator(pt_text *text)
{
    pt_text_take(text, " ");
    bool found = pt_take_dash(text) || pt_text_take(text, ":");
    pt_text_take(text, "-");
    pt_text_take(text, " ");
    return found;
}

static bool ends_word(pt_text rest)
{
    return rest.size == 0 || !(pt_is_digit(rest.data[0]) || pt_is_letter(rest.data[0]));
}

/* Takes two scores that add up to a point or to half a point. */
static bool take_scores(pt_text *text, int half_points[2])
{
    pt_text alone = *text;
    int white = take_score(&alone);
    pt_text rest = alone;
    int black = white >= 0 && take_separator(&rest) ? take_score(&rest) : -1;
    bool is_irregular = white + black == 1 && !pt_text_starts(rest, "-");
    if (black < 0 || (white + black != 2 && !is_irregular)) {
        /* Half a point by itself means a draw. */
        if (white != 1 || (alone.size && !pt_is_space(alone.data[0])))
            return false;
        black = 1;
        rest = alone;
    }
    if (!ends_word(rest))
        return false;
    *text = rest;
    half_points[PT_WHITE] = white;
    half_points[PT_BLACK] = black;
    return true;
}

bool pt_result_take(pt_text *text, pt_result *result)
{
    pt_text usual = *text;
    pt_result found = pt_text_take(&usual, "1-0")       ? PT_WHITE_WINS
                      : pt_text_take(&usual, "0-1")     ? PT_BLACK_WINS
                      : pt_text_take(&usual, "1/2-1/2") ? PT_DRAW
                                                        : PT_UNFINISHED;
    if ((found != PT_UNFINISHED || pt_text_take(&usual, "*")) && ends_word(usual) &&
        !pt_text_starts(usual, "/2")) {
        *text = usual;
        *result = found;
        return true;
    }
    int half_points[2];
    if (!take_scores(text, half_points))
        return false;
    bool is_regular = half_points[PT_WHITE] + half_points[PT_BLACK] == 2;
    *result = is_regular ? (pt_result)(PT_BLACK_WINS - half_points[PT_WHITE]) : PT_UNFINISHED;
    return true;
}

bool pt_forfeit_parse(pt_text text, pt_result *result)
{
    static const struct {
        const char *text;
        pt_result result;
    } forfeits[] = {
        {"+/-", PT_WHITE_WINS},   {"+:-", PT_WHITE_WINS},    {"+-", PT_WHITE_WINS},
        {"+--", PT_WHITE_WINS},   {"1-0 ff", PT_WHITE_WINS}, {"1F-0F", PT_WHITE_WINS},
        {"-/+", PT_BLACK_WINS},   {"-:+", PT_BLACK_WINS},    {"-+", PT_BLACK_WINS},
        {"--+", PT_BLACK_WINS},   {"0-1 ff", PT_BLACK_WINS}, {"0F-1F", PT_BLACK_WINS},
        {"+/−", PT_WHITE_WINS},   {"+/–", PT_WHITE_WINS},    {"+–", PT_WHITE_WINS},
        {"+:–", PT_WHITE_WINS},   {"+ -", PT_WHITE_WINS},    {"+ / -", PT_WHITE_WINS},
        {"+ - -", PT_WHITE_WINS}, {"−/+", PT_BLACK_WINS},    {"–/+", PT_BLACK_WINS},
        {"–+", PT_BLACK_WINS},    {"–:+", PT_BLACK_WINS},    {"- +", PT_BLACK_WINS},
        {"- / +", PT_BLACK_WINS}, {"- - +", PT_BLACK_WINS},  {"- -", PT_UNFINISHED},
        {"0 - 0", PT_UNFINISHED}, {"–/–", PT_UNFINISHED},    {"0-0", PT_UNFINISHED},
        {"0–0", PT_UNFINISHED},   {"0:0", PT_UNFINISHED},    {"-/-", PT_UNFINISHED},
        {"-:-", PT_UNFINISHED},   {"0F-0F", PT_UNFINISHED},
    };
    for (size_t i = 0; i < PT_COUNT(forfeits); i++) {
        if (pt_text_is(text, forfeits[i].text)) {
            *result = forfeits[i].result;
            return true;
        }
    }
    return false;
}

bool pt_result_parse(pt_text text, pt_result *result)
{
    text = pt_text_trim(text);
    pt_text rest = text;
    pt_result found = PT_UNFINISHED;
    if (!pt_result_take(&rest, &found) || rest.size)
        return pt_forfeit_parse(text, result);
    *result = found;
    return true;
}

bool pt_game_is_forfeit(const pt_game *game)
{
    pt_text tag = pt_game_tag(game, "Result");
    pt_result result = PT_UNFINISHED;
    return !pt_text_is(tag, pt_result_text(game->result)) &&
           pt_forfeit_parse(pt_text_trim(tag), &result);
}

const char *pt_irregular_result(pt_text text)
{
    text = pt_text_trim(text);
    if (text.size < 3)
        return NULL;
    pt_result forfeit = PT_UNFINISHED;
    if (pt_forfeit_parse(text, &forfeit))
        return forfeit == PT_UNFINISHED ? "0-0" : NULL;
    int half_points[2];
    if (!take_scores(&text, half_points) || text.size ||
        half_points[PT_WHITE] + half_points[PT_BLACK] != 1)
        return NULL;
    return half_points[PT_WHITE] ? "1/2-0" : "0-1/2";
}

const char *pt_game_irregular_result(const pt_game *game)
{
    return game->result == PT_UNFINISHED ? pt_irregular_result(pt_game_tag(game, "Result")) : NULL;
}

const char *pt_game_result_text(const pt_game *game)
{
    const char *irregular = pt_game_irregular_result(game);
    return irregular ? irregular : pt_result_text(game->result);
}

bool pt_game_is_finished(const pt_game *game)
{
    return game->result != PT_UNFINISHED || pt_game_irregular_result(game);
}

bool pt_game_half_points(const pt_game *game, unsigned half_points[2])
{
    if (game->result != PT_UNFINISHED) {
        half_points[PT_WHITE] = (unsigned)(PT_BLACK_WINS - game->result);
        half_points[PT_BLACK] = 2 - half_points[PT_WHITE];
        return true;
    }
    const char *irregular = pt_game_irregular_result(game);
    if (!irregular)
        return false;
    half_points[PT_WHITE] = strcmp(irregular, "1/2-0") == 0;
    half_points[PT_BLACK] = strcmp(irregular, "0-1/2") == 0;
    return true;
}

bool pt_game_set_result(pt_game *game, pt_text text)
{
    if (!pt_result_parse(text, &game->result))
        return false;
    const char *irregular = pt_irregular_result(text);
    pt_game_set_tag(game, PT_TEXT("Result"),
                    pt_text_of(irregular ? irregular : pt_result_text(game->result)));
    return true;
}
