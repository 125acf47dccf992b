/* Encodes and decodes the column "notes" of a stored game: its comments, NAGs and variations. */
#include "base/utf8.h"
#include "db/game_row.h"
#include "rules/moves.h"

/* Each annotation starts with a varint. Its low three bits are the kind, and the others count the
 * main-line moves since the previous annotation. Kinds 0 to 4 are those of pt_annotation_kind.
 * Clock comments are most of the bytes of an online game, so they have two compact kinds of their
 * own. */
enum {
    KIND_BITS = 3,
    CLOCK_ALONE = 5,
    CLOCK_AFTER_TEXT = 6
};

static const char clock_template[] = "[%clk 0:00:00]";

enum {
    CLOCK_SIZE = sizeof clock_template - 1,
    CLOCK_LIMIT = 10 * 3600
};

/* For each digit of a clock: its offset in clock_template, and its value in seconds. */
static const struct {
    unsigned place, seconds;
} clock_digits[] = {{6, 3600}, {8, 600}, {9, 60}, {11, 10}, {12, 1}};

static void format_clock(char *to, unsigned seconds)
{
    memcpy(to, clock_template, CLOCK_SIZE);
    for (size_t i = 0; i < PT_COUNT(clock_digits); i++) {
        to[clock_digits[i].place] = (char)('0' + seconds / clock_digits[i].seconds);
        seconds %= clock_digits[i].seconds;
    }
}

/* Whether COMMENT ends with a clock that format_clock reproduces byte for byte. */
static bool ends_with_clock(pt_text comment, unsigned *seconds)
{
    if (comment.size < CLOCK_SIZE)
        return false;
    const char *clock = comment.data + comment.size - CLOCK_SIZE;
    *seconds = 0;
    for (size_t i = 0; i < PT_COUNT(clock_digits); i++)
        *seconds += ((unsigned)clock[clock_digits[i].place] & 15) * clock_digits[i].seconds;
    char again[CLOCK_SIZE];
    format_clock(again, *seconds);
    return *seconds < CLOCK_LIMIT && memcmp(again, clock, CLOCK_SIZE) == 0;
}

void pt_row_write_annotations(pt_buffer *out, const pt_game *game)
{
    uint64_t ply = 0;
    for (size_t i = 0; i < game->annotation_count; i++) {
        const pt_annotation *annotation = &game->annotations[i];
        unsigned kind = annotation->kind;
        unsigned value = annotation->value;
        pt_text text = annotation->text;
        if (kind == PT_ANNOTATION_COMMENT && ends_with_clock(text, &value)) {
            text.size -= CLOCK_SIZE;
            kind = text.size ? CLOCK_AFTER_TEXT : CLOCK_ALONE;
        }
        pt_buffer_add_varint(out, (annotation->ply - ply) << KIND_BITS | kind);
        ply = annotation->ply;
        if (kind == PT_ANNOTATION_COMMENT || kind == CLOCK_AFTER_TEXT)
            pt_buffer_add_prefixed(out, text);
        if (kind != PT_ANNOTATION_COMMENT && kind != PT_VARIATION_START && kind != PT_VARIATION_END)
            pt_buffer_add_varint(out, value);
    }
}

typedef struct annotation_reader {
    pt_cursor bytes;
    pt_game *game; /* while reading, its PLIES is the ply of the current annotation */
    pt_line_stack *lines;
    size_t depth;
    bool wants_comments, wants_variations;
} annotation_reader;

static bool wants_comment_here(const annotation_reader *r)
{
    return r->wants_comments && (r->wants_variations || r->depth == 0);
}

static bool read_comment(annotation_reader *r, unsigned kind)
{
    pt_text text = kind == CLOCK_ALONE ? PT_TEXT("") : pt_cursor_prefixed(&r->bytes);
    uint64_t seconds = kind == PT_ANNOTATION_COMMENT ? 0 : pt_cursor_varint(&r->bytes);
    if (!wants_comment_here(r))
        return true;
    if (seconds >= CLOCK_LIMIT || (text.size && !pt_utf8_valid(text)))
        return false;
    if (kind != PT_ANNOTATION_COMMENT) {
        char *whole = pt_arena_alloc_aligned(&r->game->arena, text.size + CLOCK_SIZE, 1);
        if (!whole)
            return true; /* the arena has recorded that memory ran out */
        memcpy(whole, text.data, text.size);
        format_clock(whole + text.size, (unsigned)seconds);
        text = (pt_text){whole, text.size + CLOCK_SIZE};
    }
    pt_game_add_comment(r->game, text);
    return true;
}

/* Plays the start, a move or the end of a variation, to check that it is legal, and adds it to the
 * game. */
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
    pt_game_add_annotation(r->game, kind, move);
    return true;
}

static bool read_annotation(annotation_reader *r, unsigned kind)
{
    if (kind == PT_ANNOTATION_COMMENT || kind == CLOCK_ALONE || kind == CLOCK_AFTER_TEXT)
        return read_comment(r, kind);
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
    return !r->wants_variations || follow_variation(r, (pt_annotation_kind)kind, (pt_move)value);
}

bool pt_row_read_annotations(const pt_row *row, pt_reader *reader, pt_needs needs)
{
    pt_game *game = &reader->game;
    annotation_reader r = {.bytes = pt_cursor_of(row->texts[PT_ROW_NOTES]),
                           .game = game,
                           .lines = &reader->lines,
                           .wants_comments = pt_needs_all(needs, PT_NEEDS_COMMENTS),
                           .wants_variations = pt_needs_all(needs, PT_NEEDS_VARIATIONS)};
    if (r.bytes.rest.size == 0 || !(r.wants_comments || r.wants_variations))
        return true;
    pt_line_stack_start(r.lines, &game->start);
    size_t plies = game->plies;
    game->plies = 0;
    bool is_valid = true;
    while (is_valid && r.bytes.rest.size && !game->failed) {
        uint64_t head = pt_cursor_varint(&r.bytes);
        uint64_t moves = head >> KIND_BITS;
        is_valid = moves <= (r.depth ? 0 : plies - game->plies);
        game->plies += is_valid ? (size_t)moves : 0;
        is_valid = is_valid && read_annotation(&r, head & ((1U << KIND_BITS) - 1));
    }
    game->plies = plies;
    is_valid = is_valid && !r.bytes.failed && r.depth == 0;
    if (!is_valid)
        game->annotation_count = 0;
    return is_valid || game->failed;
}
