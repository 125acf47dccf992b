/* Checks that a file is exactly one whole zip or 7z archive.
 *
 * Of archives that were joined with cat, libarchive reads only one, and it ignores text that was
 * appended. Games would be lost without a message. */
#ifndef PT_IO_ARCHIVE_END_H
#define PT_IO_ARCHIVE_END_H

#include "io/origin.h"

/* Sets *END to the offset where the archive in FILE ends, before any comment or padding of zeros.
 * Yields PT_END if the archive has no members, and PT_ERR_FORMAT if it is truncated or the file
 * holds other data too. It changes the position in FILE. */
typedef pt_status pt_archive_end_finder(pt_origin *file, uint64_t *end, pt_error *error);

pt_archive_end_finder pt_zip_find_end;
pt_archive_end_finder pt_7z_find_end;

#endif
