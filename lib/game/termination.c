#include "game/termination.h"

#include "game/result.h"
#include "game/setup_tags.h"

enum {
    SHORTEST_WORD = 4,
    LONGEST_TEXT = 96 /* in bytes; of a longer text, only the end is read */
};

typedef struct phrase {
    pt_termination termination;
    const char *clear; /* phrases that count anywhere, separated by "|" */
    const char
        *loose; /* phrases that count in a tag, but in a comment only if they are all of it */
} phrase;

/* The first row that fits decides, so "forfeits on time" is no forfeit. A phrase must begin a word,
 * but may end within one. A phrase that ends with "$" must end the text. */
static const phrase phrases[] = {
    {PT_TERMINATION_RESIGNATION, "resign", ""},
    {PT_TERMINATION_AGREEMENT, "by agreement|mutual agreement|draw agreed|agreed draw", "agree"},
    {PT_TERMINATION_TIME,
     "forfeits on time|forfeited on time|forfeit on time|loses on time|lost on time|loss on time|"
     "wins on time|won on time|win on time|time forfeit|ran out of time|flag fell|flag falls|"
     "by timeout|exceeded the time|overstepped the time|zeitüberschreitung|(time$|(zeit$",
     "on time|timeout|time out|timed out|outoftime|out of time|time expired|flag|zeit|auf zeit|"
     "au temps|por tiempo|por tempo|per tempo|op tijd|по времени"},
    {PT_TERMINATION_ADJUDICATION, "by adjudication|adjudicated", "adjudicat|arbiter"},
    {PT_TERMINATION_FORFEIT,
     "disconnects$|by disconnection|connection stalls|makes an illegal move|game abandoned|"
     "left the game",
     "abandon|infraction|illegal move|stalled|disconnect|disqualif|cheat|death|emergency"},
    {PT_TERMINATION_UNPLAYED,
     "by forfeit|forfeits$|forfeited$|forfeits the game|forfeited the game|forfeits by|forfeits "
     "due|"
     "wins by default|won by default|loses by default|lost by default|by walkover|"
     "gewinnt kampflos|verliert kampflos|kampflos gewonnen|kampflos verloren",
     "forfeit|forfait|unplayed|not played|default|no show|noshow|walkover|walk over|w/o|w.o|absent|"
     "kampflos|not show|not appear|not come|not arrive|not turn up|failed to appear|"
     "failed to show|didn't show|didn't come|nicht erschienen|nicht angetreten|incomparecencia"},
    {PT_TERMINATION_REPETITION, "drawn by repetition|draw by repetition|draw by 3 normalize",
     "repetition|threefold"},
    {PT_TERMINATION_FIFTY_MOVES, "by 50 move|by the 50 move|by fifty move", "50 move|fifty move"},
    {PT_TERMINATION_INSUFFICIENT, "by insufficient", "insufficient"},
};

/* After one of these, a phrase tells what did not happen: "White nearly lost on time". */
static const char denials[] = "nearly|almost|not |never|would|could|should|might|if "
                              "|tried|trying|hoping|rather than|avoid|fast |beinahe";

/* The end of TEXT in lower case, with spaces for hyphens and underscores. */
static pt_text normalize(pt_text text, char room[LONGEST_TEXT])
{
    text = pt_text_trim(text);
    if (text.size > LONGEST_TEXT)
        text = pt_text_after(text, text.size - LONGEST_TEXT);
    for (size_t i = 0; i < text.size; i++)
        room[i] = (char)(text.data[i] == '-' || text.data[i] == '_' ? ' ' : pt_lower(text.data[i]));
    return (pt_text){room, text.size};
}

/* Finds a phrase of LIST in TEXT; if WHOLE, it must be all of TEXT. Returns its place, or NULL. */
static const char *find_phrase(pt_text text, const char *list, bool whole)
{
    pt_text rest = pt_text_of(list);
    for (pt_text wanted; pt_text_split(&rest, '|', &wanted);) {
        bool must_end = wanted.data[wanted.size - 1] == '$';
        wanted.size -= must_end;
        if (wanted.size > text.size || (whole && wanted.size != text.size))
            continue;
        const char *at =
            pt_text_find(pt_text_after(text, must_end ? text.size - wanted.size : 0), wanted);
        if (at && (at == text.data || !pt_is_letter(at[-1])))
            return at;
    }
    return NULL;
}

/* Whether a denial stands before AT in the same clause of TEXT. */
static bool is_denied(pt_text text, const char *at)
{
    pt_text clause = pt_text_between(text.data, at);
    for (pt_text rest = clause; rest.size; rest = pt_text_after(rest, 1))
        if (strchr(".,;", rest.data[0]) || pt_text_starts(rest, " and ") ||
            pt_text_starts(rest, " but "))
            clause = rest;
    return find_phrase(clause, denials, false);
}

