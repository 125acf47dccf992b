/* partie-chaturaji: check, show and play the Indian dice chess for four players. */
#include "common/tool.h"

#include "chaturaji/diagram.h"
#include "chaturaji/legality.h"
#include "chaturaji/reader.h"
#include "chaturaji/writer.h"
#include "io/list.h"

enum {
    MAX_FILE_SIZE = 64 << 20,
    MAX_ROUNDS = 100000
};

typedef struct settings {
    cli_run run;
    uint64_t dice, game, ply, thrown, seed, rounds;
    const char *play;
    unsigned format;
    bool ascii;
} settings;

static const char *const picture_formats[] = {"text", "svg", NULL};

static const cli_option dice_options[] = {
    {"dice", 0, "N", CLI_UNSIGNED(settings, dice, 0, PT_CHATURAJI_MAX_DICE),
     "play with 0, 1 or 2 dice, unless a Dice tag says otherwise (default: 1)"},
    {0},
};

static const cli_option encoding_options[] = {
    {"encoding", 0, "NAME", CLI_STRING(settings, run.pipeline.inputs.encoding),
     "read the input in this encoding, such as CP1251"},
    {0},
};

static const cli_option position_options[] = {
    {"game", 0, "N", CLI_UNSIGNED(settings, game, 1, UINT32_MAX),
     "use game N of the file (default: 1)"},
    {"ply", 0, "N", CLI_UNSIGNED(settings, ply, 0, UINT32_MAX),
     "stop after N moves and lost throws of the game"},
    {"play", 0, "MOVES", CLI_STRING(settings, play), "then play these throws and moves"},
    {0},
};

static const cli_option table_format_options[] = {
    {"to", 0, "FORMAT", CLI_CHOICE(settings, format, pt_table_format_names), "the table's format"},
    {0},
};

static const cli_option ascii_options[] = {
    {"ascii", 0, NULL, CLI_FLAG(settings, ascii), "write g2-f2 for g2–f2"},
    {0},
};

/* clang-format off */
#define POSITION_GROUPS(chosen)                                                                    \
    {"The position", position_options, (chosen)}, {NULL, dice_options, (chosen)},                  \
    {NULL, encoding_options, (chosen)}
#define TABLE_GROUPS(chosen)                                                                       \
    {"The table", table_format_options, (chosen)}, {NULL, cli_table_options, &(chosen)->run}
#define OUTPUT_GROUP(chosen) {"Output", cli_output_options, &(chosen)->run}
/* clang-format on */

static settings default_settings(void)
{
    return (settings){
        .run = cli_run_defaults(), .dice = 1, .game = 1, .ply = UINT64_MAX, .rounds = 1000};
}

static const char *name_of(const char *path)
{
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}

static pt_status load(const settings *chosen, const char *path, pt_buffer *text, pt_error *error)
{
    return pt_list_load(path, chosen->run.pipeline.inputs.encoding, MAX_FILE_SIZE, text, error);
}

/* Reads the next game of PATH, and adds the place to the message of an error. */
static pt_status read_game(pt_chaturaji_reader *reader, const char *path,
                           pt_chaturaji_position *pos, pt_error *error)
{
    pt_error cause;
    pt_status status = pt_chaturaji_read(reader, pos, &cause);
    if (status == PT_OK || status == PT_END)
        return status;
    return pt_fail(error, status, "%s:%ju:%ju: error: %s", name_of(path), (uintmax_t)reader->line,
                   (uintmax_t)reader->column, cause.message);
}

static pt_status read_chosen_game(const settings *chosen, const char *path,
                                  pt_chaturaji_position *pos, pt_error *error)
{
    pt_buffer text = {0};
    pt_status status = load(chosen, path, &text, error);
    pt_chaturaji_reader reader =
        pt_chaturaji_reader_of(pt_buffer_text(&text), (unsigned)chosen->dice);
    /* An error in an earlier game does not matter. */
    for (uint64_t game = 1; status == PT_OK && game < chosen->game; game++)
        if (pt_chaturaji_read(&reader, pos, NULL) == PT_END)
            break;
    reader.max_plies = chosen->ply;
    if (status == PT_OK)
        status = read_game(&reader, path, pos, error);
    pt_buffer_free(&text);
    if (status == PT_END)
        return pt_fail(error, PT_ERR_USAGE, "%s has no game %ju", name_of(path),
                       (uintmax_t)chosen->game);
    if (status == PT_OK && cli_given("ply") && pos->plies < chosen->ply)
        return pt_fail(error, PT_ERR_USAGE, "--ply: the game ends at ply %ju",
                       (uintmax_t)pos->plies);
    return status;
}

