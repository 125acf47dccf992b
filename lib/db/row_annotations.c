/* Encodes and decodes the column "notes" of a stored game: its comments, NAGs and variations. The
 * older encoding, of formats 1 and 2, is only decoded. partie-db(5) describes both. */
#include "base/utf8.h"
#include "db/comment_template.h"
#include "db/game_row.h"
#include "rules/moves.h"

/* An entry starts with its kind in the low three bits, and above them the number of main-line moves
 * since the previous entry. Kinds 0 to 4 are those of pt_annotation_kind. */
enum {
    KIND_BITS = 3,
    KIND_MASK = (1 << KIND_BITS) - 1,
    KNOWN_TEMPLATE = 5,
    NEW_TEMPLATE = 6,
    OLD_CLOCK_ALONE = 5,
    OLD_CLOCK_AFTER_TEXT = 6,

    /* The first byte of the present encoding has a kind that the older one lacks. */
    NOTES_MARKER = 7,
    HAS_VARIATIONS = 1 << KIND_BITS,

    /* An entry's first byte holds up to these values. At the highest, a varint adds the rest. */
    MOVES_IN_HEAD = 15,
    CODE_IN_HEAD = 127,

    /* This bit marks a comment after the next move with the template of the last one. The other
     * bits have the code of its first field, so most clocks take one byte. */
    REPEAT = 0x80
};

/* Appends BITS with as much of VALUE as fits, shifted left by SHIFT. */
static void add_head(pt_buffer *out, unsigned bits, uint64_t value, unsigned most, unsigned shift)
{
    pt_buffer_add_char(out, (char)(bits | PT_MIN(value, most) << shift));
    if (value >= most)
        pt_buffer_add_varint(out, value - most);
}

static void add_kind(pt_buffer *out, unsigned kind, uint64_t moves)
{
    add_head(out, kind, moves, MOVES_IN_HEAD, KIND_BITS);
}

static void add_comment(pt_buffer *out, pt_comment_encoder *encoder, const pt_annotation *comment,
                        uint64_t moves)
{
    pt_comment_fields fields;
    pt_template_choice choice = pt_comment_split(encoder, comment->text, comment->ply, &fields);
    if (choice == PT_NO_TEMPLATE) {
        add_kind(out, PT_ANNOTATION_COMMENT, moves);
        pt_buffer_add_prefixed(out, comment->text);
        return;
    }
    uint64_t first_code = fields.count ? fields.codes[0] : 0;
    if (choice == PT_SAME_TEMPLATE && moves == 1) {
        add_head(out, REPEAT, first_code, CODE_IN_HEAD, 0);
    } else {
        add_kind(out, choice == PT_NEW_TEMPLATE ? NEW_TEMPLATE : KNOWN_TEMPLATE, moves);
        if (choice == PT_NEW_TEMPLATE)
            pt_buffer_add_prefixed(out, pt_comment_current_template(&encoder->history));
        else
            pt_buffer_add_varint(out, encoder->history.current);
        pt_buffer_add_varint(out, first_code);
    }
    for (size_t i = 0; i < fields.count; i++) {
        if (i > 0)
            pt_buffer_add_varint(out, fields.codes[i]);
        if (fields.texts[i])
            pt_buffer_add(out, fields.texts[i], (size_t)fields.codes[i]);
    }
}

void pt_row_write_annotations(pt_buffer *out, const pt_game *game)
{
    if (game->annotation_count == 0)
        return;
    pt_comment_encoder encoder;
    pt_comment_history_start(&encoder.history);
    size_t marker = out->size;
    pt_buffer_add_char(out, NOTES_MARKER);
    uint64_t ply = 0;
    for (size_t i = 0; i < game->annotation_count && !out->failed; i++) {
        const pt_annotation *annotation = &game->annotations[i];
        pt_annotation_kind kind = annotation->kind;
        if (kind == PT_ANNOTATION_COMMENT)
            add_comment(out, &encoder, annotation, annotation->ply - ply);
        else
            add_kind(out, kind, annotation->ply - ply);
        ply = annotation->ply;
        if (kind == PT_ANNOTATION_NAG || kind == PT_VARIATION_MOVE)
            pt_buffer_add_varint(out, annotation->value);
        if (kind == PT_VARIATION_START)
            out->data[marker] = NOTES_MARKER | HAS_VARIATIONS;
    }
}

