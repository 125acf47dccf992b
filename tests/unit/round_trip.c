/* What is written is read back, whatever is in it. */
#include "random_game.h"

#include "format/lines/epd_uci.h"
#include "format/pgn/pgn.h"
#include "format/pgn/write.h"

enum {
    GAMES = 1500
};

static const pt_read_options options = {0};
static pt_reader reader = {.options = &options};
static pt_batch batch = {.classify = pt_structural_portable, .newline = '\n'};
static pt_game game;
static pt_walk walk;

/* Reads the batch, which must hold one sound game. */
static const pt_game *read_back(const pt_format *format)
{
    batch.format = format;
    REQUIRE(pt_batch_split(&batch) && batch.record_count > 0);
    pt_reader_open(&reader, &batch, 0, 1);
    if (!EXPECT_INT(batch.record_count, 1) || !EXPECT(pt_reader_need(&reader, PT_NEEDS_TREE)))
        tap_note("%s", batch.bytes.data);
    return &reader.game;
}

static bool same_moves(const pt_game *a, const pt_game *b)
{
    return pt_position_equal(&a->start, &b->start) && a->plies == b->plies &&
           (!a->plies || memcmp(a->moves, b->moves, a->plies * sizeof(pt_move)) == 0);
}

static bool same_game(const pt_game *a, const pt_game *b)
{
    bool same =
        same_moves(a, b) && a->result == b->result && a->annotation_count == b->annotation_count;
    for (size_t i = 0; same && i < a->annotation_count; i++)
        same = a->annotations[i].kind == b->annotations[i].kind &&
               a->annotations[i].ply == b->annotations[i].ply &&
               a->annotations[i].value == b->annotations[i].value &&
               pt_text_equal(a->annotations[i].text, b->annotations[i].text);
    for (size_t i = 0; same && i < a->tag_count; i++) {
        const pt_tag *tag = pt_game_find_tag(b, a->tags[i].name);
        same = tag && pt_text_equal(tag->value, a->tags[i].value);
    }
    return same;
}

static void survives_pgn(void)
{
    static const size_t widths[] = {PT_PGN_WIDTH, 0, 1, 20};
    uint64_t seed = 1;
    pt_buffer again = {0};
    for (size_t i = 0; i < GAMES; i++) {
        random_game(&game, &seed);
        const pt_pgn_layout layout = {
            .style = {.notation = (pt_notation)(i % 3), .ascii = i % 5 == 0},
            .width = widths[i % 4]};
        batch.bytes.size = again.size = 0;
        pt_pgn_write(&batch.bytes, &game, &layout, &walk);
        const pt_game *read = read_back(&pt_format_pgn);
        if (!EXPECT(same_game(&game, read)))
            tap_note("%s", batch.bytes.data);
        pt_pgn_write(&again, read, &layout, &walk);
        EXPECT(pt_text_equal(pt_buffer_text(&again), pt_buffer_text(&batch.bytes)));
    }
    pt_buffer_free(&again);
}

static void survives_lines(void)
{
    uint64_t seed = 2;
    for (size_t i = 0; i < GAMES; i++) {
        random_game(&game, &seed);
        if (game.start.variant == PT_SHATRANJ || !game.plies)
            continue;
        batch.bytes.size = 0;
        pt_uci_line_write(&batch.bytes, &game);
        EXPECT(same_moves(&game, read_back(&pt_format_epd_uci)));
    }
}

static void fen_lines_hold_each_position(void)
{
    uint64_t seed = 3;
    pt_buffer out = {0};
    for (size_t i = 0; i < GAMES / 5; i++) {
        random_game(&game, &seed);
        out.size = 0;
        pt_fen_lines_write(&out, &game, 0, SIZE_MAX, false);
        pt_text rest = pt_buffer_text(&out);
        size_t ply = 0;
        for (pt_text line; pt_text_split(&rest, '\n', &line); ply++) {
            pt_position pos;
            pt_fen fen;
            pt_game_position(&game, ply, &pos);
            EXPECT(pt_fen_parse(line, pos.variant, &fen, NULL) == PT_OK && !fen.repaired &&
                   pt_position_equal(&fen.pos, &pos) &&
                   fen.pos.halfmove_clock == pos.halfmove_clock &&
                   fen.pos.move_number == pos.move_number);
        }
        EXPECT_INT(ply, game.plies + 1);
    }
    pt_buffer_free(&out);
}

static void plain_lines_are_full(void)
{
    uint64_t seed = 4;
    pt_buffer plain = {0};
    pt_buffer general = {0};
    for (size_t i = 0; i < GAMES / 5; i++) {
        random_game(&game, &seed);
        game.tag_count = game.annotation_count = plain.size = general.size = 0;
        pt_pgn_write(&plain, &game, NULL, &walk);
        /* English under another address takes the general path. */
        const pt_language english = pt_english;
        pt_pgn_write(&general, &game,
                     &(pt_pgn_layout){.style.language = &english, .width = PT_PGN_WIDTH}, &walk);
        EXPECT(pt_text_equal(pt_buffer_text(&plain), pt_buffer_text(&general)));
        pt_text rest = pt_buffer_text(&plain);
        for (pt_text line; pt_text_split(&rest, '\n', &line);)
            EXPECT(line.size <= PT_PGN_WIDTH);
    }
    pt_buffer_free(&plain);
    pt_buffer_free(&general);
}

int main(void)
{
    tap_run("games survive PGN in each notation and width, and a second conversion changes nothing",
            survives_pgn);
    tap_run("main lines survive UCI lines", survives_lines);
    tap_run("FEN lines hold each position of the game", fen_lines_hold_each_position);
    tap_run("the quick writer and the general one agree, within 79 columns", plain_lines_are_full);
    pt_reader_free(&reader);
    pt_batch_free(&batch);
    pt_game_free(&game);
    pt_walk_free(&walk);
    return tap_finish();
}
