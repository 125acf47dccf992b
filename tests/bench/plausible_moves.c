#include "plausible_moves.h"

#include <stdio.h>
#include <stdlib.h>

#include "format/lines/position_argument.h"

enum {
    MOST_NODES = 1 << 15,
    /* A game that is this long, or has taken this many side lines, is like no other. */
    SHARED_PLIES = 34,
    SHARED_SIDE_LINES = 6,
    OPENING_PLIES = 16,
    /* A few pieces are tried before all legal moves are listed, which takes longer. */
    TRIES = 8
};

/* Chances, in percent. MAIN_LINE sets how many positions many games share: with this value there is
 * one position in 32 or more games for each 20 games, as in real collections. */
enum {
    LEAVE_NAMED_LINES = 3,
    MAIN_LINE = 72,
    RECAPTURE = 85,
    CASTLE = 45,
    CAPTURE = 55
};

static uint32_t child_for(opening_node *trie, uint32_t *count, uint32_t parent, pt_move move)
{
    uint32_t *link = &trie[parent].first_child;
    while (*link && trie[*link].move != move)
        link = &trie[*link].next_sibling;
    if (!*link) {
        *link = (*count)++;
        trie[*link].move = move;
    }
    return *link;
}

opening_node *load_opening_trie(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return NULL;
    opening_node *trie = calloc(MOST_NODES, sizeof *trie);
    uint32_t count = 1;
    pt_game game = {0};
    char line[1024];
    while (trie && fgets(line, sizeof line, file)) {
        const char *moves = strrchr(line, '\t');
        if (!moves || pt_position_parse(pt_text_of(moves), NULL, &game, NULL) != PT_OK ||
            count + game.plies > MOST_NODES)
            continue;
        uint32_t node = 0;
        trie[node].lines++;
        for (size_t ply = 0; ply < game.plies; ply++) {
            node = child_for(trie, &count, node, game.moves[ply]);
            trie[node].lines++;
        }
        if (sscanf(line, "%3[^\t]\t%127[^\t]", trie[node].eco, trie[node].name) != 2)
            trie[node].eco[0] = '\0';
    }
    pt_game_free(&game);
    if (fclose(file) == 0 && count > 1)
        return trie;
    free(trie);
    return NULL;
}

/* A move is as popular as the number of named lines that begin with it. Returns NULL if the game
 * leaves those lines. */
static const opening_node *choose_child(const move_chooser *chooser, uint64_t bits)
{
    if (chooser->plies && happens(bits >> 16, LEAVE_NAMED_LINES))
        return NULL;
    uint32_t line = scale_bits(bits, chooser->node->lines);
    for (uint32_t at = chooser->node->first_child; at; at = chooser->trie[at].next_sibling) {
        if (line < chooser->trie[at].lines)
            return &chooser->trie[at];
        line -= chooser->trie[at].lines;
    }
    return NULL;
}

/* The part of SET that is also in WANTED, or all of SET if there is no such part. */
static inline pt_bitboard prefer(pt_bitboard set, pt_bitboard wanted)
{
    return set & (wanted | -(pt_bitboard)((set & wanted) == 0));
}

/* Any square of SET, with nearly equal chances. */
static inline pt_square any_square(pt_bitboard set, uint64_t bits)
{
    set = prefer(set, bits & bits * PT_GOLDEN);
    unsigned first = (unsigned)(bits * PT_GOLDEN >> 58);
    return (pt_lsb(set >> first | set << (-first & 63)) + first) & 63;
}

/* The pseudo-legal targets of the piece on FROM, without castling and en passant. All kinds are
 * worked out and masked, because the CPU could not predict a branch on the role. */
static inline pt_bitboard targets_of(const pt_position *pos, pt_square from)
{
    pt_color us = pos->turn;
    pt_role role = pt_role_at(pos, from);
    pt_bitboard occupied = pt_occupied(pos);
    pt_bitboard step = pt_forward(us, pt_bit(from)) & ~occupied;
    pt_bitboard pawn = step | (pt_forward(us, step & pt_relative_rank(us, 2)) & ~occupied) |
                       (pt_pawn_attacks[us][from] & occupied);
    pt_bitboard unblocked = pt_bishop_attacks(from, occupied) | pt_rook_attacks(from, occupied) |
                            pt_pseudo_attacks[PT_KNIGHT][from];
    return ((unblocked & pt_pseudo_attacks[role][from]) |
            (pawn & -(pt_bitboard)(role == PT_PAWN))) &
           ~pos->by_color[us];
}

static inline pt_move move_if_legal(const pt_position *pos, pt_square from, pt_square to)
{
    if (pt_king_attackers_after(pos, from, to))
        return PT_NO_MOVE;
    bool promotes = (pt_bit(to) & PT_BACK_RANKS) && pt_role_at(pos, from) == PT_PAWN;
    return pt_move_of(from, to, promotes ? PT_QUEEN : PT_MOVE_NORMAL);
}

