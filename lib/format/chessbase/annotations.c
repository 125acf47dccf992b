#include "format/chessbase/annotations.h"

#include "base/utf8.h"
#include "format/chessbase/tags.h"

typedef struct game_builder {
    pt_game *game;
    pt_cb_tree tree;
    pt_text annotations; /* empty if they are not wanted */
    pt_text evaluations; /* four bytes for the start, and for each main-line move */
    unsigned line_nag;   /* for the last move of the main line, or 0 */
    pt_buffer *comment;  /* the one that is being written */
} game_builder;

/* Comments */

static void start_comment_word(pt_buffer *comment)
{
    if (comment->size)
        pt_buffer_add_char(comment, ' ');
}

static bool starts_like_move(pt_text text)
{
    if (text.size && pt_is_digit(text.data[0]))
        text = pt_text_after(text, 1);
    return text.size > 1 && ((text.data[0] >= 'a' && text.data[0] <= 'h') || text.data[0] == 'x') &&
           (pt_is_digit(text.data[1]) || (text.size > 2 && pt_is_digit(text.data[2])) ||
            (text.size > 3 && text.data[1] == 'x'));
}

/* ChessBase's fonts show the bytes A2 to A7 as pieces. This gives the letter for a character that
 * Windows-1252 or Windows-1251 has there, or else 0. */
static char figurine_letter(uint32_t code)
{
    static const uint32_t cyrillic[] = {0x45e, 0x408, 0xa4, 0x490, 0xa6, 0xa7};
    for (size_t i = 0; i < PT_COUNT(cyrillic); i++)
        if (code == 0xa2 + i || code == cyrillic[i])
            return "KQNBRP"[i];
    return 0;
}

/* The same for the byte 9E, which asks for a diagram. */
static bool is_diagram_sign(uint32_t code)
{
    return code == 0x17e || code == 0x45b;
}

/* Those characters are replaced only where they cannot have their usual meaning. */
static void add_comment_text(pt_buffer *comment, pt_text text)
{
    start_comment_word(comment);
    bool is_piece = false;
    for (bool follows_letter = false; text.size; follows_letter = true) {
        size_t plain = pt_ascii_prefix(text);
        pt_buffer_add(comment, text.data, plain);
        follows_letter = plain ? pt_is_letter(text.data[plain - 1]) : follows_letter;
        text = pt_text_after(text, plain);
        if (text.size == 0)
            break;
        uint32_t code = pt_utf8_take(&text);
        bool precedes_letter = text.size && (pt_is_letter(text.data[0]) || text.data[0] & 0x80);
        bool is_never_text = code == 0xa4 || code == 0xa6;
        is_piece = figurine_letter(code) &&
                   (is_never_text || (is_piece && !plain) || starts_like_move(text));
        if (is_piece)
            pt_buffer_add_char(comment, figurine_letter(code));
        else if (is_diagram_sign(code) && !follows_letter && !precedes_letter)
            pt_buffer_add_string(comment, "[#]");
        else
            pt_utf8_add(comment, code);
    }
}

/* DATA is a series of marks: a colour, and SQUARES squares, which count from 1. */
static void add_marks(pt_buffer *comment, const char *command, pt_text data, size_t squares)
{
    start_comment_word(comment);
    pt_buffer_printf(comment, "[%%%s ", command);
    for (size_t at = 0; at + squares < data.size; at += 1 + squares) {
        char color = data.data[at];
        pt_buffer_add_string(comment, at ? "," : "");
        pt_buffer_add_string(comment, color == 2 ? "G" : color == 3 ? "Y" : color == 4 ? "R" : "B");
        for (size_t i = 1; i <= squares; i++) {
            pt_square square = pt_cb_square((uint8_t)data.data[at + i] - 1U);
            pt_buffer_printf(comment, "%c%u", (char)('a' + pt_file_of(square)),
                             pt_rank_of(square) + 1);
        }
    }
    pt_buffer_add_char(comment, ']');
}

