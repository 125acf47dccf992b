#include "format/printed/players.h"

#include "base/utf8.h"
#include "format/printed/player_pair.h"

/* A word for a side, and what follows it on its line up to the next such word. */
typedef struct label {
    pt_color side;
    const pt_language *language;
    pt_text before, after;
    bool has_colon, in_brackets;
} label;

/* Whether the word for a side before REST is a column header, and not the start of a sentence. */
static bool stands_apart(pt_text rest)
{
    pt_text next = rest;
    pt_color side = PT_WHITE;
    return pt_take_gap(&next) >= PT_GAP_WIDE || !next.size || pt_text_starts(rest, ".") ||
           pt_text_starts(next, "(") || pt_take_side(&next, &side, NULL);
}

/* A quick test that avoids looking up each word of ordinary prose. */
static bool may_be_label(pt_text text)
{
    bool is_small = pt_starts_lowercase(text);
    return pt_take_letters(&text).size &&
           (!is_small || pt_text_starts(text, ":") || pt_text_starts(text, ")"));
}

static size_t find_labels(pt_text line, label found[2])
{
    size_t count = 0;
    const char *from = line.data;
    for (pt_text rest = line; rest.size && count < 2 && line.size <= PT_MAX_PLAYERS_LINE;) {
        const char *word = rest.data;
        label *next = &found[count];
        if (!may_be_label(rest) || !pt_take_side(&rest, &next->side, &next->language)) {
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
        if (!next->has_colon && !next->in_brackets && !(is_head && stands_apart(rest)))
            continue;
        /* Weiss and Schwarz are also surnames. */
        if (count && (next->side == found[0].side || next->has_colon < found[0].has_colon))
            continue;
        rest = next->has_colon ? sign : rest;
        next->after = rest;
        found[0].after = count ? next->before : rest;
        from = rest.data;
        count++;
    }
    bool leads_line = count && found[0].has_colon && !pt_trim_gaps(found[0].before).size;
    return count == 2 || leads_line ? count : 0;
}

bool pt_has_side_labels(pt_text line)
{
    label labels[2];
    return find_labels(line, labels) && !pt_starts_lowercase(pt_trim_gaps(line));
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

/* Returns the name that belongs to a label. It is empty for a bare column header. */
static pt_text name_of(const label *found)
{
    pt_text name = pt_trim_gaps(found->in_brackets ? found->before : found->after);
    if (found->in_brackets && pt_take_versus(&name))
        pt_take_gap(&name);
    name = tidy_name(name);
    label again[2];
    return find_labels(name, again) < 2 ? name : PT_TEXT("");
}

/* Splits LINE into two names at the gap between its columns. */
static bool split_columns(pt_text line, pt_text names[2])
{
    line = pt_trim_gaps(line);
    for (pt_text rest = line; rest.size && line.size <= PT_MAX_PLAYERS_LINE; pt_utf8_take(&rest)) {
        const char *end = rest.data;
        if (pt_take_gap(&rest) == PT_GAP_WIDE) {
            names[0] = tidy_name(pt_text_between(line.data, end));
            names[1] = tidy_name(rest);
            return pt_starts_letter(names[0]) && pt_starts_letter(names[1]);
        }
    }
    return false;
}

/* Records text that was parsed. If there is no room, the text stays in a comment. */
static void add_span(pt_players *players, pt_text span)
{
    if (players->span_count < PT_MAX_PLAYER_SPANS)
        players->spans[players->span_count++] = span;
}

/* Reads the labels of LINE. The names may be in the line ABOVE, or in the first line of BELOW. */
static void read_labels(pt_text line, pt_text above, pt_text below, pt_players *players)
{
    label labels[2];
    size_t count = find_labels(line, labels);
    for (size_t i = 0; i < count; i++) {
        /* If the side already has a name, this line is a note such as "Black: a weak choice". */
        if (name_of(&labels[i]).size && players->names[labels[i].side].size)
            return;
    }
    if (!count)
        return;
    if (count == 2 && !labels[0].in_brackets && !players->has_labels)
        players->black_first = labels[0].side == PT_BLACK;
    players->has_labels = true;
    for (size_t i = 0; i < count; i++) {
        if (name_of(&labels[i]).size)
            players->names[labels[i].side] = name_of(&labels[i]);
        players->is_foreign |= labels[i].language != &pt_english;
    }
    pt_take_gap(&below);
    below = pt_take_line(&below);
    pt_text names[2];
    bool lacks_names = count == 2 && !players->names[0].size && !players->names[1].size;
    bool is_below = lacks_names && split_columns(below, names);
    bool is_above = lacks_names && !is_below && split_columns(above, names);
    if (is_above)
        add_span(players, above);
    add_span(players, pt_text_after(line, labels[0].in_brackets ? 0 : labels[0].before.size));
    if (is_below)
        add_span(players, below);
    for (size_t i = 0; i < 2 && (is_above || is_below); i++)
        players->names[labels[i].side] = names[i];
}

static void read_pair(pt_text heading, pt_players *players)
{
    pt_player_pair pair;
    while (heading.size) {
        if (!pt_player_pair_parse(pt_take_line(&heading), &pair))
            continue;
        for (size_t side = 0; side < 2; side++)
            players->names[side] = tidy_name(pair.names[side]);
        players->eco = pair.eco;
        players->score = pair.score;

        /* Spans are in text order, and any column headers are below this line. */
        players->span_count = PT_MIN(players->span_count, (size_t)PT_MAX_PLAYER_SPANS - 1);
        memmove(players->spans + 1, players->spans, players->span_count++ * sizeof(pt_text));
        players->spans[0] = pair.text;
        return;
    }
}

/* Returns the digits at the end of a NAME such as "Smith (2100)", or an empty text. */
static pt_text number_after(pt_text name)
{
    const char *open = name.size ? memrchr(name.data, '(', name.size) : NULL;
    if (!open || open == name.data || !pt_text_ends(name, ")"))
        return PT_TEXT("");
    pt_text digits = pt_text_between(open + 1, name.data + name.size - 1);
    uint64_t value = 0;
    bool is_rating = (digits.size == 3 || digits.size == 4) && pt_text_to_unsigned(digits, &value);
    return is_rating ? digits : PT_TEXT("");
}

/* Numbers count as ratings only if both names have one. A single number could mean anything. */
static void read_ratings(pt_players *players)
{
    if (!number_after(players->names[0]).size || !number_after(players->names[1]).size)
        return;
    for (size_t side = 0; side < 2; side++) {
        pt_text name = players->names[side];
        players->ratings[side] = number_after(name);
        players->names[side] =
            tidy_name(pt_text_between(name.data, players->ratings[side].data - 1));
    }
}

void pt_players_read(pt_text heading, pt_players *players)
{
    *players = (pt_players){0};
    pt_text above = PT_TEXT("");
    for (pt_text rest = heading; rest.size;) {
        pt_text line = pt_take_line(&rest);
        read_labels(line, above, rest, players);
        above = line;
    }
    if (!players->names[PT_WHITE].size && !players->names[PT_BLACK].size)
        read_pair(heading, players);
    read_ratings(players);
}

bool pt_is_column_header(pt_text line, pt_text black)
{
    label labels[2];
    size_t count = find_labels(line, labels);
    for (size_t i = 0; i < count; i++)
        if (name_of(&labels[i]).size && !pt_text_equal(name_of(&labels[i]), black))
            return false;
    return count && !pt_trim_gaps(labels[0].before).size;
}

bool pt_is_player_pair_line(pt_text line)
{
    pt_player_pair pair;
    return pt_player_pair_parse(line, &pair) && !pair.runs_on && !pt_has_side_labels(line);
}

pt_text pt_white_named_in(pt_text line)
{
    label labels[2];
    size_t count = pt_has_side_labels(line) ? find_labels(line, labels) : 0;
    for (size_t i = 0; i < count; i++)
        if (labels[i].side == PT_WHITE && !pt_starts_lowercase(name_of(&labels[i])))
            return name_of(&labels[i]);
    pt_player_pair pair;
    bool is_pair = !count && pt_player_pair_parse(line, &pair) && !pair.runs_on;
    return is_pair ? pair.names[PT_WHITE] : PT_TEXT("");
}

bool pt_name_has_word(pt_text name, pt_text word)
{
    while (name.size && word.size) {
        pt_text part = pt_take_letters(&name);
        if (pt_same_word(part, word))
            return true;
        if (!part.size)
            pt_utf8_take(&name);
    }
    return false;
}
