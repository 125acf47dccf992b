#include "format/printed/server_heading.h"

#include <strings.h>

#include "base/utf8.h"
#include "format/pgn/syntax.h"
#include "notation/words.h"

#define MATCH_WORDS " match, initial time:"

/* The kinds of game that a server names, with the Variant tag of each. Any other kind becomes the
 * tag as it is, so that a variant with unknown rules is never read as chess. */
static const struct {
    const char *kinds, *variant;
} server_kinds[] = {
    {"blitz bullet lightning standard untimed nonstandard non-standard correspondence 1-minute "
     "3-minute 5-minute 15-minute 25-minute 45-minute",
     ""},
    {"wild/fr wild(22) chess960", "Chess960"},
    {"crazyhouse wild(23)", "Crazyhouse"},
    {"atomic wild(27)", "Atomic"},
    {"wild(25)", "Three-check"},
};

pt_text pt_take_filled_line(pt_text *text)
{
    const char *end = text->data + text->size;
    const char *start = pt_skip_blanks(text->data, end);
    *text = pt_text_between(pt_line_end(start, end), end);
    return pt_text_trim(pt_text_between(start, text->data));
}

pt_text pt_with_plain_spaces(pt_game *game, pt_text text)
{
    char *copy = pt_ascii_prefix(text) < text.size ? pt_arena_alloc(&game->arena, text.size) : NULL;
    if (!copy)
        return text;
    pt_text plain = {copy, 0};
    while (text.size) {
        size_t blank = pt_invisible_size(text);
        copy[plain.size++] = (char)(blank ? ' ' : text.data[0]);
        text = pt_text_after(text, blank ? blank : 1);
    }
    return plain;
}

/* It looks for single words, so that the kind of space between them does not matter. */
bool pt_starts_server_heading(pt_text text)
{
    if (!pt_text_find(pt_take_filled_line(&text), PT_TEXT("vs.")))
        return false;
    pt_text line = pt_take_filled_line(&text);
    return pt_text_find(line, PT_TEXT("match,")) && pt_text_find(line, PT_TEXT("increment:"));
}

/* Sets a tag to the text in the reader's scratch buffer, unless that is empty, and empties it. */
static void set_server_tag(pt_reader *reader, const char *name)
{
    if (reader->scratch.size)
        pt_game_set_tag(&reader->game, pt_text_of(name),
                        pt_game_copy_text(&reader->game, pt_buffer_text(&reader->scratch)));
    reader->scratch.size = 0;
}

/* TEXT is a name, and perhaps a rating in brackets. A guest has (UNR) or (++++). */
static void read_server_player(pt_game *game, pt_text text, pt_text name_tag, pt_text rating_tag)
{
    pt_text name = pt_text_word(&text);
    /* A log may have the server's prompt before the name. */
    if (pt_text_ends(name, "%"))
        name = pt_text_word(&text);
    pt_game_set_tag(game, name_tag, name);
    text = pt_text_trim(text);
    pt_text rating = pt_text_take(&text, "(") ? pt_take_digits(&text) : PT_TEXT("");
    if (rating.size && !pt_text_is(rating, "0"))
        pt_game_set_tag(game, rating_tag, rating);
}

