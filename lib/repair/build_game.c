#include "repair/build_game.h"

#include "format/pgn/syntax.h"
#include "game/result.h"
#include "game/walk.h"

enum {
    MAX_REPAIRED_VARIATIONS = 10 /* the most damaged variations that are repaired in one game */
};

/* The next step and the next non-move text to add from a line, and the position reached. */
typedef struct cursor {
    size_t step, non_move;
    pt_line_state tip;
} cursor;

typedef struct builder {
    pt_repair_build *build;
    pt_game *game;
    cursor cursors[PT_MAX_REPAIR_DEPTH + 1];
    size_t depth;
    pt_text prose; /* prose that is held back, so that adjacent words become one comment */
    unsigned attempts;
} builder;

static bool is_in_body(const builder *a, pt_text text)
{
    pt_text body = a->build->body;
    return text.data >= body.data && text.data < body.data + body.size;
}

static void add_prose(builder *a, pt_text text)
{
    if (is_in_body(a, text))
        a->prose = a->prose.size ? pt_text_between(a->prose.data, text.data + text.size) : text;
}

static void end_prose(builder *a)
{
    if (a->prose.size)
        pt_game_add_comment(a->game, a->prose);
    a->prose.size = 0;
}

static bool open_variation(builder *a, pt_text text, bool is_sure)
{
    pt_repair_build *build = a->build;
    const pt_line_state *tip = &a->cursors[a->depth].tip;
    if (!tip->has_moves || a->depth == PT_MAX_REPAIR_DEPTH)
        return false;
    pt_damaged_line *line = &build->lines[a->depth + 1];
    line->text = (pt_text){text.data + 1, text.size - 2};
    line->start = tip->before;
    /* A remark in a book can quote moves from any position, so it is not repaired to fit this
     * one. */
    unsigned none = 0;
    a->game->failed |= !pt_search_variation(line, build->search, &build->lines->style,
                                            is_sure ? &a->attempts : &none);
    if (a->game->failed || !line->path.is_whole || (!line->path.plies && line->path.count) ||
        (!is_sure && !line->path.plies))
        return false;
    a->cursors[a->depth + 1] = (cursor){.tip = {.after = tip->before, .ply = tip->ply - 1}};
    a->depth++;
    pt_game_add_annotation(a->game, PT_VARIATION_START, 0);
    return true;
}

static void add_parenthesis(builder *a, pt_text text)
{
    const pt_text_style *style = &a->build->lines->style;
    bool is_sure = a->build->is_pgn ||
                   (style->form == PT_FORM_SHORT && !style->is_scan && pt_is_digit(text.data[1]));
    if (open_variation(a, text, is_sure))
        return;
    if (is_sure)
        pt_mark_lost_variation(&a->build->marker, text, a->cursors[a->depth].tip.ply);
    else
        pt_game_add_comment(a->game, (pt_text){text.data + 1, text.size - 2});
}

/* A result after the last move becomes the game's, unless the game already has one. Any other
 * result becomes a comment. */
static void add_result(builder *a, pt_text text)
{
    pt_result result = PT_UNFINISHED;
    bool is_last = !a->depth && a->game->plies == a->build->lines->path.plies;
    pt_result_parse(text, &result);
    const char *irregular = pt_irregular_result(text);
    if (is_last && !pt_game_is_finished(a->game)) {
        a->game->result = result;
        if (irregular)
            pt_game_set_result(a->game, text);
    }
    const char *written = irregular ? irregular : pt_result_text(result);
    if ((irregular || result != PT_UNFINISHED) &&
        (!is_last || strcmp(written, pt_game_result_text(a->game)) != 0))
        pt_game_add_comment(a->game, text);
}

static void add_non_move(builder *a, const pt_non_move *non_move)
{
    bool is_prose =
        non_move->kind == PT_NON_MOVE_PROSE || (non_move->kind == PT_NON_MOVE_NAG && a->prose.size);
    if (is_prose || !is_in_body(a, non_move->text)) {
        add_prose(a, non_move->text);
        return;
    }
    end_prose(a);
    if (non_move->kind == PT_NON_MOVE_PARENTHESIS)
        add_parenthesis(a, non_move->text);
    else if (non_move->kind == PT_NON_MOVE_RESULT)
        add_result(a, non_move->text);
    else if (non_move->kind == PT_NON_MOVE_NAG && a->cursors[a->depth].tip.has_moves)
        pt_game_add_annotation(a->game, PT_ANNOTATION_NAG, non_move->nag);
    else
        pt_game_add_comment(a->game, non_move->text);
}

