/* The layer that turns text into UTF-8. */
#ifndef PT_IO_RECODE_H
#define PT_IO_RECODE_H

#include "io/stream.h"

/* Fails with PT_ERR_USAGE unless iconv knows ENCODING. NAME is the input's, for the message. */
pt_status pt_recode_check(const char *encoding, const char *name, pt_error *error);

/* Reads BELOW as ENCODING, which is borrowed. Bytes that are not valid in it are a failure of the
 * stream, which gives their line. */
pt_status pt_recode_new(pt_stream *below, const char *encoding, pt_stream **stream,
                        pt_error *error);

#endif
