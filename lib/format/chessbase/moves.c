#include "format/chessbase/moves.h"

#include <stdio.h>

#include "format/chessbase/move_tables.h"
#include "format/chessbase/piece_lists.h"
#include "format/chessbase/start.h"
#include "rules/moves.h"

/* The next functions return a legal move, or PT_NO_MOVE. */

static pt_move if_legal(const pt_position *pos, pt_move move)
{
    return pt_is_legal(pos, move) ? move : PT_NO_MOVE;
}

static pt_move move_between(const pt_position *pos, pt_square from, pt_square to)
{
    bool is_en_passant = pt_role_at(pos, from) == PT_PAWN && to == pos->ep_square;
    return if_legal(pos, pt_move_of(from, to, is_en_passant ? PT_MOVE_EN_PASSANT : PT_MOVE_NORMAL));
}

static pt_move castling_move(const pt_position *pos, bool is_short)
{
    pt_castle castle = pt_try_castle(pos, is_short);
    return castle.status == PT_CASTLE_ALLOWED ? castle.move : PT_NO_MOVE;
}

/* WORD has the origin in bits 0-5, the target in bits 6-11 and the promotion in bits 12-13. */
static pt_move two_byte_move(const pt_position *pos, unsigned word, bool is_swapped)
{
    static const pt_role promotions[] = {PT_QUEEN, PT_ROOK, PT_BISHOP, PT_KNIGHT};
    pt_square from = pt_cb_square(is_swapped ? word >> 6 : word);
    pt_square to = pt_cb_square(is_swapped ? word : word >> 6);
    pt_role role = pt_role_at(pos, from);
    if (from == 0 && to == 0)
        return if_legal(pos, PT_NULL_MOVE);
    /* Chess960 writes castling as a move from the king's target to itself. */
    if (from == to || (role == PT_KING && (from == to + 2 || to == from + 2))) {
        pt_move move = castling_move(pos, pt_file_of(to) == 6);
        return pt_castle_king_target(move) == to ? move : PT_NO_MOVE;
    }
    if (role == PT_PAWN && pt_bit(to) & PT_BACK_RANKS)
        return if_legal(pos, pt_move_of(from, to, promotions[word >> 12 & 3]));
    return move_between(pos, from, to);
}

PT_HOT_INLINE pt_square step_target(pt_cb_step step, pt_color us, pt_square from)
{
    unsigned sign = us == PT_BLACK ? -(unsigned)(step.role == PT_PAWN) : 0;
    return ((from + (step.files ^ sign) - sign) & 7) |
           ((from + 8 * ((step.ranks ^ sign) - sign)) & 56);
}

static pt_move one_byte_move(const pt_cb_line *line, unsigned code)
{
    const pt_position *pos = &line->pos;
    if (code == PT_CB_CASTLE_SHORT || code == PT_CB_CASTLE_LONG)
        return castling_move(pos, code == PT_CB_CASTLE_SHORT);
    if (code == PT_CB_NULL_MOVE)
        return if_legal(pos, PT_NULL_MOVE);
    pt_cb_step step = pt_cb_steps[code];
    pt_square from = line->lists[pos->turn][step.role][step.number];
    if (from == PT_NO_SQUARE)
        return PT_NO_MOVE;
    return move_between(pos, from, step_target(step, pos->turn, from));
}

/* The fast path for ordinary moves. US is the side to move, and a compile-time constant. */

/* Whether the piece on FROM can go to TO in a PT_MOVE_NORMAL, if checks are ignored. */
PT_HOT_INLINE bool is_normal_step(const pt_position *pos, pt_color us, pt_role role, pt_square from,
                                  pt_square to)
{
    pt_bitboard occupied = pt_occupied(pos);
    pt_bitboard ahead = pt_forward(us, pt_bit(from));
    ahead |= pt_forward(us, ahead & pt_relative_rank(us, 2));
    pt_bitboard pawn_targets =
        (ahead & ~occupied) | (pt_pawn_attacks[us][from] & pos->by_color[pt_opponent(us)]);
    pt_bitboard targets = pt_pseudo_attacks[role][from] |
                          (pawn_targets & ~PT_BACK_RANKS & -(pt_bitboard)(role == PT_PAWN));
    return ((targets & ~pos->by_color[us]) >> to & 1) && !(pt_between[from][to] & occupied);
}

