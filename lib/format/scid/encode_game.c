#include "format/scid/encode_game.h"

#include "format/scid/move_codes.h"
#include "format/scid/names.h"
#include "format/scid/tags.h"
#include "game/date.h"
#include "game/result.h"
#include "game/setup_tags.h"
#include "notation/fen.h"

enum {
    MAX_NAGS_OF_MOVE = 7
};

const char *pt_scid_loss_text(pt_scid_loss loss)
{
    static const char *const texts[PT_SCID_LOSSES] = {
        [PT_SCID_LOST_VARIANT] = "si4 holds no variants of chess",
        [PT_SCID_LOST_CHESS960] = "si4 does not have the castling of Chess960",
        [PT_SCID_LOST_START] = "si4 holds at most 16 pieces of each colour",
        [PT_SCID_LOST_SIZE] = "si4 holds at most 128 KiB of moves, comments and tags for a game",
        [PT_SCID_LOST_TAG_END] = "a tag was shortened, because si4 holds 255 bytes of it",
        [PT_SCID_LOST_DATE] = "the Date was changed, because si4 holds only YYYY.MM.DD up to 2047",
        [PT_SCID_LOST_RESULT] =
            "the Result was moved to the tag OriginalResult, because si4 has only four results",
        [PT_SCID_LOST_NAG] =
            "a NAG was dropped, because si4 holds 7 after a move, and none before the moves",
    };
    return texts[loss];
}

typedef struct encoded_line {
    pt_scid_board before, after; /* the last move; BEFORE is kept only if there are variations */
} encoded_line;

typedef struct game_encoder {
    const pt_game *game;
    pt_scid_game result;
    pt_buffer *out;
    pt_buffer comments;
    pt_buffer outer_lines; /* a stack of encoded_line */
    encoded_line line;
} game_encoder;

static void note_loss(game_encoder *e, pt_scid_loss loss)
{
    e->result.losses |= 1U << loss;
}

/* The start of TEXT, in whole characters: at most LIMIT bytes, and no zero byte. */
static pt_text fitting_part(game_encoder *e, pt_text text, size_t limit)
{
    size_t size = text.size ? strnlen(text.data, PT_MIN(text.size, limit)) : 0;
    while (size && size < text.size && (text.data[size] & 0xc0) == 0x80)
        size--;
    if (size < text.size)
        note_loss(e, PT_SCID_LOST_TAG_END);
    return (pt_text){text.data, size};
}

static void add_counted_text(pt_buffer *out, pt_text text)
{
    pt_buffer_add_char(out, (char)text.size);
    pt_buffer_add_text(out, text);
}

static void encode_record_tag(game_encoder *e, pt_tag tag)
{
    size_t common = 0;
    while (common < PT_SCID_COMMON_TAGS && !pt_text_equal(pt_scid_common_tags[common], tag.name))
        common++;
    if (common < PT_SCID_COMMON_TAGS)
        pt_buffer_add_char(e->out, (char)(PT_SCID_MAX_TAG_NAME + 1 + common));
    else
        add_counted_text(e->out, fitting_part(e, tag.name, PT_SCID_MAX_TAG_NAME));
    add_counted_text(e->out, fitting_part(e, tag.value, PT_SCID_MAX_VALUE));
}

/* Like Scid, this takes the UTCDate of a game that has no Date. */
static void encode_date(game_encoder *e)
{
    pt_text text = pt_game_tag(e->game, "Date");
    e->result.entry.date = pt_scid_parse_date(text);
    if (e->result.entry.date || pt_text_is(text, "????.??.??"))
        return;
    pt_date date = pt_game_date(e->game);
    e->result.entry.date = pt_scid_date(date.year, date.month, date.day);
    if (!pt_tag_is_missing(text))
        note_loss(e, PT_SCID_LOST_DATE);
}

