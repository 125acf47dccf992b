#include "base/suggest.h"
#include "tap.h"

static size_t distance(const char *a, const char *b)
{
    return pt_edit_distance(pt_text_of(a), pt_text_of(b));
}

static void counts_edits(void)
{
    EXPECT_INT(distance("kitten", "sitting"), 3);
    EXPECT_INT(distance("", "rook"), 4);
    EXPECT_INT(distance("rook", ""), 4);
    EXPECT_INT(distance("pgn", "png"), 1);
    EXPECT_INT(distance("WhiteElo", "whiteelo"), 0);
}

static void refuses_long_text(void)
{
    char text[PT_EDIT_MAX_SIZE + 1];
    memset(text, 'a', sizeof text);
    EXPECT_INT(pt_edit_distance((pt_text){text, sizeof text - 1}, PT_TEXT("b")), PT_EDIT_MAX_SIZE);
    EXPECT(pt_edit_distance((pt_text){text, sizeof text}, PT_TEXT("b")) == SIZE_MAX);
}

static const char *meant(const char *typed)
{
    static const char *const names[] = {"elo", "eco", "min_elo", "max_elo", "plies", "opening"};
    pt_suggestion suggestion = {.typed = pt_text_of(typed)};
    for (size_t i = 0; i < PT_COUNT(names); i++)
        pt_suggest(&suggestion, names[i]);
    return suggestion.best ? suggestion.best : "nothing";
}

static void suggests_the_closest(void)
{
    EXPECT_STRING(meant("maxelo"), "max_elo");
    EXPECT_STRING(meant("ECO"), "eco");
    EXPECT_STRING(meant("ego"), "elo");
    EXPECT_STRING(meant("open"), "opening");
}

static void suggests_nothing_far_off(void)
{
    EXPECT_STRING(meant("result"), "nothing");
    EXPECT_STRING(meant("e"), "nothing");
    EXPECT_STRING(meant(""), "nothing");
}

int main(void)
{
    tap_run("a swap is one edit, and a change of case none", counts_edits);
    tap_run("text past the longest name is like nothing", refuses_long_text);
    tap_run("the closest name is suggested, and the first of equals", suggests_the_closest);
    tap_run("nothing is suggested for a word unlike every name", suggests_nothing_far_off);
    return tap_finish();
}
