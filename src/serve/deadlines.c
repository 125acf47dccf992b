#include "deadlines.h"

#include <stdlib.h>
#include <sys/socket.h>

#include "base/clock.h"

watched_socket *deadlines_add(deadline_list *list, int fd, double deadline)
{
    watched_socket *watched = malloc(sizeof *watched);
    if (!watched)
        return NULL;
    pthread_mutex_lock(&list->lock);
    *watched = (watched_socket){list->sockets, fd, deadline};
    list->sockets = watched;
    pthread_mutex_unlock(&list->lock);
    return watched;
}

void deadlines_move(deadline_list *list, watched_socket *watched, double deadline)
{
    pthread_mutex_lock(&list->lock);
    watched->deadline = deadline;
    pthread_mutex_unlock(&list->lock);
}

void deadlines_remove(deadline_list *list, watched_socket *watched)
{
    pthread_mutex_lock(&list->lock);
    watched_socket **link = &list->sockets;
    while (*link != watched)
        link = &(*link)->next;
    *link = watched->next;
    pthread_mutex_unlock(&list->lock);
    free(watched);
}

void deadlines_enforce(deadline_list *list)
{
    pthread_mutex_lock(&list->lock);
    double now = pt_now();
    for (const watched_socket *watched = list->sockets; watched; watched = watched->next)
        if (now > watched->deadline)
            shutdown(watched->fd, SHUT_RDWR);
    pthread_mutex_unlock(&list->lock);
}
