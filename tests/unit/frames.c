/* Text in zstd frames gives the same games and messages as the text itself, wherever the frames are
 * cut, for any number of threads and of shards. */
#include <fcntl.h>
#include <unistd.h>

#include "base/bytes.h"
#include "base/file.h"
#include "base/task_queue.h"
#include "pipeline/pipeline.h"
#include "source_common.h"

enum {
    BATCH_SIZE = 20000
};

static char path[] = "frames-XXXXXX.zst";
static const char *const paths[] = {path};

static pt_text saved;

static void save(pt_text bytes)
{
    saved = bytes;
    int fd = open(path, O_WRONLY | O_TRUNC);
    REQUIRE(fd >= 0 && pt_file_write(fd, bytes) == 0 && close(fd) == 0);
}

/* Making the inputs */

/* Some games have names in UTF-8 or Windows-1252, and some a long comment that looks like games. */
static pt_buffer make_text(uint64_t *seed, size_t size)
{
    static const char *const names[] = {"Ljubojević", "Карпов", "侯逸凡", "𝄞", "M\xfcller"};
    const char *newline = tap_below(seed, 2) ? "\r\n" : "\n";
    size_t name_rarity = tap_below(seed, 2) ? 3 : 3000;
    size_t comment_rarity = tap_below(seed, 2) ? 2 : 100;
    pt_buffer text = {0};
    for (size_t i = 0; text.size < size; i++) {
        const char *name = tap_below(seed, 1500) == 0          ? names[4]
                           : tap_below(seed, name_rarity) == 0 ? names[tap_below(seed, 4)]
                                                               : "Tal";
        pt_buffer_printf(&text, "[Event \"%zu\"]%s[White \"%s\"]%s%s1. e4 ", i, newline, name,
                         newline, newline);
        if (tap_below(seed, comment_rarity) == 0) {
            pt_buffer_add_char(&text, '{');
            for (size_t k = tap_below(seed, 5 * 100 / comment_rarity) ? 0 : 600; k > 0; k--)
                pt_buffer_printf(&text, "1-0%s[Event \"no game\"]%s", newline, newline);
            pt_buffer_add_string(&text, "a note} ");
        }
        pt_buffer_printf(&text, "e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 %s%s%s",
                         tap_below(seed, 200) ? "1-0" : "1-0 stray", newline, newline);
    }
    return text;
}

/* For ASCII, and otherwise each byte is a character of Latin-1. */
static void widen_to_utf16(pt_buffer *text)
{
    pt_buffer wide = {0};
    pt_buffer_add_le16(&wide, 0xfeff);
    for (size_t i = 0; i < text->size; i++)
        pt_buffer_add_le16(&wide, (uint8_t)text->data[i]);
    pt_buffer_free(text);
    *text = wide;
}

/* The next frame is empty, tiny, or long enough to be lent. It often ends inside a CRLF or a
 * character. */
static size_t frame_size(uint64_t *seed, pt_text rest)
{
    static const size_t limits[] = {1, 4, 300, 300, 30000, 400000};
    size_t size = (size_t)tap_below(seed, limits[tap_below(seed, PT_COUNT(limits))]);
    for (size_t more = size && tap_below(seed, 2) ? 300 : 0; more && size < rest.size; more--) {
        if (rest.data[size] == '\n' || (rest.data[size] & 0xc0) == 0x80)
            break;
        size++;
    }
    return PT_MIN(size, rest.size);
}

/* Frames without a checksum or a content size, and in blocks that are not compressed. There are
 * many blocks, so that a few frames fill a thread's group. */
static void add_raw_frame(pt_buffer *out, pt_text text)
{
    pt_buffer_add(out, "\x28\xb5\x2f\xfd\0\x50", 6);
    do {
        size_t size = PT_MIN(text.size, 1000);
        uint32_t header = (uint32_t)size << 3 | (size == text.size);
        pt_buffer_add_le16(out, (uint16_t)header);
        pt_buffer_add_char(out, (char)(header >> 16));
        pt_buffer_add(out, text.data, size);
        text = pt_text_after(text, size);
    } while (text.size);
}

