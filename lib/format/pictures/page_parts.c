#include "format/pictures/page_parts.h"

#include "format/pictures/template.h"

static const unsigned char shared_style[] = {
#include "data/pages/shared/shared.css.inc"
};

static const unsigned char shared_script[] = {
/* This one must be first, since it has "use strict". */
#include "data/pages/shared/dom.js.inc"
/* The order of the others does not matter. */
#include "data/pages/shared/annotations.js.inc"
#include "data/pages/shared/board.js.inc"
#include "data/pages/shared/move-input.js.inc"
#include "data/pages/shared/move-list.js.inc"
#include "data/pages/shared/position.js.inc"
#include "data/pages/shared/viewer.js.inc"
};

pt_text pt_page_shared_style(void)
{
    return PT_EMBEDDED(shared_style);
}

pt_text pt_page_shared_script(void)
{
    return PT_EMBEDDED(shared_script);
}
