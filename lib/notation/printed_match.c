/* Matches a printed move against the legal moves of a position, and gives each match a cost. */
#include "notation/printed_move.h"
#include "notation/words.h"

enum {
    NO_FIT = 255
};

/* Returns the one of PIECES that is nearest to the h-file. A single piece counts only if it is on
 * the kingside. */
static pt_bitboard nearest_kings_wing(pt_bitboard men)
{
    if (!pt_more_than_one(men))
        return pt_file_of(pt_lsb(men)) >= 4 ? men : 0;
    unsigned file = 7;
    while (!(men & pt_file_squares(file)))
        file--;
    return men & pt_file_squares(file);
}

pt_bitboard pt_kingside_pieces(const pt_position *pos)
{
    pt_bitboard men = (pt_pieces(pos, PT_WHITE, PT_BISHOP) & ~PT_DARK_SQUARES) |
                      (pt_pieces(pos, PT_BLACK, PT_BISHOP) & PT_DARK_SQUARES);
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
        men |= nearest_kings_wing(pt_pieces(pos, color, PT_ROOK)) |
               nearest_kings_wing(pt_pieces(pos, color, PT_KNIGHT));
    return men;
}

pt_bitboard pt_kingside_pieces_after(pt_bitboard kings_men, pt_move move)
{
    bool castles = pt_move_kind(move) == PT_MOVE_CASTLE;
    pt_bitboard from = pt_bit(castles ? pt_move_to(move) : pt_move_from(move));
    pt_square to = castles ? pt_castle_rook_target(move) : pt_move_to(move);
    bool is_kings = pt_move_promotion(move) ? pt_file_of(to) >= 4 : (kings_men & from) != 0;
    return (kings_men & ~from & ~pt_bit(to)) | (is_kings ? pt_bit(to) : 0);
}

static bool name_role(const pt_language *language, pt_text spelling, pt_role *role)
{
    if (spelling.size)
        *role = pt_role_spelled(language, spelling);
    return !spelling.size || *role;
}

bool pt_printed_move_spec(const pt_printed_move *phrase, const pt_language *language, pt_color turn,
                          pt_move_spec *clue)
{
    *clue = phrase->spec;
    if (phrase->kind == PT_PRINTED_DESCRIPTIVE && turn == PT_BLACK) {
        clue->from = __builtin_bswap64(clue->from);
        clue->to = __builtin_bswap64(clue->to);
    }
    if (phrase->kind != PT_PRINTED_ALGEBRAIC || phrase->castles)
        return true;
    if (!name_role(language, phrase->piece, &clue->role) ||
        !name_role(language, phrase->victim, &clue->victim) ||
        !name_role(language, phrase->promotion, &clue->promotion))
        return false;
    if (!clue->role && pt_more_than_one(clue->from) && !phrase->is_open)
        clue->role = PT_PAWN;
    if (clue->role == PT_PAWN && clue->from == PT_ALL_SQUARES && !pt_more_than_one(clue->to)) {
        pt_bitboard file = pt_file_squares(pt_file_of(pt_lsb(clue->to)));
        clue->from = clue->capture ? ~file : file;
    }
    return true;
}

/* Returns the cost of calling the piece on SQUARE the king's or the queen's: 0 if it started on
 * that wing, 1 if it only stands there now, and otherwise NO_MATCH. */
static unsigned naming_cost(const pt_position *pos, pt_bitboard kings_men, pt_square square,
                            pt_wing wing)
{
    bool is_kings = wing == PT_KINGSIDE_WING;
    if (!wing || ((kings_men >> square) & 1) == is_kings)
        return 0;
    return ((pt_kingside_pieces(pos) >> square) & 1) == is_kings ? 1 : NO_FIT;
}

