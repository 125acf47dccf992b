#include "format/printed/lexer.h"

#include "base/utf8.h"
#include "format/pgn/syntax.h"
#include "game/result.h"
#include "notation/algebraic_read.h"

pt_gap pt_take_separators(pt_text *text)
{
    pt_gap widest = pt_take_gap(text);
    while (pt_text_take(text, ",") || pt_text_take(text, ";")) {
        pt_gap gap = pt_take_gap(text);
        widest = PT_MAX(widest, gap);
    }
    return widest;
}

pt_text pt_take_line(pt_text *text)
{
    pt_text line = pt_text_between(text->data, pt_line_end(text->data, text->data + text->size));
    *text = pt_text_after(*text, line.size);
    pt_text_take(text, "\r");
    pt_text_take(text, "\n");
    return line;
}

pt_text pt_trim_gaps(pt_text text)
{
    pt_take_gap(&text);
    while (text.size && pt_is_space(text.data[text.size - 1]))
        text.size--;
    if (!text.size || !(text.data[text.size - 1] & 0x80))
        return text;
    const char *end = text.data;
    for (pt_text rest = text; rest.size; pt_take_gap(&rest)) {
        pt_utf8_take(&rest);
        end = rest.data;
    }
    return pt_text_between(text.data, end);
}

static uint32_t take_digits(pt_text *text)
{
    enum {
        MOST_DIGITS = 5
    };
    uint32_t value = 0;
    size_t size = 0;
    /* Many typewriters had no key for 1, so typists used "l". */
    if (text->size > 1 && text->data[0] == 'l' && pt_is_digit(text->data[1]))
        value = 1, size = 1;
    for (; size < text->size && pt_is_digit(text->data[size]); size++) {
        if (size == MOST_DIGITS || text->data[0] == '0')
            return 0;
        value = value * 10 + (uint32_t)(text->data[size] - '0');
    }
    *text = pt_text_after(*text, size);
    return value;
}

/* Consumes the dots, or with DASHES also the dashes, that take the place of White's move. */
static bool take_ellipsis(pt_text *text, bool dashes)
{
    enum {
        MOST_DOTS = 64
    };
    size_t dots = 0;
    for (pt_text rest = *text; dots < MOST_DOTS && pt_take_gap(&rest) <= PT_GAP_LINE;) {
        if (pt_text_take(&rest, "."))
            dots++;
        else if (pt_text_take(&rest, "…") || (dashes && pt_take_dash(&rest)))
            dots += 3;
        else
            break;
        *text = rest;
    }
    if (dots)
        pt_text_take(text, ",");
    return dots > 0;
}

/* Black's column may repeat the number after the dots in White's: "5. . . . .   5. Sg8—f6". */
static void take_repeated(pt_text *text, uint32_t value)
{
    pt_text rest = *text;
    if (value && take_digits(&rest) == value &&
        (pt_text_take(&rest, ".") || pt_text_take(&rest, ")")) &&
        pt_take_gap(&rest) < PT_GAP_LINE && !pt_text_starts(rest, "."))
        *text = rest;
}

bool pt_take_printed_number(pt_text *text, pt_printed_number *number)
{
    enum {
        LARGEST_BARE = 999
    };
    pt_text rest = *text;
    bool bracket = pt_text_take(&rest, "(");
    *number = (pt_printed_number){.value = take_digits(&rest)};
    if (!number->value && (bracket || (!pt_text_starts(rest, "..") && !pt_text_starts(rest, "…"))))
        return false;
    number->has_stop = number->value && pt_text_take(&rest, ".");
    bool closed = number->value && pt_text_take(&rest, ")");
    number->has_stop |= closed;
    number->is_blacks = take_ellipsis(&rest, number->has_stop);
    pt_gap gap = pt_take_gap(&rest);
    number->is_wide = gap == PT_GAP_WIDE;
    if (number->is_blacks && gap < PT_GAP_LINE)
        take_repeated(&rest, number->value);
    bool is_bare = !number->has_stop && !number->is_blacks;
    if ((bracket && !closed) || gap == PT_GAP_PARAGRAPH ||
        (is_bare && (!gap || number->value > LARGEST_BARE)))
        return false;
    *text = rest;
    return true;
}

