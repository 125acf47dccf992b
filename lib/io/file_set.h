/* A file set is a database that is stored as several files with one base name, such as NAME.cbh,
 * NAME.cbg and NAME.cbp. This module finds the files of a set, on disk or in an archive, and reads
 * them at checked offsets. It opens them only for reading.
 *
 * To add a kind of set, define a pt_file_set_kind with its input driver, and list it in
 * pipeline/batch_source.c. The driver then gets an open pt_file_set in its request, and needs only
 * the first half of this header. These things are done for it:
 *
 * - Any file of the set may be named, and the letter case of the names does not matter.
 * - A set is read once, however many of its files are named.
 * - The files of a set in an archive are copied to one unnamed temporary file. The set is read
 *   after the other members of the archive.
 * - If a required file is missing, the error names it.
 * - A tool refuses to write over a file of a set that it reads. */
#ifndef PT_IO_FILE_SET_H
#define PT_IO_FILE_SET_H

#include "base/hash_map.h"
#include "base/spill.h"
#include "io/stream.h"

enum {
    PT_SET_MAX_FILES = 10,
    PT_SET_MAX_READ = 1 << 30,   /* bytes in one pt_set_file_read */
    PT_SET_MAX_UNPACKED_GIB = 16 /* of all sets in one archive */
};

/* Suffixes are in lower case and start with a dot. In a list, they are separated by spaces. */
typedef struct pt_file_set_kind {
    const char *name; /* for messages: "ChessBase" */
    const struct pt_input_driver *driver;
    const char *suffixes[PT_SET_MAX_FILES]; /* of the files that are read, the index first */
    size_t required;                        /* how many of those, from the first, must exist */
    const char *unread;                     /* a list: the set's files that are not needed */
    const char *accessories; /* a list, such as ".ini": these count only beside an index */
} pt_file_set_kind;

typedef struct pt_set_file {
    char *name; /* for messages; a missing file has the name that it should have */
    bool exists;
    uint64_t size; /* 0 if it is missing */

    /* Private. */
    int fd;
    uint64_t start; /* in FD */
    pt_buffer window;
    uint64_t window_offset;
} pt_set_file;

typedef struct pt_file_set {
    const pt_file_set_kind *kind;
    pt_set_file files[PT_SET_MAX_FILES]; /* in the order of the kind's suffixes */
    uint64_t stored_size; /* of the inputs that it stands for; a driver's progress ends there */
} pt_file_set;

/* Sets *BYTES to the SIZE bytes at OFFSET. They stay valid until the next read of the same file.
 * Reads are buffered, so it is cheap to read small records in order. OFFSET and SIZE may come from
 * untrusted data: a range outside the file is PT_ERR_FORMAT, and more than PT_SET_MAX_READ is
 * PT_ERR_LIMIT. Any other failure is the system's. */
pt_status pt_set_file_read(pt_set_file *file, uint64_t offset, uint64_t size, pt_text *bytes,
                           pt_error *error);

/* The rest is for the code that goes through the inputs of a run. */

/* Start with zeros, and set KINDS. */
typedef struct pt_set_finder {
    const pt_file_set_kind *const *kinds; /* ends with NULL */
    pt_file_set set;                      /* the open set, if its KIND is not NULL */
    pt_map opened;                        /* the sets on disk that have been opened */
    pt_map unpacked;                      /* the sets of the current archive, by base name */
    size_t next_unpacked;
    pt_spill spill;
} pt_set_finder;

/* If PATHS[0] belongs to a set, opens that and sets *USED to the number of PATHS in a row that
 * belong to it. Otherwise *USED is 0. Returns PT_END if there is no set, or it was opened before.
 */
pt_status pt_set_finder_open(pt_set_finder *finder, const char *const *paths, size_t count,
                             size_t *used, pt_error *error);

/* Takes a MEMBER of an archive if it belongs to a set, and otherwise returns PT_END. After a
 * failure, the bytes before the damage are kept. */
pt_status pt_set_finder_unpack(pt_set_finder *finder, pt_stream *member, pt_error *error);

/* Opens the next set that was unpacked. After the last, deletes them all and returns PT_END. */
pt_status pt_set_finder_open_unpacked(pt_set_finder *finder, pt_error *error);

/* Closes the open set, if there is one. */
void pt_set_finder_close(pt_set_finder *finder);

void pt_set_finder_free(pt_set_finder *finder);

/* Whether the files A and B on disk belong to one set of these KINDS. */
bool pt_are_in_one_set(const pt_file_set_kind *const *kinds, const char *a, const char *b);

#endif
