#include "io/decoder.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "base/cpu.h"
#include "base/utf8.h"
#include "io/code_page.h"
#include "io/line_script.h"
#include "io/magic.h"
#include "io/utf16.h"

enum {
    BLOCK = 32 << 10,
    MAX_CHARACTER = 16,   /* in bytes, with any shift sequence before it */
    MAX_OVERRUN = 4 << 10 /* a block goes on to the end of its last line, up to this */
};

/* A new section starts wherever 8-bit text and UTF-16 were joined. Most inputs are one section. */
typedef struct decoder {
    pt_stream stream;
    const char *encoding; /* that the user named, or NULL */
    bool has_avx2;
    uint64_t raw_offset; /* of the next byte to decode */

    uint64_t section_offset; /* RAW_OFFSET at the start of the section */
    bool in_section;
    const pt_unicode_form *form; /* if the section starts as UTF-16 or UTF-32 */
    pt_converter converter;      /* open if the encoding of the section is known */
    bool is_wide;                /* that encoding has several bytes even for an ASCII character */
    bool is_double_byte;         /* it has two bytes for other characters, as GBK has */
    uint64_t line;               /* counted only while the converter is open */
    pt_code_pages pages;

    pt_buffer decoded;
    pt_text ready;     /* UTF-8 that has not been read yet, in DECODED or in the stream below */
    uint64_t offset;   /* of READY in the output */
    pt_status outcome; /* what follows READY */
} decoder;

/* The next SIZE bytes to decode, or fewer at the end of the input. */
static pt_text peek(decoder *self, size_t size)
{
    pt_text bytes = pt_stream_peek(self->stream.below, size);
    return (pt_text){bytes.data, PT_MIN(bytes.size, size)};
}

static void skip(decoder *self, size_t size)
{
    pt_stream_skip(self->stream.below, size);
    self->raw_offset += size;
}

static size_t rest_of_block(const decoder *self)
{
    return BLOCK - (size_t)(self->raw_offset % BLOCK);
}

/* How many characters the converter makes of BYTES. */
static size_t count_characters(decoder *self, pt_text bytes)
{
    self->decoded.size = 0;
    (void)pt_convert(&self->converter, &bytes, &self->decoded);
    bytes.size = 0; /* which resets the converter */
    (void)pt_convert(&self->converter, &bytes, &self->decoded);
    return pt_utf8_count(pt_buffer_text(&self->decoded));
}

static pt_status start_section(decoder *self)
{
    pt_text head = peek(self, self->raw_offset ? PT_UTF16_LOOKAHEAD : PT_MAGIC_HEAD);
    const pt_unicode_form *form = self->form = pt_unicode_form_of(head);
    self->in_section = true;
    self->section_offset = self->raw_offset;
    self->line = 1;
    pt_converter_close(&self->converter);
    if (!form && !self->encoding)
        return PT_OK;
    pt_status status = pt_converter_open(&self->converter, form ? form->name : self->encoding,
                                         self->stream.name, &self->stream.error);
    if (status != PT_OK)
        return status;
    self->is_wide = count_characters(self, PT_TEXT("\n")) == 0;
    self->is_double_byte = !self->is_wide && count_characters(self, PT_TEXT("\xb0\xa1")) == 1;
    if (form && pt_text_has_prefix(head, form->mark))
        skip(self, form->mark.size);
    /* --encoding UTF-16 was meant for other inputs, not for this one, which has no NUL byte. */
    if (!form && self->is_wide && !memchr(head.data, '\0', head.size))
        pt_converter_close(&self->converter);
    return PT_OK;
}

/* The size of the section within BYTES, or else their size. A section is never empty. */
static size_t find_end_of_section(const decoder *self, pt_text bytes)
{
    if (self->form)
        return self->form->newline.size == 2 ? pt_utf16_find_end(bytes, self->form) : bytes.size;
    size_t end = pt_utf16_find_start(bytes);
    return end == 0 && self->raw_offset == self->section_offset ? bytes.size : end;
}

/* The rest of the current block, or less if the section ends in it. A block is made longer to end
 * with a line, or else with a word, or else with a character of UTF-8. */
