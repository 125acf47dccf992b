/* A radix sort, in place and from the most significant bits, of an index that holds a prefix of
 * each key. Where prefixes are equal it loads the next ones, and where whole keys are, it sorts by
 * the records' offsets, which makes it stable. */
#include "base/sort_block.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/assert.h"
#include "base/thread_pool.h"

enum {
    INSERTION_SORT_MAX = 32, /* a range up to this size gets an insertion sort */
    MAX_DIGIT_BITS = 8,
    MAX_BUCKETS = 1 << MAX_DIGIT_BITS,
    MIN_CAPACITY = 16 * 1024,
    PREFETCH_DISTANCE = 12,
    MAX_PREFETCHED = 512,
    MIN_FOR_THREADS = 16 * 1024, /* entries */
    RANGES_PER_THREAD = 4,
    POPULATED_AHEAD = 256 * 1024
};

typedef struct index_entry {
    uint64_t prefix;
    size_t offset;
} index_entry;

/* Entries that remain to be sorted. Their keys agree in the DEPTH bytes before the prefixes. */
typedef struct range {
    index_entry *entries;
    size_t count;
    size_t depth;
} range;

static size_t index_offset(size_t records_size)
{
    return (records_size + sizeof(index_entry) - 1) / sizeof(index_entry) * sizeof(index_entry);
}

static index_entry *index_of(const pt_sort_block *block)
{
    return (void *)(block->data + index_offset(block->size));
}

/* The ranges on a stack do not overlap, and each has more than INSERTION_SORT_MAX entries, which
 * limits their number. */
static size_t stack_size(size_t count)
{
    return count / INSERTION_SORT_MAX + 1;
}

/* Two stacks of ranges are stored after the index; see sort_on_threads. */
static size_t space_needed(size_t records_size, size_t count)
{
    return index_offset(records_size) + count * sizeof(index_entry) +
           2 * stack_size(count) * sizeof(range);
}

/* The capacities are the limit, a quarter of it, a sixteenth, and so on. Even if realloc copies,
 * the pages in use in the old and the new block are then less than the limit. */
static bool grow(pt_sort_block *block, size_t needed)
{
    if (needed > block->limit)
        return false;
    size_t capacity = block->limit;
    while (capacity / 4 >= PT_MAX(needed, (size_t)MIN_CAPACITY))
        capacity /= 4;
    char *data = realloc(block->data, capacity);
    if (!data)
        return false;
    block->data = data;
    block->capacity = capacity;
    return true;
}

void pt_sort_block_trim(pt_sort_block *block)
{
    size_t needed = space_needed(block->size, block->count);
    char *data = needed < block->capacity ? realloc(block->data, needed) : NULL;
    if (data) {
        block->data = data;
        block->capacity = needed;
        block->populated = PT_MIN(block->populated, needed);
    }
}

/* The size of the record is not known yet, and its key alone may span several cache lines. */
PT_HOT_INLINE void prefetch(const pt_sort_block *block, size_t offset)
{
    for (size_t end = PT_MIN(offset + block->prefetched, block->size); offset < end;
         offset += PT_CACHE_LINE)
        __builtin_prefetch(block->data + offset);
}

/* Prefaults the pages that will be written next. One system call is cheaper than a page fault for
 * each page. It is only a hint, which older systems do not have. */
static void populate(pt_sort_block *block)
{
    size_t size = PT_MIN((size_t)POPULATED_AHEAD, block->capacity - block->size);
#ifdef MADV_POPULATE_WRITE
    char *start = block->data + block->size;
    size_t into_page = (uintptr_t)start % (uintptr_t)sysconf(_SC_PAGESIZE);
    (void)madvise(start - into_page, into_page + size, MADV_POPULATE_WRITE);
#endif
    block->populated = block->size + size;
}

static char *append(char *to, pt_text bytes)
{
    if (bytes.size)
        memcpy(to, bytes.data, bytes.size);
    return to + bytes.size;
}

bool pt_sort_block_add(pt_sort_block *block, pt_text key, pt_text payload)
{
    size_t max_size = PT_SORT_HEADER_MAX + key.size + payload.size;
    size_t needed = space_needed(block->size + max_size, block->count + 1);
    if (needed > block->capacity && !grow(block, needed))
        return false;
    if (block->size >= block->populated)
        populate(block);
    char *to = pt_sort_write_header(block->data + block->size, (pt_sort_record){key, payload});
    block->size = (size_t)(append(append(to, key), payload) - block->data);
    block->count++;
    return true;
}