static unsigned server_month(pt_text word)
{
    static const char *const months[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                         "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    for (unsigned i = 0; i < PT_COUNT(months); i++)
        if (pt_text_is(word, months[i]))
            return i + 1;
    return 0;
}

/* ICC writes "2013.12.04 15:52:57". FICS writes "Tue Nov 18, 15:30 PST 2014", and in old games
 * leaves out the year. */
static void read_server_date(pt_reader *reader, pt_text text)
{
    unsigned month = 0;
    uint64_t day = 0;
    pt_text year = PT_TEXT("????");
    for (pt_text word; (word = pt_text_word(&text)).size;) {
        pt_text digits = pt_take_digits(&(pt_text){word.data, word.size});
        pt_text rest = pt_text_after(word, digits.size);
        if (!digits.size) {
            month = month ? month : server_month(word);
        } else if (pt_text_starts(rest, ":")) {
            pt_buffer_add_text(&reader->scratch, word);
            pt_buffer_add_string(&reader->scratch, word.size <= sizeof "hh:mm" ? ":00" : "");
            set_server_tag(reader, "Time");
        } else if (digits.size == 4 && rest.size) {
            pt_game_set_tag(&reader->game, PT_TEXT("Date"), word);
        } else if (digits.size == 4) {
            year = digits;
        } else if (digits.size <= 2) {
            pt_text_to_unsigned(digits, &day);
        }
    }
    if (month && day)
        pt_buffer_printf(&reader->scratch, "%.*s.%02u.%02ju", PT_TEXT_ARG(year), month,
                         (uintmax_t)day);
    set_server_tag(reader, "Date");
}

static void read_server_players(pt_reader *reader, pt_text line)
{
    const char *versus = pt_text_find(line, PT_TEXT(" vs. "));
    pt_text rest = pt_text_between(versus + strlen(" vs. "), line.data + line.size);
    read_server_player(&reader->game, pt_text_between(line.data, versus), PT_TEXT("White"),
                       PT_TEXT("WhiteElo"));
    read_server_player(&reader->game, rest, PT_TEXT("Black"), PT_TEXT("BlackElo"));
    const char *dashes = pt_text_find(rest, PT_TEXT(" --- "));
    if (dashes)
        read_server_date(reader, pt_text_between(dashes, line.data + line.size));
}

/* TEXT is "3 minutes, increment: 0 seconds". A game at odds of time has two such texts, which PGN
 * cannot express. */
static void read_server_time_control(pt_reader *reader, pt_text text)
{
    enum {
        MOST_MINUTES = 1000000
    };
    uint64_t minutes = 0;
    uint64_t increment = 0;
    if (!pt_text_to_unsigned(pt_text_word(&text), &minutes) || minutes > MOST_MINUTES ||
        !pt_text_starts(pt_text_word(&text), "minute") ||
        !pt_text_is(pt_text_word(&text), "increment:") ||
        !pt_text_to_unsigned(pt_text_word(&text), &increment) ||
        pt_text_find(text, PT_TEXT("increment")))
        return;
    if (minutes || increment)
        pt_buffer_printf(&reader->scratch, "%ju+%ju", (uintmax_t)minutes * 60,
                         (uintmax_t)increment);
    else
        pt_buffer_add_char(&reader->scratch, '-');
    set_server_tag(reader, "TimeControl");
}

static pt_text server_variant(pt_text kind)
{
    for (size_t i = 0; i < PT_COUNT(server_kinds); i++) {
        pt_text rest = pt_text_of(server_kinds[i].kinds);
        for (pt_text known; pt_text_split(&rest, ' ', &known);)
            if (known.size == kind.size && strncasecmp(known.data, kind.data, kind.size) == 0)
                return pt_text_of(server_kinds[i].variant);
    }
    return kind;
}

static void read_server_match(pt_reader *reader, pt_text line)
{
    const char *words = pt_text_find(line, PT_TEXT(MATCH_WORDS));
    pt_game_set_tag(&reader->game, PT_TEXT("Event"),
                    pt_text_between(line.data, words + strlen(" match")));
    pt_text kind = pt_text_between(line.data, words);
    pt_text_word(&kind);
    pt_text variant = server_variant(pt_text_trim(kind));
    if (variant.size)
        pt_game_set_tag(&reader->game, PT_TEXT("Variant"), variant);
    read_server_time_control(reader,
                             pt_text_between(words + strlen(MATCH_WORDS), line.data + line.size));
}

/* LINE is a board in the servers' "style 12", after its "<12>": the ranks from the eighth, the side
 * to move, the file of a double step, and four flags for castling. */
static void read_server_board(pt_reader *reader, pt_text line)
{
    pt_buffer *fen = &reader->scratch;
    for (int rank = 0; rank < 8; rank++) {
        pt_text squares = pt_text_word(&line);
        for (size_t i = 0; i < squares.size; i++) {
            bool is_empty = squares.data[i] == '-';
            if (is_empty && i && fen->size && squares.data[i - 1] == '-' && i < 8)
                fen->data[fen->size - 1]++;
            else
                pt_buffer_add_char(fen, (char)(is_empty ? '1' : squares.data[i]));
        }
        pt_buffer_add_char(fen, rank < 7 ? '/' : ' ');
    }
    pt_buffer_add_string(fen, pt_text_is(pt_text_word(&line), "B") ? "b " : "w ");
    pt_text_word(&line);
    size_t rights = fen->size;
    for (const char *right = "KQkq"; *right; right++)
        if (pt_text_is(pt_text_word(&line), "1"))
            pt_buffer_add_char(fen, *right);
    pt_buffer_add_string(fen, fen->size == rights ? "- - 0 1" : " - 0 1");
    set_server_tag(reader, "FEN");
}

void pt_read_server_heading(pt_reader *reader)
{
    pt_game *game = &reader->game;
    pt_text rest = pt_with_plain_spaces(game, reader->head);
    pt_text players = pt_take_filled_line(&rest);
    pt_text match = pt_take_filled_line(&rest);
    if (!pt_text_find(players, PT_TEXT(" vs. ")) || !pt_text_find(match, PT_TEXT(MATCH_WORDS))) {
        pt_game_report(game, PT_DAMAGED_GAME, pt_excerpt(game->text),
                       "the first two lines of this move list are damaged");
        game->unplayable = true;
        return;
    }
    reader->scratch.size = 0;
    read_server_players(reader, players);
    read_server_match(reader, match);
    for (pt_text line; (line = pt_take_filled_line(&rest)).size;)
        if (pt_text_take(&line, "<12>"))
            read_server_board(reader, line);
    if (pt_text_is(pt_game_tag(game, "Variant"), "Chess960") && !pt_game_tag(game, "FEN").size &&
        !reader->options->start) {
        pt_game_report(
            game, PT_BAD_FEN, (pt_text){game->text.data, 0},
            "the list of this Chess960 game has no start position; give it with --start");
        game->unplayable = true;
    }
}
