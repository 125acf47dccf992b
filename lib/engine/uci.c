#include "engine/uci.h"

#include <poll.h>
#include <stdio.h>

#include "base/clock.h"

enum {
    DEEP_FACTOR = 4,
    DEEP_PLIES = 3, /* so many more plies take about DEEP_FACTOR times as long */
    MAX_PAUSE_MILLISECONDS = 50,

    /* These are for the default timeout. */
    GREETING_SECONDS = 20,
    SPARE_SECONDS = 30,
    DEPTH_SECONDS = 600,
    SLOWEST_NODES_PER_SECOND = 10000
};

/* These are set if the engine has them, before the user's options. */
static const char *const default_options[] = {"Threads=1", "OwnBook=false", "UCI_AnalyseMode=true"};

static double seconds_to_answer(const pt_engine_settings *settings, bool is_deep)
{
    if (settings->timeout)
        return (double)settings->timeout;
    double seconds = settings->milliseconds ? (double)settings->milliseconds / 1000
                     : settings->nodes      ? (double)settings->nodes / SLOWEST_NODES_PER_SECOND
                                            : DEPTH_SECONDS;
    return SPARE_SECONDS + seconds * (is_deep ? DEEP_FACTOR : 1);
}

/* Sends engine->commands, and empties that. */
static pt_status send_commands(pt_engine *engine, double seconds, pt_error *error)
{
    pt_text commands = pt_buffer_text(&engine->commands);
    engine->commands.size = 0;
    return engine->commands.failed ? pt_fail_memory(error)
                                   : pt_process_send(&engine->process, commands, seconds, error);
}

/* Sends engine->commands, and waits until the engine has carried them out. */
static pt_status synchronize(pt_engine *engine, pt_error *error)
{
    pt_buffer_add_string(&engine->commands, "isready\n");
    pt_status status = send_commands(engine, seconds_to_answer(engine->settings, false), error);
    for (pt_text line = PT_TEXT(""); status == PT_OK && !pt_text_is(line, "readyok");)
        status = pt_process_read_line(&engine->process, &line, error);
    return status;
}

static void set_name(pt_engine_info *info, pt_text name)
{
    size_t size = 0;
    for (size_t i = 0; i < name.size && size + 1 < sizeof info->name; i++)
        if (name.data[i] >= ' ' && name.data[i] <= '~')
            info->name[size++] = name.data[i];
    info->name[size] = '\0';
}

/* Reads the answer to "uci". OPTIONS gets a line for each option: "Hash type spin default 16". */
static pt_status read_greeting(pt_engine *engine, pt_buffer *options, pt_error *error)
{
    uint64_t timeout = engine->settings->timeout;
    pt_buffer_add_string(&engine->commands, "uci\n");
    pt_status status = send_commands(engine, timeout ? (double)timeout : GREETING_SECONDS, error);
    pt_text line;
    while (status == PT_OK &&
           (status = pt_process_read_line(&engine->process, &line, error)) == PT_OK &&
           !pt_text_is(line, "uciok")) {
        pt_text command = pt_text_word(&line);
        if (!pt_text_is(pt_text_word(&line), "name"))
            continue;
        if (pt_text_is(command, "id"))
            set_name(&engine->info, pt_text_trim(line));
        else if (pt_text_is(command, "option"))
            pt_buffer_printf(options, "%.*s\n", PT_TEXT_ARG(pt_text_trim(line)));
    }
    return options->failed ? pt_fail_memory(error) : status;
}

typedef struct declared_option {
    pt_text name;
    pt_text type;
    pt_text details; /* such as "default 16 min 1 max 1024" */
} declared_option;

/* Finds NAME, in any letter case, among the lines of OPTIONS. */
static bool find_option(pt_text options, pt_text name, declared_option *found)
{
    char wanted[128];
    (void)snprintf(wanted, sizeof wanted, "%.*s", PT_TEXT_ARG(name));
    for (pt_text line; pt_text_split(&options, '\n', &line);) {
        const char *type = pt_text_find(line, PT_TEXT(" type "));
        if (!type)
            continue;
        found->name = pt_text_trim(pt_text_between(line.data, type));
        found->details = pt_text_between(type + strlen(" type "), line.data + line.size);
        found->type = pt_text_word(&found->details);
        if (pt_text_is_caseless(found->name, wanted))
            return true;
    }
    return false;
}

/* An engine ignores a wrong value in silence, so we check it. */
static bool takes_value(const declared_option *option, pt_text value)
{
    if (pt_text_is(option->type, "check"))
        return pt_text_is(value, "true") || pt_text_is(value, "false");
    if (!pt_text_is(option->type, "spin"))
        return true;
    double number = 0;
    double bound = 0;
    bool fits = pt_text_to_number(value, &number);
    pt_text rest = option->details;
    for (pt_text word; fits && (word = pt_text_word(&rest)).size;)
        if (pt_text_to_number(pt_text_word(&rest), &bound))
            fits = pt_text_is(word, "min") ? number >= bound
                                           : !pt_text_is(word, "max") || number <= bound;
    return fits;
}