static bool has_manner(const pt_printed_move *phrase, const pt_position *pos, pt_move move)
{
    bool captures = pt_captured(pos, move) != PT_NO_ROLE;
    unsigned from = pt_rank_of(pt_move_from(move));
    unsigned to = pt_rank_of(pt_move_to(move));
    /* A false capture sign is tolerated only if the move names its target square. */
    bool must_capture = phrase->spec.capture && (phrase->kind == PT_PRINTED_DESCRIPTIVE ||
                                                 pt_more_than_one(phrase->spec.to));
    return (captures ? !phrase->is_quiet && !phrase->interposes : !must_capture) &&
           (!phrase->en_passant || pt_move_kind(move) == PT_MOVE_EN_PASSANT) &&
           (!phrase->steps || phrase->steps == PT_MAX(from, to) - PT_MIN(from, to)) &&
           (!phrase->interposes || pt_checkers(pos));
}

static unsigned marks_cost(const pt_printed_move *phrase, const pt_position *pos, pt_move move)
{
    const pt_move_spec *clue = &phrase->spec;
    pt_position after = *pos;
    pt_play(&after, move);
    pt_bitboard checkers = pt_checkers(&after);
    bool descriptive = phrase->kind == PT_PRINTED_DESCRIPTIVE;
    bool false_mate = clue->mate && !(checkers && pt_is_mated(&after));
    bool names_no_square = clue->to == PT_ALL_SQUARES && !clue->capture && !phrase->castles;
    if ((clue->check && !checkers && descriptive) || (false_mate && names_no_square))
        return NO_FIT;
    return (unsigned)(clue->check ? !checkers : checkers && descriptive) + false_mate +
           (phrase->double_check && !pt_more_than_one(checkers)) +
           (clue->capture && !pt_captured(pos, move));
}

static void list_moves(const pt_printed_move *phrase, pt_move_spec clue, const pt_position *pos,
                       pt_move_list *list)
{
    if (!phrase->castles || clue.kind != PT_SPEC_MOVE) {
        pt_move_spec_matches(pos, &clue, list);
        return;
    }
    list->count = 0;
    for (int is_short = 1; is_short >= 0; is_short--) {
        pt_castle castle = pt_try_castle(pos, is_short);
        if (castle.status == PT_CASTLE_ALLOWED)
            list->moves[list->count++] = castle.move;
    }
}

void pt_printed_move_match(const pt_printed_move *phrase, const pt_language *language,
                           const pt_position *pos, pt_bitboard kings_men, pt_move_matches *fits)
{
    pt_move_spec clue;
    pt_move_list *list = &fits->list;
    list->count = 0;
    if (pt_printed_move_spec(phrase, language, pos->turn, &clue))
        list_moves(phrase, clue, pos, list);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        pt_move move = list->moves[i];
        if (!has_manner(phrase, pos, move))
            continue;
        unsigned cost = marks_cost(phrase, pos, move) +
                        naming_cost(pos, kings_men, pt_move_from(move), phrase->wing) +
                        naming_cost(pos, kings_men, pt_move_to(move), phrase->victim_wing);
        if (cost < NO_FIT) {
            list->moves[kept] = move;
            fits->costs[kept++] = (uint8_t)cost;
        }
    }
    list->count = kept;
}

void pt_printed_move_explain(const pt_printed_move *phrase, const pt_language *language,
                             const pt_position *pos, pt_buffer *out)
{
    pt_move_spec clue;
    pt_move_list list;
    if (!pt_printed_move_spec(phrase, language, pos->turn, &clue)) {
        pt_buffer_printf(out, "%s has no piece with that letter", language->name);
        return;
    }
    list_moves(phrase, clue, pos, &list);
    if (!list.count && phrase->castles && clue.kind == PT_SPEC_MOVE) {
        pt_buffer_printf(out, "%s can castle on neither side", pt_color_name(pos->turn));
    } else if (!list.count) {
        pt_move_spec_explain(pos, &clue, language, out);
    } else {
        pt_printed_move unmarked = *phrase;
        pt_move_matches fits;
        unmarked.spec.check = unmarked.spec.mate = false;
        pt_printed_move_match(&unmarked, language, pos, pt_kingside_pieces(pos), &fits);
        pt_buffer_add_string(out, fits.list.count && clue.check
                                      ? "no move that fits it gives such a check; without that, "
                                      : "no legal move fits all that it says; at best ");
        pt_move_spec_explain(pos, &clue, language, out);
    }
}
