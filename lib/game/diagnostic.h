/* The errors and warnings that reading a game can give. diagnostic_codes.h lists them. */
#ifndef PT_GAME_DIAGNOSTIC_H
#define PT_GAME_DIAGNOSTIC_H

#include "base/text.h"

typedef enum pt_code {
#define CODE(constant, name, meaning) constant,
#include "game/diagnostic_codes.h"
#undef CODE
    PT_CODES,
    PT_FIRST_WARNING = PT_RESULT_MISMATCH
} pt_code;

/* Bit N stands for code N. */
typedef uint64_t pt_code_set;

typedef struct pt_diagnostic {
    pt_code code;
    pt_text place; /* the part of the game's text that the message is about */
    pt_text message;
} pt_diagnostic;

static inline bool pt_code_is_error(pt_code code)
{
    return code < PT_FIRST_WARNING;
}

/* The name of CODE in messages, such as "illegal-move", and one line that explains it. */
const char *pt_code_name(pt_code code);
const char *pt_code_meaning(pt_code code);

#endif
