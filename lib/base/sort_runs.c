/* A compressed run is a series of frames, each after its compressed size in four big-endian
 * bytes. All frames but the last hold frame_size bytes, so a record may span several. */
#include "base/sort_runs.h"

#include <errno.h>
#include <stdlib.h>
#include <zstd.h>

#include "base/file.h"
#include "base/thread_pool.h"

enum {
    FRAME_HEADER = 4,
    LEVEL = 1, /* the negative levels are hardly faster on games, and need much more space */
    RECORD_PARTS = 3
};

/* Yields the bytes of a source's records: the header, key and payload of each. */
typedef struct record_bytes {
    pt_record_source *next;
    void *context;
    char header[PT_SORT_HEADER_MAX];
    pt_text parts[RECORD_PARTS];
    size_t taken;  /* of PARTS */
    uint64_t size; /* of all records so far */
} record_bytes;

static inline bool next_record(record_bytes *source)
{
    pt_sort_record record;
    if (!source->next(source->context, &record))
        return false;
    const char *end = pt_sort_write_header(source->header, record);
    source->parts[0] = pt_text_between(source->header, end);
    source->parts[1] = record.key;
    source->parts[2] = record.payload;
    source->taken = 0;
    source->size += source->parts[0].size + record.key.size + record.payload.size;
    return true;
}

static pt_status write_plain(pt_run_file *file, record_bytes *source, pt_error *error)
{
    pt_status status = PT_OK;
    while (status == PT_OK && next_record(source))
        for (size_t i = 0; i < RECORD_PARTS && status == PT_OK; i++)
            status = pt_spill_write(&file->spill, source->parts[i], error);
    return status;
}

typedef struct frame {
    pt_buffer plain, compressed;
} frame;

typedef struct compression {
    pt_run_file *file;
    record_bytes *source;
    frame frames[2 * PT_SORT_MAX_THREADS];
    ZSTD_CCtx *compressors[PT_SORT_MAX_THREADS];
    pt_status status;
    pt_error *error;
} compression;

static bool fill_frame(void *context, size_t slot)
{
    compression *job = context;
    record_bytes *source = job->source;
    pt_buffer *plain = &job->frames[slot].plain;
    const size_t wanted = job->file->frame_size;
    plain->size = 0;
    while (plain->size < wanted && pt_buffer_reserve(plain, wanted - plain->size) &&
           (source->taken < RECORD_PARTS || next_record(source))) {
        pt_text *part = &source->parts[source->taken];
        size_t size = PT_MIN(part->size, wanted - plain->size);
        pt_buffer_add(plain, part->data, size);
        if (size < part->size)
            *part = pt_text_after(*part, size);
        else
            source->taken++;
    }
    return plain->size || plain->failed;
}

static void compress_frame(void *context, size_t thread, size_t slot)
{
    compression *job = context;
    pt_text plain = pt_buffer_text(&job->frames[slot].plain);
    pt_buffer *out = &job->frames[slot].compressed;
    if (!job->compressors[thread])
        job->compressors[thread] = ZSTD_createCCtx();
    const size_t room = ZSTD_compressBound(plain.size);
    out->size = 0;
    char *to = pt_buffer_reserve(out, FRAME_HEADER + room);
    if (!to || !job->compressors[thread])
        return;
    size_t size = ZSTD_compressCCtx(job->compressors[thread], to + FRAME_HEADER, room, plain.data,
                                    plain.size, LEVEL);
    if (ZSTD_isError(size))
        return;
    pt_store_be32(to, (uint32_t)size);
    out->size = FRAME_HEADER + size;
}

/* Compression can fail only for lack of memory, and then it leaves the frame empty. */
static bool write_frame(void *context, size_t slot)
{
    compression *job = context;
    const frame *done = &job->frames[slot];
    job->status =
        done->plain.failed || done->compressed.size == 0
            ? pt_fail_memory(job->error)
            : pt_spill_write(&job->file->spill, pt_buffer_text(&done->compressed), job->error);
    return job->status == PT_OK;
}

