/* The summaries, the material signatures and the index of tags decide most games without reading
 * them. Their answers must be those of running the selection on each game, also after edits. */
#include "db_common.h"

#include "db/sqlite.h"
#include "select/index_conditions.h"
#include "select/ratings.h"

enum {
    SHORT_GAMES = 4500, /* more than one window of listed_games.c */
    LONG_GAMES = 250,
    GAMES = SHORT_GAMES + LONG_GAMES,
    GAMES_OF_ONE_DAY = 1100, /* so that whole blocks of summaries are skipped */
    QUERIES = 50
};

static pt_game games[GAMES];
static bool is_deleted[GAMES];
static const pt_db_options options = {.memory = 64 << 20, .threads = 1, .keep_duplicates = true};

/* Returns one of the VALUES, which are separated by "|". */
static pt_text one_of(const char *values, uint64_t *seed)
{
    size_t count = 1;
    for (const char *c = values; *c; c++)
        count += *c == '|';
    pt_text value = {0};
    pt_text rest = pt_text_of(values);
    for (size_t skips = 1 + tap_below(seed, count); skips; skips--)
        REQUIRE(pt_text_split(&rest, '|', &value));
    return value;
}

static void set_odd_tags(pt_game *game, uint64_t *seed)
{
    static const char *const tags[][2] = {
        {"White", "Fish|Fish dev|Tal, M|Keres|?"},
        {"Black", "Fish|Fish dev|Tal, M||Euwe"},
        {"Event", "Open|Rated Correspondence game|Reykjavik Open|?"},
        {"Site", "https://lichess.org/abcdefgh|Bled"},
        {"WhiteElo", "2700|2500|2499|1820 (FIDE)|?|0|9000|70000|U1800|1601"},
        {"BlackElo", "2650|2500|2501||1,800|-|10692|1598"},
        {"Date", "2015.01.01|2014.12.31|2015.??.??|????.??.??|2015.02.30|9.3.2021|March 1999|"
                 "1999.??.05|0999.01.01|1999.06.??|2031.01.01"},
        {"UTCDate", "|2024.05.06|????.05.06|2014.13.01"},
        {"TimeControl", "|-|15+0|60+0|180+2|90+30|600+5|40/7200:3600|1/86400|?|5 min"},
        {"WhiteTimeControl", "|||||||60"},
    };
    for (size_t i = 0; i < PT_COUNT(tags); i++)
        pt_game_set_tag(game, pt_text_of(tags[i][0]), one_of(tags[i][1], seed));
    REQUIRE(pt_game_set_result(game, one_of("1-0|0-1|1/2-1/2|1-0|0-1|*|0-0|1/2-0", seed)));
}

/* Most long games capture and promote to a queen whenever they can, so that they reach endings. */
static pt_move choose_move(const pt_position *pos, const pt_move_list *list, uint64_t *seed)
{
    size_t first = tap_below(seed, list->count);
    for (size_t i = 0; i < list->count && first % 8; i++) {
        pt_move move = list->moves[(first + i) % list->count];
        pt_role promotion = pt_move_promotion(move);
        if (promotion ? promotion == PT_QUEEN : pt_captured(pos, move) != PT_NO_ROLE)
            return move;
    }
    return list->moves[first];
}

static void make_game(pt_game *game, bool is_long, uint64_t *seed)
{
    pt_game_clear(game);
    pt_position_start(&game->start, PT_CHESS);
    if (tap_below(seed, 8) == 0) {
        random_start(game, seed);
    } else if (is_long && tap_below(seed, 6) == 0) {
        pt_position start;
        pt_position_start(&start, (pt_variant)tap_below(seed, PT_VARIANTS));
        pt_game_set_start(game, &start);
    }
    pt_position pos = game->start;
    pt_move_list list;
    for (size_t plies = tap_below(seed, is_long ? 200 : 4); game->plies < plies;) {
        pt_legal_moves(&pos, &list);
        if (list.count == 0)
            break;
        pt_move move = is_long ? choose_move(&pos, &list, seed)
                               : list.moves[tap_below(seed, PT_MIN(list.count, 3))];
        pt_game_add_move(game, move);
        pt_play(&pos, move);
    }
    set_odd_tags(game, seed);
    REQUIRE(!game->failed);
}

static void add_option(pt_selection *selection, pt_criterion criterion, pt_text value)
{
    REQUIRE(pt_selection_add(selection, criterion, value, NULL) == PT_OK);
}

