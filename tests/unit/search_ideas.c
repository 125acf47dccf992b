/* Holds the sets of squares, the sequences and the symmetries against plain, slow versions on
 * random games. */
#include "random_game.h"

#include "select/columns.h"
#include "select/selection.h"
#include "select/square_sets.h"

enum {
    GAMES = 40,
    MAX_PLIES = 160
};

static pt_game games[GAMES];
static pt_position positions[GAMES][MAX_PLIES + 1];
static pt_evaluator evaluator;

static void make_games(void)
{
    uint64_t seed = 20;
    for (size_t i = 0; i < GAMES; i++) {
        do
            random_game(&games[i], &seed);
        while (games[i].start.variant == PT_SHATRANJ);
        for (size_t ply = 0; ply <= games[i].plies; ply++)
            pt_game_position(&games[i], ply, &positions[i][ply]);
    }
}

static int file_of(pt_square square)
{
    return (int)square % 8;
}

static int rank_of(pt_square square)
{
    return (int)square / 8;
}

/* Whether MIDDLE lies strictly between A and B on a rank, a file or a diagonal. */
static bool lies_between(pt_square a, pt_square middle, pt_square b)
{
    int x = file_of(b) - file_of(a);
    int y = rank_of(b) - rank_of(a);
    int steps = !x || !y || abs(x) == abs(y) ? PT_MAX(abs(x), abs(y)) : 0;
    for (int i = 1; i < steps; i++)
        if ((int)middle == (int)a + i * (x / steps + 8 * (y / steps)))
            return true;
    return false;
}

/* Whether the piece on FROM would attack TO on an empty board. */
static bool aims_at(const pt_position *pos, pt_square from, pt_square to)
{
    int x = abs(file_of(to) - file_of(from));
    int y = rank_of(to) - rank_of(from);
    bool straight = !x != !y;
    bool diagonal = x && x == abs(y);
    const bool by_role[PT_ROLES] = {false,
                                    x == 1 && y == (pt_color_at(pos, from) ? -1 : 1),
                                    x * abs(y) == 2,
                                    diagonal,
                                    straight,
                                    straight || diagonal,
                                    PT_MAX(x, abs(y)) == 1};
    return by_role[pt_role_at(pos, from)];
}

static pt_bitboard blockers(const pt_position *pos, pt_square from, pt_square to)
{
    pt_bitboard found = 0;
    for (pt_square square = 0; square < 64; square++)
        if (pt_role_at(pos, square) && lies_between(from, square, to))
            found |= pt_bit(square);
    return found;
}

typedef struct slow_sets {
    pt_bitboard attacks, attackers, xray, pinned, between, ray, attacked[2];
} slow_sets;

static void add_pair(slow_sets *slow, const pt_position *pos, pt_bitboard a, pt_bitboard b,
                     pt_square from, pt_square to)
{
    bool in_a = a >> from & 1;
    bool in_b = b >> to & 1;
    for (pt_square other = 0; in_a && in_b && other < 64; other++) {
        slow->between |= lies_between(from, other, to) ? pt_bit(other) : 0;
        if (lies_between(from, to, other))
            slow->ray |= pt_bit(other) | pt_bit(to);
    }
    if (!aims_at(pos, from, to))
        return;
    pt_bitboard in_way = blockers(pos, from, to);
    pt_color color = pt_color_at(pos, from);
    if (!in_way) {
        slow->attacked[color] |= pt_bit(to);
        slow->attacks |= in_a ? pt_bit(to) : 0;
        slow->attackers |= in_b ? pt_bit(from) : 0;
    } else if (in_a && !pt_more_than_one(in_way)) {
        pt_bitboard enemies = pos->by_color[pt_opponent(color)];
        slow->xray |= in_way & b ? pt_bit(to) : 0;
        slow->pinned |= in_b && (enemies >> to & 1) ? in_way & enemies : 0;
    }
}