static inline pt_sort_record record_at(const pt_sort_block *block, size_t offset)
{
    pt_cursor cursor = pt_cursor_of((pt_text){block->data + offset, block->size - offset});
    size_t key_size = (size_t)pt_cursor_varint(&cursor);
    size_t payload_size = (size_t)pt_cursor_varint(&cursor);
    const char *key = cursor.rest.data;
    return (pt_sort_record){{key, key_size}, {key + key_size, payload_size}};
}

static pt_text key_from(const pt_sort_block *block, index_entry item, size_t depth)
{
    return pt_text_after(record_at(block, item.offset).key, depth);
}

static bool precedes(const pt_sort_block *block, index_entry a, index_entry b, size_t depth)
{
    if (a.prefix != b.prefix)
        return a.prefix < b.prefix;
    int order = pt_sort_prefix_is_partial(a.prefix)
                    ? pt_text_compare(key_from(block, a, depth), key_from(block, b, depth))
                    : 0;
    return order ? order < 0 : a.offset < b.offset;
}

static void sort_by_insertion(const pt_sort_block *block, range part)
{
    for (size_t i = 1; i < part.count; i++) {
        index_entry moving = part.entries[i];
        size_t place = i;
        for (; place && precedes(block, moving, part.entries[place - 1], part.depth); place--)
            part.entries[place] = part.entries[place - 1];
        part.entries[place] = moving;
    }
}

/* All prefixes of PART are equal, so this loads the next seven bytes of each key. If the keys
 * have ended, it loads the offsets, which keeps equal keys in input order. */
static void load_next_prefixes(const pt_sort_block *block, range *part)
{
    index_entry *entries = part->entries;
    if (!pt_sort_prefix_is_partial(entries[0].prefix)) {
        for (size_t i = 0; i < part->count; i++)
            entries[i].prefix = entries[i].offset;
        return;
    }
    part->depth += PT_SORT_PREFIX_BYTES;
    for (size_t i = 0; i < part->count; i++) {
        if (i + PREFETCH_DISTANCE < part->count)
            __builtin_prefetch(block->data + entries[i + PREFETCH_DISTANCE].offset + part->depth);
        entries[i].prefix = pt_sort_prefix(key_from(block, entries[i], part->depth));
    }
}

static uint64_t differing_bits(range part)
{
    uint64_t bits = 0;
    for (size_t i = 1; i < part.count; i++)
        bits |= part.entries[i].prefix ^ part.entries[0].prefix;
    return bits;
}

/* Groups the entries by the digit at SHIFT, and tells where each bucket ends. BUCKETS is a power of
 * two. */
static void distribute(range part, unsigned shift, size_t buckets, size_t *ends)
{
    index_entry *entries = part.entries;
    size_t next[MAX_BUCKETS];
    memset(next, 0, buckets * sizeof *next);
    for (size_t i = 0; i < part.count; i++)
        next[entries[i].prefix >> shift & (buckets - 1)]++;
    size_t total = 0;
    for (size_t digit = 0; digit < buckets; digit++) {
        ends[digit] = total + next[digit];
        next[digit] = total;
        total = ends[digit];
    }
    /* Each swap puts one entry in its final bucket. The loop goes on to the next entry and does
     * not follow the displaced one, so that the cache misses overlap. */
    for (size_t settled = 0; settled < part.count;) {
        for (size_t digit = 0; digit < buckets; digit++) {
            for (size_t i = next[digit]; i < ends[digit]; i++, settled++) {
                index_entry moving = entries[i];
                size_t place = next[moving.prefix >> shift & (buckets - 1)]++;
                entries[i] = entries[place];
                entries[place] = moving;
            }
        }
    }
}

/* Sorts PART if it is small, and else pushes it. Yields the new top of the stack. */
static range *schedule(const pt_sort_block *block, range part, range *top)
{
    if (part.count > INSERTION_SORT_MAX)
        *top++ = part;
    else
        sort_by_insertion(block, part);
    return top;
}

