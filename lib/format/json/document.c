#include "format/json/document.h"

#include <stdlib.h>
#include <yajl/yajl_parse.h>

#include "base/utf8.h"
#include "io/dynamic_library.h"

#define YAJL_FUNCTIONS(F)                                                                          \
    F(yajl_alloc)                                                                                  \
    F(yajl_config)                                                                                 \
    F(yajl_parse) F(yajl_get_bytes_consumed) F(yajl_get_error) F(yajl_free_error) F(yajl_free)

typedef struct yajl_api {
    YAJL_FUNCTIONS(PT_DYNAMIC_POINTER)
} yajl_api;

enum {
    /* This is more than partie writes in PT_MAX_GAME_SIZE, and bounds the memory for a game. */
    MAX_VALUES = 2000000
};

struct pt_json_parser {
    yajl_api api;
    pt_status load_status;
    pt_error load_error;
    yajl_handle handle; /* it is kept from game to game, until one has an error */

    pt_game *game;
    pt_json_value *values;
    size_t count, capacity;
    size_t open;  /* the index of the innermost array or object that is not closed */
    pt_text name; /* of the next value */
    bool is_complete;
};

static pt_text parser_place(const pt_json_parser *parser)
{
    pt_text text = parser->game->text;
    size_t offset = parser->api.yajl_get_bytes_consumed(parser->handle);
    offset = PT_MIN(offset - (offset > 0), text.size);
    while (offset && (text.data[offset] & 0xc0) == 0x80)
        offset--;
    return (pt_text){text.data + offset, 0};
}

static bool grow_values(pt_json_parser *parser)
{
    if (parser->count < MAX_VALUES)
        parser->game->failed |= !PT_RESERVE(parser->values, parser->capacity, parser->count + 1);
    else
        pt_game_report(parser->game, PT_GAME_TOO_LARGE, parser_place(parser),
                       "the game has more than %d JSON values", MAX_VALUES);
    return !parser->game->failed && !parser->game->broken;
}

/* Like all callbacks of yajl, it returns 0 to stop the parsing. */
static inline int add_value(pt_json_parser *parser, pt_json_type type, pt_text text)
{
    size_t index = parser->count;
    if (PT_UNLIKELY(index == parser->capacity || index == MAX_VALUES) && !grow_values(parser))
        return 0;
    parser->values[parser->count++] =
        (pt_json_value){parser->name, text, type, 1, (uint32_t)(index - parser->open)};
    parser->name.size = 0;
    return 1;
}

/* yajl decodes a string with escapes into a buffer that it reuses, so that string is copied. */
static inline bool keep_string(pt_json_parser *parser, pt_text *string)
{
    pt_game *game = parser->game;
    if (PT_LIKELY((uintptr_t)string->data - (uintptr_t)game->text.data < game->text.size))
        return true;
    if (!pt_utf8_valid(*string))
        pt_game_report(game, PT_DAMAGED_GAME, parser_place(parser),
                       "this string has a \\u escape that is no character");
    *string = pt_game_copy_text(game, *string);
    return !game->broken;
}

static int on_null(void *parser)
{
    return add_value(parser, PT_JSON_NULL, PT_TEXT(""));
}

static int on_boolean(void *parser, int value)
{
    return add_value(parser, PT_JSON_BOOLEAN, value ? PT_TEXT("true") : PT_TEXT("false"));
}

static int on_number(void *parser, const char *digits, size_t size)
{
    return add_value(parser, PT_JSON_NUMBER, (pt_text){digits, size});
}

static int on_string(void *parser, const unsigned char *bytes, size_t size)
{
    pt_text text = {(const char *)bytes, size};
    return keep_string(parser, &text) && add_value(parser, PT_JSON_STRING, text);
}

static int on_name(void *context, const unsigned char *bytes, size_t size)
{
    pt_json_parser *parser = context;
    parser->name = (pt_text){(const char *)bytes, size};
    return keep_string(parser, &parser->name);
}

static int open_container(pt_json_parser *parser, pt_json_type type)
{
    if (!add_value(parser, type, PT_TEXT("")))
        return 0;
    parser->open = parser->count - 1;
    return 1;
}

static int on_object(void *parser)
{
    return open_container(parser, PT_JSON_OBJECT);
}

static int on_array(void *parser)
{
    return open_container(parser, PT_JSON_ARRAY);
}

static int on_close(void *context)
{
    pt_json_parser *parser = context;
    pt_json_value *container = &parser->values[parser->open];
    container->size = (uint32_t)(parser->count - parser->open);
    parser->open -= container->to_parent;
    if (container->to_parent)
        return 1;
    parser->is_complete =
        parser->api.yajl_get_bytes_consumed(parser->handle) == parser->game->text.size;
    if (!parser->is_complete)
        pt_game_report(parser->game, PT_DAMAGED_GAME, parser_place(parser),
                       "this } ends the game's JSON object, but more of the game follows");
    return parser->is_complete;
}

