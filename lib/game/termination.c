#include "game/termination.h"

#include "game/result.h"

enum {
    SHORTEST_WORD = 4,
    LONGEST_VERDICT = 96 /* in bytes; of a longer text, only the end is read */
};

typedef struct phrase {
    pt_termination termination;
    const char *in_any;  /* phrases that are clear even in a comment, separated by "|" */
    const char *in_tags; /* phrases that could mean something else in a longer comment */
} phrase;

/* The first row that fits decides, so "forfeits on time" is no forfeit. A phrase must begin a word,
 * but may end within one. */
static const phrase phrases[] = {
    {PT_TERMINATION_RESIGNATION, "resign", ""},
    {PT_TERMINATION_AGREEMENT, "by agreement|mutual agreement|draw agreed|agreed draw", "agree"},
    {PT_TERMINATION_TIME,
     "forfeits on time|forfeited on time|forfeit on time|loses on time|lost on time|loss on time|"
     "wins on time|won on time|win on time|time forfeit|ran out of time|flag fell|flag falls|"
     "by timeout|exceeded the time|overstepped the time|zeitüberschreitung",
     "on time|timeout|time out|timed out|outoftime|out of time|time expired|flag|zeit|auf zeit|"
     "au temps|por tiempo|por tempo|per tempo|op tijd|по времени"},
    {PT_TERMINATION_ADJUDICATION, "by adjudication|adjudicated", "adjudicat|arbiter"},
    {PT_TERMINATION_FORFEIT,
     "disconnects|by disconnection|connection stalls|makes an illegal move|game abandoned|"
     "left the game",
     "abandon|infraction|illegal move|stalled|disconnect|disqualif|cheat|death|emergency"},
    {PT_TERMINATION_UNPLAYED,
     "by forfeit|white forfeit|black forfeit|wins by default|won by default|loses by default|"
     "lost by default|walkover|kampflos",
     "forfeit|forfait|unplayed|not played|default|no show|noshow|walk over|w/o|w.o.|absent"},
    {PT_TERMINATION_REPETITION, "drawn by repetition|draw by repetition|draw by 3 fold",
     "repetition|threefold"},
    {PT_TERMINATION_FIFTY_MOVES, "by 50 move|by the 50 move|by fifty move", "50 move|fifty move"},
    {PT_TERMINATION_INSUFFICIENT, "by insufficient", "insufficient"},
};

/* With one of these, a comment tells what did not happen: "White nearly lost on time". */
static const char denials[] = "nearly|almost|not |never|would|could|should|might|if |fast |beinahe";

/* The end of TEXT in lower case, with spaces for hyphens and underscores. */
static pt_text fold(pt_text text, char room[LONGEST_VERDICT])
{
    text = pt_text_trim(text);
    if (text.size > LONGEST_VERDICT)
        text = pt_text_after(text, text.size - LONGEST_VERDICT);
    for (size_t i = 0; i < text.size; i++)
        room[i] = (char)(text.data[i] == '-' || text.data[i] == '_' ? ' ' : pt_lower(text.data[i]));
    return (pt_text){room, text.size};
}

/* Whether one of the phrases of LIST begins a word of TEXT; or, if WHOLE, is all of TEXT. */
static bool has_phrase(pt_text text, const char *list, bool whole)
{
    pt_text rest = pt_text_of(list);
    for (pt_text wanted; pt_text_split(&rest, '|', &wanted);) {
        const char *at = wanted.size <= text.size ? pt_text_find(text, wanted) : NULL;
        if (at && (whole ? wanted.size == text.size : at == text.data || !pt_is_letter(at[-1])))
            return true;
    }
    return false;
}

static pt_termination look_up(pt_text text, bool is_tag)
{
    if (pt_text_is(text, "time"))
        return PT_TERMINATION_TIME;
    for (size_t i = 0; text.size && i < PT_COUNT(phrases); i++)
        if (has_phrase(text, phrases[i].in_any, false) ||
            has_phrase(text, phrases[i].in_tags, !is_tag))
            return phrases[i].termination;
    return PT_TERMINATION_UNKNOWN;
}

static pt_termination read_tags(const pt_game *game)
{
    pt_text tag = pt_game_tag(game, "Termination");
    /* Some servers begin with the winner's name, which may be any word. */
    const char *verdict = pt_text_find(tag, PT_TEXT(" won "));
    if (verdict)
        tag = pt_text_between(verdict, tag.data + tag.size);
    char room[LONGEST_VERDICT];
    pt_termination said =
        pt_text_is(tag, "Normal") ? PT_TERMINATION_UNKNOWN : look_up(fold(tag, room), true);
    return said == PT_TERMINATION_UNKNOWN && pt_game_is_forfeit(game) ? PT_TERMINATION_UNPLAYED
                                                                      : said;
}

static pt_termination read_comment(pt_text comment)
{
    for (pt_text command; pt_text_starts(comment, "[%"); comment = pt_text_trim(comment))
        pt_text_split(&comment, ']', &command);
    comment.size -= pt_text_ends(comment, ".") || pt_text_ends(comment, "!");
    char room[LONGEST_VERDICT];
    pt_text text = fold(comment, room);
    pt_termination said = look_up(text, false);
    return said && has_phrase(text, denials, false) ? PT_TERMINATION_UNKNOWN : said;
}

pt_termination pt_game_termination(const pt_game *game)
{
    pt_termination said = read_tags(game);
    if (!pt_game_is_finished(game))
        return said;
    size_t depth = 0;
    for (size_t i = game->annotation_count;
         !said && i-- > 0 && game->annotations[i].ply == game->plies;) {
        const pt_annotation *note = &game->annotations[i];
        depth += note->kind == PT_VARIATION_END;
        depth -= note->kind == PT_VARIATION_START;
        if (note->kind == PT_ANNOTATION_COMMENT && !depth)
            said = read_comment(note->text);
    }
    return said;
}

/* Whether the end of TEXT has a word, other than the name of a command such as [%eval]. */
static bool ends_with_words(pt_text text)
{
    pt_text end = pt_text_after(text, text.size - PT_MIN(text.size, (size_t)LONGEST_VERDICT));
    /* In PGN that closes with its result, words can only stand in a comment. */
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

bool pt_game_is_unplayed(const pt_game *game)
{
    return pt_game_is_forfeit(game) ||
           (pt_game_is_finished(game) && read_tags(game) == PT_TERMINATION_UNPLAYED);
}