pt_text pt_take_footnote_mark(pt_text *text)
{
    static const char *const raised[] = {"¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹", "*"};
    if (text->size < 2 || (pt_is_alphanumeric(text->data[0]) && text->data[1] != ')'))
        return PT_TEXT("");
    pt_text rest = *text;
    bool square = pt_text_take(&rest, "[");
    bool round = !square && pt_text_take(&rest, "(");
    const char *start = rest.data;
    bool is_raised = false;
    bool may_be_raised =
        rest.size && (start[0] == '*' || start[0] == '\xc2' || pt_text_starts(rest, "\xe2\x81"));
    for (size_t i = 0; may_be_raised && i < PT_COUNT(raised); i++)
        while (rest.data - start < 6 && pt_text_take(&rest, raised[i]))
            is_raised = true;
    if (!is_raised && rest.size && pt_is_letter(rest.data[0]))
        rest = pt_text_after(rest, 1);
    else if (!is_raised && square)
        take_digits(&rest);
    pt_text label = pt_text_between(start, rest.data);
    bool closed = pt_text_take(&rest, square ? "]" : ")");
    if (!label.size || !(closed || (is_raised && !square && !round && start[0] != '*')))
        return PT_TEXT("");
    *text = rest;
    return label;
}

bool pt_take_score(pt_text *text, pt_printed_score *score)
{
    pt_text rest = *text;
    pt_result result = PT_UNFINISHED;
    bool bracket = pt_text_take(&rest, "(");
    if (!pt_result_take(&rest, &result) || (bracket && !pt_text_take(&rest, ")")))
        return false;
    pt_text digits = pt_text_between(text->data + bracket, rest.data - bracket);
    *score = (pt_printed_score){result, pt_irregular_result(digits)};
    *text = rest;
    return true;
}

static pt_text take_nags(pt_text *text)
{
    enum {
        MAX_NAGS = 3
    };
    const char *start = text->data;
    unsigned nag = 0;
    pt_text rest = *text;
    for (int i = 0; i < MAX_NAGS && pt_take_gap(&rest) <= PT_GAP_NARROW; i++) {
        bool bracket = pt_text_take(&rest, "(");
        if (pt_starts_alphanumeric(rest) || !pt_take_nag(&rest, &nag) ||
            (bracket && !pt_text_take(&rest, ")")))
            break;
        *text = rest;
    }
    pt_text nags = pt_text_between(start, text->data);
    /* A check sign can follow the symbols, as in "Q-R5! ch". */
    rest = *text;
    pt_move_spec marks = {0};
    if (nags.size && pt_take_gap(&rest) <= PT_GAP_NARROW &&
        (pt_take_move_signs(&rest, &marks) || pt_text_take(&rest, "ch")) && !pt_starts_letter(rest))
        *text = rest;
    if (nags.size && !pt_text_starts(*text, ".."))
        pt_text_take(text, ".");
    return nags;
}

bool pt_take_numbered_move(pt_text *text, unsigned kinds, pt_numbered_move *entry)
{
    pt_text rest = *text;
    pt_printed_number number;
    pt_printed_move printed;
    if (!pt_take_printed_number(&rest, &number))
        number = (pt_printed_number){0};
    if (!pt_printed_move_take(&rest, kinds, &printed))
        return false;
    pt_text nags = take_nags(&rest);
    *entry = (pt_numbered_move){pt_text_between(text->data, rest.data),
                                printed.text,
                                nags,
                                number,
                                printed.kind,
                                pt_popcount(printed.spec.to) <= 2 || printed.steps};
    *text = rest;
    return true;
}

static bool starts_link(pt_text text)
{
    pt_text word = text;
    return pt_take_dash(&text) || (pt_take_capture(&text) && !pt_starts_lowercase(text)) ||
           pt_word_in_list(pt_take_letters(&word), "to takes n nimmt");
}

bool pt_has_letter_or_digit(pt_text word)
{
    while (word.size && !pt_starts_alphanumeric(word))
        pt_utf8_take(&word);
    return word.size > 0;
}

bool pt_ends_with_lowercase_word(pt_text text)
{
    pt_text last = PT_TEXT("");
    for (pt_text word; (word = pt_text_word(&text)).size;)
        last = word;
    return pt_starts_lowercase(last) && pt_take_letters(&last).size && !last.size;
}