/* Opens the output, and returns the position that the options and FILES name. */
static pt_chaturaji_position start_with_position(settings *chosen, cli_strings files)
{
    cli_run *run = &chosen->run;
    if (files.count > 1)
        cli_usage_error("give at most one file");
    if (!files.count && (cli_given("game") || cli_given("ply") || cli_given("encoding")))
        cli_usage_error("--game, --ply and --encoding need a file, or - for standard input");
    cli_start(run, files);
    pt_chaturaji_position pos = pt_chaturaji_start((unsigned)chosen->dice);
    if (files.count && cli_ok(run))
        cli_check(run, read_chosen_game(chosen, files.items[0], &pos, &run->error));
    pt_error cause;
    if (chosen->play && cli_ok(run) &&
        pt_chaturaji_read_moves(pt_text_of(chosen->play), &pos, &cause) != PT_OK)
        cli_check(run, pt_fail(&run->error, PT_ERR_USAGE, "--play: %s", cause.message));
    return pos;
}

static pt_table *start_table(settings *chosen, const char *const *names, size_t count)
{
    cli_run *run = &chosen->run;
    const char *format = cli_given("to") ? pt_table_format_names[chosen->format] : NULL;
    pt_table *table = NULL;
    if (cli_ok(run))
        cli_check(run,
                  pt_table_new(cli_table_style(run, format), names, count, &table, &run->error));
    return table;
}

/* Prints ROW, and frees TEXT, which one of its cells shows. */
static void print_row(cli_run *run, pt_table *table, const pt_cell *row, pt_buffer *text)
{
    cli_check(run, text->failed ? pt_fail_memory(&run->error)
                                : pt_table_print(table, row, run->sink, &run->error));
    pt_buffer_free(text);
}

static int finish_table(cli_run *run, pt_table *table, cli_exit answer)
{
    if (cli_ok(run))
        cli_check(run, pt_table_print_end(table, run->sink, &run->error));
    pt_table_free(table);
    return cli_finish(run, answer);
}

static int finish_text(cli_run *run, pt_buffer *text)
{
    cli_write_buffer(run, text);
    pt_buffer_free(text);
    return cli_finish(run, CLI_DONE);
}

static void print_game(cli_run *run, pt_table *table, const char *path, uint64_t game,
                       const pt_chaturaji_position *pos)
{
    pt_buffer winner = {0};
    pt_chaturaji_write_leaders(&winner, pos);
    const pt_cell row[] = {pt_cell_string(name_of(path)),
                           pt_cell_count(game),
                           pt_cell_count(pos->plies),
                           pt_cell_count(pos->scores[PT_ARMY_RED]),
                           pt_cell_count(pos->scores[PT_ARMY_GREEN]),
                           pt_cell_count(pos->scores[PT_ARMY_YELLOW]),
                           pt_cell_count(pos->scores[PT_ARMY_BLACK]),
                           pt_cell_string(pt_chaturaji_is_over(pos) ? "one-king" : "stopped"),
                           pt_cell_text(pt_buffer_text(&winner))};
    print_row(run, table, row, &winner);
}

/* Prints a row for each correct game of PATH. Returns false if a game has an error. */
static bool check_file(settings *chosen, pt_table *table, const char *path)
{
    cli_run *run = &chosen->run;
    pt_buffer text = {0};
    pt_error error;
    pt_status status = load(chosen, path, &text, &error);
    pt_chaturaji_reader reader =
        pt_chaturaji_reader_of(pt_buffer_text(&text), (unsigned)chosen->dice);
    bool is_correct = true;
    for (uint64_t game = 1; status == PT_OK && cli_ok(run); game++) {
        pt_chaturaji_position pos;
        pt_status verdict = read_game(&reader, path, &pos, &error);
        if (verdict == PT_END) {
            if (game == 1)
                status = pt_fail(&error, PT_ERR_FORMAT, "%s: no game was found", name_of(path));
            break;
        }
        if (verdict == PT_OK)
            print_game(run, table, path, game, &pos);
        else
            cli_error("%s", error.message);
        is_correct &= verdict == PT_OK;
    }
    if (status != PT_OK) {
        cli_error("%s", error.message);
        run->totals.input_errors++;
    }
    pt_buffer_free(&text);
    return is_correct;
}