static void add_tag_option(pt_selection *selection, uint64_t *seed)
{
    static const struct {
        pt_criterion criterion;
        const char *values;
    } choices[] = {
        {PT_BY_PLAYER, "Fish|Tal|Euwe"},
        {PT_BY_WHITE, "Fish|Keres"},
        {PT_BY_BLACK, "Tal|Fish dev"},
        {PT_BY_EVENT, "open|rated"},
        {PT_BY_SITE, "bled"},
        {PT_BY_SINCE, "2015|2015-02-15|1999-06-30|2024-05"},
        {PT_BY_UNTIL, "2014|2015-01-01|1999-01|1000"},
        {PT_BY_RESULT, "1-0|*|0-0,0-1|1/2-0|1/2-1/2"},
        {PT_BY_MIN_ELO, "2500|2501|0|1600"},
        {PT_BY_MAX_ELO, "2500|2650|99999"},
        {PT_BY_EXPRESSION, "speed == \"blitz\" or speed == \"correspondence\"|speed == \"bullet\"|"
                           "speed in [\"ultrabullet\", \"rapid\"]|not (speed == \"classical\")"},
        {PT_BY_EXPRESSION, "elo >= 1600 and elo < 1800 or elo >= 2500|not elo|min_elo < 2000|"
                           "max_elo % 2 == 1|elo > year|elo_diff > 0 and year > 2000"},
        {PT_BY_EXPRESSION, "month == 5|date ~ \"-01$\"|not year|result == \"1-0\"|plies > 1"},
    };
    size_t i = tap_below(seed, PT_COUNT(choices));
    add_option(selection, choices[i].criterion, one_of(choices[i].values, seed));
}

/* The material is that of some position, so that the search finds games. */
static void add_board_option(pt_selection *selection, uint64_t *seed)
{
    const pt_game *game = &games[SHORT_GAMES + tap_below(seed, LONG_GAMES)];
    pt_position pos;
    pt_game_position(game, game->plies - tap_below(seed, game->plies / 2 + 1), &pos);
    pt_material material = pt_material_of(&pos);
    pt_buffer text = {0};
    pt_add_material(&text, &material);
    if (tap_below(seed, 2) && pt_popcount(pos.by_role[PT_KING]) <= 2)
        add_option(selection, PT_BY_MATERIAL, pt_buffer_text(&text));
    else if (tap_below(seed, 3))
        add_option(selection, PT_BY_MATERIAL,
                   one_of("KRP* v KR?P*|KQ2+R*B*N*P* v KQ*R*B*N*P*|KQP* v KP*|P* v P*|"
                          "KQ*R*B*N3+P* v K?Q*R*B*N*P*|KR*B*N*P* v KQR*B*N*P*",
                          seed));
    else
        add_option(selection, PT_BY_PATTERN, one_of("Qa8|Pe4 pe5|Kd4", seed));
    pt_buffer_free(&text);
}

static pt_selection *random_selection(bool has_board, uint64_t *seed)
{
    pt_selection *selection = pt_selection_new(
        &(pt_selection_options){.either_color = tap_below(seed, 4) == 0,
                                .min_plies = tap_below(seed, 8) == 0 ? 4 : 1,
                                .last_ply = tap_below(seed, 8) == 0 ? 60 : PT_MAX_PLIES});
    REQUIRE(selection);
    if (has_board)
        add_board_option(selection, seed);
    for (size_t count = !has_board + tap_below(seed, has_board ? 2 : 3); count; count--)
        add_tag_option(selection, seed);
    return selection;
}

/* POS may be NULL, which every game reaches. */
static bool reaches(const pt_game *game, const pt_position *pos, pt_move *move)
{
    pt_position now = game->start;
    for (size_t ply = 0; pos; pt_play(&now, game->moves[ply++])) {
        *move = ply < game->plies ? game->moves[ply] : PT_NO_MOVE;
        if (pt_position_equal(&now, pos))
            return true;
        if (ply == game->plies)
            return false;
    }
    return true;
}

