#include "common/progress.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"

/* In seconds. */
static const double first_draw = 0.5, terminal_period = 0.1, log_period = 1;

enum {
    DEFAULT_COLUMNS = 80,
    MIN_BAR_WIDTH = 8,
    MAX_BAR_WIDTH = 30
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    bool active;
    bool forced;
    bool on_terminal;
    bool showing; /* the cursor is at the end of a drawn bar */
    double started;
    double next_draw; /* in seconds from the start */
    cli_progress progress;
} bar;

/* Appends AMOUNT with three figures or so and a prefix: "950", "1.25k", "130M". */
static void add_scaled(pt_buffer *line, double amount, const char *gap, const char *unit)
{
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P", "E"};
    size_t prefix = 0;
    for (; amount >= 999.5 && prefix + 1 < PT_COUNT(prefixes); prefix++)
        amount /= 1000;
    int decimals = !prefix || amount >= 99.95 ? 0 : amount >= 9.995 ? 1 : 2;
    pt_buffer_printf(line, "%.*f%s%s%s", decimals, amount, gap, prefixes[prefix], unit);
}

static void add_duration(pt_buffer *line, double seconds)
{
    uint64_t whole = (uint64_t)PT_MIN(seconds + 0.5, 1e9);
    if (whole >= 3600)
        pt_buffer_printf(line, "%" PRIu64 ":%02" PRIu64, whole / 3600, whole / 60 % 60);
    else
        pt_buffer_printf(line, "%" PRIu64, whole / 60);
    pt_buffer_printf(line, ":%02" PRIu64, whole % 60);
}

/* The work in the unit of the bar. TIMED is the part of DONE on which the time was spent. */
typedef struct amounts {
    uint64_t done, timed, total;
    const char *gap, *unit;
} amounts;

static amounts amounts_of(const cli_progress *progress)
{
    if (!progress->counts_positions)
        return (amounts){progress->bytes, progress->bytes, progress->total_bytes, " ", "B"};
    return (amounts){progress->positions, progress->positions - progress->cached_positions,
                     progress->total_positions, "", ""};
}

static void add_figures(pt_buffer *line, const cli_progress *progress, double fraction)
{
    amounts work = amounts_of(progress);
    if (work.total)
        pt_buffer_printf(line, "%3d%%  ", (int)(100 * fraction));
    add_scaled(line, (double)work.done, work.gap, work.unit);
    if (work.total) {
        pt_buffer_add_string(line, " of ");
        add_scaled(line, (double)work.total, work.gap, work.unit);
    }
    pt_buffer_printf(line, "%s  %" PRIu64 " game%s", progress->counts_positions ? " positions" : "",
                     progress->games, pt_plural(progress->games));
    if (progress->seconds > 0 && !progress->counts_positions) {
        pt_buffer_add_string(line, "  ");
        add_scaled(line, (double)progress->games / progress->seconds, "", "/s");
    }
    bool under_way = work.timed > 0 && work.done < work.total;
    double share_left = under_way ? (double)(work.total - work.done) / (double)work.timed : 1;
    pt_buffer_add_string(line, "  ");
    add_duration(line, progress->seconds * share_left);
    if (under_way)
        pt_buffer_add_string(line, " left");
}

void cli_progress_format(pt_buffer *line, const cli_progress *progress, size_t columns)
{
    /* The bar's width does not depend on the figures, or it would jitter as they change. */
    static const size_t room_for_figures = 66;
    amounts work = amounts_of(progress);
    uint64_t total = work.total;
    double fraction = total ? (double)PT_MIN(work.done, total) / (double)total : 0;
    size_t start = line->size;

    if (total && columns >= room_for_figures + MIN_BAR_WIDTH) {
        size_t width = PT_MIN(columns - room_for_figures, MAX_BAR_WIDTH);
        size_t filled = (size_t)(fraction * (double)width);
        pt_buffer_add_char(line, '[');
        pt_buffer_add_repeated(line, '#', filled);
        pt_buffer_add_repeated(line, '-', width - filled);
        pt_buffer_add_string(line, "] ");
    }
    add_figures(line, progress, fraction);
    line->size = start + PT_MIN(line->size - start, columns);
}

static size_t terminal_columns(void)
{
    struct winsize size;
    bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return known ? size.ws_col : DEFAULT_COLUMNS;
}

static void draw(bool as_line)
{
    pt_buffer line = {0};
    if (bar.on_terminal)
        pt_buffer_add_char(&line, '\r');
    /* Some terminals wrap as soon as the last column is filled. */
    cli_progress_format(&line, &bar.progress, terminal_columns() - 1);
    if (bar.on_terminal)
        pt_buffer_add_string(&line, "\033[K");
    if (as_line)
        pt_buffer_add_char(&line, '\n');
    fputs(pt_buffer_string(&line), stderr);
    pt_buffer_free(&line);
    bar.showing = !as_line;
}

static void erase(void)
{
    if (bar.showing)
        fputs("\r\033[K", stderr);
    bar.showing = false;
}

void cli_progress_start(cli_progress_mode mode, uint64_t total_bytes)
{
    const char *terminal = getenv("TERM");
    pthread_mutex_lock(&lock);
    erase();
    bar.on_terminal = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    bar.forced = mode == CLI_PROGRESS_ALWAYS;
    bar.active = bar.forced || (mode == CLI_PROGRESS_AUTO && bar.on_terminal);
    bar.started = pt_now();
    bar.next_draw = !bar.on_terminal ? log_period : bar.forced ? 0 : first_draw;
    bar.progress = (cli_progress){.total_bytes = total_bytes,
                                  .counts_positions = bar.progress.counts_positions,
                                  .total_positions = bar.progress.total_positions};
    pthread_mutex_unlock(&lock);
}

static void draw_if_due(void)
{
    if (!bar.active)
        return;
    bar.progress.seconds = pt_now() - bar.started;
    if (bar.progress.seconds >= bar.next_draw) {
        bar.next_draw = bar.progress.seconds + (bar.on_terminal ? terminal_period : log_period);
        draw(!bar.on_terminal);
    }
}

void cli_progress_update(uint64_t bytes, uint64_t games)
{
    pthread_mutex_lock(&lock);
    bar.progress.bytes = bytes;
    bar.progress.games = games;
    draw_if_due();
    pthread_mutex_unlock(&lock);
}

void cli_progress_count_positions(uint64_t total)
{
    pthread_mutex_lock(&lock);
    bar.progress.counts_positions = true;
    bar.progress.total_positions = total;
    pthread_mutex_unlock(&lock);
}

void cli_progress_add_position(bool was_cached)
{
    pthread_mutex_lock(&lock);
    bar.progress.positions++;
    bar.progress.cached_positions += was_cached;
    draw_if_due();
    pthread_mutex_unlock(&lock);
}

void cli_progress_clear(void)
{
    pthread_mutex_lock(&lock);
    erase();
    pthread_mutex_unlock(&lock);
}

void cli_progress_finish(void)
{
    pthread_mutex_lock(&lock);
    if (bar.active && bar.forced) {
        bar.progress.seconds = pt_now() - bar.started;
        draw(true);
    }
    erase();
    bar.active = false;
    pthread_mutex_unlock(&lock);
}