static pt_text next_block(decoder *self)
{
    size_t size = PT_MAX(rest_of_block(self), (size_t)MAX_CHARACTER);
    pt_text bytes = peek(self, size + 2 * (size_t)MAX_OVERRUN + PT_UTF16_LOOKAHEAD);
    size_t limit = size + MAX_OVERRUN;
    while (size < PT_MIN(limit, bytes.size) && bytes.data[size] != '\n' && bytes.data[size] != '\r')
        size++;
    limit += MAX_OVERRUN - 4;
    while (size < PT_MIN(limit, bytes.size) && (uint8_t)bytes.data[size] >= '0')
        size++;
    while (size < PT_MIN(limit + 4, bytes.size) && (bytes.data[size] & 0xc0) == 0x80)
        size++;
    bytes.size = PT_MIN(bytes.size, size + PT_UTF16_LOOKAHEAD);
    size_t end = find_end_of_section(self, bytes);
    self->in_section = end == bytes.size;
    return (pt_text){bytes.data, self->in_section ? PT_MIN(size, end) : end};
}

static pt_status fail_invalid(decoder *self, pt_text rest, bool is_truncated)
{
    pt_stream *stream = &self->stream;
    char place[48];
    if (self->section_offset)
        (void)snprintf(place, sizeof place, ": at offset %" PRIu64, self->raw_offset);
    else
        (void)snprintf(place, sizeof place, ":%" PRIu64, self->line);
    if (is_truncated)
        return pt_fail(&stream->error, PT_ERR_FORMAT, "%s%s: the file ends inside a %s character",
                       stream->name, place, self->converter.encoding);
    return pt_fail(&stream->error, PT_ERR_FORMAT,
                   "%s%s: byte 0x%02X starts no valid character in %s", stream->name, place,
                   (uint8_t)rest.data[0], self->converter.encoding);
}

/* Whether LINE is in UTF-8, although the user named another encoding. Text in GBK is often valid
 * UTF-8 in part, so there the whole line must be valid. */
static bool is_utf8_line(const decoder *self, pt_text line)
{
    return pt_is_mostly_utf8(line) &&
           (!self->is_double_byte || (pt_utf8_valid(line) && !pt_may_be_gbk_name(line)));
}

/* Takes the text up to the last word in UTF-8 from *REST. It copies such words, and converts what
 * is between them. It stops early at a byte that the converter refuses. */
static void copy_utf8_words(decoder *self, pt_text *rest)
{
    const char *end = rest->data + rest->size;
    for (pt_text lines = *rest, line; pt_take_non_ascii_line(&lines, &line);) {
        bool is_utf8 = false;
        for (pt_text words = line, word; pt_take_non_ascii_word(&words, &word);) {
            if (!pt_utf8_valid(word))
                continue;
            is_utf8 = is_utf8 || is_utf8_line(self, line);
            if (!is_utf8 && !pt_text_starts(word, PT_UTF8_MARK))
                break;
            pt_text before = pt_text_between(rest->data, word.data);
            int errnum = pt_convert(&self->converter, &before, &self->decoded);
            *rest = pt_text_between(errnum ? before.data : words.data, end);
            if (errnum)
                return;
            pt_buffer_add_text(&self->decoded, word);
        }
    }
}

/* Decodes BLOCK with the converter of its section. An empty block ends the text. */
static pt_status convert_block(decoder *self, pt_text block)
{
    pt_text rest = block;
    if (!self->is_wide)
        copy_utf8_words(self, &rest);
    int errnum = rest.size || !block.size ? pt_convert(&self->converter, &rest, &self->decoded) : 0;
    skip(self, block.size - rest.size);
    self->ready = pt_buffer_text(&self->decoded);
    for (size_t i = 0; i < self->ready.size; i++)
        self->line += self->ready.data[i] == '\n';
    if (self->decoded.failed)
        return pt_fail_memory(&self->stream.error);
    if (errnum == 0 || (errnum == EINVAL && rest.size < block.size))
        return block.size || !self->in_section ? PT_OK : PT_END;
    /* An 8-bit tool may have closed a UTF-16 file with a newline or a Ctrl-Z. */
    if (errnum == EINVAL && (pt_text_is(rest, "\n") || pt_text_is(rest, "\x1a")))
        return PT_END;
    pt_status status =
        errnum == EINVAL ? pt_stream_failure(self->stream.below, &self->stream.error) : PT_OK;
    return status == PT_OK ? fail_invalid(self, rest, errnum == EINVAL) : status;
}

/* Whether the block of SIZE bytes at the start of BYTES needs no work: it is UTF-8, and has no NUL,
 * which would be a sign of UTF-16. One more byte shows whether its last character is whole. The
 * stream below has been read up to BACK bytes after the start of BYTES. */
