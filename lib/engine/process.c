#include "engine/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"

enum {
    READ_SIZE = 16 << 10,
    MAX_LINE_SIZE = 1 << 20,
    MAX_ANSWER_SIZE = 64 << 20
};

static void close_descriptor(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

/* The watchdog leads the process group of the child. It waits for the end of a pipe, which comes
 * when this process ends in any way, and then kills the group. PR_SET_PDEATHSIG would reach only
 * the child, which is often a script that starts the real engine. Returns an errno, or 0. */
static int start_watchdog(pt_process *process)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t pid = fork();
    if (pid == 0) {
        char byte = 0;
        if (setpgid(0, 0) == 0 && dup2(ends[0], STDIN_FILENO) >= 0) {
            closefrom(STDIN_FILENO + 1);
            while (read(STDIN_FILENO, &byte, 1) > 0)
                continue;
            kill(0, SIGKILL);
        }
        _exit(1);
    }
    int cause = pid < 0 || setpgid(pid, pid) != 0 ? errno : 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    close(ends[0]);
    process->watchdog_pipe = ends[1];
    process->watchdog = PT_MAX(pid, 0);
    return cause;
}

/* Starts PATH with the three STREAMS, and with the signals that we ignore set to their defaults.
 * Returns an errno, or 0. */
static int spawn(pt_process *process, const char *path, const int *streams)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t ignored;
    sigemptyset(&ignored);
    sigaddset(&ignored, SIGPIPE);
    sigaddset(&ignored, SIGXFSZ);
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored);
    posix_spawnattr_setpgroup(&attributes, process->watchdog);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
    int cause = 0;
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO && !cause; fd++)
        cause = posix_spawn_file_actions_adddup2(&actions, streams[fd], fd);
    char *const arguments[] = {(char *)(uintptr_t)path, NULL}; // NOLINT(performance-no-int-to-ptr)
    if (!cause)
        cause = posix_spawn(&process->pid, path, &actions, &attributes, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return cause;
}

static void close_descriptors(pt_process *process)
{
    close_descriptor(&process->input);
    close_descriptor(&process->output);
    close_descriptor(&process->errors);
    close_descriptor(&process->watchdog_pipe);
}

pt_status pt_process_start(pt_process *process, const char *path, pt_error *error)
{
    *process = (pt_process){.input = -1, .output = -1, .errors = -1, .watchdog_pipe = -1};
    int *const ours[] = {&process->input, &process->output, &process->errors};
    int theirs[] = {-1, -1, -1};
    int cause = start_watchdog(process);
    for (size_t i = 0; i < PT_COUNT(ours) && !cause; i++) {
        int ends[2] = {-1, -1};
        cause = pipe2(ends, O_CLOEXEC) == 0 ? 0 : errno;
        *ours[i] = ends[i == STDIN_FILENO];
        theirs[i] = ends[i != STDIN_FILENO];
    }
    /* A child that does not read must not block us. */
    if (!cause)
        cause =
            fcntl(process->input, F_SETFL, O_NONBLOCK) == 0 ? spawn(process, path, theirs) : errno;
    for (size_t i = 0; i < PT_COUNT(theirs); i++)
        close_descriptor(&theirs[i]);
    if (!cause)
        return PT_OK;
    process->pid = 0;
    close_descriptors(process);
    pt_process_stop(process, 0);
    return pt_fail_system(error, cause, "start the engine", path);
}

/* Returns whether one of the COUNT descriptors is ready by DEADLINE. */
static bool poll_until(struct pollfd *fds, nfds_t count, double deadline)
{
    for (;;) {
        double left = PT_MAX(deadline - pt_now(), 0);
        if (poll(fds, count, (int)(PT_MIN(left, 1000) * 1000) + (left > 0)) > 0)
            return true;
        if (left == 0)
            return false;
    }
}

static void read_errors(pt_process *process)
{
    char bytes[READ_SIZE];
    ssize_t size = read(process->errors, bytes, sizeof bytes);
    if (size <= 0) {
        close_descriptor(&process->errors);
        return;
    }
    process->answer_size += (size_t)size;
    pt_text text = pt_text_trim((pt_text){bytes, (size_t)size});
    for (pt_text line; pt_text_split(&text, '\n', &line);)
        (void)snprintf(process->last_error, sizeof process->last_error, "%.*s", PT_TEXT_ARG(line));
}

