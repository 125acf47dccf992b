/* Any bytes as an input: unpacking ends, and the size of the reads does not change what is read. */
#include <stdlib.h>

#include "base/hash.h"
#include "fuzz.h"
#include "io/source.h"

enum {
    LARGEST_STEP = 8192,
    MOST_BYTES = 256 * 1024, /* a few bytes can unpack to gigabytes */
    MOST_MEMBERS = 64
};

/* A zstd frame may ask for a window of 2 GiB. Refusing it tests that failure, and keeps the
 * fuzzer within its own limit. */
const char *__asan_default_options(void);
const char *__asan_default_options(void)
{
    return "max_allocation_size_mb=64:allocator_may_return_null=1";
}

static uint64_t digest_member(pt_source *source, size_t step, uint64_t digest)
{
    char bytes[LARGEST_STEP];
    pt_status status = PT_OK;
    for (size_t got = step, total = 0; got == step && total < MOST_BYTES; total += got) {
        status = pt_source_read(source, bytes, step, &got, NULL);
        if (got > step || (status != PT_OK && got == step))
            abort();
        for (size_t i = 0; i < got; i++)
            digest = digest * PT_GOLDEN + (uint8_t)bytes[i];
    }
    /* How much precedes a fault may depend on the decompressor's buffers. */
    return status == PT_OK ? digest : status;
}

static uint64_t digest_input(pt_text input, size_t step)
{
    pt_source *source = NULL;
    if (pt_source_open_memory("input", input, NULL, &source, NULL) != PT_OK)
        abort();
    uint64_t digest = 0;
    pt_status status = PT_OK;
    for (int i = 0; i < MOST_MEMBERS && status != PT_END; i++) {
        pt_error error = {""};
        status = pt_source_next_member(source, &error);
        if (status == PT_ERR_FORMAT && !pt_text_starts(pt_text_of(error.message), "input"))
            abort();
        digest = pt_hash_add(digest, status == PT_OK ? digest_member(source, step, 0) : status);
        if (pt_source_offset(source) > input.size)
            abort();
    }
    pt_source_close(source);
    return digest;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pt_text input = {(const char *)data, size};
    if (digest_input(input, 64) != digest_input(input, LARGEST_STEP))
        abort();
    return 0;
}
