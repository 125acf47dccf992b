/* Writers that are killed, writes that fail, and readers beside a writer. */
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <sys/wait.h>

#include "db_common.h"

#include "base/hash.h"
#include "db/sqlite.h"

enum {
    OLD = 60,
    GAMES = 100
};

static pt_game *games;
static char old_database[PATH_MAX];
static const pt_db_options options = {.memory = 1 << 20, .threads = 1, .wait = 60};

/* Every change that SQLite makes to a file passes here first. */
static struct {
    int64_t left; /* changes before the fault; negative for none */
    bool kills, has_struck;
} fault = {.left = -1};

static int strike(void)
{
    if (fault.left < 0 || (fault.left > 0 && fault.left--))
        return 0;
    if (fault.kills)
        raise(SIGKILL);
    fault.has_struck = true;
    errno = ENOSPC;
    return -1;
}

/* A full disk fails writes alone, but a kill may come anywhere. */
static int strike_if_killing(void)
{
    return fault.kills ? strike() : 0;
}

static ssize_t faulty_pwrite(int fd, const void *bytes, size_t size, off_t offset)
{
    return strike() ? -1 : pwrite(fd, bytes, size, offset);
}

static int faulty_ftruncate(int fd, off_t size)
{
    return strike_if_killing() ? -1 : ftruncate(fd, size);
}

static int faulty_unlink(const char *path)
{
    return strike_if_killing() ? -1 : unlink(path);
}

static void install_faults(void)
{
    sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
    REQUIRE(vfs);
    vfs->xSetSystemCall(vfs, "pwrite", (sqlite3_syscall_ptr)faulty_pwrite);
    vfs->xSetSystemCall(vfs, "pwrite64", (sqlite3_syscall_ptr)faulty_pwrite);
    vfs->xSetSystemCall(vfs, "ftruncate", (sqlite3_syscall_ptr)faulty_ftruncate);
    vfs->xSetSystemCall(vfs, "unlink", (sqlite3_syscall_ptr)faulty_unlink);
    on_sync = strike_if_killing;
}

typedef struct task {
    const char *name;
    size_t games_before;
    db_run run;
    size_t games_after;
    int64_t stride; /* between the points that are tried */
} task;

static int64_t games_now(void)
{
    return access("games.db", F_OK) == 0 ? verified_games("games.db") : 0;
}

static void restore(const task *t)
{
    visit_files(true);
    db_run run = {.options = options, .games = games, .count = t->games_before};
    REQUIRE(!t->games_before || change_database("games.db", run) == PT_OK);
}

/* The next two return false once POINT is past the end of the run. */

static bool kill_at(const task *t, int64_t point)
{
    pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        fault.left = point;
        fault.kills = true;
        _exit(change_database("games.db", t->run) != PT_OK);
    }
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    int64_t count = games_now();
    EXPECT(count == (int64_t)t->games_after ||
           (WIFSIGNALED(status) && count == (int64_t)t->games_before));
    return WIFSIGNALED(status);
}

static bool fail_at(const task *t, int64_t point)
{
    fault.left = point;
    fault.has_struck = false;
    pt_status status = change_database("games.db", t->run);
    fault.left = -1;
    EXPECT(status == PT_OK || status == PT_ERR_IO);
    EXPECT_INT(games_now(), status == PT_OK ? t->games_after : t->games_before);
    EXPECT(visit_files(false) <= 1);
    return fault.has_struck;
}

static void try_all_points(const task *t, bool (*attempt)(const task *t, int64_t point))
{
    int64_t point = 0;
    for (bool goes_on = true; goes_on; point += point < 8 ? 1 : t->stride) {
        restore(t);
        goes_on = attempt(t, point);
        EXPECT_INT(change_database("games.db", t->run), PT_OK);
        EXPECT_INT(games_now(), t->games_after);
        EXPECT_INT(visit_files(false), 1);
    }
    EXPECT(point > 10);
}

