#include "curate/edit_tags.h"

#include <stdlib.h>

#include "curate/normalize_tags.h"
#include "format/pgn/write.h"
#include "game/result.h"
#include "game/setup_tags.h"

typedef struct worker {
    pt_evaluator evaluator;
    pt_buffer scratch;
    pt_text *computed;
    size_t computed_capacity;
} worker;

static const pt_tag *find(const pt_tag_list *list, pt_text name)
{
    for (size_t i = 0; i < list->count; i++)
        if (pt_text_equal(list->items[i].name, name))
            return &list->items[i];
    return NULL;
}

static void mark_found(const pt_tag_list *list, const pt_game *game)
{
    for (size_t i = 0; i < list->count; i++)
        if (!atomic_load_explicit(&list->was_found[i], memory_order_relaxed) &&
            pt_game_find_tag(game, list->items[i].name))
            atomic_store_explicit(&list->was_found[i], true, memory_order_relaxed);
}

/* All tags are renamed at once, so that two can be swapped. A tag that already had a new name is
 * removed. */
static void rename_tags(const pt_tag_list *renames, pt_game *game)
{
    for (size_t i = 0; i < renames->count; i++) {
        const pt_tag *rename = &renames->items[i];
        if (!find(renames, rename->value) && pt_game_find_tag(game, rename->name))
            pt_game_remove_tag(game, rename->value);
    }
    for (size_t i = 0; renames->count && i < game->tag_count; i++) {
        const pt_tag *rename = find(renames, game->tags[i].name);
        if (rename)
            game->tags[i].name = rename->value;
    }
}

static bool is_needed(const pt_game *game, const pt_tag *tag)
{
    pt_variant variant = PT_CHESS;
    if (pt_text_is_caseless(tag->name, "Variant"))
        return !pt_tag_is_missing(tag->value) &&
               (!pt_variant_parse(tag->value, &variant) || variant != PT_CHESS);
    if (pt_text_is_caseless(tag->name, "SetUp"))
        return pt_game_find_tag(game, PT_TEXT("FEN")) != NULL;
    return pt_is_setup_tag(tag->name);
}

static void remove_tags(const pt_tag_edits *edits, pt_game *game)
{
    mark_found(&edits->keep, game);
    mark_found(&edits->remove, game);
    size_t kept = 0;
    for (size_t i = 0; i < game->tag_count; i++) {
        pt_tag tag = game->tags[i];
        bool is_unwanted =
            find(&edits->remove, tag.name) || (edits->keep.count && !find(&edits->keep, tag.name));
        if (!is_unwanted || is_needed(game, &tag))
            game->tags[kept++] = tag;
    }
    game->tag_count = kept;
}

static void map_names(const pt_tag_edits *edits, pt_game *game, pt_buffer *scratch)
{
    for (size_t i = 0; edits->map.names.count && i < game->tag_count; i++)
        if (find(&edits->mapped, game->tags[i].name))
            game->tags[i].value = pt_name_map_apply(&edits->map, game->tags[i].value, scratch);
}

static void set_tag(pt_game *game, pt_text name, pt_text value)
{
    pt_game_set_tag(game, name, value);
    if (pt_text_is(name, "Result"))
        pt_result_parse(value, &game->result);
}

static void add_opening(pt_game *game, const pt_opening *opening)
{
    if (opening->eco.size)
        pt_game_set_tag(game, PT_TEXT("ECO"), opening->eco);
    if (!opening->name.size || pt_text_equal(opening->name, pt_game_tag(game, "Opening")))
        return;
    /* The new Opening includes the variation, so the old Variation tags no longer apply. */
    pt_game_set_tag(game, PT_TEXT("Opening"), opening->name);
    pt_game_remove_tag(game, PT_TEXT("Variation"));
    pt_game_remove_tag(game, PT_TEXT("SubVariation"));
}

static void add_result(pt_game *game)
{
    pt_result forced = PT_UNFINISHED;
    if (!game->broken) {
        pt_position last;
        pt_game_position(game, game->plies, &last);
        forced = pt_forced_result(&last, pt_position_ending(&last));
    }
    /* An irregular result is an arbiter's decision, which outranks the board. */
    if (forced != PT_UNFINISHED && !pt_game_irregular_result(game))
        pt_game_set_result(game, pt_text_of(pt_result_text(forced)));
    else if (!pt_game_is_forfeit(game))
        pt_game_set_result(game, pt_text_of(pt_game_result_text(game)));
}

static void add_tags(unsigned add, pt_game *game, const pt_opening *opening)
{
    if (opening)
        add_opening(game, opening);
    char digits[20];
    if (add & PT_ADD_PLY_COUNT)
        pt_game_set_tag(game, PT_TEXT("PlyCount"),
                        pt_game_copy_text(
                            game, pt_text_between(digits, pt_write_unsigned(digits, game->plies))));
    if (add & PT_ADD_RESULT)
        add_result(game);
}

static bool says_nothing(const pt_game *game, pt_text name)
{
    if (pt_text_is(name, "Result"))
        return !pt_game_is_finished(game) && !pt_game_is_forfeit(game);
    const pt_tag *tag = pt_game_find_tag(game, name);
    return !tag || pt_tag_is_missing(tag->value) || pt_text_is(tag->value, "????.??.??");
}

static void set_tags(const pt_tag_edits *edits, pt_game *game, const pt_text *computed)
{
    for (size_t i = 0; i < edits->compute.count; i++)
        if (computed[i].size)
            set_tag(game, pt_text_of(edits->compute.names[i]), computed[i]);
    for (size_t i = 0; i < edits->set.count; i++)
        set_tag(game, edits->set.items[i].name, edits->set.items[i].value);
    for (size_t i = 0; i < edits->defaults.count; i++)
        if (says_nothing(game, edits->defaults.items[i].name))
            set_tag(game, edits->defaults.items[i].name, edits->defaults.items[i].value);
}

