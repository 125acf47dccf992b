#include "common/engines.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/thread_pool.h"
#include "common/progress.h"

enum {
    DEFAULT_NODES = 200000,
    MAX_DEPTH = 200,
    MAX_SECONDS = 500000 /* four times as many milliseconds still fit an engine's 32 bits */
};

const cli_option cli_engine_options[] = {
    {"engine", 0, "PROGRAM", CLI_INPUT(cli_engines, options.engine.path),
     "the UCI engine (default: stockfish)"},
    {"option", 0, "NAME=VALUE", CLI_STRINGS(cli_engines, options.engine.options),
     "set an option of the engine; may be repeated"},
    {"nodes", 0, "N", CLI_UNSIGNED(cli_engines, options.engine.nodes, 1, UINT64_C(1) << 50),
     "search N nodes in each position (default: 200000)"},
    {"depth", 0, "N", CLI_UNSIGNED(cli_engines, options.engine.depth, 1, MAX_DEPTH),
     "search each position N half-moves deep"},
    {"movetime", 0, "MS",
     CLI_UNSIGNED(cli_engines, options.engine.milliseconds, 1, MAX_SECONDS *UINT64_C(1000)),
     "search each position for MS milliseconds"},
    {"timeout", 0, "SECONDS", CLI_UNSIGNED(cli_engines, options.engine.timeout, 1, MAX_SECONDS),
     "stop an engine that needs longer than this for an answer"},
    {"cache", 0, "FILE", CLI_OUTPUT(cli_engines, options.cache_path),
     "keep the results in FILE, and search no position twice"},
    {0},
};

/* Sets PATH to the program NAME in one of the FOLDERS, which are separated by colons. */
static bool find_in_folders(const char *folders, const char *name, pt_buffer *path)
{
    pt_text rest = pt_text_of(folders ? folders : "");
    for (pt_text folder; pt_text_split(&rest, ':', &folder);) {
        struct stat info;
        path->size = 0;
        pt_buffer_printf(path, "%.*s/%s", PT_TEXT_ARG(folder), name);
        if (folder.size && stat(pt_buffer_string(path), &info) == 0 && S_ISREG(info.st_mode) &&
            access(pt_buffer_string(path), X_OK) == 0)
            return true;
    }
    return false;
}

/* Debian installs engines in /usr/games, which is often not in PATH. */
static pt_status find_engine(cli_engines *engines, pt_error *error)
{
    const char *given = engines->options.engine.path;
    const char *name = given ? given : "stockfish";
    if (strchr(name, '/'))
        return PT_OK;
    if (find_in_folders(getenv("PATH"), name, &engines->path) ||
        find_in_folders("/usr/games:/usr/local/games", name, &engines->path)) {
        engines->options.engine.path = pt_buffer_string(&engines->path);
        return PT_OK;
    }
    if (given)
        return pt_fail(error, PT_ERR_USAGE,
                       "no program '%s' is in PATH or /usr/games; give its path, such as ./%s",
                       name, name);
    return pt_fail(error, PT_ERR_USAGE,
                   "no chess engine was found; install one with 'sudo apt install stockfish' or "
                   "from stockfishchess.org, or name yours with --engine");
}

bool cli_engines_start(cli_engines *engines, cli_run *run)
{
    pt_engine_settings *settings = &engines->options.engine;
    if (!settings->nodes && !settings->depth && !settings->milliseconds)
        settings->nodes = DEFAULT_NODES;
    engines->options.engines = run->threads ? (size_t)run->threads : pt_cpu_count();
    engines->options.progress = cli_progress_add_position;
    return cli_ok(run) && cli_check(run, find_engine(engines, &run->error)) &&
           cli_check(run, pt_engine_pool_new(&engines->options, &engines->pool, &run->error));
}

void cli_engines_stop(cli_engines *engines)
{
    pt_engine_pool_free(engines->pool);
    engines->pool = NULL;
    pt_buffer_free(&engines->path);
}
