/* Each stage is one external sort:
 *
 * 1. GAMES keeps the text of the games in input order, and ENTRIES sorts their keys.
 *
 * 2. pt_group_duplicates puts the games that have duplicates in MEMBERS, by group and rank.
 *
 * 3. The first member of a group is kept. The others go to DROPS, in input order.
 *
 * 4. If a dropped game has something to merge, its text goes to MERGES.
 *
 * 5. One pass over GAMES, DROPS and MERGES writes the output. */
#include "curate/uniq.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "base/hash_map.h"
#include "curate/dedup_groups.h"
#include "curate/game_sorter.h"
#include "curate/merge_duplicates.h"

/* References are numbered separately, because they are not stored in GAMES. */
#define FIRST_REFERENCE (UINT64_C(1) << 63)
#define NO_ORDINAL UINT64_MAX

struct pt_uniq {
    pt_uniq_options options;
    bool as_reference;
    uint64_t references;
    pt_map files;
    pt_game_sorter games;
    pt_sorter *entries, *members;
    pt_sorter *drops;  /* by the ordinal of the game that is dropped */
    pt_sorter *merges; /* the text of such a game, by the ordinal of the kept one */
    bool has_merges;
    pt_duplicate_merger merger;
};

typedef struct drop_record {
    pt_dedup_entry dropped, kept;
    uint64_t is_merged;
} drop_record;

/* The next record of a sorter whose keys are ordinals. */
typedef struct queue {
    pt_sorter *sorter;
    uint64_t ordinal;
    pt_text payload;
} queue;

pt_status pt_uniq_new(const pt_uniq_options *options, pt_uniq **uniq, pt_error *error)
{
    pt_uniq *fresh = *uniq = calloc(1, sizeof *fresh);
    if (!fresh)
        return pt_fail_memory(error);
    fresh->options = *options;
    bool merges = !options->by->count && !options->repeated;
    fresh->merger =
        (pt_duplicate_merger){.merges_annotations = merges && !options->drop_annotations,
                              .merges_tags = merges && options->merge_tags,
                              .language = options->inputs->read.language};
    /* The games get half of the memory. ENTRIES is freed before the last two sorters are filled. */
    const struct {
        pt_sorter **sorter;
        size_t eighths;
    } shares[] = {{&fresh->games.records, 4},
                  {&fresh->entries, 3},
                  {&fresh->members, 1},
                  {&fresh->drops, 2},
                  {&fresh->merges, 1}};
    pt_status status = PT_OK;
    for (size_t i = 0; status == PT_OK && i < PT_COUNT(shares); i++) {
        status =
            pt_sorter_new(options->memory / 8 * shares[i].eighths, NULL, shares[i].sorter, error);
        if (status == PT_OK)
            pt_sorter_use_threads(*shares[i].sorter, options->threads);
    }
    return status;
}

/* Adds nothing if all values are missing, so that such a game has no duplicates. */
static void add_values(const pt_columns *by, pt_evaluator *evaluator, pt_buffer *key)
{
    const pt_cell *cells = pt_columns_cells(by, evaluator);
    size_t missing = 0;
    while (missing < by->count && cells[missing].kind == PT_CELL_MISSING)
        missing++;
    for (size_t i = 0; missing < by->count && i < by->count; i++)
        pt_sort_key_add(key, &cells[i], false);
}

static pt_status add_dedup_key(const pt_uniq *uniq, pt_job *job, pt_dedup_entry *entry)
{
    pt_key_worker *own = job->worker;
    if (uniq->options.by->count) {
        size_t start = job->out->size;
        pt_evaluator_start(&own->evaluator, job->game, job->reader);
        add_values(uniq->options.by, &own->evaluator, job->out);
        entry->identity_size = job->out->size - start;
        entry->plies = 0;
        return pt_evaluator_status(&own->evaluator, job->error);
    }
    if (uniq->options.prefixes)
        pt_prefix_key_add(job->out, job->game, entry);
    else if (uniq->options.fuzzy)
        pt_fuzzy_key_add(job->out, job->game, entry, &own->scratch);
    else
        pt_exact_key_add(job->out, job->game, entry, &own->scratch);
    return own->scratch.failed ? PT_ERR_MEMORY : PT_OK;
}

