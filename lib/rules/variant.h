/* The games that can be played, and what files call them. */
#ifndef PT_RULES_VARIANT_H
#define PT_RULES_VARIANT_H

#include "base/text.h"

/* Databases store these numbers. */
typedef enum pt_variant {
    PT_CHESS,
    PT_CHESS960,
    PT_SHATRANJ,
    PT_VARIANTS
} pt_variant;

/* "chess", "chess960" or "shatranj". */
const char *pt_variant_name(pt_variant variant);

/* The usual value of the Variant tag. */
const char *pt_variant_tag(pt_variant variant);

/* Knows the spellings that programs write, whatever their case, spaces and hyphens. */
bool pt_variant_parse(pt_text name, pt_variant *variant);

#endif