/* As pt_king_attackers_after, but it needs no slider attacks, which makes it much quicker. */
PT_HOT_INLINE bool leaves_king_attacked(const pt_position *pos, pt_color us, pt_square king,
                                        pt_square from, pt_square to)
{
    const pt_bitboard *role = pos->by_role;
    pt_bitboard near = (pt_pawn_attacks[us][king] & role[PT_PAWN]) |
                       (pt_pseudo_attacks[PT_KNIGHT][king] & role[PT_KNIGHT]) |
                       (pt_pseudo_attacks[PT_KING][king] & role[PT_KING]);
    pt_bitboard threats = (near | pt_snipers(pos, king, pt_opponent(us))) &
                          pos->by_color[pt_opponent(us)] & ~pt_bit(to);
    pt_bitboard occupied = (pt_occupied(pos) ^ pt_bit(from)) | pt_bit(to);
    for (; threats; threats &= threats - 1)
        if (!(pt_between[king][__builtin_ctzll(threats)] & occupied))
            return true;
    return false;
}

/* If STEP is a legal PT_MOVE_NORMAL, puts it in NODE and moves the piece. The rest of the position
 * is left to finish_normal_steps. */
PT_HOT_INLINE bool play_normal_step(pt_cb_line *line, pt_color us, pt_cb_step step,
                                    pt_cb_node *node)
{
    pt_position *pos = &line->pos;
    pt_role role = (pt_role)step.role;
    uint8_t *place = &line->lists[us][role][step.number];
    pt_square from = *place;
    if (PT_UNLIKELY(from >= PT_NO_SQUARE))
        return false;
    pt_square to = step_target(step, us, from);
    if (PT_UNLIKELY(!is_normal_step(pos, us, role, from, to)))
        return false;
    *place = (uint8_t)to;
    if (PT_UNLIKELY(leaves_king_attacked(pos, us, line->lists[us][PT_KING][0], from, to))) {
        *place = (uint8_t)from;
        return false;
    }
    pt_role captured = pt_role_at(pos, to);
    if (captured) {
        pt_cb_unlist_piece(line, pt_opponent(us), captured, to);
        pos->by_role[captured] ^= pt_bit(to);
        pos->by_color[pt_opponent(us)] ^= pt_bit(to);
    }
    *node = (pt_cb_node){.move = pt_move_of(from, to, PT_MOVE_NORMAL)};
    pt_bitboard both = pt_bit(from) | pt_bit(to);
    pos->by_role[role] ^= both;
    pos->by_color[us] ^= both;
    pos->board[from] = PT_NO_ROLE;
    pos->board[to] = (uint8_t)role;
    line->touched |= both;
    return true;
}

/* Completes the position after COUNT such moves, of which LAST is the last. KINGS is where the
 * kings stood before them. The halfmove clock is not needed for decoding, and is not kept. */
static void finish_normal_steps(pt_cb_line *line, size_t count, pt_move last,
                                const pt_square kings[2])
{
    pt_position *pos = &line->pos;
    pos->castling &= ~line->touched;
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
        if (line->touched & pt_bit(kings[color]))
            pos->castling &= ~pt_relative_rank(color, 0);
    pt_square from = pt_move_from(last);
    pt_square to = pt_move_to(last);
    bool is_double_step = pt_role_at(pos, to) == PT_PAWN && (from ^ to) == 16;
    pos->ep_square = is_double_step ? (from + to) / 2 : PT_NO_SQUARE;
    pos->move_number += (uint32_t)((pos->turn + count) / 2);
    pos->turn = (pt_color)((pos->turn + count) % 2);
    line->ply += (uint32_t)count;
}

/* The stream of moves */

typedef struct move_decoder {
    const uint8_t *at, *end;
    const uint8_t *permutation;
    /* The number of moves so far is subtracted before the permutation or after it. One of these
     * masks is all ones. */
    size_t before_mask, after_mask;
    bool is_reversed, wants_variations;
    bool has_branches;
    size_t stated_length; /* in whole moves, or 255 for that many or more */

    pt_game *game;
    pt_cb_tree tree;
    pt_cb_line line;
    pt_buffer *saved; /* a stack of pt_cb_line, for the variations that are still to come */
} move_decoder;

PT_HOT_INLINE unsigned unscramble(const move_decoder *d, unsigned byte, size_t moves)
{
    return (d->permutation[(byte - (moves & d->before_mask)) & 255] - (moves & d->after_mask)) &
           255;
}

static unsigned take_byte(move_decoder *d)
{
    return unscramble(d, *d->at++, d->tree.count);
}

