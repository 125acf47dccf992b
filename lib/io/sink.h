/* Bytes out: standard output, or a file that is put in place only when it is complete. */
#ifndef PT_IO_SINK_H
#define PT_IO_SINK_H

#include "base/buffer.h"
#include "base/status.h"

/* Writes are buffered. After a failure every later call fails the same way; PT_ERR_CLOSED means
 * a closed pipe. Only one thread uses a sink at a time. */
typedef struct pt_sink pt_sink;

/* PATH NULL or "-" is standard output. A name that ends in .gz, .zst or .bz2 is compressed;
 * one that promises another archive (.xz, .zip, ...) is PT_ERR_USAGE. A device or a pipe is written
 * directly. A file that is replaced keeps its mode, and a link to it stays. */
pt_status pt_sink_open(const char *path, pt_sink **sink, pt_error *error);

pt_status pt_sink_write(pt_sink *sink, pt_text bytes, pt_error *error);

/* Writes BUFFER and empties it. If the buffer has failed, so does the sink. */
pt_status pt_sink_drain(pt_sink *sink, pt_buffer *buffer, pt_error *error);

/* Hands what is buffered to the system, for a reader who waits on it. */
pt_status pt_sink_flush(pt_sink *sink, pt_error *error);

bool pt_sink_is_terminal(const pt_sink *sink);

/* The file to remove if the process is interrupted; NULL where the system needs no name for it. */
const char *pt_sink_temporary_path(const pt_sink *sink);

/* Makes the commit wait until the new file is on the disk, for when it replaces the only copy. */
void pt_sink_make_durable(pt_sink *sink);

/* Finishes the output, puts the file in place and frees SINK, also when it fails. */
pt_status pt_sink_commit(pt_sink *sink, pt_error *error);

/* Frees SINK, which may be NULL, and leaves the named file as it was. Standard output, devices
 * and pipes still get what is buffered. */
void pt_sink_discard(pt_sink *sink);

#endif
