/* The file has a predictable name, DB.partie-draft. So a second writer finds its lock, and the next
 * run reuses the file of a run that was killed. A user's own file may have that name too. To tell
 * them apart, ours is created with the sticky bit, which has no other meaning on a regular file. */
#include "db/write/temp_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "db/db_file.h"

enum {
    MAX_NAMES = 100
};

bool pt_path_is_vacant(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 ? S_ISREG(info.st_mode) && info.st_size == 0 : errno == ENOENT;
}

/* Locks one byte far beyond the end of any database. On NFS and SMB, flock would lock every byte
 * and so block SQLite, which opens the file with its own descriptor. */
static int lock_file(int fd)
{
#ifdef F_OFD_SETLK
    struct flock byte = {.l_type = F_WRLCK, .l_start = (off_t)1 << 62, .l_len = 1};
    return fcntl(fd, F_OFD_SETLK, &byte);
#else
    return flock(fd, LOCK_EX | LOCK_NB);
#endif
}

static bool still_has_name(const pt_db_temp_file *temp_file)
{
    struct stat opened;
    struct stat named;
    return fstat(temp_file->fd, &opened) == 0 && lstat(temp_file->path.data, &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/* Creates the file NAME, or opens it if it is one of our temporary files. Returns a descriptor, or
 * -1 with errno set. EEXIST means that NAME is some other file. */
static int create_or_reopen(const char *name)
{
    const int flags = O_RDWR | O_NOFOLLOW | O_CLOEXEC;
    for (;;) {
        int fd = open(name, flags | O_CREAT | O_EXCL, S_ISVTX | 0666);
        if (fd >= 0 || errno != EEXIST)
            return fd;
        struct stat info;
        if (lstat(name, &info) == 0) {
            if (!S_ISREG(info.st_mode) || !(info.st_mode & S_ISVTX) || info.st_nlink > 1) {
                errno = EEXIST;
                return -1;
            }
            if ((fd = open(name, flags)) >= 0)
                return fd;
        }
        /* If the file is gone, another writer has just finished with it. */
        if (errno != ENOENT)
            return -1;
    }
}

static bool open_free_name(pt_db_temp_file *temp_file, pt_db *db, const char *path)
{
    for (int number = 1; number <= MAX_NAMES; number++) {
        temp_file->path.size = 0;
        pt_buffer_printf(&temp_file->path, "%s.partie-draft", path);
        if (number > 1)
            pt_buffer_printf(&temp_file->path, "-%d", number);
        const char *name = pt_buffer_string(&temp_file->path);
        if (temp_file->path.failed)
            return pt_db_no_memory(db);
        temp_file->fd = create_or_reopen(name);
        if (temp_file->fd >= 0 || errno != EEXIST)
            break;
    }
    return temp_file->fd >= 0 || pt_db_fail_system(db, errno, "create");
}

bool pt_db_temp_file_open(pt_db_temp_file *temp_file, pt_db *db, const char *path)
{
    if (!pt_journals_check(db, path, true) || !open_free_name(temp_file, db, path))
        return false;
    bool is_locked = lock_file(temp_file->fd) == 0;
    if (!is_locked && errno != EAGAIN && errno != EACCES)
        return pt_db_fail_system(db, errno, "lock");

    /* The last holder of the lock may have renamed the file since we opened it. */
    if (!is_locked || !still_has_name(temp_file)) {
        close(temp_file->fd);
        temp_file->fd = -1;
        return false;
    }
    struct stat empty;
    if (ftruncate(temp_file->fd, 0) != 0 ||
        (stat(path, &empty) == 0 && fchmod(temp_file->fd, S_ISVTX | (empty.st_mode & 0777)) != 0))
        return pt_db_fail_system(db, errno, "create");
    return true;
}

/* Makes the rename durable. The database is in place by now, so an error here is ignored. This cuts
 * the file name off ABSOLUTE_PATH. */
static void sync_folder(char *absolute_path)
{
    char *slash = strrchr(absolute_path, '/');
    if (slash)
        slash[1] = '\0';
    int folder = open(absolute_path, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

bool pt_db_temp_file_install(pt_db_temp_file *temp_file, pt_db *db, const char *path)
{
    struct stat info;
    if (fsync(temp_file->fd) != 0 || fstat(temp_file->fd, &info) != 0)
        return pt_db_fail_system(db, errno, "write");
    if (!still_has_name(temp_file))
        return pt_db_fail(db, PT_ERR_IO,
                          "another program has removed or replaced the temporary file %s",
                          temp_file->path.data);
    if (!pt_path_is_vacant(path))
        return pt_db_fail(db, PT_ERR_BUSY, "another process created this file during the run");
    if (!pt_journals_remove(db, path))
        return false;
    if (rename(temp_file->path.data, path) != 0)
        return pt_db_fail_system(db, errno, "create");
    (void)fchmod(temp_file->fd, info.st_mode & 0777);
    close(temp_file->fd);
    temp_file->fd = -1;
    sync_folder(temp_file->path.data);
    return true;
}

void pt_db_temp_file_close(pt_db_temp_file *temp_file)
{
    if (temp_file->fd >= 0) {
        if (still_has_name(temp_file))
            unlink(temp_file->path.data);
        close(temp_file->fd);
    }
    pt_buffer_free(&temp_file->path);
    *temp_file = (pt_db_temp_file){.fd = -1};
}