static void sets_match_geometry(void)
{
    uint64_t seed = 1;
    for (size_t round = 0; round < 400; round++) {
        const pt_position *pos =
            &positions[round % GAMES][tap_below(&seed, games[round % GAMES].plies + 1)];
        pt_bitboard a = tap_random(&seed);
        pt_bitboard b = tap_random(&seed);
        for (size_t i = 0; i < round % 4; i++)
            a &= tap_random(&seed);
        int x = (int)tap_below(&seed, 17) - 8;
        int y = (int)tap_below(&seed, 17) - 8;
        slow_sets slow = {0};
        pt_bitboard shifted = 0;
        int value = 0;
        for (pt_square from = 0; from < 64; from++) {
            for (pt_square to = 0; to < 64; to++) {
                add_pair(&slow, pos, a, b, from, to);
                if (file_of(to) == file_of(from) + x && rank_of(to) == rank_of(from) + y)
                    shifted |= (a >> from & 1) << to;
            }
            value += a >> from & 1 ? "0133590"[pt_role_at(pos, from)] - '0' : 0;
        }
        pt_bitboard hanging = (pos->by_color[0] & slow.attacked[1] & ~slow.attacked[0]) |
                              (pos->by_color[1] & slow.attacked[0] & ~slow.attacked[1]);
        EXPECT(pt_set_attacks(pos, a) == slow.attacks);
        EXPECT(pt_set_attackers(pos, b) == slow.attackers);
        EXPECT(pt_set_xray(pos, a, b) == slow.xray);
        EXPECT(pt_set_pinned(pos, a, b) == slow.pinned);
        EXPECT(pt_set_lines(pt_between, a, b) == slow.between);
        EXPECT((pt_set_lines(pt_ray, a, b) & ~b) == ((slow.ray | slow.between) & ~b));
        EXPECT(pt_set_hanging(pos, b) == (hanging & b & ~pos->by_role[PT_KING]));
        EXPECT(pt_shift_squares(a, x, y) == shifted);
        EXPECT_INT(pt_set_value(pos, a), value);
    }
}

static pt_columns compile_list(const char *source)
{
    pt_columns columns = {0};
    pt_error error;
    if (pt_columns_add(&columns, pt_text_of(source), 0, NULL, &error) != PT_OK)
        tap_bail_out(error.message, source, 0);
    return columns;
}

/* The values at all plies of GAME, as whole numbers. A missing value is 0. */
static void evaluate(const pt_columns *columns, size_t index, const pt_game *game, int *values)
{
    pt_evaluator_start(&evaluator, game, NULL);
    for (size_t ply = 0; ply <= game->plies; ply++) {
        pt_evaluator_seek(&evaluator, ply);
        const pt_cell *cell = &pt_columns_cells(columns, &evaluator)[index];
        values[ply] = cell->kind == PT_CELL_BOOLEAN   ? cell->boolean
                      : cell->kind == PT_CELL_INTEGER ? (int)cell->integer
                      : cell->kind == PT_CELL_TRIMMED ? (int)cell->decimal
                                                      : 0;
    }
}

static void expect_same_values(const char *source, const int *actual, const int *expected,
                               size_t plies)
{
    if (!EXPECT(memcmp(actual, expected, (plies + 1) * sizeof *actual) == 0))
        tap_note("%s", source);
}

static void functions_match_longer_forms(void)
{
    static const char *const pairs[] = {
        "size(where('A', attacks(it) & 'a')), size(attackers('a') & 'A')",
        "size(~'A' ^ 'Pp' | 'K' & 'e1'), 64 - count('NBRQK p') + count('Ke1')",
        "size(own('P5-7')), if(turn == 'black', count('P5-7'), count('p2-4'))",
        "size(enemy('n')), if(turn == 'black', count('n'), count('N'))",
        "size(anywhere('Pa2 Pb3') & offset('P', 1, 1)), size('P' & offset('P', 1, 1))",
        "not anywhere('K[a] k[a]'), not ray('K', offset('K', 0, 1) | offset('K', 0, -1)) & 'k'",
        "seq('RxN'), piece == 'R' and captured == 'N'",
        "seq('...A+ K-'), mover == 'black' and check and next(piece == 'K' and not captured)",
        "seq('O-O'), castle == 'short'",
        "seq('P='), not missing(promotion)",
    };
    for (size_t i = 0; i < PT_COUNT(pairs); i++) {
        pt_columns columns = compile_list(pairs[i]);
        for (size_t n = 0; n < GAMES; n++) {
            int values[2][MAX_PLIES + 1] = {{0}};
            evaluate(&columns, 0, &games[n], values[0]);
            evaluate(&columns, 1, &games[n], values[1]);
            expect_same_values(pairs[i], values[0], values[1], games[n].plies);
        }
        pt_columns_free(&columns);
    }
}

/* The later columns would see it if legal() left a trial move behind. */
static void legal_matches_playing_each_move(void)
{
    pt_columns columns = compile_list("last(pieces), legal(check and captured), next(pieces)");
    for (size_t n = 0; n < GAMES; n += 2) {
        int values[2][MAX_PLIES + 1] = {{0}};
        evaluate(&columns, 1, &games[n], values[0]);
        evaluate(&columns, 2, &games[n], values[1]);
        for (size_t ply = 0; ply < games[n].plies; ply++) {
            const pt_position *pos = &positions[n][ply];
            pt_move_list list;
            pt_legal_moves(pos, &list);
            int count = 0;
            for (size_t i = 0; i < list.count; i++) {
                pt_position after = *pos;
                pt_play(&after, list.moves[i]);
                count += pt_checkers(&after) && pt_captured(pos, list.moves[i]);
            }
            EXPECT_INT(values[0][ply], count);
            EXPECT_INT(values[1][ply], pt_popcount(pt_occupied(pos + 1)));
        }
    }
    pt_columns_free(&columns);
}

