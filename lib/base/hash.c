#include "base/hash.h"

#include "base/bytes.h"

/* Up to 8 bytes as a number. The loads overlap, which is harmless as the size is hashed too. */
static uint64_t load_short(const char *bytes, size_t size)
{
    if (size >= 4)
        return pt_load_le32(bytes) | (uint64_t)pt_load_le32(bytes + size - 4) << 32;
    if (size >= 2)
        return pt_load_le16(bytes) | (uint64_t)(uint8_t)bytes[size - 1] << 16;
    return size ? (uint8_t)bytes[0] : 0;
}

/* Two independent states each take eight bytes in turn, so that the CPU can overlap their
 * multiplications. */
uint64_t pt_hash(pt_text bytes, uint64_t seed)
{
    uint64_t even = pt_mix(seed + PT_GOLDEN) + bytes.size * PT_GOLDEN;
    uint64_t odd = ~even * PT_GOLDEN;
    for (; bytes.size > 16; bytes = pt_text_after(bytes, 16)) {
        even = pt_mix(even ^ pt_load_le64(bytes.data));
        odd = pt_mix(odd ^ pt_load_le64(bytes.data + 8));
    }
    if (bytes.size > 8) {
        even ^= pt_load_le64(bytes.data);
        odd ^= pt_load_le64(bytes.data + bytes.size - 8);
    } else {
        even ^= load_short(bytes.data, bytes.size);
    }
    return pt_mix(pt_mix(even) + odd);
}

uint64_t pt_random_below(pt_random *random, uint64_t bound)
{
    /* Rejection sampling: the lowest values are skipped, because they would make small
     * remainders more likely. */
    uint64_t biased = (0 - bound) % bound;
    uint64_t value = pt_random_next(random);
    while (value < biased)
        value = pt_random_next(random);
    return value % bound;
}
