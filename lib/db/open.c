/* Opening a database file, which may come from a stranger. */
#include <errno.h>
#include <sys/stat.h>

#include "base/bytes.h"
#include "db/sql.h"
#include "db/sqlite.h"

enum {
    HEADER_SIZE = 100,
    HEADER_FORMAT = 60,
    HEADER_APPLICATION = 68
};

static bool fail_to_open(pt_db *db, int errnum)
{
    pt_error error;
    return pt_db_keep(db, pt_fail_system(&error, errnum, "open", db->name), &error);
}

/* It reads through SQLite, since closing a descriptor of our own would drop the file's locks. */
static bool check_header(pt_db *db)
{
    static const char magic[] = "SQLite format 3";
    char header[HEADER_SIZE] = {0};
    sqlite3_file *file = NULL;
    if (sqlite3_file_control(db->handle, "main", SQLITE_FCNTL_FILE_POINTER, &file) != SQLITE_OK ||
        !file->pMethods || file->pMethods->xRead(file, header, sizeof header, 0) != SQLITE_OK ||
        memcmp(header, magic, sizeof magic) != 0)
        return pt_db_fail(db, PT_ERR_FORMAT, "is not a partie database");
    return pt_db_check_kind(db, pt_load_be32(header + HEADER_APPLICATION),
                            pt_load_be32(header + HEADER_FORMAT));
}

static bool open_handle(pt_db *db, const char *path)
{
    /* SQLite gives names such as ":memory:" and "file:x" a meaning of their own. */
    pt_buffer plain = {0};
    pt_buffer_printf(&plain, "%s%s", path[0] == '/' ? "" : "./", path);
    const char *name = pt_buffer_string(&plain);

    /* A reader asks to write too, for clearing up after a writer that was killed. Without that
     * right, SQLite opens the file to read. */
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    int code = plain.failed ? SQLITE_NOMEM : sqlite3_open_v2(name, &db->handle, flags, NULL);
    pt_buffer_free(&plain);
    db->close = sqlite3_close_v2;
    if (code == SQLITE_NOMEM)
        return pt_db_no_memory(db);
    if (code == SQLITE_CANTOPEN && sqlite3_system_errno(db->handle))
        return fail_to_open(db, sqlite3_system_errno(db->handle));
    return code == SQLITE_OK || pt_sql_fail(db);
}

bool pt_db_connect(pt_db *db, const char *path, bool is_blank)
{
    struct stat info;
    if (stat(path, &info) != 0)
        return fail_to_open(db, errno);
    if (!S_ISREG(info.st_mode))
        return pt_db_fail(db, PT_ERR_FORMAT, "a database must be a regular file");
    if (!open_handle(db, path) || !(is_blank || check_header(db)))
        return false;
    if (sqlite3_db_config(db->handle, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL) != SQLITE_OK ||
        sqlite3_db_config(db->handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL) != SQLITE_OK ||
        sqlite3_busy_timeout(db->handle, PT_DB_PATIENCE_MS) != SQLITE_OK)
        return pt_sql_fail(db);

    /* A write-ahead log may hold a newer header. */
    return is_blank || pt_db_check_handle(db);
}

pt_status pt_db_open(const char *path, pt_db **db, pt_error *error)
{
    *db = pt_db_new(path);
    if (!*db)
        return pt_fail_memory(error);
    if (pt_db_connect(*db, path, false))
        pt_sql_value(*db, "PRAGMA query_only = 1");
    pt_status status = pt_db_outcome(*db, error);
    if (status != PT_OK) {
        pt_db_close(*db);
        *db = NULL;
    }
    return status;
}
