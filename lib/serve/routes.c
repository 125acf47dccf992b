#include "serve/routes.h"

#include "base/bytes.h"
#include "base/clock.h"
#include "format/table/json.h"
#include "serve/handlers.h"

/* What must be prepared for a handler. Each level includes the one before it. */
typedef enum route_needs {
    NEEDS_NOTHING,
    NEEDS_DATABASES,
    NEEDS_POSITION /* and the filters */
} route_needs;

typedef struct route {
    const char *path; /* a final * stands for a game's id */
    pt_handler *handler;
    route_needs needs;
    bool is_cached;
    const char *content_type;
} route;

#define JSON_TYPE "application/json"
#define PGN_TYPE "application/x-chess-pgn; charset=utf-8"

/* An answer that took less time than this is not worth its room in the cache. */
#define MIN_CACHED_SECONDS 0.0005

/* Lichess still answers to the old name /master, which older clients use. */
static const route routes[] = {
    {"/masters", pt_serve_masters, NEEDS_POSITION, true, JSON_TYPE},
    {"/master", pt_serve_masters, NEEDS_POSITION, true, JSON_TYPE},
    {"/lichess", pt_serve_lichess, NEEDS_POSITION, true, JSON_TYPE},
    {"/masters/pgn/*", pt_serve_game_pgn, NEEDS_DATABASES, false, PGN_TYPE},
    {"/master/pgn/*", pt_serve_game_pgn, NEEDS_DATABASES, false, PGN_TYPE},
    {"/games.pgn", pt_serve_download, NEEDS_POSITION, false, PGN_TYPE},
    {"/", pt_serve_page, NEEDS_NOTHING, false, "text/html; charset=utf-8"},
    {"/page/style.css", pt_serve_style, NEEDS_NOTHING, false, "text/css; charset=utf-8"},
    {"/page/script.js", pt_serve_script, NEEDS_NOTHING, false, "text/javascript; charset=utf-8"},
    {"/page/position", pt_serve_position, NEEDS_POSITION, false, JSON_TYPE},
    {"/page/moves", pt_serve_moves, NEEDS_POSITION, true, JSON_TYPE},
    {"/page/games", pt_serve_game_list, NEEDS_POSITION, true, JSON_TYPE},
    {"/page/game/*", pt_serve_game_json, NEEDS_DATABASES, false, JSON_TYPE},
    {"/page/players", pt_serve_players, NEEDS_DATABASES, true, JSON_TYPE},
};

static const route *find_route(pt_text path, pt_text *id)
{
    for (const route *row = routes; row < routes + PT_COUNT(routes); row++) {
        pt_text fixed = pt_text_of(row->path);
        bool has_id = pt_text_ends(fixed, "*");
        fixed.size -= has_id;
        if (has_id ? pt_text_has_prefix(path, fixed) : pt_text_equal(path, fixed)) {
            *id = pt_text_after(path, fixed.size);
            return row;
        }
    }
    return NULL;
}

static pt_status read_position_and_filters(pt_handler_context *context, pt_error *error)
{
    context->read = *context->server->read;
    pt_status status =
        pt_request_position(context->request, &context->read, &context->targets, error);
    if (status != PT_OK)
        return status;
    context->selection = pt_selection_new(&(const pt_selection_options){
        .read = &context->read, .openings = context->server->openings, .last_ply = PT_MAX_PLIES});
    if (!context->selection)
        return pt_fail_memory(error);
    if ((status = pt_request_filters(context->request, context->selection, error)) != PT_OK)
        return status;
    if (!pt_selection_is_empty(context->selection))
        context->db_set.selection = context->selection;
    return pt_target_positions_narrow(&context->targets, &context->db_set, error);
}

static pt_status run_handler(const route *row, pt_handler_context *context, pt_error *error)
{
    pt_status status =
        row->needs == NEEDS_POSITION ? read_position_and_filters(context, error) : PT_OK;
    if (status == PT_OK)
        status = row->handler(context, error);
    pt_selection_free(context->selection);
    pt_target_positions_free(&context->targets);
    return status == PT_OK && context->out->failed ? pt_fail_memory(error) : status;
}

static pt_status run_cached(const route *row, pt_handler_context *context, pt_text version,
                            pt_error *error)
{
    pt_buffer key = {0};
    pt_buffer_add_text(&key, version);
    pt_buffer_add_prefixed(&key, pt_text_of(row->path));
    for (pt_parameter parameter = 0; parameter < PT_PARAMETERS; parameter++)
        pt_buffer_add_prefixed(&key, pt_request_value(context->request, parameter));
    pt_answer_cache *cache = context->server->cache;
    pt_status status = key.failed ? pt_fail_memory(error) : PT_OK;
    if (status == PT_OK && !pt_answer_cache_find(cache, pt_buffer_text(&key), context->out)) {
        double start = pt_now();
        status = run_handler(row, context, error);
        if (status == PT_OK && pt_now() - start >= MIN_CACHED_SECONDS)
            pt_answer_cache_add(cache, pt_buffer_text(&key), pt_buffer_text(context->out));
    }
    pt_buffer_free(&key);
    return status == PT_OK && context->out->failed ? pt_fail_memory(error) : status;
}

static pt_status run_with_databases(const route *row, pt_handler_context *context, double deadline,
                                    pt_error *error)
{
    const pt_server *server = context->server;
    pt_db_reader *reader = NULL;
    pt_status status = pt_reader_pool_borrow(server->readers, deadline, &reader, error);
    if (status != PT_OK)
        return status;
    context->db_set = (pt_db_set){reader->dbs, server->paths.count, NULL};
    status = row->is_cached && reader->version.size
                 ? run_cached(row, context, pt_buffer_text(&reader->version), error)
                 : run_handler(row, context, error);
    return pt_reader_pool_return(server->readers, reader, status, error);
}

static unsigned http_code_of(pt_status status)
{
    switch (status) {
    case PT_ERR_SYNTAX:
    case PT_ERR_ILLEGAL:
    case PT_ERR_AMBIGUOUS:
    case PT_ERR_LIMIT:
    case PT_ERR_USAGE:
        return 400;
    case PT_END:
        return 404;
    case PT_ERR_BUSY:
        return 503;
    default:
        return 500;
    }
}

void pt_response_fail(pt_response *response, unsigned code, const char *message)
{
    pt_buffer_free(&response->body);
    *response = (pt_response){.code = code, .content_type = JSON_TYPE};
    pt_json json = {.out = &response->body};
    pt_json_begin_object(&json, NULL);
    pt_json_add(&json, "error", pt_cell_string(message));
    pt_json_end_object(&json);
    pt_json_end_line(&json);
}

void pt_server_respond(const pt_server *server, pt_text path, pt_request *request, double deadline,
                       pt_response *response)
{
    pt_handler_context context = {
        .server = server, .request = request, .response = response, .out = &response->body};
    const route *row = find_route(path, &context.id);
    if (!row) {
        pt_response_fail(response, 404, "there is no such address; see partie-serve(1)");
        return;
    }
    response->code = 200;
    response->content_type = row->content_type;
    response->body.size = 0;
    pt_error error;
    pt_status status = row->needs == NEEDS_NOTHING
                           ? run_handler(row, &context, &error)
                           : run_with_databases(row, &context, deadline, &error);
    if (status != PT_OK)
        pt_response_fail(response, http_code_of(status), error.message);
}
