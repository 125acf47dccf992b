#include "stats/stats.h"

#include "base/assert.h"

static const pt_stats_report *const reports[] = {
    &pt_summary_report,  &pt_players_report,  &pt_openings_report, &pt_endings_report,
    &pt_material_report, &pt_phases_report,   &pt_squares_report,  &pt_crosstable_report,
    &pt_match_report,    &pt_mistakes_report, &pt_ratings_report,  &pt_dossier_report,
    &pt_groups_report,
};

const char *const pt_stats_report_names[] = {
    "summary",    "players", "openings", "endings", "material", "phases", "squares",
    "crosstable", "match",   "mistakes", "ratings", "dossier",  NULL};

const pt_stats_report *pt_stats_report_named(pt_text name)
{
    for (size_t i = 0; i < PT_COUNT(reports); i++)
        if (pt_text_is(name, reports[i]->name))
            return reports[i];
    return NULL;
}

uint64_t *pt_stats_row_once(pt_stats_worker *worker)
{
    pt_local_sums *local = &worker->sums;
    bool is_new = false;
    local->failed |= !pt_map_insert(&worker->seen, pt_buffer_text(&local->key), &is_new);
    if (is_new)
        return pt_local_sums_row(local);
    local->key.size = 0;
    return NULL;
}

size_t pt_report_width(const pt_stats_report *report, bool has_player)
{
    return report->splits_by_player && has_player ? 2 * report->width : report->width;
}

pt_group_sums *pt_stats_groups_new(const pt_stats_query *query, size_t memory)
{
    size_t width = pt_report_width(query->report, query->has_player);
    pt_group_sums *groups =
        pt_group_sums_new(width + pt_aggregates_width(&query->aggregates), memory);
    if (groups)
        pt_group_sums_set_maxima(groups, pt_aggregates_maxima(&query->aggregates));
    return groups;
}

size_t pt_stats_side_offset(const pt_stats_worker *worker, pt_color side)
{
    const pt_stats_query *query = worker->query;
    return query->has_player && side != worker->side ? query->report->width : 0;
}

pt_split_sums pt_split_sums_of(const pt_report_context *context, const uint64_t *sums)
{
    static const uint64_t none[PT_MAX_SPLIT_WIDTH] = {0};
    size_t width = context->query->report->width;
    PT_ASSERT(width <= PT_MAX_SPLIT_WIDTH);
    pt_split_sums split = {.own = sums,
                           .opposing = context->query->has_player ? sums + width : none};
    for (size_t i = 0; i < width; i++)
        split.all[i] = split.own[i] + split.opposing[i];
    if (pt_scores_player(context)) {
        pt_add_outcomes(split.scored, split.own);
        pt_add_opposite_outcomes(split.scored, split.opposing);
    } else {
        pt_add_outcomes(split.scored, split.all);
    }
    return split;
}

static bool counts_kind(const pt_stats_report *report, pt_record_kind kind)
{
    return kind == PT_BYE ? report->counts_byes : kind != PT_FORFEIT || report->counts_forfeits;
}

/* Returns whether the game is to be counted. A count cannot be undone, so this first reads every
 * part that could turn out to be broken. */
static bool read_selected(const pt_stats_query *query, pt_job *job, pt_stats_worker *worker)
{
    const pt_columns *fields = &query->fields;
    /* Reading the fields' parts later would parse the moves a second time. The exception is a
     * report that needs only the tags: a field such as "opening" may then read just the first
     * moves. */
    pt_needs needs = query->report->needs;
    if (fields->per_ply || needs != PT_NEEDS_TAGS)
        needs |= fields->needs;
    if ((query->selection && !pt_selection_matches(query->selection, &worker->evaluator)) ||
        !pt_columns_read_ahead(fields, job->reader) || !pt_reader_need(job->reader, needs) ||
        job->game->unplayable)
        return false;
    if (fields->count && !fields->per_ply)
        worker->fields = pt_columns_cells(fields, &worker->evaluator);
    worker->kind = pt_record_kind_of(job->game, job->reader);
    return pt_reader_need(job->reader, PT_NEEDS_TAGS) && !job->game->unplayable &&
           counts_kind(query->report, worker->kind);
}

