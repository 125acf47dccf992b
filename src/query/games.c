/* partie query --games: prints the games that a search finds, by id or sorted with -k. */
#include "base/bytes.h"
#include "base/external_sort.h"
#include "game/edit.h"
#include "query.h"

enum {
    BATCH_SIZE = 256 << 10
};

typedef struct listing {
    query *q;
    uint64_t found, printed;
    pt_sorter *sorter; /* with -k; its values are pt_db_match */
    pt_buffer out;
    pt_buffer batch; /* formatted games that wait to be written, each after its size */
    pt_walk walk;
    pt_game line; /* the variation of a hit, from the start of its game */
} listing;

/* Whether each game gets one table row or exercise, for the ply at which it reaches the position.
 */
static bool has_row_at_position(const query *q)
{
    return q->has_position && q->position_count &&
           (q->output.columns.per_ply || cli_game_output_is_worksheet(&q->output));
}

static pt_status write_batch(listing *list, pt_error *error)
{
    pt_status status = list->batch.failed ? pt_fail_memory(error) : PT_OK;
    for (pt_cursor games = pt_cursor_of(pt_buffer_text(&list->batch));
         status == PT_OK && games.rest.size;)
        status = cli_game_output_put(&list->q->output, pt_cursor_prefixed(&games), error);
    list->batch.size = 0;
    return status;
}

/* Writes the batch if it is full, or at once on a terminal. A write can block for hours on a pager,
 * so the databases are unlocked meanwhile. SEARCH may be NULL. */
static pt_status write_if_full(listing *list, pt_db_search *search, pt_error *error)
{
    const pt_db_set *db_set = &list->q->db_set;
    if (list->batch.size < BATCH_SIZE && !list->q->run.on_terminal)
        return PT_OK;
    if (search)
        pt_db_search_pause(search);
    for (size_t i = 0; i < db_set->count; i++)
        pt_db_unlock(db_set->dbs[i]);
    pt_status status = write_batch(list, error);
    for (size_t i = 0; i < db_set->count && status == PT_OK; i++)
        status = pt_db_relock(db_set->dbs[i], error);
    return status;
}

typedef struct line_search {
    const pt_position_list *positions;
    size_t ply;
} line_search;

static pt_status stop_at_line(void *context, pt_game *line)
{
    const line_search *search = context;
    if (line->plies < search->ply)
        return PT_OK;
    pt_position pos;
    pt_game_position(line, search->ply, &pos);
    for (size_t i = 0; i < search->positions->count; i++)
        if (pt_position_equal(&pos, &search->positions->items[i]))
            return PT_END;
    return PT_OK;
}

/* Moves EVALUATOR to the variation of HIT, so that fields such as "moves" describe that line.
 * Returns false if memory ran out. */
static bool enter_variation(listing *list, const pt_db_hit *hit, pt_evaluator *evaluator)
{
    line_search search = {&list->q->targets.positions, hit->ply};
    if (pt_game_flatten(evaluator->game, &list->line, stop_at_line, &search) != PT_END)
        return false;
    pt_eval_set_line(evaluator, &list->line);
    return true;
}

/* Formats a game into the batch. Returns PT_END when --limit is reached. */
static pt_status print_game(listing *list, const pt_db_match *match, pt_game *game,
                            pt_evaluator *evaluator, pt_error *error)
{
    query *q = list->q;
    pt_job job = {.game = game, .out = &list->out, .walk = &list->walk, .error = error};
    if (game->unplayable && !cli_game_output_takes_unplayable(&q->output))
        return PT_OK;
    bool shows_whole_game =
        cli_game_output_has_annotations(&q->output) && !cli_game_output_is_worksheet(&q->output);
    if (match->hit.is_in_variation && !shows_whole_game) {
        if (!enter_variation(list, &match->hit, evaluator))
            return pt_fail_memory(error);
        game = &list->line;
    }
    if (has_row_at_position(q))
        q->output.plies = (cli_range){match->hit.ply, match->hit.ply};
    list->out.size = 0;
    pt_status status = cli_game_output_format(&q->output, &job, game, evaluator);
    if (status == PT_ERR_MEMORY || list->out.failed || list->batch.failed)
        return pt_fail_memory(error);
    if (status == PT_OK)
        pt_buffer_add_prefixed(&list->batch, pt_buffer_text(&list->out));
    return status == PT_OK && ++list->printed == q->limit ? PT_END : status;
}

