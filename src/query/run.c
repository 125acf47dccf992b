/* Parses the options of partie-query, opens the databases and chooses the kind of answer. */
#include "run.h"

#include <stdlib.h>

#include "curate/names/aliases.h"
#include "db/query/explorer_json.h"
#include "db/query/opening_tree.h"
#include "db/sqlite.h"
#include "notation/fen.h"
#include "query.h"

enum {
    MAX_FORMATS = 16,

    /* One search reads most pages once, so reusing a few buffers saves page faults. The pages on
     * the way to a row must still fit, for each table. Many searches read the same pages again. */
    SHORT_CACHED_PAGES = 12,
    LISTING_CACHED_PAGES = 128,
    MAX_CACHED_PAGES = 4096
};

/* The values of --to: all formats of games, which include the table formats, and "explorer". */
static const char *all_formats[MAX_FORMATS + 2];

static pt_status set_format(void *settings, const char *argument, pt_error *error)
{
    unsigned index = 0;
    ((query *)settings)->to = argument;
    return cli_choice_parse(pt_text_of(argument), all_formats, &index, error);
}

static const cli_option question_options[] = {
    {"count", 'c', NULL, CLI_FLAG(query, count),
     "print the number of games that reach the position"},
    {"games", 0, NULL, CLI_FLAG(query, games), "print the games that reach the position"},
    {"tree", 0, "PLIES", CLI_UNSIGNED(query, tree_plies, 1, PT_MAX_TREE_PLIES),
     "print an opening tree that is PLIES half-moves deep"},
    {"novelty", 0, "FILE", CLI_INPUT(query, novelty),
     "for each game of FILE, print its first move that is new to the database"},
    {"sql", 0, "SQL", CLI_STRING(query, sql), "run SQL statements that read the database"},
    {"batch", 0, NULL, CLI_FLAG(query, batch),
     "read one position from each line, and answer with JSON or a count"},
    {"play", 0, "MOVES", CLI_STRING(query, play), "play these moves from POSITION first"},
    {"all", 0, NULL, CLI_FLAG(query, all),
     "count or print all games, also those with another start position"},
    {"db", 0, "FILE", CLI_INPUTS(query, more_dbs), "search this database too"},
    {0},
};

static const cli_option answer_options[] = {
    {"to", 0, "FORMAT", CLI_CALLBACK_WITH(set_format, all_formats), "the output format"},
    {"min-games", 0, "N", CLI_UNSIGNED(query, min_games, 0, UINT64_MAX),
     "leave out moves played in fewer than N games"},
    {"limit", 0, "N", CLI_UNSIGNED(query, limit, 0, UINT64_MAX), "print at most N games or moves"},
    {"key", 'k', "FIELDS", CLI_STRINGS(query, keys), "sort the games by FIELD[:r],..."},
    {0},
};

/* One kind of answer. FORMATS and TAKES are lists of words. */
typedef struct question {
    const char *option; /* the option that chooses it; NULL for the default, which is last */
    cli_exit (*answer)(query *q);
    const char *formats; /* the allowed values of --to; NULL for all formats of games */
    const char *takes;   /* which of restricted_options it allows */
    bool is_short;       /* it makes one search, and prints a table or a line */
} question;

/* The options that only some questions allow. The first entry stands for the operand. */
static const char *const restricted_options[] = {
    "POSITION", "count", "play",     "all",   "db",    "min-games",   "limit",       "key",
    "fields",   "from",  "encoding", "shard", "tally", "skip-broken", "keep-broken", "rejects"};

#define TABLES "table tsv csv json markdown"

static const question questions[] = {
    {"sql", query_sql, TABLES, "", false},
    {"novelty", query_novelty, TABLES,
     "db min-games from encoding shard tally skip-broken keep-broken rejects", false},
    {"batch", query_batch, "json explorer", "count play db min-games limit", false},
    {"tree", query_tree, TABLES " pgn", "POSITION play db min-games", false},
    {"games", query_games, NULL, "POSITION play all db limit key fields", false},
    {"count", query_line, TABLES, "POSITION count play all db", true},
    {NULL, query_moves, TABLES " explorer", "POSITION play db min-games limit", true},
};

static bool has_word(const char *list, const char *word)
{
    pt_text rest = pt_text_of(list);
    for (pt_text next; (next = pt_text_word(&rest)).size;)
        if (pt_text_is(next, word))
            return true;
    return false;
}

