/* Buffered and optionally compressed output: to standard output, or to a file that replaces the
 * old one only when it is complete. */
#ifndef PT_IO_SINK_H
#define PT_IO_SINK_H

#include "base/buffer.h"
#include "base/status.h"

/* Writes are buffered. After a failure every later call fails the same way; PT_ERR_CLOSED means
 * a closed pipe. Only one thread uses a sink at a time. */
typedef struct pt_sink pt_sink;

/* PATH NULL or "-" is standard output. A name that ends in .gz, .zst, .bz2 or .xz is compressed;
 * one that promises another archive (.zip, .tar.gz, ...) is PT_ERR_USAGE. A device or a pipe is
 * written directly. A file that is replaced keeps its mode, owner and ACL as far as the system
 * allows, and a symbolic link to it stays. */
pt_status pt_sink_open(const char *path, pt_sink **sink, pt_error *error);

/* Lets up to THREADS threads compress, as far as they fit into MEMORY bytes. The default is one,
 * and 0 is the CPUs available. The output is the same for any number. Call this before the first
 * write.
 */
void pt_sink_set_threads(pt_sink *sink, size_t threads, uint64_t memory);

pt_status pt_sink_write(pt_sink *sink, pt_text bytes, pt_error *error);

/* Writes BUFFER and empties it. If the buffer has failed, so does the sink. */
pt_status pt_sink_drain(pt_sink *sink, pt_buffer *buffer, pt_error *error);

/* Writes out the buffer, for a reader that is waiting. */
pt_status pt_sink_flush(pt_sink *sink, pt_error *error);

bool pt_sink_is_terminal(const pt_sink *sink);
bool pt_sink_is_pipe(const pt_sink *sink);

/* Whether it is a file that is put in place at the commit, and not a pipe, device or descriptor. */
bool pt_sink_is_file(const pt_sink *sink);

/* Whether no byte has been written to it. */
bool pt_sink_is_empty(const pt_sink *sink);

/* From now on a closed pipe is no failure, and the bytes for it are dropped. */
void pt_sink_ignore_closed_pipe(pt_sink *sink);

/* Call this before the first write if the bytes are already compressed in the way that the name
 * says. */
void pt_sink_skip_compression(pt_sink *sink);

/* Marks the file as also being an input of the run; see pt_atomic_file_guard_input. */
pt_status pt_sink_guard_input(pt_sink *sink, pt_error *error);

/* The temporary file to remove if the process is interrupted, or NULL if it has no name. */
const char *pt_sink_temporary_path(const pt_sink *sink);

/* Makes the commit wait until the new file is on the disk, for when it replaces the only copy. */
void pt_sink_make_durable(pt_sink *sink);

/* Finishes the output, but does not yet put the file in place. A run with several outputs prepares
 * all before it commits any, so that a full disk changes none. */
pt_status pt_sink_prepare(pt_sink *sink, pt_error *error);

/* Finishes the output, puts the file in place and frees SINK, also when it fails. */
pt_status pt_sink_commit(pt_sink *sink, pt_error *error);

/* Frees SINK, which may be NULL, and leaves the named file as it was. Standard output, devices
 * and pipes still get what is buffered. */
void pt_sink_discard(pt_sink *sink);

#endif
