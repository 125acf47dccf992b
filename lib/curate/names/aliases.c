#include "curate/names/aliases.h"

#include <stdlib.h>

#include "base/escape.h"
#include "curate/name_map.h"
#include "curate/names/spelling_file.h"
#include "select/name_match.h"
#include "select/selection_plan.h"

enum {
    MAX_NAMES_IN_NOTE = 8
};

/* Whether SPELLING matches without being shorter than what the user typed. "Polgar,J" matches
 * "Polgar, Judit", but it may be listed as a spelling of Janos. */
static bool identifies(const pt_wanted_name *wanted, pt_text spelling, pt_buffer *scratch)
{
    if (pt_wanted_name_judge(wanted, spelling, scratch) != PT_NAME_WANTED)
        return false;
    pt_name_normalize(scratch, spelling);
    pt_text name = pt_buffer_text(scratch);
    /* If the plain forms do not match, then a respelling did. */
    bool is_whole =
        pt_name_spells_out(wanted->normalized, name) || !pt_name_matches(wanted->normalized, name);
    scratch->size = 0;
    return is_whole;
}

/* Whether the person who is called NAME, and also SPELLING, is wanted. */
static bool is_wanted_person(const pt_wanted_name *wanted, pt_text name, pt_text spelling,
                             pt_buffer *scratch)
{
    pt_name_verdict verdict = pt_wanted_name_judge(wanted, name, scratch);
    return verdict == PT_NAME_WANTED || identifies(wanted, spelling, scratch) ||
           (verdict == PT_NAME_PROBABLE &&
            pt_wanted_name_judge(wanted, spelling, scratch) == PT_NAME_WANTED);
}

static void add_map_aliases(pt_wanted_name *wanted, const pt_map *rows, pt_buffer *scratch)
{
    pt_map persons = {0};
    for (size_t i = 0; i < rows->count; i++) {
        const pt_renaming *row = pt_map_value(rows, i);
        if (is_wanted_person(wanted, row->new_name, pt_map_key(rows, i), scratch))
            scratch->failed |= !pt_map_insert(&persons, row->new_name, NULL);
    }
    for (size_t i = 0; i < rows->count; i++) {
        const pt_renaming *row = pt_map_value(rows, i);
        pt_text old_name = pt_map_key(rows, i);
        bool is_player = pt_map_find(&persons, row->new_name) != NULL;
        if (is_player)
            pt_wanted_name_add_alias(wanted, row->new_name, true, scratch);
        if (is_player || pt_wanted_name_judge(wanted, old_name, scratch) == PT_NAME_WANTED)
            pt_wanted_name_add_alias(wanted, old_name, is_player, scratch);
    }
    pt_map_free(&persons);
}

pt_status pt_selection_use_name_maps(pt_selection *selection, pt_strings maps, const char *encoding,
                                     pt_error *error)
{
    pt_name_map map = {0};
    pt_buffer scratch = {0};
    pt_status status = PT_OK;
    size_t title_line = 0;
    for (size_t i = 0; status == PT_OK && i < maps.count; i++)
        status = pt_name_map_load(&map, maps.items[i], encoding, &title_line, error);
    for (size_t i = 0; status == PT_OK && i < selection->tags.count; i++)
        if (selection->tags.tests[i].name)
            add_map_aliases(selection->tags.tests[i].name, &map.names, &scratch);
    if (scratch.failed)
        status = pt_fail_memory(error);
    pt_buffer_free(&scratch);
    pt_name_map_free(&map);
    return status;
}

/* Adds SPELLING and its abbreviations, since --player also finds "Anand,V" by the full name. */
static void add_with_abbreviations(pt_wanted_name *wanted, pt_text spelling, pt_buffer *scratch)
{
    pt_text given = spelling;
    pt_text surname;
    pt_text_split(&given, ',', &surname);
    given = pt_text_trim(given);
    size_t shortest = given.size ? (size_t)(given.data - spelling.data) + 1 : spelling.size;
    for (size_t size = shortest; size <= spelling.size; size++)
        pt_wanted_name_add_alias(wanted, (pt_text){spelling.data, size}, true, scratch);
}

typedef struct alias_search {
    const pt_tag_filter *filter;
    pt_buffer scratch;
} alias_search;

static bool add_listed_aliases(void *context, const pt_listed_player *player)
{
    alias_search *search = context;
    for (size_t test = 0; test < search->filter->count; test++) {
        pt_wanted_name *wanted = search->filter->tests[test].name;
        bool is_player = false;
        for (size_t i = 0; wanted && !is_player && i < player->count; i++)
            is_player = identifies(wanted, player->spellings[i], &search->scratch);
        for (size_t i = 0; is_player && i < player->count; i++)
            add_with_abbreviations(wanted, player->spellings[i], &search->scratch);
    }
    return !search->scratch.failed;
}