static void count_game(pt_position_totals *totals, uint64_t id, pt_color turn, pt_move move,
                       const pt_evaluator *with_player)
{
    const pt_game *game = &games[id - 1];
    REQUIRE(pt_position_totals_add(totals, &(pt_move_totals){
                                               .move = move,
                                               .last_year = pt_game_date(game).year,
                                               .games = 1,
                                               .white = game->result == PT_WHITE_WINS,
                                               .draws = game->result == PT_DRAW,
                                               .black = game->result == PT_BLACK_WINS,
                                               .rating_sum = pt_game_rating(game, turn),
                                               .rated = pt_game_rating(game, turn) > 0,
                                               .first_id = id,
                                           }));
    pt_color side = PT_WHITE;
    unsigned half_points[2];
    if (with_player && pt_evaluator_side(with_player, &side) &&
        pt_game_half_points(game, half_points))
        REQUIRE(pt_position_totals_add_side(totals, move, half_points[side]));
}

static void expect_totals(pt_db *db, const pt_position *pos, const pt_selection *selection,
                          const pt_position_totals *wanted)
{
    pt_position_totals got = {0};
    EXPECT_INT(pt_db_totals(db, pos, selection, &got, NULL), PT_OK);
    EXPECT_INT(got.count, wanted->count);
    for (size_t i = 0; i < PT_MIN(got.count, wanted->count); i++) {
        const pt_move_totals *a = &got.moves[i];
        const pt_move_totals *b = &wanted->moves[i];
        EXPECT(a->move == b->move && a->games == b->games && a->white == b->white &&
               a->draws == b->draws && a->black == b->black && a->rated == b->rated &&
               a->rating_sum == b->rating_sum && a->last_year == b->last_year &&
               a->first_id == b->first_id);
        pt_side_totals x = pt_position_totals_side(&got, a->move);
        pt_side_totals y = pt_position_totals_side(wanted, a->move);
        EXPECT(x.finished == y.finished && x.half_points == y.half_points && x.wins == y.wins);
    }
    pt_position_totals_free(&got);
}

static void expect_hit(pt_db_search *search, uint64_t id, pt_move move)
{
    const pt_game *game = &games[id - 1];
    pt_db_hit hit;
    pt_date date;
    pt_date wanted = pt_game_date(game);
    REQUIRE(pt_db_search_next(search, &hit, NULL) == PT_OK && hit.id == id);
    EXPECT(hit.move == move && hit.result == game->result &&
           hit.ratings == pt_game_rating(game, PT_WHITE) + pt_game_rating(game, PT_BLACK));
    EXPECT(pt_db_search_date(search, &date, NULL) == PT_OK &&
           memcmp(&date, &wanted, sizeof date) == 0);
}

/* Compares the hits, the count and the totals with a test of each game. Returns the count. */
static uint64_t expect_answers(pt_db *db, const pt_position *pos, const pt_selection *selection)
{
    pt_position_totals wanted = {0};
    pt_evaluator evaluator = {0};
    pt_db_search *search = NULL;
    REQUIRE(pt_db_search_new(db, pos, selection, &search, NULL) == PT_OK);
    pt_db_search_skip_plies(search);
    for (size_t i = 0; i < GAMES; i++) {
        pt_move move = PT_NO_MOVE;
        REQUIRE(pt_evaluator_start(&evaluator, &games[i], NULL));
        if (is_deleted[i] || !reaches(&games[i], pos, &move) ||
            !pt_selection_matches(selection, &evaluator))
            continue;
        expect_hit(search, i + 1, move);
        count_game(&wanted, i + 1, pos ? pos->turn : PT_WHITE, move,
                   pt_selection_has(selection, PT_BY_PLAYER) ? &evaluator : NULL);
        if (i % 100 == 0)
            pt_db_search_pause(search);
    }
    EXPECT_INT(pt_db_search_next(search, &(pt_db_hit){0}, NULL), PT_END);
    pt_db_search_free(search);
    uint64_t count = 0;
    EXPECT_INT(pt_db_count(db, pos, pos != NULL, selection, &count, NULL), PT_OK);
    EXPECT_INT(count, wanted.all.games);
    if (pos)
        expect_totals(db, pos, selection, &wanted);
    pt_position_totals_free(&wanted);
    pt_evaluator_free(&evaluator);
    return count;
}

