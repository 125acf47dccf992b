#include "repair/build_game.h"

#include "format/pgn/syntax.h"
#include "game/result.h"
#include "game/walk.h"

enum {
    MENDED_VARIATIONS = 10 /* the most damaged variations that are repaired in one game */
};

/* The next step and the next non-move text to add from a line, and the position reached. */
typedef struct cursor {
    size_t piece, aside;
    pt_line_state tip;
} cursor;

typedef struct assembler {
    pt_repair_build *assembly;
    pt_game *game;
    cursor cursors[PT_MAX_REPAIR_DEPTH + 1];
    size_t depth;
    pt_text prose; /* prose that is held back, so that adjacent words become one comment */
    unsigned attempts;
} assembler;

static bool is_in_body(const assembler *a, pt_text text)
{
    pt_text body = a->assembly->body;
    return text.data >= body.data && text.data < body.data + body.size;
}

static void add_prose(assembler *a, pt_text text)
{
    if (is_in_body(a, text))
        a->prose = a->prose.size ? pt_text_between(a->prose.data, text.data + text.size) : text;
}

static void end_prose(assembler *a)
{
    if (a->prose.size)
        pt_game_add_comment(a->game, a->prose);
    a->prose.size = 0;
}

static bool open_variation(assembler *a, pt_text text, bool is_sure)
{
    pt_repair_build *assembly = a->assembly;
    const pt_line_state *tip = &a->cursors[a->depth].tip;
    if (!tip->has_moves || a->depth == PT_MAX_REPAIR_DEPTH)
        return false;
    pt_damaged_line *line = &assembly->lines[a->depth + 1];
    line->text = (pt_text){text.data + 1, text.size - 2};
    line->start = tip->before;
    /* A remark in a book can quote moves from any position, so it is not repaired to fit this
     * one. */
    unsigned none = 0;
    a->game->failed |= !pt_search_variation(line, assembly->search, &assembly->lines->style,
                                            is_sure ? &a->attempts : &none);
    if (a->game->failed || !line->path.is_whole || (!line->path.plies && line->path.count) ||
        (!is_sure && !line->path.plies))
        return false;
    a->cursors[a->depth + 1] = (cursor){.tip = {.after = tip->before, .ply = tip->ply - 1}};
    a->depth++;
    pt_game_add_annotation(a->game, PT_VARIATION_START, 0);
    return true;
}

static void add_parenthesis(assembler *a, pt_text text)
{
    const pt_text_style *habits = &a->assembly->lines->style;
    bool is_sure = a->assembly->is_pgn ||
                   (habits->form == PT_FORM_SHORT && !habits->is_scan && pt_is_digit(text.data[1]));
    if (open_variation(a, text, is_sure))
        return;
    if (is_sure)
        pt_mark_lost_variation(&a->assembly->marker, text, a->cursors[a->depth].tip.ply);
    else
        pt_game_add_comment(a->game, (pt_text){text.data + 1, text.size - 2});
}

/* A result after the last move becomes the game's, unless the game already has one. Any other
 * result becomes a comment. */
static void add_result(assembler *a, pt_text text)
{
    pt_result result = PT_UNFINISHED;
    bool is_last = !a->depth && a->game->plies == a->assembly->lines->path.plies;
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

static void add_aside(assembler *a, const pt_non_move *aside)
{
    bool is_prose =
        aside->kind == PT_NON_MOVE_PROSE || (aside->kind == PT_NON_MOVE_NAG && a->prose.size);
    if (is_prose || !is_in_body(a, aside->text)) {
        add_prose(a, aside->text);
        return;
    }
    end_prose(a);
    if (aside->kind == PT_NON_MOVE_PARENTHESIS)
        add_parenthesis(a, aside->text);
    else if (aside->kind == PT_NON_MOVE_RESULT)
        add_result(a, aside->text);
    else if (aside->kind == PT_NON_MOVE_NAG && a->cursors[a->depth].tip.has_moves)
        pt_game_add_annotation(a->game, PT_ANNOTATION_NAG, aside->nag);
    else
        pt_game_add_comment(a->game, aside->text);
}

/* In "Nf!!" the search has used the first "!" as a misread rank. Unless it looks like that rank
 * ("!" like 1, "?" like 2 or 7), it is really the first half of the NAG. Returns the complete
 * NAG. */
static unsigned whole_nag(const pt_damaged_line *line, const pt_path_step *piece,
                          const pt_non_move *aside)
{
    if (piece->end == piece->first || aside->text.size != 1)
        return aside->nag;
    pt_text last = line->glyphs.items[piece->end - 1].text;
    unsigned rank = pt_rank_of(pt_move_to(piece->move)) + 1;
    bool is_mark =
        (pt_text_is(last, "!") && rank != 1) || (pt_text_is(last, "?") && rank != 2 && rank != 7);
    unsigned nag = aside->nag;
    if (is_mark && last.data + 1 == aside->text.data)
        pt_take_nag(&(pt_text){last.data, 2}, &nag);
    return nag;
}

/* Adds a move, then its NAGs, and then the comment that marks it. */
static void add_move(assembler *a, const pt_damaged_line *line, cursor *at)
{
    const pt_path_step *piece = &line->path.steps[at->piece];
    pt_line_state *tip = &at->tip;
    if (a->depth)
        pt_game_add_annotation(a->game, PT_VARIATION_MOVE, piece->move);
    else
        pt_game_add_move(a->game, piece->move);
    *tip = (pt_line_state){tip->after, tip->after, tip->ply + 1, true};
    pt_play(&tip->after, piece->move);
    const pt_glyphs *glyphs = &line->glyphs;
    for (; at->aside < glyphs->non_move_count; at->aside++) {
        const pt_non_move *aside = &glyphs->non_moves[at->aside];
        if (aside->kind != PT_NON_MOVE_NAG ||
            (piece->end < glyphs->count && aside->text.data > glyphs->items[piece->end].text.data))
            break;
        pt_game_add_annotation(a->game, PT_ANNOTATION_NAG, whole_nag(line, piece, aside));
    }
    pt_mark_move(&a->assembly->marker, line, at->piece, &tip->before, tip->ply);
}

static void add_piece(assembler *a, const pt_damaged_line *line, cursor *at)
{
    const pt_path_step *piece = &line->path.steps[at->piece];
    if (piece->kind == PT_ARC_NOTE)
        add_prose(a, pt_glyphs_text(&line->glyphs, piece->first, piece->end));
    else
        end_prose(a);
    if (pt_arc_plays(piece->kind))
        add_move(a, line, at);
    at->piece++;
}

/* Adds the next item of the innermost open line. Returns false at the end of that line. */
static bool advance(assembler *a)
{
    const pt_damaged_line *line = &a->assembly->lines[a->depth];
    const pt_glyphs *glyphs = &line->glyphs;
    cursor *at = &a->cursors[a->depth];
    bool has_piece = at->piece < line->path.accepted;
    const char *next = line->text.data + line->text.size;
    if (has_piece)
        next = glyphs->items[line->path.steps[at->piece].first].text.data;
    if (at->aside < glyphs->non_move_count && glyphs->non_moves[at->aside].text.data < next) {
        add_aside(a, &glyphs->non_moves[at->aside++]);
        return true;
    }
    if (has_piece)
        add_piece(a, line, at);
    return has_piece;
}

void pt_build_repaired_game(pt_repair_build *assembly)
{
    assembler a = {
        .assembly = assembly, .game = assembly->marker.game, .attempts = MENDED_VARIATIONS};
    a.cursors[0].tip.after = assembly->lines->start;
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
