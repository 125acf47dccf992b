#include "format/printed/sequences.h"

#include "base/utf8.h"
#include "format/pgn/syntax.h"
#include "format/printed/players.h"
#include "format/printed/result_words.h"

void pt_sequence_finder_start(pt_sequence_finder *finder, pt_text text, pt_move_cache *cache)
{
    *finder = (pt_sequence_finder){.rest = text,
                                   .cache = cache,
                                   .start = text.data,
                                   .last.text = {text.data, 0},
                                   .unclosed = {text.data, text.data, text.data}};
}

/* Whether the ")" before REST ends a move number and not the parenthesis, like the first one in
 * "(besser 4) Sf3)". START is where the parenthesis begins. */
static bool ends_number(const pt_sequence_finder *finder, const char *start, pt_text rest)
{
    const char *digits = rest.data - 1;
    while (digits > start && pt_is_digit(digits[-1]))
        digits--;
    if (!finder->numbers_end_in_brackets || digits - start < 3 || !pt_is_space(digits[-1]))
        return false;
    /* The digit is a rank in "(b 5)" and "(P. to K. 4)". */
    bool is_rank = (pt_is_letter(digits[-2]) && !pt_is_letter(digits[-3])) || digits[-2] == '.';
    pt_text text = pt_text_between(digits, rest.data + rest.size);
    pt_numbered_move entry;
    return !is_rank && pt_take_numbered_move(&text, PT_PRINTED_ANY | PT_PRINTED_WRAPS, &entry) &&
           entry.number.value;
}

/* Consumes text in brackets. Parentheses must close in the same paragraph. */
static bool take_bracketed_text(pt_sequence_finder *finder, pt_text *text)
{
    enum {
        LONGEST = 16 << 10
    };
    static const char opens[] = "([{";
    const char *kind = text->size && text->data[0] ? strchr(opens, text->data[0]) : NULL;
    pt_text rest = {text->data, PT_MIN(text->size, LONGEST)};
    pt_printed_number number;
    if (!kind || text->data < finder->unclosed[kind - opens] ||
        pt_take_printed_number(&rest, &number))
        return false;
    for (size_t depth = 0; rest.size;) {
        char c = rest.data[0];
        rest = pt_text_after(rest, 1);
        depth += c == *kind;
        bool closes =
            c == ")]}"[kind - opens] && !(c == ')' && ends_number(finder, text->data, rest));
        if (closes && --depth == 0) {
            *text = pt_text_after(*text, (size_t)(rest.data - text->data));
            return true;
        }
        if (pt_take_gap(&rest) == PT_GAP_PARAGRAPH && *kind == '(')
            break;
    }
    finder->unclosed[kind - opens] = rest.data;
    return false;
}

/* Consumes the brackets and footnote marks after a move, on the same line or, if WRAPS, in the same
 * paragraph. */
static void take_brackets_and_marks(pt_sequence_finder *finder, pt_text *text, bool wraps)
{
    for (pt_text rest = *text; pt_take_separators(&rest) <= (wraps ? PT_GAP_LINE : PT_GAP_WIDE);
         *text = rest) {
        if (!pt_take_footnote_mark(&rest).size && !take_bracketed_text(finder, &rest))
            break;
        pt_text_take(&rest, ".");
    }
}

static unsigned kinds_of(const pt_sequence *seq, bool in_row)
{
    return (seq->is_numeric ? PT_PRINTED_NUMERIC : PT_PRINTED_ALGEBRAIC | PT_PRINTED_DESCRIPTIVE) |
           (in_row ? 0 : PT_PRINTED_WRAPS);
}

bool pt_sequence_next_move(pt_sequence_finder *finder, const pt_sequence *seq,
                           pt_numbered_move *entry)
{
    finder->numbers_end_in_brackets = seq->numbers_end_in_brackets;
    if (finder->rest.data > finder->start) {
        take_brackets_and_marks(finder, &finder->rest, true);
        pt_take_separators(&finder->rest);
    }
    return pt_take_cached_move(finder->cache, &finder->rest, kinds_of(seq, seq->is_row), entry);
}

static uint32_t ply_of(pt_printed_number number)
{
    return number.value ? 2 * (number.value - 1) + number.is_blacks : PT_NO_PLY;
}

/* Whether a move with NUMBER can come next in SEQ. If SEQ had no number so far, this sets its
 * ply. */
static bool accepts_number(pt_sequence *seq, pt_printed_number number)
{
    if (seq->first == PT_NO_PLY) {
        if (number.value < 2 || number.is_blacks)
            return false;
        seq->first = ply_of(number) - 1;
    }
    uint32_t due = seq->first + seq->plies;
    if (due % 2)
        return !number.value || number.value == due / 2 + 1;
    return ply_of(number) == due;
}

/* Whether ENTRY, which starts a line and is followed by REST, starts a row of a table. */
static bool starts_row(const pt_sequence *seq, const pt_numbered_move *entry, pt_text rest)
{
    pt_numbered_move reply;
    pt_gap gap = pt_take_gap(&rest);
    if (gap == PT_GAP_WIDE && !entry->number.is_blacks &&
        pt_take_numbered_move(&rest, kinds_of(seq, true), &reply))
        gap = pt_take_gap(&rest);
    return gap >= PT_GAP_LINE || !rest.size;
}

