#include "book/read.h"

#include <stdlib.h>

#include "base/file.h"
#include "io/raw_input.h"

enum {
    WINDOW_ENTRIES = 1024
};

struct pt_book {
    const char *name;
    pt_raw_input *file;
    uint64_t count;
    uint64_t next;
    uint64_t min_key;                  /* a next entry with a smaller key is out of order */
    uint64_t window_start, window_end; /* the entries that are cached in WINDOW */
    char window[WINDOW_ENTRIES * PT_BOOK_ENTRY_SIZE];
};

/* A lookup needs to seek, so a pipe is first copied to a temporary file. */
static pt_status open_seekable(pt_book *book, const char *path, pt_error *error)
{
    pt_status status = pt_raw_input_open(path, book->name, &book->file, error);
    if (status != PT_OK || book->file->size)
        return status;
    pt_stream *pipe = &book->file->stream;
    book->file = NULL;
    status = pt_raw_input_copy(pipe, &book->file, error);
    pt_stream_free(pipe);
    return status;
}

pt_status pt_book_open(const char *path, pt_book **book, pt_error *error)
{
    pt_book *made = calloc(1, sizeof *made);
    if (!made)
        return pt_fail_memory(error);
    bool is_input = strcmp(path, "-") == 0;
    made->name = is_input ? "<stdin>" : path;
    pt_status status = open_seekable(made, is_input ? NULL : path, error);
    if (status == PT_OK && made->file->size % PT_BOOK_ENTRY_SIZE)
        status = pt_fail(error, PT_ERR_FORMAT,
                         "%s: not a Polyglot book, or cut short: its size is no multiple of 16",
                         made->name);
    made->count = status == PT_OK ? made->file->size / PT_BOOK_ENTRY_SIZE : 0;

    /* The format has no magic number, so we recognise a book by its sorted keys. */
    pt_book_entry entry;
    while (status == PT_OK && made->next < PT_MIN(made->count, (uint64_t)WINDOW_ENTRIES))
        status = pt_book_next(made, &entry, error);
    if (status != PT_OK) {
        pt_book_close(made);
        return status;
    }
    made->next = made->min_key = 0;
    *book = made;
    return PT_OK;
}

void pt_book_close(pt_book *book)
{
    if (book && book->file)
        pt_stream_free(&book->file->stream);
    free(book);
}

static pt_status read_entries(const pt_book *book, uint64_t first, size_t count, char *to,
                              pt_error *error)
{
    int errnum =
        pt_file_read_at(book->file->fd, to, count * PT_BOOK_ENTRY_SIZE, first * PT_BOOK_ENTRY_SIZE);
    return errnum ? pt_fail_system(error, errnum, "read", book->name) : PT_OK;
}

static pt_status fail_order(const pt_book *book, uint64_t index, pt_error *error)
{
    return pt_fail(error, PT_ERR_FORMAT,
                   "%s: not a Polyglot book, or damaged: entry %ju is out of order", book->name,
                   (uintmax_t)index + 1);
}

pt_status pt_book_next(pt_book *book, pt_book_entry *entry, pt_error *error)
{
    if (book->next == book->count)
        return PT_END;
    if (book->next < book->window_start || book->next >= book->window_end) {
        size_t count = (size_t)PT_MIN(book->count - book->next, (uint64_t)WINDOW_ENTRIES);
        book->window_start = book->window_end = book->next;
        pt_status status = read_entries(book, book->next, count, book->window, error);
        if (status != PT_OK)
            return status;
        book->window_end += count;
    }
    *entry =
        pt_book_entry_load(book->window + (book->next - book->window_start) * PT_BOOK_ENTRY_SIZE);
    if (entry->key < book->min_key)
        return fail_order(book, book->next, error);
    book->min_key = entry->key;
    book->next++;
    return PT_OK;
}