static void check_options_fit(const question *asked, const query *q, bool has_position)
{
    const char *dashes = asked->option ? "--" : "";
    const char *name = asked->option ? asked->option : "the table of moves";
    for (size_t i = 0; i < PT_COUNT(restricted_options); i++) {
        const char *option = restricted_options[i];
        if ((i ? cli_given(option) : has_position) && !has_word(asked->takes, option))
            cli_usage_error("%s%s takes no %s%s", dashes, name, i ? "--" : "", option);
    }
    if (q->to && (asked->formats ? !has_word(asked->formats, q->to) : query_is_to(q, "explorer")))
        cli_usage_error("%s%s cannot be written as %s%s%s", dashes, name, q->to,
                        asked->formats ? "; --to takes: " : "",
                        asked->formats ? asked->formats : "");
    if (q->all && (has_position || q->play))
        cli_usage_error("--all cannot be used together with a position");
}

static const question *choose_question(const query *q, bool has_position)
{
    const question *asked = questions;
    while (asked->option && !cli_given(asked->option))
        asked++;
    for (const question *other = asked; other->option; other++)
        if (other != asked && cli_given(other->option) && !has_word(asked->takes, other->option))
            cli_usage_error("--%s cannot be used together with --%s", asked->option, other->option);
    check_options_fit(asked, q, has_position);
    return asked;
}

/* With --games, cli_game_output gives its own warnings about the style and table options. */
static void warn_of_unused_options(const query *q)
{
    const char *position = "a position, or --novelty";
    bool is_explorer = query_is_to(q, "explorer");
    bool is_pgn = query_is_to(q, "pgn");
    bool is_table = !q->count && !q->batch && !is_explorer && !is_pgn;
    bool reads_position = q->db_set.selection || !(q->sql || q->all);
    cli_warn_unused((const cli_option_use[]){
        {"width", q->games || is_pgn, "--games, or --tree with --to pgn"},
        {"layout", q->games, "--games"},
        {"title", q->games, "--games"},
        {"paper", q->games, "--games"},
        {"per-page", q->games, "--games"},
        {"to", !q->count, "an answer other than --count"},
        {"min-games", !q->count, "an answer other than --count"},
        {"limit", !q->count, "an answer other than --count"},
        {"lang", reads_position, position},
        {"variant", reads_position, position},
        {"start", reads_position, position},
        {"memory", q->tree_plies || q->novelty || q->keys.count, "--tree, --novelty or -k"},
        {"jobs", q->novelty != NULL, "--novelty"},
        {"progress", q->novelty != NULL, "--novelty"},
        {0},
    });
    if (!q->games) {
        cli_warn_unused_style_options(!q->count && !q->sql && !is_explorer, false,
                                      &q->output.layout.style);
        cli_warn_unused_table_options(is_table, cli_table_style(&q->run, q->to));
    }
    if (is_explorer && cli_given("limit") && q->limit > PT_MAX_TOP_GAMES)
        cli_note("warning: --to explorer lists at most %d games", PT_MAX_TOP_GAMES);
}

/* Compiles the selection, the position and the output options, and exits on a usage error. POSITION
 * may be NULL. */
static void resolve_options(query *q, const char *position)
{
    cli_resolve_options(&q->run);
    q->selection.has_own_position = !q->all;
    cli_selection_compile(&q->selection, &q->run);
    if (!pt_selection_is_empty(q->selection.compiled) || q->selection.variations)
        q->db_set.selection = q->selection.compiled;
    if (q->sql && q->db_set.selection)
        cli_usage_error("--sql takes no selection option");
    warn_of_unused_options(q);
    q->has_player = q->selection.values[PT_BY_PLAYER].count > 0;
    pt_error error;
    if (pt_target_positions_parse(&q->targets, pt_text_of(position ? position : ""),
                                  &q->run.pipeline.inputs.read, &error) != PT_OK)
        cli_usage_error("POSITION: %s", error.message);
    if (q->play && !q->batch && pt_target_positions_play(&q->targets, q->play, &error) != PT_OK)
        cli_usage_error("--play: %s", error.message);
    q->has_position = position || q->play || cli_given("start") || cli_given("variant");
    bool is_search = !q->has_position && pt_selection_is_per_ply(q->selection.compiled);
    q->position_count = q->batch || !(q->all || is_search);
    if (!q->games)
        return;
    if (q->to)
        (void)cli_choice_parse(pt_text_of(q->to), cli_game_formats, &q->output.format, NULL);
    static const char *hit_fields = "id,Event,White,Black,ply,moves";
    if (q->selection.variations && q->has_position && !q->output.fields.count && q->to &&
        has_word("table tsv csv markdown", q->to))
        q->output.fields = (cli_strings){&hit_fields, 1};
    cli_game_output_compile(&q->output, &q->selection.openings);
    cli_columns_compile(&q->order, "-k", q->keys, PT_COLUMNS_ORDERED, &q->selection.openings);
}