/* Whether SEQ is the end of a note, and NEXT, between GAP and REST, is the game's next move. An
 * example is "Besser war 7. Lc4. 7. ... Sf6". */
static bool ends_note(const pt_sequence_finder *finder, const pt_sequence *seq, pt_gap gap,
                      const pt_numbered_move *next, pt_text rest)
{
    const char *end = finder->rest.data;
    bool is_in_prose = seq->start == PT_EDGE_WORD || seq->first == PT_NO_PLY;
    bool resumes_game =
        finder->due && seq->first != finder->due && ply_of(next->number) == finder->due;
    bool has_comma = *end == ',' || *end == ';';
    if (!is_in_prose || !resumes_game || has_comma)
        return false;
    /* The dot after a word may be that of an abbreviation. */
    bool has_stop = end[-1] == '.' && !pt_is_letter(end[-2]);
    return has_stop || (gap == PT_GAP_LINE && starts_row(seq, next, rest));
}

/* Adds the following moves to SEQ. Returns whether a gap between columns was among them. */
static bool extend(pt_sequence_finder *finder, pt_sequence *seq)
{
    bool has_columns = false;
    for (;;) {
        take_brackets_and_marks(finder, &finder->rest, false);
        pt_text rest = finder->rest;
        take_brackets_and_marks(finder, &rest, !seq->is_row);
        pt_gap gap = pt_take_separators(&rest);
        pt_numbered_move entry;
        bool in_row = seq->is_row && (seq->first + seq->plies) % 2;
        if (gap >= (seq->is_row ? PT_GAP_LINE : PT_GAP_PARAGRAPH) ||
            !pt_take_cached_move(finder->cache, &rest, kinds_of(seq, in_row), &entry))
            return has_columns;
        finder->ended_note = ends_note(finder, seq, gap, &entry, rest);
        if (finder->ended_note || !accepts_number(seq, entry.number))
            return has_columns;
        seq->is_row = in_row;
        seq->plies++;
        has_columns |= gap == PT_GAP_WIDE;
        finder->rest = rest;
    }
}

static void find_end(const pt_sequence_finder *finder, pt_sequence *seq)
{
    pt_text rest = finder->rest;
    pt_result_words ending;
    pt_printed_number number;
    bool closes = pt_result_words_parse(rest, &ending);
    pt_gap gap = pt_take_separators(&rest);
    bool has_comma = memchr(finder->rest.data, ',', (size_t)(rest.data - finder->rest.data));
    pt_text next = rest;
    seq->is_closed = closes && ending.is_final;
    seq->is_last = closes && ending.is_certain;
    seq->has_verdict = closes && pt_word_in_list(pt_take_letters(&next), "and und");
    bool leads_to_result = seq->is_closed || seq->has_verdict || (closes && seq->is_row);
    /* A lowercase start usually continues the sentence, but it can also be a pawn move. */
    pt_numbered_move entry;
    next = rest;
    bool new_sentence =
        pt_text_ends(seq->text, ".") && pt_take_numbered_move(&next, PT_PRINTED_ALGEBRAIC, &entry);
    bool ends_row = gap == PT_GAP_LINE && seq->is_row && !has_comma;
    bool runs_on = pt_starts_lowercase(rest) && !new_sentence && !ends_row;
    next = rest;
    bool ends_line =
        gap == PT_GAP_LINE || (gap == PT_GAP_WIDE && pt_take_printed_number(&next, &number));
    if (gap == PT_GAP_PARAGRAPH || !rest.size)
        seq->end = PT_EDGE_PARAGRAPH;
    else if (leads_to_result || (ends_line && !runs_on))
        seq->end = PT_EDGE_LINE;
    else
        seq->end = runs_on ? PT_EDGE_WORD : PT_EDGE_SENTENCE;
}

/* Whether ENTRY is an initial that ends a line, as in "Schwarz: N. N.", and the move below it. */
static bool starts_with_initial(const pt_numbered_move *entry)
{
    pt_text rest = entry->text;
    pt_take_letters(&rest);
    return pt_text_take(&rest, ".") && pt_take_gap(&rest) == PT_GAP_LINE;
}

/* Whether TEXT is a line such as "12. Smith - Jones", where the number is that of a game. */
static bool starts_player_pair(pt_text text)
{
    return pt_is_player_pair_line(pt_take_line(&text));
}

