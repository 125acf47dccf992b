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

/* The descriptor that a PATH such as /dev/stdout stands for, or -1. Opening such a name again,
 * or replacing the file behind it, would undo a redirection such as >>. */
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

static void open_unnamed_temp(pt_atomic_file *file, mode_t mode)
{
#ifdef O_TMPFILE
    pt_buffer folder = {0};
    pt_buffer_add_text(&folder, folder_of(pt_buffer_text(&file->path)));
    pt_buffer_add_char(&folder, '.');
    int fd = open(pt_buffer_string(&folder), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    pt_buffer_free(&folder);
    /* An unnamed file can be linked to a name only through /proc. */
    char path[PROC_PATH_SIZE];
    if (fd >= 0 && access(proc_path(fd, path), F_OK) != 0)
        (void)close(fd);
    else
        file->fd = fd;
#else
    (void)file;
    (void)mode;
#endif
}

/* Gives the temporary file an unused name in the folder of the final file. If it is not open
 * yet, it is created with MODE. */
static int name_temp(pt_atomic_file *file, mode_t mode)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_REALTIME, &now);
    pt_random random = {pt_hash_add((uint64_t)getpid(), (uint64_t)now.tv_nsec)};
    int errnum = EEXIST;
    for (int i = 0; i < MOST_NAMES && errnum == EEXIST; i++) {
        pt_buffer_printf(&file->temp_path, "%.*s.partie-%016" PRIx64,
                         PT_TEXT_ARG(folder_of(pt_buffer_text(&file->path))),
                         pt_random_next(&random));
        const char *name = pt_buffer_string(&file->temp_path);
        char path[PROC_PATH_SIZE];
        int result = 0;
        if (file->fd >= 0)
            result = linkat(AT_FDCWD, proc_path(file->fd, path), AT_FDCWD, name, AT_SYMLINK_FOLLOW);
        else
            result = file->fd = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (result >= 0)
            return 0;
        errnum = file->temp_path.failed ? ENOMEM : errno;
        file->temp_path.size = 0;
    }
    return errnum;
}

