#include "io/zstd_frames.h"

#include <zstd.h>

#include "base/bytes.h"

enum {
    SKIPPABLE_HEADER_SIZE = 8,
    BLOCK_HEADER_SIZE = 3,
    FRAME_CHECKSUM_SIZE = 4,
    /* Types of block. */
    BLOCK_RLE = 1,
    BLOCK_COMPRESSED = 2,
    BLOCK_RESERVED = 3
};

static bool is_data_frame(pt_text bytes)
{
    return bytes.size > 4 && pt_load_le32(bytes.data) == ZSTD_MAGICNUMBER;
}

static bool is_skippable_frame(pt_text bytes)
{
    return bytes.size >= SKIPPABLE_HEADER_SIZE &&
           (pt_load_le32(bytes.data) & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

static pt_frame_step step_over_frame_header(pt_frame_walk *walk, pt_text bytes)
{
    static const uint8_t dictionary_id_sizes[] = {0, 1, 2, 4};
    static const uint8_t content_size_sizes[2][4] = {{0, 2, 4, 8}, {1, 2, 4, 8}};
    if (is_skippable_frame(bytes)) {
        walk->next += SKIPPABLE_HEADER_SIZE + (uint64_t)pt_load_le32(bytes.data + 4);
        return PT_FRAME_GOES_ON;
    }
    if (!is_data_frame(bytes))
        return PT_FRAME_INVALID;
    uint8_t descriptor = (uint8_t)bytes.data[4];
    bool is_single_segment = descriptor >> 5 & 1; /* and so it has no window descriptor */
    walk->next += (is_single_segment ? 5U : 6U) + dictionary_id_sizes[descriptor & 3] +
                  content_size_sizes[is_single_segment][descriptor >> 6];
    walk->has_checksum = descriptor >> 2 & 1;
    walk->in_frame = true;
    return PT_FRAME_GOES_ON;
}

static pt_frame_step step_over_block(pt_frame_walk *walk, pt_text bytes)
{
    if (bytes.size < BLOCK_HEADER_SIZE)
        return PT_FRAME_INVALID;
    uint32_t header = pt_load_le16(bytes.data) | (uint32_t)(uint8_t)bytes.data[2] << 16;
    bool is_last = header & 1;
    uint32_t type = header >> 1 & 3;
    uint32_t size = header >> 3;
    if (type == BLOCK_RESERVED || size > ZSTD_BLOCKSIZE_MAX)
        return PT_FRAME_INVALID;
    walk->next += BLOCK_HEADER_SIZE + (type == BLOCK_RLE ? 1 : size);
    walk->text_bound += type == BLOCK_COMPRESSED ? ZSTD_BLOCKSIZE_MAX : size;
    if (!is_last)
        return PT_FRAME_GOES_ON;
    walk->next += walk->has_checksum ? FRAME_CHECKSUM_SIZE : 0;
    walk->in_frame = false;
    return PT_FRAME_ENDS;
}

pt_frame_step pt_frame_walk_step(pt_frame_walk *walk, pt_text bytes)
{
    return walk->in_frame ? step_over_block(walk, bytes) : step_over_frame_header(walk, bytes);
}

uint32_t pt_pzstd_frame_size(pt_text bytes)
{
    bool is_header = bytes.size >= PT_PZSTD_HEADER_SIZE &&
                     pt_load_le32(bytes.data) == ZSTD_MAGIC_SKIPPABLE_START &&
                     pt_load_le32(bytes.data + 4) == sizeof(uint32_t);
    return is_header ? pt_load_le32(bytes.data + SKIPPABLE_HEADER_SIZE) : 0;
}

/* Reads into ROOM. The result is empty after the end of FILE, and after a failure. */
static pt_text header_at(const pt_raw_input *file, uint64_t offset, char *room)
{
    size_t size = (size_t)PT_MIN(file->size - PT_MIN(offset, file->size), PT_PZSTD_HEADER_SIZE);
    return (pt_text){room, pt_raw_input_read_at(file, offset, room, size) ? size : 0};
}

static bool starts_zstd_frame(const pt_raw_input *file, uint64_t offset)
{
    char room[PT_PZSTD_HEADER_SIZE];
    pt_text bytes = header_at(file, offset, room);
    return is_data_frame(bytes) || is_skippable_frame(bytes);
}

/* The end of the frame at OFFSET by its pzstd header, or 0. Other programs may use the same magic
 * number for other data, so the header counts only if it leads to another like it. */
static uint64_t end_by_pzstd_header(const pt_raw_input *file, uint64_t offset)
{
    char room[PT_PZSTD_HEADER_SIZE];
    uint32_t size = pt_pzstd_frame_size(header_at(file, offset, room));
    uint64_t end = offset + PT_PZSTD_HEADER_SIZE + size;
    return size && pt_pzstd_frame_size(header_at(file, end, room)) ? end : 0;
}

bool pt_frame_walk_file(pt_frame_walk *walk, const pt_raw_input *file, uint64_t limit)
{
    char room[PT_PZSTD_HEADER_SIZE];
    pt_frame_step step = PT_FRAME_GOES_ON;
    while (step == PT_FRAME_GOES_ON && walk->next <= limit)
        step = pt_frame_walk_step(walk, header_at(file, walk->next, room));
    return step == PT_FRAME_ENDS && walk->next <= limit;
}

static uint64_t end_by_block_headers(const pt_raw_input *file, uint64_t offset, uint64_t limit)
{
    pt_frame_walk walk = {.next = offset};
    return pt_frame_walk_file(&walk, file, limit) && starts_zstd_frame(file, walk.next) ? walk.next
                                                                                        : 0;
}

uint64_t pt_zstd_next_frame(const pt_raw_input *file, uint64_t offset, uint64_t limit)
{
    uint64_t end = end_by_pzstd_header(file, offset);
    if (!end)
        end = end_by_block_headers(file, offset, limit);
    return end && end <= limit ? end : file->size;
}

void pt_pzstd_header_write(char *to, uint32_t frame_size)
{
    pt_store_le32(to, ZSTD_MAGIC_SKIPPABLE_START);
    pt_store_le32(to + 4, sizeof frame_size);
    pt_store_le32(to + SKIPPABLE_HEADER_SIZE, frame_size);
}
