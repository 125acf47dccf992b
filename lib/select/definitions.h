/* Files of named expressions: those of -f, and the built-in data/motifs.txt.
 *
 *     def NAME = EXPRESSION
 *     def NAME(PARAMETER, ...) = EXPRESSION
 *     motif NAME "what it finds" = EXPRESSION
 *     EXPRESSION
 *
 * This module only splits a file into such statements. The parser of expressions expands a name as
 * a macro. A definition can use only those before it, so none is recursive. */
#ifndef PT_SELECT_DEFINITIONS_H
#define PT_SELECT_DEFINITIONS_H

#include "base/arena.h"
#include "base/status.h"

enum {
    PT_MAX_PARAMETERS = 8,
    PT_MAX_DEFINITIONS = 2000
};

typedef enum pt_definition_kind {
    PT_DEFINES_NAME,
    PT_DEFINES_MOTIF,
    PT_DEFINES_CONDITION /* a statement without a name, which selects games as -e does */
} pt_definition_kind;

typedef struct pt_definition {
    pt_definition_kind kind;
    const char *name; /* empty for a condition */
    pt_text help;
    pt_text parameters[PT_MAX_PARAMETERS];
    size_t parameter_count;
    pt_text body;

    const char *path;
    pt_text file;  /* the whole text, which BODY is a part of */
    size_t offset; /* of FILE, if all files are counted as one text */
} pt_definition;

/* All zeros is empty. */
typedef struct pt_definitions {
    pt_definition *items;
    size_t count, capacity;
    size_t text_size;
    pt_arena arena;
} pt_definitions;

/* Appends the statements of TEXT, which is copied. PATH is borrowed. A message begins with
 * "PATH:LINE:COLUMN: ". */
pt_status pt_definitions_add(pt_definitions *definitions, const char *path, pt_text text,
                             pt_error *error);

/* Appends the statements of data/motifs.txt. */
pt_status pt_definitions_add_built_in(pt_definitions *definitions, pt_error *error);

/* Searches the first COUNT statements. The letter case of a motif's NAME does not matter. */
const pt_definition *pt_definitions_find(const pt_definitions *definitions, size_t count,
                                         pt_definition_kind kind, pt_text name);

/* Puts "PATH:LINE:COLUMN: " before ERROR's message. OFFSET counts through all the files. Returns
 * PT_ERR_SYNTAX. */
pt_status pt_definitions_fail_at(const pt_definitions *definitions, size_t offset, pt_error *error);

void pt_definitions_free(pt_definitions *definitions);

#endif
