/* partie-tag: adds, changes and removes tags. */
#include "base/utf8.h"
#include "common/name_maps.h"
#include "common/selection.h"
#include "curate/edit_tags.h"
#include "game/result.h"
#include "game/setup_tags.h"

typedef struct settings {
    pt_tag_edits edits;
    cli_strings maps;
    cli_strings compute;
} settings;

static pt_status check_name(pt_text name, bool may_set_up, pt_error *error)
{
    if (!pt_tag_name_is_valid(name))
        return pt_fail(error, PT_ERR_USAGE,
                       "'%.*s' is not a tag name: use a letter, then letters, digits or _",
                       PT_TEXT_ARG(name));
    if (!may_set_up && pt_is_setup_tag(name))
        return pt_fail(
            error, PT_ERR_USAGE,
            "the moves depend on %.*s, so it cannot be changed; use --start or --variant to add it",
            PT_TEXT_ARG(name));
    return PT_OK;
}

static pt_status append(pt_tag_list *list, pt_tag tag, pt_error *error)
{
    if (!PT_RESERVE(list->items, list->capacity, list->count + 1) ||
        !PT_RESERVE(list->was_found, list->found_capacity, list->count + 1))
        return pt_fail_memory(error);
    atomic_init(&list->was_found[list->count], false);
    list->items[list->count++] = tag;
    return PT_OK;
}

static pt_status read_pair(const char *argument, pt_tag *pair, pt_error *error)
{
    const char *sign = strchr(argument, '=');
    if (!sign)
        return pt_fail(error, PT_ERR_USAGE, "'%s' has no = between the name and the value",
                       argument);
    *pair = (pt_tag){pt_text_between(argument, sign), pt_text_of(sign + 1)};
    return check_name(pair->name, false, error);
}

static pt_status add_value(pt_tag_list *list, const char *argument, pt_error *error)
{
    pt_tag tag;
    pt_result result = PT_UNFINISHED;
    pt_status status = read_pair(argument, &tag, error);
    if (status != PT_OK)
        return status;
    if (!pt_utf8_valid(tag.value) || strpbrk(tag.value.data, "\r\n"))
        return pt_fail(error, PT_ERR_USAGE, "a value must be one line of UTF-8");
    if (pt_text_is(tag.name, "Result") && !pt_result_parse(tag.value, &result))
        return pt_fail(error, PT_ERR_USAGE,
                       "a result is 1-0, 0-1, 1/2-1/2, 0-0, 0-1/2, 1/2-0 or *");
    return append(list, tag, error);
}

/* FEN, SetUp and Variant are refused, unless they are named in ALLOWED. */
static pt_status add_names(pt_tag_list *list, const char *argument, const char *allowed,
                           pt_error *error)
{
    pt_status status = *argument ? PT_OK : check_name(PT_TEXT(""), false, error);
    pt_text rest = pt_text_of(argument);
    for (pt_text name; status == PT_OK && pt_text_split(&rest, ',', &name);) {
        name = pt_text_trim(name);
        status = check_name(name, name.size && pt_text_find(pt_text_of(allowed), name), error);
        if (status == PT_OK)
            status = append(list, (pt_tag){name, PT_TEXT("")}, error);
    }
    return status;
}

static pt_status take_set(void *chosen, const char *argument, pt_error *error)
{
    return add_value(&((settings *)chosen)->edits.set, argument, error);
}

static pt_status take_default(void *chosen, const char *argument, pt_error *error)
{
    return add_value(&((settings *)chosen)->edits.defaults, argument, error);
}

static pt_status take_remove(void *chosen, const char *argument, pt_error *error)
{
    return add_names(&((settings *)chosen)->edits.remove, argument, "SetUp Variant", error);
}

static pt_status take_keep(void *chosen, const char *argument, pt_error *error)
{
    return add_names(&((settings *)chosen)->edits.keep, argument, "FEN SetUp Variant", error);
}

static pt_status take_mapped(void *chosen, const char *argument, pt_error *error)
{
    return add_names(&((settings *)chosen)->edits.mapped, argument, "", error);
}

