/* Reads and replays records of chaturaji, whose format partie-chaturaji(1) describes. */
#ifndef PT_CHATURAJI_READER_H
#define PT_CHATURAJI_READER_H

#include "base/status.h"
#include "chaturaji/rules.h"

typedef struct pt_chaturaji_reader {
    /* For the caller to set. */
    unsigned dice;      /* for a record with no Dice tag */
    uint64_t max_plies; /* the rest of a record is skipped after so many */

    /* The place of the last error, both from 1. */
    uint64_t line, column;

    /* Private. */
    pt_text rest;
    const char *line_start; /* of LINE */
    const char *token;      /* where the thing that is being read starts */
    pt_text result;         /* the value of the record's Result tag */
} pt_chaturaji_reader;

/* TEXT is UTF-8, and must outlive the reader. */
pt_chaturaji_reader pt_chaturaji_reader_of(pt_text text, unsigned dice);

/* Replays the next record into *POS, or returns PT_END. After PT_ERR_SYNTAX or PT_ERR_ILLEGAL,
 * *POS is the position before the error, and the next call reads the next record. */
pt_status pt_chaturaji_read(pt_chaturaji_reader *reader, pt_chaturaji_position *pos,
                            pt_error *error);

/* Plays MOVES, written as in a record but with no tags, from *POS. It fails in the same way. */
pt_status pt_chaturaji_read_moves(pt_text moves, pt_chaturaji_position *pos, pt_error *error);

#endif
