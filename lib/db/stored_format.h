/* Makes stored games an input format (pt_format), so that the usual pt_reader decodes only the
 * parts of a game that a job needs. */
#ifndef PT_DB_STORED_FORMAT_H
#define PT_DB_STORED_FORMAT_H

#include "db/row_scan.h"

/* A batch in this format holds rows from pt_row_pack. A damaged row is reported as a broken game.
 */
extern const pt_format pt_stored_format;

/* A pt_reader for one row at a time. Zero it before its first use, and do not move it afterwards.
 */
typedef struct pt_loader {
    pt_reader reader;
    pt_batch batch;
    pt_record record;
} pt_loader;

/* Copies ROW, which must have all columns, and opens the reader on it. FILE is for messages. */
void pt_loader_open(pt_loader *loader, const pt_row *row, const char *file);

/* Decodes the parts that NEEDS names. If the game is damaged or memory ran out, this stores the
 * error in DB and returns false. */
bool pt_loader_need(pt_loader *loader, pt_needs needs, pt_db *db);

void pt_loader_free(pt_loader *loader);

#endif
