/* Each stage is one external sort. The games wait on a shelf, in input order, while their keys are
 * sorted into families; each family gives verdicts, which are sorted back into input order. */
#include "curate/uniq.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "base/hash_map.h"
#include "curate/dedup_groups.h"
#include "curate/game_sorter.h"
#include "curate/merge_duplicates.h"

/* References are numbered apart from the games on the shelf. */
#define FIRST_REFERENCE (UINT64_C(1) << 63)
#define NO_ORDINAL UINT64_MAX

struct pt_uniq {
    pt_uniq_options options;
    bool as_reference;
    uint64_t references;
    pt_map files;
    pt_game_sorter games;
    pt_sorter *copies, *members;
    pt_sorter *verdicts; /* by the ordinal of the game that is dropped */
    pt_sorter *bequests; /* the text of such a game, by the ordinal of its heir */
    bool has_bequests;
    pt_duplicate_merger heir;
};

typedef struct worker {
    pt_evaluator evaluator;
    pt_buffer scratch;
} worker;

typedef struct verdict {
    pt_dedup_entry dropped, kept;
    uint64_t bequeaths;
} verdict;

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
    fresh->heir = (pt_duplicate_merger){.merges_annotations = merges && !options->drop_annotations,
                                        .merges_tags = merges && options->merge_tags,
                                        .language = options->inputs->read.language};
    /* The games have half of the memory. COPIES is gone before the last two are filled. */
    const struct {
        pt_sorter **sorter;
        size_t eighths;
    } shares[] = {{&fresh->games.records, 4},
                  {&fresh->copies, 3},
                  {&fresh->members, 1},
                  {&fresh->verdicts, 2},
                  {&fresh->bequests, 1}};
    pt_status status = PT_OK;
    for (size_t i = 0; status == PT_OK && i < PT_COUNT(shares); i++)
        status =
            pt_sorter_new(options->memory / 8 * shares[i].eighths, NULL, shares[i].sorter, error);
    return status;
}

/* Adds nothing if all values are missing: such a game is like no other. */
static void add_values(const pt_columns *by, pt_evaluator *evaluator, pt_buffer *key)
{
    const pt_cell *cells = pt_columns_cells(by, evaluator);
    size_t missing = 0;
    while (missing < by->count && cells[missing].kind == PT_CELL_MISSING)
        missing++;
    for (size_t i = 0; missing < by->count && i < by->count; i++)
        pt_sort_key_add(key, &cells[i], false);
}

static pt_status add_key(const pt_uniq *uniq, pt_job *job, pt_dedup_entry *copy)
{
    worker *own = job->worker;
    if (uniq->options.by->count) {
        size_t start = job->out->size;
        pt_evaluator_start(&own->evaluator, job->game, job->reader);
        add_values(uniq->options.by, &own->evaluator, job->out);
        copy->identity_size = job->out->size - start;
        copy->plies = 0;
        return pt_evaluator_status(&own->evaluator, job->error);
    }
    if (uniq->options.fuzzy)
        pt_fuzzy_key_add(job->out, job->game, copy, &own->scratch);
    else
        pt_exact_key_add(job->out, job->game, copy, &own->scratch);
    return own->scratch.failed ? PT_ERR_MEMORY : PT_OK;
}

static pt_status describe_game(void *context, pt_job *job)
{
    const pt_uniq *uniq = context;
    pt_dedup_entry copy;
    pt_dedup_entry_describe(&copy, job->game);
    size_t place = pt_sort_key_begin(job);
    pt_status status = add_key(uniq, job, &copy);
    pt_sort_key_end(job, place);
    pt_buffer_add(job->out, &copy, sizeof copy);
    pt_buffer_add_prefixed(job->out, uniq->options.log ? pt_text_of(job->game->file) : PT_TEXT(""));
    if (!uniq->as_reference)
        pt_serialize_game(job);
    return status;
}

static pt_status store_game(void *context, pt_text output, pt_error *error)
{
    pt_uniq *uniq = context;
    pt_text key = pt_sort_key_take(&output);
    pt_dedup_entry copy;
    memcpy(&copy, output.data, sizeof copy);
    pt_cursor cursor = pt_cursor_of(pt_text_after(output, sizeof copy));
    pt_text file = pt_cursor_prefixed(&cursor);
    if (uniq->options.log) {
        const void *entry = pt_map_insert(&uniq->files, file, NULL);
        if (!entry)
            return pt_fail_memory(error);
        copy.file = (uint32_t)pt_map_index(entry);
    }
    copy.is_reference = uniq->as_reference;
    copy.ordinal = uniq->as_reference ? FIRST_REFERENCE + uniq->references++
                                      : pt_sorter_count(uniq->games.records);
    pt_status status = PT_OK;
    if (!uniq->as_reference)
        status = pt_game_sorter_add(&uniq->games, PT_TEXT(""), cursor.rest, error);
    if (status != PT_OK || key.size == 0)
        return status;
    return pt_sorter_add(uniq->copies, key, (pt_text){(const char *)&copy, sizeof copy}, error);
}

