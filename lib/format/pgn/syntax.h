/* Lexical rules of PGN that are shared by the code that finds games and the code that reads them.
 */
#ifndef PT_FORMAT_PGN_SYNTAX_H
#define PT_FORMAT_PGN_SYNTAX_H

#include "game/game.h"

static inline bool pt_is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

/* The size of the invisible character or <br> that TEXT starts with, or 0. The caller handles ASCII
 * white space. */
size_t pt_invisible_size(pt_text text);

/* The first byte from AT on that is not blank, or END. */
static inline const char *pt_skip_blanks(const char *at, const char *end)
{
    while (at < end) {
        if (pt_is_space(*at)) {
            at++;
            continue;
        }
        bool may_be_odd = (unsigned char)*at >= 0x7f || *at == '<';
        size_t size = may_be_odd ? pt_invisible_size(pt_text_between(at, end)) : 0;
        if (!size)
            break;
        at += size;
    }
    return at;
}

/* The first CR or LF from AT on, or END. */
const char *pt_line_end(const char *at, const char *end);

/* Whether only blanks stand between the last line end, or else START, and AT. */
bool pt_starts_line(const char *start, const char *at);

/* Whether the text from START to END has an empty line. */
bool pt_has_blank_line(const char *start, const char *end);

/* Takes a move number with its dots, in any spacing. For dots alone, *NUMBER is 0. */
bool pt_take_move_number(pt_text *text, uint64_t *number, size_t *dots);

/* Whether TEXT starts with a tag so clearly that it counts even in the middle of moves or prose. */
bool pt_starts_tag(pt_text text);

/* Whether TEXT starts with moves rather than with prose that mentions one. *NUMBER gets the first
 * move's number, or 0. */
bool pt_starts_moves(pt_text text, uint64_t *number);

/* Whether the first line of TEXT turns into a sentence within a few moves. */
bool pt_turns_to_prose(pt_text text);

/* Whether the last line of TEXT ends with a result in its usual spelling. */
bool pt_ends_with_result(pt_text text);

/* Where the last paragraphs of MOVETEXT begin that have words and no moves, such as "Round 2".
 * NULL if there are none. */
const char *pt_trailing_headings(pt_text movetext);

typedef enum pt_tag_error {
    PT_TAG_WELL_FORMED,
    PT_TAG_LACKS_QUOTE,
    PT_TAG_LACKS_BRACKET,
    PT_TAG_LACKS_OPENING,
    PT_TAG_WRAPPED
} pt_tag_error;

typedef struct pt_raw_tag {
    pt_tag tag;
    bool has_escapes; /* \" and \\ in the value are escapes; else backslashes are themselves */
    pt_tag_error error;
} pt_raw_tag;

/* Takes a tag from the front of *TEXT, where a tag is expected. It also accepts a malformed tag,
 * and says in RAW what is wrong with it. */
bool pt_take_tag(pt_text *text, pt_raw_tag *raw);

/* Takes a NAG, or a sign that stands for one, such as !? or ±. */
bool pt_take_nag(pt_text *text, unsigned *nag);

#endif