static unsigned take_word(move_decoder *d)
{
    unsigned high = take_byte(d);
    return high << 8 | take_byte(d);
}

/* Returns false, as the next functions do after an error. */
static bool fail_at_move(move_decoder *d, pt_code code, const char *problem)
{
    const pt_position *pos = &d->line.pos;
    char text[128];
    (void)snprintf(text, sizeof text, "%s's move %u%s %s", pos->turn ? "Black" : "White",
                   (unsigned)pos->move_number, d->tree.plies ? " in a variation" : "", problem);
    pt_cb_report(d->game, code, text);
    return false;
}

/* Some records lack their end marker, and go on with the remains of other games. Such a game is
 * whole if it has as many moves as the index says, unless just a move and the marker are left. */
static bool stop_at_bad_move(move_decoder *d)
{
    size_t length = (d->tree.count + 1) / 2;
    if (d->has_branches || !length || length != d->stated_length || length == 255 ||
        d->end - d->at <= 1)
        return fail_at_move(d, PT_DAMAGED_GAME, "is damaged or illegal");
    pt_cb_report(d->game, PT_STRAY_TEXT, "its last move is followed by bytes that are not moves");
    return false;
}

/* How many more moves the limits allow in this line. */
static size_t room_for_moves(const move_decoder *d)
{
    return PT_MIN((size_t)(PT_MAX_PLIES - d->line.ply), PT_CB_MAX_MOVES - d->tree.count);
}

/* MOVE is legal, or PT_NO_MOVE. */
static bool play_and_add(move_decoder *d, pt_move move)
{
    if (move == PT_NO_MOVE)
        return stop_at_bad_move(d);
    if (!room_for_moves(d)) {
        pt_cb_report(d->game, PT_TOO_MANY_PLIES,
                     "it has more than 65,535 plies in a line, or a million in all");
        return false;
    }
    pt_cb_play(&d->line, move);
    d->line.ply++;
    d->tree.nodes[d->tree.count++] = (pt_cb_node){.move = move};
    return true;
}

/* Plays one-byte moves up to the first code that needs the general path. */
static void play_normal_steps(move_decoder *d)
{
    const uint8_t *at = d->at;
    const uint8_t *end = at + PT_MIN((size_t)(d->end - at), room_for_moves(d));
    size_t count = d->tree.count;
    const pt_square kings[] = {pt_king(&d->line.pos, PT_WHITE), pt_king(&d->line.pos, PT_BLACK)};
    d->line.touched = 0;
    for (bool skips_white = d->line.pos.turn == PT_BLACK; at < end; skips_white = false) {
        if (!skips_white) {
            if (!play_normal_step(&d->line, PT_WHITE, pt_cb_steps[unscramble(d, *at, count)],
                                  &d->tree.nodes[count]))
                break;
            count++;
            at++;
        }
        if (at == end ||
            !play_normal_step(&d->line, PT_BLACK, pt_cb_steps[unscramble(d, *at, count)],
                              &d->tree.nodes[count]))
            break;
        count++;
        at++;
    }
    if (count > d->tree.count)
        finish_normal_steps(&d->line, count - d->tree.count, d->tree.nodes[count - 1].move, kings);
    d->tree.count = count;
    d->at = at;
}

static pt_cb_line *last_saved(const move_decoder *d)
{
    return d->saved->size ? (pt_cb_line *)(void *)(d->saved->data + d->saved->size) - 1 : NULL;
}

/* Whether a branch has been announced, but its first move has not come yet. */
static bool awaits_move(const move_decoder *d)
{
    return d->saved->size && last_saved(d)->branch == d->tree.count;
}

static bool save_branch(move_decoder *d)
{
    d->has_branches = true;
    if (!d->wants_variations)
        return true;
    if (awaits_move(d) || d->saved->size / sizeof d->line == PT_MAX_PLIES)
        return fail_at_move(d, PT_DAMAGED_GAME, "has damaged variations");
    d->line.branch = (uint32_t)d->tree.count;
    pt_buffer_add(d->saved, &d->line, sizeof d->line);
    return !d->saved->failed;
}

/* Ends the line that starts at the node FIRST. A variation is an alternative to the node REPLACED.
 */
static void close_line(pt_cb_tree *tree, size_t first, size_t replaced)
{
    if (tree->count == first)
        return;
    tree->nodes[tree->count - 1].ends_line = true;
    if (first)
        tree->nodes[replaced].alternative = (uint32_t)first;
    else
        tree->plies = tree->count;
}

/* Each of the next two decodes one line, and returns false on an error. */

