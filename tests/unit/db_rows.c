/* Comments and tag values come back from their compact forms byte for byte, however closely they
 * resemble a clock, a number or a date. */
#include "tap.h"

#include "db/game_row.h"

enum {
    RANDOM_GAMES = 1500,
    PLIES = 120
};

static const char *const pieces[] = {
    "0",
    "00",
    "1",
    "7",
    "59",
    "60",
    "100",
    "999999999999999",
    "18446744073709551616",
    ":",
    ".",
    "-",
    "+",
    "#",
    "/",
    ",",
    "?",
    "s",
    "→",
    "e4",
    "Nf3",
    ")",
    "]",
    "0:05:00",
    "9:59:59",
    "10:00:00",
    "99:59:59",
    "100:00:00",
    "0:60:00",
    "0:00:07.5",
    "00:00:06",
    "0.0",
    "-0.0",
    "0.10",
    "-0.25",
    "12.5",
    "0.214",
    "2025.05.01",
    "0-0",
    "https://a.example/b/",
};

/* Each * is replaced by one or more pieces. */
static const char *const shapes[] = {
    "*",
    "* *",
    "[%clk *]",
    "[%clk 0:04:*]",
    "[%eval *] [%clk *]",
    "[%eval #*]",
    "[%eval *]",
    "[%clk *] [%emt *]",
    "*/* *s",
    "d=*, pv=* *, n=*",
    "(* → *) Blunder. * was best.",
    "White *",
};

static pt_text random_text(pt_random *random, pt_game *game, const char *shape)
{
    pt_buffer text = {0};
    for (; *shape; shape++) {
        if (*shape != '*')
            pt_buffer_add_char(&text, *shape);
        for (bool goes_on = *shape == '*'; goes_on; goes_on = pt_random_below(random, 4) == 0)
            pt_buffer_add_string(&text, pieces[pt_random_below(random, PT_COUNT(pieces))]);
    }
    pt_text kept = pt_game_copy_text(game, pt_buffer_text(&text));
    pt_buffer_free(&text);
    return kept;
}

/* Returns the size of the encoded comments. */
static size_t expect_same_comments(const pt_game *game)
{
    pt_buffer blob = {0};
    pt_row_write_annotations(&blob, game);
    pt_row row = {0};
    row.texts[PT_ROW_NOTES] = pt_buffer_text(&blob);
    pt_reader reader = {.game.plies = game->plies};
    EXPECT(pt_row_read_annotations(&row, &reader, PT_NEEDS_COMMENTS));
    if (EXPECT_INT(reader.game.annotation_count, game->annotation_count)) {
        for (size_t i = 0; i < game->annotation_count; i++) {
            const pt_annotation *want = &game->annotations[i];
            const pt_annotation *got = &reader.game.annotations[i];
            if (!EXPECT(got->ply == want->ply && pt_text_equal(got->text, want->text)))
                tap_note("%.*s became %.*s", PT_TEXT_ARG(want->text), PT_TEXT_ARG(got->text));
        }
    }
    size_t size = blob.size;
    pt_reader_free(&reader);
    pt_buffer_free(&blob);
    return size;
}

static void keeps_comments(void)
{
    pt_random random = {1851};
    pt_game game = {0};
    for (size_t i = 0; i < RANDOM_GAMES / 10; i++) {
        pt_game_clear(&game);
        const char *shape = shapes[0];
        for (size_t comments = 0; comments < PLIES; comments++) {
            static const size_t steps[] = {0, 1, 1, 1, 1, 14, 15, 200};
            game.plies += steps[pt_random_below(&random, PT_COUNT(steps))];
            if (pt_random_below(&random, 4) == 0)
                shape = shapes[pt_random_below(&random, PT_COUNT(shapes))];
            pt_game_add_comment(&game, random_text(&random, &game, shape));
        }
        expect_same_comments(&game);
    }
    pt_game_free(&game);
}

/* Returns the bytes for a move, in a game whose comments are made from two changing numbers. */
static size_t bytes_per_comment(const char *before, const char *between, const char *after)
{
    pt_game game = {0};
    pt_buffer text = {0};
    for (game.plies = 1; game.plies <= PLIES; game.plies++, text.size = 0) {
        unsigned left = 59 - (unsigned)game.plies / 3;
        pt_buffer_printf(&text, "%s%u%s%u%s", before, left % 9 + 1, between, left, after);
        pt_game_add_comment(&game, pt_game_copy_text(&game, pt_buffer_text(&text)));
    }
    size_t size = expect_same_comments(&game);
    pt_buffer_free(&text);
    pt_game_free(&game);
    return (size + PLIES / 2) / PLIES;
}

static void stores_numbers(void)
{
    EXPECT_INT(bytes_per_comment("[%eval -0.1", "] [%clk 0:04:", "]"), 2);
    EXPECT(bytes_per_comment("[%clk 0:0", ":", ".7]") <= 2);
    EXPECT_INT(bytes_per_comment("+0.3", "/", " 0.052s"), 3);
}

static void keeps_tags(void)
{
    static const char *const names[] = {"Date",    "Result",      "WhiteElo", "Opening", "ECOUrl",
                                        "UTCTime", "TimeControl", "Link",     "Other"};
    pt_random random = {1886};
    pt_game game = {0};
    pt_game again = {0};
    pt_buffer blob = {0};
    for (size_t i = 0; i < RANDOM_GAMES; i++, blob.size = 0) {
        pt_game_clear(&game);
        pt_game_clear(&again);
        for (size_t tags = i % 8; tags > 0; tags--)
            pt_game_set_tag(&game, pt_text_of(names[pt_random_below(&random, PT_COUNT(names))]),
                            random_text(&random, &game,
                                        i % 16 == 7 ? ""
                                        : i % 5     ? "*"
                                                    : "*** **"));
        pt_row row = {.numbers[PT_ROW_WHITE_ELO] = 100};
        pt_row_write_tags(&blob, &row, &game);
        row.texts[PT_ROW_TAGS] = pt_buffer_text(&blob);
        EXPECT(pt_row_read_tags(&row, &again));
        if (!EXPECT_INT(again.tag_count, game.tag_count))
            continue;
        for (size_t t = 0; t < game.tag_count; t++)
            if (!EXPECT(pt_text_equal(again.tags[t].name, game.tags[t].name) &&
                        pt_text_equal(again.tags[t].value, game.tags[t].value)))
                tap_note("%.*s became %.*s", PT_TEXT_ARG(game.tags[t].value),
                         PT_TEXT_ARG(again.tags[t].value));
    }
    pt_buffer_free(&blob);
    pt_game_free(&game);
    pt_game_free(&again);
}

int main(void)
{
    tap_run("comments that resemble clocks and evaluations come back as they were", keeps_comments);
    tap_run("a number in a recurring comment takes about a byte", stores_numbers);
    tap_run("tag values that resemble numbers and dates come back as they were", keeps_tags);
    return tap_finish();
}
