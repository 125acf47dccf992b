#include "common/options_private.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/utf8.h"
#include "common/message.h"
#include "common/signals.h"

const cli_option cli_standard_options[] = {
    {.name = "help", .letter = 'h', .help = "show this help"},
    {.name = "version", .help = "show the version"},
    {0},
};

/* Storage for the items of a cli_strings. Each has room for all of argv, so it never grows. */
typedef struct argument_list {
    struct argument_list *next;
    const char *items[];
} argument_list;

/* The results that other functions ask for after cli_parse() has returned. */
static struct {
    const char *tool_name;
    bool takes_memory;
    argument_list *lists;
    const cli_option **given;
    size_t given_count, given_capacity;
    cli_named_file *files;
    size_t file_count, file_capacity;
} parsed = {.tool_name = "partie"};

typedef struct parser {
    const cli_tool *tool;
    const cli_command *commands;
    char **arguments;
    size_t count;
    size_t next;
} parser;

void cli_usage_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    cli_vmessage(format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try '%s --help'.\n", parsed.tool_name);
    exit(CLI_ERROR);
}

static _Noreturn void out_of_memory(void)
{
    exit((int)cli_error("out of memory"));
}

/* The first row that has NAME or, if LETTER is not 0, that letter. */
static const cli_option *find_in(const cli_option *rows, pt_text name, char letter)
{
    for (const cli_option *row = rows; row->name; row++)
        if (letter ? row->letter == letter : pt_text_is(name, row->name))
            return row;
    return NULL;
}

static const cli_option *find(const cli_tool *tool, pt_text name, char letter,
                              const cli_group **found_in)
{
    for (const cli_group *group = tool->groups; group && group->options; group++) {
        const cli_option *row = find_in(group->options, name, letter);
        if (row && found_in)
            *found_in = group;
        if (row)
            return row;
    }
    return find_in(cli_standard_options, name, letter);
}

const cli_option *cli_find_name(const cli_tool *tool, pt_text name, const cli_group **group)
{
    return find(tool, name, 0, group);
}

const cli_option *cli_find_letter(const cli_tool *tool, char letter, const cli_group **group)
{
    /* A row that was replaced by name gives its letter to the row that replaced it. */
    const cli_option *row = find(tool, PT_TEXT(""), letter, NULL);
    return row ? cli_find_name(tool, pt_text_of(row->name), group) : NULL;
}

static bool was_given(pt_text name)
{
    for (size_t i = 0; i < parsed.given_count; i++)
        if (pt_text_is(name, parsed.given[i]->name))
            return true;
    return false;
}

bool cli_given(const char *name)
{
    return was_given(pt_text_of(name));
}

bool cli_takes_memory(void)
{
    return parsed.takes_memory;
}

void cli_warn_unused(const cli_option_use *uses)
{
    for (const cli_option_use *use = uses; use->name; use++)
        if (!use->has_effect && was_given((pt_text){use->name, strcspn(use->name, " ")}))
            cli_note("warning: --%s has no effect here; it needs %s", use->name, use->needs);
}

static void record_option(const cli_option *row)
{
    if (cli_given(row->name))
        return;
    if (!PT_RESERVE(parsed.given, parsed.given_capacity, parsed.given_count + 1))
        out_of_memory();
    parsed.given[parsed.given_count++] = row;
}

static void record_file(const cli_option *row, const char *path)
{
    size_t at = row->value.kind == CLI_KIND_STRINGS ? parsed.file_count : 0;
    while (at < parsed.file_count && parsed.files[at].option != row->name)
        at++;
    if (at == parsed.file_count && !PT_RESERVE(parsed.files, parsed.file_capacity, at + 1))
        out_of_memory();
    parsed.files[at] = (cli_named_file){row->name, path, row->value.file == CLI_WRITES};
    parsed.file_count = PT_MAX(parsed.file_count, at + 1);
}

const cli_named_file *cli_named_files(size_t *count)
{
    *count = parsed.file_count;
    return parsed.files;
}

static cli_strings new_list(const parser *p)
{
    argument_list *list = malloc(sizeof *list + p->count * sizeof(const char *));
    if (!list)
        out_of_memory();
    list->next = parsed.lists;
    parsed.lists = list;
    return (cli_strings){list->items, 0};
}

/* The first ITEM replaces the tool's default list. */
static void append(const parser *p, cli_strings *strings, const char *item)
{
    const argument_list *list = parsed.lists;
    while (list && list->items != strings->items)
        list = list->next;
    if (!list)
        *strings = new_list(p);
    strings->items[strings->count++] = item;
}

/* Answers --help, --version or --dump-options. */
static _Noreturn void describe_tool(const parser *p, const char *request)
{
    pt_buffer out = {0};
    const char *name = p->tool->name;
    if (strcmp(request, "help") == 0)
        cli_write_help(&out, p->tool, p->commands);
    else if (strcmp(request, "version") == 0)
        pt_buffer_printf(&out, "%.*s %s\n", (int)strcspn(name, " "), name, PACKAGE_VERSION);
    else
        cli_write_dump(&out, p->tool, p->commands);
    fputs(pt_buffer_string(&out), stdout);
    bool failed = out.failed;
    pt_buffer_free(&out);
    if (failed)
        out_of_memory();
    exit((int)cli_finish_stdout(CLI_DONE));
}

/* Applies ROW, which the user wrote as SPELLING. ATTACHED is an argument in the same word, as in
 * -j2 or --jobs=2, or NULL. */
