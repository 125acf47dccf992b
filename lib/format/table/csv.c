#include "format/table/csv.h"

static const char *skip_padding(const char *at, const char *end, char separator)
{
    while (at < end && pt_is_space(*at) && *at != separator && *at != '\n')
        at++;
    return at;
}

static bool ends_cell(const char *at, const char *end, char separator)
{
    return at == end || *at == separator || *at == '\n';
}

/* The quote that closes a cell whose text begins at START, or NULL if the cell goes on after it. */
static const char *closing_quote(const char *start, const char *end, char separator)
{
    for (const char *at = start; (at = memchr(at, '"', (size_t)(end - at))); at++) {
        bool is_doubled = at + 1 < end && at[1] == '"';
        if (ends_cell(skip_padding(at + 1, end, separator), end, separator))
            return at;
        if (at > start && at[-1] == '\\')
            continue;
        if (!is_doubled)
            return NULL;
        at++;
    }
    return NULL;
}

pt_csv_cell pt_csv_take(pt_text *rest, char separator)
{
    const char *end = rest->data + rest->size;
    const char *open = skip_padding(rest->data, end, separator);
    const char *close = open < end && *open == '"' ? closing_quote(open + 1, end, separator) : NULL;
    const char *at = close ? close : open;
    while (!ends_cell(at, end, separator))
        at++;
    pt_csv_cell cell = {
        .text = close ? pt_text_between(open + 1, close) : pt_text_between(rest->data, at),
        .is_quoted = close != NULL,
        .is_last = at == end || *at == '\n',
    };
    *rest = pt_text_between(at < end ? at + 1 : end, end);
    return cell;
}

void pt_csv_add_unquoted(pt_buffer *out, pt_csv_cell cell)
{
    pt_text rest = cell.text;
    while (cell.is_quoted && rest.size) {
        if (pt_text_take(&rest, "\"\"") || pt_text_take(&rest, "\\\"")) {
            pt_buffer_add_char(out, '"');
        } else {
            pt_buffer_add_char(out, rest.data[0]);
            rest = pt_text_after(rest, 1);
        }
    }
    pt_buffer_add_text(out, rest);
}

bool pt_csv_is_empty_row(pt_text line)
{
    for (size_t i = 0; i < line.size; i++)
        if (!pt_is_space(line.data[i]) && !strchr(PT_CSV_SEPARATORS "\"", line.data[i]))
            return false;
    return true;
}
