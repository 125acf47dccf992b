/* Loads a shared library when it is first needed.
 *
 * Start-up is most of the time of a query. Linking a large library that few runs use, such as
 * libarchive with libxml2 and ICU, would more than double it. */
#ifndef PT_IO_DYNAMIC_LIBRARY_H
#define PT_IO_DYNAMIC_LIBRARY_H

#include <stddef.h>

#include "base/status.h"

/* A module lists the functions that it calls in a macro, and gets a struct of pointers to them:
 *
 *     #define FUNCTIONS(F) F(foo_open) F(foo_close)
 *     typedef struct foo_api { FUNCTIONS(PT_DYNAMIC_POINTER) } foo_api;
 *
 *     foo_api api;
 *     status = pt_dynamic_load("libfoo.so.1", FUNCTIONS(PT_DYNAMIC_NAME), &api, name, error);
 *     api.foo_open(...);
 */
#define PT_DYNAMIC_POINTER(function) __typeof__(function) *(function);
#define PT_DYNAMIC_NAME(function) #function "\0"

/* Loads LIBRARY, which then stays loaded, and fills the struct at POINTERS. Each of the FUNCTIONS
 * is ended by a NUL, and an empty name ends the list. Fails with PT_ERR_IO and a message that
 * starts with INPUT, the name of the file that needs the library. */
pt_status pt_dynamic_load(const char *library, const char *functions, void *pointers,
                          const char *input, pt_error *error);

#endif
