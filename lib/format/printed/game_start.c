#include "format/printed/game_start.h"

enum {
    MANY_PLIES = 8,
    NEAR = 120 /* bytes */
};

static bool has_heading(const pt_start_context *before)
{
    return before->has_title || before->has_players;
}

static pt_sequence_finder look_ahead(const pt_sequence_finder *finder)
{
    pt_sequence_finder ahead = *finder;
    ahead.rest.size = PT_MIN(ahead.rest.size, NEAR);
    return ahead;
}

/* An unreadable first move still starts a game if move 2 follows. If another move 1 follows, the
 * number was part of a heading or a date. */
static bool second_move_follows(const pt_sequence_finder *finder)
{
    pt_sequence_finder ahead = look_ahead(finder);
    for (pt_sequence next; pt_sequence_find(&ahead, &next);)
        if (next.plies && next.first <= 2)
            return next.first && next.names_square;
    return false;
}

static bool fills_row(const pt_sequence *seq)
{
    return seq->is_row && seq->end >= PT_EDGE_LINE;
}

/* Whether SEQ is the first row of a table of moves. Wrapped prose does not have exactly one move
 * number on each line. */
static bool starts_table(const pt_sequence_finder *finder, const pt_sequence *seq)
{
    if (!fills_row(seq))
        return false;
    pt_sequence_finder ahead = look_ahead(finder);
    pt_sequence next;
    return seq->start >= PT_EDGE_LINE || (pt_sequence_find(&ahead, &next) && next.is_joined &&
                                          next.plies && next.first == 2 && fills_row(&next));
}

/* A game that starts after move 1 looks like a variation, so it needs a heading or a clear layout.
 */
static bool starts_fragment(const pt_start_context *before, const pt_sequence *seq)
{
    if (!seq->plies || !seq->names_square || !pt_sequence_fills_lines(seq))
        return false;
    if (!before->is_open)
        return seq->plies > 1 || has_heading(before);
    return before->has_title && (before->has_players || before->is_closed);
}

/* SEQ has move 1, and is no row of a table. */
static bool starts_running_text(const pt_start_context *before, const pt_sequence *seq)
{
    bool is_awaited = has_heading(before) || !before->is_open;
    bool is_long = seq->plies >= MANY_PLIES;
    bool ends_sentence = seq->end > PT_EDGE_WORD;
    bool ends_line = seq->end >= PT_EDGE_LINE;
    if (is_long && seq->is_closed)
        return true;
    /* The line above may be a heading of any kind, or a sentence that goes on here. */
    if (seq->start == PT_EDGE_WORD && !(seq->starts_line && is_awaited)) {
        bool fills_lines = seq->starts_line && ends_line && seq->plies > 2;
        return (is_awaited && is_long && ends_sentence) ||
               (fills_lines && (before->has_caption || before->is_closed || seq->is_closed));
    }
    if (is_awaited || before->is_closed)
        return seq->plies > 2 || ends_line ||
               (ends_sentence && (seq->plies > 1 || has_heading(before)));
    return ends_sentence && (seq->start == PT_EDGE_PARAGRAPH || is_long);
}

bool pt_starts_game(const pt_start_context *before, const pt_sequence_finder *finder,
                    const pt_sequence *seq)
{
    bool is_solution = before->is_problem && !has_heading(before);
    if (seq->first == PT_NO_PLY || is_solution)
        return false;
    if (seq->first > 0)
        return starts_fragment(before, seq);
    /* Four digits alone may be a year. */
    bool is_readable = seq->names_square && seq->plies > (seq->is_numeric ? 1 : 0);
    if (is_readable)
        return starts_table(finder, seq) || starts_running_text(before, seq);
    bool is_set_as_first =
        seq->start >= PT_EDGE_SENTENCE || (seq->starts_line && has_heading(before));
    return is_set_as_first && second_move_follows(finder);
}

bool pt_starts_damaged_game(unsigned reached, pt_sequence_finder *ahead, const pt_sequence *seq)
{
    unsigned number = seq->first / 2 + 1;
    bool has_result = ahead->result_end;
    bool is_early = number <= PT_LATEST_START;
    if (seq->first % 2)
        return false;
    if (reached && ahead->heading &&
        (ahead->is_closed || has_result || (is_early && number <= reached)))
        return true;
    bool goes_back = number == 1 ? reached > 1 || has_result : reached > number + 2;
    if (!is_early || (reached && !goes_back))
        return false;
    /* An "11." that has lost a digit is told from a "1." by the number after it. */
    pt_sequence next;
    bool found = pt_damaged_number_find(ahead, &next);
    if (found && next.first / 2 + 1 == number && !ahead->result_end)
        found = pt_damaged_number_find(ahead, &next);
    if (found && next.first / 2 >= number)
        return next.first / 2 < number + 2;
    return number == 1 && seq->starts_line && (reached % 10 || !reached || has_result);
}
