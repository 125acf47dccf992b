/* Format checks, read transactions and loading a game by id. Files are opened in db_file.c, and
 * searches are in search.c. */
#include "db/db.h"

#include <stdlib.h>

#include "base/assert.h"
#include "db/row_scan.h"
#include "db/stored_format.h"
#include "db/tag_index.h"

static bool fail_as_foreign(pt_db *db)
{
    return pt_db_fail(db, PT_ERR_FORMAT, "is an SQLite file, but not a partie database");
}

/* The .dump command of the sqlite3 shell leaves both numbers out, so zeros are accepted here.
 * pt_db_check_handle then looks for our tables. */
bool pt_db_check_format(pt_db *db, uint64_t application, uint64_t format)
{
    if (application != PT_DB_APPLICATION_ID && (application != 0 || format > PT_DB_FORMAT))
        return fail_as_foreign(db);
    if (format > PT_DB_FORMAT)
        return pt_db_fail(
            db, PT_ERR_FORMAT,
            "has format %ju, but this partie reads only formats up to %d; install a newer partie",
            (uintmax_t)format, PT_DB_FORMAT);
    return true;
}

/* The columns of pt_state that are read here tell how the games are stored, so DB keeps them. */
uint64_t pt_db_read_format(pt_db *db, pt_statement *state)
{
    uint64_t format = pt_sql_optional_number(state, 3);
    pt_db_check_format(db, PT_DB_APPLICATION_ID, format);
    db->is_packed = format >= 3 && pt_sql_optional_number(state, 5);
    return db->format = PT_MAX(format, 1);
}

bool pt_db_check_handle(pt_db *db)
{
    static const char has_our_tables[] =
        "SELECT count(*) = 3 FROM main.sqlite_master WHERE type IN ('table', 'view') "
        "AND name IN ('pt_state', 'pt_game', 'pt_segment')";

    /* The first statement stays open during the others, so that the file is locked only once. */
    pt_statement *application = pt_sql(db, "PRAGMA main.application_id");
    if (pt_sql_step(application)) {
        uint64_t format = pt_sql_value(db, "PRAGMA main.user_version");
        uint64_t id = pt_sql_number(application, 0);
        if (pt_db_check_format(db, id, format) && !(id && format) &&
            !pt_sql_value(db, has_our_tables))
            fail_as_foreign(db);
    }
    pt_sql_release(application);
    return pt_db_ok(db);
}

pt_status pt_db_finish_open(pt_db **db, pt_error *error)
{
    pt_status status = *db ? pt_db_take_status(*db, error) : pt_fail_memory(error);
    if (status != PT_OK) {
        pt_db_close(*db);
        *db = NULL;
    }
    return status;
}

pt_status pt_db_from_handle(struct sqlite3 *handle, pt_db **db, pt_error *error)
{
    *db = pt_db_new(pt_sql_file_name(handle));
    if (*db) {
        (*db)->handle = handle;
        pt_db_check_handle(*db);
    }
    return pt_db_finish_open(db, error);
}

static void forget_matches(pt_db *db)
{
    if (db->cached_matches)
        pt_tag_matches_free(db->cached_matches);
    free(db->cached_matches);
    db->cached_matches = NULL;
}

void pt_db_cache_rejected(pt_db *db, const pt_selection *selection)
{
    db->cached_selection = selection;
    db->rejected.size = 0;
    forget_matches(db);
}

void pt_db_close(pt_db *db)
{
    if (!db)
        return;
    pt_sql_finalize_all(db);
    if (db->close)
        db->close(db);
    if (db->loader)
        pt_loader_free(db->loader);
    free(db->loader);
    pt_buffer_free(&db->rejected);
    pt_buffer_free(&db->rating_bounds);
    forget_matches(db);
    pt_dictionary_forget(db);
    free(db->segments);
    free(db->name);
    free(db);
}

struct sqlite3 *pt_db_handle(const pt_db *db)
{
    return db->handle;
}

const char *pt_db_name(const pt_db *db)
{
    return db->name;
}

uint64_t pt_db_game_count(const pt_db *db)
{
    return db->games;
}

bool pt_db_is_stale(const pt_db *db)
{
    return db->is_stale;
}

static bool add_segment(pt_db *db, pt_statement *row)
{
    uint64_t key_bits = pt_sql_number(row, 4);
    pt_segment segment = {pt_sql_number(row, 0), pt_sql_number(row, 1),
                          pt_sql_number(row, 2), pt_sql_number(row, 3),
                          (unsigned)key_bits,    pt_sql_optional_number(row, 6)};
    uint64_t before = db->segment_count ? db->segments[db->segment_count - 1].last_game : 0;
    if (segment.id > PT_DB_MAX_SEGMENT_ID || segment.first_game <= before ||
        segment.last_game > db->last_id || segment.last_game < segment.first_game ||
        segment.last_game - segment.first_game >= PT_DB_MAX_SPAN || key_bits < PT_DB_MIN_KEY_BITS ||
        key_bits > PT_DB_MAX_KEY_BITS)
        return PT_DB_DAMAGED(db, "index segment %ju is invalid", (uintmax_t)segment.id);
    if (!PT_RESERVE(db->segments, db->segment_capacity, db->segment_count + 1))
        return pt_db_no_memory(db);
    db->segments[db->segment_count++] = segment;
    return true;
}

