/* measure REPORT COMMAND...: runs COMMAND, and writes to the file REPORT its exit status, its CPU
 * and wall seconds, and its peak memory in KiB.
 *
 * A child's peak starts at its parent's size, so measured from Python nothing would seem to take
 * under 10 MB; and time(1) rounds to 10 ms, which is several queries. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void)
{
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

static int fail(const char *what)
{
    perror(what);
    return 127;
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("Usage: measure REPORT COMMAND...\n", stderr);
        return 2;
    }
    double started = now();
    pid_t child = fork();
    if (child == 0) {
        execvp(argv[2], argv + 2);
        _exit(fail(argv[2]));
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0)
        return fail(argv[2]);
    double wall = now() - started;

    FILE *report = fopen(argv[1], "w");
    if (!report)
        return fail(argv[1]);
    fprintf(report, "%d %.6f %.6f %ld\n",
            WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            seconds(usage.ru_utime) + seconds(usage.ru_stime), wall, usage.ru_maxrss);
    return fclose(report) == 0 ? 0 : fail(argv[1]);
}
