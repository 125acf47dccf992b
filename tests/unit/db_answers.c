/* However a database was built, it answers as a plain scan of its games does. */
#include "db_common.h"

#include "base/hash_map.h"
#include "db/statement.h"
#include "game/date.h"
#include "notation/move_write.h"
#include "select/ratings.h"

enum {
    GAMES = 900,
    QUERIES = 60,
    AMPLE = 32 << 20
};

static pt_game *games;
static bool is_present[GAMES]; /* a game's id is its index and 1 */

static bool first_reach(const pt_game *game, const pt_position *wanted, pt_db_hit *hit)
{
    pt_position pos = game->start;
    for (hit->ply = 0;; pt_play(&pos, game->moves[hit->ply++])) {
        hit->move = hit->ply < game->plies ? game->moves[hit->ply] : PT_NO_MOVE;
        if (pt_position_equal(&pos, wanted))
            return true;
        if (hit->ply == game->plies)
            return false;
    }
}

static size_t scan(const pt_position *pos, const pt_selection *selection, pt_db_hit *hits)
{
    size_t count = 0;
    pt_evaluator evaluator = {0};
    for (size_t i = 0; i < GAMES; i++) {
        hits[count] = (pt_db_hit){.id = i + 1};
        if (!is_present[i] || (pos && !first_reach(&games[i], pos, &hits[count])))
            continue;
        REQUIRE(pt_evaluator_start(&evaluator, &games[i], NULL));
        count += !selection || pt_selection_matches(selection, &evaluator);
    }
    pt_evaluator_free(&evaluator);
    return count;
}

static void expect_hits(pt_db *db, const pt_position *pos, const pt_selection *selection,
                        const pt_db_hit *hits, size_t count)
{
    pt_db_search *search = NULL;
    REQUIRE(pt_db_search_new(db, pos, selection, &search, NULL) == PT_OK);
    pt_db_hit hit;
    for (size_t i = 0; i < count && EXPECT_INT(pt_db_search_next(search, &hit, NULL), PT_OK); i++)
        EXPECT(hit.id == hits[i].id && hit.ply == hits[i].ply && hit.move == hits[i].move);
    EXPECT_INT(pt_db_search_next(search, &hit, NULL), PT_END);
    pt_db_search_free(search);
}

static pt_move_totals sum_of(pt_move move, pt_color turn, const pt_db_hit *hits, size_t count)
{
    pt_move_totals sum = {.move = move};
    for (size_t i = count; i-- > 0;) {
        const pt_game *game = &games[hits[i].id - 1];
        if (hits[i].move != move)
            continue;
        sum.games++;
        sum.white += game->result == PT_WHITE_WINS;
        sum.draws += game->result == PT_DRAW;
        sum.black += game->result == PT_BLACK_WINS;
        sum.rating_sum += pt_game_rating(game, turn);
        sum.rated += pt_game_rating(game, turn) > 0;
        sum.last_year = PT_MAX(sum.last_year, pt_game_date(game).year);
        sum.first_id = hits[i].id;
    }
    return sum;
}

static void expect_totals(pt_db *db, const pt_position *pos, const pt_selection *selection,
                          const pt_db_hit *hits, size_t count)
{
    pt_position_totals totals = {0};
    EXPECT_INT(pt_db_totals(db, pos, selection, &totals, NULL), PT_OK);
    EXPECT_INT(totals.all.games, count);
    for (size_t i = 0; i < totals.count; i++) {
        const pt_move_totals *got = &totals.moves[i];
        pt_move_totals sum = sum_of(got->move, pos->turn, hits, count);
        EXPECT(got->games == sum.games && got->white == sum.white && got->draws == sum.draws &&
               got->black == sum.black && got->rating_sum == sum.rating_sum &&
               got->rated == sum.rated && got->last_year == sum.last_year &&
               got->first_id == sum.first_id);
    }
    pt_position_totals_free(&totals);
}

static void random_position(uint64_t *seed, pt_position *pos)
{
    const pt_game *game = &games[tap_below(seed, GAMES)];
    size_t deepest = tap_below(seed, 3) ? PT_MIN(game->plies, 8) : game->plies;
    pt_game_position(game, tap_below(seed, deepest + 1), pos);
}

