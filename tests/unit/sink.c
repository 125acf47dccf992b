#include "io/sink.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "io/atomic_file.h"
#include "source_common.h"

/* The tests run in an empty folder, and each leaves it so. Yields how many entries it had. */
static size_t sweep(void)
{
    DIR *folder = opendir(".");
    REQUIRE(folder);
    size_t count = 0;
    for (struct dirent *entry = NULL; (entry = readdir(folder));)
        count += unlink(entry->d_name) == 0;
    closedir(folder);
    return count;
}

static pt_sink *start(const char *path, const char *text)
{
    pt_sink *sink = NULL;
    REQUIRE(pt_sink_open(path, &sink, NULL) == PT_OK);
    EXPECT_INT(pt_sink_write(sink, pt_text_of(text), NULL), PT_OK);
    return sink;
}

static void save(const char *path, const char *text)
{
    EXPECT_INT(pt_sink_commit(start(path, text), NULL), PT_OK);
}

static void expect_next(int fd, const char *expected)
{
    char bytes[64];
    pt_text got = {bytes, 0};
    EXPECT_INT(pt_file_read(fd, bytes, strlen(expected), &got.size), 0);
    EXPECT_TEXT(got, expected);
}

static void expect_file(const char *path, const char *expected)
{
    pt_buffer text = {0};
    EXPECT_INT(pt_source_load(path, NULL, SIZE_MAX, &text, NULL), PT_OK);
    EXPECT_TEXT(pt_buffer_text(&text), expected);
    pt_buffer_free(&text);
}

static mode_t mode_of(const char *path)
{
    struct stat info;
    REQUIRE(lstat(path, &info) == 0);
    return info.st_mode;
}

static void atomic(void)
{
    save("out", "old");
    pt_sink *sink = start("out", "dropped");
    EXPECT_INT(pt_sink_flush(sink, NULL), PT_OK);
    pt_sink_discard(sink);
    sink = start("out", "new");
    pt_sink_make_durable(sink);
    EXPECT_INT(pt_sink_flush(sink, NULL), PT_OK);
    expect_file("out", "old");
    EXPECT_INT(pt_sink_commit(sink, NULL), PT_OK);
    expect_file("out", "new");
    EXPECT_INT(sweep(), 1);
}

static void named_draft(void)
{
    for (int commit = 0; commit <= 1; commit++) {
        pt_atomic_file target;
        REQUIRE(pt_atomic_file_open(&target, "out", PT_TEMP_NAMED, NULL) == PT_OK);
        EXPECT_INT(pt_atomic_file_write(&target, PT_TEXT("new"), NULL), PT_OK);
        expect_file(target.temp_path.data, "new");
        EXPECT(access("out", F_OK) != 0);
        if (commit) {
            EXPECT_INT(pt_atomic_file_commit(&target, false, NULL), PT_OK);
            expect_file("out", "new");
        }
        pt_atomic_file_close(&target);
        EXPECT_INT(sweep(), commit);
    }
}

static void modes(void)
{
    umask(027);
    save("out", "old");
    EXPECT_INT(mode_of("out") & 0777, 0640);
    REQUIRE(chmod("out", 0604) == 0);
    save("out", "new");
    EXPECT_INT(mode_of("out") & 0777, 0604);
    sweep();
}

static void links(void)
{
    REQUIRE(symlink("real", "near") == 0 && symlink("./near", "far") == 0);
    save("far", "made");
    expect_file("real", "made");
    save("far", "replaced");
    expect_file("real", "replaced");
    EXPECT(S_ISLNK(mode_of("far")) && S_ISLNK(mode_of("near")));
    sweep();
}

static void compression(void)
{
    static const char *const kinds[][2] = {{"out", "01"},
                                           {"out.gz", "\x1f\x8b"},
                                           {"out.zst", "\x28\xb5\x2f\xfd"},
                                           {"out.BZ2", "BZh9"}};
    pt_buffer text = {0};
    pt_buffer_add_string(&text, "01");
    add_random_text(&text, 300000);
    for (size_t i = 0; i < PT_COUNT(kinds); i++) {
        pt_sink *sink = start(kinds[i][0], "");
        for (size_t at = 0, size = 1; at < text.size; at += size, size *= 2)
            EXPECT_INT(
                pt_sink_write(sink, (pt_text){text.data + at, PT_MIN(size, text.size - at)}, NULL),
                PT_OK);
        EXPECT_INT(pt_sink_commit(sink, NULL), PT_OK);
        int fd = open(kinds[i][0], O_RDONLY);
        expect_next(fd, kinds[i][1]);
        close(fd);
        expect_file(kinds[i][0], pt_buffer_string(&text));
        save(kinds[i][0], "");
        expect_file(kinds[i][0], "");
    }
    pt_buffer_free(&text);
    sweep();
}

