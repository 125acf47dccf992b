/* The pt_format of the batches that the ChessBase driver makes. */
#ifndef PT_FORMAT_CHESSBASE_RECORD_FORMAT_H
#define PT_FORMAT_CHESSBASE_RECORD_FORMAT_H

#include "format/batch.h"

extern const pt_format pt_cb_format;

#endif
