/* Converts 8-bit text that is not all UTF-8, when the user has named no encoding.
 *
 * Collections of games are joined from many files, so the encoding may change at any line, while
 * uchardet names one encoding for a whole text. So the lines of a block are first sorted by script
 * (io/line_script.h), and uchardet sees each script alone. Latin lines are always read as
 * Windows-1252: uchardet confuses the Latin code pages, so there its answer only leads to a
 * warning. */
#ifndef PT_IO_CODE_PAGE_H
#define PT_IO_CODE_PAGE_H

#include "io/converter.h"
#include "io/original_bytes.h"

enum {
    PT_CODE_PAGE_COUNT = 14
};

/* The state for one file. Start with zeros, and set INPUT. */
typedef struct pt_code_pages {
    const char *input; /* the name of the file, for messages */
    pt_originals originals;

    const struct pt_code_page *non_latin; /* the code page of the last non-Latin lines, or NULL */
    bool after_latin;                     /* the last line that showed its script was Latin */
    bool has_warned;                      /* a file gets only one warning */
    bool was_sampled[128];                /* which bytes above ASCII the Latin samples have had */
    pt_converter converters[PT_CODE_PAGE_COUNT];
    pt_buffer latin_sample, non_latin_sample, scratch;
} pt_code_pages;

/* Appends BLOCK, which ends with a whole line, to the empty buffer OUT as UTF-8. Records what was
 * converted in the ORIGINALS, where OUT starts at OFFSET. */
pt_status pt_code_pages_decode(pt_code_pages *pages, pt_text block, uint64_t offset, pt_buffer *out,
                               pt_error *error);

void pt_code_pages_free(pt_code_pages *pages);

#endif
