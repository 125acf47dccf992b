/* The stored form of each game's material signature (pt_material_signature): the fewest and most
 * pieces of each type that it ever has, and the pawns that never move. A signature takes 64 bits,
 * so a search by material or pattern can scan them all and skip most games without replaying them.
 * They are in the table pt_outline. */
#ifndef PT_DB_MATERIAL_SIGNATURE_H
#define PT_DB_MATERIAL_SIGNATURE_H

#include "db/statement.h"

/* The stored value for an id that has no game. */
#define PT_NO_SIGNATURE UINT64_MAX

/* Packing loses detail: the unpacked range of material may be wider than the original, but never
 * narrower. */
uint64_t pt_signature_pack(const pt_material_signature *signature);
void pt_signature_unpack(uint64_t packed, pt_material_signature *signature);

/* A cursor over the signatures, in the order of the ids. Set the first member, and zero the rest.
 */
typedef struct pt_signature_scan {
    pt_db *db;
    uint64_t from; /* optional: start at the table row that holds this id */
    pt_statement *statement;
    pt_text rest;
    uint64_t next_id;
} pt_signature_scan;

/* Reads the next game's id and signature. Returns false after the last, or on an error. */
bool pt_signature_scan_next(pt_signature_scan *signatures, uint64_t *id, uint64_t *packed);

void pt_signature_scan_release(pt_signature_scan *signatures);

#endif
