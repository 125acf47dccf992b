#include "io/decoder.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "base/utf8.h"
#include "io/code_page.h"
#include "io/magic.h"
#include "io/utf16.h"

enum {
    BLOCK = 32 << 10,
    LONGEST_CHARACTER = 16,   /* in bytes, with any shift sequence before it */
    LONGEST_OVERRUN = 4 << 10 /* a block goes on to the end of its last line, up to this */
};

/* A part is a stretch of the input that one way of decoding serves. Most inputs are one part. */
typedef struct decoder {
    pt_stream stream;
    pt_buffer raw; /* read from below; the bytes from RAW_TAKEN on are not decoded yet */
    size_t raw_taken;
    uint64_t left;       /* that may still be read from below */
    uint64_t raw_offset; /* of the next byte to decode */

    uint64_t part_offset; /* RAW_OFFSET at the start of the part */
    bool in_part;
    const pt_unicode_form *form; /* of the part, if its start shows one */
    pt_converter converter;      /* open if all of the part is in one known encoding */
    uint64_t line;               /* counted only while the converter is open */
    pt_code_pages pages;

    pt_buffer decoded;
    pt_text ready;     /* UTF-8 that is not handed over yet, in RAW or in DECODED */
    uint64_t offset;   /* of READY in the output */
    pt_status outcome; /* what follows READY */
} decoder;

pt_status pt_decoder_check(const char *encoding, const char *name, pt_error *error)
{
    pt_converter converter = {0};
    pt_status status = pt_converter_open(&converter, encoding, name, error);
    pt_converter_close(&converter);
    return status;
}

static pt_text held(const decoder *self)
{
    return pt_text_after(pt_buffer_text(&self->raw), self->raw_taken);
}

static size_t read_below(decoder *self, char *to, size_t size)
{
    size_t got = pt_stream_read(self->stream.below, to, (size_t)PT_MIN(size, self->left));
    self->left -= got;
    return got;
}

/* The next SIZE bytes to decode, or fewer at the end of the input. */
static pt_text peek(decoder *self, size_t size)
{
    pt_text bytes = held(self);
    if (bytes.size < size) {
        if (bytes.size)
            memmove(self->raw.data, bytes.data, bytes.size);
        self->raw.size = bytes.size;
        self->raw_taken = 0;
        char *to = pt_buffer_reserve(&self->raw, size - bytes.size);
        self->raw.size += to ? read_below(self, to, size - bytes.size) : 0;
        bytes = held(self);
    }
    return (pt_text){bytes.data, PT_MIN(bytes.size, size)};
}

static void skip(decoder *self, size_t size)
{
    self->raw_taken += size;
    self->raw_offset += size;
}

static size_t rest_of_block(const decoder *self)
{
    return BLOCK - (size_t)(self->raw_offset % BLOCK);
}

static pt_status start_part(decoder *self)
{
    pt_text head = peek(self, self->raw_offset ? PT_UTF16_LOOKAHEAD : PT_MAGIC_HEAD);
    const pt_unicode_form *form = self->form = pt_unicode_form_of(head);
    self->in_part = true;
    self->part_offset = self->raw_offset;
    self->line = 1;
    pt_converter_close(&self->converter);
    if (form ? form->newline.size == 1 : !self->pages.given)
        return PT_OK;
    if (form && head.size >= form->mark.size &&
        !memcmp(head.data, form->mark.data, form->mark.size))
        skip(self, form->mark.size);
    return pt_converter_open(&self->converter, form ? form->name : self->pages.given,
                             self->stream.name, &self->stream.error);
}

/* The size of the part within BYTES, or else their size. A part is never empty. */
static size_t find_end_of_part(const decoder *self, pt_text bytes)
{
    size_t unit = self->form ? self->form->newline.size : 1;
    if (unit > 1)
        return unit == 2 ? pt_utf16_find_end(bytes, self->form) : bytes.size;
    size_t end = pt_utf16_find_start(bytes);
    if (end == 0 && self->raw_offset == self->part_offset)
        end = bytes.size;
    const char *mark =
        *self->converter.encoding ? pt_text_find(bytes, PT_TEXT("\n\xef\xbb\xbf")) : NULL;
    return mark ? PT_MIN(end, (size_t)(mark + 1 - bytes.data)) : end;
}

/* The rest of the present block, or less if the part ends in it. A block is made longer to end
 * with a line, or else with a word, or else with a character of UTF-8. */
static pt_text next_block(decoder *self)
{
    size_t size = PT_MAX(rest_of_block(self), (size_t)LONGEST_CHARACTER);
    pt_text bytes = peek(self, size + 2 * (size_t)LONGEST_OVERRUN + PT_UTF16_LOOKAHEAD);
    size_t limit = size + LONGEST_OVERRUN;
    while (size < PT_MIN(limit, bytes.size) && bytes.data[size] != '\n' && bytes.data[size] != '\r')
        size++;
    limit += LONGEST_OVERRUN - 4;
    while (size < PT_MIN(limit, bytes.size) && (uint8_t)bytes.data[size] >= '0')
        size++;
    while (size < PT_MIN(limit + 4, bytes.size) && (bytes.data[size] & 0xc0) == 0x80)
        size++;
    bytes.size = PT_MIN(bytes.size, size + PT_UTF16_LOOKAHEAD);
    size_t end = find_end_of_part(self, bytes);
    self->in_part = end == bytes.size;
    return (pt_text){bytes.data, self->in_part ? PT_MIN(size, end) : end};
}

