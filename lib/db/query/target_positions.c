#include "db/query/target_positions.h"

#include <stdlib.h>

#include "game/setup_tags.h"

/* Makes the line that of the INDEXth start. */
static pt_status set_line(pt_target_positions *self, size_t index, pt_error *error)
{
    pt_game_clear(&self->line);
    pt_game_set_start(&self->line, &self->starts.items[index]);
    if (self->line.failed)
        return pt_fail_memory(error);
    return self->play ? pt_position_play(pt_text_of(self->play), self->options, &self->line, error)
                      : PT_OK;
}

pt_status pt_target_positions_parse(pt_target_positions *meanings, pt_text text,
                                    const pt_read_options *options, pt_error *error)
{
    pt_position_list *starts = &meanings->starts;
    meanings->options = options;
    meanings->play = NULL;
    meanings->positions.count = starts->count = 0;

    /* Moves mean one position, and the line must keep them for the name of the opening. */
    pt_status status = pt_position_parse(text, options, &meanings->line, error);
    if (status == PT_OK && meanings->line.plies) {
        pt_position end;
        pt_game_position(&meanings->line, meanings->line.plies, &end);
        return pt_position_list_add(&meanings->positions, &end) ? PT_OK : pt_fail_memory(error);
    }
    status = pt_position_candidates(text, options, starts, error);
    for (size_t i = 0; status == PT_OK && i < starts->count; i++)
        if (!pt_position_list_add(&meanings->positions, &starts->items[i]))
            return pt_fail_memory(error);
    return status == PT_OK ? set_line(meanings, 0, error) : status;
}

pt_status pt_target_positions_play(pt_target_positions *meanings, const char *play, pt_error *error)
{
    pt_game *line = &meanings->line;
    pt_position *positions = meanings->positions.items;
    if (meanings->positions.count == 1) {
        pt_status status = pt_position_play(pt_text_of(play), meanings->options, line, error);
        pt_game_position(line, line->plies, &positions[0]);
        return status;
    }
    meanings->play = play;
    size_t kept = 0;
    for (size_t i = 0; i < meanings->starts.count; i++) {
        pt_status status = set_line(meanings, i, error);
        if (status == PT_ERR_MEMORY)
            return status;
        if (status == PT_OK) {
            pt_game_position(line, line->plies, &positions[kept]);
            meanings->starts.items[kept++] = meanings->starts.items[i];
        }
    }
    meanings->starts.count = meanings->positions.count = PT_MAX(kept, 1);
    return set_line(meanings, 0, error);
}

static bool is_listed(const pt_position *positions, size_t count, const pt_position *pos)
{
    for (size_t i = 0; i < count; i++)
        if (pt_position_equal(&positions[i], pos))
            return true;
    return false;
}

pt_status pt_target_positions_narrow(pt_target_positions *meanings, const pt_db_set *corpus,
                                     pt_error *error)
{
    if (meanings->positions.count == 1)
        return PT_OK;
    pt_position *positions = meanings->positions.items;
    size_t kept = 0;
    size_t best_start = 0;
    uint64_t most_games = 0;
    for (size_t i = 0; i < meanings->positions.count; i++) {
        pt_position pos = positions[i];
        uint64_t games = 0;
        pt_status status = pt_query_count(corpus, &pos, 1, &games, error);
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
    meanings->positions.count = PT_MAX(kept, 1);
    return set_line(meanings, best_start, error);
}

void pt_target_positions_free(pt_target_positions *meanings)
{
    free(meanings->positions.items);
    free(meanings->starts.items);
    pt_game_free(&meanings->line);
    *meanings = (pt_target_positions){0};
}
