#include "io/list.h"

#include "io/source.h"

pt_status pt_list_load(const char *path, const char *encoding, size_t limit, pt_buffer *text,
                       pt_error *error)
{
    pt_buffer file = {0};
    pt_status status = pt_source_load(path, encoding, limit, &file, error);
    pt_text rest = pt_buffer_text(&file);
    char newline = memchr(rest.data, '\n', rest.size) ? '\n' : '\r';
    for (pt_text line; status == PT_OK && pt_text_split(&rest, newline, &line);) {
        pt_text_take(&line, "\xef\xbb\xbf");
        pt_buffer_add_text(text, line);
        pt_buffer_add_char(text, '\n');
    }
    pt_buffer_free(&file);
    return status == PT_OK && text->failed ? pt_fail_memory(error) : status;
}
