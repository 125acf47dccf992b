/* Encodes and decodes the tags of a stored game. A value that has its own column, such as White, is
 * stored only there. The blob "tags" has three parts, so that games can share the first two in the
 * dictionary: the list of tags with the values that seldom differ, the names of the opening, and
 * the game's own values. In formats 1 and 2 the blob is only a list, with all values in it. */
#include "base/utf8.h"
#include "db/game_row.h"
#include "game/result.h"

/* Where a row stores the value of a tag. */
typedef enum storage {
    IN_BLOB,    /* among the game's own values */
    IN_LIST,    /* in the list, if it is short */
    IN_OPENING, /* among the names of the opening */
    IN_TEXT,    /* this and the next two are columns */
    IN_NUMBER,
    IN_RESULT
} storage;

typedef struct known_tag {
    pt_text name;
    storage storage;
    unsigned column;
} known_tag;

/* Databases store indexes into this table, so never reorder it or remove an entry. */
static const known_tag known[] = {
    {PT_TEXT_INIT(""), IN_BLOB, 0}, /* any other tag; its name is stored as text */
    {PT_TEXT_INIT("Event"), IN_TEXT, PT_ROW_EVENT},
    {PT_TEXT_INIT("Site"), IN_TEXT, PT_ROW_SITE},
    {PT_TEXT_INIT("Date"), IN_TEXT, PT_ROW_DATE},
    {PT_TEXT_INIT("Round"), IN_TEXT, PT_ROW_ROUND},
    {PT_TEXT_INIT("White"), IN_TEXT, PT_ROW_WHITE},
    {PT_TEXT_INIT("Black"), IN_TEXT, PT_ROW_BLACK},
    {PT_TEXT_INIT("Result"), IN_RESULT, 0},
    {PT_TEXT_INIT("WhiteElo"), IN_NUMBER, PT_ROW_WHITE_ELO},
    {PT_TEXT_INIT("BlackElo"), IN_NUMBER, PT_ROW_BLACK_ELO},
    {PT_TEXT_INIT("ECO"), IN_TEXT, PT_ROW_ECO},
    {PT_TEXT_INIT("Opening"), IN_OPENING, 0},
    {PT_TEXT_INIT("Variation"), IN_OPENING, 0},
    {PT_TEXT_INIT("TimeControl"), IN_LIST, 0},
    {PT_TEXT_INIT("Termination"), IN_LIST, 0},
    {PT_TEXT_INIT("UTCDate"), IN_BLOB, 0},
    {PT_TEXT_INIT("UTCTime"), IN_BLOB, 0},
    {PT_TEXT_INIT("WhiteRatingDiff"), IN_BLOB, 0},
    {PT_TEXT_INIT("BlackRatingDiff"), IN_BLOB, 0},
    {PT_TEXT_INIT("WhiteTitle"), IN_LIST, 0},
    {PT_TEXT_INIT("BlackTitle"), IN_LIST, 0},
    {PT_TEXT_INIT("WhiteFideId"), IN_BLOB, 0},
    {PT_TEXT_INIT("BlackFideId"), IN_BLOB, 0},
    {PT_TEXT_INIT("WhiteTeam"), IN_BLOB, 0},
    {PT_TEXT_INIT("BlackTeam"), IN_BLOB, 0},
    {PT_TEXT_INIT("EventDate"), IN_BLOB, 0},
    {PT_TEXT_INIT("PlyCount"), IN_BLOB, 0},
    {PT_TEXT_INIT("Annotator"), IN_LIST, 0},
    {PT_TEXT_INIT("Variant"), IN_LIST, 0},
    {PT_TEXT_INIT("SetUp"), IN_LIST, 0},
    {PT_TEXT_INIT("FEN"), IN_BLOB, 0},
    {PT_TEXT_INIT("ECOUrl"), IN_OPENING, 0},
};

/* How a value is stored that is not in the list. The list has a pattern for it: for DIGITS the
 * value with a 0 for each digit, and otherwise the start of the value. */
typedef enum value_form {
    FORM_TEXT,
    FORM_OPENING,
    FORM_NUMBER, /* digits without a leading 0 */
    FORM_SIGNED, /* the same after + or -; stored as twice the number, plus 1 for - */
    FORM_DIGITS, /* a date or a time; all its digits are stored as one number */
    VALUE_FORMS
} value_form;