static void apply(parser *p, const cli_group *group, const cli_option *row, pt_text spelling,
                  const char *attached)
{
    const char *argument = attached;
    if (attached && !row->argument)
        cli_usage_error("option '%.*s' takes no argument", PT_TEXT_ARG(spelling));
    if (!attached && row->argument) {
        if (p->next == p->count)
            cli_usage_error("option '%.*s' needs an argument: %s", PT_TEXT_ARG(spelling),
                            row->argument);
        argument = p->arguments[p->next++];
    }
    if (!group)
        describe_tool(p, row->name);

    record_option(row);
    if (row->value.file != CLI_NO_FILE)
        record_file(row, argument);
    pt_error error = {"invalid argument"};
    if (row->value.kind == CLI_KIND_STRINGS)
        append(p, (void *)((char *)group->settings + row->value.offset), argument);
    else if (cli_store(&row->value, group->settings, argument, &error) != PT_OK)
        cli_usage_error("%.*s: %s", PT_TEXT_ARG(spelling), error.message);
}

static void suggest_from(pt_suggestion *suggestion, const cli_option *rows)
{
    for (const cli_option *row = rows; row->name; row++)
        pt_suggest(suggestion, row->name);
}

static _Noreturn void unknown_option(const parser *p, pt_text spelling, pt_text name)
{
    pt_suggestion suggestion = {.typed = name};
    for (const cli_group *group = p->tool->groups; group && group->options; group++)
        suggest_from(&suggestion, group->options);
    suggest_from(&suggestion, cli_standard_options);
    if (suggestion.best)
        cli_usage_error("unknown option '%.*s'; did you mean '--%s'?", PT_TEXT_ARG(spelling),
                        suggestion.best);
    cli_usage_error("unknown option '%.*s'", PT_TEXT_ARG(spelling));
}

static void parse_long(parser *p, const char *word)
{
    pt_text spelling = {word, strcspn(word, "=")};
    pt_text name = pt_text_after(spelling, 2);
    if (strcmp(word, "--dump-options") == 0)
        describe_tool(p, name.data);

    const cli_group *group = NULL;
    const cli_option *row = cli_find_name(p->tool, name, &group);
    if (!row)
        unknown_option(p, spelling, name);
    apply(p, group, row, spelling, word[spelling.size] ? word + spelling.size + 1 : NULL);
}

static _Noreturn void unknown_letter(const parser *p, const char *word, const char *letter)
{
    pt_text name = {word + 1, strcspn(word + 1, "=")};
    if (name.size > 1 && cli_find_name(p->tool, name, NULL))
        unknown_option(p, (pt_text){word, name.size + 1}, name);

    pt_text rest = pt_text_of(letter);
    pt_utf8_take(&rest);
    cli_usage_error("unknown option '-%.*s'", (int)(strlen(letter) - rest.size), letter);
}

static void parse_letters(parser *p, const char *word)
{
    for (const char *letter = word + 1; *letter; letter++) {
        const cli_group *group = NULL;
        const cli_option *row = cli_find_letter(p->tool, *letter, &group);
        if (!row)
            unknown_letter(p, word, letter);

        const char spelling[] = {'-', *letter};
        const char *attached = row->argument && letter[1] ? letter + 1 : NULL;
        apply(p, group, row, (pt_text){spelling, sizeof spelling}, attached);
        if (row->argument)
            break;
    }
}

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1];
}

static parser start(const cli_tool *tool, const cli_command *commands, int argc, char **argv)
{
    parsed.tool_name = tool->name;
    parsed.takes_memory = cli_find_name(tool, PT_TEXT("memory"), NULL) != NULL;
    parsed.given_count = parsed.file_count = 0;
    cli_set_name(tool->name);
    cli_signals_init();
    return (parser){tool, commands, argv, (size_t)PT_MAX(argc, 1), 1};
}

cli_strings cli_parse(const cli_tool *tool, int argc, char **argv)
{
    parser p = start(tool, NULL, argc, argv);
    cli_strings operands = new_list(&p);
    bool options_ended = false;
    while (p.next < p.count) {
        const char *word = argv[p.next++];
        if (options_ended || !is_option(word))
            operands.items[operands.count++] = word;
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else if (word[1] == '-')
            parse_long(&p, word);
        else
            parse_letters(&p, word);
    }
    return operands;
}

int cli_dispatch(const cli_tool *tool, const cli_command *commands, int argc, char **argv)
{
    parser p = start(tool, commands, argc, argv);
    const char *word = argc > 1 ? argv[p.next++] : "";
    if (strcmp(word, "--dump-options") == 0 || strcmp(word, "--version") == 0)
        describe_tool(&p, word + 2);
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
        describe_tool(&p, "help");

    pt_suggestion suggestion = {.typed = pt_text_of(word)};
    char names[256] = "";
    for (const cli_command *command = commands; command->name; command++) {
        if (strcmp(word, command->name) == 0)
            return command->run(argc - 1, argv + 1);
        pt_suggest(&suggestion, command->name);
        const char *separator = command == commands ? "" : command[1].name ? ", " : " or ";
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", separator, command->name);
    }
    if (!*word || is_option(word))
        cli_usage_error("a command must come first: %s", names);
    if (suggestion.best)
        cli_usage_error("unknown command '%s'; did you mean '%s'?", word, suggestion.best);
    cli_usage_error("unknown command '%s'; use %s", word, names);
}
