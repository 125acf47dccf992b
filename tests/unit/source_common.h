/* What the tests of sources and sinks share: packing by the libraries themselves, and reading. */
#ifndef TESTS_SOURCE_COMMON_H
#define TESTS_SOURCE_COMMON_H

#include <bzlib.h>
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>

#include "io/source.h"
#include "io/stream.h"
#include "tap.h"

#define GAME "[Event \"?\"]\n\n1. e4 e5 *\n"

typedef void packer(pt_buffer *out, pt_text text);

static inline size_t packed_room(pt_buffer *out, pt_text text)
{
    size_t room = 2 * text.size + 1024;
    REQUIRE(pt_buffer_reserve(out, room));
    return room;
}

static inline void add_deflated(pt_buffer *out, pt_text text, int window)
{
    z_stream z = {.next_in = pt_unconst(text.data), .avail_in = (uInt)text.size};
    z.avail_out = (uInt)packed_room(out, text);
    z.next_out = (Bytef *)out->data + out->size;
    REQUIRE(deflateInit2(&z, 1, Z_DEFLATED, window, 8, Z_DEFAULT_STRATEGY) == Z_OK);
    REQUIRE(deflate(&z, Z_FINISH) == Z_STREAM_END && deflateEnd(&z) == Z_OK);
    out->size += z.total_out;
}

static inline void add_gzip(pt_buffer *out, pt_text text)
{
    add_deflated(out, text, MAX_WBITS + 16);
}

static inline void add_zstd(pt_buffer *out, pt_text text)
{
    size_t room = packed_room(out, text);
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    size_t size = ZSTD_compress2(context, out->data + out->size, room, text.data, text.size);
    REQUIRE(!ZSTD_isError(size));
    ZSTD_freeCCtx(context);
    out->size += size;
}

static inline void add_bzip2(pt_buffer *out, pt_text text)
{
    unsigned size = (unsigned)packed_room(out, text);
    REQUIRE(BZ2_bzBuffToBuffCompress(out->data + out->size, &size, pt_unconst(text.data),
                                     (unsigned)text.size, 1, 0, 0) == BZ_OK);
    out->size += size;
}

static inline void add_xz(pt_buffer *out, pt_text text)
{
    size_t end = out->size + packed_room(out, text);
    REQUIRE(lzma_easy_buffer_encode(0, LZMA_CHECK_CRC64, NULL, (const uint8_t *)text.data,
                                    text.size, (uint8_t *)out->data, &out->size, end) == LZMA_OK);
}

/* Lines of text that do not pack well. */
static inline void add_random_text(pt_buffer *out, size_t size)
{
    uint64_t seed = size;
    for (size_t i = 1; i <= size; i++)
        pt_buffer_add_char(out, (char)(i % 64 ? '0' + tap_below(&seed, 64) : '\n'));
}

/* Appends to OUT all that SOURCE yields, STEP bytes at a time, and closes it. A member of an
 * archive starts with <NAME>, or <NAME?> if incidental, and a failure shows as !MESSAGE!. */
static inline void transcribe(pt_source *source, const char *name, size_t step, pt_buffer *out)
{
    pt_error error = {""};
    for (pt_status status = PT_OK; (status = pt_source_next_member(source, &error)) != PT_END;) {
        if (status == PT_OK && strcmp(pt_source_name(source), name) != 0)
            pt_buffer_printf(out, "<%s%s>", pt_source_name(source),
                             pt_source_is_incidental(source) ? "?" : "");
        for (size_t got = step; status == PT_OK && got == step; out->size += got) {
            char *to = pt_buffer_reserve(out, step);
            REQUIRE(to);
            status = pt_source_read(source, to, step, &got, &error);
        }
        if (status != PT_OK)
            pt_buffer_printf(out, "!%s!", error.message);
    }
    pt_source_close(source);
}

/* The caller frees the transcript. */
static inline pt_buffer transcript_of(const char *name, pt_text bytes, const char *encoding,
                                      size_t step)
{
    pt_source *source = NULL;
    pt_buffer out = {0};
    REQUIRE(pt_source_open_memory(name, bytes, encoding, &source, NULL) == PT_OK);
    transcribe(source, name, step, &out);
    return out;
}

/* The input is named "in". */
static inline void expect_read(pt_text bytes, const char *encoding, const char *expected)
{
    static const size_t steps[] = {1, 7, 200000};
    for (size_t i = 0; i < PT_COUNT(steps); i++) {
        pt_buffer out = transcript_of("in", bytes, encoding, steps[i]);
        EXPECT_TEXT(pt_buffer_text(&out), expected);
        pt_buffer_free(&out);
    }
}

static inline void expect_mention(const char *name, pt_text bytes, const char *part)
{
    pt_buffer out = transcript_of(name, bytes, NULL, 4096);
    if (!EXPECT(pt_text_find(pt_buffer_text(&out), pt_text_of(part)) != NULL))
        tap_note("no \"%s\" in \"%.200s\"", part, pt_buffer_string(&out));
    pt_buffer_free(&out);
}

#endif
