#include "common/game_output.h"

#include "format/json.h"
#include "format/lines/epd_opcodes.h"
#include "format/lines/epd_uci.h"
#include "format/paper/exercise.h"
#include "format/paper/paper_size.h"
#include "format/pictures/html_replay.h"
#include "format/scid/encode_game.h"
#include "notation/fen.h"

/* The arguments for writing one game. */
typedef struct task {
    const cli_game_output *output;
    pt_job *job;
    pt_game *game;
    pt_evaluator *evaluator;
} task;

typedef struct format {
    void (*write)(task *work);
    pt_needs needs;
    bool takes_unplayable;
    bool has_rows; /* --fields gives a table in the format of the same name */
    void (*head)(pt_buffer *out);
    void (*tail)(pt_buffer *out);
} format;

enum {
    TO_PGN,
    TO_COORDINATE,
    TO_UCI,
    TO_FEN,
    TO_EPD,
    TO_JSON,
    TO_CSV,
    TO_TSV,
    TO_TABLE,
    TO_MARKDOWN,
    TO_HTML,
    TO_SCID,
    TO_WORKSHEET,
    TO_LATEX,
    FORMATS
};

const char *const cli_game_formats[FORMATS + 1] = {
    "pgn", "coordinate", "uci",      "fen",  "epd",  "json",      "csv",
    "tsv", "table",      "markdown", "html", "scid", "worksheet", "latex",
};

enum {
    LAYOUT_LINES,
    LAYOUT_COLUMNS
};

static const char *const layouts[] = {"lines", "columns", NULL};

static void write_movetext(task *work)
{
    pt_pgn_write(work->job->out, work->game, &work->output->layout, work->job->walk);
}

static void write_uci(task *work)
{
    pt_uci_line_write(work->job->out, work->game);
}

static void write_json(task *work)
{
    pt_game_json_write(work->job->out, work->game, &work->output->layout.style, work->job->walk);
    pt_buffer_add_char(work->job->out, '\n');
}

static void write_replay(task *work)
{
    pt_html_replay_game(work->job->out, work->game, &work->output->layout.style, work->job->walk);
}

static void write_scid(task *work)
{
    pt_scid_encode(work->job->out, work->game);
}

static void write_latex(task *work)
{
    pt_latex_book_encode(work->job->out, work->game, work->job->walk);
}

static bool follows_hits(const cli_game_output *output)
{
    return output->selection && pt_selection_is_per_ply(output->selection);
}

static bool has_all_plies(const cli_game_output *output)
{
    return output->plies.first == 0 && output->plies.last == PT_MAX_PLIES;
}

cli_range cli_game_output_plies(const cli_game_output *output, const pt_game *game)
{
    if (output->plies.first == CLI_LAST_PLY)
        return (cli_range){game->plies, game->plies};
    uint64_t first = output->skips_start && has_all_plies(output) ? 1 : output->plies.first;
    return (cli_range){first, PT_MIN(output->plies.last, game->plies)};
}

/* LINE is the game, or one of its variations. */
static void write_opcodes(const task *work, const pt_game *line, size_t ply, const pt_position *pos)
{
    pt_epd_write_with_opcodes(work->job->out, work->game, ply, pos,
                              ply < line->plies ? line->moves[ply] : PT_NO_MOVE,
                              work->output->opcodes);
}

static void write_all_opcodes(const task *work, cli_range plies)
{
    const pt_game *game = work->game;
    pt_position pos = game->start;
    for (size_t ply = 0; ply <= plies.last; ply++) {
        if (ply)
            pt_play(&pos, game->moves[ply - 1]);
        if (ply >= plies.first)
            write_opcodes(work, game, ply, &pos);
    }
}

static pt_status write_position_at(void *context, pt_evaluator *evaluator, pt_hit hit)
{
    const task *work = context;
    bool is_epd = work->output->format == TO_EPD;
    if (work->output->opcodes) {
        write_opcodes(work, pt_evaluator_line(evaluator), hit.ply,
                      pt_evaluator_position(evaluator));
        return PT_OK;
    }
    if (hit.ply == 0) {
        pt_fen_lines_write(work->job->out, work->game, 0, 0, is_epd);
        return PT_OK;
    }
    (is_epd ? pt_add_epd : pt_add_fen)(work->job->out, pt_evaluator_position(evaluator));
    pt_buffer_add_char(work->job->out, '\n');
    return PT_OK;
}

