#include "select/motif_names.h"

#include "base/escape.h"
#include "base/suggest.h"

typedef void motif_visitor(void *context, const char *name, pt_text help);

static void visit_defined_motifs(const pt_definitions *file, motif_visitor *visit, void *context)
{
    for (size_t i = 0; file && i < file->count; i++)
        if (file->items[i].kind == PT_DEFINES_MOTIF)
            visit(context, file->items[i].name, file->items[i].help);
}

/* The names stay valid until the caller frees BUILT_IN. */
static pt_status visit_motifs(const pt_definitions *users, pt_definitions *built_in,
                              motif_visitor *visit, void *context, pt_error *error)
{
    pt_status status = pt_definitions_add_built_in(built_in, error);
    visit_defined_motifs(users, visit, context);
    visit_defined_motifs(built_in, visit, context);
    for (const pt_motif *motif = pt_motifs; motif->name; motif++)
        visit(context, motif->name, pt_text_of(motif->help));
    return status;
}

const pt_motif *pt_motif_named(pt_text name)
{
    for (const pt_motif *motif = pt_motifs; motif->name; motif++)
        if (pt_text_is_caseless(name, motif->name))
            return motif;
    return NULL;
}

typedef struct motif_search {
    pt_suggestion hint;
    bool found;
} motif_search;

static void compare_motif_name(void *context, const char *name, pt_text help)
{
    (void)help;
    motif_search *wanted = context;
    wanted->found |= pt_text_is_caseless(wanted->hint.typed, name);
    pt_suggest(&wanted->hint, name);
}

pt_status pt_motif_check_name(const pt_definitions *users, pt_text name, pt_error *error)
{
    pt_definitions built_in = {0};
    motif_search wanted = {.hint = {.typed = name}};
    pt_status status = visit_motifs(users, &built_in, compare_motif_name, &wanted, error);
    const char *best = wanted.hint.best;
    if (status == PT_OK && !wanted.found)
        status = pt_fail(error, PT_ERR_SYNTAX, "there is no motif \"%.*s\"; %s%s%s",
                         PT_TEXT_ARG(pt_excerpt(name)),
                         best ? "did you mean " : "--list-motifs shows the names", best ? best : "",
                         best ? "?" : "");
    pt_definitions_free(&built_in);
    return status;
}

static void list_motif(void *out, const char *name, pt_text help)
{
    pt_buffer_printf(out, "%-22s ", name);
    pt_escape_terminal(out, help);
    pt_buffer_add_char(out, '\n');
}

pt_status pt_motifs_list(pt_buffer *out, const pt_definitions *users, pt_error *error)
{
    pt_definitions built_in = {0};
    pt_status status = visit_motifs(users, &built_in, list_motif, out, error);
    pt_definitions_free(&built_in);
    return status;
}
