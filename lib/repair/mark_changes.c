#include "repair/mark_changes.h"

#include "format/printed/prose.h"
#include "notation/move_write.h"

/* Returns the line number of PLACE. Calls come nearly in text order, so counting resumes from the
 * last one. */
static uint64_t line_of(pt_change_marker *a, const char *place)
{
    const char *text = a->game->text.data;
    size_t offset = (size_t)(place - text);
    for (; a->counted < offset; a->counted++)
        a->lines += text[a->counted] == a->newline;
    for (; a->counted > offset; a->counted--)
        a->lines -= text[a->counted - 1] == a->newline;
    return a->game->line + a->lines;
}

static pt_text keep_scratch(pt_change_marker *a)
{
    pt_text kept = pt_game_copy_text(a->game, pt_buffer_text(&a->scratch));
    a->game->failed |= a->scratch.failed;
    a->scratch.size = 0;
    return kept;
}

static void add_word(pt_buffer *out, pt_text word)
{
    if (out->size)
        pt_buffer_add_char(out, ' ');
    pt_buffer_add_text(out, word);
}

/* Appends the text of the glyphs from FIRST up to END, without the comments between them. */
static void quote(pt_buffer *out, const pt_glyphs *glyphs, size_t first, size_t end)
{
    for (size_t next = first + 1; first < end; next++) {
        if (next < end && glyphs->items[next].gap != PT_GAP_LINE)
            continue;
        pt_text rest = pt_glyphs_text(glyphs, first, next);
        for (pt_text word; (word = pt_text_word(&rest)).size;)
            add_word(out, word);
        first = next;
    }
}

/* Appends a comment command. Braces and brackets in ARGUMENT become parentheses, so that they
 * cannot end it. */
static void add_command(pt_buffer *out, const char *name, pt_text argument)
{
    add_word(out, pt_text_of(name));
    pt_buffer_add_char(out, ' ');
    for (size_t i = 0; i < argument.size; i++) {
        char c = argument.data[i];
        pt_buffer_add_char(out, (char)(c == '}' || c == ']'   ? ')'
                                       : c == '{' || c == '[' ? '('
                                                              : c));
    }
    pt_buffer_add_char(out, ']');
}

static void record(pt_change_marker *a, pt_change change)
{
    if (change.is_repair)
        add_command(&a->scratch, "[%repair",
                    change.original.size ? change.original : PT_TEXT("..."));
    if (change.rivals.size)
        add_command(&a->scratch, "[%doubt", change.rivals);
    pt_game_add_comment(a->game, keep_scratch(a));
    pt_changes *changes = a->changes;
    if (PT_RESERVE(changes->items, changes->capacity, changes->count + 1))
        changes->items[changes->count++] = change;
    else
        a->game->failed = true;
}

static pt_text name_rivals(pt_change_marker *a, const pt_path_step *step, bool is_doubtful)
{
    for (size_t i = 0; i < step->rival_count; i++) {
        /* Rivals come from different positions, so two different moves can have the same SAN. */
        size_t first = 0;
        while (strcmp(step->rivals[first].text, step->rivals[i].text) != 0)
            first++;
        if (first == i)
            add_word(&a->scratch, pt_text_of(step->rivals[i].text));
    }
    if (is_doubtful && (!step->rival_count || step->has_more_rivals))
        add_word(&a->scratch, PT_TEXT("?"));
    return keep_scratch(a);
}

/* Whether the move numbers jump just before step INDEX, so that moves may be missing there. */
static bool follows_jump(const pt_best_path *path, size_t index)
{
    return index > 0 && path->steps[index - 1].kind == PT_ARC_RENUMBER &&
           path->steps[index - 1].cost > 0;
}

/* Whether STEP, a word in a note, is the move number that follows the one of BEFORE. The note may
 * then hide more moves. */
static bool is_next_number(const pt_damaged_line *line, const pt_path_step *step,
                           const pt_position *before)
{
    size_t end = 0;
    return step->kind == PT_ARC_NOTE && line->glyphs.items[step->start].gap == PT_GAP_LINE &&
           pt_glyphs_number(&line->glyphs, step->start, &end) == before->move_number + 1;
}

/* Whether STEP is skipped text that could be a move: it has a square, or no later move rules it
 * out. */
static bool may_be_move(const pt_damaged_line *line, const pt_path_step *step, bool is_at_end)
{
    return step->kind == PT_ARC_STRAY &&
           (is_at_end || pt_has_square(pt_glyphs_text(&line->glyphs, step->start, step->end)));
}

void pt_mark_move(pt_change_marker *marker, const pt_damaged_line *line, size_t index,
                  const pt_position *before, size_t ply)
{
    const pt_best_path *path = &line->path;
    const pt_path_step *move = &path->steps[index];
    size_t first = index;
    size_t end = index + 1;
    while (first > 0 && !pt_arc_plays(path->steps[first - 1].kind))
        first--;
    while (end < path->accepted && !pt_arc_plays(path->steps[end].kind))
        end++;

    bool jumps = follows_jump(path, index);
    bool is_doubtful = move->is_doubtful || jumps;
    pt_change change = {.ply = ply, .is_repair = !move->is_exact || jumps};
    for (size_t i = first ? index : 0; i < end; i++) {
        const pt_path_step *step = &path->steps[i];
        is_doubtful |= i > index && end == path->count && is_next_number(line, step, before);
        if (i != index && step->kind != PT_ARC_DOUBLED && step->kind != PT_ARC_STRAY)
            continue;
        quote(&marker->scratch, &line->glyphs, jumps ? step->start : step->first, step->end);
        change.is_repair |= i != index;
        is_doubtful |= step->is_doubtful || may_be_move(line, step, end == path->count);
    }
    if (!change.is_repair && !is_doubtful) {
        marker->scratch.size = 0;
        return;
    }
    change.original = keep_scratch(marker);
    change.rivals = name_rivals(marker, move, is_doubtful);
    pt_add_move(&marker->scratch, before, move->move, NULL);
    change.chosen = keep_scratch(marker);
    change.line = line_of(marker, line->glyphs.items[move->first].text.data);
    record(marker, change);
}

void pt_mark_lost_variation(pt_change_marker *marker, pt_text text, size_t ply)
{
    pt_change change = {
        .line = line_of(marker, text.data), .ply = ply, .rivals = PT_TEXT("?"), .is_repair = true};
    for (pt_text word; (word = pt_text_word(&text)).size;)
        add_word(&marker->scratch, word);
    change.original = keep_scratch(marker);
    record(marker, change);
}
