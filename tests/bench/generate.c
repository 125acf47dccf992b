/* Writes any number of different games, the same ones for the same seed. The first games of a long
 * run are those of a short one.
 *
 * usage: generate OPENINGS.tsv GAMES [SEED]    games like Lichess's, with the table's openings
 *        generate VARIANT PLIES [SEED]         random legal moves, with PLIES plies together */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "format/pgn/write.h"
#include "game/setup_tags.h"
#include "lichess_games.h"

enum {
    BLOCK_SIZE = 128 * 1024,
    PLAYERS = 20000,
    FEWEST_RANDOM_PLIES = 20,
    MORE_RANDOM_PLIES = 100
};

static _Noreturn void fail(const char *message)
{
    (void)fprintf(stderr, "generate: %s\n", message);
    exit(2);
}

static void write_out(pt_text games)
{
    if (pt_file_write(STDOUT_FILENO, games) != 0)
        fail("cannot write the games");
}

static void write_lichess_games(const char *openings_path, uint64_t games, uint64_t seed)
{
    opening_node *openings = load_opening_trie(openings_path);
    if (!openings)
        fail("cannot read the table of openings");
    static char block[BLOCK_SIZE + LICHESS_GAME_SIZE];
    for (uint64_t number = 0; number < games;) {
        char *end = block;
        while (number < games && end < block + BLOCK_SIZE)
            end = write_lichess_game(end, openings, seed, number++);
        write_out(pt_text_between(block, end));
    }
    free(openings);
}

static void play_on(pt_game *game, pt_random *random)
{
    pt_position pos;
    pt_game_position(game, game->plies, &pos);
    pt_move_list list;
    uint64_t plies = FEWEST_RANDOM_PLIES + pt_random_below(random, MORE_RANDOM_PLIES);
    for (pt_legal_moves(&pos, &list); plies && list.count; plies--, pt_legal_moves(&pos, &list)) {
        pt_move move = list.moves[pt_random_below(random, list.count)];
        pt_game_add_move(game, move);
        pt_play(&pos, move);
    }
    game->result = pt_forced_result(&pos, pt_position_ending(&pos));
    if (game->result == PT_UNFINISHED)
        game->result = (pt_result)(PT_WHITE_WINS + pt_random_below(random, 3));
}

static void set_tag(pt_game *game, const char *name, const char *before, uint64_t number,
                    const char *after)
{
    char value[64];
    (void)snprintf(value, sizeof value, "%s%ju%s", before, (uintmax_t)number, after);
    pt_game_set_tag(game, pt_text_of(name), pt_game_copy_text(game, pt_text_of(value)));
}

static void add_tags(pt_game *game, uint64_t number, pt_random *random)
{
    set_tag(game, "Event", "Event ", number / 100, "");
    set_tag(game, "Date", "", 1950 + pt_random_below(random, 75), ".??.??");
    set_tag(game, "Round", "", 1 + number % 100, "");
    set_tag(game, "White", "Player ", pt_random_below(random, PLAYERS), "");
    set_tag(game, "Black", "Player ", pt_random_below(random, PLAYERS), "");
    set_tag(game, "WhiteElo", "", 1500 + pt_random_below(random, 1300), "");
    set_tag(game, "BlackElo", "", 1500 + pt_random_below(random, 1300), "");
}

static void write_random_games(pt_variant variant, uint64_t plies, uint64_t seed)
{
    pt_random random = {seed};
    pt_position start;
    pt_position_start(&start, variant);
    pt_game game = {0};
    pt_walk walk = {0};
    pt_buffer out = {0};
    for (uint64_t number = 0, done = 0; done < plies; number++, done += game.plies) {
        pt_game_clear(&game);
        pt_game_set_start(&game, &start);
        play_on(&game, &random);
        add_tags(&game, number, &random);
        out.size = 0;
        pt_pgn_write(&out, &game, NULL, &walk);
        if (game.failed || out.failed)
            fail("out of memory");
        write_out(pt_buffer_text(&out));
    }
    pt_buffer_free(&out);
    pt_walk_free(&walk);
    pt_game_free(&game);
}

int main(int argc, char **argv)
{
    uint64_t wanted = 0;
    uint64_t seed = 1;
    if (argc < 3 || argc > 4 || !pt_text_to_unsigned(pt_text_of(argv[2]), &wanted) ||
        (argc == 4 && !pt_text_to_unsigned(pt_text_of(argv[3]), &seed)))
        fail("usage: generate OPENINGS.tsv GAMES [SEED], or generate VARIANT PLIES [SEED]");
    pt_variant variant = PT_CHESS;
    if (pt_variant_parse(pt_text_of(argv[1]), &variant))
        write_random_games(variant, wanted, seed);
    else
        write_lichess_games(argv[1], wanted, seed);
    return 0;
}
