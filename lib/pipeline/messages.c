#include "pipeline/messages.h"

#include "base/escape.h"
#include "base/utf8.h"
#include "format/table/json.h"
#include "game/date.h"

/* A diagnostic and where it is. LINE is 0 in a game that has no text. */
typedef struct finding {
    const pt_game *game;
    const pt_diagnostic *diagnostic;
    const char *severity;
    uint64_t line, column;
    pt_text before, after; /* the rest of the line, around the start of the place */
} finding;

static finding locate(const pt_game *game, const pt_diagnostic *diagnostic, char newline)
{
    finding found = {
        game,       diagnostic, pt_code_is_error(diagnostic->code) ? "error" : "warning",
        game->line, 0,          PT_TEXT(""),
        PT_TEXT("")};
    if (game->text.size == 0)
        return found;
    const char *at = diagnostic->place.data;
    const char *end = game->text.data + game->text.size;
    const char *line = game->text.data;
    for (const char *next = NULL; (next = memchr(line, newline, (size_t)(at - line)));
         line = next + 1)
        found.line++;
    found.before = pt_text_between(line, at);
    found.column = 1 + pt_utf8_count(found.before) + (line == game->text.data ? game->column : 0);
    found.after = (pt_text){at, 0};
    while (at + found.after.size < end && !strchr("\r\n", at[found.after.size]))
        found.after.size++;
    return found;
}

static void paint(pt_buffer *out, const pt_report_style *style, const char *attributes)
{
    if (style->color)
        pt_buffer_printf(out, "\033[%sm", attributes);
}

static void add_heading(pt_buffer *out, const pt_report_style *style, const finding *found,
                        const char *attributes)
{
    paint(out, style, "1");
    pt_escape_terminal(out, pt_text_of(found->game->file));
    if (found->line)
        pt_buffer_printf(out, ":%ju:%ju", (uintmax_t)found->line, (uintmax_t)found->column);
    pt_buffer_add_string(out, ": ");
    paint(out, style, attributes);
    pt_buffer_printf(out, "%s:", found->severity);
    paint(out, style, "0");
    pt_buffer_add_char(out, ' ');
}

/* Appends TEXT for a terminal, and returns the columns that it takes there. */
static size_t add_shown(pt_buffer *out, pt_text text)
{
    size_t start = out->size;
    pt_escape_terminal(out, text);
    return pt_utf8_width(pt_text_after(pt_buffer_text(out), start));
}

/* The start of TEXT, up to SIZE bytes of whole characters. */
static pt_text shorten(pt_text text, size_t size)
{
    while (size > 0 && size < text.size && (text.data[size] & 0xc0) == 0x80)
        size--;
    return (pt_text){text.data, PT_MIN(size, text.size)};
}

static void add_caret(pt_buffer *out, const pt_report_style *style, const finding *found)
{
    enum {
        SHOWN = 70, /* bytes of a long line */
        SHOWN_BEFORE = 50
    };
    pt_text before = found->before;
    bool elided = before.size + found->after.size > SHOWN && before.size > SHOWN_BEFORE;
    if (elided)
        before = pt_text_after(before, shorten(before, before.size - SHOWN_BEFORE).size);
    pt_text after = shorten(found->after, SHOWN - PT_MIN(before.size, SHOWN));
    pt_text place = shorten(after, found->diagnostic->place.size);

    size_t start = out->size;
    pt_buffer_printf(out, "%5ju", (uintmax_t)found->line);
    size_t margin = out->size - start;
    pt_buffer_add_string(out, elided ? " | …" : " | ");
    size_t indent = elided + add_shown(out, before);
    size_t width = add_shown(out, place);
    add_shown(out, pt_text_after(after, place.size));
    pt_buffer_add_string(out, after.size < found->after.size ? "…\n" : "\n");
    pt_buffer_add_repeated(out, ' ', margin);
    pt_buffer_add_string(out, " | ");
    pt_buffer_add_repeated(out, ' ', indent);
    paint(out, style, "1;32");
    pt_buffer_add_char(out, '^');
    pt_buffer_add_repeated(out, '~', width - (width > 0));
    paint(out, style, "0");
    pt_buffer_add_char(out, '\n');
}

static void add_text(pt_buffer *out, const pt_report_style *style, const finding *found)
{
    pt_code code = found->diagnostic->code;
    add_heading(out, style, found, pt_code_is_error(code) ? "1;31" : "1;35");
    pt_escape_terminal(out, found->diagnostic->message);
    pt_buffer_printf(out, " [%s]\n", pt_code_name(code));
    if (style->caret && found->column)
        add_caret(out, style, found);
}

typedef void escaper(pt_buffer *out, pt_text text);

/* "game 17, Anderssen – Dufresne, Berlin 1852" */
static void describe_game(pt_buffer *out, const pt_game *game, escaper *escape)
{
    pt_text white = pt_excerpt(pt_game_tag(game, "White"));
    pt_text black = pt_excerpt(pt_game_tag(game, "Black"));
    pt_text site = pt_excerpt(pt_game_tag(game, "Site"));
    unsigned year = pt_game_date(game).year;
    pt_buffer_printf(out, "game %ju", (uintmax_t)game->number);
    if (!pt_tag_is_missing(white) || !pt_tag_is_missing(black)) {
        pt_buffer_add_string(out, ", ");
        escape(out, white.size ? white : PT_TEXT("?"));
        pt_buffer_add_string(out, " – ");
        escape(out, black.size ? black : PT_TEXT("?"));
    }
    if (!pt_tag_is_missing(site)) {
        pt_buffer_add_string(out, ", ");
        escape(out, site);
    }
    if (year)
        pt_buffer_printf(out, "%s %u", pt_tag_is_missing(site) ? "," : "", year);
}

