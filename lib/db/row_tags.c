/* Encodes and decodes the tags of a stored game. The blob "tags" lists all tags in their order,
 * with one byte for a well-known name. A value that has its own column, such as White, is stored
 * only there. */
#include "base/utf8.h"
#include "db/game_row.h"
#include "game/result.h"

/* Where a row stores the value of a tag: in the blob, or in a column of this type. */
typedef enum storage {
    IN_BLOB,
    IN_TEXT,
    IN_NUMBER,
    IN_RESULT
} storage;

typedef struct known_tag {
    pt_text name;
    storage storage;
    unsigned column;
} known_tag;

/* clang-format off */
#define NAME(literal) {literal, sizeof(literal) - 1}
/* clang-format on */

/* Databases store indexes into this table, so never reorder it or remove an entry. */
static const known_tag known[] = {
    {NAME(""), IN_BLOB, 0}, /* any other tag; its name is stored as text */
    {NAME("Event"), IN_TEXT, PT_ROW_EVENT},
    {NAME("Site"), IN_TEXT, PT_ROW_SITE},
    {NAME("Date"), IN_TEXT, PT_ROW_DATE},
    {NAME("Round"), IN_TEXT, PT_ROW_ROUND},
    {NAME("White"), IN_TEXT, PT_ROW_WHITE},
    {NAME("Black"), IN_TEXT, PT_ROW_BLACK},
    {NAME("Result"), IN_RESULT, 0},
    {NAME("WhiteElo"), IN_NUMBER, PT_ROW_WHITE_ELO},
    {NAME("BlackElo"), IN_NUMBER, PT_ROW_BLACK_ELO},
    {NAME("ECO"), IN_TEXT, PT_ROW_ECO},
    {NAME("Opening"), IN_BLOB, 0},
    {NAME("Variation"), IN_BLOB, 0},
    {NAME("TimeControl"), IN_BLOB, 0},
    {NAME("Termination"), IN_BLOB, 0},
    {NAME("UTCDate"), IN_BLOB, 0},
    {NAME("UTCTime"), IN_BLOB, 0},
    {NAME("WhiteRatingDiff"), IN_BLOB, 0},
    {NAME("BlackRatingDiff"), IN_BLOB, 0},
    {NAME("WhiteTitle"), IN_BLOB, 0},
    {NAME("BlackTitle"), IN_BLOB, 0},
    {NAME("WhiteFideId"), IN_BLOB, 0},
    {NAME("BlackFideId"), IN_BLOB, 0},
    {NAME("WhiteTeam"), IN_BLOB, 0},
    {NAME("BlackTeam"), IN_BLOB, 0},
    {NAME("EventDate"), IN_BLOB, 0},
    {NAME("PlyCount"), IN_BLOB, 0},
    {NAME("Annotator"), IN_BLOB, 0},
    {NAME("Variant"), IN_BLOB, 0},
    {NAME("SetUp"), IN_BLOB, 0},
    {NAME("FEN"), IN_BLOB, 0},
};

enum {
    DIGITS_SIZE = 20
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

void pt_row_write_tags(pt_buffer *out, pt_row *row, const pt_game *game)
{
    size_t index = 0;
    for (size_t i = 0; i < game->tag_count; i++) {
        const pt_tag *tag = &game->tags[i];
        index = find_known_tag(tag->name, index);
        char digits[DIGITS_SIZE];
        bool has_own_value = false;
        if (known[index].storage == IN_TEXT)
            row->texts[known[index].column] = tag->value;
        else
            has_own_value = !pt_text_equal(tag->value, column_value(row, &known[index], digits));
        pt_buffer_add_char(out, (char)(2 * index + has_own_value));
        if (index == 0)
            pt_buffer_add_prefixed(out, tag->name);
        if (has_own_value)
            pt_buffer_add_prefixed(out, tag->value);
    }
}

static bool read_tag(const pt_row *row, pt_cursor *bytes, pt_game *game, pt_tag *tag)
{
    unsigned code = pt_cursor_byte(bytes);
    if (code / 2 >= PT_COUNT(known))
        return false;
    const known_tag *kind = &known[code / 2];
    tag->name = code / 2 ? kind->name : pt_cursor_prefixed(bytes);
    char digits[DIGITS_SIZE];
    tag->value = code % 2 ? pt_cursor_prefixed(bytes) : column_value(row, kind, digits);
    if (tag->value.data == digits)
        tag->value = pt_game_copy_text(game, tag->value);
    return !bytes->failed && tag->name.size && (code / 2 || pt_utf8_valid(tag->name)) &&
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
    for (pt_cursor bytes = pt_cursor_of(row->texts[PT_ROW_TAGS]); bytes.rest.size;) {
        if (!PT_RESERVE(game->tags, game->tag_capacity, game->tag_count + 1)) {
            game->failed = true;
            break;
        }
        if (game->tag_count == MAX_STORED_TAGS ||
            !read_tag(row, &bytes, game, &game->tags[game->tag_count]))
            return false;
        game->tag_count++;
    }
    return true;
}
