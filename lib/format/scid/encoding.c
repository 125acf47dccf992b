#include "format/scid/encoding.h"

static pt_status convert_named(const pt_scid_encoding *encoding, pt_text texts, char separator,
                               pt_buffer *out, pt_error *error)
{
    pt_converter converter = {0};
    const char *end = texts.data + texts.size;
    pt_status status = pt_converter_open(&converter, encoding->name, encoding->file, error);
    for (pt_text text; status == PT_OK && pt_text_split(&texts, separator, &text);) {
        pt_convert_unless_utf8(&converter, text, out);
        if (text.data + text.size < end)
            pt_buffer_add_char(out, separator);
    }
    pt_converter_close(&converter);
    return status == PT_OK && out->failed ? pt_fail_memory(error) : status;
}

pt_status pt_scid_convert(pt_scid_encoding *encoding, pt_text texts, char separator, pt_buffer *out,
                          pt_error *error)
{
    error->message[0] = '\0';
    if (encoding->name)
        return convert_named(encoding, texts, separator, out, error);
    pt_code_pages pages = {.input = encoding->file, .non_latin = encoding->non_latin};
    pt_status status = pt_code_pages_decode(&pages, texts, 0, out, error);
    if (status == PT_OK && pages.originals.has_doubt)
        *error = pages.originals.doubt;
    encoding->non_latin = pages.non_latin;
    pt_code_pages_free(&pages);
    return status;
}
