#include "game/edit.h"

#include "game/result.h"
#include "game/setup_tags.h"
#include "notation/fen.h"

static const char *const time_commands[] = {"[%clk", "[%emt",       "[%egt",
                                            "[%mct", "[%timestamp", NULL};

static bool starts_with_any(pt_text text, const char *const *prefixes)
{
    for (; *prefixes; prefixes++)
        if (pt_text_starts(text, *prefixes))
            return true;
    return false;
}

pt_text pt_comment_without(pt_game *game, pt_text text, const char *const *commands)
{
    if (!pt_text_find(text, PT_TEXT("[")))
        return text;
    char *copy = pt_arena_alloc_aligned(&game->arena, text.size, 1);
    if (!copy) {
        game->failed = true;
        return text;
    }
    size_t size = 0;
    const char *last_close = memrchr(text.data, ']', text.size);
    while (text.size) {
        pt_text command;
        if (last_close && text.data < last_close && starts_with_any(text, commands)) {
            pt_text_split(&text, ']', &command);
            continue;
        }
        if (text.data[0] != ' ' || (size && copy[size - 1] != ' '))
            copy[size++] = text.data[0];
        text = pt_text_after(text, 1);
    }
    return pt_text_trim((pt_text){copy, size});
}

/* Removes all tags except those that the movetext cannot replace: the start position, the variant
 * and an irregular result such as 0-1/2. */
static void strip_tags(pt_game *game)
{
    const bool is_irregular = pt_game_irregular_result(game) != NULL;
    size_t kept = 0;
    for (size_t i = 0; i < game->tag_count; i++) {
        pt_text name = game->tags[i].name;
        bool needed = pt_text_is_caseless(name, "Variant")
                          ? game->start.variant != PT_CHESS || game->unplayable
                          : pt_text_is_caseless(name, "FEN");
        if (needed || (is_irregular && pt_text_is(name, "Result")))
            game->tags[kept++] = game->tags[i];
    }
    game->tag_count = kept;
}

void pt_game_strip(pt_game *game, unsigned what)
{
    if (what & PT_STRIP_TAGS)
        strip_tags(game);
    size_t kept = 0;
    for (size_t i = 0; i < game->annotation_count;) {
        pt_annotation annotation = game->annotations[i];
        if (annotation.kind == PT_VARIATION_START && (what & PT_STRIP_VARIATIONS)) {
            i = pt_game_next_annotation(game, i);
            continue;
        }
        i++;
        if (annotation.kind == PT_ANNOTATION_COMMENT && (what & PT_STRIP_CLOCKS))
            annotation.text = pt_comment_without(game, annotation.text, time_commands);
        if (annotation.kind == PT_ANNOTATION_COMMENT
                ? annotation.text.size && !(what & PT_STRIP_COMMENTS)
                : annotation.kind != PT_ANNOTATION_NAG || !(what & PT_STRIP_NAGS))
            game->annotations[kept++] = annotation;
    }
    game->annotation_count = kept;
}

static void update_ply_count(pt_game *game)
{
    char digits[20];
    pt_text count = pt_text_between(digits, pt_write_unsigned(digits, game->plies));
    if (pt_game_find_tag(game, PT_TEXT("PlyCount")))
        pt_game_set_tag(game, PT_TEXT("PlyCount"), pt_game_copy_text(game, count));
}

void pt_game_truncate(pt_game *game, size_t plies)
{
    uint16_t reached[PT_MAX_DEPTH + 1] = {0}; /* the ply of each open line */
    size_t depth = 0;
    size_t kept = 0;
    for (size_t i = 0; i < game->annotation_count && game->annotations[i].ply <= plies;) {
        pt_annotation annotation = game->annotations[i];
        reached[0] = annotation.ply;
        if (annotation.kind == PT_VARIATION_MOVE && reached[depth] == plies) {
            while (i < game->annotation_count && game->annotations[i].kind != PT_VARIATION_END)
                i = pt_game_next_annotation(game, i);
            continue;
        }
        if (annotation.kind == PT_VARIATION_START && depth < PT_MAX_DEPTH) {
            reached[depth + 1] = (uint16_t)(reached[depth] - 1);
            depth++;
        } else if (annotation.kind == PT_VARIATION_END && depth) {
            depth--;
        } else if (annotation.kind == PT_VARIATION_MOVE) {
            reached[depth]++;
        }
        game->annotations[kept++] = game->annotations[i++];
    }
    game->annotation_count = kept;
    if (game->plies > plies) {
        game->plies = plies;
        update_ply_count(game);
    }
}

void pt_game_start_at(pt_game *game, size_t ply)
{
    ply = PT_MIN(ply, game->plies);
    if (ply == 0)
        return;
    pt_position start;
    pt_game_position(game, ply, &start);
    pt_game_set_start(game, &start);
    game->plies -= ply;
    memmove(game->moves, game->moves + ply, game->plies * sizeof(pt_move));
    update_ply_count(game);

    /* The comments on the last removed move describe the new start position, so they stay. */
    size_t kept = 0;
    for (size_t i = 0; i < game->annotation_count;) {
        pt_annotation annotation = game->annotations[i];
        if (annotation.ply < ply ||
            (annotation.ply == ply && annotation.kind != PT_ANNOTATION_COMMENT)) {
            i = pt_game_next_annotation(game, i);
            continue;
        }
        annotation.ply = (uint16_t)(annotation.ply - ply);
        game->annotations[kept++] = annotation;
        i++;
    }
    game->annotation_count = kept;
}
