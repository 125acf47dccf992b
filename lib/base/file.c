#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/buffer.h"

enum {
    LARGEST_TRANSFER = 1 << 30 /* some systems refuse 2 GiB at once */
};

/* Call this after a failed read or write. Returns 0 if the call should be tried again, and else
 * its errno. */
static int await_retry(int fd, short events)
{
    if (errno == EAGAIN && poll(&(struct pollfd){.fd = fd, .events = events}, 1, -1) >= 0)
        return 0;
    return errno == EINTR ? 0 : errno;
}

int pt_file_write(int fd, pt_text bytes)
{
    int errnum = 0;
    while (bytes.size && !errnum) {
        ssize_t count = write(fd, bytes.data, PT_MIN(bytes.size, (size_t)LARGEST_TRANSFER));
        if (count > 0)
            bytes = pt_text_after(bytes, (size_t)count);
        else
            errnum = count == 0 ? ENOSPC : await_retry(fd, POLLOUT);
    }
    return errnum;
}

int pt_file_read(int fd, char *to, size_t size, size_t *got)
{
    *got = 0;
    for (;;) {
        ssize_t count = read(fd, to, PT_MIN(size, (size_t)LARGEST_TRANSFER));
        if (count >= 0) {
            *got = (size_t)count;
            return 0;
        }
        int errnum = await_retry(fd, POLLIN);
        if (errnum)
            return errnum;
    }
}

int pt_file_read_at(int fd, char *to, size_t size, uint64_t offset)
{
    int errnum = 0;
    for (size_t done = 0; done < size && !errnum;) {
        size_t wanted = PT_MIN(size - done, (size_t)LARGEST_TRANSFER);
        ssize_t count = pread(fd, to + done, wanted, (off_t)(offset + done));
        if (count > 0)
            done += (size_t)count;
        else
            errnum = count == 0 ? EIO : await_retry(fd, POLLIN);
    }
    return errnum;
}

const char *pt_temp_folder(const char *folder)
{
    if (!folder)
        folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

pt_status pt_temp_file_open(const char *folder, int *fd, pt_error *error)
{
    folder = pt_temp_folder(folder);
#ifdef O_TMPFILE
    *fd = open(folder, O_TMPFILE | O_RDWR | O_EXCL | O_CLOEXEC, 0600);
    if (*fd >= 0)
        return PT_OK;
#endif
    pt_buffer path = {0};
    pt_buffer_printf(&path, "%s/partie-XXXXXX", folder);
    pt_status status = *pt_buffer_string(&path) ? PT_OK : pt_fail_memory(error);
    *fd = status == PT_OK ? mkostemp(path.data, O_CLOEXEC) : -1;
    if (*fd >= 0)
        (void)unlink(path.data);
    else if (status == PT_OK)
        status = pt_fail_system(error, errno, "make a temporary file", folder);
    pt_buffer_free(&path);
    return status;
}
