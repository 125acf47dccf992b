#include "format/printed/player_pair.h"

#include "base/utf8.h"
#include "game/result.h"

bool pt_take_versus(pt_text *text)
{
    pt_text rest = *text;
    pt_text word = pt_take_letters(&rest);
    /* A capital V is an initial. */
    if (!pt_word_in_list(word, "v vs versus gegen contre") || pt_text_is(word, "V"))
        return false;
    pt_text_take(&rest, ".");
    *text = rest;
    return true;
}

/* Takes "3.", "(3)", "Round 3:" or "Partie Nr. 3." from before the names. */
static void take_serial(pt_text *text)
{
    enum {
        MOST_WORDS = 4
    };
    pt_text rest = *text;
    for (int words = 0; words < MOST_WORDS; words++) {
        pt_text word = pt_text_word(&rest);
        bool is_bracketed = pt_text_take(&word, "(");
        size_t digits = pt_take_digits(&word).size;
        bool has_stop = digits && word.size && strchr(".:,)", word.data[word.size - 1]);
        if (words ? has_stop && !is_bracketed : digits > 0) {
            pt_take_gap(&rest);
            *text = rest;
            return;
        }
        if (digits || !pt_starts_letter(word))
            return;
    }
}

/* Takes a word such as "O'Kelly", "Dus-Chotimirsky", "Dr." or "J.R.". */
static pt_text take_name_word(pt_text *text)
{
    const char *start = text->data;
    for (pt_text part; (part = pt_take_letters(text)).size;) {
        bool is_short =
            pt_utf8_count(part) == 1 ||
            pt_word_in_list(part, "mr mrs messrs dr prof rev capt col st hr jr jun sen");
        pt_text rest = *text;
        if (is_short && pt_text_take(text, "."))
            continue;
        bool is_joined =
            pt_text_take(&rest, "-") || pt_text_take(&rest, "'") || pt_text_take(&rest, "’");
        if (!is_joined || !pt_starts_letter(rest))
            break;
        *text = rest;
    }
    return pt_text_between(start, text->data);
}

/* Consumes a name: a few capitalized words, with short particles such as "von" between them. */
static bool take_name(pt_text *text)
{
    enum {
        MOST_WORDS = 6,
        LONGEST_PARTICLE = 3
    };
    static const char openings[] = "gambit defence defense opening game attack variation partie "
                                   "eröffnung verteidigung vertheidigung";
    const char *start = text->data;
    pt_text rest = *text;
    for (int words = 0; words < MOST_WORDS; words++) {
        /* Before the first capitalized word, "v." means "von" and not "versus". */
        pt_text link = rest;
        if (text->data > start && pt_take_versus(&link))
            break;
        pt_text word = take_name_word(&rest);
        if (pt_word_in_list(word, openings))
            return false;
        bool is_particle = pt_starts_lowercase(word);
        if (!word.size || (is_particle && word.size > LONGEST_PARTICLE))
            break;
        if (!is_particle)
            *text = rest;
        if (pt_take_gap(&rest) != PT_GAP_NARROW)
            break;
    }
    return text->data > start;
}

/* Takes the ", Adolf" of "Anderssen, Adolf", and the ", Curt von" of "Bardeleben, Curt von". */
static bool take_given_names(pt_text *text)
{
    pt_text rest = *text;
    if (!pt_text_take(&rest, ",") || pt_take_gap(&rest) > PT_GAP_NARROW || !take_name(&rest))
        return false;
    *text = rest;
    if (pt_take_gap(&rest) == PT_GAP_NARROW &&
        pt_word_in_list(pt_take_letters(&rest), "von van de"))
        *text = rest;
    return true;
}

/* Consumes a short text in parentheses, such as a rating or a country. */
static bool take_bracket(pt_text *text)
{
    enum {
        LONGEST = 30
    };
    pt_text rest = *text;
    pt_take_gap(&rest);
    const char *close = memchr(rest.data, ')', PT_MIN(rest.size, LONGEST));
    if (!close || !pt_text_starts(rest, "("))
        return false;
    *text = pt_text_between(close + 1, text->data + text->size);
    return true;
}

