#include "lichess_games.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "game/result.h"
#include "notation/move_write.h"
#include "rules/ending.h"

enum {
    MOST_PLIES = 400,
    ANALYSED_ONE_IN = 12,
    GAMES_A_SECOND = 2,
    FIRST_SECOND = 1735603200, /* the start of 2024.12.31, so that small runs have two years too */
    RATING_CLASSES = 64,
    LOWEST_RATING = 560,
    CLASS_WIDTH = 40
};

typedef struct time_control {
    unsigned percent;
    const char *speed;
    unsigned seconds, increment;
} time_control;

static const time_control time_controls[] = {
    {27, "Bullet", 60, 0}, {20, "Blitz", 180, 0},     {13, "Rapid", 600, 0}, {11, "Blitz", 180, 2},
    {10, "Blitz", 300, 0}, {7, "Bullet", 120, 1},     {6, "Blitz", 300, 3},  {2, "Rapid", 600, 5},
    {2, "Rapid", 900, 10}, {1, "Classical", 1800, 0}, {1, "Bullet", 30, 0},
};

typedef struct invented_player {
    uint64_t id;
    int rating;
    unsigned centiseconds; /* on the clock */
} invented_player;

typedef struct invented_game {
    pt_random random;
    const time_control *control;
    invented_player players[2];
    move_chooser chooser;
    pt_position pos;
    int evaluation, noise; /* in centipawns, for White */
    pt_result result;
    bool lost_on_time;
} invented_game;

static inline char *put(char *to, const char *string)
{
    pt_text text = pt_text_of(string);
    memcpy(to, text.data, text.size);
    return to + text.size;
}

static inline char *put_two_digits(char *to, unsigned value, char after)
{
    to[0] = (char)('0' + value / 10);
    to[1] = (char)('0' + value % 10);
    to[2] = after;
    return to + 3;
}

/* Bell-shaped from 0 to BOUND - 1, with a standard deviation of a seventh of BOUND. */
static unsigned bell_curve(uint64_t bits, unsigned bound)
{
    const uint64_t mask = 0xffff;
    return scale_bits(
        ((bits & mask) + (bits >> 16 & mask) + (bits >> 32 & mask) + (bits >> 48)) / 4, bound);
}

static const time_control *choose_time_control(pt_random *random)
{
    const time_control *control = time_controls;
    for (unsigned left = scale_bits(pt_random_next(random), 100); left >= control->percent;)
        left -= control++->percent;
    return control;
}

/* The players are in classes by rating, and meet those of their own class or the next. The pool
 * grows with the games, to about a million players at 20 million games, and the first players of a
 * class are by far the most active. */
static void choose_players(invented_game *game, uint64_t number)
{
    double class_size = 1.5 * pow((double)number + 1000, 0.6);
    unsigned middle = bell_curve(pt_random_next(&game->random), RATING_CLASSES - 2);
    for (unsigned side = 0; side < 2; side++) {
        uint64_t bits = pt_random_next(&game->random);
        double fraction = pt_random_fraction(&game->random);
        unsigned class = middle + scale_bits(bits, 3);
        uint64_t id = (uint64_t)(class_size * fraction * fraction) * RATING_CLASSES + class;
        if (side && id == game->players[0].id)
            id += RATING_CLASSES;
        unsigned rating = LOWEST_RATING + class * CLASS_WIDTH + scale_bits(bits >> 16, 60) - 180;
        game->players[side] = (invented_player){id, (int)rating, game->control->seconds * 100};
    }
}

/* A gamma distribution with a mean of 68 and a standard deviation of 33. Some games end sooner. */
static unsigned choose_length(pt_random *random)
{
    uint64_t bits = pt_random_next(random);
    double product = 1;
    for (unsigned i = 0; i < 4; i++)
        product *= (double)((bits >> 16 * i & 0xffff) + 1) / 0x10000;
    return (unsigned)fmin(2 - 16.5 * log(product), MOST_PLIES);
}

static int material_balance(const pt_position *pos)
{
    static const int values[PT_ROLES] = {0, 100, 300, 320, 500, 900, 0};
    int balance = 0;
    for (pt_role role = PT_PAWN; role < PT_KING; role++)
        balance += values[role] * ((int)pt_popcount(pt_pieces(pos, PT_WHITE, role)) -
                                   (int)pt_popcount(pt_pieces(pos, PT_BLACK, role)));
    return balance;
}

/* Writes the mark of the move that was just played, and opens its comment with an evaluation. That
 * follows the material, with a random walk. */