static bool read_compact_line(move_decoder *d)
{
    for (bool is_sound = true; is_sound;) {
        play_normal_steps(d);
        unsigned code = d->at < d->end ? take_byte(d) : PT_CB_LINE_END;
        if (code == PT_CB_LINE_END)
            return true;
        if (code == PT_CB_BRANCH)
            is_sound = save_branch(d);
        else if (code == PT_CB_TWO_BYTES && d->end - d->at >= 2)
            is_sound = play_and_add(d, two_byte_move(&d->line.pos, take_word(d), false));
        else if (code != PT_CB_PADDING)
            is_sound = play_and_add(d, one_byte_move(&d->line, code));
    }
    return false;
}

static bool read_two_byte_line(move_decoder *d)
{
    enum {
        ENDS_LINE = 1 << 14,
        HAS_ALTERNATIVE = 1 << 15
    };
    for (unsigned word = 0; !(word & ENDS_LINE) && d->at < d->end;) {
        if (d->end - d->at < 2)
            return stop_at_bad_move(d);
        word = take_word(d);
        if ((word & HAS_ALTERNATIVE && !save_branch(d)) ||
            !play_and_add(d, two_byte_move(&d->line.pos, word, d->is_reversed)))
            return false;
    }
    return true;
}

/* The marker at the end of the last line is sometimes missing, so the end of the bytes ends a game
 * too. */
static void read_lines(move_decoder *d, bool is_compact)
{
    for (size_t replaced = 0;;) {
        size_t first = d->tree.count;
        bool is_sound = is_compact ? read_compact_line(d) : read_two_byte_line(d);
        if (is_sound && awaits_move(d))
            is_sound = fail_at_move(d, PT_DAMAGED_GAME, "is missing");
        close_line(&d->tree, first, replaced);
        if (!is_sound || !d->saved->size)
            return;
        d->line = *last_saved(d);
        d->saved->size -= sizeof d->line;
        replaced = d->line.branch;
    }
}

pt_cb_tree pt_cb_read_moves(const pt_cb_record *record, pt_reader *reader, bool wants_variations)
{
    pt_text moves = record->parts[PT_CB_MOVES];
    pt_game *game = &reader->game;
    unsigned mode = (uint8_t)moves.data[0] & PT_CB_MODE_BITS;
    pt_cursor bytes = pt_cursor_of(moves);
    const char *problem = pt_cb_is_known_mode(mode)
                              ? pt_cb_read_start(&bytes, &game->start)
                              : "it is damaged, or neither chess nor Chess960";
    if (problem) {
        pt_position_start(&game->start, PT_CHESS);
        game->unplayable = true;
        pt_cb_report(game, pt_cb_is_known_mode(mode) ? PT_BAD_FEN : PT_UNKNOWN_VARIANT, problem);
        return (pt_cb_tree){0};
    }
    /* In modes 0 to 7, bit 0 chooses two bytes for each move, bit 1 reverses the order, and bit 2
     * subtracts after the permutation. Modes 10 and 11 are like 4 and 6. */
    unsigned style =
        mode < PT_CB_FIRST_CHESS960_MODE ? mode : 4 + 2 * (mode - PT_CB_FIRST_CHESS960_MODE);
    size_t most_nodes = PT_MIN(bytes.rest.size + 1, (size_t)PT_CB_MAX_MOVES);
    move_decoder d = {
        .at = (const uint8_t *)bytes.rest.data,
        .end = (const uint8_t *)bytes.rest.data + bytes.rest.size,
        .permutation = (const uint8_t *)pt_cb_permutations[mode],
        .before_mask = style & 4 ? 0 : SIZE_MAX,
        .after_mask = style & 4 ? SIZE_MAX : 0,
        .is_reversed = style & 2,
        .wants_variations = wants_variations,
        .stated_length = (uint8_t)record->parts[PT_CB_ENTRY].data[PT_CB_AT_LENGTH],
        .game = game,
        .tree.nodes = pt_arena_alloc(&game->arena, most_nodes * sizeof(pt_cb_node)),
        .line.pos = game->start,
        .saved = &reader->scratch,
    };
    d.saved->size = 0;
    if (d.is_reversed || moves.data[0] & PT_CB_HAS_SETUP)
        pt_cb_number_pieces(&d.line, d.is_reversed);
    else
        pt_cb_number_usual_pieces(&d.line);
    if (d.tree.nodes)
        read_lines(&d, !(style & 1));
    return d.tree;
}
