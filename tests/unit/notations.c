/* Random games, written in every notation and language and set as print, are read back. */
#include "format/detect/detect.h"
#include "format/pgn/pgn.h"
#include "format/pgn/write.h"
#include "format/printed/printed.h"
#include "notation/piece_list.h"
#include "notation/words.h"
#include "tap.h"

enum {
    GAMES = 12,
    PLIES = 160
};

static uint64_t seed = 6;
static pt_game game;
static pt_reader reader;
static pt_batch batch;
static pt_walk walk;

/* Pawn moves and castling are favoured, so that promotions and the like are common. */
static pt_move random_move(const pt_position *pos)
{
    pt_move_list list;
    pt_legal_moves(pos, &list);
    pt_move move = PT_NO_MOVE;
    for (int tries = 0; tries < 3 && list.count; tries++) {
        move = list.moves[tap_below(&seed, list.count)];
        if (pt_move_kind(move) != PT_MOVE_NORMAL || pt_role_at(pos, pt_move_from(move)) == PT_PAWN)
            break;
    }
    return move;
}

static pt_position play_random_game(bool with_notes)
{
    pt_game_clear(&game);
    pt_position_start(&game.start, PT_CHESS);
    pt_position pos = game.start;
    for (pt_move move = 0; game.plies < PLIES && (move = random_move(&pos));) {
        pt_game_add_move(&game, move);
        if (with_notes && tap_below(&seed, 10) == 0) {
            pt_game_add_comment(&game, PT_TEXT("not P-K4 or Sf3"));
            pt_game_add_annotation(&game, PT_VARIATION_START, 0);
            pt_game_add_annotation(&game, PT_VARIATION_MOVE, random_move(&pos));
            pt_game_add_annotation(&game, PT_VARIATION_END, 0);
        }
        pt_play(&pos, move);
    }
    return pos;
}

/* The batch's text must be GAME and nothing else. */
static void expect_read_back(const pt_format *format, const pt_language *language)
{
    const pt_read_options options = {.language = language};
    reader.options = &options;
    batch.format = format;
    batch.classify = pt_structural_portable;
    batch.newline = '\n';
    REQUIRE(pt_batch_split(&batch));
    bool same = EXPECT_INT(batch.record_count, 1);
    if (same) {
        const pt_game *read = &reader.game;
        pt_reader_open(&reader, &batch, 0, 1);
        same =
            EXPECT(pt_reader_need(&reader, PT_NEEDS_TREE)) && EXPECT_INT(read->plies, game.plies) &&
            EXPECT(memcmp(read->moves, game.moves, game.plies * sizeof(pt_move)) == 0) &&
            (format != &pt_format_pgn || EXPECT_INT(read->annotation_count, game.annotation_count));
        for (size_t i = 0; same && i < game.annotation_count; i++)
            same = EXPECT_INT(read->annotations[i].value, game.annotations[i].value);
        if (!same && read->diagnostic_count)
            tap_note("%.*s", PT_TEXT_ARG(read->diagnostics[0].message));
    }
    if (!same)
        tap_note("%s", pt_buffer_string(&batch.bytes));
    reader.options = NULL;
}

static void round_trip(pt_style style, int games)
{
    for (int i = 0; i < games; i++) {
        play_random_game(i % 2);
        batch.bytes.size = 0;
        pt_pgn_write(&batch.bytes, &game, &(pt_pgn_layout){.style = style, .width = 79}, &walk);
        expect_read_back(&pt_format_pgn, NULL);
        if (style.language)
            expect_read_back(&pt_format_pgn, style.language);
    }
}

static void every_language(void)
{
    for (const pt_language *const *row = pt_languages; *row; row++) {
        round_trip((pt_style){PT_SAN, .language = *row}, GAMES);
        round_trip((pt_style){PT_COORDINATE, .language = *row}, GAMES / 2);
        round_trip((pt_style){PT_COORDINATE, *row, .ascii = true}, GAMES / 2);
    }
}

