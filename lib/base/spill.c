#include "base/spill.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"

enum {
    RELEASE_STEP = 2 << 20,
    WRITE_WINDOW = 64 << 20 /* a page should be on the disk before this much more is written */
};

pt_spill pt_spill_in(const char *folder, size_t block_size)
{
    return (pt_spill){
        .folder = pt_temp_folder(folder), .block_size = block_size, .cached = UINT64_MAX, .fd = -1};
}

pt_spill pt_spill_like(const pt_spill *spill)
{
    pt_spill empty = pt_spill_in(spill->folder, spill->block_size);
    empty.cached = spill->cached;
    return empty;
}

/* Both calls are only hints. The first starts writing the changed pages, and drops the others. */
static void drop_pages(const pt_spill *spill, uint64_t start, uint64_t end, bool for_good)
{
    start = PT_MAX(start, spill->cached);
    if (start >= end)
        return;
#ifdef POSIX_FADV_DONTNEED
    (void)posix_fadvise(spill->fd, (off_t)start, (off_t)(end - start), POSIX_FADV_DONTNEED);
#endif
#ifdef FALLOC_FL_PUNCH_HOLE
    if (for_good)
        (void)fallocate(spill->fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)start,
                        (off_t)(end - start));
#else
    (void)for_good;
#endif
}

void pt_spill_release(const pt_spill *spill, uint64_t *start, uint64_t end, bool for_good)
{
    end -= end % RELEASE_STEP;
    if (end > *start) {
        drop_pages(spill, *start, end, for_good);
        *start = end;
    }
}

static pt_status write_buffered(pt_spill *spill, pt_error *error)
{
    const pt_text held = {spill->block, spill->buffered};
    spill->buffered = 0;
    pt_status status = spill->fd < 0 ? pt_temp_file_open(spill->folder, &spill->fd, error) : PT_OK;
    if (status != PT_OK)
        return status;
    int errnum = pt_file_write(spill->fd, held);
    if (errnum)
        return pt_fail_system(error, errnum, "write a temporary file", spill->folder);
    uint64_t end = spill->stored += held.size;
    if (end % RELEASE_STEP < held.size)
        drop_pages(spill, end - PT_MIN(end, (uint64_t)WRITE_WINDOW), end, false);
    return PT_OK;
}

pt_status pt_spill_write(pt_spill *spill, pt_text bytes, pt_error *error)
{
    if (!spill->block && !(spill->block = malloc(spill->block_size)))
        return pt_fail_memory(error);
    spill->size += bytes.size;
    pt_status status = PT_OK;
    while (bytes.size && status == PT_OK) {
        size_t size = PT_MIN(bytes.size, spill->block_size - spill->buffered);
        memcpy(spill->block + spill->buffered, bytes.data, size);
        spill->buffered += size;
        bytes = pt_text_after(bytes, size);
        if (spill->buffered == spill->block_size)
            status = write_buffered(spill, error);
    }
    return status;
}

pt_status pt_spill_finish(pt_spill *spill, pt_error *error)
{
    pt_status status = spill->buffered ? write_buffered(spill, error) : PT_OK;
    free(spill->block);
    spill->block = NULL;
    return status;
}

pt_status pt_spill_read(const pt_spill *spill, char *to, size_t size, uint64_t offset,
                        pt_error *error)
{
    int errnum = pt_file_read_at(spill->fd, to, size, offset);
    return errnum ? pt_fail_system(error, errnum, "read a temporary file", spill->folder) : PT_OK;
}

void pt_spill_free(pt_spill *spill)
{
    if (spill->fd >= 0)
        (void)close(spill->fd);
    free(spill->block);
    *spill = pt_spill_like(spill);
}

pt_partitioned_spill pt_partitioned_spill_for(size_t partitions)
{
    pt_partitioned_spill spill = {.partitions_per_file =
                                      (partitions + PT_PARTITION_FILES - 1) / PT_PARTITION_FILES};
    for (size_t i = 0; i < PT_PARTITION_FILES; i++)
        spill.files[i] = pt_spill_in(NULL, PT_SPILL_BLOCK);
    return spill;
}

pt_spill *pt_partitioned_spill_file(pt_partitioned_spill *spill, size_t partition)
{
    return &spill->files[partition / spill->partitions_per_file];
}

pt_status pt_partitioned_spill_finish(pt_partitioned_spill *spill, pt_error *error)
{
    pt_status status = PT_OK;
    for (size_t i = 0; status == PT_OK && i < PT_PARTITION_FILES; i++)
        status = pt_spill_finish(&spill->files[i], error);
    return status;
}

pt_status pt_partitioned_spill_read(const pt_partitioned_spill *spill, size_t partition, char *to,
                                    size_t size, uint64_t offset, pt_error *error)
{
    return pt_spill_read(&spill->files[partition / spill->partitions_per_file], to, size, offset,
                         error);
}

void pt_partitioned_spill_drop(pt_partitioned_spill *spill, size_t partition)
{
    if ((partition + 1) % spill->partitions_per_file == 0)
        pt_spill_free(pt_partitioned_spill_file(spill, partition));
}

void pt_partitioned_spill_free(pt_partitioned_spill *spill)
{
    for (size_t i = 0; i < PT_PARTITION_FILES; i++)
        pt_spill_free(&spill->files[i]);
}
