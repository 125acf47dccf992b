/* The functions and fields that search for ideas: sets of squares, legal moves, the path of a
 * piece, sequences and motifs. partie-search(7) describes them. */
#include "notation/move_write.h"
#include "rules/threats.h"
#include "select/motif.h"
#include "select/sequence.h"
#include "select/square_sets.h"

#define SET(index) pt_cell_squares(&values[index])

PT_FUNCTION(call_pattern_squares)
{
    return pt_squares_value(pt_pattern_squares(node->pattern, pt_evaluator_position(eval)));
}

PT_FUNCTION(call_same_set)
{
    return *values;
}

PT_FUNCTION(call_square_names)
{
    for (pt_bitboard set = SET(0); set;) {
        char name[2];
        pt_buffer_add_text(&eval->text,
                           pt_text_between(name, pt_square_format(name, pt_pop_lsb(&set))));
        pt_buffer_add_string(&eval->text, set ? " " : "");
    }
    return pt_eval_buffer_value(eval);
}

/* The node has the pattern as White's pieces, and then as Black's. */
PT_FUNCTION(call_own)
{
    const pt_position *pos = pt_evaluator_position(eval);
    return pt_squares_value(pt_pattern_squares(&node->pattern[pt_opponent(pos->turn)], pos));
}

PT_FUNCTION(call_anywhere)
{
    return pt_squares_value(pt_pattern_anywhere(node->pattern, pt_evaluator_position(eval)));
}

PT_FUNCTION(call_size)
{
    return pt_cell_count(pt_popcount(SET(0)));
}

static bool has_standard_values(const pt_evaluator *eval)
{
    return pt_variants[eval->game->start.variant].standard_values;
}

PT_FUNCTION(call_value)
{
    return has_standard_values(eval)
               ? pt_cell_integer(pt_set_value(pt_evaluator_position(eval), SET(0)))
               : pt_cell_missing();
}

PT_FUNCTION(call_attacks)
{
    return pt_squares_value(pt_set_attacks(pt_evaluator_position(eval), SET(0)));
}

PT_FUNCTION(call_attackers)
{
    return pt_squares_value(pt_set_attackers(pt_evaluator_position(eval), SET(0)));
}

PT_FUNCTION(call_between)
{
    return pt_squares_value(pt_set_lines(pt_between, SET(0), SET(1)));
}

PT_FUNCTION(call_ray)
{
    return pt_squares_value(pt_set_lines(pt_ray, SET(0), SET(1)));
}

PT_FUNCTION(call_xray)
{
    return pt_squares_value(pt_set_xray(pt_evaluator_position(eval), SET(0), SET(1)));
}

PT_FUNCTION(call_pinned)
{
    return pt_squares_value(pt_set_pinned(pt_evaluator_position(eval), SET(0), SET(1)));
}

PT_FUNCTION(call_hanging)
{
    return pt_squares_value(pt_set_hanging(pt_evaluator_position(eval), SET(0)));
}

PT_FUNCTION(call_offset)
{
    double files = 0;
    double ranks = 0;
    if (!pt_cell_number(&values[1], &files) || !pt_cell_number(&values[2], &ranks) ||
        fabs(files) > 7 || fabs(ranks) > 7)
        return pt_squares_value(0);
    return pt_squares_value(pt_shift_squares(SET(0), (int)(node->mirrors_files ? -files : files),
                                             (int)(node->swaps_colors ? -ranks : ranks)));
}

PT_FUNCTION(call_where)
{
    pt_cell set = pt_eval_argument(eval, node->first_child);
    uint32_t test = eval->expression->nodes[node->first_child].next_sibling;
    pt_square outer = eval->square;
    pt_bitboard kept = 0;
    for (pt_bitboard rest = pt_cell_squares(&set); rest;) {
        eval->square = pt_pop_lsb(&rest);
        pt_cell value = pt_eval_argument(eval, test);
        kept |= pt_cell_is_true(&value) ? pt_bit(eval->square) : 0;
    }
    eval->square = outer;
    return pt_squares_value(kept);
}

