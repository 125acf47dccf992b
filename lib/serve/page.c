/* The explorer's page: its files, which are in data/pages, and the answers that its script needs.
 * The script knows no rules of chess, so it gets the legal moves from here. */
#include "db/query/move_table.h"
#include "format/pictures/diagram.h"
#include "format/pictures/page_parts.h"
#include "format/pictures/template.h"
#include "notation/fen.h"
#include "select/name_match.h"
#include "serve/handlers.h"

enum {
    MAX_SUGGESTIONS = 10
};

static const unsigned char explorer_html[] = {
#include "data/pages/explorer.html.inc"
};

static const unsigned char explorer_style[] = {
#include "data/pages/explorer.css.inc"
};

static const unsigned char explorer_script[] = {
#include "data/pages/explorer-panels.js.inc"
#include "data/pages/explorer.js.inc"
};

pt_status pt_serve_page(pt_handler_context *context, pt_error *error)
{
    const pt_strings *paths = &context->server->paths;
    pt_buffer title = {0};
    for (size_t i = 0; i < paths->count; i++) {
        const char *slash = strrchr(paths->items[i], '/');
        pt_buffer_printf(&title, "%s%s", i ? ", " : "", slash ? slash + 1 : paths->items[i]);
    }
    pt_buffer variants = {0};
    for (size_t i = 0; pt_variant_names[i]; i++)
        pt_buffer_printf(&variants, "<option>%s</option>", pt_variant_names[i]);
    const pt_slot slots[] = {{"title", pt_buffer_text(&title), PT_SLOT_TEXT},
                             {"variants", pt_buffer_text(&variants), PT_SLOT_MARKUP},
                             {"pieces", pt_piece_drawings(), PT_SLOT_MARKUP}};
    pt_template_fill(context->out, PT_EMBEDDED(explorer_html), slots, PT_COUNT(slots));
    pt_status status = title.failed || variants.failed ? pt_fail_memory(error) : PT_OK;
    pt_buffer_free(&title);
    pt_buffer_free(&variants);
    return status;
}

pt_status pt_serve_style(pt_handler_context *context, pt_error *error)
{
    (void)error;
    pt_buffer_add_text(context->out, pt_page_shared_style());
    pt_buffer_add_text(context->out, PT_EMBEDDED(explorer_style));
    return PT_OK;
}

pt_status pt_serve_script(pt_handler_context *context, pt_error *error)
{
    (void)error;
    pt_buffer_add_text(context->out, pt_page_shared_script());
    pt_buffer_add_text(context->out, PT_EMBEDDED(explorer_script));
    return PT_OK;
}

void pt_add_start_members(pt_json *json, const pt_position *start)
{
    char fen[PT_FEN_SIZE];
    pt_json_add(json, "variant", pt_cell_string(pt_variant_name(start->variant)));
    pt_json_add(json, "start", pt_cell_text(pt_text_between(fen, pt_fen_format(fen, start))));
}

static void add_move_members(pt_json *json, const pt_position *pos, pt_move move)
{
    char text[PT_MOVE_SIZE];
    pt_json_add(json, "san", pt_move_cell(text, *pos, move, &(const pt_style){0}));
    pt_json_add(json, "uci",
                pt_cell_text(pt_text_between(text, pt_uci_format(text, move, pos->variant))));
}

static void add_line_moves(pt_json *json, const pt_game *line)
{
    pt_position pos = line->start;
    pt_json_begin_array(json, "line");
    for (size_t i = 0; i < line->plies; i++) {
        pt_json_begin_object(json, NULL);
        add_move_members(json, &pos, line->moves[i]);
        pt_json_end_object(json);
        pt_play(&pos, line->moves[i]);
    }
    pt_json_end_array(json);
}

static void add_legal_moves(pt_json *json, const pt_position *pos)
{
    pt_move_list legal;
    pt_legal_moves(pos, &legal);
    pt_json_begin_array(json, "legal");
    for (size_t i = 0; i < legal.count; i++) {
        pt_json_begin_object(json, NULL);
        add_move_members(json, pos, legal.moves[i]);
        pt_json_end_object(json);
    }
    pt_json_end_array(json);
}

