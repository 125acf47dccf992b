#include <stdlib.h>

#include "api/handles.h"
#include "format/detect.h"
#include "pipeline/batch_source.h"
#include "pipeline/messages.h"

#define MEMORY_NAME "<memory>"

struct pt_input {
    pt_inputs inputs;
    char *encoding;

    /* The batches come from a feed, or else from a source in memory, or there are none. */
    pt_buffer bytes; /* the path, or the text */
    const char *path;
    pt_batch_source *feed;
    pt_source *source;
    pt_chunker cutter;
    bool in_member;

    pt_batch batch;
    size_t records, next_record; /* of the batch */
    bool must_hold_games;        /* the batch ends a file that is trouble without any */
    uint64_t line, next_line;    /* where the batch starts, and the next one */
    uint64_t games;
    bool has_text;

    pt_reader reader;
    pt_replies replies;
};

pt_input *pt_input_new(void)
{
    pt_input *input = calloc(1, sizeof *input);
    if (input)
        input->reader.options = &input->inputs.read;
    return input;
}

static void close_input(pt_input *input)
{
    pt_reader_free(&input->reader);
    pt_batch_free(&input->batch);
    pt_batch_source_free(input->feed);
    pt_source_close(input->source);
    pt_buffer_free(&input->bytes);
    input->feed = NULL;
    input->source = NULL;
    input->records = input->next_record = 0;
    input->in_member = input->must_hold_games = false;
}

void pt_input_free(pt_input *input)
{
    if (!input)
        return;
    close_input(input);
    pt_chunker_free(&input->cutter);
    pt_replies_free(&input->replies);
    free(input->encoding);
    free(input);
}

const char *pt_input_error(const pt_input *input)
{
    return input->replies.error.message;
}

static pt_status set_kind(pt_input *input, const char *value, pt_error *error)
{
    for (size_t i = 0; pt_format_names[i]; i++) {
        if (strcmp(value, pt_format_names[i]) == 0) {
            input->inputs.read.format = pt_format_named(i);
            return PT_OK;
        }
    }
    return pt_fail(error, PT_ERR_USAGE, "'%s' is no kind of input", value);
}

static pt_status set_encoding(pt_input *input, const char *value, pt_error *error)
{
    char *copy = strdup(value);
    if (!copy)
        return pt_fail_memory(error);
    free(input->encoding);
    input->inputs.encoding = input->encoding = copy;
    return PT_OK;
}

static pt_status set_language(pt_input *input, const char *value, pt_error *error)
{
    return pt_language_find(value, &input->inputs.read.language, error);
}

static pt_status set_variant(pt_input *input, const char *value, pt_error *error)
{
    return pt_variant_named(value, &input->inputs.read.variant, error);
}

pt_rc pt_input_set_option(pt_input *input, const char *name, const char *value)
{
    static const struct {
        const char *name;
        pt_status (*set)(pt_input *input, const char *value, pt_error *error);
    } options[] = {
        {"from", set_kind},
        {"encoding", set_encoding},
        {"lang", set_language},
        {"variant", set_variant},
    };
    close_input(input);
    for (size_t i = 0; i < PT_COUNT(options); i++)
        if (strcmp(name, options[i].name) == 0)
            return pt_reply_rc(&input->replies,
                               options[i].set(input, value, &input->replies.error));
    pt_error_set(&input->replies.error, "'%s' is no option", name);
    return PT_RC_INVALID;
}

static pt_status next_from_memory(pt_input *input, pt_delivery *delivery, pt_error *error)
{
    input->batch.marker = pt_structural_choose();
    for (;;) {
        pt_status status = input->in_member ? PT_OK : pt_source_next_member(input->source, error);
        if (status == PT_OK && pt_source_is_database(input->source))
            status = pt_fail(error, PT_ERR_FORMAT, MEMORY_NAME ": a database must be a file");
        if (status == PT_OK && !input->in_member)
            status = pt_chunker_start(&input->cutter, input->source, input->inputs.read.format,
                                      (pt_shard){0}, PT_BATCH_SIZE, error);
        if (status != PT_OK)
            return status;
        status = pt_chunker_next(&input->cutter, &input->batch, error);
        input->in_member = status != PT_END;
        input->batch.file = pt_source_name(input->source);
        delivery->may_hold_none =
            input->cutter.failure != PT_OK || pt_source_is_incidental(input->source);
        if (input->in_member)
            return status;
    }
}

