#include "pipeline/chunker.h"

#include "base/utf8.h"
#include "format/detect/detect.h"
#include "format/pgn/pgn.h"
#include "pipeline/text_shard.h"

enum {
    /* This holds the largest game, and as much again in which to look for the end of a comment. */
    LARGEST_BATCH = 2 * PT_MAX_GAME_SIZE + (1 << 20),
    /* A game that is too large is passed on in pieces of this size. */
    OVERSIZE_PIECE = 256 << 10,
    /* The end of such a piece is searched again, since the next game may start there. */
    OVERSIZE_OVERLAP = 256
};

typedef struct chunker {
    const pt_input_request *request;
    pt_source *source;
    const pt_format *format;
    pt_text header;
    char newline;
    bool has_range; /* only the bytes of one shard are read */

    pt_buffer ahead; /* text that has been read; from TAKEN on, it is in no batch yet */
    size_t taken;
    uint64_t offset;       /* of the next batch in the decoded text */
    size_t column, resume; /* for the next batch */
    bool in_oversize, at_eof, done;
    pt_status failure; /* of a read; it is held back until the text before it has been passed on */
    pt_error error;
} chunker;

/* Appends up to SIZE bytes of the source. */
static void read_source(chunker *c, pt_buffer *to, size_t size)
{
    char *room = c->at_eof ? NULL : pt_buffer_reserve(to, size + PT_PADDING);
    if (!room)
        return;
    size_t got = 0;
    c->failure = pt_source_read(c->source, room, size, &got, &c->error);
    to->size += got;
    c->at_eof = got < size || c->failure != PT_OK;
}

/* Reads the head of the file, and decides its format. A long preface needs a longer head. */
static const pt_format *choose_format(chunker *c)
{
    const pt_format *format = c->request->format;
    for (size_t size = PT_HEAD_SIZE;; size *= 2) {
        read_source(c, &c->ahead, size - c->ahead.size);
        pt_text head = pt_buffer_text(&c->ahead);
        if (format)
            return format->specialize ? format->specialize(head) : format;
        const pt_format *detected =
            pt_format_try_detect(head, !c->at_eof && !c->ahead.failed && size < PT_MAX_GAME_SIZE);
        if (detected)
            return detected;
    }
}

static uint64_t max_shards(const chunker *c, uint64_t wanted)
{
    bool can_divide = wanted > 1 && c->format->first_sync_point && c->failure == PT_OK;
    return can_divide ? pt_source_max_parts(c->source, wanted) : 1;
}

uint64_t pt_pgn_max_shards(const char *path, uint64_t wanted)
{
    chunker c = {.request = &(pt_input_request){0}};
    uint64_t count = 1;
    if (pt_source_open(path, NULL, &c.source, NULL) == PT_OK &&
        pt_source_next_member(c.source, NULL) == PT_OK) {
        c.format = choose_format(&c);
        count = c.format->is_pgn ? max_shards(&c, wanted) : 1;
    }
    pt_buffer_free(&c.ahead);
    pt_source_close(c.source);
    return count;
}

static pt_status open_text(void *state, pt_input_request *request, pt_error *error)
{
    chunker *c = state;
    c->request = request;
    c->source = request->source;
    c->format = choose_format(c);
    pt_text head = pt_buffer_text(&c->ahead);
    if (c->format->find_header)
        c->header = pt_arena_copy(request->arena, c->format->find_header(head));
    if (c->ahead.failed || request->arena->failed)
        return pt_fail_memory(error);
    bool only_returns = !memchr(head.data, '\n', head.size) && memchr(head.data, '\r', head.size);
    c->newline = only_returns ? '\r' : '\n';
    pt_shard shard = request->shard;
    c->has_range = shard.parts > 1 && max_shards(c, shard.parts) == shard.parts;
    if (!c->has_range)
        return PT_OK;
    pt_buffer_free(&c->ahead);
    c->at_eof = false;
    return pt_text_shard_select(c->source, c->format, c->newline, shard, error);
}

