#include "game/result.h"

#include "notation/clue.h"

const pt_text pt_result_texts[4] = {{"*", 1}, {"1-0", 3}, {"1/2-1/2", 7}, {"0-1", 3}};

/* One side's score in half points, or -1. */
static int take_score(pt_text *text)
{
    if (pt_text_take(text, "1/2") || pt_text_take(text, "½") || pt_text_take(text, "\xbd") ||
        pt_text_take(text, "0.5") || pt_text_take(text, "0,5"))
        return 1;
    if (pt_text_take(text, "1"))
        return 2;
    return pt_text_take(text, "0") || pt_text_take(text, "O") ? 0 : -1;
}

static bool take_separator(pt_text *text)
{
    pt_text_take(text, " ");
    bool found = pt_take_dash(text) || pt_text_take(text, ":") || pt_text_take(text, "\x96") ||
                 pt_text_take(text, "\x97");
    pt_text_take(text, "-");
    pt_text_take(text, " ");
    return found;
}

static bool ends_word(pt_text rest)
{
    return rest.size == 0 || !(pt_is_digit(rest.data[0]) || pt_is_letter(rest.data[0]));
}

bool pt_result_take(pt_text *text, pt_result *result)
{
    pt_text usual = *text;
    pt_result found = pt_text_take(&usual, "1-0")       ? PT_WHITE_WINS
                      : pt_text_take(&usual, "0-1")     ? PT_BLACK_WINS
                      : pt_text_take(&usual, "1/2-1/2") ? PT_DRAW
                                                        : PT_UNFINISHED;
    if ((found != PT_UNFINISHED || pt_text_take(&usual, "*")) && ends_word(usual)) {
        *text = usual;
        *result = found;
        return true;
    }
    pt_text alone = *text;
    int white = take_score(&alone);
    pt_text rest = alone;
    if (white < 0 || !take_separator(&rest) || take_score(&rest) != 2 - white) {
        /* Half a point says all by itself. */
        if (white != 1 || (alone.size && !pt_is_space(alone.data[0])))
            return false;
        rest = alone;
    }
    if (!ends_word(rest))
        return false;
    *text = rest;
    *result = (pt_result)(PT_BLACK_WINS - white);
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