static pt_status next_batch(pt_input *input, pt_error *error)
{
    pt_batch *batch = &input->batch;
    pt_delivery delivery = {0};
    pt_status status = PT_END;
    input->records = input->next_record = 0;
    if (input->feed)
        status = pt_batch_source_next(input->feed, batch, &delivery, error);
    else if (input->source)
        status = next_from_memory(input, &delivery, error);
    if (status != PT_OK)
        return status;
    if (!pt_batch_split(batch))
        return PT_ERR_MEMORY;
    if (batch->is_first) {
        input->next_line = 1;
        input->games = 0;
        input->has_text = false;
    }
    input->line = input->next_line;
    input->next_line += batch->lines;
    input->records = batch->record_count;
    input->has_text |= batch->record_count > 0;
    input->must_hold_games = batch->is_last && input->has_text && !delivery.may_hold_none;
    return PT_OK;
}

/* Reads the first batch, so that opening fails for what cannot be read at all. */
static pt_rc start(pt_input *input, pt_status opened)
{
    pt_status status = opened == PT_OK ? next_batch(input, &input->replies.error) : opened;
    if (status == PT_OK || status == PT_END)
        return PT_RC_OK;
    close_input(input);
    return pt_reply_rc(&input->replies, status);
}

pt_rc pt_input_open(pt_input *input, const char *path)
{
    close_input(input);
    pt_buffer_add_string(&input->bytes, path);
    input->path = pt_buffer_string(&input->bytes);
    input->inputs.paths = &input->path;
    input->inputs.count = 1;
    input->feed = pt_batch_source_new(&input->inputs);
    return start(input, input->feed && !input->bytes.failed ? PT_OK : PT_ERR_MEMORY);
}

pt_rc pt_input_open_memory(pt_input *input, const void *bytes, size_t size)
{
    close_input(input);
    pt_buffer_add(&input->bytes, bytes, size);
    if (input->bytes.failed)
        return start(input, PT_ERR_MEMORY);
    return start(input,
                 pt_source_open_memory(MEMORY_NAME, pt_buffer_text(&input->bytes), input->encoding,
                                       &input->source, &input->replies.error));
}

/* Goes to the next record that is a game. */
static pt_status find_game(pt_input *input, pt_error *error)
{
    for (;;) {
        for (; input->next_record < input->records; input->next_record++)
            if (!input->batch.records[input->next_record].is_stray)
                return PT_OK;
        bool holds_none = input->must_hold_games && !input->games;
        input->must_hold_games = false;
        if (holds_none)
            return pt_fail(error, PT_ERR_FORMAT, "%s: no game was found in it", input->batch.file);
        pt_status status = next_batch(input, error);
        if (status != PT_OK)
            return status;
    }
}

/* The message is the first line of what the tools would print. */
static pt_rc report_broken(pt_input *input)
{
    pt_buffer *draft = &input->replies.pending;
    pt_report_game(draft, &input->reader.game, input->batch.newline, &(pt_report_style){0});
    pt_text lines = pt_buffer_text(draft);
    pt_text first = PT_TEXT("a game is broken");
    pt_text_split(&lines, '\n', &first);
    pt_error_set(&input->replies.error, "%.*s", PT_TEXT_ARG(first));
    pt_buffer_free(draft);
    return PT_RC_BROKEN;
}

pt_rc pt_input_next(pt_input *input, pt_scoresheet *sheet)
{
    pt_reader *reader = &input->reader;
    pt_status status = find_game(input, &input->replies.error);
    if (status != PT_OK)
        return pt_reply_rc(&input->replies, status);
    pt_reader_open(reader, &input->batch, input->next_record++, input->line);
    reader->game.number = ++input->games;
    /* A game that breaks in its tags is never set up. */
    if (!pt_reader_need(reader, PT_NEEDS_TAGS))
        reader->game.unplayable = true;
    bool sound = pt_reader_need(reader, PT_NEEDS_TREE);
    status = pt_reader_failed(reader) ? PT_ERR_MEMORY : pt_scoresheet_assign(sheet, &reader->game);
    if (status == PT_OK && !sound)
        return report_broken(input);
    return pt_reply_rc(&input->replies, status);
}