static pt_status write_compressed(pt_run_file *file, record_bytes *source, pt_error *error)
{
    compression job = {.file = file, .source = source, .error = error};
    const pt_pool_config pool = {.context = &job,
                                 .threads = file->threads,
                                 .slots = 2 * file->threads,
                                 .fill = fill_frame,
                                 .work = compress_frame,
                                 .finish = write_frame};
    if (pt_pool_run(&pool) != PT_OK)
        job.status = pt_fail_memory(error);
    for (size_t i = 0; i < pool.slots; i++) {
        pt_buffer_free(&job.frames[i].plain);
        pt_buffer_free(&job.frames[i].compressed);
    }
    for (size_t i = 0; i < pool.threads; i++)
        ZSTD_freeCCtx(job.compressors[i]);
    return job.status;
}

pt_status pt_run_file_add(pt_run_file *file, pt_record_source *next, void *context, pt_error *error)
{
    if (!PT_RESERVE(file->runs, file->capacity, file->count + 1))
        return pt_fail_memory(error);
    record_bytes source = {.next = next, .context = context, .taken = RECORD_PARTS};
    uint64_t offset = file->spill.size;
    pt_status status = file->frame_size ? write_compressed(file, &source, error)
                                        : write_plain(file, &source, error);
    file->runs[file->count++] = (pt_sorted_run){offset, source.size};
    return status;
}

pt_run_file pt_run_file_like(const pt_run_file *file)
{
    return (pt_run_file){.spill = pt_spill_like(&file->spill),
                         .frame_size = file->frame_size,
                         .threads = file->threads};
}

void pt_run_file_free(pt_run_file *file)
{
    pt_spill_free(&file->spill);
    free(file->runs);
    ZSTD_freeDCtx(file->decompressor);
    free(file->compressed);
    *file = pt_run_file_like(file);
}

static int read_stored(const pt_run_file *file, pt_run_reader *reader, char *to, size_t size)
{
    int errnum = pt_file_read_at(file->spill.fd, to, size, reader->offset);
    reader->offset += size;
    pt_spill_release(&file->spill, &reader->released, reader->offset, file->is_last_pass);
    return errnum;
}

static int read_frame(pt_run_file *file, pt_run_reader *reader)
{
    const size_t room = ZSTD_compressBound(file->frame_size);
    if ((!file->decompressor && !(file->decompressor = ZSTD_createDCtx())) ||
        (!file->compressed && !(file->compressed = malloc(room))))
        return ENOMEM;
    char header[FRAME_HEADER] = {0};
    int errnum = read_stored(file, reader, header, sizeof header);
    size_t stored = pt_load_be32(header);
    if (!errnum)
        errnum = stored <= room ? read_stored(file, reader, file->compressed, stored) : EIO;
    size_t size = (size_t)PT_MIN(file->frame_size, reader->left);
    if (!errnum && ZSTD_decompressDCtx(file->decompressor, reader->frame, size, file->compressed,
                                       stored) != size)
        errnum = EIO;
    reader->unread = (pt_text){reader->frame, size};
    return errnum;
}

int pt_run_read(pt_run_file *file, pt_run_reader *reader, char *to, size_t size)
{
    if (size > reader->left)
        return EIO;
    if (!file->frame_size) {
        reader->left -= size;
        return read_stored(file, reader, to, size);
    }
    for (const char *end = to + size; to < end;) {
        int errnum = reader->unread.size ? 0 : read_frame(file, reader);
        if (errnum)
            return errnum;
        size_t part = PT_MIN((size_t)(end - to), reader->unread.size);
        memcpy(to, reader->unread.data, part);
        reader->unread = pt_text_after(reader->unread, part);
        reader->left -= part;
        to += part;
    }
    return 0;
}
