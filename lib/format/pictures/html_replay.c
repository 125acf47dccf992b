#include "format/pictures/html_replay.h"

#include "format/json.h"
#include "format/pictures/diagram.h"
#include "format/pictures/page_parts.h"
#include "format/pictures/template.h"
#include "notation/fen.h"

static const unsigned char page[] = {
#include "data/pages/replay.html.inc"
};

static const unsigned char style_sheet[] = {
#include "data/pages/replay.css.inc"
};

static const unsigned char page_script[] = {
#include "data/pages/replay-games.js.inc"
#include "data/pages/replay-graphs.js.inc"
#include "data/pages/replay.js.inc"
};

/* START is NULL for a part that has no slot for a game's start position. */
static void add_part(pt_buffer *out, const char *name, const pt_position *start)
{
    char fen[PT_FEN_SIZE];
    const pt_slot slots[] = {
        {"start", pt_text_between(fen, start ? pt_fen_format(fen, start) : fen), PT_SLOT_TEXT},
        {"variant", pt_text_of(start ? pt_variant_name(start->variant) : ""), PT_SLOT_TEXT},
        {"style", PT_EMBEDDED(style_sheet), PT_SLOT_MARKUP},
        {"pieces", pt_piece_drawings(), PT_SLOT_MARKUP},
        {"shared-style", pt_page_shared_style(), PT_SLOT_MARKUP},
        {"shared-script", pt_page_shared_script(), PT_SLOT_MARKUP},
        {"script", PT_EMBEDDED(page_script), PT_SLOT_MARKUP},
    };
    pt_template_fill(out, pt_template_part(PT_EMBEDDED(page), name), slots, PT_COUNT(slots));
}

void pt_html_replay_head(pt_buffer *out)
{
    add_part(out, "head", NULL);
}

void pt_html_replay_tail(pt_buffer *out)
{
    add_part(out, "tail", NULL);
}

/* Replaces each "<" in OUT from the offset FIRST on by \u003c, so that a game's text cannot end the
 * script element. In JSON, "<" occurs only inside strings, where this escape is valid. The text is
 * expanded in place, from its end. */
static void escape_less_than(pt_buffer *out, size_t first)
{
    const pt_text escape = PT_TEXT("\\u003c");
    size_t growth = 0;
    for (size_t i = first; i < out->size; i++)
        growth += out->data[i] == '<' ? escape.size - 1 : 0;
    char *from = pt_buffer_reserve(out, growth);
    if (!from)
        return;
    out->size += growth;
    for (char *to = from + growth; to > from;) {
        if (*--from == '<')
            to = memcpy(to - escape.size, escape.data, escape.size);
        else
            *--to = *from;
    }
}

void pt_html_replay_game(pt_buffer *out, const pt_game *game, const pt_style *style, pt_walk *walk)
{
    add_part(out, "before-game", &game->start);
    size_t first = out->size;
    pt_game_json_write(out, game, style, walk);
    escape_less_than(out, first);
    add_part(out, "after-game", NULL);
}