static pt_buffer make_frames(uint64_t *seed, pt_text text, size_t *count)
{
    bool has_headers = tap_below(seed, 2);
    packer *pack = tap_below(seed, 2) ? add_zstd : add_raw_frame;
    pt_buffer frames = {0};
    for (*count = 0; text.size; ++*count) {
        size_t size = frame_size(seed, text);
        if (has_headers)
            pt_buffer_add(&frames, "\x50\x2a\x4d\x18\4\0\0\0\0\0\0\0", 12);
        else if (tap_below(seed, 8) == 0) /* not from pzstd, but with the same magic number */
            pt_buffer_add(&frames, "\x50\x2a\x4d\x18\4\0\0\0\7\0\0\0", 12);
        size_t start = frames.size;
        pack(&frames, (pt_text){text.data, size});
        if (has_headers)
            pt_store_le32(frames.data + start - 4, (uint32_t)(frames.size - start));
        text = pt_text_after(text, size);
    }
    return frames;
}

/* Reading them */

typedef struct transcript {
    pt_buffer text;
    pt_totals totals;
} transcript;

static pt_status note_down(void *context, pt_text text, pt_error *error)
{
    (void)error;
    pt_buffer_add_text(&((transcript *)context)->text, text);
    return PT_OK;
}

static void note_error(void *context, const char *message)
{
    pt_buffer_printf(&((transcript *)context)->text, "!%s!", message);
}

static pt_status copy_game(void *context, pt_job *job)
{
    (void)context;
    pt_buffer_add_text(job->out, job->game->text);
    pt_buffer_add_text(job->out, job->game->original);
    return PT_OK;
}

/* Appends the games to OUT, and the messages too unless a SHARD is named. Three threads or more
 * read the whole input from memory, which is a stream like a pipe. */
static void run(transcript *out, size_t threads, pt_shard shard)
{
    const pt_pipeline plan = {
        .inputs = {.paths = paths,
                   .count = 1,
                   .contents = threads > 2 && !shard.parts ? &saved : NULL,
                   .shard = shard,
                   .batch_size = BATCH_SIZE},
        .decompress_threads = threads,
        .threads = threads,
        .report.show_warnings = true,
        .context = out,
        .write = note_down,
        .message = shard.parts ? NULL : note_down,
        .input_error = note_error,
    };
    pt_error error;
    EXPECT_INT(pt_pipeline_run(&plan, &(pt_step){.game = copy_game}, &out->totals, &error), PT_OK);
}

/* Frees ACTUAL. */
static void expect_same(transcript *actual, const transcript *expected, uint64_t seed)
{
    if (!EXPECT(pt_text_equal(pt_buffer_text(&actual->text), pt_buffer_text(&expected->text)) &&
                actual->totals.games == expected->totals.games &&
                actual->totals.lines == expected->totals.lines))
        tap_note("seed %ju", (uintmax_t)seed);
    pt_buffer_free(&actual->text);
}

static void any_threads(void)
{
    for (uint64_t first = 1; first <= 8; first++) {
        uint64_t seed = first;
        pt_buffer text = make_text(&seed, first % 4 ? 1500000 : 200000);
        if (first % 4 == 0)
            widen_to_utf16(&text);
        transcript expected = {0};
        save(pt_buffer_text(&text));
        run(&expected, 1, (pt_shard){0});
        EXPECT(expected.totals.games > 500 && expected.totals.input_errors == 0);
        size_t count = 0;
        pt_buffer frames = make_frames(&seed, pt_buffer_text(&text), &count);
        save(pt_buffer_text(&frames));
        for (size_t threads = 2; threads <= 5; threads += 3) {
            transcript actual = {0};
            run(&actual, threads, (pt_shard){0});
            expect_same(&actual, &expected, first);
        }
        pt_buffer_free(&expected.text);
        pt_buffer_free(&frames);
        pt_buffer_free(&text);
    }
}

/* The shards of a file that is divided by size are in order, and share no line. */
static void any_shards(void)
{
    for (uint64_t first = 1; first <= 8; first++) {
        uint64_t seed = first;
        pt_buffer text = make_text(&seed, 600000);
        transcript expected = {0};
        save(pt_buffer_text(&text));
        run(&expected, 1, (pt_shard){1, 1});
        size_t count = 0;
        pt_buffer frames = make_frames(&seed, pt_buffer_text(&text), &count);
        save(pt_buffer_text(&frames));
        transcript actual = {0};
        uint64_t parts = 2 + tap_below(&seed, PT_MIN(count, 12) - 1);
        for (uint64_t part = 1; part <= parts; part++)
            run(&actual, 1 + part % 3, (pt_shard){part, parts});
        expect_same(&actual, &expected, first);
        pt_buffer_free(&expected.text);
        pt_buffer_free(&frames);
        pt_buffer_free(&text);
    }
}

