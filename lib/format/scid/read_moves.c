#include "format/scid/read_moves.h"

#include "format/pgn/pgn.h"
#include "format/scid/move_codes.h"
#include "format/scid/record.h"
#include "game/setup_tags.h"

/* The main line or a variation, as far as it has been read. */
typedef struct decoded_line {
    pt_scid_board after;
    pt_scid_board before; /* the last move; kept only if a variation may follow */
    size_t ply;
    bool has_moves;
} decoded_line;

typedef struct move_decoder {
    pt_reader *reader; /* its scratch buffer is the stack of the outer lines */
    pt_game *game;
    pt_text bytes;
    decoded_line line;
    size_t depth;
    bool wants_comments, wants_variations;
    bool plays_variations;
    size_t markers_seen; /* of comments */

    /* These are set only if comments are wanted. */
    pt_text comments;
    size_t marker_count;

} move_decoder;

static unsigned take_byte(pt_text *bytes)
{
    unsigned byte = (uint8_t)bytes->data[0];
    *bytes = pt_text_after(*bytes, 1);
    return byte;
}

static bool fail_decoding(move_decoder *d, const char *cause)
{
    pt_scid_report_damage(d->reader, cause);
    return false;
}

/* Takes bytes up to the end of the open variation or of the game, and that marker too, without
 * playing the moves. The second byte of a queen's move never looks like a marker. Returns the
 * number of comment markers among them. */
static size_t skip_line(pt_text *bytes)
{
    size_t comments = 0;
    for (size_t depth = 1; depth && bytes->size;) {
        unsigned byte = take_byte(bytes);
        if (!pt_scid_is_marker(byte))
            continue;
        if (byte == PT_SCID_NAG && bytes->size)
            take_byte(bytes);
        comments += byte == PT_SCID_COMMENT;
        depth += byte == PT_SCID_VARIATION_START;
        depth -= byte == PT_SCID_VARIATION_END || byte == PT_SCID_GAME_END;
    }
    return comments;
}

static bool wants_comment_here(const move_decoder *d)
{
    return d->wants_comments && (d->wants_variations || !d->depth);
}

static void take_comment(move_decoder *d)
{
    pt_text text;
    if (d->wants_comments && pt_scid_take_string(&d->comments, &text) && wants_comment_here(d))
        pt_game_add_comment(d->game, text);
}

/* Comments that are left after the last marker belong to the following moves, one each. */
static bool has_unmarked_comments(const move_decoder *d)
{
    return d->comments.size && d->markers_seen == d->marker_count;
}

static void read_nags(move_decoder *d)
{
    while (d->bytes.size >= 2 && d->bytes.data[0] == PT_SCID_NAG) {
        if (wants_comment_here(d))
            pt_game_add_annotation(d->game, PT_ANNOTATION_NAG, (uint8_t)d->bytes.data[1]);
        d->bytes = pt_text_after(d->bytes, 2);
    }
}

/* This is called after each move, and at the start of each line. */
static void read_unmarked_comment(move_decoder *d)
{
    if (has_unmarked_comments(d)) {
        read_nags(d);
        take_comment(d);
    }
}

/* For the main line of chess, in a game where no variation will be played. */
static void read_normal_moves(move_decoder *d)
{
    pt_game *game = d->game;
    game->plies +=
        pt_scid_play_normal_moves(&pt_scid_context_of(d->reader)->targets, &d->line.after,
                                  &d->bytes, PT_MAX_PLIES - game->plies, game->moves + game->plies,
                                  d->wants_comments ? NULL : &d->markers_seen);
    d->line.ply = game->plies;
}

static bool read_move(move_decoder *d)
{
    decoded_line *line = &d->line;
    pt_move move = pt_scid_take_move(&line->after, &d->bytes);
    if (move == PT_NO_MOVE) {
        pt_game_report(d->game, PT_DAMAGED_GAME, d->game->text,
                       "game %ju of the database is damaged: %s's move %u%s is not legal",
                       (uintmax_t)d->game->id, line->after.pos.turn == PT_WHITE ? "White" : "Black",
                       (unsigned)line->after.pos.move_number, d->depth ? " in a variation" : "");
        return false;
    }
    if (line->ply == PT_MAX_PLIES)
        return fail_decoding(d, "a line has too many moves");
    if (d->plays_variations)
        line->before = line->after;
    pt_scid_play(&line->after, move);
    line->ply++;
    line->has_moves = true;
    if (!d->depth)
        pt_game_add_move(d->game, move);
    else if (d->wants_variations)
        pt_game_add_annotation(d->game, PT_VARIATION_MOVE, move);
    read_unmarked_comment(d);
    return true;
}