static bool has_taken_all(const chunker *c)
{
    return c->at_eof && c->taken == c->ahead.size;
}

/* Makes BATCH hold SIZE bytes, if the file has that many. Returns false if memory ran out. */
static bool fill_to(chunker *c, pt_batch *batch, size_t size)
{
    pt_buffer *bytes = &batch->bytes;
    pt_buffer_reserve(bytes, PT_PADDING);
    size_t ready = PT_MIN(c->ahead.size - c->taken, size - bytes->size);
    if (ready)
        pt_buffer_add(bytes, c->ahead.data + c->taken, ready);
    c->taken += ready;
    if (bytes->size < size)
        read_source(c, bytes, size - bytes->size);
    batch->is_last = has_taken_all(c);
    return !bytes->failed;
}

/* Ends BYTES at BOUNDARY, and keeps the rest for the next batch. */
static void carry_over(chunker *c, pt_buffer *bytes, size_t boundary)
{
    size_t rest = bytes->size - boundary;
    bytes->size = boundary;
    if (c->taken < c->ahead.size) {
        c->taken -= rest;
        return;
    }
    if (c->ahead.capacity > PT_MAX_GAME_SIZE)
        pt_buffer_free(&c->ahead);
    c->ahead.size = c->taken = 0;
    pt_buffer_add(&c->ahead, bytes->data + boundary, rest);
}

/* BATCH is a piece of a game that is too large. Returns where the piece ends. */
static size_t end_of_oversize(chunker *c, pt_batch *batch)
{
    pt_text text = pt_buffer_text(&batch->bytes);
    size_t from = c->in_oversize ? 0 : PT_MAX_GAME_SIZE;
    batch->oversize = c->in_oversize ? PT_OVERSIZE_REST : PT_OVERSIZE_START;
    batch->resume = 0;
    pt_offset_fn *skip = c->format->skip_oversize ? c->format->skip_oversize : pt_pgn_resume;
    size_t found = skip(pt_text_after(text, from), c->newline);
    c->in_oversize = !found && !batch->is_last;
    return found ? from + found : text.size - (c->in_oversize ? OVERSIZE_OVERLAP : 0);
}

/* BATCH can grow no more, and the scan is still certain of nothing. This limits its look-ahead to
 * PT_MAX_GAME_SIZE: it accepts the records that are followed by so much text. */
static size_t force_boundary(chunker *c, pt_batch *batch)
{
    for (size_t count = pt_batch_split(batch) ? batch->record_count : 0; count > 1; count--) {
        size_t start = (size_t)(batch->records[count - 1].text.data - batch->bytes.data);
        if (start + PT_MAX_GAME_SIZE <= batch->bytes.size) {
            pt_batch_truncate(batch, start);
            return start;
        }
    }
    return end_of_oversize(c, batch);
}

/* Reads into BATCH until it has a boundary, and returns the offset of that. */
static size_t read_to_boundary(chunker *c, pt_batch *batch)
{
    size_t wanted = c->in_oversize ? OVERSIZE_PIECE : c->request->batch_size;
    if (!fill_to(c, batch, PT_MAX(wanted, batch->resume + 1)))
        return 0;
    if (c->in_oversize)
        return end_of_oversize(c, batch);
    if (batch->is_last)
        return batch->bytes.size;
    pt_offset_fn *find_sync_point = c->format->last_sync_point;
    size_t found = find_sync_point ? find_sync_point(pt_buffer_text(&batch->bytes), c->newline) : 0;

    /* Only without a sync point does this thread scan. It doubles the text until the scan is
     * certain, so that the time stays linear. */
    while (!found && !(found = pt_batch_split_prefix(batch, wanted, !batch->is_last))) {
        if (batch->bytes.size >= LARGEST_BATCH)
            return force_boundary(c, batch);
        if (batch->failed || !fill_to(c, batch, PT_MIN(2 * batch->bytes.size, LARGEST_BATCH)))
            break;
    }
    return found;
}

