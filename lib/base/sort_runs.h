/* The temporary file of the external sort: sorted runs of records, one after another. The runs are
 * either plain, or cut into frames that several threads compress with zstd. */
#ifndef PT_BASE_SORT_RUNS_H
#define PT_BASE_SORT_RUNS_H

#include "base/sort_block.h"
#include "base/spill.h"

typedef struct pt_sorted_run {
    uint64_t offset; /* in the file */
    uint64_t size;   /* before compression */
} pt_sorted_run;

/* Set the first three members, and leave the others zero. */
typedef struct pt_run_file {
    pt_spill spill;
    size_t frame_size; /* before compression, or 0 for plain runs */
    size_t threads;    /* that compress, at most PT_SORT_MAX_THREADS */

    pt_sorted_run *runs;
    size_t count, capacity;
    bool is_last_pass; /* what has been read is not needed again, and is deleted from the disk */
    struct ZSTD_DCtx_s *decompressor;
    char *compressed; /* the frame that is being read */
} pt_run_file;

/* Sets *RECORD to the next record, which stays valid until the next call, or returns false. */
typedef bool pt_record_source(void *context, pt_sort_record *record);

/* Writes all records of NEXT as one run. Call pt_spill_finish after the last run. */
pt_status pt_run_file_add(pt_run_file *file, pt_record_source *next, void *context,
                          pt_error *error);

/* An empty file with the settings of FILE. */
pt_run_file pt_run_file_like(const pt_run_file *file);

/* Leaves FILE empty and usable. */
void pt_run_file_free(pt_run_file *file);

typedef struct pt_run_reader {
    uint64_t left;     /* bytes of the run that have not been read */
    uint64_t offset;   /* in the file */
    uint64_t released; /* see pt_spill_release */
    char *frame;
    pt_text unread; /* of the frame */
} pt_run_reader;

/* A reader at the start of RUN. FRAME is borrowed, and has room for the file's frame_size. */
static inline pt_run_reader pt_run_reader_at(pt_sorted_run run, char *frame)
{
    return (pt_run_reader){
        .left = run.size, .offset = run.offset, .released = run.offset, .frame = frame};
}

/* Reads exactly SIZE bytes. Returns 0 or an errno value, which is EIO if the run has fewer. */
int pt_run_read(pt_run_file *file, pt_run_reader *reader, char *to, size_t size);

#endif
