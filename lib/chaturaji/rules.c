#include "chaturaji/rules.h"

#include "base/compiler.h"

enum {
    OFF_BOARD = 64,
    ALL_ARMIES = (1 << PT_ARMIES) - 1,
    THREE_KINGS_SCORE = 54
};

const char *const pt_army_names[PT_ARMIES] = {"Red", "Green", "Yellow", "Black"};
const char *const pt_chaturaji_kind_names[PT_CHATURAJI_KINDS] = {"",      "pawn",     "boat",
                                                                 "horse", "elephant", "king"};

typedef struct direction {
    int files, ranks;
} direction;

/* The board as each player sees it. The corner is at the left, where the boat starts. */
static const struct seat {
    unsigned corner;
    direction forward, right;
} seats[PT_ARMIES] = {
    {7, {-1, 0}, {0, 1}},
    {0, {0, 1}, {1, 0}},
    {56, {1, 0}, {0, -1}},
    {63, {0, -1}, {-1, 0}},
};

/* The pieces that belong to the squares of an edge. An army starts on the first four. */
static const uint8_t edge_kinds[8] = {
    PT_CHATURAJI_BOAT, PT_CHATURAJI_HORSE,    PT_CHATURAJI_ELEPHANT, PT_CHATURAJI_KING,
    PT_CHATURAJI_KING, PT_CHATURAJI_ELEPHANT, PT_CHATURAJI_HORSE,    PT_CHATURAJI_BOAT,
};

/* Each piece has these steps as seen from all four seats. A step of zeros is unused. */
static const direction piece_steps[PT_CHATURAJI_KINDS][2] = {
    [PT_CHATURAJI_BOAT] = {{2, 2}},
    [PT_CHATURAJI_HORSE] = {{1, 2}, {2, 1}},
    [PT_CHATURAJI_ELEPHANT] = {{0, 1}},
    [PT_CHATURAJI_KING] = {{0, 1}, {1, 1}},
};

/* The square that lies RIGHT and FORWARD of SQUARE as ARMY sees the board, or OFF_BOARD. */
static unsigned step_from(unsigned square, pt_army army, int right, int forward)
{
    const struct seat *seat = &seats[army];
    int file = (int)(square % 8) + right * seat->right.files + forward * seat->forward.files;
    int rank = (int)(square / 8) + right * seat->right.ranks + forward * seat->forward.ranks;
    return file < 0 || file > 7 || rank < 0 || rank > 7 ? OFF_BOARD : (unsigned)(rank * 8 + file);
}

static pt_chaturaji_piece *seen_from(pt_chaturaji_position *pos, pt_army army, int right,
                                     int forward)
{
    return &pos->board[step_from(seats[army].corner, army, right, forward)];
}

pt_chaturaji_position pt_chaturaji_start(unsigned dice)
{
    pt_chaturaji_position pos = {.dice = dice};
    for (pt_army army = 0; army < PT_ARMIES; army++) {
        for (int i = 0; i < 4; i++) {
            *seen_from(&pos, army, i, 0) = (pt_chaturaji_piece){edge_kinds[i], (uint8_t)army};
            *seen_from(&pos, army, i, 1) = (pt_chaturaji_piece){PT_CHATURAJI_PAWN, (uint8_t)army};
        }
    }
    return pos;
}

static uint64_t plies_in_turn(const pt_chaturaji_position *pos)
{
    return PT_MAX(pos->dice, 1U);
}

pt_army pt_chaturaji_turn(const pt_chaturaji_position *pos)
{
    return (pt_army)(pos->plies / plies_in_turn(pos) % PT_ARMIES);
}

uint64_t pt_chaturaji_round(const pt_chaturaji_position *pos)
{
    return pos->plies / (plies_in_turn(pos) * PT_ARMIES) + 1;
}

bool pt_chaturaji_starts_round(const pt_chaturaji_position *pos)
{
    return pos->plies % (plies_in_turn(pos) * PT_ARMIES) == 0;
}

