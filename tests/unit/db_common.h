/* A set of seeded games, and databases of them in a scratch folder. */
#ifndef TESTS_DB_COMMON_H
#define TESTS_DB_COMMON_H

#include <dirent.h>
#include <unistd.h>

#include "random_game.h"

#include "db/write/encode_game.h"
#include "db/write/verify.h"
#include "db/write/writer.h"

/* These tests need nothing to reach the disk, and waiting for it would be most of their time. */
static int (*on_sync)(void);

__attribute__((visibility("default"))) int fsync(int fd)
{
    (void)fd;
    return on_sync ? on_sync() : 0;
}

__attribute__((visibility("default"))) int fdatasync(int fildes)
{
    return fsync(fildes);
}

static char scratch_folder[4096];

static inline void enter_scratch_folder(void)
{
    const char *parent = getenv("TMPDIR");
    snprintf(scratch_folder, sizeof scratch_folder, "%s/partie-db.XXXXXX",
             parent ? parent : "/tmp");
    REQUIRE(mkdtemp(scratch_folder) && chdir(scratch_folder) == 0);
}

/* Returns how many files the folder has, or had. */
static inline size_t visit_files(bool removes)
{
    size_t count = 0;
    DIR *folder = opendir(".");
    REQUIRE(folder);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        count += entry->d_name[0] != '.';
        REQUIRE(!removes || entry->d_name[0] == '.' || unlink(entry->d_name) == 0);
    }
    closedir(folder);
    return count;
}

static inline void leave_scratch_folder(void)
{
    visit_files(true);
    REQUIRE(chdir("/") == 0 && rmdir(scratch_folder) == 0);
}

static inline void set_tag_among(pt_game *game, const char *name, const char *values,
                                 uint64_t *seed)
{
    pt_text value = {0};
    pt_text rest = pt_text_of(values);
    for (size_t skips = 1 + tap_below(seed, 5); skips; skips--)
        REQUIRE(pt_text_split(&rest, '|', &value));
    pt_game_set_tag(game, pt_text_of(name), value);
}

/* Its first moves are among very few, so that games meet, transpose and repeat positions. */
static inline void narrow_game(pt_game *game, uint64_t *seed)
{
    pt_game_clear(game);
    random_start(game, seed);
    pt_position pos = game->start;
    for (size_t plies = tap_below(seed, 70); game->plies < plies;) {
        pt_move_list list;
        if (game->plies < 8)
            pt_legal_moves_between(&pos, UINT64_C(0x4010604040601040), PT_ALL_SQUARES, &list);
        if (game->plies >= 8 || list.count == 0)
            pt_legal_moves(&pos, &list);
        if (list.count == 0)
            break;
        size_t choices = game->plies < 8 ? PT_MIN(list.count, 3) : list.count;
        pt_move move = list.moves[tap_below(seed, choices)];
        if (tap_below(seed, 100) == 0 && !pt_checkers(&pos))
            move = PT_NULL_MOVE;
        pt_game_add_move(game, move);
        pt_play(&pos, move);
    }
    game->result = (pt_result)tap_below(seed, 4);
}

/* No two are the same. */
static inline pt_game *make_games(size_t count, uint64_t seed)
{
    pt_game *games = calloc(count, sizeof *games);
    REQUIRE(games);
    for (size_t i = 0; i < count; i++) {
        pt_game *game = &games[i];
        (i % 8 ? narrow_game : random_game)(game, &seed);
        set_tag_among(game, "White", "Tal, M|Anand|Réti|?|Keres", &seed);
        set_tag_among(game, "Black", "Tal, M|Anand||Euwe|Keres", &seed);
        set_tag_among(game, "WhiteElo", "2700|2450|?|0|02300", &seed);
        set_tag_among(game, "BlackElo", "2650|2510||1800|-", &seed);
        set_tag_among(game, "Date", "1960.03.15|2015.??.??|????.??.??|1999.12.31|2021", &seed);
        set_tag_among(game, "Result", "1-0|0-1|1/2-1/2|*|+/-", &seed);
        char number[24];
        snprintf(number, sizeof number, "%zu", i);
        pt_game_set_tag(game, PT_TEXT("Serial"), pt_game_copy_text(game, pt_text_of(number)));
        REQUIRE(!game->failed);
    }
    return games;
}

static inline void free_games(pt_game *games, size_t count)
{
    for (size_t i = 0; i < count; i++)
        pt_game_free(&games[i]);
    free(games);
}

static inline pt_status feed_writer(pt_db_writer *writer, const pt_game *games, size_t count)
{
    pt_db_encoder encoder = {0};
    pt_buffer encoded = {0};
    pt_status status = PT_OK;
    for (size_t i = 0; i < count && status == PT_OK; i++) {
        encoded.size = 0;
        pt_db_encode(&encoder, &games[i], &encoded);
        REQUIRE(!encoded.failed);
        status = pt_db_writer_add(writer, pt_buffer_text(&encoded), NULL);
    }
    pt_db_encoder_free(&encoder);
    pt_buffer_free(&encoded);
    return status;
}

/* One run of a writer. Each part is done only if it is given. */
typedef struct db_run {
    pt_db_options options;
    const pt_game *games;
    size_t count;
    const pt_selection *deleted;
    bool optimizes;
} db_run;

static inline pt_status change_database(const char *path, db_run run)
{
    pt_db_writer *writer = NULL;
    pt_db_changes changes;
    pt_status status = pt_db_writer_open(path, true, &run.options, &writer, NULL);
    if (status == PT_OK)
        status = feed_writer(writer, run.games, run.count);
    if (status == PT_OK && run.deleted)
        status = pt_db_writer_delete(writer, run.deleted, NULL);
    if (status == PT_OK && run.optimizes)
        status = pt_db_writer_optimize(writer, NULL);
    if (status == PT_OK)
        status = pt_db_writer_commit(writer, &changes, NULL);
    if (status == PT_OK && run.optimizes)
        (void)pt_db_writer_vacuum(writer, NULL); /* a failure leaves what was committed */
    pt_db_writer_close(writer);
    return status;
}

/* The number of games, or -1 if the database is damaged. */
static inline int64_t verified_games(const char *path)
{
    const pt_db_options options = {.memory = 8 << 20, .threads = 1};
    pt_db *db = NULL;
    pt_error error;
    bool is_valid =
        pt_db_open(path, &db, &error) == PT_OK && pt_db_verify(db, &options, &error) == PT_OK;
    int64_t games = is_valid ? (int64_t)pt_db_game_count(db) : -1;
    if (!is_valid)
        tap_note("%s", error.message);
    pt_db_close(db);
    return games;
}

static inline pt_selection *select_by(pt_criterion criterion, const char *value, bool either_color)
{
    pt_selection *selection = pt_selection_new(
        &(pt_selection_options){.either_color = either_color, .last_ply = PT_MAX_PLIES});
    REQUIRE(selection && pt_selection_add(selection, criterion, pt_text_of(value), NULL) == PT_OK);
    return selection;
}

#endif
