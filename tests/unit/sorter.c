#include "base/external_sort.h"

#include <signal.h>
#include <sys/resource.h>

#include "base/arena.h"
#include "base/bytes.h"
#include "base/hash.h"
#include "tap.h"

typedef struct record {
    pt_text key;
    pt_text payload;
    size_t number;
} record;

typedef struct trial {
    const char *sentence;
    size_t count;
    size_t memory;
    size_t shared;   /* bytes that start every key */
    size_t key_size; /* at most so many follow */
    size_t alphabet;
    size_t payload_size;
    bool oversized; /* so the bound on memory does not apply */
} trial;

enum {
    LEAST = PT_SORTER_MIN_MEMORY,
    AMPLE = 64 << 20,
    COMPRESSING_THREADS = 8
};

static const trial trials[] = {
    {"no records sort to none", 0, AMPLE, 0, 8, 256, 8, false},
    {"one record comes back", 1, AMPLE, 0, 8, 256, 8, false},
    {"random keys sort in memory", 50000, AMPLE, 0, 12, 256, 8, false},
    {"a key comes before its extensions, even by NULs", 20000, AMPLE, 0, 20, 2, 4, false},
    {"equal keys keep their order in memory", 20000, AMPLE, 8, 0, 1, 8, false},
    {"keys that differ only late sort in memory", 20000, AMPLE, 50, 4, 3, 8, false},
    {"runs merge in one pass", 50000, 512 << 10, 0, 12, 256, 8, false},
    {"the last records stay in memory, and follow their equals from the disk", 100000, 2 << 20, 0,
     2, 4, 8, false},
    {"runs merge in several passes, and equal keys keep their order", 100000, LEAST, 6, 4, 3, 12,
     false},
    {"empty keys keep their order through the disk", 20000, LEAST, 0, 0, 1, 8, false},
    {"records of a quarter of the memory keep within it", 200, LEAST, 0, 4, 4, LEAST / 4 - 4,
     false},
    {"long keys keep within the memory", 200, LEAST, LEAST / 4 - 8, 4, 4, 4, false},
    {"keys and payloads may be larger than the memory", 30, LEAST, 0, 2 * LEAST, 2, 3 * LEAST,
     true},
};

static int by_key_and_number(const void *left, const void *right)
{
    const record *a = left;
    const record *b = right;
    int order = memcmp(a->key.data, b->key.data, PT_MIN(a->key.size, b->key.size));
    if (order)
        return order;
    if (a->key.size != b->key.size)
        return a->key.size < b->key.size ? -1 : 1;
    return a->number < b->number ? -1 : 1;
}

static pt_text random_bytes(pt_arena *arena, uint64_t *seed, size_t shared, size_t most,
                            size_t alphabet)
{
    size_t size = shared + tap_below(seed, most + 1);
    char *bytes = pt_arena_alloc(arena, size);
    REQUIRE(bytes);
    memset(bytes, 'k', shared);
    for (size_t i = shared; i < size; i++)
        bytes[i] = (char)tap_below(seed, alphabet);
    return (pt_text){bytes, size};
}

static void expect_records(pt_sorter *sorter, const record *records, size_t count)
{
    pt_text key;
    pt_text payload;
    for (size_t i = 0; i < count; i++) {
        if (!EXPECT_INT(pt_sorter_next(sorter, &key, &payload, NULL), PT_OK))
            return;
        EXPECT(pt_text_equal(key, records[i].key) && pt_text_equal(payload, records[i].payload));
    }
    EXPECT_INT(pt_sorter_next(sorter, &key, &payload, NULL), PT_END);
    EXPECT_INT(pt_sorter_next(sorter, &key, &payload, NULL), PT_END);
}

static void agrees_with_qsort(const trial *plan, uint64_t seed, size_t threads)
{
    pt_arena arena = {0};
    record *records = pt_arena_alloc(&arena, plan->count * sizeof *records);
    pt_sorter *sorter = NULL;
    REQUIRE(records && pt_sorter_new(plan->memory, NULL, &sorter, NULL) == PT_OK);
    pt_sorter_use_threads(sorter, threads);
    for (size_t i = 0; i < plan->count; i++) {
        records[i].key = random_bytes(&arena, &seed, plan->shared, plan->key_size, plan->alphabet);
        records[i].payload = random_bytes(&arena, &seed, 0, plan->payload_size, 256);
        records[i].number = i;
        EXPECT_INT(pt_sorter_add(sorter, records[i].key, records[i].payload, NULL), PT_OK);
        EXPECT(pt_sorter_memory(sorter) <= plan->memory);
    }
    qsort(records, plan->count, sizeof *records, by_key_and_number);
    EXPECT_INT(pt_sorter_count(sorter), plan->count);
    expect_records(sorter, records, plan->count);
    pt_sorter_rewind(sorter);
    pt_sorter_begin_last_pass(sorter);
    expect_records(sorter, records, plan->count);
    EXPECT(plan->oversized || pt_sorter_memory(sorter) <= plan->memory);

    pt_sorter_clear(sorter);
    size_t half = plan->count / 2;
    for (size_t i = 0; i < half; i++)
        EXPECT_INT(pt_sorter_add(sorter, records[i].key, records[i].payload, NULL), PT_OK);
    EXPECT_INT(pt_sorter_count(sorter), half);
    expect_records(sorter, records, half);
    pt_sorter_free(sorter);
    pt_arena_free(&arena);
}