static pt_status fail_invalid(decoder *self, pt_text rest, bool is_cut)
{
    pt_stream *stream = &self->stream;
    char place[48];
    if (self->part_offset)
        (void)snprintf(place, sizeof place, ": at offset %" PRIu64, self->raw_offset);
    else
        (void)snprintf(place, sizeof place, ":%" PRIu64, self->line);
    if (is_cut)
        return pt_fail(&stream->error, PT_ERR_FORMAT, "%s%s: the file ends inside a %s character",
                       stream->name, place, self->converter.encoding);
    return pt_fail(&stream->error, PT_ERR_FORMAT,
                   "%s%s: byte 0x%02X starts no valid character in %s", stream->name, place,
                   (uint8_t)rest.data[0], self->converter.encoding);
}

/* Decodes BLOCK with the converter of its part. An empty block ends the text. */
static pt_status convert_block(decoder *self, pt_text block)
{
    pt_text rest = block;
    int errnum = pt_convert(&self->converter, &rest, &self->decoded);
    skip(self, block.size - rest.size);
    self->ready = pt_buffer_text(&self->decoded);
    for (size_t i = 0; i < self->ready.size; i++)
        self->line += self->ready.data[i] == '\n';
    if (errnum == ENOMEM)
        return pt_fail_memory(&self->stream.error);
    if (errnum == 0 || (errnum == EINVAL && rest.size < block.size))
        return block.size ? PT_OK : PT_END;
    /* An 8-bit tool may have closed a UTF-16 file with a newline or a Ctrl-Z. */
    if (errnum == EINVAL && (pt_text_is(rest, "\n") || pt_text_is(rest, "\x1a")))
        return PT_END;
    pt_status status =
        errnum == EINVAL ? pt_stream_failure(self->stream.below, &self->stream.error) : PT_OK;
    return status == PT_OK ? fail_invalid(self, rest, errnum == EINVAL) : status;
}

/* Whether the block of SIZE bytes at the start of BYTES needs no work: it is UTF-8, and has no NUL,
 * which would be a sign of UTF-16. One more byte shows whether its last character is whole. */
static bool is_plain_block(pt_text bytes, size_t size)
{
    return bytes.size > size && (uint8_t)bytes.data[size] < 0x80 &&
           pt_utf8_valid((pt_text){bytes.data, size}) && !memchr(bytes.data, '\0', size + 1);
}

static pt_status decode_block(decoder *self)
{
    pt_status status = self->in_part ? PT_OK : start_part(self);
    if (status != PT_OK)
        return status;
    self->decoded.size = 0;
    if (*self->converter.encoding)
        return convert_block(self, next_block(self));

    size_t size = rest_of_block(self);
    pt_text block = peek(self, size + 1);
    bool is_plain = is_plain_block(block, size);
    self->ready = block = is_plain ? (pt_text){block.data, size} : next_block(self);
    skip(self, block.size);
    if (is_plain || pt_utf8_valid(block))
        return block.size || !self->in_part ? PT_OK : PT_END;
    status = pt_code_pages_decode(&self->pages, block, self->offset, &self->decoded,
                                  &self->stream.error);
    self->ready = status == PT_OK ? pt_buffer_text(&self->decoded) : PT_TEXT("");
    return status;
}

/* Does what decode_block would for a row of plain blocks, but reads them straight into TO.
 * Most input takes this path, on the one thread that reads. Returns the size of those blocks. */
static size_t read_plain_blocks(decoder *self, char *to, size_t size)
{
    size_t first = rest_of_block(self);
    pt_text start = held(self);
    if (!self->in_part || *self->converter.encoding || size <= first || start.size > first)
        return 0;
    size = first + (size - first - 1) / BLOCK * BLOCK + 1;
    memcpy(to, start.data, start.size);
    size = start.size + read_below(self, to + start.size, size - start.size);
    size_t plain = 0;
    for (size_t block = first; is_plain_block((pt_text){to + plain, size - plain}, block);
         block = BLOCK)
        plain += block;
    self->raw.size = self->raw_taken = 0;
    pt_buffer_add(&self->raw, to + plain, size - plain);
    self->raw_offset += plain;
    return plain;
}

static pt_status produce(pt_stream *stream, char *to, size_t size, size_t *got)
{
    decoder *self = (decoder *)stream;
    if (self->ready.size == 0)
        *got = read_plain_blocks(self, to, size);
    if (*got == 0) {
        if (self->ready.size == 0)
            self->outcome = decode_block(self);
        *got = PT_MIN(size, self->ready.size);
        memcpy(to, self->ready.data, *got);
        self->ready = pt_text_after(self->ready, *got);
    }
    self->offset += *got;
    if (self->raw.failed)
        return pt_fail_memory(&stream->error);
    if (self->ready.size || self->outcome != PT_END)
        return self->ready.size ? PT_OK : self->outcome;
    pt_status status = pt_stream_failure(stream->below, &stream->error);
    return status == PT_OK ? PT_END : status;
}

static void release(pt_stream *stream)
{
    decoder *self = (decoder *)stream;
    pt_converter_close(&self->converter);
    pt_code_pages_free(&self->pages);
    pt_buffer_free(&self->raw);
    pt_buffer_free(&self->decoded);
}

pt_stream *pt_decoder_new(pt_stream *below, const char *encoding, uint64_t size)
{
    static const pt_stream_type type = {produce, release};
    decoder *self = pt_stream_new(sizeof *self, &type, below, below->name);
    if (!self)
        return NULL;
    self->left = size;
    self->ready = PT_TEXT("");
    self->pages = (pt_code_pages){.input = below->name, .given = encoding};
    return &self->stream;
}

pt_originals *pt_decoder_originals(pt_stream *stream)
{
    return &((decoder *)stream)->pages.originals;
}