static pt_status compute_values(const pt_columns *compute, pt_job *job)
{
    worker *own = job->worker;
    if (!PT_RESERVE(own->computed, own->computed_capacity, compute->count))
        return PT_ERR_MEMORY;
    pt_evaluator_start(&own->evaluator, job->game, job->reader);
    const pt_cell *cells = pt_columns_cells(compute, &own->evaluator);
    for (size_t i = 0; i < compute->count; i++) {
        own->scratch.size = 0;
        pt_cell_format(&own->scratch, &cells[i]);
        own->computed[i] = pt_game_copy_text(job->game, pt_buffer_text(&own->scratch));
    }
    return own->scratch.failed ? PT_ERR_MEMORY : pt_evaluator_status(&own->evaluator, job->error);
}

static bool head_has_comments(const pt_reader *reader)
{
    pt_text head = reader->head;
    return !reader->record->has_plain_tags &&
           (memchr(head.data, '{', head.size) || memchr(head.data, ';', head.size));
}

/* Whether the movetext can be copied as it is, because it holds everything except the tags. */
static bool can_copy_moves(const pt_reader *reader)
{
    return reader->batch->format->is_pgn && reader->record->has_result && !reader->game.broken &&
           !head_has_comments(reader) &&
           pt_text_starts(reader->tail, pt_result_text(reader->game.result));
}

/* Lines end with a line feed, as those of the tags do. */
static void copy_moves(pt_buffer *out, const pt_reader *reader)
{
    pt_text rest = pt_text_trim(pt_text_after(reader->game.text, reader->head.size));
    for (pt_text line; pt_text_split(&rest, '\r', &line);) {
        pt_buffer_add_text(out, line);
        if (rest.size && rest.data[0] != '\n' && rest.data[0] != '\r')
            pt_buffer_add_char(out, '\n');
    }
    pt_buffer_add_string(out, "\n\n");
}

static void write_game(const pt_tag_edits *edits, pt_job *job)
{
    /* The seven standard tags are not filled in if the user removes tags, or they would come
     * back as "?". */
    bool fills_roster = edits->normalize || !job->reader->batch->format->is_pgn;
    const pt_pgn_layout layout = {
        .width = PT_PGN_WIDTH,
        .no_roster = !fills_roster || edits->keep.count || edits->remove.count,
    };
    if (can_copy_moves(job->reader)) {
        pt_pgn_write_tags(job->out, job->game, layout.no_roster);
        copy_moves(job->out, job->reader);
    } else if (pt_reader_need(job->reader, PT_NEEDS_TREE)) {
        pt_pgn_write(job->out, job->game, &layout, job->walk);
    }
}

static pt_status edit_game(void *context, pt_job *job)
{
    const pt_tag_edits *edits = context;
    pt_game *game = job->game;
    if (!can_copy_moves(job->reader) && !pt_reader_need(job->reader, PT_NEEDS_TREE))
        return PT_OK;
    const pt_opening *opening =
        edits->add & PT_ADD_ECO ? pt_opening_of(&edits->openings, game, job->reader) : NULL;
    pt_status status = edits->compute.count ? compute_values(&edits->compute, job) : PT_OK;
    if (status != PT_OK || !pt_reader_need(job->reader, PT_NEEDS_TAGS))
        return status;
    if ((edits->add & PT_ADD_ECO) && !opening && pt_has_general_moves(game->start.variant))
        pt_game_report(game, PT_NOT_FOR_VARIANT, (pt_text){game->text.data, 0},
                       "%s has no ECO codes, so this game gets none",
                       pt_variant_name(game->start.variant));

    mark_found(&edits->rename, game);
    rename_tags(&edits->rename, game);
    if (edits->keep.count || edits->remove.count)
        remove_tags(edits, game);
    if (edits->normalize)
        pt_game_normalize_tags(game);
    worker *own = job->worker;
    map_names(edits, game, &own->scratch);
    add_tags(edits->add, game, opening);
    set_tags(edits, game, own->computed);
    write_game(edits, job);
    return own->scratch.failed ? PT_ERR_MEMORY : PT_OK;
}

static pt_status end_worker(void *context, void *state, pt_error *error)
{
    (void)context;
    (void)error;
    worker *own = state;
    pt_evaluator_free(&own->evaluator);
    pt_buffer_free(&own->scratch);
    free(own->computed);
    return PT_OK;
}

pt_step pt_tag_edits_step(pt_tag_edits *edits)
{
    bool needs_moves = edits->add & (PT_ADD_PLY_COUNT | PT_ADD_RESULT);
    return (pt_step){.context = edits,
                     .needs = needs_moves ? PT_NEEDS_MOVES : PT_NEEDS_TAGS,
                     .takes_unplayable = true,
                     .game = edit_game,
                     .worker_size = sizeof(worker),
                     .end_worker = end_worker};
}

void pt_tag_edits_free(pt_tag_edits *edits)
{
    pt_tag_list *lists[] = {&edits->rename, &edits->keep, &edits->remove,
                            &edits->mapped, &edits->set,  &edits->defaults};
    for (size_t i = 0; i < PT_COUNT(lists); i++) {
        free(lists[i]->items);
        free(lists[i]->was_found);
    }
    pt_name_map_free(&edits->map);
    pt_columns_free(&edits->compute);
    pt_openings_free(&edits->openings);
}