/* Where a text stands. That decides how much its loose phrases count. */
typedef enum place {
    IN_TAG,
    IN_COMMENT,
    IN_COMMENT_WITHOUT_PLAY /* at most one move was made, so "absent" is not about a piece */
} place;

/* TEXT without the results, brackets and punctuation around its words: "1-0 (time)." is "time". */
static pt_text words_of(pt_text text)
{
    static const char around[] = " ()[].,;:!-/*012\xc2\xbd";
    while (text.size && strchr(around, text.data[0]))
        text = pt_text_after(text, 1);
    while (text.size && !(text.data[text.size - 1] & 0x80) &&
           strchr(around, text.data[text.size - 1]))
        text.size--;
    return text;
}

static pt_termination look_up(pt_text written, place where)
{
    char room[LONGEST_TEXT];
    pt_text text = normalize(words_of(written), room);
    if (pt_text_is(text, "time"))
        return PT_TERMINATION_TIME;
    for (size_t i = 0; text.size && i < PT_COUNT(phrases); i++) {
        bool is_loose = where == IN_TAG || (where == IN_COMMENT_WITHOUT_PLAY &&
                                            phrases[i].termination == PT_TERMINATION_UNPLAYED);
        const char *at = find_phrase(text, phrases[i].clear, false);
        if (!at)
            at = find_phrase(text, phrases[i].loose, !is_loose);
        if (at && (where == IN_TAG || !is_denied(text, at)))
            return phrases[i].termination;
    }
    return PT_TERMINATION_UNKNOWN;
}

static pt_termination read_termination_tag(pt_text tag)
{
    if (pt_text_is(tag, "Normal"))
        return PT_TERMINATION_UNKNOWN;
    /* Some servers begin with the winner's name, which may be any word. */
    const char *verdict = pt_text_find(tag, PT_TEXT(" won "));
    return look_up(verdict ? pt_text_between(verdict, tag.data + tag.size) : tag, IN_TAG);
}

/* Termination takes priority over a remark on the result, such as "1-0 (time)". Rewriting a game
 * moves that remark to OriginalResult. This runs for every game, so it passes over the tags once.
 */
static pt_termination read_tags(const pt_game *game)
{
    pt_termination by_result = PT_TERMINATION_UNKNOWN;
    for (size_t i = 0; i < game->tag_count; i++) {
        const pt_tag *tag = &game->tags[i];
        if (pt_text_is(tag->name, "Termination")) {
            pt_termination said = read_termination_tag(tag->value);
            if (said)
                return said;
        } else if ((pt_text_is(tag->name, "Result") || pt_text_is(tag->name, "OriginalResult")) &&
                   !by_result && !pt_text_equal(tag->value, pt_result_texts[game->result])) {
            by_result =
                pt_game_is_forfeit(game) ? PT_TERMINATION_UNPLAYED : look_up(tag->value, IN_TAG);
        }
    }
    return by_result;
}

static pt_termination read_comment(const pt_game *game, pt_text comment)
{
    for (pt_text command; pt_text_starts(comment, "[%"); comment = pt_text_trim(comment))
        pt_text_split(&comment, ']', &command);
    bool was_played = game->plies >= 2 || pt_game_has_setup(game);
    return look_up(comment, was_played ? IN_COMMENT : IN_COMMENT_WITHOUT_PLAY);
}

pt_termination pt_game_termination(const pt_game *game)
{
    pt_termination said = read_tags(game);
    if (!pt_game_is_finished(game))
        return said;
    size_t depth = 0;
    for (size_t i = game->annotation_count;
         !said && i-- > 0 && game->annotations[i].ply == game->plies;) {
        const pt_annotation *annotation = &game->annotations[i];
        depth += annotation->kind == PT_VARIATION_END;
        depth -= annotation->kind == PT_VARIATION_START;
        if (annotation->kind == PT_ANNOTATION_COMMENT && !depth)
            said = read_comment(game, annotation->text);
    }
    return said;
}

/* Whether the end of TEXT has a word, other than the name of a command such as [%eval]. */
static bool ends_with_words(pt_text text)
{
    pt_text end = pt_text_after(text, text.size - PT_MIN(text.size, (size_t)LONGEST_TEXT));
    /* In PGN that ends with its result, words can only stand in a comment. */
    if (pt_text_starts(text, "[") && pt_is_digit(end.data[end.size - 1]) &&
        !memchr(end.data, '}', end.size) && !memchr(end.data, ';', end.size))
        return false;
    size_t letters = 0;
    for (size_t i = end.size; i-- > 0;) {
        char c = end.data[i];
        if (pt_is_letter(c) || c & 0x80)
            letters++;
        else if (letters >= SHORTEST_WORD && c != '%')
            return true;
        else
            letters = 0;
    }
    return false;
}

bool pt_termination_needs_comments(const pt_game *game)
{
    /* A game from a database has no text. */
    return (!game->text.size || ends_with_words(pt_text_trim(game->text))) &&
           pt_game_is_finished(game) && read_tags(game) == PT_TERMINATION_UNKNOWN;
}
