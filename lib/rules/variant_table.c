/* One row of rules for each variant. variant.h describes the columns. */
#include "rules/ending.h"
#include "rules/shatranj.h"

#define RULES_OF_CHESS                                                                             \
    .standard_moves = true, .material_only_falls = true, .standard_values = true,                  \
    .double_step = true, .lowest_promotion = PT_KNIGHT, .ending = pt_chess_ending,                 \
    .result = pt_chess_result

const pt_variant_rules pt_variants[PT_VARIANTS] = {
    [PT_CHESS] = {"chess", "Standard",
                  "chess standard normal fromposition standardchess normalchess orthodox classical "
                  "classic regular setup odds oddschess thematic blitz lightning untimed",
                  .castling = PT_CASTLING_STANDARD, RULES_OF_CHESS},
    [PT_CHESS960] = {"chess960", "Chess960",
                     "chess960 960 fischerandom fischerrandom fischerrandomchess fischerandomchess "
                     "frc dfrc wild/fr schach960 freestyle freestylechess chess9lx",
                     .castling = PT_CASTLING_CHESS960, RULES_OF_CHESS},
    [PT_SHATRANJ] = {"shatranj", "Shatranj", "shatranj", .position_class = 1, .book_key_xor = 14,
                     .material_only_falls = true, .alfil_and_fers = true,
                     .lowest_promotion = PT_QUEEN, .set_up = pt_shatranj_set_up,
                     .is_over = pt_shatranj_is_over, .ending = pt_shatranj_ending,
                     .result = pt_shatranj_result},
};

const char *const pt_variant_names[] = {"chess", "chess960", "shatranj", NULL};

bool pt_variant_parse(pt_text name, pt_variant *variant)
{
    /* This is a shortcut for the tag that Lichess writes in every game. */
    if (pt_text_is(name, "Standard")) {
        *variant = PT_CHESS;
        return true;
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
