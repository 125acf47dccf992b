#include "spool.h"

#include <limits.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    STALL_MS = 200
};

query_spool query_spool_for(const cli_run *run)
{
    query_spool spool = {.sink = run->sink, .held = pt_spill_in(NULL, PT_SPILL_BLOCK)};
    bool is_named = run->output && strcmp(run->output, "-") != 0;
    struct stat info;
    if ((is_named ? stat(run->output, &info) : fstat(STDOUT_FILENO, &info)) == 0 &&
        !S_ISREG(info.st_mode))
        spool.mode = is_named ? QUERY_SPOOL_HOLD : QUERY_SPOOL_WHILE_READY;
    return spool;
}

/* A pipe that is ready takes PIPE_BUF bytes without blocking. */
static pt_status write_while_ready(query_spool *spool, pt_text *text, pt_error *error)
{
    pt_status status = PT_OK;
    while (status == PT_OK && text->size && spool->mode == QUERY_SPOOL_WHILE_READY) {
        if (poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, STALL_MS) == 0) {
            spool->mode = QUERY_SPOOL_HOLD;
            break;
        }
        pt_text part = {text->data, PT_MIN(text->size, PIPE_BUF)};
        *text = pt_text_after(*text, part.size);
        status = pt_sink_write(spool->sink, part, error);
        if (status == PT_OK)
            status = pt_sink_flush(spool->sink, error);
    }
    return status;
}

pt_status query_spool_step(query_spool *spool, pt_error *error)
{
    if (spool->text.failed)
        return pt_fail_memory(error);
    if (spool->text.size < PT_SPILL_BLOCK)
        return PT_OK;
    pt_text text = pt_buffer_text(&spool->text);
    spool->text.size = 0;
    if (spool->mode == QUERY_SPOOL_DIRECT)
        return pt_sink_write(spool->sink, text, error);
    pt_status status = write_while_ready(spool, &text, error);
    return status == PT_OK && text.size ? pt_spill_write(&spool->held, text, error) : status;
}

static pt_status write_held(query_spool *spool, pt_error *error)
{
    char block[1 << 16];
    pt_status status = spool->held.size ? pt_spill_finish(&spool->held, error) : PT_OK;
    for (uint64_t at = 0; status == PT_OK && at < spool->held.size; at += sizeof block) {
        size_t size = (size_t)PT_MIN(spool->held.size - at, sizeof block);
        status = pt_spill_read(&spool->held, block, size, at, error);
        if (status == PT_OK)
            status = pt_sink_write(spool->sink, (pt_text){block, size}, error);
    }
    return status;
}

pt_status query_spool_end(query_spool *spool, pt_error *error)
{
    pt_status status = write_held(spool, error);
    if (status == PT_OK)
        status = pt_sink_drain(spool->sink, &spool->text, error);
    pt_spill_free(&spool->held);
    pt_buffer_free(&spool->text);
    return status;
}
