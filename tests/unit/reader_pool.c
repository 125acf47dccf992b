/* The deadlines of the pool of database readers. tests/cli/serve.sh has the rest. */
#include "db_common.h"

#include "base/clock.h"
#include "db/reader_pool.h"
#include "db/sqlite.h"

static const char *paths[] = {"games.db"};
static pt_reader_pool *pool;

static void interrupts_late_search(void)
{
    static const char endless[] =
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n";
    pt_error error;
    pt_db_reader *reader = NULL;
    if (!EXPECT_INT(pt_reader_pool_borrow(pool, pt_now() + 0.05, &reader, &error), PT_OK))
        return;
    EXPECT_INT(sqlite3_exec(pt_db_handle(reader->dbs[0]), endless, NULL, NULL, NULL),
               SQLITE_INTERRUPT);
    EXPECT_INT(pt_reader_pool_return(pool, reader, PT_ERR_IO, &error), PT_ERR_BUSY);
}

static void limits_wait_for_reader(void)
{
    pt_error error;
    pt_db_reader *reader = NULL;
    pt_db_reader *second = NULL;
    if (!EXPECT_INT(pt_reader_pool_borrow(pool, pt_now() + 600, &reader, &error), PT_OK))
        return;
    EXPECT_INT(pt_reader_pool_borrow(pool, pt_now() + 0.05, &second, &error), PT_ERR_BUSY);
    EXPECT_INT(pt_db_game_count(reader->dbs[0]), 3);
    EXPECT_INT(pt_reader_pool_return(pool, reader, PT_OK, &error), PT_OK);
}

int main(void)
{
    enter_scratch_folder();
    pt_game *games = make_games(3, 1);
    if (change_database(paths[0], (db_run){.games = games, .count = 3}) != PT_OK ||
        pt_reader_pool_new((pt_strings){paths, 1}, 1, &pool, NULL) != PT_OK)
        abort();
    tap_run("the deadline interrupts a search", interrupts_late_search);
    tap_run("the wait for a free reader ends at the deadline, and the pool still works",
            limits_wait_for_reader);
    pt_reader_pool_free(pool);
    free_games(games, 3);
    leave_scratch_folder();
    return tap_finish();
}
