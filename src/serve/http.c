#include "http.h"

#include <errno.h>
#include <math.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"

enum {
    MAX_CONNECTIONS = 256,
    MAX_REQUEST_SIZE = 32 << 10, /* of the address and the headers */
    /* libmicrohttpd refuses a request that does not fit in here, before we see it. */
    CONNECTION_MEMORY = 2 * MAX_REQUEST_SIZE,
    SEND_BLOCK_SIZE = 64 << 10
};

/* One request and its response. */
typedef struct exchange {
    http_service *service;
    watched_socket *watched;
    pt_text path;
    pt_request request;
    pt_status status; /* of reading the parameters */
    pt_error error;
    pt_response response;
    size_t sent; /* of the body of a download's current part */
} exchange;

static const char *header_of(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* A web site can point its own name at 127.0.0.1 (DNS rebinding), and the browser would then let it
 * read our answers. Such a request has that name as its Host. Any port is accepted, because an SSH
 * tunnel may change it. */
static bool is_local_host(const char *host)
{
    pt_text port = pt_text_of(host ? host : "");
    pt_text name;
    uint64_t number = 0;
    return pt_text_split(&port, ':', &name) &&
           (pt_text_is(name, "127.0.0.1") || pt_text_is_caseless(name, "localhost")) &&
           (port.size == 0 || pt_text_to_unsigned(port, &number));
}

/* Returns the value for Access-Control-Allow-Origin, or NULL if the request gets none. */
static const char *allowed_origin(const http_service *service, struct MHD_Connection *connection)
{
    const char *origin = header_of(connection, MHD_HTTP_HEADER_ORIGIN);
    for (size_t i = 0; i < service->origins.count; i++) {
        const char *allowed = service->origins.items[i];
        if (strcmp(allowed, "*") == 0)
            return allowed;
        if (origin && pt_text_is_caseless(pt_text_of(origin), allowed))
            return origin;
    }
    return NULL;
}

static bool is_preflight(const http_service *service, struct MHD_Connection *connection,
                         const char *method)
{
    return strcmp(method, MHD_HTTP_METHOD_OPTIONS) == 0 && allowed_origin(service, connection);
}

/* Makes the response an error if the request's headers are reason enough. Returns whether it did.
 */
static bool refuse(exchange *self, struct MHD_Connection *connection, const char *method)
{
    const char *length = header_of(connection, MHD_HTTP_HEADER_CONTENT_LENGTH);
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE);
    pt_response *response = &self->response;
    if (!is_local_host(header_of(connection, MHD_HTTP_HEADER_HOST)))
        pt_response_fail(response, MHD_HTTP_FORBIDDEN, "the host must be 127.0.0.1 or localhost");
    else if (info && info->header_size > MAX_REQUEST_SIZE)
        pt_response_fail(response, MHD_HTTP_REQUEST_HEADER_FIELDS_TOO_LARGE,
                         "the request is larger than 32 KiB");
    else if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 &&
             strcmp(method, MHD_HTTP_METHOD_HEAD) != 0 &&
             !is_preflight(self->service, connection, method))
        pt_response_fail(response, MHD_HTTP_METHOD_NOT_ALLOWED, "the method must be GET or HEAD");
    else if ((length && strcmp(length, "0") != 0) ||
             header_of(connection, MHD_HTTP_HEADER_TRANSFER_ENCODING))
        pt_response_fail(response, 413, "a request may not have a body");
    return response->code != 0;
}

static void give_client_time(const exchange *self, double seconds)
{
    deadlines_move(&self->service->deadlines, self->watched, pt_now() + seconds);
}

/* Gets the response, or the next part of a download. The search keeps its own deadline. */
static void search(exchange *self)
{
    const http_service *service = self->service;
    give_client_time(self, INFINITY);
    pt_server_respond(service->server, self->path, &self->request, pt_now() + service->timeout,
                      &self->response);
    give_client_time(self, service->timeout);
    self->sent = 0;
}

static ssize_t read_download(void *context, uint64_t offset, char *to, size_t room)
{
    (void)offset;
    exchange *self = context;
    const pt_response *response = &self->response;
    while (self->sent == response->body.size) {
        if (!response->has_more)
            return MHD_CONTENT_READER_END_OF_STREAM;
        search(self);
        if (response->code != MHD_HTTP_OK)
            return MHD_CONTENT_READER_END_WITH_ERROR;
    }
    size_t size = PT_MIN(room, response->body.size - self->sent);
    memcpy(to, response->body.data + self->sent, size);
    self->sent += size;
    return (ssize_t)size;
}

