/* After any series of edits, a database has the games of a simple model, and answers as a database
 * that is built afresh from them. Its searches of variations agree with a search of each line. */
#include "db_common.h"

#include "db/statement.h"
#include "game/edit.h"

enum {
    POOL = 700,
    FIRST_GAMES = 400,
    MAX_IDS = 2000,
    RUNS = 45,
    QUERIES = 9
};

/* The game with one id. Renaming changes only the names. */
typedef struct entry {
    const pt_game *game; /* NULL if there is none */
    pt_text names[2];
} entry;

typedef struct model {
    entry entries[MAX_IDS];
} model;

static pt_game *pool;
static model now, before;
static uint64_t last_id;
static pt_db_options options = {.memory = 4 << 20, .threads = 1, .keep_duplicates = true};
static const char *const players[] = {"Anand", "Keres", "Euwe", "Rare", "Other", "Tal, M"};

static entry entry_of(const pt_game *game)
{
    return (entry){game, {pt_game_tag(game, "White"), pt_game_tag(game, "Black")}};
}

static void copy_entry(const entry *e, pt_game *game)
{
    pt_game_copy(game, e->game);
    pt_game_set_tag(game, PT_TEXT("White"), e->names[PT_WHITE]);
    pt_game_set_tag(game, PT_TEXT("Black"), e->names[PT_BLACK]);
}

static void add_games(pt_db_writer *writer, size_t first, size_t count)
{
    EXPECT_INT(feed_writer(writer, pool + first, count), PT_OK);
    for (size_t i = 0; i < count; i++)
        now.entries[++last_id] = entry_of(&pool[first + i]);
}

/* Low ids are chosen more often, so that the same games are edited again. */
static uint64_t random_id(uint64_t *seed)
{
    return 1 + tap_below(seed, tap_below(seed, 2) ? 8 : last_id);
}

static void delete_games(pt_db_writer *writer, uint64_t *seed)
{
    uint64_t first = random_id(seed);
    uint64_t last = first + tap_below(seed, tap_below(seed, 6) ? 3 : 40);
    char text[64];
    snprintf(text, sizeof text, "id >= %ju and id <= %ju", (uintmax_t)first, (uintmax_t)last);
    pt_selection *selection = select_by(PT_BY_EXPRESSION, text, false);
    EXPECT_INT(pt_db_writer_delete(writer, selection, NULL), PT_OK);
    pt_selection_free(selection);
    for (uint64_t id = first; id <= last; id++)
        now.entries[id] = (entry){0};
}

static void replace_game(pt_db_writer *writer, uint64_t *seed)
{
    uint64_t id = random_id(seed);
    while (!now.entries[id].game)
        id = id % last_id + 1;
    const pt_game *game = &pool[tap_below(seed, POOL)];
    while (game == now.entries[id].game)
        game = &pool[tap_below(seed, POOL)];
    pt_db_encoder encoder = {0};
    pt_buffer encoded = {0};
    pt_db_encode(&encoder, game, &encoded);
    EXPECT_INT(pt_db_writer_replace(writer, id, pt_buffer_text(&encoded), NULL), PT_OK);
    pt_db_encoder_free(&encoder);
    pt_buffer_free(&encoded);
    now.entries[id] = entry_of(game);
}

static pt_text swapped_name(void *context, pt_text name, pt_buffer *scratch)
{
    (void)scratch;
    const char *const *pair = context;
    return pt_text_is(name, pair[0])   ? pt_text_of(pair[1])
           : pt_text_is(name, pair[1]) ? pt_text_of(pair[0])
                                       : name;
}

static void rename_players(pt_db_writer *writer, uint64_t *seed)
{
    const char *pair[] = {tap_below(seed, 4) ? "Rare" : "Keres", "Other"};
    EXPECT_INT(pt_db_writer_rename(writer, swapped_name, (void *)pair, NULL), PT_OK);
    for (uint64_t id = 1; id <= last_id; id++)
        for (size_t i = 0; i < 2; i++)
            now.entries[id].names[i] = swapped_name((void *)pair, now.entries[id].names[i], NULL);
}

static void run_at_random(uint64_t *seed)
{
    static model start;
    start = now;
    pt_db_writer *writer = NULL;
    REQUIRE(pt_db_writer_open("games.db", true, &options, &writer, NULL) == PT_OK);
    size_t kind = tap_below(seed, 9);
    if (last_id == 0) {
        add_games(writer, 0, FIRST_GAMES);
    } else if (kind == 0) {
        add_games(writer, tap_below(seed, POOL - 30), 1 + tap_below(seed, 30));
    } else if (kind < 3) {
        delete_games(writer, seed);
    } else if (kind < 6) {
        replace_game(writer, seed);
    } else if (kind == 6) {
        rename_players(writer, seed);
    } else if (before.entries[FIRST_GAMES / 2].game) {
        EXPECT_INT(pt_db_writer_undo(writer, NULL), PT_OK);
        now = before;
    }
    pt_db_changes changes;
    EXPECT_INT(pt_db_writer_commit(writer, &changes, NULL), PT_OK);
    pt_db_writer_close(writer);
    pt_db_changes expected = {0};
    for (uint64_t id = 1; id <= last_id; id++) {
        const entry *was = &start.entries[id];
        const entry *is = &now.entries[id];
        expected.added += !was->game && is->game;
        expected.deleted += was->game && !is->game;
        expected.changed += was->game && is->game &&
                            (was->game != is->game || !pt_text_equal(was->names[0], is->names[0]) ||
                             !pt_text_equal(was->names[1], is->names[1]));
    }
    EXPECT(changes.added == expected.added && changes.deleted == expected.deleted &&
           changes.changed == expected.changed);
    if (expected.added || expected.deleted || expected.changed)
        before = start;
}

