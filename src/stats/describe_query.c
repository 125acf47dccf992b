/* Describes the report, --by and the selection options as text. A saved run records this, so that
 * only runs of the same query are merged, and an HTML page shows it under its title. */
#include "options.h"

#include <sys/stat.h>

#include "base/hash.h"
#include "io/list.h"

enum {
    MAX_LIST_SIZE = 256 << 20
};

static void add_option(pt_buffer *out, const char *name)
{
    pt_buffer_printf(out, "%s--%s", out->size ? " " : "", name);
}

/* Values are quoted as for a shell, so that different options never give the same text. */
static void add_value(pt_buffer *out, const char *value)
{
    pt_buffer_add_string(out, " '");
    for (; *value; value++) {
        if (*value == '\'')
            pt_buffer_add_string(out, "'\\'");
        pt_buffer_add_char(out, *value);
    }
    pt_buffer_add_char(out, '\'');
}

/* A file is identified by a hash of its contents, since its name may differ between machines. A
 * pipe cannot be read twice, so its name is used. */
static void add_file(pt_buffer *out, const char *path)
{
    struct stat info;
    pt_buffer text = {0};
    if (stat(path, &info) == 0 && S_ISREG(info.st_mode) &&
        pt_list_load(path, NULL, MAX_LIST_SIZE, &text, NULL) == PT_OK)
        pt_buffer_printf(out, " #%016jx", (uintmax_t)pt_hash(pt_buffer_text(&text), 0));
    else
        add_value(out, path);
    pt_buffer_free(&text);
}

static void add_criteria(pt_buffer *out, const cli_selection *selection)
{
    for (pt_criterion criterion = 0; criterion < PT_CRITERIA; criterion++) {
        cli_strings values = selection->values[criterion];
        for (size_t i = 0; i < values.count; i++) {
            add_option(out, cli_selection_options[criterion].name);
            (criterion == PT_BY_POSITIONS ? add_file : add_value)(out, values.items[i]);
        }
    }
}

static void add_selection(pt_buffer *out, const cli_selection *selection)
{
    add_criteria(out, selection);
    for (size_t i = 0; i < selection->name_maps.count; i++) {
        add_option(out, "names");
        add_file(out, selection->name_maps.items[i]);
    }
    if (selection->spelling_file) {
        add_option(out, "spelling");
        add_file(out, selection->spelling_file);
    }
    for (size_t i = 0; i < selection->files.count; i++) {
        add_option(out, "file");
        add_file(out, selection->files.items[i]);
    }
    if (selection->mirror)
        add_option(out, "mirror");
    if (selection->shift)
        add_option(out, "shift");
    if (selection->either_color)
        add_option(out, "either-color");
    if (selection->variations)
        add_option(out, "variations");
    if (cli_given("for")) {
        add_option(out, "for");
        pt_buffer_printf(out, " %ju", (uintmax_t)selection->min_plies);
    }
    if (cli_given("ply")) {
        add_option(out, "ply");
        if (selection->plies.first == CLI_LAST_PLY)
            pt_buffer_add_string(out, " last");
        else
            pt_buffer_printf(out, " %ju..%ju", (uintmax_t)selection->plies.first,
                             (uintmax_t)selection->plies.last);
    }
    for (size_t i = 0; i < selection->openings.paths.count; i++) {
        add_option(out, "openings");
        add_file(out, selection->openings.paths.items[i]);
    }
}

void stats_describe(const stats_settings *chosen, const cli_selection *selection,
                    pt_query_text *query_text)
{
    bool has_groups = stats_grouping_option(chosen) != NULL;
    if (!chosen->merge || has_groups || cli_given("report")) {
        pt_buffer_add_string(&query_text->parts[PT_QUERY_REPORT],
                             has_groups ? pt_groups_report.name
                                        : pt_stats_report_names[chosen->report]);
        query_text->is_known[PT_QUERY_REPORT] = true;
    }
    stats_join(&query_text->parts[PT_QUERY_BY], chosen->by, ",");
    for (size_t kind = 0; kind < PT_AGGREGATE_KINDS; kind++)
        stats_join(&query_text->parts[PT_QUERY_AGGREGATES + kind], chosen->aggregates[kind], ",");
    add_selection(&query_text->parts[PT_QUERY_SELECTION], selection);
    for (pt_query_part part = PT_QUERY_BY; part < PT_QUERY_PARTS; part++)
        query_text->is_known[part] = !chosen->merge || query_text->parts[part].size;
}
