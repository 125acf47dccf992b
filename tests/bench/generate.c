/* Writes any number of different games, the same ones for the same seed: a line of the table of
 * openings, then random legal moves. The games of a variant are random from the first move, and
 * have PLIES plies together.
 *
 * usage: generate OPENINGS.tsv GAMES [SEED]
 *        generate VARIANT PLIES [SEED] */
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "format/lines/position_argument.h"
#include "format/pgn/write.h"
#include "game/setup_tags.h"

enum {
    MOST_OPENINGS = 8192,
    PLAYERS = 20000,
    FEWEST_RANDOM_PLIES = 20,
    MORE_RANDOM_PLIES = 100
};

static _Noreturn void fail(const char *message)
{
    (void)fprintf(stderr, "generate: %s\n", message);
    exit(2);
}

static size_t load_openings(const char *path, pt_game *openings)
{
    FILE *file = fopen(path, "r");
    if (!file)
        fail("cannot open the table of openings");
    size_t count = 0;
    char line[1024];
    while (count < MOST_OPENINGS && fgets(line, sizeof line, file)) {
        const char *moves = strrchr(line, '\t');
        if (moves && pt_position_parse(pt_text_of(moves), NULL, &openings[count], NULL) == PT_OK)
            count++;
    }
    if (fclose(file) != 0 || count == 0)
        fail("cannot read the table of openings");
    return count;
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

int main(int argc, char **argv)
{
    uint64_t wanted = 0;
    pt_random random = {1};
    if (argc < 3 || argc > 4 || !pt_text_to_unsigned(pt_text_of(argv[2]), &wanted) ||
        (argc == 4 && !pt_text_to_unsigned(pt_text_of(argv[3]), &random.state)))
        fail("usage: generate OPENINGS.tsv GAMES [SEED], or generate VARIANT PLIES [SEED]");
    static pt_game openings[MOST_OPENINGS];
    pt_variant variant = PT_CHESS;
    bool is_variant = pt_variant_parse(pt_text_of(argv[1]), &variant);
    size_t count = is_variant ? 1 : load_openings(argv[1], openings);
    if (is_variant) {
        pt_position start;
        pt_position_start(&start, variant);
        pt_game_set_start(&openings[0], &start);
    }

    pt_game game = {0};
    pt_walk walk = {0};
    pt_buffer out = {0};
    for (uint64_t number = 0, done = 0; done < wanted; number++) {
        pt_game_copy(&game, &openings[pt_random_below(&random, count)]);
        play_on(&game, &random);
        done += is_variant ? game.plies : 1;
        add_tags(&game, number, &random);
        out.size = 0;
        pt_pgn_write(&out, &game, NULL, &walk);
        if (game.failed || out.failed || fwrite(out.data, 1, out.size, stdout) != out.size)
            fail("cannot write the games");
    }
    pt_buffer_free(&out);
    pt_walk_free(&walk);
    pt_game_free(&game);
    return fflush(stdout) == 0 ? 0 : 2;
}
