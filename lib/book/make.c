#include "book/make.h"

#include <stdlib.h>

#include "book/entry.h"

pt_status pt_book_counts_new(const pt_book_options *recipe, size_t memory, pt_move_counts **census,
                             pt_error *error)
{
    /* A share is of all moves, the rare ones too. */
    return pt_move_counts_new(memory, recipe->min_share > 0 ? 0 : recipe->min_games, census, error);
}

static pt_mover_result outcome_for(pt_result result, pt_color mover)
{
    static const pt_mover_result outcomes[][2] = {
        [PT_UNFINISHED] = {PT_UNDECIDED, PT_UNDECIDED},
        [PT_WHITE_WINS] = {PT_MOVER_WON, PT_MOVER_LOST},
        [PT_DRAW] = {PT_MOVER_DRAWN, PT_MOVER_DRAWN},
        [PT_BLACK_WINS] = {PT_MOVER_LOST, PT_MOVER_WON},
    };
    return outcomes[result][mover];
}

static bool is_wanted(const pt_book_options *recipe, const pt_position *pos, pt_move move)
{
    return !recipe->without_color[pos->turn] && move != PT_NULL_MOVE;
}

static void observe_main_line(const pt_book_options *recipe, const pt_game *game, pt_buffer *out)
{
    size_t plies = (size_t)PT_MIN(game->plies, recipe->max_plies);
    char *to = pt_buffer_reserve(out, plies * PT_OCCURRENCE_SIZE);
    if (!to)
        return;
    pt_position pos = game->start;
    uint64_t placement = pt_placement_key(&pos);
    for (size_t ply = 0; ply < plies; ply++) {
        pt_move move = game->moves[ply];
        if (is_wanted(recipe, &pos, move))
            to = pt_write_occurrence(to, pt_book_key_from(placement, &pos), pt_book_move_code(move),
                                     outcome_for(game->result, pos.turn));
        placement ^= pt_placement_change(&pos, move);
        pt_play(&pos, move);
    }
    pt_buffer_commit(out, to);
}

/* The game's result says nothing of a move that was not played in it. */
static void observe_side_lines(const pt_book_options *recipe, const pt_game *game, pt_walk *walk,
                               pt_buffer *out)
{
    const pt_line_state *line = &walk->lines.line;
    pt_walk_start(walk, game);
    for (pt_annotation step; pt_walk_next(walk, &step);) {
        if (step.kind != PT_VARIATION_MOVE || !walk->lines.depth || line->ply > recipe->max_plies ||
            !is_wanted(recipe, &line->before, step.value))
            continue;
        char occurrence[PT_OCCURRENCE_SIZE];
        pt_write_occurrence(occurrence, pt_book_key(&line->before), pt_book_move_code(step.value),
                            PT_UNDECIDED);
        pt_buffer_add(out, occurrence, sizeof occurrence);
    }
    out->failed |= walk->failed;
}

void pt_book_extract_moves(const pt_book_options *recipe, const pt_game *game, pt_walk *walk,
                           pt_buffer *out)
{
    observe_main_line(recipe, game, out);
    if (recipe->side_lines && game->annotation_count)
        observe_side_lines(recipe, game, walk, out);
}

/* The moves of one position. */
typedef struct choice {
    struct candidate {
        pt_move_counts_row row;
        uint64_t weight;
    } * moves;
    size_t count, capacity;
    uint64_t games;
} choice;

/* 0 leaves the move out. One that is not known to have always lost stays, with the least weight. */
static uint64_t weigh(const pt_book_options *recipe, pt_book_move_totals counts, uint64_t all_games)
{
    if (counts.games < recipe->min_games ||
        (double)counts.games / (double)all_games < recipe->min_share)
        return 0;
    switch (recipe->weighting) {
    case PT_WEIGHT_SCORE:
        return counts.points ? counts.points : counts.has_undecided;
    case PT_WEIGHT_GAMES:
        return counts.games;
    default:
        return 1;
    }
}

static int compare_candidates(const void *left, const void *right)
{
    const struct candidate *a = left;
    const struct candidate *b = right;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return a->row.move - b->row.move;
}

/* Keeps the proportions within a position, which are all that an engine looks at. */
static uint16_t fit_weight(uint64_t weight, uint64_t heaviest)
{
    if (heaviest <= UINT16_MAX)
        return (uint16_t)weight;
    double scaled = (double)weight / (double)heaviest * UINT16_MAX + 0.5;
    return scaled < 1 ? 1 : (uint16_t)scaled;
}

static void add_entries(const pt_book_options *recipe, choice *at, pt_buffer *out)
{
    for (size_t i = 0; i < at->count; i++)
        at->moves[i].weight = weigh(recipe, at->moves[i].row.counts, at->games);
    if (at->count > 1)
        qsort(at->moves, at->count, sizeof *at->moves, compare_candidates);
    for (size_t i = 0; i < at->count && at->moves[i].weight; i++) {
        const pt_move_counts_row *row = &at->moves[i].row;
        uint16_t weight = fit_weight(at->moves[i].weight, at->moves[0].weight);
        pt_book_entry_add(out, (pt_book_entry){row->key, row->move, weight, 0});
    }
}

pt_status pt_book_write(const pt_book_options *recipe, pt_move_counts *census, pt_sink *sink,
                        uint64_t *entries, pt_error *error)
{
    choice at = {0};
    pt_buffer out = {0};
    pt_move_counts_row row;
    pt_status status = pt_move_counts_next(census, &row, error);
    while (status == PT_OK) {
        at.count = at.games = 0;
        for (uint64_t key = row.key; status == PT_OK && row.key == key;) {
            if (!PT_RESERVE(at.moves, at.capacity, at.count + 1)) {
                status = pt_fail_memory(error);
                break;
            }
            at.moves[at.count++].row = row;
            at.games += row.counts.games;
            status = pt_move_counts_next(census, &row, error);
        }
        if (status != PT_OK && status != PT_END)
            break;
        add_entries(recipe, &at, &out);
        *entries += out.size / PT_BOOK_ENTRY_SIZE;
        pt_status written = pt_sink_drain(sink, &out, error);
        status = written == PT_OK ? status : written;
    }
    free(at.moves);
    pt_buffer_free(&out);
    return status == PT_END ? PT_OK : status;
}