static bool start_yajl(pt_json_parser *parser)
{
    static const yajl_callbacks callbacks = {
        .yajl_null = on_null,
        .yajl_boolean = on_boolean,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_name,
        .yajl_end_map = on_close,
        .yajl_start_array = on_array,
        .yajl_end_array = on_close,
    };
    parser->handle = parser->api.yajl_alloc(&callbacks, NULL, parser);
    /* The input layer has already made the text valid UTF-8. */
    return parser->handle &&
           parser->api.yajl_config(parser->handle, yajl_dont_validate_strings, 1) &&
           parser->api.yajl_config(parser->handle, yajl_allow_multiple_values, 1);
}

static void stop_yajl(pt_json_parser *parser)
{
    if (parser->handle)
        parser->api.yajl_free(parser->handle);
    parser->handle = NULL;
}

pt_json_parser *pt_json_parser_new(void)
{
    pt_json_parser *parser = calloc(1, sizeof *parser);
    if (parser)
        parser->load_status = pt_dynamic_load("libyajl.so.2", YAJL_FUNCTIONS(PT_DYNAMIC_NAME),
                                              &parser->api, "JSON", &parser->load_error);
    return parser;
}

void pt_json_parser_free(pt_json_parser *parser)
{
    if (!parser)
        return;
    stop_yajl(parser);
    free(parser->values);
    free(parser);
}

static void report_syntax_error(pt_json_parser *parser)
{
    unsigned char *message = parser->api.yajl_get_error(parser->handle, 0, NULL, 0);
    pt_text reason = pt_text_trim(pt_text_of(message ? (const char *)message : ""));
    if (!pt_text_take(&reason, "parse error: "))
        pt_text_take(&reason, "lexical error: ");
    reason.size -= pt_text_ends(reason, ".");
    pt_game_report(parser->game, PT_DAMAGED_GAME, parser_place(parser),
                   "the JSON of the game is damaged: %.*s", PT_TEXT_ARG(reason));
    parser->api.yajl_free_error(parser->handle, message);
}

const pt_json_value *pt_json_parse(pt_json_parser *parser, pt_game *game)
{
    pt_text text = game->text;
    if (parser->load_status != PT_OK || !pt_text_starts(text, "{")) {
        pt_game_report(game, PT_DAMAGED_GAME, (pt_text){text.data, 0}, "%s",
                       parser->load_status != PT_OK
                           ? parser->load_error.message
                           : "the start of the game's JSON object is missing");
        return NULL;
    }
    if (!parser->handle && !start_yajl(parser)) {
        game->failed = true;
        return NULL;
    }
    parser->game = game;
    parser->count = parser->open = 0;
    parser->name = PT_TEXT("");
    parser->is_complete = false;
    yajl_status status =
        parser->api.yajl_parse(parser->handle, (const unsigned char *)text.data, text.size);
    if (parser->is_complete)
        return parser->values;
    if (status == yajl_status_error)
        report_syntax_error(parser);
    else if (status == yajl_status_ok)
        pt_game_report(game, PT_TRUNCATED, (pt_text){text.data + text.size, 0},
                       "the JSON of the game is cut short");
    stop_yajl(parser);
    return NULL;
}

/* VALUE if it has a name, or else the nearest member that contains it. */
static const pt_json_value *nearest_member(const pt_json_value *value)
{
    while (!value->name.size && value->to_parent)
        value = pt_json_parent(value);
    return value;
}

pt_text pt_json_place(const pt_reader *reader, const pt_json_value *value)
{
    return pt_reader_place(reader, nearest_member(value)->name);
}

static void report_type(pt_reader *reader, const pt_json_value *value, const char *wanted)
{
    /* A long array would otherwise give an error for each of its values. */
    if (reader->game.broken)
        return;
    const pt_json_value *named = nearest_member(value);
    pt_game_report(&reader->game, PT_DAMAGED_GAME, pt_json_place(reader, named),
                   "%s\"%.*s\" must be %s", named == value ? "" : "a value in ",
                   PT_TEXT_ARG(pt_excerpt(named->name)), wanted);
}

const pt_json_value *pt_json_expect(pt_reader *reader, const pt_json_value *value,
                                    pt_json_type type)
{
    static const char *const names[] = {"null",     "true or false", "a number",
                                        "a string", "an array",      "an object"};
    if (!value || value->type == type)
        return value;
    report_type(reader, value, names[type]);
    return NULL;
}

bool pt_json_integer(pt_reader *reader, const pt_json_value *value, int64_t *number)
{
    if (!value)
        return false;
    pt_text digits = value->text;
    bool is_negative = pt_text_take(&digits, "-");
    digits.size -= pt_text_ends(digits, ".0") ? 2 : 0;
    uint64_t size = 0;
    if (!pt_text_to_unsigned(digits, &size) || size > INT64_MAX) {
        report_type(reader, value, "a whole number");
        return false;
    }
    *number = is_negative ? -(int64_t)size : (int64_t)size;
    return true;
}
