#include "repair/glyphs.h"

#include <stdlib.h>

#include "base/unicode.h"
#include "base/utf8.h"
#include "format/pgn/syntax.h"
#include "format/printed/prose.h"
#include "format/printed/result_words.h"
#include "game/result.h"
#include "notation/move_spec.h"

typedef struct lexer {
    pt_glyphs *glyphs;
    const pt_language *language;
    bool descriptive;
    pt_text text;
    const char *at, *end, *line_end;
    const char *word; /* the start of the current word */
    pt_gap gap;
    bool prose_line, in_note, in_sentence;
    pt_line_features line;
} lexer;

static const struct {
    uint32_t code;
    uint8_t shape;
} plain_shapes[] = {
    {0xd7, 'x'},    {0x2020, '+'},  {0x2021, '+'},  {0x2260, '#'},  {0x2026, '.'}, {0xb7, '.'},
    {0x2018, '\''}, {0x2019, '\''}, {0x201c, '\''}, {0x201d, '\''}, {0x201a, ','}, {0x201e, ','},
    {'"', '\''},    {'`', '\''},    {0xb0, '\''},   {0x17f, 'f'},   {0x20ac, 'e'}, {0x430, 'a'},
    {0x441, 'c'},   {0x435, 'e'},   {0x445, 'x'},   {0xdf, 'B'},    {0xa7, 'S'},
};

uint8_t pt_role_shape(const pt_language *language, pt_role role)
{
    const char *letter = language->letters[role];
    return (uint8_t)(pt_is_upper(letter[0]) && !letter[1] ? letter[0] : pt_role_letter(role));
}

bool pt_is_piece_shape(const pt_language *language, uint8_t shape)
{
    for (pt_role role = PT_KNIGHT; role <= PT_KING; role++)
        if (pt_role_shape(language, role) == shape)
            return true;
    return false;
}

static uint8_t shape_of(uint32_t code)
{
    for (size_t i = 0; i < PT_COUNT(plain_shapes); i++)
        if (plain_shapes[i].code == code)
            return plain_shapes[i].shape;
    code = code < 0x80 ? code : pt_unicode_base(code);
    return code > ' ' && code < PT_SHAPE_OTHER ? (uint8_t)code : PT_SHAPE_OTHER;
}

static pt_text rest_of(const lexer *lex)
{
    return pt_text_between(lex->at, lex->end);
}

static void push_non_move(lexer *lex, pt_non_move non_move, const char *after)
{
    pt_glyphs *glyphs = lex->glyphs;
    if (PT_RESERVE(glyphs->non_moves, glyphs->non_move_capacity, glyphs->non_move_count + 1))
        glyphs->non_moves[glyphs->non_move_count++] = non_move;
    else
        glyphs->failed = true;
    lex->at = after;
    lex->gap = PT_GAP_LINE;
}

/* Adds a glyph that ends at AFTER. Repeated dots or check signs merge into one glyph. */
static void add_glyph(lexer *lex, uint8_t shape, const char *after)
{
    pt_glyphs *glyphs = lex->glyphs;
    pt_glyph *last = glyphs->count ? &glyphs->items[glyphs->count - 1] : NULL;
    if (last && last->shape == shape && lex->gap != PT_GAP_LINE && (shape == '.' || shape == '+'))
        last->text = pt_text_between(last->text.data, after);
    else if (PT_RESERVE(glyphs->items, glyphs->capacity, glyphs->count + 1))
        glyphs->items[glyphs->count++] =
            (pt_glyph){pt_text_between(lex->at, after), shape, lex->gap, lex->in_note};
    else
        glyphs->failed = true;
    lex->at = after;
    lex->gap = PT_GAP_NONE;
}

/* Skips text that does not help to identify a move. It joins the glyph that it touches, so that
 * [%repair] quotes it. */
static void pass(lexer *lex, const char *after)
{
    if (lex->gap == PT_GAP_NONE && lex->glyphs->count) {
        pt_glyph *last = &lex->glyphs->items[lex->glyphs->count - 1];
        last->text = pt_text_between(last->text.data, after);
    }
    lex->at = after;
}

static bool ends_word(const lexer *lex, const char *at)
{
    return at == lex->end || pt_is_space(*at);
}

