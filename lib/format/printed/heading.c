#include "format/printed/heading.h"

#include "base/utf8.h"
#include "format/printed/closing.h"
#include "format/printed/scan.h"
#include "notation/pieces.h"

enum {
    LONGEST_LINE = 240,
    LONGEST_TITLE = 200
};

bool pt_is_title_line(pt_text line)
{
    static const char nouns[] = "game partie partij partida partita aufgabe problem schachaufgabe "
                                "schachpartie Партия Задача";
    pt_take_gap(&line);
    if (pt_starts_small_letter(line))
        return false;
    pt_text rest = line;
    bool has_word = pt_word_among(pt_take_letters(&rest), nouns);
    line = has_word ? rest : line;
    pt_take_gap(&line);
    rest = line;
    if (pt_text_take(&rest, "№") || pt_word_among(pt_take_letters(&rest), "nr no nro")) {
        has_word |= pt_text_take(&rest, ".") || pt_text_starts(line, "№");
        pt_take_gap(&rest);
        line = rest;
    }
    size_t size = 0;
    while (size < line.size && line.data[size] && strchr("0123456789IVXLC", line.data[size]))
        size++;
    line = pt_text_after(line, size);
    if (!has_word || !size || pt_starts_letter(line))
        return false;
    pt_take_separators(&line);
    return !pt_starts_small_letter(line);
}

/* A word for a side, and what follows it on its line up to the next such word. */
typedef struct label {
    pt_color side;
    const char *language;
    pt_text before, after;
    bool has_colon, in_brackets;
} label;

static size_t find_labels(pt_text line, label found[2])
{
    size_t count = 0;
    const char *from = line.data;
    for (pt_text rest = line; rest.size && count < 2 && line.size <= LONGEST_LINE;) {
        const char *word = rest.data;
        label *next = &found[count];
        if (!pt_take_side(&rest, &next->side, &next->language)) {
            if (!pt_take_letters(&rest).size)
                pt_utf8_take(&rest);
            continue;
        }
        next->in_brackets = word > line.data && word[-1] == '(' && pt_text_take(&rest, ")");
        pt_text sign = rest;
        pt_take_gap(&sign);
        next->has_colon = pt_text_take(&sign, ":");
        next->before = pt_text_between(from, word - next->in_brackets);
        bool is_head = !pt_trim_gaps(next->before).size || count;
        bool stands_apart = pt_text_starts(rest, ".") || pt_text_starts(sign, "(") || !sign.size ||
                            sign.data - rest.data > 1 || pt_text_starts(rest, "\t") ||
                            pt_take_side(&(pt_text){sign.data, sign.size}, &(pt_color){0}, NULL);
        if (!next->has_colon && !next->in_brackets && !(is_head && stands_apart))
            continue;
        /* Players are called Weiss and Schwarz too. */
        if (count && (next->side == found[0].side || next->has_colon < found[0].has_colon))
            continue;
        rest = next->has_colon ? sign : rest;
        next->after = rest;
        found[0].after = count ? next->before : rest;
        from = rest.data;
        count++;
    }
    return count == 2 || (count && found[0].has_colon && !pt_trim_gaps(found[0].before).size)
               ? count
               : 0;
}

bool pt_is_players_line(pt_text line)
{
    label labels[2];
    return find_labels(line, labels) && !pt_starts_small_letter(pt_trim_gaps(line));
}

static pt_text tidy_name(pt_text name)
{
    for (size_t size = SIZE_MAX; size != name.size;) {
        size = name.size;
        name = pt_trim_gaps(name);
        if (!pt_take_dash(&name) && name.size && strchr(".,;:_", name.data[0]))
            name = pt_text_after(name, 1);
        bool is_initial = name.size > 2 && name.data[name.size - 3] == ' ';
        if (pt_text_ends(name, "–") || pt_text_ends(name, "—"))
            name.size -= 3;
        else if (name.size && strchr(is_initial ? ",;:-_" : ".,;:-_", name.data[name.size - 1]))
            name.size--;
        if (pt_text_starts(name, "(") && pt_text_ends(name, ")"))
            name = (pt_text){name.data + 1, name.size - 2};
    }
    return name;
}

