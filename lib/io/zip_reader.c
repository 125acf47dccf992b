#include "io/zip_reader.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "base/thread_pool.h"
#include "io/deflate.h"
#include "io/zip_format.h"

enum {
    ROUND_TEXT_PER_THREAD = 16 << 20,
    MAX_MEMBER_NAME = 1024,
    /* A local header may have a name and an extra field of 64 KiB each, but they are short. */
    MAX_LOCAL_HEADER = 2048,
    MAX_DESCRIPTOR = 4 + PT_ZIP_SUMS_SIZE
};

typedef struct zip_member {
    uint64_t header_offset;
    uint32_t stored_size;
    char sums[PT_ZIP_SUMS_SIZE]; /* from the directory */
    pt_stored_text text;
    uint64_t data_offset; /* 0 unless TEXT has been inflated and is right */
} zip_member;

typedef struct zip_slot {
    zip_member *member;
    pt_buffer stored;
} zip_slot;

struct pt_zip_reader {
    const pt_raw_input *file;
    uint64_t next_record; /* in the directory, or 0 after the last */
    uint64_t members_end; /* no member that was taken reaches past this offset */
    size_t threads;
    zip_slot *slots; /* twice as many, so that a large member does not stop the other threads */

    /* The round. */
    zip_member *members;
    size_t count, capacity;
    size_t started, passed; /* how many members the pool has begun, and the caller is past */
    pt_text_store store;
};

pt_zip_reader *pt_zip_reader_new(const pt_raw_input *file, uint64_t directory, size_t threads)
{
    pt_zip_reader *reader = calloc(1, sizeof *reader);
    zip_slot *slots = calloc(2 * threads, sizeof *slots);
    if (reader && slots) {
        *reader = (pt_zip_reader){file, directory, .threads = threads, .slots = slots};
        return reader;
    }
    free(reader);
    free(slots);
    return NULL;
}

/* Reads the next record of the directory. Returns whether its member is one to inflate. */
static bool read_zip_record(pt_zip_reader *reader, zip_member *member)
{
    char record[PT_ZIP_RECORD_SIZE + MAX_MEMBER_NAME];
    uint64_t offset = reader->next_record;
    size_t size = (size_t)PT_MIN(sizeof record, reader->file->size - offset);
    reader->next_record = 0;
    if (size < PT_ZIP_RECORD_SIZE || !pt_raw_input_read_at(reader->file, offset, record, size) ||
        memcmp(record, PT_ZIP_RECORD_MAGIC, 4) != 0)
        return false;
    reader->next_record = PT_MIN(offset + pt_zip_record_size(record), reader->file->size);

    pt_text name = {record + PT_ZIP_RECORD_SIZE, pt_load_le16(record + PT_ZIP_RECORD_FIELDS_AT)};
    *member = (zip_member){pt_load_le32(record + PT_ZIP_RECORD_HEADER_OFFSET_AT),
                           pt_load_le32(record + PT_ZIP_RECORD_STORED_SIZE_AT),
                           .text.end = pt_load_le32(record + PT_ZIP_RECORD_FILE_SIZE_AT)};
    memcpy(member->sums, record + PT_ZIP_RECORD_SUMS_AT, sizeof member->sums);
    /* In zip64, a field of all ones stands for a larger value in another place. */
    return pt_load_le16(record + PT_ZIP_RECORD_METHOD_AT) == PT_ZIP_DEFLATE &&
           member->header_offset >= reader->members_end && member->header_offset != UINT32_MAX &&
           PT_MAX(member->stored_size, member->text.end) <= PT_STORE_MAX_TEXT &&
           name.size <= size - PT_ZIP_RECORD_SIZE && pt_has_suffix(name, ".pgn");
}

/* Chooses the members of the next round, and gives each its place in the store. Returns the size
 * that the store needs. */
static size_t plan_round(pt_zip_reader *reader)
{
    size_t size = 0;
    while (reader->next_record &&
           (reader->count < reader->threads || size < reader->threads * ROUND_TEXT_PER_THREAD)) {
        zip_member member;
        if (!read_zip_record(reader, &member) ||
            !PT_RESERVE(reader->members, reader->capacity, reader->count + 1))
            continue;
        member.text = (pt_stored_text){&reader->store, size, size, size + member.text.end};
        size = (member.text.end / PT_STORE_PAGE + 1) * PT_STORE_PAGE;
        reader->members_end = member.header_offset + PT_ZIP_LOCAL_SIZE + member.stored_size;
        reader->members[reader->count++] = member;
    }
    return size;
}

