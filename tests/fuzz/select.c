/* The first line is a list of fields, and each other line the value of a selection option, named by
 * its first byte. What compiles is run on a game, which must match just if it has a hit. */
#include "../unit/collect_hits.h"
#include "fuzz.h"

#include <stdlib.h>

#include "format/pgn/pgn.h"
#include "select/definitions.h"
#include "select/expression.h"
#include "select/pending_comments.h"

static const char sample[] =
    "[White \"M\xc3\xbcller, J.\"]\n[Black \"Tal\"]\n[Date \"1960.05.??\"]\n[WhiteElo \"2500\"]\n"
    "[TimeControl \"60+1\"]\n\n{start} 1. e4 {[%clk 0:01:00] [%eval 0.2]} d5 $2 (1... e5 2. Nf3 "
    "(2. f4 {gambit} exf4) () Nc6) 2. e5 f5 3. exf6 {[%clk 0:00:50]} Nc6 4. fxg7 Be6 5. gxh8=N Qd6 "
    "6. Qh5+ Kd7 7. Nf3 -- 8. Bb5 a6 9. O-O 1-0\n";

/* It takes too long to load for each input. */
static pt_openings openings;

static pt_selection *compile(pt_text lines, size_t flags)
{
    const pt_selection_options options = {
        .openings = &openings,
        .either_color = flags & 1,
        .mirror = flags % 5 == 0,
        .shift = flags % 7 == 0,
        .variations = flags & 2,
        .min_plies = flags & 4 ? 2 : 1,
        .first_ply = flags % 24 >= 16 ? PT_LAST_PLY : flags & 8,
        .last_ply = PT_MAX_PLIES,
    };
    pt_selection *selection = pt_selection_new(&options);
    for (pt_text line; selection && pt_text_split(&lines, '\n', &line);) {
        pt_error error;
        pt_criterion criterion =
            line.size ? (pt_criterion)((line.data[0] & 31) % PT_CRITERIA) : PT_BY_POSITIONS;
        if (criterion != PT_BY_POSITIONS)
            pt_selection_add(selection, criterion, pt_text_after(line, 1), &error);
    }
    if (selection)
        pt_selection_finish(selection, NULL);
    return selection;
}

/* The whole input is also read as a file of definitions. */
static void check_definitions(pt_text text)
{
    pt_definitions definitions = {0};
    pt_error error;
    if (pt_definitions_add(&definitions, "input", text, &error) == PT_OK && definitions.count) {
        const pt_definition *last = &definitions.items[definitions.count - 1];
        if (!last->parameter_count)
            pt_definition_check(&definitions, last, NULL, &error);
    }
    pt_definitions_free(&definitions);
}

static pt_status draw_hit(void *selection, pt_evaluator *evaluator, pt_hit hit)
{
    (void)hit;
    pt_drawing drawing = {0};
    pt_selection_draw_hit(selection, evaluator, &drawing);
    return PT_OK;
}

static void try_game(pt_reader *reader, pt_selection *selection, const pt_columns *columns)
{
    pt_game *game = &reader->game;
    pt_evaluator evaluator = {0};
    pt_pending_comments notes = {0};
    pt_buffer key = {0};
    pt_evaluator_start(&evaluator, game, reader);
    bool matches = pt_selection_matches(selection, &evaluator);
    if (!pt_reader_need(reader, PT_NEEDS_TREE))
        abort();
    const pt_hit *hits = NULL;
    size_t count = matches ? collect_hits(selection, &evaluator, &hits) : 0;
    if (matches)
        pt_selection_each_hit(selection, &evaluator, draw_hit, selection);
    pt_material_signature signature = pt_material_signature_of(game);
    if (matches && pt_evaluator_status(&evaluator, NULL) == PT_OK &&
        ((count > 0) != pt_selection_is_per_ply(selection) ||
         !pt_selection_allows_signature(selection, &signature)))
        abort();
    for (size_t i = 0; i < count; i++)
        pt_pending_comments_add(&notes, game, hits[i], PT_TEXT("hit"));
    pt_columns_sort_key(columns, &evaluator, &key);
    pt_pending_comments_add_values(&notes, game, columns, &evaluator, 0, game->plies);
    pt_pending_comments_apply(&notes, game);
    pt_buffer_free(&key);
    pt_pending_comments_free(&notes);
    pt_evaluator_free(&evaluator);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pt_text rest = {(const char *)data, size};
    check_definitions(rest);
    pt_text fields;
    if (!pt_text_split(&rest, '\n', &fields))
        return 0;
    pt_error error;
    pt_columns columns = {0};
    pt_columns_add(&columns, fields, PT_COLUMNS_ORDERED, &openings, &error);
    pt_selection *selection = compile(rest, size);

    const pt_read_options options = {0};
    pt_reader reader = {.options = &options};
    pt_batch batch = {
        .format = &pt_format_pgn, .classify = pt_structural_portable, .newline = '\n'};
    pt_buffer_add_string(&batch.bytes, sample);
    if (selection && pt_batch_split(&batch)) {
        pt_reader_open(&reader, &batch, 0, 1);
        try_game(&reader, selection, &columns);
    }
    pt_reader_free(&reader);
    pt_batch_free(&batch);
    pt_selection_free(selection);
    pt_columns_free(&columns);
    return 0;
}