enum {
    LARGE_MEMORY = 17 << 20, /* enough for two threads */
    LARGE_PAYLOAD = 10000,
    LARGE_COUNT = 5003 /* a prime */
};

/* Half of the bytes are random, so that a compressed run is still several megabytes. */
static pt_text large_payload(char *bytes, uint64_t rank)
{
    pt_random random = {rank};
    for (size_t i = 0; i < LARGE_PAYLOAD; i += 8)
        pt_store_le64(bytes + i, i < LARGE_PAYLOAD / 2 ? pt_random_next(&random) : rank);
    return (pt_text){bytes, LARGE_PAYLOAD};
}

/* The file outgrows its part of the page cache, so the last pass frees what it has read. */
static void sort_large_file(size_t memory, size_t threads)
{
    pt_sorter *sorter = NULL;
    REQUIRE(pt_sorter_new(memory, NULL, &sorter, NULL) == PT_OK);
    pt_sorter_use_threads(sorter, threads);
    char bytes[LARGE_PAYLOAD];
    for (uint64_t i = 0; i < LARGE_COUNT; i++) {
        char key[8];
        uint64_t rank = i * 1009 % LARGE_COUNT;
        pt_store_be64(key, rank);
        REQUIRE(pt_sorter_add(sorter, (pt_text){key, sizeof key}, large_payload(bytes, rank),
                              NULL) == PT_OK);
    }
    for (int pass = 0; pass < 2; pass++) {
        pt_sorter_rewind(sorter);
        if (pass == 1)
            pt_sorter_begin_last_pass(sorter);
        pt_text key;
        pt_text payload;
        uint64_t rank = 0;
        while (pt_sorter_next(sorter, &key, &payload, NULL) == PT_OK &&
               pt_text_equal(payload, large_payload(bytes, rank)))
            rank++;
        EXPECT_INT(rank, LARGE_COUNT);
    }
    pt_sorter_free(sorter);
}

static void large_files(void)
{
    sort_large_file(LARGE_MEMORY / 2, 1);
    sort_large_file(LARGE_MEMORY, COMPRESSING_THREADS);
}

static void expect_failure(const char *folder, size_t threads, const char *message)
{
    pt_sorter *sorter = NULL;
    pt_error error = {""};
    REQUIRE(pt_sorter_new(0, folder, &sorter, NULL) == PT_OK);
    pt_sorter_use_threads(sorter, threads);
    pt_status status = PT_OK;
    for (uint64_t i = 0; i < 100000 && status == PT_OK; i++) {
        char key[8];
        pt_store_le64(key, pt_mix(i));
        status = pt_sorter_add(sorter, (pt_text){key, sizeof key}, PT_TEXT("payload"), &error);
    }
    EXPECT_INT(status, PT_ERR_IO);
    EXPECT_STRING(error.message, message);
    pt_text text;
    EXPECT_INT(pt_sorter_next(sorter, &text, &text, NULL), PT_ERR_IO);
    pt_sorter_free(sorter);
}

static void missing_folder(void)
{
    expect_failure("no/such/folder", 1,
                   "no/such/folder: cannot make a temporary file: No such file or directory");
}

static void full_disk(void)
{
    struct rlimit old;
    REQUIRE(getrlimit(RLIMIT_FSIZE, &old) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, old.rlim_max}) == 0);
    expect_failure(".", 1, ".: cannot write a temporary file: File too large");
    expect_failure(".", COMPRESSING_THREADS, ".: cannot write a temporary file: File too large");
    REQUIRE(setrlimit(RLIMIT_FSIZE, &old) == 0);
}

int main(void)
{
    for (size_t i = 0; i < PT_COUNT(trials); i++) {
        agrees_with_qsort(&trials[i], i, 1);
        agrees_with_qsort(&trials[i], i, COMPRESSING_THREADS);
        tap_report(trials[i].sentence);
    }
    tap_run("a large file is read twice, and freed only in the last pass", large_files);
    tap_run("a folder that is not there fails the sort, and is named", missing_folder);
    tap_run("a failed write fails the sort for good", full_disk);
    return tap_finish();
}
