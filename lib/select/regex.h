/* A thin wrapper around PCRE2's regular expressions, with JIT compilation. */
#ifndef PT_SELECT_REGEX_H
#define PT_SELECT_REGEX_H

#include "game/game.h"

typedef struct pt_regex pt_regex;

/* The memory that one thread needs for matching. All zeros is ready for use. */
typedef struct pt_regex_state {
    void *match_data, *context, *jit_stack; /* PCRE2's own types, allocated at the first match */
    int error_code;                         /* PCRE2's code for the first match that failed, or 0 */
} pt_regex_state;

/* On PT_ERR_SYNTAX, *OFFSET is where the error is in PATTERN. */
pt_status pt_regex_compile(pt_text pattern, pt_regex **regex, size_t *offset, pt_error *error);

/* REGEX may be NULL. */
void pt_regex_free(pt_regex *regex);

/* Whether REGEX occurs in TEXT. If so, *PART is set to its first capture group, or to the whole
 * match if it has no group. If matching exceeds a limit, this returns false and sets
 * state->error_code. */
bool pt_regex_find(const pt_regex *regex, pt_regex_state *state, pt_text text, pt_text *part);

/* Turns state->error_code into an error message that names GAME. */
pt_status pt_regex_fail(const pt_regex_state *state, const pt_game *game, pt_error *error);

void pt_regex_state_free(pt_regex_state *state);

#endif
