#include "io/codec.h"

#include <bzlib.h>
#include <isa-l/igzip_lib.h>
#include <limits.h>
#include <lzma.h>
#include <stdlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/bytes.h"
#include "io/deflate.h"
#include "io/dynamic_library.h"
#include "io/stream.h"

#define ISAL_FUNCTIONS(F) F(isal_inflate) F(isal_inflate_init) F(isal_read_gzip_header)

/* ISA-L inflates a stream more than twice as fast as zlib. */
typedef struct gzip_state {
    struct {
        ISAL_FUNCTIONS(PT_DYNAMIC_POINTER)
    } lib;
    struct isal_gzip_header header;
    bool has_header;
    struct inflate_state inflate;
} gzip_state;

struct pt_coder {
    const pt_codec *codec;
    union {
        gzip_state *gzip;
        bz_stream bzip2;
        lzma_stream xz;
        struct {
            ZSTD_DCtx *decoder;
            size_t wanted; /* the input that the decoder asked for */
        } zstd;
    };
};

static void advance(pt_codec_step *step, size_t taken, size_t given)
{
    step->in = pt_text_after(step->in, taken);
    step->out += given;
    step->room -= given;
}

/* ISA-L and libbz2 count in unsigned ints. */
static unsigned narrow(size_t size)
{
    return (unsigned)PT_MIN(size, (size_t)UINT_MAX);
}

/* gzip */

static bool is_gzip(pt_text head)
{
    return pt_text_starts(head, "\x1f\x8b");
}

static pt_status gzip_start(pt_coder *coder, const char *name, pt_error *error)
{
    gzip_state *gzip = coder->gzip = calloc(1, sizeof *gzip);
    if (!gzip)
        return pt_fail_memory(error);
    pt_status status =
        pt_dynamic_load("libisal.so.2", ISAL_FUNCTIONS(PT_DYNAMIC_NAME), &gzip->lib, name, error);
    if (status == PT_OK)
        gzip->lib.isal_inflate_init(&gzip->inflate);
    gzip->inflate.crc_flag = ISAL_GZIP_NO_HDR_VER;
    return status;
}

static const char *gzip_message(int result)
{
    switch (result) {
    case ISAL_INVALID_BLOCK:
        return "invalid block";
    case ISAL_INVALID_LOOKBACK:
        return "invalid distance too far back";
    case ISAL_UNSUPPORTED_METHOD:
        return "unknown compression method";
    case ISAL_INCORRECT_CHECKSUM:
        return "incorrect data check";
    default:
        return "invalid data";
    }
}

/* isal_inflate could read the header too, but it loses its place if that takes two calls. */
static pt_status gzip_step(pt_coder *coder, pt_codec_step *step)
{
    gzip_state *gzip = coder->gzip;
    struct inflate_state *state = &gzip->inflate;
    state->next_in = pt_unconst(step->in.data);
    state->avail_in = narrow(step->in.size);
    state->next_out = (uint8_t *)step->out;
    state->avail_out = narrow(step->room);
    int result = gzip->has_header ? gzip->lib.isal_inflate(state)
                                  : gzip->lib.isal_read_gzip_header(state, &gzip->header);
    gzip->has_header |= result == ISAL_DECOMP_OK;
    advance(step, narrow(step->in.size) - state->avail_in, narrow(step->room) - state->avail_out);
    if (result >= ISAL_DECOMP_OK)
        return state->block_state == ISAL_BLOCK_FINISH ? PT_END : PT_OK;
    step->message = gzip_message(result);
    return PT_ERR_FORMAT;
}

static void gzip_stop(pt_coder *coder)
{
    free(coder->gzip);
}

/* zstd */