/* Adds the command for SETTING, which is NAME=VALUE. */
static pt_status set_option(pt_engine *engine, pt_text options, const char *setting,
                            pt_error *error)
{
    pt_text value = pt_text_of(setting);
    pt_text name = value;
    pt_text_split(&value, '=', &name);
    value = pt_text_trim(value);
    declared_option option;
    if (!find_option(options, pt_text_trim(name), &option))
        return pt_fail(error, PT_ERR_USAGE, "has no option '%.*s'", PT_TEXT_ARG(name));
    if (strpbrk(setting, "\r\n") || !takes_value(&option, value))
        return pt_fail(error, PT_ERR_USAGE, "does not take '%.*s' for its option %.*s (%.*s%.*s)",
                       PT_TEXT_ARG(value), PT_TEXT_ARG(option.name), PT_TEXT_ARG(option.type),
                       PT_TEXT_ARG(option.details));
    if (pt_text_is(option.name, "MultiPV") || pt_text_is(option.name, "UCI_Chess960"))
        return pt_fail(error, PT_ERR_USAGE,
                       "gets its option %.*s from partie; use --multipv or --variant",
                       PT_TEXT_ARG(option.name));
    pt_buffer_printf(&engine->commands, "setoption name %.*s%s%.*s\n", PT_TEXT_ARG(option.name),
                     pt_text_is(option.type, "button") ? "" : " value ", PT_TEXT_ARG(value));
    return PT_OK;
}

static pt_status set_options(pt_engine *engine, pt_text options, pt_error *error)
{
    declared_option option;
    engine->info.has_multipv = find_option(options, PT_TEXT("MultiPV"), &option);
    engine->info.has_chess960 = find_option(options, PT_TEXT("UCI_Chess960"), &option);
    for (size_t i = 0; i < PT_COUNT(default_options); i++)
        (void)set_option(engine, options, default_options[i], NULL);
    pt_status status = PT_OK;
    for (size_t i = 0; i < engine->settings->options.count && status == PT_OK; i++)
        status = set_option(engine, options, engine->settings->options.items[i], error);
    return status == PT_OK ? synchronize(engine, error) : status;
}

pt_status pt_engine_start(pt_engine *engine, pt_error *error)
{
    pt_buffer options = {0};
    engine->multipv = 1;
    engine->plays_chess960 = false;
    set_name(&engine->info, PT_TEXT("?"));
    pt_status status = pt_process_start(&engine->process, engine->settings->path, error);
    if (status == PT_OK)
        status = read_greeting(engine, &options, error);
    if (status == PT_OK)
        status = set_options(engine, pt_buffer_text(&options), error);
    pt_buffer_free(&options);
    return status;
}

void pt_engine_add_limits(pt_buffer *out, const pt_engine_settings *settings, bool is_deep)
{
    uintmax_t factor = is_deep ? DEEP_FACTOR : 1;
    if (settings->nodes)
        pt_buffer_printf(out, " nodes %ju", factor * settings->nodes);
    if (settings->depth)
        pt_buffer_printf(out, " depth %ju",
                         (uintmax_t)settings->depth + (is_deep ? DEEP_PLIES : 0));
    if (settings->milliseconds)
        pt_buffer_printf(out, " movetime %ju", factor * settings->milliseconds);
}

static pt_status prepare_search(pt_engine *engine, const pt_engine_search *search, pt_error *error)
{
    bool is_chess960 = search->pos.variant == PT_CHESS960;
    if (search->multipv != engine->multipv)
        pt_buffer_printf(&engine->commands, "setoption name MultiPV value %zu\n", search->multipv);
    if (is_chess960 != engine->plays_chess960)
        pt_buffer_printf(&engine->commands, "setoption name UCI_Chess960 value %s\n",
                         is_chess960 ? "true" : "false");
    engine->multipv = search->multipv;
    engine->plays_chess960 = is_chess960;
    pt_buffer_add_string(&engine->commands, "ucinewgame\n");
    return synchronize(engine, error);
}

/* An engine prints most of its lines at the start of a search, and waking up for each would be most
 * of our CPU time. Without a limit of depth, searches take about equally long. So we first sleep
 * for half as long as the last one took. */
static pt_status read_answer(pt_engine *engine, bool is_deep, pt_buffer *out, pt_error *error)
{
    double start = pt_now();
    if (!engine->settings->depth)
        poll(NULL, 0, (int)PT_MIN(engine->last_search_seconds * 1000 / 2, MAX_PAUSE_MILLISECONDS));
    pt_status status = PT_OK;
    pt_text line;
    while ((status = pt_process_read_line(&engine->process, &line, error)) == PT_OK &&
           !pt_engine_answer_add(&engine->answer, line, out))
        continue;
    if (!is_deep)
        engine->last_search_seconds = pt_now() - start;
    return out->failed ? pt_fail_memory(error) : status;
}

pt_status pt_engine_run(pt_engine *engine, const pt_engine_search *search, pt_buffer *out,
                        pt_error *error)
{
    pt_status status = engine->process.pid ? PT_OK : pt_engine_start(engine, error);
    if (status == PT_OK)
        status = prepare_search(engine, search, error);
    if (status != PT_OK)
        return status;
    pt_buffer_printf(&engine->commands, "position %.*s\ngo", PT_TEXT_ARG(search->arguments));
    pt_engine_add_limits(&engine->commands, engine->settings, search->is_deep);
    pt_buffer_add_char(&engine->commands, '\n');
    status = send_commands(engine, seconds_to_answer(engine->settings, search->is_deep), error);
    return status == PT_OK ? read_answer(engine, search->is_deep, out, error) : status;
}

void pt_engine_stop(pt_engine *engine, bool is_sound)
{
    if (is_sound && engine->process.pid)
        (void)pt_process_send(&engine->process, PT_TEXT("quit\n"), 0, NULL);
    pt_process_stop(&engine->process, is_sound ? 1 : 0);
    pt_buffer_free(&engine->commands);
    pt_engine_answer_free(&engine->answer);
}
