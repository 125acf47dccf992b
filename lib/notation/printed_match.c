/* Matches a printed move against the legal moves of a position, and gives each match a cost. */
#include "notation/printed_move.h"

enum {
    NO_MATCH = 255
};

/* Returns the one of PIECES that is nearest to the h-file. A single piece counts only if it is on
 * the kingside. */
static pt_bitboard nearest_to_h_file(pt_bitboard pieces)
{
    if (!pt_more_than_one(pieces))
        return pt_file_of(pt_lsb(pieces)) >= 4 ? pieces : 0;
    unsigned file = 7;
    while (!(pieces & pt_file_squares(file)))
        file--;
    return pieces & pt_file_squares(file);
}

pt_bitboard pt_kingside_pieces(const pt_position *pos)
{
    pt_bitboard pieces = (pt_pieces(pos, PT_WHITE, PT_BISHOP) & ~PT_DARK_SQUARES) |
                         (pt_pieces(pos, PT_BLACK, PT_BISHOP) & PT_DARK_SQUARES);
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
        pieces |= nearest_to_h_file(pt_pieces(pos, color, PT_ROOK)) |
                  nearest_to_h_file(pt_pieces(pos, color, PT_KNIGHT));
    return pieces;
}

pt_bitboard pt_kingside_pieces_after(pt_bitboard kingside, pt_move move)
{
    bool castles = pt_move_kind(move) == PT_MOVE_CASTLE;
    pt_bitboard from = pt_bit(castles ? pt_move_to(move) : pt_move_from(move));
    pt_square to = castles ? pt_castle_rook_target(move) : pt_move_to(move);
    bool is_kings = pt_move_promotion(move) ? pt_file_of(to) >= 4 : (kingside & from) != 0;
    return (kingside & ~from & ~pt_bit(to)) | (is_kings ? pt_bit(to) : 0);
}

static bool name_role(const pt_language *language, pt_text spelling, pt_role *role)
{
    if (spelling.size)
        *role = pt_role_spelled(language, spelling);
    return !spelling.size || *role;
}

bool pt_printed_move_spec(const pt_printed_move *printed, const pt_language *language,
                          pt_color turn, pt_move_spec *spec)
{
    *spec = printed->spec;
    if (printed->kind == PT_PRINTED_DESCRIPTIVE && turn == PT_BLACK) {
        spec->from = __builtin_bswap64(spec->from);
        spec->to = __builtin_bswap64(spec->to);
    }
    if (printed->kind != PT_PRINTED_ALGEBRAIC || printed->castles)
        return true;
    if (!name_role(language, printed->piece, &spec->role) ||
        !name_role(language, printed->victim, &spec->victim) ||
        !name_role(language, printed->promotion, &spec->promotion))
        return false;
    if (!spec->role && pt_more_than_one(spec->from) && !printed->is_open)
        spec->role = PT_PAWN;
    if (spec->role == PT_PAWN && spec->from == PT_ALL_SQUARES && !pt_more_than_one(spec->to)) {
        pt_bitboard file = pt_file_squares(pt_file_of(pt_lsb(spec->to)));
        spec->from = spec->capture ? ~file : file;
    }
    return true;
}

/* Returns the cost of calling the piece on SQUARE the king's or the queen's: 0 if it started on
 * that wing, 1 if it only stands there now, and otherwise NO_MATCH. */
static unsigned naming_cost(const pt_position *pos, pt_bitboard kingside, pt_square square,
                            pt_wing wing)
{
    bool is_kings = wing == PT_KINGSIDE_WING;
    if (!wing || ((kingside >> square) & 1) == is_kings)
        return 0;
    return ((pt_kingside_pieces(pos) >> square) & 1) == is_kings ? 1 : NO_MATCH;
}

static bool matches_details(const pt_printed_move *printed, const pt_position *pos, pt_move move)
{
    bool captures = pt_captured(pos, move) != PT_NO_ROLE;
    unsigned from = pt_rank_of(pt_move_from(move));
    unsigned to = pt_rank_of(pt_move_to(move));
    /* A false capture sign is tolerated only if the move names its target square. */
    bool must_capture = printed->spec.capture && (printed->kind == PT_PRINTED_DESCRIPTIVE ||
                                                  pt_more_than_one(printed->spec.to));
    return (captures ? !printed->is_quiet && !printed->interposes : !must_capture) &&
           (!printed->en_passant || pt_move_kind(move) == PT_MOVE_EN_PASSANT) &&
           (!printed->steps || printed->steps == PT_MAX(from, to) - PT_MIN(from, to)) &&
           (!printed->interposes || pt_checkers(pos));
}

