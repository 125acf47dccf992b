/* Writes compact JSON into a buffer, and minds the commas:
 *
 *     pt_json json = {.out = &buffer};
 *     pt_json_begin_object(&json, NULL);
 *     pt_json_add(&json, "games", pt_cell_count(12));
 *     pt_json_begin_array(&json, "moves");
 *     pt_json_add(&json, NULL, pt_cell_string("e4"));
 *     pt_json_end_array(&json);
 *     pt_json_end_object(&json);
 *     pt_json_end_line(&json);
 *
 * KEY names a member of an object. It is NULL at the top, in an array and after pt_json_key. */
#ifndef PT_FORMAT_TABLE_JSON_H
#define PT_FORMAT_TABLE_JSON_H

#include "format/table/cell.h"

typedef struct pt_json {
    pt_buffer *out;
    bool after_value;
} pt_json;

/* For a key that is not a C string, such as a tag's name. */
void pt_json_key(pt_json *json, pt_text key);

/* A missing value is null. */
void pt_json_add(pt_json *json, const char *key, pt_cell value);

void pt_json_begin_object(pt_json *json, const char *key);
void pt_json_end_object(pt_json *json);
void pt_json_begin_array(pt_json *json, const char *key);
void pt_json_end_array(pt_json *json);

/* Ends a line of JSON Lines; another value may follow. */
void pt_json_end_line(pt_json *json);

/* Appends VALUE alone. */
void pt_json_format(pt_buffer *out, const pt_cell *value);

#endif