/* The games of the model, and the id of each. */
static pt_game present[MAX_IDS];
static uint64_t ids[MAX_IDS];
static size_t present_count;

static void list_present_games(void)
{
    present_count = 0;
    for (uint64_t id = 1; id <= last_id; id++)
        if (now.entries[id].game) {
            copy_entry(&now.entries[id], &present[present_count]);
            ids[present_count++] = id;
        }
}

static void expect_same_totals(pt_db *db, pt_db *fresh, const pt_position *pos,
                               const pt_selection *selection)
{
    pt_position_totals got = {0};
    pt_position_totals wanted = {0};
    EXPECT_INT(pt_db_totals(db, pos, selection, &got, NULL), PT_OK);
    EXPECT_INT(pt_db_totals(fresh, pos, selection, &wanted, NULL), PT_OK);
    EXPECT(got.count == wanted.count && got.all.games == wanted.all.games);
    for (size_t i = 0; i < got.count && got.count == wanted.count; i++) {
        const pt_move_totals *a = &got.moves[i];
        const pt_move_totals *b = &wanted.moves[i];
        EXPECT(a->move == b->move && a->games == b->games && a->white == b->white &&
               a->draws == b->draws && a->black == b->black && a->rated == b->rated &&
               a->rating_sum == b->rating_sum && a->last_year == b->last_year &&
               a->first_id == ids[b->first_id - 1]);
    }
    pt_position_totals_free(&got);
    pt_position_totals_free(&wanted);
}

static pt_status stop_if_reached(void *wanted, pt_game *line)
{
    pt_position pos = line->start;
    for (size_t ply = 0; !pt_position_equal(&pos, wanted); pt_play(&pos, line->moves[ply++]))
        if (ply == line->plies)
            return PT_OK;
    return PT_END;
}

static size_t variation_hits;

/* This uses no index. It compares the search and the count with a test of each game. */
static void expect_same_hits(pt_db *db, pt_position *pos, const pt_selection *selection)
{
    pt_db_search *search = NULL;
    REQUIRE(pt_db_search_new(db, pos, selection, &search, NULL) == PT_OK);
    pt_evaluator evaluator = {0};
    pt_game line = {0};
    pt_db_hit hit;
    uint64_t found = 0;
    for (size_t i = 0; i < present_count; i++) {
        pt_game *game = &present[i];
        REQUIRE(pt_evaluator_start(&evaluator, game, NULL));
        if (!pt_selection_matches(selection, &evaluator))
            continue;
        bool in_main_line = !pos || stop_if_reached(pos, game) == PT_END;
        if (!in_main_line && !(pt_selection_searches_variations(selection) &&
                               pt_game_flatten(game, &line, stop_if_reached, pos) == PT_END))
            continue;
        EXPECT(pt_db_search_next(search, &hit, NULL) == PT_OK && hit.id == ids[i] &&
               hit.is_in_variation == !in_main_line);
        variation_hits += !in_main_line;
        found++;
    }
    EXPECT_INT(pt_db_search_next(search, &hit, NULL), PT_END);
    uint64_t count = 0;
    EXPECT_INT(pt_db_count(db, pos, pos != NULL, selection, &count, NULL), PT_OK);
    EXPECT_INT(count, found);
    pt_db_search_free(search);
    pt_evaluator_free(&evaluator);
    pt_game_free(&line);
}

static pt_status keep_last_position(void *pos, pt_game *line)
{
    pt_game_position(line, line->plies, pos);
    return PT_OK;
}

static pt_selection *random_tag_selection(uint64_t *seed)
{
    static const struct {
        pt_criterion criterion;
        const char *value;
    } filters[] = {{PT_BY_SINCE, "1999-12"},
                   {PT_BY_UNTIL, "1999"},
                   {PT_BY_MIN_ELO, "2510"},
                   {PT_BY_MIN_ELO, "2451"},
                   {PT_BY_MAX_ELO, "2510"},
                   {PT_BY_EVENT, "open"},
                   {PT_BY_MATERIAL, "KQRRBBNNP* v KQRRBNNP*"}};
    size_t choice = tap_below(seed, 2 * PT_COUNT(filters));
    pt_selection *selection =
        select_by(PT_BY_PLAYER + (pt_criterion)tap_below(seed, 3),
                  players[tap_below(seed, PT_COUNT(players))], tap_below(seed, 4) == 0);
    if (choice < PT_COUNT(filters) && tap_below(seed, 2)) {
        pt_selection_free(selection);
        return select_by(filters[choice].criterion, filters[choice].value, false);
    }
    if (choice < PT_COUNT(filters))
        REQUIRE(pt_selection_add(selection, filters[choice].criterion,
                                 pt_text_of(filters[choice].value), NULL) == PT_OK);
    return selection;
}

