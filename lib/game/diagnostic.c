#include "game/diagnostic.h"

_Static_assert(PT_CODES <= 64, "a pt_code_set has a bit a code");

static const struct {
    const char *name;
    const char *meaning;
} codes[PT_CODES] = {
    [PT_ILLEGAL_MOVE] = {"illegal-move", "a move is against the rules"},
    [PT_AMBIGUOUS_MOVE] = {"ambiguous-move", "a move's text fits several legal moves"},
    [PT_MISSING_PROMOTION] = {"missing-promotion", "a promotion does not name the new piece"},
    [PT_UNREADABLE_MOVE] = {"unreadable-move", "text among the moves is no move or sign"},
    [PT_MOVES_AFTER_RESULT] = {"moves-after-result", "the moves go on after the result"},
    [PT_UNCLOSED_COMMENT] = {"unclosed-comment", "a { has no }"},
    [PT_UNCLOSED_VARIATION] = {"unclosed-variation", "a ( has no )"},
    [PT_MISPLACED_VARIATION] = {"misplaced-variation", "a variation follows no move"},
    [PT_BAD_FEN] = {"bad-fen", "a set-up is malformed or cannot be played"},
    [PT_UNKNOWN_VARIANT] = {"unknown-variant", "the game has rules that partie does not know"},
    [PT_TRUNCATED] = {"truncated", "the input ends inside a move or a tag"},
    [PT_GAME_TOO_LARGE] = {"game-too-large", "a game has more than 16 MiB of text"},
    [PT_TOO_MANY_PLIES] = {"too-many-plies", "a line has more than 65,535 plies"},
    [PT_TOO_MANY_TAGS] = {"too-many-tags", "a game has more than 1,000 tags"},
    [PT_TOO_DEEP] = {"variations-too-deep", "variations are nested more than 1,000 deep"},
    [PT_DAMAGED_GAME] = {"damaged-game", "a database holds bytes that are no game"},
    [PT_AMBIGUOUS_LANGUAGE] = {"ambiguous-language", "two languages make two games of the moves"},
    [PT_MISSING_MOVE] = {"missing-move", "the numbers of a printed record are out of step"},
    [PT_RESULT_MISMATCH] = {"result-mismatch", "the Result tag and the closing token differ"},
    [PT_RESULT_AGAINST_BOARD] = {"result-against-board", "the last position forces another result"},
    [PT_MISSING_RESULT] = {"missing-result", "no result closes the moves, so they may be cut"},
    [PT_ODD_RESULT] = {"odd-result", "a result is none of 1-0, 0-1, 1/2-1/2 and *"},
    [PT_FALSE_CHECK] = {"false-check", "a move is marked as a check or mate that it is not"},
    [PT_FALSE_CAPTURE] = {"false-capture", "a move is marked as a capture but takes nothing"},
    [PT_LETTER_CASE] = {"letter-case", "a piece is in lower case, or a file in upper case"},
    [PT_MOVE_NUMBER] = {"move-number", "a move number is out of step"},
    [PT_NULL_MOVE_PLAYED] = {"null-move", "the main line has a null move"},
    [PT_BAD_DATE] = {"bad-date", "a date is impossible"},
    [PT_TAG_SYNTAX] = {"tag-syntax", "a tag lacks a quote or a bracket, or runs over a line end"},
    [PT_REPEATED_TAG] = {"repeated-tag", "a tag has two values; the last one counts"},
    [PT_FEN_CLAIM] = {"fen-claim", "an impossible castling right or en passant square is dropped"},
    [PT_STRAY_BRACE] = {"stray-brace", "a } closes no comment"},
    [PT_STRAY_PARENTHESIS] = {"stray-parenthesis", "a ) closes no variation"},
    [PT_BRACE_IN_COMMENT] = {"brace-in-comment", "a comment holds a {, so it may have run on"},
    [PT_STRAY_TEXT] = {"stray-text", "text belongs to no game, or may be part of one"},
    [PT_OPEN_MOVE] = {"open-move", "a solution leaves a move open, so the main line ends there"},
    [PT_HISTORIC_DRAW] = {"historic-draw",
                          "the historic rules draw a game that has another result"},
    [PT_UNSURE_ENCODING] = {"unsure-encoding", "the encoding of a file is not certain"},
};

const char *pt_code_name(pt_code code)
{
    return codes[code].name;
}

const char *pt_code_meaning(pt_code code)
{
    return codes[code].meaning;
}
