/* The opening explorer as a service: it turns the path and the parameters of a request into a
 * response. Start here. The network and HTTP are the caller's, in src/serve.
 *
 * routes.c finds the route of a path, borrows a database connection and looks in the cache. The
 * handlers (handlers.h) write the answers. */
#ifndef PT_SERVE_ROUTES_H
#define PT_SERVE_ROUTES_H

#include "serve/server.h"

/* Answers a GET request. A search that is not done at DEADLINE, a time of pt_now, gives an error
 * response. */
void pt_server_respond(const pt_server *server, pt_text path, pt_request *request, double deadline,
                       pt_response *response);

/* Makes RESPONSE an error, with MESSAGE in a JSON object. */
void pt_response_fail(pt_response *response, unsigned code, const char *message);

#endif
