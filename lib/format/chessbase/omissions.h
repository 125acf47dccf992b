/* Counts what a ChessBase database has but its games as PGN do not, and tells the user. */
#ifndef PT_FORMAT_CHESSBASE_OMISSIONS_H
#define PT_FORMAT_CHESSBASE_OMISSIONS_H

#include "base/buffer.h"

/* The values below 256 are the kinds of annotation. */
enum {
    PT_CB_DELETED_GAME = 256,
    PT_CB_GUIDING_TEXT,
    PT_CB_TRANSLATED_TITLE,
    PT_CB_ECO_SUBCODE,
    PT_CB_LOST_NAME,
    PT_CB_OMISSION_KINDS
};

typedef struct pt_cb_omissions {
    uint64_t counts[PT_CB_OMISSION_KINDS];
} pt_cb_omissions;

/* Appends a list such as "4 deleted games, 1 training question", or nothing. */
void pt_cb_list_omissions(const pt_cb_omissions *omissions, pt_buffer *out);

#endif