enum {
    TAGS_MARKER = 0xff, /* the first byte of a blob of three parts */

    /* An entry of the list starts with twice the index in the table, plus one of these. */
    HAS_VALUE = 1,
    HAS_PATTERN = 0x80,

    DIGITS_SIZE = 20,
    MAX_DIGITS = 18,
    MAX_LISTED_SIZE = 20,
    MAX_PATTERN_SIZE = 64
};

/* Returns the index of NAME in the table, or 0. Tags mostly come in the table's order, so the
 * search starts after LAST, the index of the previous tag. */
static size_t find_known_tag(pt_text name, size_t last)
{
    for (size_t i = 0; i < PT_COUNT(known); i++) {
        last = last + 1 < PT_COUNT(known) ? last + 1 : 0;
        if (pt_text_equal(name, known[last].name))
            return last;
    }
    return 0;
}

/* Returns the value of TAG as its column gives it. A number is formatted into DIGITS. */
static pt_text column_value(const pt_row *row, const known_tag *tag, char digits[DIGITS_SIZE])
{
    switch (tag->storage) {
    case IN_TEXT:
        return row->texts[tag->column];
    case IN_NUMBER:
        return pt_text_between(digits, pt_write_unsigned(digits, row->numbers[tag->column]));
    case IN_RESULT:
        return pt_text_of(pt_result_text((pt_result)row->numbers[PT_ROW_RESULT]));
    default:
        return PT_TEXT("");
    }
}

/* Parses digits that pt_write_unsigned gives back as they are. */
static bool is_plain_number(pt_text text, uint64_t *number)
{
    return text.size && text.size <= MAX_DIGITS && pt_is_digit(text.data[0]) &&
           (text.data[0] != '0' || text.size == 1) && pt_text_to_unsigned(text, number);
}

/* Whether VALUE is like a date or a time: it starts with a digit, and is mostly digits. */
static bool split_digits(pt_text value, char pattern[MAX_PATTERN_SIZE], uint64_t *number)
{
    if (value.size < 5 || value.size > MAX_PATTERN_SIZE || !pt_is_digit(value.data[0]))
        return false;
    size_t digits = 0;
    *number = 0;
    for (size_t i = 0; i < value.size; i++) {
        pattern[i] = value.data[i];
        if (pt_is_digit(value.data[i]) && digits < MAX_DIGITS) {
            *number = *number * 10 + (uint64_t)(value.data[i] - '0');
            pattern[i] = '0';
            digits++;
        }
    }
    return 2 * digits > value.size;
}

/* Returns the size of a URL up to its last slash, or 0 for other text. */
static size_t url_prefix_size(pt_text value)
{
    if (!pt_text_starts(value, "http"))
        return 0;
    size_t size = value.size;
    while (size && value.data[size - 1] != '/')
        size--;
    return size;
}

/* The ends of the three parts while they are written. */
typedef struct tag_parts {
    char *list, *opening, *own;
} tag_parts;

/* TEXT may overlap its new place, if it lies after it. */
static char *write_counted(char *to, pt_text text)
{
    to = pt_write_varint(to, text.size);
    if (text.size)
        memmove(to, text.data, text.size);
    return to + text.size;
}

static void add_pattern(tag_parts *parts, value_form form, pt_text pattern)
{
    *parts->list = (char)form;
    parts->list = write_counted(parts->list + 1, pattern);
}

static void add_value(tag_parts *parts, const known_tag *kind, pt_text value)
{
    pt_text prefix = {value.data, url_prefix_size(value)};
    pt_text rest = pt_text_after(value, prefix.size);
    char pattern[MAX_PATTERN_SIZE];
    uint64_t number = 0;
    if (kind->storage == IN_OPENING) {
        add_pattern(parts, FORM_OPENING, prefix);
        parts->opening = write_counted(parts->opening, rest);
        return;
    }
    if (is_plain_number(rest, &number)) {
        add_pattern(parts, FORM_NUMBER, prefix);
    } else if ((pt_text_starts(value, "+") || pt_text_starts(value, "-")) &&
               is_plain_number(pt_text_after(value, 1), &number)) {
        add_pattern(parts, FORM_SIGNED, prefix);
        number = 2 * number + (value.data[0] == '-');
    } else if (split_digits(value, pattern, &number)) {
        add_pattern(parts, FORM_DIGITS, (pt_text){pattern, value.size});
    } else {
        add_pattern(parts, FORM_TEXT, prefix);
        parts->own = write_counted(parts->own, rest);
        return;
    }
    parts->own = pt_write_varint(parts->own, number);
}

