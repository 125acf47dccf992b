#include <stdalign.h>

#include "base/bytes.h"
#include "base/hash_map.h"
#include "tap.h"

static void arena_keeps_copies(void)
{
    pt_arena arena = {0};
    pt_text first = pt_arena_copy(&arena, PT_TEXT("e4"));
    for (size_t size = 0; size < 2000000; size = 2 * size + 1) {
        void *bytes = pt_arena_alloc(&arena, size);
        REQUIRE(bytes);
        EXPECT_INT((uintptr_t)bytes % alignof(max_align_t), 0);
        memset(bytes, 0xff, size);
    }
    EXPECT_TEXT(first, "e4");
    EXPECT(!pt_arena_alloc(&arena, SIZE_MAX) && arena.failed);
    pt_arena_reset(&arena);
    size_t kept = arena.memory;
    EXPECT(!arena.failed && kept > 0 && kept < 1000000);
    EXPECT_TEXT(pt_arena_copy(&arena, PT_TEXT("d4")), "d4");
    EXPECT_INT(arena.memory, kept);
    pt_arena_free(&arena);
}

/* Key 0 is empty. */
static pt_text key_of(uint64_t number, char *to)
{
    return pt_text_between(to, number ? pt_write_unsigned(to, number) : to);
}

static void map_counts(void)
{
    enum {
        KEYS = 20000
    };
    static uint64_t counts[KEYS];
    static size_t order[KEYS];
    size_t distinct = 0;
    char key[20];
    pt_map map = PT_MAP_OF(uint64_t);
    for (uint64_t round = 0, seed = 1; round < 3 * KEYS; round++) {
        size_t number = round ? tap_below(&seed, KEYS) : 0;
        EXPECT_INT(pt_map_find(&map, key_of(number, key)) != NULL, counts[number] > 0);
        bool added = false;
        uint64_t *count = pt_map_insert(&map, key_of(number, key), &added);
        REQUIRE(count);
        EXPECT_INT(added, counts[number] == 0);
        if (counts[number] == 0)
            order[distinct++] = number;
        EXPECT_INT(++*count, ++counts[number]);
    }
    REQUIRE(map.count == distinct);
    for (size_t i = 0; i < distinct; i++) {
        EXPECT(pt_text_equal(pt_map_key(&map, i), key_of(order[i], key)));
        EXPECT_INT(*(uint64_t *)pt_map_value(&map, i), counts[order[i]]);
        EXPECT_INT(pt_map_index(pt_map_value(&map, i)), i);
    }
    EXPECT(pt_map_memory(&map) > distinct * 24 && pt_map_memory(&map) < distinct * 100);
    pt_map_clear(&map);
    const uint64_t *again = pt_map_insert(&map, PT_TEXT(""), NULL);
    EXPECT(again && *again == 0 && map.count == 1);
    pt_map_free(&map);
}

static void hash_avalanche(void)
{
    char bytes[40] = {0};
    pt_map seen = {0};
    uint64_t flipped = 0;
    uint64_t trials = 0;
    for (size_t size = 0; size <= sizeof bytes; size++) {
        pt_text text = {bytes, size};
        uint64_t base = pt_hash(text, 0);
        for (size_t bit = 0; bit < 8 * size + 64; bit++, trials++) {
            uint64_t seed = bit < 8 * size ? 0 : UINT64_C(1) << (bit - 8 * size);
            if (!seed)
                bytes[bit / 8] = (char)(1 << bit % 8);
            uint64_t hash = pt_hash(text, seed);
            memset(bytes, 0, sizeof bytes);
            flipped += (uint64_t)__builtin_popcountll(hash ^ base);
            REQUIRE(pt_map_insert(&seen, (pt_text){(const char *)&hash, sizeof hash}, NULL));
        }
    }
    EXPECT_INT(seen.count, trials);
    EXPECT(flipped * 10 > trials * 318 && flipped * 10 < trials * 322);
    pt_map_free(&seen);
}

/* From a separate implementation in Python's integers, which have no byte order. */
static void hash_is_stable(void)
{
    EXPECT(pt_hash(PT_TEXT("Nf3"), 0) == UINT64_C(0xbed57c642b2145ff));
    EXPECT(pt_hash(PT_TEXT("1. e4 e5 2. f4 exf4 3. Bc4"), 7) == UINT64_C(0x1d420272773c8ecf));
}

static void generator(void)
{
    /* The published values of SplitMix64. */
    pt_random random = {1234567};
    EXPECT(pt_random_next(&random) == UINT64_C(6457827717110365317));
    EXPECT(pt_random_next(&random) == UINT64_C(3203168211198807973));
    /* With this bound, a plain remainder would fall in the first third half of the time. */
    int low = 0;
    for (int i = 0; i < 9000; i++)
        low += pt_random_below(&random, UINT64_C(3) << 62) < UINT64_C(1) << 62;
    EXPECT(low > 2800 && low < 3200);
}

static void integers(void)
{
    pt_buffer out = {0};
    pt_buffer_add_le16(&out, 0x0102);
    pt_buffer_add_be32(&out, 0x03040506);
    pt_buffer_add_le64(&out, 0x0102030405060708);
    pt_buffer_add_varint(&out, 624485);
    pt_buffer_add_prefixed(&out, PT_TEXT("e4"));
    EXPECT_TEXT(pt_buffer_text(&out), "\2\1\3\4\5\6\10\7\6\5\4\3\2\1\xe5\x8e\x26\2e4");
    pt_buffer_add_varint(&out, UINT64_MAX);
    for (size_t size = 0; size <= out.size; size++) {
        pt_cursor cursor = pt_cursor_of((pt_text){out.data, size});
        bool right = pt_cursor_le16(&cursor) == 0x0102 && pt_cursor_be32(&cursor) == 0x03040506 &&
                     pt_cursor_le64(&cursor) == 0x0102030405060708 &&
                     pt_cursor_varint(&cursor) == 624485 &&
                     pt_text_is(pt_cursor_prefixed(&cursor), "e4") &&
                     pt_cursor_varint(&cursor) == UINT64_MAX;
        EXPECT_INT(right, size == out.size);
        EXPECT_INT(pt_cursor_done(&cursor), size == out.size);
    }
    pt_cursor overflow = pt_cursor_of(PT_TEXT("\xff\xff\xff\xff\xff\xff\xff\xff\xff\2"));
    EXPECT(pt_cursor_varint(&overflow) == 0 && overflow.failed);
    pt_buffer_free(&out);
}

int main(void)
{
    tap_run("an arena aligns, never moves a copy, and reuses a block", arena_keeps_copies);
    tap_run("a map counts as an array does, in the order of insertion", map_counts);
    tap_run("any bit of the bytes or the seed changes half of the hash", hash_avalanche);
    tap_run("the hash is the same on every machine", hash_is_stable);
    tap_run("the generator is SplitMix64, and its bounded numbers are even", generator);
    tap_run("integers are read back as written, and never from cut bytes", integers);
    return tap_finish();
}
