#include "io/dynamic_library.h"

#include <dlfcn.h>
#include <string.h>

static pt_status fail_loading(const char *library, const char *input, pt_error *error)
{
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): the C library keeps a message for each thread. */
    const char *reason = dlerror();
    return pt_fail(error, PT_ERR_IO, "%s: it needs the library %s: %s", input, library,
                   reason ? reason : "it cannot be loaded");
}

pt_status pt_dynamic_load(const char *library, const char *functions, void *pointers,
                          const char *input, pt_error *error)
{
    void *handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    if (!handle)
        return fail_loading(library, input, error);
    pt_status status = PT_OK;
    char *slot = pointers;
    for (const char *name = functions; *name && status == PT_OK; name += strlen(name) + 1) {
        void *address = dlsym(handle, name);
        if (!address)
            status = fail_loading(library, input, error);
        memcpy(slot, &address, sizeof address);
        slot += sizeof address;
    }
    (void)dlclose(handle);
    return status;
}
