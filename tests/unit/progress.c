#include <fcntl.h>
#include <unistd.h>

#include "common/message.h"
#include "common/progress.h"
#include "tap.h"

static const struct {
    const char *sentence;
    cli_progress progress;
    size_t columns;
    const char *line;
} lines[] = {
    {"a quarter done in 20 seconds leaves a minute",
     {25000000, 100000000, 50000, .seconds = 20},
     78,
     "[###---------]  25%  25.0 MB of 100 MB  50000 games  2.50k/s  1:00 left"},
    {"with no total, the time so far is shown",
     {999, 0, 1, .seconds = 3725},
     78,
     "999 B  1 game  0/s  1:02:05"},
    {"at the start there is no rate",
     {0, 1000, 0, .seconds = 0},
     60,
     "  0%  0 B of 1.00 kB  0 games  0:00"},
    {"a file that grows does not pass 100%",
     {999999, 1000, 10, .seconds = 1},
     60,
     "100%  1.00 MB of 1.00 kB  10 games  10/s  0:01"},
    {"cached positions do not count for the time left",
     {.seconds = 10,
      .counts_positions = true,
      .positions = 90,
      .cached_positions = 85,
      .total_positions = 100},
     60,
     " 90%  90 of 100 positions  0 games  0:20 left"},
    {"a narrow terminal cuts the line", {500, 1000, 10, .seconds = 1}, 11, " 50%  500 B"},
};

/* Runs SCENE with standard error sent to OURS, and returns what then comes from THEIRS. */
static const char *capture(int ours, int theirs, void (*scene)(void))
{
    static char seen[4096];
    int saved = dup(STDERR_FILENO);
    REQUIRE(saved >= 0 && dup2(ours, STDERR_FILENO) >= 0);
    scene();
    REQUIRE(dup2(saved, STDERR_FILENO) >= 0 && close(saved) == 0 && close(ours) == 0);

    size_t size = 0;
    for (ssize_t got; (got = read(theirs, seen + size, sizeof seen - 1 - size)) > 0;)
        size += (size_t)got;
    seen[size] = '\0';
    close(theirs);
    return seen;
}

static const char *through_pipe(void (*scene)(void))
{
    int ends[2];
    REQUIRE(pipe(ends) == 0);
    return capture(ends[1], ends[0], scene);
}

static void run_bar(cli_progress_mode mode)
{
    cli_progress_start(mode, 1000);
    cli_progress_update(1000, 7);
    cli_note("hello");
    cli_progress_finish();
}

static void automatic_bar(void)
{
    run_bar(CLI_PROGRESS_AUTO);
}

static void forced_bar(void)
{
    run_bar(CLI_PROGRESS_ALWAYS);
}

static void quiet_run(void)
{
    cli_set_quiet(true);
    run_bar(CLI_PROGRESS_NEVER);
    cli_error("bad\a");
    cli_set_quiet(false);
}

static void stays_off_pipes(void)
{
    EXPECT_STRING(through_pipe(automatic_bar), "partie: hello\n");
    const char *seen = through_pipe(forced_bar);
    EXPECT(strstr(seen, "100%  1.00 kB of 1.00 kB  7 games") != NULL);
    EXPECT(!strpbrk(seen, "\r\033"));
}

static void quiet_keeps_errors(void)
{
    EXPECT_STRING(through_pipe(quiet_run), "partie: bad\\x07\n");
}

static void test_on_terminal(void)
{
    const char *sentence =
        "a terminal gets colour unless NO_COLOR is set, and messages clear the bar";
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    bool ready = master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0;
    int terminal = ready ? open(ptsname(master), O_RDWR | O_NOCTTY) : -1;
    if (terminal < 0) {
        tap_skip(sentence, "there are no pseudo-terminals");
        return;
    }
    REQUIRE(setenv("TERM", "xterm", 1) == 0 && setenv("NO_COLOR", "", 1) == 0);
    EXPECT(cli_use_color(CLI_COLOR_AUTO, terminal) && !cli_use_color(CLI_COLOR_NEVER, terminal));
    EXPECT(!cli_use_color(CLI_COLOR_AUTO, -1));
    REQUIRE(setenv("NO_COLOR", "1", 1) == 0);
    EXPECT(!cli_use_color(CLI_COLOR_AUTO, terminal) && cli_use_color(CLI_COLOR_ALWAYS, -1));

    EXPECT(strstr(capture(terminal, master, forced_bar), "\033[K\r\033[Kpartie: hello") != NULL);
    tap_report(sentence);
}

int main(void)
{
    for (size_t i = 0; i < PT_COUNT(lines); i++) {
        pt_buffer line = {0};
        cli_progress_format(&line, &lines[i].progress, lines[i].columns);
        EXPECT_TEXT(pt_buffer_text(&line), lines[i].line);
        pt_buffer_free(&line);
        tap_report(lines[i].sentence);
    }
    tap_run("a pipe gets progress only if it is asked for, and as plain lines", stays_off_pipes);
    tap_run("a quiet tool still reports errors", quiet_keeps_errors);
    test_on_terminal();
    return tap_finish();
}
