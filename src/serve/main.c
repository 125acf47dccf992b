/* partie-serve: an opening explorer for a web browser, and for programs made for Lichess's. */
#include <signal.h>
#include <stdio.h>

#include "base/thread_pool.h"
#include "common/repertoire_file.h"
#include "db/sqlite.h"
#include "http.h"

enum {
    MIN_DEFAULT_JOBS = 4, /* so that a few slow searches do not hold up the quick ones */
    CACHE_MEMORY = 32 << 20,
    TICK_NANOSECONDS = 200000000
};

typedef struct settings {
    uint64_t port, timeout, jobs;
    cli_strings origins;
    const char *repertoire_path;
    pt_repertoire repertoire;
    pt_openings openings;
    cli_run run;
} settings;

static const cli_option options[] = {
    {"port", 0, "N", CLI_UNSIGNED(settings, port, 0, UINT16_MAX),
     "listen on this port of 127.0.0.1 (default: 8064); 0 picks a free one"},
    {"repertoire", 0, "FILE", CLI_INPUT(settings, repertoire_path),
     "show this repertoire beside the games"},
    {"side", 0, "COLOR", CLI_CHOICE(settings, repertoire.side, pt_color_words),
     "the colour that you play in the repertoire"},
    {"cors", 0, "ORIGIN", CLI_STRINGS(settings, origins),
     "let the pages of this web site read the answers; may be repeated"},
    {"timeout", 0, "SECONDS", CLI_UNSIGNED(settings, timeout, 1, 86400),
     "the time limit for a search, and for a slow client (default: 10)"},
    {"jobs", 'j', "N", CLI_UNSIGNED(settings, jobs, 1, 256),
     "run N searches at once (default: the CPUs available, at least 4)"},
    {"openings", 0, "FILE", CLI_INPUTS(settings, openings.paths),
     "take opening names from this table or PGN; may be repeated"},
    {"encoding", 0, "NAME", CLI_STRING(settings, run.pipeline.inputs.encoding),
     "read the repertoire and the opening names in this encoding"},
    {0},
};

static void check_options(const settings *chosen, cli_strings paths)
{
    if (paths.count == 0)
        cli_usage_error("name a database; partie index makes one");
    for (size_t i = 0; i < chosen->origins.count; i++) {
        const char *origin = chosen->origins.items[i];
        const char *host = strstr(origin, "://");
        if (strcmp(origin, "*") != 0 && (!host || strchr(host + 3, '/')))
            cli_usage_error("--cors: '%s' is not an origin such as https://example.org, with no "
                            "path, or *",
                            origin);
    }
    cli_warn_unused((const cli_option_use[]){
        {"side", chosen->repertoire_path != NULL, "--repertoire"},
        {"encoding", chosen->repertoire_path || chosen->openings.paths.count,
         "--repertoire or --openings"},
        {0},
    });
}

/* Blocks the signals that stop the server, so that no thread is ended by them, and returns them.
 * Under nohup, SIGHUP stays ignored. */
static sigset_t block_stop_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaddset(&signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    return signals;
}

static cli_exit serve_until_signal(settings *chosen, const pt_server *server)
{
    http_service service = {.server = server,
                            .port = (uint16_t)chosen->port,
                            .timeout = (double)chosen->timeout,
                            .origins = chosen->origins};
    const sigset_t stop_signals = block_stop_signals();
    if (!cli_check(&chosen->run, http_start(&service, &chosen->run.error)))
        return CLI_ERROR;
    printf("http://127.0.0.1:%u/\n", service.port);
    cli_exit outcome = cli_finish_stdout(CLI_DONE);
    if (outcome == CLI_DONE && chosen->run.on_terminal)
        cli_note("open this address in your browser; press Ctrl-C to stop");
    const struct timespec tick = {.tv_nsec = TICK_NANOSECONDS};
    while (outcome == CLI_DONE && sigtimedwait(&stop_signals, NULL, &tick) < 0) {
        deadlines_enforce(&service.deadlines);
        pt_reader_pool_close_idle(server->readers);
    }
    http_stop(&service);
    return outcome;
}

static cli_exit serve(settings *chosen, cli_strings paths)
{
    cli_run *run = &chosen->run;
    pt_answer_cache cache;
    pt_server server = {.paths = paths,
                        .cache = &cache,
                        .read = &run->pipeline.inputs.read,
                        .openings = &chosen->openings,
                        .repertoire = chosen->repertoire_path ? &chosen->repertoire : NULL};
    chosen->openings.encoding = run->pipeline.inputs.encoding;
    if (!cli_ok(run) || !cli_check(run, pt_openings_load(&chosen->openings, &run->error)) ||
        (server.repertoire &&
         !cli_read_repertoire(run, chosen->repertoire_path, &chosen->repertoire)) ||
        !cli_check(run,
                   pt_reader_pool_new(paths, (size_t)chosen->jobs, &server.readers, &run->error)))
        return CLI_ERROR;
    pt_answer_cache_init(&cache, CACHE_MEMORY);
    cli_exit outcome = serve_until_signal(chosen, &server);
    pt_answer_cache_free(&cache);
    pt_reader_pool_free(server.readers);
    return outcome;
}

int main(int argc, char **argv)
{
    settings chosen = {.port = 8064,
                       .timeout = 10,
                       .jobs = PT_MAX(pt_cpu_count(), MIN_DEFAULT_JOBS),
                       .run = cli_run_defaults()};
    const cli_group groups[] = {{"Options", options, &chosen},
                                {"Positions", cli_notation_options, &chosen.run},
                                {"Messages", cli_message_options, &chosen.run},
                                {0}};
    const cli_tool tool = {
        .name = "partie-serve",
        .usage = "[OPTION...] DB...",
        .summary = "Explore the openings of your databases in a web browser, or with a program "
                   "that was made for the opening explorer of Lichess.",
        .groups = groups,
    };
    cli_strings paths = cli_parse(&tool, argc, argv);
    cli_resolve_options(&chosen.run);
    check_options(&chosen, paths);
    if (chosen.repertoire_path)
        cli_require_side();

    /* SQLite's memory statistics would make all threads share one lock. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    cli_start(&chosen.run, paths);
    cli_exit outcome = serve(&chosen, paths);
    pt_repertoire_free(&chosen.repertoire);
    pt_openings_free(&chosen.openings);
    return cli_finish(&chosen.run, outcome);
}