static pt_status end_worker(void *context, void *state, pt_error *error)
{
    (void)context;
    (void)error;
    worker *own = state;
    pt_evaluator_free(&own->evaluator);
    pt_buffer_free(&own->scratch);
    return PT_OK;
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
        .worker_size = sizeof(worker),
        .end_worker = end_worker,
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

/* The first member of each family stays. */
static pt_status pass_verdicts(pt_uniq *uniq, pt_error *error)
{
    queue members = {.sorter = uniq->members};
    uint64_t family = NO_ORDINAL;
    verdict last = {0};
    pt_status status = PT_OK;
    while (status == PT_OK && (status = advance(&members, error)) == PT_OK &&
           members.ordinal != NO_ORDINAL) {
        uint64_t notes_before = last.dropped.annotations_hash;
        memcpy(&last.dropped, members.payload.data, sizeof last.dropped);
        if (members.ordinal != family) {
            family = members.ordinal;
            last.kept = last.dropped;
        } else if (!last.dropped.is_reference) {
            uint64_t notes = last.dropped.annotations_hash;
            bool has_own_notes =
                notes && notes != notes_before && notes != last.kept.annotations_hash;
            last.bequeaths =
                !last.kept.is_reference &&
                (uniq->heir.merges_tags || (uniq->heir.merges_annotations && has_own_notes));
            uniq->has_bequests |= last.bequeaths != 0;
            status = enqueue(uniq->verdicts, last.dropped.ordinal,
                             (pt_text){(const char *)&last, sizeof last}, error);
        }
    }
    return status;
}

static verdict verdict_of(const queue *verdicts)
{
    verdict found;
    memcpy(&found, verdicts->payload.data, sizeof found);
    return found;
}

static pt_status gather_bequests(pt_uniq *uniq, pt_error *error)
{
    queue verdicts = {.sorter = uniq->verdicts};
    pt_status status = advance(&verdicts, error);
    for (uint64_t ordinal = 0; status == PT_OK && verdicts.ordinal != NO_ORDINAL; ordinal++) {
        pt_serialized_game parcel;
        status = pt_game_sorter_next(&uniq->games, NULL, &parcel, error);
        if (status != PT_OK || ordinal != verdicts.ordinal)
            continue;
        verdict found = verdict_of(&verdicts);
        if (found.bequeaths)
            status = enqueue(uniq->bequests, found.kept.ordinal, parcel.utf8, error);
        if (status == PT_OK)
            status = advance(&verdicts, error);
    }
    pt_sorter_rewind(uniq->games.records);
    pt_sorter_rewind(uniq->verdicts);
    return status;
}

static pt_game_place place_of(const pt_uniq *uniq, const pt_dedup_entry *copy)
{
    return (pt_game_place){pt_map_key(&uniq->files, copy->file), copy->line, copy->number};
}

static pt_status drop_game(pt_uniq *uniq, pt_serialized_game parcel, queue *verdicts,
                           pt_error *error)
{
    const pt_uniq_options *options = &uniq->options;
    verdict found = verdict_of(verdicts);
    pt_status status = advance(verdicts, error);
    if (status == PT_OK && options->log)
        status = options->log(options->log_context, place_of(uniq, &found.dropped),
                              place_of(uniq, &found.kept), error);
    if (status == PT_OK && options->repeated)
        status = options->write(options->write_context, pt_game_sorter_text(&uniq->games, parcel),
                                error);
    return status;
}

/* Makes the PGN of PARCEL the game with all that is bequeathed to it. */
static pt_status inherit(pt_uniq *uniq, pt_serialized_game *parcel, queue *bequests,
                         pt_error *error)
{
    pt_status status = PT_OK;
    pt_duplicate_merger_start(&uniq->heir, parcel->utf8);
    for (uint64_t own = bequests->ordinal; status == PT_OK && bequests->ordinal == own;) {
        pt_duplicate_merger_add(&uniq->heir, bequests->payload);
        status = advance(bequests, error);
    }
    return status == PT_OK ? pt_duplicate_merger_text(&uniq->heir, &parcel->pgn, error) : status;
}

static pt_status write_games(pt_uniq *uniq, pt_uniq_totals *totals, pt_error *error)
{
    const pt_uniq_options *options = &uniq->options;
    queue verdicts = {.sorter = uniq->verdicts};
    queue bequests = {.sorter = uniq->bequests};
    pt_status status = advance(&verdicts, error);
    if (status == PT_OK)
        status = advance(&bequests, error);
    pt_serialized_game parcel;
    for (uint64_t ordinal = 0;
         status == PT_OK &&
         (status = pt_game_sorter_next(&uniq->games, NULL, &parcel, error)) == PT_OK;
         ordinal++) {
        if (ordinal == verdicts.ordinal) {
            status = drop_game(uniq, parcel, &verdicts, error);
            continue;
        }
        if (ordinal == bequests.ordinal) {
            status = inherit(uniq, &parcel, &bequests, error);
            totals->merged += uniq->heir.has_changed && uniq->games.needs_pgn;
        }
        if (status == PT_OK && !options->repeated)
            status = options->write(options->write_context,
                                    pt_game_sorter_text(&uniq->games, parcel), error);
    }
    return status == PT_END ? PT_OK : status;
}

pt_status pt_uniq_finish(pt_uniq *uniq, pt_uniq_totals *totals, pt_error *error)
{
    pt_status status =
        pt_group_duplicates(uniq->copies, uniq->members, uniq->heir.merges_annotations, error);
    pt_sorter_free(uniq->copies);
    uniq->copies = NULL;
    if (status == PT_OK)
        status = pass_verdicts(uniq, error);
    if (status == PT_OK && uniq->has_bequests)
        status = gather_bequests(uniq, error);
    uint64_t dropped = pt_sorter_count(uniq->verdicts);
    *totals = (pt_uniq_totals){pt_sorter_count(uniq->games.records) - dropped, dropped, 0};
    return status == PT_OK ? write_games(uniq, totals, error) : status;
}

void pt_uniq_free(pt_uniq *uniq)
{
    if (!uniq)
        return;
    pt_sorter *sorters[] = {uniq->games.records, uniq->copies, uniq->members, uniq->verdicts,
                            uniq->bequests};
    for (size_t i = 0; i < PT_COUNT(sorters); i++)
        pt_sorter_free(sorters[i]);
    pt_map_free(&uniq->files);
    pt_duplicate_merger_free(&uniq->heir);
    free(uniq);
}
