/* Making and changing a database. All that a writer does is one transaction. */
#ifndef PT_DB_WRITE_WRITER_H
#define PT_DB_WRITE_WRITER_H

#include "db/write/options.h"

/* After a failure every call fails the same way. One thread uses a writer at a time. */
typedef struct pt_db_writer pt_db_writer;

/* Opens PATH and keeps other writers out. If MAY_CREATE, it need not exist yet. */
pt_status pt_db_writer_open(const char *path, bool may_create, const pt_db_options *options,
                            pt_db_writer **writer, pt_error *error);

/* The file in which a new database is built, for removal on a signal; else NULL. */
const char *pt_db_writer_temp_path(const pt_db_writer *writer);

/* Gives the game the next id, or skips it if it is there already. */
pt_status pt_db_writer_add(pt_db_writer *writer, pt_text encoded, pt_error *error);

/* Deletes the games that SELECTION selects. */
pt_status pt_db_writer_delete(pt_db_writer *writer, const pt_selection *selection, pt_error *error);

/* Makes everything anew that derives from the games. */
pt_status pt_db_writer_optimize(pt_db_writer *writer, pt_error *error);

/* Does the long part of a commit, after which that only has to reach the disk. */
pt_status pt_db_writer_prepare(pt_db_writer *writer, bool verifies, pt_error *error);

typedef struct pt_db_changes {
    uint64_t added, skipped, deleted;
    uint64_t games; /* in the database afterwards */
} pt_db_changes;

/* Makes the changes last. After that only the next two functions may be called. */
pt_status pt_db_writer_commit(pt_db_writer *writer, pt_db_changes *changes, pt_error *error);

/* Gives free pages back to the file system. After a failure the database is as it was committed. */
pt_status pt_db_writer_vacuum(pt_db_writer *writer, pt_error *error);

/* Undoes what was not committed. WRITER may be NULL. */
void pt_db_writer_close(pt_db_writer *writer);

#endif
