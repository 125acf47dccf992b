/* What all requests to the explorer share, and the response to one. routes.h joins the two. */
#ifndef PT_SERVE_SERVER_H
#define PT_SERVE_SERVER_H

#include "db/reader_pool.h"
#include "repertoire/graph.h"
#include "serve/answer_cache.h"
#include "serve/request.h"

/* The caller fills and owns the members. Threads may share it. */
typedef struct pt_server {
    pt_strings paths; /* of the databases */
    pt_reader_pool *readers;
    pt_answer_cache *cache;
    const pt_read_options *read;
    pt_openings *openings;           /* loaded */
    const pt_repertoire *repertoire; /* or NULL */
} pt_server;

/* All zeros is ready for use. The caller frees BODY. */
typedef struct pt_response {
    unsigned code; /* the HTTP status */
    const char *content_type;
    pt_buffer body;

    /* A download comes in parts, so that it takes little memory and holds no lock while the client
     * reads. If HAS_MORE is set, pt_server_respond with this response gives the next part. */
    bool has_more;
    pt_db_match last_sent;
} pt_response;

#endif