/* The view "games" looks for an irregular result in the blob, so that is always in the list, where
 * the byte before it tells its tag. */
static bool belongs_in_list(const known_tag *kind, pt_text value)
{
    if (value.size <= 1)
        return value.size == 0 || !pt_is_digit(value.data[0]);
    return kind->storage == IN_RESULT ||
           (kind->storage == IN_LIST && value.size <= MAX_LISTED_SIZE) ||
           pt_text_is(value, "0-0") || pt_text_is(value, "0-1/2") || pt_text_is(value, "1/2-0");
}

static void add_tag(tag_parts *parts, pt_row *row, const pt_tag *tag, size_t index)
{
    const known_tag *kind = &known[index];
    char digits[DIGITS_SIZE];
    unsigned flag = 0;
    if (kind->storage == IN_TEXT)
        row->texts[kind->column] = tag->value;
    else if (!pt_text_equal(tag->value, column_value(row, kind, digits)))
        flag = belongs_in_list(kind, tag->value) ? HAS_VALUE : HAS_PATTERN;
    *parts->list++ = (char)(2 * index + flag);
    if (index == 0)
        parts->list = write_counted(parts->list, tag->name);
    if (flag == HAS_VALUE)
        parts->list = write_counted(parts->list, tag->value);
    else if (flag == HAS_PATTERN)
        add_value(parts, kind, tag->value);
}

/* Each part is written into room of its own, and then they are moved together. */
void pt_row_write_tags(pt_buffer *out, pt_row *row, const pt_game *game)
{
    const size_t gap = 1 + PT_VARINT_MAX; /* before a part, for the marker and its size */
    size_t room = gap;
    for (size_t i = 0; i < game->tag_count; i++)
        room += game->tags[i].name.size + game->tags[i].value.size + 2 * gap;
    char *to = pt_buffer_reserve(out, 3 * room);
    if (!to)
        return;
    const tag_parts starts = {to + gap, to + room + gap, to + 2 * room + gap};
    tag_parts ends = starts;
    for (size_t i = 0, index = 0; i < game->tag_count; i++) {
        index = find_known_tag(game->tags[i].name, index);
        add_tag(&ends, row, &game->tags[i], index);
    }
    *to = (char)TAGS_MARKER;
    to = write_counted(to + 1, pt_text_between(starts.list, ends.list));
    size_t own_size = (size_t)(ends.own - starts.own);
    if (ends.opening > starts.opening || own_size) {
        to = write_counted(to, pt_text_between(starts.opening, ends.opening));
        to = (char *)memmove(to, starts.own, own_size) + own_size;
    }
    pt_buffer_commit(out, to);
}

bool pt_row_has_old_tags(const pt_row *row)
{
    pt_text blob = row->texts[PT_ROW_TAGS];
    return blob.size && (uint8_t)blob.data[0] != TAGS_MARKER;
}

void pt_row_shared_tags(const pt_row *row, pt_text shared[2])
{
    pt_cursor bytes = pt_cursor_of(row->texts[PT_ROW_TAGS]);
    const char *start = bytes.rest.data;
    if (pt_cursor_byte(&bytes) != TAGS_MARKER)
        pt_cursor_fail(&bytes);
    for (size_t i = 0; i < 2; i++, start = bytes.rest.data) {
        pt_cursor_prefixed(&bytes);
        shared[i] = bytes.failed ? PT_TEXT("") : pt_text_between(start, bytes.rest.data);
    }
}

typedef struct tag_reader {
    const pt_row *row;
    pt_game *game;
    pt_cursor list, opening, own;
} tag_reader;

