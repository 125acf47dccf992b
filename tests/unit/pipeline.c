/* Games and messages do not depend on the size of the batches, or on the number of threads. */
#include <unistd.h>

#include "random_game.h"

#include "format/json.h"
#include "format/pgn/write.h"
#include "pipeline/pipeline.h"
#include "repair/repair.h"

/* The linker sends the library's allocations here, so that the test can make one fail. */
void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *old, size_t size) __asm__("__real_realloc");
void *failing_malloc(size_t size) __asm__("__wrap_malloc");
void *failing_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *failing_realloc(void *old, size_t size) __asm__("__wrap_realloc");

/* Counts down to the one that fails; 0 is never. Set only while one thread runs. */
static size_t allocations_left;

static bool must_fail(void)
{
    return allocations_left && --allocations_left == 0;
}

void *failing_malloc(size_t size)
{
    return must_fail() ? NULL : real_malloc(size);
}

void *failing_calloc(size_t count, size_t size)
{
    return must_fail() ? NULL : real_calloc(count, size);
}

void *failing_realloc(void *old, size_t size)
{
    return must_fail() ? NULL : real_realloc(old, size);
}

static char path[4096];
static const char *const paths[] = {path};
static const pt_format *format; /* NULL: it is detected */

typedef struct transcript {
    pt_buffer text;
    pt_totals totals;
    pt_status status;
} transcript;

static pt_status note_down(void *context, pt_text text, pt_error *error)
{
    pt_buffer *to = &((transcript *)context)->text;
    pt_buffer_add_text(to, text);
    return to->failed ? pt_fail_memory(error) : PT_OK;
}

static pt_status write_game(void *with_place, pt_job *job)
{
    if (with_place)
        pt_buffer_printf(job->out, "%ju@%ju", (uintmax_t)job->game->number,
                         (uintmax_t)job->game->line);
    /* Repair starts from the text of each record, and is too slow to run here. */
    if (format)
        pt_buffer_add_text(job->out, job->game->text);
    pt_game_json_write(job->out, job->game, NULL, job->walk);
    return PT_OK;
}

/* Appends to OUT the output and, if the input is read whole, the messages and rejects. */
static void run(transcript *out, size_t threads, size_t batch_size, pt_shard shard)
{
    const pt_pipeline plan = {
        .inputs = {.paths = paths,
                   .count = 1,
                   .read.format = format,
                   .shard = shard,
                   .batch_size = batch_size},
        .threads = threads,
        /* Each shard warns of the encoding by itself. */
        .report = {.show_warnings = true,
                   .disabled = shard.parts ? UINT64_C(1) << PT_UNSURE_ENCODING : 0},
        .context = out,
        .write = note_down,
        .message = shard.parts ? NULL : note_down,
    };
    const pt_step step = {shard.parts ? NULL : out, format ? PT_NEEDS_TAGS : PT_NEEDS_TREE,
                          .game = write_game};
    pt_error error;
    out->status = pt_pipeline_run(&plan, &step, &out->totals, &error);
}

static void damage(pt_buffer *text, size_t from, uint64_t *seed)
{
    static const char *const insertions[] = {"{",
                                             "}",
                                             "(",
                                             ")",
                                             "\n[Event \"x\"]\n",
                                             "\n1-0\n",
                                             "\n1. e4 ",
                                             "\nprose here\n",
                                             ";",
                                             "\"",
                                             "\n",
                                             "[",
                                             "%",
                                             " 1. d4 d5 2. c4 * ",
                                             "\xe9",
                                             "\n\n{a}\n",
                                             "\xef\xbb\xbf",
                                             " % ",
                                             "\n[Site \"x\n",
                                             " 1-0 0-1\n",
                                             "\n1. e4 is a good move\n"};
    size_t at = from + tap_below(seed, text->size - from);
    if (tap_below(seed, 3) == 0) {
        text->size = at;
        pt_buffer_add_char(text, '\n');
        return;
    }
    const char *insertion = insertions[tap_below(seed, PT_COUNT(insertions))];
    size_t size = strlen(insertion);
    pt_buffer_add_repeated(text, ' ', size);
    memmove(text->data + at + size, text->data + at, text->size - size - at);
    for (size_t i = 0; i < size; i++)
        text->data[at + i] = insertion[i];
}

