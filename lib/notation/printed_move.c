/* Finds where a printed move ends. A printed move can contain spaces, so the parser tries each
 * prefix of the tokens against the grammar, and keeps the longest that is a move. */
#include "notation/printed_move.h"

/* Whether LAST belongs with the tokens after it, like the second P in "PxB P-K4". */
static bool is_tied(const pt_move_token *last)
{
    const pt_move_token *next = last + 1;
    bool is_piece = last->kind == PT_TOK_PIECE;
    if (is_piece && next->kind == PT_TOK_AT) {
        do
            next++;
        while (next->kind == PT_TOK_PIECE);
        next += next->kind == PT_TOK_RANK || next->kind == PT_TOK_SQUARE;
    }
    while (is_piece && next->in_brackets)
        next++;
    if (next->kind != PT_TOK_TO && next->kind != PT_TOK_TAKES)
        return false;
    pt_move_token_kind after = next[1].kind;
    return (!next->gap && next->kind == PT_TOK_TO) || after == PT_TOK_PIECE ||
           after == PT_TOK_FILE || after == PT_TOK_OWN;
}

static bool can_end(const pt_move_token *last, const char *end)
{
    bool in_word = pt_starts_alphanumeric(pt_text_between(last->end, end));
    bool has_stop = last->end[-1] == '.' || last->end[-1] == ')';
    return !last->leaves_open && (!in_word || has_stop) && !is_tied(last);
}

static bool separates_moves(const pt_move_token *token, bool wraps)
{
    bool only_follows = token->kind == PT_TOK_CHECK || token->kind == PT_TOK_EN_PASSANT ||
                        token->kind == PT_TOK_TAKES || token->kind == PT_TOK_TO;
    return !only_follows && (token->gap == PT_GAP_WIDE || (token->gap == PT_GAP_LINE && !wraps));
}

/* Whether the tokens from the first of FOUND up to LAST are a move. It replaces a shorter BEST. */
static bool try_prefix(pt_text text, const pt_move_tokens *found, const pt_move_token *last,
                       pt_printed_notation kind, pt_printed_move *best)
{
    if (!can_end(last, text.data + text.size))
        return false;
    pt_move_token_cursor tokens = {found->items, last + 1};
    pt_printed_move printed = {.text = pt_text_between(text.data, last->end),
                               .kind = kind,
                               .spec = {.from = PT_ALL_SQUARES, .to = PT_ALL_SQUARES}};
    bool is_move = kind == PT_PRINTED_DESCRIPTIVE ? pt_parse_descriptive_tokens(tokens, &printed)
                                                  : pt_parse_algebraic_tokens(tokens, &printed);
    if (is_move && printed.text.size > best->text.size)
        *best = printed;
    return is_move;
}

/* A move goes on past a gap between columns or lines only if it is not complete before the gap. So
 * the prefixes that end before each gap are tried in turn, the longest first. */
static void find_longest(pt_text text, pt_printed_notation kind, bool wraps, pt_printed_move *best)
{
    pt_move_tokens found;
    pt_tokenize_move(text, kind == PT_PRINTED_DESCRIPTIVE, &found);
    for (size_t tried = 0, end = 1; end <= found.count; end++) {
        if (end < found.count && !separates_moves(&found.items[end], wraps))
            continue;
        for (size_t last = end; last-- > tried;)
            if (try_prefix(text, &found, &found.items[last], kind, best))
                return;
        tried = end;
    }
}

bool pt_printed_move_take(pt_text *text, unsigned kinds, pt_printed_move *printed)
{
    enum {
        LONGEST = 200
    };
    pt_text near = {text->data, PT_MIN(text->size, LONGEST)};
    pt_text rest = near;
    pt_move_spec spec;
    *printed = (pt_printed_move){0};
    if ((kinds & PT_PRINTED_NUMERIC) && pt_move_spec_take(&pt_iccf_numeric, &rest, &spec) &&
        spec.kind == PT_SPEC_MOVE && !pt_starts_letter(rest))
        *printed = (pt_printed_move){pt_text_between(near.data, rest.data), PT_PRINTED_NUMERIC,
                                     .spec = spec};
    if (kinds & PT_PRINTED_ALGEBRAIC)
        find_longest(near, PT_PRINTED_ALGEBRAIC, kinds & PT_PRINTED_WRAPS, printed);
    if (kinds & PT_PRINTED_DESCRIPTIVE)
        find_longest(near, PT_PRINTED_DESCRIPTIVE, kinds & PT_PRINTED_WRAPS, printed);
    *text = pt_text_after(*text, printed->text.size);
    return printed->text.size > 0;
}
