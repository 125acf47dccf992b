/* Prints a tool's option tables: --help for people, and --dump-options for programs. */
#include "common/options_private.h"

#include "base/utf8.h"

enum {
    HELP_COLUMN = 28,
    LINE_WIDTH = 80
};

/* Appends TEXT, word-wrapped and indented by INDENT. OUT is already at that column. */
static void wrap(pt_buffer *out, pt_text text, size_t indent)
{
    size_t column = indent;
    for (pt_text word = pt_text_word(&text); word.size; word = pt_text_word(&text)) {
        size_t width = pt_utf8_width(word);
        if (column > indent && column + 1 + width > LINE_WIDTH) {
            pt_buffer_add_char(out, '\n');
            pt_buffer_add_repeated(out, ' ', indent);
            column = indent;
        }
        if (column > indent) {
            pt_buffer_add_char(out, ' ');
            column++;
        }
        pt_buffer_add_text(out, word);
        column += width;
    }
    pt_buffer_add_char(out, '\n');
}

/* Appends HELP in the second column. The option's name is already in OUT, from LINE_START on. */
static void write_description(pt_buffer *out, size_t line_start, const char *help,
                              const char *const *choices)
{
    size_t column = out->size - line_start;
    if (column + 2 > HELP_COLUMN) {
        pt_buffer_add_char(out, '\n');
        column = 0;
    }
    pt_buffer_add_repeated(out, ' ', HELP_COLUMN - column);

    pt_buffer text = {0};
    pt_buffer_add_string(&text, help);
    if (choices) {
        pt_buffer_add_string(&text, ": ");
        cli_join(&text, choices, ", ", " or ");
    }
    wrap(out, pt_buffer_text(&text), HELP_COLUMN);
    out->failed |= text.failed;
    pt_buffer_free(&text);
}

/* A row is inactive if an earlier group has replaced it. */
static bool is_active(const cli_tool *tool, const cli_option *row)
{
    return cli_find_name(tool, pt_text_of(row->name), NULL) == row;
}

static bool has_letter(const cli_tool *tool, const cli_option *row)
{
    return row->letter && cli_find_letter(tool, row->letter, NULL) == row;
}

static void write_options(pt_buffer *out, const cli_tool *tool, const cli_option *rows)
{
    for (const cli_option *row = rows; row->name; row++) {
        if (!is_active(tool, row))
            continue;
        size_t line_start = out->size;
        if (has_letter(tool, row))
            pt_buffer_printf(out, "  -%c, --%s", row->letter, row->name);
        else
            pt_buffer_printf(out, "      --%s", row->name);
        if (row->argument)
            pt_buffer_printf(out, " %s", row->argument);
        write_description(out, line_start, row->help, row->value.choices);
    }
}

static void write_usage(pt_buffer *out, const cli_tool *tool)
{
    const char *label = "Usage:";
    pt_text forms = pt_text_of(tool->usage), form;
    while (pt_text_split(&forms, '\n', &form)) {
        pt_buffer_printf(out, "%s %s %.*s\n", label, tool->name, PT_TEXT_ARG(form));
        label = "   or:";
    }
    wrap(out, pt_text_of(tool->summary), 0);
}

void cli_write_help(pt_buffer *out, const cli_tool *tool, const cli_command *commands)
{
    write_usage(out, tool);
    if (commands)
        pt_buffer_add_string(out, "\nCommands:\n");
    for (const cli_command *command = commands; command && command->name; command++) {
        size_t line_start = out->size;
        pt_buffer_printf(out, "  %s", command->name);
        write_description(out, line_start, command->help, NULL);
    }
    for (const cli_group *group = tool->groups; group && group->options; group++) {
        if (group->title)
            pt_buffer_printf(out, "\n%s:\n", group->title);
        write_options(out, tool, group->options);
    }
    pt_buffer_add_char(out, '\n');
    write_options(out, tool, cli_standard_options);

    if (tool->epilogue)
        pt_buffer_printf(out, "\n%s%s", tool->epilogue,
                         pt_text_ends(pt_text_of(tool->epilogue), "\n") ? "" : "\n");
    pt_text topic = {tool->name, strcspn(tool->name, " ")};
    pt_text_take(&topic, "partie-");
    pt_buffer_printf(out, "\nThe manual: partie help %.*s\n", PT_TEXT_ARG(topic));
}

static void dump_options(pt_buffer *out, const cli_tool *tool, const cli_option *rows)
{
    for (const cli_option *row = rows; row->name; row++) {
        if (!is_active(tool, row))
            continue;
        pt_buffer_printf(out, "--%s\t", row->name);
        if (has_letter(tool, row))
            pt_buffer_printf(out, "-%c", row->letter);
        pt_buffer_printf(out, "\t%s\t", row->argument ? row->argument : "");
        if (row->value.choices)
            cli_join(out, row->value.choices, " ", " ");
        pt_buffer_printf(out, "\t%s\n", row->help);
    }
}

void cli_write_dump(pt_buffer *out, const cli_tool *tool, const cli_command *commands)
{
    for (const cli_command *command = commands; command && command->name; command++)
        pt_buffer_printf(out, "%s\t\t\t\t%s\n", command->name, command->help);
    for (const cli_group *group = tool->groups; group && group->options; group++)
        dump_options(out, tool, group->options);
    dump_options(out, tool, cli_standard_options);
}