static void save(pt_buffer *text)
{
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(text->data, 1, text->size, file) == text->size && fclose(file) == 0);
    pt_buffer_free(text);
}

static void write_file(uint64_t seed, size_t games)
{
    pt_game game = {0};
    pt_walk walk = {0};
    pt_buffer text = {0};
    bool has_tags = seed % 4 != 0;
    for (size_t i = 0; i < games; i++) {
        random_game(&game, &seed);
        if (!has_tags)
            pt_game_strip(&game, PT_STRIP_TAGS);
        size_t start = text.size;
        pt_pgn_write(&text, &game, &(pt_pgn_layout){.width = 40 * (i % 3), .no_roster = true},
                     &walk);
        if (i > 0 && tap_below(&seed, 3) == 0)
            damage(&text, start, &seed);
    }
    save(&text);
    pt_walk_free(&walk);
    pt_game_free(&game);
}

#define PICK(seed, words) (words)[tap_below(seed, PT_COUNT(words))]

/* Appends a game as a book prints it: a heading, moves in rows or in a paragraph, and notes. */
static void print_game(pt_buffer *text, size_t number, uint64_t *seed)
{
    static const char *const moves[] = {"e4 e5",     "Nf3 Nc6",   "Bc4 Bc5",  "c3 Nf6",   "d4 exd4",
                                        "cxd4 Bb4+", "Bd2 Bxd2+", "Nbxd2 d5", "exd5 Nxd5"};
    static const char *const headings[] = {
        "Anderssen - Dufresne\n", "White: Morphy. Black: Paulsen.\n\n", "", "Played in Berlin.\n",
        "White: Ke1, Qd1. Black: Ke8.\n\n"};
    static const char *const notes[] = {"(Better was 5. d3 d6.) ", "\n\nA strong move.\n\n",
                                        "\n\nThe usual start is 1. d4 d5 2. c4.\n\n"};
    static const char *const endings[] = {"Black resigns.", "1-0", "Drawn.", "", "and wins."};
    if (tap_below(seed, 3))
        pt_buffer_printf(text, "GAME %zu.\n", number);
    pt_buffer_add_string(text, PICK(seed, headings));
    const char *gap = tap_below(seed, 2) ? "\n" : " ";
    for (size_t i = 0, count = 1 + tap_below(seed, PT_COUNT(moves)); i < count; i++)
        pt_buffer_printf(text, "%zu. %s%s%s", i + 1, moves[i], gap,
                         tap_below(seed, 12) ? "" : PICK(seed, notes));
    pt_buffer_printf(text, "%s\n\n", PICK(seed, endings));
}

/* The book is several times as long as the look-ahead of the scans. In a scanned book, characters
 * are misread, and with some seeds a few games have tags. */
static void write_book(uint64_t seed, bool is_scanned)
{
    pt_buffer text = {0};
    bool has_tags = is_scanned && seed % 2;
    for (size_t i = 1; text.size < (is_scanned ? 160000 : 80000); i++) {
        size_t start = text.size;
        if (has_tags && tap_below(&seed, 100) == 0)
            pt_buffer_add_string(&text, "[Event \"?\"]\n\n");
        print_game(&text, i, &seed);
        for (size_t k = is_scanned ? tap_below(&seed, 4) : 0; k > 0; k--)
            text.data[start + tap_below(&seed, text.size - start)] =
                "lI1O8{(., \n"[tap_below(&seed, 11)];
        /* A tag in the head would make the file PGN. */
        if ((is_scanned || text.size > PT_HEAD_SIZE + 1000) && tap_below(&seed, 10) == 0)
            damage(&text, start, &seed);
    }
    save(&text);
}

static bool expect_same(const transcript *a, transcript *b)
{
    bool same = EXPECT(pt_text_equal(pt_buffer_text(&a->text), pt_buffer_text(&b->text)) &&
                       memcmp(&a->totals, &b->totals, sizeof a->totals) == 0);
    size_t at = 0;
    while (!same && at < a->text.size && at < b->text.size && a->text.data[at] == b->text.data[at])
        at++;
    at -= PT_MIN(at, 200);
    if (!same)
        tap_note("wanted %.400s\n# got %.400s", pt_text_after(pt_buffer_text(&a->text), at).data,
                 pt_text_after(pt_buffer_text(&b->text), at).data);
    pt_buffer_free(&b->text);
    return same;
}

