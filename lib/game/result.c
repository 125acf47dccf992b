#include "game/result.h"

#include "notation/move_spec.h"

const pt_text pt_result_texts[4] = {{"*", 1}, {"1-0", 3}, {"1/2-1/2", 7}, {"0-1", 3}};

/* Takes one player's score. Returns it in half points, or -1 if there is none. */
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

static pt_result result_of(const int half_points[2])
{
    bool is_regular = half_points[PT_WHITE] + half_points[PT_BLACK] == 2;
    return is_regular ? (pt_result)(PT_BLACK_WINS - half_points[PT_WHITE]) : PT_UNFINISHED;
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
    *result = result_of(half_points);
    return true;
}

/* What a Result tag says. Its grammar is
 *
 *     result = (sign [separator] sign | score ["F"] separator score) [remark]
 *     sign   = "+" | "-" | "="
 *     remark = a word for a forfeit, such as "ff" | any text in brackets
 */
typedef struct outcome {
    int half_points[2];
    bool is_forfeit;
    bool has_remark; /* other than a word for a forfeit */
} outcome;

/* Takes "+", "=" or a dash. Returns the half points that it stands for, or -1. */
static int take_sign(pt_text *text)
{
    *text = pt_text_trim(*text);
    return pt_text_take(text, "+") ? 2 : pt_text_take(text, "=") ? 1 : pt_take_dash(text) ? 0 : -1;
}

/* Takes a result that is written in signs, such as "+/-", "--+" or "=-=". */
static bool take_signs(pt_text *text, outcome *found)
{
    pt_text rest = *text;
    int white = take_sign(&rest);
    pt_text second = pt_text_trim(rest);
    bool has_separator =
        pt_text_take(&second, "/") || pt_text_take(&second, ":") || pt_take_dash(&second);
    int black = has_separator ? take_sign(&second) : -1;
    /* In "+-", the dash was no separator but Black's sign. */
    if (black < 0) {
        second = rest;
        black = take_sign(&second);
    }
    /* "+/=" is an evaluation, and "--" is a null move. */
    if (white < 0 || black < 0 || (white + black != 2 && white + black != 0) ||
        pt_text_is(*text, "--"))
        return false;
    *found = (outcome){{white, black}, .is_forfeit = white != 1};
    *text = second;
    return true;
}

/* Takes the scores that take_scores() refuses because they may be something else among moves:
 * "0-0", "1F-0F", and the "1-0" of "1-0F". */
static bool take_tag_scores(pt_text *text, outcome *found)
{
    int white = pt_text_starts(*text, "O") ? -1 : take_score(text);
    bool has_letter = pt_text_take(text, "F") || pt_text_take(text, "f");
    int black = white >= 0 && take_separator(text) ? take_score(text) : -1;
    *found = (outcome){{white, black}, .is_forfeit = has_letter || white + black == 0};
    return black >= 0 && white + black <= 2;
}

static bool is_forfeit_word(pt_text word)
{
    static const char *const words[] = {"f",       "ff",  "forfeit", "by forfeit", "forfait",
                                        "default", "def", "kl",      "kampflos",   "walkover",
                                        "w/o",     "wo",  "w.o"};
    word.size -= pt_text_ends(word, ".");
    for (size_t i = 0; i < PT_COUNT(words); i++)
        if (pt_text_is_caseless(word, words[i]))
            return true;
    return false;
}

static bool parse_outcome(pt_text text, outcome *found)
{
    text = pt_text_trim(text);
    *found = (outcome){0};
    if (!take_scores(&text, found->half_points) && !take_signs(&text, found) &&
        !take_tag_scores(&text, found))
        return false;
    pt_text remark = pt_text_trim(text);
    bool has_brackets = pt_text_ends(remark, ")") && pt_text_take(&remark, "(");
    remark.size -= has_brackets;
    bool names_forfeit = remark.size && is_forfeit_word(pt_text_trim(remark));
    found->is_forfeit |= names_forfeit;
    found->has_remark = remark.size && !names_forfeit;
    return has_brackets || !found->has_remark;
}

bool pt_forfeit_parse(pt_text text, pt_result *result)
{
    outcome found;
    if (!parse_outcome(text, &found) || !found.is_forfeit)
        return false;
    *result = result_of(found.half_points);
    return true;
}

bool pt_result_parse(pt_text text, pt_result *result)
{
    outcome found = {0};
    if (!pt_text_is(pt_text_trim(text), "*") && !parse_outcome(text, &found))
        return false;
    *result = result_of(found.half_points);
    return true;
}

bool pt_game_is_forfeit(const pt_game *game)
{
    pt_text tag = pt_game_tag(game, "Result");
    pt_result result = PT_UNFINISHED;
    return !pt_text_equal(tag, pt_result_texts[game->result]) && pt_forfeit_parse(tag, &result);
}

const char *pt_irregular_result(pt_text text)
{
    outcome found;
    if (text.size < 3 || !parse_outcome(text, &found) ||
        result_of(found.half_points) != PT_UNFINISHED)
        return NULL;
    return found.half_points[PT_WHITE] ? "1/2-0" : found.half_points[PT_BLACK] ? "0-1/2" : "0-0";
}

pt_tag pt_game_original_result(const pt_game *game)
{
    pt_tag copy = {PT_TEXT("OriginalResult"), pt_game_tag(game, "Result")};
    pt_text text = copy.value;
    outcome found;
    if (pt_text_equal(text, pt_result_texts[game->result]) || pt_text_is(pt_text_trim(text), "*") ||
        pt_tag_is_missing(pt_text_trim(text)) || pt_game_find_tag(game, copy.name) ||
        (parse_outcome(text, &found) && !found.has_remark))
        copy.value.size = 0;
    return copy;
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
    pt_tag original = pt_game_original_result(game);
    if (original.value.size)
        pt_game_set_tag(game, original.name, original.value);
    const char *irregular = pt_irregular_result(text);
    pt_game_set_tag(game, PT_TEXT("Result"),
                    pt_text_of(irregular ? irregular : pt_result_text(game->result)));
    return true;
}
