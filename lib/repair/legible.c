#include "repair/legible.h"

#include "notation/phrase.h"

enum {
    LOOK_BACK = 8,  /* pieces of text */
    BOLD_GUESS = 70 /* a cost above that of any one wrong sign */
};

/* The signs of a well-formed algebraic move; 0 for one that is not written. */
typedef struct written_move {
    uint8_t letter;
    uint8_t from_file, from_rank;
    uint8_t to_file, to_rank;
    uint8_t promotion;
} written_move;

typedef struct scanner {
    const pt_glyph *at, *end;
    const pt_language *language;
} scanner;

/* Takes the next shape if it is one of SHAPES; otherwise returns 0. */
static uint8_t take_shape(scanner *s, const char *shapes)
{
    return s->at < s->end && strchr(shapes, s->at->shape) ? s->at++->shape : 0;
}

static uint8_t take_letter(scanner *s)
{
    for (pt_role role = PT_KNIGHT; s->at < s->end && role <= PT_KING; role++)
        if (s->at->shape == pt_role_shape(s->language, role))
            return s->at++->shape;
    return 0;
}

static bool parse_algebraic(scanner s, written_move *move)
{
    static const char files[] = "abcdefgh";
    static const char ranks[] = "12345678";
    *move = (written_move){.letter = take_letter(&s)};
    uint8_t file = take_shape(&s, files);
    uint8_t rank = take_shape(&s, ranks);
    scanner after_first = s;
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
    /* One more sign may be that of a check, which a scanner often misreads. */
    return move->to_file && move->to_rank && s.end - s.at <= 1;
}

/* A sign that a scanner confuses with the one MEANT was not plainly legible. */
static bool contradicts(const pt_line *line, const pt_costs *costs, uint8_t written, unsigned meant)
{
    return written && written != meant &&
           !(line->habits.is_scan && pt_shapes_alike(costs, written, (uint8_t)meant));
}

static bool overrules_algebraic(const pt_line *line, const pt_costs *costs, const pt_piece *piece,
                                const written_move *written)
{
    const pt_language *language = line->habits.language;
    pt_square from = pt_move_from(piece->move);
    pt_square to = pt_move_to(piece->move);
    pt_role promotion = pt_move_promotion(piece->move);
    bool names_origin = written->from_file && written->from_rank;
    if (pt_move_kind(piece->move) == PT_MOVE_CASTLE)
        to = pt_castle_king_target(piece->move);
    if (written->letter ? piece->role == PT_PAWN : piece->role != PT_PAWN && !names_origin)
        return true;
    return contradicts(line, costs, written->letter, pt_role_shape(language, piece->role)) ||
           contradicts(line, costs, written->from_file, 'a' + pt_file_of(from)) ||
           contradicts(line, costs, written->from_rank, '1' + pt_rank_of(from)) ||
           contradicts(line, costs, written->to_file, 'a' + pt_file_of(to)) ||
           contradicts(line, costs, written->to_rank, '1' + pt_rank_of(to)) ||
           contradicts(line, costs, written->promotion,
                       promotion ? pt_role_shape(language, promotion) : 0);
}

/* For castling and descriptive notation, the reader of printed moves says what the text means. */
static bool overrules_phrase(const pt_line *line, const pt_piece *piece, const pt_position *pos)
{
    bool is_descriptive = line->habits.form == PT_FORM_DESCRIPTIVE;
    pt_text text = pt_glyphs_text(&line->glyphs, piece->first, piece->end);
    pt_phrase phrase;
    if (!pt_phrase_take(&text, is_descriptive ? PT_PHRASE_DESCRIPTIVE : PT_PHRASE_ALGEBRAIC,
                        &phrase) ||
        text.size || !(is_descriptive || phrase.castles))
        return false;
    pt_fits fits;
    pt_phrase_fits(&phrase, line->habits.language, pos, pt_kings_men(pos), &fits);
    for (size_t i = 0; i < fits.list.count; i++)
        if (fits.list.moves[i] == piece->move)
            return false;
    return true;
}

static bool overrules(const pt_line *line, const pt_costs *costs, const pt_piece *piece,
                      const pt_position *pos)
{
    const pt_glyph *glyphs = line->glyphs.items;
    scanner text = {glyphs + piece->first, glyphs + piece->end, line->habits.language};
    written_move written;
    if (line->habits.form != PT_FORM_DESCRIPTIVE && parse_algebraic(text, &written))
        return overrules_algebraic(line, costs, piece, &written);
    return overrules_phrase(line, piece, pos);
}

static void doubt_boldest_guess(pt_reading *reading, size_t before)
{
    pt_piece *boldest = NULL;
    for (size_t i = before - PT_MIN(before, (size_t)LOOK_BACK); i < before; i++) {
        pt_piece *piece = &reading->pieces[i];
        if (pt_link_plays(piece->kind) && !piece->is_exact &&
            piece->cost > (boldest ? boldest->cost : BOLD_GUESS))
            boldest = piece;
    }
    if (boldest)
        boldest->is_doubtful = true;
}

void pt_doubt_overruled_moves(pt_line *line, const pt_costs *costs)
{
    pt_position pos = line->start;
    for (size_t i = 0; i < line->reading.count; i++) {
        pt_piece *piece = &line->reading.pieces[i];
        if (piece->kind == PT_LINK_MOVE && !piece->is_exact &&
            overrules(line, costs, piece, &pos)) {
            piece->is_doubtful = true;
            doubt_boldest_guess(&line->reading, i);
        }
        if (pt_link_plays(piece->kind))
            pt_play(&pos, piece->move);
    }
}
