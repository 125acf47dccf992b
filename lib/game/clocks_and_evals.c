#include "game/clocks_and_evals.h"

#include <stdlib.h>

bool pt_game_data_read(pt_game_data *data, const pt_game *game)
{
    if (!PT_RESERVE(data->plies, data->capacity, game->plies + 1))
        return false;
    pt_move_data *plies = data->plies;
    for (size_t ply = 0; ply <= game->plies; ply++)
        plies[ply] = PT_NO_MOVE_DATA;
    for (size_t i = 0; i < game->annotation_count;) {
        const pt_annotation *annotation = &game->annotations[i];
        if (annotation->kind == PT_ANNOTATION_COMMENT && annotation->ply <= game->plies)
            pt_move_data_parse(annotation->text, &plies[annotation->ply]);
        i = annotation->kind == PT_VARIATION_START ? pt_game_next_annotation(game, i) : i + 1;
    }
    data->clock_style = pt_clock_style_of(game, plies);
    data->score_style = pt_score_style_of(game, plies);
    for (size_t ply = 0; ply <= game->plies; ply++)
        pt_game_data_convert(data, pt_game_mover(game, ply), &plies[ply]);
    pt_evals_add_chessbase_list(game, plies);
    return true;
}

void pt_game_data_convert(const pt_game_data *data, pt_color mover, pt_move_data *move)
{
    if (move->clock_form || move->spent_form || data->clock_style.is_daily)
        pt_clock_style_apply(&data->clock_style, move);
    if (move->score_form > PT_SCORE_WHITES)
        pt_score_style_apply(&data->score_style, mover, move);
}

void pt_game_data_free(pt_game_data *data)
{
    free(data->plies);
    *data = (pt_game_data){0};
}
