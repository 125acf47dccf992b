/* Finds damaged and missing moves in a printed record. When the main line stops, these functions
 * decide whether the game has ended, or whether the text has an error at that point. */
#include "format/pgn/syntax.h"
#include "format/printed/candidates.h"
#include "format/printed/result_words.h"

static pt_text first_line(pt_text text)
{
    return pt_trim_gaps(pt_take_line(&text));
}

/* Whether WORD is a complete note, such as "Gut.", or a word that introduces one. */
static bool is_remark(pt_text word)
{
    pt_text letters = pt_take_letters(&word);
    bool has_stop = word.size == 1 && word.data[0] && strchr(".!:,;", word.data[0]);
    return pt_word_in_list(letters, "and und etc usw") ||
           (has_stop && letters.size > 2 && !pt_is_move_shaped(letters));
}

/* Whether REST, which follows White's move after GAP, starts with a single word in the place of
 * Black's move. The row or the game must end after that word, or the next move number must
 * follow. */
static bool fills_blacks_place(const pt_line_chooser *c, pt_gap gap, pt_text rest)
{
    enum {
        LONGEST_BEFORE_RESULT = 7 /* a longer word may be the start of the result sentence */
    };
    pt_text word = pt_text_word(&rest);
    bool is_column = c->in_rows && gap == PT_GAP_WIDE;
    if (c->due % 2 == 0 || is_remark(word) || !(is_column || pt_has_letter_or_digit(word)))
        return false;
    pt_gap after = pt_take_gap(&rest);
    pt_result_words ending;
    pt_printed_number number;
    bool is_closed = pt_result_words_parse(rest, &ending);
    if (!rest.size || after == PT_GAP_PARAGRAPH || (c->in_rows && after == PT_GAP_LINE))
        return is_column || is_closed || !pt_starts_lowercase(rest);
    if (is_closed)
        return word.size <= LONGEST_BEFORE_RESULT;
    return pt_take_printed_number(&rest, &number) && number.value == c->due / 2 + 2;
}

/* Finds the expected move number with no readable move after it, and returns the text there. */
static pt_text find_empty_number(const pt_line_chooser *c)
{
    enum {
        WIDEST_ROW = 60
    };
    for (size_t i = c->next; i < c->count && i < c->next + PT_CANDIDATE_LOOKAHEAD; i++) {
        const pt_sequence *seq = &c->all[i].sequence;
        pt_result_words ending;
        if (seq->plies || seq->first / 2 != c->due / 2 ||
            pt_result_words_parse(pt_text_after_sequence(c, seq), &ending))
            continue;
        pt_text cell = first_line(pt_text_after_sequence(c, seq));
        bool follows_moves = seq->is_joined && i == c->next;
        bool has_damaged_move = seq->start >= PT_EDGE_SENTENCE && pt_is_damaged_move(cell);
        bool is_row = seq->start >= PT_EDGE_LINE && seq->first == c->due && cell.size < WIDEST_ROW;
        if (follows_moves || has_damaged_move || is_row)
            return cell.size ? cell : seq->text;
    }
    return PT_TEXT("");
}

pt_text pt_find_damaged_move(const pt_line_chooser *c)
{
    const pt_sequence *last = pt_last_chosen(c);
    pt_text rest = pt_text_after_sequence(c, last);
    if (!last->plies)
        return first_line(rest);
    pt_gap gap = pt_take_separators(&rest);
    bool is_in_line = gap < PT_GAP_LINE || (gap == PT_GAP_LINE && !c->in_rows);
    if (rest.size && is_in_line && (pt_is_damaged_move(rest) || fills_blacks_place(c, gap, rest)))
        return first_line(rest);
    return find_empty_number(c);
}

pt_text pt_find_misnumbered_row(const pt_line_chooser *c)
{
    enum {
        LONGEST_ROW = 120
    };
    pt_text rest = pt_text_after_sequence(c, pt_last_chosen(c));
    if (!c->in_rows || c->is_sorted || pt_take_separators(&rest) != PT_GAP_LINE)
        return PT_TEXT("");
    const pt_sequence *next = c->next < c->count ? &c->all[c->next].sequence : NULL;
    if (next && next->text.data == rest.data && pt_sequence_starts_at(next, c->due))
        return PT_TEXT("");
    rest.size = PT_MIN(rest.size, 2 * LONGEST_ROW);
    pt_text row = pt_trim_gaps(pt_take_line(&rest));
    pt_text after = row;
    size_t moves = pt_take_moves(&after);
    pt_take_gap(&after);
    pt_result_words ending;
    pt_text reply = after;
    bool has_damaged_reply =
        moves == 1 && pt_text_word(&reply).size == after.size && !is_remark(after);
    bool fills_line = !after.size || has_damaged_reply || pt_result_words_parse(after, &ending);
    /* A lowercase start usually continues a sentence, but it can also be a pawn move. */
    pt_take_gap(&rest);
    bool starts_note =
        pt_starts_lowercase(rest) && !pt_take_moves(&rest) && !pt_result_words_parse(rest, &ending);
    return moves && fills_line && !starts_note ? row : PT_TEXT("");
}

/* Whether the candidate at INDEX is laid out like the next row of the table. */
static bool is_next_row(const pt_line_chooser *c, size_t index)
{
    const pt_line_candidate *each = &c->all[index];
    if (!c->in_rows || index != c->next || !each->sequence.is_joined || !each->sequence.is_row)
        return false;
    pt_text rest = pt_text_after_sequence(c, &each->sequence);
    pt_numbered_move reply;
    return each->rank == PT_CANDIDATE_ROW || (pt_take_gap(&rest) == PT_GAP_WIDE &&
                                              pt_take_numbered_move(&rest, PT_PRINTED_ANY, &reply));
}

/* Sets an error if the text has later moves of the game, although the next move was not found. */
static void find_skip(pt_line_chooser *c)
{
    enum {
        NEAR = 40
    };
    const char *end = pt_sequence_end(pt_last_chosen(c));
    for (size_t i = c->next; i < c->count && !c->error; i++) {
        const pt_sequence *seq = &c->all[i].sequence;
        pt_text between = pt_text_between(PT_MIN(end, seq->text.data), seq->text.data);
        bool is_near = between.size < NEAR && !pt_has_blank_line(between.data, seq->text.data);
        bool ends_running_text = !c->in_rows && seq->end >= PT_EDGE_LINE;
        bool is_game = pt_candidate_stands_alone(c, i) || ends_running_text || is_near;
        bool is_later = seq->first == PT_NO_PLY ? c->is_sorted : seq->first > c->due;
        if (!seq->plies || !((is_game && is_later) || is_next_row(c, i)))
            continue;
        pt_take_separators(&between);
        bool has_word = is_near && between.size;
        c->error = has_word ? PT_MAIN_LINE_UNREADABLE : PT_MAIN_LINE_SKIPS;
        c->error_place = has_word ? pt_trim_gaps(between) : seq->text;
    }
}

void pt_find_main_line_error(pt_line_chooser *c)
{
    const pt_sequence *last = pt_last_chosen(c);
    if (last->is_closed && !c->is_sorted)
        return;
    pt_result_words ending;
    bool is_closed = pt_result_words_parse(pt_text_after_sequence(c, last), &ending);
    if (!is_closed && (c->error_place = pt_find_damaged_move(c)).size)
        c->error = PT_MAIN_LINE_UNREADABLE;
    else if ((c->error_place = pt_find_misnumbered_row(c)).size)
        c->error = PT_MAIN_LINE_SKIPS;
    else
        find_skip(c);
}