/* Parts LINE at a gap between columns or, if DASHES, at a dash or a word for "against". */
static bool part_names(pt_text line, bool dashes, pt_text names[2])
{
    line = pt_trim_gaps(line);
    for (pt_text rest = line; rest.size && line.size <= LONGEST_LINE; pt_utf8_take(&rest)) {
        const char *end = rest.data;
        pt_gap gap = pt_take_gap(&rest);
        pt_text next = rest;
        bool is_link =
            dashes && end > line.data &&
            (pt_take_dash(&next) ? gap || next.data - rest.data > 1
                                 : gap && pt_word_among(pt_take_letters(&next), "v vs gegen"));
        if (is_link || (gap == PT_GAP_WIDE && !dashes)) {
            names[0] = tidy_name(pt_text_between(line.data, end));
            names[1] = tidy_name(is_link ? next : rest);
            return pt_starts_letter(names[0]) && pt_starts_letter(names[1]);
        }
    }
    return false;
}

static void include(pt_text *span, pt_text part)
{
    const char *start = span->size ? PT_MIN(span->data, part.data) : part.data;
    const char *end = part.data + part.size;
    *span = pt_text_between(start, span->size ? PT_MAX(span->data + span->size, end) : end);
}

/* Reads the labels of LINE. The names may stand in the line ABOVE, or in the first of BELOW. */
static void read_labels(pt_text line, pt_text above, pt_text below, pt_heading *heading)
{
    label labels[2];
    size_t count = find_labels(line, labels);
    for (size_t i = 0; i < count; i++) {
        const label *each = &labels[i];
        pt_text name = tidy_name(each->in_brackets ? each->before : each->after);
        label again[2];
        if (name.size && find_labels(name, again) < 2)
            heading->players[each->side] = name;
        heading->is_foreign |= strcmp(each->language, "en") != 0;
        heading->has_labels = true;
    }
    if (count == 2 && !labels[0].in_brackets && !heading->player_lines.size)
        heading->black_first = labels[0].side == PT_BLACK;
    if (count)
        include(&heading->player_lines,
                pt_text_after(line, labels[0].in_brackets ? 0 : labels[0].before.size));
    if (count < 2 || heading->players[PT_WHITE].size || heading->players[PT_BLACK].size)
        return;
    pt_text names[2];
    pt_take_gap(&below);
    below = pt_take_line(&below);
    bool is_below = part_names(below, false, names);
    if (is_below || part_names(above, false, names)) {
        heading->players[labels[0].side] = names[0];
        heading->players[labels[1].side] = names[1];
        include(&heading->player_lines, is_below ? below : above);
    }
}

static bool is_name(pt_text name)
{
    enum {
        MOST_WORDS = 4
    };
    size_t words = 0;
    for (pt_text word, rest = name; (word = pt_text_word(&rest)).size; words++)
        if (pt_starts_small_letter(word) ? word.size > 3 || !rest.size : !pt_starts_letter(word))
            return false;
    return words <= MOST_WORDS;
}

/* "Anderssen – Kieseritzky, London 1851" */
static void read_pairing(pt_text line, pt_heading *heading)
{
    static const char openings[] = "gambit defence defense opening game attack variation partie "
                                   "eröffnung verteidigung vertheidigung";
    pt_text names[2];
    if (pt_is_title_line(line) || !part_names(line, true, names))
        return;
    pt_text rest = names[1];
    pt_text_split(&rest, ',', &names[1]);
    for (pt_text words = line; words.size;)
        if (pt_starts_letter(words) ? pt_word_among(pt_take_letters(&words), openings)
                                    : !pt_utf8_take(&words))
            return;
    if (is_name(names[0]) && is_name(names[1])) {
        memcpy(heading->players, names, sizeof names);
        heading->player_lines =
            pt_text_between(names[0].data, rest.size ? rest.data : line.data + line.size);
    }
}

pt_text pt_find_piece_list(pt_text text)
{
    bool may_start = true;
    for (pt_text rest = text; pt_take_gap(&rest), rest.size;) {
        pt_text list =
            may_start && pt_starts_letter(rest) ? pt_piece_list_extent(rest) : PT_TEXT("");
        if (list.size)
            return list;
        pt_text word = pt_text_word(&rest);
        pt_text gap = rest;
        may_start = pt_take_gap(&gap) >= PT_GAP_WIDE || !word.size ||
                    strchr(".:)", word.data[word.size - 1]);
    }
    return PT_TEXT("");
}

