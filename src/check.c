/* partie-check: replay every line of every game, and report what is wrong. */
#include "common/tool.h"

#include "base/suggest.h"
#include "check/historic_messages.h"
#include "check/rule_sets.h"

typedef struct settings {
    bool strict;
    bool list_codes;
    pt_report_format format;
    pt_code_set disabled;
    pt_rule_set rules;
} settings;

static pt_status disable_one(settings *chosen, pt_text name, pt_error *error)
{
    pt_suggestion suggestion = {.typed = name};
    for (pt_code code = 0; code < PT_CODES; code++) {
        pt_suggest(&suggestion, pt_code_name(code));
        if (!pt_text_is(name, pt_code_name(code)))
            continue;
        if (pt_code_is_error(code))
            return pt_fail(error, PT_ERR_USAGE, "%s is an error; only warnings can be disabled",
                           pt_code_name(code));
        chosen->disabled |= UINT64_C(1) << code;
        return PT_OK;
    }
    if (suggestion.best)
        return pt_fail(error, PT_ERR_USAGE, "'%.*s' is not a message code; did you mean '%s'?",
                       PT_TEXT_ARG(name), suggestion.best);
    return pt_fail(error, PT_ERR_USAGE, "'%.*s' is not a message code; see --list-codes",
                   PT_TEXT_ARG(name));
}

static pt_status disable(void *chosen, const char *argument, pt_error *error)
{
    pt_status status = PT_OK;
    pt_text rest = pt_text_of(argument);
    for (pt_text name; status == PT_OK && pt_text_split(&rest, ',', &name);)
        status = disable_one(chosen, pt_text_trim(name), error);
    return status;
}

static const char *const formats[] = {"text", "json", "github", NULL};

static const cli_option options[] = {
    {"strict", 0, NULL, CLI_FLAG(settings, strict), "exit with status 1 if there are warnings"},
    {"disable", 0, "CODES", CLI_CALLBACK(disable),
     "do not show or count the warnings with these codes"},
    {"list-codes", 0, NULL, CLI_FLAG(settings, list_codes),
     "list the message codes, and check no games"},
    {"rules", 0, "RULES", CLI_CHOICE(settings, rules, pt_rule_set_names),
     "judge by today's rules or the historic ones"},
    {"to", 0, "FORMAT", CLI_CHOICE(settings, format, formats), "the format of the messages"},
    {0},
};

static pt_status check_result(void *context, pt_job *job)
{
    (void)context;
    return pt_check_historic_result(job->reader, job->worker);
}

static void add_penalty(void *context, pt_reader *reader)
{
    (void)context;
    pt_check_historic_penalty(reader);
}

static pt_status free_history(void *context, void *history, pt_error *error)
{
    (void)context;
    (void)error;
    pt_history_free(history);
    return PT_OK;
}

/* The reader itself checks games by FIDE's laws, so that step has nothing more to do. */
static const pt_step steps[] = {
    [PT_RULES_FIDE] = {.needs = PT_NEEDS_VARIATIONS},
    [PT_RULES_HISTORIC] = {.needs = PT_NEEDS_VARIATIONS,
                           .broken = add_penalty,
                           .game = check_result,
                           .worker_size = sizeof(pt_history),
                           .end_worker = free_history},
};

static void list_codes(cli_run *run, const settings *chosen)
{
    static const char *const names[] = {"code", "severity", "meaning"};
    pt_table_style style = cli_table_style(run, chosen->format == PT_REPORT_JSON ? "json" : NULL);
    pt_table *table = NULL;
    cli_check(run, pt_table_new(style, names, PT_COUNT(names), &table, &run->error));
    for (pt_code code = 0; code < PT_CODES && cli_ok(run); code++) {
        const pt_cell row[] = {pt_cell_string(pt_code_name(code)),
                               pt_cell_string(pt_code_is_error(code) ? "error" : "warning"),
                               pt_cell_string(pt_code_meaning(code))};
        cli_check(run, pt_table_print(table, row, run->sink, &run->error));
    }
    if (cli_ok(run))
        cli_check(run, pt_table_print_end(table, run->sink, &run->error));
    pt_table_free(table);
}

static void print_summary(cli_run *run, pt_report_format format)
{
    const uintmax_t games = run->totals.games, plies = run->totals.plies;
    const uintmax_t errors = run->totals.errors, warnings = run->totals.warnings;
    pt_buffer line = {0};
    if (format == PT_REPORT_JSON)
        pt_buffer_printf(&line, "{\"games\":%ju,\"plies\":%ju,\"errors\":%ju,\"warnings\":%ju}\n",
                         games, plies, errors, warnings);
    else
        pt_buffer_printf(&line, "%ju game%s, %ju %s, %ju error%s, %ju warning%s\n", games,
                         pt_plural(games), plies, plies == 1 ? "ply" : "plies", errors,
                         pt_plural(errors), warnings, pt_plural(warnings));
    cli_write_buffer(run, &line);
    pt_buffer_free(&line);
}

int main(int argc, char **argv)
{
    settings chosen = {0};
    cli_run run = cli_run_defaults();
    const cli_group groups[] = {{"Options", options, &chosen}, CLI_RUN_GROUPS(&run), {0}};
    const cli_tool tool = {
        .name = "partie-check",
        .usage = "[OPTION...] [FILE...]",
        .summary = "Play through every game and its variations, and report illegal moves and other "
                   "mistakes.",
        .groups = groups,
    };
    cli_strings files = cli_parse(&tool, argc, argv);
    if (chosen.list_codes && files.count)
        cli_usage_error("--list-codes reads no files");
    run.judges_games = true;
    run.messages_are_output = chosen.format != PT_REPORT_TEXT;
    run.pipeline.report = (pt_report_style){
        .format = chosen.format,
        .show_warnings = !run.quiet || chosen.strict,
        .disabled = chosen.disabled,
    };
    cli_start(&run, files);
    if (chosen.list_codes) {
        cli_warn_unused((const cli_option_use[]){
            {"to", chosen.format != PT_REPORT_GITHUB, "games to check"},
            {"strict", false, "games to check"},
            {"disable", false, "games to check"},
            {"rules", false, "games to check"},
            {0},
        });
        if (cli_ok(&run))
            list_codes(&run, &chosen);
        return cli_finish(&run, CLI_DONE);
    }

    if (cli_process_games(&run, files, &steps[chosen.rules]))
        print_summary(&run, chosen.format);
    bool allows_errors = run.skip_broken || run.pipeline.inputs.read.keep_broken;
    bool failed = (run.totals.errors && !allows_errors) || (chosen.strict && run.totals.warnings);
    return cli_finish(&run, failed ? CLI_NO : CLI_DONE);
}
