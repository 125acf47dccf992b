/* Searches cut many corners. These tests hold them against a plain look at every position. */
#include "collect_hits.h"
#include "random_game.h"

#include "format/pgn/pgn.h"
#include "format/pgn/write.h"
#include "select/pending_comments.h"

enum {
    GAMES = 60,
    SEARCHES = 150
};

/* One condition, taken from a position of some game. */
typedef struct question {
    pt_criterion criterion;
    pt_position model;
    pt_bitboard squares; /* of a pattern */
    pt_selection_options options;
} question;

static bool has_same(const pt_position *a, const pt_position *b, pt_bitboard squares, pt_role role)
{
    return !((pt_pieces(a, PT_WHITE, role) ^ pt_pieces(b, PT_WHITE, role)) & squares) &&
           !((pt_pieces(a, PT_BLACK, role) ^ pt_pieces(b, PT_BLACK, role)) & squares);
}

static bool fits(const question *q, pt_position pos, bool swapped)
{
    if (swapped)
        pt_position_swap_colors(&pos);
    if (q->criterion == PT_BY_POSITION)
        return pt_position_equal(&pos, &q->model);
    if (q->criterion == PT_BY_PAWNS)
        return has_same(&pos, &q->model, PT_ALL_SQUARES, PT_PAWN);
    bool same = true;
    for (pt_role role = PT_PAWN; role <= PT_KING; role++)
        for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
            same &= q->criterion == PT_BY_PATTERN
                        ? has_same(&pos, &q->model, q->squares, role)
                        : pt_popcount(pt_pieces(&pos, color, role)) ==
                              pt_popcount(pt_pieces(&q->model, color, role));
    return same;
}

static void spell(const question *q, pt_buffer *out)
{
    pt_material material = pt_material_of(&q->model);
    if (q->criterion == PT_BY_MATERIAL)
        pt_add_material(out, &material);
    else if (q->criterion != PT_BY_PATTERN)
        pt_add_fen(out, &q->model);
    for (pt_bitboard rest = q->criterion == PT_BY_PATTERN ? q->squares : 0; rest;) {
        pt_square square = pt_pop_lsb(&rest);
        char letter = pt_role_letter(pt_role_at(&q->model, square));
        pt_buffer_printf(out, " %c%c%u", pt_color_at(&q->model, square) ? pt_lower(letter) : letter,
                         'a' + pt_file_of(square), pt_rank_of(square) + 1);
    }
}

static question random_question(const pt_game *games, uint64_t *seed)
{
    static const pt_criterion criteria[] = {PT_BY_POSITION, PT_BY_MATERIAL, PT_BY_PAWNS,
                                            PT_BY_PATTERN};
    question q = {.criterion = criteria[tap_below(seed, PT_COUNT(criteria))]};
    do {
        const pt_game *game = &games[tap_below(seed, GAMES)];
        pt_game_position(game, tap_below(seed, game->plies + 1), &q.model);
    } while (q.model.variant == PT_SHATRANJ);
    if (tap_below(seed, 4) == 0)
        pt_position_swap_colors(&q.model);
    while (!q.squares)
        q.squares = pt_occupied(&q.model) & tap_random(seed) & tap_random(seed) & tap_random(seed);
    q.options.either_color = tap_below(seed, 2);
    q.options.min_plies = tap_below(seed, 3) ? 1 : 1 + tap_below(seed, 6);
    q.options.first_ply = tap_below(seed, 4) ? 0 : tap_below(seed, 40);
    q.options.last_ply = tap_below(seed, 4) ? PT_MAX_PLIES : 20 + tap_below(seed, 60);
    return q;
}

/* Sets a byte of EXPECTED for each main-line ply that matches, and returns how many do. */
static size_t search_plainly(const question *q, const pt_game *game, bool *expected)
{
    size_t runs[2] = {0, 0};
    pt_position pos = game->start;
    for (size_t ply = 0; ply <= game->plies; ply++) {
        if (ply)
            pt_play(&pos, game->moves[ply - 1]);
        for (size_t swap = 0; swap <= q->options.either_color; swap++) {
            bool in_range = ply >= q->options.first_ply && ply <= q->options.last_ply;
            runs[swap] = in_range && fits(q, pos, swap) ? runs[swap] + 1 : 0;
            for (size_t back = 0; runs[swap] >= q->options.min_plies && back < runs[swap]; back++)
                expected[ply - back] = true;
        }
    }
    size_t count = 0;
    for (size_t ply = 0; ply <= game->plies; ply++)
        count += expected[ply];
    return count;
}

static pt_selection *compile(const question *q, pt_buffer *text)
{
    pt_selection *selection = pt_selection_new(&q->options);
    text->size = 0;
    spell(q, text);
    REQUIRE(selection &&
            pt_selection_add(selection, q->criterion, pt_buffer_text(text), NULL) == PT_OK);
    return selection;
}

