#include "io/field_decoder.h"

#include "io/line_script.h"

pt_status pt_field_decoder_open(pt_field_decoder *decoder, const char *encoding, const char *input,
                                pt_error *error)
{
    pt_status status =
        pt_converter_open(&decoder->latin, encoding ? encoding : "Windows-1252", input, error);
    if (status != PT_OK)
        return status;
    return pt_converter_open(&decoder->non_latin, encoding ? encoding : "Windows-1251", input,
                             error);
}

void pt_field_decode(pt_field_decoder *decoder, pt_text field, pt_buffer *out)
{
    pt_line_script script = pt_line_script_of(field);
    if (script == PT_LINE_LATIN || script == PT_LINE_NON_LATIN)
        decoder->after_non_latin = script == PT_LINE_NON_LATIN;
    if (script == PT_LINE_UTF8)
        pt_buffer_add_text(out, field);
    else
        pt_convert_unless_utf8(decoder->after_non_latin ? &decoder->non_latin : &decoder->latin,
                               field, out);
}

void pt_field_decoder_close(pt_field_decoder *decoder)
{
    pt_converter_close(&decoder->latin);
    pt_converter_close(&decoder->non_latin);
}