static void paths_match_tracing_back(void)
{
    pt_columns columns =
        compile_list("piece_sum(ply), size(origin(to) & '[a-d]'), follow(origin(to)) == to");
    for (size_t n = 0; n < GAMES; n++) {
        int values[3][MAX_PLIES + 1] = {{0}};
        for (size_t i = 0; i < 3; i++)
            evaluate(&columns, i, &games[n], values[i]);
        for (size_t ply = 1; ply <= games[n].plies; ply++) {
            pt_square square = pt_landing_square(games[n].moves[ply - 1]);
            size_t sum = 0;
            for (size_t back = ply; back; back--) {
                pt_move move = games[n].moves[back - 1];
                if (pt_landing_square(move) == square) {
                    sum += back;
                    square = pt_move_from(move);
                } else if (pt_move_kind(move) == PT_MOVE_CASTLE &&
                           pt_castle_rook_target(move) == square) {
                    square = pt_move_to(move);
                }
            }
            EXPECT_INT(values[0][ply], sum);
            EXPECT_INT(values[1][ply], file_of(square) < 4);
            EXPECT(values[2][ply]);
        }
    }
    pt_columns_free(&columns);
}

/* A random step, and for each two plies whether it can take the game from the first to the second.
 * Bit END of ENDS[START] says so. */
enum {
    SHORT_GAME = 40
};

typedef struct step {
    char text[1024];
    uint64_t ends[SHORT_GAME + 2];
} step;

static uint64_t ends_after(const step *next, uint64_t starts)
{
    uint64_t ends = 0;
    while (starts)
        ends |= next->ends[pt_pop_lsb(&starts)];
    return ends;
}

static step plain_step(const pt_game *game, const pt_position *line, uint64_t *seed)
{
    static const char *const texts[] = {"true", "'P'", "not captured", "'A5'", "'...A'"};
    size_t kind = tap_below(seed, PT_COUNT(texts));
    step made = {0};
    snprintf(made.text, sizeof made.text, "%s", texts[kind]);
    made.ends[0] = kind == 0 || kind == 2 ? 2 : 0;
    for (size_t ply = 1; ply <= game->plies; ply++) {
        const pt_position *pos = &line[ply - 1];
        pt_move move = game->moves[ply - 1];
        const bool fits[] = {true, pt_moved_role(pos, move) == PT_PAWN, !pt_captured(pos, move),
                             rank_of(pt_move_to(move)) == 4, pos->turn == PT_BLACK};
        made.ends[ply] = (uint64_t)fits[kind] << (ply + 1);
    }
    return made;
}

/* Joins A and B by seq() or "or", or repeats A followed by B. A never matches no ply, so it can be
 * repeated without a limit. */
static step joined_step(const step *a, const step *b, uint64_t *seed)
{
    size_t kind = tap_below(seed, 4);
    size_t least = tap_below(seed, 3);
    size_t most = tap_below(seed, 3) ? least + 1 + tap_below(seed, 2) : PT_MAX_PLIES;
    step made = {0};
    if (kind < 2)
        snprintf(made.text, sizeof made.text, kind ? "(%.490s or %.490s)" : "seq(%.490s, %.490s)",
                 a->text, b->text);
    else
        snprintf(made.text, sizeof made.text, "seq(repeat(%.470s, %zu, %zu), %.470s)", a->text,
                 least, most, b->text);
    for (size_t start = 0; start < SHORT_GAME + 2; start++) {
        uint64_t reached = pt_bit((pt_square)start);
        if (kind < 2)
            made.ends[start] =
                kind ? a->ends[start] | b->ends[start] : ends_after(b, a->ends[start]);
        for (size_t i = 0; kind >= 2 && i <= most && reached; i++, reached = ends_after(a, reached))
            made.ends[start] |= i >= least ? ends_after(b, reached) : 0;
    }
    return made;
}

static pt_status note_hit(void *values, pt_evaluator *eval, pt_hit hit)
{
    (void)eval;
    ((int *)values)[hit.ply] = 1;
    return PT_OK;
}

