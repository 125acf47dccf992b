/* The public functions of pt_input, which reads games from the same batch source as the tools. */
#include <stdlib.h>

#include "api/handles.h"
#include "format/detect/detect.h"
#include "pipeline/batch_source.h"
#include "pipeline/messages.h"

struct pt_input {
    pt_inputs inputs;
    char *encoding;

    pt_buffer bytes; /* a copy of the path, or of the text in memory */
    const char *path;
    pt_text content;
    pt_batch_source *source; /* NULL if nothing is open */

    pt_batch batch;
    pt_batch_start start;
    bool needs_count; /* START has not yet been set for BATCH */
    size_t next_record;
    uint64_t games; /* that have been read from the batch */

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
    pt_batch_source_free(input->source);
    pt_buffer_free(&input->bytes);
    input->source = NULL;
    input->needs_count = false;
}

void pt_input_free(pt_input *input)
{
    if (!input)
        return;
    close_input(input);
    pt_replies_free(&input->replies);
    free(input->encoding);
    free(input);
}

const char *pt_input_error(const pt_input *input)
{
    return input->replies.error.message;
}

static pt_status set_format(pt_input *input, const char *value, pt_error *error)
{
    for (size_t i = 0; pt_format_names[i]; i++) {
        if (strcmp(value, pt_format_names[i]) == 0) {
            input->inputs.read.format = pt_format_named(i);
            return PT_OK;
        }
    }
    return pt_fail(error, PT_ERR_USAGE, "'%s' is not an input format", value);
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
        {"from", set_format},
        {"encoding", set_encoding},
        {"lang", set_language},
        {"variant", set_variant},
    };
    close_input(input);
    for (size_t i = 0; i < PT_COUNT(options); i++)
        if (strcmp(name, options[i].name) == 0)
            return pt_reply_rc(&input->replies,
                               options[i].set(input, value, &input->replies.error));
    pt_error_set(&input->replies.error, "'%s' is not an option", name);
    return PT_RC_INVALID;
}

static pt_status next_batch(pt_input *input, pt_error *error)
{
    pt_batch *batch = &input->batch;
    input->games = input->next_record = 0;
    pt_status status = input->source ? pt_batch_source_next(input->source, batch, error) : PT_END;
    if (status == PT_OK && !pt_batch_source_split(batch))
        status = PT_ERR_MEMORY;
    input->needs_count = status == PT_OK;
    if (status != PT_OK)
        batch->record_count = 0;
    return status;
}

/* Reads the first batch, so that opening fails for an input that cannot be read at all. */
static pt_rc open_source(pt_input *input, const char *path, const pt_text *content)
{
    input->path = path;
    input->inputs.paths = &input->path;
    input->inputs.contents = content;
    input->inputs.count = 1;
    input->source = input->bytes.failed ? NULL : pt_batch_source_new(&input->inputs, NULL);
    pt_status status = input->source ? next_batch(input, &input->replies.error) : PT_ERR_MEMORY;
    if (status == PT_OK || status == PT_END)
        return PT_RC_OK;
    close_input(input);
    return pt_reply_rc(&input->replies, status);
}

pt_rc pt_input_open(pt_input *input, const char *path)
{
    close_input(input);
    pt_buffer_add_string(&input->bytes, path);
    return open_source(input, pt_buffer_string(&input->bytes), NULL);
}

pt_rc pt_input_open_memory(pt_input *input, const void *bytes, size_t size)
{
    close_input(input);
    pt_buffer_add(&input->bytes, bytes, size);
    input->content = pt_buffer_text(&input->bytes);
    return open_source(input, "<memory>", &input->content);
}

/* Goes to the next record that is a game. */
static pt_status find_game(pt_input *input, pt_error *error)
{
    const pt_batch *batch = &input->batch;
    pt_status status = PT_OK;
    for (; status == PT_OK; status = next_batch(input, error)) {
        if (input->needs_count)
            status = pt_batch_source_count(input->source, batch, &input->start, error);
        input->needs_count = false;
        while (input->next_record < batch->record_count &&
               batch->records[input->next_record].is_stray)
            input->next_record++;
        if (status != PT_OK || input->next_record < batch->record_count)
            break;
    }
    return status;
}

/* The message is the first line of what the tools would print. */
static pt_rc report_broken(pt_input *input)
{
    pt_buffer *pending = &input->replies.pending;
    pt_report_game(pending, &input->reader.game, input->batch.newline, &(pt_report_style){0});
    pt_text lines = pt_buffer_text(pending);
    pt_text first = PT_TEXT("a game is broken");
    pt_text_split(&lines, '\n', &first);
    pt_error_set(&input->replies.error, "%.*s", PT_TEXT_ARG(first));
    pt_buffer_free(pending);
    return PT_RC_BROKEN;
}

pt_rc pt_input_next(pt_input *input, pt_scoresheet *sheet)
{
    pt_reader *reader = &input->reader;
    pt_status status = find_game(input, &input->replies.error);
    if (status != PT_OK)
        return pt_reply_rc(&input->replies, status);
    pt_reader_open(reader, &input->batch, input->next_record++, input->start.line);
    reader->game.number = input->start.games + ++input->games;
    /* A game that breaks in its tags is never set up. */
    if (!pt_reader_need(reader, PT_NEEDS_TAGS))
        reader->game.unplayable = true;
    bool sound = pt_reader_need(reader, PT_NEEDS_TREE);
    status = pt_reader_failed(reader) ? PT_ERR_MEMORY : pt_scoresheet_assign(sheet, &reader->game);
    if (status == PT_OK && !sound)
        return report_broken(input);
    return pt_reply_rc(&input->replies, status);
}
