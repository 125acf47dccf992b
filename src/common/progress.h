/* The progress bar on standard error. A process has one, and any thread may call these. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdint.h>

#include "base/buffer.h"

typedef enum cli_progress_mode {
    CLI_PROGRESS_AUTO,   /* on a terminal, after half a second */
    CLI_PROGRESS_ALWAYS, /* --progress; without a terminal, one line each second */
    CLI_PROGRESS_NEVER   /* -q */
} cli_progress_mode;

/* The mode for the options --progress and --quiet. */
static inline cli_progress_mode cli_progress_mode_for(bool is_forced, bool is_quiet)
{
    return is_forced ? CLI_PROGRESS_ALWAYS : is_quiet ? CLI_PROGRESS_NEVER : CLI_PROGRESS_AUTO;
}

/* Starts the clock. TOTAL_BYTES is 0 if it is unknown. */
void cli_progress_start(cli_progress_mode mode, uint64_t total_bytes);

/* Takes the totals so far, and redraws if that is due. Cheap enough for every batch. */
void cli_progress_update(uint64_t bytes, uint64_t games);

/* Makes every later bar count an engine's positions instead of bytes. TOTAL is 0 if it is unknown.
 */
void cli_progress_count_positions(uint64_t total);

/* Counts one more. A position that WAS_CACHED took no time, so it says nothing of the time left. */
void cli_progress_add_position(bool was_cached);

/* Takes the bar off the terminal until the next redraw. Messages do this by themselves; call it
 * before writing output to the same terminal. */
void cli_progress_clear(void);

/* Removes the bar. With --progress, its last state is printed as a line. */
void cli_progress_finish(void);

typedef struct cli_progress {
    uint64_t bytes;
    uint64_t total_bytes;
    uint64_t games;
    double seconds;

    bool counts_positions;
    uint64_t positions, cached_positions, total_positions;
} cli_progress;

/* Appends the line that shows PROGRESS in at most COLUMNS columns. */
void cli_progress_format(pt_buffer *line, const cli_progress *progress, size_t columns);

#endif