static void compare_batch_sizes(uint64_t seed, const size_t *sizes)
{
    transcript whole = {0};
    run(&whole, 1, 1 << 20, (pt_shard){0});
    EXPECT(whole.status == PT_OK && whole.totals.games > 20);
    EXPECT(format || whole.totals.errors > 0);
    for (size_t i = 0; sizes[i]; i++) {
        transcript divided = {0};
        run(&divided, 1 + i, sizes[i], (pt_shard){0});
        if (!expect_same(&whole, &divided))
            tap_note("seed %ju, batches of %zu", (uintmax_t)seed, sizes[i]);
    }
    pt_buffer_free(&whole.text);
}

static void batches_change_nothing_in_pgn(void)
{
    for (uint64_t seed = 0; seed < 24; seed++) {
        write_file(seed, 50);
        compare_batch_sizes(seed, (const size_t[]){1, 300, 1000, 1700, 5000, 0});
    }
}

static void batches_change_nothing_in_print(void)
{
    for (uint64_t seed = 0; seed < 2; seed++) {
        write_book(seed, false);
        compare_batch_sizes(seed, (const size_t[]){1, 700, 35000, 0});
    }
}

static void batches_change_nothing_in_scans(void)
{
    format = &pt_format_damaged;
    for (uint64_t seed = 0; seed < 2; seed++) {
        write_book(seed, true);
        compare_batch_sizes(seed, (const size_t[]){4500, 9000, 72000, 0});
        write_file(seed, 30);
        compare_batch_sizes(seed, (const size_t[]){1, 2000, 0});
    }
    format = NULL;
}

static void shards_hold_each_game_once(void)
{
    for (uint64_t seed = 100; seed < 112; seed++) {
        write_file(seed, 50);
        transcript whole = {0};
        transcript parts = {0};
        run(&whole, 1, 0, (pt_shard){1, 1});
        uint64_t count = 2 + 3 * (seed - 100);
        for (uint64_t part = 1; part <= count; part++)
            run(&parts, 1, 0, (pt_shard){part, count});
        if (!expect_same(&whole, &parts))
            tap_note("seed %ju", (uintmax_t)seed);
        pt_buffer_free(&whole.text);
    }
}

static void failed_allocations_are_reported(void)
{
    write_file(1, 8);
    transcript whole = {0};
    run(&whole, 1, 1000, (pt_shard){0});
    size_t failures = 0;
    for (size_t doomed = 1; !allocations_left; doomed++) {
        transcript tried = {0};
        allocations_left = doomed;
        run(&tried, 1, 1000, (pt_shard){0});
        failures += tried.status == PT_ERR_MEMORY;
        /* What was only meant to save time may be done without. */
        if (tried.status != PT_ERR_MEMORY && !expect_same(&whole, &tried))
            tap_note("allocation %zu", doomed);
        pt_buffer_free(&tried.text);
    }
    allocations_left = 0;
    EXPECT(failures > 10);
    pt_buffer_free(&whole.text);
}

int main(void)
{
    const char *folder = getenv("TMPDIR");
    (void)snprintf(path, sizeof path, "%s/partie-pipeline-XXXXXX", folder ? folder : "/tmp");
    int file = mkstemp(path);
    REQUIRE(file >= 0 && close(file) == 0);
    tap_run("damaged PGN gives the same games and messages for any batch size and any threads",
            batches_change_nothing_in_pgn);
    tap_run("so do printed records", batches_change_nothing_in_print);
    tap_run("so do scanned books, as repair divides them", batches_change_nothing_in_scans);
    tap_run("shards hold each game exactly once", shards_hold_each_game_once);
    tap_run("a failed allocation fails the run, or changes nothing",
            failed_allocations_are_reported);
    REQUIRE(unlink(path) == 0);
    return tap_finish();
}
