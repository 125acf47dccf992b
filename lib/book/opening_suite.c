/* An opening is serialized as the EPD of its last position, followed by its line: the variant, the
 * FEN of the start (empty for the usual start), and the moves. One external sort brings equal
 * positions together so that they can be counted, and a second sort ranks them. */
#include "book/opening_suite.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "base/external_sort.h"
#include "base/hash.h"
#include "game/edit.h"
#include "game/result.h"
#include "game/setup_tags.h"
#include "notation/fen.h"

struct pt_suite {
    const pt_suite_options *options;
    pt_sorter *by_position; /* NULL once they are ranked */
    pt_sorter *by_rank;
    pt_buffer position, line; /* LINE starts with the number of its game */
};

pt_status pt_suite_new(const pt_suite_options *options, size_t memory, pt_suite **suite,
                       pt_error *error)
{
    pt_suite *made = calloc(1, sizeof *made);
    if (!made)
        return pt_fail_memory(error);
    made->options = options;
    pt_status status = pt_sorter_new(memory / 2, NULL, &made->by_position, error);
    if (status == PT_OK)
        status = pt_sorter_new(memory / 2, NULL, &made->by_rank, error);
    if (status == PT_OK)
        *suite = made;
    else
        pt_suite_free(made);
    return status;
}

void pt_suite_extract_opening(const pt_suite_options *options, const pt_game *game, pt_buffer *out)
{
    if (game->plies < options->plies && pt_game_is_finished(game))
        return;
    size_t plies = (size_t)PT_MIN(game->plies, options->plies);
    for (size_t i = 0; i < plies; i++)
        if (game->moves[i] == PT_NULL_MOVE)
            return;
    pt_position last;
    pt_game_position(game, plies, &last);
    bool has_setup = pt_game_has_setup(game);
    if ((plies == 0 && !has_setup) || pt_position_ending(&last) != PT_ONGOING)
        return;

    char fen[PT_FEN_SIZE + 1];
    char *end = pt_epd_format(fen, &last);
    *end++ = (char)pt_variants[last.variant].position_class;
    pt_buffer_add_prefixed(out, pt_text_between(fen, end));
    pt_buffer_add_char(out, (char)game->start.variant);
    pt_buffer_add_prefixed(
        out, pt_text_between(fen, has_setup ? pt_fen_format(fen, &game->start) : fen));
    for (size_t i = 0; i < plies; i++)
        pt_buffer_add_le16(out, game->moves[i]);
}

pt_status pt_suite_add(pt_suite *suite, pt_text opening, pt_error *error)
{
    pt_cursor cursor = pt_cursor_of(opening);
    pt_text position = pt_cursor_prefixed(&cursor);
    suite->line.size = 0;
    pt_buffer_add_be64(&suite->line, pt_sorter_count(suite->by_position));
    pt_buffer_add_text(&suite->line, cursor.rest);
    if (suite->line.failed)
        return pt_fail_memory(error);
    return pt_sorter_add(suite->by_position, position, pt_buffer_text(&suite->line), error);
}

/* Adds the opening in suite->position and suite->line to the second sort. */
static pt_status rank_opening(pt_suite *suite, uint64_t games, pt_error *error)
{
    const pt_suite_options *options = suite->options;
    if (suite->position.failed || suite->line.failed)
        return pt_fail_memory(error);
    if (games == 0 || games < options->min_games)
        return PT_OK;
    pt_cursor line = pt_cursor_of(pt_buffer_text(&suite->line));
    char rank[16];
    pt_store_be64(rank, options->shuffled ? pt_hash(pt_buffer_text(&suite->position), options->seed)
                                          : UINT64_MAX - games);
    pt_store_be64(rank + 8, pt_cursor_be64(&line));
    return pt_sorter_add(suite->by_rank, (pt_text){rank, sizeof rank}, line.rest, error);
}

static pt_status rank_openings(pt_suite *suite, pt_error *error)
{
    pt_text position;
    pt_text line;
    uint64_t games = 0;
    pt_status status = PT_OK;
    while ((status = pt_sorter_next(suite->by_position, &position, &line, error)) == PT_OK) {
        if (!pt_text_equal(position, pt_buffer_text(&suite->position))) {
            if ((status = rank_opening(suite, games, error)) != PT_OK)
                break;
            games = suite->position.size = suite->line.size = 0;
            pt_buffer_add_text(&suite->position, position);
            pt_buffer_add_text(&suite->line, line);
        }
        games++;
    }
    pt_sorter_free(suite->by_position);
    suite->by_position = NULL;
    return status == PT_END ? rank_opening(suite, games, error) : status;
}

pt_status pt_suite_next(pt_suite *suite, pt_game *game, pt_error *error)
{
    pt_text rank;
    pt_text line;
    pt_status status = suite->by_position ? rank_openings(suite, error) : PT_OK;
    if (status == PT_OK)
        status = pt_sorter_next(suite->by_rank, &rank, &line, error);
    if (status != PT_OK)
        return status;

    pt_cursor cursor = pt_cursor_of(line);
    pt_variant variant = (pt_variant)pt_cursor_byte(&cursor);
    pt_text setup = pt_cursor_prefixed(&cursor);
    pt_fen start;
    pt_position_start(&start.pos, variant);
    if (setup.size && (status = pt_fen_parse(setup, variant, &start, error)) != PT_OK)
        return status;
    pt_game_clear(game);
    pt_game_set_start(game, &start.pos);
    while (cursor.rest.size)
        pt_game_add_move(game, pt_cursor_le16(&cursor));
    return game->failed || game->arena.failed ? pt_fail_memory(error) : PT_OK;
}

void pt_suite_free(pt_suite *suite)
{
    if (!suite)
        return;
    pt_sorter_free(suite->by_position);
    pt_sorter_free(suite->by_rank);
    pt_buffer_free(&suite->position);
    pt_buffer_free(&suite->line);
    free(suite);
}