static void damage(pt_buffer *frames, uint64_t *seed, uint64_t kind)
{
    REQUIRE(frames->size > 8000);
    size_t at = frames->size / 4 + tap_below(seed, frames->size / 2);
    if (kind == 0)
        frames->size = at;
    else if (kind == 1)
        memset(frames->data + at, 0, 2000);
    else
        pt_buffer_add_string(frames, GAME);
}

static void damaged_frames(void)
{
    for (uint64_t first = 1; first <= 12; first++) {
        uint64_t seed = first;
        pt_buffer text = make_text(&seed, 700000);
        size_t count = 0;
        pt_buffer frames = make_frames(&seed, pt_buffer_text(&text), &count);
        damage(&frames, &seed, first % 3);
        save(pt_buffer_text(&frames));
        transcript expected = {0};
        transcript actual = {0};
        run(&expected, 1, (pt_shard){0});
        run(&actual, 2 + first % 2, (pt_shard){0});
        EXPECT_INT(expected.totals.input_errors, 1);
        expect_same(&actual, &expected, first);

        transcript shards = {0};
        for (uint64_t part = 1; part <= 3; part++)
            run(&shards, 2, (pt_shard){part, 3});
        EXPECT(shards.totals.input_errors > 0);
        pt_buffer_free(&shards.text);
        pt_buffer_free(&expected.text);
        pt_buffer_free(&frames);
        pt_buffer_free(&text);
    }
}

/* A frame of blocks that each repeat one byte, with more text than a store holds. */
static void large_frame(void)
{
    enum {
        BLOCKS = PT_STORE_MAX_TEXT / ZSTD_BLOCKSIZE_MAX + 1
    };
    pt_buffer frames = {0};
    add_zstd(&frames, PT_TEXT(GAME));
    pt_buffer_add(&frames, "\x28\xb5\x2f\xfd\0\x50", 6);
    for (uint32_t i = 1; i <= BLOCKS; i++)
        pt_buffer_add_le32(&frames, (uint32_t)'\n'
                                            << 24 |
                                        ZSTD_BLOCKSIZE_MAX << 3 | 2 | (i == BLOCKS));
    add_zstd(&frames, PT_TEXT(GAME));
    pt_source *source = NULL;
    REQUIRE(pt_source_open_memory("in", pt_buffer_text(&frames), NULL, &source, NULL) == PT_OK);
    pt_task_queue tasks = PT_TASK_QUEUE(2);
    pt_source_set_tasks(source, &tasks, false);
    EXPECT_INT(pt_source_next_member(source, NULL), PT_OK);
    static char text[1 << 18];
    size_t total = 0;
    for (size_t got = sizeof text; got == sizeof text; total += got)
        EXPECT_INT(pt_source_read(source, text, sizeof text, &got, NULL), PT_OK);
    EXPECT_INT(total, 2 * strlen(GAME) + (size_t)BLOCKS * ZSTD_BLOCKSIZE_MAX);
    pt_source_close(source);
    pt_task_queue_free(&tasks);
    pt_buffer_free(&frames);
}

/* The optional fields of a gzip header may be divided between two reads of the file. */
static void divided_gzip_header(void)
{
    pt_buffer member = {0};
    add_gzip(&member, PT_TEXT(GAME));
    for (size_t before = 8; before < 32; before++) {
        pt_buffer file = {0};
        pt_buffer_add_text(&file, pt_buffer_text(&member));
        pt_buffer_add_repeated(&file, '\0', 4096 - before - file.size);
        size_t start = file.size;
        pt_buffer_add(&file, "\x1f\x8b\x08\x1e\0\0\0\0\0\3\4\0ab\0\0name\0note", 26);
        pt_buffer_add_le16(&file, (uint16_t)crc32(0, (Bytef *)file.data + start, 26));
        pt_buffer_add_text(&file, pt_text_after(pt_buffer_text(&member), 10));
        expect_read(pt_buffer_text(&file), NULL, GAME GAME);
        pt_buffer_free(&file);
    }
    pt_buffer_free(&member);
}

int main(void)
{
    int fd = mkstemps(path, sizeof ".zst" - 1);
    REQUIRE(fd >= 0 && close(fd) == 0);
    tap_run("frames give the games and messages of their text, on any number of threads",
            any_threads);
    tap_run("the shards of frames together give each game and line once, in order", any_shards);
    tap_run("damage gives the same games and error on any number of threads, and fails a shard",
            damaged_frames);
    tap_run("a frame that is too large to store is read as a stream", large_frame);
    tap_run("a gzip header may be divided between two reads", divided_gzip_header);
    unlink(path);
    return tap_finish();
}
