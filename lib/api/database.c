/* The public functions of pt_database: position queries. */
#include <stdlib.h>

#include "api/handles.h"
#include "db/db.h"
#include "game/result.h"
#include "notation/squares.h"

struct pt_database {
    pt_db *db;
    pt_position pos;
    pt_position_totals totals;
    size_t move_count; /* the first rows of the totals, without the games that end there */
    pt_db_search *search;
    bool searched; /* to its end */
    pt_replies replies;
};

pt_database *pt_database_new(void)
{
    return calloc(1, sizeof(pt_database));
}

static void end_search(pt_database *database)
{
    pt_db_search_free(database->search);
    database->search = NULL;
    database->searched = true;
}

static void forget_answer(pt_database *database)
{
    end_search(database);
    database->move_count = 0;
    pt_position_totals_clear(&database->totals);
    pt_replies_forget(&database->replies);
}

void pt_database_free(pt_database *database)
{
    if (!database)
        return;
    end_search(database);
    pt_db_close(database->db);
    pt_position_totals_free(&database->totals);
    pt_replies_free(&database->replies);
    free(database);
}

const char *pt_database_error(const pt_database *database)
{
    return database->replies.error.message;
}

pt_rc pt_database_open(pt_database *database, const char *path)
{
    pt_db *opened = NULL;
    pt_status status = pt_db_open(path, &opened, &database->replies.error);
    forget_answer(database);
    pt_db_close(database->db);
    database->db = status == PT_OK ? opened : NULL;
    return pt_reply_rc(&database->replies, status);
}

static int compare_rows(const void *first, const void *second)
{
    const pt_move_totals *a = first;
    const pt_move_totals *b = second;
    if ((a->move == PT_NO_MOVE) != (b->move == PT_NO_MOVE))
        return a->move == PT_NO_MOVE ? 1 : -1;
    if (a->games != b->games)
        return a->games < b->games ? 1 : -1;
    return pt_compare_moves(a->move, b->move);
}

pt_rc pt_database_query(pt_database *database, const pt_board *board)
{
    pt_position_totals *totals = &database->totals;
    pt_error *error = &database->replies.error;
    forget_answer(database);
    pt_status status = database->db ? pt_db_reopen_if_replaced(database->db, error)
                                    : pt_fail(error, PT_ERR_USAGE, "no database is open");
    if (status == PT_OK)
        status = pt_db_totals(database->db, &board->pos, NULL, totals, error);
    if (status != PT_OK) {
        forget_answer(database);
        return pt_reply_rc(&database->replies, status);
    }
    database->pos = board->pos;
    database->searched = false;
    if (totals->count) {
        qsort(totals->moves, totals->count, sizeof *totals->moves, compare_rows);
        database->move_count =
            totals->count - (totals->moves[totals->count - 1].move == PT_NO_MOVE);
    }
    return PT_RC_OK;
}

size_t pt_database_move_count(const pt_database *database)
{
    return database->move_count;
}

const char *pt_database_move(pt_database *database, size_t index, const char *notation)
{
    if (!pt_reply_has(&database->replies, "move", index, 0, database->move_count))
        return NULL;
    return pt_reply_move(&database->replies, &database->pos, database->totals.moves[index].move,
                         notation);
}

uint64_t pt_database_games(const pt_database *database, size_t index, const char *result)
{
    const pt_position_totals *totals = &database->totals;
    if (index != PT_ALL_GAMES && index >= database->move_count)
        return 0;
    const pt_move_totals *row = index == PT_ALL_GAMES ? &totals->all : &totals->moves[index];
    const uint64_t by_result[] = {
        [PT_UNFINISHED] = row->games - row->white - row->draws - row->black,
        [PT_WHITE_WINS] = row->white,
        [PT_DRAW] = row->draws,
        [PT_BLACK_WINS] = row->black,
    };
    pt_result wanted = PT_UNFINISHED;
    if (!result)
        return row->games;
    return pt_result_parse(pt_text_of(result), &wanted) ? by_result[wanted] : 0;
}

pt_rc pt_database_next(pt_database *database, pt_scoresheet *sheet)
{
    if (database->searched || !database->db)
        return PT_RC_END;
    pt_error *error = &database->replies.error;
    pt_status status = PT_OK;
    pt_db_hit hit;
    pt_game *game = NULL;
    if (database->search)
        status = pt_db_relock(database->db, error);
    else
        status = pt_db_search_new(database->db, &database->pos, NULL, &database->search, error);
    if (status == PT_OK)
        status = pt_db_search_next(database->search, &hit, error);
    if (status == PT_OK)
        status = pt_db_search_game(database->search, PT_NEEDS_TREE, &game, NULL, error);
    if (status == PT_OK)
        status = pt_scoresheet_assign(sheet, game);
    if (status == PT_OK) {
        /* The caller may take its time, or never ask for the next game. */
        pt_db_search_pause(database->search);
        pt_db_unlock(database->db);
    } else {
        end_search(database);
    }
    return pt_reply_rc(&database->replies, status);
}
