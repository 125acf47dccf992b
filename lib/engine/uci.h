/* One running engine, and the UCI protocol by which it is driven.
 *
 * Every search starts with "ucinewgame", which clears the engine's hash table. So its result
 * depends on no earlier search, and is the same on any thread and from the cache. Commands are made
 * only of positions, moves and numbers that we have formatted, and of the user's options. */
#ifndef PT_ENGINE_UCI_H
#define PT_ENGINE_UCI_H

#include "engine/search.h"

typedef struct pt_engine_settings {
    const char *path;
    pt_strings options; /* each is NAME=VALUE, or the NAME of a button */

    /* A search ends at the first of these limits. 0 is no limit, but one must be set. */
    uint64_t nodes, depth, milliseconds;
    uint64_t timeout; /* the seconds that an answer may take; if it is 0, the limits decide */
} pt_engine_settings;

/* What an engine says of itself. */
typedef struct pt_engine_info {
    char name[80]; /* in printable ASCII */
    bool has_multipv, has_chess960;
} pt_engine_info;

/* All zeros, with SETTINGS set, is an engine that is not running. */
typedef struct pt_engine {
    const pt_engine_settings *settings;
    pt_engine_info info;
    pt_process process;
    size_t multipv; /* this and the next are the present values of its options */
    bool plays_chess960;
    double last_search_seconds;
    pt_buffer commands;
    pt_engine_answer answer;
} pt_engine;

/* Starts ENGINE and sets its options. Fails with PT_ERR_IO if the program cannot be run, with
 * PT_ERR_USAGE if it does not take an option, or with PT_ERR_ENGINE. The last two messages have no
 * subject. After any failure, call pt_engine_stop. */
pt_status pt_engine_start(pt_engine *engine, pt_error *error);

/* Appends the arguments of the command "go", each after a space: " nodes 1000". */
void pt_engine_add_limits(pt_buffer *out, const pt_engine_settings *settings, bool is_deep);

/* Runs SEARCH, and appends the answer for pt_engine_answer_parse to OUT. It starts the engine if
 * that is not running, and fails as pt_engine_start does. */
pt_status pt_engine_run(pt_engine *engine, const pt_engine_search *search, pt_buffer *out,
                        pt_error *error);

/* Ends ENGINE, if it is running: by the command "quit" if IS_SOUND, and otherwise at once. */
void pt_engine_stop(pt_engine *engine, bool is_sound);

#endif
