/* The data of one member of a zip archive.
 *
 * minizip could read it, but the version in Debian 12 ignores zip64 sizes on 64-bit systems, and so
 * fails on members of 4 GiB and more. Nor does it tell how much it wrote before a fault. */
#ifndef PT_IO_ZIP_MEMBER_H
#define PT_IO_ZIP_MEMBER_H

#include <stdio.h>

#include "io/stream.h"

typedef struct pt_zip_entry {
    uint64_t offset; /* of its local header */
    uint64_t packed_size;
    uint64_t size;
    uint32_t crc;
    unsigned method;
} pt_zip_entry;

/* Opens two layers, with the upper in *STREAM, which checks the size and the CRC at its end.
 * They move about in FILE, add what they read to *TAKEN, and borrow NAME. */
pt_status pt_zip_member_open(FILE *file, const pt_zip_entry *entry, const char *name,
                             uint64_t *taken, pt_stream **stream, pt_error *error);

/* False if FILE does not have SIZE bytes at OFFSET. */
bool pt_zip_read_at(FILE *file, uint64_t offset, char *to, size_t size);

/* Fails with the FAULT of a corrupt archive, unless reading FILE is what failed. */
pt_status pt_zip_fail(FILE *file, const char *name, const char *fault, pt_error *error);

#endif
