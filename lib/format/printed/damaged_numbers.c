/* The tokenizer of the tolerant scan (find_games.c). It goes from one move number to the next, and
 * passes over headings, prose and what is in brackets. */
#include "format/pgn/syntax.h"
#include "format/printed/heading.h"
#include "format/printed/prose.h"
#include "format/printed/result_words.h"
#include "format/printed/sequences.h"
#include "game/result.h"

/* Returns the size of the comment or parenthesis that starts LINE, or 0. */
static size_t bracket_size(pt_sequence_finder *finder, pt_text line)
{
    enum {
        MAX_UNCLOSED = 1000 /* after so many unclosed parentheses, no more are matched */
    };
    pt_text text = pt_text_between(finder->start, finder->rest.data + finder->rest.size);
    if (line.data[0] == '{')
        return pt_comment_size(text, line.data);
    if (line.data[0] != '(' || finder->unclosed_parentheses == MAX_UNCLOSED)
        return 0;
    size_t size = pt_parenthesis_size(text, line.data);
    finder->unclosed_parentheses += !size && !pt_text_ends(pt_text_word(&line), ")");
    return size;
}

/* Notes whether LINE is a heading, and returns whether it is nothing else. Two damaged squares with
 * a dash can look like players, so such a short name counts only after a blank line or a result. */
static bool is_only_heading(pt_sequence_finder *finder, const char *before, pt_text line)
{
    enum {
        LONGEST_SQUARE = 4 /* with its piece, and a sign that the scan has doubled */
    };
    bool is_set_off = before == finder->start || finder->heading || finder->is_closed ||
                      finder->result_end || pt_has_blank_line(before, line.data);
    if (pt_white_named_in(line).size <= (is_set_off ? 0 : LONGEST_SQUARE) &&
        !pt_is_title_line(line))
        return false;
    finder->heading = finder->heading ? finder->heading : line.data;
    for (; pt_take_gap(&line), line.size; pt_text_word(&line))
        if (pt_take_moves(&(pt_text){line.data, line.size}) > 1)
            return false;
    return true;
}

/* A column of Black's moves, set apart from White's, starts with 1 too. */
static bool is_blacks_move(pt_text number, pt_text rest)
{
    pt_text word = pt_text_word(&rest);
    for (size_t i = 1; i + 2 < word.size; i++)
        if (pt_is_lower(word.data[i - 1]) && (word.data[i] == '7' || word.data[i] == '8'))
            return pt_text_ends(word, "5") || pt_text_ends(word, "6");
    return pt_text_starts(word, "..") || pt_text_ends(number, "..");
}

/* Consumes the first word of LINE, and returns whether it is a sequence. */
static bool take_number_or_result(pt_sequence_finder *finder, pt_text line, pt_sequence *seq)
{
    pt_text word = seq->text = pt_text_word(&line);
    finder->rest = pt_text_after(finder->rest, word.size);
    bool is_last = !pt_text_trim(line).size;
    bool is_bare = pt_is_digit(word.data[word.size - 1]) && word.size <= 3;
    unsigned number = pt_word_number(word);
    pt_result result = PT_UNFINISHED;
    if (is_last && !finder->result_end && pt_result_take(&word, &result) && !word.size) {
        finder->result_end = finder->rest.data;
        return !finder->last.text.size;
    }
    if (!number || (is_bare && !seq->starts_line) || (is_last && word.size <= 3))
        return false;
    seq->first = 2 * (number - 1) + is_blacks_move(seq->text, line);
    finder->last = *seq;
    return true;
}

bool pt_damaged_number_find(pt_sequence_finder *finder, pt_sequence *seq)
{
    const char *end = finder->rest.data + finder->rest.size;
    finder->result_end = finder->heading = NULL;
    finder->is_closed = false;
    for (;;) {
        const char *before = finder->rest.data;
        const char *at = pt_skip_blanks(before, end);
        finder->rest = pt_text_between(at, end);
        if (at == end)
            return false;
        *seq = (pt_sequence){.first = PT_NO_PLY,
                             .starts_line = !finder->line_end || at >= finder->line_end};
        if (seq->starts_line)
            finder->line_end = pt_line_end(at, end);
        pt_text line = pt_text_between(at, finder->line_end);
        size_t skipped = seq->starts_line && is_only_heading(finder, before, line)
                             ? line.size
                             : bracket_size(finder, line);
        pt_result_words closing;
        if (!skipped && !finder->heading && pt_result_words_parse(line, &closing))
            finder->is_closed |= closing.is_certain || closing.names_side;
        if (!skipped && seq->starts_line && pt_classify_line(line).is_prose)
            skipped = line.size;
        if (skipped > line.size)
            finder->line_end = pt_line_end(at + skipped, end);
        finder->rest = pt_text_after(finder->rest, skipped);
        if (!skipped && take_number_or_result(finder, line, seq))
            return true;
    }
}
