/* The options of the tools that run a UCI engine, and the search for its program. */
#ifndef CLI_ENGINES_H
#define CLI_ENGINES_H

#include "common/tool.h"
#include "engine/pool.h"

/* All zeros is the default. */
typedef struct cli_engines {
    pt_engine_pool_options options;
    pt_buffer path;
    pt_engine_pool *pool;
} cli_engines;

/* --engine --option --nodes --depth --movetime --timeout --cache. The settings of their group must
 * be a cli_engines. */
extern const cli_option cli_engine_options[];

/* Sets engines->pool, with an engine for each thread of RUN. Returns cli_ok. ENGINES must not be
 * moved afterwards. */
bool cli_engines_start(cli_engines *engines, cli_run *run);

void cli_engines_stop(cli_engines *engines);

#endif
