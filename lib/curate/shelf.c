#include "curate/shelf.h"

#include "base/pages.h"
#include "format/pgn/copy.h"
#include "format/pgn/pgn.h"
#include "format/pgn/write.h"

enum {
    BUNDLE_SIZE = 8 << 10,
    TRAY_COUNTS = 3 * PT_VARINT_MAX, /* of a game */
    SMALL_TRAY = 256 << 10,
    /* Out of order, each tray takes a sweep through the files. Past this many times the memory,
     * those would cost more than a copy does. */
    MOST_REREAD = 4
};

/* The first byte of a packed game. */
enum {
    WHOLE, /* a parcel follows */
    STUB   /* a stretch follows, and then the rest of the game's PGN */
};

pt_status pt_shelf_start(pt_shelf *shelf, const pt_inputs *inputs, size_t memory, bool keeps_order,
                         pt_error *error)
{
    const pt_format *format = inputs->read.format;
    uint64_t most = keeps_order ? UINT64_MAX : MOST_REREAD * (uint64_t)memory;
    shelf->memory = memory;
    shelf->keeps_order = keeps_order;
    if (!inputs->encoding && (!format || format == &pt_format_pgn))
        shelf->files = pt_rereader_open(inputs->paths, inputs->count, memory, most);
    return pt_sorter_new(shelf->files ? memory / 2 : memory, NULL, &shelf->sorter, error);
}

/* False unless the job's game is passed on as it stands in one of FILES. */
static bool find_stretch(const pt_rereader *files, const pt_job *job, pt_stretch *stretch)
{
    const pt_batch *batch = job->reader->batch;
    if (!pt_reader_need(job->reader, PT_NEEDS_TAGS) || !pt_pgn_passes_as_copy(job->reader))
        return false;
    pt_text text = job->game->original;
    pt_file_place place = batch->place;
    place.offset += (uint64_t)(text.data - batch->bytes.data);
    return pt_rereader_describe(files, place, text, stretch);
}

void pt_shelf_pack(const pt_shelf *shelf, pt_job *job)
{
    pt_stretch stretch;
    if (shelf->files && find_stretch(shelf->files, job, &stretch)) {
        pt_buffer_add_char(job->out, STUB);
        pt_buffer_add(job->out, &stretch, sizeof stretch);
        pt_buffer_add_text(job->out, pt_pgn_copy_ending(job->game));
    } else {
        pt_buffer_add_char(job->out, WHOLE);
        pt_parcel_pack(job);
    }
}

/* *STRETCH comes before the PGN of the parcel, and is empty if the game is whole. */
static inline pt_parcel unpack(pt_text packed, pt_stretch *stretch)
{
    pt_text rest = pt_text_after(packed, 1);
    *stretch = (pt_stretch){0};
    if (packed.data[0] == WHOLE)
        return pt_parcel_open(rest);
    memcpy(stretch, rest.data, sizeof *stretch);
    return (pt_parcel){PT_TEXT(""), pt_text_after(rest, sizeof *stretch)};
}

static pt_status put_bundle(pt_shelf *shelf, pt_error *error)
{
    pt_text bundle = pt_buffer_text(&shelf->bundle);
    shelf->bundle.size = 0;
    return pt_sorter_add(shelf->sorter, pt_buffer_text(&shelf->key), bundle, error);
}

pt_status pt_shelf_add(pt_shelf *shelf, pt_text key, pt_text packed, pt_error *error)
{
    pt_status status = PT_OK;
    if (shelf->bundle.size && (shelf->bundle.size + packed.size > BUNDLE_SIZE ||
                               !pt_text_equal(key, pt_buffer_text(&shelf->key))))
        status = put_bundle(shelf, error);
    shelf->key.size = 0;
    pt_buffer_add_text(&shelf->key, key);
    pt_buffer_add_counted(&shelf->bundle, packed);
    shelf->count++;
    pt_stretch stretch;
    shelf->needs_pgn |= unpack(packed, &stretch).line.size == 0;
    shelf->has_stubs |= stretch.size != 0;
    size_t on_tray = TRAY_COUNTS + key.size + packed.size + stretch.size;
    shelf->largest = PT_MAX(shelf->largest, on_tray);
    return shelf->key.failed || shelf->bundle.failed ? pt_fail_memory(error) : status;
}

