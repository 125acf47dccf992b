#include "io/codec.h"

#include <bzlib.h>
#include <limits.h>
#include <lzma.h>
#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/bytes.h"
#include "io/stream.h"

static void advance(pt_codec_step *step, size_t taken, size_t given)
{
    step->in = pt_text_after(step->in, taken);
    step->out += given;
    step->room -= given;
}

/* zlib and libbz2 count in unsigned ints. */
static unsigned narrow(size_t size)
{
    return (unsigned)PT_MIN(size, (size_t)UINT_MAX);
}

/* gzip */

enum {
    GZIP_WINDOW = MAX_WBITS + 16, /* the 16 asks for gzip's wrapper */
    GZIP_MEMORY_LEVEL = 8
};

static bool gzip_starts(pt_text head)
{
    return pt_text_starts(head, "\x1f\x8b");
}

static void *gzip_start_decoder(void)
{
    z_stream *z = calloc(1, sizeof *z);
    if (z && inflateInit2(z, GZIP_WINDOW) == Z_OK)
        return z;
    free(z);
    return NULL;
}

static void *gzip_start_encoder(void)
{
    z_stream *z = calloc(1, sizeof *z);
    if (z && deflateInit2(z, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW, GZIP_MEMORY_LEVEL,
                          Z_DEFAULT_STRATEGY) == Z_OK)
        return z;
    free(z);
    return NULL;
}

static pt_status gzip_step(z_stream *z, pt_codec_step *step, int (*work)(z_streamp, int), int flush)
{
    z->next_in = pt_unconst(step->in.data);
    z->avail_in = narrow(step->in.size);
    z->next_out = (Bytef *)step->out;
    z->avail_out = narrow(step->room);
    int result = work(z, flush);
    advance(step, narrow(step->in.size) - z->avail_in, narrow(step->room) - z->avail_out);
    if (result == Z_OK || result == Z_BUF_ERROR)
        return flush == Z_SYNC_FLUSH && z->avail_out ? PT_END : PT_OK;
    if (result == Z_STREAM_END)
        return PT_END;
    step->message = z->msg ? z->msg : "invalid data";
    return result == Z_MEM_ERROR ? PT_ERR_MEMORY : PT_ERR_FORMAT;
}

static pt_status gzip_decompress(void *state, pt_codec_step *step)
{
    return gzip_step(state, step, inflate, Z_NO_FLUSH);
}

static pt_status gzip_compress(void *state, pt_codec_step *step)
{
    static const int flushes[] = {Z_NO_FLUSH, Z_SYNC_FLUSH, Z_FINISH};
    return gzip_step(state, step, deflate, flushes[step->action]);
}

static void gzip_stop_decoder(void *state)
{
    inflateEnd(state);
    free(state);
}

static void gzip_stop_encoder(void *state)
{
    deflateEnd(state);
    free(state);
}

/* zstd */

typedef struct zstd_decoder {
    ZSTD_DCtx *context;
    size_t wanted; /* input for the next step */
} zstd_decoder;

