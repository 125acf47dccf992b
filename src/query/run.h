/* The whole of partie-query as one function. A small query is mostly the start of its programs, so
 * a front command that is linked statically has this function inside it. */
#ifndef QUERY_RUN_H
#define QUERY_RUN_H

#include <stdbool.h>

enum {
    QUERY_NEEDS_LIBRARIES = -1
};

/* Returns the exit status. A program that IS_STATIC cannot load the shared libraries for other
 * files than databases. If the arguments may need those, this does nothing, and returns
 * QUERY_NEEDS_LIBRARIES. */
int query_run(int argc, char **argv, bool is_static);

#endif
