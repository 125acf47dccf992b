/* Disconnects clients that are too slow. libmicrohttpd's own timeout starts again with each byte,
 * so a client that sends one byte a second could keep its connection and its thread for hours. */
#ifndef SERVE_DEADLINES_H
#define SERVE_DEADLINES_H

#include <pthread.h>

typedef struct watched_socket {
    struct watched_socket *next;
    int fd;
    double deadline; /* a time of pt_now */
} watched_socket;

/* Threads share it. */
typedef struct deadline_list {
    pthread_mutex_t lock;
    watched_socket *sockets;
} deadline_list;

/* Starts to watch the socket FD. Returns NULL if memory ran out. */
watched_socket *deadlines_add(deadline_list *list, int fd, double deadline);

void deadlines_move(deadline_list *list, watched_socket *watched, double deadline);

/* Frees WATCHED. Call it before the socket is closed. */
void deadlines_remove(deadline_list *list, watched_socket *watched);

/* Shuts down each socket whose deadline has passed. Its thread then sees the end, and closes it. */
void deadlines_enforce(deadline_list *list);

#endif
