/* The outlines of the games, 64 bits each, packed so that a search reads them all in no time. */
#ifndef PT_DB_MATERIAL_SIGNATURE_H
#define PT_DB_MATERIAL_SIGNATURE_H

#include "db/statement.h"

/* Stands for an id that has no game. */
#define PT_NO_SIGNATURE UINT64_MAX

/* Unpacking gives the same range of material, or a wider one. */
uint64_t pt_signature_pack(const pt_material_signature *signature);
void pt_signature_unpack(uint64_t packed, pt_material_signature *signature);

/* Reads them in the order of the ids. Set the first member, and zero the rest. */
typedef struct pt_signature_scan {
    pt_db *db;
    uint64_t from; /* may be set too: it then starts at the row that has this id */
    pt_statement *statement;
    pt_text rest;
    uint64_t next_id;
} pt_signature_scan;

/* False after the last, or on a failure. */
bool pt_signature_scan_next(pt_signature_scan *signatures, uint64_t *id, uint64_t *packed);

void pt_signature_scan_release(pt_signature_scan *signatures);

#endif
