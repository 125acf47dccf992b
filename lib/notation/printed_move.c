/* Finds where a printed move ends. A printed move can contain spaces, so the parser tries each
 * prefix of the tokens against the grammar, and keeps the longest that is a move. */
#include "notation/printed_grammar.h"

bool pt_take_castling_tokens(pt_move_token_cursor *signs, pt_printed_move *phrase)
{
    pt_move_token_cursor rest = *signs;
    const pt_move_token *wing = pt_move_token_take(&rest, PT_TOK_WING);
    const pt_move_token *castles = pt_move_token_take(&rest, PT_TOK_CASTLES);
    if (!castles)
        return false;
    /* In "Rochade kurze Rochade", the word "kurze" belongs to the second move. */
    if (!wing && !castles->value && rest.at[1].kind != PT_TOK_CASTLES)
        wing = pt_move_token_take(&rest, PT_TOK_WING);
    phrase->castles = true;
    phrase->spec.kind = (pt_spec_kind)(wing ? wing->value : castles->value);
    *signs = rest;
    return true;
}

bool pt_parse_move_suffix(pt_move_token_cursor signs, pt_printed_move *phrase)
{
    for (; signs.at < signs.end; signs.at++) {
        pt_move_token_kind kind = signs.at->kind;
        if (kind < PT_TOK_CHECK || kind > PT_TOK_EN_PASSANT)
            return false;
        phrase->en_passant |= kind == PT_TOK_EN_PASSANT;
        phrase->double_check |= kind == PT_TOK_DOUBLE;
        phrase->spec.check |= kind != PT_TOK_EN_PASSANT;
        phrase->spec.mate |= kind == PT_TOK_MATE;
    }
    return signs.end[-1].kind != PT_TOK_DOUBLE;
}

/* Whether LAST belongs with the tokens after it, like the second P in "PxB P-K4". */
static bool is_tied(const pt_move_token *last)
{
    const pt_move_token *next = last + 1;
    bool is_man = last->kind == PT_TOK_PIECE;
    if (is_man && next->kind == PT_TOK_AT) {
        do
            next++;
        while (next->kind == PT_TOK_PIECE);
        next += next->kind == PT_TOK_RANK || next->kind == PT_TOK_SQUARE;
    }
    while (is_man && next->in_brackets)
        next++;
    if (next->kind != PT_TOK_TO && next->kind != PT_TOK_TAKES)
        return false;
    pt_move_token_kind after = next[1].kind;
    return (!next->gap && next->kind == PT_TOK_TO) || after == PT_TOK_PIECE ||
           after == PT_TOK_FILE || after == PT_TOK_OWN;
}

static bool can_end(const pt_move_token *last, const char *end)
{
    pt_text rest = pt_text_between(last->end, end);
    bool in_word = rest.size && (pt_is_digit(rest.data[0]) || pt_starts_letter(rest));
    bool has_stop = last->end[-1] == '.' || last->end[-1] == ')';
    return !last->leaves_open && (!in_word || has_stop) && !is_tied(last);
}

static bool parts_moves(const pt_move_token *sign, bool wraps)
{
    bool only_follows = sign->kind == PT_TOK_CHECK || sign->kind == PT_TOK_EN_PASSANT ||
                        sign->kind == PT_TOK_TAKES || sign->kind == PT_TOK_TO;
    return !only_follows && (sign->gap == PT_GAP_WIDE || (sign->gap == PT_GAP_LINE && !wraps));
}

static void find_longest(pt_text text, pt_printed_notation kind, bool wraps, pt_printed_move *best)
{
    pt_move_tokens found;
    pt_tokenize_move(text, kind == PT_PRINTED_DESCRIPTIVE, &found);
    if (found.items[0].in_brackets || found.items[0].text.data != text.data)
        return;
    bool has_move = false;
    for (size_t count = 1; count <= found.count; count++) {
        const pt_move_token *last = &found.items[count - 1];
        if (has_move && parts_moves(last, wraps))
            return;
        pt_move_token_cursor signs = {found.items, last + 1};
        pt_printed_move phrase = {.text = pt_text_between(text.data, last->end),
                                  .kind = kind,
                                  .spec = {.from = PT_ALL_SQUARES, .to = PT_ALL_SQUARES}};
        if (!can_end(last, text.data + text.size) ||
            !(kind == PT_PRINTED_DESCRIPTIVE ? pt_parse_descriptive_tokens
                                             : pt_parse_algebraic_tokens)(signs, &phrase))
            continue;
        has_move = true;
        if (phrase.text.size > best->text.size)
            *best = phrase;
    }
}

bool pt_printed_move_take(pt_text *text, unsigned kinds, pt_printed_move *phrase)
{
    enum {
        LONGEST = 200
    };
    pt_text near = {text->data, PT_MIN(text->size, LONGEST)};
    pt_text rest = near;
    pt_move_spec clue;
    *phrase = (pt_printed_move){0};
    if ((kinds & PT_PRINTED_NUMERIC) && pt_move_spec_take(&pt_iccf_numeric, &rest, &clue) &&
        clue.kind == PT_SPEC_MOVE && !pt_starts_letter(rest))
        *phrase = (pt_printed_move){pt_text_between(near.data, rest.data), PT_PRINTED_NUMERIC,
                                    .spec = clue};
    if (kinds & PT_PRINTED_ALGEBRAIC)
        find_longest(near, PT_PRINTED_ALGEBRAIC, kinds & PT_PRINTED_WRAPS, phrase);
    if (kinds & PT_PRINTED_DESCRIPTIVE)
        find_longest(near, PT_PRINTED_DESCRIPTIVE, kinds & PT_PRINTED_WRAPS, phrase);
    *text = pt_text_after(*text, phrase->text.size);
    return phrase->text.size > 0;
}