bool pt_chaturaji_is_over(const pt_chaturaji_position *pos)
{
    unsigned kings = 0;
    for (unsigned square = 0; square < 64; square++)
        kings += pos->board[square].kind == PT_CHATURAJI_KING;
    return kings <= 1;
}

bool pt_chaturaji_leads(const pt_chaturaji_position *pos, pt_army army)
{
    for (pt_army other = 0; other < PT_ARMIES; other++)
        if (pos->scores[other] > pos->scores[army])
            return false;
    return true;
}

bool pt_chaturaji_can_throw(unsigned dice, uint64_t thrown)
{
    return dice == 1 ? thrown >= 2 && thrown <= 5 : dice == 2 && thrown >= 1 && thrown <= 6;
}

bool pt_chaturaji_throw_moves(unsigned thrown, pt_chaturaji_kind kind)
{
    if (thrown == 1 || thrown == 5)
        return kind == PT_CHATURAJI_KING || kind == PT_CHATURAJI_PAWN;
    if (thrown == 6)
        return kind == PT_CHATURAJI_ELEPHANT;
    return thrown == PT_CHATURAJI_ANY_THROW || thrown == kind;
}

static uint64_t pawn_targets(const pt_chaturaji_position *pos, unsigned from, pt_army army)
{
    uint64_t targets = 0;
    for (int right = -1; right <= 1; right++) {
        unsigned to = step_from(from, army, right, 1);
        if (to == OFF_BOARD)
            continue;
        pt_chaturaji_piece there = pos->board[to];
        if (right ? there.kind && there.army != army : !there.kind)
            targets |= UINT64_C(1) << to;
    }
    return targets;
}

/* The targets of one STEP as seen from SEAT. Only the elephant repeats its step. */
static uint64_t step_targets(const pt_chaturaji_position *pos, unsigned from, pt_army seat,
                             direction step)
{
    pt_chaturaji_piece piece = pos->board[from];
    uint64_t targets = 0;
    for (unsigned to = from; (to = step_from(to, seat, step.files, step.ranks)) != OFF_BOARD;) {
        pt_chaturaji_piece there = pos->board[to];
        if (!there.kind || there.army != piece.army)
            targets |= UINT64_C(1) << to;
        if (there.kind || piece.kind != PT_CHATURAJI_ELEPHANT)
            break;
    }
    return targets;
}

uint64_t pt_chaturaji_targets(const pt_chaturaji_position *pos, unsigned from)
{
    pt_chaturaji_piece piece = pos->board[from];
    if (piece.kind == PT_CHATURAJI_PAWN)
        return pawn_targets(pos, from, (pt_army)piece.army);
    const direction *steps = piece_steps[piece.kind];
    uint64_t targets = 0;
    for (size_t i = 0; i < 2 && steps[i].ranks; i++)
        for (pt_army seat = 0; seat < PT_ARMIES; seat++)
            targets |= step_targets(pos, from, seat, steps[i]);
    return targets;
}

void pt_chaturaji_legal_moves(const pt_chaturaji_position *pos, unsigned thrown,
                              pt_chaturaji_moves *list)
{
    list->count = 0;
    if (pt_chaturaji_is_over(pos))
        return;
    pt_army army = pt_chaturaji_turn(pos);
    for (uint8_t from = 0; from < 64; from++) {
        pt_chaturaji_piece piece = pos->board[from];
        if (!piece.kind || piece.army != army || !pt_chaturaji_throw_moves(thrown, piece.kind))
            continue;
        for (uint64_t rest = pt_chaturaji_targets(pos, from); rest; rest &= rest - 1)
            list->moves[list->count++] = (pt_chaturaji_move){from, (uint8_t)__builtin_ctzll(rest)};
    }
}

