#include "db/posting_block.h"

enum {
    BLOCK_SIZE = 2024, /* two such rows fill 4 KiB of an SQLite page */
    FRAME_SIZE = 12,
    KEY_BITS = 40, /* of the header, which has the first key and then the Rice parameter */
    SHIFT_BITS = 8,
    MAX_GAP_ZEROS = 256 /* a new block is shorter than a longer code */
};

static unsigned list_shift_for(uint32_t span, uint64_t count)
{
    return pt_log2(span / count);
}

pt_block_writer pt_block_writer_for(pt_buffer *out, uint32_t span, unsigned key_bits,
                                    uint64_t count)
{
    double mean_gap = (double)(UINT64_C(1) << key_bits) * span / (double)(count + 1);
    uint64_t gap = (uint64_t)PT_MIN(mean_gap, (double)(UINT64_C(1) << PT_MAX_RICE_SHIFT));
    return (pt_block_writer){.out = out, .span = span, .shift = pt_log2(gap)};
}

static size_t open_size(const pt_block_writer *writer)
{
    return (size_t)(writer->bits.to - writer->out->data) - writer->start - FRAME_SIZE;
}

void pt_block_close(pt_block_writer *writer)
{
    if (!writer->is_open)
        return;
    size_t size = open_size(writer) + (writer->bits.count > 0);
    pt_buffer *out = writer->out;
    pt_store_le64(out->data + writer->start, writer->key);
    pt_store_le32(out->data + writer->start + 8, (uint32_t)size);
    out->size = writer->start + FRAME_SIZE + size;
    writer->is_open = false;
}

/* Makes room for a full block and for BITS more. Returns false if memory ran out. */
static bool make_room(pt_block_writer *writer, uint64_t bits)
{
    pt_buffer *out = writer->out;
    if (writer->is_open)
        pt_buffer_commit(out, writer->bits.to);
    else
        writer->start = out->size;
    writer->bits.to = pt_buffer_reserve(out, FRAME_SIZE + BLOCK_SIZE + 32 + (size_t)(bits / 8));
    if (!writer->bits.to) {
        writer->is_open = false;
        return false;
    }
    writer->limit = out->data + writer->start + FRAME_SIZE + BLOCK_SIZE;
    return true;
}

/* The games of one key stay in one block, because a block is found by its last key. */
void pt_block_add(pt_block_writer *writer, uint64_t key, uint32_t game)
{
    PT_ASSERT(game < writer->span && (!writer->is_open || key > writer->key ||
                                      (key == writer->key && game >= writer->game)));
    if (writer->is_open && key == writer->key && game == writer->game)
        return;
    uint64_t gap = (key - writer->key) * writer->span + game - writer->game;
    if (writer->is_open && key != writer->key &&
        (writer->bits.to >= writer->limit || key - writer->first_key > UINT32_MAX ||
         gap >> writer->shift > MAX_GAP_ZEROS))
        pt_block_close(writer);
    if (!writer->is_open)
        gap = (uint64_t)game + 1;
    if (!make_room(writer, gap >> writer->shift))
        return;
    if (!writer->is_open) {
        writer->is_open = true;
        writer->first_key = key;
        writer->bits = (pt_bit_writer){.to = writer->bits.to + FRAME_SIZE};
        pt_put_bits(&writer->bits, key | (uint64_t)writer->shift << KEY_BITS,
                    KEY_BITS + SHIFT_BITS);
    }
    pt_put_rice(&writer->bits, gap, writer->shift);
    writer->key = key;
    writer->game = game;
}

/* The fast path of pt_block_add_all. The posting before KEYS and GAMES is the last one of the open
 * block. Returns how many it has added, before one needs more than a single store. */
static size_t add_while_easy(pt_block_writer *writer, const uint32_t *keys, const uint32_t *games,
                             size_t count)
{
    const unsigned shift = writer->shift;
    const uint64_t span = writer->span;
    const uint64_t low_mask = pt_low_bits(UINT64_MAX, shift);
    const uint64_t max_gap = (uint64_t)(PT_MAX_BITS_PER_CALL - shift) << shift;
    const char *limit = writer->limit;
    pt_bit_writer bits = writer->bits; /* a local copy can stay in registers */
    uint64_t previous = keys[-1] * span + games[-1];
    size_t i = 0;
    for (; i < count && bits.to < limit; i++) {
        uint64_t gap = keys[i] * span + games[i] - previous;
        if (PT_UNLIKELY(gap - 1 >= max_gap - 1))
            break;
        uint64_t zeros = gap >> shift;
        pt_put_bits(&bits, (2 * (gap & low_mask) + 1) << zeros, (unsigned)zeros + 1 + shift);
        previous += gap;
    }
    writer->bits = bits;
    return i;
}

