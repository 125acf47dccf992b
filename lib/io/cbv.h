/* Reads the files in a ChessBase archive (.cbv), each as a stream. It needs no seeking.
 *
 * The archive has a header, a list of names and sizes, and then the files. A file is a series of
 * blocks, each with a checksum. A block may be compressed with runs and back-references, with a
 * Huffman code, or with both. The layout is known from antoyo/uncbv on GitHub. */
#ifndef PT_IO_CBV_H
#define PT_IO_CBV_H

#include "io/stream.h"

typedef struct pt_cbv pt_cbv;

/* Whether a file that starts with HEAD is such an archive. */
bool pt_is_cbv(pt_text head);

/* These work as their namesakes in io/archive.h do. */
pt_status pt_cbv_open(pt_stream *input, pt_cbv **archive, pt_error *error);
pt_status pt_cbv_next(pt_cbv *archive, pt_stream **member, pt_error *error);
void pt_cbv_close(pt_cbv *archive);

#endif