static void every_notation(void)
{
    for (unsigned notation = 0; pt_notation_names[notation]; notation++)
        round_trip((pt_style){.notation = (pt_notation)notation}, 4 * GAMES);
}

/* Appends MOVE with a space between its signs, as newspapers set it. */
static void add_spaced(pt_buffer *out, pt_text move, const pt_language *language)
{
    while (move.size) {
        const char *sign = move.data;
        if (!pt_take_role(language, &move))
            do
                move = pt_text_after(move, 1);
            while (move.size && (move.data[0] & 0xc0) == 0x80);
        pt_buffer_add_text(out, pt_text_between(sign, move.data));
        pt_buffer_add_string(out, move.size ? " " : "");
    }
}

static void set_in_print(const pt_style *style, bool spaced, bool columns)
{
    pt_buffer *out = &batch.bytes;
    pt_position pos = game.start;
    out->size = 0;
    pt_buffer_add_string(out, "No. 1.\nWhite: Anna. Black: Berta.\n");
    for (size_t ply = 0; ply < game.plies; ply++) {
        char text[PT_MOVE_SIZE];
        bool has_note = ply && tap_below(&seed, 12) == 0;
        if (has_note)
            pt_buffer_printf(out, "\n\nAfter %u. Sg1-f3 P-K4 he would lose.\n\n", pos.move_number);
        if (has_note || pos.turn == PT_WHITE)
            pt_add_move_number(out, &pos);
        pt_text move =
            pt_text_between(text, pt_move_format_and_play(text, &pos, game.moves[ply], style));
        if (spaced)
            add_spaced(out, move, style->language ? style->language : &pt_english);
        else
            pt_buffer_add_text(out, move);
        const char *in_columns = pos.turn == PT_WHITE ? "\n" : "    ";
        pt_buffer_add_string(out, columns ? in_columns : pos.turn == PT_WHITE ? "; " : ", ");
    }
}

static void print_in(pt_style style, unsigned games)
{
    for (unsigned i = 0; i < games; i++) {
        play_random_game(false);
        set_in_print(&style, i & 1 && style.notation != PT_ICCF, i & 2);
        EXPECT(pt_format_detect(pt_buffer_text(&batch.bytes)) == &pt_format_printed);
        expect_read_back(&pt_format_printed, NULL);
    }
}

static void every_print(void)
{
    for (const pt_language *const *row = pt_languages; *row; row++) {
        print_in((pt_style){PT_SAN, .language = *row}, 4);
        print_in((pt_style){PT_COORDINATE, .language = *row}, 4);
    }
    print_in((pt_style){.notation = PT_DESCRIPTIVE}, 2 * GAMES);
    print_in((pt_style){.notation = PT_ICCF}, 4);
}

static void every_piece_list(void)
{
    pt_buffer list = {0};
    for (const pt_language *const *row = pt_languages; *row; row++) {
        for (int i = 0; i < GAMES; i++) {
            pt_position pos = play_random_game(false);
            pt_position read;
            list.size = 0;
            pt_add_piece_list(&list, &pos, *row);
            if (!EXPECT_INT(pt_piece_list_parse(pt_buffer_text(&list), NULL, PT_CHESS, &read, NULL),
                            PT_OK) ||
                !EXPECT(memcmp(read.board, pos.board, sizeof pos.board) == 0 &&
                        read.by_color[PT_WHITE] == pos.by_color[PT_WHITE] && read.turn == pos.turn))
                tap_note("%s", pt_buffer_string(&list));
        }
    }
    pt_buffer_free(&list);
}

int main(void)
{
    tap_run("PGN in any language reads back, whether that is named or not", every_language);
    tap_run("PGN in any notation reads back with its variations", every_notation);
    tap_run("print reads back, spaced or not, in columns or lines, among notes", every_print);
    tap_run("a piece list in any language reads back", every_piece_list);
    pt_game_free(&game);
    pt_reader_free(&reader);
    pt_batch_free(&batch);
    pt_walk_free(&walk);
    return tap_finish();
}
