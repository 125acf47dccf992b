/* The paths /masters and /lichess of Lichess's opening explorer. Both search all games. They differ
 * in their defaults, which are those of Lichess's specification, and in the members of the answer.
 */
#include "db/query/explorer_json.h"
#include "serve/handlers.h"

enum {
    DEFAULT_MOVES = 12,
    MASTERS_TOP_GAMES = 15,
    LICHESS_GAMES = 4
};

static pt_status explore(pt_handler_context *context, pt_explorer_options options, pt_error *error)
{
    const pt_request *request = context->request;
    options.max_moves = DEFAULT_MOVES;
    options.has_unique_ids = true;
    pt_status status = pt_request_number(request, PT_PARAMETER_MOVES, &options.max_moves, error);
    if (status == PT_OK)
        status = pt_request_number(request, PT_PARAMETER_TOP_GAMES, &options.top_games, error);
    pt_position_totals totals = {0};
    if (status == PT_OK)
        status =
            pt_query_explorer(&context->db_set, &context->targets.line, context->server->openings,
                              options, &totals, context->out, error);
    pt_position_totals_free(&totals);
    return status;
}

pt_status pt_serve_masters(pt_handler_context *context, pt_error *error)
{
    return explore(context, (pt_explorer_options){.top_games = MASTERS_TOP_GAMES}, error);
}

pt_status pt_serve_lichess(pt_handler_context *context, pt_error *error)
{
    static const char *const booleans[] = {"false", "true", NULL};
    const pt_request *request = context->request;
    pt_explorer_options options = {
        .top_games = LICHESS_GAMES, .is_online_form = true, .recent_games = LICHESS_GAMES};
    size_t history = 0;
    pt_status status = pt_request_choice(request, PT_PARAMETER_HISTORY, booleans, &history, error);
    if (status == PT_OK)
        status =
            pt_request_number(request, PT_PARAMETER_RECENT_GAMES, &options.recent_games, error);
    options.has_history = history != 0;
    return status == PT_OK ? explore(context, options, error) : status;
}
