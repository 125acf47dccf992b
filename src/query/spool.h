/* Output that does not wait for its reader. A running SQL statement locks the database and cannot
 * be paused. So once the reader stalls, as a pager does, the rest is kept in TMPDIR. */
#ifndef QUERY_SPOOL_H
#define QUERY_SPOOL_H

#include "base/spill.h"
#include "common/tool.h"

typedef enum query_spool_mode {
    QUERY_SPOOL_DIRECT, /* the output is a file, which never stalls */
    QUERY_SPOOL_WHILE_READY,
    QUERY_SPOOL_HOLD
} query_spool_mode;

typedef struct query_spool {
    pt_sink *sink;
    query_spool_mode mode;
    pt_buffer text; /* the caller appends to it */
    pt_spill held;
} query_spool;

query_spool query_spool_for(const cli_run *run);

/* Passes TEXT on, if enough has gathered. */
pt_status query_spool_step(query_spool *spool, pt_error *error);

/* Writes all the rest, which may wait for the reader, and frees SPOOL. */
pt_status query_spool_end(query_spool *spool, pt_error *error);

#endif
