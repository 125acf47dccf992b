/* Seeded random games of each variant: the shortcuts for keys, FENs and searches give what a plain
 * look at every position gives, and every notation reads back what it wrote. */
#include "db_common.h"
#include "positions.h"

#include "notation/move_write.h"
#include "rules/zobrist.h"

enum {
    GAMES_EACH = 30,
    GAMES = GAMES_EACH * PT_VARIANTS,
    QUERIES = 200,
    MOST_PLIES = 120
};

static pt_game games[GAMES];

/* The first plies are among two moves, so that many games meet. Later ones prefer captures and
 * promotions, so that the material changes often. */
static pt_move choose_move(const pt_position *pos, const pt_move_list *list, size_t ply,
                           uint64_t *seed)
{
    pt_move move = list->moves[tap_below(seed, ply < 4 ? PT_MIN(list->count, 2) : list->count)];
    for (int i = 0; i < 3 && ply >= 4 && !pt_captured(pos, move) && !pt_move_promotion(move); i++)
        move = list->moves[tap_below(seed, list->count)];
    return move;
}

static void play_games(void)
{
    uint64_t seed = 18;
    for (size_t i = 0; i < GAMES; i++) {
        pt_game *game = &games[i];
        pt_position pos;
        pt_position_start(&pos, (pt_variant)(i % PT_VARIANTS));
        pt_game_clear(game);
        pt_game_set_start(game, &pos);
        pt_move_list list;
        for (pt_legal_moves(&pos, &list); list.count && game->plies < MOST_PLIES;
             pt_legal_moves(&pos, &list)) {
            pt_move move = choose_move(&pos, &list, game->plies, &seed);
            pt_game_add_move(game, move);
            pt_play(&pos, move);
        }
    }
}

static void expect_notations(const pt_position *pos, pt_move move)
{
    static const pt_notation notations[] = {PT_SAN, PT_COORDINATE, PT_UCI, PT_FIGURINE, PT_ICCF};
    for (size_t i = 0; i < PT_COUNT(notations); i++) {
        char text[PT_MOVE_SIZE];
        pt_position after = *pos;
        const char *end =
            pt_move_format_and_play(text, &after, move, &(pt_style){.notation = notations[i]});
        pt_move read = PT_NO_MOVE;
        pt_move_parse(pos, notations[i] == PT_ICCF ? &pt_iccf_numeric : &pt_english,
                      pt_text_between(text, end), &read);
        if (!EXPECT_INT(read, move))
            tap_note("%.*s", PT_TEXT_ARG(pt_text_between(text, end)));
    }
}

/* The writer of a whole line must agree with that of one position. */
static void expect_fen_lines(const pt_game *game, bool counters)
{
    pt_buffer lines = {0}, expected = {0};
    char *to = pt_buffer_reserve(&lines, (game->plies + 1) * PT_FEN_SIZE);
    REQUIRE(to);
    pt_buffer_commit(&lines,
                     pt_fen_lines_format(to, &game->start, game->moves, game->plies, counters));
    for (size_t ply = 0; ply <= game->plies; ply++) {
        pt_position pos;
        pt_game_position(game, ply, &pos);
        (counters ? pt_add_fen : pt_add_epd)(&expected, &pos);
        pt_buffer_add_char(&expected, '\n');
    }
    EXPECT(pt_text_equal(pt_buffer_text(&lines), pt_buffer_text(&expected)));
    pt_buffer_free(&lines);
    pt_buffer_free(&expected);
}

static void test_each_ply(void)
{
    size_t drops = 0, new_kings = 0;
    for (size_t i = 0; i < GAMES; i++) {
        pt_position pos = games[i].start;
        uint64_t placement = pt_placement_key(&pos);
        for (size_t ply = 0; ply < games[i].plies; ply++) {
            pt_move move = games[i].moves[ply];
            drops += pt_move_drop(move) != PT_NO_ROLE;
            new_kings += pt_move_promotion(move) == PT_KING;
            expect_notations(&pos, move);
            placement ^= pt_placement_change(&pos, move);
            pt_play(&pos, move);
            EXPECT(placement == pt_placement_key(&pos));

            char text[PT_FEN_SIZE + 1];
            *pt_fen_format(text, &pos) = '\0';
            pt_position read = position_in(pos.variant, text);
            EXPECT(pt_position_equal(&read, &pos));
        }
        expect_fen_lines(&games[i], false);
        expect_fen_lines(&games[i], true);
    }
    EXPECT(drops && new_kings);
    tap_report("moves and FENs are read back, and updated keys equal those computed anew");
}

typedef bool same_fn(const pt_position *a, const pt_position *b);

static bool has_same_material(const pt_position *a, const pt_position *b)
{
    pt_material first = pt_material_of(a), second = pt_material_of(b);
    return memcmp(&first, &second, sizeof first) == 0;
}