static bool zstd_starts(pt_text head)
{
    uint32_t magic = head.size < 4 ? 0 : pt_load_le32(head.data);
    return magic == ZSTD_MAGICNUMBER ||
           (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

static void *zstd_start_decoder(void)
{
    zstd_decoder *state_of_zstd = calloc(1, sizeof *state_of_zstd);
    if (state_of_zstd)
        state_of_zstd->context = ZSTD_createDCtx();
    if (!state_of_zstd || !state_of_zstd->context) {
        free(state_of_zstd);
        return NULL;
    }
    /* For files made with --long. */
    int widest = ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound;
    ZSTD_DCtx_setParameter(state_of_zstd->context, ZSTD_d_windowLogMax, widest);
    return state_of_zstd;
}

static void *zstd_start_encoder(void)
{
    ZSTD_CCtx *context = ZSTD_createCCtx();
    if (context)
        ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    return context;
}

static pt_status zstd_failure(pt_codec_step *step, size_t result)
{
    step->message = ZSTD_getErrorName(result);
    bool memory = ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation;
    return memory ? PT_ERR_MEMORY : PT_ERR_FORMAT;
}

/* A failed call of zstd does not report what it wrote before the error. So the decoder gets one
 * block at a time, and none while it still has output. Then no valid block is lost with a
 * corrupt one. */
static pt_status zstd_decompress(void *state, pt_codec_step *step)
{
    zstd_decoder *state_of_zstd = state;
    ZSTD_inBuffer in = {step->in.data, PT_MIN(step->in.size, state_of_zstd->wanted), 0};
    ZSTD_outBuffer out = {step->out, step->room, 0};
    size_t result = ZSTD_decompressStream(state_of_zstd->context, &out, &in);
    if (ZSTD_isError(result))
        return zstd_failure(step, result);
    advance(step, in.pos, out.pos);
    state_of_zstd->wanted = step->room ? result : 0;
    return result ? PT_OK : PT_END;
}

static pt_status zstd_compress(void *state, pt_codec_step *step)
{
    static const ZSTD_EndDirective ends[] = {ZSTD_e_continue, ZSTD_e_flush, ZSTD_e_end};
    ZSTD_inBuffer in = {step->in.data, step->in.size, 0};
    ZSTD_outBuffer out = {step->out, step->room, 0};
    size_t result = ZSTD_compressStream2(state, &out, &in, ends[step->action]);
    if (ZSTD_isError(result))
        return zstd_failure(step, result);
    advance(step, in.pos, out.pos);
    return result || step->action == PT_CODEC_RUN ? PT_OK : PT_END;
}

static void zstd_stop_decoder(void *state)
{
    ZSTD_freeDCtx(((zstd_decoder *)state)->context);
    free(state);
}

static void zstd_stop_encoder(void *state)
{
    ZSTD_freeCCtx(state);
}

/* bzip2 */

enum {
    BZIP2_LEVEL = 9
};

/* The signature "BZh" could be text, so the magic number of a block or of the end must follow
 * it. */
static bool bzip2_starts(pt_text head)
{
    if (!pt_text_take(&head, "BZh") || head.size == 0 || !pt_is_digit(head.data[0]))
        return false;
    head = pt_text_after(head, 1);
    return head.size < 6 || pt_text_starts(head, "1AY&SY") || pt_text_starts(head, "\x17rE8P\x90");
}

static void *bzip2_start_decoder(void)
{
    bz_stream *bz = calloc(1, sizeof *bz);
    if (bz && BZ2_bzDecompressInit(bz, 0, 0) == BZ_OK)
        return bz;
    free(bz);
    return NULL;
}

static void *bzip2_start_encoder(void)
{
    bz_stream *bz = calloc(1, sizeof *bz);
    if (bz && BZ2_bzCompressInit(bz, BZIP2_LEVEL, 0, 0) == BZ_OK)
        return bz;
    free(bz);
    return NULL;
}

static pt_status bzip2_step(bz_stream *bz, pt_codec_step *step, bool packing)
{
    static const int actions[] = {BZ_RUN, BZ_FLUSH, BZ_FINISH};
    bz->next_in = pt_unconst(step->in.data);
    bz->avail_in = narrow(step->in.size);
    bz->next_out = step->out;
    bz->avail_out = narrow(step->room);
    int result = packing ? BZ2_bzCompress(bz, actions[step->action]) : BZ2_bzDecompress(bz);
    advance(step, narrow(step->in.size) - bz->avail_in, narrow(step->room) - bz->avail_out);
    if (result == BZ_STREAM_END || (result == BZ_RUN_OK && step->action == PT_CODEC_FLUSH))
        return PT_END;
    if (result >= BZ_OK)
        return PT_OK;
    step->message = "invalid block or checksum";
    return result == BZ_MEM_ERROR ? PT_ERR_MEMORY : PT_ERR_FORMAT;
}

static pt_status bzip2_decompress(void *state, pt_codec_step *step)
{
    return bzip2_step(state, step, false);
}

static pt_status bzip2_compress(void *state, pt_codec_step *step)
{
    return bzip2_step(state, step, true);
}

static void bzip2_stop_decoder(void *state)
{
    BZ2_bzDecompressEnd(state);
    free(state);
}

static void bzip2_stop_encoder(void *state)
{
    BZ2_bzCompressEnd(state);
    free(state);
}

/* xz */

static bool xz_starts(pt_text head)
{
    return pt_text_starts(head, "\3757zXZ");
}

static void *xz_start_decoder(void)
{
    lzma_stream *xz = calloc(1, sizeof *xz);
    if (xz && lzma_stream_decoder(xz, UINT64_MAX, 0) == LZMA_OK)
        return xz;
    free(xz);
    return NULL;
}

static void *xz_start_encoder(void)
{
    lzma_stream *xz = calloc(1, sizeof *xz);
    if (xz && lzma_easy_encoder(xz, LZMA_PRESET_DEFAULT, LZMA_CHECK_CRC64) == LZMA_OK)
        return xz;
    free(xz);
    return NULL;
}

/* This both compresses and decompresses, since the action for decompressing is always
 * PT_CODEC_RUN. */
static pt_status xz_step(void *state, pt_codec_step *step)
{
    static const lzma_action actions[] = {LZMA_RUN, LZMA_SYNC_FLUSH, LZMA_FINISH};
    lzma_stream *xz = state;
    xz->next_in = (const uint8_t *)step->in.data;
    xz->avail_in = step->in.size;
    xz->next_out = (uint8_t *)step->out;
    xz->avail_out = step->room;
    lzma_ret result = lzma_code(xz, actions[step->action]);
    advance(step, step->in.size - xz->avail_in, step->room - xz->avail_out);
    if (result == LZMA_OK || result == LZMA_BUF_ERROR)
        return PT_OK;
    if (result == LZMA_STREAM_END)
        return PT_END;
    step->message = result == LZMA_OPTIONS_ERROR ? "unknown filter" : "invalid block or checksum";
    return result == LZMA_MEM_ERROR ? PT_ERR_MEMORY : PT_ERR_FORMAT;
}

static void xz_stop(void *state)
{
    lzma_end(state);
    free(state);
}

static const pt_codec codecs[] = {
    {"gzip",
     ".gz",
     gzip_starts,
     {gzip_start_decoder, gzip_decompress, gzip_stop_decoder},
     {gzip_start_encoder, gzip_compress, gzip_stop_encoder}},
    {"zstd",
     ".zst",
     zstd_starts,
     {zstd_start_decoder, zstd_decompress, zstd_stop_decoder},
     {zstd_start_encoder, zstd_compress, zstd_stop_encoder}},
    {"bzip2",
     ".bz2",
     bzip2_starts,
     {bzip2_start_decoder, bzip2_decompress, bzip2_stop_decoder},
     {bzip2_start_encoder, bzip2_compress, bzip2_stop_encoder}},
    {"xz",
     ".xz",
     xz_starts,
     {xz_start_decoder, xz_step, xz_stop},
     {xz_start_encoder, xz_step, xz_stop}},
};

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