static void add_note(pt_buffer *out, const pt_report_style *style, const pt_game *game)
{
    finding start = {
        .game = game, .severity = "note", .line = game->line, .column = game->column + 1};
    add_heading(out, style, &start, "1;36");
    pt_buffer_add_string(out, "in ");
    describe_game(out, game, pt_escape_terminal);
    pt_buffer_add_char(out, '\n');
}

static pt_cell tag_or_missing(const pt_game *game, const char *name)
{
    pt_text value = pt_game_tag(game, name);
    return pt_tag_is_missing(value) ? pt_cell_missing() : pt_cell_text(value);
}

static void add_json(pt_buffer *out, const finding *found)
{
    pt_json json = {.out = out};
    pt_json_begin_object(&json, NULL);
    pt_json_add(&json, "file", pt_cell_string(found->game->file));
    pt_json_add(&json, "line", pt_cell_nonzero(found->line));
    pt_json_add(&json, "column", pt_cell_nonzero(found->column));
    pt_json_add(&json, "severity", pt_cell_string(found->severity));
    pt_json_add(&json, "code", pt_cell_string(pt_code_name(found->diagnostic->code)));
    pt_json_add(&json, "message", pt_cell_text(found->diagnostic->message));
    pt_json_add(&json, "game", pt_cell_nonzero(found->game->number));
    pt_json_add(&json, "white", tag_or_missing(found->game, "White"));
    pt_json_add(&json, "black", tag_or_missing(found->game, "Black"));
    pt_json_end_object(&json);
    pt_json_end_line(&json);
}

/* Writes the bytes of SPECIAL as %XX, and makes the rest safe for a terminal. */
static void percent_escape(pt_buffer *out, pt_text text, const char *special)
{
    size_t plain = 0;
    for (size_t i = 0; i <= text.size; i++) {
        if (i < text.size && (!text.data[i] || !strchr(special, text.data[i])))
            continue;
        pt_escape_terminal(out, (pt_text){text.data + plain, i - plain});
        if (i < text.size)
            pt_buffer_printf(out, "%%%02X", (unsigned)text.data[i]);
        plain = i + 1;
    }
}

static void escape_github_message(pt_buffer *out, pt_text text)
{
    percent_escape(out, text, "%\r\n");
}

static void add_github(pt_buffer *out, const finding *found)
{
    pt_buffer_printf(out, "::%s file=", found->severity);
    percent_escape(out, pt_text_of(found->game->file), "%\r\n:,");
    if (found->line)
        pt_buffer_printf(out, ",line=%ju,col=%ju", (uintmax_t)found->line,
                         (uintmax_t)found->column);
    pt_buffer_printf(out, ",title=%s::", pt_code_name(found->diagnostic->code));
    escape_github_message(out, found->diagnostic->message);
    if (found->game->number) {
        pt_buffer_add_string(out, " (");
        describe_game(out, found->game, escape_github_message);
        pt_buffer_add_char(out, ')');
    }
    pt_buffer_add_char(out, '\n');
}

static void sort_by_place(pt_game *game)
{
    for (size_t i = 1; i < game->diagnostic_count; i++) {
        pt_diagnostic moved = game->diagnostics[i];
        size_t at = i;
        for (; at > 0 && game->diagnostics[at - 1].place.data > moved.place.data; at--)
            game->diagnostics[at] = game->diagnostics[at - 1];
        game->diagnostics[at] = moved;
    }
}

pt_report_counts pt_report_game(pt_buffer *out, pt_game *game, char newline,
                                const pt_report_style *style)
{
    pt_report_counts counts = {0, 0};
    size_t start = out->size;
    if (game->text.size)
        sort_by_place(game);
    for (size_t i = 0; i < game->diagnostic_count; i++) {
        const pt_diagnostic *diagnostic = &game->diagnostics[i];
        bool is_error = pt_code_is_error(diagnostic->code);
        if (!is_error && (style->disabled >> diagnostic->code & 1))
            continue;
        counts.errors += is_error;
        counts.warnings += !is_error;
        /* Every tool warns of the encoding, since it may put wrong names into any output, and of
         * what it has left out for a variant. */
        bool concerns_output =
            diagnostic->code == PT_UNSURE_ENCODING || diagnostic->code == PT_NOT_FOR_VARIANT;
        if (is_error ? style->hide_errors : !style->show_warnings && !concerns_output)
            continue;
        finding found = locate(game, diagnostic, newline);
        if (style->format == PT_REPORT_JSON)
            add_json(out, &found);
        else if (style->format == PT_REPORT_GITHUB)
            add_github(out, &found);
        else
            add_text(out, style, &found);
    }
    if (style->format == PT_REPORT_TEXT && out->size > start && game->number)
        add_note(out, style, game);
    return counts;
}
