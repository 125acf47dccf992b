/* Judges games by their material signatures (material_signature.h), for the options --material,
 * --pattern and --pawns. */
#ifndef PT_DB_SIGNATURE_FILTER_H
#define PT_DB_SIGNATURE_FILTER_H

#include "db/material_signature.h"
#include "db/summaries.h"
#include "select/index_conditions.h"

/* Set the first two members, and zero the rest. The owner frees SIDE_VERDICTS. */
typedef struct pt_signature_filter {
    const pt_position_filter *board;
    bool is_format_2;

    /* The pieces of one side rule most games out, and they have few different values. So this
     * caches 1 plus a pt_verdict for each colour and each value of pt_signature_side. */
    uint8_t (*side_verdicts)[1 << PT_SIGNATURE_SIDE_BITS];
} pt_signature_filter;

/* Whether the main line of a game with the signature PACKED has a position that BOARD matches. */
pt_verdict pt_signature_filter_judge(const pt_signature_filter *filter, uint64_t packed);

/* Returns the first id above AFTER whose game FILTER does not reject, and sets *VERDICT. Returns 0
 * if there is none, or on an error. */
uint64_t pt_signature_filter_next(pt_signature_filter *filter, pt_block_scan *signatures,
                                  uint64_t after, pt_verdict *verdict);

#endif
