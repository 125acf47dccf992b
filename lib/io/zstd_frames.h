/* Finds where zstd frames end without decompressing them, by stepping from one block header to the
 * next. The format is that of RFC 8878.
 *
 * pzstd, which makes Lichess's files, puts a skippable frame before each frame. It holds the size
 * of that frame, so the blocks need not be read. */
#ifndef PT_IO_ZSTD_FRAMES_H
#define PT_IO_ZSTD_FRAMES_H

#include "io/raw_input.h"

enum {
    PT_PZSTD_HEADER_SIZE = 12
};

/* Start with zeros, and set NEXT to the start of a frame. */
typedef struct pt_frame_walk {
    uint64_t next;       /* the offset of the next header */
    uint64_t text_bound; /* the blocks so far hold at most so much text */
    bool in_frame, has_checksum;
} pt_frame_walk;

typedef enum pt_frame_step {
    PT_FRAME_GOES_ON, /* also after a skippable frame, which counts as a part of the next one */
    PT_FRAME_ENDS,    /* at NEXT */
    PT_FRAME_INVALID
} pt_frame_step;

/* Steps over one header and its content. BYTES start at NEXT, and are fewer than
 * PT_PZSTD_HEADER_SIZE only at the end of the input. */
pt_frame_step pt_frame_walk_step(pt_frame_walk *walk, pt_text bytes);

/* Steps to the end of a frame in FILE. Returns false if it is damaged, or ends after LIMIT. */
bool pt_frame_walk_file(pt_frame_walk *walk, const pt_raw_input *file, uint64_t limit);

/* Where the frame after the one at OFFSET starts. Returns the size of FILE, which must be known, if
 * there is no such frame, or if it is damaged, or if it starts after LIMIT. */
uint64_t pt_zstd_next_frame(const pt_raw_input *file, uint64_t offset, uint64_t limit);

/* If BYTES start with a header of pzstd, returns the size of the frame after it, and otherwise 0.
 */
uint32_t pt_pzstd_frame_size(pt_text bytes);

/* Writes the header that pzstd gives a frame of FRAME_SIZE bytes. */
void pt_pzstd_header_write(char *to, uint32_t frame_size);

#endif
