#include "game/comment_commands.h"

#include "game/engine_comment.h"

static pt_time_form form_of_two_parts(size_t decimals, double fraction)
{
    if (!decimals)
        return PT_TIME_TWO_PART;
    return decimals == 2 && fraction < 60 ? PT_TIME_DGT : PT_TIME_MINUTES;
}

double pt_time_parse(pt_text text, pt_time_form *form)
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

/* Reads "0.17", "#-4" or "-#4", with or without a depth as in "0.17,22". */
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
    if (text.size && pt_text_to_number(pt_text_trim(text), &value))
        data->depth = value;
}

static void parse_command(pt_text command, pt_move_data *data)
{
    if (pt_text_take(&command, "clk ")) {
        data->clock = pt_time_parse(pt_text_trim(command), &data->clock_form);
    } else if (pt_text_take(&command, "eval ")) {
        parse_eval(command, data);
    } else if (pt_text_take(&command, "emt ")) {
        data->spent = pt_time_parse(pt_text_trim(command), &data->spent_form);
    } else if (pt_text_take(&command, "clkc ")) {
        data->clock = pt_time_parse(pt_text_trim(command), &data->clock_form);
        /* Lichess counts these in hundredths of a second. */
        if (!memchr(command.data, ':', command.size))
            data->clock /= 100;
    }
}

void pt_move_data_parse(pt_text comment, pt_move_data *data)
{
    if (!pt_text_starts(comment, "[") && data->score_form == PT_SCORE_NONE)
        pt_engine_comment_parse(comment, data);
    pt_text part;
    while (pt_text_split(&comment, '[', &part))
        if (pt_text_take(&comment, "%") && pt_text_split(&comment, ']', &part))
            parse_command(part, data);
}