static bool start_variation(move_decoder *d)
{
    pt_buffer *stack = &d->reader->scratch;
    if (!d->plays_variations) {
        d->markers_seen += skip_line(&d->bytes);
        return true;
    }
    if (!d->line.has_moves || d->depth == PT_MAX_DEPTH)
        return fail_decoding(d, "a variation is misplaced or nested too deeply");
    pt_buffer_add(stack, &d->line, sizeof d->line);
    if (stack->failed)
        return false;
    d->depth++;
    d->line.after = d->line.before;
    d->line.ply--;
    d->line.has_moves = false;
    if (d->wants_variations)
        pt_game_add_annotation(d->game, PT_VARIATION_START, 0);
    read_unmarked_comment(d);
    return true;
}

static void end_variation(move_decoder *d)
{
    pt_buffer *stack = &d->reader->scratch;
    stack->size -= sizeof d->line;
    memcpy(&d->line, stack->data + stack->size, sizeof d->line);
    d->depth--;
    if (d->wants_variations)
        pt_game_add_annotation(d->game, PT_VARIATION_END, 0);
}

/* Reads the next move or marker. Returns false if the game is damaged. */
static bool read_token(move_decoder *d)
{
    unsigned byte = (uint8_t)d->bytes.data[0];
    if (!pt_scid_is_marker(byte))
        return read_move(d);
    if (byte == PT_SCID_NAG && d->bytes.size >= 2) {
        read_nags(d);
        return true;
    }
    take_byte(&d->bytes);
    if (byte == PT_SCID_VARIATION_START)
        return start_variation(d);
    if (byte == PT_SCID_COMMENT) {
        d->markers_seen++;
        take_comment(d);
    } else if (byte == PT_SCID_VARIATION_END && d->depth) {
        end_variation(d);
    } else {
        return fail_decoding(d, "a line ends in the wrong place");
    }
    return true;
}

/* Whether COMMENTS consists of COUNT or more whole strings. */
static bool has_comments(pt_text comments, size_t count)
{
    if (comments.size && comments.data[comments.size - 1])
        return false;
    size_t strings = 0;
    for (pt_text text; strings < count && pt_scid_take_string(&comments, &text);)
        strings++;
    return strings == count;
}

static bool read_lines(move_decoder *d)
{
    bool has_fast_path = pt_is_chess(d->game->start.variant) && !d->plays_variations;
    read_unmarked_comment(d);
    while (d->bytes.size) {
        if (has_fast_path && !pt_scid_is_marker((uint8_t)d->bytes.data[0]) &&
            !has_unmarked_comments(d))
            read_normal_moves(d);
        if (!d->bytes.size)
            break;
        if (d->bytes.data[0] == PT_SCID_GAME_END && !d->depth)
            return has_comments(pt_text_after(d->bytes, 1), d->markers_seen) ||
                   fail_decoding(d, "its comments are cut short");
        if (!read_token(d))
            return false;
    }
    return fail_decoding(d, "its moves are cut short");
}

void pt_scid_read_moves(pt_reader *reader, pt_needs needs)
{
    pt_game *game = &reader->game;
    if (!pt_reader_set_up(reader))
        return;
    move_decoder d = {
        .reader = reader,
        .game = game,
        .bytes = reader->movetext,
        .wants_comments = pt_needs_all(needs, PT_NEEDS_COMMENTS),
        .wants_variations = pt_needs_all(needs, PT_NEEDS_VARIATIONS),
    };
    if (!pt_scid_board_start(&d.line.after, &game->start, pt_game_setup_tag(game, "FEN"))) {
        fail_decoding(&d, "Scid cannot have stored its start position");
        return;
    }
    if (!PT_RESERVE(game->moves, game->move_capacity, d.bytes.size + 1)) {
        game->failed = true;
        return;
    }
    size_t moves_size = d.bytes.size;
    /* Comments end with a zero byte, so a game without any needs no search for them. */
    if (d.wants_comments && moves_size && !d.bytes.data[moves_size - 1]) {
        d.comments = d.bytes;
        d.marker_count = skip_line(&d.comments);
        moves_size -= d.comments.size;
        d.comments = pt_scid_decode_text(reader, d.comments);
    }
    /* Unmarked comments can be assigned only if the moves of the variations are counted too. */
    d.plays_variations = (d.wants_comments || d.wants_variations) &&
                         memchr(d.bytes.data, PT_SCID_VARIATION_START, moves_size);
    reader->scratch.size = 0;
    bool is_sound = read_lines(&d);

    while (d.depth)
        end_variation(&d);
    reader->lines.line.after = d.line.after.pos;
    reader->last = &reader->lines.line.after;
    reader->last_ply = game->plies;
    if (is_sound && d.wants_variations)
        pt_check_result_against_board(game, reader->last, game->text);
}
