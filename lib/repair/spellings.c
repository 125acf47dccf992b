#include "repair/spellings.h"

#include "base/assert.h"
#include "rules/moves.h"

enum {
    OTHER_FORM = 50, /* a short move among long ones, or the reverse */
    NEEDLESS = 10,   /* an origin that is not needed */
    TERSE = 10       /* "ed" for "exd5" */
};

/* How much of its origin a move names. */
enum {
    BY_FILE = 1,
    BY_RANK = 2,
    BY_SQUARE = 3
};

/* Where the capture sign is written: "e4xd5", "e4-d5x" or not at all. */
typedef enum capture_sign {
    BETWEEN,
    BEHIND,
    NOWHERE
} capture_sign;

typedef struct speller {
    pt_move_facts facts;
    const pt_text_style *style;
    const pt_edit_costs *costs;
    pt_spelling *all, *last;
    size_t count;
} speller;

pt_move_facts pt_move_facts_of(const pt_position *pos, pt_move move, pt_bitboard kingside)
{
    pt_square from = pt_move_from(move);
    pt_square to = pt_move_to(move);
    pt_role role = pt_moved_role(pos, move);
    pt_role victim = pt_captured(pos, move);
    pt_move_facts facts = {.move = move,
                           .role = (uint8_t)role,
                           .victim = (uint8_t)victim,
                           .twin = PT_NO_SQUARE,
                           .color = (uint8_t)pos->turn,
                           .wings = (kingside >> from) & 1};
    if (victim && (kingside & pt_bit(to)))
        facts.wings |= 2;
    pt_bitboard twins = pt_pieces(pos, pos->turn, role) & ~pt_bit(from);
    if (role > PT_PAWN && (twins & pt_pseudo_attacks[role][to]))
        twins &= pt_attacks(pos, role, to, pt_occupied(pos));
    else
        twins = 0;
    while (twins && facts.twin == PT_NO_SQUARE) {
        pt_square twin = pt_pop_lsb(&twins);
        if (pt_is_legal_piece_move(pos, twin, to))
            facts.twin = (uint8_t)twin;
    }
    pt_position after = *pos;
    pt_play(&after, move);
    if (pt_gave_check(&after, move))
        facts.check_sign = pt_is_mated(&after) ? '#' : '+';
    return facts;
}

static void start_spelling(speller *s, int cost, bool is_wrong)
{
    PT_ASSERT(s->count < PT_MAX_SPELLINGS);
    s->last = &s->all[s->count++];
    *s->last = (pt_spelling){.cost = cost, .is_wrong = is_wrong};
}

static void put_if(speller *s, unsigned symbol, bool is_needed)
{
    PT_ASSERT(s->last->count < PT_MAX_SYMBOLS);
    s->last->optional |= (unsigned)!is_needed << s->last->count;
    s->last->symbols[s->last->count++] = (uint8_t)symbol;
}

static void put(speller *s, unsigned symbol)
{
    put_if(s, symbol, true);
}

static void put_square(speller *s, pt_square square, unsigned parts)
{
    if (parts & BY_FILE)
        put(s, 'a' + pt_file_of(square));
    if (parts & BY_RANK)
        put(s, '1' + pt_rank_of(square));
}

static uint8_t letter(const speller *s, unsigned role)
{
    return pt_role_shape(s->style->language, (pt_role)role);
}

static void put_promotion(speller *s)
{
    pt_role role = pt_move_promotion(s->facts.move);
    if (role) {
        put_if(s, '=', false);
        put(s, letter(s, role));
    }
}

static void put_algebraic(speller *s, pt_square from, unsigned origin, capture_sign sign)
{
    const pt_text_style *style = s->style;
    bool is_long = origin == BY_SQUARE;
    bool is_pawn = s->facts.role == PT_PAWN;
    /* Only English allows a letter for the pawn. In other languages it is more likely a misread
     * piece. */
    if (!is_pawn || style->language == &pt_english)
        put_if(s, letter(s, s->facts.role), !is_pawn && (style->has_letters || !is_long));
    put_square(s, from, origin);
    bool is_needed = !is_long || style->has_dashes;
    if (s->facts.victim && sign == BETWEEN)
        put_if(s, 'x', is_needed);
    else if (is_long || (style->language == &pt_english && !s->facts.victim))
        put_if(s, '-', is_long && is_needed);
    put_square(s, pt_move_to(s->facts.move), BY_SQUARE);
    if (s->facts.victim && sign == BEHIND)
        put(s, 'x');
    put_promotion(s);
}

static void spell_algebraic(speller *s, pt_square from, unsigned origin, int cost, bool is_wrong)
{
    start_spelling(s, cost, is_wrong);
    put_algebraic(s, from, origin, BETWEEN);
    if (!s->facts.victim || cost >= OTHER_FORM)
        return;
    start_spelling(s, cost, is_wrong);
    put_algebraic(s, from, origin, BEHIND);
    if (cost)
        return;
    start_spelling(s, s->costs->unmarked, is_wrong);
    put_algebraic(s, from, origin, NOWHERE);
}

/* Returns the parts of FROM that SAN must name. */
static unsigned least_origin(const speller *s, pt_square from, pt_square twin)
{
    if (s->facts.role == PT_PAWN)
        return s->facts.victim ? BY_FILE : 0;
    if (twin == PT_NO_SQUARE)
        return 0;
    return pt_file_of(from) == pt_file_of(twin) ? BY_RANK : BY_FILE;
}