/* Binary search: moves book->next to the first entry whose key is at least KEY. */
static pt_status seek(pt_book *book, uint64_t key, pt_error *error)
{
    uint64_t low = 0;
    uint64_t high = book->count;
    uint64_t low_key = 0;
    uint64_t high_key = UINT64_MAX;
    while (low < high) {
        uint64_t middle = low + (high - low) / 2;
        char bytes[PT_BOOK_ENTRY_SIZE];
        pt_status status = read_entries(book, middle, 1, bytes, error);
        if (status != PT_OK)
            return status;
        uint64_t found = pt_book_entry_load(bytes).key;
        if (found < low_key || found > high_key)
            return fail_order(book, middle, error);
        if (found < key) {
            low = middle + 1;
            low_key = found;
        } else {
            high = middle;
            high_key = found;
        }
    }
    book->next = low;
    book->min_key = key;
    return PT_OK;
}

/* Inserts MOVE in order of weight. A move that the book lists twice gets the sum of its weights,
 * because that is how often an engine would choose it. */
static void add_move(pt_book_moves *found, pt_move move, uint64_t weight)
{
    size_t place = 0;
    while (place < found->count && found->moves[place].move != move)
        place++;
    found->weight += weight;
    if (place == found->count)
        found->count++;
    else
        weight += found->moves[place].weight;
    for (; place && found->moves[place - 1].weight < weight; place--)
        found->moves[place] = found->moves[place - 1];
    found->moves[place].move = move;
    found->moves[place].weight = weight;
}

pt_status pt_book_probe(pt_book *book, const pt_position *pos, pt_book_moves *found,
                        pt_error *error)
{
    uint64_t key = pt_book_key(pos);
    pt_book_entry entry;
    found->count = found->weight = 0;
    if (!pt_variants[pos->variant].has_books)
        return pt_fail(error, PT_ERR_ILLEGAL, "a Polyglot book cannot hold positions of %s",
                       pt_variant_name(pos->variant));
    pt_status status = seek(book, key, error);
    while (status == PT_OK && (status = pt_book_next(book, &entry, error)) == PT_OK &&
           entry.key == key) {
        pt_move move = pt_book_move(pos, entry.move);
        if (move != PT_NO_MOVE)
            add_move(found, move, entry.weight);
    }
    return status == PT_END ? PT_OK : status;
}

/* One of the books of a merge, with its next entry. */
typedef struct merge_input {
    pt_book *book;
    pt_book_entry entry;
    pt_status status;
} merge_input;

/* Returns the first input whose next key is the smallest, or NULL when all have ended. */
static const merge_input *first_input(const merge_input *inputs, size_t count)
{
    const merge_input *first = NULL;
    for (size_t i = 0; i < count; i++)
        if (inputs[i].status == PT_OK && (!first || inputs[i].entry.key < first->entry.key))
            first = &inputs[i];
    return first;
}

/* Reads all entries of KEY, and writes them to SINK unless that is NULL. */
static pt_status consume_position(merge_input *from, uint64_t key, pt_sink *sink,
                                  pt_buffer *scratch, pt_error *error)
{
    pt_status status = PT_OK;
    while (status == PT_OK && from->status == PT_OK && from->entry.key == key) {
        if (sink) {
            pt_book_entry_add(scratch, from->entry);
            status = pt_sink_drain(sink, scratch, error);
        }
        if (status == PT_OK)
            from->status = pt_book_next(from->book, &from->entry, error);
    }
    return from->status == PT_OK || from->status == PT_END ? status : from->status;
}

pt_status pt_book_merge(pt_book *const *books, size_t count, pt_sink *sink, pt_error *error)
{
    merge_input *inputs = calloc(count + 1, sizeof *inputs);
    if (!inputs)
        return pt_fail_memory(error);
    pt_status status = PT_OK;
    for (size_t i = 0; i < count && status == PT_OK; i++) {
        inputs[i].book = books[i];
        inputs[i].status = pt_book_next(books[i], &inputs[i].entry, error);
        status = inputs[i].status == PT_END ? PT_OK : inputs[i].status;
    }
    pt_buffer scratch = {0};
    for (const merge_input *winner; status == PT_OK && (winner = first_input(inputs, count));) {
        uint64_t key = winner->entry.key;
        for (size_t i = 0; i < count && status == PT_OK; i++)
            status = consume_position(&inputs[i], key, &inputs[i] == winner ? sink : NULL, &scratch,
                                      error);
    }
    pt_buffer_free(&scratch);
    free(inputs);
    return status;
}
