#include "repertoire/cards.h"

#include "base/escape.h"
#include "format/pictures/diagram.h"
#include "game/setup_tags.h"
#include "notation/move_write.h"

void pt_card_add_question(pt_buffer *out, const pt_repertoire_edge *edge)
{
    size_t size = out->size;
    pt_repertoire_add_line(out, edge->from, PT_NO_MOVE);
    pt_buffer_printf(out, "%s%s to move", out->size > size ? ": " : "",
                     edge->from->position.turn == PT_WHITE ? "White" : "Black");
}

void pt_card_add_answer(pt_buffer *out, const pt_repertoire_edge *edge)
{
    const pt_position *pos = &edge->from->position;
    pt_add_move(out, pos, edge->move, NULL);
    for (const pt_repertoire_edge *other = edge->from->edges; other; other = other->next) {
        if (other != edge) {
            pt_buffer_add_string(out, " or ");
            pt_add_move(out, pos, other->move, NULL);
        }
    }
}

/* Moves and FENs have no character that HTML would need escaped. */
void pt_card_add_html_front(pt_buffer *out, const pt_repertoire_edge *edge)
{
    const pt_repertoire_node *node = edge->from;
    pt_diagram_svg(out, &(pt_diagram){.pos = &node->position,
                                      .last = node->parent ? node->parent->move : PT_NO_MOVE,
                                      .flip = node->position.turn == PT_BLACK});
    pt_buffer_add_string(out, "<p>");
    pt_card_add_question(out, edge);
    pt_buffer_add_string(out, "</p>");
}

void pt_card_add_html_back(pt_buffer *out, const pt_repertoire_edge *edge)
{
    pt_buffer_add_string(out, "<b>");
    pt_card_add_answer(out, edge);
    pt_buffer_add_string(out, "</b><p>");
    pt_escape_html(out, edge->comment);
    pt_buffer_add_string(out, "</p>");
}

void pt_card_make_game(pt_game *game, const pt_repertoire_edge *edge)
{
    pt_game_clear(game);
    pt_game_set_tag(game, PT_TEXT("Event"), edge->chapter->title);
    pt_game_set_start(game, &edge->from->position);
    pt_buffer question = {0};
    pt_card_add_question(&question, edge);
    pt_game_add_comment(game, pt_game_copy_text(game, pt_buffer_text(&question)));
    game->failed |= question.failed;
    pt_buffer_free(&question);

    pt_game_add_move(game, edge->move);
    pt_game_add_comment(game, edge->comment);
    for (const pt_repertoire_edge *other = edge->from->edges; other; other = other->next) {
        if (other != edge) {
            pt_game_add_annotation(game, PT_VARIATION_START, 0);
            pt_game_add_annotation(game, PT_VARIATION_MOVE, other->move);
            pt_game_add_annotation(game, PT_VARIATION_END, 0);
        }
    }
}