bool query_choose_position(query *q)
{
    const pt_position_list *positions = &q->targets.positions;
    if (!cli_check(&q->run, pt_target_positions_narrow(&q->targets, &q->db_set, &q->run.error)))
        return false;
    q->pos = positions->items[0];
    q->position_count = q->position_count ? positions->count : 0;

    /* Games can be counted and listed for several positions at once, but a table of moves is for
     * one. So the user is told which one was chosen. */
    for (size_t i = 0; positions->count > 1 && i < positions->count && !q->count && !q->games;
         i++) {
        char epd[PT_FEN_SIZE];
        pt_text text = pt_text_between(epd, pt_epd_format(epd, &positions->items[i]));
        cli_note(i ? "games also have this board as %.*s"
                   : "warning: the position is not complete; these are the moves of %.*s",
                 PT_TEXT_ARG(text));
    }
    return true;
}

/* After a search of main lines has found nothing, this tells whether variations have the position.
 */
static void note_variations(query *q)
{
    if (!q->has_position || !q->position_count || q->novelty || q->selection.variations)
        return;
    uint64_t games = 0;
    for (size_t i = 0; i < q->db_set.count && cli_ok(&q->run); i++)
        cli_check(&q->run, pt_db_count_in_variations(q->db_set.dbs[i], q->targets.positions.items,
                                                     q->position_count, q->db_set.selection, &games,
                                                     &q->run.error));
    if (games)
        cli_note(
            "%ju game%s this position only in a variation; use --variations to search them too",
            (uintmax_t)games, games == 1 ? " has" : "s have");
}

static pt_status stop_at_first(void *is_found, pt_db_search *search, const pt_db_match *match,
                               pt_error *error)
{
    (void)search;
    (void)match;
    (void)error;
    *(bool *)is_found = true;
    return PT_END;
}

/* After a search from the usual start position has found nothing, this tells whether --all would
 * find a game. */
static void note_other_starts(query *q)
{
    cli_run *run = &q->run;
    if (q->has_position || !q->position_count || q->batch || !(q->count || q->games) ||
        run->quiet || !cli_ok(run) || !cli_check(run, pt_db_set_begin(&q->db_set, &run->error)))
        return;
    bool is_found = false;
    cli_check(run, pt_query_games(&q->db_set, q->targets.positions.items, 0, stop_at_first,
                                  &is_found, &run->error));
    pt_db_set_end(&q->db_set);
    if (is_found)
        cli_note("only games of a variant or from a set-up position match; use --all to find them");
}

/* The note on names that --player left out gives their games in the whole of each database. */
static void count_left_out_names(query *q)
{
    cli_run *run = &q->run;
    pt_selection *selection = q->selection.compiled;
    pt_buffer notes = {0};
    pt_map games = PT_MAP_OF(uint64_t);
    pt_selection_describe_left_out(selection, &notes);
    for (size_t i = 0; notes.size && i < q->db_set.count && cli_ok(run); i++)
        cli_check(run, pt_db_count_players(q->db_set.dbs[i], pt_selection_may_mention, selection,
                                           &games, &run->error));
    if (notes.size && !pt_selection_set_name_counts(selection, &games))
        cli_check(run, pt_fail_memory(&run->error));
    pt_map_free(&games);
    pt_buffer_free(&notes);
}

/* Returns the size of the page cache for each of COUNT databases. */
static unsigned cached_pages(const question *asked, const query *q, size_t count)
{
    if (asked->is_short)
        return SHORT_CACHED_PAGES;
    if (q->games || q->sql)
        return LISTING_CACHED_PAGES;
    uint64_t pages = PT_MIN(q->run.memory / 8 / PT_DB_PAGE_SIZE, MAX_CACHED_PAGES) / count;
    return (unsigned)PT_MAX(pages, LISTING_CACHED_PAGES);
}

