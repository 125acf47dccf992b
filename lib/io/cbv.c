#include "io/cbv.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "io/converter.h"

enum {
    CBV_HEADER_SIZE = 8,
    CBV_NAME_SIZE = 132, /* an entry of the list has the name, the packed and the unpacked size */
    CBV_LEAST_ENTRY_SIZE = CBV_NAME_SIZE + 8,
    CBV_BLOCK_HEAD_SIZE = 4,
    CBV_MAX_BLOCK = 1 << 16, /* bytes, packed or unpacked */
    CBV_MAX_CODE_BITS = 15
};

struct pt_cbv {
    pt_stream *input;
    pt_buffer list;
    size_t entry_size, next_entry;
    uint64_t packed_left; /* of the current member */
    pt_buffer member_name;
    pt_converter converter;

    /* For each value of the next bits: the byte times 16 plus the length of its code, or 0. */
    uint16_t codes[1 << CBV_MAX_CODE_BITS];
    char decoded[CBV_MAX_BLOCK], expanded[CBV_MAX_BLOCK];
};

typedef struct cbv_member {
    pt_stream stream;
    pt_cbv *archive;
    uint64_t size_left; /* unpacked */
    pt_text block;      /* unpacked, and not yet passed on */
} cbv_member;

bool pt_is_cbv(pt_text head)
{
    return head.size >= CBV_HEADER_SIZE && pt_load_le16(head.data) == 8 &&
           (uint8_t)head.data[4] >= CBV_LEAST_ENTRY_SIZE && head.data[5] == 0;
}

/* Huffman codes */

/* Bits are read from the highest of a byte down. Zeros follow the last byte. */
typedef struct cbv_bits {
    pt_text bytes;
    size_t used;
} cbv_bits;

/* The next 57 bits or more, at the top of the result. */
static inline uint64_t peek_cbv_bits(const cbv_bits *bits)
{
    size_t at = bits->used / 8;
    char padded[sizeof(uint64_t)] = {0};
    if (PT_LIKELY(at + sizeof padded <= bits->bytes.size))
        return pt_load_be64(bits->bytes.data + at) << bits->used % 8;
    if (at < bits->bytes.size)
        memcpy(padded, bits->bytes.data + at, bits->bytes.size - at);
    return pt_load_be64(padded) << bits->used % 8;
}

static unsigned take_cbv_bits(cbv_bits *bits, unsigned count)
{
    unsigned value = count ? (unsigned)(peek_cbv_bits(bits) >> (64 - count)) : 0;
    bits->used += count;
    return value;
}

/* Each of the 256 bytes has four bits of length and then its code. Returns the number of bits that
 * index TABLE, or 0 if there are more codes than fit. */
static unsigned read_cbv_codes(cbv_bits *bits, uint16_t *table)
{
    unsigned lengths[256];
    unsigned codes[256];
    unsigned longest = 0;
    for (unsigned byte = 0; byte < 256; byte++) {
        lengths[byte] = take_cbv_bits(bits, 4);
        codes[byte] = take_cbv_bits(bits, lengths[byte]);
        longest = PT_MAX(longest, lengths[byte]);
    }
    size_t room = (size_t)1 << longest;
    memset(table, 0, room * sizeof *table);
    for (unsigned byte = 0; byte < 256; byte++) {
        size_t count = lengths[byte] ? (size_t)1 << (longest - lengths[byte]) : 0;
        if (count > room)
            return 0;
        room -= count;
        for (size_t i = 0; i < count; i++)
            table[codes[byte] * count + i] = (uint16_t)(byte << 4 | lengths[byte]);
    }
    return longest;
}

/* The next two functions replace *BLOCK with its content, or return false if it is not valid. */

static bool decode_cbv_huffman(pt_cbv *archive, pt_text *block)
{
    enum {
        CODES_IN_PEEK = 3
    };
    cbv_bits bits = {*block, 0};
    size_t size = take_cbv_bits(&bits, 16);
    unsigned longest = read_cbv_codes(&bits, archive->codes);
    bool is_valid = longest > 0;
    for (size_t done = 0; done < size && is_valid;) {
        uint64_t ahead = peek_cbv_bits(&bits);
        for (size_t end = PT_MIN(done + CODES_IN_PEEK, size); done < end; done++) {
            unsigned code = archive->codes[ahead >> (64 - longest)];
            archive->decoded[done] = (char)(code >> 4);
            ahead <<= code & 15;
            bits.used += code & 15;
            is_valid &= code != 0;
        }
    }
    *block = (pt_text){archive->decoded, size};
    return is_valid && bits.used <= 8 * bits.bytes.size;
}