static unsigned marks_cost(const pt_printed_move *printed, const pt_position *pos, pt_move move)
{
    const pt_move_spec *spec = &printed->spec;
    pt_position after = *pos;
    pt_play(&after, move);
    pt_bitboard checkers = pt_checkers(&after);
    bool descriptive = printed->kind == PT_PRINTED_DESCRIPTIVE;
    bool false_mate = spec->mate && !(checkers && pt_is_mated(&after));
    bool names_no_square = spec->to == PT_ALL_SQUARES && !spec->capture && !printed->castles;
    if ((spec->check && !checkers && descriptive) || (false_mate && names_no_square))
        return NO_MATCH;
    return (unsigned)(spec->check ? !checkers : checkers && descriptive) + false_mate +
           (printed->double_check && !pt_more_than_one(checkers)) +
           (spec->capture && !pt_captured(pos, move));
}

static void list_legal_matches(const pt_printed_move *printed, pt_move_spec spec,
                               const pt_position *pos, pt_move_list *list)
{
    /* For a move such as "NxB", only the moves onto a bishop need to be generated. A pawn that is
     * taken en passant is not on the target square. */
    if (spec.victim && spec.victim != PT_PAWN)
        spec.to &= pos->by_role[spec.victim];
    else if (spec.victim)
        spec.to &= pos->by_role[PT_PAWN] | pt_rank_squares(2) | pt_rank_squares(5);
    if (!printed->castles || spec.kind != PT_SPEC_MOVE) {
        pt_move_spec_matches(pos, &spec, list);
        return;
    }
    list->count = 0;
    for (int is_short = 1; is_short >= 0; is_short--) {
        pt_castle castle = pt_try_castle(pos, is_short);
        if (castle.status == PT_CASTLE_ALLOWED)
            list->moves[list->count++] = castle.move;
    }
}

void pt_printed_move_match(const pt_printed_move *printed, const pt_language *language,
                           const pt_position *pos, pt_bitboard kingside, pt_move_matches *matches)
{
    pt_move_spec spec;
    pt_move_list *list = &matches->list;
    list->count = 0;
    if (pt_printed_move_spec(printed, language, pos->turn, &spec))
        list_legal_matches(printed, spec, pos, list);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        pt_move move = list->moves[i];
        if (!matches_details(printed, pos, move))
            continue;
        unsigned cost = marks_cost(printed, pos, move) +
                        naming_cost(pos, kingside, pt_move_from(move), printed->wing) +
                        naming_cost(pos, kingside, pt_move_to(move), printed->victim_wing);
        if (cost < NO_MATCH) {
            list->moves[kept] = move;
            matches->costs[kept++] = (uint8_t)cost;
        }
    }
    list->count = kept;
}

void pt_printed_move_explain(const pt_printed_move *printed, const pt_language *language,
                             const pt_position *pos, pt_buffer *out)
{
    pt_move_spec spec;
    pt_move_list list;
    if (!pt_printed_move_spec(printed, language, pos->turn, &spec)) {
        pt_buffer_printf(out, "%s has no piece with that letter", language->name);
        return;
    }
    list_legal_matches(printed, spec, pos, &list);
    if (!list.count && printed->castles && spec.kind == PT_SPEC_MOVE) {
        pt_buffer_printf(out, "%s cannot castle on either side", pt_color_name(pos->turn));
    } else if (!list.count) {
        pt_move_spec_explain(pos, &spec, language, out);
    } else {
        pt_printed_move unmarked = *printed;
        pt_move_matches matches;
        unmarked.spec.check = unmarked.spec.mate = false;
        pt_printed_move_match(&unmarked, language, pos, pt_kingside_pieces(pos), &matches);
        pt_buffer_add_string(out,
                             matches.list.count && spec.check
                                 ? "no matching move gives this check or mate; without that sign, "
                                 : "no legal move matches it exactly; at best ");
        pt_move_spec_explain(pos, &spec, language, out);
    }
}