static cli_exit answer(query *q, const question *asked, const char *first_db)
{
    cli_run *run = &q->run;
    size_t count = 1 + q->more_dbs.count;
    pt_db **dbs = calloc(count, sizeof(pt_db *));
    if (!dbs) {
        cli_check(run, pt_fail_memory(&run->error));
        return CLI_ERROR;
    }
    for (size_t i = 0; i < count; i++) {
        const char *path = i ? q->more_dbs.items[i - 1] : first_db;
        if (!cli_check(run, pt_db_open(path, &dbs[i], &run->error)))
            break;
        pt_db_cache_rejected(dbs[i], q->db_set.selection);
        pt_db_set_page_cache(dbs[i], cached_pages(asked, q, count));
    }
    q->db_set.dbs = dbs;
    q->db_set.count = count;
    if (cli_ok(run) && query_choose_position(q))
        cli_start(run, (cli_strings){&first_db, 1});
    cli_warn_unused_openings(query_is_to(q, "explorer") || query_is_terminal_table(q) ||
                             q->selection.openings.is_used);
    cli_exit outcome = cli_ok(run) ? asked->answer(q) : CLI_ERROR;
    if (outcome == CLI_NO) {
        note_variations(q);
        note_other_starts(q);
    }
    if (!run->quiet)
        count_left_out_names(q);
    for (size_t i = 0; i < count; i++) {
        if (dbs[i] && pt_db_is_stale(dbs[i]))
            cli_note("%s was changed with plain SQL, which makes searches slow; "
                     "run partie index --optimize",
                     pt_db_name(dbs[i]));
        pt_db_close(dbs[i]);
    }
    free(dbs);
    return outcome;
}

static void list_formats(void)
{
    size_t count = 0;
    for (; count < MAX_FORMATS && cli_game_formats[count]; count++)
        all_formats[count] = cli_game_formats[count];
    all_formats[count] = "explorer";
}

/* Encodings, archives and some formats are read and written with shared libraries. */
static bool may_load_libraries(const question *asked, const query *q)
{
    size_t files = 0;
    cli_named_files(&files);
    return !asked->is_short || files > q->more_dbs.count;
}

/* Two defaults of SQLite show in the time of a small query. Its memory statistics take a lock for
 * every allocation, and only a user's PRAGMA hard_heap_limit needs them. And it touches 20 pages of
 * its cache in advance. */
static void configure_sqlite(const query *q)
{
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, q->sql != NULL);
    sqlite3_config(SQLITE_CONFIG_PAGECACHE, NULL, 0, 0);
}

int query_run(int argc, char **argv, bool is_static)
{
    query q = {.limit = UINT64_MAX,
               .output = cli_game_output_defaults(),
               .selection = cli_selection_defaults(),
               .run = cli_run_defaults()};
    const cli_group groups[] = {
        {"Questions", question_options, &q},   {"Answers", answer_options, &q},
        {NULL, cli_format_options, &q.output}, {NULL, cli_table_options, &q.run},
        CLI_SELECTION_GROUPS(&q.selection),    CLI_RUN_GROUPS(&q.run),
        {NULL, cli_memory_options, &q.run},    {0},
    };
    const cli_tool tool = {
        .name = "partie-query",
        .usage = "[OPTION...] DB [POSITION]",
        .summary = "Show the moves that were played in a position and their results, or find the "
                   "games that reach it.",
        .groups = groups,
    };
    list_formats();
    cli_strings operands = cli_parse(&tool, argc, argv);
    if (operands.count == 0)
        cli_usage_error("name a database; partie index makes one");
    if (operands.count > 2)
        cli_usage_error("give at most one POSITION, in quotes");
    const question *asked = choose_question(&q, operands.count > 1);
    if (is_static && may_load_libraries(asked, &q))
        return QUERY_NEEDS_LIBRARIES;

    configure_sqlite(&q);
    resolve_options(&q, operands.count > 1 ? operands.items[1] : NULL);
    cli_exit outcome = answer(&q, asked, operands.items[0]);
    cli_game_output_end(&q.output);
    pt_columns_free(&q.order);
    pt_position_totals_free(&q.totals);
    pt_target_positions_free(&q.targets);
    cli_selection_free(&q.selection);
    return (int)cli_finish(&q.run, outcome);
}