/* Writes one run or back-reference at OUT + DONE. Returns its size, or 0 if it is not valid. The
 * high half of its first byte is 0 or 1 for a short or a long run, 2 for a long back-reference, and
 * otherwise the size of a short one. */
static size_t expand_cbv_match(pt_cursor *in, char *out, size_t done)
{
    size_t first = pt_cursor_byte(in);
    size_t kind = first >> 4;
    size_t number = (first & 15) + (kind ? (size_t)pt_cursor_byte(in) << 4 : 0) + 3;
    size_t size = kind == 0 ? number : kind == 1 ? number + 16 : kind;
    if (kind == 2)
        size = (size_t)pt_cursor_byte(in) + 16;
    if (size > CBV_MAX_BLOCK - done || (kind > 1 && number > done))
        return 0;
    if (kind <= 1)
        memset(out + done, pt_cursor_byte(in), size);
    else if (number >= size)
        memcpy(out + done, out + done - number, size);
    else
        for (size_t i = done; i < done + size; i++)
            out[i] = out[i - number];
    return in->failed ? 0 : size;
}

/* A word of 16 flags says for each of the next items whether it is a match or one plain byte. */
static bool expand_cbv_matches(pt_cbv *archive, pt_text *block)
{
    pt_cursor in = pt_cursor_of(*block);
    size_t done = 0;
    while (in.rest.size) {
        unsigned flags = pt_cursor_le16(&in);
        for (unsigned flag = 0x8000; flag && in.rest.size; flag >>= 1) {
            size_t size = flags & flag ? expand_cbv_match(&in, archive->expanded, done) : 1;
            if (size == 0 || done == CBV_MAX_BLOCK)
                return false;
            if (!(flags & flag))
                archive->expanded[done] = (char)pt_cursor_byte(&in);
            done += size;
        }
    }
    *block = (pt_text){archive->expanded, done};
    return !in.failed;
}

/* Members */

static pt_status fail_cbv_cut(const pt_cbv *archive, const char *name, pt_error *error)
{
    pt_status status = pt_stream_failure(archive->input, error);
    return status != PT_OK
               ? status
               : pt_fail(error, PT_ERR_FORMAT, "%s: the ChessBase archive is cut short", name);
}

/* The sum of the 16-bit words. An odd byte at the end does not count. */
static uint16_t cbv_checksum(pt_text block)
{
    uint64_t sum = 0;
    for (size_t i = 0; i + 1 < block.size; i += 2)
        sum += pt_load_le16(block.data + i);
    return (uint16_t)sum;
}

static bool unpack_cbv_block(pt_cbv *archive, pt_text *block)
{
    enum {
        HAS_MATCHES = 1,
        HAS_HUFFMAN = 2
    };
    if (block->size == 0)
        return false;
    unsigned method = (uint8_t)block->data[0];
    *block = pt_text_after(*block, 1);
    return method <= (HAS_MATCHES | HAS_HUFFMAN) &&
           (!(method & HAS_HUFFMAN) || decode_cbv_huffman(archive, block)) &&
           (!(method & HAS_MATCHES) || expand_cbv_matches(archive, block));
}

static pt_status next_cbv_block(cbv_member *self)
{
    pt_cbv *archive = self->archive;
    pt_stream *stream = &self->stream;
    if (!archive->packed_left && !self->size_left)
        return PT_END;
    pt_text bytes = pt_stream_peek(archive->input, CBV_BLOCK_HEAD_SIZE);
    size_t size = CBV_BLOCK_HEAD_SIZE + (bytes.size >= 2 ? pt_load_le16(bytes.data) : 0U);
    if (size <= archive->packed_left) {
        bytes = pt_stream_peek(archive->input, size);
        if (bytes.size < size) {
            archive->next_entry = archive->list.size;
            archive->packed_left = 0;
            return fail_cbv_cut(archive, stream->name, &stream->error);
        }
        pt_stream_skip(archive->input, size);
        archive->packed_left -= size;
        pt_text block = {bytes.data + CBV_BLOCK_HEAD_SIZE, size - CBV_BLOCK_HEAD_SIZE};
        if (cbv_checksum(block) == pt_load_le16(bytes.data + 2) &&
            unpack_cbv_block(archive, &block) && block.size <= self->size_left) {
            self->size_left -= block.size;
            self->block = block;
            return PT_OK;
        }
    }
    return pt_fail(&stream->error, PT_ERR_FORMAT, "%s: is damaged in the ChessBase archive",
                   stream->name);
}