/* Consumes a sequence if one starts here. find_start has already filled in how SEQ starts. */
static bool take_sequence(pt_sequence_finder *finder, pt_sequence *seq, pt_gap gap)
{
    const char *start = finder->rest.data;
    pt_text rest = finder->rest;
    pt_numbered_move entry = {0};
    bool is_numbered = pt_take_printed_number(&rest, &entry.number);
    bool may_be_bare = seq->start >= PT_EDGE_SENTENCE || seq->starts_line;
    unsigned kinds = kinds_of(seq, seq->starts_line || gap == PT_GAP_WIDE) |
                     (is_numbered ? PT_PRINTED_NUMERIC : 0);
    pt_text after = finder->rest;
    seq->plies = (is_numbered || may_be_bare) &&
                 pt_take_cached_move(finder->cache, &after, kinds, &entry) &&
                 !starts_with_initial(&entry);
    bool lacks_move = is_numbered && entry.number.value && (may_be_bare || seq->is_joined);
    if (!seq->plies && (!lacks_move || (seq->starts_line && starts_player_pair(finder->rest))))
        return false;
    finder->rest = seq->plies ? after : rest;
    if (entry.number.value == 1 && seq->plies)
        finder->numbers_end_in_brackets = start[1] == ')';
    seq->first = ply_of(entry.number);
    seq->numbers_end_in_brackets = finder->numbers_end_in_brackets;
    seq->names_square = entry.names_square;
    seq->is_numeric = entry.kind == PT_PRINTED_NUMERIC;
    const pt_sequence *last = &finder->last;
    bool is_next_column = seq->is_joined && gap == PT_GAP_WIDE && last->is_row;
    seq->is_beside = is_next_column && entry.number.value && seq->first > last->first + 2;
    seq->is_row = seq->starts_line || seq->is_beside;
    bool has_columns = seq->plies && extend(finder, seq);
    if (seq->is_row && (has_columns || entry.number.is_wide || seq->is_beside))
        seq->start = PT_MAX(seq->start, PT_EDGE_LINE);
    seq->text = pt_text_between(start, finder->rest.data);
    find_end(finder, seq);
    bool goes_forward = seq->first != PT_NO_PLY && (!seq->first || seq->first >= finder->due);
    if (seq->plies && goes_forward && pt_sequence_is_sentence(seq))
        finder->due = seq->first + seq->plies;
    return true;
}

static bool ends_sentence(const pt_sequence_finder *finder, const char *at)
{
    /* The last dot of an abbreviation such as "e.g." does not end a sentence. */
    bool is_short = at - finder->start > 3 && at[-3] == '.' && pt_is_lower(at[-2]);
    return at > finder->start && at[-1] && strchr(".!?:)]}", at[-1]) && !is_short;
}

static size_t indent_before(const char *start, const char *at)
{
    const char *line = at;
    while (line > start && !pt_is_line_end(line[-1]))
        line--;
    return (size_t)(at - line);
}

/* Returns the layout of a sequence that would start after GAP, which begins at BEFORE. */
static pt_sequence find_start(pt_sequence_finder *finder, const char *before, pt_gap gap)
{
    bool follows_moves = finder->last.plies && before == pt_sequence_end(&finder->last);
    bool after_sentence = ends_sentence(finder, before) && *before != ',' && *before != ';';
    pt_sequence seq = {.start = after_sentence ? PT_EDGE_SENTENCE : PT_EDGE_WORD,
                       .is_joined = follows_moves && !finder->ended_note && gap < PT_GAP_PARAGRAPH,
                       .starts_line = gap >= PT_GAP_LINE};
    if (seq.starts_line) {
        size_t indent = indent_before(before, finder->rest.data);
        bool is_indented = indent > finder->indent + 1;
        if (after_sentence || finder->ended_note || finder->line_has_row || is_indented)
            seq.start = PT_EDGE_LINE;
        finder->indent = indent;
        finder->line_has_row = false;
    }
    finder->ended_note = false;
    if (gap == PT_GAP_PARAGRAPH)
        seq.start = PT_EDGE_PARAGRAPH;
    return seq;
}

/* Takes a word, up to a gap or a bracket. */
static void skip_word(pt_text *text)
{
    for (pt_text rest = *text; rest.size;) {
        pt_utf8_take(&rest);
        *text = rest;
        pt_take_separators(&rest);
        if (rest.data > text->data || pt_text_starts(rest, "(") || pt_text_starts(rest, "["))
            break;
    }
}

bool pt_sequence_find(pt_sequence_finder *finder, pt_sequence *seq)
{
    for (;;) {
        const char *before = finder->rest.data;
        pt_gap gap = pt_take_separators(&finder->rest);
        /* A page number in braces may be in the margin before a row. */
        pt_text after_page = finder->rest;
        if (gap >= PT_GAP_LINE && pt_text_starts(after_page, "{") &&
            take_bracketed_text(finder, &after_page) && pt_take_gap(&after_page) < PT_GAP_LINE)
            finder->rest = after_page;
        if (!finder->rest.size)
            return false;
        if (before == finder->start)
            gap = PT_GAP_PARAGRAPH;
        *seq = find_start(finder, before, gap);
        if (take_sequence(finder, seq, gap)) {
            finder->line_has_row |=
                seq->is_row && seq->plies && seq->start >= PT_EDGE_LINE && seq->end > PT_EDGE_WORD;
            finder->last = *seq;
            return true;
        }
        if (!take_bracketed_text(finder, &finder->rest))
            skip_word(&finder->rest);
    }
}
