#include "format/printed/prose.h"

#include "base/utf8.h"
#include "format/printed/result_words.h"
#include "game/game.h"
#include "notation/move_spec.h"

enum {
    /* Limits the search for a closing bracket, so that a page of unclosed ones does not take
     * quadratic time. */
    LONGEST_BRACKET = 64 << 10,
    LONGEST_REMARK = 400,
    LONGEST_LINE = 2000 /* the rest of a longer line is ignored */
};

/* Whether WORD stands for a sign, such as "x" or "+", or belongs to one. */
static bool stands_for_sign(const pt_move_word *word, bool descriptive)
{
    pt_move_token_kind kind = word->kind;
    if (kind == PT_TOK_DOUBLE || kind == PT_TOK_DISCOVERED || kind == PT_TOK_TO)
        return descriptive;
    bool is_sign = kind == PT_TOK_TAKES || kind == PT_TOK_CHECK || kind == PT_TOK_MATE ||
                   kind == PT_TOK_CASTLES || kind == PT_TOK_SQUARE || kind == PT_TOK_EN_PASSANT;
    return is_sign && (descriptive || word->is_algebraic);
}

const pt_move_word *pt_take_sign_word(pt_text *text, bool descriptive)
{
    pt_text start = *text;
    bool in_brackets = pt_text_take(&start, "(");
    if (!start.size)
        return NULL;
    for (const pt_move_word *word = pt_move_words_for(start); word->spelling; word++) {
        pt_text rest = start;
        if (!stands_for_sign(word, descriptive) || !pt_take_spelling(&rest, word->spelling))
            continue;
        /* Without its dot, the "n." for "nimmt" is more likely a misread character. */
        bool ends =
            word->spelling[1] ? pt_ends_sign_word(rest, descriptive) : pt_text_starts(rest, ".");
        if (in_brackets)
            ends = (word->kind == PT_TOK_CHECK || word->kind == PT_TOK_EN_PASSANT) &&
                   (pt_text_take(&rest, ".)") || pt_text_take(&rest, ")"));
        if (ends) {
            *text = rest;
            return word;
        }
    }
    return NULL;
}

/* Whether WORD is part of a move wherever it is. A lowercase "castles" is usually in a note. */
static bool is_sign_word(pt_text word)
{
    bool is_lowercase = pt_starts_lowercase(word);
    const pt_move_word *found = pt_take_sign_word(&word, true);
    return found && !found->is_prose && !(found->kind == PT_TOK_CASTLES && is_lowercase);
}

static bool is_letter(uint32_t code)
{
    if (code < 0x80)
        return pt_is_letter((char)code);
    return code == PT_UTF8_REPLACEMENT || (code >= 0xc0 && code < 0x2000 && code != 0xd7);
}

static bool is_punctuation(uint32_t code)
{
    if (code < 0x80)
        return code && strchr(".,:;!?\"'()[]", (int)code);
    return code == 0xab || code == 0xbb || (code >= 0x2018 && code <= 0x201f);
}

size_t pt_word_letters(pt_text word)
{
    size_t letters = 0;
    bool ended = false;
    while (word.size) {
        uint32_t code = pt_utf8_take(&word);
        if (is_letter(code) && !ended)
            letters++;
        else if (is_punctuation(code) || (code == '-' && letters > 3 && !word.size))
            ended = letters > 0;
        else
            return 0;
    }
    return letters;
}

bool pt_is_prose_word(pt_text word)
{
    pt_text rest = word;
    if (pt_word_letters(word) == 2)
        return pt_word_in_list(pt_take_letters(&rest),
                               "as by he if in is it of on or so we im ob um zu");
    rest = word;
    if (pt_word_letters(word) < 3 || is_sign_word(word) ||
        (pt_take_any_piece(&rest).size && !pt_word_letters(rest)))
        return false;
    for (size_t i = 0; i < word.size; i++)
        if ((word.data[i] & 0x80) || strchr("aeiouy", pt_lower(word.data[i])))
            return true;
    return false;
}

bool pt_has_square(pt_text text)
{
    for (size_t i = 1; i < text.size; i++)
        if (pt_is_letter(text.data[i - 1]) && pt_is_digit(text.data[i]))
            return true;
    return false;
}

/* Whether LINE is a rank of a diagram, a horizontal line, or the file letters below a diagram. */
static bool is_diagram_line(pt_text line)
{
    size_t bars = 0;
    for (size_t i = 0; i < line.size; i++)
        bars += line.data[i] == '|';
    if (bars >= 6 || pt_text_find(line, PT_TEXT("------")))
        return true;
    char file = 'a';
    for (pt_text word; (word = pt_text_word(&line)).size == 1 && pt_lower(word.data[0]) == file;)
        file++;
    return file > 'h';
}

