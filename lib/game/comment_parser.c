#include "game/comment_parser.h"

static pt_time_form form_of_two_parts(size_t decimals, double fraction)
{
    if (!decimals)
        return PT_TIME_TWO_PART;
    return decimals == 2 && fraction < 60 ? PT_TIME_DGT : PT_TIME_MINUTES;
}

/* Reads H:MM:SS, M:SS or S, with any fraction. Returns the seconds, or NAN. */
static double parse_time(pt_text text, pt_time_form *form)
{
    enum {
        LONGEST_TIME = 24 /* in bytes */
    };
    double total = 0;
    double part = 0;
    size_t colons = 0;
    size_t digits = 0;
    size_t at = 0;
    if (text.size > LONGEST_TIME)
        return NAN;
    for (; at < text.size && text.data[at] != '.'; at++) {
        char c = text.data[at];
        if (pt_is_digit(c)) {
            part = part * 10 + (c - '0');
            digits++;
        } else if (c == ':' && digits && colons < 2 && !(colons && part >= 60)) {
            total = (total + part) * 60;
            part = 0;
            digits = 0;
            colons++;
        } else if (c != ' ' || digits) { /* ChessBase breaks its lines after a colon */
            return NAN;
        }
    }
    double fraction = 0;
    double scale = 1;
    size_t decimals = 0;
    for (at++; at < text.size; at++, decimals++) {
        if (!pt_is_digit(text.data[at]))
            return NAN;
        fraction = fraction * 10 + (text.data[at] - '0');
        scale *= 10;
    }
    if (!(digits || decimals) || (colons && part > 60))
        return NAN;
    *form = colons == 1 ? form_of_two_parts(decimals, fraction) : PT_TIME_CERTAIN;
    return total + part + fraction / scale;
}

/* Reads "0.17", "#-4" or "-#4", with or without a depth as in "0.17,22". "1,20" may be centipawns
 * and a depth, or 1.20 with a decimal comma. It is stored as the first, unless it cannot be that.
 */
static void parse_eval(pt_text text, pt_move_data *data)
{
    pt_text score;
    if (!pt_text_split(&text, ',', &score))
        return;
    score = pt_text_trim(score);
    bool is_negated = pt_text_take(&score, "-#");
    bool is_mate = is_negated || pt_text_take(&score, "#") || pt_text_take(&score, "+#");
    double value = 0;
    if (!pt_text_to_number(score, &value))
        return;
    data->eval = is_mate ? NAN : value;
    data->mate = !is_mate ? NAN : is_negated ? 0 - value : value;
    data->score_form =
        is_mate || memchr(score.data, '.', score.size) ? PT_SCORE_WHITES : PT_SCORE_INTEGER;
    pt_text second;
    if (!pt_text_split(&text, ',', &second) || !pt_text_to_number(pt_text_trim(second), &value))
        return;
    data->depth = value;
    /* No program writes a depth of "05", or "-0" centipawns. */
    bool has_zero = second.size == 2 && second.data[0] == '0';
    if (data->score_form == PT_SCORE_INTEGER && (has_zero || pt_text_is(score, "-0"))) {
        data->eval = (pt_text_starts(score, "-") ? -1 : 1) *
                         (fabs(data->eval) + value / pow(10, (double)second.size)) +
                     0.0;
        data->depth = NAN;
        data->score_form = PT_SCORE_COMMA;
    }
}

static void parse_command(pt_text command, pt_move_data *data)
{
    if (pt_text_take(&command, "clk ")) {
        data->clock = parse_time(pt_text_trim(command), &data->clock_form);
    } else if (pt_text_take(&command, "eval ")) {
        parse_eval(command, data);
    } else if (pt_text_take(&command, "emt ")) {
        data->spent = parse_time(pt_text_trim(command), &data->spent_form);
    } else if (pt_text_take(&command, "clkc ")) {
        data->clock = parse_time(pt_text_trim(command), &data->clock_form);
        /* Lichess counts these in hundredths of a second. */
        if (!memchr(command.data, ':', command.size))
            data->clock /= 100;
    }
}

/* Reads "+0.31" or "-M6" into DATA. */
static bool parse_score(pt_text text, pt_score_form form, pt_move_data *data)
{
    bool is_negative = pt_text_take(&text, "-");
    bool has_sign = is_negative || pt_text_take(&text, "+");
    bool is_mate = pt_text_take(&text, "M") || pt_text_take(&text, "#");
    if (is_mate && !has_sign)
        is_negative = pt_text_take(&text, "-");
    double value = 0;
    if (!pt_text_to_number(text, &value) || value < 0 || value > 1e9)
        return false;
    /* With no point it could be a fraction in prose, such as "+3/4". */
    if (!is_mate && !memchr(text.data, '.', text.size))
        return false;
    if (form == PT_SCORE_ENGINE && !has_sign && !is_mate && value > 0)
        form = PT_SCORE_UNSIGNED;
    /* XBoard writes a mate in 5 moves as 1000.05. */
    if (!is_mate && value > 1000 && value < 1001) {
        is_mate = true;
        value = round((value - 1000) * 100);
        form = form == PT_SCORE_ENGINE ? PT_SCORE_ARENA : form;
    }
    *(is_mate ? &data->mate : &data->eval) = is_negative ? 0 - value : value;
    data->score_form = form;
    return true;
}

