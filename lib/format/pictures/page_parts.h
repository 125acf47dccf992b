/* The style sheet and the script that all pages with a board share: the files of data/pages/shared.
 * A page puts them before its own, and also needs pt_piece_drawings in <svg class="drawings">. */
#ifndef PT_FORMAT_PICTURES_PAGE_PARTS_H
#define PT_FORMAT_PICTURES_PAGE_PARTS_H

#include "base/text.h"

pt_text pt_page_shared_style(void);
pt_text pt_page_shared_script(void);

#endif
