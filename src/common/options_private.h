/* What the three parts of the option parser share. Tools include options.h. */
#ifndef CLI_OPTIONS_PRIVATE_H
#define CLI_OPTIONS_PRIVATE_H

#include "base/buffer.h"
#include "base/suggest.h"
#include "common/options.h"

/* options.c */

/* --help and --version, which follow every tool's groups. */
extern const cli_option cli_standard_options[];

/* The row that has the long NAME, or LETTER, in TOOL; or NULL. GROUP may be NULL. */
const cli_option *cli_find_name(const cli_tool *tool, pt_text name, const cli_group **group);
const cli_option *cli_find_letter(const cli_tool *tool, char letter, const cli_group **group);

/* option_values.c */

/* Stores ARGUMENT in SETTINGS, for any kind but CLI_KIND_STRINGS. */
pt_status cli_store(const cli_value *value, void *settings, const char *argument, pt_error *error);

/* Appends CHOICES with SEPARATOR between them, but LAST before the last. */
void cli_join(pt_buffer *out, const char *const *choices, const char *separator, const char *last);

/* option_help.c; COMMANDS may be NULL. */

void cli_write_help(pt_buffer *out, const cli_tool *tool, const cli_command *commands);
void cli_write_dump(pt_buffer *out, const cli_tool *tool, const cli_command *commands);

#endif
