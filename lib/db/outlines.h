/* The outlines of the games, 64 bits each, packed so that a search reads them all in no time. */
#ifndef PT_DB_OUTLINES_H
#define PT_DB_OUTLINES_H

#include "db/sql.h"

/* Stands for an id that has no game. */
#define PT_NO_OUTLINE UINT64_MAX

/* Unpacking gives the same range of material, or a wider one. */
uint64_t pt_outline_pack(const pt_outline *outline);
void pt_outline_unpack(uint64_t packed, pt_outline *outline);

/* Reads them in the order of the ids. Set the first member, and zero the rest. */
typedef struct pt_outlines {
    pt_db *db;
    uint64_t from; /* may be set too: it then starts at the row that has this id */
    pt_statement *statement;
    pt_text rest;
    uint64_t next_id;
} pt_outlines;

/* False after the last, or on a failure. */
bool pt_outlines_next(pt_outlines *outlines, uint64_t *id, uint64_t *packed);

void pt_outlines_release(pt_outlines *outlines);

#endif
