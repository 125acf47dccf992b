/* What can be wrong with a game. */
#ifndef PT_GAME_DIAGNOSTIC_H
#define PT_GAME_DIAGNOSTIC_H

#include "base/text.h"

typedef enum pt_code {
    /* Errors: the game cannot be replayed whole. */
    PT_ILLEGAL_MOVE,
    PT_AMBIGUOUS_MOVE,
    PT_MISSING_PROMOTION,
    PT_UNREADABLE_MOVE,
    PT_MOVES_AFTER_RESULT,
    PT_UNCLOSED_COMMENT,
    PT_UNCLOSED_VARIATION,
    PT_MISPLACED_VARIATION,
    PT_BAD_FEN,
    PT_UNKNOWN_VARIANT,
    PT_TRUNCATED,
    PT_GAME_TOO_LARGE,
    PT_TOO_MANY_PLIES,
    PT_TOO_MANY_TAGS,
    PT_TOO_DEEP,
    PT_DAMAGED_GAME,
    PT_AMBIGUOUS_LANGUAGE,
    PT_MISSING_MOVE,

    /* Warnings: doubts about a game that is read whole. */
    PT_RESULT_MISMATCH,
    PT_RESULT_AGAINST_BOARD,
    PT_MISSING_RESULT,
    PT_ODD_RESULT,
    PT_FALSE_CHECK,
    PT_FALSE_CAPTURE,
    PT_LETTER_CASE,
    PT_MOVE_NUMBER,
    PT_NULL_MOVE_PLAYED,
    PT_BAD_DATE,
    PT_TAG_SYNTAX,
    PT_REPEATED_TAG,
    PT_FEN_CLAIM,
    PT_STRAY_BRACE,
    PT_STRAY_PARENTHESIS,
    PT_BRACE_IN_COMMENT,
    PT_STRAY_TEXT,
    PT_OPEN_MOVE,
    PT_HISTORIC_DRAW,
    PT_UNSURE_ENCODING,

    PT_CODES,
    PT_FIRST_WARNING = PT_RESULT_MISMATCH
} pt_code;

/* Bit N stands for code N. */
typedef uint64_t pt_code_set;

typedef struct pt_diagnostic {
    pt_code code;
    pt_text place; /* within the game's text */
    pt_text message;
} pt_diagnostic;

static inline bool pt_code_is_error(pt_code code)
{
    return code < PT_FIRST_WARNING;
}

/* The name that messages show, which never changes, and a line on what it means. */
const char *pt_code_name(pt_code code);
const char *pt_code_meaning(pt_code code);

#endif
