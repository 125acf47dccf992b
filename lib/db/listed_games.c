/* The merge needs no heap. It takes a window of ids at a time, and each list marks its games there.
 */
#include "db/listed_games.h"

#include <stdlib.h>

#include "db/edits.h"
#include "db/move_lists.h"
#include "rules/moves.h"

enum {
    WINDOW_IDS = 4096,
    GAMES_PER_READ = 128
};

typedef struct list_reader {
    pt_move_lists list; /* a copy of the cursor, which shares its memory */
    pt_move move;
    size_t next, count;
    uint32_t games[GAMES_PER_READ];
} list_reader;

struct pt_listed_games {
    pt_segment segment;
    pt_move_lists lists;
    list_reader *readers;
    size_t reader_count, reader_capacity;
    pt_id_set edited; /* only if the segment has edits */

    uint64_t start, end; /* of the window, as offsets from the segment's first id */
    pt_bitboard has_game[WINDOW_IDS / 64];
    pt_move moves[WINDOW_IDS];
};

static bool open_readers(pt_listed_games *games, pt_db *db)
{
    for (pt_move move = PT_NO_MOVE; pt_move_lists_next_move(&games->lists, &move);) {
        if (games->reader_count == PT_MAX_MOVES)
            return PT_DB_DAMAGED(db, "a position has too many lists of moves");
        if (!PT_RESERVE(games->readers, games->reader_capacity, games->reader_count + 1))
            return pt_db_no_memory(db);
        games->readers[games->reader_count++] = (list_reader){.list = games->lists, .move = move};
    }
    return pt_db_ok(db);
}

pt_listed_games *pt_listed_games_open(pt_db *db, const pt_segment *segment, const pt_position *pos,
                                      uint64_t key)
{
    pt_move_lists lists = {0};
    bool found = pt_move_lists_find(&lists, db, segment, pos, key);
    pt_listed_games *games = found ? calloc(1, sizeof *games) : NULL;
    if (!games) {
        if (found)
            pt_db_no_memory(db);
        pt_move_lists_release(&lists);
        return NULL;
    }
    games->segment = *segment;
    games->lists = lists;
    if (open_readers(games, db) && segment->edits && pt_id_set_start(&games->edited, db, segment))
        pt_edits_find(db, segment, PT_TOMBSTONE, &games->edited);
    if (pt_db_ok(db))
        return games;
    pt_listed_games_free(games);
    return NULL;
}

static void mark_games(pt_listed_games *games, list_reader *reader)
{
    const uint64_t start = games->start;
    const uint64_t end = games->end;
    do {
        for (size_t i = reader->next, count = reader->count; i < count; i++) {
            uint32_t game = reader->games[i];
            if (game >= end) {
                reader->next = i;
                return;
            }
            if (game >= start) {
                games->has_game[(game - start) / 64] |= pt_bit((game - start) % 64);
                games->moves[game - start] = reader->move;
            }
        }
        reader->next = 0;
        reader->count = pt_move_lists_read(&reader->list, reader->games, GAMES_PER_READ);
    } while (reader->count);
}

static void fill_window(pt_listed_games *games, uint64_t start)
{
    games->start = start;
    games->end = start + WINDOW_IDS;
    memset(games->has_game, 0, sizeof games->has_game);
    for (size_t i = 0; i < games->reader_count; i++)
        mark_games(games, &games->readers[i]);
}

uint64_t pt_listed_games_next(pt_listed_games *games, uint64_t after, pt_move *move)
{
    const pt_segment *segment = &games->segment;
    uint64_t from = after < segment->first_game ? 0 : after + 1 - segment->first_game;
    while (from < pt_segment_span(segment)) {
        if (from >= games->end)
            fill_window(games, from);
        uint64_t place = pt_next_set_bit(games->has_game, PT_COUNT(games->has_game),
                                         from - PT_MIN(from, games->start));
        uint64_t id = segment->first_game + games->start + place;
        if (place < WINDOW_IDS && !(segment->edits && pt_id_set_has(&games->edited, id))) {
            *move = games->moves[place];
            return id;
        }
        from = games->start + PT_MIN(place + 1, WINDOW_IDS);
    }
    return 0;
}

void pt_listed_games_free(pt_listed_games *games)
{
    if (!games)
        return;
    pt_move_lists_release(&games->lists);
    free(games->readers);
    free(games->edited.words);
    free(games);
}