static pt_move try_recapture(const pt_position *pos, pt_square square)
{
    pt_bitboard attackers = pt_attackers(pos, square, pos->turn, pt_occupied(pos));
    return attackers ? move_if_legal(pos, pt_lsb(prefer(attackers, pos->by_role[PT_PAWN])), square)
                     : PT_NO_MOVE;
}

static pt_move try_castling(const pt_position *pos)
{
    pt_bitboard between = pt_relative_rank(pos->turn, 0) & pt_occupied(pos);
    bool is_short = !(between & (pt_file_squares(5) | pt_file_squares(6)));
    if (!is_short && (between & (pt_file_squares(1) | pt_file_squares(2) | pt_file_squares(3))))
        return PT_NO_MOVE;
    pt_castle castle = pt_try_castle(pos, is_short);
    return castle.status == PT_CASTLE_ALLOWED ? castle.move : PT_NO_MOVE;
}

/* The pieces of which one should move: in the opening the undeveloped minor pieces and the centre
 * pawns, and later the other pieces more often than the pawns. */
static inline pt_bitboard likely_movers(const pt_position *pos, unsigned plies, uint64_t bits)
{
    const pt_bitboard *role = pos->by_role;
    pt_bitboard likely = ~(role[PT_PAWN] & -(pt_bitboard)happens(bits, 45));
    if (plies < OPENING_PLIES)
        likely = ((role[PT_KNIGHT] | role[PT_BISHOP]) & PT_BACK_RANKS) |
                 (role[PT_PAWN] & PT_FILE_A * 0x1c);
    /* The king and the rooks keep their right to castle. */
    likely &= ~(pos->castling | (role[PT_KING] & -(pt_bitboard)(pos->castling != 0)));
    return prefer(pos->by_color[pos->turn], likely);
}

static pt_move any_legal_move(const pt_position *pos, uint64_t bits)
{
    pt_move_list list;
    pt_legal_moves(pos, &list);
    return list.count ? list.moves[scale_bits(bits, (unsigned)list.count)] : PT_NO_MOVE;
}

/* The move depends only on the line so far and on BITS. */
static pt_move invent_move(const move_chooser *chooser, const pt_position *pos, bool in_check,
                           uint64_t bits)
{
    pt_move move = PT_NO_MOVE;
    if (chooser->last_capture && happens(bits >> 16, RECAPTURE))
        move = try_recapture(pos, pt_lsb(chooser->last_capture));
    else if ((pos->castling & pos->by_color[pos->turn]) && happens(bits >> 16, CASTLE))
        move = try_castling(pos);

    pt_bitboard movers = likely_movers(pos, chooser->plies, bits >> 24);
    for (unsigned i = 0; !move && !in_check && i < TRIES; i++) {
        pt_square from = any_square(movers, bits);
        bits = pt_mix(bits + PT_GOLDEN);
        pt_bitboard wanted = pt_occupied(pos) ^ -(pt_bitboard)!happens(bits >> 32, CAPTURE);
        pt_bitboard targets = prefer(targets_of(pos, from), wanted);
        if (targets)
            move = move_if_legal(pos, from, any_square(targets, bits));
    }
    return move ? move : any_legal_move(pos, bits);
}

/* Each line has a first, a second and a third choice, and so on, which are the same in every game.
 * So the games form a tree without end, which no table needs to hold. */
static uint64_t shared_choice(move_chooser *chooser, uint64_t bits)
{
    unsigned rank = happens(bits, MAIN_LINE) ? 0 : 1 + pt_lsb(bits >> 8);
    chooser->side_lines += rank != 0;
    return pt_mix(chooser->line + rank);
}

pt_move choose_move(move_chooser *chooser, const pt_position *pos, bool in_check, pt_random *random)
{
    if (chooser->node)
        chooser->node = choose_child(chooser, pt_random_next(random));
    pt_move move = PT_NO_MOVE;
    if (chooser->node) {
        move = chooser->node->move;
        if (chooser->node->eco[0])
            chooser->named = chooser->node;
    } else {
        uint64_t bits = pt_random_next(random);
        if (chooser->plies < SHARED_PLIES && chooser->side_lines < SHARED_SIDE_LINES)
            bits = shared_choice(chooser, bits);
        move = invent_move(chooser, pos, in_check, bits);
    }
    chooser->line = (chooser->line + move) * PT_GOLDEN;
    chooser->plies++;
    chooser->last_capture = pt_bit(pt_move_to(move)) & pos->by_color[pt_opponent(pos->turn)];
    return move;
}
