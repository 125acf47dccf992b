#include "select/material.h"

#include "base/assert.h"
#include "base/bytes.h"
#include "notation/language.h"

enum {
    ENDGAME_PIECES = 6,
    MIDDLEGAME_PIECES = 10,
    UNDEVELOPED_PIECES = 4,
    LAST_OPENING_MOVE = 15
};

pt_material pt_material_of(const pt_position *pos)
{
    pt_material material = {0};
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
        for (pt_role role = PT_PAWN; role <= PT_KING; role++)
            material.pieces[color][role] = (uint8_t)pt_popcount(pt_pieces(pos, color, role));
    return material;
}

bool pt_material_play_special(pt_material *material, const pt_position *pos, pt_move move)
{
    pt_role captured = pt_captured(pos, move);
    pt_role promoted = pt_move_promotion(move);
    if (!captured && !promoted && !pt_move_drop(move))
        return false;
    if (pt_variants[pos->variant].play) {
        pt_position after = *pos;
        pt_play(&after, move);
        *material = pt_material_of(&after);
        return true;
    }
    if (captured)
        material->pieces[pt_opponent(pos->turn)][captured]--;
    if (promoted) {
        material->pieces[pos->turn][PT_PAWN]--;
        material->pieces[pos->turn][promoted]++;
    }
    return true;
}

pt_material_range pt_material_range_swapped(const pt_material_range *range)
{
    pt_material_range swapped;
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        const size_t size = sizeof swapped.least.pieces[color];
        memcpy(swapped.least.pieces[color], range->least.pieces[pt_opponent(color)], size);
        memcpy(swapped.most.pieces[color], range->most.pieces[pt_opponent(color)], size);
    }
    return swapped;
}

void pt_add_material(pt_buffer *out, const pt_material *material)
{
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        if (color == PT_BLACK)
            pt_buffer_add_string(out, " v ");
        for (pt_role role = PT_KING; role >= PT_PAWN; role--)
            pt_buffer_add_repeated(out, pt_role_letter(role), material->pieces[color][role]);
    }
}

/* In pawns: 1, 3, 3, 5 and 9. */
static int value_of(const pt_material *material, pt_color color)
{
    const uint8_t *pieces = material->pieces[color];
    return pieces[PT_PAWN] + 3 * (pieces[PT_KNIGHT] + pieces[PT_BISHOP]) + 5 * pieces[PT_ROOK] +
           9 * pieces[PT_QUEEN];
}

int pt_material_balance(const pt_material *material)
{
    return value_of(material, PT_WHITE) - value_of(material, PT_BLACK);
}

static int lead_in(const pt_material *material, pt_role role)
{
    return material->pieces[PT_WHITE][role] - material->pieces[PT_BLACK][role];
}

int pt_material_exchange(const pt_material *material)
{
    int rooks = lead_in(material, PT_ROOK);
    int minors_given = -lead_in(material, PT_KNIGHT) - lead_in(material, PT_BISHOP);
    if (rooks > 0 && minors_given > 0)
        return PT_MIN(rooks, minors_given);
    return rooks < 0 && minors_given < 0 ? PT_MAX(rooks, minors_given) : 0;
}

const char *const pt_phase_names[] = {"opening", "middlegame", "endgame", NULL};

static bool is_developed(const pt_position *pos, pt_color color)
{
    return pt_popcount(pos->by_color[color] & pt_relative_rank(color, 0)) < UNDEVELOPED_PIECES;
}

pt_phase pt_phase_of(const pt_position *pos, pt_phase before)
{
    unsigned pieces =
        pt_popcount(pt_occupied(pos) & ~pos->by_role[PT_PAWN] & ~pos->by_role[PT_KING]);
    if (before == PT_ENDGAME || pieces <= ENDGAME_PIECES)
        return PT_ENDGAME;
    if (before == PT_MIDDLEGAME || pieces <= MIDDLEGAME_PIECES ||
        pos->move_number > LAST_OPENING_MOVE || is_developed(pos, PT_WHITE) ||
        is_developed(pos, PT_BLACK))
        return PT_MIDDLEGAME;
    return PT_OPENING;
}

static void add_pieces(uint8_t *count, unsigned more)
{
    *count = (uint8_t)PT_MIN(*count + more, PT_ANY_NUMBER);
}

/* Parses the quantifier after a piece letter, such as "*", "?", "2" or "2+", into the lowest and
 * highest number of such pieces. */
static void take_quantity(pt_text *text, unsigned *least, unsigned *most)
{
    *least = *most = 1;
    if (pt_text_take(text, "*")) {
        *least = 0;
        *most = PT_ANY_NUMBER;
    } else if (pt_text_take(text, "?")) {
        *least = 0;
    } else {
        if (text->size && pt_is_digit(text->data[0]))
            *least = 0;
        for (; text->size && pt_is_digit(text->data[0]); *text = pt_text_after(*text, 1))
            *least = PT_MIN(*least * 10 + (unsigned)(text->data[0] - '0'), PT_ANY_NUMBER);
        *most = pt_text_take(text, "+") ? PT_ANY_NUMBER : *least;
    }
}

