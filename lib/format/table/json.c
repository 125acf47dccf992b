#include "format/table/json.h"

#include "base/escape.h"

static void separate(pt_json *json)
{
    if (json->after_value)
        pt_buffer_add_char(json->out, ',');
    json->after_value = false;
}

void pt_json_key(pt_json *json, pt_text key)
{
    separate(json);
    pt_escape_json(json->out, key);
    pt_buffer_add_char(json->out, ':');
}

static void begin_value(pt_json *json, const char *key)
{
    if (key)
        pt_json_key(json, pt_text_of(key));
    else
        separate(json);
}

void pt_json_format(pt_buffer *out, const pt_cell *value)
{
    if (value->kind == PT_CELL_TEXT)
        pt_escape_json(out, value->text);
    else if (value->kind == PT_CELL_MISSING)
        pt_buffer_add_string(out, "null");
    else
        pt_cell_format(out, value);
}

void pt_json_add(pt_json *json, const char *key, pt_cell value)
{
    begin_value(json, key);
    pt_json_format(json->out, &value);
    json->after_value = true;
}

void pt_json_begin_object(pt_json *json, const char *key)
{
    begin_value(json, key);
    pt_buffer_add_char(json->out, '{');
}

void pt_json_end_object(pt_json *json)
{
    pt_buffer_add_char(json->out, '}');
    json->after_value = true;
}

void pt_json_begin_array(pt_json *json, const char *key)
{
    begin_value(json, key);
    pt_buffer_add_char(json->out, '[');
}

void pt_json_end_array(pt_json *json)
{
    pt_buffer_add_char(json->out, ']');
    json->after_value = true;
}

void pt_json_end_line(pt_json *json)
{
    pt_buffer_add_char(json->out, '\n');
    json->after_value = false;
}
