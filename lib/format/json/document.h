/* Parses one JSON object into a flat array of values, with the library yajl.
 *
 * yajl reports each value to a callback, so nothing is allocated for a value, and most strings stay
 * where they are in the input. On Lichess's games it takes a sixth of the instructions that jansson
 * takes with an arena. It is loaded on first use, so that no tool starts slower for it. */
#ifndef PT_FORMAT_JSON_DOCUMENT_H
#define PT_FORMAT_JSON_DOCUMENT_H

#include "format/reader.h"

typedef enum pt_json_type {
    PT_JSON_NULL,
    PT_JSON_BOOLEAN,
    PT_JSON_NUMBER,
    PT_JSON_STRING,
    PT_JSON_ARRAY,
    PT_JSON_OBJECT
} pt_json_type;

/* Values are stored in the order of the text, so the contents of an array or object follow it. */
typedef struct pt_json_value {
    pt_text name; /* of a member of an object; otherwise empty */
    pt_text text; /* a decoded string, or a number or boolean as it is written */
    pt_json_type type;
    uint32_t size;      /* the number of values, with this one and all that it contains */
    uint32_t to_parent; /* how many values before this one its array or object is */
} pt_json_value;

/* It holds the values of one game at a time. */
typedef struct pt_json_parser pt_json_parser;

/* Returns NULL if memory ran out. */
pt_json_parser *pt_json_parser_new(void);
void pt_json_parser_free(pt_json_parser *parser);

/* Parses the text of GAME. If that is not one JSON object, it reports an error and returns NULL. */
const pt_json_value *pt_json_parse(pt_json_parser *parser, pt_game *game);

static inline const pt_json_value *pt_json_parent(const pt_json_value *value)
{
    return value - value->to_parent;
}

/* The first value in CONTAINER, which may be NULL; or NULL. */
static inline const pt_json_value *pt_json_first(const pt_json_value *container)
{
    return container && container->size > 1 ? container + 1 : NULL;
}

/* The value after VALUE in its array or object, or NULL. */
static inline const pt_json_value *pt_json_next(const pt_json_value *value)
{
    return value->to_parent + value->size < pt_json_parent(value)->size ? value + value->size
                                                                        : NULL;
}

/* The member NAME of OBJECT, which may be NULL. Returns NULL if it is missing or null. */
PT_HOT_INLINE const pt_json_value *pt_json_find(const pt_json_value *object, const char *name)
{
    if (!object)
        return NULL;
    for (const pt_json_value *at = object + 1; at < object + object->size; at += at->size)
        if (pt_text_is(at->name, name))
            return at->type == PT_JSON_NULL ? NULL : at;
    return NULL;
}

/* Where a message about VALUE should point. */
pt_text pt_json_place(const pt_reader *reader, const pt_json_value *value);

/* Returns VALUE if it is NULL or has this TYPE. Otherwise it reports an error, and returns NULL. */
const pt_json_value *pt_json_expect(pt_reader *reader, const pt_json_value *value,
                                    pt_json_type type);

/* These get a member of OBJECT, and report an error if it has another type. A member that is
 * missing gives NULL, empty text or false. */
PT_HOT_INLINE const pt_json_value *pt_json_get(pt_reader *reader, const pt_json_value *object,
                                               const char *name, pt_json_type type)
{
    const pt_json_value *value = pt_json_find(object, name);
    return !value || value->type == type ? value : pt_json_expect(reader, value, type);
}

PT_HOT_INLINE pt_text pt_json_get_text(pt_reader *reader, const pt_json_value *object,
                                       const char *name, pt_json_type type)
{
    const pt_json_value *value = pt_json_get(reader, object, name, type);
    return value ? value->text : PT_TEXT("");
}

PT_HOT_INLINE pt_text pt_json_get_string(pt_reader *reader, const pt_json_value *object,
                                         const char *name)
{
    return pt_json_get_text(reader, object, name, PT_JSON_STRING);
}

PT_HOT_INLINE bool pt_json_get_flag(pt_reader *reader, const pt_json_value *object,
                                    const char *name)
{
    return pt_text_is(pt_json_get_text(reader, object, name, PT_JSON_BOOLEAN), "true");
}

/* Reads VALUE as a whole number, which may be written as 1500.0. Returns false if VALUE is NULL,
 * and also, with an error, if it is no such number. */
bool pt_json_integer(pt_reader *reader, const pt_json_value *value, int64_t *number);

#endif