/* Reads "0.2s", "200ms", "1:05", or a number, of which PER_SECOND make a second. */
static double parse_duration(pt_text text, double per_second)
{
    if (pt_text_ends(text, "ms")) {
        text.size -= 2;
        per_second = 1000;
    } else if (pt_text_ends(text, "s")) {
        text.size--;
        per_second = 1;
    } else if (text.size && memchr(text.data, ':', text.size)) {
        per_second = 1;
    }
    pt_time_form form = PT_TIME_CERTAIN;
    return parse_time(text, &form) / per_second;
}

static void set_if_known(double *to, double value)
{
    if (!isnan(value))
        *to = value;
}

/* Whether SCORE, which REST follows, is the first part of a score such as "2.5/3". Engines write
 * two decimals. One decimal is accepted only with a sign, and with no prose after it. */
static bool is_tournament_score(pt_text score, pt_text rest)
{
    rest = pt_text_trim(rest);
    return score.size > 2 && score.data[score.size - 2] == '.' &&
           (pt_is_digit(score.data[0]) || (rest.size && pt_is_letter(rest.data[0])));
}

/* Reads "+0.31/18" and the time after it. */
static bool parse_score_and_depth(pt_text text, pt_score_form form, pt_move_data *data)
{
    pt_text depth = pt_text_word(&text);
    pt_text score;
    uint64_t plies = 0;
    if (!pt_text_split(&depth, '/', &score) || !pt_text_to_unsigned(depth, &plies) ||
        is_tournament_score(score, text) || !parse_score(score, form, data))
        return false;
    data->depth = (double)plies;
    pt_text time = pt_text_word(&text);
    pt_text next = pt_text_word(&text);
    /* A bare number before a word belongs to prose, as in "3 moves later". */
    if (pt_text_ends(time, "s") || !next.size || !pt_is_lower(next.data[0]))
        set_if_known(&data->spent, parse_duration(time, 1));
    return true;
}

static bool parse_openbench(pt_text text, pt_move_data *data)
{
    pt_text score = pt_text_word(&text);
    pt_text selective = pt_text_word(&text);
    pt_text time = pt_text_word(&text);
    pt_text depth;
    uint64_t plies = 0;
    uint64_t unused = 0;
    if (!pt_text_split(&selective, '/', &depth) || !pt_text_to_unsigned(depth, &plies) ||
        !pt_text_to_unsigned(selective, &unused) ||
        !pt_text_to_unsigned(pt_text_word(&text), &unused) ||
        !parse_score(score, PT_SCORE_ENGINE, data))
        return false;
    data->depth = (double)plies;
    set_if_known(&data->spent, parse_duration(time, 1000));
    return true;
}

/* Scid ends a comment with the depth and the score, from White's side. */
static bool parse_scid(pt_text text, pt_move_data *data)
{
    const char *space = memrchr(text.data, ' ', text.size);
    pt_text score = space ? pt_text_between(space + 1, text.data + text.size) : text;
    pt_text depth;
    uint64_t plies = 0;
    /* Without a sign it could be a time, such as 12:30.5. */
    if (!pt_text_split(&score, ':', &depth) || !score.size || pt_is_digit(score.data[0]) ||
        !pt_text_to_unsigned(depth, &plies) || !parse_score(score, PT_SCORE_WHITES, data))
        return false;
    data->depth = (double)plies;
    return true;
}

/* Reads the "name=value" pairs of TCEC, of which fastchess writes a few after its score. */
static void parse_pairs(pt_text text, pt_move_data *data)
{
    uint64_t plies = 0;
    for (pt_text pair; pt_text_split(&text, ',', &pair);) {
        pair = pt_text_trim(pair);
        if (pt_text_take(&pair, "d=") && pt_text_to_unsigned(pair, &plies))
            data->depth = (double)plies;
        else if (pt_text_take(&pair, "mt="))
            set_if_known(&data->spent, parse_duration(pair, 1000));
        else if (pt_text_take(&pair, "tl="))
            set_if_known(&data->clock, parse_duration(pair, 1000));
        else if (pt_text_take(&pair, "wv=") && data->score_form == PT_SCORE_NONE)
            parse_score(pair, PT_SCORE_TCEC, data);
    }
}

static void parse_engine_comment(pt_text comment, pt_move_data *data)
{
    pt_text rest = comment;
    pt_text head;
    bool has_line = pt_text_starts(rest, "(") && pt_text_split(&rest, ')', &head);
    if (!pt_text_split(&rest, ',', &head))
        return;
    /* The comma was a decimal comma, as in "1,5s", so the number before it is incomplete. */
    while (rest.size && pt_is_digit(rest.data[0]) && head.size &&
           pt_is_digit(head.data[head.size - 1]))
        head.size--;
    head = pt_text_trim(head);
    if (parse_score_and_depth(head, has_line ? PT_SCORE_ARENA : PT_SCORE_ENGINE, data) ||
        parse_openbench(head, data)) {
        parse_pairs(rest, data);
    } else if (pt_text_find(comment, PT_TEXT(", tl=")) || pt_text_find(comment, PT_TEXT(", wv="))) {
        parse_pairs(comment, data);
    } else if (!parse_scid(comment, data) && pt_text_ends(head, "s")) {
        /* cutechess gives just the time of a move that came with no score. */
        set_if_known(&data->spent, parse_duration(head, 1));
    }
}

void pt_move_data_parse(pt_text comment, pt_move_data *data)
{
    if (!pt_text_starts(comment, "[") && data->score_form == PT_SCORE_NONE)
        parse_engine_comment(comment, data);
    pt_text part;
    while (pt_text_split(&comment, '[', &part))
        if (pt_text_take(&comment, "%") && pt_text_split(&comment, ']', &part))
            parse_command(part, data);
}
