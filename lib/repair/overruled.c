#include "repair/overruled.h"

#include "notation/printed_move.h"

enum {
    LOOK_BACK = 8,    /* steps of the path */
    COSTLY_GUESS = 70 /* more than any single wrong character costs */
};

/* The parts of a well-formed algebraic move. A part that is not written is 0. */
typedef struct written_move {
    uint8_t letter;
    uint8_t from_file, from_rank;
    uint8_t to_file, to_rank;
    uint8_t promotion;
} written_move;

typedef struct glyph_cursor {
    const pt_glyph *at, *end;
    const pt_language *language;
} glyph_cursor;

/* Takes the next shape if it is one of SHAPES; otherwise returns 0. */
static uint8_t take_shape(glyph_cursor *s, const char *shapes)
{
    return s->at < s->end && strchr(shapes, s->at->shape) ? s->at++->shape : 0;
}

static uint8_t take_letter(glyph_cursor *s)
{
    return s->at < s->end && pt_is_piece_shape(s->language, s->at->shape) ? s->at++->shape : 0;
}

static bool parse_algebraic(glyph_cursor s, written_move *move)
{
    static const char files[] = "abcdefgh";
    static const char ranks[] = "12345678";
    *move = (written_move){.letter = take_letter(&s)};
    uint8_t file = take_shape(&s, files);
    uint8_t rank = take_shape(&s, ranks);
    glyph_cursor after_first = s;
    take_shape(&s, "-x:X");
    take_shape(&s, "-");
    move->to_file = take_shape(&s, files);
    move->to_rank = take_shape(&s, ranks);
    if (move->to_file && move->to_rank) {
        move->from_file = file;
        move->from_rank = rank;
    } else {
        s = after_first;
        move->to_file = file;
        move->to_rank = rank;
    }
    take_shape(&s, "=");
    move->promotion = move->to_rank == '1' || move->to_rank == '8' ? take_letter(&s) : 0;
    /* Allow one more glyph: it may be a check sign, which OCR often misreads. */
    return move->to_file && move->to_rank && s.end - s.at <= 1;
}

/* Whether WRITTEN clearly differs from MEANT. In a scan, a character that looks alike does not. */
static bool contradicts(const pt_beam_options *options, const pt_edit_costs *costs, uint8_t written,
                        unsigned meant)
{
    return written && written != meant &&
           !(options->style->is_scan && pt_shapes_alike(costs, written, (uint8_t)meant));
}

static bool overrules_algebraic(const pt_beam_options *options, const pt_edit_costs *costs,
                                const pt_path_step *step, const written_move *written)
{
    const pt_language *language = options->style->language;
    pt_square from = pt_move_from(step->move);
    pt_square to = pt_move_to(step->move);
    pt_role promotion = pt_move_promotion(step->move);
    bool names_origin = written->from_file && written->from_rank;
    if (pt_move_kind(step->move) == PT_MOVE_CASTLE)
        to = pt_castle_king_target(step->move);
    if (written->letter ? step->role == PT_PAWN : step->role != PT_PAWN && !names_origin)
        return true;
    return contradicts(options, costs, written->letter, pt_role_shape(language, step->role)) ||
           contradicts(options, costs, written->from_file, 'a' + pt_file_of(from)) ||
           contradicts(options, costs, written->from_rank, '1' + pt_rank_of(from)) ||
           contradicts(options, costs, written->to_file, 'a' + pt_file_of(to)) ||
           contradicts(options, costs, written->to_rank, '1' + pt_rank_of(to)) ||
           contradicts(options, costs, written->promotion,
                       promotion ? pt_role_shape(language, promotion) : 0);
}

/* For castling and descriptive notation, the parser of printed moves decides what the text
 * means. */
static bool overrules_printed(const pt_beam_options *options, const pt_path_step *step,
                              const pt_position *pos)
{
    bool is_descriptive = options->style->form == PT_FORM_DESCRIPTIVE;
    pt_text text = pt_glyphs_text(options->glyphs, step->first, step->end);
    pt_printed_move printed;
    if (!pt_printed_move_take(&text, is_descriptive ? PT_PRINTED_DESCRIPTIVE : PT_PRINTED_ALGEBRAIC,
                              &printed) ||
        text.size || !(is_descriptive || printed.castles))
        return false;
    pt_move_matches alignments;
    pt_printed_move_match(&printed, options->style->language, pos, pt_kingside_pieces(pos),
                          &alignments);
    for (size_t i = 0; i < alignments.list.count; i++)
        if (alignments.list.moves[i] == step->move)
            return false;
    return true;
}

static bool overrules(const pt_beam_options *options, const pt_edit_costs *costs,
                      const pt_path_step *step, const pt_position *pos)
{
    const pt_glyph *glyphs = options->glyphs->items;
    glyph_cursor text = {glyphs + step->first, glyphs + step->end, options->style->language};
    written_move written;
    if (options->style->form != PT_FORM_DESCRIPTIVE && parse_algebraic(text, &written))
        return overrules_algebraic(options, costs, step, &written);
    return overrules_printed(options, step, pos);
}

static void doubt_costliest_guess(pt_best_path *path, size_t before)
{
    pt_path_step *costliest = NULL;
    for (size_t i = before - PT_MIN(before, (size_t)LOOK_BACK); i < before; i++) {
        pt_path_step *step = &path->steps[i];
        if (pt_arc_plays(step->kind) && !step->is_exact &&
            step->cost > (costliest ? costliest->cost : COSTLY_GUESS))
            costliest = step;
    }
    if (costliest)
        costliest->is_doubtful = true;
}

void pt_doubt_overruled_moves(pt_best_path *path, const pt_beam_options *options,
                              const pt_edit_costs *costs)
{
    pt_position pos = *options->start;
    for (size_t i = 0; i < path->count; i++) {
        pt_path_step *step = &path->steps[i];
        if (step->kind == PT_ARC_MOVE && !step->is_exact && overrules(options, costs, step, &pos)) {
            step->is_doubtful = true;
            doubt_costliest_guess(path, i);
        }
        if (pt_arc_plays(step->kind))
            pt_play(&pos, step->move);
    }
}
