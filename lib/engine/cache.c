#include "engine/cache.h"

#include <pthread.h>
#include <sqlite3.h>
#include <stdlib.h>

#include "base/clock.h"

/* "PTec" in ASCII. */
#define CACHE_ID "1347708259"

enum {
    BUSY_SECONDS = 60
};

struct pt_engine_cache {
    const char *path;
    pthread_mutex_t lock;
    sqlite3 *db;
    sqlite3_stmt *find, *store;
};

static const char cache_schema[] =
    "BEGIN IMMEDIATE;"
    "PRAGMA application_id = " CACHE_ID ";"
    "CREATE TABLE IF NOT EXISTS engines (id INTEGER PRIMARY KEY, description TEXT NOT NULL UNIQUE);"
    "CREATE TABLE IF NOT EXISTS searches (engine INTEGER NOT NULL REFERENCES engines,"
    " request TEXT NOT NULL, answer TEXT NOT NULL, PRIMARY KEY (engine, request)) WITHOUT ROWID;"
    "COMMIT";

static pt_status fail_cache(const pt_engine_cache *cache, pt_error *error)
{
    return pt_fail(error, PT_ERR_IO, "%s: cannot use the cache: %s", cache->path,
                   sqlite3_errmsg(cache->db));
}

static void bind_text(sqlite3_stmt *statement, int parameter, pt_text text)
{
    sqlite3_bind_text64(statement, parameter, text.data, text.size, SQLITE_STATIC, SQLITE_UTF8);
}

/* Runs SQL, which gives one number, and which may have TEXT as its parameter. */
static bool query_number(sqlite3 *db, const char *sql, pt_text text, sqlite3_int64 *number)
{
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(db, sql, -1, &statement, NULL) != SQLITE_OK)
        return false;
    if (text.size)
        bind_text(statement, 1, text);
    if (sqlite3_step(statement) == SQLITE_ROW)
        *number = sqlite3_column_int64(statement, 0);
    return sqlite3_finalize(statement) == SQLITE_OK;
}

/* With a write-ahead log, a commit need not wait for the disk. SQLite does not wait for other
 * processes while it changes the mode, so we try again. */
static bool use_write_ahead_log(sqlite3 *db)
{
    const char *sql = "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL";
    double deadline = pt_now() + BUSY_SECONDS;
    int result = SQLITE_OK;
    while ((result = sqlite3_exec(db, sql, NULL, NULL, NULL)) == SQLITE_BUSY && pt_now() < deadline)
        sqlite3_sleep(10);
    return result == SQLITE_OK;
}

static pt_status set_up_cache(pt_engine_cache *cache, pt_text engine, pt_error *error)
{
    sqlite3_int64 is_ours = 0;
    sqlite3_int64 id = 0;
    if (sqlite3_open(cache->path, &cache->db) != SQLITE_OK ||
        sqlite3_busy_timeout(cache->db, BUSY_SECONDS * 1000) != SQLITE_OK ||
        !query_number(cache->db,
                      "SELECT application_id = " CACHE_ID " OR NOT EXISTS (SELECT * FROM "
                      "sqlite_schema) FROM pragma_application_id",
                      PT_TEXT(""), &is_ours))
        return fail_cache(cache, error);
    if (!is_ours)
        return pt_fail(error, PT_ERR_IO, "%s: is another kind of database, and not a cache",
                       cache->path);
    if (!use_write_ahead_log(cache->db) ||
        sqlite3_exec(cache->db, cache_schema, NULL, NULL, NULL) != SQLITE_OK ||
        !query_number(cache->db,
                      "INSERT INTO engines (description) VALUES (?1) ON CONFLICT (description) "
                      "DO UPDATE SET description = ?1 RETURNING id",
                      engine, &id) ||
        sqlite3_prepare_v2(cache->db,
                           "SELECT answer FROM searches WHERE engine = ? AND request = ?", -1,
                           &cache->find, NULL) != SQLITE_OK ||
        sqlite3_prepare_v2(cache->db, "REPLACE INTO searches VALUES (?, ?, ?)", -1, &cache->store,
                           NULL) != SQLITE_OK)
        return fail_cache(cache, error);
    sqlite3_bind_int64(cache->find, 1, id);
    sqlite3_bind_int64(cache->store, 1, id);
    return PT_OK;
}

pt_status pt_engine_cache_open(const char *path, pt_text engine, pt_engine_cache **cache,
                               pt_error *error)
{
    pt_engine_cache *made = malloc(sizeof *made);
    if (!made)
        return pt_fail_memory(error);
    *made = (pt_engine_cache){.path = path, .lock = PTHREAD_MUTEX_INITIALIZER};
    pt_status status = set_up_cache(made, engine, error);
    if (status == PT_OK)
        *cache = made;
    else
        pt_engine_cache_close(made);
    return status;
}

pt_status pt_engine_cache_find(pt_engine_cache *cache, pt_text request, pt_buffer *answer,
                               pt_error *error)
{
    pthread_mutex_lock(&cache->lock);
    bind_text(cache->find, 2, request);
    if (sqlite3_step(cache->find) == SQLITE_ROW) {
        const void *bytes = sqlite3_column_blob(cache->find, 0);
        pt_buffer_add(answer, bytes, (size_t)sqlite3_column_bytes(cache->find, 0));
    }
    pt_status status = sqlite3_reset(cache->find) == SQLITE_OK ? PT_OK : fail_cache(cache, error);
    pthread_mutex_unlock(&cache->lock);
    return status;
}

pt_status pt_engine_cache_store(pt_engine_cache *cache, pt_text request, pt_text answer,
                                pt_error *error)
{
    pthread_mutex_lock(&cache->lock);
    bind_text(cache->store, 2, request);
    bind_text(cache->store, 3, answer);
    sqlite3_step(cache->store);
    pt_status status = sqlite3_reset(cache->store) == SQLITE_OK ? PT_OK : fail_cache(cache, error);
    pthread_mutex_unlock(&cache->lock);
    return status;
}

void pt_engine_cache_close(pt_engine_cache *cache)
{
    if (!cache)
        return;
    sqlite3_finalize(cache->find);
    sqlite3_finalize(cache->store);
    sqlite3_close(cache->db);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}