static void suffer_faults(void)
{
    pt_selection *last = select_by(PT_BY_EXPRESSION, "id > 50", false);
    pt_selection *most = select_by(PT_BY_EXPRESSION, "id > 20", false);
    const task tasks[] = {
        {"building", 0, {.options = options, .games = games, .count = OLD}, OLD, 1},
        {"adding", OLD, {.options = options, .games = games + OLD, .count = GAMES - OLD}, GAMES, 1},
        {"deleting", OLD, {.options = options, .deleted = last}, 50, 5},
        {"deleting many", OLD, {.options = options, .deleted = most}, 20, 7},
        {"optimizing", OLD, {.options = options, .optimizes = true}, OLD, 7},
    };
    for (size_t i = 0; i < PT_COUNT(tasks); i++) {
        char sentence[100];
        try_all_points(&tasks[i], kill_at);
        snprintf(sentence, sizeof sentence, "%s is all or nothing, wherever it is killed",
                 tasks[i].name);
        tap_report(sentence);
        try_all_points(&tasks[i], fail_at);
        snprintf(sentence, sizeof sentence, "%s is all or nothing, whenever the disk fills",
                 tasks[i].name);
        tap_report(sentence);
    }
    pt_selection_free(last);
    pt_selection_free(most);
}

/* Returns a hash of all games with their ids, and of the totals of each game's third position. */
static uint64_t hash_of_answers(uint64_t *format)
{
    pt_db *db = NULL;
    pt_db_info info;
    REQUIRE(pt_db_open("games.db", &db, NULL) == PT_OK && pt_db_describe(db, &info, NULL) == PT_OK);
    *format = info.format;
    pt_db_encoder encoder = {0};
    pt_buffer answers = {0};
    pt_position_totals totals = {0};
    for (uint64_t id = 1; id <= info.last_id; id++) {
        pt_game *game = NULL;
        if (pt_db_load(db, id, PT_NEEDS_TREE, &game, NULL) != PT_OK)
            continue;
        pt_db_encode(&encoder, game, &answers);
        pt_position pos;
        pt_game_position(game, PT_MIN(game->plies, 2), &pos);
        pt_position_totals_clear(&totals);
        EXPECT_INT(pt_db_totals(db, &pos, NULL, &totals, NULL), PT_OK);
        const uint64_t numbers[] = {id, totals.count, totals.all.games, totals.all.white,
                                    totals.all.rating_sum};
        pt_buffer_add(&answers, numbers, sizeof numbers);
    }
    uint64_t hash = pt_hash(pt_buffer_text(&answers), 0);
    pt_position_totals_free(&totals);
    pt_buffer_free(&answers);
    pt_db_encoder_free(&encoder);
    pt_db_close(db);
    return hash;
}

static void copy_format_1(void)
{
    visit_files(true);
    FILE *from = fopen(old_database, "rb");
    FILE *to = fopen("games.db", "wb");
    REQUIRE(from && to);
    char bytes[4096];
    for (size_t size = sizeof bytes; size == sizeof bytes;) {
        size = fread(bytes, 1, sizeof bytes, from);
        REQUIRE(fwrite(bytes, 1, size, to) == size);
    }
    REQUIRE(fclose(from) == 0 && fclose(to) == 0);
}

static void upgrades_wherever_killed(void)
{
    uint64_t format = 0;
    copy_format_1();
    uint64_t expected = hash_of_answers(&format);
    size_t count = (size_t)games_now();
    const task upgrade = {.games_before = count, .run.options = options, .games_after = count};
    size_t outcomes[PT_DB_FORMAT + 1] = {0};
    bool was_killed = true;
    for (int64_t point = 0; was_killed; point++) {
        copy_format_1();
        was_killed = kill_at(&upgrade, point);
        EXPECT(hash_of_answers(&format) == expected);
        REQUIRE(format < PT_COUNT(outcomes));
        outcomes[format]++;
    }
    EXPECT(format == PT_DB_FORMAT && outcomes[1] > 10 && outcomes[PT_DB_FORMAT] > 10);
}

