/* The report "endings": which material the endgames reached, and how the stronger side scored. */
#include "stats/report.h"

/* The key is one byte that says whether pawns are counted, and then the numbers of pawns to queens
 * for each side, with the stronger side first. The sums are the stronger side's outcomes, and then
 * these. */
enum {
    ENDING_FINAL = PT_OUTCOMES,
    ENDING_MATES, /* by the stronger side */
    ENDING_PLIES,
    ENDING_MATED, /* by the weaker side */
    ENDING_WIDTH
};

enum {
    PIECE_TYPES = PT_QUEEN - PT_PAWN + 1,
    MAX_PIECES = 64
};

/* Compares the value of the material, and then the heaviest pieces. If both sides have the same
 * pieces, it returns White. */
static pt_color stronger_side(const pt_material *material)
{
    int lead = pt_material_balance(material);
    for (pt_role role = PT_QUEEN; lead == 0 && role >= PT_PAWN; role--)
        lead = material->pieces[PT_WHITE][role] - material->pieces[PT_BLACK][role];
    return lead >= 0 ? PT_WHITE : PT_BLACK;
}

static pt_material material_of(const pt_material_run *run, bool with_pawns)
{
    pt_material material = run->material;
    if (!with_pawns)
        material.pieces[PT_WHITE][PT_PAWN] = material.pieces[PT_BLACK][PT_PAWN] = 0;
    return material;
}

/* LAST is the game's last position if the game ends with this material, else NULL. */
static void count_ending(pt_stats_worker *worker, const pt_material *material, bool with_pawns,
                         size_t positions, const pt_position *last)
{
    /* Material that exists for only one ply is the middle of an exchange, so it is skipped. */
    size_t min_plies = worker->query->min_plies;
    if (min_plies ? positions < min_plies : positions < 2 && !last)
        return;
    pt_color side = stronger_side(material);
    pt_buffer *key = &worker->sums.key;
    pt_buffer_add_char(key, (char)with_pawns);
    pt_buffer_add(key, &material->pieces[side][PT_PAWN], PIECE_TYPES);
    pt_buffer_add(key, &material->pieces[pt_opponent(side)][PT_PAWN], PIECE_TYPES);
    uint64_t *sums = pt_stats_row_once(worker);
    if (!sums)
        return;
    sums += pt_stats_side_offset(worker, side);
    sums[pt_outcome_for(side, worker->outcome)]++;
    sums[ENDING_PLIES] += positions - (last != NULL);
    sums[ENDING_FINAL] += last != NULL;
    if (last && pt_checkers(last) && pt_position_ending(last) == PT_CHECKMATE)
        sums[last->turn == side ? ENDING_MATED : ENDING_MATES]++;
}

/* Counts each ending of the game. When pawns are ignored, neighbouring runs may have the same
 * material, and are then one ending. */
static void count_runs(pt_stats_worker *worker, const pt_material_runs *runs, bool with_pawns)
{
    size_t positions = 0;
    for (size_t i = 0; i < runs->count; i++) {
        if (!runs->items[i].is_endgame)
            continue;
        pt_material material = material_of(&runs->items[i], with_pawns);
        bool is_last = i + 1 == runs->count;
        pt_material next = material_of(&runs->items[i + !is_last], with_pawns);
        positions += runs->items[i].positions;
        if (is_last || memcmp(&material, &next, sizeof next) != 0) {
            count_ending(worker, &material, with_pawns, positions, is_last ? &runs->last : NULL);
            positions = 0;
        }
    }
}

static void count_endings(pt_stats_worker *worker)
{
    /* An ending's name says nothing of pockets, missing kings or other ways to win. */
    if (pt_has_general_moves(worker->game->start.variant))
        return;
    pt_material_runs runs;
    pt_material_runs_of(worker->game, &runs);
    count_runs(worker, &runs, true);
    count_runs(worker, &runs, false);
}

/* Formats KEY into NAME in the syntax of --material, with the weaker side first if REVERSED. PLAIN
 * is scratch space. Returns false if KEY is invalid. */