static void add_repertoire(pt_json *json, const pt_repertoire *repertoire, const pt_position *pos)
{
    const pt_repertoire_node *node = pt_repertoire_find(repertoire, pos);
    pt_json_begin_object(json, "repertoire");
    pt_json_add(json, "side", pt_cell_string(pt_color_words[repertoire->side]));
    pt_json_add(json, "hasPosition", pt_cell_boolean(node != NULL));
    pt_json_begin_array(json, "moves");
    for (const pt_repertoire_edge *edge = node ? node->edges : NULL; edge; edge = edge->next) {
        pt_json_begin_object(json, NULL);
        add_move_members(json, pos, edge->move);
        pt_json_add(json, "comment", pt_cell_known(edge->comment));
        pt_json_add(json, "chapter", pt_cell_text(edge->chapter->title));
        pt_json_end_object(json);
    }
    pt_json_end_array(json);
    pt_json_end_object(json);
}

pt_status pt_serve_position(pt_handler_context *context, pt_error *error)
{
    (void)error;
    const pt_game *line = &context->targets.line;
    const pt_position *pos = context->targets.positions.items;
    const pt_opening *opening = pt_opening_of(context->server->openings, line, NULL);
    char fen[PT_FEN_SIZE];
    pt_json json = {.out = context->out};
    pt_json_begin_object(&json, NULL);
    pt_add_start_members(&json, &line->start);
    add_line_moves(&json, line);
    pt_json_add(&json, "fen", pt_cell_text(pt_text_between(fen, pt_fen_format(fen, pos))));
    pt_json_add(&json, "eco", pt_cell_text(opening ? opening->eco : PT_TEXT("")));
    pt_json_add(&json, "opening", pt_cell_text(opening ? opening->name : PT_TEXT("")));
    add_legal_moves(&json, pos);
    if (context->server->repertoire)
        add_repertoire(&json, context->server->repertoire, pos);
    pt_json_end_object(&json);
    return PT_OK;
}

pt_status pt_serve_moves(pt_handler_context *context, pt_error *error)
{
    const pt_position *pos = context->targets.positions.items;
    bool has_player = pt_request_value(context->request, PT_PARAMETER_PLAYER).size > 0;
    pt_position_totals totals = {0};
    pt_status status = pt_query_moves(&context->db_set, pos, &totals, error);
    if (status == PT_OK)
        pt_add_answer_json(context->out, pos, &totals, has_player, &(const pt_style){0});
    pt_position_totals_free(&totals);
    return status;
}

/* Both names are normalized. */
typedef struct name_search {
    pt_buffer typed, name;
} name_search;

static bool completes_typed_name(void *context, pt_text name)
{
    name_search *search = context;
    search->name.size = 0;
    pt_name_normalize(&search->name, name);
    return pt_name_spells_out(pt_buffer_text(&search->typed), pt_buffer_text(&search->name));
}

/* Adds the players of GAMES who have the most games. Their counts in GAMES become 0. */
static void add_busiest_players(pt_json *json, pt_map *games)
{
    for (size_t added = 0; added < PT_MIN(games->count, MAX_SUGGESTIONS); added++) {
        uint64_t *most = pt_map_value(games, 0);
        for (size_t i = 1; i < games->count; i++) {
            uint64_t *count = pt_map_value(games, i);
            most = *count > *most ? count : most;
        }
        pt_json_begin_object(json, NULL);
        pt_json_add(json, "name", pt_cell_text(pt_map_key(games, pt_map_index(most))));
        pt_json_add(json, "games", pt_cell_count(*most));
        pt_json_end_object(json);
        *most = 0;
    }
}

pt_status pt_serve_players(pt_handler_context *context, pt_error *error)
{
    name_search search = {0};
    pt_map games = PT_MAP_OF(uint64_t);
    pt_name_normalize(&search.typed, pt_request_value(context->request, PT_PARAMETER_PLAYER));
    pt_status status = PT_OK;
    for (size_t i = 0; search.typed.size && i < context->db_set.count && status == PT_OK; i++)
        status = pt_db_count_players(context->db_set.dbs[i], completes_typed_name, &search, &games,
                                     error);
    if (search.typed.failed || search.name.failed)
        status = pt_fail_memory(error);
    pt_json json = {.out = context->out};
    pt_json_begin_array(&json, NULL);
    add_busiest_players(&json, &games);
    pt_json_end_array(&json);
    pt_map_free(&games);
    pt_buffer_free(&search.typed);
    pt_buffer_free(&search.name);
    return status;
}