/* ARMY captures whatever stands on SQUARE. */
static void capture_on(pt_chaturaji_position *pos, pt_army army, unsigned square)
{
    pt_chaturaji_piece victim = pos->board[square];
    pos->board[square] = (pt_chaturaji_piece){0};
    pos->scores[army] += victim.kind;
    if (victim.kind != PT_CHATURAJI_KING)
        return;

    pos->kings_taken[army] |= 1U << victim.army;
    unsigned kings_lost = 0;
    for (pt_army other = 0; other < PT_ARMIES; other++)
        kings_lost |= pos->kings_taken[other];
    unsigned others = ALL_ARMIES ^ (1U << army);
    if (pos->kings_taken[army] == others && kings_lost == others)
        pos->scores[army] = PT_MAX(pos->scores[army], (unsigned)THREE_KINGS_SCORE);
}

/* The triumph of the boat on SQUARE. Each seat sees one of the four blocks that it may complete. */
static void capture_boats(pt_chaturaji_position *pos, pt_army army, unsigned square)
{
    for (pt_army seat = 0; seat < PT_ARMIES; seat++) {
        const unsigned block[] = {step_from(square, seat, 1, 0), step_from(square, seat, 0, 1),
                                  step_from(square, seat, 1, 1)};
        size_t boats = 0;
        for (size_t i = 0; i < PT_COUNT(block); i++)
            boats += block[i] != OFF_BOARD && pos->board[block[i]].kind == PT_CHATURAJI_BOAT;
        for (size_t i = 0; boats == PT_COUNT(block) && i < PT_COUNT(block); i++)
            capture_on(pos, army, block[i]);
    }
}

static bool army_has(const pt_chaturaji_position *pos, pt_army army, pt_chaturaji_kind kind)
{
    for (unsigned square = 0; square < 64; square++)
        if (pos->board[square].kind == kind && pos->board[square].army == army)
            return true;
    return false;
}

static void promote_pawns(pt_chaturaji_position *pos, pt_army army)
{
    for (int i = 0; i < 8; i++) {
        pt_chaturaji_piece *piece = seen_from(pos, army, i, 7);
        if (piece->kind == PT_CHATURAJI_PAWN && piece->army == army &&
            !army_has(pos, army, edge_kinds[i]))
            piece->kind = edge_kinds[i];
    }
}

void pt_chaturaji_play(pt_chaturaji_position *pos, pt_chaturaji_move move)
{
    pt_army army = pt_chaturaji_turn(pos);
    pos->plies++;
    if (pt_chaturaji_is_lost(move))
        return;
    pos->last = move;
    capture_on(pos, army, move.to);
    pos->board[move.to] = pos->board[move.from];
    pos->board[move.from] = (pt_chaturaji_piece){0};
    if (pos->board[move.to].kind == PT_CHATURAJI_BOAT)
        capture_boats(pos, army, move.to);
    /* A capture can end the wait of another army's pawn. */
    for (pt_army owner = 0; owner < PT_ARMIES; owner++)
        promote_pawns(pos, owner);
}

typedef struct perft_frame {
    pt_chaturaji_position pos;
    pt_chaturaji_moves untried;
} perft_frame;

static void list_plies(perft_frame *frame)
{
    pt_chaturaji_legal_moves(&frame->pos, PT_CHATURAJI_ANY_THROW, &frame->untried);
    if (!frame->untried.count && !pt_chaturaji_is_over(&frame->pos))
        frame->untried.moves[frame->untried.count++] = (pt_chaturaji_move){0};
}

uint64_t pt_chaturaji_perft(const pt_chaturaji_position *pos, unsigned depth)
{
    if (!depth)
        return 1;
    perft_frame stack[PT_CHATURAJI_MAX_DEPTH];
    stack[0].pos = *pos;
    list_plies(&stack[0]);
    uint64_t count = 0;
    for (size_t height = 1; height;) {
        perft_frame *top = &stack[height - 1];
        if (height == depth || !top->untried.count) {
            count += top->untried.count;
            height--;
            continue;
        }
        perft_frame *next = &stack[height++];
        next->pos = top->pos;
        pt_chaturaji_play(&next->pos, top->untried.moves[--top->untried.count]);
        list_plies(next);
    }
    return count;
}