static bool has_same_pawns(const pt_position *a, const pt_position *b)
{
    return pt_pieces(a, PT_WHITE, PT_PAWN) == pt_pieces(b, PT_WHITE, PT_PAWN) &&
           pt_pieces(a, PT_BLACK, PT_PAWN) == pt_pieces(b, PT_BLACK, PT_PAWN);
}

static bool has_same_board_state(const pt_position *a, const pt_position *b)
{
    char first[PT_FEN_SIZE], second[PT_FEN_SIZE];
    return (a->variant == b->variant || (pt_is_chess(a->variant) && pt_is_chess(b->variant))) &&
           pt_occupied(a) == pt_occupied(b) &&
           pt_text_equal(pt_text_between(first, pt_epd_format(first, a)),
                         pt_text_between(second, pt_epd_format(second, b)));
}

static bool reaches(const pt_game *game, const pt_position *wanted, same_fn *is_same)
{
    pt_position pos = game->start;
    for (size_t ply = 0; !is_same(&pos, wanted); pt_play(&pos, game->moves[ply++]))
        if (ply == game->plies)
            return false;
    return true;
}

/* Searches by SELECTION, or if that is NULL for WANTED itself. Returns the number of games. */
static size_t expect_search(pt_db *db, pt_selection *selection, const pt_position *wanted,
                            same_fn *is_same)
{
    pt_db_search *search = NULL;
    REQUIRE(pt_db_search_new(db, selection ? NULL : wanted, selection, &search, NULL) == PT_OK);
    pt_db_hit hit;
    size_t count = 0;
    for (size_t i = 0; i < GAMES; i++) {
        if (!reaches(&games[i], wanted, is_same))
            continue;
        count++;
        if (EXPECT_INT(pt_db_search_next(search, &hit, NULL), PT_OK))
            EXPECT_INT(hit.id, i + 1);
    }
    EXPECT_INT(pt_db_search_next(search, &hit, NULL), PT_END);
    pt_db_search_free(search);
    pt_selection_free(selection);
    return count;
}

static void expect_searches(pt_db *db, const pt_position *pos)
{
    pt_position_totals totals = {0};
    EXPECT_INT(pt_db_totals(db, pos, NULL, &totals, NULL), PT_OK);
    EXPECT_INT(totals.all.games, expect_search(db, NULL, pos, has_same_board_state));
    pt_position_totals_free(&totals);

    pt_buffer text = {0};
    pt_material material = pt_material_of(pos);
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        for (pt_role role = PT_PAWN; role <= PT_KING; role++)
            pt_buffer_printf(&text, "%c%u", pt_role_letter(role), material.pieces[color][role]);
        pt_buffer_add_string(&text, color == PT_WHITE ? " v " : "");
    }
    if (material.pieces[PT_WHITE][PT_KING] < 2 && material.pieces[PT_BLACK][PT_KING] < 2)
        expect_search(db, select_by(PT_BY_MATERIAL, pt_buffer_string(&text), false), pos,
                      has_same_material);

    pt_position board = *pos;
    pt_position_set_variant(&board, PT_CHESS);
    for (pt_bitboard others = pt_occupied(pos) & ~pos->by_role[PT_PAWN]; others;)
        pt_put_piece(&board, pt_pop_lsb(&others), PT_WHITE, PT_NO_ROLE);
    board.ep_square = PT_NO_SQUARE;
    board.castling = 0;
    text.size = 0;
    pt_add_epd(&text, &board);
    expect_search(db, select_by(PT_BY_PAWNS, pt_buffer_string(&text), false), pos, has_same_pawns);
    pt_buffer_free(&text);
}

static void test_searches(void)
{
    const pt_db_options options = {.memory = 32 << 20, .threads = 1, .keep_duplicates = true};
    REQUIRE(change_database("variants.db", (db_run){options, .games = games, .count = GAMES}) ==
            PT_OK);
    EXPECT_INT(verified_games("variants.db"), GAMES);
    pt_db *db = NULL;
    REQUIRE(pt_db_open("variants.db", &db, NULL) == PT_OK);
    uint64_t seed = 1;
    for (size_t i = 0; i < QUERIES; i++) {
        const pt_game *game = &games[i % GAMES];
        pt_position pos;
        pt_game_position(game, i < PT_VARIANTS ? 0 : tap_below(&seed, game->plies + 1), &pos);
        uint64_t failures = tap.failures;
        expect_searches(db, &pos);
        pt_text fen = fen_of(&pos);
        if (tap.failures > failures)
            tap_note("in %s %.*s", pt_variant_name(pos.variant), PT_TEXT_ARG(fen));
    }
    pt_db_close(db);
    tap_report("searches by position, material and pawns find the games that a plain scan finds");
}

int main(void)
{
    enter_scratch_folder();
    play_games();
    test_each_ply();
    test_searches();
    for (size_t i = 0; i < GAMES; i++)
        pt_game_free(&games[i]);
    leave_scratch_folder();
    return tap_finish();
}
