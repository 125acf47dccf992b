#include "book/make.h"

#include <stdlib.h>

#include "book/entry.h"

pt_status pt_book_counts_new(const pt_book_options *options, size_t memory,
                             pt_move_counts **counter, pt_error *error)
{
    /* min_share needs the total of all moves, so then the counter must keep the rare ones. */
    return pt_move_counts_new(memory, options->min_share > 0 ? 0 : options->min_games, counter,
                              error);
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

static bool is_wanted(const pt_book_options *options, const pt_position *pos, pt_move move)
{
    return !options->without_color[pos->turn] && move != PT_NULL_MOVE;
}

static void extract_main_line(const pt_book_options *options, const pt_game *game, pt_buffer *out)
{
    size_t plies = (size_t)PT_MIN(game->plies, options->max_plies);
    char *to = pt_buffer_reserve(out, plies * PT_OCCURRENCE_SIZE);
    if (!to)
        return;
    pt_position pos = game->start;
    uint64_t placement = pt_placement_key(&pos);
    uint64_t castling = pt_polyglot_castling_key(&pos);
    for (size_t ply = 0; ply < plies; ply++) {
        pt_move move = game->moves[ply];
        if (is_wanted(options, &pos, move))
            to = pt_write_occurrence(to, pt_book_key_from(placement ^ castling, &pos),
                                     pt_book_move_code(move), outcome_for(game->result, pos.turn));
        placement ^= pt_placement_change(&pos, move);
        const pt_bitboard rights = pos.castling;
        pt_play(&pos, move);
        if (PT_UNLIKELY(pos.castling != rights))
            castling = pt_polyglot_castling_key(&pos);
    }
    pt_buffer_commit(out, to);
}

/* The game's result says nothing of a move that was not played in it. */
static void extract_side_lines(const pt_book_options *options, const pt_game *game, pt_walk *walk,
                               pt_buffer *out)
{
    const pt_line_state *line = &walk->lines.line;
    pt_walk_start(walk, game);
    for (pt_annotation step; pt_walk_next(walk, &step);) {
        if (step.kind != PT_VARIATION_MOVE || !walk->lines.depth ||
            line->ply > options->max_plies || !is_wanted(options, &line->before, step.value))
            continue;
        char occurrence[PT_OCCURRENCE_SIZE];
        pt_write_occurrence(occurrence, pt_book_key(&line->before), pt_book_move_code(step.value),
                            PT_UNDECIDED);
        pt_buffer_add(out, occurrence, sizeof occurrence);
    }
    out->failed |= walk->failed;
}

void pt_book_extract_moves(const pt_book_options *options, pt_game *game, pt_walk *walk,
                           pt_buffer *out)
{
    if (!pt_variants[game->start.variant].has_books) {
        pt_game_report(game, PT_NOT_FOR_VARIANT, (pt_text){game->text.data, 0},
                       "a Polyglot book cannot hold %s, so this game is left out",
                       pt_variant_name(game->start.variant));
        return;
    }
    extract_main_line(options, game, out);
    if (options->side_lines && game->annotation_count)
        extract_side_lines(options, game, walk, out);
}

/* The moves of one position. */
typedef struct position_moves {
    struct candidate {
        pt_move_counts_row row;
        uint64_t weight;
    } * moves;
    size_t count, capacity;
    uint64_t games;
} position_moves;

/* A weight of 0 leaves the move out. A move without points gets weight 1 if one of its results is
 * unknown, because it is not proved to lose. */
static uint64_t weigh(const pt_book_options *options, pt_book_move_totals counts,
                      uint64_t all_games)
{
    if (counts.games < options->min_games ||
        (double)counts.games / (double)all_games < options->min_share)
        return 0;
    uint64_t finished = counts.games - counts.undecided;
    if (options->min_score > 0 && finished &&
        (double)counts.points / (double)(2 * finished) < options->min_score)
        return 0;
    switch (options->weighting) {
    case PT_WEIGHT_SCORE:
        return counts.points ? counts.points : counts.undecided > 0;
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

/* Scales WEIGHT to 16 bits. An engine uses only the proportions within a position. */
static uint16_t scale_weight(uint64_t weight, uint64_t heaviest)
{
    if (heaviest <= UINT16_MAX)
        return (uint16_t)weight;
    double scaled = (double)weight / (double)heaviest * UINT16_MAX + 0.5;
    return scaled < 1 ? 1 : (uint16_t)scaled;
}

static void add_entries(const pt_book_options *options, position_moves *position, pt_buffer *out)
{
    for (size_t i = 0; i < position->count; i++)
        position->moves[i].weight = weigh(options, position->moves[i].row.counts, position->games);
    if (position->count > 1)
        qsort(position->moves, position->count, sizeof *position->moves, compare_candidates);
    for (size_t i = 0; i < position->count && position->moves[i].weight; i++) {
        const pt_move_counts_row *row = &position->moves[i].row;
        uint16_t weight = scale_weight(position->moves[i].weight, position->moves[0].weight);
        pt_book_entry_add(out, (pt_book_entry){row->key, row->move, weight, 0});
    }
}

pt_status pt_book_write(const pt_book_options *options, pt_move_counts *counter, pt_sink *sink,
                        uint64_t *entries, pt_error *error)
{
    position_moves position = {0};
    pt_buffer out = {0};
    pt_move_counts_row row;
    pt_status status = pt_move_counts_next(counter, &row, error);
    while (status == PT_OK) {
        position.count = position.games = 0;
        for (uint64_t key = row.key; status == PT_OK && row.key == key;) {
            if (!PT_RESERVE(position.moves, position.capacity, position.count + 1)) {
                status = pt_fail_memory(error);
                break;
            }
            position.moves[position.count++].row = row;
            position.games += row.counts.games;
            status = pt_move_counts_next(counter, &row, error);
        }
        if (status != PT_OK && status != PT_END)
            break;
        add_entries(options, &position, &out);
        *entries += out.size / PT_BOOK_ENTRY_SIZE;
        pt_status written = pt_sink_drain(sink, &out, error);
        status = written == PT_OK ? status : written;
    }
    free(position.moves);
    pt_buffer_free(&out);
    return status == PT_END ? PT_OK : status;
}