static pt_status count_game(void *context, pt_job *job)
{
    const pt_counting *counting = context;
    const pt_stats_query *query = counting->query;
    pt_stats_worker *worker = job->worker;
    pt_local_sums *local = &worker->sums;
    if (!pt_evaluator_start(&worker->evaluator, job->game, job->reader))
        return pt_fail_memory(job->error);
    if (read_selected(query, job, worker)) {
        worker->query = query;
        worker->game = job->game;
        worker->reader = job->reader;
        worker->outcome = pt_outcome_of(job->game);
        pt_evaluator_side(&worker->evaluator, &worker->side);
        local->map.value_size = pt_group_sums_width(counting->groups) * sizeof(uint64_t);
        if (worker->seen.count)
            pt_map_clear(&worker->seen);
        query->report->count(worker);
    }
    pt_status status = pt_evaluator_status(&worker->evaluator, job->error);
    if (status == PT_OK && (local->failed || pt_local_sums_memory(local) > counting->thread_memory))
        status = pt_local_sums_flush(local, counting->groups, job->error);
    return status;
}

static pt_status end_worker(void *context, void *state, pt_error *error)
{
    pt_stats_worker *worker = state;
    pt_status status = pt_local_sums_flush(&worker->sums, ((pt_counting *)context)->groups, error);
    pt_local_sums_free(&worker->sums);
    pt_evaluator_free(&worker->evaluator);
    pt_map_free(&worker->seen);
    return status;
}

pt_step pt_counting_step(pt_counting *counting)
{
    return (pt_step){.context = counting,
                     .game = count_game,
                     .worker_size = sizeof(pt_stats_worker),
                     .end_worker = end_worker};
}

void pt_read_indexed_groups(const pt_report_context *context, uint64_t *sums, size_t count)
{
    size_t width = pt_group_sums_width(context->groups);
    for (pt_group entry; pt_next_group(context, &entry);) {
        size_t row = entry.key.size == 1 ? (unsigned char)entry.key.data[0] : count;
        if (pt_group_sums_check_key(context->groups, row < count))
            memcpy(sums + row * width, entry.sums, width * sizeof *sums);
    }
}

static pt_table_renderer *view_for(const pt_stats_report *report, const pt_stats_display *display)
{
    if (display->as_html)
        return report->html;
    /* A board cannot show just some of its squares. */
    bool asks_for_rows =
        display->rows.order.size > 0 || (display->rows.limit && report == &pt_squares_report);
    return display->style.format == PT_TABLE_ALIGNED && !asks_for_rows && !display->style.no_header
               ? report->terminal
               : NULL;
}

pt_status pt_stats_print(const pt_stats_query *query, const pt_stats_display *display,
                         pt_group_sums *groups, pt_sink *sink, pt_error *note, pt_error *error)
{
    const pt_stats_report *report = query->report;
    pt_rows rows = {.options = display->rows,
                    .printer = {.sink = sink,
                                .style = display->style,
                                .renderer = view_for(report, display),
                                .color = display->color,
                                .holds_output = display->as_html,
                                .memory = display->memory,
                                .error = error}};
    if (query->lacks_sides && report->splits_by_player)
        pt_error_set(&rows.note, "the scores are not those of --player, because release 0.1.2 did "
                                 "not save the player's colour; count those games again");
    pt_group_sums_rewind(groups);
    report->tabulate(&(pt_report_context){query, display, groups, &rows});
    pt_status status =
        pt_rows_ok(&rows) ? pt_group_sums_status(groups, error) : rows.printer.status;
    if (status == PT_OK && sink && display->as_html)
        status =
            pt_html_write_page(report->title, display->subject, &rows.printer.out, sink, error);
    *note = rows.note;
    pt_rows_free(&rows);
    return status;
}

pt_status pt_stats_check(const pt_stats_query *query, const pt_stats_display *display,
                         pt_error *error)
{
    pt_group_sums *empty = pt_stats_groups_new(query, 0);
    pt_error note;
    pt_status status =
        empty ? pt_stats_print(query, display, empty, NULL, &note, error) : pt_fail_memory(error);
    pt_group_sums_free(empty);
    return status;
}
