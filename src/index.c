/* partie-index: creates a database of games, adds and edits games, and rebuilds or checks its
 * index. The work is done in lib/db/write. */
#include "common/file_clashes.h"
#include "common/game_output.h"
#include "common/name_maps.h"
#include "common/progress.h"
#include "common/selection.h"
#include "common/signals.h"
#include "db/sqlite.h"
#include "db/write/encode_game.h"
#include "db/write/verify.h"
#include "db/write/writer.h"
#include "game/result.h"

enum {
    MIN_MEMORY = 32 << 20, /* less would give many small segments, and slow queries */
    DEFAULT_WAIT = 10
};

typedef struct indexer {
    /* From the options. */
    bool deletes, undoes, forgets, optimizes, verifies, describes;
    uint64_t replaced_id; /* or 0 */
    cli_strings maps;
    uint64_t wait;
    unsigned format_index;
    pt_db_options options;
    cli_run run;
    cli_selection selection;

    const char *path;
    const char *format; /* from --to, or NULL */
    cli_strings files;
    bool adds, reads_games, edits, changes;
    bool has_committed;
    pt_db_writer *writer;
    pt_name_map map;
    pt_buffer replacement; /* the encoded game of --replace */
    pt_table *preview;     /* of --dry-run */
} indexer;

static const cli_option options[] = {
    {"keep-duplicates", 0, NULL, CLI_FLAG(indexer, options.keep_duplicates),
     "add a game even if the database already has it"},
    {"delete", 0, NULL, CLI_FLAG(indexer, deletes), "delete the selected games"},
    {"replace", 0, "ID", CLI_UNSIGNED(indexer, replaced_id, 1, INT64_MAX),
     "replace the game with this id by the one game of FILE"},
    {"map", 0, "FILE", CLI_INPUTS(indexer, maps), "rename players by a table of old and new names"},
    {"undo", 0, NULL, CLI_FLAG(indexer, undoes),
     "take back the last run that added, deleted or changed games"},
    {"dry-run", 0, NULL, CLI_FLAG(indexer, options.is_dry_run),
     "list the games that would be affected, and change nothing"},
    {"forget", 0, NULL, CLI_FLAG(indexer, forgets), "drop the games that are kept for --undo"},
    {"optimize", 0, NULL, CLI_FLAG(indexer, optimizes),
     "rebuild the index, and make the file smaller"},
    {"verify", 0, NULL, CLI_FLAG(indexer, verifies), "check that the database is not damaged"},
    {"info", 0, NULL, CLI_FLAG(indexer, describes),
     "print the number of games, the file's size and more"},
    {"to", 0, "FORMAT", CLI_CHOICE(indexer, format_index, pt_table_format_names),
     "the table format of --info and --dry-run"},
    {"wait", 0, "SECONDS", CLI_UNSIGNED(indexer, wait, 0, UINT32_MAX),
     "wait this long if the database is in use (default: 10)"},
    {0},
};

typedef struct worker {
    pt_evaluator evaluator;
    pt_db_encoder encoder;
} worker;

static pt_status encode_game(void *context, pt_job *job)
{
    const pt_selection *selection = ((const indexer *)context)->selection.compiled;
    worker *own = job->worker;
    if (!pt_selection_is_empty(selection)) {
        if (!pt_evaluator_start(&own->evaluator, job->game, job->reader))
            return pt_fail_memory(job->error);
        bool matches = pt_selection_matches(selection, &own->evaluator);
        pt_status status = pt_evaluator_status(&own->evaluator, job->error);
        if (status != PT_OK || !matches)
            return status;
    }
    if (!pt_reader_need(job->reader, PT_NEEDS_TREE) || job->game->unplayable)
        return PT_OK;
    const char *irregular = pt_game_irregular_result(job->game);
    if (irregular)
        pt_game_set_result(job->game, pt_text_of(irregular));
    pt_db_encode(&own->encoder, job->game, job->out);
    return PT_OK;
}

static pt_status store_game(void *context, pt_text encoded, pt_error *error)
{
    indexer *self = context;
    if (self->adds)
        return pt_db_writer_add(self->writer, encoded, error);
    if (self->replacement.size)
        return pt_fail(error, PT_ERR_USAGE, "--replace needs one game, but the input has several");
    pt_buffer_add_text(&self->replacement, encoded);
    return self->replacement.failed ? pt_fail_memory(error) : PT_OK;
}

static pt_status end_worker(void *context, void *state, pt_error *error)
{
    (void)context;
    (void)error;
    worker *own = state;
    pt_evaluator_free(&own->evaluator);
    pt_db_encoder_free(&own->encoder);
    return PT_OK;
}

static void show_progress(void *context, uint64_t games)
{
    (void)context;
    cli_progress_update(0, games);
}

