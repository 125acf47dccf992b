#include "stats/stats.h"

#include "stats/html.h"

static const pt_stats_report *const reports[] = {
    &pt_summary_report,  &pt_players_report, &pt_openings_report, &pt_endings_report,
    &pt_material_report, &pt_phases_report,  &pt_squares_report,  &pt_crosstable_report,
    &pt_match_report,    &pt_groups_report,
};

const char *const pt_stats_report_names[] = {"summary",  "players", "openings", "endings",
                                             "material", "phases",  "squares",  "crosstable",
                                             "match",    NULL};

const pt_stats_report *pt_stats_report_named(pt_text name)
{
    for (size_t i = 0; i < PT_COUNT(reports); i++)
        if (pt_text_is(name, reports[i]->name))
            return reports[i];
    return NULL;
}

uint64_t *pt_stats_row_once(pt_stats_worker *observer)
{
    pt_local_sums *counter = &observer->sums;
    bool is_new = false;
    counter->failed |= !pt_map_insert(&observer->seen, pt_buffer_text(&counter->key), &is_new);
    if (is_new)
        return pt_local_sums_row(counter);
    counter->key.size = 0;
    return NULL;
}

size_t pt_report_width(const pt_stats_report *report, bool has_player)
{
    return report->splits_by_player && has_player ? 2 * report->width : report->width;
}

size_t pt_stats_side_offset(const pt_stats_worker *observer, pt_color side)
{
    const pt_stats_query *question = observer->query;
    return question->has_player && side != observer->side ? question->report->width : 0;
}

pt_split_sums pt_split_sums_of(const pt_report_context *t, const uint64_t *sums)
{
    static const uint64_t none[PT_MAX_SPLIT_WIDTH] = {0};
    size_t width = t->query->report->width;
    pt_split_sums split = {.own = sums, .opposing = t->query->has_player ? sums + width : none};
    for (size_t i = 0; i < width; i++)
        split.all[i] = split.own[i] + split.opposing[i];
    if (pt_scores_player(t)) {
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

/* A count cannot be taken back, so all that might break the game is read first. */
static bool read_selected(const pt_stats_query *question, pt_job *job, pt_stats_worker *observer)
{
    const pt_columns *fields = &question->fields;
    /* Asking for more later would parse the moves a second time. But where the report itself needs
     * only the tags, a field such as "opening" may get by with the first moves. */
    pt_needs needs = question->report->needs;
    if (fields->per_ply || needs != PT_NEEDS_TAGS)
        needs |= fields->needs;
    if (!pt_selection_matches(question->selection, &observer->evaluator) ||
        !pt_columns_read_ahead(fields, job->reader) || !pt_reader_need(job->reader, needs) ||
        job->game->unplayable)
        return false;
    if (fields->count && !fields->per_ply)
        observer->fields = pt_columns_cells(fields, &observer->evaluator);
    observer->kind = pt_record_kind_of(job->game, job->reader);
    return pt_reader_need(job->reader, PT_NEEDS_TAGS) && !job->game->unplayable &&
           counts_kind(question->report, observer->kind);
}

static pt_status count_game(void *context, pt_job *job)
{
    const pt_counting *counting = context;
    const pt_stats_query *question = counting->query;
    pt_stats_worker *observer = job->worker;
    pt_local_sums *counter = &observer->sums;
    if (!pt_evaluator_start(&observer->evaluator, job->game, job->reader))
        return pt_fail_memory(job->error);
    if (read_selected(question, job, observer)) {
        observer->query = question;
        observer->game = job->game;
        observer->reader = job->reader;
        observer->outcome = pt_outcome_of(job->game);
        pt_evaluator_side(&observer->evaluator, &observer->side);
        counter->map.value_size =
            pt_report_width(question->report, question->has_player) * sizeof(uint64_t);
        if (observer->seen.count)
            pt_map_clear(&observer->seen);
        question->report->count(observer);
    }
    pt_status status = pt_evaluator_status(&observer->evaluator, job->error);
    if (status == PT_OK &&
        (counter->failed || pt_local_sums_memory(counter) > counting->thread_memory))
        status = pt_local_sums_flush(counter, counting->groups, job->error);
    return status;
}

static pt_status end_observer(void *context, void *worker, pt_error *error)
{
    pt_stats_worker *observer = worker;
    pt_status status =
        pt_local_sums_flush(&observer->sums, ((pt_counting *)context)->groups, error);
    pt_local_sums_free(&observer->sums);
    pt_evaluator_free(&observer->evaluator);
    pt_map_free(&observer->seen);
    return status;
}

pt_step pt_counting_step(pt_counting *counting)
{
    return (pt_step){.context = counting,
                     .game = count_game,
                     .worker_size = sizeof(pt_stats_worker),
                     .end_worker = end_observer};
}

void pt_read_indexed_groups(const pt_report_context *t, uint64_t *sums, size_t count)
{
    size_t width = pt_group_sums_width(t->groups);
    for (pt_group entry; pt_next_group(t, &entry);) {
        size_t row = entry.key.size == 1 ? (unsigned char)entry.key.data[0] : count;
        if (pt_group_sums_check_key(t->groups, row < count))
            memcpy(sums + row * width, entry.sums, width * sizeof *sums);
    }
}

static pt_table_renderer *view_for(const pt_stats_report *report,
                                   const pt_stats_display *presentation)
{
    if (presentation->as_html)
        return report->html;
    /* A board cannot show just some of its squares. */
    bool asks_for_rows = presentation->rows.order.size > 0 ||
                         (presentation->rows.limit && report == &pt_squares_report);
    return presentation->style.format == PT_TABLE_ALIGNED && !asks_for_rows &&
                   !presentation->style.no_header
               ? report->terminal
               : NULL;
}

pt_status pt_stats_print(const pt_stats_query *question, const pt_stats_display *presentation,
                         pt_group_sums *tally, pt_sink *sink, pt_error *note, pt_error *error)
{
    const pt_stats_report *report = question->report;
    pt_rows rows = {.options = presentation->rows,
                    .printer = {.sink = sink,
                                .style = presentation->style,
                                .renderer = view_for(report, presentation),
                                .color = presentation->color,
                                .holds_output = presentation->as_html,
                                .memory = presentation->memory,
                                .error = error}};
    if (question->lacks_sides && report->splits_by_player)
        pt_error_set(&rows.note, "the scores are not those of --player, because release 0.1.2 did "
                                 "not save the player's colour; count those games again");
    pt_group_sums_rewind(tally);
    report->tabulate(&(pt_report_context){question, presentation, tally, &rows});
    pt_status status = pt_rows_ok(&rows) ? pt_group_sums_status(tally, error) : rows.printer.status;
    if (status == PT_OK && sink && presentation->as_html)
        status = pt_html_write_page(report->title, presentation->subject, &rows.printer.out, sink,
                                    error);
    *note = rows.note;
    pt_rows_free(&rows);
    return status;
}

pt_status pt_stats_check(const pt_stats_query *question, const pt_stats_display *presentation,
                         pt_error *error)
{
    pt_group_sums *empty =
        pt_group_sums_new(pt_report_width(question->report, question->has_player), 0);
    pt_error note;
    pt_status status = empty ? pt_stats_print(question, presentation, empty, NULL, &note, error)
                             : pt_fail_memory(error);
    pt_group_sums_free(empty);
    return status;
}
