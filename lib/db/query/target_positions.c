#include "db/query/target_positions.h"

#include <stdlib.h>

#include "game/setup_tags.h"

/* Sets the line to start number INDEX, followed by the moves of PLAY. */
static pt_status set_line(pt_target_positions *self, size_t index, pt_error *error)
{
    pt_game_clear(&self->line);
    pt_game_set_start(&self->line, &self->starts.items[index]);
    if (self->line.failed)
        return pt_fail_memory(error);
    return self->play ? pt_position_play(pt_text_of(self->play), self->options, &self->line, error)
                      : PT_OK;
}

pt_status pt_target_positions_parse(pt_target_positions *targets, pt_text text,
                                    const pt_read_options *options, pt_error *error)
{
    pt_position_list *starts = &targets->starts;
    targets->options = options;
    targets->play = NULL;
    targets->positions.count = starts->count = 0;

    /* Moves give exactly one position. The line keeps them, because the opening's name depends on
     * them. */
    pt_status status = pt_position_parse(text, options, &targets->line, error);
    if (status == PT_OK && targets->line.plies) {
        pt_position end;
        pt_game_position(&targets->line, targets->line.plies, &end);
        return pt_position_list_add(&targets->positions, &end) ? PT_OK : pt_fail_memory(error);
    }
    status = pt_position_candidates(text, options, starts, error);
    for (size_t i = 0; status == PT_OK && i < starts->count; i++)
        if (!pt_position_list_add(&targets->positions, &starts->items[i]))
            return pt_fail_memory(error);
    if (status != PT_OK || pt_position_equal(&targets->line.start, &starts->items[0]))
        return status;
    return set_line(targets, 0, error);
}

pt_status pt_target_positions_play(pt_target_positions *targets, const char *play, pt_error *error)
{
    pt_game *line = &targets->line;
    pt_position *positions = targets->positions.items;
    if (targets->positions.count == 1) {
        pt_status status = pt_position_play(pt_text_of(play), targets->options, line, error);
        pt_game_position(line, line->plies, &positions[0]);
        return status;
    }
    targets->play = play;
    size_t kept = 0;
    for (size_t i = 0; i < targets->starts.count; i++) {
        pt_status status = set_line(targets, i, error);
        if (status == PT_ERR_MEMORY)
            return status;
        if (status == PT_OK) {
            pt_game_position(line, line->plies, &positions[kept]);
            targets->starts.items[kept++] = targets->starts.items[i];
        }
    }
    targets->starts.count = targets->positions.count = PT_MAX(kept, 1);
    return set_line(targets, 0, error);
}

static bool is_listed(const pt_position *positions, size_t count, const pt_position *pos)
{
    for (size_t i = 0; i < count; i++)
        if (pt_position_equal(&positions[i], pos))
            return true;
    return false;
}

pt_status pt_target_positions_narrow(pt_target_positions *targets, const pt_db_set *db_set,
                                     pt_error *error)
{
    if (targets->positions.count == 1)
        return PT_OK;
    pt_position *positions = targets->positions.items;
    size_t kept = 0;
    size_t best_start = 0;
    uint64_t most_games = 0;
    for (size_t i = 0; i < targets->positions.count; i++) {
        pt_position pos = positions[i];
        uint64_t games = 0;
        pt_status status = pt_query_count(db_set, &pos, 1, &games, error);
        if (status != PT_OK)
            return status;
        if (games == 0 || is_listed(positions, kept, &pos))
            continue;
        positions[kept++] = games > most_games ? positions[0] : pos;
        if (games > most_games) {
            positions[0] = pos;
            most_games = games;
            best_start = i;
        }
    }
    targets->positions.count = PT_MAX(kept, 1);
    return set_line(targets, best_start, error);
}

void pt_target_positions_free(pt_target_positions *targets)
{
    free(targets->positions.items);
    free(targets->starts.items);
    pt_game_free(&targets->line);
    *targets = (pt_target_positions){0};
}
