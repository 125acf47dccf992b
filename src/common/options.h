/* The option parser. A tool describes itself in tables, which also give its --help and its
 * completions:
 *
 *     typedef struct settings { bool strict; uint64_t width; } settings;
 *
 *     static const cli_option rows[] = {
 *         {"strict", 0, NULL, CLI_FLAG(settings, strict), "fail on warnings"},
 *         {"width", 'w', "N", CLI_UNSIGNED(settings, width, 0, 1000), "wrap lines at N columns"},
 *         {0},
 *     };
 *
 *     settings chosen = {.width = 80};
 *     const cli_group groups[] = {{"Options", rows, &chosen}, {0}};
 *     const cli_tool tool = {.name = "partie-check", .usage = "[OPTION...] [FILE...]",
 *                            .summary = "Replay games and report errors.", .groups = groups};
 *     cli_strings files = cli_parse(&tool, argc, argv);
 *
 * An option that is not given leaves its member as it was, so defaults are initial values. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "base/status.h"
#include "base/text.h"

/* Borrowed from argv. The parser owns ITEMS, which last as long as the process. */
typedef pt_strings cli_strings;

/* Both ends are included. An open end is the option's bound. */
typedef struct cli_range {
    uint64_t first;
    uint64_t last;
} cli_range;

/* Stores ARGUMENT (NULL if the option has none) in the group's struct. On failure the message in
 * ERROR is shown after the option's name, as a usage error. */
typedef pt_status cli_callback(void *settings, const char *argument, pt_error *error);

typedef enum cli_kind {
    CLI_KIND_FLAG,
    CLI_KIND_STRING,
    CLI_KIND_STRINGS,
    CLI_KIND_UNSIGNED,
    CLI_KIND_SIZE,
    CLI_KIND_FRACTION,
    CLI_KIND_CHOICE,
    CLI_KIND_CHOICES,
    CLI_KIND_RANGE,
    CLI_KIND_CALLBACK
} cli_kind;

typedef enum cli_file_use {
    CLI_NO_FILE,
    CLI_READS,
    CLI_WRITES
} cli_file_use;

/* What an option takes and where that goes. Written with the macros below. */
typedef struct cli_value {
    cli_kind kind;
    size_t offset;
    uint64_t min, max;
    const char *const *choices; /* ends with NULL */
    cli_callback *callback;
    cli_file_use file;
} cli_value;

/* Each of these compiles only if MEMBER of the struct TYPE has the type that it stores. */

/* bool: becomes true. */
#define CLI_FLAG(type, member) CLI_VALUE(FLAG, CLI_AT(type, member, bool))

/* const char *: the last one given. */
#define CLI_STRING(type, member) CLI_VALUE(STRING, CLI_AT(type, member, const char *))

/* cli_strings: every one given. */
#define CLI_STRINGS(type, member) CLI_VALUE(STRINGS, CLI_AT(type, member, cli_strings))

/* The same two, for files that are read or written; cli_named_files lists them. */
#define CLI_INPUT(type, member)                                                                    \
    CLI_VALUE(STRING, CLI_AT(type, member, const char *), .file = CLI_READS)
#define CLI_INPUTS(type, member)                                                                   \
    CLI_VALUE(STRINGS, CLI_AT(type, member, cli_strings), .file = CLI_READS)
#define CLI_OUTPUT(type, member)                                                                   \
    CLI_VALUE(STRING, CLI_AT(type, member, const char *), .file = CLI_WRITES)

/* uint64_t, from LOW to HIGH. */
#define CLI_UNSIGNED(type, member, low, high)                                                      \
    CLI_VALUE(UNSIGNED, CLI_AT(type, member, uint64_t), .min = (low), .max = (high))

/* uint64_t, at least LOW: bytes, or with K, M, G or T their multiples by 1,024. */
#define CLI_SIZE(type, member, low)                                                                \
    CLI_VALUE(SIZE, CLI_AT(type, member, uint64_t), .min = (low), .max = UINT64_MAX)

/* double, from 0 to 1: 0.05 or 5%. */
#define CLI_FRACTION(type, member) CLI_VALUE(FRACTION, CLI_AT(type, member, double))

/* int, unsigned or an enum: the index of the word in WORDS. */
#define CLI_CHOICE(type, member, words)                                                            \
    CLI_VALUE(CHOICE, CLI_AT_INT(type, member), .choices = (words))

