#include "format/paper/exercise.h"

#include "format/lines/epd_opcodes.h"
#include "format/lines/epd_uci.h"
#include "format/paper/book_text.h"
#include "format/pgn/write.h"
#include "game/setup_tags.h"
#include "notation/move_spec.h"

enum {
    /* After a position in a game, the solution would otherwise be all the rest of the game. */
    SOLUTION_PLIES = 24
};

/* A record is this header, and then the texts. */
typedef struct exercise_header {
    pt_position pos;
    pt_move last;
    bool is_missing;
    size_t sizes[PT_EXERCISE_TEXTS];
} exercise_header;

static void add_question(pt_buffer *out, const pt_position *pos, const pt_language *language)
{
    pt_text sides = pt_text_of(language->sides[pos->turn]);
    pt_buffer_add_text(out, pt_text_word(&sides));
    pt_buffer_printf(out, " %s", language->to_move);
}

static void start_solution_word(pt_buffer *out)
{
    if (out->size && out->data[out->size - 1] != '(')
        pt_buffer_add_char(out, ' ');
}

/* A no-break space keeps the number on one line with its move. */
static void add_solution_move(pt_buffer *out, const pt_position *pos, pt_move move,
                              const pt_style *style, bool needs_number)
{
    start_solution_word(out);
    if (needs_number || pos->turn == PT_WHITE)
        pt_buffer_printf(out, "%u%s\u00a0", (unsigned)pos->move_number,
                         pos->turn == PT_WHITE ? "." : "...");
    pt_add_move(out, pos, move, style);
}

/* Appends the moves of LINE after PLY, with their marks and variations. */
static void add_continuation(pt_buffer *out, const pt_exercise_writer *writer, const pt_game *line,
                             size_t ply)
{
    pt_walk *walk = writer->walk;
    bool follows_move = false;
    bool is_marked = false;
    pt_walk_start(walk, line);
    for (pt_annotation step; pt_walk_next(walk, &step);) {
        if (walk->plies <= ply || step.kind == PT_ANNOTATION_COMMENT)
            continue;
        if (walk->plies > ply + SOLUTION_PLIES) {
            pt_buffer_add_string(out, " …");
            break;
        }
        if (step.kind == PT_VARIATION_MOVE) {
            add_solution_move(out, &walk->lines.line.before, step.value, writer->style,
                              !follows_move);
            is_marked = false;
        } else if (step.kind == PT_ANNOTATION_NAG) {
            const char *mark = follows_move && !is_marked ? pt_move_mark(step.value) : NULL;
            pt_buffer_add_string(out, mark ? mark : "");
            is_marked |= mark != NULL;
            continue;
        } else {
            pt_buffer_add_string(out, step.kind == PT_VARIATION_START ? " (" : ")");
        }
        follows_move = step.kind == PT_VARIATION_MOVE;
    }
    out->failed |= walk->failed;
}

static pt_text epd_operands(const pt_game *game, const char *opcode)
{
    pt_text operands = {0};
    pt_epd_find_opcode(pt_game_tag(game, PT_OPERATIONS_TAG), opcode, &operands);
    if (pt_text_take(&operands, "\"") && pt_text_ends(operands, "\""))
        operands.size--;
    return operands;
}

/* Appends MOVES, which are one line if JOINT is NULL, and else alternatives that JOINT separates. A
 * word that is not a legal move is shown as it is. */
static void add_epd_moves(pt_buffer *out, const pt_exercise_writer *writer, pt_text moves,
                          const char *joint)
{
    pt_position pos = writer->game->start;
    bool is_first = true;
    for (pt_text word; (word = pt_text_word(&moves)).size; is_first = false) {
        pt_move move = PT_NO_MOVE;
        if (pt_text_is(word, "+") || pt_text_is(word, "#"))
            continue;
        if (joint && !is_first)
            pt_buffer_add_string(out, joint);
        if (pt_move_parse(&pos, &pt_english, word, &move) != PT_OK) {
            pt_add_known_part(out, " ", word);
            continue;
        }
        add_solution_move(out, &pos, move, writer->style, is_first || joint);
        if (!joint)
            pt_play(&pos, move);
    }
}

/* A position with no moves has its solution in EPD operations, or in a comment. */
static void add_stated_solution(pt_buffer *out, const pt_exercise_writer *writer)
{
    pt_game *game = writer->game;
    pt_text best = epd_operands(game, "bm");
    pt_text line = epd_operands(game, "pv");
    pt_text avoided = epd_operands(game, "am");
    if (best.size)
        add_epd_moves(out, writer, best, " or");
    else
        add_epd_moves(out, writer, line.size ? line : epd_operands(game, "sm"), NULL);
    if (avoided.size) {
        pt_buffer_add_string(out, out->size ? ", not" : "Not");
        add_epd_moves(out, writer, avoided, " or");
    }
    for (size_t i = 0; i < game->annotation_count; i++)
        if (game->annotations[i].kind == PT_ANNOTATION_COMMENT)
            pt_add_known_part(out, " ", pt_comment_prose(game, game->annotations[i].text));
}

