#include "pipeline/chunker.h"

#include "base/utf8.h"
#include "format/detect.h"
#include "format/pgn/pgn.h"
#include "format/pgn/syntax.h"

enum {
    /* A game up to the limit, and then as much again in which to look for the end of a comment. */
    LARGEST_BATCH = 2 * PT_MAX_GAME_SIZE + (1 << 20),
    /* What looks like a game's start is no longer in doubt with this much after it. */
    SETTLED = 256
};

/* Appends up to SIZE bytes of the source. */
static void read_source(pt_chunker *cutter, pt_buffer *to, size_t size)
{
    char *room = cutter->drained ? NULL : pt_buffer_reserve(to, size + PT_PADDING);
    if (!room)
        return;
    size_t got = 0;
    cutter->failure = pt_source_read(cutter->source, room, size, &got, &cutter->error);
    to->size += got;
    cutter->drained = got < size || cutter->failure != PT_OK;
}

/* Moves *OFFSET to the first sure cut after it, or to the end. Neighbours find the same one. It
 * looks at the stored bytes, since decoding would move the offsets. */
static pt_status find_boundary(pt_chunker *cutter, uint64_t *offset, pt_error *error)
{
    uint64_t size = pt_source_size(cutter->source);
    pt_buffer *window = &cutter->ahead;
    for (window->size = 0;;) {
        uint64_t next = *offset + window->size;
        size_t more = (size_t)PT_MIN(size - next, PT_MAX_GAME_SIZE + (1 << 20));
        char *room = pt_buffer_reserve(window, more + PT_PADDING);
        if (!room)
            return pt_fail_memory(error);
        pt_status status = pt_source_read_stored(cutter->source, next, room, more, error);
        if (status != PT_OK)
            return status;
        window->size += more;
        size_t cut = cutter->format->first_sync_point(pt_buffer_text(window), cutter->newline);
        if (next + more == size || (cut && window->size - cut > PT_MAX_GAME_SIZE)) {
            *offset = cut ? *offset + cut : size;
            return PT_OK;
        }
        if (!cut && window->size > LARGEST_BATCH) {
            window->size -= PT_MAX_GAME_SIZE;
            memmove(window->data, window->data + PT_MAX_GAME_SIZE, window->size);
            *offset += PT_MAX_GAME_SIZE;
        }
    }
}

static pt_status seek_shard(pt_chunker *cutter, pt_shard shard, pt_error *error)
{
    uint64_t size = pt_source_size(cutter->source);
    uint64_t start = size / shard.parts * (shard.part - 1);
    uint64_t end = shard.part == shard.parts ? size : size / shard.parts * shard.part;
    pt_status status = shard.part > 1 ? find_boundary(cutter, &start, error) : PT_OK;
    if (status == PT_OK && shard.part < shard.parts)
        status = find_boundary(cutter, &end, error);
    pt_buffer_free(&cutter->ahead);
    cutter->has_range = true;
    cutter->drained = false;
    return status == PT_OK ? pt_source_set_range(cutter->source, start, end, error) : status;
}

pt_status pt_chunker_start(pt_chunker *cutter, pt_source *source, const pt_format *format,
                           pt_shard shard, size_t batch_size, pt_error *error)
{
    *cutter = (pt_chunker){
        .source = source, .batch_size = batch_size, .ahead = cutter->ahead, .is_first = true};
    cutter->ahead.size = 0;
    read_source(cutter, &cutter->ahead, PT_HEAD_SIZE);
    if (cutter->ahead.failed)
        return pt_fail_memory(error);
    pt_text head = pt_buffer_text(&cutter->ahead);
    bool only_returns = !memchr(head.data, '\n', head.size) && memchr(head.data, '\r', head.size);
    cutter->newline = only_returns ? '\r' : '\n';
    cutter->format = format ? format : pt_format_detect(head);
    if (shard.parts > 1 && cutter->format->first_sync_point && pt_source_is_plain(source) &&
        cutter->failure == PT_OK)
        return seek_shard(cutter, shard, error);
    return PT_OK;
}

