#include "common/message.h"

#include <stdlib.h>
#include <unistd.h>

const char *const cli_color_choices[] = {"auto", "always", "never", NULL};

bool cli_use_color(cli_color when, int fd)
{
    if (when != CLI_COLOR_AUTO)
        return when == CLI_COLOR_ALWAYS;
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(no_color && *no_color) && !(terminal && strcmp(terminal, "dumb") == 0) && isatty(fd);
}