static bool is_plain_block(const decoder *self, pt_text bytes, size_t size, size_t back)
{
    if (bytes.size <= size || (uint8_t)bytes.data[size] >= 0x80)
        return false;
    if (pt_stream_is_ascii(self->stream.below, back))
        return true;
    pt_text rest = {bytes.data, size};
    rest = pt_text_after(rest, pt_plain_ascii_prefix(rest, self->has_avx2));
    return pt_utf8_valid(rest) && !memchr(rest.data, '\0', rest.size + 1);
}

static pt_status decode_block(decoder *self)
{
    pt_status status = self->in_section ? PT_OK : start_section(self);
    if (status != PT_OK)
        return status;
    self->decoded.size = 0;
    if (*self->converter.encoding)
        return convert_block(self, next_block(self));

    size_t size = rest_of_block(self);
    pt_text block = peek(self, size + 1);
    bool is_plain = is_plain_block(self, block, size, 0);
    self->ready = block = is_plain ? (pt_text){block.data, size} : next_block(self);
    skip(self, block.size);
    if (is_plain || pt_utf8_valid(block))
        return block.size || !self->in_section ? PT_OK : PT_END;
    status = pt_code_pages_decode(&self->pages, block, self->offset, &self->decoded,
                                  &self->stream.error);
    self->ready = status == PT_OK ? pt_buffer_text(&self->decoded) : PT_TEXT("");
    return status;
}

/* The fast path, which most input takes: it reads plain blocks straight into TO, and so saves the
 * one reading thread a copy. Returns the size of those blocks. */
static size_t read_plain_blocks(decoder *self, char *to, size_t size)
{
    pt_stream *below = self->stream.below;
    size_t first = rest_of_block(self);
    if (!self->in_section || *self->converter.encoding || size <= first ||
        pt_stream_peek(below, 0).size > first)
        return 0;
    size = pt_stream_read(below, to, first + (size - first - 1) / BLOCK * BLOCK + 1);
    size_t plain = 0;
    for (size_t block = first;
         is_plain_block(self, (pt_text){to + plain, size - plain}, block, size - plain);
         block = BLOCK)
        plain += block;
    pt_stream_unread(below, (pt_text){to + plain, size - plain});
    self->raw_offset += plain;
    return plain;
}

static pt_status produce_decoded(pt_stream *stream, char *to, size_t size, size_t *got)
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
    if (self->ready.size || self->outcome != PT_END)
        return self->ready.size ? PT_OK : self->outcome;
    pt_status status = pt_stream_failure(stream->below, &stream->error);
    return status == PT_OK ? PT_END : status;
}

/* Plain text is passed on as it is only if the rest of its block is plain too, and where a block
 * ends depends on the one before. So the loan must be followed by two whole plain blocks. */
static bool lend_decoded(pt_stream *stream, size_t back, size_t size, pt_loan *loan)
{
    const decoder *self = (decoder *)stream;
    bool is_converting = *self->converter.encoding || self->decoded.size;
    if (!self->in_section || is_converting || self->outcome != PT_OK ||
        !pt_stream_lend(stream->below, back + self->ready.size, size + 3 * (size_t)BLOCK, loan))
        return false;
    loan->text.size = size;
    return true;
}

static void drop_decoded(pt_stream *stream, size_t size)
{
    decoder *self = (decoder *)stream;
    size_t ready = PT_MIN(size, self->ready.size);
    self->ready = pt_text_after(self->ready, ready);
    pt_stream_drop(stream->below, size - ready);
    self->raw_offset += size - ready;
    self->offset += size;
}

static void release_decoder(pt_stream *stream)
{
    decoder *self = (decoder *)stream;
    pt_converter_close(&self->converter);
    pt_code_pages_free(&self->pages);
    pt_buffer_free(&self->decoded);
}

pt_stream *pt_decoder_new(pt_stream *below, const char *encoding)
{
    static const pt_stream_type type = {produce_decoded, release_decoder, lend_decoded,
                                        drop_decoded};
    decoder *self = pt_stream_new(sizeof *self, &type, below, below->name);
    if (!self)
        return NULL;
    self->encoding = encoding;
    self->has_avx2 = pt_cpu_level() >= PT_CPU_AVX2;
    self->ready = PT_TEXT("");
    self->pages.input = below->name;
    return &self->stream;
}

pt_originals *pt_decoder_originals(pt_stream *stream)
{
    return &((decoder *)stream)->pages.originals;
}