/* Makes BYTES hold SIZE bytes, if there are that many. */
static void top_up(pt_chunker *cutter, pt_buffer *bytes, size_t size)
{
    size_t ready = PT_MIN(cutter->ahead.size - cutter->taken, size - bytes->size);
    if (ready)
        pt_buffer_add(bytes, cutter->ahead.data + cutter->taken, ready);
    cutter->taken += ready;
    if (bytes->size < size)
        read_source(cutter, bytes, size - bytes->size);
}

static void give_back(pt_chunker *cutter, pt_buffer *bytes, size_t cut)
{
    size_t rest = bytes->size - cut;
    bytes->size = cut;
    if (cutter->taken < cutter->ahead.size) {
        cutter->taken -= rest;
        return;
    }
    if (cutter->ahead.capacity > PT_MAX_GAME_SIZE)
        pt_buffer_free(&cutter->ahead);
    cutter->ahead.size = cutter->taken = 0;
    pt_buffer_add(&cutter->ahead, bytes->data + cut, rest);
}

/* Whether what precedes record INDEX reads the same without it. Within a line it may not; nor after
 * bare tags, where it took the tags beyond to tell that a game had ended. */
static bool is_clean_cut(const pt_batch *batch, size_t index)
{
    const pt_record *before = &batch->records[index - 1];
    bool is_bare = before->tag_count && before->moves_start == before->moves_end;
    if (batch->bytes.size > PT_HEAD_SIZE && (before->has_result || is_bare))
        return true; /* but a file may be all one line, or all bare tags */
    return (before->has_result || !is_bare) &&
           pt_starts_line(batch->bytes.data, batch->records[index].text.data);
}

/* Whether enough follows START to be sure of what begins there: its line, and some more. */
static bool is_settled(const pt_batch *batch, size_t start)
{
    size_t rest = batch->bytes.size - start;
    return rest > PT_HEAD_SIZE ||
           (rest > SETTLED && memchr(batch->bytes.data + start, batch->newline, rest - SETTLED));
}

static size_t start_of(const pt_batch *batch, size_t index)
{
    return (size_t)(batch->records[index].text.data - batch->bytes.data);
}

/* The splitter of PGN looks ahead, so in damaged text the last records before INDEX may come out
 * otherwise once the batch ends there. This tries it. */
static bool splits_alike(const pt_batch *batch, size_t index)
{
    enum {
        RECORDS_TRIED = 4
    };
    size_t first = index - PT_MIN(index, RECORDS_TRIED);
    while (first && batch->records[first].is_stray)
        first--;
    pt_batch trial = {.format = batch->format, .marker = batch->marker, .newline = batch->newline};
    pt_buffer_add(&trial.bytes, batch->records[first].text.data,
                  start_of(batch, index) - start_of(batch, first));
    bool alike =
        !trial.bytes.failed && pt_batch_split(&trial) && trial.record_count == index - first;
    for (size_t i = 0; alike && i < trial.record_count; i++) {
        const pt_record *was = &batch->records[first + i];
        const pt_record *is = &trial.records[i];
        alike = is->text.size == was->text.size && is->moves_start == was->moves_start &&
                is->moves_end == was->moves_end && is->has_result == was->has_result &&
                is->is_stray == was->is_stray;
    }
    pt_batch_free(&trial);
    return alike;
}

/* When the batch can grow no more, stray text and a doubtful place will do. */
static bool can_cut_before(const pt_batch *batch, size_t index)
{
    if (!is_clean_cut(batch, index) || !is_settled(batch, start_of(batch, index)))
        return false;
    return batch->bytes.size >= LARGEST_BATCH ||
           (!batch->records[index].is_stray &&
            (batch->format != &pt_format_pgn || splits_alike(batch, index)));
}

/* Where the lines alone show no cut, the splitter finds one: the first game past the usual size,
 * or else the last. */
static size_t cut_by_splitting(const pt_chunker *cutter, pt_batch *batch)
{
    batch->is_open_ended = true;
    size_t count = pt_batch_split(batch) ? batch->record_count : 0;
    batch->is_open_ended = false;
    size_t past = 1;
    while (past < count && start_of(batch, past) < cutter->batch_size)
        past++;
    for (size_t i = past; i < count; i++)
        if (can_cut_before(batch, i))
            return start_of(batch, i);
    for (size_t i = PT_MIN(past, count); i > 1; i--)
        if (can_cut_before(batch, i - 1))
            return start_of(batch, i - 1);
    return 0;
}