/* A copy of the line's moves that legal() may change, with room for the moves that it tries. */
static pt_move *trial_moves(pt_evaluator *eval)
{
    const pt_game *game = eval->line->game;
    bool is_new = false;
    pt_move *moves =
        pt_eval_table(eval, eval->line, (game->plies + PT_MAX_LOOPS) * sizeof *moves, &is_new);
    if (is_new && game->plies)
        memcpy(moves, game->moves, game->plies * sizeof *moves);
    return moves;
}

/* Each legal move in turn becomes the last move of the line. Only one move and one cached position
 * are replaced for that, so the cost does not grow with the length of the game. */
PT_FUNCTION(call_legal)
{
    pt_line_cache *line = eval->line;
    size_t ply = eval->ply;
    pt_move_list legal;
    pt_legal_moves(pt_evaluator_position(eval), &legal);
    pt_move *moves = trial_moves(eval);
    if (!moves || !PT_RESERVE(line->positions, line->position_capacity, ply + 2)) {
        eval->failed = true;
        return pt_cell_missing();
    }
    const pt_line_cache real = *line;
    const pt_move real_move = moves[ply];
    const pt_position real_position = line->positions[ply + 1];
    pt_game trial = *line->game;
    trial.moves = moves;
    trial.result = PT_UNFINISHED;
    trial.plies = eval->ply = ply + 1;
    line->game = &trial;
    pt_drawing *drawing = eval->drawing;
    eval->drawing = NULL;
    uint64_t count = 0;
    for (size_t i = 0; i < legal.count; i++) {
        pt_move move = moves[ply] = legal.moves[i];
        line->position_count = ply + 1;
        pt_cell value = pt_eval_argument(eval, node->first_child);
        if (!pt_cell_is_true(&value))
            continue;
        count++;
        pt_draw_arrows(drawing, PT_RED, pt_move_from(move), pt_bit(pt_landing_square(move)));
    }
    eval->drawing = drawing;
    eval->ply = ply;
    moves[ply] = real_move;
    line->positions[ply + 1] = real_position;
    line->position_count = real.position_count;
    line->game = real.game;
    return pt_cell_count(count);
}

/* ITEMS has SIZE bytes for each square, which describe the piece there. This moves them along with
 * the pieces of MOVE. A piece that is dropped gets zeros. */
static void move_with_pieces(void *items, size_t size, pt_move move)
{
    char *bytes = items;
    char piece[sizeof(double)] = {0};
    if (!pt_move_drop(move))
        memcpy(piece, bytes + size * pt_move_from(move), size);
    if (pt_move_kind(move) == PT_MOVE_CASTLE)
        memmove(bytes + size * pt_castle_rook_target(move), bytes + size * pt_move_to(move), size);
    memcpy(bytes + size * pt_landing_square(move), piece, size);
}

/* For each occupied square at the evaluator's ply, one more than the square on which its piece
 * began the game; or 0 if the piece was dropped. Returns NULL if memory ran out. */
static const uint8_t *piece_origins(pt_evaluator *eval)
{
    static const char owner = 0;
    const pt_game *game = eval->line->game;
    bool is_new = false;
    uint8_t(*origins)[64] = pt_eval_table(eval, &owner, (game->plies + 1) * 64, &is_new);
    for (pt_square square = 0; is_new && square < 64; square++)
        origins[0][square] = (uint8_t)(square + 1);
    for (size_t ply = 0; is_new && ply < game->plies; ply++) {
        memcpy(origins[ply + 1], origins[ply], 64);
        move_with_pieces(origins[ply + 1], 1, game->moves[ply]);
    }
    return origins ? origins[eval->ply] : NULL;
}

static pt_bitboard origin_bit(const uint8_t *origins, pt_square square)
{
    return origins && origins[square] ? pt_bit(origins[square] - 1U) : 0;
}

PT_FUNCTION(call_origin)
{
    const uint8_t *origins = piece_origins(eval);
    pt_bitboard found = 0;
    for (pt_bitboard rest = SET(0) & pt_occupied(pt_evaluator_position(eval)); rest;)
        found |= origin_bit(origins, pt_pop_lsb(&rest));
    return pt_squares_value(found);
}