static void write_positions(task *work)
{
    const cli_game_output *output = work->output;
    cli_range plies = cli_game_output_plies(output, work->game);
    if (follows_hits(output))
        pt_selection_each_hit(output->selection, work->evaluator, write_position_at, work);
    else if (output->opcodes)
        write_all_opcodes(work, plies);
    else
        pt_fen_lines_write(work->job->out, work->game, (size_t)plies.first, (size_t)plies.last,
                           output->format == TO_EPD);
}

/* A match that lasts for several plies is one exercise. */
static pt_status write_exercise_at(void *writer, pt_evaluator *evaluator, pt_hit hit)
{
    if (!hit.continues_run)
        pt_exercise_encode(writer, pt_evaluator_line(evaluator), hit.ply);
    return PT_OK;
}

static void write_exercises(task *work)
{
    const cli_game_output *output = work->output;
    pt_exercise_writer writer = {work->job->out, work->game, &output->layout.style,
                                 work->job->walk};
    const size_t size_before = writer.out->size;
    if (follows_hits(output)) {
        pt_selection_each_hit(output->selection, work->evaluator, write_exercise_at, &writer);
    } else if (output->starts_at_match) {
        pt_exercise_encode(&writer, work->game, 0);
    } else if (has_all_plies(output)) {
        pt_exercise_encode_own(&writer);
    } else {
        cli_range plies = cli_game_output_plies(output, work->game);
        for (uint64_t ply = plies.first; ply <= plies.last; ply++)
            pt_exercise_encode(&writer, work->game, (size_t)ply);
    }
    if (writer.out->size == size_before)
        pt_exercise_encode_missing(writer.out);
}

static void write_row(const task *work)
{
    const cli_game_output *output = work->output;
    pt_table_row(output->table, pt_columns_cells(&output->columns, work->evaluator),
                 work->job->out);
}

static pt_status write_row_at(void *context, pt_evaluator *evaluator, pt_hit hit)
{
    (void)evaluator;
    (void)hit;
    write_row(context);
    return PT_OK;
}

static pt_status write_first_row(void *context, pt_evaluator *evaluator, pt_hit hit)
{
    write_row_at(context, evaluator, hit);
    return PT_END;
}

/* A game has one row. If its first match is in a variation, the row describes that line. */
static void write_game_row(task *work)
{
    const cli_game_output *output = work->output;
    bool follows_line = output->columns.per_line && follows_hits(output) &&
                        pt_selection_searches_variations(output->selection);
    if (!follows_line ||
        pt_selection_each_hit(output->selection, work->evaluator, write_first_row, work) == PT_OK)
        write_row(work);
}

static void write_rows(task *work)
{
    const cli_game_output *output = work->output;
    if (!output->columns.per_ply) {
        write_game_row(work);
    } else if (follows_hits(output)) {
        pt_selection_each_hit(output->selection, work->evaluator, write_row_at, work);
    } else {
        cli_range plies = cli_game_output_plies(output, work->game);
        if (output->skips_start && has_all_plies(output))
            plies.first = pt_columns_first_ply(work->job->reader);
        for (uint64_t ply = plies.first; ply <= plies.last; ply++) {
            pt_evaluator_seek(work->evaluator, (size_t)ply);
            write_row(work);
        }
    }
}