static void add_time(pt_buffer *comment, const char *command, uint32_t seconds)
{
    char time[PT_CB_TIME_SIZE];
    pt_text text = pt_text_between(time, pt_cb_write_time(time, seconds));
    start_comment_word(comment);
    pt_buffer_printf(comment, "[%%%s %.*s]", command, PT_TEXT_ARG(text));
}

/* TYPE is 0 for centipawns and 1 for moves to mate. Any other means that there is no value. */
static void add_evaluation(pt_buffer *comment, unsigned type, int value, unsigned depth)
{
    if (type > 1)
        return;
    int size = value < 0 ? -value : value;
    start_comment_word(comment);
    if (type)
        pt_buffer_printf(comment, "[%%eval #%d", value);
    else
        pt_buffer_printf(comment, "[%%eval %s%d.%02d", value < 0 ? "-" : "", size / 100,
                         size % 100);
    if (depth)
        pt_buffer_printf(comment, ",%u", depth);
    pt_buffer_add_char(comment, ']');
}

/* The driver has checked that the data has the least size for its kind. */
static void add_command(pt_buffer *comment, const pt_cb_annotation *a)
{
    const uint8_t *data = (const uint8_t *)a->data.data;
    if (a->kind == PT_CB_SQUARES) {
        add_marks(comment, "csl", a->data, 1);
    } else if (a->kind == PT_CB_ARROWS) {
        add_marks(comment, "cal", a->data, 2);
    } else if (a->kind == PT_CB_TIME_SPENT) {
        add_time(comment, "emt", data[0] * 3600U + data[1] * 60U + data[2]);
    } else if ((a->kind == PT_CB_WHITE_CLOCK || a->kind == PT_CB_BLACK_CLOCK) && a->place) {
        add_time(comment, "clk", pt_load_be32(data) / 100);
    } else if (a->kind == PT_CB_EVALUATION) {
        add_evaluation(comment, pt_load_le16(data + 2), (int16_t)pt_load_le16(data),
                       pt_load_le16(data + 4));
    } else if (a->kind == PT_CB_MEDALS) {
        start_comment_word(comment);
        pt_buffer_printf(comment, "[%%mdl %ju]", (uintmax_t)pt_load_be32(data));
    }
}

static void finish_comment(game_builder *b)
{
    if (b->comment->size)
        pt_game_add_comment(b->game, pt_game_copy_text(b->game, pt_buffer_text(b->comment)));
    b->comment->size = 0;
}

/* The annotations of one place. Each function gets the annotations from the first of PLACE on. */

static void add_texts(game_builder *b, pt_text rest, size_t place, pt_cb_annotation_kind kind)
{
    for (pt_cb_annotation a; pt_cb_take_annotation(&rest, &a) && a.place == place;)
        if (a.kind == kind)
            add_comment_text(b->comment, a.data);
    finish_comment(b);
}

static void add_after_move(game_builder *b, pt_text annotations, size_t place)
{
    unsigned line_nag = place == b->tree.plies ? b->line_nag : 0;
    bool has_evaluation = false;
    pt_text rest = annotations;
    for (pt_cb_annotation a; pt_cb_take_annotation(&rest, &a) && a.place == place;) {
        for (size_t i = 0; a.kind == PT_CB_SYMBOLS && i < a.data.size; i++) {
            unsigned nag = (uint8_t)a.data.data[i];
            line_nag = nag == line_nag ? 0 : line_nag;
            if (nag)
                pt_game_add_annotation(b->game, PT_ANNOTATION_NAG, nag);
        }
        if (a.kind == PT_CB_MAIN_LINE_EVALUATIONS)
            b->evaluations = pt_text_after(a.data, sizeof(uint16_t));
        has_evaluation |= a.kind == PT_CB_EVALUATION;
        add_command(b->comment, &a);
    }
    if (line_nag)
        pt_game_add_annotation(b->game, PT_ANNOTATION_NAG, line_nag);
    if (!has_evaluation && place <= b->tree.plies && place < b->evaluations.size / 4) {
        const uint8_t *entry = (const uint8_t *)b->evaluations.data + 4 * place;
        add_evaluation(b->comment, entry[0], (int16_t)pt_load_be16(entry + 2), entry[1]);
    }
    add_texts(b, annotations, place, PT_CB_TEXT_AFTER);
}