static pt_status print_at_once(void *context, pt_db_search *search, const pt_db_match *match,
                               pt_error *error)
{
    listing *list = context;
    pt_game *game = NULL;
    pt_evaluator *evaluator = NULL;
    list->found++;
    if (list->q->limit == 0)
        return PT_END;
    pt_status status = pt_db_search_game(search, cli_game_output_needs(&list->q->output), &game,
                                         &evaluator, error);
    if (status == PT_OK)
        status = print_game(list, match, game, evaluator, error);
    return status == PT_OK ? write_if_full(list, search, error) : status;
}

static pt_status add_to_sort(void *context, pt_db_search *search, const pt_db_match *match,
                             pt_error *error)
{
    listing *list = context;
    const query *q = list->q;
    pt_game *game = NULL;
    pt_evaluator *evaluator = NULL;
    pt_status status = pt_db_search_game(search, q->order.needs, &game, &evaluator, error);
    if (status != PT_OK)
        return status;
    if (match->hit.is_in_variation && !enter_variation(list, &match->hit, evaluator))
        return pt_fail_memory(error);
    if (q->order.per_ply && q->has_position)
        pt_evaluator_seek(evaluator, match->hit.ply);
    list->found++;
    list->out.size = 0;
    pt_columns_sort_key(&q->order, evaluator, &list->out);
    status = list->out.failed ? pt_fail_memory(error) : pt_evaluator_status(evaluator, error);
    if (status != PT_OK)
        return status;
    return pt_sorter_add(list->sorter, pt_buffer_text(&list->out),
                         (pt_text){(const char *)match, sizeof *match}, error);
}

static pt_status reload_and_print(listing *list, const pt_db_match *match, pt_evaluator *evaluator,
                                  pt_error *error)
{
    const pt_db_set *db_set = &list->q->db_set;
    pt_needs needs = cli_game_output_needs(&list->q->output) |
                     (db_set->selection ? pt_selection_needs(db_set->selection) : 0);
    /* The evaluator gets no reader here, so it cannot read the comments later. */
    const pt_columns *columns = &list->q->output.columns;
    if (db_set->selection || columns->uses_time_control || columns->uses_termination)
        needs |= PT_NEEDS_COMMENTS;
    if (match->hit.is_in_variation)
        needs |= PT_NEEDS_VARIATIONS;
    pt_game *game = NULL;
    pt_status status = pt_db_match_load(db_set, match, needs, &game, error);
    if (status != PT_OK)
        return status;
    if (!pt_evaluator_start(evaluator, game, NULL))
        return pt_fail_memory(error);
    /* The game is known to match. This call sets the evaluator's matching plies and the player's
     * side, which fields can show. */
    if (db_set->selection)
        (void)pt_selection_matches(db_set->selection, evaluator);
    return print_game(list, match, game, evaluator, error);
}

static pt_status print_sorted(listing *list, pt_error *error)
{
    const query *q = list->q;
    pt_evaluator evaluator = {0};
    pt_text key;
    pt_text bytes;
    pt_status status = pt_sorter_new((size_t)q->run.memory / 2, NULL, &list->sorter, error);
    if (status == PT_OK)
        status = pt_query_games(&q->db_set, q->targets.positions.items, q->position_count,
                                add_to_sort, list, error);
    while (status == PT_OK && q->limit &&
           (status = pt_sorter_next(list->sorter, &key, &bytes, error)) == PT_OK) {
        pt_db_match match;
        memcpy(&match, bytes.data, sizeof match);
        status = reload_and_print(list, &match, &evaluator, error);
        if (status == PT_OK)
            status = write_if_full(list, NULL, error);
    }
    pt_evaluator_free(&evaluator);
    pt_sorter_free(list->sorter);
    return status == PT_END ? PT_OK : status;
}

cli_exit query_games(query *q)
{
    cli_run *run = &q->run;
    listing list = {.q = q};
    if (!has_row_at_position(q)) {
        q->output.selection = q->db_set.selection;
        q->output.plies = q->selection.plies;
    }
    cli_game_output_start(&q->output, run);
    if (cli_ok(run) && cli_check(run, pt_db_set_begin(&q->db_set, &run->error))) {
        cli_check(run, q->order.count
                           ? print_sorted(&list, &run->error)
                           : pt_query_games(&q->db_set, q->targets.positions.items,
                                            q->position_count, print_at_once, &list, &run->error));
        pt_db_set_end(&q->db_set);

        /* The games found before an error are still written. The first error's message is kept. */
        pt_error later;
        cli_check(run, write_batch(&list, cli_ok(run) ? &run->error : &later));
    }
    pt_buffer_free(&list.out);
    pt_buffer_free(&list.batch);
    pt_walk_free(&list.walk);
    pt_game_free(&list.line);
    return list.found ? CLI_DONE : CLI_NO;
}
