/* The temporary file in which a new database is built. It is renamed to the database's name when it
 * is complete, so that nobody sees half a database. */
#ifndef PT_DB_WRITE_TEMP_FILE_H
#define PT_DB_WRITE_TEMP_FILE_H

#include "db/connection.h"

/* Set FD to -1, and zero the rest. Errors are stored in the DB that each function takes. */
typedef struct pt_db_temp_file {
    int fd; /* -1 while there is no file */
    pt_buffer path;
} pt_db_temp_file;

/* Whether a new database may get the name PATH: there is no such file, or an empty one, such as
 * mktemp makes. */
bool pt_path_is_vacant(const char *path);

/* Creates and locks an empty temporary file for the database PATH. Returns false, but stores no
 * error, if another process has the lock. */
bool pt_db_temp_file_open(pt_db_temp_file *temp_file, pt_db *db, const char *path);

/* Syncs the file to the disk and renames it to PATH. */
bool pt_db_temp_file_install(pt_db_temp_file *temp_file, pt_db *db, const char *path);

/* Deletes the file, unless it was installed. TEMP_FILE can be opened again. */
void pt_db_temp_file_close(pt_db_temp_file *temp_file);

#endif
