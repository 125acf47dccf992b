/* The functions that write the answer for each path of the server. The table of routes is in
 * routes.c. */
#ifndef PT_SERVE_HANDLERS_H
#define PT_SERVE_HANDLERS_H

#include "format/table/json.h"
#include "serve/server.h"

/* What a handler works with. Its route says which members are filled. */
typedef struct pt_handler_context {
    const pt_server *server;
    pt_request *request;
    pt_text id; /* the last part of a path such as /masters/pgn/ID */
    pt_db_set db_set;

    pt_read_options read;
    pt_target_positions targets; /* the first position is the one that is asked for */
    pt_selection *selection;

    pt_response *response;
    pt_buffer *out; /* its body */
} pt_handler_context;

/* PT_END means that the thing that was asked for does not exist. ERROR has a message then too. */
typedef pt_status pt_handler(pt_handler_context *context, pt_error *error);

/* The interface of Lichess's opening explorer, in lichess.c. */
pt_handler pt_serve_masters, pt_serve_lichess;

/* Games, in games.c. */
pt_handler pt_serve_game_pgn, pt_serve_game_json, pt_serve_game_list, pt_serve_download;

/* The page's files, and what else its script asks for, in page.c. */
pt_handler pt_serve_page, pt_serve_style, pt_serve_script;
pt_handler pt_serve_position, pt_serve_moves, pt_serve_players;

/* Adds the members "variant" and "start", from which the page sets up its board. */
void pt_add_start_members(pt_json *json, const pt_position *start);

#endif