PT_FUNCTION(call_follow)
{
    const uint8_t *origins = piece_origins(eval);
    pt_bitboard found = 0;
    for (pt_bitboard rest = pt_occupied(pt_evaluator_position(eval)); rest;) {
        pt_square square = pt_pop_lsb(&rest);
        found |= origin_bit(origins, square) & SET(0) ? pt_bit(square) : 0;
    }
    return pt_squares_value(found);
}

PT_FUNCTION(call_piece_sum)
{
    size_t ply = eval->ply;
    size_t plies = eval->line->game->plies;
    bool is_new = false;
    double *sums = pt_eval_table(eval, node, (plies + 1) * sizeof *sums, &is_new);
    double by_square[64] = {0};
    for (eval->ply = 1; is_new && eval->ply <= plies; eval->ply++) {
        pt_move move = pt_eval_real_move(eval);
        if (move == PT_NO_MOVE)
            continue;
        move_with_pieces(by_square, sizeof(double), move);
        pt_cell value = pt_eval_argument(eval, node->first_child);
        double number = 0;
        if (pt_cell_number(&value, &number))
            by_square[pt_landing_square(move)] += number;
        sums[eval->ply] = by_square[pt_landing_square(move)];
    }
    eval->ply = ply;
    return sums && pt_eval_real_move(eval) != PT_NO_MOVE ? pt_number_value(sums[ply])
                                                         : pt_cell_missing();
}

PT_FUNCTION(call_motif)
{
    return pt_cell_boolean(eval->ply && node->motif->begins(eval, node->motif));
}

static pt_cell field_from_set(pt_evaluator *eval)
{
    pt_move move = pt_eval_real_move(eval);
    return pt_squares_value(move == PT_NO_MOVE || pt_move_drop(move) ? 0
                                                                     : pt_bit(pt_move_from(move)));
}

static pt_cell field_to_set(pt_evaluator *eval)
{
    pt_move move = pt_eval_real_move(eval);
    return pt_squares_value(move == PT_NO_MOVE ? 0 : pt_bit(pt_landing_square(move)));
}

static pt_cell field_it(pt_evaluator *eval)
{
    return pt_squares_value(pt_bit(eval->square));
}

static pt_cell field_see(pt_evaluator *eval)
{
    pt_move move = pt_eval_real_move(eval);
    return move != PT_NO_MOVE && has_standard_values(eval)
               ? pt_cell_integer(pt_exchange_value(pt_eval_position_at(eval, eval->ply - 1), move))
               : pt_cell_missing();
}

#define DRAWN (PT_DEPENDS_ON_PLY | PT_IS_DRAWN)
#define ON_BOARD DRAWN, PT_SPAN_HERE
#define ON_SETS 0, PT_SPAN_HERE
#define ON_PATHS (DRAWN | PT_DEPENDS_ON_LINE | PT_IS_MEMOIZED)
#define SEQUENCE DRAWN | PT_DEPENDS_ON_LINE | PT_STARTS_WITH_MOVE, PT_SPAN_OWN, pt_sequence_begins

/* clang-format off */
const pt_field pt_move_square_fields[] = {
    {"from", PT_SQUARES, PT_NEEDS_MOVES, DRAWN, field_from_set, NULL, NULL},
    {"to",   PT_SQUARES, PT_NEEDS_MOVES, DRAWN, field_to_set,   NULL, NULL},
    {0},
};

const pt_field pt_search_fields[] = {
    {"see", PT_NUMBER,  PT_NEEDS_MOVES, PT_DEPENDS_ON_PLY,                    field_see, "the pawns that the move wins in an exchange on its square", NULL},
    {"it",  PT_SQUARES, PT_NEEDS_MOVES, PT_DEPENDS_ON_PLY | PT_DEPENDS_ON_IT, field_it,  "inside where(), the square that is tested", NULL},
    {0},
};