static bool take_brackets(lexer *lex)
{
    const char *at = lex->at;
    size_t size = 0;
    if (*at == '{' && (size = pt_comment_size(lex->text, at)))
        push_non_move(lex, (pt_non_move){PT_NON_MOVE_COMMENT, {at + 1, size - 2}, 0}, at + size);
    else if (*at == '(' && (size = pt_parenthesis_size(lex->text, at)))
        push_non_move(lex, (pt_non_move){PT_NON_MOVE_PARENTHESIS, {at, size}, 0}, at + size);
    if (size && lex->at > lex->line_end) {
        lex->line_end = pt_line_end(lex->at, lex->end);
        lex->prose_line = lex->in_note = false;
    }
    return size != 0;
}

/* Consumes words of prose. On a line of moves it needs several words, because one or two could be
 * moves whose digits were misread as letters. */
static bool take_prose(lexer *lex)
{
    enum {
        SURE_WORDS = 3,
        SURE_LETTERS = 12,
        SURE_LAST_LETTERS = 5
    };
    pt_text rest = pt_text_between(lex->at, lex->line_end);
    const char *end = lex->at;
    size_t words = 0;
    size_t letters = 0;
    for (pt_text word; (word = pt_text_word(&rest)).size && word.data[0] != '(';) {
        size_t count = pt_word_letters(word);
        bool is_prose = pt_is_prose_word(word);
        if (!count || (!words && !is_prose))
            break;
        if (is_prose) {
            words++;
            letters += count;
            end = word.data + word.size;
        }
    }
    bool is_last = pt_skip_blanks(end, lex->end) == lex->end;
    bool is_sentence = is_last && letters >= SURE_LAST_LETTERS && end[-1] == '.';
    pt_result_words closing;
    if (!words || !(lex->prose_line || words >= SURE_WORDS || letters >= SURE_LETTERS ||
                    is_sentence || pt_result_words_parse(pt_text_between(lex->at, end), &closing)))
        return false;
    push_non_move(lex, (pt_non_move){PT_NON_MOVE_PROSE, pt_text_between(lex->at, end), 0}, end);
    lex->in_note = lex->prose_line;
    return true;
}

/* Whether a "!" or "?" here may be a misread rank, as in "d8-e?". In "c4xf7f!" it is not: the move
 * already has its square, and the last "f" is a misread check sign. */
static bool may_be_rank(const lexer *lex)
{
    const pt_glyphs *glyphs = lex->glyphs;
    if (lex->gap != PT_GAP_NONE || lex->descriptive || lex->at[-1] < 'a' || lex->at[-1] > 'h')
        return false;
    if (glyphs->count < 4)
        return true;
    const pt_glyph *last = &glyphs->items[glyphs->count - 1];
    return !(strchr("-x:", last[-3].shape) && last[-2].shape >= 'a' && last[-2].shape <= 'h' &&
             pt_is_digit((char)last[-1].shape) && last->gap == PT_GAP_NONE);
}

static bool take_nag(lexer *lex)
{
    pt_text rest = rest_of(lex);
    unsigned nag = 0;
    if (pt_is_letter(*lex->at) || !pt_take_nag(&rest, &nag) || may_be_rank(lex))
        return false;
    /* Inside a word, a single "!" or "?" may be a misread character, but "!!" or "?!" is a NAG. */
    bool is_double = rest.data - lex->at == 2 && strchr("!?", *lex->at);
    if (!ends_word(lex, rest.data) &&
        (is_double ? strchr("!?", rest.data[0]) != NULL : !strchr(",;{$", rest.data[0])))
        return false;
    push_non_move(lex, (pt_non_move){PT_NON_MOVE_NAG, pt_text_between(lex->at, rest.data), nag},
                  rest.data);
    return true;
}

static bool take_whole_word(lexer *lex)
{
    pt_text rest = rest_of(lex);
    pt_result result = PT_UNFINISHED;
    lex->word = lex->at;
    if (*lex->at == ';' && lex->at + 1 < lex->line_end &&
        pt_classify_line(pt_text_between(lex->at + 1, lex->line_end)).is_prose) {
        pt_text comment = pt_text_between(lex->at + 1, lex->line_end);
        push_non_move(lex, (pt_non_move){PT_NON_MOVE_COMMENT, comment, 0}, lex->line_end);
        return true;
    }
    if (pt_result_take(&rest, &result) && (ends_word(lex, rest.data) || rest.data[0] == '.')) {
        pt_text text = pt_text_between(lex->at, rest.data);
        push_non_move(lex, (pt_non_move){PT_NON_MOVE_RESULT, text, 0},
                      rest.data + !ends_word(lex, rest.data));
        return true;
    }
    return take_prose(lex);
}