static pt_game games[GAMES];
static pt_batch batch = {
    .format = &pt_format_pgn, .classify = pt_structural_portable, .newline = '\n'};

/* Whether the selection agrees with the plain search, with READER or without. */
static bool agrees(const question *q, const pt_selection *selection, const pt_game *game,
                   pt_reader *reader, pt_evaluator *evaluator, size_t *found)
{
    bool expected[200] = {false};
    size_t count = search_plainly(q, game, expected);
    *found += count > 0;
    pt_evaluator_start(evaluator, reader ? &reader->game : game, reader);
    if (!pt_selection_matches(selection, evaluator))
        return count == 0;
    const pt_hit *hits = NULL;
    pt_material_signature signature = pt_material_signature_of(game);
    bool same = count && collect_hits(selection, evaluator, &hits) == count &&
                pt_selection_allows_signature(selection, &signature);
    for (size_t i = 0; same && i < count; i++)
        same = expected[hits[i].ply];
    return same;
}

static void finds_what_a_plain_search_finds(void)
{
    uint64_t seed = 7;
    const pt_read_options options = {0};
    pt_reader reader = {.options = &options};
    pt_evaluator evaluator = {0};
    pt_buffer text = {0};
    size_t found = 0;
    for (size_t round = 0; round < SEARCHES; round++) {
        question q = random_question(games, &seed);
        pt_selection *selection = compile(&q, &text);
        for (size_t i = 0; i < GAMES; i++) {
            pt_reader_open(&reader, &batch, i, 1);
            if (!EXPECT(agrees(&q, selection, &games[i], &reader, &evaluator, &found) &&
                        agrees(&q, selection, &games[i], NULL, &evaluator, &found)))
                tap_note("search %zu, game %zu: %s", round, i, pt_buffer_string(&text));
        }
        pt_selection_free(selection);
    }
    EXPECT(found > SEARCHES);
    pt_buffer_free(&text);
    pt_evaluator_free(&evaluator);
    pt_reader_free(&reader);
}

/* Whether just the moves of GAME that capture, in any line, have the comment "took". */
static bool has_captures_marked(const pt_game *game, pt_walk *walk)
{
    bool is_due = false;
    pt_walk_start(walk, game);
    for (pt_annotation step; pt_walk_next(walk, &step);) {
        bool is_mark = step.kind == PT_ANNOTATION_COMMENT && pt_text_is(step.text, "took");
        if (!is_mark && (step.kind == PT_ANNOTATION_COMMENT || step.kind == PT_ANNOTATION_NAG))
            continue;
        if (is_due != is_mark)
            return false;
        is_due = step.kind == PT_VARIATION_MOVE &&
                 pt_captured(&walk->lines.line.before, step.value) != PT_NO_ROLE;
    }
    return !is_due;
}

static void marks_hits_in_variations(void)
{
    const pt_selection_options options = {.variations = true, .last_ply = PT_MAX_PLIES};
    pt_selection *selection = pt_selection_new(&options);
    REQUIRE(selection &&
            pt_selection_add(selection, PT_BY_EXPRESSION, PT_TEXT("captured"), NULL) == PT_OK);
    pt_evaluator evaluator = {0};
    pt_pending_comments notes = {0};
    pt_walk walk = {0};
    size_t in_variations = 0;
    for (size_t i = 0; i < GAMES; i++) {
        const pt_hit *hits = NULL;
        pt_evaluator_start(&evaluator, &games[i], NULL);
        size_t count = pt_selection_matches(selection, &evaluator)
                           ? collect_hits(selection, &evaluator, &hits)
                           : 0;
        for (size_t hit = 0; hit < count; hit++) {
            pt_pending_comments_add(&notes, &games[i], hits[hit], PT_TEXT("took"));
            in_variations += hits[hit].annotation != PT_MAIN_LINE;
        }
        pt_pending_comments_apply(&notes, &games[i]);
        if (!EXPECT(has_captures_marked(&games[i], &walk)))
            tap_note("game %zu", i);
    }
    EXPECT(in_variations > 0);
    pt_walk_free(&walk);
    pt_pending_comments_free(&notes);
    pt_evaluator_free(&evaluator);
    pt_selection_free(selection);
}

int main(void)
{
    uint64_t seed = 1;
    pt_walk walk = {0};
    for (size_t i = 0; i < GAMES; i++) {
        random_game(&games[i], &seed);
        pt_pgn_write(&batch.bytes, &games[i], NULL, &walk);
    }
    REQUIRE(pt_batch_split(&batch) && batch.record_count == GAMES);
    tap_run("a search that stops early finds what a plain one finds",
            finds_what_a_plain_search_finds);
    tap_run("hits in variations are found and marked at their own moves", marks_hits_in_variations);
    for (size_t i = 0; i < GAMES; i++)
        pt_game_free(&games[i]);
    pt_batch_free(&batch);
    pt_walk_free(&walk);
    return tap_finish();
}
