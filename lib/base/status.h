/* Status codes and error messages, which every function that can fail uses. */
#ifndef PT_BASE_STATUS_H
#define PT_BASE_STATUS_H

#include "base/compiler.h"

typedef enum pt_status {
    PT_OK = 0,
    PT_END,           /* no failure: there is nothing more, or no more is wanted */
    PT_ERR_MEMORY,    /* an allocation failed */
    PT_ERR_IO,        /* the system refused a read or a write */
    PT_ERR_CLOSED,    /* the reader of a pipe went away */
    PT_ERR_FORMAT,    /* a file is of another kind, cut short or corrupt */
    PT_ERR_SYNTAX,    /* text cannot be parsed */
    PT_ERR_ILLEGAL,   /* a move or a position is against the rules */
    PT_ERR_AMBIGUOUS, /* text fits more than one move */
    PT_ERR_LIMIT,     /* input is past a documented limit */
    PT_ERR_BUSY,      /* another process holds the database */
    PT_ERR_USAGE      /* the arguments make no sense */
} pt_status;

/* A failure in words for the user: one line, lower case, with no full stop. */
typedef struct pt_error {
    char message[512];
} pt_error;

/* Writes the message into ERROR, which may be NULL. */
void pt_error_set(pt_error *error, const char *format, ...) PT_PRINTF(2, 3);

/* Sets the message and yields STATUS. A macro, so that analysers see the value. */
#define pt_fail(error, status, ...) (pt_error_set((error), __VA_ARGS__), (pt_status)(status))
#define pt_fail_memory(error) pt_fail((error), PT_ERR_MEMORY, "out of memory")

/* Fails with "NAME: cannot ACTION: the system's words for ERRNUM". */
#define pt_fail_system(error, errnum, action, name)                                                \
    (pt_error_set_system((error), (errnum), (action), (name)), (pt_status)PT_ERR_IO)
void pt_error_set_system(pt_error *error, int errnum, const char *action, const char *name);

#endif