static bool is_rare(void *context, pt_text name)
{
    (void)context;
    return pt_text_is(name, "Rare");
}

static void expect_same_games(pt_db *db)
{
    pt_db_encoder encoder = {0};
    pt_buffer got = {0};
    pt_buffer wanted = {0};
    uint64_t rare = 0;
    for (size_t i = 0; i < present_count; i++) {
        pt_game *game = NULL;
        REQUIRE(pt_db_load(db, ids[i], PT_NEEDS_TREE, &game, NULL) == PT_OK);
        pt_db_encode(&encoder, game, &got);
        pt_db_encode(&encoder, &present[i], &wanted);
        for (size_t side = 0; side < 2; side++)
            rare += is_rare(NULL, now.entries[ids[i]].names[side]);
    }
    EXPECT(pt_text_equal(pt_buffer_text(&got), pt_buffer_text(&wanted)));
    pt_map counts = PT_MAP_OF(uint64_t);
    EXPECT_INT(pt_db_count_players(db, is_rare, NULL, &counts, NULL), PT_OK);
    EXPECT_INT(counts.count ? *(const uint64_t *)pt_map_value(&counts, 0) : 0, rare);
    pt_map_free(&counts);
    pt_db_encoder_free(&encoder);
    pt_buffer_free(&got);
    pt_buffer_free(&wanted);
}

static void expect_model(pt_db *db, uint64_t *seed)
{
    list_present_games();
    EXPECT_INT(verified_games("games.db"), present_count);
    expect_same_games(db);
    unlink("fresh.db");
    EXPECT_INT(
        change_database("fresh.db",
                        (db_run){.options = options, .games = present, .count = present_count}),
        PT_OK);
    pt_db *fresh = NULL;
    REQUIRE(pt_db_open("fresh.db", &fresh, NULL) == PT_OK);
    pt_selection *variations =
        pt_selection_new(&(pt_selection_options){.variations = true, .last_ply = PT_MAX_PLIES});
    REQUIRE(variations);
    pt_game line = {0};
    for (size_t i = 0; i < QUERIES; i++) {
        const pt_game *game = &present[tap_below(seed, i % 2 ? 8 : present_count)];
        pt_position pos;
        pt_game_position(game, i % 3 ? tap_below(seed, PT_MIN(game->plies, 12) + 1) : 0, &pos);
        pt_selection *selection = random_tag_selection(seed);
        expect_same_totals(db, fresh, &pos, NULL);
        expect_same_totals(db, fresh, &pos, selection);
        expect_same_hits(db, i % 4 ? &pos : NULL, selection);
        pt_selection_free(selection);
        if (game->annotation_count) {
            pt_game_flatten(game, &line, keep_last_position, &pos);
            expect_same_hits(db, &pos, variations);
        }
    }
    pt_game_free(&line);
    pt_selection_free(variations);
    pt_db_close(fresh);
}

static void follows_model(void)
{
    uint64_t seed = 1886;
    size_t runs_with_tombstones = 0;
    for (size_t run = 0; run < RUNS; run++) {
        run_at_random(&seed);
        pt_db *db = NULL;
        REQUIRE(pt_db_open("games.db", &db, NULL) == PT_OK);
        runs_with_tombstones += pt_sql_value(db, "SELECT sum(edits) FROM pt_segment") > 0;
        expect_model(db, &seed);
        pt_db_close(db);

        /* The second half has short keys, which collide, and small segments. */
        if (run == RUNS / 2) {
            options.key_bits = 12;
            options.memory = 0;
        }
    }
    EXPECT(runs_with_tombstones > RUNS / 2 && variation_hits > 10);
}

int main(void)
{
    pool = make_games(POOL, 1927);
    uint64_t seed = 1935;
    for (size_t i = 0; i < POOL; i++) {
        set_tag_among(&pool[i], "Event", "Open|Hastings|Reykjavik Open||?", &seed);
        if (i % 150 == 3)
            pt_game_set_tag(&pool[i], PT_TEXT("Black"), PT_TEXT("Rare"));
        if (i % 9 == 0)
            pt_game_set_tag(&pool[i], PT_TEXT("UTCDate"), PT_TEXT("2024.05.06"));
    }
    enter_scratch_folder();
    tap_run("random additions, deletions, replacements, renamings and undos follow the model",
            follows_model);
    leave_scratch_folder();
    for (size_t i = 0; i < MAX_IDS; i++)
        pt_game_free(&present[i]);
    free_games(pool, POOL);
    return tap_finish();
}
