/* How the input is cut, and by how many threads it is read, changes nothing. */
#include <unistd.h>

#include "random_game.h"

#include "format/json.h"
#include "format/pgn/write.h"
#include "pipeline/pipeline.h"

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
    pt_game_json_write(job->out, job->game, NULL, job->walk);
    return PT_OK;
}

/* Appends to OUT the output and, if the input is read whole, the messages and rejects. */
static void run(transcript *out, size_t threads, size_t batch_size, pt_shard shard)
{
    const pt_pipeline plan = {
        .inputs = {.paths = paths, .count = 1, .shard = shard, .batch_size = batch_size},
        .threads = threads,
        /* Each shard warns of the encoding by itself. */
        .report = {.show_warnings = true,
                   .disabled = shard.parts ? UINT64_C(1) << PT_UNSURE_ENCODING : 0},
        .context = out,
        .write = note_down,
        .message = shard.parts ? NULL : note_down,
    };
    const pt_step step = {shard.parts ? NULL : out, PT_NEEDS_TREE, .game = write_game};
    pt_error error;
    out->status = pt_pipeline_run(&plan, &step, &out->totals, &error);
}

static void damage(pt_buffer *text, size_t from, uint64_t *seed)
{
    static const char *const insertions[] = {
        "{",  "}",  "(", ")", "\n[Event \"x\"]\n",  "\n1-0\n", "\n1. e4 ",  "\nprose here\n", ";",
        "\"", "\n", "[", "%", " 1. d4 d5 2. c4 * ", "\xe9",    "\n\n{a}\n", "\xef\xbb\xbf"};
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
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(text.data, 1, text.size, file) == text.size && fclose(file) == 0);
    pt_buffer_free(&text);
    pt_walk_free(&walk);
    pt_game_free(&game);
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

static void batches_and_threads_change_nothing(void)
{
    static const size_t sizes[] = {1, 300, 1000, 5000};
    for (uint64_t seed = 0; seed < 24; seed++) {
        write_file(seed, 50);
        transcript whole = {0};
        run(&whole, 1, 1 << 20, (pt_shard){0});
        EXPECT(whole.status == PT_OK && whole.totals.games > 20 && whole.totals.errors > 0);
        for (size_t i = 0; i < PT_COUNT(sizes); i++) {
            transcript cut = {0};
            run(&cut, 1 + i, sizes[i], (pt_shard){0});
            if (!expect_same(&whole, &cut))
                tap_note("seed %ju, batches of %zu", (uintmax_t)seed, sizes[i]);
        }
        pt_buffer_free(&whole.text);
    }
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
    tap_run("any batch size and any number of threads give the same games and messages",
            batches_and_threads_change_nothing);
    tap_run("shards hold each game exactly once", shards_hold_each_game_once);
    tap_run("a failed allocation fails the run, or changes nothing",
            failed_allocations_are_reported);
    REQUIRE(unlink(path) == 0);
    return tap_finish();
}