void pt_block_add_all(pt_block_writer *writer, uint64_t base, const uint32_t *keys,
                      const uint32_t *games, size_t count)
{
    for (size_t i = 0; i < count && !writer->out->failed;) {
        pt_block_add(writer, base + keys[i], games[i]);
        i++;
        if (!writer->is_open || writer->first_key < base)
            continue;
        i += add_while_easy(writer, keys + i, games + i, count - i);
        writer->key = base + keys[i - 1];
        writer->game = games[i - 1];
    }
}

void pt_block_add_list(pt_block_writer *writer, uint64_t key, const uint32_t *games, size_t count)
{
    unsigned shift = list_shift_for(writer->span, PT_MAX(count - 1, 1));
    if (writer->is_open && open_size(writer) + count * (shift + 2) / 8 > BLOCK_SIZE)
        pt_block_close(writer);
    pt_block_add(writer, key, games[0]);
    if (count == 1 || !writer->is_open || !make_room(writer, (uint64_t)count * (shift + 3)))
        return;

    pt_bit_writer bits = writer->bits;
    pt_put_rice(&bits, 0, writer->shift);
    pt_put_gamma(&bits, count - 1);
    for (size_t i = 1; i < count; i++)
        pt_put_rice(&bits, games[i] - games[i - 1] - 1, shift);
    writer->bits = bits;
    writer->game = games[count - 1];
}

static bool fail(pt_block_reader *block)
{
    block->failed = true;
    block->posting = UINT64_MAX;
    return false;
}

/* Returns the least posting that KEY can have. */
static uint64_t start_of(const pt_block_reader *block, uint64_t key)
{
    return (key - block->first_key) * block->span;
}

/* Returns the gap to the next posting, or 0 at the end of the block. */
PT_HOT_INLINE uint64_t read_gap(pt_block_reader *block)
{
    if (!block->list_left) {
        if (PT_UNLIKELY(pt_bits_are_used_up(&block->bits)))
            return 0;
        uint64_t gap = pt_get_rice(&block->bits, block->shift);
        if (PT_LIKELY(gap))
            return gap;
        block->list_left = pt_get_gamma(&block->bits);
        block->list_shift = list_shift_for(block->span, block->list_left);
    }
    block->list_left--;
    return pt_get_rice(&block->bits, block->list_shift) + 1;
}

/* Decodes postings until one is at least TARGET, or the block ends. */
static bool advance(pt_block_reader *block, uint64_t target)
{
    pt_block_reader local = *block; /* a local copy can stay in registers */
    uint64_t end = start_of(block, block->last_key + 1);
    while (local.posting < target) {
        uint64_t gap = read_gap(&local);
        if (gap >= end - local.posting || pt_bits_overran(&local.bits) ||
            (!gap && local.posting < end - local.span))
            return fail(block);
        local.posting = gap ? local.posting + gap : UINT64_MAX;
    }
    *block = local;
    return true;
}

bool pt_block_open(pt_block_reader *block, pt_text bytes, uint64_t last_key, uint32_t span)
{
    *block = (pt_block_reader){.bits = {bytes, 0}, .last_key = last_key, .span = span};
    block->key = block->first_key = pt_get_bits(&block->bits, KEY_BITS);
    block->shift = (unsigned)pt_get_bits(&block->bits, SHIFT_BITS);
    if (block->shift > PT_MAX_RICE_SHIFT || last_key - block->first_key > UINT32_MAX)
        return fail(block);
    block->posting = pt_get_rice(&block->bits, block->shift) - 1;
    return (block->posting < span && !pt_bits_overran(&block->bits)) || fail(block);
}

bool pt_block_seek(pt_block_reader *block, uint64_t key)
{
    if (key > block->last_key || block->failed)
        return false;
    if (key <= block->key)
        return true;
    if (!advance(block, start_of(block, key)))
        return false;
    block->key = block->first_key + block->posting / block->span;
    return true;
}

bool pt_block_next_game(pt_block_reader *block, uint32_t *game)
{
    uint64_t offset = block->posting - start_of(block, block->key);
    if (offset >= block->span)
        return false;
    *game = (uint32_t)offset;
    return advance(block, block->posting + 1);
}