static pt_selection *random_selection(uint64_t *seed)
{
    static const struct {
        pt_criterion criterion;
        const char *value;
    } filters[] = {
        {PT_BY_BLACK, "Tal"},
        {PT_BY_SINCE, "1999"},
        {PT_BY_MIN_ELO, "2500"},
        {PT_BY_RESULT, "1-0"},
        {PT_BY_PATTERN, "Nf3 pe5"},
        {PT_BY_EXPRESSION, "check and ply < 12"},
        {PT_BY_EXPRESSION, "annotated"},
    };
    pt_position pos;
    random_position(seed, &pos);
    pt_buffer text = {0};
    size_t choice = tap_below(seed, PT_COUNT(filters) + 5);
    pt_criterion criterion =
        choice % 2 || pos.variant != PT_CHESS ? PT_BY_MATERIAL : PT_BY_POSITION;
    if (choice < PT_COUNT(filters)) {
        criterion = filters[choice].criterion;
        pt_buffer_add_string(&text, filters[choice].value);
    } else if (criterion == PT_BY_POSITION) {
        pt_add_fen(&text, &pos);
    } else {
        const pt_game *game = &games[tap_below(seed, GAMES)];
        pt_game_position(game, game->plies, &pos);
        pt_material material = pt_material_of(&pos);
        pt_add_material(&text, &material);
    }
    pt_selection *selection = select_by(criterion, pt_buffer_string(&text), tap_below(seed, 2));
    pt_buffer_free(&text);
    return selection;
}

static void expect_same_game(const pt_game *got, const pt_game *game)
{
    if (!EXPECT(got->tag_count == game->tag_count && got->plies == game->plies &&
                got->annotation_count == game->annotation_count))
        return;
    bool is_same = got->result == game->result && got->start.variant == game->start.variant &&
                   pt_position_equal(&got->start, &game->start) &&
                   got->start.move_number == game->start.move_number;
    for (size_t i = 0; i < game->tag_count; i++)
        is_same &= pt_text_equal(got->tags[i].name, game->tags[i].name) &&
                   pt_text_equal(got->tags[i].value, game->tags[i].value);
    for (size_t i = 0; i < game->plies; i++)
        is_same &= got->moves[i] == game->moves[i];
    for (size_t i = 0; i < game->annotation_count; i++) {
        const pt_annotation *a = &got->annotations[i];
        const pt_annotation *b = &game->annotations[i];
        is_same &= a->kind == b->kind && a->ply == b->ply && a->value == b->value &&
                   pt_text_equal(a->text, b->text);
    }
    EXPECT(is_same);
}

static void expect_games(pt_db *db)
{
    for (size_t i = 0; i < GAMES; i++) {
        pt_game *got = NULL;
        pt_status status = pt_db_load(db, i + 1, PT_NEEDS_TREE, &got, NULL);
        if (EXPECT_INT(status, is_present[i] ? PT_OK : PT_END) && status == PT_OK)
            expect_same_game(got, &games[i]);
    }
}

typedef struct reach {
    size_t games, last_game;
    size_t moves; /* games that go on from there */
} reach;

/* Every position of 32 games has all its games in the view, and no other position is there. */
static void expect_whole_tree(pt_db *db)
{
    pt_map reached = PT_MAP_OF(reach);
    for (size_t i = 0; i < GAMES; i++) {
        pt_position pos = games[i].start;
        for (size_t ply = 0; is_present[i] && pos.variant != PT_SHATRANJ && ply <= games[i].plies;
             ply++) {
            char epd[PT_FEN_SIZE];
            reach *r =
                pt_map_insert(&reached, pt_text_between(epd, pt_epd_format(epd, &pos)), NULL);
            REQUIRE(r);
            r->games += r->last_game != i + 1;
            r->moves += r->last_game != i + 1 && ply < games[i].plies;
            r->last_game = i + 1;
            if (ply < games[i].plies)
                pt_play(&pos, games[i].moves[ply]);
        }
    }
    size_t frequent = 0;
    for (size_t i = 0; i < reached.count; i++)
        frequent += ((const reach *)pt_map_value(&reached, i))->games >= 32;
    EXPECT(frequent > 10);
    pt_statement *rows = pt_sql(db, "SELECT epd, sum(games) FROM tree GROUP BY epd");
    for (; pt_sql_step(rows); frequent--) {
        const reach *r = pt_map_find(&reached, pt_sql_bytes(rows, 0));
        EXPECT(r && r->games >= 32 && r->moves == pt_sql_number(rows, 1));
    }
    pt_sql_release(rows);
    EXPECT_INT(frequent, 0);
    pt_map_free(&reached);
}

