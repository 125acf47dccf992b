/* Serves a pt_server over HTTP on 127.0.0.1, with libmicrohttpd and a thread for each connection.
 * This file decides which requests are let in, and sets the headers. */
#ifndef SERVE_HTTP_H
#define SERVE_HTTP_H

#include "deadlines.h"
#include "serve/routes.h"

typedef struct http_service {
    /* For the caller to set. */
    const pt_server *server;
    uint16_t port;      /* if it is 0, http_start sets it to a free one */
    double timeout;     /* seconds for each of: receiving a request, searching, and sending */
    pt_strings origins; /* the web sites that may read answers; "*" is all */

    deadline_list deadlines; /* the caller must enforce them regularly */
    struct MHD_Daemon *daemon;
} http_service;

/* SERVICE must not be moved afterwards. */
pt_status http_start(http_service *service, pt_error *error);

/* Closes all connections, and waits for their threads. Call it only if http_start succeeded. */
void http_stop(http_service *service);

#endif