bool pt_ends_mid_sentence(pt_text text)
{
    return pt_ends_with_lowercase_word(text) || pt_text_ends(pt_trim_gaps(text), ",");
}

static bool is_file(char c)
{
    return c >= 'a' && c <= 'h';
}

/* Whether the rank was misread as a capital letter, as in "aG" or "NcG". */
static bool has_capital_for_rank(pt_text letters)
{
    return letters.size >= 2 && letters.size <= 4 && is_file(letters.data[letters.size - 2]) &&
           pt_is_upper(letters.data[letters.size - 1]);
}

bool pt_is_move_shaped(pt_text letters)
{
    pt_text rest = letters;
    if (!pt_take_any_piece(&rest).size && rest.size > 2 && is_file(rest.data[0]) &&
        rest.data[1] == 'x')
        rest = pt_text_after(rest, 1);
    pt_text_take(&rest, "x");
    return has_capital_for_rank(letters) || (rest.size && rest.size <= 2 && is_file(rest.data[0]));
}

bool pt_is_damaged_move(pt_text text)
{
    enum {
        LONGEST = 40
    };
    text.size = PT_MIN(text.size, LONGEST);
    pt_result result = PT_UNFINISHED;
    pt_text rest = text;
    pt_printed_number number;
    if (pt_result_take(&rest, &result) || pt_take_printed_number(&rest, &number))
        return false;
    pt_text piece = pt_take_any_piece(&rest);
    pt_text_take(&rest, ".");
    if (piece.size && pt_take_gap(&rest) == PT_GAP_NARROW) {
        pt_text next = rest;
        if (starts_link(rest) || pt_utf8_count(pt_take_letters(&next)) == 1 ||
            (pt_take_any_piece(&rest).size && !pt_starts_letter(rest)))
            return true;
    }
    pt_text word = pt_take_letters(&text);
    size_t letters = pt_utf8_count(word);
    if (has_capital_for_rank(word))
        return true;
    if (letters == 1)
        pt_take_gap(&text);
    if (!letters)
        return text.size > 1 && pt_is_digit(text.data[0]) && !pt_is_digit(text.data[1]) &&
               !pt_is_space(text.data[1]);
    return letters <= 4 && text.size &&
           (pt_is_digit(text.data[0]) || (letters <= 2 && starts_link(text)));
}

/* Consumes a damaged move number, such as "l.", "G)" or "4S". */
static void take_damaged_number(pt_text *text)
{
    enum {
        LONGEST = 4
    };
    pt_text rest = *text;
    pt_text word = pt_text_word(&rest);
    bool has_stop = pt_text_ends(word, ".") || pt_text_ends(word, ")") || pt_text_ends(word, ",");
    pt_text letters = word;
    bool is_word = pt_take_letters(&letters).size > 1;
    bool has_digit = word.size && pt_is_digit(word.data[0]);
    pt_result score = PT_UNFINISHED;
    if ((has_stop || has_digit) && !is_word && word.size <= LONGEST &&
        !pt_result_take(&word, &score) && pt_take_gap(&rest) < PT_GAP_LINE)
        *text = rest;
}

size_t pt_take_moves(pt_text *text)
{
    enum {
        MOST_UNSURE = 4
    };
    const unsigned kinds = PT_PRINTED_ALGEBRAIC | PT_PRINTED_DESCRIPTIVE;
    size_t count = 0;
    bool is_sure = false; /* without a square, a word such as "ed" may not be a move */
    pt_text taken = *text;
    pt_text rest = *text;
    pt_numbered_move entry;
    do {
        if (!pt_take_numbered_move(&rest, kinds, &entry)) {
            take_damaged_number(&rest);
            if (!pt_take_numbered_move(&rest, kinds, &entry))
                break;
        }
        count++;
        is_sure |= entry.names_square || entry.move.data[0] == 'O' || entry.move.data[0] == '0';
        taken = rest;
    } while ((is_sure || count < MOST_UNSURE) && pt_take_separators(&rest) < PT_GAP_PARAGRAPH);
    if (!is_sure)
        return 0;
    *text = taken;
    return count;
}
