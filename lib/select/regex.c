#include "select/regex.h"

#include <inttypes.h>
#include <stdlib.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
    FIRST_STACK = 32 << 10,
    LARGEST_STACK = 64 << 20
};

struct pt_regex {
    pcre2_code *code;
    bool has_group;
};

pt_status pt_regex_compile(pt_text pattern, pt_regex **regex, size_t *offset, pt_error *error)
{
    /* Without UCP, the JIT's \S and \W miss what is not ASCII. */
    const uint32_t options =
        PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF | PCRE2_NEVER_BACKSLASH_C;
    int problem = 0;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)(pattern.size ? pattern.data : ""), pattern.size,
                                     options, &problem, offset, NULL);
    if (!code) {
        PCRE2_UCHAR words[256];
        pcre2_get_error_message(problem, words, sizeof words);
        return pt_fail(error, PT_ERR_SYNTAX, "in the regular expression: %s", (char *)words);
    }
    *regex = malloc(sizeof **regex);
    if (!*regex) {
        pcre2_code_free(code);
        return pt_fail_memory(error);
    }
    /* Where there is no JIT, matching falls back on the interpreter by itself. */
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
    uint32_t groups = 0;
    pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &groups);
    **regex = (pt_regex){code, groups > 0};
    return PT_OK;
}

void pt_regex_free(pt_regex *regex)
{
    if (regex)
        pcre2_code_free(regex->code);
    free(regex);
}

void pt_regex_state_free(pt_regex_state *state)
{
    pcre2_match_data_free(state->match_data);
    pcre2_match_context_free(state->context);
    pcre2_jit_stack_free(state->jit_stack);
    *state = (pt_regex_state){0};
}

/* A NULL JIT stack is not an error: PCRE2 then uses a small one of its own. */
static void allocate_state(pt_regex_state *state)
{
    pt_regex_state_free(state);
    state->match_data = pcre2_match_data_create(2, NULL);
    state->jit_stack = pcre2_jit_stack_create(FIRST_STACK, LARGEST_STACK, NULL);
    if (state->match_data && (state->context = pcre2_match_context_create(NULL)))
        pcre2_jit_stack_assign(state->context, NULL, state->jit_stack);
    else
        state->error_code = PCRE2_ERROR_NOMEMORY;
}

bool pt_regex_find(const pt_regex *regex, pt_regex_state *state, pt_text text, pt_text *part)
{
    if (!state->context)
        allocate_state(state);
    if (state->error_code)
        return false;
    const char *subject = text.size ? text.data : "";
    int found = pcre2_match(regex->code, (PCRE2_SPTR)subject, text.size, 0, 0, state->match_data,
                            state->context);
    if (found < 0) {
        state->error_code = found == PCRE2_ERROR_NOMATCH ? 0 : found;
        return false;
    }
    const PCRE2_SIZE *span = pcre2_get_ovector_pointer(state->match_data);
    span += regex->has_group ? 2 : 0;
    bool is_set = !(regex->has_group && found == 1) && span[0] < span[1];
    *part = is_set ? pt_text_between(subject + span[0], subject + span[1]) : PT_TEXT("");
    return true;
}

pt_status pt_regex_fail(const pt_regex_state *state, const pt_game *game, pt_error *error)
{
    if (state->error_code == PCRE2_ERROR_NOMEMORY)
        return pt_fail_memory(error);
    PCRE2_UCHAR words[256];
    pcre2_get_error_message(state->error_code, words, sizeof words);
    return pt_fail(error, PT_ERR_LIMIT,
                   "%s: game %" PRIu64 ": the regular expression is too costly for this game: %s",
                   game->file ? game->file : "input", game->number, (char *)words);
}
