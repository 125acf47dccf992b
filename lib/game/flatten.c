/* Turns each variation of a game into a game of its own, for --flatten. */
#include <stdlib.h>

#include "game/edit.h"
#include "game/walk.h"

/* The steps from the start of the game to the current place of a walk. It includes the
 * PT_VARIATION_START of each open variation, but no variation that has ended. */
typedef struct step_path {
    pt_annotation *steps;
    size_t count, capacity;
} step_path;

/* Appends STEP to LINE. The start of a variation takes back the last move and its annotations. */
static void apply_step(pt_game *line, const pt_annotation *step)
{
    if (step->kind == PT_VARIATION_MOVE) {
        pt_game_add_move(line, step->value);
    } else if (step->kind == PT_ANNOTATION_COMMENT) {
        /* ChessBase's list of evaluations describes only the main line. */
        static const char *const eval_list[] = {"[%evp", NULL};
        pt_game_add_comment(line, line->plies ? step->text
                                              : pt_comment_without(line, step->text, eval_list));
    } else if (step->kind == PT_ANNOTATION_NAG) {
        pt_game_add_annotation(line, PT_ANNOTATION_NAG, step->value);
    } else if (line->plies) {
        line->plies--;
        while (line->annotation_count &&
               line->annotations[line->annotation_count - 1].ply > line->plies)
            line->annotation_count--;
    }
}

/* Makes LINE the variation that WALK has just entered. Returns false if that variation has no
 * moves. */
static bool build_variation(const pt_walk *walk, const step_path *path, pt_game *line)
{
    const pt_game *game = walk->game;
    line->plies = line->annotation_count = 0;
    for (size_t i = 0; i < path->count; i++)
        apply_step(line, &path->steps[i]);
    size_t shared = line->plies;
    for (size_t i = walk->annotations;
         i < game->annotation_count && game->annotations[i].kind != PT_VARIATION_END;
         i = pt_game_next_annotation(game, i))
        if (game->annotations[i].kind != PT_VARIATION_START)
            apply_step(line, &game->annotations[i]);
    return line->plies > shared;
}

static void copy_origin(const pt_game *game, pt_game *line)
{
    line->file = game->file;
    line->number = game->number;
    line->ordinal = game->ordinal;
    line->line = game->line;
    line->id = game->id;
    line->unplayable = game->unplayable;
}

static void start_line(const pt_game *game, pt_game *line)
{
    pt_game_clear(line);
    copy_origin(game, line);
    line->start = game->start;
    /* These two tags describe the end of the main line. */
    for (size_t i = 0; i < game->tag_count; i++)
        if (!pt_text_is(game->tags[i].name, "PlyCount") &&
            !pt_text_is(game->tags[i].name, "Termination"))
            pt_game_set_tag(line, game->tags[i].name, game->tags[i].value);
    if (pt_game_find_tag(line, PT_TEXT("Result")))
        pt_game_set_tag(line, PT_TEXT("Result"), PT_TEXT("*"));
}

pt_status pt_game_flatten(const pt_game *game, pt_game *line,
                          pt_status (*visit)(void *context, pt_game *line), void *context)
{
    pt_game_copy(line, game);
    copy_origin(game, line);
    pt_game_strip(line, PT_STRIP_VARIATIONS);
    pt_status status = line->failed ? PT_ERR_MEMORY : visit(context, line);

    step_path path = {0};
    pt_walk walk = {0};
    pt_walk_start(&walk, game);
    for (pt_annotation step; status == PT_OK && pt_walk_next(&walk, &step);) {
        if (step.kind == PT_VARIATION_END) {
            while (path.count && path.steps[--path.count].kind != PT_VARIATION_START)
                continue;
        } else if (PT_RESERVE(path.steps, path.capacity, path.count + 1)) {
            path.steps[path.count++] = step;
        } else {
            status = PT_ERR_MEMORY;
        }
        if (status == PT_OK && step.kind == PT_VARIATION_START) {
            start_line(game, line);
            bool has_moves = build_variation(&walk, &path, line);
            status = line->failed ? PT_ERR_MEMORY : has_moves ? visit(context, line) : PT_OK;
        }
    }
    status = walk.failed ? PT_ERR_MEMORY : status;
    pt_walk_free(&walk);
    free(path.steps);
    return status;
}