/* A selection, unlike a column, skips plies by the targets of their moves. */
static void select_plies(const char *source, pt_selection_options options, const pt_game *game,
                         int *values)
{
    options.last_ply = PT_MAX_PLIES;
    pt_selection *selection = pt_selection_new(&options);
    pt_error error;
    if (pt_selection_add(selection, PT_BY_EXPRESSION, pt_text_of(source), &error) != PT_OK ||
        pt_selection_finish(selection, &error) != PT_OK)
        tap_bail_out(error.message, source, 0);
    memset(values, 0, (MAX_PLIES + 1) * sizeof *values);
    pt_material_signature signature = pt_material_signature_of(game);
    pt_evaluator_start(&evaluator, game, NULL);
    if (pt_selection_allows_signature(selection, &signature) &&
        pt_selection_matches(selection, &evaluator))
        pt_selection_each_hit(selection, &evaluator, note_hit, values);
    pt_selection_free(selection);
}

static void sequences_match_their_definition(void)
{
    uint64_t seed = 2;
    for (size_t round = 0; round < 600; round++) {
        pt_game game = games[round % GAMES];
        game.plies = PT_MIN(game.plies, SHORT_GAME);
        step steps[8];
        for (size_t i = 0; i < PT_COUNT(steps); i++)
            steps[i] = plain_step(&game, positions[round % GAMES], &seed);
        for (size_t count = 2 + round % 7; count > 1; count--) {
            size_t i = tap_below(&seed, count - 1);
            steps[i] = joined_step(&steps[i], &steps[count - 1], &seed);
        }
        char source[1100];
        snprintf(source, sizeof source, "seq(%s)", steps[0].text);
        int values[2][MAX_PLIES + 1] = {{0}};
        select_plies(source, (pt_selection_options){0}, &game, values[0]);
        for (size_t ply = 0; ply <= game.plies; ply++)
            values[1][ply] = steps[0].ends[ply] != 0;
        expect_same_values(source, values[0], values[1], game.plies);
    }
}

/* Flips GAME from top to bottom with the colours swapped, or from left to right. */
static void flip_game(pt_game *flipped, const pt_game *game, bool mirrors)
{
    pt_game_copy(flipped, game);
    flipped->annotation_count = 0;
    for (pt_square square = 0; mirrors && square < 64; square++)
        pt_put_piece(&flipped->start, square ^ 7, pt_color_at(&game->start, square),
                     pt_role_at(&game->start, square));
    if (!mirrors)
        pt_position_swap_colors(&flipped->start);
    for (size_t i = 0; i < game->plies; i++) {
        /* No castling is the mirror image of another. */
        if (mirrors && pt_move_kind(game->moves[i]) == PT_MOVE_CASTLE)
            flipped->plies = PT_MIN(flipped->plies, i);
        flipped->moves[i] ^= mirrors ? pt_move_of(7, 7, 0) : pt_move_of(56, 56, 0);
    }
}

static void symmetries_match_the_flipped_game(void)
{
    static const char *const sources[] = {
        "attacks(to) & 'p[a-c]'",
        "prev(from) & '[a1-c4]' and own('N[a-c]') & '[1-3]'",
        "seq('1. Pb', 'A6' or 'Nc') or seq('K7 Ah')",
        "offset('K', 1, 1) & 'P'",
        "anywhere('Pa2 pa3 Pb3') and to >= 'f1'",
        "san ~ '^[ab]x|^Nc' or uci ~ '^g2'",
        "pinned('BRQ', enemy('A[e-h]')) | hanging('a') & follow('b8')",
    };
    pt_game flipped = {0};
    for (size_t round = 0; round < 2 * GAMES * PT_COUNT(sources); round++) {
        bool mirrors = round % 2;
        const char *source = sources[round / 2 % PT_COUNT(sources)];
        const pt_game *game = &games[round / 2 / PT_COUNT(sources)];
        int values[3][MAX_PLIES + 1] = {{0}};
        flip_game(&flipped, game, mirrors);
        select_plies(source, (pt_selection_options){0}, game, values[0]);
        select_plies(source, (pt_selection_options){0}, &flipped, values[1]);
        for (size_t ply = 0; ply <= flipped.plies; ply++)
            values[0][ply] |= values[1][ply];
        select_plies(source, (pt_selection_options){.either_color = !mirrors, .mirror = mirrors},
                     game, values[2]);
        expect_same_values(source, values[2], values[0], flipped.plies - (flipped.plies > 0));
    }
    pt_game_free(&flipped);
}

int main(void)
{
    make_games();
    tap_run("the sets of squares agree with the geometry of the board", sets_match_geometry);
    tap_run("functions agree with longer ways to say the same", functions_match_longer_forms);
    tap_run("legal() agrees with playing each move", legal_matches_playing_each_move);
    tap_run("a piece is followed as by tracing its moves back", paths_match_tracing_back);
    tap_run("random sequences match as they are defined", sequences_match_their_definition);
    tap_run("a symmetry finds what the flipped game has", symmetries_match_the_flipped_game);
    for (size_t i = 0; i < GAMES; i++)
        pt_game_free(&games[i]);
    pt_evaluator_free(&evaluator);
    return tap_finish();
}
