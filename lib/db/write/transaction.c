#include "db/write/transaction.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "db/sqlite.h"
#include "db/write/schema.h"

enum {
    PAUSE_MS = 20,
    PATIENCE_MS = 500 /* with readers, while the journal changes its kind */
};

static bool fail_system(pt_db *db, const char *action)
{
    pt_error error;
    return pt_db_keep(db, pt_fail_system(&error, errno, action, db->name), &error);
}

/* False, with the database failed, once DEADLINE has passed. */
static bool pause_for(pt_db *db, const char *whom, double deadline)
{
    if (pt_now() >= deadline)
        return pt_db_fail(db, PT_ERR_BUSY, "another process is %s it; try again, or give --wait",
                          whom);
    nanosleep(&(struct timespec){.tv_nsec = PAUSE_MS * 1000000L}, NULL);
    return true;
}

static bool run_when_free(pt_db *db, const char *sql, const char *whom, double deadline)
{
    while (pt_db_ok(db)) {
        pt_sql_value(db, sql);
        if (db->status != PT_ERR_BUSY)
            break;
        db->status = PT_OK;
        pause_for(db, whom, deadline);
    }
    return pt_db_ok(db);
}

/* With a write-ahead log, readers go on while the transaction grows. */
static bool begin_in_place(pt_transaction *t, double deadline)
{
    pt_db *db = t->db;
    if (!pt_db_connect(db, db->name, false))
        return false;
    if (sqlite3_db_readonly(db->handle, "main")) {
        errno = EACCES;
        return fail_system(db, "write");
    }
    sqlite3_busy_timeout(db->handle, PATIENCE_MS);
    t->uses_log = run_when_free(db, "PRAGMA journal_mode = WAL", "reading", deadline);
    run_when_free(db, "BEGIN IMMEDIATE", "writing to", deadline);

    /* The last writer may have just taken the log away again. Then a commit waits for readers. */
    sqlite3_busy_timeout(db->handle, PT_DB_PATIENCE_MS);
    return pt_db_ok(db);
}

/* An empty file, as mktemp makes it, may be replaced. */
static bool is_vacant(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 ? S_ISREG(info.st_mode) && info.st_size == 0 : errno == ENOENT;
}

static void drop_draft(pt_transaction *t)
{
    unlink(t->draft_path.data);
    close(t->draft);
    t->draft = -1;
}

/* The draft has a fixed name, so that one which a killed run left is used again. Its lock keeps
 * out a second writer, who must then see whether the file still has that name. */
