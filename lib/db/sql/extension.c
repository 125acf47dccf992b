/* The entry point of the SQLite extension partie.so. It calls SQLite only through the function
 * table that the host program passes in. */
#define PT_SQL_EXTENSION 1
#include "db/sql/functions.h"

SQLITE_EXTENSION_INIT1

/* The first release with SQLITE_INNOCUOUS. */
#define OLDEST_SQLITE 3031000

/* SQLite derives the name of this function from the file name partie.so. */
__attribute__((visibility("default"))) int sqlite3_partie_init(sqlite3 *handle, char **message,
                                                               const sqlite3_api_routines *api);

int sqlite3_partie_init(sqlite3 *handle, char **message, const sqlite3_api_routines *api)
{
    SQLITE_EXTENSION_INIT2(api)
    if (sqlite3_libversion_number() >= OLDEST_SQLITE)
        return pt_sql_add_functions(handle);
    *message = sqlite3_mprintf("partie needs SQLite 3.31 or newer");
    return SQLITE_ERROR;
}