/* The tree */

/* Points each node to its annotations. Returns false if one belongs to no move. */
static bool link_annotations(game_builder *b)
{
    bool are_all_linked = true;
    pt_text rest = b->annotations;
    pt_cb_annotation a;
    for (size_t offset = 0; pt_cb_take_annotation(&rest, &a);
         offset = b->annotations.size - rest.size) {
        if (a.place > b->tree.count)
            are_all_linked = false;
        else if (a.place && !b->tree.nodes[a.place - 1].annotations)
            b->tree.nodes[a.place - 1].annotations = (uint32_t)offset + 1;
    }
    return are_all_linked;
}

static void add_annotated_move(game_builder *b, size_t index)
{
    const pt_cb_node *node = &b->tree.nodes[index];
    pt_text annotations =
        node->annotations ? pt_text_after(b->annotations, node->annotations - 1) : PT_TEXT("");
    add_texts(b, annotations, index + 1, PT_CB_TEXT_BEFORE);
    if (index < b->tree.plies)
        pt_game_add_move(b->game, node->move);
    else
        pt_game_add_annotation(b->game, PT_VARIATION_MOVE, node->move);
    add_after_move(b, annotations, index + 1);
}

/* Adds all nodes, each followed by its alternatives and then by the rest of its line. */
static void add_tree(game_builder *b)
{
    struct {
        size_t replaced, first; /* the node in the outer line, and the variation's first */
    } open[PT_MAX_DEPTH];
    const pt_cb_node *nodes = b->tree.nodes;
    size_t depth = 0;
    for (size_t at = 0;;) {
        add_annotated_move(b, at);
        /* The alternatives of a variation's first move follow when that variation has ended. */
        size_t next = depth && open[depth - 1].first == at ? 0 : nodes[at].alternative;
        while (!next && nodes[at].ends_line) {
            if (depth == 0)
                return;
            pt_game_add_annotation(b->game, PT_VARIATION_END, 0);
            depth--;
            at = open[depth].replaced;
            next = nodes[open[depth].first].alternative;
        }
        if (next && depth == PT_MAX_DEPTH) {
            pt_cb_report(b->game, PT_TOO_DEEP, "its variations are nested more than 1,000 deep");
            b->game->annotation_count = 0;
            return;
        }
        if (next) {
            pt_game_add_annotation(b->game, PT_VARIATION_START, 0);
            open[depth].replaced = at;
            open[depth++].first = next;
        }
        at = next ? next : at + 1;
    }
}

void pt_cb_build_game(const pt_cb_record *record, pt_cb_tree tree, pt_reader *reader,
                      pt_needs needs)
{
    pt_game *game = &reader->game;
    const char *entry = record->parts[PT_CB_ENTRY].data;
    game_builder b = {.game = game, .tree = tree, .comment = &reader->scratch};
    if (pt_needs_all(needs, PT_NEEDS_COMMENTS)) {
        b.annotations = record->parts[PT_CB_ANNOTATIONS];
        if (entry[PT_CB_AT_RESULT] == PT_CB_RESULT_LINE)
            b.line_nag = (uint8_t)entry[PT_CB_AT_LINE_NAG];
    }
    if (!b.annotations.size && !b.line_nag && tree.count == tree.plies) {
        game->failed |= !PT_RESERVE(game->moves, game->move_capacity, tree.plies);
        game->plies = game->failed ? 0 : tree.plies;
        for (size_t i = 0; i < game->plies; i++)
            game->moves[i] = tree.nodes[i].move;
        return;
    }
    b.comment->size = 0;
    if (!link_annotations(&b) && pt_needs_all(needs, PT_NEEDS_VARIATIONS) && !game->broken)
        pt_cb_report(game, PT_DAMAGED_GAME, "it has an annotation for a move that does not exist");
    add_texts(&b, b.annotations, 0, PT_CB_TEXT_BEFORE);
    add_after_move(&b, b.annotations, 0);
    if (tree.count)
        add_tree(&b);
}
