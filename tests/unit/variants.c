/* Each row of pt_variants is complete, and agrees with the code that depends on it. */
#include "positions.h"
#include "rules/ending.h"
#include "rules/packed_position.h"
#include "rules/zobrist.h"

static void expect_found(const char *name, pt_variant variant)
{
    pt_variant found = PT_VARIANTS;
    EXPECT(pt_variant_parse(pt_text_of(name), &found));
    EXPECT_INT(found, variant);
}

static void test_names(void)
{
    for (pt_variant variant = 0; variant < PT_VARIANTS; variant++) {
        expect_found(pt_variant_name(variant), variant);
        expect_found(pt_variant_tag(variant), variant);
        REQUIRE(pt_variant_names[variant] != NULL);
        EXPECT_STRING(pt_variant_names[variant], pt_variant_name(variant));
        EXPECT(strcasestr(PT_VARIANT_LIST, pt_variant_name(variant)) != NULL);
    }
    EXPECT(pt_variant_names[PT_VARIANTS] == NULL);
    tap_report("each variant is found by its name and its tag, and is listed in messages");
}

static void test_rows(void)
{
    for (pt_variant variant = 0; variant < PT_VARIANTS; variant++) {
        const pt_variant_rules *rules = &pt_variants[variant];
        REQUIRE(rules->ending && rules->result);
        pt_position start;
        pt_position_start(&start, variant);
        EXPECT_INT(pt_position_ending(&start), PT_ONGOING);
        EXPECT_INT(pt_forced_result(&start, PT_ONGOING), PT_UNFINISHED);
        EXPECT_INT(pt_has_standard_moves(variant), rules->standard_moves);
        EXPECT_INT(pt_has_alfil_and_fers(variant), rules->alfil_and_fers);
        EXPECT_INT(start.castling == 0, rules->castling == PT_CASTLING_NONE);
        EXPECT(rules->lowest_promotion >= PT_KNIGHT);
    }
    tap_report("each variant can start a game, and the shortcuts for chess agree with its row");
}

static void test_positions_differ(void)
{
    for (pt_variant a = 0; a < PT_VARIANTS; a++) {
        for (pt_variant b = 0; b < a; b++) {
            pt_position first = position_in(PT_CHESS, "4k2r/8/8/8/8/8/8/R3K3 w - - 0 1");
            pt_position second = first, unpacked;
            pt_position_set_variant(&first, a);
            pt_position_set_variant(&second, b);
            bool same = pt_is_chess(a) && pt_is_chess(b);
            EXPECT_INT(pt_position_equal(&first, &second), same);
            EXPECT_INT(pt_key(&first) == pt_key(&second), same);
            pt_packed_position packed;
            pt_position_pack(&first, &packed);
            pt_position_unpack(&packed, &unpacked);
            EXPECT_INT(unpacked.variant, same ? PT_CHESS : a);
        }
    }
    tap_report("positions of two variants never match, apart from chess and Chess960");
}

int main(void)
{
    test_names();
    test_rows();
    test_positions_differ();
    return tap_finish();
}