pt_status pt_selection_use_spelling_file(pt_selection *selection, const char *path,
                                         const char *encoding, pt_error *error)
{
    alias_search search = {.filter = &selection->tags};
    pt_status status = pt_spelling_file_read(path, encoding, add_listed_aliases, &search, error);
    pt_buffer_free(&search.scratch);
    return status;
}

/* Whether another value of the same option finds NAME. */
static bool is_found_anyway(const pt_tag_filter *filter, pt_criterion criterion, pt_text name,
                            pt_buffer *scratch)
{
    for (size_t i = 0; i < filter->count; i++)
        if (filter->tests[i].criterion == criterion &&
            pt_wanted_name_matches(filter->tests[i].name, name, scratch))
            return true;
    return false;
}

static int compare_left_out(const void *left, const void *right)
{
    const pt_left_out_name *a = left;
    const pt_left_out_name *b = right;
    if (a->verdict != b->verdict)
        return a->verdict > b->verdict ? -1 : 1;
    return a->games != b->games ? (a->games > b->games ? -1 : 1)
                                : pt_text_compare(a->name, b->name);
}

static void add_note(pt_buffer *lines, const pt_wanted_name *wanted, const pt_left_out_name *names,
                     size_t count)
{
    pt_buffer_printf(lines,
                     wanted->found_initials
                         ? "\"%.*s\" does not match these names, which may be the "
                           "same player: "
                         : "no player is called \"%.*s\"; similar names: ",
                     PT_TEXT_ARG(pt_excerpt(wanted->typed)));
    for (size_t i = 0; i < count && i < MAX_NAMES_IN_NOTE; i++) {
        pt_buffer_add_string(lines, i ? ", \"" : "\"");
        pt_escape_terminal(lines, pt_excerpt(names[i].name));
        pt_buffer_add_char(lines, '"');
        if (!wanted->lacks_counts)
            pt_buffer_printf(lines, " (%ju game%s)", (uintmax_t)names[i].games,
                             pt_plural(names[i].games));
    }
    if (count > MAX_NAMES_IN_NOTE)
        pt_buffer_printf(lines, " and %zu more", count - MAX_NAMES_IN_NOTE);
    pt_buffer_add_string(lines, "; see partie-names(1)\n");
}

void pt_selection_describe_left_out(const pt_selection *selection, pt_buffer *lines)
{
    const pt_tag_filter *filter = &selection->tags;
    pt_buffer scratch = {0};
    for (size_t test = 0; test < filter->count; test++) {
        const pt_wanted_name *wanted = filter->tests[test].name;
        if (!wanted || !wanted->left_out.count)
            continue;
        pt_left_out_name *names = calloc(wanted->left_out.count, sizeof *names);
        size_t count = 0;
        for (size_t i = 0; names && i < wanted->left_out.count; i++) {
            const pt_left_out_name *name = pt_map_value(&wanted->left_out, i);
            unsigned found = wanted->found_initials;
            if ((!found || (name->verdict == PT_NAME_PROBABLE && (name->initial & found))) &&
                !is_found_anyway(filter, filter->tests[test].criterion, name->name, &scratch))
                names[count++] = *name;
        }
        if (count) {
            qsort(names, count, sizeof *names, compare_left_out);
            add_note(lines, wanted, names, count);
        }
        lines->failed |= !names || scratch.failed;
        free(names);
    }
    pt_buffer_free(&scratch);
}

bool pt_selection_may_mention(void *selection, pt_text name)
{
    const pt_tag_filter *filter = &((const pt_selection *)selection)->tags;
    for (size_t i = 0; i < filter->count; i++) {
        const pt_wanted_name *wanted = filter->tests[i].name;
        if (wanted &&
            (wanted->aliases.count || pt_name_may_match(&wanted->prefilter, name, PT_TEXT(""))))
            return true;
    }
    return false;
}

bool pt_selection_set_name_counts(pt_selection *selection, const pt_map *games)
{
    pt_buffer scratch = {0};
    for (size_t test = 0; test < selection->tags.count; test++) {
        pt_wanted_name *wanted = selection->tags.tests[test].name;
        if (!wanted)
            continue;
        pt_map_clear(&wanted->left_out);
        wanted->lacks_counts = false;
        for (size_t i = 0; i < games->count; i++)
            pt_wanted_name_count(wanted, pt_map_key(games, i), *(uint64_t *)pt_map_value(games, i),
                                 &scratch);
    }
    bool failed = scratch.failed;
    pt_buffer_free(&scratch);
    return !failed;
}
