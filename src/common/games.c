#include "common/games.h"

#include "format/json.h"
#include "format/lines.h"

enum {
    TO_PGN,
    TO_COORDINATE,
    TO_UCI,
    TO_FEN,
    TO_EPD,
    TO_JSON
};

const char *const cli_game_formats[] = {"pgn", "coordinate", "uci", "fen", "epd", "json", NULL};

static pt_status set_language(void *settings, const char *argument, pt_error *error)
{
    cli_game_output *output = settings;
    return pt_language_find(argument, &output->layout.style.language, error);
}

static pt_status set_plies(void *settings, const char *argument, pt_error *error)
{
    cli_game_output *output = settings;
    if (strcmp(argument, "last") != 0)
        return cli_read_range(pt_text_of(argument), (cli_range){0, PT_MAX_PLIES}, &output->plies,
                              error);
    output->plies.first = CLI_LAST_PLY;
    return PT_OK;
}

const cli_option cli_format_options[] = {
    {"to", 0, "FORMAT", CLI_CHOICE(cli_game_output, format, cli_game_formats), "the output format"},
    {"notation", 0, "NAME", CLI_CHOICE(cli_game_output, layout.style.notation, pt_notation_names),
     "how to spell the moves"},
    {"to-lang", 0, "CODE", CLI_CALLBACK(set_language), "write the piece letters of this language"},
    {"ascii", 0, NULL, CLI_FLAG(cli_game_output, layout.style.ascii), "write e2-e4 for e2–e4"},
    {"width", 0, "N", CLI_UNSIGNED(cli_game_output, width, 0, PT_MAX_GAME_SIZE),
     "wrap the moves at N characters (default: 79; 0: never)"},
    {0},
};

const cli_option cli_position_options[] = {
    {"ply", 0, "PLIES", CLI_CALLBACK(set_plies), "only the positions at N, A..B or last"},
    {"unique", 0, NULL, CLI_FLAG(cli_game_output, unique), "each position only once"},
    {0},
};

cli_game_output cli_game_output_defaults(void)
{
    return (cli_game_output){.width = PT_PGN_WIDTH, .plies = {0, PT_MAX_PLIES}};
}

static bool is_positions(const cli_game_output *output)
{
    return output->format == TO_FEN || output->format == TO_EPD;
}

static bool is_movetext(const cli_game_output *output)
{
    return output->format == TO_PGN || output->format == TO_COORDINATE;
}

void cli_game_output_start(cli_game_output *output, cli_run *run)
{
    bool some_plies = output->plies.first != 0 || output->plies.last != PT_MAX_PLIES;
    if ((some_plies || output->unique) && !is_positions(output))
        cli_usage_error("%s needs --to fen or --to epd", some_plies ? "--ply" : "--unique");
    if (output->format == TO_COORDINATE && !cli_given("notation"))
        output->layout.style.notation = PT_COORDINATE;
    output->layout.width = (size_t)output->width;
    output->run = run;
    if (output->unique && cli_ok(run)) {
        output->seen = pt_distinct_new((size_t)run->memory, cli_write, run);
        cli_check(run, output->seen ? PT_OK : pt_fail_memory(&run->error));
    }
}

pt_needs cli_game_output_needs(const cli_game_output *output)
{
    return is_positions(output) || output->format == TO_UCI ? PT_NEEDS_MOVES : PT_NEEDS_TREE;
}

bool cli_game_output_takes_unplayable(const cli_game_output *output)
{
    return is_movetext(output) || output->format == TO_JSON;
}

pt_status cli_game_output_format(const cli_game_output *output, pt_job *job, pt_game *game)
{
    if (is_movetext(output)) {
        pt_pgn_write(job->out, game, &output->layout, job->walk);
    } else if (is_positions(output)) {
        bool last = output->plies.first == CLI_LAST_PLY;
        pt_fen_lines_write(job->out, game, last ? game->plies : (size_t)output->plies.first,
                           last ? game->plies : (size_t)output->plies.last,
                           output->format == TO_EPD);
    } else if (output->format == TO_UCI) {
        pt_uci_line_write(job->out, game);
    } else {
        pt_game_json_write(job->out, game, &output->layout.style, job->walk);
        pt_buffer_add_char(job->out, '\n');
    }
    return PT_OK;
}

bool cli_game_output_is_direct(const cli_game_output *output)
{
    return !output->unique;
}

pt_status cli_game_output_put(cli_game_output *output, pt_text formatted, pt_error *error)
{
    if (!output->seen)
        return cli_write(output->run, formatted, error);
    pt_status status = PT_OK;
    for (pt_text line; status == PT_OK && pt_text_split(&formatted, '\n', &line);) {
        /* Neither the counters nor the operations make it another position. */
        pt_text rest = line;
        for (int field = 0; field < 4; field++)
            pt_text_word(&rest);
        status = pt_distinct_add(output->seen, pt_text_between(line.data, rest.data),
                                 (pt_text){line.data, line.size + 1}, error);
    }
    return status;
}

void cli_game_output_end(cli_game_output *output)
{
    if (output->seen && cli_ok(output->run))
        cli_check(output->run, pt_distinct_end(output->seen, &output->run->error));
    pt_distinct_free(output->seen);
    output->seen = NULL;
}
