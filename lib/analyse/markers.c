#include "analyse/markers.h"

#define MARKER "[%by partie"

static const struct {
    const char *name;
    unsigned nag;
} judgements[] = {
    [PT_NO_JUDGEMENT] = {"", 0},
    [PT_INACCURACY] = {" inaccuracy", 6},
    [PT_MISTAKE] = {" mistake", 2},
    [PT_BLUNDER] = {" blunder", 4},
};

unsigned pt_judgement_nag(pt_judgement judgement)
{
    return judgements[judgement].nag;
}

void pt_add_move_marker(pt_buffer *out, pt_judgement judgement)
{
    pt_buffer_printf(out, "%s%s]", MARKER, judgements[judgement].name);
}

void pt_add_line_marker(pt_buffer *out, size_t plies)
{
    pt_buffer_printf(out, "%s line %zu]", MARKER, plies);
}

/* The parts of a comment. BEFORE and AFTER are the user's text. */
typedef struct marked_comment {
    pt_text before, argument, after;
} marked_comment;

static bool find_marker(pt_text comment, marked_comment *found)
{
    const char *start = pt_text_find(comment, PT_TEXT(MARKER));
    if (!start)
        return false;
    found->after = pt_text_between(start + strlen(MARKER), comment.data + comment.size);
    if (!memchr(found->after.data, ']', found->after.size))
        return false;
    pt_text_split(&found->after, ']', &found->argument);
    found->after = pt_text_trim(found->after);
    found->before = pt_text_trim(pt_text_between(comment.data, start));
    const char *command = memrchr(comment.data, '[', found->before.size);
    if (command && pt_text_ends(found->before, "]") &&
        pt_text_starts(pt_text_between(command, start), "[%eval "))
        found->before = pt_text_trim(pt_text_between(comment.data, command));
    return true;
}

unsigned pt_remove_marker(pt_game *game, pt_annotation *comment)
{
    marked_comment found;
    if (!find_marker(comment->text, &found))
        return 0;
    pt_buffer kept = {0};
    pt_buffer_printf(&kept, "%.*s %.*s", PT_TEXT_ARG(found.before), PT_TEXT_ARG(found.after));
    comment->text = pt_game_copy_text(game, pt_text_trim(pt_buffer_text(&kept)));
    game->failed |= kept.failed;
    pt_buffer_free(&kept);
    for (size_t i = 0; i < PT_COUNT(judgements); i++)
        if (pt_text_is(found.argument, judgements[i].name))
            return judgements[i].nag;
    return 0;
}

bool pt_is_marked_line(const pt_game *game, size_t index)
{
    const pt_annotation *line = &game->annotations[index];
    size_t size = game->annotation_count - index;
    marked_comment found;
    uint64_t plies = 0;
    if (size < 4 || line[0].kind != PT_VARIATION_START || line[1].kind != PT_VARIATION_MOVE ||
        line[2].kind != PT_ANNOTATION_COMMENT || !find_marker(line[2].text, &found) ||
        found.before.size || found.after.size || !pt_text_take(&found.argument, " line ") ||
        !pt_text_to_unsigned(found.argument, &plies))
        return false;
    size_t end = 3;
    while (end + 1 < size && line[end].kind == PT_VARIATION_MOVE)
        end++;
    return line[end].kind == PT_VARIATION_END && end - 2 == plies;
}
