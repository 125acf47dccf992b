#include "game/diagnostic.h"

_Static_assert(PT_CODES <= 64, "a pt_code_set has one bit for each code");

static const struct {
    const char *name;
    const char *meaning;
} codes[PT_CODES] = {
#define CODE(constant, name, meaning) {name, meaning},
#include "game/diagnostic_codes.h"
#undef CODE
};

const char *pt_code_name(pt_code code)
{
    return codes[code].name;
}

const char *pt_code_meaning(pt_code code)
{
    return codes[code].meaning;
}
