#include "format/table/fen_row.h"

#include "format/table/csv.h"
#include "notation/fen.h"

enum {
    EPD_FIELDS = 4,
    FEN_FIELDS = 6
};

static bool is_separator(char c)
{
    return c == '\t' || c == ';' || c == ',';
}

/* Takes the text before the next separator or quote, and that character, from *REST. A FEN has
 * none of them, so this finds it whatever the separator is. */
static pt_text take_field(pt_text *rest)
{
    size_t size = 0;
    while (size < rest->size && !is_separator(rest->data[size]) && rest->data[size] != '"')
        size++;
    pt_text field = {rest->data, size};
    *rest = pt_text_after(*rest, PT_MIN(size + 1, rest->size));
    return field;
}

static bool is_number(pt_text text)
{
    uint64_t value = 0;
    return pt_text_to_unsigned(text, &value);
}

static bool has_only_fen_fields(pt_text text)
{
    size_t fields = 0;
    for (pt_text word; (word = pt_fen_take_word(&text)).size;)
        if (++fields > EPD_FIELDS && !is_number(word))
            return false;
    return true;
}

/* After a tab or a semicolon, a FEN may go on with operations or with moves, as in "1. e4". */
static bool continues_fen(pt_text after)
{
    after = pt_text_trim(after);
    size_t i = 0;
    while (i < after.size && pt_is_digit(after.data[i]))
        i++;
    if (i && (i == after.size || after.data[i] != '.'))
        return false;
    while (i < after.size && (after.data[i] == '.' || after.data[i] == ' '))
        i++;
    return i < after.size && pt_is_letter(after.data[i]);
}

/* The separator of the row in which FIELD of LINE is the FEN, or 0 if LINE is no row. */
static char separator_around(pt_text line, pt_text field)
{
    pt_text before = pt_text_between(line.data, field.data);
    pt_text after = pt_text_after(line, before.size + field.size);
    if (before.size == 0) {
        bool is_cell = after.size && is_separator(after.data[0]) && has_only_fen_fields(field) &&
                       (after.data[0] == ',' || !continues_fen(pt_text_after(after, 1)));
        return is_cell ? after.data[0] : '\0';
    }
    before.size -= pt_text_ends(before, "\"");
    while (pt_text_ends(before, " "))
        before.size--;
    if (before.size)
        return is_separator(before.data[before.size - 1]) ? before.data[before.size - 1] : '\0';
    for (const char *separator = PT_CSV_SEPARATORS; *separator; separator++) {
        pt_text rest = line;
        if (pt_csv_take(&rest, *separator).is_quoted)
            return *separator;
    }
    return '\0';
}

static char find_separator(pt_text line)
{
    /* A PGN tag, a PGN comment and a JSON object can hold a FEN too. */
    if (pt_text_starts(line, "[") || pt_text_starts(line, "{"))
        return '\0';
    bool has_cells = false;
    for (const char *sign = PT_CSV_SEPARATORS "\""; *sign && line.size && !has_cells; sign++)
        has_cells = memchr(line.data, *sign, line.size) != NULL;
    for (pt_text rest = line; has_cells && rest.size;) {
        pt_text field = take_field(&rest);
        if (pt_looks_like_fen(field))
            return separator_around(line, field);
    }
    return '\0';
}

bool pt_is_fen_row(pt_text line)
{
    return find_separator(line) != '\0';
}

/* Whether CELL is the next field of a FEN that has one field in each cell. */
static bool is_next_field(pt_text cell, size_t fields)
{
    if (fields == 1)
        return pt_text_is_caseless(cell, "w") || pt_text_is_caseless(cell, "b");
    return fields < EPD_FIELDS || (fields < FEN_FIELDS && is_number(cell));
}

void pt_fen_row_split(pt_text line, pt_buffer *fen, pt_buffer *others)
{
    char separator = find_separator(line);
    size_t fields = 0; /* that have been taken from a cell each */
    while (line.size) {
        pt_csv_cell cell = pt_csv_take(&line, separator);
        cell.text = pt_text_trim(cell.text);
        if (fields == 0 && pt_looks_like_fen(cell.text)) {
            pt_csv_add_unquoted(fen, cell);
            fields = memchr(cell.text.data, ' ', cell.text.size) ? FEN_FIELDS : 1;
        } else if (fields && is_next_field(cell.text, fields)) {
            pt_buffer_add_char(fen, ' ');
            pt_csv_add_unquoted(fen, cell);
            fields++;
        } else if (cell.text.size) {
            pt_buffer_add_string(others, others->size ? ", " : "");
            pt_csv_add_unquoted(others, cell);
            fields = fields ? FEN_FIELDS : 0;
        }
    }
}

bool pt_is_fen_header(pt_text line)
{
    while (line.size) {
        pt_text name = pt_text_trim(take_field(&line));
        if (pt_text_is_caseless(name, "fen") || pt_text_is_caseless(name, "epd"))
            return true;
    }
    return false;
}