static const format formats[FORMATS] = {
    [TO_PGN] = {write_movetext, PT_NEEDS_TREE, .takes_unplayable = true},
    [TO_COORDINATE] = {write_movetext, PT_NEEDS_TREE, .takes_unplayable = true},
    [TO_UCI] = {write_uci, .needs = PT_NEEDS_MOVES},
    [TO_FEN] = {write_positions, .needs = PT_NEEDS_MOVES},
    [TO_EPD] = {write_positions, .needs = PT_NEEDS_MOVES},
    [TO_JSON] = {write_json, PT_NEEDS_TREE, .takes_unplayable = true, .has_rows = true},
    [TO_CSV] = {write_rows, .takes_unplayable = true, .has_rows = true},
    [TO_TSV] = {write_rows, .takes_unplayable = true, .has_rows = true},
    [TO_TABLE] = {write_rows, .takes_unplayable = true, .has_rows = true},
    [TO_MARKDOWN] = {write_rows, .takes_unplayable = true, .has_rows = true},
    [TO_HTML] = {write_replay, PT_NEEDS_TREE, .head = pt_html_replay_head,
                 .tail = pt_html_replay_tail},
    [TO_SCID] = {write_scid, .needs = PT_NEEDS_TREE},
    [TO_WORKSHEET] = {write_exercises, .needs = PT_NEEDS_TREE},
    [TO_LATEX] = {write_latex, .needs = PT_NEEDS_TREE},
};

static const format *format_of(const cli_game_output *output)
{
    return &formats[output->columns.count ? TO_TABLE : output->format];
}

/* Whether the format writes moves in the notation and the language of the options. */
static bool has_move_style(const cli_game_output *output)
{
    return cli_game_output_has_annotations(output) && output->format != TO_SCID &&
           output->format != TO_LATEX;
}

static bool is_for_paper(const cli_game_output *output)
{
    return output->format == TO_WORKSHEET || output->format == TO_LATEX;
}

static pt_status set_language(void *settings, const char *argument, pt_error *error)
{
    cli_game_output *output = settings;
    return pt_language_find(argument, &output->layout.style.language, error);
}

static pt_status set_plies(void *settings, const char *argument, pt_error *error)
{
    return cli_read_plies(argument, &((cli_game_output *)settings)->plies, error);
}

const cli_option cli_format_options[] = {
    {"to", 0, "FORMAT", CLI_CHOICE(cli_game_output, format, cli_game_formats), "the output format"},
    {"fields", 0, "FIELDS", CLI_STRINGS(cli_game_output, fields),
     "the columns of a table, such as White,date,plies or ply,san,clock"},
    {"notation", 0, "NAME", CLI_CHOICE(cli_game_output, layout.style.notation, pt_notation_names),
     "the notation of the moves"},
    {"to-lang", 0, "CODE", CLI_CALLBACK(set_language), "write the piece letters of this language"},
    {"ascii", 0, NULL, CLI_FLAG(cli_game_output, layout.style.ascii),
     "write e2-e4 instead of e2–e4"},
    {"width", 0, "N", CLI_UNSIGNED(cli_game_output, width, 0, PT_MAX_GAME_SIZE),
     "wrap the moves at N characters (default: 79; 0: never)"},
    {"layout", 0, "NAME", CLI_CHOICE(cli_game_output, arrangement, layouts),
     "how --to coordinate arranges the moves"},
    {"title", 0, "TEXT", CLI_STRING(cli_game_output, paper.sheet.title),
     "the title of a worksheet or a book"},
    {"paper", 0, "SIZE", CLI_CHOICE(cli_game_output, paper.sheet.paper, pt_paper_names),
     "the paper of a worksheet or a book"},
    {"per-page", 0, "N", CLI_CHOICE(cli_game_output, paper.sheet.grid, pt_worksheet_grid_names),
     "the diagrams on each page of a worksheet"},
    {0},
};

const cli_option cli_position_options[] = {
    {"ply", 0, "PLIES", CLI_CALLBACK(set_plies), "write only these half-moves: N, A..B or last"},
    {"unique", 0, NULL, CLI_FLAG(cli_game_output, unique), "write each position only once"},
    {"opcodes", 0, "NAMES", CLI_CHOICES(cli_game_output, opcodes, pt_opcode_names),
     "add the next move and a name to each EPD"},
    {0},
};

cli_game_output cli_game_output_defaults(void)
{
    return (cli_game_output){.width = PT_PGN_WIDTH, .plies = {0, PT_MAX_PLIES}};
}