static void spell_long(speller *s, pt_square from, pt_square twin)
{
    spell_algebraic(s, from, BY_SQUARE, 0, false);
    spell_algebraic(s, from, least_origin(s, from, twin), OTHER_FORM, false);
    if (twin != PT_NO_SQUARE)
        spell_algebraic(s, twin, BY_SQUARE, PT_COST_WRONG_PIECE + 10, true);
}

static void spell_short(speller *s, pt_square from, pt_square twin)
{
    unsigned origin = least_origin(s, from, twin);
    spell_algebraic(s, from, origin, 0, false);
    spell_algebraic(s, from, BY_SQUARE, OTHER_FORM, false);
    if (twin != PT_NO_SQUARE) {
        spell_algebraic(s, from, 0, PT_COST_AMBIGUOUS, true);
        spell_algebraic(s, twin, origin, PT_COST_WRONG_PIECE, true);
        if (origin == BY_FILE && pt_rank_of(from) != pt_rank_of(twin))
            spell_algebraic(s, from, BY_RANK, NEEDLESS, false);
    } else if (s->facts.role == PT_KNIGHT || s->facts.role == PT_ROOK) {
        spell_algebraic(s, from, BY_FILE, NEEDLESS, false);
    } else if (s->facts.role == PT_PAWN && s->facts.victim) {
        start_spelling(s, TERSE, false);
        put_square(s, from, BY_FILE);
        put_if(s, 'x', false);
        put_square(s, pt_move_to(s->facts.move), BY_FILE);
        put_promotion(s);
    }
}

/* Adds the descriptive name of a file: "KB" or "B" for the f-file. */
static void put_file_name(speller *s, pt_square square)
{
    unsigned file = pt_file_of(square);
    if (file != 3 && file != 4)
        put_if(s, file < 4 ? 'Q' : 'K', false);
    put(s, (unsigned)"RNBQKBNR"[file]);
}

/* A pawn may be named by the file where it stands, and another piece by the wing where it
 * started. */
static void put_piece(speller *s, unsigned role, pt_square square, bool is_kings, bool by_file)
{
    if (by_file)
        put_file_name(s, square);
    else if (role > PT_PAWN && role < PT_QUEEN)
        put_if(s, is_kings ? 'K' : 'Q', false);
    put(s, letter(s, role));
}

static void spell_descriptive(speller *s, bool mover_by_file, bool victim_by_file)
{
    pt_move_facts facts = s->facts;
    pt_square to = pt_move_to(facts.move);
    if ((mover_by_file && facts.role != PT_PAWN) || (victim_by_file && facts.victim != PT_PAWN))
        return;
    start_spelling(s, 0, false);
    put_piece(s, facts.role, pt_move_from(facts.move), facts.wings & 1, mover_by_file);
    put(s, facts.victim ? 'x' : '-');
    if (facts.victim) {
        put_piece(s, facts.victim, to, facts.wings & 2, victim_by_file);
    } else {
        put_file_name(s, to);
        put(s, '1' + (pt_rank_of(to) ^ (7U * facts.color)));
    }
    put_promotion(s);
}

static void spell_drop(speller *s)
{
    start_spelling(s, 0, false);
    put_if(s, letter(s, s->facts.role), s->facts.role != PT_PAWN);
    put(s, '@');
    put_square(s, pt_move_to(s->facts.move), BY_SQUARE);
}

static void spell_castling(speller *s)
{
    pt_move move = s->facts.move;
    start_spelling(s, 0, false);
    put(s, PT_SHAPE_CASTLING_O);
    for (int left = pt_castle_is_short(move) ? 1 : 2; left > 0; left--) {
        put(s, '-');
        put(s, PT_SHAPE_CASTLING_O);
    }
    start_spelling(s, 0, false);
    put(s, PT_SHAPE_CASTLES);
    if (s->style->form == PT_FORM_DESCRIPTIVE) {
        put_if(s, pt_castle_is_short(move) ? 'K' : 'Q', false);
        put_if(s, 'R', false);
    } else if (s->style->form == PT_FORM_LONG) {
        start_spelling(s, s->style->has_letters ? OTHER_FORM : 0, false);
        put_if(s, letter(s, PT_KING), false);
        put_square(s, pt_move_from(move), BY_SQUARE);
        put_if(s, '-', s->style->has_dashes);
        put_square(s, pt_castle_king_target(move), BY_SQUARE);
    }
}

size_t pt_spellings_of(pt_move_facts facts, const pt_text_style *style, const pt_edit_costs *costs,
                       pt_spelling *spellings)
{
    speller s = {facts, style, costs, spellings, spellings, 0};
    if (facts.move == PT_NULL_MOVE) {
        start_spelling(&s, 0, false);
        put(&s, '-');
        put(&s, '-');
    } else if (pt_move_drop(facts.move)) {
        spell_drop(&s);
    } else if (pt_move_kind(facts.move) == PT_MOVE_CASTLE) {
        spell_castling(&s);
    } else if (style->form == PT_FORM_DESCRIPTIVE) {
        for (unsigned by_file = 0; by_file < 4; by_file++)
            spell_descriptive(&s, by_file & 1, by_file & 2);
    } else if (style->form == PT_FORM_LONG) {
        spell_long(&s, pt_move_from(facts.move), facts.twin);
    } else {
        spell_short(&s, pt_move_from(facts.move), facts.twin);
    }
    return s.count;
}