/* Consumes the dash or "vs." between the names. A hyphen without spaces is part of a name. */
static bool take_separator(pt_text *text)
{
    bool is_spaced = pt_take_gap(text) != PT_GAP_NONE;
    const char *start = text->data;
    bool found = pt_take_dash(text) ? is_spaced || text->data - start > 1
                                    : is_spaced && pt_take_versus(text);
    pt_take_gap(text);
    return found;
}

static bool take_eco(pt_text *text, pt_text *eco)
{
    pt_text rest = *text;
    if (!pt_text_take(&rest, "[") || rest.size < 4 || rest.data[0] < 'A' || rest.data[0] > 'E' ||
        !pt_is_digit(rest.data[1]) || !pt_is_digit(rest.data[2]) || rest.data[3] != ']')
        return false;
    *eco = (pt_text){rest.data, 3};
    *text = pt_text_after(rest, 4);
    return true;
}

/* Consumes an ECO code and a score, and the punctuation around them. */
static void take_details(pt_text *text, pt_player_pair *pair)
{
    do {
        pt_take_separators(text);
        if (pt_text_take(text, ":") || pt_text_take(text, "."))
            pt_take_gap(text);
    } while (take_eco(text, &pair->eco) || pt_take_score(text, &pair->score));
}

/* The score may also end the line, after the place. */
static void find_last_score(pt_text rest, pt_player_pair *pair)
{
    for (; pt_take_gap(&rest), rest.size; pt_text_word(&rest)) {
        pt_text after = rest;
        pt_printed_score score;
        if (pt_take_score(&after, &score) && !after.size)
            pair->score = score;
    }
}

static bool is_side(pt_text name)
{
    pt_color side = PT_WHITE;
    return pt_take_side(&name, &side, NULL) && !name.size;
}

/* Whether the dash before BLACK is that of a move in TEXT, as in "Threatening Q - R". */
static bool is_move(pt_text text, const char *black)
{
    for (; pt_take_gap(&text), text.data < black; pt_text_word(&text)) {
        pt_text rest = text;
        pt_printed_move move;
        if (pt_printed_move_take(&rest, PT_PRINTED_ANY, &move) && rest.data > black)
            return true;
    }
    return false;
}

/* Whether REST is clearly separated from the names before it. A space is enough before a score or a
 * year. */
static bool ends_names(pt_text rest)
{
    pt_gap gap = pt_take_gap(&rest);
    if (gap >= PT_GAP_WIDE || !rest.size)
        return true;
    if (!pt_is_digit(rest.data[0]))
        return !pt_starts_letter(rest);
    pt_result score = PT_UNFINISHED;
    return gap && (pt_result_take(&rest, &score) || pt_text_word(&rest).size >= 4);
}

bool pt_player_pair_parse(pt_text line, pt_player_pair *pair)
{

    if (line.size > PT_MAX_PLAYERS_LINE)
        return false;
    *pair = (pt_player_pair){0};
    pt_text rest = pt_trim_gaps(line);
    take_serial(&rest);
    const pt_text from_names = rest;
    if (!take_name(&rest))
        return false;
    /* White's name shows how Black's is written, and so where the place and the year begin. */
    bool has_given_names = take_given_names(&rest);
    bool has_bracket = take_bracket(&rest);
    pair->names[PT_WHITE] = pt_text_between(from_names.data, rest.data);
    if (!take_separator(&rest))
        return false;
    const char *black = rest.data;
    if (!take_name(&rest))
        return false;
    if (has_given_names)
        take_given_names(&rest);
    if (has_bracket)
        take_bracket(&rest);
    pair->names[PT_BLACK] = pt_text_between(black, rest.data);

    bool names_sides = is_side(pair->names[PT_WHITE]) && is_side(pair->names[PT_BLACK]);
    if (names_sides || !ends_names(rest) || (!has_given_names && is_move(from_names, black)))
        return false;
    take_details(&rest, pair);
    pair->text = pt_text_between(from_names.data, rest.data);
    pair->runs_on = pt_ends_with_lowercase_word(rest);
    find_last_score(rest, pair);
    return true;
}