/* OLD is the file to be replaced, or NULL. */
static int open_temp(pt_atomic_file *file, const struct stat *old, pt_temp_style style)
{
    if (old && faccessat(AT_FDCWD, file->path.data, W_OK, AT_EACCESS) != 0)
        return errno;
    mode_t mode = old ? 0600 : 0666;
    file->is_temporary = true;
    if (style == PT_TEMP_UNNAMED_IF_POSSIBLE)
        open_unnamed_temp(file, mode);
    int errnum = file->fd < 0 ? name_temp(file, mode) : 0;
    if (old && !errnum) {
        file->old = *old;
        file->not_copied = pt_copy_permissions(file->fd, file->path.data, old);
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

static int open_path(pt_atomic_file *file, const char *path, pt_temp_style style)
{
    pt_buffer_add_string(&file->path, path);
    int errnum = *path ? pt_follow_links(&file->path) : ENOENT;
    if (errnum)
        return errnum;
    file->fd = descriptor_named(pt_buffer_text(&file->path));
    if (file->fd >= 0) {
        file->is_borrowed = true;
        return is_inherited(file->fd) ? 0 : EBADF;
    }
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT ? open_temp(file, NULL, style) : errno;
    if (S_ISREG(old.st_mode))
        return open_temp(file, &old, style);
    do
        file->fd = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    while (file->fd < 0 && errno == EINTR);
    return file->fd < 0 ? errno : 0;
}

pt_status pt_atomic_file_open(pt_atomic_file *file, const char *path, pt_temp_style style,
                              pt_error *error)
{
    if (!path) {
        *file = (pt_atomic_file){.fd = STDOUT_FILENO, .is_borrowed = true, .name = "<stdout>"};
        return PT_OK;
    }
    *file = (pt_atomic_file){.fd = -1, .name = path};
    int errnum = open_path(file, path, style);
    return errnum ? pt_fail_system(error, errnum, "write", path) : PT_OK;
}

pt_status pt_atomic_file_write(pt_atomic_file *file, pt_text bytes, pt_error *error)
{
    int errnum = pt_file_write(file->fd, bytes);
    if (!errnum)
        return PT_OK;
    pt_error_set_system(error, errnum, "write", file->name);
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

static bool is_unchanged(const pt_atomic_file *file)
{
    const struct stat *old = &file->old;
    struct stat now;
    return stat(file->path.data, &now) == 0 && now.st_dev == old->st_dev &&
           now.st_ino == old->st_ino && now.st_size == old->st_size &&
           now.st_ctim.tv_sec == old->st_ctim.tv_sec && now.st_ctim.tv_nsec == old->st_ctim.tv_nsec;
}

/* A program that keeps the file open would go on writing to the old file, which has no name. */
static pt_status check_input(const pt_atomic_file *file, pt_error *error)
{
    if (file->is_input && has_writer(file->path.data))
        return pt_fail(error, PT_ERR_IO,
                       "%s: left as it was, since a program has it open for writing", file->name);
    if (file->is_input && !is_unchanged(file))
        return pt_fail(error, PT_ERR_IO,
                       "%s: not replaced, since another program changed it during this run",
                       file->name);
    return PT_OK;
}

pt_status pt_atomic_file_guard_input(pt_atomic_file *file, pt_error *error)
{
    if (!file->is_temporary)
        return pt_fail(error, PT_ERR_USAGE, "%s: cannot write: it is also an input", file->name);
    if (file->not_copied)
        return pt_fail(error, PT_ERR_IO,
                       "%s: left as it was, since its %s cannot be kept; write to another file",
                       file->name, file->not_copied);
    file->is_input = true;
    return check_input(file, error);
}

static int close_file(pt_atomic_file *file, bool durable)
{
    if (file->is_temporary && durable && fsync(file->fd) != 0)
        return errno;
    int errnum = file->is_temporary && !file->temp_path.size ? name_temp(file, 0) : 0;
    if (errnum)
        return errnum;
    /* Over NFS, a full disk may show only in closing. */
    int closed = close(file->fd);
    file->fd = -1;
    return closed != 0 && errno != EINTR ? errno : 0;
}

pt_status pt_atomic_file_prepare(pt_atomic_file *file, bool durable, pt_error *error)
{
    bool is_open = file->fd >= 0 && !file->is_borrowed;
    int errnum = is_open ? close_file(file, durable || file->is_input) : 0;
    return errnum ? pt_fail_system(error, errnum, "write", file->name) : check_input(file, error);
}

pt_status pt_atomic_file_commit(pt_atomic_file *file, bool durable, pt_error *error)
{
    pt_status status = pt_atomic_file_prepare(file, durable, error);
    if (status != PT_OK || !file->is_temporary)
        return status;
    if (rename(file->temp_path.data, file->path.data) != 0)
        return pt_fail_system(error, errno, "write", file->name);
    file->temp_path.size = 0;
    return PT_OK;
}

pt_status pt_atomic_file_rename(const char *temp_path, const char *path, pt_error *error)
{
    struct stat old;
    if (lstat(path, &old) == 0 && S_ISREG(old.st_mode)) {
        int fd = open(temp_path, O_WRONLY | O_CLOEXEC | O_NOFOLLOW);
        if (fd < 0)
            return pt_fail_system(error, errno, "write", path);
        (void)pt_copy_permissions(fd, path, &old);
        (void)close(fd);
    }
    return rename(temp_path, path) == 0 ? PT_OK : pt_fail_system(error, errno, "write", path);
}

void pt_atomic_file_close(pt_atomic_file *file)
{
    if (file->fd >= 0 && !file->is_borrowed)
        (void)close(file->fd);
    if (file->temp_path.size)
        (void)unlink(file->temp_path.data);
    pt_buffer_free(&file->path);
    pt_buffer_free(&file->temp_path);
    file->fd = -1;
}
