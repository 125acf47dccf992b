#include "format/printed/heading.h"

#include "base/utf8.h"
#include "format/printed/lexer.h"
#include "format/printed/result_words.h"
#include "notation/piece_list.h"

enum {
    LONGEST_TITLE = 200,
    LONGEST_HEADING = 600 /* bytes; a longer text probably includes a preface */
};

bool pt_is_title_line(pt_text line)
{
    static const char nouns[] = "game partie partij partida partita aufgabe problem schachaufgabe "
                                "schachpartie Партия Задача";
    pt_take_gap(&line);
    if (pt_starts_lowercase(line))
        return false;
    pt_text rest = line;
    bool has_word = pt_word_in_list(pt_take_letters(&rest), nouns);
    line = has_word ? rest : line;
    pt_take_gap(&line);
    rest = line;
    if (pt_text_take(&rest, "№") || pt_word_in_list(pt_take_letters(&rest), "nr no nro")) {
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
    return !pt_starts_lowercase(line);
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

static bool is_among_players(const pt_players *players, const char *at)
{
    for (size_t side = 0; side < 2; side++) {
        pt_text name = players->names[side];
        if (at == players->ratings[side].data ||
            (name.size && at > name.data && at < name.data + name.size && at[-1] == '('))
            return true;
    }
    return false;
}

/* Returns the year in TEXT, or 0 if it has none or several. A rating after a player's name is not a
 * year, and neither is the number of a game or a page. */
static unsigned find_year(pt_text text, const pt_players *players)
{
    enum {
        EARLIEST = 1450,
        LATEST = 2099
    };
    unsigned year = 0;
    pt_text before = PT_TEXT("");
    while (text.size) {
        pt_text digits = pt_take_digits(&text);
        uint64_t value = 0;
        if (digits.size == 4 && pt_text_to_unsigned(digits, &value) && value >= EARLIEST &&
            value <= LATEST && !is_among_players(players, digits.data) &&
            !pt_word_in_list(before, "nr no nro game partie aufgabe problem p s")) {
            if (year && year != value)
                return 0;
            year = (unsigned)value;
        }
        if (digits.size)
            before = PT_TEXT("");
        else if (pt_starts_letter(text))
            before = pt_take_letters(&text);
        else
            text = pt_text_after(text, 1);
    }
    return year;
}

/* Returns the first paragraph of TEXT, cut off at STOP. */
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

static bool has_letter(pt_text text)
{
    while (text.size && !pt_starts_letter(text))
        pt_utf8_take(&text);
    return text.size > 0;
}

/* Whether TITLE is the start of a sentence that continues with the moves at END. */
static bool leads_into_moves(pt_text title, const char *end)
{
    pt_text after = pt_text_between(title.data + title.size, end);
    return pt_take_gap(&after) < PT_GAP_LINE && !after.size && pt_ends_with_lowercase_word(title);
}

static void find_title(pt_text text, pt_heading *heading)
{
    const pt_players *players = &heading->players;
    const char *end = text.data + text.size;
    const char *stop = heading->pieces.size ? heading->pieces.data : end;
    /* The title is above the players. If there is no word there, it is the text after them. */
    for (size_t i = 0; i < players->span_count && stop == end; i++) {
        pt_text span = players->spans[i];
        if (span.data > text.data && has_letter(pt_text_between(text.data, span.data)))
            stop = span.data;
        else
            text = pt_text_between(PT_MAX(text.data, span.data + span.size), end);
    }
    pt_text title = first_paragraph(text, stop);
    pt_text lines = title;
    if (title.size > LONGEST_TITLE && pt_is_title_line(title))
        title = pt_trim_gaps(pt_take_line(&lines));
    bool is_insert = pt_text_starts(title, "[") || pt_text_starts(title, "{");
    if (title.size <= LONGEST_TITLE && has_letter(title) && !is_insert &&
        !leads_into_moves(title, end))
        heading->title = title;
}

static bool quotes_moves(pt_text line)
{
    for (; pt_take_gap(&line), line.size; pt_text_word(&line))
        if (pt_is_digit(line.data[0]) && pt_take_moves(&(pt_text){line.data, line.size}) > 1)
            return true;
    return false;
}

/* Whether the paragraph that TEXT starts with reads like a note on the game before it. */
static bool is_note(pt_text text)
{
    enum {
        MOST_BYTES = 130
    };
    pt_result_words ending;
    text.size = PT_MIN(text.size, 4 * MOST_BYTES);
    pt_text paragraph = first_paragraph(text, text.data + text.size);
    pt_text rest = paragraph;
    size_t size = 0;
    while (rest.size && size <= MOST_BYTES) {
        pt_text line = pt_take_line(&rest);
        if (pt_has_side_labels(line) || pt_is_player_pair_line(line)) {
            if (!size)
                return false;
            break;
        }
        if (quotes_moves(line))
            return true;
        size += pt_trim_gaps(line).size;
    }
    pt_text start = paragraph;
    return size > MOST_BYTES || !pt_starts_letter(paragraph) || pt_starts_lowercase(paragraph) ||
           pt_take_footnote_mark(&start).size || pt_result_words_parse(paragraph, &ending);
}

/* The state of a scan over the lines above a game, to find where its own heading starts. */
typedef struct heading_search {
    const char *start;     /* of the heading so far, or NULL */
    const char *paragraph; /* the start of the current paragraph, or NULL if it is a note */
    pt_text above;         /* the last line that was not blank */
    bool is_sure;          /* a title line or players have been seen */
    bool has_white, has_pair;
    bool is_later; /* an earlier heading was passed that had no game */
} heading_search;

static void restart(heading_search *search, const char *start)
{
    *search = (heading_search){start, start, .is_sure = true,
                               .is_later = search->is_later || search->is_sure};
}

/* Looks for players in LINE. A second pair of players starts the heading of another game. */
static void look_for_players(heading_search *search, pt_text line, bool starts_paragraph)
{
    bool has_labels = pt_has_side_labels(line);
    bool names_white = has_labels && pt_white_named_in(line).size;
    bool is_cited = !search->paragraph && pt_ends_mid_sentence(search->above);
    bool is_pair = !is_cited && pt_is_player_pair_line(line);
    bool is_new_paragraph = starts_paragraph || search->paragraph > search->start;
    if ((names_white && search->has_white) || (is_pair && search->has_pair && is_new_paragraph))
        restart(search, search->paragraph > search->start ? search->paragraph : line.data);
    if (has_labels || is_pair) {
        search->start = search->start ? search->start : line.data;
        search->is_sure = true;
    }
    search->has_white |= names_white;
    search->has_pair |= is_pair;
}

/* Whether the players are in the first two lines of TEXT. A heading can start right below the last
 * move of the previous game. */
static bool has_players_on_top(pt_text text)
{
    pt_text first = pt_trim_gaps(pt_take_line(&text));
    return pt_white_named_in(first).size ||
           (!pt_text_ends(first, ".") && pt_white_named_in(pt_take_line(&text)).size);
}

static heading_search find_heading(pt_text text)
{
    heading_search search = {0};
    bool after_result = false;
    size_t blanks = 0;
    for (pt_text rest = text; rest.size;) {
        pt_text from_here = rest;
        pt_text line = pt_take_line(&rest);
        pt_result_words ending;
        if (!pt_trim_gaps(line).size) {
            blanks++;
            continue;
        }
        bool is_pair = pt_is_player_pair_line(line);
        bool is_first = !search.above.size;
        bool starts_paragraph =
            blanks || after_result || (is_first && has_players_on_top(from_here));
        /* A sentence about the end of the previous game belongs to that game, even if it gives no
         * result. */
        bool is_last_word = is_first && !is_pair && pt_mentions_game_end(line);
        if (starts_paragraph)
            search.paragraph = is_last_word || is_note(from_here) ? NULL : line.data;
        if (pt_is_title_line(line) && (!search.is_sure || blanks))
            restart(&search, line.data);
        else if (starts_paragraph && !search.is_sure &&
                 (!search.paragraph || !search.start || blanks > 1))
            search.start = search.paragraph;
        look_for_players(&search, line, starts_paragraph);
        after_result = is_last_word || pt_result_words_parse(line, &ending);
        search.above = line;
        blanks = 0;
    }
    return search;
}

const char *pt_heading_start(pt_text text)
{
    const char *start = find_heading(text).start;
    return start ? start : text.data + text.size;
}

/* Returns TEXT from its last title line on. Of two title lines in a row, the second is a
 * subtitle. */
static pt_text from_title_line(pt_text text, pt_text pieces)
{
    pt_text found = text;
    pt_text above = PT_TEXT("");
    for (pt_text rest = text; rest.size && !(pieces.size && rest.data > pieces.data);) {
        pt_text from_here = rest;
        pt_text line = pt_take_line(&rest);
        bool is_subtitle = above.data == found.data && pt_is_title_line(above);
        if (pt_is_title_line(line) && !is_subtitle)
            found = from_here;
        if (!pieces.size && pt_has_side_labels(line))
            break;
        above = line;
    }
    return found;
}

/* Returns TEXT without a preface or other headings that come before the game's own heading. */
static pt_text own_heading(pt_text text)
{
    heading_search search = find_heading(text);
    bool is_long = text.size > LONGEST_HEADING;
    bool names_players = search.has_white || search.has_pair;
    return names_players && (search.is_later || is_long)
               ? pt_text_between(search.start, text.data + text.size)
               : text;
}

void pt_heading_read(pt_text text, pt_heading *heading)
{
    *heading = (pt_heading){.pieces = pt_find_piece_list(text)};
    if (!heading->pieces.size) {
        text = own_heading(text);
        pt_players_read(text, &heading->players);
    }
    text = from_title_line(text, heading->pieces);
    find_title(text, heading);
    heading->year =
        find_year(text.size <= LONGEST_HEADING ? text : heading->title, &heading->players);
}
