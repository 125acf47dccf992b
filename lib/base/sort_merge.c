#include "base/sort_merge.h"

#include <errno.h>
#include <stdlib.h>

#include "base/assert.h"

enum {
    MIN_BUFFER = 8 * 1024,
    MAX_BUFFER = 256 * 1024
};

/* A run's buffer always holds the key of its first record. A payload that is not there too is read
 * only when its turn comes, so that large records need no large buffer for every run. */
typedef struct run {
    char *buffer;         /* the reader's frame comes after it */
    pt_text buffered;     /* what follows the key in the buffer */
    pt_run_reader reader; /* of what follows that */
    pt_text key;
    size_t payload_size;
} run;

typedef struct heap_node {
    uint64_t prefix;
    run *run;
} heap_node;

struct pt_merge {
    pt_merge_plan plan;
    pt_run_file *file;
    heap_node *heap; /* the runs that have a record left, the least first */
    size_t count;
    bool taken; /* the least record has been handed out */
    char *payload;
    run runs[];
};

pt_merge_plan pt_merge_plan_for(size_t memory, const pt_run_file *file, size_t largest_key,
                                size_t largest_payload)
{
    size_t bookkeeping = sizeof(run) + sizeof(heap_node) + file->frame_size;
    size_t shared = sizeof(pt_merge) + largest_payload;
    size_t room = memory > shared ? memory - shared : 0;
    size_t least = PT_MAX((size_t)MIN_BUFFER, PT_SORT_HEADER_MAX + largest_key) + bookkeeping;
    size_t possible = PT_MAX(room / least, 2);
    size_t ways = PT_MIN(file->count, possible);
    size_t share = PT_MIN(room / ways, (size_t)MAX_BUFFER);
    return (pt_merge_plan){ways, PT_MAX(share, least) - bookkeeping, file->frame_size,
                           largest_payload};
}

size_t pt_merge_memory(pt_merge_plan plan)
{
    return sizeof(pt_merge) +
           plan.ways * (sizeof(run) + sizeof(heap_node) + plan.buffer_size + plan.frame_size) +
           plan.largest_payload;
}

pt_merge *pt_merge_new(pt_merge_plan plan)
{
    pt_merge *merge = malloc(pt_merge_memory(plan));
    if (!merge)
        return NULL;
    *merge = (pt_merge){.plan = plan, .heap = (void *)(merge->runs + plan.ways)};
    char *buffers = (char *)(merge->heap + plan.ways);
    for (size_t i = 0; i < plan.ways; i++, buffers += plan.buffer_size + plan.frame_size)
        merge->runs[i].buffer = buffers;
    merge->payload = buffers;
    return merge;
}

static int refill(const pt_merge *merge, run *from)
{
    size_t kept = from->buffered.size;
    memmove(from->buffer, from->buffered.data, kept);
    size_t size = (size_t)PT_MIN(merge->plan.buffer_size - kept, from->reader.left);
    from->buffered = (pt_text){from->buffer, kept + size};
    return pt_run_read(merge->file, &from->reader, from->buffer + kept, size);
}

static inline bool parse_key(run *from)
{
    pt_cursor cursor = pt_cursor_of(from->buffered);
    uint64_t key_size = pt_cursor_varint(&cursor);
    from->payload_size = (size_t)pt_cursor_varint(&cursor);
    from->key = pt_cursor_bytes(&cursor, key_size);
    if (!cursor.failed)
        from->buffered = cursor.rest;
    return !cursor.failed;
}

static int read_key(const pt_merge *merge, heap_node *next)
{
    if (!parse_key(next->run)) {
        int errnum = refill(merge, next->run);
        if (errnum || !parse_key(next->run))
            return errnum ? errnum : EIO;
    }
    next->prefix = pt_sort_prefix(next->run->key);
    return 0;
}

static int read_payload(const pt_merge *merge, run *from, pt_text *payload)
{
    size_t size = from->payload_size;
    size_t buffered = from->buffered.size;
    if (size <= buffered) {
        *payload = (pt_text){from->buffered.data, size};
        from->buffered = pt_text_after(from->buffered, size);
        return 0;
    }
    if (size > merge->plan.largest_payload)
        return EIO;
    memcpy(merge->payload, from->buffered.data, buffered);
    *payload = (pt_text){merge->payload, size};
    from->buffered.size = 0;
    return pt_run_read(merge->file, &from->reader, merge->payload + buffered, size - buffered);
}

static inline bool node_precedes(heap_node a, heap_node b)
{
    if (PT_LIKELY(a.prefix != b.prefix))
        return a.prefix < b.prefix;
    int order = pt_sort_prefix_is_partial(a.prefix) ? pt_text_compare(a.run->key, b.run->key) : 0;
    return order ? order < 0 : a.run < b.run;
}

static void sift_down(pt_merge *merge, size_t place)
{
    heap_node *heap = merge->heap;
    heap_node moving = heap[place];
    for (size_t child = 2 * place + 1; child < merge->count; child = 2 * place + 1) {
        child += child + 1 < merge->count && node_precedes(heap[child + 1], heap[child]);
        if (!node_precedes(heap[child], moving))
            break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = moving;
}

int pt_merge_start(pt_merge *merge, pt_run_file *file, size_t first, size_t count)
{
    PT_ASSERT(count <= merge->plan.ways);
    merge->file = file;
    merge->count = count;
    merge->taken = false;
    for (size_t i = 0; i < count; i++) {
        run *next = &merge->runs[i];
        next->buffered = (pt_text){next->buffer, 0};
        next->reader =
            pt_run_reader_at(file->runs[first + i], next->buffer + merge->plan.buffer_size);
        merge->heap[i].run = next;
        int errnum = read_key(merge, &merge->heap[i]);
        if (errnum)
            return errnum;
    }
    for (size_t i = count / 2; i-- > 0;)
        sift_down(merge, i);
    return 0;
}

int pt_merge_next(pt_merge *merge, pt_sort_record *record, bool *found)
{
    heap_node *least = &merge->heap[0];
    if (merge->taken) {
        int errnum = 0;
        if (least->run->buffered.size || least->run->reader.left)
            errnum = read_key(merge, least);
        else
            *least = merge->heap[--merge->count];
        if (errnum)
            return errnum;
        sift_down(merge, 0);
    }
    *found = merge->taken = merge->count > 0;
    if (!*found)
        return 0;
    record->key = least->run->key;
    return read_payload(merge, least->run, &record->payload);
}
