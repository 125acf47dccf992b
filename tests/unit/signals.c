#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/signals.h"
#include "tap.h"

static void create(const char *path)
{
    int fd = open(path, O_WRONLY | O_CREAT, 0600);
    REQUIRE(fd >= 0 && close(fd) == 0);
}

/* Runs SCENE in a child with NUMBER's default action, and returns how that ended. */
static int outcome_of(int (*scene)(int), int number)
{
    pid_t child = fork();
    if (child == 0) {
        signal(number, SIG_DFL);
        _exit(scene(number));
    }
    int status = 0;
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child);
    return status;
}

static int interrupted(int number)
{
    create("unfinished");
    create("finished");
    REQUIRE(cli_remove_on_signal("finished") && cli_remove_on_signal("unfinished"));
    cli_keep_on_signal("finished");
    return raise(number);
}

static void removes_and_dies(void)
{
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < PT_COUNT(numbers); i++) {
        int status = outcome_of(interrupted, numbers[i]);
        EXPECT(WIFSIGNALED(status) && WTERMSIG(status) == numbers[i]);
        EXPECT(unlink("unfinished") != 0);
        EXPECT(unlink("finished") == 0);
    }
}

static int under_nohup(int number)
{
    signal(number, SIG_IGN);
    return interrupted(number);
}

static void keeps_ignoring(void)
{
    EXPECT_INT(outcome_of(under_nohup, SIGHUP), 0);
    EXPECT(unlink("unfinished") == 0 && unlink("finished") == 0);
}

static void *churn(void *path)
{
    for (int i = 0; i < 2000; i++) {
        REQUIRE(cli_remove_on_signal(path));
        cli_keep_on_signal(path);
    }
    return NULL;
}

static int interrupted_after_threads(int number)
{
    create("finished");
    create("unfinished");
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, churn, "finished") == 0);
    REQUIRE(cli_remove_on_signal("unfinished"));
    churn("finished");
    REQUIRE(pthread_join(thread, NULL) == 0);
    return raise(number);
}

static void serves_threads(void)
{
    EXPECT(WIFSIGNALED(outcome_of(interrupted_after_threads, SIGTERM)));
    EXPECT(unlink("unfinished") != 0);
    EXPECT(unlink("finished") == 0);
}

static int past_size_limit(int number)
{
    (void)number;
    cli_signals_init();
    int fd = open("large", O_WRONLY | O_CREAT, 0600);
    REQUIRE(fd >= 0 && setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0}) == 0);
    return write(fd, "x", 1) < 0 && errno == EFBIG ? 0 : 1;
}

static void size_limit_fails_the_write(void)
{
    EXPECT_INT(outcome_of(past_size_limit, SIGXFSZ), 0);
    EXPECT(unlink("large") == 0);
}

int main(void)
{
    const char *parent = getenv("TMPDIR");
    char folder[] = "partie-test.XXXXXX";
    REQUIRE(chdir(parent && *parent ? parent : "/tmp") == 0 && mkdtemp(folder));
    REQUIRE(chdir(folder) == 0);
    tap_run("a signal removes unfinished files, and still ends the process", removes_and_dies);
    tap_run("a signal that was ignored stays ignored", keeps_ignoring);
    tap_run("threads may add and drop files at once", serves_threads);
    tap_run("a file past its size limit is a failed write", size_limit_fails_the_write);
    REQUIRE(chdir("..") == 0 && rmdir(folder) == 0);
    return tap_finish();
}