void cli_game_output_compile(cli_game_output *output, pt_openings *openings)
{
    const char *usual = "Event,Site,date,Round,White,Black,result,WhiteElo,BlackElo,ECO,plies";
    cli_strings fields = output->fields;
    if (fields.count && !formats[output->format].has_rows && cli_given("to"))
        cli_usage_error("--fields needs --to csv, tsv, json, table or markdown");
    if (!fields.count && formats[output->format].write == write_rows)
        fields = (cli_strings){&usual, 1};
    cli_columns_compile(&output->columns, "--fields", fields, 0, openings);
    bool has_positions = format_of(output)->write == write_positions;
    if (output->opcodes && output->format != TO_EPD)
        cli_usage_error("--opcodes needs --to epd");
    if (output->unique && !has_positions)
        cli_usage_error("--unique needs --to fen or --to epd");
    if ((cli_given("notation") || cli_given("to-lang")) && !has_move_style(output))
        cli_usage_error("--%s needs --to pgn, coordinate, json, html or worksheet, and no --fields",
                        cli_given("notation") ? "notation" : "to-lang");
    if (output->format == TO_COORDINATE && !cli_given("notation"))
        output->layout.style.notation = PT_COORDINATE;
    output->layout.has_columns = output->arrangement == LAYOUT_COLUMNS;
    output->layout.style.is_old_print = output->layout.has_columns;
    if (output->layout.has_columns && output->format != TO_COORDINATE)
        cli_usage_error("--layout columns needs --to coordinate");
    output->layout.width = (size_t)output->width;
    output->skips_start = !has_positions && output->format != TO_WORKSHEET && !cli_given("ply");
}

static void write_part(cli_run *run, void (*part)(pt_buffer *out))
{
    if (!part)
        return;
    pt_buffer out = {0};
    part(&out);
    cli_write_buffer(run, &out);
    pt_buffer_free(&out);
}

static pt_table_style table_style(const cli_game_output *output, const cli_run *run)
{
    bool is_named = formats[output->format].has_rows;
    return cli_table_style(run, is_named ? cli_game_formats[output->format] : NULL);
}

static void start_table(cli_game_output *output, cli_run *run)
{
    pt_table_style style = table_style(output, run);
    output->awaits_layout = style.format == PT_TABLE_ALIGNED || style.format == PT_TABLE_MARKDOWN;
    if (cli_check(run, pt_table_new(style, output->columns.names, output->columns.count,
                                    &output->table, &run->error)))
        cli_check(run, pt_table_print_rows(output->table, PT_TEXT(""), run->sink, &run->error));
}

void cli_warn_unused_table_options(bool is_table, pt_table_style style)
{
    cli_warn_unused((const cli_option_use[]){
        {"no-header", is_table && style.format != PT_TABLE_JSON,
         "--to csv, tsv, table or markdown"},
        {"raw", is_table && style.format == PT_TABLE_CSV, "--to csv"},
        {0},
    });
}

void cli_warn_unused_style_options(bool writes_moves, bool writes_pieces, const pt_style *style)
{
    bool is_coordinate = writes_moves && style->notation == PT_COORDINATE;
    bool has_letters = is_coordinate || (writes_moves && style->notation == PT_SAN);
    cli_warn_unused((const cli_option_use[]){
        {"notation", writes_moves, "output that has moves"},
        {"to-lang", has_letters || writes_pieces,
         "output with moves in san or coordinate notation"},
        {"ascii", is_coordinate, "output with moves in coordinate notation"},
        {0},
    });
}

static void warn_unused(const cli_game_output *output, const cli_run *run)
{
    cli_warn_unused((const cli_option_use[]){
        {"width", cli_game_output_is_pgn(output), "--to pgn or coordinate"},
        {"layout", cli_game_output_is_pgn(output), "--to coordinate"},
        {"title", is_for_paper(output), "--to worksheet or latex"},
        {"paper", is_for_paper(output), "--to worksheet or latex"},
        {"per-page", output->format == TO_WORKSHEET, "--to worksheet"},
        {0},
    });
    cli_warn_unused_style_options(has_move_style(output), false, &output->layout.style);
    cli_warn_unused_table_options(output->columns.count > 0, table_style(output, run));
}

