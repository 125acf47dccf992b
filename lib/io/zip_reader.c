#include "io/zip_reader.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "io/deflate.h"
#include "io/zip_format.h"

enum {
    GROUP_TEXT = 4 << 20, /* small members are grouped until they have this much */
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

typedef struct zip_group {
    pt_task task;
    const pt_raw_input *file;
    zip_member *members;
    size_t count, capacity;
    size_t text_size;
    pt_buffer stored;
    pt_text_store store;
} zip_group;

struct pt_zip_reader {
    const pt_raw_input *file;
    pt_task_queue *tasks;
    uint64_t next_record;   /* in the directory, or 0 after the last */
    uint64_t members_end;   /* no member that was taken reaches past this offset */
    size_t submitted, done; /* counts of groups; the caller is past the done ones */
    size_t passed;          /* and past so many members of the next one */
    size_t ring_size;
    zip_group ring[];
};

pt_zip_reader *pt_zip_reader_new(const pt_raw_input *file, uint64_t directory, pt_task_queue *tasks)
{
    size_t ring_size = tasks->width + 1;
    pt_zip_reader *reader = calloc(1, sizeof *reader + ring_size * sizeof *reader->ring);
    if (reader)
        *reader = (pt_zip_reader){file, tasks, directory, .ring_size = ring_size};
    return reader;
}

static bool has_next_record(const pt_zip_reader *reader)
{
    char magic[4];
    return reader->next_record &&
           pt_raw_input_read_at(reader->file, reader->next_record, magic, sizeof magic) &&
           memcmp(magic, PT_ZIP_RECORD_MAGIC, sizeof magic) == 0;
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

/* Chooses the next members for GROUP, and gives each its place in the store. */
static void choose_members(pt_zip_reader *reader, zip_group *group)
{
    group->count = group->text_size = 0;
    while (reader->next_record && group->text_size < GROUP_TEXT) {
        zip_member member;
        if (!read_zip_record(reader, &member) ||
            !PT_RESERVE(group->members, group->capacity, group->count + 1))
            continue;
        size_t start = group->text_size;
        member.text = (pt_stored_text){&group->store, start, start, start + member.text.end};
        group->text_size = (member.text.end / PT_STORE_PAGE + 1) * PT_STORE_PAGE;
        reader->members_end = member.header_offset + PT_ZIP_LOCAL_SIZE + member.stored_size;
        group->members[group->count++] = member;
    }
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

static void inflate_member(zip_group *group, zip_member *member)
{
    uint64_t offset = PT_MIN(member->header_offset, group->file->size);
    size_t size = (size_t)PT_MIN(MAX_LOCAL_HEADER + member->stored_size + MAX_DESCRIPTOR,
                                 group->file->size - offset);
    char *stored = pt_buffer_reserve(&group->stored, size);
    const pt_stored_text *text = &member->text;
    pt_text data;
    if (!stored || !pt_raw_input_read_at(group->file, offset, stored, size) ||
        !find_member_data(member, (pt_text){stored, size}, &data) ||
        !pt_inflate(data, pt_load_le32(member->sums), text->store->bytes + text->start,
                    text->end - text->start))
        return;
    pt_stored_text_check(text);
    member->data_offset = offset + (size_t)(data.data - stored);
}

/* If memory runs out, no member gets a DATA_OFFSET. */
static void inflate_group(pt_task *task)
{
    zip_group *group = (zip_group *)task;
    if (group->count && pt_text_store_reset(&group->store, group->text_size))
        for (size_t i = 0; i < group->count; i++)
            inflate_member(group, &group->members[i]);
}

static void submit_members(pt_zip_reader *reader)
{
    zip_group *group = &reader->ring[reader->submitted++ % reader->ring_size];
    choose_members(reader, group);
    /* The only member of an archive would cost memory, and save no time. */
    if (reader->submitted == 1 && group->count == 1 && !has_next_record(reader))
        group->count = 0;
    group->file = reader->file;
    group->task.run = inflate_group;
    pt_task_submit(reader->tasks, &group->task);
}

bool pt_zip_reader_find(pt_zip_reader *reader, uint64_t offset, pt_stored_text *text)
{
    for (;; reader->done++, reader->passed = 0) {
        while (reader->next_record && reader->submitted < reader->done + reader->ring_size)
            submit_members(reader);
        if (reader->done == reader->submitted)
            return false;
        zip_group *group = &reader->ring[reader->done % reader->ring_size];
        pt_task_wait(reader->tasks, &group->task);
        while (reader->passed < group->count) {
            const zip_member *member = &group->members[reader->passed];
            if (member->header_offset > offset)
                return false;
            reader->passed++;
            if (member->data_offset == offset) {
                *text = member->text;
                return true;
            }
        }
    }
}

void pt_zip_reader_free(pt_zip_reader *reader)
{
    for (size_t i = 0; reader && i < reader->ring_size; i++) {
        zip_group *group = &reader->ring[i];
        pt_task_cancel(reader->tasks, &group->task);
        pt_buffer_free(&group->stored);
        free(group->members);
        pt_text_store_free(&group->store);
    }
    free(reader);
}