/* Consumes an ending such as those of "K's" and "4th" in descriptive notation. */
static bool take_suffix(pt_text *text)
{
    static const char *const suffixes[] = {"'s", "’s", "st", "nd", "rd", "th", "d"};
    for (size_t i = 0; i < PT_COUNT(suffixes); i++) {
        pt_text rest = *text;
        if (pt_text_take(&rest, suffixes[i]) && pt_ends_sign_word(rest, true)) {
            *text = rest;
            return true;
        }
    }
    return false;
}

static bool take_sign_word(lexer *lex)
{
    static const uint8_t shapes[PT_TOK_ANYTHING + 1] = {
        [PT_TOK_TO] = '-',   [PT_TOK_TAKES] = 'x',  [PT_TOK_CHECK] = '+',
        [PT_TOK_MATE] = '#', [PT_TOK_SQUARE] = '1', [PT_TOK_CASTLES] = PT_SHAPE_CASTLES,
    };
    pt_text rest = rest_of(lex);
    if (!lex->descriptive && lex->gap == PT_GAP_NONE && pt_is_letter(lex->at[-1]))
        return false;
    const pt_move_word *word = pt_take_sign_word(&rest, lex->descriptive);
    if (!word && !(lex->descriptive && take_suffix(&rest)))
        return false;
    uint8_t shape = word ? shapes[word->kind] : 0;
    pt_text_take(&rest, ".");
    const char *after = rest.data;
    if (lex->gap == PT_GAP_NARROW && (shape == '+' || shape == '#' || shape == 'x'))
        lex->gap = PT_GAP_NONE;
    if (shape)
        add_glyph(lex, shape, after);
    else
        pass(lex, after);
    return true;
}

/* Skips a dot or comma after a move or a piece letter, and the "(" of a move number such as
 * "(12)". */
static bool take_punctuation(lexer *lex)
{
    char c = *lex->at;
    pt_text before = pt_text_between(lex->word, lex->at);
    pt_text rest = rest_of(lex);
    if (c == '(' && !before.size && pt_word_number(pt_text_word(&rest))) {
        lex->at++;
        return true;
    }
    if ((c != '.' && c != ',' && c != ';') || !before.size || pt_word_number(before) ||
        before.data[before.size - 1] == '.')
        return false;
    bool is_letter = pt_role_spelled(lex->language, before) != PT_NO_ROLE;
    bool is_square = before.size == 2 && before.data[0] >= 'a' && before.data[0] <= 'h';
    if (is_letter || lex->descriptive)
        pass(lex, lex->at + 1);
    else if (ends_word(lex, lex->at + 1) && (before.size > 2 || is_square))
        lex->at++;
    else
        return false;
    return true;
}

static void take_glyph(lexer *lex)
{
    pt_text rest = rest_of(lex);
    pt_role role = pt_take_role(lex->language, &rest);
    uint8_t shape = '-';
    if (role)
        shape = pt_role_shape(lex->language, role);
    else if (!pt_take_dash(&rest))
        shape = shape_of(pt_utf8_take(&rest));
    add_glyph(lex, shape, rest.data);
}

/* Decides whether the next line is a note. A line with prose is a note from its start, unless it
 * starts with moves that are numbered or that continue the line above. A note continues up to a
 * blank line, or to a move number after the end of a sentence. */
static void start_line(lexer *lex)
{
    bool is_joined = lex->line_end > lex->text.data && !pt_has_blank_line(lex->line_end, lex->at);
    bool follows_moves = is_joined && !lex->prose_line;
    lex->line_end = pt_line_end(lex->at, lex->end);
    pt_text text = pt_text_between(lex->at, lex->line_end);
    pt_line_features line = pt_classify_line(text);
    bool goes_on =
        is_joined && lex->in_note && lex->in_sentence && (lex->line.is_open || !line.is_numbered);
    bool starts_with_moves = !goes_on && (line.is_numbered || follows_moves);
    bool has_sentence = line.has_lowercase_word && line.words > starts_with_moves;
    lex->line = line;
    lex->in_sentence = has_sentence || (goes_on && line.words);
    lex->prose_line = goes_on || line.is_prose || has_sentence;
    lex->in_note = lex->prose_line && !starts_with_moves;
    lex->gap = PT_GAP_LINE;
    if (lex->line.is_diagram)
        push_non_move(lex, (pt_non_move){PT_NON_MOVE_PROSE, text, 0}, lex->line_end);
}

