/* One row of rules for each variant. variant.h describes the columns. */
#include "rules/ending.h"
#include "rules/shatranj.h"
#include "rules/variant_hooks.h"

#define RULES_OF_CHESS                                                                             \
    .has_books = true, .standard_moves = true, .material_only_falls = true,                        \
    .standard_values = true, .double_step = true, .lowest_promotion = PT_KNIGHT,                   \
    .ending = pt_chess_ending, .result = pt_chess_result

#define GENERAL_MOVES .general_moves = true, .double_step = true, .lowest_promotion = PT_KNIGHT

/* FICS's wild/2 to wild/8a are chess from other start positions. Its wild/0 and wild/1 castle
 * differently, and suicide, giveaway and losers are not antichess, so none of these is listed. */
const pt_variant_rules pt_variants[PT_VARIANTS] = {
    [PT_CHESS] = {"chess", "Standard",
                  "chess standard normal fromposition standardchess normalchess orthodox classical "
                  "classic regular setup odds oddschess thematic blitz lightning untimed "
                  "wild/2 wild/3 wild/4 wild/5 wild/8 wild/8a",
                  .castling = PT_CASTLING_STANDARD, RULES_OF_CHESS},
    [PT_CHESS960] = {"chess960", "Chess960",
                     "chess960 960 fischerandom fischerrandom fischerrandomchess fischerandomchess "
                     "frc dfrc wild/fr schach960 freestyle freestylechess chess9lx",
                     .castling = PT_CASTLING_CHESS960, RULES_OF_CHESS},
    [PT_SHATRANJ] = {"shatranj", "Shatranj", "shatranj", .position_class = 1, .has_books = true,
                     .book_key_xor = 14, .material_only_falls = true, .alfil_and_fers = true,
                     .lowest_promotion = PT_QUEEN, .set_up = pt_shatranj_set_up,
                     .is_over = pt_shatranj_is_over, .ending = pt_shatranj_ending,
                     .result = pt_shatranj_result},
    [PT_CRAZYHOUSE] = {"crazyhouse", "Crazyhouse", "crazyhouse crazyhousechess house zh",
                       .position_class = 2, GENERAL_MOVES, .castling = PT_CASTLING_STANDARD,
                       .has_pockets = true, .play = pt_crazyhouse_play,
                       .ending = pt_crazyhouse_ending, .result = pt_chess_result},
    [PT_ATOMIC] = {"atomic", "Atomic", "atomic atomicchess atom", .position_class = 3,
                   GENERAL_MOVES, .castling = PT_CASTLING_STANDARD, .is_over = pt_atomic_is_over,
                   .has_right_kings = pt_atomic_has_right_kings,
                   .checkers_on = pt_atomic_checkers_on, .forbids = pt_atomic_forbids,
                   .play = pt_atomic_play, .ending = pt_atomic_ending, .result = pt_atomic_result},
    [PT_ANTICHESS] = {"antichess", "Antichess", "antichess anti", .position_class = 4,
                      GENERAL_MOVES, .material_only_falls = true, .king_promotion = true,
                      .set_up = pt_antichess_set_up, .is_over = pt_side_has_no_pieces,
                      .has_right_kings = pt_antichess_has_right_kings,
                      .checkers_on = pt_antichess_checkers_on, .forbids = pt_antichess_forbids,
                      .ending = pt_antichess_ending, .result = pt_antichess_result},
    [PT_THREE_CHECK] = {"threecheck", "Three-check",
                        "threecheck threecheckchess 3check 3checkchess", .position_class = 5,
                        GENERAL_MOVES, .castling = PT_CASTLING_STANDARD,
                        .material_only_falls = true, .standard_values = true, .counts_checks = true,
                        .is_over = pt_three_check_is_over, .play = pt_three_check_play,
                        .ending = pt_three_check_ending, .result = pt_three_check_result},
    [PT_KING_OF_THE_HILL] = {"kingofthehill", "King of the Hill", "kingofthehill koth",
                             .position_class = 6, GENERAL_MOVES, .castling = PT_CASTLING_STANDARD,
                             .material_only_falls = true, .standard_values = true,
                             .is_over = pt_hill_is_over, .ending = pt_hill_ending,
                             .result = pt_hill_result},
    [PT_HORDE] = {"horde", "Horde", "horde hordechess", .position_class = 7, GENERAL_MOVES,
                  .castling = PT_CASTLING_STANDARD, .first_rank_pawns = true,
                  .set_up = pt_horde_set_up, .is_over = pt_side_has_no_pieces,
                  .has_right_kings = pt_horde_has_right_kings, .play = pt_horde_play,
                  .ending = pt_horde_ending, .result = pt_horde_result},
    [PT_RACING_KINGS] = {"racingkings", "Racing Kings", "racingkings racing race",
                         .position_class = 8, GENERAL_MOVES, .material_only_falls = true,
                         .set_up = pt_racing_set_up, .is_over = pt_racing_is_over,
                         .forbids = pt_racing_forbids, .ending = pt_racing_ending,
                         .result = pt_racing_result},
};

const char *const pt_variant_names[] = {"chess",  "chess960",    "shatranj",   "crazyhouse",
                                        "atomic", "antichess",   "threecheck", "kingofthehill",
                                        "horde",  "racingkings", NULL};

bool pt_variant_parse(pt_text name, pt_variant *variant)
{
    /* These are shortcuts for the tag that Lichess writes in every game. */
    if (pt_text_is(name, "Standard")) {
        *variant = PT_CHESS;
        return true;
    }
    for (pt_variant known = PT_CHESS960; known < PT_VARIANTS; known++) {
        if (name.size && name.data[0] == pt_variants[known].tag[0] &&
            pt_text_is(name, pt_variants[known].tag)) {
            *variant = known;
            return true;
        }
    }
    char letters[32];
    pt_text plain = {letters, 0};
    for (size_t i = 0; i < name.size && plain.size < sizeof letters; i++)
        if (!pt_is_space(name.data[i]) && name.data[i] != '-' && name.data[i] != '_')
            letters[plain.size++] = pt_lower(name.data[i]);

    for (size_t i = 0; i < PT_VARIANTS; i++) {
        pt_text rest = pt_text_of(pt_variants[i].spellings);
        for (pt_text spelling; pt_text_split(&rest, ' ', &spelling);) {
            if (pt_text_equal(spelling, plain)) {
                *variant = (pt_variant)i;
                return true;
            }
        }
    }
    return false;
}
