#include "io/converter.h"

#include <errno.h>

#include "base/utf8.h"
#include "io/stream.h"

pt_status pt_converter_open(pt_converter *converter, const char *encoding, const char *input,
                            pt_error *error)
{
    if (*encoding && strcmp(encoding, converter->encoding) == 0)
        return PT_OK;
    pt_converter_close(converter);
    /* To iconv an empty name means the locale's encoding, and a slash starts options. */
    if (*encoding && !strchr(encoding, '/') && strlen(encoding) < sizeof converter->encoding) {
        converter->handle = iconv_open("UTF-8", encoding);
        if ((intptr_t)converter->handle != -1) {
            memcpy(converter->encoding, encoding, strlen(encoding) + 1);
            return PT_OK;
        }
        if (errno != EINVAL)
            return pt_fail_system(error, errno, "convert its encoding", input);
    }
    return pt_fail(error, PT_ERR_USAGE, "%s: unknown encoding '%s'; 'iconv -l' lists the names",
                   input, encoding);
}

int pt_convert(pt_converter *converter, pt_text *bytes, pt_buffer *out)
{
    int errnum = 0;
    do {
        size_t room = 4 * bytes->size + 16;
        char *to = pt_buffer_reserve(out, room);
        if (!to)
            return ENOMEM;
        char *from = pt_unconst(bytes->data);
        size_t left = bytes->size;
        size_t result = iconv(converter->handle, left ? &from : NULL, &left, &to, &room);
        errnum = result == (size_t)-1 ? errno : 0;
        *bytes = pt_text_after(*bytes, bytes->size - left);
        pt_buffer_commit(out, to);
    } while (errnum == E2BIG);
    return errnum;
}

void pt_convert_unless_utf8(pt_converter *converter, pt_text text, pt_buffer *out)
{
    if (pt_utf8_valid(text)) {
        pt_buffer_add_text(out, text);
        return;
    }
    while (text.size && pt_convert(converter, &text, out) != 0 && !out->failed) {
        pt_utf8_add(out, PT_UTF8_REPLACEMENT);
        text = pt_text_after(text, PT_MIN(text.size, (size_t)1));
    }
    (void)pt_convert(converter, &text, out);
}

void pt_converter_close(pt_converter *converter)
{
    if (*converter->encoding)
        iconv_close(converter->handle);
    *converter->encoding = '\0';
}
