#include "repair/numbering.h"

#include "format/pgn/syntax.h"
#include "format/printed/heading.h"
#include "format/printed/lexer.h"
#include "format/printed/result_words.h"
#include "game/result.h"
#include "repair/prose.h"

enum {
    LOOKAHEAD = 66 << 10, /* more than the longest comment or variation */
    LATEST_START = 3,   /* a game may start at this move, if the numbers before it are unreadable */
    MAX_UNCLOSED = 1000 /* after so many unclosed parentheses, no more are matched */
};

/* Goes from one move number to the next, passing over prose and what is in brackets. */
typedef struct number_scanner {
    pt_text text;
    const char *at, *end, *line_end;
    size_t unclosed;
    const char *reach; /* the furthest place that has been looked at */

    unsigned number;
    const char *word;
    bool starts_line;
    const char *result_end; /* of a line that ends with a result, since the number before */
    const char *heading;    /* the first line since then that names a game or its players */
    bool is_closed;         /* closing words came before that */
} number_scanner;

static bool skip_brackets(number_scanner *s)
{
    size_t size = 0;
    if (*s->at == '{') {
        size = pt_comment_size(s->text, s->at);
    } else if (*s->at == '(' && s->unclosed < MAX_UNCLOSED) {
        size = pt_parenthesis_size(s->text, s->at);
        pt_text rest = pt_text_between(s->at, s->line_end);
        s->unclosed += !size && !pt_text_ends(pt_text_word(&rest), ")");
    }
    s->at += size;
    if (s->at > s->line_end)
        s->line_end = pt_line_end(s->at, s->end);
    return size != 0;
}

/* Skips a line that is only a heading. Two damaged squares with a dash between them can look like
 * players, so such a short name counts only after a blank line or a result. */
static bool skip_heading(number_scanner *s, const char *before)
{
    enum {
        LONGEST_SQUARE = 4 /* with its piece, and a sign that the scan has doubled */
    };
    pt_text line = pt_text_between(s->at, s->line_end);
    bool is_set_off = before == s->text.data || s->heading || s->is_closed || s->result_end ||
                      pt_has_blank_line(before, s->at);
    pt_text white = pt_white_named_in(line);
    bool names_players = white.size > (is_set_off ? 0 : LONGEST_SQUARE);
    if (!names_players && !pt_is_title_line(line))
        return false;
    s->heading = s->heading ? s->heading : s->at;
    /* The moves may follow on the same line. */
    for (pt_text rest = line; pt_take_gap(&rest), rest.size; pt_text_word(&rest))
        if (pt_take_moves(&(pt_text){rest.data, rest.size}) > 1)
            return false;
    s->at = s->line_end;
    return true;
}

static bool next_number(number_scanner *s)
{
    s->result_end = s->heading = NULL;
    s->is_closed = false;
    for (const char *before; before = s->at, (s->at = pt_skip_blanks(s->at, s->end)) < s->end;) {
        s->starts_line = s->at >= s->line_end;
        if (s->starts_line)
            s->line_end = pt_line_end(s->at, s->end);
        pt_text rest = pt_text_between(s->at, s->line_end);
        if ((s->starts_line && skip_heading(s, before)) || skip_brackets(s))
            continue;
        pt_result_words closing;
        if (!s->heading && pt_result_words_parse(rest, &closing))
            s->is_closed |= closing.is_certain || closing.names_side;
        if (s->starts_line && pt_classify_line(rest).is_prose) {
            s->at = s->line_end;
            continue;
        }
        pt_text word = pt_text_word(&rest);
        pt_result result = PT_UNFINISHED;
        s->word = word.data;
        s->at = word.data + word.size;
        bool is_last = pt_skip_blanks(s->at, s->line_end) == s->line_end;
        bool is_bare = pt_is_digit(s->at[-1]) && word.size <= 3;
        s->number = pt_word_number(word);
        if (is_last && !s->result_end && pt_result_take(&word, &result) && !word.size)
            s->result_end = s->at;
        else if (s->number && (!is_bare || s->starts_line) && !(is_last && word.size <= 3))
            return true;
    }
    return false;
}

/* A column of Black's moves, set apart from White's, starts with 1 too. */
static bool is_blacks_move(const number_scanner *s)
{
    pt_text rest = pt_text_between(s->at, s->line_end);
    pt_text word = pt_text_word(&rest);
    for (size_t i = 1; i + 2 < word.size; i++)
        if (pt_is_lower(word.data[i - 1]) && (word.data[i] == '7' || word.data[i] == '8'))
            return pt_text_ends(word, "5") || pt_text_ends(word, "6");
    return pt_text_starts(word, "..") || pt_text_ends(pt_text_between(s->word, s->at), "..");
}