/* Reads the list of segments. Returns the number of games in them. */
static uint64_t read_segments(pt_db *db)
{
    uint64_t games = 0;
    db->segment_count = 0;
    pt_statement *row = pt_sql(db, "SELECT * FROM pt_segment ORDER BY first_game");
    while (pt_sql_step(row) && add_segment(db, row))
        games += pt_sql_number(row, 3);
    pt_sql_release(row);
    return games;
}

/* A stale pt_state cannot be trusted, so the games are counted in their own table. */
static void count_rows(pt_db *db)
{
    db->games = pt_sql_value(db, "SELECT count(*) FROM pt_game WHERE id > 0");
    uint64_t greatest = pt_sql_value(db, "SELECT max(id) FROM pt_game WHERE id > 0");
    db->last_id = PT_MAX(db->last_id, greatest);
    db->data_version = pt_sql_value(db, "PRAGMA main.data_version");
    db->rejected.size = db->rating_bounds.size = 0;
}

/* Reads pt_state and, if that has changed, the segments. Returns the statement unfinished, so that
 * the caller can hold the read lock with it. */
static pt_statement *read_state(pt_db *db)
{
    pt_statement *state = pt_sql(db, "SELECT * FROM pt_state");
    if (!pt_sql_step(state) || pt_sql_number(state, 2) > INT64_MAX / 2) {
        PT_DB_DAMAGED(db, "its table pt_state cannot be read");
        return state;
    }
    uint64_t generation = pt_sql_number(state, 0);
    if (db->is_stale ? db->data_version == pt_sql_value(db, "PRAGMA main.data_version")
                     : generation && generation == db->generation)
        return state;
    db->games = pt_sql_number(state, 1);
    db->last_id = pt_sql_number(state, 2);
    pt_db_read_format(db, state);
    pt_dictionary_forget(db);
    if (db->edit_runs != pt_sql_optional_number(state, 4))
        db->rejected.size = db->rating_bounds.size = 0;
    db->edit_runs = pt_sql_optional_number(state, 4);
    forget_matches(db);
    bool is_stale = read_segments(db) != db->games || generation == 0;
    if (is_stale)
        count_rows(db);
    db->is_stale = is_stale && pt_db_ok(db);
    db->generation = pt_db_ok(db) && !is_stale ? generation : 0;
    return state;
}

void pt_db_lock(pt_db *db)
{
    db->snapshot = read_state(db);
}

void pt_db_unlock(pt_db *db)
{
    pt_sql_release(db->snapshot);
    db->snapshot = NULL;
}

bool pt_db_refresh(pt_db *db)
{
    db->generation = 0;
    db->is_stale = false;
    pt_sql_release(read_state(db));
    return pt_db_ok(db);
}

pt_status pt_db_begin(pt_db *db, pt_error *error)
{
    if (db->snapshot_users++ == 0)
        pt_db_lock(db);
    if (!pt_db_ok(db))
        pt_db_end(db);
    return pt_db_take_status(db, error);
}

void pt_db_end(pt_db *db)
{
    PT_ASSERT(db->snapshot_users > 0);
    if (--db->snapshot_users == 0)
        pt_db_unlock(db);
}

/* Outside a read transaction, a load reads only the state that it needs, because an SQL function
 * does this for every row. Returns the statement that holds the read lock. */
static pt_statement *lock_for_load(pt_db *db)
{
    pt_statement *state = pt_sql(db, "SELECT * FROM pt_state");
    if (!pt_sql_step(state))
        return state;
    pt_db_read_format(db, state);
    uint64_t generation = pt_sql_number(state, 0);
    if (generation != db->load_generation)
        pt_dictionary_forget(db);
    db->load_generation = generation;
    return state;
}

pt_status pt_db_load(pt_db *db, uint64_t id, pt_needs needs, pt_game **game, pt_error *error)
{
    if (!db->loader && !(db->loader = calloc(1, sizeof *db->loader)))
        return pt_fail_memory(error);
    pt_statement *lock = db->snapshot ? NULL : lock_for_load(db);
    pt_row_scan rows = {.db = db};
    bool found = pt_row_scan_find(&rows, id);
    if (found) {
        pt_loader_open(db->loader, &rows.row, db->name);
        pt_loader_need(db->loader, needs, db);
    }
    pt_row_scan_release(&rows);
    pt_sql_release(lock);
    *game = &db->loader->reader.game;
    return found || !pt_db_ok(db) ? pt_db_take_status(db, error) : PT_END;
}
