/* Finds where a printed move ends. */
#include "notation/grammar.h"

bool pt_take_castling_signs(pt_sign_cursor *signs, pt_phrase *phrase)
{
    pt_sign_cursor rest = *signs;
    const pt_sign *wing = pt_sign_take(&rest, PT_SIGN_WING);
    const pt_sign *castles = pt_sign_take(&rest, PT_SIGN_CASTLES);
    if (!castles)
        return false;
    /* In "Rochade kurze Rochade" the word belongs to the second. */
    if (!wing && !castles->value && rest.at[1].kind != PT_SIGN_CASTLES)
        wing = pt_sign_take(&rest, PT_SIGN_WING);
    phrase->castles = true;
    phrase->clue.kind = (pt_clue_kind)(wing ? wing->value : castles->value);
    *signs = rest;
    return true;
}

bool pt_ends_with_marks(pt_sign_cursor signs, pt_phrase *phrase)
{
    for (; signs.at < signs.end; signs.at++) {
        pt_sign_kind kind = signs.at->kind;
        if (kind < PT_SIGN_CHECK || kind > PT_SIGN_EN_PASSANT)
            return false;
        phrase->en_passant |= kind == PT_SIGN_EN_PASSANT;
        phrase->double_check |= kind == PT_SIGN_DOUBLE;
        phrase->clue.check |= kind != PT_SIGN_EN_PASSANT;
        phrase->clue.mate |= kind == PT_SIGN_MATE;
    }
    return signs.end[-1].kind != PT_SIGN_DOUBLE;
}

/* Whether what follows ties LAST to a square or a man, as in "PxB P-K4" the second P is. */
static bool is_tied(const pt_sign *last)
{
    const pt_sign *next = last + 1;
    bool is_man = last->kind == PT_SIGN_PIECE;
    if (is_man && next->kind == PT_SIGN_AT) {
        do
            next++;
        while (next->kind == PT_SIGN_PIECE);
        next += next->kind == PT_SIGN_RANK || next->kind == PT_SIGN_SQUARE;
    }
    while (is_man && next->in_brackets)
        next++;
    if (next->kind != PT_SIGN_TO && next->kind != PT_SIGN_TAKES)
        return false;
    pt_sign_kind after = next[1].kind;
    return (!next->gap && next->kind == PT_SIGN_TO) || after == PT_SIGN_PIECE ||
           after == PT_SIGN_FILE || after == PT_SIGN_OWN;
}

static bool can_end(const pt_sign *last, const char *end)
{
    pt_text rest = pt_text_between(last->end, end);
    bool in_word = rest.size && (pt_is_digit(rest.data[0]) || pt_starts_letter(rest));
    bool has_stop = last->end[-1] == '.' || last->end[-1] == ')';
    return !last->leaves_open && (!in_word || has_stop) && !is_tied(last);
}

static bool parts_moves(const pt_sign *sign, bool wraps)
{
    bool only_follows = sign->kind == PT_SIGN_CHECK || sign->kind == PT_SIGN_EN_PASSANT ||
                        sign->kind == PT_SIGN_TAKES || sign->kind == PT_SIGN_TO;
    return !only_follows && (sign->gap == PT_GAP_WIDE || (sign->gap == PT_GAP_LINE && !wraps));
}

static void find_longest(pt_text text, pt_phrase_kind kind, bool wraps, pt_phrase *best)
{
    pt_signs found;
    pt_signs_find(text, kind == PT_PHRASE_DESCRIPTIVE, &found);
    if (found.signs[0].in_brackets || found.signs[0].text.data != text.data)
        return;
    bool has_move = false;
    for (size_t count = 1; count <= found.count; count++) {
        const pt_sign *last = &found.signs[count - 1];
        if (has_move && parts_moves(last, wraps))
            return;
        pt_sign_cursor signs = {found.signs, last + 1};
        pt_phrase phrase = {.text = pt_text_between(text.data, last->end),
                            .kind = kind,
                            .clue = {.from = PT_ALL_SQUARES, .to = PT_ALL_SQUARES}};
        if (!can_end(last, text.data + text.size) ||
            !(kind == PT_PHRASE_DESCRIPTIVE ? pt_is_descriptive_move
                                            : pt_is_algebraic_move)(signs, &phrase))
            continue;
        has_move = true;
        if (phrase.text.size > best->text.size)
            *best = phrase;
    }
}

bool pt_phrase_take(pt_text *text, unsigned kinds, pt_phrase *phrase)
{
    enum {
        LONGEST = 200
    };
    pt_text near = {text->data, PT_MIN(text->size, LONGEST)};
    pt_text rest = near;
    pt_clue clue;
    *phrase = (pt_phrase){0};
    if ((kinds & PT_PHRASE_NUMERIC) && pt_clue_take(&pt_numeric, &rest, &clue) &&
        clue.kind == PT_CLUE_MOVE && !pt_starts_letter(rest))
        *phrase =
            (pt_phrase){pt_text_between(near.data, rest.data), PT_PHRASE_NUMERIC, .clue = clue};
    if (kinds & PT_PHRASE_ALGEBRAIC)
        find_longest(near, PT_PHRASE_ALGEBRAIC, kinds & PT_PHRASE_WRAPS, phrase);
    if (kinds & PT_PHRASE_DESCRIPTIVE)
        find_longest(near, PT_PHRASE_DESCRIPTIVE, kinds & PT_PHRASE_WRAPS, phrase);
    *text = pt_text_after(*text, phrase->text.size);
    return phrase->text.size > 0;
}
