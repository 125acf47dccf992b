#include "pipeline/chunker.h"

#include "base/utf8.h"
#include "format/detect/detect.h"
#include "format/pgn/pgn.h"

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

/* Moves *OFFSET to the first sync point after it, or to the end of the file. Neighboring shards
 * find the same point. It searches the stored bytes, because decoding would change the offsets. */
static pt_status find_shard_boundary(chunker *c, uint64_t *offset, pt_error *error)
{
    uint64_t size = pt_source_size(c->source);
    pt_buffer *window = &c->ahead;
    for (window->size = 0;;) {
        uint64_t next = *offset + window->size;
        size_t more = (size_t)PT_MIN(size - next, PT_MAX_GAME_SIZE + (1 << 20));
        char *room = pt_buffer_reserve(window, more + PT_PADDING);
        if (!room)
            return pt_fail_memory(error);
        pt_status status = pt_source_read_stored(c->source, next, room, more, error);
        if (status != PT_OK)
            return status;
        window->size += more;
        size_t found = c->format->first_sync_point(pt_buffer_text(window), c->newline);
        if (next + more == size || (found && window->size - found > PT_MAX_GAME_SIZE)) {
            *offset = found ? *offset + found : size;
            return PT_OK;
        }
        if (!found && window->size > LARGEST_BATCH) {
            window->size -= PT_MAX_GAME_SIZE;
            memmove(window->data, window->data + PT_MAX_GAME_SIZE, window->size);
            *offset += PT_MAX_GAME_SIZE;
        }
    }
}

static pt_status seek_shard(chunker *c, pt_shard shard, pt_error *error)
{
    uint64_t size = pt_source_size(c->source);
    uint64_t start = size / shard.parts * (shard.part - 1);
    uint64_t end = shard.part == shard.parts ? size : size / shard.parts * shard.part;
    pt_status status = shard.part > 1 ? find_shard_boundary(c, &start, error) : PT_OK;
    if (status == PT_OK && shard.part < shard.parts)
        status = find_shard_boundary(c, &end, error);
    pt_buffer_free(&c->ahead);
    c->has_range = true;
    c->at_eof = false;
    return status == PT_OK ? pt_source_set_range(c->source, start, end, error) : status;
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
    if (request->shard.parts > 1 && c->format->first_sync_point && pt_source_is_plain(c->source) &&
        c->failure == PT_OK)
        return seek_shard(c, request->shard, error);
    return PT_OK;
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
    size_t size = read_to_boundary(c, batch);
    if (!batch->bytes.failed && !batch->failed)
        carry_over(c, &batch->bytes, size);
    pt_originals_move(pt_source_originals(c->source), c->offset, size, &batch->originals);
    if (batch->bytes.failed || batch->failed || c->ahead.failed || batch->originals.stored.failed)
        return pt_fail_memory(error);
    c->offset += size;
    c->resume = batch->is_split ? batch->next_resume : 0;
    batch->is_last = c->done = has_taken_all(c);
    batch->has_all_shards = c->request->shard.parts > 1 && !c->has_range;
    batch->may_lack_games =
        c->has_range || c->failure != PT_OK || pt_source_is_incidental(c->source);

    pt_text text = pt_buffer_text(&batch->bytes);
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