static char *put_evaluation(char *to, invented_game *game)
{
    uint64_t bits = pt_random_next(&game->random);
    int sign = game->pos.turn == PT_BLACK ? 1 : -1;
    unsigned loss = happens(bits >> 16, 20) ? scale_bits(bits, 280) : scale_bits(bits, 25);
    if (game->chooser.node)
        loss = scale_bits(bits, 12);
    to = put(to, loss > 200 ? "??" : loss > 150 ? "?" : loss > 50 ? "?!" : "");
    game->noise -= sign * (int)loss;
    if (!game->chooser.last_capture)
        game->evaluation = 20 + material_balance(&game->pos) / 2;
    int evaluation = game->evaluation + game->noise;
    unsigned size = (unsigned)abs(evaluation);
    bool is_mate = size > 1200;
    to = put(put(to, is_mate ? " { [%eval #" : " { [%eval "), evaluation < 0 ? "-" : "");
    if (is_mate)
        return put(pt_write_unsigned(to, 1 + scale_bits(bits >> 32, 12)), "] ");
    to = put_two_digits(put(pt_write_unsigned(to, size / 100), "."), size % 100, ']');
    return put(to - 1 - (size % 10 == 0), "] ");
}

/* A player takes a small share of the time that is left: little in the opening, and now and then
 * much. As on Lichess, the clock does not run for the first move. */
static char *put_clock(char *to, invented_game *game, invented_player *player)
{
    unsigned plies = game->chooser.plies;
    if (plies > 2) {
        uint64_t bits = pt_random_next(&game->random);
        uint64_t share =
            ((bits & 0xff) + 16) * ((bits >> 8 & 0xff) + 16) * (plies < 24 ? plies : 24);
        player->centiseconds -= (unsigned)(player->centiseconds * share / (1U << 24) * 3 / 2);
        player->centiseconds += game->control->increment * 100;
    }
    unsigned seconds = (player->centiseconds + 50) / 100;
    to = put_two_digits(put(to, "[%clk 0:"), seconds / 60, ':');
    return put(put_two_digits(to, seconds % 60, ']'), " } ");
}

static char *put_moves(char *to, invented_game *game)
{
    static const pt_style san = {0};
    pt_position *pos = &game->pos;
    bool is_analysed = scale_bits(pt_random_next(&game->random), ANALYSED_ONE_IN) == 0;
    char sign = '\0';
    for (unsigned left = choose_length(&game->random); left; left--) {
        pt_move move = choose_move(&game->chooser, pos, sign == '+', &game->random);
        if (move == PT_NO_MOVE)
            break;
        invented_player *player = &game->players[pos->turn];
        to = pt_move_number_format(to, pos->move_number, pos->turn);
        to = pt_move_format_and_play(to, pos, move, &san);
        sign = to[-1];
        to = is_analysed && sign != '#' ? put_evaluation(to, game) : put(to, " { ");
        to = put_clock(to, game, player);
        if (sign == '#' || (game->chooser.last_capture && !pos->by_role[PT_PAWN] &&
                            pt_position_ending(pos) != PT_ONGOING))
            break;
    }
    return to;
}

/* Unless the board decides, the side with more material or a higher rating tends to win. */
static void choose_result(invented_game *game)
{
    const pt_position *pos = &game->pos;
    game->result = pt_forced_result(pos, pt_position_ending(pos));
    if (game->result != PT_UNFINISHED)
        return;
    uint64_t bits = pt_random_next(&game->random);
    int lead = material_balance(pos) + 3 * (game->players[0].rating - game->players[1].rating) +
               (int)scale_bits(bits, 1600) - 760;
    game->result = happens(bits >> 16, 4) ? PT_DRAW : lead > 0 ? PT_WHITE_WINS : PT_BLACK_WINS;
    game->lost_on_time = game->result == (pos->turn == PT_WHITE ? PT_BLACK_WINS : PT_WHITE_WINS) &&
                         happens(bits >> 24, 62);
}

/* Eight letters and digits, which look random and differ for each NUMBER below 2^47. */
static char *put_id(char *to, uint64_t number)
{
    const uint64_t mask = (UINT64_C(1) << 47) - 1;
    for (unsigned i = 0; i < 2; i++) {
        number = (number + 1) * PT_GOLDEN & mask;
        number ^= number >> 23;
    }
    for (unsigned i = 0; i < 8; i++, number /= 62)
        *to++ = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"[number % 62];
    return to;
}

/* Three to five syllables, perhaps with a capital and a number. */
static char *put_name(char *to, uint64_t id)
{
    uint64_t bits = pt_mix(id + PT_GOLDEN);
    uint64_t letters = pt_mix(bits);
    char *first = to;
    for (unsigned left = 3 + scale_bits(bits, 3); left; left--, letters >>= 8) {
        *to++ = "bcdfghklmnprstvz"[letters & 15];
        *to++ = "aeiouyae"[letters >> 4 & 7];
    }
    if (happens(bits >> 16, 55))
        *first = pt_upper(*first);
    return happens(bits >> 24, 55) ? pt_write_unsigned(to, scale_bits(bits >> 32, 2025)) : to;
}