static pt_status describe_game(void *context, pt_job *job)
{
    const pt_uniq *uniq = context;
    pt_dedup_entry entry;
    pt_dedup_entry_describe(&entry, job->game);
    size_t place = pt_sort_key_begin(job);
    pt_status status = add_dedup_key(uniq, job, &entry);
    pt_sort_key_end(job, place);
    pt_buffer_add(job->out, &entry, sizeof entry);
    pt_buffer_add_prefixed(job->out, uniq->options.log ? pt_text_of(job->game->file) : PT_TEXT(""));
    if (!uniq->as_reference)
        pt_serialize_game(job);
    return status;
}

static pt_status store_game(void *context, pt_text output, pt_error *error)
{
    pt_uniq *uniq = context;
    pt_text key = pt_sort_key_take(&output);
    pt_dedup_entry entry;
    memcpy(&entry, output.data, sizeof entry);
    pt_cursor cursor = pt_cursor_of(pt_text_after(output, sizeof entry));
    pt_text file = pt_cursor_prefixed(&cursor);
    if (uniq->options.log) {
        const void *value = pt_map_insert(&uniq->files, file, NULL);
        if (!value)
            return pt_fail_memory(error);
        entry.file = (uint32_t)pt_map_index(value);
    }
    entry.is_reference = uniq->as_reference;
    entry.ordinal = uniq->as_reference ? FIRST_REFERENCE + uniq->references++
                                       : pt_sorter_count(uniq->games.records);
    pt_status status = PT_OK;
    if (!uniq->as_reference)
        status = pt_game_sorter_add(&uniq->games, PT_TEXT(""), cursor.rest, error);
    if (status != PT_OK || key.size == 0)
        return status;
    return pt_sorter_add(uniq->entries, key, (pt_text){(const char *)&entry, sizeof entry}, error);
}

pt_step pt_uniq_step(pt_uniq *uniq, bool as_reference)
{
    const pt_columns *by = uniq->options.by;
    pt_needs to_choose = as_reference ? PT_NEEDS_MOVES : PT_NEEDS_TREE;
    uniq->as_reference = as_reference;
    return (pt_step){
        .context = uniq,
        .needs = by->count && by->needs == PT_NEEDS_TAGS ? PT_NEEDS_TAGS : to_choose,
        .takes_unplayable = true,
        .game = describe_game,
        .collect = store_game,
        .worker_size = sizeof(pt_key_worker),
        .end_worker = pt_key_worker_end,
    };
}

static pt_status enqueue(pt_sorter *sorter, uint64_t ordinal, pt_text payload, pt_error *error)
{
    char key[sizeof ordinal];
    pt_store_be64(key, ordinal);
    return pt_sorter_add(sorter, (pt_text){key, sizeof key}, payload, error);
}

static pt_status advance(queue *waiting, pt_error *error)
{
    pt_text key;
    pt_status status = pt_sorter_next(waiting->sorter, &key, &waiting->payload, error);
    waiting->ordinal = status == PT_OK ? pt_load_be64(key.data) : NO_ORDINAL;
    return status == PT_END ? PT_OK : status;
}

/* Keeps the first member of each group, and records the others in DROPS. */
static pt_status choose_drops(pt_uniq *uniq, pt_error *error)
{
    queue members = {.sorter = uniq->members};
    uint64_t group = NO_ORDINAL;
    drop_record last = {0};
    pt_status status = PT_OK;
    while (status == PT_OK && (status = advance(&members, error)) == PT_OK &&
           members.ordinal != NO_ORDINAL) {
        uint64_t annotations_before = last.dropped.annotations_hash;
        memcpy(&last.dropped, members.payload.data, sizeof last.dropped);
        if (members.ordinal != group) {
            group = members.ordinal;
            last.kept = last.dropped;
        } else if (!last.dropped.is_reference) {
            uint64_t annotations = last.dropped.annotations_hash;
            bool has_own_annotations = annotations && annotations != annotations_before &&
                                       annotations != last.kept.annotations_hash;
            last.is_merged = !last.kept.is_reference &&
                             (uniq->merger.merges_tags ||
                              (uniq->merger.merges_annotations && has_own_annotations));
            uniq->has_merges |= last.is_merged != 0;
            status = enqueue(uniq->drops, last.dropped.ordinal,
                             (pt_text){(const char *)&last, sizeof last}, error);
        }
    }
    return status;
}

static drop_record drop_record_of(const queue *drops)
{
    drop_record found;
    memcpy(&found, drops->payload.data, sizeof found);
    return found;
}