static int check_games(int argc, char **argv)
{
    static const char *const names[] = {"file",   "game",  "plies",  "red",   "green",
                                        "yellow", "black", "ending", "winner"};
    settings chosen = default_settings();
    const cli_group groups[] = {{"Input", dice_options, &chosen},
                                {NULL, encoding_options, &chosen},
                                TABLE_GROUPS(&chosen),
                                OUTPUT_GROUP(&chosen),
                                {0}};
    const cli_tool tool = {
        .name = "partie-chaturaji check",
        .usage = "[OPTION...] [FILE...]",
        .summary = "Replay games, report illegal throws and moves, and print the scores.",
        .groups = groups,
    };
    cli_strings files = cli_parse(&tool, argc, argv);
    cli_start(&chosen.run, files);
    pt_table *table = start_table(&chosen, names, PT_COUNT(names));
    /* The exit status must cover every game, also when the table goes to "head". */
    if (cli_ok(&chosen.run))
        pt_sink_ignore_closed_pipe(chosen.run.sink);
    bool is_correct = true;
    for (size_t i = 0; i < PT_MAX(files.count, 1) && cli_ok(&chosen.run); i++)
        is_correct &= check_file(&chosen, table, files.count ? files.items[i] : "-");
    return finish_table(&chosen.run, table, is_correct ? CLI_DONE : CLI_NO);
}

static int draw_board(int argc, char **argv)
{
    static const cli_option options[] = {
        {"to", 0, "FORMAT", CLI_CHOICE(settings, format, picture_formats), "the board's format"},
        {0},
    };
    settings chosen = default_settings();
    const cli_group groups[] = {
        POSITION_GROUPS(&chosen), OUTPUT_GROUP(&chosen), {NULL, options, &chosen}, {0}};
    const cli_tool tool = {
        .name = "partie-chaturaji board",
        .usage = "[OPTION...] [FILE]",
        .summary = "Draw the board at the end of the game in FILE, or at the start.",
        .groups = groups,
    };
    pt_chaturaji_position pos = start_with_position(&chosen, cli_parse(&tool, argc, argv));
    pt_buffer out = {0};
    if (strcmp(picture_formats[chosen.format], "svg") == 0)
        pt_chaturaji_draw_svg(&out, &pos);
    else
        pt_chaturaji_draw_text(&out, &pos);
    return finish_text(&chosen.run, &out);
}

static void print_move(settings *chosen, pt_table *table, const pt_chaturaji_position *pos,
                       pt_chaturaji_move move)
{
    pt_buffer text = {0};
    pt_chaturaji_write_move(&text, pos, move, chosen->ascii);
    pt_chaturaji_position after = *pos;
    pt_chaturaji_play(&after, move);
    pt_army army = pt_chaturaji_turn(pos);
    const pt_cell row[] = {pt_cell_text(pt_buffer_text(&text)),
                           pt_cell_string(pt_chaturaji_kind_names[pos->board[move.from].kind]),
                           pt_cell_count(after.scores[army] - pos->scores[army])};
    print_row(&chosen->run, table, row, &text);
}

