#include "game/remarks.h"

/* H:MM.SS, as the display of a DGT clock has it. */
static bool read_dial(pt_text text, double *seconds)
{
    uint64_t minutes = 0;
    uint64_t rest = 0;
    if (text.size != strlen("0:15.16") || !pt_is_digit(text.data[0]) || text.data[1] != ':' ||
        text.data[4] != '.' || !pt_text_to_unsigned((pt_text){text.data + 2, 2}, &minutes) ||
        !pt_text_to_unsigned(pt_text_after(text, 5), &rest) || rest >= 60)
        return false;
    *seconds = (text.data[0] - '0') * 3600.0 + (double)(minutes * 60 + rest);
    return true;
}

/* That, or H:MM:SS, M:SS or S with any fraction. */
static bool read_time(pt_text text, double *seconds)
{
    if (read_dial(text, seconds))
        return true;
    double total = 0;
    size_t parts = 0;
    for (pt_text part; pt_text_split(&text, ':', &part); parts++) {
        double value = 0;
        if (!pt_text_to_number(part, &value) || parts == 3)
            return false;
        total = total * 60 + value;
    }
    if (parts)
        *seconds = total;
    return parts > 0;
}

/* "0.17", "#-4" or "0.17,22". */
static void read_eval(pt_text text, pt_remarks *remarks)
{
    pt_text score;
    if (!pt_text_split(&text, ',', &score))
        return;
    if (pt_text_take(&score, "#"))
        remarks->has_mate |= pt_text_to_number(score, &remarks->mate);
    else
        remarks->has_eval |= pt_text_to_number(score, &remarks->eval);
    remarks->has_depth |= pt_text_to_number(pt_text_trim(text), &remarks->depth);
}

static void read_command(pt_text command, pt_remarks *remarks)
{
    pt_text name = pt_text_word(&command);
    command = pt_text_trim(command);
    if (pt_text_is(name, "clk")) {
        remarks->has_clock |= read_time(command, &remarks->clock);
    } else if (pt_text_is(name, "clkc")) {
        remarks->has_clock |= read_time(command, &remarks->clock);
        /* Lichess counts these in hundredths of a second. */
        if (remarks->has_clock && command.size && !memchr(command.data, ':', command.size))
            remarks->clock /= 100;
    } else if (pt_text_is(name, "emt")) {
        remarks->has_spent |= read_time(command, &remarks->spent);
    } else if (pt_text_is(name, "eval")) {
        read_eval(command, remarks);
    }
}

/* "+0.31/18 0.2s" or "-M6/40 0.1s", where M counts plies. */
static void read_engine_score(pt_text text, pt_color mover, pt_remarks *remarks)
{
    pt_text head;
    pt_text score;
    if (!pt_text_split(&text, ',', &head))
        return;
    pt_text depth = pt_text_word(&head);
    if (!pt_text_split(&depth, '/', &score))
        return;
    bool against = pt_text_take(&score, "-");
    bool has_sign = against || pt_text_take(&score, "+");
    bool mate = pt_text_take(&score, "M");
    double value = 0;
    uint64_t plies = 0;
    /* Without a sign or a point it could be a fraction in prose. */
    if (!pt_text_to_number(score, &value) || !pt_text_to_unsigned(depth, &plies) || value > 1e9 ||
        value < 0 || !(has_sign || mate || memchr(score.data, '.', score.size)))
        return;
    uint64_t moves = ((uint64_t)value + 1) / 2;
    value = mate ? (double)moves : value;
    *(mate ? &remarks->mate : &remarks->eval) = against == (mover == PT_BLACK) ? value : 0 - value;
    *(mate ? &remarks->has_mate : &remarks->has_eval) = true;
    remarks->depth = (double)plies;
    remarks->has_depth = true;

    pt_text time = pt_text_word(&head);
    time.size -= pt_text_ends(time, "s");
    remarks->has_spent |= pt_text_to_number(time, &remarks->spent);
}

void pt_remarks_read(pt_text comment, pt_color mover, pt_remarks *remarks)
{
    if (!pt_text_starts(comment, "["))
        read_engine_score(comment, mover, remarks);
    pt_text part;
    while (pt_text_split(&comment, '[', &part))
        if (pt_text_take(&comment, "%") && pt_text_split(&comment, ']', &part))
            read_command(part, remarks);
}