typedef struct annotation_reader {
    pt_cursor bytes;
    pt_game *game;        /* while reading, its PLIES is the ply of the current annotation */
    size_t plies;         /* of the whole main line */
    pt_line_stack *lines; /* NULL if the moves of variations are not checked */
    size_t depth;
    bool wants_comments, wants_variations;
    pt_comment_history history;
} annotation_reader;

static bool wants_comment_here(const annotation_reader *r)
{
    return r->wants_comments && (r->wants_variations || r->depth == 0);
}

static bool keep_comment(annotation_reader *r, pt_text text)
{
    if (!wants_comment_here(r))
        return true;
    if (!pt_utf8_valid(text))
        return false;
    pt_game_add_comment(r->game, text);
    return true;
}

static bool read_templated_comment(annotation_reader *r, uint64_t first_code)
{
    pt_game *game = r->game;
    char room[PT_COMMENT_ROOM];
    char *end = pt_comment_join(&r->history, game->plies, first_code, &r->bytes, room);
    if (!end || !wants_comment_here(r))
        return end != NULL;
    pt_text text = pt_game_copy_text(game, pt_text_between(room, end));
    if (!pt_comment_is_tidy(&r->history))
        return keep_comment(r, text);
    if (PT_RESERVE(game->annotations, game->annotation_capacity, game->annotation_count + 1))
        game->annotations[game->annotation_count++] =
            (pt_annotation){PT_ANNOTATION_COMMENT, (uint16_t)game->plies, 0, text};
    else
        game->failed = true;
    return true;
}

/* Reads a comment of the older encoding that ends with a clock. TEXT is what comes before that. */
static bool read_old_clock(annotation_reader *r, pt_text text)
{
    static const char pattern[] = "[%clk 0:00:00]";
    static const struct {
        unsigned place, seconds;
    } digits[] = {{6, 3600}, {8, 600}, {9, 60}, {11, 10}, {12, 1}};

    uint64_t value = pt_cursor_varint(&r->bytes);
    if (!wants_comment_here(r))
        return true;
    if (value >= 36000 || (text.size && !pt_utf8_valid(text)))
        return false;
    size_t size = text.size + sizeof pattern - 1;
    char *whole = pt_arena_alloc_aligned(&r->game->arena, size, 1);
    if (!whole)
        return true; /* the arena has recorded that memory ran out */
    memcpy(whole, text.data, text.size);
    char *clock = memcpy(whole + text.size, pattern, sizeof pattern - 1);
    unsigned seconds = (unsigned)value;
    for (size_t i = 0; i < PT_COUNT(digits); i++) {
        clock[digits[i].place] = (char)('0' + seconds / digits[i].seconds);
        seconds %= digits[i].seconds;
    }
    pt_game_add_comment(r->game, (pt_text){whole, size});
    return true;
}

/* Plays the start, a move or the end of a variation, to check that it is legal. */
static bool follow_variation(annotation_reader *r, pt_annotation_kind kind, pt_move move)
{
    pt_line_stack *lines = r->lines;
    while (lines->depth == 0 && lines->line.ply < r->game->plies)
        pt_line_stack_play(lines, r->game->moves[lines->line.ply]);
    if (kind == PT_VARIATION_START) {
        if (!lines->line.has_moves)
            return false;
        r->game->failed |= !pt_line_stack_push(lines);
    } else if (kind == PT_VARIATION_MOVE) {
        if (lines->line.ply == PT_MAX_PLIES || !pt_is_legal(&lines->line.after, move))
            return false;
        pt_line_stack_play(lines, move);
    } else {
        pt_line_stack_pop(lines);
    }
    return true;
}

/* Reads the rest of an entry of one of the kinds that both encodings have. */
static bool read_annotation(annotation_reader *r, unsigned kind)
{
    if (kind == PT_ANNOTATION_COMMENT)
        return keep_comment(r, pt_cursor_prefixed(&r->bytes));
    uint64_t value =
        kind == PT_ANNOTATION_NAG || kind == PT_VARIATION_MOVE ? pt_cursor_varint(&r->bytes) : 0;
    if (kind > PT_VARIATION_END || value > UINT16_MAX)
        return false;
    if (kind == PT_ANNOTATION_NAG) {
        if (wants_comment_here(r))
            pt_game_add_annotation(r->game, PT_ANNOTATION_NAG, (unsigned)value);
        return true;
    }
    if (r->depth == (kind == PT_VARIATION_START ? PT_MAX_DEPTH : 0))
        return false;
    r->depth += kind == PT_VARIATION_START;
    r->depth -= kind == PT_VARIATION_END;
    if (!r->wants_variations)
        return true;
    if (r->lines && !follow_variation(r, (pt_annotation_kind)kind, (pt_move)value))
        return false;
    pt_game_add_annotation(r->game, (pt_annotation_kind)kind, (unsigned)value);
    return true;
}