/* Counts by a search, which must agree with the count of the same snapshot. -1 if it does not. */
static int64_t games_seen(pt_db *db)
{
    pt_db_search *search = NULL;
    uint64_t count = 0;
    pt_status status = pt_db_search_new(db, NULL, NULL, &search, NULL);
    for (pt_db_hit hit;
         status == PT_OK && (status = pt_db_search_next(search, &hit, NULL)) == PT_OK;)
        count++;
    pt_db_search_free(search);
    return status == PT_END && count == pt_db_game_count(db) ? (int64_t)count : -1;
}

static void keeps_snapshot(void)
{
    restore(&(task){.games_before = OLD});
    pt_db *db = NULL;
    pt_db_writer *writer = NULL;
    pt_db_changes changes;
    REQUIRE(pt_db_open("games.db", &db, NULL) == PT_OK);
    EXPECT_INT(games_seen(db), OLD);
    REQUIRE(pt_db_writer_open("games.db", false, &options, &writer, NULL) == PT_OK);
    EXPECT_INT(feed_writer(writer, games + OLD, GAMES - OLD), PT_OK);
    REQUIRE(pt_db_begin(db, NULL) == PT_OK);
    EXPECT_INT(pt_db_writer_commit(writer, &changes, NULL), PT_OK);
    EXPECT_INT(games_seen(db), OLD);
    pt_db_end(db);
    EXPECT_INT(games_seen(db), GAMES);
    pt_db_close(db);
    pt_db_writer_close(writer);
    EXPECT_INT(visit_files(false), 1);
}

static void refuses_second_writer(void)
{
    visit_files(true);
    for (size_t count = 0; count < 2; count++) {
        pt_db_writer *writer = NULL;
        pt_db_changes changes;
        REQUIRE(pt_db_writer_open("games.db", true, &options, &writer, NULL) == PT_OK);
        EXPECT_INT(feed_writer(writer, games + count, 1), PT_OK);
        EXPECT_INT(change_database("games.db", (db_run){.games = games + 9, .count = 1}),
                   PT_ERR_BUSY);
        EXPECT_INT(pt_db_writer_commit(writer, &changes, NULL), PT_OK);
        pt_db_writer_close(writer);
        EXPECT_INT(games_now(), count + 1);
    }
}

static void reads_beside_writers(void)
{
    enum {
        WRITERS = 2,
        STEP = 5
    };
    restore(&(task){.games_before = OLD});
    for (size_t i = 0; i < WRITERS; i++) {
        pid_t child = fork();
        REQUIRE(child >= 0);
        bool failed = false;
        for (size_t at = OLD + i * STEP; child == 0 && at < GAMES; at += (size_t)WRITERS * STEP)
            failed |=
                change_database("games.db",
                                (db_run){.options = options, .games = games + at, .count = STEP}) !=
                PT_OK;
        if (child == 0)
            _exit(failed);
    }
    int64_t before = OLD;
    for (size_t running = WRITERS; running;) {
        int64_t count = verified_games("games.db");
        EXPECT(count >= before && count % STEP == 0);
        before = count;
        int status = 0;
        if (waitpid(-1, &status, WNOHANG) > 0) {
            EXPECT_INT(status, 0);
            running--;
        }
        usleep(2000);
    }
    EXPECT_INT(games_now(), GAMES);
}

int main(void)
{
    games = make_games(GAMES, 1834);
    REQUIRE(realpath(tap_fixture("db/format-1.db"), old_database));
    enter_scratch_folder();
    install_faults();
    suffer_faults();
    tap_run("format 1 keeps its games and answers, wherever its upgrade is killed",
            upgrades_wherever_killed);
    tap_run("a reader keeps its snapshot while a writer commits", keeps_snapshot);
    tap_run("a second writer is told, of a new database and of an old one", refuses_second_writer);
    tap_run("beside writers who take turns, a reader sees only whole runs", reads_beside_writers);
    leave_scratch_folder();
    free_games(games, GAMES);
    return tap_finish();
}
