#include "notation/printed_lexer.h"

#include "notation/algebraic_read.h"

const pt_move_word *pt_move_words_for(pt_text text)
{
    static const pt_move_word none = {0};
    const pt_move_word *words = pt_move_words[pt_ascii_or_zero(pt_lower(text.data[0]))];
    return words ? words : &none;
}

bool pt_take_spelling(pt_text *text, const char *spelling)
{
    pt_text rest = *text;
    bool ignores_case = spelling[1] && spelling[2];
    for (const char *wanted = spelling; *wanted; wanted++) {
        if (*wanted == ' ' && pt_take_gap(&rest) <= PT_GAP_LINE)
            continue;
        if (!rest.size || *wanted != (ignores_case ? pt_lower(rest.data[0]) : rest.data[0]))
            return false;
        rest = pt_text_after(rest, 1);
    }
    *text = rest;
    return true;
}

/* Consumes SPELLING unless it is only the start of a longer word. */
static bool take_whole_spelling(pt_text *text, const char *spelling)
{
    pt_text rest = *text;
    if (!pt_take_spelling(&rest, spelling) ||
        (pt_starts_letter(*text) && pt_starts_alphanumeric(rest)))
        return false;
    *text = rest;
    return true;
}

/* A quick test that avoids searching the table of words for a single letter, or for letters
 * followed by a digit. "=", "/", "n", "e. p." and "i. v." are the exceptions in the table. */
static bool may_start_word(pt_text text)
{
    char first = pt_lower(text.data[0]);
    if (!pt_is_letter(first) && !(first & 0x80))
        return first == '=' || first == '/';
    if (text.size > 1 && pt_is_digit(text.data[1]))
        return false;
    size_t letters = pt_take_letters(&text).size;
    if (letters && text.size && pt_is_digit(text.data[0]))
        return false;
    return letters > 1 || first == 'n' || first == 'e' || first == 'i';
}

static bool take_move_word(pt_text *text, bool descriptive, pt_move_token *token)
{
    if (!may_start_word(*text))
        return false;
    for (const pt_move_word *word = pt_move_words_for(*text); word->spelling; word++) {
        if ((descriptive ? word->is_descriptive : word->is_algebraic) &&
            take_whole_spelling(text, word->spelling)) {
            token->kind = word->kind;
            token->value = word->value;
            return true;
        }
    }
    return false;
}

static bool take_castling_o(pt_text *text)
{
    return pt_text_take(text, "0") || pt_text_take(text, "O") || pt_text_take(text, "o") ||
           pt_text_take(text, "О");
}

static bool take_o_o(pt_text *text, pt_move_token *token)
{
    unsigned count = 0;
    pt_text taken = *text;
    for (pt_text rest = *text; count < 3 && take_castling_o(&rest);) {
        taken = rest;
        count++;
        if (pt_take_gap(&rest) > PT_GAP_LINE || !pt_take_dash(&rest))
            break;
        pt_take_dash(&rest);
        pt_take_gap(&rest);
    }
    if (count < 2)
        return false;
    token->kind = PT_TOK_CASTLES;
    token->value = count == 2 ? PT_SPEC_CASTLE_SHORT : PT_SPEC_CASTLE_LONG;
    *text = taken;
    return true;
}

static bool take_rank_token(pt_text *text, bool descriptive, pt_move_token *token)
{
    static const char *const endings[] = {"st", "nd", "rd", "th", "d"};
    char digit = text->data[0];
    /* Many typewriters had no key for 1, so typists used "l" or "I". */
    if (descriptive && !token->gap && (digit == 'I' || digit == 'l'))
        digit = '1';
    if (digit < '1' || digit > '8' || (text->size > 1 && pt_is_digit(text->data[1])))
        return false;
    /* At the start of a line, "4." is more likely a move number than the rank of the previous
     * move. */
    if (token->gap == PT_GAP_LINE && !token->in_brackets && text->size > 1 &&
        (text->data[1] == '.' || text->data[1] == ')'))
        return false;
    token->kind = PT_TOK_RANK;
    token->value = (unsigned)(digit - '1');
    *text = pt_text_after(*text, 1);
    bool may_have_ending = descriptive && text->size && pt_is_letter(text->data[0]);
    for (size_t i = 0; may_have_ending && i < PT_COUNT(endings); i++)
        if (take_whole_spelling(text, endings[i]))
            break;
    return true;
}

static bool take_piece_token(pt_text *text, bool descriptive, pt_move_token *token)
{
    token->kind = PT_TOK_PIECE;
    if (!descriptive)
        return pt_take_any_piece(text).size > 0;
    token->value = pt_take_role(&pt_english, text);
    return token->value != PT_NO_ROLE;
}

static bool take_symbol(pt_text *text, bool descriptive, pt_move_token *token)
{
    pt_move_spec marks = {0};
    if (pt_take_dash(text)) {
        pt_take_dash(text);
        token->kind = PT_TOK_TO;
    } else if (!(descriptive && text->data[0] == ':') && pt_take_capture(text)) {
        token->kind = PT_TOK_TAKES;
    } else if (!pt_is_letter(text->data[0]) && pt_take_move_signs(text, &marks)) {
        token->kind = marks.mate ? PT_TOK_MATE : PT_TOK_CHECK;
    } else if (!descriptive && pt_take_file(text, &token->value)) {
        token->kind = PT_TOK_FILE;
    } else {
        return false;
    }
    return true;
}