/* Consumes a footnote mark such as "[A]". */
static bool take_footnote_mark(lexer *lex)
{
    const char *at = lex->at;
    if (lex->end - at < 3 || at[0] != '[' || !pt_is_upper(at[1]) || at[2] != ']')
        return false;
    push_non_move(lex, (pt_non_move){PT_NON_MOVE_COMMENT, {at, 3}, 0}, at + 3);
    return true;
}

static void take_token(lexer *lex)
{
    if (!(*lex->at == '(' && take_sign_word(lex)) && !take_brackets(lex) &&
        !take_footnote_mark(lex) && !(lex->gap && take_whole_word(lex)) && !take_nag(lex) &&
        !take_sign_word(lex) && !take_punctuation(lex))
        take_glyph(lex);
}

/* If the whole text is prose, its moves must be inside the sentences. Marks as moves the words like
 * "e2-e4", and the words with a digit after a "1.". A bare "a4" is not enough. */
static void lift_moves_from_prose(pt_glyphs *glyphs)
{
    for (size_t i = 0; i < glyphs->count; i++)
        if (!glyphs->items[i].in_note)
            return;
    bool is_numbered = false;
    for (size_t first = 0, end = 0; first < glyphs->count; first = end) {
        is_numbered |= pt_glyphs_number(glyphs, first, &end) == 1;
        size_t digits = 0;
        size_t dashes = 0;
        end = first;
        do {
            uint8_t shape = glyphs->items[end++].shape;
            digits += pt_is_digit((char)shape);
            dashes += shape == '-';
        } while (!pt_glyphs_word_starts(glyphs, end));
        bool is_long_move = digits == 2 && dashes == 1 && end - first >= 5;
        for (size_t i = first; i < end; i++)
            glyphs->items[i].in_note = !is_long_move && !(is_numbered && digits);
    }
}

void pt_glyphs_read(pt_glyphs *glyphs, pt_text text, const pt_language *language, bool descriptive)
{
    lexer lex = {.glyphs = glyphs,
                 .language = language,
                 .descriptive = descriptive,
                 .text = text,
                 .at = text.data,
                 .end = text.data + text.size,
                 .line_end = text.data};
    glyphs->count = glyphs->non_move_count = 0;
    while (glyphs->count <= PT_MAX_GLYPHS && !glyphs->failed) {
        const char *next = pt_skip_blanks(lex.at, lex.end);
        if (next == lex.end)
            break;
        if (next > lex.at && lex.gap == PT_GAP_NONE)
            lex.gap = PT_GAP_NARROW;
        lex.at = next;
        if (next >= lex.line_end)
            start_line(&lex);
        if (lex.at == next)
            take_token(&lex);
    }
    lift_moves_from_prose(glyphs);
}

void pt_glyphs_free(pt_glyphs *glyphs)
{
    free(glyphs->items);
    free(glyphs->non_moves);
    *glyphs = (pt_glyphs){0};
}

unsigned pt_glyphs_number(const pt_glyphs *glyphs, size_t index, size_t *end)
{
    unsigned number = 0;
    size_t at = index;
    if (!pt_glyphs_word_starts(glyphs, index))
        return 0;
    for (; at < glyphs->count && at < index + 3 && pt_is_digit((char)glyphs->items[at].shape) &&
           (at == index || !pt_glyphs_word_starts(glyphs, at));
         at++)
        number = 10 * number + (unsigned)(glyphs->items[at].shape - '0');
    if (pt_glyphs_word_starts(glyphs, at) ||
        (glyphs->items[at].shape != '.' && glyphs->items[at].shape != ')'))
        return 0;
    *end = at + 1;
    return number;
}

static size_t past_number(const pt_glyphs *glyphs, size_t index)
{
    size_t end = 0;
    return pt_glyphs_number(glyphs, index, &end) ? end : index;
}

size_t pt_glyphs_doubled(const pt_glyphs *glyphs, size_t index, size_t most)
{
    size_t limit = PT_MIN(glyphs->count, index + most);
    for (size_t first = index - PT_MIN(index, most); first + 1 < index; first++) {
        if (!pt_glyphs_word_starts(glyphs, first))
            continue;
        size_t old = first;
        size_t copy = index;
        while (old < index && (old = past_number(glyphs, old)) < index &&
               (copy = past_number(glyphs, copy)) < limit &&
               glyphs->items[old].shape == glyphs->items[copy].shape) {
            old++;
            copy++;
        }
        if (old == index && copy > index + 1 && pt_glyphs_word_starts(glyphs, copy))
            return copy - index;
    }
    return 0;
}
