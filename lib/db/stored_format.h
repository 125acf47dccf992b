/* Stored games as a kind of input, so that they are read as lazily as any other. */
#ifndef PT_DB_STORED_FORMAT_H
#define PT_DB_STORED_FORMAT_H

#include "db/row_scan.h"

/* The bytes of its batches are packed rows. A damaged row is a broken game. */
extern const pt_format pt_stored_format;

/* A reader for one row at a time. All zeros is ready for use, and it must not move after that. */
typedef struct pt_loader {
    pt_reader reader;
    pt_batch batch;
    pt_record record;
} pt_loader;

/* Opens the reader on a copy of ROW, which is whole. */
void pt_loader_open(pt_loader *loader, const pt_row *row, const char *file);

/* Reads what NEEDS names. If the game is damaged or memory ran out, DB fails. */
bool pt_loader_need(pt_loader *loader, pt_needs needs, pt_db *db);

void pt_loader_free(pt_loader *loader);

#endif
