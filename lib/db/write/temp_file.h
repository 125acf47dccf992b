/* The file in which a new database is built. It gets the database's name when it is complete. */
#ifndef PT_DB_WRITE_TEMP_FILE_H
#define PT_DB_WRITE_TEMP_FILE_H

#include "db/connection.h"

/* Set FD to -1, and zero the rest. Failures are kept in the DB that each function takes. */
typedef struct pt_db_temp_file {
    int fd; /* -1 while there is no draft */
    pt_buffer path;
} pt_db_temp_file;

/* Whether a new database may get the name PATH: there is no file, or an empty one, as mktemp
 * makes it. */
bool pt_path_is_vacant(const char *path);

/* Makes and locks an empty draft for the database PATH. False, with no failure, if another process
 * has the lock. */
bool pt_db_temp_file_open(pt_db_temp_file *temp_file, pt_db *db, const char *path);

/* Writes the draft to the disk and renames it to PATH. */
bool pt_db_temp_file_install(pt_db_temp_file *temp_file, pt_db *db, const char *path);

/* Deletes a draft that was not installed. DRAFT can be opened again. */
void pt_db_temp_file_close(pt_db_temp_file *temp_file);

#endif