static void start_progress(const indexer *self)
{
    cli_progress_mode mode = self->run.quiet ? CLI_PROGRESS_NEVER : CLI_PROGRESS_AUTO;
    cli_progress_start(self->run.progress && !self->reads_games ? CLI_PROGRESS_ALWAYS : mode, 0);
}

static void report_changes(const indexer *self, const pt_db_changes *changes)
{
    const struct {
        uint64_t count;
        bool is_expected; /* it is also reported if it is 0 */
        const char *noun, *verb;
    } parts[] = {
        {changes->added, self->adds, "game", "added"},
        {changes->skipped, false, "duplicate", "skipped"},
        {changes->deleted, self->deletes, "game", "deleted"},
        {changes->changed, self->replaced_id || self->maps.count, "game", "changed"},
    };
    bool is_dry_run = self->options.is_dry_run;
    pt_buffer line = {0};
    for (size_t i = 0; i < PT_COUNT(parts); i++)
        if (parts[i].count || parts[i].is_expected)
            pt_buffer_printf(&line, "%ju %s%s %s%s, ", (uintmax_t)parts[i].count, parts[i].noun,
                             pt_plural(parts[i].count), is_dry_run ? "would be " : "",
                             parts[i].verb);
    if (line.size)
        cli_note("%s%ju %sin %s", pt_buffer_string(&line), (uintmax_t)changes->games,
                 is_dry_run ? "would be " : "", self->path);
    pt_buffer_free(&line);
    cli_name_maps_report_unmatched(&self->map);
    if (!is_dry_run && !self->forgets && changes->deleted)
        cli_note("--undo brings %s back, until another run adds, deletes or changes games",
                 changes->deleted == 1 ? "it" : "them");
}

static void report_verified(const indexer *self, uint64_t games)
{
    cli_note("%s has no errors: %ju game%s", self->path, (uintmax_t)games, pt_plural(games));
}

static void commit(indexer *self)
{
    pt_db_changes changes;
    self->has_committed =
        cli_check(&self->run, pt_db_writer_commit(self->writer, &changes, &self->run.error));
    if (!self->has_committed)
        return;
    report_changes(self, &changes);
    if (self->verifies)
        report_verified(self, changes.games);

    /* VACUUM cannot run inside a transaction, so its failure does not undo the run. */
    pt_error error;
    if (self->optimizes && pt_db_writer_vacuum(self->writer, &error) != PT_OK)
        cli_error("warning: the index is new, but the file was not made smaller: %s",
                  error.message);
}

static pt_status print_change(void *context, const char *change, const pt_row *row, pt_error *error)
{
    indexer *self = context;
    const pt_cell cells[] = {pt_cell_string(change),
                             pt_cell_count(row->numbers[PT_ROW_ID]),
                             pt_cell_known(row->texts[PT_ROW_WHITE]),
                             pt_cell_known(row->texts[PT_ROW_BLACK]),
                             pt_cell_known(row->texts[PT_ROW_EVENT]),
                             pt_cell_known(row->texts[PT_ROW_DATE]),
                             pt_cell_count(row->numbers[PT_ROW_PLIES])};
    return pt_table_print(self->preview, cells, self->run.sink, error);
}

static void preview(indexer *self)
{
    static const char *const names[] = {"change", "id", "White", "Black", "Event", "Date", "plies"};
    cli_run *run = &self->run;
    pt_table_style style = cli_table_style(run, self->format);
    pt_db_changes changes;
    if (cli_check(run, pt_table_new(style, names, PT_COUNT(names), &self->preview, &run->error)) &&
        cli_check(run,
                  pt_db_writer_preview(self->writer, print_change, self, &changes, &run->error)) &&
        cli_check(run, pt_table_print_end(self->preview, run->sink, &run->error)) &&
        cli_check(run, pt_sink_flush(run->sink, &run->error)))
        report_changes(self, &changes);
    pt_table_free(self->preview);
}

static pt_text mapped_name(void *map, pt_text name, pt_buffer *scratch)
{
    return pt_name_map_apply(map, name, scratch);
}

static pt_status edit(indexer *self, pt_error *error)
{
    if (self->deletes)
        return pt_db_writer_delete(self->writer, self->selection.compiled, error);
    if (self->undoes)
        return pt_db_writer_undo(self->writer, error);
    if (self->maps.count)
        return pt_db_writer_rename(self->writer, mapped_name, &self->map, error);
    if (self->run.totals.left_out || !self->replacement.size)
        return pt_fail(error, PT_ERR_USAGE, "--replace needs one game, but the input has %s",
                       self->run.totals.left_out ? "a broken one" : "none");
    return pt_db_writer_replace(self->writer, self->replaced_id, pt_buffer_text(&self->replacement),
                                error);
}

