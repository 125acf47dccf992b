#include "common/message.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/escape.h"
#include "common/progress.h"

static const char *tool_name = "partie";
static bool notes_are_off;

void cli_set_name(const char *name)
{
    tool_name = name;
}

void cli_set_quiet(bool quiet)
{
    notes_are_off = quiet;
}

void cli_report(pt_text lines)
{
    if (!lines.size)
        return;
    cli_progress_clear();
    fwrite(lines.data, 1, lines.size, stderr);
}

void cli_vmessage(const char *format, va_list arguments)
{
    pt_buffer raw = {0}, line = {0};
    pt_buffer_vprintf(&raw, format, arguments);
    pt_buffer_printf(&line, "%s: ", tool_name);
    pt_escape_terminal(&line, pt_buffer_text(&raw));
    pt_buffer_add_char(&line, '\n');
    if (raw.failed || line.failed)
        fprintf(stderr, "%s: out of memory\n", tool_name);
    else
        cli_report(pt_buffer_text(&line));
    pt_buffer_free(&raw);
    pt_buffer_free(&line);
}

cli_exit cli_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    cli_vmessage(format, arguments);
    va_end(arguments);
    return CLI_ERROR;
}

void cli_note(const char *format, ...)
{
    if (notes_are_off)
        return;
    va_list arguments;
    va_start(arguments, format);
    cli_vmessage(format, arguments);
    va_end(arguments);
}

/* We poll the pipe because errno has been overwritten if an earlier write got the EPIPE. */
static bool pipe_is_closed(void)
{
    struct pollfd out = {.fd = STDOUT_FILENO, .events = POLLOUT};
    return poll(&out, 1, 0) == 1 && (out.revents & (POLLERR | POLLHUP));
}

cli_exit cli_finish_stdout(cli_exit status)
{
    int errnum = fflush(stdout) == 0 ? 0 : errno;
    if (!ferror(stdout) || errnum == EPIPE || pipe_is_closed())
        return status;
    if (!errnum)
        return cli_error("standard output: cannot write");
    return cli_error("standard output: cannot write: %s", strerror(errnum));
}

const char *const cli_color_choices[] = {"auto", "always", "never", NULL};

bool cli_use_color(cli_color when, int fd)
{
    if (when != CLI_COLOR_AUTO)
        return when == CLI_COLOR_ALWAYS;
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(no_color && *no_color) && !(terminal && strcmp(terminal, "dumb") == 0) && isatty(fd);
}