static void ask_at_random(uint64_t seed)
{
    pt_db *db = NULL;
    REQUIRE(pt_db_open("games.db", &db, NULL) == PT_OK);
    size_t with_games[2] = {0, 0};
    for (size_t i = 0; i < 2 * (size_t)QUERIES; i++) {
        bool has_board = i % 2;
        const pt_game *game = &games[tap_below(&seed, SHORT_GAMES)];
        pt_position pos;
        pt_game_position(game, has_board ? 0 : tap_below(&seed, game->plies + 1), &pos);
        pt_selection *selection = random_selection(has_board, &seed);
        bool has_position = tap_below(&seed, 4) >= (has_board ? 3 : 1);
        pt_db_cache_rejected(db, i % 3 ? selection : NULL);
        with_games[has_board] += expect_answers(db, has_position ? &pos : NULL, selection) > 0;
        pt_selection_free(selection);
    }
    EXPECT(with_games[0] > QUERIES / 2 && with_games[1] > QUERIES / 2);
    pt_db_close(db);
}

static void agrees_when_new(void)
{
    ask_at_random(1948);
}

static int forbid_games(void *context, int action, const char *table, const char *column,
                        const char *database, const char *trigger)
{
    (void)context, (void)column, (void)database, (void)trigger;
    return action == SQLITE_READ && strcmp(table, "pt_row") == 0 ? SQLITE_DENY : SQLITE_OK;
}

static void reads_no_game(void)
{
    pt_db *db = NULL;
    REQUIRE(pt_db_open("games.db", &db, NULL) == PT_OK);
    sqlite3_set_authorizer(pt_db_handle(db), forbid_games, NULL);
    pt_position start;
    pt_position_start(&start, PT_CHESS);
    pt_selection *selection = select_by(PT_BY_MAX_ELO, "2600", false);
    add_option(selection, PT_BY_SINCE, PT_TEXT("2015"));
    add_option(selection, PT_BY_EVENT, PT_TEXT("open"));
    add_option(selection, PT_BY_EXPRESSION, PT_TEXT("elo >= 1600 and elo < 1800 or elo >= 2500"));
    EXPECT(expect_answers(db, &start, selection) > 0);

    /* The index does not have the site, so that shows that reading a game would have failed. */
    add_option(selection, PT_BY_SITE, PT_TEXT("Bled"));
    EXPECT(pt_db_count(db, &start, 1, selection, &(uint64_t){0}, NULL) != PT_OK);
    pt_selection_free(selection);
    pt_db_close(db);
}

static void agrees_after_edits(void)
{
    uint64_t seed = 1951;
    pt_db_writer *writer = NULL;
    REQUIRE(pt_db_writer_open("games.db", false, &options, &writer, NULL) == PT_OK);
    pt_selection *deleted = select_by(PT_BY_EXPRESSION, "id % 500 < 2", false);
    EXPECT_INT(pt_db_writer_delete(writer, deleted, NULL), PT_OK);
    pt_selection_free(deleted);
    for (size_t i = 0; i < GAMES; i++)
        is_deleted[i] = (i + 1) % 500 < 2;
    pt_db_encoder encoder = {0};
    pt_buffer encoded = {0};
    for (size_t i = 7; i < GAMES; i += 233, encoded.size = 0) {
        make_game(&games[i], i % 2, &seed);
        pt_db_encode(&encoder, &games[i], &encoded);
        EXPECT_INT(pt_db_writer_replace(writer, i + 1, pt_buffer_text(&encoded), NULL), PT_OK);
    }
    pt_db_encoder_free(&encoder);
    pt_buffer_free(&encoded);
    EXPECT_INT(pt_db_writer_commit(writer, &(pt_db_changes){0}, NULL), PT_OK);
    pt_db_writer_close(writer);
    EXPECT_INT(verified_games("games.db"), GAMES - 19);
    ask_at_random(seed);
}

int main(void)
{
    uint64_t seed = 1946;
    for (size_t i = 0; i < GAMES; i++)
        make_game(&games[i], i >= SHORT_GAMES, &seed);
    for (size_t i = 0; i < GAMES_OF_ONE_DAY; i++)
        pt_game_set_tag(&games[i], PT_TEXT("Date"), PT_TEXT("2014.12.31"));
    enter_scratch_folder();
    REQUIRE(change_database("games.db",
                            (db_run){.options = options, .games = games, .count = GAMES}) == PT_OK);
    tap_run("filters give the games and the totals that testing each game gives", agrees_when_new);
    tap_run("a filtered question about the start position reads no game", reads_no_game);
    tap_run("they still do after games are deleted and replaced", agrees_after_edits);
    leave_scratch_folder();
    for (size_t i = 0; i < GAMES; i++)
        pt_game_free(&games[i]);
    return tap_finish();
}