static size_t find_cut(const pt_chunker *cutter, pt_batch *batch)
{
    const pt_format *format = cutter->format;
    bool grown = batch->bytes.size > cutter->batch_size;
    size_t cut = 0;
    /* After a long look ahead, the last cut would make a batch of all that was seen. */
    if (format->last_sync_point && !grown)
        cut = format->last_sync_point(pt_buffer_text(&batch->bytes), cutter->newline);
    return cut ? cut : cut_by_splitting(cutter, batch);
}

/* Passes on a game that is too large to hold, a piece at a time, until another starts. */
static size_t cut_excess(pt_chunker *cutter, pt_batch *batch, bool is_all)
{
    pt_text text = pt_buffer_text(&batch->bytes);
    size_t from = cutter->in_excess ? 0 : PT_MAX_GAME_SIZE;
    batch->oversize = cutter->in_excess ? PT_OVERSIZE_REST : PT_OVERSIZE_START;
    size_t (*resume)(pt_text, char) = cutter->format->first_sync_point;
    if (!resume || cutter->format == &pt_format_pgn)
        resume = pt_pgn_resume;
    size_t cut = resume(pt_text_after(text, from), cutter->newline);
    cutter->in_excess = !cut && !is_all;
    if (cut)
        return from + cut;
    return is_all ? text.size : text.size - SETTLED;
}

static bool has_taken_all(const pt_chunker *cutter)
{
    return cutter->drained && cutter->taken == cutter->ahead.size;
}

static size_t fill(pt_chunker *cutter, pt_batch *batch)
{
    size_t size = cutter->in_excess ? PT_MAX(cutter->batch_size, 2 * SETTLED) : cutter->batch_size;
    for (;; size = PT_MIN(2 * size, LARGEST_BATCH)) {
        top_up(cutter, &batch->bytes, size);
        if (batch->bytes.failed)
            return 0;
        if (cutter->in_excess)
            return cut_excess(cutter, batch, has_taken_all(cutter));
        if (has_taken_all(cutter) && batch->bytes.size <= cutter->batch_size)
            return batch->bytes.size;
        size_t cut = find_cut(cutter, batch);
        if (cut || batch->failed)
            return cut;
        if (has_taken_all(cutter))
            return batch->bytes.size;
        if (size >= LARGEST_BATCH)
            return cut_excess(cutter, batch, false);
    }
}

pt_status pt_chunker_next(pt_chunker *cutter, pt_batch *batch, pt_error *error)
{
    if (cutter->done) {
        pt_status failure = cutter->failure;
        cutter->failure = PT_OK;
        return failure == PT_OK ? PT_END : pt_fail(error, failure, "%s", cutter->error.message);
    }
    batch->bytes.size = 0;
    if (!pt_buffer_reserve(&batch->bytes, PT_PADDING))
        return pt_fail_memory(error);
    batch->format = cutter->format;
    batch->newline = cutter->newline;
    batch->column = cutter->column;
    batch->oversize = PT_OVERSIZE_NONE;
    batch->is_first = cutter->is_first;
    batch->is_last = batch->failed = cutter->is_first = false;
    size_t cut = fill(cutter, batch);
    if (!batch->bytes.failed && !batch->failed)
        give_back(cutter, &batch->bytes, cut);
    pt_originals_move(pt_source_originals(cutter->source), cutter->offset, cut, &batch->originals);
    cutter->offset += cut;
    if (batch->bytes.failed || batch->failed || cutter->ahead.failed ||
        batch->originals.stored.failed)
        return pt_fail_memory(error);
    batch->is_last = cutter->done = has_taken_all(cutter);

    pt_text text = pt_buffer_text(&batch->bytes);
    const char *newline = memrchr(text.data, cutter->newline, text.size);
    pt_text line = newline ? pt_text_between(newline + 1, text.data + text.size) : text;
    pt_text_take(&line, "\xef\xbb\xbf");
    cutter->column = (newline ? 0 : cutter->column) + pt_utf8_count(line);
    return PT_OK;
}

void pt_chunker_free(pt_chunker *cutter)
{
    pt_buffer_free(&cutter->ahead);
}