/* Takes the next game from the sorter, and leaves its key in TAKEN_KEY. */
static pt_status take(pt_shelf *shelf, pt_parcel *parcel, pt_stretch *stretch, pt_error *error)
{
    pt_status status = shelf->bundle.size ? put_bundle(shelf, error) : PT_OK;
    if (status == PT_OK && shelf->taken.rest.size == 0)
        status = pt_sorter_next(shelf->sorter, &shelf->taken_key, &shelf->taken.rest, error);
    if (status == PT_OK)
        *parcel = unpack(pt_cursor_counted(&shelf->taken), stretch);
    return status;
}

/* The tray gets the memory that the sorter leaves, which is known once that has yielded. Text and
 * orders have fixed shares, since each keeps the pages of its fullest tray. There is room for one
 * game too many, as growing could mean a copy. */
static void lay_tray(pt_shelf *shelf)
{
    size_t touched = pt_sorter_memory_touched(shelf->sorter);
    size_t memory = shelf->memory - PT_MIN(touched, shelf->memory / 2);
    if (shelf->keeps_order)
        memory = PT_MIN(memory, SMALL_TRAY);
    for (; !pt_buffer_reserve(&shelf->tray, memory + shelf->largest) && memory > SMALL_TRAY;
         memory /= 2)
        pt_buffer_free(&shelf->tray);
    shelf->tray_size = memory - memory / 16;
    shelf->tray_games = memory / 16 / PT_ORDER_MEMORY;
    pt_pages_enlarge(shelf->tray.data, shelf->tray.capacity);
}

static pt_status put_on_tray(pt_shelf *shelf, pt_parcel parcel, pt_stretch stretch, pt_error *error)
{
    pt_buffer *tray = &shelf->tray;
    pt_buffer_add_counted(tray, parcel.line);
    pt_buffer_add_varint(tray, stretch.size + parcel.pgn.size);
    size_t gap = tray->size;
    if (pt_buffer_reserve(tray, stretch.size))
        tray->size += stretch.size;
    pt_buffer_add_text(tray, parcel.pgn);
    if (tray->failed)
        return pt_fail_memory(error);
    return stretch.size ? pt_rereader_order(shelf->files, stretch, gap, error) : PT_OK;
}

static pt_status fill_tray(pt_shelf *shelf, bool with_keys, pt_error *error)
{
    pt_status status = PT_OK;
    size_t games = 0;
    shelf->tray.size = 0;
    do {
        pt_parcel parcel;
        pt_stretch stretch;
        status = take(shelf, &parcel, &stretch, error);
        if (status != PT_OK)
            break;
        if (!shelf->tray_size)
            lay_tray(shelf);
        if (with_keys)
            pt_buffer_add_counted(&shelf->tray, shelf->taken_key);
        status = put_on_tray(shelf, parcel, stretch, error);
        games++;
    } while (status == PT_OK && shelf->tray.size < shelf->tray_size && games < shelf->tray_games);
    if (status == PT_OK || (status == PT_END && games))
        status = pt_rereader_fill(shelf->files, shelf->tray.data, error);
    if (status == PT_OK)
        shelf->served = pt_cursor_of(pt_buffer_text(&shelf->tray));
    return status;
}

static pt_status serve(pt_shelf *shelf, pt_text *key, pt_parcel *parcel, pt_error *error)
{
    pt_status status = shelf->served.rest.size ? PT_OK : fill_tray(shelf, key != NULL, error);
    if (status != PT_OK)
        return status;
    if (key)
        *key = pt_cursor_counted(&shelf->served);
    parcel->line = pt_cursor_counted(&shelf->served);
    parcel->pgn = pt_cursor_counted(&shelf->served);
    return PT_OK;
}

pt_status pt_shelf_next(pt_shelf *shelf, pt_text *key, pt_parcel *parcel, pt_error *error)
{
    if (shelf->has_stubs)
        return serve(shelf, key, parcel, error);
    pt_stretch none;
    pt_status status = take(shelf, parcel, &none, error);
    if (key)
        *key = shelf->taken_key;
    return status;
}

void pt_shelf_rewind(pt_shelf *shelf)
{
    shelf->taken = shelf->served = pt_cursor_of(PT_TEXT(""));
    pt_sorter_rewind(shelf->sorter);
}

void pt_shelf_free(pt_shelf *shelf)
{
    pt_sorter_free(shelf->sorter);
    pt_rereader_close(shelf->files);
    pt_buffer_free(&shelf->key);
    pt_buffer_free(&shelf->bundle);
    pt_buffer_free(&shelf->tray);
}