static int list_moves(int argc, char **argv)
{
    static const char *const names[] = {"move", "piece", "points"};
    static const cli_option options[] = {
        {"throw", 0, "N", CLI_UNSIGNED(settings, thrown, 1, PT_CHATURAJI_MAX_THROW),
         "list only the moves that this throw allows"},
        {0},
    };
    settings chosen = default_settings();
    cli_run *run = &chosen.run;
    const cli_group groups[] = {{"Options", options, &chosen}, {NULL, ascii_options, &chosen},
                                POSITION_GROUPS(&chosen),      TABLE_GROUPS(&chosen),
                                OUTPUT_GROUP(&chosen),         {0}};
    const cli_tool tool = {
        .name = "partie-chaturaji moves",
        .usage = "[OPTION...] [FILE]",
        .summary = "List the legal moves at the end of the game in FILE, or at the start.",
        .groups = groups,
    };
    pt_chaturaji_position pos = start_with_position(&chosen, cli_parse(&tool, argc, argv));
    if (chosen.thrown && cli_ok(run))
        cli_check(run, pt_chaturaji_check_throw(pos.dice, chosen.thrown, &run->error));
    pt_chaturaji_moves list;
    pt_chaturaji_legal_moves(&pos, (unsigned)chosen.thrown, &list);
    pt_table *table = start_table(&chosen, names, PT_COUNT(names));
    for (size_t i = 0; i < list.count && cli_ok(run); i++)
        print_move(&chosen, table, &pos, list.moves[i]);
    return finish_table(run, table, list.count ? CLI_DONE : CLI_NO);
}

static int count_perft(int argc, char **argv)
{
    settings chosen = default_settings();
    const cli_group groups[] = {POSITION_GROUPS(&chosen), OUTPUT_GROUP(&chosen), {0}};
    const cli_tool tool = {
        .name = "partie-chaturaji perft",
        .usage = "[OPTION...] DEPTH [FILE]",
        .summary = "Count the sequences of DEPTH legal moves, with any throw allowed.",
        .groups = groups,
    };
    cli_strings operands = cli_parse(&tool, argc, argv);
    uint64_t depth = 0;
    if (!operands.count || !pt_text_to_unsigned(pt_text_of(operands.items[0]), &depth) ||
        depth > PT_CHATURAJI_MAX_DEPTH)
        cli_usage_error("give a depth from 0 to %d", PT_CHATURAJI_MAX_DEPTH);
    pt_chaturaji_position pos =
        start_with_position(&chosen, (cli_strings){operands.items + 1, operands.count - 1});
    pt_buffer out = {0};
    if (cli_ok(&chosen.run))
        pt_buffer_printf(&out, "%ju\n", (uintmax_t)pt_chaturaji_perft(&pos, (unsigned)depth));
    return finish_text(&chosen.run, &out);
}

static int play_random_game(int argc, char **argv)
{
    static const cli_option options[] = {
        {"seed", 0, "N", CLI_UNSIGNED(settings, seed, 0, UINT64_MAX),
         "the same N gives the same game (default: 0)"},
        {"rounds", 0, "N", CLI_UNSIGNED(settings, rounds, 1, MAX_ROUNDS),
         "stop after N rounds (default: 1000)"},
        {0},
    };
    settings chosen = default_settings();
    const cli_group groups[] = {{"Options", options, &chosen},
                                {NULL, dice_options, &chosen},
                                {NULL, ascii_options, &chosen},
                                OUTPUT_GROUP(&chosen),
                                {0}};
    const cli_tool tool = {
        .name = "partie-chaturaji random",
        .usage = "[OPTION...]",
        .summary = "Write the record of a game with random throws and moves.",
        .groups = groups,
    };
    if (cli_parse(&tool, argc, argv).count)
        cli_usage_error("random reads no files");
    cli_start(&chosen.run, (cli_strings){0});
    const pt_chaturaji_random_game game = {chosen.seed, chosen.rounds, (unsigned)chosen.dice,
                                           chosen.ascii};
    pt_buffer out = {0};
    pt_chaturaji_write_random(&out, &game);
    return finish_text(&chosen.run, &out);
}

int main(int argc, char **argv)
{
    static const cli_command commands[] = {
        {"check", check_games, "replay games, report errors and print the scores"},
        {"board", draw_board, "draw the board as text or SVG"},
        {"moves", list_moves, "list the legal moves for a throw"},
        {"perft", count_perft, "count the sequences of legal moves"},
        {"random", play_random_game, "write a random game"},
        {0},
    };
    const cli_tool tool = {
        .name = "partie-chaturaji",
        .usage = "COMMAND [OPTION...] [ARGUMENT...]",
        .summary = "Check, show and play chaturaji, the Indian dice chess for four players.",
    };
    return cli_dispatch(&tool, commands, argc, argv);
}
