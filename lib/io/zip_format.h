/* The layout of a member's headers in a zip archive, from PKWARE's APPNOTE.TXT. */
#ifndef PT_IO_ZIP_FORMAT_H
#define PT_IO_ZIP_FORMAT_H

#include "base/bytes.h"

#define PT_ZIP_RECORD_MAGIC "PK\1\2"
#define PT_ZIP_DESCRIPTOR_MAGIC "PK\7\10"

enum {
    PT_ZIP_DEFLATE = 8,
    PT_ZIP_DEFLATE64 = 9,
    PT_ZIP_SUMS_SIZE = 12,     /* the CRC, the stored size and the size of the file */
    PT_ZIP_HAS_DESCRIPTOR = 8, /* a flag: the sums follow the data */

    /* A record of the central directory. A name, an extra field and a comment follow it, and it has
     * their sizes one after the other. */
    PT_ZIP_RECORD_SIZE = 46,
    PT_ZIP_RECORD_METHOD_AT = 10,
    PT_ZIP_RECORD_SUMS_AT = 16,
    PT_ZIP_RECORD_STORED_SIZE_AT = 20,
    PT_ZIP_RECORD_FILE_SIZE_AT = 24,
    PT_ZIP_RECORD_FIELDS_AT = 28,
    PT_ZIP_RECORD_HEADER_OFFSET_AT = 42,

    /* The local header. A name, an extra field and the data follow it. */
    PT_ZIP_LOCAL_SIZE = 30,
    PT_ZIP_LOCAL_FLAGS_AT = 6,
    PT_ZIP_LOCAL_METHOD_AT = 8,
    PT_ZIP_LOCAL_SUMS_AT = 14,
    PT_ZIP_LOCAL_FIELDS_AT = 26
};

/* The size of a RECORD of the central directory, with the fields that follow it. */
static inline uint32_t pt_zip_record_size(const char *record)
{
    const char *sizes = record + PT_ZIP_RECORD_FIELDS_AT;
    return (uint32_t)PT_ZIP_RECORD_SIZE + pt_load_le16(sizes) + pt_load_le16(sizes + 2) +
           pt_load_le16(sizes + 4);
}

#endif