static pt_status collect_merges(pt_uniq *uniq, pt_error *error)
{
    queue drops = {.sorter = uniq->drops};
    pt_status status = advance(&drops, error);
    for (uint64_t ordinal = 0; status == PT_OK && drops.ordinal != NO_ORDINAL; ordinal++) {
        pt_serialized_game game;
        status = pt_game_sorter_next(&uniq->games, NULL, &game, error);
        if (status != PT_OK || ordinal != drops.ordinal)
            continue;
        drop_record found = drop_record_of(&drops);
        if (found.is_merged)
            status = enqueue(uniq->merges, found.kept.ordinal, game.utf8, error);
        if (status == PT_OK)
            status = advance(&drops, error);
    }
    pt_sorter_rewind(uniq->games.records);
    pt_sorter_rewind(uniq->drops);
    return status;
}

static pt_game_place place_of(const pt_uniq *uniq, const pt_dedup_entry *entry)
{
    return (pt_game_place){pt_map_key(&uniq->files, entry->file), entry->line, entry->number};
}

static pt_status drop_game(pt_uniq *uniq, pt_serialized_game game, queue *drops, pt_error *error)
{
    const pt_uniq_options *options = &uniq->options;
    drop_record found = drop_record_of(drops);
    pt_status status = advance(drops, error);
    if (status == PT_OK && options->log)
        status = options->log(options->log_context, place_of(uniq, &found.dropped),
                              place_of(uniq, &found.kept), error);
    if (status == PT_OK && options->repeated)
        status =
            options->write(options->write_context, pt_game_sorter_text(&uniq->games, game), error);
    return status;
}

/* Replaces the PGN of GAME by the result of merging its duplicates into it. */
static pt_status merge_into(pt_uniq *uniq, pt_serialized_game *game, queue *merges, pt_error *error)
{
    pt_status status = PT_OK;
    pt_duplicate_merger_start(&uniq->merger, game->utf8);
    for (uint64_t own = merges->ordinal; status == PT_OK && merges->ordinal == own;) {
        pt_duplicate_merger_add(&uniq->merger, merges->payload);
        status = advance(merges, error);
    }
    return status == PT_OK ? pt_duplicate_merger_text(&uniq->merger, &game->pgn, error) : status;
}

static pt_status write_games(pt_uniq *uniq, pt_uniq_totals *totals, pt_error *error)
{
    const pt_uniq_options *options = &uniq->options;
    queue drops = {.sorter = uniq->drops};
    queue merges = {.sorter = uniq->merges};
    pt_status status = advance(&drops, error);
    if (status == PT_OK)
        status = advance(&merges, error);
    pt_serialized_game game;
    pt_sorter_begin_last_pass(uniq->games.records);
    for (uint64_t ordinal = 0;
         status == PT_OK &&
         (status = pt_game_sorter_next(&uniq->games, NULL, &game, error)) == PT_OK;
         ordinal++) {
        if (ordinal == drops.ordinal) {
            status = drop_game(uniq, game, &drops, error);
            continue;
        }
        if (ordinal == merges.ordinal) {
            status = merge_into(uniq, &game, &merges, error);
            totals->merged += uniq->merger.has_changed && uniq->games.needs_pgn;
        }
        if (status == PT_OK && !options->repeated)
            status = options->write(options->write_context, pt_game_sorter_text(&uniq->games, game),
                                    error);
    }
    return status == PT_END ? PT_OK : status;
}

pt_status pt_uniq_finish(pt_uniq *uniq, pt_uniq_totals *totals, pt_error *error)
{
    pt_status status =
        pt_group_duplicates(uniq->entries, uniq->members, uniq->merger.merges_annotations,
                            uniq->options.prefixes, error);
    pt_sorter_free(uniq->entries);
    uniq->entries = NULL;
    if (status == PT_OK)
        status = choose_drops(uniq, error);
    if (status == PT_OK && uniq->has_merges)
        status = collect_merges(uniq, error);
    uint64_t dropped = pt_sorter_count(uniq->drops);
    *totals = (pt_uniq_totals){pt_sorter_count(uniq->games.records) - dropped, dropped, 0};
    return status == PT_OK ? write_games(uniq, totals, error) : status;
}

void pt_uniq_free(pt_uniq *uniq)
{
    if (!uniq)
        return;
    pt_sorter *sorters[] = {uniq->games.records, uniq->entries, uniq->members, uniq->drops,
                            uniq->merges};
    for (size_t i = 0; i < PT_COUNT(sorters); i++)
        pt_sorter_free(sorters[i]);
    pt_map_free(&uniq->files);
    pt_duplicate_merger_free(&uniq->merger);
    free(uniq);
}