static void add_remark(pt_buffer *out, const pt_exercise_writer *writer, const pt_game *line,
                       size_t ply)
{
    uint64_t mate = 0;
    if (line->start.variant != PT_CHESS)
        pt_buffer_printf(out, "%s.", pt_variant_tag(line->start.variant));
    if (ply) {
        pt_position before;
        pt_game_position(line, ply - 1, &before);
        start_solution_word(out);
        pt_buffer_add_string(out, "After");
        add_solution_move(out, &before, line->moves[ply - 1], writer->style, true);
    } else if (pt_text_to_unsigned(epd_operands(writer->game, "dm"), &mate)) {
        start_solution_word(out);
        pt_buffer_printf(out, "Mate in %ju", (uintmax_t)mate);
    }
}

static void add_source(pt_buffer *out, const pt_game *game)
{
    pt_add_known_part(out, "", pt_game_tag(game, "White"));
    pt_add_known_part(out, " – ", pt_game_tag(game, "Black"));
    pt_add_occasion(out, game);
    pt_add_known_part(out, ", ", epd_operands(game, "id"));
    if (!out->size)
        pt_add_known_part(out, "", pt_game_tag(game, "PuzzleId"));
}

/* A diagram cannot show that a pawn may be taken en passant, except by marking its double step. */
static pt_move known_last_move(const pt_game *line, size_t ply)
{
    const pt_position *start = &line->start;
    if (ply)
        return line->moves[ply - 1];
    if (pt_en_passant_square(start) == PT_NO_SQUARE)
        return PT_NO_MOVE;
    pt_square above = (pt_square)(start->ep_square + 8);
    pt_square below = (pt_square)(start->ep_square - 8);
    return start->turn == PT_WHITE ? pt_move_of(above, below, PT_MOVE_NORMAL)
                                   : pt_move_of(below, above, PT_MOVE_NORMAL);
}

void pt_exercise_encode(const pt_exercise_writer *writer, const pt_game *line, size_t ply)
{
    exercise_header header = {.last = known_last_move(line, ply)};
    pt_game_position(line, ply, &header.pos);
    pt_buffer texts[PT_EXERCISE_TEXTS] = {{0}};
    const pt_language *language = writer->style->language;
    add_question(&texts[PT_EXERCISE_QUESTION], &header.pos, language ? language : &pt_english);
    add_remark(&texts[PT_EXERCISE_REMARK], writer, line, ply);
    if (line->plies)
        add_continuation(&texts[PT_EXERCISE_SOLUTION], writer, line, ply);
    else
        add_stated_solution(&texts[PT_EXERCISE_SOLUTION], writer);
    add_source(&texts[PT_EXERCISE_SOURCE], writer->game);

    for (size_t i = 0; i < PT_EXERCISE_TEXTS; i++)
        header.sizes[i] = texts[i].size;
    pt_buffer_add(writer->out, &header, sizeof header);
    for (size_t i = 0; i < PT_EXERCISE_TEXTS; i++) {
        pt_buffer_add_text(writer->out, pt_buffer_text(&texts[i]));
        writer->out->failed |= texts[i].failed || writer->game->failed;
        pt_buffer_free(&texts[i]);
    }
}

/* Lichess starts a puzzle one move early, with the opponent's mistake. The solver moves last, so
 * such a puzzle has an even number of plies. */
static bool starts_with_opponents_move(const pt_game *game)
{
    return game->plies >= 2 && game->plies % 2 == 0 && pt_game_tag(game, "PuzzleId").size;
}

void pt_exercise_encode_own(const pt_exercise_writer *writer)
{
    const pt_game *game = writer->game;
    if (pt_game_has_setup(game) || (!game->plies && pt_game_tag(game, "FEN").size)) {
        pt_exercise_encode(writer, game, starts_with_opponents_move(game));
        return;
    }
    size_t next_ply = 0;
    for (size_t i = 0; i < game->annotation_count; i = pt_game_next_annotation(game, i)) {
        const pt_annotation *note = &game->annotations[i];
        if (note->ply >= next_ply && pt_asks_for_diagram(note)) {
            pt_exercise_encode(writer, game, note->ply);
            next_ply = note->ply + 1U;
        }
    }
}

void pt_exercise_encode_missing(pt_buffer *out)
{
    const exercise_header header = {.is_missing = true};
    pt_buffer_add(out, &header, sizeof header);
}

bool pt_exercise_take(pt_text *records, pt_exercise *exercise)
{
    exercise_header header;
    if (records->size < sizeof header)
        return false;
    memcpy(&header, records->data, sizeof header);
    *records = pt_text_after(*records, sizeof header);
    *exercise =
        (pt_exercise){.is_missing = header.is_missing, .pos = header.pos, .last = header.last};
    for (size_t i = 0; i < PT_EXERCISE_TEXTS; i++) {
        exercise->texts[i] = (pt_text){records->data, header.sizes[i]};
        *records = pt_text_after(*records, header.sizes[i]);
    }
    return true;
}