/* In "Mate in two", the word is about later moves and is not part of this one. */
static bool announces_mate(const pt_move_token *token, pt_text rest)
{
    return token->kind == PT_TOK_MATE && pt_take_gap(&rest) <= PT_GAP_LINE &&
           pt_word_in_list(pt_take_letters(&rest), "in im en follows folgt droht is was");
}

/* The fast path for the characters of a compact move, such as "Nf3" or "P-K4". Where it finds a
 * token, the rules of take_any_token would find the same. */
static bool take_common_token(pt_text *text, bool descriptive, pt_move_token *token)
{
    char first = text->data[0];
    char second = text->size > 1 ? text->data[1] : ' ';
    bool before_rank = pt_is_digit(second);
    if (first >= '1' && first <= '8')
        return take_rank_token(text, descriptive, token);
    if (first >= 'a' && first <= 'h' && before_rank && !descriptive) {
        token->kind = PT_TOK_FILE;
        return pt_take_file(text, &token->value);
    }
    if ((first == '-' || first == 'x') && pt_is_alphanumeric(second)) {
        token->kind = first == '-' ? PT_TOK_TO : PT_TOK_TAKES;
        *text = pt_text_after(*text, 1);
        return true;
    }
    if (first == '\xe2' && pt_take_dash(text)) {
        pt_take_dash(text);
        token->kind = PT_TOK_TO;
        return true;
    }
    /* No word starts like this. "O", "I" and "X" can be castling, a rank and a capture sign. */
    bool before_square =
        second >= 'a' && second <= 'h' && text->size > 2 && pt_is_digit(text->data[2]);
    return pt_is_upper(first) && first != 'O' && first != 'I' && first != 'X' &&
           (before_rank || before_square || second == '-' || second == 'x') &&
           take_piece_token(text, descriptive, token);
}

static bool take_any_token(pt_text *text, bool descriptive, pt_move_token *token)
{
    return take_o_o(text, token) || take_move_word(text, descriptive, token) ||
           take_rank_token(text, descriptive, token) || take_symbol(text, descriptive, token) ||
           take_piece_token(text, descriptive, token);
}

/* Consumes what may close a token, such as the "'s." of "K's." or a bracket. */
static void take_token_end(pt_text *text, pt_move_token_kind kind, bool *open)
{
    if (!text->size || pt_is_alphanumeric(text->data[0]) || text->data[0] == ' ')
        return;
    if (kind == PT_TOK_PIECE && !pt_text_take(text, "'s"))
        pt_text_take(text, "’s");
    if (!pt_text_starts(*text, ".."))
        pt_text_take(text, ".");
    bool closes = pt_text_take(text, "_");
    if (*open && pt_text_take(text, ")")) {
        *open = false;
        closes = true;
    }
    if (closes)
        pt_text_take(text, ".");
}

static bool take_token(pt_text *text, bool descriptive, bool *open, pt_move_token *token)
{
    bool after_comma = pt_text_take(text, ",");
    *token = (pt_move_token){.gap = pt_take_gap(text)};
    pt_text_take(text, "_");
    *open |= pt_text_take(text, "(");
    token->in_brackets = *open;
    const char *start = text->data;
    if (token->gap == PT_GAP_PARAGRAPH || !text->size ||
        !(take_common_token(text, descriptive, token) || take_any_token(text, descriptive, token)))
        return false;
    token->text = pt_text_between(start, text->data);
    take_token_end(text, token->kind, open);
    token->end = text->data;
    token->leaves_open = *open;
    bool adds_to_move = (token->kind >= PT_TOK_CHECK && token->kind <= PT_TOK_EN_PASSANT) ||
                        token->kind == PT_TOK_BECOMES || token->kind == PT_TOK_QUEENS;
    return (!after_comma || adds_to_move) && !announces_mate(token, *text);
}

/* Whether no move has both of the last two tokens, so that later tokens cannot matter. This only
 * saves time, and knows only the common pairs, such as the "4 N" of "e4 Nf6". */
static bool is_past_move(const pt_move_tokens *found, bool descriptive)
{
    const pt_move_token *last = &found->items[found->count - 1];
    if (found->count < 3 || last->in_brackets || last->kind > PT_TOK_RANK)
        return false;
    const pt_move_token *before = last - 1;
    if (before->kind == PT_TOK_CHECK || before->kind == PT_TOK_MATE)
        return true;
    if (descriptive)
        return before->kind == PT_TOK_RANK && last->gap;
    if (before->kind == PT_TOK_TO)
        return last->kind == PT_TOK_PIECE;
    bool may_promote = last->kind == PT_TOK_PIECE && (before->value == 0 || before->value == 7);
    return before->kind == PT_TOK_RANK && before[-1].kind == PT_TOK_FILE && last->gap &&
           !may_promote;
}

static bool may_start_move(const pt_move_token *first, pt_text text)
{
    pt_move_token_kind kind = first->kind;
    return first->text.data == text.data &&
           (kind == PT_TOK_PIECE || kind == PT_TOK_FILE || kind == PT_TOK_CASTLES ||
            kind == PT_TOK_WING || kind == PT_TOK_ANYTHING);
}

void pt_tokenize_move(pt_text text, bool descriptive, pt_move_tokens *found)
{
    bool open = false;
    found->count = 0;
    pt_text rest = text;
    while (found->count < PT_MAX_MOVE_TOKENS &&
           take_token(&rest, descriptive, &open, &found->items[found->count]) &&
           (found->count || may_start_move(found->items, text))) {
        found->count++;
        if (is_past_move(found, descriptive))
            break;
    }
    found->items[found->count] = found->items[found->count + 1] =
        (pt_move_token){.kind = PT_TOK_END};
}