static void change(indexer *self)
{
    cli_run *run = &self->run;
    pt_error *error = &run->error;
    if (!cli_check(run,
                   pt_db_writer_open(self->path, self->adds, &self->options, &self->writer, error)))
        return;
    const char *temp_file = pt_db_writer_temp_path(self->writer);
    if (!cli_remove_on_signal(temp_file))
        cli_check(run, pt_fail_memory(error));

    const pt_step step = {.context = self,
                          .game = encode_game,
                          .collect = store_game,
                          .collects_many = self->adds,
                          .worker_size = sizeof(worker),
                          .end_worker = end_worker};
    if (self->reads_games)
        cli_process_games(run, self->files, &step);
    start_progress(self);
    if (cli_is_complete(run) && self->edits)
        cli_check(run, edit(self, error));
    if (cli_is_complete(run) && self->forgets)
        cli_check(run, pt_db_writer_forget(self->writer, error));
    if (cli_is_complete(run) && self->optimizes)
        cli_check(run, pt_db_writer_optimize(self->writer, error));
    if (cli_is_complete(run) && self->options.is_dry_run)
        preview(self);
    else if (cli_is_complete(run))
        cli_check(run, pt_db_writer_prepare(self->writer, self->verifies, error));
    cli_progress_finish();
    bool is_ready = cli_prepare_side_outputs(run);

    /* After the temporary file is renamed, another writer may use its name, so a signal must no
     * longer remove it. */
    cli_keep_on_signal(temp_file);
    if (is_ready && !self->options.is_dry_run)
        commit(self);
    else if (!is_ready && cli_ok(run))
        cli_error("%s: no game was %s, since some input could not be read", self->path,
                  self->adds ? "added" : "changed");
    pt_db_writer_close(self->writer);
}

static void print_info(indexer *self, const pt_db_info *info)
{
    static const char *const names[] = {"format",   "games",          "plies", "last_id",
                                        "segments", "tree_positions", "bytes", "free_bytes"};
    const pt_cell row[] = {pt_cell_count(info->format),   pt_cell_count(info->games),
                           pt_cell_count(info->plies),    pt_cell_count(info->last_id),
                           pt_cell_count(info->segments), pt_cell_count(info->tree_positions),
                           pt_cell_count(info->bytes),    pt_cell_count(info->free_bytes)};
    cli_run *run = &self->run;
    pt_table_style style = cli_table_style(run, self->format);
    pt_table *table = NULL;
    if (cli_check(run, pt_table_new(style, names, PT_COUNT(names), &table, &run->error)) &&
        cli_check(run, pt_table_print(table, row, run->sink, &run->error)))
        cli_check(run, pt_table_print_end(table, run->sink, &run->error));
    pt_table_free(table);
}

static void inspect(indexer *self)
{
    cli_run *run = &self->run;
    pt_db *db = NULL;
    if (cli_check(run, pt_db_open(self->path, &db, &run->error)) && self->verifies &&
        !self->changes) {
        start_progress(self);
        cli_check(run, pt_db_verify(db, &self->options, &run->error));
        cli_progress_finish();
        if (cli_ok(run))
            report_verified(self, pt_db_game_count(db));
    }
    pt_db_info info;
    if (cli_ok(run) && self->describes && cli_check(run, pt_db_describe(db, &info, &run->error)))
        print_info(self, &info);
    pt_db_close(db);
}

/* A run makes one kind of change, so that it is clear what --undo takes back. */
static void check_edit_usage(const indexer *self)
{
    static const char *const edits[] = {"delete", "replace", "map", "undo"};
    const char *given = NULL;
    for (size_t i = 0; i < PT_COUNT(edits); i++) {
        if (given && cli_given(edits[i]))
            cli_usage_error("--%s cannot be used together with --%s", given, edits[i]);
        given = cli_given(edits[i]) ? edits[i] : given;
    }
    if (given && !self->replaced_id && self->files.count)
        cli_usage_error("--%s takes no files", given);
    if (self->options.is_dry_run &&
        (self->forgets || self->optimizes || self->verifies || self->describes))
        cli_usage_error("--dry-run cannot be used with --forget, --optimize, --verify or --info");
}