void cli_game_output_start(cli_game_output *output, cli_run *run)
{
    warn_unused(output, run);
    output->run = run;
    write_part(run, format_of(output)->head);
    if (output->columns.count && cli_ok(run))
        start_table(output, run);
    if (output->format == TO_SCID)
        output->scid = cli_scid_output_start(run);
    if (is_for_paper(output))
        cli_paper_output_start(&output->paper, run, output->format == TO_LATEX);
    if (output->unique && cli_ok(run)) {
        output->seen = pt_distinct_new((size_t)run->memory, cli_write, run);
        cli_check(run, output->seen ? PT_OK : pt_fail_memory(&run->error));
    }
}

pt_needs cli_game_output_needs(const cli_game_output *output)
{
    return format_of(output)->needs | output->columns.needs;
}

bool cli_game_output_takes_unplayable(const cli_game_output *output)
{
    return format_of(output)->takes_unplayable;
}

bool cli_game_output_is_per_ply(const cli_game_output *output)
{
    return format_of(output)->write == write_positions || output->columns.per_ply ||
           output->format == TO_WORKSHEET;
}

bool cli_game_output_is_pgn(const cli_game_output *output)
{
    return format_of(output)->write == write_movetext;
}

bool cli_game_output_is_epd(const cli_game_output *output)
{
    return output->format == TO_EPD;
}

bool cli_game_output_is_worksheet(const cli_game_output *output)
{
    return output->format == TO_WORKSHEET;
}

bool cli_game_output_has_annotations(const cli_game_output *output)
{
    return format_of(output)->needs == PT_NEEDS_TREE;
}

pt_status cli_game_output_format(const cli_game_output *output, pt_job *job, pt_game *game,
                                 pt_evaluator *evaluator)
{
    format_of(output)->write(&(task){output, job, game, evaluator});
    bool has_evaluated = output->columns.count || follows_hits(output);
    return has_evaluated ? pt_evaluator_status(evaluator, job->error) : PT_OK;
}

bool cli_game_output_is_direct(const cli_game_output *output)
{
    return !output->unique && !output->awaits_layout && !output->scid && !is_for_paper(output);
}

static pt_status put_new_positions(pt_distinct *seen, pt_text lines, pt_error *error)
{
    pt_status status = PT_OK;
    for (pt_text line; status == PT_OK && pt_text_split(&lines, '\n', &line);) {
        /* Only the first four fields identify a position; counters and operations do not. */
        pt_text rest = line;
        for (int field = 0; field < 4; field++)
            pt_text_word(&rest);
        status = pt_distinct_add(seen, pt_text_between(line.data, rest.data),
                                 (pt_text){line.data, line.size + 1}, error);
    }
    return status;
}

pt_status cli_game_output_put(cli_game_output *output, pt_text formatted, pt_error *error)
{
    if (output->scid)
        return cli_scid_output_put(output->scid, formatted, error);
    if (is_for_paper(output))
        return cli_paper_output_put(&output->paper, formatted, error);
    if (output->seen)
        return put_new_positions(output->seen, formatted, error);
    if (output->awaits_layout)
        return pt_table_print_rows(output->table, formatted, output->run->sink, error);
    return cli_write(output->run, formatted, error);
}

void cli_game_output_end(cli_game_output *output)
{
    cli_run *run = output->run;
    if (run)
        write_part(run, format_of(output)->tail);
    if (run && output->seen && cli_ok(run))
        cli_check(run, pt_distinct_end(output->seen, &run->error));
    if (run && output->table && cli_ok(run))
        cli_check(run, pt_table_print_end(output->table, run->sink, &run->error));
    cli_paper_output_end(&output->paper);
    cli_scid_output_end(output->scid);
    pt_distinct_free(output->seen);
    pt_table_free(output->table);
    pt_columns_free(&output->columns);
    *output = (cli_game_output){0};
}
