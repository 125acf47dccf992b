/* Spill files: unnamed temporary files for data that does not fit in memory. Each is first
 * written, and then read. */
#ifndef PT_BASE_SPILL_H
#define PT_BASE_SPILL_H

#include "base/status.h"
#include "base/text.h"

/* On Linux, aligned writes of this size cost half as much as small ones. */
#define PT_SPILL_BLOCK ((size_t)128 << 10)

/* The buffer and the file are made only when they are needed.
 *
 * A small file is best left in the page cache, where it may never reach the disk. A large one would
 * push everything else out of that cache, and filling new pages costs the kernel several times as
 * much as using the same ones again. So the pages after the first CACHED bytes are given back soon
 * after they are written or read. */
typedef struct pt_spill {
    const char *folder;
    size_t block_size;
    uint64_t cached; /* pt_spill_in sets no limit */
    int fd;          /* or -1 */
    char *block;
    size_t buffered;
    uint64_t size;   /* of all bytes written to it */
    uint64_t stored; /* of those, the ones that have left the buffer */
} pt_spill;

/* FOLDER is borrowed, and NULL means TMPDIR. BLOCK_SIZE, not 0, is that of the buffer. */
pt_spill pt_spill_in(const char *folder, size_t block_size);

/* An empty file with the settings of SPILL. */
pt_spill pt_spill_like(const pt_spill *spill);

pt_status pt_spill_write(pt_spill *spill, pt_text bytes, pt_error *error);

/* Ends the writing, and frees the buffer. */
pt_status pt_spill_finish(pt_spill *spill, pt_error *error);

/* Reads exactly SIZE bytes from OFFSET, after pt_spill_finish. Any thread may call it. */
pt_status pt_spill_read(const pt_spill *spill, char *to, size_t size, uint64_t offset,
                        pt_error *error);

/* Says that the bytes from *START to END have been read. Once they are a few megabytes, it drops
 * them from the page cache and moves *START. If FOR_GOOD, it frees their disk space too, where the
 * file system can, and they must not be read again. */
void pt_spill_release(const pt_spill *spill, uint64_t *start, uint64_t end, bool for_good);

/* Deletes the file, and leaves SPILL as it was made. */
void pt_spill_free(pt_spill *spill);

enum {
    PT_PARTITION_FILES = 8
};

/* Numbered partitions that are spilled to TMPDIR, and read back in order. They share a few
 * files. Each file is deleted when its partitions have been read, which frees disk space and
 * page cache for the output. */
typedef struct pt_partitioned_spill {
    size_t partitions_per_file;
    pt_spill files[PT_PARTITION_FILES];
} pt_partitioned_spill;

pt_partitioned_spill pt_partitioned_spill_for(size_t partitions);

/* The file to which PARTITION is written. */
pt_spill *pt_partitioned_spill_file(pt_partitioned_spill *spill, size_t partition);

pt_status pt_partitioned_spill_finish(pt_partitioned_spill *spill, pt_error *error);

/* As pt_spill_read, from the file of PARTITION. */
pt_status pt_partitioned_spill_read(const pt_partitioned_spill *spill, size_t partition, char *to,
                                    size_t size, uint64_t offset, pt_error *error);

/* Call this for each partition in order, once it has been read. Other threads may be reading
 * later partitions. */
void pt_partitioned_spill_drop(pt_partitioned_spill *spill, size_t partition);

void pt_partitioned_spill_free(pt_partitioned_spill *spill);

#endif
