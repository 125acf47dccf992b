#include "base/status.h"

#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void pt_error_set(pt_error *error, const char *format, ...)
{
    if (!error)
        return;
    /* The message is formatted into a copy, because the old message may be one of the arguments. */
    pt_error fresh;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
}

void pt_error_set_system(pt_error *error, int errnum, const char *action, const char *name)
{
    /* strerror is not thread-safe, and strerror_r has two signatures. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        pt_error_set(error, "%s: cannot %s: error %d", name, action, errnum);
        return;
    }
    pt_error_set(error, "%s: cannot %s: %s", name, action, strerror_l(errnum, plain));
    freelocale(plain);
}