static bool add_headers(const exchange *self, struct MHD_Connection *connection,
                        struct MHD_Response *reply)
{
    const char *origin = allowed_origin(self->service, connection);
    const char *const headers[][2] = {
        {"Content-Type", self->response.content_type},
        {"Cache-Control", "no-store"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Content-Security-Policy",
         "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
         "base-uri 'none'; "
         "form-action 'none'; frame-ancestors 'none'"},
        {"Allow", self->response.code == MHD_HTTP_METHOD_NOT_ALLOWED ? "GET, HEAD" : NULL},
        {"Access-Control-Allow-Origin", origin},
        /* Clients of Lichess send their token, which we ignore. */
        {"Access-Control-Allow-Headers", origin ? "Authorization, *" : NULL},
    };
    for (size_t i = 0; i < PT_COUNT(headers); i++)
        if (headers[i][1] &&
            MHD_add_response_header(reply, headers[i][0], headers[i][1]) != MHD_YES)
            return false;
    return true;
}

static enum MHD_Result send_response(exchange *self, struct MHD_Connection *connection)
{
    const pt_response *response = &self->response;
    struct MHD_Response *reply =
        response->has_more ? MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, SEND_BLOCK_SIZE,
                                                               read_download, self, NULL)
                           : MHD_create_response_from_buffer(
                                 response->body.size, response->body.data, MHD_RESPMEM_PERSISTENT);
    if (!reply)
        return MHD_NO;
    enum MHD_Result result = add_headers(self, connection, reply)
                                 ? MHD_queue_response(connection, response->code, reply)
                                 : MHD_NO;
    MHD_destroy_response(reply);
    return result;
}

static enum MHD_Result add_parameter(void *context, enum MHD_ValueKind kind, const char *name,
                                     size_t name_size, const char *value, size_t value_size)
{
    (void)kind;
    exchange *self = context;
    self->status = pt_request_add(&self->request, (pt_text){name, name_size},
                                  (pt_text){value, value_size}, &self->error);
    return self->status == PT_OK ? MHD_YES : MHD_NO;
}

static exchange *start_exchange(http_service *service, struct MHD_Connection *connection,
                                const char *path)
{
    watched_socket *watched =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    exchange *self = watched ? malloc(sizeof *self) : NULL;
    if (self)
        *self = (exchange){.service = service, .watched = watched, .path = pt_text_of(path)};
    return self;
}

/* libmicrohttpd calls this after the headers, and again at the end of the request. A response to
 * the first call also closes the connection, without reading a body. */
static enum MHD_Result on_request(void *service, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *body, size_t *body_size, void **state)
{
    (void)version;
    (void)body;
    *body_size = 0;
    exchange *self = *state;
    if (!self) {
        if (!(*state = self = start_exchange(service, connection, path)))
            return MHD_NO;
        return refuse(self, connection, method) ? send_response(self, connection) : MHD_YES;
    }
    MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, add_parameter, self);
    if (is_preflight(service, connection, method))
        self->response.code = MHD_HTTP_NO_CONTENT;
    else if (self->status != PT_OK)
        pt_response_fail(&self->response, MHD_HTTP_BAD_REQUEST, self->error.message);
    else
        search(self);
    return send_response(self, connection);
}

static void on_request_end(void *context, struct MHD_Connection *connection, void **state,
                           enum MHD_RequestTerminationCode reason)
{
    (void)context;
    (void)connection;
    (void)reason;
    exchange *self = *state;
    if (!self)
        return;
    give_client_time(self, self->service->timeout);
    pt_request_free(&self->request);
    pt_buffer_free(&self->response.body);
    free(self);
    *state = NULL;
}

static void on_connection(void *context, struct MHD_Connection *connection, void **watched,
                          enum MHD_ConnectionNotificationCode event)
{
    http_service *service = context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        int fd = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        if (!(*watched = deadlines_add(&service->deadlines, fd, pt_now() + service->timeout)))
            shutdown(fd, SHUT_RDWR);
    } else if (*watched) {
        deadlines_remove(&service->deadlines, *watched);
    }
}

/* Returns the socket, or -1 with errno set. libmicrohttpd could open it too, but would not tell why
 * it failed. */
static int listen_on_loopback(uint16_t *port)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0)
        return -1;
    if (setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(const int){1}, sizeof(int)) != 0 ||
        bind(fd, (struct sockaddr *)&address, size) != 0 || listen(fd, SOMAXCONN) != 0 ||
        getsockname(fd, (struct sockaddr *)&address, &size) != 0) {
        int cause = errno;
        close(fd);
        errno = cause;
        return -1;
    }
    *port = ntohs(address.sin_port);
    return fd;
}

pt_status http_start(http_service *service, pt_error *error)
{
    int fd = listen_on_loopback(&service->port);
    if (fd < 0)
        return pt_fail(error, PT_ERR_IO, "cannot listen on port %u: %s; choose another with --port",
                       service->port, strerror(errno));
    service->deadlines = (deadline_list){.lock = PTHREAD_MUTEX_INITIALIZER};
    /* clang-format off */
    service->daemon = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC, 0, NULL, NULL,
        on_request, service,
        MHD_OPTION_LISTEN_SOCKET, fd,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_MEMORY,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, service,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_end, NULL,
        MHD_OPTION_END);
    /* clang-format on */
    return service->daemon ? PT_OK : pt_fail(error, PT_ERR_IO, "cannot start the HTTP server");
}

void http_stop(http_service *service)
{
    MHD_stop_daemon(service->daemon);
}
