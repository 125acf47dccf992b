/* Reads an input, which is a file, standard input or memory, and returns its text decompressed
 * and in UTF-8. */
#ifndef PT_IO_SOURCE_H
#define PT_IO_SOURCE_H

#include "base/buffer.h"
#include "base/status.h"
#include "io/frame_range.h"
#include "io/original_bytes.h"

struct pt_task_queue;

/* An input is a series of members: the text files of an archive, or else just one file. Its
 * content, never its name, decides how it is decompressed (gzip, zstd, bzip2, xz, zip, 7z, tar).
 * Only one thread may use a source at a time. Every message starts with the name of the input. */
typedef struct pt_source pt_source;

/* Opens PATH; "-" is standard input. ENCODING is a name that iconv knows, or NULL; io/decoder.h
 * says when it applies. A folder is an error. */
pt_status pt_source_open(const char *path, const char *encoding, pt_source **source,
                         pt_error *error);

/* As pt_source_open, on BYTES, which must outlive the source. */
pt_status pt_source_open_memory(const char *name, pt_text bytes, const char *encoding,
                                pt_source **source, pt_error *error);

/* Lets zstd frames and zip members be decompressed by TASKS, which must outlive the source. If
 * MAY_DIVIDE, the start of a file is read on one thread, since only a part of it may be wanted. */
void pt_source_set_tasks(pt_source *source, struct pt_task_queue *tasks, bool may_divide);

/* From now on, the members of an archive that belong to a file set go to FINDER (io/file_set.h). */
struct pt_set_finder;
void pt_source_collect_sets(pt_source *source, struct pt_set_finder *finder);

/* Goes to the first or the next member, or returns PT_END. A member that is not text (rar, PDF,
 * ChessBase, Scid, ...) gives PT_ERR_FORMAT, with its type and a command that helps. In an
 * archive such a member is skipped, unless it may hold games or the archive has no text file.
 * After a failure, the next call goes on to the next member. */
pt_status pt_source_next_member(pt_source *source, pt_error *error);

/* For messages: PATH, "<stdin>", or "PATH/MEMBER". Valid until the next member. */
const char *pt_source_name(const pt_source *source);

/* True if the member is an SQLite file. That is no failure, but it has no text to read. */
bool pt_source_is_database(const pt_source *source);

/* True if the member is in an archive and is not named like a file of games: a README, say. */
bool pt_source_is_incidental(const pt_source *source);

/* Reads SIZE bytes. *GOT is less only at the end of the member, or on a failure, where it counts
 * the valid bytes before it. A truncated or corrupt archive, or binary data inside text, gives
 * PT_ERR_FORMAT. A file that is truncated or overwritten during the reading gives PT_ERR_IO. */
pt_status pt_source_read(pt_source *source, char *to, size_t size, size_t *got, pt_error *error);

/* Lends SIZE bytes, of which the first BACK were the last to be read, if they need no copying or
 * decoding (io/text_store.h). The loan must be returned before this thread reads on, or by another
 * thread. pt_source_drop then passes over some of the bytes that were not yet read. */
bool pt_source_lend(pt_source *source, size_t back, size_t size, pt_loan *loan);
void pt_source_drop(pt_source *source, size_t size);

/* The size of the input as it is stored, or 0 if that is unknown, and how much has been taken. */
uint64_t pt_source_size(const pt_source *source);
uint64_t pt_source_offset(const pt_source *source);

/* The stored bytes of the member's text, where they were converted from a detected code page. */
pt_originals *pt_source_originals(pt_source *source);

/* Into how many parts, up to WANTED, the member can be divided by size. That is 1 unless it is a
 * named regular file in which ASCII is stored as it is, or as zstd frames. The next three functions
 * are for such a file, and after the first of them the text can be read only through a range. */
uint64_t pt_source_max_parts(const pt_source *source, uint64_t wanted);

/* Goes to *OFFSET in the file. In a zstd file, it goes to the nearest end of a frame instead, and
 * updates *OFFSET. The offsets must be above 0, and must not decrease. */
pt_status pt_source_seek(pt_source *source, uint64_t *offset, pt_error *error);

/* As pt_source_read from where pt_source_seek went, but it does not decode the text. Damage to a
 * frame looks like the end of the file, since it is reported when its range is read. */
pt_status pt_source_read_undecoded(pt_source *source, char *to, size_t size, size_t *got,
                                   pt_error *error);

/* Makes pt_source_read start again, as if the file held only the text from START to END. */
pt_status pt_source_set_range(pt_source *source, pt_text_place start, pt_text_place end,
                              pt_error *error);

/* SOURCE may be NULL. */
void pt_source_close(pt_source *source);

/* Appends the text of all members of PATH to TEXT, each but the last ended by a newline: for a
 * list of names or positions, say. More than LIMIT bytes is PT_ERR_LIMIT. ENCODING was given for
 * the games, so it does not apply to a member that is valid UTF-8. An encoding that is not certain
 * is PT_ERR_FORMAT, since wrong names from a list would be written into games. */
pt_status pt_source_load(const char *path, const char *encoding, size_t limit, pt_buffer *text,
                         pt_error *error);

#endif