static range *split(const pt_sort_block *block, range part, range *top)
{
    uint64_t bits = differing_bits(part);
    for (; !bits; bits = differing_bits(part))
        load_next_prefixes(block, &part);
    unsigned width = pt_log2(bits) + 1;
    /* At least four entries to a bucket, or the buckets would cost more than the entries do. */
    unsigned digit_bits = PT_MIN(pt_log2(part.count / 4), PT_MIN(width, (unsigned)MAX_DIGIT_BITS));
    size_t buckets = (size_t)1 << digit_bits;
    size_t ends[MAX_BUCKETS];
    distribute(part, width - digit_bits, buckets, ends);
    for (size_t digit = 0, start = 0; digit < buckets; start = ends[digit++])
        top = schedule(block, (range){part.entries + start, ends[digit] - start, part.depth}, top);
    return top;
}

static void sort_range(const pt_sort_block *block, range part, range *stack)
{
    for (range *top = schedule(block, part, stack); top > stack;)
        top = split(block, top[-1], top - 1);
}

typedef struct parallel_sort {
    const pt_sort_block *block;
    range *stack, *top;
    size_t most_entries; /* for one thread at a time */
    range taken[PT_SORT_MAX_THREADS * RANGES_PER_THREAD];
} parallel_sort;

static bool take_range(void *context, size_t slot)
{
    parallel_sort *sort = context;
    while (sort->top > sort->stack && sort->top[-1].count > sort->most_entries)
        sort->top = split(sort->block, sort->top[-1], sort->top - 1);
    if (sort->top == sort->stack)
        return false;
    sort->taken[slot] = *--sort->top;
    return true;
}

static void sort_taken_range(void *context, size_t thread, size_t slot)
{
    (void)thread;
    const parallel_sort *sort = context;
    size_t first = (size_t)(sort->taken[slot].entries - index_of(sort->block));
    sort_range(sort->block, sort->taken[slot],
               sort->stack + stack_size(sort->block->count) + first / INSERTION_SORT_MAX);
}

/* Large ranges are split on the first stack, until they are small enough for one thread. That
 * thread uses the part of the second stack that corresponds to its entries. Returns false, having
 * done nothing, if memory ran out. */
static bool sort_on_threads(const pt_sort_block *block, range all, range *stack, size_t threads)
{
    const size_t slots = threads * RANGES_PER_THREAD;
    parallel_sort sort = {.block = block,
                          .stack = stack,
                          .top = schedule(block, all, stack),
                          .most_entries = all.count / slots};
    const pt_pool_config pool = {.context = &sort,
                                 .threads = threads,
                                 .slots = slots,
                                 .fill = take_range,
                                 .work = sort_taken_range};
    return pt_pool_run(&pool) == PT_OK;
}

void pt_sort_block_sort(pt_sort_block *block, size_t threads)
{
    if (block->count == 0)
        return;
    block->populated = PT_MAX(block->populated, space_needed(block->size, block->count));
    block->prefetched = PT_MIN(block->size / block->count + PT_CACHE_LINE, (size_t)MAX_PREFETCHED);
    index_entry *entries = index_of(block);
    bool is_sorted = true;
    for (size_t i = 0, offset = 0; i < block->count; i++) {
        pt_sort_record record = record_at(block, offset);
        entries[i] = (index_entry){pt_sort_prefix(record.key), offset};
        is_sorted = is_sorted && (i == 0 || precedes(block, entries[i - 1], entries[i], 0));
        prefetch(block, offset + PREFETCH_DISTANCE * (size_t)MAX_PREFETCHED);
        offset = (size_t)(record.payload.data - block->data) + record.payload.size;
    }
    if (is_sorted)
        return;
    const range all = {entries, block->count, 0};
    range *stack = (void *)(entries + block->count);
    if (threads == 1 || all.count < MIN_FOR_THREADS || !sort_on_threads(block, all, stack, threads))
        sort_range(block, all, stack);
}

void pt_sort_block_record(const pt_sort_block *block, size_t rank, pt_sort_record *record)
{
    PT_ASSERT(rank < block->count);
    const index_entry *entries = index_of(block);
    if (rank + PREFETCH_DISTANCE < block->count)
        prefetch(block, entries[rank + PREFETCH_DISTANCE].offset);
    *record = record_at(block, entries[rank].offset);
}

void pt_sort_block_free(pt_sort_block *block)
{
    free(block->data);
    *block = (pt_sort_block){.limit = block->limit};
}