const pt_function pt_pattern_as_set = {"squares", "P", 'q', ON_BOARD, call_pattern_squares, NULL, NULL};
const pt_function pt_set_as_set     = {"squares", "q", 'q', ON_SETS,  call_same_set,        NULL, NULL};
const pt_function pt_set_as_text    = {"squares", "q", 's', ON_SETS,  call_square_names,    NULL, NULL};

const pt_function pt_search_functions[] = {
    {"squares",      "q",   'q', ON_SETS,  call_same_set,  "PATTERN",         "the set of squares that match the pattern"},
    {"own",          "W",   'q', ON_BOARD, call_own,       "PATTERN",         "these pieces of the side that moved"},
    {"enemy",        "B",   'q', ON_BOARD, call_own,       "PATTERN",         "these pieces of its opponent"},
    {"anywhere",     "P",   'q', ON_BOARD, call_anywhere,  "PATTERN",         "the pieces that match the pattern, wherever it is shifted"},
    {"size",         "q",   'n', ON_SETS,  call_size,      "set",             "the number of squares in the set"},
    {"value",        "q",   'n', ON_BOARD, call_value,     "set",             "the worth of its pieces, in pawns"},
    {"attacks",      "q",   'q', ON_BOARD, call_attacks,   "set",             "the squares that its pieces attack"},
    {"attackers",    "q",   'q', ON_BOARD, call_attackers, "set",             "the pieces of both sides that attack it"},
    {"hanging",      "q",   'q', ON_BOARD, call_hanging,   "set",             "its pieces that are attacked and not defended"},
    {"pinned",       "qq",  'q', ON_BOARD, call_pinned,    "pinners, targets", "the pieces that a pinner pins to a target"},
    {"xray",         "qq",  'q', ON_BOARD, call_xray,      "attackers, blockers", "the squares that an attacker reaches through one blocker"},
    {"between",      "qq",  'q', ON_SETS,  call_between,   "set1, set2",      "the squares between two sets"},
    {"ray",          "qq",  'q', ON_SETS,  call_ray,       "set1, set2",      "the squares from set1 through set2 to the edge"},
    {"offset",       "qnn", 'q', PT_DEPENDS_ON_DIRECTION, PT_SPAN_HERE, call_offset, "set, x, y", "the set moved x files to the right and y ranks up"},
    {"where",        "qb",  'q', DRAWN | PT_IS_LOOP, PT_SPAN_OWN, call_where, "set, test", "the squares of the set for which the test is true"},
    {"legal",        "b",   'n', DRAWN | PT_IS_LOOP, PT_SPAN_OWN, call_legal, "test",      "the number of legal next moves for which it is true"},
    {"origin",       "q",   'q', ON_PATHS, PT_SPAN_HERE, call_origin,    "set", "the squares on which its pieces began the game"},
    {"follow",       "q",   'q', ON_PATHS, PT_SPAN_HERE, call_follow,    "set", "where the pieces are that began on these squares"},
    {"piece_sum",    "n",   'n', ON_PATHS, PT_SPAN_OWN,  call_piece_sum, "x",   "the total of x over the moves of this piece so far"},
    {"seq",          "z",   'b', SEQUENCE,                 "step, ...",       "true if these moves or tests follow from this ply on"},
    {"repeat",       "xxx", 'b', SEQUENCE,                 "step, min, max",  "a step of seq() that is repeated min to max times"},
    {"gap",          "xx",  'b', SEQUENCE,                 "min, max",        "a step of seq() that skips min to max plies"},
    {"either_color", "y",   'b', ON_SETS,  NULL,           "test",            "the test, or the test with White and Black swapped"},
    {"mirror",       "y",   'b', ON_SETS,  NULL,           "test",            "the test, or the test on the other wing"},
    {"motif",        "N",   'b', DRAWN | PT_DEPENDS_ON_LINE | PT_STARTS_WITH_MOVE, PT_SPAN_HERE, call_motif, "NAME", "true if the motif begins here; see --list-motifs"},
    {0},
};
/* clang-format on */
