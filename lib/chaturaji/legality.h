/* Judges a throw and a move of chaturaji as a record gives them, and says why they are illegal. */
#ifndef PT_CHATURAJI_LEGALITY_H
#define PT_CHATURAJI_LEGALITY_H

#include "base/status.h"
#include "chaturaji/rules.h"

typedef struct pt_chaturaji_ply {
    bool has_throw;
    uint64_t thrown;         /* PT_CHATURAJI_ANY_THROW if none is written */
    bool is_dash;            /* the record says that the throw is lost */
    pt_chaturaji_kind named; /* by a letter before the move, or PT_CHATURAJI_EMPTY */
    pt_chaturaji_move move;
} pt_chaturaji_ply;

/* Both fail with PT_ERR_ILLEGAL and the reason. */
pt_status pt_chaturaji_check_throw(unsigned dice, uint64_t thrown, pt_error *error);
pt_status pt_chaturaji_check_ply(const pt_chaturaji_position *pos, const pt_chaturaji_ply *ply,
                                 pt_error *error);

#endif