static pt_status produce_cbv_member(pt_stream *stream, char *to, size_t size, size_t *got)
{
    cbv_member *self = (cbv_member *)stream;
    pt_status status = self->block.size ? PT_OK : next_cbv_block(self);
    *got = PT_MIN(size, self->block.size);
    if (*got)
        memcpy(to, self->block.data, *got);
    self->block = pt_text_after(self->block, *got);
    return status;
}

pt_status pt_cbv_open(pt_stream *input, pt_cbv **archive, pt_error *error)
{
    pt_cbv *fresh = calloc(1, sizeof *fresh);
    if (!fresh)
        return pt_fail_memory(error);
    char header[CBV_HEADER_SIZE] = {0};
    pt_stream_read(input, header, sizeof header);
    fresh->input = input;
    fresh->entry_size = (uint8_t)header[4];
    size_t size = pt_load_le16(header + 2) * fresh->entry_size;
    pt_status status = pt_converter_open(&fresh->converter, "WINDOWS-1252", input->name, error);
    if (status == PT_OK && !pt_buffer_reserve(&fresh->list, size))
        status = pt_fail_memory(error);
    if (status == PT_OK &&
        (fresh->list.size = pt_stream_read(input, fresh->list.data, size)) < size)
        status = fail_cbv_cut(fresh, input->name, error);
    if (status == PT_OK)
        *archive = fresh;
    else
        pt_cbv_close(fresh);
    return status;
}

/* Passes what has not been read of the last member. Returns false if the input ends before. */
static bool skip_cbv_member(pt_cbv *archive)
{
    for (pt_text chunk; archive->packed_left && (chunk = pt_stream_chunk(archive->input)).size;) {
        size_t size = (size_t)PT_MIN((uint64_t)chunk.size, archive->packed_left);
        pt_stream_skip(archive->input, size);
        archive->packed_left -= size;
    }
    return archive->packed_left == 0;
}

pt_status pt_cbv_next(pt_cbv *archive, pt_stream **member, pt_error *error)
{
    static const pt_stream_type type = {.produce = produce_cbv_member};
    if (!skip_cbv_member(archive)) {
        archive->next_entry = archive->list.size;
        archive->packed_left = 0;
        return fail_cbv_cut(archive, archive->input->name, error);
    }
    if (archive->next_entry == archive->list.size)
        return PT_END;
    const char *entry = archive->list.data + archive->next_entry;
    archive->next_entry += archive->entry_size;
    archive->packed_left = pt_load_le32(entry + CBV_NAME_SIZE);

    pt_buffer *name = &archive->member_name;
    name->size = 0;
    pt_buffer_printf(name, "%s/", archive->input->name);
    size_t start = name->size;
    pt_convert_unless_utf8(&archive->converter, (pt_text){entry, strnlen(entry, CBV_NAME_SIZE)},
                           name);
    for (size_t i = start; i < name->size; i++)
        if (name->data[i] == '\\')
            name->data[i] = '/';
    const char *path = pt_buffer_string(name);
    cbv_member *fresh = name->failed ? NULL : pt_stream_new(sizeof *fresh, &type, NULL, path);
    if (!fresh)
        return pt_fail_memory(error);
    fresh->archive = archive;
    fresh->size_left = pt_load_le32(entry + CBV_NAME_SIZE + 4);
    *member = &fresh->stream;
    return PT_OK;
}

void pt_cbv_close(pt_cbv *archive)
{
    if (!archive)
        return;
    pt_buffer_free(&archive->list);
    pt_buffer_free(&archive->member_name);
    pt_converter_close(&archive->converter);
    free(archive);
}
