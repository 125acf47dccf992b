/* Parses a record, and passes it to the schema that fits it. */
#include <stdlib.h>

#include "format/json/json_input.h"
#include "format/json/schemas.h"

/* The first that fits is used. A site's own PGN has more than its other members, such as the name
 * of the tournament. */
static const pt_json_schema *const schemas[] = {&pt_json_own, &pt_json_with_pgn, &pt_json_lichess,
                                                &pt_json_chess_com};

typedef struct json_state {
    pt_json_parser *parser;
    pt_batch embedded;
    pt_json_game game;
    const pt_json_schema *schema; /* NULL if the record is no game */
} json_state;

static void free_state(void *context)
{
    json_state *state = context;
    pt_json_parser_free(state->parser);
    pt_batch_free(&state->embedded);
    free(state);
}

/* Returns NULL if memory ran out. */
static json_state *state_of(pt_reader *reader)
{
    json_state *state = pt_reader_state(reader, sizeof *state, free_state);
    if (state && !state->parser)
        state->parser = pt_json_parser_new();
    return state && state->parser ? state : NULL;
}

static void read_json_tags(pt_reader *reader)
{
    pt_game *game = &reader->game;
    json_state *state = state_of(reader);
    if (!state) {
        game->failed = game->broken = game->unplayable = true;
        return;
    }
    const pt_json_value *root = pt_json_parse(state->parser, game);
    state->game = (pt_json_game){reader, root, &state->embedded};
    state->schema = NULL;
    for (size_t i = 0; root && !state->schema && i < PT_COUNT(schemas); i++)
        if (schemas[i]->fits(root))
            state->schema = schemas[i];
    if (state->schema)
        state->schema->read_tags(&state->game);
    else if (root)
        pt_game_report(game, PT_DAMAGED_GAME, (pt_text){game->text.data, 0},
                       "this JSON object is not a game of Lichess, chess.com or partie");
    game->broken |= !state->schema;
    game->unplayable |= game->broken;
}

static void read_json_moves(pt_reader *reader, pt_needs needs)
{
    const json_state *state = reader->state;
    state->schema->read_moves(&state->game, needs);
}

const pt_format pt_format_json = {
    .is_export = true,
    .recognize = pt_json_recognize,
    .last_sync_point = pt_json_last_sync_point,
    .first_sync_point = pt_json_first_sync_point,
    .skip_oversize = pt_json_first_sync_point,
    .split = pt_json_split,
    .read_tags = read_json_tags,
    .read_moves = read_json_moves,
};