pt_line_features pt_classify_line(pt_text line)
{
    line.size = PT_MIN(line.size, (size_t)LONGEST_LINE);
    line = pt_text_trim(line);
    if (is_diagram_line(line))
        return (pt_line_features){.is_diagram = true, .is_prose = true};
    pt_line_features features = {.is_open =
                                     line.size && !strchr(".!?:)}", line.data[line.size - 1])};
    size_t words = 0;
    size_t prose = 0;
    size_t all = 0;
    size_t numbers = 0;
    for (pt_text word; (word = pt_text_word(&line)).size;) {
        if (word.data[0] == '{' || (all && (word.data[0] == '(' || word.data[0] == ';')))
            break;
        /* Result words after the moves do not make the line prose. */
        pt_result_words closing;
        if (features.is_numbered && numbers > 1 &&
            pt_result_words_parse(pt_text_between(word.data, line.data + line.size), &closing))
            break;
        numbers += pt_word_number(word) > 0;
        features.is_numbered |= !all && pt_word_number(word);
        all += word.size;
        if (pt_is_prose_word(word)) {
            words++;
            prose += word.size;
            features.has_lowercase_word |= pt_starts_lowercase(word);
        }
    }
    features.words = words;
    features.is_prose = 2 * prose > all && (words >= 3 || !features.is_numbered);
    return features;
}

unsigned pt_word_number(pt_text word)
{
    pt_text_take(&word, "(");
    unsigned number = 0;
    size_t size = 0;
    for (; size < word.size && size < 3; size++) {
        char c = word.data[size];
        if (!pt_is_digit(c) && c != 'l' && (c != 'I' || size > 0))
            break;
        number = 10 * number + (pt_is_digit(c) ? (unsigned)(c - '0') : 1);
    }
    if (size == word.size)
        return size && pt_is_digit(word.data[0]) ? number : 0;
    return word.data[size] == '.' || word.data[size] == ')' ? number : 0;
}

static pt_text reach_from(pt_text text, const char *at, size_t most)
{
    return (pt_text){at, PT_MIN((size_t)(text.data + text.size - at), most)};
}

static bool starts_with_prose(pt_text text)
{
    for (int i = 0; i < 3; i++) {
        pt_text word = pt_text_word(&text);
        if (pt_text_starts(word, "[%") || (pt_is_prose_word(word) && word.size > 3))
            return true;
    }
    return false;
}

/* Whether TEXT is the rest of a move whose "f" was misread as a brace, as in "{7—f5". */
static bool continues_square(pt_text text)
{
    if (!text.size || !pt_is_digit(text.data[0]))
        return false;
    text = pt_text_trim(pt_text_after(text, 1));
    if (!pt_take_dash(&text) && !pt_text_take(&text, ":") && !pt_text_take(&text, "x"))
        return false;
    return text.size && text.data[0] != '0' && text.data[0] != '1';
}

size_t pt_comment_size(pt_text text, const char *at)
{
    pt_text rest = reach_from(text, at, LONGEST_BRACKET);
    size_t size = 1;
    while (size < rest.size && rest.data[size] != '}' && rest.data[size] != '{')
        size++;
    if (size == rest.size || rest.data[size] == '{')
        return 0;
    pt_text inside = {at + 1, size - 1};
    bool stands_apart = at == text.data || pt_is_space(at[-1]) || at[-1] == '(' || at[-1] == '}';
    bool is_comment = (stands_apart && !continues_square(inside)) || starts_with_prose(inside) ||
                      !memchr(inside.data, ' ', inside.size);
    return is_comment ? size + 1 : 0;
}

/* Whether the parenthesis after INSIDE belongs to a move number, as in "12)". */
static bool ends_with_number(pt_text inside)
{
    size_t digits = 0;
    while (digits < inside.size && pt_is_digit(inside.data[inside.size - 1 - digits]))
        digits++;
    return digits && digits <= 3 &&
           (digits == inside.size || pt_is_space(inside.data[inside.size - 1 - digits]));
}

size_t pt_parenthesis_size(pt_text text, const char *at)
{
    pt_text first = pt_text_after(reach_from(text, at, LONGEST_REMARK), 1);
    first = pt_text_word(&first);
    bool is_variation = pt_text_starts(first, "{") ||
                        (pt_word_number(first) && memchr(first.data, '.', first.size));
    if (!is_variation && at > text.data && !pt_is_space(at[-1]))
        return 0;
    pt_text rest = reach_from(text, at, is_variation ? LONGEST_BRACKET : LONGEST_REMARK);
    size_t depth = 0;
    for (size_t i = 0; i < rest.size && depth <= PT_MAX_DEPTH; i++) {
        size_t comment = at[i] == '{' ? pt_comment_size(rest, at + i) : 0;
        i += comment ? comment - 1 : 0;
        depth += at[i] == '(';
        if (at[i] == ')' && --depth == 0)
            return is_variation || !ends_with_number((pt_text){at + 1, i - 1}) ? i + 1 : 0;
    }
    return 0;
}
