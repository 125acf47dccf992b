#include "chaturaji/legality.h"

#define ILLEGAL(error, ...) pt_fail((error), PT_ERR_ILLEGAL, __VA_ARGS__)

pt_status pt_chaturaji_check_throw(unsigned dice, uint64_t thrown, pt_error *error)
{
    static const char *const reasons[PT_CHATURAJI_MAX_DICE + 1] = {
        "this game is played without dice",
        "the long die shows only 2, 3, 4 or 5; a game with cubic dice needs [Dice \"2\"]",
        "a cubic die shows only 1 to 6",
    };
    return pt_chaturaji_can_throw(dice, thrown) ? PT_OK : ILLEGAL(error, "%s", reasons[dice]);
}

static pt_status check_lost_throw(const pt_chaturaji_position *pos, unsigned thrown,
                                  pt_error *error)
{
    pt_chaturaji_moves list;
    pt_chaturaji_legal_moves(pos, thrown, &list);
    if (!list.count)
        return PT_OK;
    pt_chaturaji_move move = list.moves[0];
    return ILLEGAL(error, "a player who can move must move, and the %s on %c%c can go to %c%c",
                   pt_chaturaji_kind_names[pos->board[move.from].kind],
                   PT_CHATURAJI_SQUARE_ARG(move.from), PT_CHATURAJI_SQUARE_ARG(move.to));
}

/* Says why the piece cannot make MOVE, although the turn and the throw are its own. */
static pt_status explain_path(const pt_chaturaji_position *pos, pt_chaturaji_move move,
                              pt_error *error)
{
    static const char *const far_edges[PT_ARMIES] = {"file a", "rank 8", "file h", "rank 1"};
    static const char *const ways[PT_CHATURAJI_KINDS] = {
        [PT_CHATURAJI_BOAT] = "a boat moves exactly two squares diagonally",
        [PT_CHATURAJI_HORSE] = "a horse moves like a knight",
        [PT_CHATURAJI_ELEPHANT] = "an elephant moves along a file or a rank",
        [PT_CHATURAJI_KING] = "a king moves one square",
    };
    pt_chaturaji_piece piece = pos->board[move.from], there = pos->board[move.to];
    if (there.kind && there.army == piece.army)
        return ILLEGAL(error, "%s's own %s is on %c%c", pt_army_names[piece.army],
                       pt_chaturaji_kind_names[there.kind], PT_CHATURAJI_SQUARE_ARG(move.to));
    if (piece.kind == PT_CHATURAJI_PAWN)
        return ILLEGAL(error,
                       "%s's pawns move one square towards %s: straight to an empty square, or "
                       "diagonally to capture",
                       pt_army_names[piece.army], far_edges[piece.army]);

    bool same_file = move.from % 8 == move.to % 8, same_rank = move.from / 8 == move.to / 8;
    if (piece.kind != PT_CHATURAJI_ELEPHANT || !(same_file || same_rank))
        return ILLEGAL(error, "%s", ways[piece.kind]);
    int step = (same_file ? 8 : 1) * (move.to > move.from ? 1 : -1);
    int square = move.from + step;
    while (!pos->board[square].kind)
        square += step;
    return ILLEGAL(error, "the %s on %c%c is in the way",
                   pt_chaturaji_kind_names[pos->board[square].kind],
                   PT_CHATURAJI_SQUARE_ARG(square));
}

static pt_status check_move(const pt_chaturaji_position *pos, const pt_chaturaji_ply *ply,
                            pt_error *error)
{
    static const char *const moved_by[PT_CHATURAJI_MAX_THROW + 1] = {
        "any piece",    "the king or a pawn", "the boat",    "the horse",
        "the elephant", "the king or a pawn", "the elephant"};
    pt_chaturaji_move move = ply->move;
    pt_chaturaji_piece piece = pos->board[move.from];
    const char *name = pt_chaturaji_kind_names[piece.kind];
    if (!piece.kind)
        return ILLEGAL(error, "there is no piece on %c%c", PT_CHATURAJI_SQUARE_ARG(move.from));
    if (piece.army != pt_chaturaji_turn(pos))
        return ILLEGAL(error, "the %s on %c%c is %s's, and it is %s's turn", name,
                       PT_CHATURAJI_SQUARE_ARG(move.from), pt_army_names[piece.army],
                       pt_army_names[pt_chaturaji_turn(pos)]);
    if (ply->named && ply->named != piece.kind)
        return ILLEGAL(error, "the piece on %c%c is the %s, not the %s",
                       PT_CHATURAJI_SQUARE_ARG(move.from), name,
                       pt_chaturaji_kind_names[ply->named]);
    if (!pt_chaturaji_throw_moves((unsigned)ply->thrown, piece.kind))
        return ILLEGAL(error, "a %u moves %s, not the %s", (unsigned)ply->thrown,
                       moved_by[ply->thrown], name);
    if (move.from == move.to)
        return ILLEGAL(error, "a piece must leave its square; a lost throw is a dash alone");
    if (!(pt_chaturaji_targets(pos, move.from) >> move.to & 1))
        return explain_path(pos, move, error);
    return PT_OK;
}

pt_status pt_chaturaji_check_ply(const pt_chaturaji_position *pos, const pt_chaturaji_ply *ply,
                                 pt_error *error)
{
    if (pt_chaturaji_is_over(pos))
        return ILLEGAL(error, "the game is over, because only one king is left");
    if (pos->dice && !ply->has_throw)
        return ILLEGAL(error, "the throw is missing; a game without dice needs [Dice \"0\"]");
    if (ply->has_throw && pt_chaturaji_check_throw(pos->dice, ply->thrown, error) != PT_OK)
        return PT_ERR_ILLEGAL;
    return ply->is_dash ? check_lost_throw(pos, (unsigned)ply->thrown, error)
                        : check_move(pos, ply, error);
}
