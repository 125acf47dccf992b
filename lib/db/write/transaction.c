#include "db/write/transaction.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/vfs.h>
#endif

#include "base/clock.h"
#include "db/db.h"
#include "db/db_file.h"
#include "db/sqlite.h"
#include "db/write/schema.h"

enum {
    PAUSE_MS = 20,
    JOURNAL_CHANGE_TIMEOUT_MS = 500 /* the wait for readers, to enter or leave WAL mode */
};

/* Sleeps briefly. Once DEADLINE has passed, it fails instead. ACTIVITY says what the other process
 * is doing, for the message. */
static bool pause_for(pt_db *db, const char *activity, double deadline)
{
    if (pt_now() >= deadline)
        return pt_db_fail(db, PT_ERR_BUSY, "another process is %s it; try again, or give --wait",
                          activity);
    nanosleep(&(struct timespec){.tv_nsec = PAUSE_MS * 1000000L}, NULL);
    return true;
}

/* Runs SQL, and tries again while the database is locked, until DEADLINE. */
static bool run_when_free(pt_db *db, const char *sql, const char *activity, double deadline)
{
    while (pt_db_ok(db)) {
        pt_sql_value(db, sql);
        if (db->status != PT_ERR_BUSY)
            break;
        db->status = PT_OK;
        pause_for(db, activity, deadline);
    }
    return pt_db_ok(db);
}

static bool is_on_network(const char *path)
{
#ifdef __linux__
    static const uint32_t types[] = {
        0x6969,     /* NFS */
        0x517b,     /* SMB */
        0xfe534d42, /* SMB 2 */
        0xff534d42, /* CIFS */
        0x0bd00bd0, /* Lustre */
        0x47504653, /* GPFS */
        0x19830326, /* BeeGFS */
        0x00c36400, /* Ceph */
        0x5346414f, /* AFS */
        0x01021997, /* 9P */
        0x65735546, /* FUSE, such as sshfs and GlusterFS */
    };
    struct statfs system;
    if (statfs(path, &system) != 0)
        return false;
    for (size_t i = 0; i < PT_COUNT(types); i++)
        if ((uint32_t)system.f_type == types[i])
            return true;
#else
    (void)path;
#endif
    return false;
}

/* With a write-ahead log, readers can go on during a long transaction. But its locks are in shared
 * memory that is named after the database. So they do not work across machines, or for a process
 * that opened another hard link to the file. */
static bool can_use_wal(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && info.st_nlink == 1 && !is_on_network(path);
}

/* Entering WAL mode would change the file's header, so a dry run uses the rollback journal. */
static bool begin_in_place(pt_transaction *t, bool is_dry_run, double deadline)
{
    pt_db *db = t->db;
    if (!pt_db_connect(db, db->name, PT_DB_WRITE))
        return false;
    if (sqlite3_db_readonly(db->handle, "main"))
        return pt_db_fail_system(db, EACCES, "write");
    t->is_in_place = true;
    sqlite3_busy_timeout(db->handle, JOURNAL_CHANGE_TIMEOUT_MS);
    if (!is_dry_run && can_use_wal(t->path.data))
        run_when_free(db, "PRAGMA journal_mode = WAL", "reading", deadline);
    run_when_free(db, "BEGIN IMMEDIATE", "writing to", deadline);

    /* The previous writer may have left WAL mode just after we entered it. Then our commit has to
     * wait for readers. */
    t->uses_wal = pt_db_ok(db) && pt_db_file_uses_wal(db);
    sqlite3_busy_timeout(db->handle, PT_DB_BUSY_TIMEOUT_MS);
    return pt_schema_begin_change(db);
}

static bool begin_new_file(pt_transaction *t)
{
    pt_db *db = t->db;
    pt_db_connect(db, t->temp_file.path.data, PT_DB_CREATE);
    /* SQLite writes each page with its own system call, so large pages are faster. Above 16 KiB the
     * gain is small, and queries get slower. The temporary file needs no journal on the disk, and
     * is synced once at the end. */
    pt_sql_exec(db, "PRAGMA page_size = 16384; PRAGMA journal_mode = MEMORY;"
                    "PRAGMA synchronous = OFF; BEGIN");
    return pt_schema_create(db);
}

/* Makes t->path absolute. This uses SQLite's function because, unlike realpath, it also follows a
 * symbolic link to a file that does not exist yet. */