/* The only year that TEXT names. */
static unsigned find_year(pt_text text)
{
    enum {
        EARLIEST = 1450,
        LATEST = 2099
    };
    unsigned year = 0;
    pt_text before = PT_TEXT("");
    while (text.size) {
        size_t size = 0;
        while (size < text.size && pt_is_digit(text.data[size]))
            size++;
        uint64_t value = 0;
        if (size == 4 && pt_text_to_unsigned((pt_text){text.data, size}, &value) &&
            value >= EARLIEST && value <= LATEST &&
            !pt_word_among(before, "nr no nro game partie aufgabe problem p s")) {
            if (year && year != value)
                return 0;
            year = (unsigned)value;
        }
        if (size)
            before = PT_TEXT("");
        if (pt_starts_letter(text))
            before = pt_take_letters(&text);
        else
            text = pt_text_after(text, PT_MAX(size, 1));
    }
    return year;
}

/* The paragraph that TEXT starts with, as far as it stands before STOP. */
static pt_text first_paragraph(pt_text text, const char *stop)
{
    pt_take_gap(&text);
    if (stop >= text.data)
        text.size = PT_MIN(text.size, (size_t)(stop - text.data));
    pt_text rest = text;
    while (rest.size && pt_trim_gaps(pt_take_line(&rest)).size)
        continue;
    return pt_trim_gaps(pt_text_between(text.data, rest.data));
}

static void find_title(pt_text text, pt_heading *heading)
{
    pt_text taken = heading->pieces.size ? heading->pieces : heading->player_lines;
    pt_take_gap(&text);
    if (taken.size && taken.data <= text.data && !heading->pieces.size)
        text = pt_text_between(taken.data + taken.size, text.data + text.size);
    pt_text title = first_paragraph(text, taken.size ? taken.data : text.data + text.size);
    pt_text lines = title;
    if (title.size > LONGEST_TITLE && pt_is_title_line(title))
        title = pt_trim_gaps(pt_take_line(&lines));
    if (title.size <= LONGEST_TITLE && !pt_text_starts(title, "[") && !pt_text_starts(title, "{"))
        heading->title = title;
}

void pt_heading_read(pt_text text, pt_heading *heading)
{
    enum {
        LONGEST_DATED = 600
    };
    *heading = (pt_heading){.pieces = pt_find_piece_list(text)};
    pt_text from_title = text;
    pt_text above = PT_TEXT("");
    for (pt_text rest = text; rest.size;) {
        pt_text from_here = rest;
        pt_text line = pt_take_line(&rest);
        if (pt_is_title_line(line) && !heading->has_labels &&
            (!heading->pieces.size || line.data <= heading->pieces.data) &&
            !(pt_is_title_line(from_title) && above.data == from_title.data))
            from_title = from_here;
        if (!heading->pieces.size)
            read_labels(line, above, rest, heading);
        above = line;
    }
    bool is_short = from_title.size <= LONGEST_DATED;
    for (pt_text rest = from_title;
         is_short && rest.size && !heading->player_lines.size && !heading->pieces.size;)
        read_pairing(pt_take_line(&rest), heading);
    find_title(from_title, heading);
    heading->year = find_year(is_short ? from_title : heading->title);
}

/* Whether the paragraph that TEXT starts with reads like a note on the game before it. */
static bool is_note(pt_text text)
{
    enum {
        MOST_BYTES = 130
    };
    pt_closing closing;
    text.size = PT_MIN(text.size, 4 * MOST_BYTES);
    pt_text paragraph = first_paragraph(text, text.data + text.size);
    pt_text rest = paragraph;
    size_t size = 0;
    while (rest.size && size <= MOST_BYTES) {
        pt_text line = pt_take_line(&rest);
        if (pt_is_players_line(line))
            break;
        size += pt_trim_gaps(line).size;
    }
    pt_text start = paragraph;
    return size > MOST_BYTES || !pt_starts_letter(paragraph) || pt_starts_small_letter(paragraph) ||
           pt_take_mark(&start).size || pt_closing_read(paragraph, &closing);
}

const char *pt_heading_start(pt_text text)
{
    const char *start = NULL;
    bool is_sure = false;
    bool after_closing = false;
    size_t blanks = 0;
    for (pt_text rest = text; rest.size;) {
        pt_text from_here = rest;
        pt_text line = pt_take_line(&rest);
        pt_closing closing;
        if (!pt_trim_gaps(line).size) {
            blanks++;
            continue;
        }
        if (pt_is_title_line(line) && (!is_sure || blanks)) {
            start = line.data;
            is_sure = true;
        } else if (!is_sure && (blanks || after_closing)) {
            if (is_note(from_here))
                start = NULL;
            else if (!start || blanks > 1)
                start = line.data;
        }
        if (pt_is_players_line(line)) {
            start = start ? start : line.data;
            is_sure = true;
        }
        after_closing = pt_closing_read(line, &closing);
        blanks = 0;
    }
    return start ? start : text.data + text.size;
}