static bool skip_moves(annotation_reader *r, uint64_t moves)
{
    if (moves > (r->depth ? 0 : r->plies - r->game->plies))
        return false;
    r->game->plies += (size_t)moves;
    return true;
}

static bool read_old_entry(annotation_reader *r)
{
    uint64_t head = pt_cursor_varint(&r->bytes);
    unsigned kind = head & KIND_MASK;
    if (!skip_moves(r, head >> KIND_BITS))
        return false;
    if (kind == OLD_CLOCK_ALONE || kind == OLD_CLOCK_AFTER_TEXT)
        return read_old_clock(r, kind == OLD_CLOCK_ALONE ? PT_TEXT("")
                                                         : pt_cursor_prefixed(&r->bytes));
    return read_annotation(r, kind);
}

static uint64_t complete_value(annotation_reader *r, unsigned in_head, unsigned most)
{
    return in_head < most ? in_head : most + pt_cursor_varint(&r->bytes);
}

static bool read_entry(annotation_reader *r)
{
    unsigned head = pt_cursor_byte(&r->bytes);
    if (head & REPEAT)
        return skip_moves(r, 1) &&
               read_templated_comment(r, complete_value(r, head - REPEAT, CODE_IN_HEAD));
    unsigned kind = head & KIND_MASK;
    if (!skip_moves(r, complete_value(r, head >> KIND_BITS, MOVES_IN_HEAD)))
        return false;
    if (kind != KNOWN_TEMPLATE && kind != NEW_TEMPLATE)
        return read_annotation(r, kind);
    bool has_template = kind == NEW_TEMPLATE
                            ? pt_comment_define_template(&r->history, pt_cursor_prefixed(&r->bytes))
                            : pt_comment_choose_template(&r->history, pt_cursor_varint(&r->bytes));
    return has_template && read_templated_comment(r, pt_cursor_varint(&r->bytes));
}

bool pt_row_has_old_annotations(const pt_row *row)
{
    pt_text notes = row->texts[PT_ROW_NOTES];
    return notes.size && (notes.data[0] & ~HAS_VARIATIONS) != NOTES_MARKER;
}

/* Adds the annotations of ROW to GAME, whose PLIES is set. */
static bool read_entries(const pt_row *row, pt_game *game, pt_line_stack *lines, pt_needs needs)
{
    annotation_reader r;
    r.bytes = pt_cursor_of(row->texts[PT_ROW_NOTES]);
    r.wants_comments = pt_needs_all(needs, PT_NEEDS_COMMENTS);
    r.wants_variations = pt_needs_all(needs, PT_NEEDS_VARIATIONS);
    if (r.bytes.rest.size == 0)
        return true;
    bool is_old = pt_row_has_old_annotations(row);
    bool may_have_variations = is_old || (pt_cursor_byte(&r.bytes) & HAS_VARIATIONS);
    if (!r.wants_comments && !(r.wants_variations && may_have_variations))
        return true;
    r.game = game;
    r.plies = game->plies;
    r.lines = lines;
    r.depth = 0;
    pt_comment_history_start(&r.history);
    if (lines)
        pt_line_stack_start(lines, &game->start);
    game->plies = 0;
    bool is_valid = true;
    while (is_valid && r.bytes.rest.size && !game->failed)
        is_valid =
            (is_old ? read_old_entry(&r) : read_entry(&r)) && (may_have_variations || r.depth == 0);
    game->plies = r.plies;
    is_valid = is_valid && !r.bytes.failed && r.depth == 0;
    if (!is_valid)
        game->annotation_count = 0;
    return is_valid || game->failed;
}

bool pt_row_read_annotations(const pt_row *row, pt_reader *reader, pt_needs needs)
{
    return read_entries(row, &reader->game, &reader->lines, needs);
}

void pt_row_upgrade_annotations(pt_buffer *out, const pt_row *row)
{
    pt_game game = {.plies = (size_t)PT_MIN(row->numbers[PT_ROW_PLIES], PT_MAX_PLIES)};
    if (read_entries(row, &game, NULL, PT_NEEDS_TREE))
        pt_row_write_annotations(out, &game);
    else
        pt_buffer_add_text(out, row->texts[PT_ROW_NOTES]);
    out->failed |= game.failed || game.arena.failed;
    pt_game_free(&game);
}