/* unsigned: for each word of a comma-separated list, sets the bit 1 << its index in WORDS. */
#define CLI_CHOICES(type, member, words)                                                           \
    CLI_VALUE(CHOICES, CLI_AT(type, member, unsigned), .choices = (words))

/* cli_range within LOW and HIGH: A..B, A.., ..B or A. */
#define CLI_RANGE(type, member, low, high)                                                         \
    CLI_VALUE(RANGE, CLI_AT(type, member, cli_range), .min = (low), .max = (high))

/* Anything else. The second form offers WORDS in the help and the completions. */
#define CLI_CALLBACK(function) CLI_VALUE(CALLBACK, .callback = (function))
#define CLI_CALLBACK_WITH(function, words)                                                         \
    CLI_VALUE(CALLBACK, .callback = (function), .choices = (words))

/* clang-format off */
#define CLI_VALUE(name, ...) {.kind = CLI_KIND_##name, __VA_ARGS__}
#define CLI_AT(type, member, ...)                                                                  \
    .offset = _Generic(((type *)0)->member, __VA_ARGS__: offsetof(type, member))
#define CLI_AT_INT(type, member)                                                                   \
    .offset = _Generic(((type *)0)->member, int: offsetof(type, member),                           \
                       unsigned: offsetof(type, member))
/* clang-format on */

typedef struct cli_option {
    const char *name;     /* without the dashes; NULL ends the table */
    char letter;          /* or 0 */
    const char *argument; /* its name in the help, such as "FILE"; NULL if it takes none */
    cli_value value;
    const char *help; /* lower case, with no full stop; the choices are added to it */
} cli_option;

/* Options that fill one struct. Where two groups have the same name or letter, the earlier one
 * wins, so that a tool can replace a row of a shared group. */
typedef struct cli_group {
    const char *title;         /* NULL continues the previous title */
    const cli_option *options; /* NULL ends the list */
    void *settings;
} cli_group;

typedef struct cli_tool {
    const char *name;    /* "partie-check", or for a subcommand "partie-book make" */
    const char *usage;   /* what follows the name; several forms are separated by newlines */
    const char *summary; /* a sentence or two */
    const cli_group *groups;
    const char *epilogue; /* printed as it is after the options, such as examples; or NULL */
} cli_tool;

/* Fills the groups' structs and returns the operands. It also names the tool for messages and
 * calls cli_signals_init(). It exits after --help, --version and --dump-options, and with status
 * 2 after a usage error.
 *
 * --dump-options is for completions and tests. It prints one line for each option, with five
 * cells separated by tabs: --name, -letter, argument, choices (separated by spaces) and help.
 * A subcommand's line has its name in the first cell. */
cli_strings cli_parse(const cli_tool *tool, int argc, char **argv);

/* Prints the message and a hint at --help, and exits with status 2. Call it after cli_parse(). */
_Noreturn void cli_usage_error(const char *format, ...) PT_PRINTF(1, 2);

/* Whether cli_parse() met the option with this long NAME. */
bool cli_given(const char *name);

/* Whether the tool that was given to cli_parse() has the option --memory. */
bool cli_takes_memory(void);

/* A row of a table that says when an option has an effect. */
typedef struct cli_option_use {
    const char *name; /* the long name, perhaps with a space and an argument; NULL ends the table */
    bool has_effect;  /* with the other options of this run */
    const char *needs; /* what it needs, such as "--to pgn" */
} cli_option_use;

/* Warns of each option in USES that was given but has no effect. The run goes on, with the same
 * output and exit status. Call it after cli_resolve_options, which applies --quiet. */
void cli_warn_unused(const cli_option_use *uses);

typedef struct cli_named_file {
    const char *option; /* its long name */
    const char *path;
    bool is_written;
} cli_named_file;

/* The files that cli_parse() met as the arguments of options. */
const cli_named_file *cli_named_files(size_t *count);

/* For callbacks: read TEXT as CLI_CHOICE and CLI_RANGE do. */
pt_status cli_choice_parse(pt_text text, const char *const *choices, unsigned *index,
                           pt_error *error);
pt_status cli_range_parse(pt_text text, cli_range bounds, cli_range *range, pt_error *error);

typedef struct cli_command {
    const char *name; /* NULL ends the table */
    int (*run)(int argc, char **argv);
    const char *help;
} cli_command;

/* Runs the subcommand that argv[1] names, with the arguments from there on, and returns its
 * status. The subcommand calls cli_parse() with a cli_tool of its own; TOOL has no groups. */
int cli_dispatch(const cli_tool *tool, const cli_command *commands, int argc, char **argv);

#endif
