/* Algebraic moves in print:
 *     [piece] [file] [rank] [to | takes [victim]] file rank [takes] [promotion] [marks]
 * and the short forms "ed", "K : T" and "D setzt matt". */
#include "notation/printed_grammar.h"

bool pt_take_castling_tokens(pt_move_token_cursor *tokens, pt_printed_move *printed)
{
    pt_move_token_cursor rest = *tokens;
    const pt_move_token *wing = pt_move_token_take(&rest, PT_TOK_WING);
    const pt_move_token *castles = pt_move_token_take(&rest, PT_TOK_CASTLES);
    if (!castles)
        return false;
    /* In "Rochade kurze Rochade", the word "kurze" belongs to the second move. */
    if (!wing && !castles->value && rest.at[1].kind != PT_TOK_CASTLES)
        wing = pt_move_token_take(&rest, PT_TOK_WING);
    printed->castles = true;
    printed->spec.kind = (pt_spec_kind)(wing ? wing->value : castles->value);
    *tokens = rest;
    return true;
}

bool pt_parse_move_suffix(pt_move_token_cursor tokens, pt_printed_move *printed)
{
    for (; tokens.at < tokens.end; tokens.at++) {
        pt_move_token_kind kind = tokens.at->kind;
        if (kind < PT_TOK_CHECK || kind > PT_TOK_EN_PASSANT)
            return false;
        printed->en_passant |= kind == PT_TOK_EN_PASSANT;
        printed->double_check |= kind == PT_TOK_DOUBLE;
        printed->spec.check |= kind != PT_TOK_EN_PASSANT;
        printed->spec.mate |= kind == PT_TOK_MATE;
    }
    return tokens.end[-1].kind != PT_TOK_DOUBLE;
}

static const pt_move_token *take_plain(pt_move_token_cursor *tokens, pt_move_token_kind kind)
{
    return tokens->at->in_brackets ? NULL : pt_move_token_take(tokens, kind);
}

static pt_text take_piece_letter(pt_move_token_cursor *tokens)
{
    const pt_move_token *piece = take_plain(tokens, PT_TOK_PIECE);
    return piece ? piece->text : PT_TEXT("");
}

static bool are_neighbours(const pt_move_token *a, const pt_move_token *b)
{
    return a->value + 1 == b->value || b->value + 1 == a->value;
}

static bool may_promote(const pt_printed_move *printed)
{
    pt_bitboard last_steps = pt_rank_squares(1) | pt_rank_squares(6);
    if (!(printed->spec.to & PT_BACK_RANKS) || !(printed->spec.from & last_steps))
        return false;
    return !printed->piece.size || pt_may_spell_pawn(printed->piece);
}

static void take_promotion_letter(pt_move_token_cursor *tokens, pt_printed_move *printed)
{
    pt_move_token_cursor rest = *tokens;
    bool becomes = pt_move_token_take(&rest, PT_TOK_BECOMES);
    const pt_move_token *piece = pt_move_token_take(&rest, PT_TOK_PIECE);
    if (pt_move_token_take(tokens, PT_TOK_QUEENS)) {
        printed->spec.promotion = PT_QUEEN;
        return;
    }
    /* In "P x P Q x P" and in "B d 1 Q d 8", the Q starts the next move and is not a promotion. */
    bool is_doubtful = pt_more_than_one(printed->spec.to) ||
                       (pt_text_is(printed->piece, "B") && pt_more_than_one(printed->spec.from));
    if (!piece || (is_doubtful && !becomes && piece->gap && !piece->in_brackets))
        return;
    printed->promotion = piece->text;
    printed->spec.capture |= take_plain(&rest, PT_TOK_TAKES) != NULL;
    *tokens = rest;
}

static bool ends_move(pt_move_token_cursor tokens, pt_printed_move *printed)
{
    printed->spec.capture |= take_plain(&tokens, PT_TOK_TAKES) != NULL;
    if (may_promote(printed))
        take_promotion_letter(&tokens, printed);
    /* A cross after the marks is the Russian sign of mate. */
    if (tokens.at < tokens.end && tokens.end[-1].kind == PT_TOK_TAKES)
        tokens.end--;
    return pt_parse_move_suffix(tokens, printed);
}