static bool start_member(void *context, size_t slot)
{
    pt_zip_reader *reader = context;
    if (reader->started == reader->count)
        return false;
    reader->slots[slot].member = &reader->members[reader->started++];
    return true;
}

/* Finds the compressed DATA in STORED, which starts with a local header. Returns false unless that
 * header, or the descriptor after the data, agrees with the directory. */
static bool find_member_data(const zip_member *member, pt_text stored, pt_text *data)
{
    const char *header = stored.data;
    if (stored.size < PT_ZIP_LOCAL_SIZE ||
        pt_load_le16(header + PT_ZIP_LOCAL_METHOD_AT) != PT_ZIP_DEFLATE)
        return false;
    size_t start = (size_t)PT_ZIP_LOCAL_SIZE + pt_load_le16(header + PT_ZIP_LOCAL_FIELDS_AT) +
                   pt_load_le16(header + PT_ZIP_LOCAL_FIELDS_AT + 2);
    if (start + member->stored_size > stored.size)
        return false;
    *data = (pt_text){header + start, member->stored_size};
    pt_text sums = pt_text_after(stored, PT_ZIP_LOCAL_SUMS_AT);
    if (pt_load_le16(header + PT_ZIP_LOCAL_FLAGS_AT) & PT_ZIP_HAS_DESCRIPTOR) {
        sums = pt_text_after(stored, start + data->size);
        pt_text_take(&sums, PT_ZIP_DESCRIPTOR_MAGIC);
    }
    return pt_text_has_prefix(sums, (pt_text){member->sums, sizeof member->sums});
}

static void inflate_member(void *context, size_t thread, size_t index)
{
    (void)thread;
    pt_zip_reader *reader = context;
    zip_slot *slot = &reader->slots[index];
    zip_member *member = slot->member;
    uint64_t offset = PT_MIN(member->header_offset, reader->file->size);
    size_t size = (size_t)PT_MIN(MAX_LOCAL_HEADER + member->stored_size + MAX_DESCRIPTOR,
                                 reader->file->size - offset);
    char *stored = pt_buffer_reserve(&slot->stored, size);
    const pt_stored_text *text = &member->text;
    pt_text data;
    if (!stored || !pt_raw_input_read_at(reader->file, offset, stored, size) ||
        !find_member_data(member, (pt_text){stored, size}, &data) ||
        !pt_inflate(data, pt_load_le32(member->sums), text->store->bytes + text->start,
                    text->end - text->start))
        return;
    pt_stored_text_check(text);
    member->data_offset = offset + (size_t)(data.data - stored);
}

static void run_round(pt_zip_reader *reader)
{
    const pt_pool_config round = {reader, reader->threads, 2 * reader->threads, start_member,
                                  .work = inflate_member};
    reader->count = reader->started = reader->passed = 0;
    size_t size = plan_round(reader);
    /* One member alone would only cost memory. After a failure, no member has a DATA_OFFSET. */
    if (reader->count > 1 && pt_text_store_reset(&reader->store, size))
        (void)pt_pool_run(&round);
}

bool pt_zip_reader_find(pt_zip_reader *reader, uint64_t offset, pt_stored_text *text)
{
    for (;;) {
        if (reader->passed == reader->count && reader->next_record)
            run_round(reader);
        if (reader->passed == reader->count ||
            reader->members[reader->passed].header_offset > offset)
            return false;
        const zip_member *member = &reader->members[reader->passed++];
        if (member->data_offset == offset) {
            *text = member->text;
            return true;
        }
    }
}

void pt_zip_reader_free(pt_zip_reader *reader)
{
    if (!reader)
        return;
    for (size_t i = 0; i < 2 * reader->threads; i++)
        pt_buffer_free(&reader->slots[i].stored);
    free(reader->slots);
    free(reader->members);
    pt_text_store_free(&reader->store);
    free(reader);
}
