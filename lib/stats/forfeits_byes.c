#include "stats/forfeits_byes.h"

#include "game/result.h"
#include "game/setup_tags.h"
#include "game/termination.h"
#include "stats/outcomes.h"

size_t pt_outcome_of(const pt_game *game)
{
    unsigned half_points[2];
    if (game->result != PT_UNFINISHED || !pt_game_half_points(game, half_points))
        return game->result;
    return half_points[PT_WHITE]   ? PT_HALF_TO_ZERO
           : half_points[PT_BLACK] ? PT_ZERO_TO_HALF
                                   : PT_ZERO_TO_ZERO;
}

/* Takes WORD, which is in lower case, from the front of *REST, unless more letters follow it. */
static bool take_word(pt_text *rest, const char *word)
{
    size_t size = 0;
    for (; word[size]; size++)
        if (size == rest->size || pt_lower(rest->data[size]) != word[size])
            return false;
    if (size < rest->size && pt_is_letter(rest->data[size]))
        return false;
    *rest = pt_text_after(*rest, size);
    return true;
}

/* Takes a word for a bye, or one that says what kind of bye it is. *SAYS_BYE is set for the first.
 * This runs for every game, so the first letter picks the few words to compare. */
static bool take_bye_word(pt_text *rest, bool *says_bye)
{
    static const struct {
        const char *text;
        bool is_bye;
    } words['z' - 'a' + 1][3] = {
        ['a' - 'a'] = {{"allocated", false}},
        ['b' - 'a'] = {{"bye", true}},
        ['e' - 'a'] = {{"exempt", true}},
        ['f' - 'a'] = {{"freilos", true}, {"full", false}},
        ['h' - 'a'] = {{"half", false}},
        ['n' - 'a'] = {{"not paired", true}},
        ['p' - 'a'] = {{"pairing", false}, {"point", false}},
        ['r' - 'a'] = {{"requested", false}},
        ['s' - 'a'] = {{"spielfrei", true}},
        ['u' - 'a'] = {{"unpaired", true}},
        ['z' - 'a'] = {{"zero", false}},
    };
    size_t letter = (size_t)(pt_lower(rest->data[0]) - 'a');
    for (size_t i = 0; words[letter][i].text; i++) {
        if (take_word(rest, words[letter][i].text)) {
            *says_bye |= words[letter][i].is_bye;
            return true;
        }
    }
    return false;
}

/* Every word must belong, because "Bye, O" is a real player. */
bool pt_name_is_bye(pt_text name)
{
    bool says_bye = false;
    while (name.size) {
        if (pt_is_letter(name.data[0])) {
            if (!take_bye_word(&name, &says_bye))
                return false;
        } else if ((unsigned char)name.data[0] < 0x80) {
            name = pt_text_after(name, 1);
        } else if (!pt_text_take(&name, "½")) {
            return false;
        }
    }
    return says_bye;
}

/* This is FIDE's test for a played game. */
static bool both_have_moved(const pt_game *game, pt_reader *reader)
{
    return pt_reader_need(reader, PT_NEEDS_MOVES) && game->plies >= 2;
}

/* Some programs write a bye as a result with one name. A composed problem has one name too, but
 * it also has a position or moves. */
static bool is_bare_result(const pt_game *game, pt_reader *reader)
{
    return pt_game_is_finished(game) && pt_reader_need(reader, PT_NEEDS_MOVES) && !game->plies &&
           !pt_game_has_setup(game);
}

/* An arbiter can give 0-0, or a loss by forfeit, for something that happened during play, and on a
 * chess server "bye" can be a user's name. Only a Result such as +/- counts for more than moves. */
pt_record_kind pt_record_kind_of(const pt_game *game, pt_reader *reader)
{
    if (game->plies < 2) {
        pt_text white = pt_game_tag(game, "White");
        pt_text black = pt_game_tag(game, "Black");
        bool has_bye =
            pt_name_is_bye(white) || pt_name_is_bye(black) ||
            (pt_tag_is_missing(white) != pt_tag_is_missing(black) && is_bare_result(game, reader));
        if (!has_bye && !pt_game_is_unplayed(game))
            return PT_PLAYED_GAME;
        if (!both_have_moved(game, reader))
            return has_bye ? PT_BYE : PT_FORFEIT;
    }
    return game->result != PT_UNFINISHED && pt_game_is_forfeit(game) ? PT_FORFEIT : PT_PLAYED_GAME;
}
