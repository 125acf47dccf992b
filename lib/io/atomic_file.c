#include "io/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/magic.h>
#include <sys/vfs.h>
#endif

#include "base/file.h"
#include "base/hash.h"
#include "io/permissions.h"

enum {
    MOST_LINKS = 40,
    MOST_NAMES = 100,
    PROC_PATH_SIZE = 32
};

/* The descriptor that PATH stands for, or -1. To open such a name anew, or to replace the file
 * behind it, would undo a redirection such as >>. */
static int descriptor_named(pt_text path)
{
    if (pt_text_is(path, "/dev/stdout"))
        return STDOUT_FILENO;
    if (pt_text_is(path, "/dev/stderr"))
        return STDERR_FILENO;
    uint64_t number = 0;
    if ((pt_text_take(&path, "/dev/fd/") || pt_text_take(&path, "/proc/self/fd/")) &&
        pt_text_to_unsigned(path, &number) && number <= INT_MAX)
        return (int)number;
    return -1;
}

/* PATH up to its last slash and with it. */
static pt_text folder_of(pt_text path)
{
    while (path.size && path.data[path.size - 1] != '/')
        path.size--;
    return path;
}

int pt_follow_links(pt_buffer *path)
{
    for (int i = 0; i < MOST_LINKS; i++) {
        char link[PATH_MAX];
        ssize_t size = readlink(pt_buffer_string(path), link, sizeof link);
        if (path->failed)
            return ENOMEM;
        if (size <= 0 || descriptor_named(pt_buffer_text(path)) >= 0)
            return 0;
        path->size = link[0] == '/' ? 0 : folder_of(pt_buffer_text(path)).size;
        pt_buffer_add(path, link, (size_t)size);
    }
    return ELOOP;
}

static const char *proc_path(int fd, char to[PROC_PATH_SIZE])
{
    (void)snprintf(to, PROC_PATH_SIZE, "/proc/self/fd/%d", fd);
    return to;
}

static void open_unnamed_draft(pt_atomic_file *target, mode_t mode)
{
#ifdef O_TMPFILE
    pt_buffer folder = {0};
    pt_buffer_add_text(&folder, folder_of(pt_buffer_text(&target->path)));
    pt_buffer_add_char(&folder, '.');
    int fd = open(pt_buffer_string(&folder), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    pt_buffer_free(&folder);
    /* Only through /proc can it get a name later. */
    char path[PROC_PATH_SIZE];
    if (fd >= 0 && access(proc_path(fd, path), F_OK) != 0)
        (void)close(fd);
    else
        target->fd = fd;
#else
    (void)target;
    (void)mode;
#endif
}

/* Gives the draft a free name beside the target, making it with MODE if it is not yet open. */
static int name_draft(pt_atomic_file *target, mode_t mode)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_REALTIME, &now);
    pt_random random = {pt_hash_add((uint64_t)getpid(), (uint64_t)now.tv_nsec)};
    int errnum = EEXIST;
    for (int i = 0; i < MOST_NAMES && errnum == EEXIST; i++) {
        pt_buffer_printf(&target->temp_path, "%.*s.partie-%016" PRIx64,
                         PT_TEXT_ARG(folder_of(pt_buffer_text(&target->path))),
                         pt_random_next(&random));
        const char *name = pt_buffer_string(&target->temp_path);
        char path[PROC_PATH_SIZE];
        int result = 0;
        if (target->fd >= 0)
            result =
                linkat(AT_FDCWD, proc_path(target->fd, path), AT_FDCWD, name, AT_SYMLINK_FOLLOW);
        else
            result = target->fd = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (result >= 0)
            return 0;
        errnum = target->temp_path.failed ? ENOMEM : errno;
        target->temp_path.size = 0;
    }
    return errnum;
}

/* OLD is the file to be replaced, or NULL. */
static int open_draft(pt_atomic_file *target, const struct stat *old, pt_temp_style style)
{
    if (old && faccessat(AT_FDCWD, target->path.data, W_OK, AT_EACCESS) != 0)
        return errno;
    mode_t mode = old ? 0600 : 0666;
    target->is_temporary = true;
    if (style == PT_TEMP_UNNAMED_IF_POSSIBLE)
        open_unnamed_draft(target, mode);
    int errnum = target->fd < 0 ? name_draft(target, mode) : 0;
    if (old && !errnum) {
        target->old = *old;
        target->not_copied = pt_copy_permissions(target->fd, target->path.data, old);
    }
    return errnum;
}

/* A descriptor that closes on exec was not inherited. The caller left that number closed, and it
 * now belongs to one of our own files. */
static bool is_inherited(int fd)
{
    int flags = fcntl(fd, F_GETFD);
    return flags >= 0 && !(flags & FD_CLOEXEC);
}

static int open_path(pt_atomic_file *target, const char *path, pt_temp_style style)
{
    pt_buffer_add_string(&target->path, path);
    int errnum = *path ? pt_follow_links(&target->path) : ENOENT;
    if (errnum)
        return errnum;
    target->fd = descriptor_named(pt_buffer_text(&target->path));
    if (target->fd >= 0) {
        target->is_borrowed = true;
        return is_inherited(target->fd) ? 0 : EBADF;
    }
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT ? open_draft(target, NULL, style) : errno;
    if (S_ISREG(old.st_mode))
        return open_draft(target, &old, style);
    do
        target->fd = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    while (target->fd < 0 && errno == EINTR);
    return target->fd < 0 ? errno : 0;
}