/* In "Nf!!" the search has used the first "!" as a misread rank. Unless it looks like that rank
 * ("!" like 1, "?" like 2 or 7), it is really the first half of the NAG. Returns the complete
 * NAG. */
static unsigned whole_nag(const pt_damaged_line *line, const pt_path_step *step,
                          const pt_non_move *non_move)
{
    if (step->end == step->first || non_move->text.size != 1)
        return non_move->nag;
    pt_text last = line->glyphs.items[step->end - 1].text;
    unsigned rank = pt_rank_of(pt_move_to(step->move)) + 1;
    bool is_mark =
        (pt_text_is(last, "!") && rank != 1) || (pt_text_is(last, "?") && rank != 2 && rank != 7);
    unsigned nag = non_move->nag;
    if (is_mark && last.data + 1 == non_move->text.data)
        pt_take_nag(&(pt_text){last.data, 2}, &nag);
    return nag;
}

/* Adds a move, then its NAGs, and then the comment that marks it. */
static void add_move(builder *a, const pt_damaged_line *line, cursor *at)
{
    const pt_path_step *step = &line->path.steps[at->step];
    pt_line_state *tip = &at->tip;
    if (a->depth)
        pt_game_add_annotation(a->game, PT_VARIATION_MOVE, step->move);
    else
        pt_game_add_move(a->game, step->move);
    *tip = (pt_line_state){tip->after, tip->after, tip->ply + 1, true};
    pt_play(&tip->after, step->move);
    const pt_glyphs *glyphs = &line->glyphs;
    for (; at->non_move < glyphs->non_move_count; at->non_move++) {
        const pt_non_move *non_move = &glyphs->non_moves[at->non_move];
        if (non_move->kind != PT_NON_MOVE_NAG ||
            (step->end < glyphs->count && non_move->text.data > glyphs->items[step->end].text.data))
            break;
        pt_game_add_annotation(a->game, PT_ANNOTATION_NAG, whole_nag(line, step, non_move));
    }
    pt_mark_move(&a->build->marker, line, at->step, &tip->before, tip->ply);
}

static void add_step(builder *a, const pt_damaged_line *line, cursor *at)
{
    const pt_path_step *step = &line->path.steps[at->step];
    if (step->kind == PT_ARC_NOTE)
        add_prose(a, pt_glyphs_text(&line->glyphs, step->first, step->end));
    else
        end_prose(a);
    if (pt_arc_plays(step->kind))
        add_move(a, line, at);
    at->step++;
}

/* Adds the next item of the innermost open line. Returns false at the end of that line. */
static bool advance(builder *a)
{
    const pt_damaged_line *line = &a->build->lines[a->depth];
    const pt_glyphs *glyphs = &line->glyphs;
    cursor *at = &a->cursors[a->depth];
    bool has_step = at->step < line->path.accepted;
    const char *next = line->text.data + line->text.size;
    if (has_step)
        next = glyphs->items[line->path.steps[at->step].first].text.data;
    if (at->non_move < glyphs->non_move_count && glyphs->non_moves[at->non_move].text.data < next) {
        add_non_move(a, &glyphs->non_moves[at->non_move++]);
        return true;
    }
    if (has_step)
        add_step(a, line, at);
    return has_step;
}

void pt_build_repaired_game(pt_repair_build *build)
{
    builder a = {.build = build, .game = build->marker.game, .attempts = MAX_REPAIRED_VARIATIONS};
    a.cursors[0].tip.after = build->lines->start;
    while (!a.game->failed) {
        if (advance(&a))
            continue;
        end_prose(&a);
        if (!a.depth)
            break;
        a.depth--;
        pt_game_add_annotation(a.game, PT_VARIATION_END, 0);
    }
}
