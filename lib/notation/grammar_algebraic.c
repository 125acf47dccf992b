/* Algebraic moves in print:
 *     [piece] [file] [rank] [to | takes [victim]] file rank [takes] [promotion] [marks]
 * and the short forms "ed", "K : T" and "D setzt matt". */
#include "notation/grammar.h"

static const pt_sign *take_plain(pt_sign_cursor *signs, pt_sign_kind kind)
{
    return signs->at->in_brackets ? NULL : pt_sign_take(signs, kind);
}

static pt_text take_piece(pt_sign_cursor *signs)
{
    const pt_sign *piece = take_plain(signs, PT_SIGN_PIECE);
    return piece ? piece->text : PT_TEXT("");
}

static bool are_neighbours(const pt_sign *a, const pt_sign *b)
{
    return a->value + 1 == b->value || b->value + 1 == a->value;
}

static bool may_promote(const pt_phrase *phrase)
{
    pt_bitboard last_steps = pt_rank_squares(1) | pt_rank_squares(6);
    if (!(phrase->clue.to & PT_BACK_RANKS) || !(phrase->clue.from & last_steps))
        return false;
    bool is_pawn = !phrase->piece.size;
    for (const pt_language *const *row = pt_languages; *row && !is_pawn; row++)
        is_pawn = pt_role_spelled(*row, phrase->piece) == PT_PAWN;
    return is_pawn;
}

static void take_promotion(pt_sign_cursor *signs, pt_phrase *phrase)
{
    pt_sign_cursor rest = *signs;
    bool becomes = pt_sign_take(&rest, PT_SIGN_BECOMES);
    const pt_sign *piece = pt_sign_take(&rest, PT_SIGN_PIECE);
    if (pt_sign_take(signs, PT_SIGN_QUEENS)) {
        phrase->clue.promotion = PT_QUEEN;
        return;
    }
    /* In "P x P Q x P" and in "B d 1 Q d 8" the Q begins the next move. */
    bool is_doubtful = pt_several(phrase->clue.to) ||
                       (pt_text_is(phrase->piece, "B") && pt_several(phrase->clue.from));
    if (!piece || (is_doubtful && !becomes && piece->gap && !piece->in_brackets))
        return;
    phrase->promotion = piece->text;
    phrase->clue.capture |= take_plain(&rest, PT_SIGN_TAKES) != NULL;
    *signs = rest;
}

static bool ends_move(pt_sign_cursor signs, pt_phrase *phrase)
{
    phrase->clue.capture |= take_plain(&signs, PT_SIGN_TAKES) != NULL;
    if (may_promote(phrase))
        take_promotion(&signs, phrase);
    /* A cross after the marks is the Russian sign of mate. */
    if (signs.at < signs.end && signs.end[-1].kind == PT_SIGN_TAKES)
        signs.end--;
    return pt_ends_with_marks(signs, phrase);
}

/* Whether the gaps show that RANK, which follows the files of a pawn's capture, is the number of
 * the next move: "ed 4. Sf3". */
static bool is_next_number(const pt_sign *rank)
{
    return rank->gap && (!rank[-1].gap || rank->end[-1] == '.' || rank->end[0] == ')');
}

/* Reads all that follows the origin, of which FILE and RANK are the signs or NULL. */
static bool is_path(pt_sign_cursor signs, const pt_sign *file, const pt_sign *rank,
                    pt_phrase *phrase)
{
    pt_clue *clue = &phrase->clue;
    bool has_mover = phrase->piece.size || file;
    bool by_pawn = !phrase->piece.size && file && !rank;
    const pt_sign *takes = has_mover ? take_plain(&signs, PT_SIGN_TAKES) : NULL;
    const pt_sign *link = takes || !has_mover ? takes : take_plain(&signs, PT_SIGN_TO);
    /* "e4 e5" and "Sf3: d6" are two moves. */
    if (file && rank && signs.at->gap && (!link || (takes && !takes->gap)))
        return false;
    clue->capture = takes || by_pawn;
    /* And so are "S d 4 : S f 6". */
    if (takes && !(file && rank && signs.at->gap && pt_text_is(takes->text, ":")))
        phrase->victim = take_piece(&signs);
    const pt_sign *to_file = take_plain(&signs, PT_SIGN_FILE);
    const pt_sign *to_rank = to_file ? take_plain(&signs, PT_SIGN_RANK) : NULL;
    if (to_file)
        clue->to = pt_file_squares(to_file->value);
    if (to_rank)
        clue->to &= pt_rank_squares(to_rank->value);
    if (by_pawn && to_file)
        return are_neighbours(file, to_file) && !(to_rank && !link && is_next_number(to_rank)) &&
               ends_move(signs, phrase);
    bool takes_on_file = takes && file && !phrase->piece.size && signs.at->kind != PT_SIGN_RANK;
    return (to_file ? to_rank || takes_on_file : phrase->victim.size > 0) &&
           ends_move(signs, phrase);
}

static bool is_open_move(pt_sign_cursor signs, pt_phrase *phrase)
{
    phrase->is_open = true;
    if (!phrase->piece.size)
        return take_plain(&signs, PT_SIGN_ANYTHING) && signs.at == signs.end;
    if (take_plain(&signs, PT_SIGN_MOVES) || take_plain(&signs, PT_SIGN_ANYTHING))
        return pt_ends_with_marks(signs, phrase);
    return pt_sign_peek(&signs, PT_SIGN_MATE) && pt_ends_with_marks(signs, phrase);
}

bool pt_is_algebraic_move(pt_sign_cursor signs, pt_phrase *phrase)
{
    if (pt_take_castling_signs(&signs, phrase))
        return pt_ends_with_marks(signs, phrase);
    phrase->piece = take_piece(&signs);
    for (unsigned parts = 4; parts-- > 0;) {
        pt_sign_cursor rest = signs;
        pt_phrase found = *phrase;
        const pt_sign *file = parts & 2 ? take_plain(&rest, PT_SIGN_FILE) : NULL;
        const pt_sign *rank = parts & 1 ? take_plain(&rest, PT_SIGN_RANK) : NULL;
        if (file)
            found.clue.from &= pt_file_squares(file->value);
        if (rank)
            found.clue.from &= pt_rank_squares(rank->value);
        bool is_number = rank && (rank->end[-1] == '.' || (!file && !phrase->piece.size));
        if (!is_number && is_path(rest, file, rank, &found)) {
            *phrase = found;
            return true;
        }
    }
    return is_open_move(signs, phrase);
}
