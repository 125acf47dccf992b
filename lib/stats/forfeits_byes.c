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

/* Removes one of WORDS, which end with NULL, from the front of *REST, which is not empty. The case
 * of ASCII letters is ignored, and the word must not be followed by another letter. */
static bool take_one_of(pt_text *rest, const char *const *words)
{
    for (char first = pt_lower(rest->data[0]); *words; words++) {
        if (**words != first)
            continue;
        size_t size = 1;
        while ((*words)[size] && size < rest->size && pt_lower(rest->data[size]) == (*words)[size])
            size++;
        if (!(*words)[size] && (size == rest->size || !pt_is_letter(rest->data[size]))) {
            *rest = pt_text_after(*rest, size);
            return true;
        }
    }
    return false;
}

/* Every word of NAME must be a word for a bye or describe one, because "Bye, O" is a real player.
 */
bool pt_name_is_bye(pt_text name)
{
    static const char *const byes[] = {
        "bye",       "unpaired",  "not paired", "no opponent", "none",       "dummy",    "free",
        "spielfrei", "frei",      "freilos",    "kein gegner", "exempt",     "exempte",  "libre",
        "descansa",  "descanso",  "riposo",     "folga",       "isento",     "vrij",     "oneven",
        "pauza",     "wolny los", "volno",      "frirond",     "oversidder", "свободен", "Свободен",
        "вільний",   "Вільний",   NULL};
    static const char *const kinds[] = {"full",    "half",      "zero",      "½", "point",
                                        "pairing", "allocated", "requested", NULL};
    bool says_bye = false;
    while (name.size) {
        if (!pt_is_letter(name.data[0]) && (unsigned char)name.data[0] < 0x80)
            name = pt_text_after(name, 1);
        else if (take_one_of(&name, byes))
            says_bye = true;
        else if (!take_one_of(&name, kinds))
            return false;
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

/* A quick test that spares nearly all games the checks for byes and forfeits. It returns true if
 * the game has at least two plies, as far as that shows without reading the moves: a database
 * stores the number, and PGN that begins with "1." has a "2." before its first variation. */
static bool is_surely_played(const pt_game *game, const pt_reader *reader)
{
    if (game->plies >= 2 || reader->record->plies >= 2)
        return true;
    const pt_record *record = reader->record;
    if (!reader->batch->format->is_pgn)
        return false;
    const char *at = record->text.data + record->moves_start;
    const char *end = record->text.data + record->moves_end;
    while (at < end && pt_is_space(*at))
        at++;
    if (end - at < 2 || at[0] != '1' || at[1] != '.')
        return false;
    for (at += 2; at < end; at++) {
        if (*at == '(' || *at == ';' || (*at == '{' && !(at = memchr(at, '}', (size_t)(end - at)))))
            return false;
        if (*at == '.' && at[-1] == '2' && pt_is_space(at[-2]))
            return true;
    }
    return false;
}

/* Whether the tags or the closing comment say that the result was given without play. */
static bool is_said_unplayed(const pt_game *game, pt_reader *reader)
{
    if (pt_termination_needs_comments(game) && !pt_reader_need(reader, PT_NEEDS_COMMENTS))
        return false;
    return pt_game_is_forfeit(game) ||
           (pt_game_is_finished(game) && pt_game_termination(game) == PT_TERMINATION_UNPLAYED);
}

/* Moves count for more than names and words. An arbiter can give 0-0, or a loss by forfeit, for
 * something that happened during play, and on a chess server "bye" can be a user's name. Only a
 * Result such as +/- makes a forfeit of a game that has moves. */
pt_record_kind pt_record_kind_of(const pt_game *game, pt_reader *reader)
{
    if (!is_surely_played(game, reader)) {
        pt_text white = pt_game_tag(game, "White");
        pt_text black = pt_game_tag(game, "Black");
        bool has_bye =
            pt_name_is_bye(white) || pt_name_is_bye(black) ||
            (pt_tag_is_missing(white) != pt_tag_is_missing(black) && is_bare_result(game, reader));
        if ((has_bye || is_said_unplayed(game, reader)) && !both_have_moved(game, reader))
            return has_bye ? PT_BYE : PT_FORFEIT;
    }
    /* Comparing the tag first is much quicker than parsing it. */
    bool is_usual = game->result == PT_UNFINISHED ||
                    pt_text_equal(pt_game_tag(game, "Result"), pt_result_texts[game->result]);
    return !is_usual && pt_game_is_forfeit(game) ? PT_FORFEIT : PT_PLAYED_GAME;
}
