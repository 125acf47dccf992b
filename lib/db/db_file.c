#include "db/db_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/bytes.h"
#include "db/db.h"
#include "db/sqlite.h"

/* The size of SQLite's file header, and the offsets of its fields. */
enum {
    HEADER_SIZE = 100,
    HEADER_JOURNAL = 18, /* 1 for a rollback journal, 2 for a write-ahead log */
    HEADER_FORMAT = 60,
    HEADER_APPLICATION = 68
};

typedef struct journal {
    const char *suffix;
    uint32_t magic[2]; /* the first four bytes, for either byte order of the machine */
    bool has_locks;
} journal;

static const journal journals[] = {
    {"-journal", {0xd9d505f9, 0xd9d505f9}, false},
    {"-wal", {0x377f0682, 0x377f0683}, false},
    {"-shm", {0x18e22d00, 0x002de218}, true},
};

/* Writes the journal's path to NAME. Returns false if it is too long for any file. */
static bool name_journal(char name[PATH_MAX], const char *path, const journal *kind)
{
    return snprintf(name, PATH_MAX, "%s%s", path, kind->suffix) < PATH_MAX;
}

/* Whether the file NAME exists and is not a journal. A real journal is empty, or starts with zeros,
 * until SQLite has written its header. */
static bool is_foreign(const char *name, const journal *kind)
{
    int fd = open(name, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return false;
    char start[4] = {0};
    bool has_bytes = pread(fd, start, sizeof start, 0) > 0;
    close(fd);
    uint32_t magic = pt_load_be32(start);
    return has_bytes && magic != 0 && magic != kind->magic[0] && magic != kind->magic[1];
}

bool pt_journals_check(pt_db *db, const char *path, bool for_writing)
{
    char name[PATH_MAX];
    for (const journal *kind = journals; kind < journals + PT_COUNT(journals); kind++)
        if ((for_writing || !kind->has_locks) && name_journal(name, path, kind) &&
            is_foreign(name, kind))
            return pt_db_fail(db, PT_ERR_IO,
                              "SQLite would use %s as its journal and destroy it; "
                              "rename that file or the database",
                              name);
    return true;
}

bool pt_journals_exist(const char *path)
{
    char name[PATH_MAX];
    for (const journal *kind = journals; kind < journals + PT_COUNT(journals); kind++)
        if (name_journal(name, path, kind) && access(name, F_OK) == 0)
            return true;
    return false;
}

bool pt_journals_remove(pt_db *db, const char *path)
{
    char name[PATH_MAX];
    for (const journal *kind = journals; kind < journals + PT_COUNT(journals); kind++)
        if (name_journal(name, path, kind) && !is_foreign(name, kind) && unlink(name) != 0 &&
            errno != ENOENT && errno != ENAMETOOLONG)
            return pt_db_fail_system(db, errno, "remove an old journal of");
    return pt_db_ok(db);
}

/* Reads the file header through SQLite's own descriptor. Closing a descriptor of ours would drop
 * all POSIX locks that this process has on the file. */
static bool read_header(const pt_db *db, char header[HEADER_SIZE])
{
    static const char magic[] = "SQLite format 3";
    sqlite3_file *file = NULL;
    return sqlite3_file_control(db->handle, "main", SQLITE_FCNTL_FILE_POINTER, &file) ==
               SQLITE_OK &&
           file->pMethods && file->pMethods->xRead(file, header, HEADER_SIZE, 0) == SQLITE_OK &&
           memcmp(header, magic, sizeof magic) == 0;
}

bool pt_db_file_uses_wal(const pt_db *db)
{
    char header[HEADER_SIZE] = {0};
    return read_header(db, header) && header[HEADER_JOURNAL] == 2;
}

bool pt_db_has_moved(const pt_db *db)
{
    int has_moved = 0;
    sqlite3_file_control(db->handle, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    return has_moved;
}

static void close_handle(pt_db *db)
{
    sqlite3_close_v2(db->handle);
}

/* A database in WAL mode cannot be opened in a read-only folder, so a writer switches back to the
 * rollback journal at its end. It cannot do that while a reader has the file open. Then the reader
 * does it when it closes. */
static void restore_journal_and_close(pt_db *db)
{
    if (pt_db_file_uses_wal(db) && !pt_db_has_moved(db)) {
        sqlite3_busy_timeout(db->handle, 0);
        sqlite3_exec(db->handle, "PRAGMA query_only = 0; PRAGMA journal_mode = DELETE", NULL, NULL,
                     NULL);
    }
    close_handle(db);
}

static bool check_header(pt_db *db)
{
    char header[HEADER_SIZE] = {0};
    if (!read_header(db, header))
        return pt_db_fail(db, PT_ERR_FORMAT, "is not a partie database");
    return pt_db_check_format(db, pt_load_be32(header + HEADER_APPLICATION),
                              pt_load_be32(header + HEADER_FORMAT));
}

static bool open_handle(pt_db *db, const char *path)
{
    /* SQLite gives names such as ":memory:" and "file:x" a meaning of their own. */
    pt_buffer plain = {0};
    pt_buffer_printf(&plain, "%s%s", path[0] == '/' ? "" : "./", path);
    const char *name = pt_buffer_string(&plain);

    /* Even a reader asks for write access, so that SQLite can recover after a writer that was
     * killed. If that is denied, SQLite opens the file read-only. */
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    int code = plain.failed ? SQLITE_NOMEM : sqlite3_open_v2(name, &db->handle, flags, NULL);
    pt_buffer_free(&plain);
    db->close = close_handle;
    if (code == SQLITE_NOMEM)
        return pt_db_no_memory(db);
    if (code == SQLITE_CANTOPEN && sqlite3_system_errno(db->handle))
        return pt_db_fail_system(db, sqlite3_system_errno(db->handle), "open");
    return code == SQLITE_OK || pt_sql_fail(db);
}

static bool connect_to(pt_db *db, const char *path, pt_db_access access, int busy_timeout_ms)
{
    bool is_blank = access == PT_DB_CREATE;
    struct stat info;
    if (stat(path, &info) != 0)
        return pt_db_fail_system(db, errno, "open");
    if (!S_ISREG(info.st_mode))
        return pt_db_fail(db, PT_ERR_FORMAT, "a database must be a regular file");
    if (!open_handle(db, path) || !(is_blank || check_header(db)) ||
        !pt_journals_check(db, pt_sql_file_name(db->handle), access != PT_DB_READ))
        return false;
    if (sqlite3_db_config(db->handle, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL) != SQLITE_OK ||
        sqlite3_db_config(db->handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL) != SQLITE_OK ||
        sqlite3_busy_timeout(db->handle, busy_timeout_ms) != SQLITE_OK)
        return pt_sql_fail(db);

    /* The header is checked again with SQL, because a write-ahead log may hold a newer one. */
    return is_blank || pt_db_check_handle(db);
}

bool pt_db_connect(pt_db *db, const char *path, pt_db_access access)
{
    return connect_to(db, path, access, PT_DB_BUSY_TIMEOUT_MS);
}

/* NAME is for messages. */
static pt_status open_reader(const char *name, const char *path, int busy_timeout_ms, pt_db **db,
                             pt_error *error)
{
    *db = pt_db_new(name);
    if (*db && connect_to(*db, path, PT_DB_READ, busy_timeout_ms)) {
        pt_sql_value(*db, "PRAGMA query_only = 1");

        /* If the file is in WAL mode from the start, the user may have chosen that, so it stays. */
        if (!pt_db_file_uses_wal(*db))
            (*db)->close = restore_journal_and_close;
    }
    return pt_db_finish_open(db, error);
}

pt_status pt_db_open(const char *path, pt_db **db, pt_error *error)
{
    return open_reader(path, path, PT_DB_BUSY_TIMEOUT_MS, db, error);
}

pt_status pt_db_open_within(const char *path, int busy_timeout_ms, pt_db **db, pt_error *error)
{
    return open_reader(path, path, busy_timeout_ms, db, error);
}

void pt_db_set_page_cache(pt_db *db, unsigned pages)
{
    char pragma[40];
    (void)snprintf(pragma, sizeof pragma, "PRAGMA cache_size = %u", pages);
    pt_sql_exec(db, pragma);
}

pt_status pt_db_reopen_if_replaced(pt_db *db, pt_error *error)
{
    if (!pt_db_has_moved(db))
        return PT_OK;
    pt_db *fresh = NULL;
    pt_status status =
        open_reader(db->name, pt_sql_file_name(db->handle), PT_DB_BUSY_TIMEOUT_MS, &fresh, error);
    if (status == PT_OK) {
        /* The contents of DB and FRESH are swapped. Prepared statements point to their pt_db, so
         * they must be finalized first. */
        pt_sql_finalize_all(fresh);
        pt_sql_finalize_all(db);
        pt_db old = *db;
        *db = *fresh;
        *fresh = old;
        db->cached_selection = old.cached_selection;
    }
    pt_db_close(fresh);
    return status;
}

/* An id is never reused, so last_id - games, the number of unused ids, shows deletions even in
 * format 1, which does not count its edits. Changes with plain SQL show in data_version. */
pt_status pt_db_relock(pt_db *db, pt_error *error)
{
    uint64_t unused_ids = db->last_id - db->games;
    uint64_t last_id = db->last_id;
    uint64_t data_version = db->data_version;
    uint64_t edit_runs = db->edit_runs;

    /* SQLite would apply the journal of the new file to the old one that we have open. */
    if (pt_db_has_moved(db) && pt_journals_exist(pt_sql_file_name(db->handle)))
        pt_db_fail(db, PT_ERR_BUSY, "the file was replaced while it was being read; try again");
    pt_db_lock(db);
    if (db->last_id < last_id || db->last_id - db->games != unused_ids ||
        db->data_version != data_version || db->edit_runs != edit_runs)
        pt_db_fail(db, PT_ERR_BUSY,
                   "games were deleted or changed while it was being read; try again");
    return pt_db_take_status(db, error);
}