static void encode_result(game_encoder *e)
{
    const pt_game *game = e->game;
    e->result.entry.result = game->result;
    if (!pt_game_irregular_result(game) && !pt_game_is_forfeit(game) &&
        !pt_game_original_result(game).value.size)
        return;
    note_loss(e, PT_SCID_LOST_RESULT);
    pt_tag original = {PT_TEXT("OriginalResult"), pt_game_tag(game, "Result")};
    if (!pt_game_find_tag(game, original.name))
        encode_record_tag(e, original);
}

/* Puts TAG into the index if that can hold exactly its value. Returns whether TAG is dealt with. */
static bool encode_index_tag(game_encoder *e, pt_tag tag)
{
    pt_scid_entry *entry = &e->result.entry;
    for (size_t i = 0; i < PT_SCID_NAME_TAGS; i++) {
        if (pt_text_equal(tag.name, pt_scid_name_tags[i])) {
            e->result.names[i] = fitting_part(e, tag.value, PT_SCID_MAX_VALUE);
            return true;
        }
    }
    if (pt_text_is(tag.name, "WhiteElo") || pt_text_is(tag.name, "BlackElo")) {
        uint16_t *rating = &entry->ratings[tag.name.data[0] == 'W' ? PT_WHITE : PT_BLACK];
        *rating = pt_scid_parse_rating(tag.value);
        return *rating;
    }
    if (pt_text_is(tag.name, "ECO")) {
        entry->eco = pt_scid_parse_eco(tag.value);
        return entry->eco;
    }
    if (pt_text_is(tag.name, "EventDate")) {
        entry->event_date = pt_scid_parse_date(tag.value);
        return pt_si4_holds_event_date(entry->date, entry->event_date);
    }
    if (pt_text_is(tag.name, "ScidFlags")) {
        entry->flags = pt_scid_parse_flags(tag.value);
        return entry->flags;
    }
    return pt_text_is(tag.name, "Date") || pt_text_is(tag.name, "Result") ||
           pt_text_is_caseless(tag.name, "FEN");
}

static void encode_tags(game_encoder *e)
{
    encode_date(e);
    encode_result(e);
    for (size_t i = 0; i < e->game->tag_count; i++)
        if (e->game->tags[i].name.size && !encode_index_tag(e, e->game->tags[i]))
            encode_record_tag(e, e->game->tags[i]);
    pt_buffer_add_char(e->out, '\0');
}

/* Writes the NAGs and the one comment that Scid allows after a move or at the start of a line. They
 * are the annotations from INDEX on, up to the next move of that line. Those that follow a
 * variation are among them, since Scid has no place for them there. */
static void encode_notes(game_encoder *e, size_t index, size_t ply, unsigned max_nags)
{
    const pt_game *game = e->game;
    size_t start = e->comments.size;
    unsigned nags = 0;
    for (; index < game->annotation_count; index = pt_game_next_annotation(game, index)) {
        const pt_annotation *note = &game->annotations[index];
        if (note->ply != ply || note->kind == PT_VARIATION_MOVE || note->kind == PT_VARIATION_END)
            break;
        if (note->kind == PT_ANNOTATION_COMMENT) {
            if (e->comments.size > start)
                pt_buffer_add_char(&e->comments, ' ');
            pt_buffer_add_text(&e->comments, note->text);
        } else if (note->kind == PT_ANNOTATION_NAG && nags < max_nags && note->value <= UINT8_MAX) {
            pt_buffer_add(e->out, (const uint8_t[]){PT_SCID_NAG, (uint8_t)note->value}, 2);
            nags++;
        } else if (note->kind == PT_ANNOTATION_NAG) {
            note_loss(e, PT_SCID_LOST_NAG);
        }
    }
    e->result.summary.nags += nags;
    if (e->comments.size > start) {
        pt_buffer_add_char(&e->comments, '\0');
        pt_buffer_add_char(e->out, PT_SCID_COMMENT);
        e->result.summary.comments++;
    }
}