static void check_usage(const indexer *self)
{
    bool selects = !pt_selection_is_empty(self->selection.compiled);
    if (strcmp(self->path, "-") == 0)
        cli_usage_error("the database must be a file, not '-'");
    if (self->deletes && !selects)
        cli_usage_error("--delete needs a selection, such as --player NAME or -e 'id == 7'");
    check_edit_usage(self);
    if (selects && !self->reads_games && !self->deletes)
        cli_usage_error("a selection needs files to add, or --delete");
    if (self->run.pipeline.inputs.shard.parts > 1 && !self->adds)
        cli_usage_error("--shard is for the files that are added");
    if ((self->run.rejects_path || self->run.tally_path) && !self->reads_games)
        cli_usage_error("--%s is for the files that are added",
                        self->run.tally_path ? "tally" : "rejects");
    if (self->run.output && !self->describes && !self->options.is_dry_run)
        cli_usage_error("-o is for --info and --dry-run; name the database before the files");
    for (size_t i = 0; i < self->files.count; i++)
        if (cli_is_same_file(self->path, self->files.items[i]))
            cli_usage_error("%s cannot be added to itself", self->path);
}

static void warn_of_unused_options(const indexer *self)
{
    const char *files = "files to add";
    const char *work = "a change, --optimize or --verify";
    bool reads_moves = self->reads_games || self->deletes;
    bool has_table = self->describes || self->options.is_dry_run;
    bool works = self->changes || self->verifies;
    cli_warn_unused((const cli_option_use[]){
        {"keep-duplicates", self->adds, files},
        {"from", self->reads_games, files},
        {"encoding", self->reads_games || self->maps.count, files},
        {"shard", self->adds, files},
        {"skip-broken", self->adds, files},
        {"keep-broken", self->reads_games, files},
        {"lang", reads_moves, files},
        {"variant", reads_moves, files},
        {"start", reads_moves, files},
        {"wait", self->changes, "a change or --optimize"},
        {"memory", works, work},
        {"jobs", works, work},
        {"progress", works, work},
        {"to", has_table, "--info or --dry-run"},
        {0},
    });
    cli_warn_unused_table_options(has_table, cli_table_style(&self->run, self->format));
    cli_warn_unused_openings(self->selection.openings.is_used);
    if (works && self->run.memory < MIN_MEMORY)
        cli_note("warning: --memory is raised to 32M, the least that an index needs");
}

/* Exit status 2 promises that nothing has changed, so an error after the commit gives status 3. */
static int finish(indexer *self)
{
    int status = cli_finish(&self->run, CLI_DONE);
    if (status != CLI_ERROR || !self->has_committed)
        return status;
    cli_error("%s: the changes to the database were still made", self->path);
    return CLI_BROKEN;
}

int main(int argc, char **argv)
{
    indexer self = {.wait = DEFAULT_WAIT,
                    .options.progress = show_progress,
                    .run = cli_run_defaults(),
                    .selection = cli_selection_defaults()};
    cli_run *run = &self.run;
    const cli_group groups[] = {
        {"Options", options, &self},           {NULL, cli_memory_options, run},
        CLI_SELECTION_GROUPS(&self.selection), CLI_RUN_GROUPS(run),
        {NULL, cli_table_options, run},        {0}};
    const cli_tool tool = {
        .name = "partie-index",
        .usage = "[OPTION...] DB [FILE...]\n--delete SELECTION... DB\n"
                 "--replace ID DB [FILE]\n--map FILE DB\n--undo DB\n"
                 "[--optimize] [--verify] [--info] DB",
        .summary = "Make a database of games in which every position is indexed, or change one. "
                   "A FILE may be another database.",
        .groups = groups,
    };
    cli_strings operands = cli_parse(&tool, argc, argv);
    if (operands.count == 0)
        cli_usage_error("name a database, as in: partie index games.db games.pgn");
    self.path = operands.items[0];
    self.files = (cli_strings){operands.items + 1, operands.count - 1};
    self.edits = self.deletes || self.replaced_id || self.maps.count || self.undoes;
    self.adds =
        !self.edits &&
        (self.files.count || !(self.forgets || self.optimizes || self.verifies || self.describes));
    self.reads_games = self.adds || self.replaced_id;
    self.changes = self.adds || self.edits || self.forgets || self.optimizes;
    self.format = cli_given("to") ? pt_table_format_names[self.format_index] : NULL;
    cli_resolve_options(run);
    cli_selection_compile(&self.selection, run);
    check_usage(&self);
    warn_of_unused_options(&self);
    self.options.memory = (size_t)PT_MIN(PT_MAX(run->memory, MIN_MEMORY), SIZE_MAX / 2);
    self.options.threads = (size_t)run->threads;
    self.options.wait = (unsigned)self.wait;
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); /* statistics take a lock for every allocation */
    cli_start(run, operands);
    cli_name_maps_load(&self.map, self.maps, run);
    if (cli_ok(run) && self.changes)
        change(&self);
    if (cli_is_complete(run) && (self.describes || !self.changes))
        inspect(&self);
    cli_selection_free(&self.selection);
    pt_name_map_free(&self.map);
    pt_buffer_free(&self.replacement);
    return finish(&self);
}