/* Whether the spacing shows that RANK, after the two files of a pawn capture, is really the number
 * of the next move, as in "ed 4. Sf3". */
static bool is_next_number(const pt_move_token *rank)
{
    return rank->gap && (!rank[-1].gap || rank->end[-1] == '.' || rank->end[0] == ')');
}

/* Parses the rest of a move after its origin. FILE and RANK are the tokens of the origin, or
 * NULL. */
static bool is_path(pt_move_token_cursor tokens, const pt_move_token *file,
                    const pt_move_token *rank, pt_printed_move *printed)
{
    pt_move_spec *spec = &printed->spec;
    bool has_mover = printed->piece.size || file;
    bool by_pawn = !printed->piece.size && file && !rank;
    const pt_move_token *takes = has_mover ? take_plain(&tokens, PT_TOK_TAKES) : NULL;
    const pt_move_token *link = takes || !has_mover ? takes : take_plain(&tokens, PT_TOK_TO);
    /* "e4 e5" and "Sf3: d6" are two moves. */
    if (file && rank && tokens.at->gap && (!link || (takes && !takes->gap)))
        return false;
    spec->capture = takes || by_pawn;
    /* "S d 4 : S f 6" is also two moves. */
    if (takes && !(file && rank && tokens.at->gap && pt_text_is(takes->text, ":")))
        printed->victim = take_piece_letter(&tokens);
    const pt_move_token *to_file = take_plain(&tokens, PT_TOK_FILE);
    const pt_move_token *to_rank = to_file ? take_plain(&tokens, PT_TOK_RANK) : NULL;
    if (to_file)
        spec->to = pt_file_squares(to_file->value);
    if (to_rank)
        spec->to &= pt_rank_squares(to_rank->value);
    if (by_pawn && to_file)
        return are_neighbours(file, to_file) && !(to_rank && !link && is_next_number(to_rank)) &&
               ends_move(tokens, printed);
    bool takes_on_file = takes && file && !printed->piece.size && tokens.at->kind != PT_TOK_RANK;
    return (to_file ? to_rank || takes_on_file : printed->victim.size > 0) &&
           ends_move(tokens, printed);
}

static bool is_open_move(pt_move_token_cursor tokens, pt_printed_move *printed)
{
    printed->is_open = true;
    if (!printed->piece.size)
        return take_plain(&tokens, PT_TOK_ANYTHING) && tokens.at == tokens.end;
    if (take_plain(&tokens, PT_TOK_MOVES) || take_plain(&tokens, PT_TOK_ANYTHING))
        return pt_parse_move_suffix(tokens, printed);
    return pt_move_token_peek(&tokens, PT_TOK_MATE) && pt_parse_move_suffix(tokens, printed);
}

bool pt_parse_algebraic_tokens(pt_move_token_cursor tokens, pt_printed_move *printed)
{
    if (pt_take_castling_tokens(&tokens, printed))
        return pt_parse_move_suffix(tokens, printed);
    printed->piece = take_piece_letter(&tokens);
    for (unsigned parts = 4; parts-- > 0;) {
        pt_move_token_cursor rest = tokens;
        const pt_move_token *file = parts & 2 ? take_plain(&rest, PT_TOK_FILE) : NULL;
        const pt_move_token *rank = parts & 1 ? take_plain(&rest, PT_TOK_RANK) : NULL;
        if (((parts & 2) && !file) || ((parts & 1) && !rank))
            continue;
        pt_printed_move found = *printed;
        if (file)
            found.spec.from &= pt_file_squares(file->value);
        if (rank)
            found.spec.from &= pt_rank_squares(rank->value);
        bool is_number = rank && (rank->end[-1] == '.' || (!file && !printed->piece.size));
        if (!is_number && is_path(rest, file, rank, &found)) {
            *printed = found;
            return true;
        }
    }
    return is_open_move(tokens, printed);
}