pt_status pt_atomic_file_open(pt_atomic_file *target, const char *path, pt_temp_style style,
                              pt_error *error)
{
    if (!path) {
        *target = (pt_atomic_file){.fd = STDOUT_FILENO, .is_borrowed = true, .name = "<stdout>"};
        return PT_OK;
    }
    *target = (pt_atomic_file){.fd = -1, .name = path};
    int errnum = open_path(target, path, style);
    return errnum ? pt_fail_system(error, errnum, "write", path) : PT_OK;
}

pt_status pt_atomic_file_write(pt_atomic_file *target, pt_text bytes, pt_error *error)
{
    int errnum = pt_file_write(target->fd, bytes);
    if (!errnum)
        return PT_OK;
    pt_error_set_system(error, errnum, "write", target->name);
    return errnum == EPIPE ? PT_ERR_CLOSED : PT_ERR_IO;
}

/* Linux refuses a read lease on a file that is open for writing. Network file systems refuse it for
 * other reasons too, so there the answer is always no. */
static bool has_writer(const char *path)
{
#ifdef __linux__
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return false;
    struct statfs system = {0};
    uint32_t type = fstatfs(fd, &system) == 0 ? (uint32_t)system.f_type : NFS_SUPER_MAGIC;
    bool is_remote =
        type == NFS_SUPER_MAGIC || type == CIFS_SUPER_MAGIC || type == SMB2_SUPER_MAGIC;
    /* A writer that arrives during the lease sends a signal, and SIGURG is ignored by default. */
    bool is_open = !is_remote && fcntl(fd, F_SETSIG, SIGURG) == 0 &&
                   fcntl(fd, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
    (void)close(fd);
    return is_open;
#else
    (void)path;
    return false;
#endif
}

static bool is_unchanged(const pt_atomic_file *target)
{
    const struct stat *old = &target->old;
    struct stat now;
    return stat(target->path.data, &now) == 0 && now.st_dev == old->st_dev &&
           now.st_ino == old->st_ino && now.st_size == old->st_size &&
           now.st_ctim.tv_sec == old->st_ctim.tv_sec && now.st_ctim.tv_nsec == old->st_ctim.tv_nsec;
}

/* A program that keeps the file open would go on writing to the old file, which has no name. */
static pt_status check_input(const pt_atomic_file *target, pt_error *error)
{
    if (target->is_input && has_writer(target->path.data))
        return pt_fail(error, PT_ERR_IO,
                       "%s: left as it was, since a program has it open for writing", target->name);
    if (target->is_input && !is_unchanged(target))
        return pt_fail(error, PT_ERR_IO,
                       "%s: not replaced, since another program changed it during this run",
                       target->name);
    return PT_OK;
}

pt_status pt_atomic_file_guard_input(pt_atomic_file *target, pt_error *error)
{
    if (!target->is_temporary)
        return pt_fail(error, PT_ERR_USAGE, "%s: cannot write: it is also an input", target->name);
    if (target->not_copied)
        return pt_fail(error, PT_ERR_IO,
                       "%s: left as it was, since its %s cannot be kept; write to another file",
                       target->name, target->not_copied);
    target->is_input = true;
    return check_input(target, error);
}

static int close_file(pt_atomic_file *target, bool durable)
{
    if (target->is_temporary && durable && fsync(target->fd) != 0)
        return errno;
    int errnum = target->is_temporary && !target->temp_path.size ? name_draft(target, 0) : 0;
    if (errnum)
        return errnum;
    /* Over NFS, a full disk may show only in closing. */
    int closed = close(target->fd);
    target->fd = -1;
    return closed != 0 && errno != EINTR ? errno : 0;
}

pt_status pt_atomic_file_prepare(pt_atomic_file *target, bool durable, pt_error *error)
{
    bool is_open = target->fd >= 0 && !target->is_borrowed;
    int errnum = is_open ? close_file(target, durable || target->is_input) : 0;
    return errnum ? pt_fail_system(error, errnum, "write", target->name)
                  : check_input(target, error);
}

pt_status pt_atomic_file_commit(pt_atomic_file *target, bool durable, pt_error *error)
{
    pt_status status = pt_atomic_file_prepare(target, durable, error);
    if (status != PT_OK || !target->is_temporary)
        return status;
    if (rename(target->temp_path.data, target->path.data) != 0)
        return pt_fail_system(error, errno, "write", target->name);
    target->temp_path.size = 0;
    return PT_OK;
}

pt_status pt_atomic_file_rename(const char *draft, const char *path, pt_error *error)
{
    struct stat old;
    if (lstat(path, &old) == 0 && S_ISREG(old.st_mode)) {
        int fd = open(draft, O_WRONLY | O_CLOEXEC | O_NOFOLLOW);
        if (fd < 0)
            return pt_fail_system(error, errno, "write", path);
        (void)pt_copy_permissions(fd, path, &old);
        (void)close(fd);
    }
    return rename(draft, path) == 0 ? PT_OK : pt_fail_system(error, errno, "write", path);
}

void pt_atomic_file_close(pt_atomic_file *target)
{
    if (target->fd >= 0 && !target->is_borrowed)
        (void)close(target->fd);
    if (target->temp_path.size)
        (void)unlink(target->temp_path.data);
    pt_buffer_free(&target->path);
    pt_buffer_free(&target->temp_path);
    target->fd = -1;
}
