/* Checks that a file is exactly one whole zip or 7z archive.
 *
 * Of archives that were joined with cat, libarchive reads only one, and it ignores text that was
 * appended. Games would be lost without a message. */
#ifndef PT_IO_ARCHIVE_END_H
#define PT_IO_ARCHIVE_END_H

#include "io/raw_input.h"

typedef struct pt_archive_layout {
    uint64_t end;       /* the offset where the archive ends, before any comment or padding */
    uint64_t directory; /* in a zip archive, the offset of the central directory */
    uint64_t entries;   /* in a zip archive, the least number of entries in that directory */
} pt_archive_layout;

/* Fills *LAYOUT for the archive in FILE, where only zeros may follow it.
 * Yields PT_END if the archive has no members, and PT_ERR_FORMAT if it is truncated or the file
 * holds other data too. It changes the position in FILE. */
typedef pt_status pt_archive_end_finder(pt_raw_input *file, pt_archive_layout *layout,
                                        pt_error *error);

pt_archive_end_finder pt_zip_find_end;
pt_archive_end_finder pt_7z_find_end;

#endif