static pt_status take_rename(void *chosen, const char *argument, pt_error *error)
{
    pt_tag_list *renames = &((settings *)chosen)->edits.rename;
    pt_tag pair;
    pt_status status = read_pair(argument, &pair, error);
    if (status == PT_OK)
        status = check_name(pair.value, false, error);
    if (status != PT_OK)
        return status;
    if (pt_text_is(pair.value, "Result"))
        return pt_fail(error, PT_ERR_USAGE,
                       "no tag can be renamed to Result; use --compute Result=TAG");
    for (size_t i = 0; i < renames->count; i++)
        if (pt_text_equal(renames->items[i].name, pair.name) ||
            pt_text_equal(renames->items[i].value, pair.value))
            return pt_fail(error, PT_ERR_USAGE, "'%s' uses the same tag as an earlier --rename",
                           argument);
    return append(renames, pair, error);
}

/* In the order of the PT_ADD_ bits. */
static const char *const addable[] = {"eco", "plycount", "result", NULL};

static const cli_option options[] = {
    {"set", 0, "NAME=VALUE", CLI_CALLBACK(take_set), "set this tag in every game"},
    {"default", 0, "NAME=VALUE", CLI_CALLBACK(take_default),
     "set this tag only where it is missing"},
    {"remove", 0, "NAMES", CLI_CALLBACK(take_remove), "remove these tags"},
    {"keep", 0, "NAMES", CLI_CALLBACK(take_keep), "remove all tags except these"},
    {"rename", 0, "OLD=NEW", CLI_CALLBACK(take_rename), "give a tag another name"},
    {"add", 0, "WHAT", CLI_CHOICES(settings, edits.add, addable), "work out tags from the moves"},
    {"compute", 0, "NAME=EXPR", CLI_STRINGS(settings, compute),
     "set a tag to a field or an expression"},
    {"normalize", 0, NULL, CLI_FLAG(settings, edits.normalize),
     "write dates, results and spaces in the standard way"},
    {"map", 0, "FILE", CLI_INPUTS(settings, maps), "replace names by a table of old and new names"},
    {"map-tags", 0, "NAMES", CLI_CALLBACK(take_mapped),
     "the tags that --map changes (default: White,Black)"},
    {0},
};

static void compile(settings *chosen)
{
    pt_tag_edits *edits = &chosen->edits;
    if (edits->mapped.count && !chosen->maps.count)
        cli_usage_error("--map-tags needs --map");
    cli_game_keys_compile(&edits->compute, "--compute", chosen->compute, 0, &edits->openings);
    pt_error error;
    for (size_t i = 0; i < edits->compute.count; i++)
        if (check_name(pt_text_of(edits->compute.names[i]), false, &error) != PT_OK)
            cli_usage_error("--compute: %s", error.message);
}

static void load_tables(settings *chosen, cli_run *run)
{
    pt_tag_edits *edits = &chosen->edits;
    cli_name_maps_load(&edits->map, chosen->maps, run);
    if (cli_ok(run) && !edits->mapped.count)
        cli_check(run, take_mapped(chosen, "White,Black", &run->error));
    if (cli_ok(run) && (edits->add & PT_ADD_ECO))
        cli_check(run, pt_openings_load(&edits->openings, &run->error));
    if (cli_ok(run))
        cli_warn_unused_openings(edits->openings.is_used);
}

/* A misspelled name of a tag would otherwise change nothing in silence. */
static void report_absent(const char *option, const pt_tag_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (!list->was_found[i])
            cli_note("%s: no game has the tag %.*s", option, PT_TEXT_ARG(list->items[i].name));
}

int main(int argc, char **argv)
{
    settings chosen = {0};
    cli_run run = cli_run_defaults();
    const cli_group groups[] = {
        {"Changes", options, &chosen},
        {NULL, cli_field_options, &chosen.edits.openings},
        CLI_RUN_GROUPS(&run),
        {0},
    };
    const cli_tool tool = {
        .name = "partie-tag",
        .usage = "[OPTION...] [FILE...]",
        .summary = "Add, change and remove the tags of games.",
        .groups = groups,
    };
    cli_strings files = cli_parse(&tool, argc, argv);
    chosen.edits.openings.encoding = run.pipeline.inputs.encoding;
    compile(&chosen);
    run.rewrites_input = true;
    cli_start(&run, files);
    load_tables(&chosen, &run);
    const pt_step step = pt_tag_edits_step(&chosen.edits);
    if (cli_process_games(&run, files, &step) && cli_is_complete(&run)) {
        report_absent("--rename", &chosen.edits.rename);
        report_absent("--keep", &chosen.edits.keep);
        report_absent("--remove", &chosen.edits.remove);
        cli_name_maps_report_unmatched(&chosen.edits.map);
    }
    pt_tag_edits_free(&chosen.edits);
    return cli_finish(&run, CLI_DONE);
}