static bool is_zstd(pt_text head)
{
    uint32_t magic = head.size < 4 ? 0 : pt_load_le32(head.data);
    return magic == ZSTD_MAGICNUMBER ||
           (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

static pt_status zstd_start(pt_coder *coder, const char *name, pt_error *error)
{
    (void)name;
    coder->zstd.decoder = ZSTD_createDCtx();
    if (!coder->zstd.decoder)
        return pt_fail_memory(error);
    /* The largest window is needed for files that were made with --long. */
    int widest = ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound;
    ZSTD_DCtx_setParameter(coder->zstd.decoder, ZSTD_d_windowLogMax, widest);
    return PT_OK;
}

/* A failed call of zstd does not report what it wrote before the error. So the decoder gets one
 * block at a time, and none while it still has output. Then no valid block is lost with a
 * corrupt one. */
static pt_status zstd_step(pt_coder *coder, pt_codec_step *step)
{
    ZSTD_inBuffer in = {step->in.data, PT_MIN(step->in.size, coder->zstd.wanted), 0};
    ZSTD_outBuffer out = {step->out, step->room, 0};
    size_t result = ZSTD_decompressStream(coder->zstd.decoder, &out, &in);
    if (ZSTD_isError(result)) {
        step->message = ZSTD_getErrorName(result);
        bool is_memory = ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation;
        return is_memory ? PT_ERR_MEMORY : PT_ERR_FORMAT;
    }
    advance(step, in.pos, out.pos);
    coder->zstd.wanted = step->room ? result : 0;
    return result ? PT_OK : PT_END;
}

static void zstd_stop(pt_coder *coder)
{
    ZSTD_freeDCtx(coder->zstd.decoder);
}

static pt_status zstd_compress(pt_text text, pt_buffer *out, const char *name, pt_error *error)
{
    (void)name;
    size_t bound = ZSTD_compressBound(text.size);
    char *to = pt_buffer_reserve(out, bound);
    ZSTD_CCtx *encoder = to ? ZSTD_createCCtx() : NULL;
    if (!encoder)
        return pt_fail_memory(error);
    ZSTD_CCtx_setParameter(encoder, ZSTD_c_checksumFlag, 1);
    size_t size = ZSTD_compress2(encoder, to, bound, text.data, text.size);
    ZSTD_freeCCtx(encoder);
    if (ZSTD_isError(size))
        return pt_fail_memory(error);
    out->size += size;
    return PT_OK;
}

/* bzip2 */

enum {
    BZIP2_LEVEL = 9
};

/* The signature "BZh" could be text, so the magic number of a block or of the end must follow
 * it. */
static bool is_bzip2(pt_text head)
{
    if (!pt_text_take(&head, "BZh") || head.size == 0 || !pt_is_digit(head.data[0]))
        return false;
    head = pt_text_after(head, 1);
    return head.size < 6 || pt_text_starts(head, "1AY&SY") || pt_text_starts(head, "\x17rE8P\x90");
}

static pt_status bzip2_start(pt_coder *coder, const char *name, pt_error *error)
{
    (void)name;
    return BZ2_bzDecompressInit(&coder->bzip2, 0, 0) == BZ_OK ? PT_OK : pt_fail_memory(error);
}

static pt_status bzip2_step(pt_coder *coder, pt_codec_step *step)
{
    bz_stream *bz = &coder->bzip2;
    bz->next_in = pt_unconst(step->in.data);
    bz->avail_in = narrow(step->in.size);
    bz->next_out = step->out;
    bz->avail_out = narrow(step->room);
    int result = BZ2_bzDecompress(bz);
    advance(step, narrow(step->in.size) - bz->avail_in, narrow(step->room) - bz->avail_out);
    if (result == BZ_STREAM_END)
        return PT_END;
    if (result >= BZ_OK)
        return PT_OK;
    step->message = "invalid block or checksum";
    return result == BZ_MEM_ERROR ? PT_ERR_MEMORY : PT_ERR_FORMAT;
}

static void bzip2_stop(pt_coder *coder)
{
    (void)BZ2_bzDecompressEnd(&coder->bzip2);
}

static pt_status bzip2_compress(pt_text text, pt_buffer *out, const char *name, pt_error *error)
{
    (void)name;
    unsigned size = narrow(text.size + text.size / 100 + 600); /* the bound in libbz2's manual */
    char *to = pt_buffer_reserve(out, size);
    if (!to || BZ2_bzBuffToBuffCompress(to, &size, pt_unconst(text.data), narrow(text.size),
                                        BZIP2_LEVEL, 0, 0) != BZ_OK)
        return pt_fail_memory(error);
    out->size += size;
    return PT_OK;
}

/* xz */

static bool is_xz(pt_text head)
{
    return pt_text_starts(head, "\3757zXZ");
}

static pt_status xz_start(pt_coder *coder, const char *name, pt_error *error)
{
    (void)name;
    return lzma_stream_decoder(&coder->xz, UINT64_MAX, 0) == LZMA_OK ? PT_OK
                                                                     : pt_fail_memory(error);
}

static pt_status xz_step(pt_coder *coder, pt_codec_step *step)
{
    lzma_stream *xz = &coder->xz;
    xz->next_in = (const uint8_t *)step->in.data;
    xz->avail_in = step->in.size;
    xz->next_out = (uint8_t *)step->out;
    xz->avail_out = step->room;
    lzma_ret result = lzma_code(xz, LZMA_RUN);
    advance(step, step->in.size - xz->avail_in, step->room - xz->avail_out);
    if (result == LZMA_OK || result == LZMA_BUF_ERROR)
        return PT_OK;
    if (result == LZMA_STREAM_END)
        return PT_END;
    step->message = result == LZMA_OPTIONS_ERROR ? "unknown filter" : "invalid block or checksum";
    return result == LZMA_MEM_ERROR ? PT_ERR_MEMORY : PT_ERR_FORMAT;
}

static void xz_stop(pt_coder *coder)
{
    lzma_end(&coder->xz);
}

static pt_status xz_compress(pt_text text, pt_buffer *out, const char *name, pt_error *error)
{
    (void)name;
    size_t bound = lzma_stream_buffer_bound(text.size);
    if (!pt_buffer_reserve(out, bound) ||
        lzma_easy_buffer_encode(LZMA_PRESET_DEFAULT, LZMA_CHECK_CRC64, NULL,
                                (const uint8_t *)text.data, text.size, (uint8_t *)out->data,
                                &out->size, out->size + bound) != LZMA_OK)
        return pt_fail_memory(error);
    return PT_OK;
}

static const pt_codec codecs[] = {
    {"zstd", ".zst", is_zstd, zstd_start, zstd_step, zstd_stop, zstd_compress, 4 << 20, 8 << 20},
    {"gzip", ".gz", is_gzip, gzip_start, gzip_step, gzip_stop, pt_gzip_compress, 2 << 20, 4 << 20},
    {"bzip2", ".bz2", is_bzip2, bzip2_start, bzip2_step, bzip2_stop, bzip2_compress, 2600 << 10,
     12 << 20},
    {"xz", ".xz", is_xz, xz_start, xz_step, xz_stop, xz_compress, 16 << 20, 120 << 20},
};

const pt_codec *const pt_zstd_codec = &codecs[0];

pt_status pt_coder_new(const pt_codec *codec, const char *name, pt_coder **coder, pt_error *error)
{
    pt_coder *fresh = calloc(1, sizeof *fresh);
    if (!fresh)
        return pt_fail_memory(error);
    fresh->codec = codec;
    pt_status status = codec->start(fresh, name, error);
    if (status == PT_OK)
        *coder = fresh;
    else
        pt_coder_free(fresh);
    return status;
}

void pt_coder_free(pt_coder *coder)
{
    if (coder)
        coder->codec->stop(coder);
    free(coder);
}

const pt_codec *pt_codec_of_frame(pt_text head)
{
    for (size_t i = 0; i < PT_COUNT(codecs); i++)
        if (codecs[i].starts_frame(head))
            return &codecs[i];
    return NULL;
}

const pt_codec *pt_codec_of_name(pt_text file_name)
{
    for (size_t i = 0; i < PT_COUNT(codecs); i++)
        if (pt_has_suffix(file_name, codecs[i].suffix))
            return &codecs[i];
    return NULL;
}
