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

struct pt_coder {
    const pt_codec *codec;
    bool compresses;
    union {
        z_stream gzip;
        bz_stream bzip2;
        lzma_stream xz;
        struct {
            ZSTD_CCtx *encoder;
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

static bool is_gzip(pt_text head)
{
    return pt_text_starts(head, "\x1f\x8b");
}

static bool gzip_start(pt_coder *coder)
{
    if (!coder->compresses)
        return inflateInit2(&coder->gzip, GZIP_WINDOW) == Z_OK;
    return deflateInit2(&coder->gzip, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW,
                        GZIP_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK;
}

static pt_status gzip_step(pt_coder *coder, pt_codec_step *step)
{
    static const int flushes[] = {Z_NO_FLUSH, Z_SYNC_FLUSH, Z_FINISH};
    int flush = flushes[step->action];
    z_stream *z = &coder->gzip;
    z->next_in = pt_unconst(step->in.data);
    z->avail_in = narrow(step->in.size);
    z->next_out = (Bytef *)step->out;
    z->avail_out = narrow(step->room);
    int result = coder->compresses ? deflate(z, flush) : inflate(z, flush);
    advance(step, narrow(step->in.size) - z->avail_in, narrow(step->room) - z->avail_out);
    if (result == Z_OK || result == Z_BUF_ERROR)
        return flush == Z_SYNC_FLUSH && z->avail_out ? PT_END : PT_OK;
    if (result == Z_STREAM_END)
        return PT_END;
    step->message = z->msg ? z->msg : "invalid data";
    return result == Z_MEM_ERROR ? PT_ERR_MEMORY : PT_ERR_FORMAT;
}

static void gzip_stop(pt_coder *coder)
{
    (void)(coder->compresses ? deflateEnd(&coder->gzip) : inflateEnd(&coder->gzip));
}

/* zstd */

static bool is_zstd(pt_text head)
{
    uint32_t magic = head.size < 4 ? 0 : pt_load_le32(head.data);
    return magic == ZSTD_MAGICNUMBER ||
           (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

static bool zstd_start(pt_coder *coder)
{
    /* The largest window is needed for files that were made with --long. */
    int widest = ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound;
    if (coder->compresses && (coder->zstd.encoder = ZSTD_createCCtx()))
        ZSTD_CCtx_setParameter(coder->zstd.encoder, ZSTD_c_checksumFlag, 1);
    if (!coder->compresses && (coder->zstd.decoder = ZSTD_createDCtx()))
        ZSTD_DCtx_setParameter(coder->zstd.decoder, ZSTD_d_windowLogMax, widest);
    return coder->zstd.encoder || coder->zstd.decoder;
}

/* A failed call of zstd does not report what it wrote before the error. So the decoder gets one
 * block at a time, and none while it still has output. Then no valid block is lost with a
 * corrupt one. */
static pt_status zstd_step(pt_coder *coder, pt_codec_step *step)
{
    static const ZSTD_EndDirective ends[] = {ZSTD_e_continue, ZSTD_e_flush, ZSTD_e_end};
    size_t size = coder->compresses ? step->in.size : PT_MIN(step->in.size, coder->zstd.wanted);
    ZSTD_inBuffer in = {step->in.data, size, 0};
    ZSTD_outBuffer out = {step->out, step->room, 0};
    size_t result = coder->compresses
                        ? ZSTD_compressStream2(coder->zstd.encoder, &out, &in, ends[step->action])
                        : ZSTD_decompressStream(coder->zstd.decoder, &out, &in);
    if (ZSTD_isError(result)) {
        step->message = ZSTD_getErrorName(result);
        bool is_memory = ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation;
        return is_memory ? PT_ERR_MEMORY : PT_ERR_FORMAT;
    }
    advance(step, in.pos, out.pos);
    coder->zstd.wanted = step->room ? result : 0;
    return result || (coder->compresses && step->action == PT_CODEC_RUN) ? PT_OK : PT_END;
}

static void zstd_stop(pt_coder *coder)
{
    ZSTD_freeCCtx(coder->zstd.encoder);
    ZSTD_freeDCtx(coder->zstd.decoder);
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

static bool bzip2_start(pt_coder *coder)
{
    return (coder->compresses ? BZ2_bzCompressInit(&coder->bzip2, BZIP2_LEVEL, 0, 0)
                              : BZ2_bzDecompressInit(&coder->bzip2, 0, 0)) == BZ_OK;
}

static pt_status bzip2_step(pt_coder *coder, pt_codec_step *step)
{
    bz_stream *bz = &coder->bzip2;
    static const int actions[] = {BZ_RUN, BZ_FLUSH, BZ_FINISH};
    bz->next_in = pt_unconst(step->in.data);
    bz->avail_in = narrow(step->in.size);
    bz->next_out = step->out;
    bz->avail_out = narrow(step->room);
    int result =
        coder->compresses ? BZ2_bzCompress(bz, actions[step->action]) : BZ2_bzDecompress(bz);
    advance(step, narrow(step->in.size) - bz->avail_in, narrow(step->room) - bz->avail_out);
    if (result == BZ_STREAM_END || (result == BZ_RUN_OK && step->action == PT_CODEC_FLUSH))
        return PT_END;
    if (result >= BZ_OK)
        return PT_OK;
    step->message = "invalid block or checksum";
    return result == BZ_MEM_ERROR ? PT_ERR_MEMORY : PT_ERR_FORMAT;
}

static void bzip2_stop(pt_coder *coder)
{
    (void)(coder->compresses ? BZ2_bzCompressEnd(&coder->bzip2)
                             : BZ2_bzDecompressEnd(&coder->bzip2));
}

/* xz */

static bool is_xz(pt_text head)
{
    return pt_text_starts(head, "\3757zXZ");
}

static bool xz_start(pt_coder *coder)
{
    return (coder->compresses ? lzma_easy_encoder(&coder->xz, LZMA_PRESET_DEFAULT, LZMA_CHECK_CRC64)
                              : lzma_stream_decoder(&coder->xz, UINT64_MAX, 0)) == LZMA_OK;
}

static pt_status xz_step(pt_coder *coder, pt_codec_step *step)
{
    static const lzma_action actions[] = {LZMA_RUN, LZMA_SYNC_FLUSH, LZMA_FINISH};
    lzma_stream *xz = &coder->xz;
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

static void xz_stop(pt_coder *coder)
{
    lzma_end(&coder->xz);
}

static const pt_codec codecs[] = {
    {"gzip", ".gz", is_gzip, gzip_start, gzip_step, gzip_stop},
    {"zstd", ".zst", is_zstd, zstd_start, zstd_step, zstd_stop},
    {"bzip2", ".bz2", is_bzip2, bzip2_start, bzip2_step, bzip2_stop},
    {"xz", ".xz", is_xz, xz_start, xz_step, xz_stop},
};

pt_coder *pt_coder_new(const pt_codec *codec, bool compresses)
{
    pt_coder *coder = calloc(1, sizeof *coder);
    if (!coder)
        return NULL;
    coder->codec = codec;
    coder->compresses = compresses;
    if (codec->start(coder))
        return coder;
    free(coder);
    return NULL;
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
