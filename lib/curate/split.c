/* With --by, the games are sorted first, so that only one file is open at a time. The sort key
 * is the part's name without case or accents, a NUL, and the values. So values whose names would
 * clash, even on a file system that ignores case, are neighbours and can be numbered. */
#include "curate/split.h"

#include "base/bytes.h"
#include "base/utf8.h"
#include "curate/part_name.h"

static void add_label(pt_buffer *label, const pt_cell *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        pt_buffer_add_string(label, i ? " | " : "");
        pt_cell_format(label, &values[i]);
    }
}

/* The key ends with data that begin_part needs: the name, the label, and the offset of the name
 * in the key. */
static pt_status add_split_key(const pt_columns *by, pt_job *job)
{
    pt_key_worker *own = job->worker;
    pt_buffer *out = job->out;
    size_t start = out->size;
    pt_evaluator_start(&own->evaluator, job->game, job->reader);
    const pt_cell *values = pt_columns_cells(by, &own->evaluator);
    own->name.size = 0;
    pt_part_name_add(&own->name, values, by->count, &own->scratch);
    pt_utf8_fold(out, pt_buffer_text(&own->name));
    pt_buffer_add_char(out, '\0');
    for (size_t i = 0; i < by->count; i++)
        pt_sort_key_add(out, &values[i], false);
    size_t order_size = out->size - start;
    pt_buffer_add_prefixed(out, pt_buffer_text(&own->name));
    add_label(out, values, by->count);
    pt_buffer_add_le64(out, order_size);
    return own->name.failed ? PT_ERR_MEMORY : pt_evaluator_status(&own->evaluator, job->error);
}

static pt_status serialize_game(void *context, pt_job *job)
{
    const pt_split *split = context;
    size_t place = pt_sort_key_begin(job);
    pt_status status = split->by->count ? add_split_key(split->by, job) : PT_OK;
    pt_sort_key_end(job, place);
    pt_serialize_game(job);
    return status;
}

static pt_status split_by_count(pt_split *split, pt_serialized_game serialized, pt_error *error)
{
    /* Lines that are already written cannot become PGN, so the first PGN game starts a new part. */
    bool changes_kind = !split->sorter.needs_pgn && serialized.line.size == 0;
    split->sorter.needs_pgn |= changes_kind;
    pt_text game = pt_game_sorter_text(&split->sorter, serialized);
    pt_status status = PT_OK;
    if (split->games == 0 || changes_kind || split->games == split->max_games ||
        (split->max_bytes && split->bytes + game.size > split->max_bytes)) {
        split->games = split->bytes = 0;
        status =
            pt_parts_begin(split->parts, PT_TEXT(""), PT_TEXT(""), !split->sorter.needs_pgn, error);
    }
    split->games++;
    split->bytes += game.size;
    return status == PT_OK ? pt_parts_add(split->parts, game, error) : status;
}

static pt_status take_game(void *context, pt_text output, pt_error *error)
{
    pt_split *split = context;
    pt_text key = pt_sort_key_take(&output);
    return split->by->count ? pt_game_sorter_add(&split->sorter, key, output, error)
                            : split_by_count(split, pt_deserialize_game(output), error);
}

pt_step pt_split_step(pt_split *split)
{
    return (pt_step){.context = split,
                     .takes_unplayable = true,
                     .game = serialize_game,
                     .collect = take_game,
                     .worker_size = sizeof(pt_key_worker),
                     .end_worker = pt_key_worker_end};
}

/* The key of the present part, and how many parts have had its name. */
typedef struct naming {
    pt_buffer key, name;
    uint64_t same_names;
} naming;

static pt_status begin_part(pt_split *split, naming *last, pt_text key, pt_error *error)
{
    bool is_same_name = last->key.size && strcmp(last->key.data, key.data) == 0;
    last->same_names = is_same_name ? last->same_names + 1 : 1;
    last->key.size = last->name.size = 0;
    pt_buffer_add_text(&last->key, key);

    const char *end = key.data + key.size - sizeof(uint64_t);
    pt_cursor cursor = pt_cursor_of(pt_text_between(key.data + pt_load_le64(end), end));
    pt_buffer_add_text(&last->name, pt_cursor_prefixed(&cursor));
    if (is_same_name)
        pt_buffer_printf(&last->name, "~%ju", (uintmax_t)last->same_names);
    if (last->key.failed || last->name.failed)
        return pt_fail_memory(error);
    return pt_parts_begin(split->parts, pt_buffer_text(&last->name), cursor.rest,
                          !split->sorter.needs_pgn, error);
}

static pt_status split_by_values(pt_split *split, pt_error *error)
{
    naming last = {0};
    pt_status status = PT_OK;
    pt_text key;
    pt_serialized_game serialized;
    pt_sorter_begin_last_pass(split->sorter.records);
    while (status == PT_OK &&
           (status = pt_game_sorter_next(&split->sorter, &key, &serialized, error)) == PT_OK) {
        if (!pt_text_equal(key, pt_buffer_text(&last.key)))
            status = begin_part(split, &last, key, error);
        if (status == PT_OK)
            status =
                pt_parts_add(split->parts, pt_game_sorter_text(&split->sorter, serialized), error);
    }
    pt_buffer_free(&last.key);
    pt_buffer_free(&last.name);
    return status == PT_END ? PT_OK : status;
}

pt_status pt_split_finish(pt_split *split, pt_error *error)
{
    pt_status status = split->by->count ? split_by_values(split, error) : PT_OK;
    return status == PT_OK ? pt_parts_prepare(split->parts, error) : status;
}