static bool resolve_path(pt_transaction *t)
{
    sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
    char *path = vfs ? pt_buffer_reserve(&t->path, (size_t)vfs->mxPathname + 1) : NULL;
    if (!path)
        return pt_db_no_memory(t->db);
    if (!*t->db->name)
        return pt_db_fail_system(t->db, ENOENT, "open");
    if ((vfs->xFullPathname(vfs, t->db->name, vfs->mxPathname + 1, path) & 0xff) != SQLITE_OK)
        return pt_db_fail(t->db, PT_ERR_IO, "cannot open: %s",
                          access(t->db->name, F_OK) == 0 || errno == ENOENT
                              ? "its path is too long for SQLite"
                              : "its path cannot be resolved");
    t->path.size = strlen(path);
    return true;
}

bool pt_transaction_begin(pt_transaction *t, pt_db *db, bool may_create,
                          const pt_db_options *options)
{
    *t = (pt_transaction){.db = db, .temp_file.fd = -1};
    db->dictionary_memory = options->memory / 8;
    double deadline = pt_now() + options->wait;
    resolve_path(t);
    while (pt_db_ok(db) && may_create && pt_path_is_vacant(t->path.data)) {
        if (!pt_db_temp_file_open(&t->temp_file, db, t->path.data))
            pause_for(db, "writing to", deadline);
        else if (pt_path_is_vacant(t->path.data))
            return begin_new_file(t);
        else
            pt_db_temp_file_close(&t->temp_file);
    }
    return pt_db_ok(db) && begin_in_place(t, options->is_dry_run, deadline);
}

void pt_transaction_start_writeback(const pt_transaction *t)
{
#ifdef SYNC_FILE_RANGE_WRITE
    if (t->temp_file.fd >= 0)
        sync_file_range(t->temp_file.fd, 0, 0, SYNC_FILE_RANGE_WRITE);
#else
    (void)t;
#endif
}

/* mv and rsync give the name to another file, which pt_db_has_moved sees. cp overwrites our file.
 * That shows in the header, because a database that nobody is writing to is not in WAL mode. */
static bool is_replaced(pt_transaction *t)
{
    t->is_replaced |= pt_db_has_moved(t->db) || (t->uses_wal && !pt_db_file_uses_wal(t->db));
    return t->is_replaced;
}

bool pt_transaction_check_file(pt_transaction *t)
{
    if (!t->is_in_place || !is_replaced(t))
        return pt_db_ok(t->db);
    t->db->status = PT_OK;
    return pt_db_fail(t->db, PT_ERR_BUSY,
                      "another program moved or replaced the file during this run, "
                      "so nothing was changed; try again");
}

bool pt_transaction_commit(pt_transaction *t)
{
    pt_schema_end_change(t->db);
    if (pt_transaction_check_file(t))
        pt_sql_value(t->db, "COMMIT");
    return pt_transaction_check_file(t) &&
           (t->is_in_place || pt_db_temp_file_install(&t->temp_file, t->db, t->path.data));
}

/* A database can be opened in a read-only folder only with the rollback journal. If a reader
 * prevents the switch, that reader or the next writer makes it. */
static void leave_wal_mode(sqlite3 *handle)
{
    sqlite3_busy_timeout(handle, 0);
    sqlite3_exec(handle, "ROLLBACK", NULL, NULL, NULL);
    sqlite3_exec(handle, "PRAGMA wal_checkpoint(PASSIVE)", NULL, NULL, NULL);
    for (int waited = 0; waited < JOURNAL_CHANGE_TIMEOUT_MS; waited += PAUSE_MS) {
        if (sqlite3_exec(handle, "PRAGMA journal_mode = DELETE", NULL, NULL, NULL) != SQLITE_BUSY)
            break;
        sqlite3_sleep(PAUSE_MS);
    }
}

/* Our write-ahead log must never be applied to the file that has replaced ours. */
static void abandon_wal(pt_transaction *t)
{
    sqlite3_db_config(t->db->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    if (access(t->path.data, F_OK) == 0)
        pt_journals_remove(t->db, t->path.data);
}

void pt_transaction_end(pt_transaction *t)
{
    pt_db *db = t->db;
    pt_sql_finalize_all(db);
    if (t->uses_wal && is_replaced(t))
        abandon_wal(t);
    else if (t->is_in_place && pt_db_file_uses_wal(db) && !pt_db_has_moved(db))
        leave_wal_mode(db->handle);
    pt_db_close(db);
    pt_db_temp_file_close(&t->temp_file);
    pt_buffer_free(&t->path);
}
