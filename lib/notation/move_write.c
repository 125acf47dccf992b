#include "notation/move_write.h"

#include "notation/descriptive_write.h"
#include "rules/ending.h"

const char *const pt_notation_names[] = {"san",  "coordinate",  "uci", "figurine",
                                         "iccf", "descriptive", NULL};

static char *put(char *to, const char *text)
{
    while (*text)
        *to++ = *text++;
    return to;
}

/* The other pieces of the same role that have a legal move to the target of MOVE. */
static pt_bitboard rivals_for(const pt_position *pos, pt_move move)
{
    pt_square from = pt_move_from(move);
    pt_square target = pt_move_to(move);
    pt_role role = pt_role_at(pos, from);
    pt_bitboard candidates = pt_attacks(pos, role, target, pt_occupied(pos)) &
                             pt_pieces(pos, pos->turn, role) & ~pt_bit(from);
    pt_bitboard rivals = 0;
    while (candidates) {
        pt_square rival = pt_pop_lsb(&candidates);
        if (pt_is_legal_piece_move(pos, rival, target))
            rivals |= pt_bit(rival);
    }
    return rivals;
}

static char *format_san(char *to, const pt_position *pos, pt_move move, const pt_language *language)
{
    if (pt_move_kind(move) == PT_MOVE_CASTLE)
        return put(to, pt_castle_is_short(move) ? "O-O" : "O-O-O");
    pt_role role = pt_role_at(pos, pt_move_from(move));
    bool capture = pt_captured(pos, move) != PT_NO_ROLE;
    if (role != PT_PAWN)
        to = pt_disambiguation_format(put(to, language->letters[role]), pt_move_from(move),
                                      rivals_for(pos, move));
    else if (capture)
        *to++ = (char)('a' + pt_file_of(pt_move_from(move)));
    to = pt_square_format(put(to, capture ? "x" : ""), pt_move_to(move));
    pt_role promotion = pt_move_promotion(move);
    return promotion ? put(put(to, "="), language->letters[promotion]) : to;
}

static char *format_coordinate(char *to, const pt_position *pos, pt_move move,
                               const pt_language *language, const pt_style *style)
{
    const char *dash = style->ascii ? "-" : style->is_old_print ? "—" : "–";
    if (pt_move_kind(move) == PT_MOVE_CASTLE) {
        to = put(put(put(to, "0"), dash), "0");
        return pt_castle_is_short(move) ? to : put(put(to, dash), "0");
    }
    pt_role role = pt_role_at(pos, pt_move_from(move));
    if (role != PT_PAWN)
        to = put(to, language->letters[role]);
    bool capture = pt_captured(pos, move) != PT_NO_ROLE;
    to =
        put(pt_square_format(to, pt_move_from(move)), capture && !style->is_old_print ? ":" : dash);
    to = put(pt_square_format(to, pt_move_to(move)), capture && style->is_old_print ? ":" : "");
    return put(to, language->letters[pt_move_promotion(move)]);
}

static char *format_iccf(char *to, pt_move move, pt_variant variant)
{
    char *end = pt_uci_format(to, move, variant);
    if (move == PT_NULL_MOVE || pt_move_drop(move))
        return end;
    to[0] = (char)(to[0] - 'a' + '1');
    to[2] = (char)(to[2] - 'a' + '1');
    if (pt_move_promotion(move))
        to[4] = "  43215"[pt_move_promotion(move)];
    return end;
}

static char *format_drop(char *to, pt_move move, const pt_language *language)
{
    pt_role role = pt_move_drop(move);
    to = put(put(to, role == PT_PAWN ? "P" : language->letters[role]), "@");
    return pt_square_format(to, pt_move_to(move));
}

static bool is_won(const pt_position *pos)
{
    pt_result result = pt_forced_result(pos, pt_position_ending(pos));
    return result == PT_WHITE_WINS || result == PT_BLACK_WINS;
}

char *pt_move_format_and_play(char *to, pt_position *pos, pt_move move, const pt_style *style)
{
    if (style->notation == PT_UCI || style->notation == PT_ICCF) {
        pt_play(pos, move);
        return style->notation == PT_UCI ? pt_uci_format(to, move, pos->variant)
                                         : format_iccf(to, move, pos->variant);
    }
    const pt_language *language = style->language ? style->language : &pt_english;
    if (style->notation == PT_FIGURINE)
        language = &pt_figurines;
    bool coordinate = style->notation == PT_COORDINATE;
    if (move == PT_NULL_MOVE)
        to = put(to, "--");
    else if (PT_UNLIKELY(pt_move_drop(move)))
        to = format_drop(to, move, language);
    else if (coordinate)
        to = format_coordinate(to, pos, move, language, style);
    else if (style->notation == PT_DESCRIPTIVE && !pt_has_general_moves(pos->variant))
        to = pt_format_descriptive(to, pos, move);
    else
        to = format_san(to, pos, move, language);

    pt_play(pos, move);
    bool has_won = pt_has_general_moves(pos->variant) && is_won(pos);
    if (!has_won && !pt_gave_check(pos, move))
        return to;
    const pt_language *signs = coordinate && !style->ascii ? language : &pt_english;
    return put(to, has_won || pt_is_mated(pos) ? signs->mate : signs->check);
}

void pt_add_move(pt_buffer *out, const pt_position *pos, pt_move move, const pt_style *style)
{
    static const pt_style english = {0};
    char *to = pt_buffer_reserve(out, PT_MOVE_SIZE);
    pt_position after = *pos;
    if (to)
        pt_buffer_commit(out, pt_move_format_and_play(to, &after, move, style ? style : &english));
}

void pt_add_move_choices(pt_buffer *out, const pt_position *pos, const pt_move_list *list,
                         const pt_style *style)
{
    for (size_t i = 0; i < list->count; i++) {
        if (i)
            pt_buffer_add_string(out, i + 1 < list->count ? ", " : " or ");
        pt_add_move(out, pos, list->moves[i], style);
    }
}

void pt_add_move_number(pt_buffer *out, const pt_position *pos)
{
    char *to = pt_buffer_reserve(out, PT_MOVE_SIZE);
    if (to)
        pt_buffer_commit(out, pt_move_number_format(to, pos->move_number, pos->turn));
}