/* Whether a game starts near the number at S. The game before has reached move REACHED. An "11."
 * that has lost a digit is told from a "1." by the number after it. */
static bool starts_game(number_scanner *s, unsigned reached)
{
    bool goes_back = s->number == 1 ? reached > 1 || s->result_end : reached > s->number + 2;
    if (s->number > LATEST_START || (reached && !goes_back) || is_blacks_move(s))
        return false;
    number_scanner ahead = *s;
    bool found = next_number(&ahead);
    if (found && ahead.number == s->number && !ahead.result_end)
        found = next_number(&ahead);
    s->reach = PT_MAX(s->reach, ahead.at);
    if (found && ahead.number > s->number)
        return ahead.number <= s->number + 2;
    return s->number == 1 && s->starts_line && (reached % 10 || !reached || s->result_end);
}

/* Whether the number at S is below the heading of another game, whatever is left of its start. */
static bool follows_heading(const number_scanner *s, unsigned reached)
{
    bool goes_back = s->number <= LATEST_START && s->number <= reached;
    return reached && s->heading && (s->is_closed || s->result_end || goes_back) &&
           !is_blacks_move(s);
}

static bool is_closing_line(pt_text line)
{
    pt_result_words closing;
    return pt_ends_with_result(line) || pt_result_words_parse(line, &closing);
}

/* Whether LINE starts with a move or its number. */
static bool starts_with_move(pt_text line)
{
    pt_text rest = line;
    pt_text word = pt_text_word(&rest);
    if (word.size == 1)
        word = pt_text_word(&rest); /* after the piece of "S g1" */
    return pt_has_square(word) || pt_classify_line(line).is_numbered;
}

/* Finds where GAME ends, if the next one's first number is at LIMIT: after its closing words, or
 * else with the paragraph that its moves are in. */
static void find_end(pt_numbered_game *game, const char *limit)
{
    const char *end = game->moves_end = pt_line_end(game->last_number, limit);
    const char *closed = NULL;
    const char *paragraph_end = NULL;
    size_t paragraphs = 0;
    for (const char *at; (at = pt_skip_blanks(end, limit)) < limit;) {
        bool follows_moves = end == game->moves_end;
        if (pt_has_blank_line(end, at) && paragraphs++ == 0)
            paragraph_end = end;
        end = pt_line_end(at, limit);
        if (paragraphs > 1 || end == limit)
            break;
        if (follows_moves && !paragraphs && starts_with_move(pt_text_between(at, end)))
            game->moves_end = end;
        else if (!closed && is_closing_line(pt_text_between(at, end)))
            closed = end;
    }
    game->end = closed ? closed : paragraph_end ? paragraph_end : game->moves_end;

    /* A heading is found as in undamaged print, if it has survived. */
    const char *heading = pt_heading_start(pt_text_between(game->moves_end, limit));
    if (heading < limit)
        game->end = heading;
}

/* The first line from AT on that may hold a move. The one that LIMIT is in does. */
static const char *after_title(const char *at, const char *limit)
{
    for (const char *end; (end = pt_line_end(at, limit)) < limit; at = end + 1) {
        pt_text line = pt_text_between(at, end);
        bool has_dash = memchr(at, '-', line.size) || pt_text_find(line, PT_TEXT("—"));
        if ((pt_has_square(line) || has_dash) && !pt_is_player_pair_line(line))
            break;
    }
    return at;
}

pt_numbered_game pt_first_game_in(pt_text text)
{
    const char *end = text.data + text.size;
    number_scanner s = {
        .text = text, .at = text.data, .end = end, .line_end = text.data, .reach = text.data};
    pt_numbered_game game = {.moves = text.data, .end = end};
    unsigned reached = 0;
    size_t count = 0;
    for (;;) {
        bool found = next_number(&s);
        if (!reached && s.result_end) {
            game.end = s.result_end;
            break;
        }
        if (!found)
            break;
        /* A number that stands alone before move 1 belongs to a title. */
        if (s.number == 1 && count == 1 && reached > 1)
            reached = 0;
        if (count++ == 0 && s.heading)
            game.moves = after_title(text.data, s.word);
        if (starts_game(&s, reached) || follows_heading(&s, reached)) {
            if (reached) {
                find_end(&game, s.word);
                if (s.heading)
                    game.end = PT_MIN(game.end, s.heading);
                if (s.result_end)
                    game.end = game.moves_end = s.result_end;
                break;
            }
            game.has_start = true;
            game.moves = s.number == 1 ? s.word : after_title(text.data, s.word);
        }
        /* A number that has lost a digit does not take the game back to its start. */
        reached = s.number > LATEST_START ? s.number : PT_MAX(reached, s.number);
        game.last_number = s.word;
    }
    game.is_certain = end - PT_MAX(s.reach, s.at) > LOOKAHEAD;
    return game;
}
