/* Messages on standard error, colour, and the exit statuses that all tools share. */
#ifndef CLI_MESSAGE_H
#define CLI_MESSAGE_H

#include <stdarg.h>

#include "base/compiler.h"
#include "base/text.h"

typedef enum cli_exit {
    CLI_DONE = 0,
    CLI_NO = 1,    /* check found errors, or a search found nothing */
    CLI_ERROR = 2, /* usage, unreadable input or a failed write */
    CLI_BROKEN = 3 /* done, but broken games were left out; takes precedence over CLI_NO */
} cli_exit;

/* Names the tool in messages. NAME must outlive them; cli_parse() calls this. */
void cli_set_name(const char *name);

/* These clear the progress bar, and print "NAME: MESSAGE" and a newline, with control characters
 * escaped. cli_error returns CLI_ERROR. A note is not printed after cli_set_quiet(true). */
cli_exit cli_error(const char *format, ...) PT_PRINTF(1, 2);
void cli_vmessage(const char *format, va_list arguments) PT_PRINTF(1, 0);
void cli_note(const char *format, ...) PT_PRINTF(1, 2);
void cli_set_quiet(bool quiet);

/* Clears the progress bar and prints LINES unchanged. The caller has escaped them. */
void cli_report(pt_text lines);

/* For a tool that prints through stdio: flushes standard output and returns STATUS, or else
 * CLI_ERROR, with a message, if a write has failed. A closed pipe is no failure. */
cli_exit cli_finish_stdout(cli_exit status);

/* In the order of cli_color_choices, the choices of --color. */
typedef enum cli_color {
    CLI_COLOR_AUTO,
    CLI_COLOR_ALWAYS,
    CLI_COLOR_NEVER
} cli_color;
extern const char *const cli_color_choices[];

/* Whether to colour what goes to FD: by default on a terminal, unless NO_COLOR is set or TERM is
 * "dumb". */
bool cli_use_color(cli_color when, int fd);

#endif