static void encode_move(game_encoder *e, pt_move move)
{
    pt_scid_write_move(e->out, &e->line.after, move);
    if (e->game->annotation_count)
        e->line.before = e->line.after;
    pt_scid_play(&e->line.after, move);
}

/* Writes annotation INDEX if it is the start, a move or the end of a variation. */
static void encode_variation_step(game_encoder *e, size_t index)
{
    const pt_annotation *step = &e->game->annotations[index];
    pt_buffer *stack = &e->outer_lines;
    if (step->kind == PT_VARIATION_START) {
        pt_buffer_add(stack, &e->line, sizeof e->line);
        e->line.after = e->line.before;
        e->result.summary.variations++;
        pt_buffer_add_char(e->out, PT_SCID_VARIATION_START);
        encode_notes(e, index + 1, step->ply, 0);
    } else if (step->kind == PT_VARIATION_MOVE) {
        encode_move(e, step->value);
        encode_notes(e, index + 1, step->ply, MAX_NAGS_OF_MOVE);
    } else if (step->kind == PT_VARIATION_END && !stack->failed) {
        stack->size -= sizeof e->line;
        memcpy(&e->line, stack->data + stack->size, sizeof e->line);
        pt_buffer_add_char(e->out, PT_SCID_VARIATION_END);
    }
}

static pt_bitboard pawns_at_home(const pt_position *pos)
{
    return (pt_pieces(pos, PT_WHITE, PT_PAWN) & pt_relative_rank(PT_WHITE, 1)) |
           (pt_pieces(pos, PT_BLACK, PT_PAWN) & pt_relative_rank(PT_BLACK, 1));
}

/* Writes a move of the main line, and adds it to the flags and the summary. */
static void encode_main_move(game_encoder *e, pt_move move)
{
    pt_scid_summary *summary = &e->result.summary;
    uint32_t *flags = &e->result.entry.flags;
    pt_bitboard home = pawns_at_home(&e->line.after.pos);
    encode_move(e, move);
    pt_bitboard gone = home & ~pawns_at_home(&e->line.after.pos);
    if (gone && !(*flags & PT_SCID_HAS_FEN)) {
        /* The pawns are numbered from 15 for a2 down to 0 for h7. */
        pt_square square = pt_lsb(gone);
        uint64_t number = (pt_rank_of(square) == 1 ? 15 : 7) - pt_file_of(square);
        summary->home_pawns |= number << (60 - 4 * summary->home_pawn_count++);
    }
    if (pt_move_promotion(move))
        *flags |= PT_SCID_HAS_PROMOTION |
                  (pt_move_promotion(move) == PT_QUEEN ? 0U : PT_SCID_HAS_UNDERPROMOTION);
}

/* White and then Black have two bits for each role from the queen down, and four for the pawns. */
static uint32_t material_summary(const pt_position *pos)
{
    uint32_t bits = 0;
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        for (pt_role role = PT_QUEEN; role > PT_PAWN; role--)
            bits = bits << 2 | PT_MIN(pt_popcount(pt_pieces(pos, color, role)), 3U);
        bits = bits << 4 | pt_popcount(pt_pieces(pos, color, PT_PAWN));
    }
    return bits;
}

static void encode_lines(game_encoder *e)
{
    const pt_game *game = e->game;
    size_t index = 0;
    for (size_t ply = 0; ply <= game->plies; ply++) {
        if (ply)
            encode_main_move(e, game->moves[ply - 1]);
        encode_notes(e, index, ply, ply ? MAX_NAGS_OF_MOVE : 0);
        for (; index < game->annotation_count && game->annotations[index].ply <= ply; index++)
            encode_variation_step(e, index);
    }
    pt_buffer_add_char(e->out, PT_SCID_GAME_END);
    pt_buffer_add_text(e->out, pt_buffer_text(&e->comments));
    e->result.summary.plies = (uint32_t)game->plies;
    e->result.summary.final_material = material_summary(&e->line.after.pos);
}

