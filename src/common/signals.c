#include "common/signals.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/compiler.h"

typedef struct temp_file {
    struct temp_file *next;
    char path[];
} temp_file;

static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP};

/* The handler may run on any thread, and may not wait on a mutex, so the list has a spin lock.
 * Its holder blocks the signals, and never calls malloc or free: the interrupted thread could be
 * inside them while its handler waits for this lock. */
static temp_file *temp_files;
static atomic_flag list_is_locked = ATOMIC_FLAG_INIT;

static void spin_lock(void)
{
    while (atomic_flag_test_and_set(&list_is_locked))
        continue;
}

static sigset_t fatal_set(void)
{
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < PT_COUNT(fatal_signals); i++)
        sigaddset(&set, fatal_signals[i]);
    return set;
}

/* Returns the signal mask to restore. */
static sigset_t lock(void)
{
    sigset_t fatal = fatal_set(), before;
    pthread_sigmask(SIG_BLOCK, &fatal, &before);
    spin_lock();
    return before;
}

static void unlock(const sigset_t *before)
{
    atomic_flag_clear(&list_is_locked);
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

static void remove_files_and_die(int number)
{
    spin_lock();
    for (const temp_file *file = temp_files; file; file = file->next)
        unlink(file->path);

    /* We unblock only this signal, because the handler of another would wait for the lock for ever.
     */
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    raise(number);

    /* A container's first process is immune to signals that it does not handle. */
    _exit(128 + number);
}

static void install_handlers(void)
{
    struct sigaction action = {.sa_handler = remove_files_and_die, .sa_mask = fatal_set()};
    for (size_t i = 0; i < PT_COUNT(fatal_signals); i++) {
        /* A signal that is ignored, as under nohup, stays ignored. */
        struct sigaction before;
        if (sigaction(fatal_signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(fatal_signals[i], &action, NULL);
    }
}

/* The next file to be opened would get the number of a closed descriptor, and with it the messages
 * or the output. The placeholder is open the wrong way, so that using it still fails. */
static void reserve_closed_descriptors(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            (void)open("/dev/null", (fd == STDIN_FILENO ? O_WRONLY : O_RDONLY) | O_CLOEXEC);
}

void cli_signals_init(void)
{
    reserve_closed_descriptors();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool cli_remove_on_signal(const char *path)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!path)
        return true;
    size_t size = strlen(path) + 1;
    temp_file *file = malloc(sizeof *file + size);
    if (!file)
        return false;
    memcpy(file->path, path, size);
    pthread_once(&once, install_handlers);

    sigset_t before = lock();
    file->next = temp_files;
    temp_files = file;
    unlock(&before);
    return true;
}

void cli_keep_on_signal(const char *path)
{
    if (!path)
        return;
    sigset_t before = lock();
    temp_file **link = &temp_files;
    while (*link && strcmp((*link)->path, path) != 0)
        link = &(*link)->next;
    temp_file *file = *link;
    if (file)
        *link = file->next;
    unlock(&before);
    free(file);
}

void cli_hold_signals(bool hold)
{
    sigset_t fatal = fatal_set();
    pthread_sigmask(hold ? SIG_BLOCK : SIG_UNBLOCK, &fatal, NULL);
}