/* Returns START followed by END. The result is in the game's arena. */
static pt_text join(pt_game *game, pt_text start, pt_text end)
{
    char *whole = pt_arena_alloc_aligned(&game->arena, start.size + end.size, 1);
    if (!whole)
        return PT_TEXT(""); /* the arena has recorded that memory ran out */
    memcpy(whole, start.data, start.size);
    memcpy(whole + start.size, end.data, end.size);
    return (pt_text){whole, start.size + end.size};
}

/* Puts the digits of NUMBER in place of the first MAX_DIGITS zeros of PATTERN. */
static pt_text fill_digits(tag_reader *r, pt_text pattern, uint64_t number)
{
    char value[MAX_PATTERN_SIZE];
    uint8_t places[MAX_DIGITS];
    size_t count = 0;
    size_t size = PT_MIN(pattern.size, MAX_PATTERN_SIZE);
    for (size_t i = 0; i < size; i++)
        if ((value[i] = pattern.data[i]) == '0' && count < MAX_DIGITS)
            places[count++] = (uint8_t)i;
    for (; count; number /= 10)
        value[places[--count]] = (char)('0' + number % 10);
    if (number || size < pattern.size)
        pt_cursor_fail(&r->own);
    return pt_game_copy_text(r->game, (pt_text){value, size});
}

static pt_text read_patterned_value(tag_reader *r)
{
    unsigned form = pt_cursor_byte(&r->list);
    pt_text pattern = pt_cursor_prefixed(&r->list);
    if (form >= VALUE_FORMS)
        pt_cursor_fail(&r->list);
    if (form == FORM_TEXT || form == FORM_OPENING) {
        pt_text rest = pt_cursor_prefixed(form == FORM_TEXT ? &r->own : &r->opening);
        return pattern.size ? join(r->game, pattern, rest) : rest;
    }
    uint64_t number = pt_cursor_varint(&r->own);
    if (form == FORM_DIGITS)
        return fill_digits(r, pattern, number);
    if (form == FORM_SIGNED) {
        pattern = number % 2 ? PT_TEXT("-") : PT_TEXT("+");
        number /= 2;
    }
    char digits[DIGITS_SIZE];
    return join(r->game, pattern, pt_text_between(digits, pt_write_unsigned(digits, number)));
}

static bool read_tag(tag_reader *r, pt_tag *tag)
{
    unsigned code = pt_cursor_byte(&r->list);
    size_t index = code % HAS_PATTERN / 2;
    if (index >= PT_COUNT(known))
        return false;
    const known_tag *kind = &known[index];
    tag->name = index ? kind->name : pt_cursor_prefixed(&r->list);
    char digits[DIGITS_SIZE];
    if (code & (HAS_VALUE | HAS_PATTERN))
        tag->value = code & HAS_VALUE ? pt_cursor_prefixed(&r->list) : read_patterned_value(r);
    else if ((tag->value = column_value(r->row, kind, digits)).data == digits)
        tag->value = pt_game_copy_text(r->game, tag->value);
    return !r->list.failed && tag->name.size && (index || pt_utf8_valid(tag->name)) &&
           pt_utf8_valid(tag->value);
}

bool pt_row_read_tags(const pt_row *row, pt_game *game)
{
    enum {
        MAX_STORED_TAGS = PT_MAX_TAGS + 8 /* --start and --variant add a few */
    };
    if (!pt_row_is_plausible(row))
        return false;
    game->result = (pt_result)row->numbers[PT_ROW_RESULT];
    pt_text blob = row->texts[PT_ROW_TAGS];
    tag_reader r = {.row = row, .game = game, .list = pt_cursor_of(blob)};
    if (blob.size && !pt_row_has_old_tags(row)) {
        r.own = pt_cursor_of(pt_text_after(blob, 1));
        r.list = pt_cursor_of(pt_cursor_prefixed(&r.own));
        if (r.own.rest.size)
            r.opening = pt_cursor_of(pt_cursor_prefixed(&r.own));
    }
    while (r.list.rest.size) {
        if (!PT_RESERVE(game->tags, game->tag_capacity, game->tag_count + 1)) {
            game->failed = true;
            return true;
        }
        if (game->tag_count == MAX_STORED_TAGS || !read_tag(&r, &game->tags[game->tag_count]))
            return false;
        game->tag_count++;
    }
    return pt_cursor_done(&r.opening) && pt_cursor_done(&r.own);
}