static bool has_usual_castling(const pt_position *pos)
{
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
        if ((pos->castling & pt_relative_rank(color, 0)) && pt_file_of(pt_king(pos, color)) != 4)
            return false;
    return !(pos->castling & ~(PT_FILE_A | PT_FILE_H));
}

/* Returns false if the game is left out. */
static bool start_encoding(game_encoder *e, bool has_fen)
{
    const pt_game *game = e->game;
    if (!pt_is_chess(game->start.variant))
        note_loss(e, PT_SCID_LOST_VARIANT);
    else if (!has_usual_castling(&game->start))
        note_loss(e, PT_SCID_LOST_CHESS960);
    else if (!pt_scid_board_start(&e->line.after, &game->start, has_fen))
        note_loss(e, PT_SCID_LOST_START);
    else if (game->annotation_count >= PT_SCID_BLOCK_SIZE) /* which bounds encode_notes's time */
        note_loss(e, PT_SCID_LOST_SIZE);
    e->line.before = e->line.after;
    return !e->result.losses;
}

static void encode_record(game_encoder *e)
{
    const pt_game *game = e->game;
    pt_buffer *out = e->out;
    bool has_fen = pt_game_has_setup(game) || pt_game_setup_tag(game, "FEN");
    if (!start_encoding(e, has_fen))
        return;
    size_t start = out->size;
    encode_tags(e);
    size_t flags_offset = out->size;
    pt_buffer_add_char(out, '\0');
    if (has_fen) {
        char fen[PT_FEN_SIZE];
        e->result.entry.flags |= PT_SCID_HAS_FEN;
        pt_buffer_add_text(out, pt_text_between(fen, pt_start_fen_format(fen, &game->start)));
        pt_buffer_add_char(out, '\0');
    }
    encode_lines(e);
    if (!out->failed)
        out->data[flags_offset] = (char)(e->result.entry.flags & (PT_SCID_DELETED - 1));
    if (out->size - start >= PT_SCID_BLOCK_SIZE) {
        e->result.losses = 1U << PT_SCID_LOST_SIZE;
        out->size = start;
    }
    e->result.entry.size = (uint32_t)(out->size - start);
}

/* The bytes are the pt_scid_game, the record, the names and the file's name. */
void pt_scid_encode(pt_buffer *out, const pt_game *game)
{
    game_encoder e = {.game = game, .out = out, .result.number = game->number};
    for (size_t i = 0; i < PT_SCID_NAME_TAGS; i++) {
        const pt_tag *tag = pt_game_find_tag(game, pt_scid_name_tags[i]);
        e.result.names[i] = tag ? tag->value : PT_TEXT("?");
    }
    size_t start = out->size;
    pt_buffer_add_repeated(out, '\0', sizeof e.result);
    encode_record(&e);
    for (size_t i = 0; i < PT_SCID_NAME_TAGS; i++)
        pt_buffer_add_prefixed(out, e.result.names[i]);
    pt_buffer_add_prefixed(out, pt_text_of(e.result.losses && game->file ? game->file : ""));
    out->failed |= e.comments.failed || e.outer_lines.failed;
    if (!out->failed)
        memcpy(out->data + start, &e.result, sizeof e.result);
    pt_buffer_free(&e.comments);
    pt_buffer_free(&e.outer_lines);
}

pt_scid_game pt_scid_take_encoded(pt_cursor *bytes)
{
    pt_scid_game game;
    memcpy(&game, bytes->rest.data, sizeof game);
    pt_cursor_bytes(bytes, sizeof game);
    game.record = pt_cursor_bytes(bytes, game.entry.size);
    for (size_t i = 0; i < PT_SCID_NAME_TAGS; i++)
        game.names[i] = pt_cursor_prefixed(bytes);
    game.file = pt_cursor_prefixed(bytes);
    return game;
}