static bool format_ending(pt_text key, bool reversed, pt_buffer *plain, pt_buffer *name)
{
    pt_cursor cursor = pt_cursor_of(key);
    bool with_pawns = pt_cursor_byte(&cursor) != 0;
    pt_material material = {0};
    for (pt_color side = PT_WHITE; side <= PT_BLACK; side++) {
        material.pieces[side][PT_KING] = 1;
        for (pt_role role = PT_PAWN; role <= PT_QUEEN; role++)
            if ((material.pieces[side][role] = pt_cursor_byte(&cursor)) > MAX_PIECES)
                return false;
    }
    plain->size = name->size = 0;
    pt_add_material(plain, &material);
    pt_text rest = pt_buffer_text(plain);
    pt_text first = pt_text_word(&rest);
    pt_text_word(&rest);
    pt_text second = pt_text_word(&rest);
    const char *pawns = with_pawns ? "" : "P*";
    pt_buffer_printf(name, "%.*s%s v %.*s%s", PT_TEXT_ARG(reversed ? second : first), pawns,
                     PT_TEXT_ARG(reversed ? first : second), pawns);
    return pt_cursor_done(&cursor);
}

/* SUMS gives the lengths. OUTCOMES and ENDING_MATES are those of the side that is named first. */
static void add_ending_row(const pt_report_context *context, pt_text key, bool reversed,
                           const uint64_t *sums, const uint64_t *outcomes, uint64_t mates)
{
    pt_buffer plain = {0};
    pt_buffer name = {0};
    if (pt_games(outcomes) &&
        pt_group_sums_check_key(context->groups, format_ending(key, reversed, &plain, &name)) &&
        pt_rows_check_allocation(context->rows, !plain.failed && !name.failed))
        pt_rows_add(context->rows,
                    (const pt_cell[]){
                        pt_cell_text(pt_buffer_text(&name)),
                        PT_OUTCOME_CELLS(outcomes),
                        pt_cell_count(sums[ENDING_FINAL]),
                        pt_cell_count(mates),
                        pt_cell_fixed(pt_ratio(sums[ENDING_PLIES], pt_games(outcomes)), 1),
                    });
    pt_buffer_free(&plain);
    pt_buffer_free(&name);
}

static bool is_symmetric(pt_text key)
{
    return key.size == 1 + 2 * PIECE_TYPES &&
           memcmp(key.data + 1, key.data + 1 + PIECE_TYPES, PIECE_TYPES) == 0;
}

/* The player's material comes first, so an unequal ending has a row for each side of it. */
static void add_rows_of_player(const pt_report_context *context, pt_text key,
                               const pt_split_sums *sums)
{
    if (is_symmetric(key)) {
        add_ending_row(context, key, false, sums->all, sums->scored,
                       sums->own[ENDING_MATES] + sums->opposing[ENDING_MATED]);
        return;
    }
    uint64_t as_weaker[PT_OUTCOMES] = {0};
    pt_add_opposite_outcomes(as_weaker, sums->opposing);
    add_ending_row(context, key, false, sums->own, sums->own, sums->own[ENDING_MATES]);
    add_ending_row(context, key, true, sums->opposing, as_weaker, sums->opposing[ENDING_MATED]);
}

static void tabulate_endings(const pt_report_context *context)
{
    const char *const names[] = {"material", PT_OUTCOME_COLUMNS(context), "ended", "mates",
                                 "plies"};
    const pt_table_heading heading = {names, PT_COUNT(names), .keys = 1, .order = "games:r"};
    pt_rows_begin(context->rows, &heading);
    for (pt_group entry; pt_next_group(context, &entry);) {
        const pt_split_sums sums = pt_split_sums_of(context, entry.sums);
        if (pt_scores_player(context))
            add_rows_of_player(context, entry.key, &sums);
        else
            add_ending_row(context, entry.key, false, sums.all, sums.all, sums.all[ENDING_MATES]);
    }
    pt_rows_end(context->rows);
}

const pt_stats_report pt_endings_report = {
    .name = "endings",
    .title = "Endings, for the side named first",
    .width = ENDING_WIDTH,
    .splits_by_player = true,
    .takes_min_plies = true,
    .needs = PT_NEEDS_MOVES,
    .count = count_endings,
    .tabulate = tabulate_endings,
    .format_1 = {.width = 7, .outcome_arrays = 1},
    .html = pt_html_sides,
};
