#include "common/selection.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/escape.h"
#include "base/utf8.h"
#include "curate/names/aliases.h"
#include "select/field.h"
#include "select/motif_names.h"

enum {
    MAX_SHOWN_SIZE = 200, /* bytes of an expression that is shown under an error */
    HELP_COLUMN = 22
};

/* Those of -f, for the lists of fields that are compiled after the selection. */
static const pt_definitions *user_definitions;

pt_status cli_read_plies(const char *text, cli_range *plies, pt_error *error)
{
    if (strcmp(text, "last") != 0)
        return cli_range_parse(pt_text_of(text), (cli_range){0, PT_MAX_PLIES}, plies, error);
    *plies = (cli_range){CLI_LAST_PLY, PT_MAX_PLIES};
    return PT_OK;
}

static pt_status set_plies(void *settings, const char *argument, pt_error *error)
{
    return cli_read_plies(argument, &((cli_selection *)settings)->plies, error);
}

#define BY(criterion) CLI_STRINGS(cli_selection, values[PT_BY_##criterion])

/* The first rows are in the order of pt_criterion. */
const cli_option cli_selection_options[] = {
    {"expression", 'e', "EXPR", BY(EXPRESSION), "games or plies for which EXPR is true"},
    {"player", 0, "NAME", BY(PLAYER), "games of this player"},
    {"white", 0, "NAME", BY(WHITE), "games of this player as White"},
    {"black", 0, "NAME", BY(BLACK), "games of this player as Black"},
    {"event", 0, "TEXT", BY(EVENT), "games whose Event tag contains this text"},
    {"site", 0, "TEXT", BY(SITE), "games whose Site tag contains this text"},
    {"since", 0, "DATE", BY(SINCE), "games played on or after this date"},
    {"until", 0, "DATE", BY(UNTIL), "games played on or before this date"},
    {"result", 0, "RESULT", BY(RESULT), "games that ended 1-0, 0-1, 1/2-1/2 or *"},
    {"eco", 0, "CODES", BY(ECO), "games with these openings, such as B20-B99"},
    {"min-elo", 0, "N", BY(MIN_ELO), "both players are rated at least N"},
    {"max-elo", 0, "N", BY(MAX_ELO), "both players are rated at most N"},
    {"position", 0, "POSITION", BY(POSITION), "games that reach this position (a FEN, or moves)"},
    {"positions", 0, "FILE", CLI_INPUTS(cli_selection, values[PT_BY_POSITIONS]),
     "games that reach any of the positions in FILE"},
    {"line", 0, "MOVES", BY(LINE), "games that begin with these moves"},
    {"pattern", 0, "PATTERN", BY(PATTERN), "pieces on squares, such as 'Ng5 qd8 P[d4,e5]'"},
    {"material", 0, "PIECES", BY(MATERIAL), "pieces on the board, such as 'KRP+ v KR'"},
    {"pawns", 0, "POSITION", BY(PAWNS), "the pawns stand as in this position"},
    {"sequence", 0, "MOVES", BY(SEQUENCE), "these moves in a row, such as 'Bxh7+ Kxh7 Ng5+'"},
    {"motif", 0, "NAME", BY(MOTIF), "a tactical idea, such as fork or greekGift"},
    {"list-motifs", 0, NULL, CLI_FLAG(cli_selection, lists_motifs), "show the motifs, and exit"},
    {"file", 'f', "FILE", CLI_INPUTS(cli_selection, files),
     "read definitions, motifs and expressions from FILE"},
    {"names", 0, "MAP", CLI_INPUTS(cli_selection, name_maps),
     "also find a player's other names in this map"},
    {"spelling", 0, "FILE", CLI_INPUT(cli_selection, spelling_file),
     "also find a player's other names in this file of Scid"},
    {"either-color", 0, NULL, CLI_FLAG(cli_selection, either_color),
     "also search with White and Black swapped"},
    {"mirror", 0, NULL, CLI_FLAG(cli_selection, mirror), "also search on the other wing"},
    {"shift", 0, NULL, CLI_FLAG(cli_selection, shift), "find a --pattern anywhere on the board"},
    {"for", 0, "N", CLI_UNSIGNED(cli_selection, min_plies, 1, PT_MAX_PLIES + 1),
     "a match must last for N plies in a row"},
    {"ply", 0, "PLIES", CLI_CALLBACK(set_plies), "match only at these plies: N, A..B or last"},
    {"variations", 0, NULL, CLI_FLAG(cli_selection, variations), "search the variations too"},
    {0},
};

static void list_table(const pt_field *field)
{
    for (; field->name; field++) {
        printf("  %-*s%s", HELP_COLUMN, field->name, field->help);
        for (size_t i = 0; field->words && field->words[i]; i++)
            printf("%s%s", i ? ", " : ": ", field->words[i]);
        printf("\n");
    }
}

