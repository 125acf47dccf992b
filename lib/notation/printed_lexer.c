#include "notation/printed_lexer.h"

#include "notation/algebraic_read.h"

bool pt_take_spelling(pt_text *text, const char *spelling)
{
    pt_text rest = *text;
    bool ignores_case = strlen(spelling) > 2;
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
    size_t letters = pt_take_letters(&text).size;
    if (letters && text.size && pt_is_digit(text.data[0]))
        return false;
    return letters > 1 || (first && strchr("=/nei", first));
}

static bool take_move_word(pt_text *text, bool descriptive, pt_move_token *token)
{
    if (!may_start_word(*text))
        return false;
    char first = pt_lower(text->data[0]);
    for (const pt_move_word *word = pt_move_words; word->spelling; word++) {
        if (pt_lower(word->spelling[0]) == first &&
            (descriptive ? word->is_descriptive : word->is_algebraic) &&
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
    for (size_t i = 0; descriptive && i < PT_COUNT(endings); i++)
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

static bool take_token(pt_text *text, bool descriptive, bool *open, pt_move_token *token)
{
    bool after_comma = pt_text_take(text, ",");
    *token = (pt_move_token){.gap = pt_take_gap(text)};
    pt_text_take(text, "_");
    *open |= pt_text_take(text, "(");
    token->in_brackets = *open;
    const char *start = text->data;
    if (token->gap == PT_GAP_PARAGRAPH || !text->size ||
        !(take_o_o(text, token) || take_move_word(text, descriptive, token) ||
          take_rank_token(text, descriptive, token) || take_symbol(text, descriptive, token) ||
          take_piece_token(text, descriptive, token)))
        return false;
    token->text = pt_text_between(start, text->data);
    if (token->kind == PT_TOK_PIECE && !pt_text_take(text, "'s"))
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
    token->end = text->data;
    token->leaves_open = *open;
    bool adds_to_move = (token->kind >= PT_TOK_CHECK && token->kind <= PT_TOK_EN_PASSANT) ||
                        token->kind == PT_TOK_BECOMES || token->kind == PT_TOK_QUEENS;
    return (!after_comma || adds_to_move) && !announces_mate(token, *text);
}

void pt_tokenize_move(pt_text text, bool descriptive, pt_move_tokens *found)
{
    bool open = false;
    found->count = 0;
    while (found->count < PT_MAX_MOVE_TOKENS &&
           take_token(&text, descriptive, &open, &found->items[found->count]))
        found->count++;
    found->items[found->count] = found->items[found->count + 1] =
        (pt_move_token){.kind = PT_TOK_END};
}
