#include "io/deflate.h"

#include <libdeflate.h>

#include "io/dynamic_library.h"

/* clang-format off */
#define DEFLATE_FUNCTIONS(F) \
    F(libdeflate_alloc_compressor) \
    F(libdeflate_alloc_decompressor) \
    F(libdeflate_crc32) \
    F(libdeflate_deflate_decompress_ex) \
    F(libdeflate_free_compressor) \
    F(libdeflate_free_decompressor) \
    F(libdeflate_gzip_compress) \
    F(libdeflate_gzip_compress_bound)
/* clang-format on */

typedef struct libdeflate {
    DEFLATE_FUNCTIONS(PT_DYNAMIC_POINTER)
} libdeflate;

enum {
    GZIP_LEVEL = 6
};

static pt_status load_libdeflate(libdeflate *lib, const char *name, pt_error *error)
{
    return pt_dynamic_load("libdeflate.so.0", DEFLATE_FUNCTIONS(PT_DYNAMIC_NAME), lib, name, error);
}

pt_status pt_gzip_compress(pt_text text, pt_buffer *out, const char *name, pt_error *error)
{
    libdeflate lib;
    pt_status status = load_libdeflate(&lib, name, error);
    if (status != PT_OK)
        return status;
    struct libdeflate_compressor *compressor = lib.libdeflate_alloc_compressor(GZIP_LEVEL);
    size_t bound = lib.libdeflate_gzip_compress_bound(compressor, text.size);
    char *to = compressor ? pt_buffer_reserve(out, bound) : NULL;
    if (to)
        out->size += lib.libdeflate_gzip_compress(compressor, text.data, text.size, to, bound);
    lib.libdeflate_free_compressor(compressor);
    return to ? PT_OK : pt_fail_memory(error);
}

bool pt_inflate(pt_text data, uint32_t crc, char *to, size_t size)
{
    libdeflate lib;
    if (load_libdeflate(&lib, "", NULL) != PT_OK)
        return false;
    struct libdeflate_decompressor *decompressor = lib.libdeflate_alloc_decompressor();
    size_t used = 0;
    bool is_inflated = decompressor && lib.libdeflate_deflate_decompress_ex(
                                           decompressor, data.data, data.size, to, size, &used,
                                           NULL) == LIBDEFLATE_SUCCESS;
    lib.libdeflate_free_decompressor(decompressor);
    return is_inflated && used == data.size && lib.libdeflate_crc32(0, to, size) == crc;
}