static void list_functions(const pt_function *function)
{
    for (; function->name; function++) {
        int gap = HELP_COLUMN - 2 - (int)(strlen(function->name) + strlen(function->usage));
        printf("  %s(%s)%*s%s\n", function->name, function->usage, gap, "", function->help);
    }
}

static pt_status list_fields(void *settings, const char *argument, pt_error *error)
{
    (void)settings;
    (void)argument;
    (void)error;
    printf("A name that begins with a capital letter, such as White or WhiteElo, is a tag.\n");
    printf("\nFields of a game:\n");
    list_table(pt_game_fields);
    list_table(pt_clock_game_fields);
    printf("\nFields of a ply:\n");
    list_table(pt_ply_fields);
    list_table(pt_clock_ply_fields);
    printf("\nFunctions:\n");
    list_functions(pt_functions);
    printf("\nSets of squares, sequences and motifs:\n");
    list_table(pt_search_fields);
    list_functions(pt_search_functions);
    printf("\nSee partie-fields(7) and partie-search(7).\n");
    exit((int)cli_finish_stdout(CLI_DONE));
}

const cli_option cli_field_options[] = {
    {"openings", 0, "FILE", CLI_INPUTS(pt_openings, paths),
     "take opening names from this table or PGN; may be repeated"},
    {"list-fields", 0, NULL, CLI_CALLBACK(list_fields), "show the fields and functions, and exit"},
    {0},
};

cli_selection cli_selection_defaults(void)
{
    return (cli_selection){.min_plies = 1, .plies = {0, PT_MAX_PLIES}};
}

/* Shows SOURCE with a mark under its character COLUMN. */
static void point_at(pt_text source, uint64_t column)
{
    pt_text rest = source;
    for (uint64_t i = 1; i < column && rest.size; i++)
        pt_utf8_take(&rest);
    pt_buffer lines = {0};
    pt_buffer_add_string(&lines, "    ");
    pt_escape_terminal(&lines, pt_text_between(source.data, rest.data));
    size_t indent = pt_utf8_width(pt_buffer_text(&lines));
    pt_escape_terminal(&lines, rest);
    pt_buffer_add_char(&lines, '\n');
    pt_buffer_add_repeated(&lines, ' ', indent);
    pt_buffer_add_string(&lines, "^\n");
    cli_report(pt_buffer_text(&lines));
    pt_buffer_free(&lines);
}

static _Noreturn void exit_with_error(const char *dashes, const char *option, pt_text source,
                                      const pt_error *error)
{
    pt_text message = pt_text_of(error->message);
    pt_text number;
    uint64_t column = 0;
    cli_error("%s%s: %s", dashes, option, error->message);
    if (source.size <= MAX_SHOWN_SIZE && pt_text_take(&message, "column ") &&
        pt_text_split(&message, ':', &number) && pt_text_to_unsigned(number, &column))
        point_at(source, column);
    exit(CLI_ERROR);
}

/* Files that the user names are read at once, so that their errors are reported even if nothing
 * uses them. That does not count as a use. */
static void load_opening_files(pt_openings *openings)
{
    pt_error error;
    if (!openings || !openings->paths.count || openings->index)
        return;
    if (pt_openings_load(openings, &error) != PT_OK)
        exit_with_error("--", "openings", PT_TEXT(""), &error);
    openings->is_used = false;
}

static void load_aliases(cli_selection *selection, const char *encoding)
{
    pt_error error;
    if (pt_selection_use_name_maps(selection->compiled, selection->name_maps, encoding, &error) !=
        PT_OK)
        exit_with_error("--", "names", PT_TEXT(""), &error);
    if (selection->spelling_file &&
        pt_selection_use_spelling_file(selection->compiled, selection->spelling_file, encoding,
                                       &error) != PT_OK)
        exit_with_error("--", "spelling", PT_TEXT(""), &error);
    bool has_player = selection->values[PT_BY_PLAYER].count ||
                      selection->values[PT_BY_WHITE].count || selection->values[PT_BY_BLACK].count;
    cli_warn_unused((const cli_option_use[]){
        {"names", has_player, "--player, --white or --black"},
        {"spelling", has_player, "--player, --white or --black"},
        {0},
    });
}

static _Noreturn void list_motifs(void)
{
    pt_buffer lines = {0};
    pt_error error;
    if (pt_motifs_list(&lines, user_definitions, &error) != PT_OK)
        exit_with_error("--", "list-motifs", PT_TEXT(""), &error);
    printf("%s", pt_buffer_string(&lines));
    pt_buffer_free(&lines);
    exit((int)cli_finish_stdout(CLI_DONE));
}