/* As last_sync_point, but it reads only the end of the loan if it can. */
static size_t last_sync_point_of_loan(const chunker *c, const pt_loan *loan)
{
    pt_text text = loan->text;
    size_t from = text.size - PT_STORE_PAGE;
    const char *newline =
        text.size > 2 * (size_t)PT_STORE_PAGE && pt_loan_closes_braces(loan, &from)
            ? memchr(text.data + from, c->newline, text.size - from)
            : NULL;
    if (newline && !memchr(text.data + from, '{', (size_t)(newline - text.data) - from)) {
        from = (size_t)(newline - text.data);
        size_t found = c->format->last_sync_point(pt_text_after(text, from), c->newline);
        if (found)
            return from + found;
    }
    return c->format->last_sync_point(text, c->newline);
}

/* The fast path for text that other threads have decompressed: BATCH only borrows it, up to the
 * same boundary that reading it would give. Returns false if it must be read. */
static bool borrow_to_boundary(chunker *c, pt_batch *batch)
{
    pt_text ahead = pt_text_after(pt_buffer_text(&c->ahead), c->taken);
    size_t wanted = c->request->batch_size;
    pt_loan *loan = &batch->loan;
    if (!c->format->last_sync_point || c->in_oversize || c->at_eof || batch->resume ||
        ahead.size >= wanted || !pt_source_lend(c->source, ahead.size, wanted, loan))
        return false;
    /* The text that was read ahead differs from the loan if it was converted. */
    size_t size = pt_text_has_prefix(loan->text, ahead) ? last_sync_point_of_loan(c, loan) : 0;
    if (size <= ahead.size) {
        pt_loan_return(loan);
        return false;
    }
    pt_source_drop(c->source, size - ahead.size);
    c->taken = c->ahead.size;
    loan->text.size = size;
    return true;
}

/* Gives BATCH its text, and returns that. */
static pt_text take_text(chunker *c, pt_batch *batch)
{
    if (borrow_to_boundary(c, batch))
        return batch->loan.text;
    size_t size = read_to_boundary(c, batch);
    if (!batch->bytes.failed && !batch->failed)
        carry_over(c, &batch->bytes, size);
    return pt_buffer_text(&batch->bytes);
}

static pt_status next_batch(void *state, pt_batch *batch, pt_error *error)
{
    chunker *c = state;
    if (c->done) {
        pt_status failure = c->failure;
        c->failure = PT_OK;
        return failure == PT_OK ? PT_END : pt_fail(error, failure, "%s", c->error.message);
    }
    batch->format = c->format;
    batch->header = c->header;
    batch->newline = c->newline;
    batch->column = c->column;
    batch->resume = c->resume;
    batch->is_first = c->offset == 0;
    pt_text text = take_text(c, batch);
    pt_originals_move(pt_source_originals(c->source), c->offset, text.size, &batch->originals);
    if (batch->bytes.failed || batch->failed || c->ahead.failed || batch->originals.stored.failed) {
        pt_loan_return(&batch->loan);
        return pt_fail_memory(error);
    }
    c->offset += text.size;
    c->resume = batch->is_split ? batch->next_resume : 0;
    batch->is_last = c->done = has_taken_all(c);
    batch->has_all_shards = c->request->shard.parts > 1 && !c->has_range;
    batch->may_lack_games =
        c->has_range || c->failure != PT_OK || pt_source_is_incidental(c->source);

    const char *newline = memrchr(text.data, c->newline, text.size);
    pt_text line = newline ? pt_text_between(newline + 1, text.data + text.size) : text;
    pt_text_take(&line, "\xef\xbb\xbf");
    c->column = (newline ? 0 : c->column) + pt_utf8_count(line);
    return PT_OK;
}

static uint64_t progress(const void *state)
{
    return pt_source_offset(((const chunker *)state)->source);
}

static void close_text(void *state)
{
    pt_buffer_free(&((chunker *)state)->ahead);
}

const pt_input_driver pt_text_driver = {sizeof(chunker), NULL,     open_text,
                                        next_batch,      progress, close_text};
