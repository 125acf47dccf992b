#include "notation/descriptive_write.h"

#include "notation/move_spec.h"

/* How much detail the name of a piece or a square has. */
typedef enum detail {
    BARE,      /* P */
    BY_FILE,   /* BP, and the square B4 */
    BY_WING,   /* QBP, and the square QB4 */
    BY_RANK,   /* R/1 */
    BY_PAIR,   /* R/B1 */
    BY_SQUARE, /* R/QB1 */
    DETAILS
} detail;

static pt_bitboard squares_meant(pt_square square, detail how)
{
    unsigned file = pt_file_of(square);
    pt_bitboard files = pt_file_squares(file);
    if ((how == BY_FILE || how == BY_PAIR) && file != 3 && file != 4)
        files |= pt_file_squares(7 - file);
    if (how == BARE || how == BY_RANK)
        files = PT_ALL_SQUARES;
    return how >= BY_RANK ? files & pt_rank_squares(pt_rank_of(square)) : files;
}

static char *format_file(char *to, unsigned file, bool wing)
{
    if (wing && file != 3 && file != 4)
        *to++ = file < 3 ? 'Q' : 'K';
    *to++ = "RNBQKBNR"[file];
    return to;
}

static char *format_square(char *to, pt_square square, detail how, pt_color mover)
{
    if (how != BY_RANK)
        to = format_file(to, pt_file_of(square), how == BY_SQUARE);
    *to++ = (char)('1' + (pt_rank_of(square) ^ (7 * mover)));
    return to;
}

static char *format_piece(char *to, pt_role role, pt_square square, detail how, pt_color mover)
{
    if (how == BY_FILE || how == BY_WING)
        to = format_file(to, pt_file_of(square), how == BY_WING);
    *to++ = pt_role_letter(role);
    if (how < BY_RANK)
        return to;
    *to++ = '/';
    return format_square(to, square, how, mover);
}

/* Whether the text with these levels of detail matches MOVE and no other move of RIVALS. */
static bool tells_apart(const pt_position *pos, const pt_move_list *rivals, pt_move move,
                        detail mover, detail target)
{
    pt_role victim = pt_captured(pos, move);
    pt_role role = pt_role_at(pos, pt_move_from(move));
    bool names_file = target == BY_FILE || target == BY_WING;
    if ((role != PT_PAWN && (mover == BY_FILE || mover == BY_WING)) ||
        (victim ? victim != PT_PAWN && names_file : target < BY_PAIR) || target == BY_RANK)
        return false;
    pt_bitboard from = squares_meant(pt_move_from(move), mover);
    pt_bitboard to = squares_meant(pt_move_to(move), target);
    for (size_t i = 0; i < rivals->count; i++) {
        pt_move rival = rivals->moves[i];
        if (rival != move && pt_captured(pos, rival) == victim &&
            (pt_move_promotion(rival) == pt_move_promotion(move) || !pt_move_promotion(move)) &&
            (from & pt_bit(pt_move_from(rival))) && (to & pt_bit(pt_move_to(rival))))
            return false;
    }
    return true;
}

char *pt_format_descriptive(char *to, const pt_position *pos, pt_move move)
{
    if (pt_move_kind(move) == PT_MOVE_CASTLE) {
        size_t size = pt_castle_is_short(move) ? 3 : 5;
        return (char *)memcpy(to, "O-O-O", size) + size;
    }
    pt_role role = pt_role_at(pos, pt_move_from(move));
    pt_role victim = pt_captured(pos, move);
    pt_move_list rivals;
    pt_legal_moves_between(pos, pos->by_role[role], PT_ALL_SQUARES, &rivals);

    /* Try the pairs of detail levels in order of their sum, so that the first unique one is
     * short. */
    detail mover = BY_SQUARE;
    detail target = BY_SQUARE;
    for (unsigned pair = 0; pair < 2 * DETAILS * DETAILS; pair++) {
        unsigned first = pair % DETAILS;
        unsigned second = pair / DETAILS - first;
        if (second < DETAILS && tells_apart(pos, &rivals, move, (detail)first, (detail)second)) {
            mover = (detail)first;
            target = (detail)second;
            break;
        }
    }
    to = format_piece(to, role, pt_move_from(move), mover, pos->turn);
    *to++ = victim ? 'x' : '-';
    to = victim ? format_piece(to, victim, pt_move_to(move), target, pos->turn)
                : format_square(to, pt_move_to(move), target, pos->turn);
    if (pt_move_promotion(move)) {
        *to++ = '=';
        *to++ = pt_role_letter(pt_move_promotion(move));
    }
    return to;
}