static bool try_to_lock_draft(pt_transaction *t)
{
    int draft = open(t->draft_path.data, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (draft < 0)
        return fail_system(t->db, "create");
    struct stat opened;
    struct stat named;
    if (flock(draft, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK)
            fail_system(t->db, "lock");
    } else if (fstat(draft, &opened) == 0 && stat(t->draft_path.data, &named) == 0 &&
               opened.st_ino == named.st_ino) {
        t->draft = draft;
        return true;
    }
    close(draft);
    return false;
}

static bool begin_draft(pt_transaction *t)
{
    pt_db *db = t->db;
    struct stat empty;
    if (ftruncate(t->draft, 0) != 0 ||
        (stat(t->path.data, &empty) == 0 && fchmod(t->draft, empty.st_mode & 0777) != 0))
        return fail_system(db, "create");
    pt_db_connect(db, t->draft_path.data, true);
    /* SQLite writes each page by itself. Larger ones gain little more, and slow the queries. */
    pt_sql_value(db, "PRAGMA page_size = 16384");
    pt_sql_value(db, "PRAGMA journal_mode = MEMORY");
    pt_sql_value(db, "PRAGMA synchronous = OFF");
    pt_sql_value(db, "BEGIN");
    return pt_schema_create(db);
}

static bool name_files(pt_transaction *t)
{
    char *real = realpath(t->db->name, NULL);
    pt_buffer_add_string(&t->path, real ? real : t->db->name);
    free(real);
    pt_buffer_printf(&t->draft_path, "%s-draft", pt_buffer_string(&t->path));
    pt_buffer_string(&t->draft_path);
    return !(t->path.failed || t->draft_path.failed) || pt_db_no_memory(t->db);
}

bool pt_transaction_begin(pt_transaction *transaction, pt_db *db, bool may_create, unsigned wait)
{
    pt_transaction *t = transaction;
    *t = (pt_transaction){.db = db, .draft = -1};
    double deadline = pt_now() + wait;
    name_files(t);
    while (pt_db_ok(db) && may_create && t->path.size && is_vacant(t->path.data)) {
        if (!try_to_lock_draft(t))
            pause_for(db, "writing to", deadline);
        else if (is_vacant(t->path.data))
            return begin_draft(t);
        else
            drop_draft(t);
    }
    return pt_db_ok(db) && begin_in_place(t, deadline);
}

void pt_transaction_hasten(const pt_transaction *transaction)
{
#ifdef SYNC_FILE_RANGE_WRITE
    if (transaction->draft >= 0)
        sync_file_range(transaction->draft, 0, 0, SYNC_FILE_RANGE_WRITE);
#else
    (void)transaction;
#endif
}

/* SQLite would apply the journal of a deleted database to the new one of its name. */
static bool remove_stale_journals(pt_transaction *t)
{
    static const char *const suffixes[] = {"-journal", "-wal", "-shm"};
    pt_buffer name = {0};
    for (size_t i = 0; i < PT_COUNT(suffixes); i++) {
        name.size = 0;
        pt_buffer_printf(&name, "%s%s", t->path.data, suffixes[i]);
        if (unlink(pt_buffer_string(&name)) != 0 && errno != ENOENT && errno != ENAMETOOLONG)
            fail_system(t->db, "remove an old journal");
    }
    if (name.failed)
        pt_db_no_memory(t->db);
    pt_buffer_free(&name);
    return pt_db_ok(t->db);
}

/* The database is in place by now, so a failure here must not count as one of the run. */
static void sync_folder(char *path)
{
    char *slash = strrchr(path, '/');
    if (slash)
        slash[1] = '\0';
    int folder = open(slash ? path : ".", O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static bool put_draft_in_place(pt_transaction *t)
{
    if (fsync(t->draft) != 0)
        return fail_system(t->db, "write");
    if (!is_vacant(t->path.data))
        return pt_db_fail(t->db, PT_ERR_BUSY, "another process has made this file meanwhile");
    if (!remove_stale_journals(t))
        return false;
    if (rename(t->draft_path.data, t->path.data) != 0)
        return fail_system(t->db, "create");
    close(t->draft);
    t->draft = -1;
    sync_folder(t->draft_path.data);
    return true;
}

bool pt_transaction_commit(pt_transaction *transaction)
{
    pt_sql_value(transaction->db, "COMMIT");
    return pt_db_ok(transaction->db) && (transaction->draft < 0 || put_draft_in_place(transaction));
}

void pt_transaction_end(pt_transaction *transaction)
{
    pt_db *db = transaction->db;
    pt_sql_forget_all(db);
    if (transaction->uses_log) {
        /* Only with the rollback journal does the file open from a read-only folder. A reader may
         * prevent the change, which the next writer then makes. */
        sqlite3_busy_timeout(db->handle, 0);
        sqlite3_exec(db->handle, "ROLLBACK", NULL, NULL, NULL);
        sqlite3_exec(db->handle, "PRAGMA wal_checkpoint(PASSIVE)", NULL, NULL, NULL);
        for (int waited = 0; waited < PATIENCE_MS; waited += PAUSE_MS) {
            if (sqlite3_exec(db->handle, "PRAGMA journal_mode = DELETE", NULL, NULL, NULL) !=
                SQLITE_BUSY)
                break;
            sqlite3_sleep(PAUSE_MS);
        }
    }
    pt_db_close(db);
    if (transaction->draft >= 0)
        drop_draft(transaction);
    pt_buffer_free(&transaction->path);
    pt_buffer_free(&transaction->draft_path);
}
