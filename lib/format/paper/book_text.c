#include "format/paper/book_text.h"

#include "game/date.h"
#include "game/edit.h"

enum {
    NAG_SCID_DIAGRAM = 201,
    NAG_DIAGRAM = 220,
    NAG_FLIPPED_DIAGRAM = 221
};

void pt_add_known_part(pt_buffer *out, const char *separator, pt_text part)
{
    if (pt_tag_is_missing(part))
        return;
    pt_buffer_add_string(out, out->size ? separator : "");
    pt_buffer_add_text(out, part);
}

void pt_add_occasion(pt_buffer *out, const pt_game *game)
{
    pt_text event = pt_game_tag(game, "Event");
    pt_text site = pt_game_tag(game, "Site");
    pt_add_known_part(out, ", ", event);
    if (!pt_text_find(site, PT_TEXT("://")) && !pt_text_equal(site, event))
        pt_add_known_part(out, ", ", site);
    char digits[20];
    unsigned year = pt_game_date(game).year;
    pt_text year_text = pt_text_between(digits, pt_write_unsigned(digits, year));
    if (year && !pt_text_find(event, year_text))
        pt_add_known_part(out, ", ", year_text);
}

/* Older versions of ChessBase write the request as a whole comment, or at the start of one. */
static bool take_diagram_word(pt_text *comment)
{
    static const char *const words[] = {"Diagram", "Diagramm", "Diagramme", "Diagrama"};
    pt_text rest = *comment;
    pt_text first = pt_text_word(&rest);
    rest = pt_text_trim(rest);
    bool is_request = pt_text_is(first, "#") && !rest.size;
    for (size_t i = 0; i < PT_COUNT(words); i++)
        if (pt_text_is_caseless(first, words[i]))
            is_request = !rest.size || pt_text_take(&rest, "#") || pt_text_take(&rest, "[#]");
    if (is_request)
        *comment = rest;
    return is_request;
}

pt_text pt_comment_prose(pt_game *game, pt_text comment)
{
    static const char *const commands[] = {"[%", "[#]", NULL};
    take_diagram_word(&comment);
    return pt_text_trim(pt_comment_without(game, comment, commands));
}

bool pt_asks_for_diagram(const pt_annotation *note)
{
    if (note->kind == PT_ANNOTATION_NAG)
        return note->value == NAG_SCID_DIAGRAM || note->value == NAG_DIAGRAM ||
               note->value == NAG_FLIPPED_DIAGRAM;
    pt_text text = note->text;
    return note->kind == PT_ANNOTATION_COMMENT &&
           (pt_text_find(text, PT_TEXT("[#]")) || take_diagram_word(&text));
}