/* Waits up to SECONDS for the child to end, and kills the group. Returns the child's wait status.
 */
static int kill_group(pt_process *process, double seconds)
{
    int status = 0;
    double deadline = pt_now() + seconds;
    while (process->pid && pt_now() < deadline) {
        if (waitpid(process->pid, &status, WNOHANG) != 0)
            process->pid = 0;
        else
            poll(NULL, 0, 2);
    }
    if (process->watchdog)
        kill(-process->watchdog, SIGKILL);
    if (process->pid) {
        kill(process->pid, SIGKILL);
        waitpid(process->pid, &status, 0);
    }
    if (process->watchdog)
        waitpid(process->watchdog, NULL, 0);
    process->pid = process->watchdog = 0;
    return status;
}

/* The child has closed a pipe, so it is ending. This says how. */
static pt_status fail_ended(pt_process *process, pt_error *error)
{
    int status = kill_group(process, 1);
    if (poll_until(&(struct pollfd){process->errors, POLLIN, 0}, 1, 0))
        read_errors(process);
    close_descriptors(process);
    return pt_fail(error, PT_ERR_ENGINE, "%s %d%s%s",
                   WIFSIGNALED(status) ? "crashed with signal" : "ended with exit status",
                   WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status),
                   process->last_error[0] ? ", and said: " : "", process->last_error);
}

static pt_status fail_late(const pt_process *process, pt_error *error)
{
    uint64_t seconds = (uint64_t)process->seconds;
    return pt_fail(error, PT_ERR_ENGINE, "gave no answer in %ju second%s (see --timeout)",
                   (uintmax_t)seconds, pt_plural(seconds));
}

pt_status pt_process_send(pt_process *process, pt_text lines, double seconds, pt_error *error)
{
    process->seconds = seconds;
    process->deadline = pt_now() + seconds;
    process->answer_size = 0;
    while (lines.size) {
        ssize_t size = write(process->input, lines.data, lines.size);
        if (size >= 0)
            lines = pt_text_after(lines, (size_t)size);
        else if (errno != EAGAIN && errno != EINTR)
            return fail_ended(process, error);
        else if (!poll_until(&(struct pollfd){process->input, POLLOUT, 0}, 1, process->deadline))
            return fail_late(process, error);
    }
    return PT_OK;
}

/* Drops the lines that were taken, and waits for more bytes. */
static pt_status receive(pt_process *process, pt_error *error)
{
    pt_buffer *received = &process->received;
    if (process->taken) {
        received->size -= process->taken;
        memmove(received->data, received->data + process->taken, received->size);
        process->taken = 0;
    }
    if (received->size > MAX_LINE_SIZE || process->answer_size > MAX_ANSWER_SIZE)
        return pt_fail(error, PT_ERR_ENGINE, "printed too much text without giving an answer");
    struct pollfd fds[] = {{process->output, POLLIN, 0}, {process->errors, POLLIN, 0}};
    if (!poll_until(fds, PT_COUNT(fds), process->deadline))
        return fail_late(process, error);
    if (fds[1].revents)
        read_errors(process);
    if (!fds[0].revents)
        return PT_OK;
    char *room = pt_buffer_reserve(received, READ_SIZE);
    if (!room)
        return pt_fail_memory(error);
    ssize_t size = read(process->output, room, READ_SIZE);
    if (size <= 0)
        return fail_ended(process, error);
    received->size += (size_t)size;
    process->answer_size += (size_t)size;
    return PT_OK;
}

pt_status pt_process_read_line(pt_process *process, pt_text *line, pt_error *error)
{
    for (;;) {
        pt_text rest = pt_text_after(pt_buffer_text(&process->received), process->taken);
        const char *end = memchr(rest.data, '\n', rest.size);
        if (end) {
            *line = pt_text_trim(pt_text_between(rest.data, end));
            process->taken += (size_t)(end + 1 - rest.data);
            return PT_OK;
        }
        pt_status status = receive(process, error);
        if (status != PT_OK)
            return status;
    }
}

void pt_process_stop(pt_process *process, double seconds)
{
    if (process->watchdog) {
        close_descriptor(&process->input);
        kill_group(process, seconds);
        close_descriptors(process);
    }
    pt_buffer_free(&process->received);
    *process = (pt_process){0};
}
