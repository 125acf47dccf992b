#include "format/structural_index.h"

#include "base/cpu.h"
#include "rules/types.h"

pt_structural_fn *pt_structural_choose(void)
{
#ifdef __x86_64__
    static pt_structural_fn *const kernels[] = {pt_structural_portable, pt_structural_sse2,
                                                pt_structural_avx2, pt_structural_avx512};
    return kernels[pt_cpu_level()];
#else
    return pt_structural_portable;
#endif
}

bool pt_structural_build(pt_structural_index *index, pt_structural_fn *kernel, pt_text text,
                         char newline)
{
    size_t blocks = text.size / 64 + 1;
    size_t row = 8 * (blocks + 1); /* a window may reach into one more block */
    char *store =
        pt_buffer_reserve(&index->store, PT_CHAR_CLASSES * row + sizeof *index->lines * blocks);
    if (!store)
        return false;
    index->text = text;
    index->newline = newline;
    for (size_t kind = 0; kind < PT_CHAR_CLASSES; kind++) {
        index->bits[kind] = (unsigned char *)store + kind * row;
        pt_store_le64(index->bits[kind] + 8 * blocks, 0);
    }
    index->lines = (void *)(store + PT_CHAR_CLASSES * row);
    kernel(index, blocks);
    return true;
}

void pt_structural_free(pt_structural_index *index)
{
    pt_buffer_free(&index->store);
}

size_t pt_structural_lines_before(const pt_structural_index *index, const char *at)
{
    size_t offset = (size_t)(at - index->text.data);
    uint64_t newlines = pt_structural_block(index, PT_CHAR_NEWLINE, offset / 64);
    return index->lines[offset / 64] + pt_popcount(newlines & (pt_bit(offset % 64) - 1));
}
