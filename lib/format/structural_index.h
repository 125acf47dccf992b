/* A structural index, as in simdjson: bitmaps of the delimiters in a text. One SIMD pass builds
 * them. The scan for games then steps from one set bit to the next, and reads little else. */
#ifndef PT_FORMAT_STRUCTURAL_INDEX_H
#define PT_FORMAT_STRUCTURAL_INDEX_H

#include "base/bytes.h"

/* Text that is indexed or read must be followed by this many readable bytes, the first a NUL. */
#define PT_PADDING 128

/* To save work, all of ASCII from '0' up but the braces counts as a letter or digit. */
typedef enum pt_char_class {
    PT_CHAR_DELIMITER, /* { ; [ % * ( ) and the byte of ½; a lone 0 or 1 after no letter or digit */
    PT_CHAR_BRACE,     /* { } */
    PT_CHAR_QUOTE,     /* " \ LF CR: what ends the parts of a tag */
    PT_CHAR_NEWLINE,   /* the one byte that counts lines in this text */
    PT_CHAR_CLASSES
} pt_char_class;

/* All zeros is ready for pt_structural_build. */
typedef struct pt_structural_index {
    pt_text text;
    char newline;
    unsigned char *bits[PT_CHAR_CLASSES]; /* one bit for each byte of text, the lowest bit first */
    uint32_t *lines;                      /* the line ends before each block of 64 bytes */
    pt_buffer store;
} pt_structural_index;

/* Fills the bitmaps and line counts for the first BLOCKS blocks of the text. */
typedef void pt_structural_fn(const pt_structural_index *index, size_t blocks);
pt_structural_fn pt_structural_portable, pt_structural_sse2, pt_structural_avx2,
    pt_structural_avx512;

/* Returns the fastest kernel for pt_cpu_level. */
pt_structural_fn *pt_structural_choose(void);

/* TEXT is less than 4 GiB. False if memory ran out. */
bool pt_structural_build(pt_structural_index *index, pt_structural_fn *kernel, pt_text text,
                         char newline);
void pt_structural_free(pt_structural_index *index);

#define PT_WINDOW_STEP 56

/* The bits for the bytes from AT on, the lowest first. More than PT_WINDOW_STEP are valid. */
PT_HOT_INLINE uint64_t pt_structural_window(const pt_structural_index *index, pt_char_class kind,
                                            const char *at)
{
    size_t offset = (size_t)(at - index->text.data);
    return pt_load_le64(index->bits[kind] + offset / 8) >> (offset % 8);
}

/* The bits for the 64 bytes from 64 * BLOCK on. */
PT_HOT_INLINE uint64_t pt_structural_block(const pt_structural_index *index, pt_char_class kind,
                                           size_t block)
{
    return pt_load_le64(index->bits[kind] + 8 * block);
}

/* The first byte of class KIND from AT on, or the end of the text. */
PT_HOT_INLINE const char *pt_structural_next(const pt_structural_index *index, pt_char_class kind,
                                             const char *at)
{
    const char *end = index->text.data + index->text.size;
    for (; at < end; at += PT_WINDOW_STEP) {
        uint64_t window = pt_structural_window(index, kind, at);
        if (window)
            return PT_MIN(at + __builtin_ctzll(window), end);
    }
    return end;
}

/* The number of line ends before AT. */
size_t pt_structural_lines_before(const pt_structural_index *index, const char *at);

#endif