static char *put_date(char *to, const struct tm *time)
{
    to = put(pt_write_unsigned(to, (unsigned)time->tm_year + 1900), ".");
    to = put_two_digits(to, (unsigned)time->tm_mon + 1, '.');
    return put_two_digits(to, (unsigned)time->tm_mday, '"') - 1;
}

/* Ends the tag before, and begins the tag NAME. */
#define NEXT_TAG(to, name) put(to, "\"]\n[" name " \"")

static char *put_rating_change(char *to, const invented_game *game, pt_color side)
{
    int score = side == PT_WHITE ? PT_DRAW - (int)game->result : (int)game->result - PT_DRAW;
    int change =
        6 * score + (game->players[pt_opponent(side)].rating - game->players[side].rating) / 50;
    return pt_write_unsigned(put(to, change < 0 ? "-" : "+"), (unsigned)abs(change));
}

/* A third of the players of 2500 or more have a title. */
static const char *title_of(const invented_player *player)
{
    static const char *const titles[] = {"CM", "NM", "FM", "FM", "IM", "GM"};
    bool is_strong = LOWEST_RATING + player->id % RATING_CLASSES * CLASS_WIDTH >= 2500;
    unsigned choice = scale_bits(pt_mix(player->id), 3 * PT_COUNT(titles));
    return is_strong && choice < PT_COUNT(titles) ? titles[choice] : NULL;
}

static char *put_tags(char *to, invented_game *game, uint64_t number, uint64_t seed)
{
    const invented_player *white = &game->players[PT_WHITE];
    const invented_player *black = &game->players[PT_BLACK];
    const time_t now = FIRST_SECOND + (time_t)(number / GAMES_A_SECOND);
    struct tm time;
    gmtime_r(&now, &time);

    to = put(put(to, "[Event \"Rated "), game->control->speed);
    if (happens(pt_random_next(&game->random), 10)) /* each time control has an hourly tournament */
        to = put_id(put(to, " tournament https://lichess.org/tournament/"),
                    (uint64_t)now / 3600 * 16 + (uint64_t)(game->control - time_controls));
    else
        to = put(to, " game");
    to = put_id(put(NEXT_TAG(to, "Site"), "https://lichess.org/"), number + pt_mix(seed));
    to = put_date(NEXT_TAG(to, "Date"), &time);
    to = put(NEXT_TAG(to, "Round"), "-");
    to = put_name(NEXT_TAG(to, "White"), white->id);
    to = put_name(NEXT_TAG(to, "Black"), black->id);
    to = put(NEXT_TAG(to, "Result"), pt_result_text(game->result));
    to = put_date(NEXT_TAG(to, "UTCDate"), &time);
    to = put_two_digits(NEXT_TAG(to, "UTCTime"), (unsigned)time.tm_hour, ':');
    to = put_two_digits(to, (unsigned)time.tm_min, ':');
    to = put_two_digits(to, (unsigned)time.tm_sec, '"') - 1;
    to = pt_write_unsigned(NEXT_TAG(to, "WhiteElo"), (unsigned)white->rating);
    to = pt_write_unsigned(NEXT_TAG(to, "BlackElo"), (unsigned)black->rating);
    to = put_rating_change(NEXT_TAG(to, "WhiteRatingDiff"), game, PT_WHITE);
    to = put_rating_change(NEXT_TAG(to, "BlackRatingDiff"), game, PT_BLACK);
    if (title_of(white))
        to = put(NEXT_TAG(to, "WhiteTitle"), title_of(white));
    if (title_of(black))
        to = put(NEXT_TAG(to, "BlackTitle"), title_of(black));
    const opening_node *opening = game->chooser.named;
    to = put(NEXT_TAG(to, "ECO"), opening ? opening->eco : "?");
    to = put(NEXT_TAG(to, "Opening"), opening ? opening->name : "?");
    to = pt_write_unsigned(NEXT_TAG(to, "TimeControl"), game->control->seconds);
    to = pt_write_unsigned(put(to, "+"), game->control->increment);
    to = put(NEXT_TAG(to, "Termination"), game->lost_on_time ? "Time forfeit" : "Normal");
    return put(to, "\"]\n\n");
}

char *write_lichess_game(char *to, const opening_node *openings, uint64_t seed, uint64_t number)
{
    invented_game game = {.random = {pt_hash_add(seed, number)},
                          .chooser = {.trie = openings, .node = openings}};
    game.control = choose_time_control(&game.random);
    choose_players(&game, number);
    pt_position_start(&game.pos, PT_CHESS);

    /* The tags come first, but depend on the moves. */
    char moves[LICHESS_GAME_SIZE];
    size_t size = (size_t)(put_moves(moves, &game) - moves);
    choose_result(&game);
    to = put_tags(to, &game, number, seed);
    memcpy(to, moves, size);
    return put(put(to + size, pt_result_text(game.result)), "\n\n");
}