static void expect_answers(uint64_t seed, bool has_whole_tree)
{
    static pt_db_hit hits[GAMES + 1];
    pt_db *db = NULL;
    REQUIRE(pt_db_open("games.db", &db, NULL) == PT_OK);
    EXPECT_INT(verified_games("games.db"), scan(NULL, NULL, hits));
    for (size_t i = 0; i < QUERIES; i++) {
        pt_position pos;
        random_position(&seed, &pos);
        pt_selection *selection = i % 3 ? random_selection(&seed) : NULL;
        const pt_position *wanted = i % 3 == 2 ? NULL : &pos;
        size_t count = scan(wanted, selection, hits);
        expect_hits(db, wanted, selection, hits, count);
        if (wanted)
            expect_totals(db, wanted, selection, hits, count);
        pt_selection_free(selection);
    }
    expect_games(db);
    if (has_whole_tree)
        expect_whole_tree(db);
    pt_db_close(db);
}

static uint64_t count_of(const char *sql)
{
    pt_db *db = NULL;
    REQUIRE(pt_db_open("games.db", &db, NULL) == PT_OK);
    uint64_t count = pt_sql_value(db, sql);
    pt_db_close(db);
    return count;
}

typedef struct way {
    const char *sentence;
    pt_db_options options;
    size_t first, step; /* games in the first run, and in each of the others */
    bool deletes, optimizes;
    uint64_t least_segments, most_segments;
} way;

static const way ways[] = {
    {"a database built at once answers as a scan does",
     {.memory = AMPLE, .threads = 1},
     GAMES,
     0,
     false,
     false,
     1,
     1},
    {"so does one with keys of 8 bits",
     {.memory = AMPLE, .threads = 2, .key_bits = 8},
     GAMES,
     0,
     false,
     false,
     1,
     1},
    {"so does one with keys of 22 bits",
     {.memory = AMPLE, .threads = 1, .key_bits = 22},
     GAMES,
     0,
     false,
     false,
     1,
     1},
    {"so does one built in little memory", {.threads = 3}, GAMES, 0, false, false, 2, 9},
    {"so does one of fifty additions, which merge",
     {.memory = AMPLE, .threads = 1},
     18,
     18,
     false,
     false,
     2,
     9},
    {"so does one of additions with short keys",
     {.threads = 2, .key_bits = 14},
     600,
     100,
     false,
     false,
     3,
     9},
    {"so does one segment that lost games",
     {.memory = AMPLE, .threads = 1},
     GAMES,
     0,
     true,
     false,
     1,
     1},
    {"so do several that lost games", {.memory = AMPLE, .threads = 2}, 700, 100, true, false, 1, 3},
    {"so does one that was optimized after that",
     {.memory = AMPLE, .threads = 2},
     700,
     100,
     true,
     true,
     1,
     1},
};

static void build(const way *w)
{
    visit_files(true);
    for (size_t done = 0, count = w->first; done < GAMES; done += count, count = w->step) {
        /* Each run offers some games again, which must be skipped. */
        size_t again = PT_MIN(done, 5);
        db_run run = {.options = w->options, .games = games + done - again, .count = count + again};
        EXPECT_INT(change_database("games.db", run), PT_OK);
    }
    for (size_t i = 0; i < GAMES; i++)
        is_present[i] = !w->deletes || !pt_text_is(pt_game_tag(&games[i], "White"), "Anand");
    pt_selection *anand = select_by(PT_BY_WHITE, "Anand", false);
    db_run upkeep = {
        .options = w->options, .deleted = w->deletes ? anand : NULL, .optimizes = w->optimizes};
    EXPECT_INT(change_database("games.db", upkeep), PT_OK);
    pt_selection_free(anand);
}

int main(void)
{
    games = make_games(GAMES, 1852);
    enter_scratch_folder();
    for (size_t i = 0; i < PT_COUNT(ways); i++) {
        const way *w = &ways[i];
        build(w);
        uint64_t segments = count_of("SELECT count(*) FROM pt_segment");
        EXPECT(segments >= w->least_segments && segments <= w->most_segments);
        EXPECT(count_of("SELECT count(*) FROM tree") > 0);
        expect_answers(i, w->first == GAMES || w->optimizes);
        tap_report(w->sentence);
    }
    leave_scratch_folder();
    free_games(games, GAMES);
    return tap_finish();
}
