#include "select/definitions.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/utf8.h"
#include "select/operators.h"
#include "select/tokenizer.h"

static pt_status fail_in_file(const pt_definition *item, const char *place, pt_error *error)
{
    if (!error)
        return PT_ERR_SYNTAX;
    size_t line = 1;
    const char *line_start = item->file.data;
    for (const char *c = line_start; c < place; c++) {
        line += *c == '\n';
        line_start = *c == '\n' ? c + 1 : line_start;
    }
    pt_error cause = *error;
    return pt_fail(error, PT_ERR_SYNTAX, "%s:%zu:%zu: %s", item->path, line,
                   1 + pt_utf8_count(pt_text_between(line_start, place)), cause.message);
}

pt_status pt_definitions_fail_at(const pt_definitions *definitions, size_t offset, pt_error *error)
{
    const pt_definition *item = &definitions->items[definitions->count - 1];
    while (item->offset > offset)
        item--;
    return fail_in_file(item, item->file.data + PT_MIN(offset - item->offset, item->file.size),
                        error);
}

/* Removes "def" or "motif" from *REST if a name follows. */
static pt_definition_kind take_keyword(pt_text *rest)
{
    pt_text after = *rest;
    pt_text keyword = pt_lexeme_take(&after).text;
    pt_text name = after;
    if ((!pt_text_is(keyword, "def") && !pt_text_is(keyword, "motif")) ||
        pt_lexeme_take(&name).kind != PT_LEXEME_WORD)
        return PT_DEFINES_CONDITION;
    *rest = after;
    return pt_text_is(keyword, "def") ? PT_DEFINES_NAME : PT_DEFINES_MOTIF;
}

/* An expression ends before a definition. It also ends before a line that is not indented, unless
 * a bracket is open or an operator joins the two lines. */
static pt_text take_body(pt_text *rest)
{
    const char *start = rest->data;
    bool needs_more = true;
    for (int depth = 0;;) {
        pt_text ahead = *rest;
        pt_text after = *rest;
        pt_lexeme next = pt_lexeme_take(&after);
        bool is_infix = pt_operator_named(next.text, false) != NULL;
        bool starts_line = next.text.data > start && next.text.data[-1] == '\n';
        if (next.kind == PT_LEXEME_END || take_keyword(&ahead) != PT_DEFINES_CONDITION ||
            (starts_line && depth <= 0 && !needs_more && !is_infix))
            return pt_text_between(start, rest->data);
        depth += pt_lexeme_nesting(next);
        needs_more = is_infix || pt_operator_named(next.text, true);
        *rest = after;
    }
}

/* take_parameters and take_heading return NULL, or a message about the next token of *REST. */

static const char *take_parameters(pt_text *rest, pt_definition *item)
{
    do {
        pt_text after = *rest;
        pt_lexeme name = pt_lexeme_take(&after);
        if (name.kind != PT_LEXEME_WORD)
            return "the name of a parameter is needed";
        if (item->parameter_count == PT_MAX_PARAMETERS)
            return "a definition has at most 8 parameters";
        item->parameters[item->parameter_count++] = name.text;
        *rest = after;
    } while (pt_lexeme_take_if(rest, ","));
    return pt_lexeme_take_if(rest, ")") ? NULL : "a comma or ) is needed";
}

static const char *take_heading(pt_definitions *definitions, pt_text *rest, pt_definition *item)
{
    pt_text after = *rest;
    pt_text name = pt_lexeme_take(&after).text;
    if (item->kind == PT_DEFINES_NAME && !pt_is_lower(name.data[0]))
        return "a name must begin with a small letter, because a capital begins a tag";
    if (pt_operator_named(name, false) || pt_operator_named(name, true))
        return "an operator cannot be defined";
    if (pt_definitions_find(definitions, definitions->count, item->kind, name))
        return "this name is already defined";
    char *copy = pt_arena_alloc(&definitions->arena, name.size + 1);
    if (copy) {
        memcpy(copy, name.data, name.size);
        copy[name.size] = '\0';
        item->name = copy;
    }
    *rest = after;
    pt_lexeme next = pt_lexeme_take(&after);
    const char *problem = NULL;
    if (item->kind == PT_DEFINES_MOTIF && next.kind == PT_LEXEME_STRING) {
        item->help = (pt_text){next.text.data + 1, next.text.size - 2};
        *rest = after;
    } else if (item->kind == PT_DEFINES_NAME && pt_lexeme_take_if(rest, "(")) {
        problem = take_parameters(rest, item);
    }
    return problem || pt_lexeme_take_if(rest, "=") ? problem : "= and an expression are needed";
}

pt_status pt_definitions_add(pt_definitions *definitions, const char *path, pt_text text,
                             pt_error *error)
{
    pt_text file = pt_arena_copy(&definitions->arena, text);
    size_t offset = definitions->text_size;
    definitions->text_size += file.size + 1;
    for (pt_text rest = file, ahead = rest; pt_lexeme_take(&ahead).kind != PT_LEXEME_END;
         ahead = rest) {
        pt_definition item = {
            .kind = take_keyword(&rest), .name = "", .path = path, .file = file, .offset = offset};
        const char *problem =
            definitions->count == PT_MAX_DEFINITIONS ? "there can be at most 2000 statements"
            : item.kind == PT_DEFINES_CONDITION      ? NULL
                                                     : take_heading(definitions, &rest, &item);
        if (problem) {
            pt_error_set(error, "%s", problem);
            return fail_in_file(&item, pt_lexeme_take(&rest).text.data, error);
        }
        item.body = take_body(&rest);
        if (!PT_RESERVE(definitions->items, definitions->capacity, definitions->count + 1))
            return pt_fail_memory(error);
        definitions->items[definitions->count++] = item;
    }
    return definitions->arena.failed ? pt_fail_memory(error) : PT_OK;
}

pt_status pt_definitions_add_built_in(pt_definitions *definitions, pt_error *error)
{
    static const unsigned char motifs[] = {
#include "data/motifs.txt.inc"
    };
    return pt_definitions_add(definitions, "motifs.txt",
                              (pt_text){(const char *)motifs, sizeof motifs}, error);
}

const pt_definition *pt_definitions_find(const pt_definitions *definitions, size_t count,
                                         pt_definition_kind kind, pt_text name)
{
    for (size_t i = 0; i < count; i++) {
        const pt_definition *item = &definitions->items[i];
        if (item->kind == kind && (kind == PT_DEFINES_MOTIF ? pt_text_is_caseless(name, item->name)
                                                            : pt_text_is(name, item->name)))
            return item;
    }
    return NULL;
}

void pt_definitions_free(pt_definitions *definitions)
{
    free(definitions->items);
    pt_arena_free(&definitions->arena);
    *definitions = (pt_definitions){0};
}
