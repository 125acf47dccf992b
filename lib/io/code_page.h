/* Converts 8-bit text that is not all UTF-8.
 *
 * Collections of games are joined from many files, so the encoding may change at any line. Each
 * line is therefore UTF-8, Western (Windows-1252), or in a code page for another script, which
 * uchardet names from all such lines of a block. uchardet confuses the Latin code pages, so for
 * Western lines its answer only decides whether the user is warned. */
#ifndef PT_IO_CODE_PAGE_H
#define PT_IO_CODE_PAGE_H

#include "io/converter.h"
#include "io/original_bytes.h"

/* Start with zeros and the first two members. */
typedef struct pt_code_pages {
    const char *input; /* the name of the file, for messages */
    const char *given; /* by the user, for all that is not UTF-8; or NULL */
    pt_originals originals;

    const char *script_page; /* the code page that the last lines in another script had, or NULL */
    bool after_western;      /* the last line that showed its script was Western */
    bool has_doubted;        /* only the first doubt of a file is reported */
    bool was_sampled[128];   /* the Western bytes that uchardet has seen */
    pt_converter western, script, gbk, rival;
    pt_buffer sample, scratch;
} pt_code_pages;

/* Appends BLOCK, which ends with a whole line, to the empty buffer OUT as UTF-8. Records what was
 * converted in the ORIGINALS, where OUT starts at OFFSET. */
pt_status pt_code_pages_decode(pt_code_pages *pages, pt_text block, uint64_t offset, pt_buffer *out,
                               pt_error *error);

void pt_code_pages_free(pt_code_pages *pages);

#endif