pt_status pt_material_range_parse(pt_text text, pt_material_range *range, pt_error *error)
{
    pt_material_range read = {0};
    pt_color color = PT_WHITE;
    bool names_king[2] = {false, false};
    for (pt_text rest = pt_text_trim(text); rest.size; rest = pt_text_trim(rest)) {
        if (color == PT_WHITE && (pt_text_take(&rest, "vs") || pt_text_take(&rest, "v"))) {
            pt_text_take(&rest, ".");
            color = PT_BLACK;
            continue;
        }
        pt_role role = pt_role_of_letter(rest.data[0]);
        if (role == PT_NO_ROLE)
            return pt_fail(error, PT_ERR_SYNTAX, "one of the letters KQRBNP is needed at \"%.*s\"",
                           PT_TEXT_ARG(pt_excerpt(rest)));
        rest = pt_text_after(rest, 1);
        names_king[color] |= role == PT_KING;
        unsigned least = 0;
        unsigned most = 0;
        take_quantity(&rest, &least, &most);
        add_pieces(&read.least.pieces[color][role], least);
        add_pieces(&read.most.pieces[color][role], most);
    }
    if (color == PT_WHITE)
        return pt_fail(error, PT_ERR_SYNTAX, "both sides are needed, as in \"KRB v KR\"");
    for (color = PT_WHITE; color <= PT_BLACK; color++) {
        if (read.least.pieces[color][PT_KING] > 1)
            return pt_fail(error, PT_ERR_SYNTAX, "a side has only one king");
        if (!names_king[color])
            read.most.pieces[color][PT_KING] = 1;
    }
    *range = read;
    return PT_OK;
}

/* SWAR: no count is above 127, so a byte's top bit survives the subtraction unless A has more. */
bool pt_material_at_most(const pt_material *a, const pt_material *b)
{
    const uint64_t tops = PT_EACH_BYTE << 7;
    uint64_t kept = tops;
    for (size_t color = 0; color < 2; color++)
        kept &= (pt_load_le64(b->pieces[color]) | tops) - pt_load_le64(a->pieces[color]);
    return kept == tops;
}

bool pt_material_within(const pt_material *material, const pt_material_range *range)
{
    return pt_material_at_most(material, &range->most) &&
           pt_material_at_most(&range->least, material);
}

void pt_material_range_widen(pt_material_range *range, const pt_material_range *other)
{
    for (size_t color = 0; color < 2; color++) {
        for (size_t role = 0; role < PT_COUNT(range->least.pieces[0]); role++) {
            uint8_t *least = &range->least.pieces[color][role];
            uint8_t *most = &range->most.pieces[color][role];
            *least = PT_MIN(*least, other->least.pieces[color][role]);
            *most = PT_MAX(*most, other->most.pieces[color][role]);
        }
    }
}

/* Looks at every position, for a variant in which material comes and goes. */
static pt_material_signature signature_of_each_ply(const pt_game *game)
{
    pt_position pos = game->start;
    pt_material now = pt_material_of(&pos);
    pt_material_signature signature = {{now, now}, pt_home_pawns(&pos)};
    for (size_t i = 0; i < game->plies; i++) {
        if (pt_material_play(&now, &pos, game->moves[i]))
            pt_material_range_widen(&signature.material, &(pt_material_range){now, now});
        pt_play(&pos, game->moves[i]);
        signature.home_pawns &= pt_home_pawns(&pos);
    }
    return signature;
}

pt_material_signature pt_material_signature_of(const pt_game *game)
{
    if (!pt_variants[game->start.variant].material_only_falls)
        return signature_of_each_ply(game);
    pt_position pos = game->start;
    pt_material now = pt_material_of(&pos);
    pt_material_signature signature = {.material = {now, now}};
    for (size_t i = 0; i < game->plies; i++) {
        pt_move move = game->moves[i];
        /* Between promotions the counts only fall, so their extremes occur just before or after a
         * promotion, or at the end. */
        bool promotes = pt_move_promotion(move) != PT_NO_ROLE;
        if (promotes)
            pt_material_range_widen(&signature.material, &(pt_material_range){now, now});
        pt_material_play(&now, &pos, move);
        if (promotes)
            pt_material_range_widen(&signature.material, &(pt_material_range){now, now});
        pt_play(&pos, move);
    }
    pt_material_range_widen(&signature.material, &(pt_material_range){now, now});
    signature.home_pawns = pt_home_pawns(&pos);
    return signature;
}

void pt_material_runs_of(const pt_game *game, pt_material_runs *runs)
{
    PT_ASSERT(!pt_variants[game->start.variant].has_pockets);
    pt_position pos = game->start;
    pt_material material = pt_material_of(&pos);
    pt_phase phase = pt_phase_of(&pos, PT_OPENING);
    size_t last = 0;
    runs->items[0] = (pt_material_run){material, 1, phase == PT_ENDGAME};
    for (size_t ply = 0; ply < game->plies; ply++) {
        bool changed = pt_material_play(&material, &pos, game->moves[ply]);
        pt_play(&pos, game->moves[ply]);
        if (changed && last + 1 < PT_MAX_MATERIAL_RUNS) {
            phase = pt_phase_of(&pos, phase);
            runs->items[++last] = (pt_material_run){material, 0, phase == PT_ENDGAME};
        }
        runs->items[last].positions++;
    }
    runs->count = last + 1;
    runs->last = pos;
}
