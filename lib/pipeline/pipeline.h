/* The pipeline through which every tool reads games. The input is divided into batches, a thread
 * pool runs the tool's step on each game, and the output is written in input order. Output and
 * messages are the same for any number of threads. */
#ifndef PT_PIPELINE_PIPELINE_H
#define PT_PIPELINE_PIPELINE_H

#include "pipeline/batch_source.h"
#include "pipeline/messages.h"

/* One game, as a step gets it. */
typedef struct pt_job {
    pt_game *game;     /* the step may change it */
    pt_reader *reader; /* reads more of the game; if pt_reader_need fails, return PT_OK */
    pt_buffer *out;    /* for the game's output, which is dropped if the game proves broken */
    pt_walk *walk;     /* scratch space */
    void *worker;      /* this thread's own state */
    pt_error *error;
} pt_job;

typedef struct pt_step {
    void *context;
    pt_needs needs;        /* what is read before GAME is called */
    bool is_serial;        /* one thread does all, so that GAME sees the games in order */
    bool takes_unplayable; /* with keep_broken, also the games whose start is unknown */

    /* Called first, on any thread, for each game that NEEDS has found broken. It may add to the
     * game's diagnostics. May be NULL. */
    void (*broken)(void *context, pt_reader *reader);

    /* Called on many threads at once, for each game that can be used. May be NULL. PT_END stops
     * the run after this game, and a failure stops it at this game. */
    pt_status (*game)(void *context, pt_job *job);

    /* Takes each game's output, if it has any, in order and one at a time. PT_END stops the run.
     * If this is NULL, the output goes to the run's WRITE. */
    pt_status (*collect)(void *context, pt_text output, pt_error *error);
    bool collects_many; /* COLLECT may get the output of several games at once */

    /* Each thread has WORKER_SIZE bytes of its own, zeroed at first. After the run, the calling
     * thread hands each to END_WORKER, to be added up and freed, also after a failure. */
    size_t worker_size;
    pt_status (*end_worker)(void *context, void *worker, pt_error *error);
} pt_step;

typedef struct pt_totals {
    uint64_t games; /* broken ones too */
    uint64_t plies; /* in the main lines that were read, of games with no error */
    uint64_t lines; /* line ends passed */
    uint64_t errors, warnings;
    uint64_t left_out, kept_broken;
    uint64_t input_errors; /* inputs that could not be read, or not to their end */
} pt_totals;

/* The callbacks are called in order and one at a time. Any may be NULL. */
typedef struct pt_pipeline {
    pt_inputs inputs;
    size_t threads;            /* 0: the CPUs available */
    size_t decompress_threads; /* how many of them may decompress at once; 0 is as 1 */
    pt_report_style report;

    void *context;
    pt_status (*write)(void *context, pt_text output, pt_error *error);
    pt_status (*message)(void *context, pt_text lines, pt_error *error);
    pt_status (*reject)(void *context, pt_text original, pt_error *error);
    void (*input_error)(void *context, const char *message);
    void (*note)(void *context, const char *message); /* see pt_batch */
    void (*progress)(void *context, uint64_t bytes, uint64_t games);

    /* Gets each batch after its games, with the number of its first line and the output of the step
     * for it. A failure ends the run. */
    pt_status (*after_batch)(void *context, const pt_batch *batch, uint64_t first_line,
                             pt_text output, pt_error *error);
} pt_pipeline;

/* Runs STEP on every game, and adds to TOTALS. An error in an input is counted, and the run goes
 * on. It fails only if a callback fails or memory runs out. */
pt_status pt_pipeline_run(const pt_pipeline *run, const pt_step *step, pt_totals *totals,
                          pt_error *error);

#endif
