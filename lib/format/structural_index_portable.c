/* The kernel for any CPU: the compiler maps its vectors to what there is. */
#define LANES 16
#define KERNEL
#include "format/structural_index_kernel.h"

static inline uint64_t movemask(flags lanes)
{
    unsigned char halves[LANES];
    memcpy(halves, &lanes, LANES);
    /* The multiplication moves the eight top bits next to each other, into the highest byte. */
    const uint64_t tops = UINT64_C(0x8080808080808080);
    const uint64_t spread = UINT64_C(0x0002040810204081);
    return ((pt_load_le64(halves) & tops) * spread) >> 56 |
           (((pt_load_le64(halves + 8) & tops) * spread) >> 56) << 8;
}

void pt_structural_portable(const pt_structural_index *index, size_t blocks)
{
    index_blocks(index, blocks);
}
