#include "rules/variant.h"

#include "base/compiler.h"

static const struct {
    const char *name;
    const char *tag;
    const char *spellings;
} variants[PT_VARIANTS] = {
    {"chess", "Standard",
     "chess standard normal fromposition standardchess normalchess orthodox classical classic "
     "regular setup odds oddschess thematic blitz lightning untimed"},
    {"chess960", "Chess960",
     "chess960 960 fischerandom fischerrandom fischerrandomchess fischerandomchess frc dfrc "
     "wild/fr schach960 freestyle freestylechess chess9lx"},
    {"shatranj", "Shatranj", "shatranj"},
};

const char *pt_variant_name(pt_variant variant)
{
    return variants[variant].name;
}

const char *pt_variant_tag(pt_variant variant)
{
    return variants[variant].tag;
}

bool pt_variant_parse(pt_text name, pt_variant *variant)
{
    /* Lichess says so in every game. */
    if (pt_text_is(name, variants[PT_CHESS].tag)) {
        *variant = PT_CHESS;
        return true;
    }
    char letters[32];
    pt_text plain = {letters, 0};
    for (size_t i = 0; i < name.size && plain.size < sizeof letters; i++)
        if (!pt_is_space(name.data[i]) && name.data[i] != '-' && name.data[i] != '_')
            letters[plain.size++] = pt_lower(name.data[i]);

    for (size_t i = 0; i < PT_COUNT(variants); i++) {
        pt_text rest = pt_text_of(variants[i].spellings);
        for (pt_text spelling; pt_text_split(&rest, ' ', &spelling);) {
            if (pt_text_equal(spelling, plain)) {
                *variant = (pt_variant)i;
                return true;
            }
        }
    }
    return false;
}
