/* For fuzz targets that read their input through the pipeline, in one batch and in many. */
#ifndef TESTS_FUZZ_BATCHES_H
#define TESTS_FUZZ_BATCHES_H

#include <stdio.h>
#include <stdlib.h>

#include "pipeline/pipeline.h"

static inline void require(bool condition)
{
    if (!condition)
        abort();
}

/* Prints the first line that differs, and aborts. */
static inline void require_same(const pt_buffer *a, const pt_buffer *b)
{
    pt_text first = pt_buffer_text(a);
    pt_text second = pt_buffer_text(b);
    pt_text lines[2] = {{0}};
    if (pt_text_equal(first, second))
        return;
    while (pt_text_equal(lines[0], lines[1]) && pt_text_split(&first, '\n', &lines[0]) &&
           pt_text_split(&second, '\n', &lines[1]))
        continue;
    (void)fprintf(stderr, "< %.*s\n> %.*s\n", PT_TEXT_ARG(lines[0]), PT_TEXT_ARG(lines[1]));
    abort();
}

static inline pt_status append(void *buffer, pt_text text, pt_error *error)
{
    pt_buffer_add_text(buffer, text);
    return ((pt_buffer *)buffer)->failed ? pt_fail_memory(error) : PT_OK;
}

/* Runs STEPS[0] on TEXT as one batch and STEPS[1] on small batches. Their output and messages must
 * be the same. */
static inline void require_same_in_batches(pt_text text, pt_read_options options,
                                           const pt_step steps[2])
{
    /* Decompression has a fuzz target of its own. */
    if (text.size && text.data[0] && strchr("\x1f(PB", text.data[0]))
        return;
    pt_buffer out[2] = {{0}};
    pt_totals totals = {0};
    for (size_t i = 0; i < 2; i++) {
        const pt_pipeline pipeline = {
            .inputs = {(const char *const[]){"input"}, 1, &text, .read = options,
                       .batch_size = i ? 1 + text.size % 400 : 0},
            .threads = 1,
            .report.show_warnings = true,
            .context = &out[i],
            .write = append,
            .message = append,
        };
        pt_error error;
        require(pt_pipeline_run(&pipeline, &steps[i], &totals, &error) == PT_OK);
    }
    /* Damaged UTF-16 ends the input at a place that depends on the size of the reads. */
    if (!totals.input_errors)
        require_same(&out[0], &out[1]);
    pt_buffer_free(&out[0]);
    pt_buffer_free(&out[1]);
}

#endif