static void full_disk(void)
{
    save("out", "old");
    struct rlimit old;
    pt_error error = {""};
    REQUIRE(getrlimit(RLIMIT_FSIZE, &old) == 0);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, old.rlim_max}) == 0);
    pt_sink *sink = start("out", "too long");
    pt_status flushed = pt_sink_flush(sink, NULL);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &old) == 0);
    EXPECT_INT(flushed, PT_ERR_IO);
    EXPECT_INT(pt_sink_write(sink, PT_TEXT("more"), NULL), PT_ERR_IO);
    EXPECT_INT(pt_sink_commit(sink, &error), PT_ERR_IO);
    EXPECT_STRING(error.message, "out: cannot write: File too large");
    expect_file("out", "old");
    EXPECT_INT(sweep(), 1);
}

static void failed_buffer(void)
{
    pt_sink *sink = start("out", "some");
    EXPECT_INT(pt_sink_drain(sink, &(pt_buffer){.failed = true}, NULL), PT_ERR_MEMORY);
    EXPECT_INT(pt_sink_commit(sink, NULL), PT_ERR_MEMORY);
    EXPECT_INT(sweep(), 0);
}

static void fifo(void)
{
    REQUIRE(mkfifo("fifo", 0600) == 0);
    int reader = open("fifo", O_RDONLY | O_NONBLOCK);
    pt_sink_discard(start("fifo", "one"));
    expect_next(reader, "one");
    pt_sink *sink = start("fifo", "two");
    close(reader);
    EXPECT_INT(pt_sink_commit(sink, NULL), PT_ERR_CLOSED);
    EXPECT(S_ISFIFO(mode_of("fifo")));
    sweep();
}

static void packed_fifo(void)
{
    static const char *const paths[] = {"fifo.gz", "fifo.zst"};
    for (size_t i = 0; i < PT_COUNT(paths); i++) {
        REQUIRE(mkfifo(paths[i], 0600) == 0);
        int reader = open(paths[i], O_RDONLY | O_NONBLOCK);
        pt_sink *sink = start(paths[i], GAME);
        EXPECT_INT(pt_sink_flush(sink, NULL), PT_OK);
        pt_sink_discard(sink);
        char bytes[256];
        pt_text got = {bytes, 0};
        EXPECT_INT(pt_file_read(reader, bytes, sizeof bytes, &got.size), 0);
        expect_mention("in", got, GAME "!in: truncated");
        close(reader);
    }
    sweep();
}

static void descriptor(void)
{
    save("log", "one ");
    int fd = open("log", O_WRONLY | O_APPEND);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fd);
    save(path, "two");
    EXPECT_INT(close(fd), 0);
    expect_file("log", "one two");
    sweep();
}

static void refusals(void)
{
    static const char *const cases[][2] = {
        {"no/such", "no/such: cannot write: No such file or directory"},
        {".", ".: cannot write: Is a directory"},
        {"loop", "loop: cannot write: Too many levels of symbolic links"},
        {"a.tar.gz",
         "a.tar.gz: cannot write this kind of archive; end the name in .gz, .zst, .bz2 or .xz"}};
    REQUIRE(symlink("loop", "loop") == 0);
    for (size_t i = 0; i < PT_COUNT(cases); i++) {
        pt_sink *sink = NULL;
        pt_error error = {""};
        EXPECT(pt_sink_open(cases[i][0], &sink, &error) != PT_OK);
        EXPECT_STRING(error.message, cases[i][1]);
    }
    EXPECT_INT(sweep(), 1);
}

int main(void)
{
    char folder[] = "sink-XXXXXX";
    REQUIRE(mkdtemp(folder) && chdir(folder) == 0);
    REQUIRE(signal(SIGPIPE, SIG_IGN) != SIG_ERR && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    tap_run("a file changes only at the commit, and no draft is left", atomic);
    tap_run("a draft with a name is renamed or removed", named_draft);
    tap_run("a new file obeys the umask, and an old one keeps its mode", modes);
    tap_run("links stay, even to a file that is not there yet", links);
    tap_run("the name chooses the compression, for writes of any size", compression);
    tap_run("a failed write is final, and leaves the old file", full_disk);
    tap_run("output that ran out of memory is not committed", failed_buffer);
    tap_run("a pipe is written directly, and its closing is told apart", fifo);
    tap_run("the reader of a compressed pipe can tell that it was abandoned", packed_fifo);
    tap_run("the name of a descriptor appends where that does", descriptor);
    tap_run("a path that cannot be written fails in opening", refusals);
    REQUIRE(chdir("..") == 0 && rmdir(folder) == 0);
    return tap_finish();
}
