/* Regular expressions, by PCRE2. */
#ifndef PT_SELECT_REGEX_H
#define PT_SELECT_REGEX_H

#include "game/game.h"

typedef struct pt_regex pt_regex;

/* What a thread needs for matching. All zeros is ready. */
typedef struct pt_regex_state {
    void *match_data, *context, *jit_stack; /* PCRE2's own types, allocated at the first match */
    int error_code; /* PCRE2's code for the first match that could not be decided, or 0 */
} pt_regex_state;

/* On PT_ERR_SYNTAX, *OFFSET is the place of the fault in PATTERN. */
pt_status pt_regex_compile(pt_text pattern, pt_regex **regex, size_t *offset, pt_error *error);

/* REGEX may be NULL. */
void pt_regex_free(pt_regex *regex);

/* Whether REGEX is found in TEXT. *PART is then its first group, or else all that it matched. */
bool pt_regex_find(const pt_regex *regex, pt_regex_state *state, pt_text text, pt_text *part);

/* The failure for STATE's fault, which came up in GAME. */
pt_status pt_regex_fail(const pt_regex_state *state, const pt_game *game, pt_error *error);

void pt_regex_state_free(pt_regex_state *state);

#endif