static void add_conditions(const cli_selection *selection)
{
    pt_error error;
    user_definitions = pt_selection_definitions(selection->compiled);
    for (size_t i = 0; i < selection->files.count; i++)
        if (pt_selection_add_file(selection->compiled, selection->files.items[i], &error) != PT_OK)
            exit_with_error("-", "f", PT_TEXT(""), &error);
    if (selection->lists_motifs)
        list_motifs();
    for (pt_criterion criterion = 0; criterion < PT_CRITERIA; criterion++) {
        const cli_option *row = &cli_selection_options[criterion];
        for (size_t i = 0; i < selection->values[criterion].count; i++) {
            pt_text value = pt_text_of(selection->values[criterion].items[i]);
            if (pt_selection_add(selection->compiled, criterion, value, &error) != PT_OK)
                exit_with_error(row->letter ? "-" : "--", row->letter ? "e" : row->name, value,
                                &error);
        }
    }
    if (pt_selection_finish(selection->compiled, &error) != PT_OK)
        exit((int)cli_error("%s", error.message));
}

void cli_selection_compile(cli_selection *selection, const cli_run *run)
{
    const pt_selection_options options = {
        .read = &run->pipeline.inputs.read,
        .openings = &selection->openings,
        .encoding = run->pipeline.inputs.encoding,
        .either_color = selection->either_color,
        .mirror = selection->mirror,
        .shift = selection->shift,
        .variations = selection->variations,
        .min_plies = (size_t)selection->min_plies,
        .first_ply = (size_t)PT_MIN(selection->plies.first, PT_LAST_PLY),
        .last_ply = (size_t)selection->plies.last,
    };
    selection->openings.encoding = options.encoding;
    load_opening_files(&selection->openings);
    selection->compiled = pt_selection_new(&options);
    if (!selection->compiled)
        exit((int)cli_error("out of memory"));
    add_conditions(selection);
    bool needs_plies = selection->variations && !selection->has_own_position;
    load_aliases(selection, options.encoding);
    if ((selection->min_plies > 1 || needs_plies) && !pt_selection_is_per_ply(selection->compiled))
        cli_usage_error("%s needs a condition on positions or moves",
                        needs_plies ? "--variations" : "--for");
    cli_warn_unused((const cli_option_use[]){
        {"either-color", pt_selection_depends_on_color(selection->compiled),
         "a position, pattern, material, pawns, --white, --black, or an expression that depends on "
         "colour and does not use side"},
        {"mirror", pt_selection_needs(selection->compiled) != PT_NEEDS_TAGS,
         "a pattern, a sequence, or an expression about moves"},
        {"shift", selection->values[PT_BY_PATTERN].count > 0, "--pattern"},
        {0},
    });
}

void cli_warn_unused_openings(bool are_used)
{
    cli_warn_unused(
        (const cli_option_use[]){{"openings", are_used, "the field eco or opening"}, {0}});
}

static void note_left_out_names(const pt_selection *selection)
{
    pt_buffer notes = {0};
    pt_selection_describe_left_out(selection, &notes);
    pt_text rest = pt_buffer_text(&notes);
    for (pt_text line; pt_text_split(&rest, '\n', &line);)
        cli_note("%.*s", PT_TEXT_ARG(line));
    pt_buffer_free(&notes);
}

void cli_selection_free(cli_selection *selection)
{
    if (selection->compiled && !selection->may_stop_early)
        note_left_out_names(selection->compiled);
    pt_selection_free(selection->compiled);
    selection->compiled = NULL;
    user_definitions = NULL;
    pt_openings_free(&selection->openings);
}

void cli_columns_compile(pt_columns *columns, const char *option, cli_strings lists, unsigned flags,
                         pt_openings *openings)
{
    load_opening_files(openings);
    columns->definitions = user_definitions;
    for (size_t i = 0; i < lists.count; i++) {
        pt_text list = pt_text_of(lists.items[i]);
        pt_error error;
        if (pt_columns_add(columns, list, flags, openings, &error) != PT_OK)
            exit_with_error("", option, list, &error);
    }
}

void cli_game_keys_compile(pt_columns *keys, const char *option, cli_strings lists, unsigned flags,
                           pt_openings *openings)
{
    cli_columns_compile(keys, option, lists, flags, openings);
    if (keys->per_ply)
        cli_usage_error("%s: a field of a ply has many values in a game; put it in any(), or use "
                        "one such as final_fen",
                        option);
}

pt_status cli_free_evaluator(void *context, void *evaluator, pt_error *error)
{
    (void)context;
    (void)error;
    pt_evaluator_free(evaluator);
    return PT_OK;
}
