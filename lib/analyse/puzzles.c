#include "analyse/puzzles.h"

#include "analyse/annotate.h"
#include "rules/moves.h"

/* In centipawns for the solver. The gaps between these values let a puzzle stand when a longer
 * search moves the scores a little. */
enum {
    WON = 250,
    NOT_WON = 100,
    HELD = -100,
    LOST = -300,
    MIN_LEAD = 30 /* of the best move over the second, in points of win chance */
};

typedef enum only_move {
    NO_ONLY_MOVE,
    ONLY_SAVE,
    ONLY_WIN
} only_move;

static only_move classify_best_move(const pt_position_node *node)
{
    if (node->line_count < 2)
        return NO_ONLY_MOVE;
    double best = pt_score_centipawns(node->lines[0].score);
    double second = pt_score_centipawns(node->lines[1].score);
    if (pt_win_chance(best) - pt_win_chance(second) < MIN_LEAD)
        return NO_ONLY_MOVE;
    if (best >= WON && second <= NOT_WON)
        return ONLY_WIN;
    return best >= HELD && second <= LOST ? ONLY_SAVE : NO_ONLY_MOVE;
}

static bool mates_at_once(const pt_pv *line)
{
    return line->score.is_mate && line->score.value == 1;
}

/* Whether the best move of NODE continues a solution. A checkmate does, even if slower moves win
 * too, because no solver would stop before it. */
static bool continues_solution(const pt_position_node *node, bool wins)
{
    if (node->line_count && mates_at_once(&node->lines[0]))
        return node->line_count == 1 || !mates_at_once(&node->lines[1]);
    return classify_best_move(node) >= (wins ? ONLY_WIN : ONLY_SAVE);
}

static pt_status search_deeply(pt_position_tree *tree, size_t node, size_t multipv,
                               pt_engine_pool *engines, pt_error *error)
{
    tree->nodes[node].is_wanted = true;
    return pt_position_tree_search(tree, node, node + 1, multipv, true, engines, error);
}

static pt_position_node *last_node(const pt_position_tree *tree)
{
    return &tree->nodes[tree->count - 1];
}

/* Adds the solver's best move in NODE to TREE, and the opponent's best answer. Returns PT_END if
 * there is no answer. */
static pt_status play_both_moves(pt_position_tree *tree, size_t node, pt_engine_pool *engines,
                                 pt_error *error)
{
    const pt_pv *line = &tree->nodes[node].lines[0];
    if (!pt_position_tree_add(tree, node, line->moves[0]))
        return pt_fail_memory(error);
    pt_move answer = line->moves[1];
    if (line->plies < 2) {
        pt_status status = search_deeply(tree, tree->count - 1, 1, engines, error);
        if (status != PT_OK || !last_node(tree)->line_count)
            return status == PT_OK ? PT_END : status;
        answer = last_node(tree)->lines[0].moves[0];
    }
    return pt_position_tree_add(tree, tree->count - 1, answer) ? PT_OK : pt_fail_memory(error);
}

/* Appends the solution that starts with the best move in NODE. It goes on through positions with
 * one legal move, but does not end in one unless that gives mate. */
static pt_status follow_solution(pt_position_tree *tree, size_t node, pt_engine_pool *engines,
                                 pt_puzzle *puzzle, pt_error *error)
{
    pt_status status = PT_OK;
    size_t count = 1;
    for (bool is_only_move = true; status == PT_OK;) {
        puzzle->moves[count++] = tree->nodes[node].lines[0].moves[0];
        if (is_only_move)
            puzzle->move_count = count;
        if (count == PT_COUNT(puzzle->moves) ||
            (status = play_both_moves(tree, node, engines, error)) != PT_OK ||
            last_node(tree)->occurrences > 1)
            break;
        node = tree->count - 1;
        puzzle->moves[count++] = last_node(tree)->move;
        status = search_deeply(tree, node, 2, engines, error);
        const pt_position_node *next = last_node(tree);
        is_only_move = continues_solution(next, puzzle->wins);
        if (!is_only_move && !(next->line_count && pt_count_legal_moves(&next->pos) == 1))
            break;
    }
    return status == PT_END ? PT_OK : status;
}

/* Whether the move to NODE is bad enough, and leaves the solver well enough off, to be worth a deep
 * search. */
static bool is_candidate(const pt_position_tree *tree, size_t index)
{
    const pt_position_node *node = &tree->nodes[index];
    if (!node->is_chosen || pt_judge_node(tree, index) != PT_BLUNDER)
        return false;
    double before = -pt_score_centipawns(tree->nodes[node->parent].score);
    double after = pt_score_centipawns(node->score);
    return node->line_count && pt_count_legal_moves(&node->pos) > 1 && before < WON &&
           (after > NOT_WON || (before < HELD && after > LOST));
}

/* Whether the solution only takes back on the square where the opponent has just taken. */
static bool is_mere_recapture(const pt_puzzle *puzzle, const pt_pv *solution)
{
    return puzzle->move_count == 2 && pt_captured(&puzzle->before, puzzle->moves[0]) &&
           pt_move_to(puzzle->moves[0]) == pt_move_to(puzzle->moves[1]) && !mates_at_once(solution);
}

pt_status pt_find_puzzles(pt_position_tree *tree, pt_engine_pool *engines, pt_puzzle_visitor *visit,
                          void *context, pt_error *error)
{
    /* Deep searches replace the scores that is_candidate compares, so it is asked first for all. */
    size_t count = tree->count;
    for (size_t i = 0; i < count; i++)
        tree->nodes[i].is_wanted = tree->nodes[i].is_chosen = is_candidate(tree, i);
    pt_status status = pt_position_tree_search(tree, 0, count, 2, true, engines, error);

    /* If both players miss a tactic for several moves, it makes only one puzzle. */
    pt_move last_solution[2] = {PT_NO_MOVE, PT_NO_MOVE};
    for (size_t i = 0; i < count && status == PT_OK; i++) {
        const pt_position_node *node = &tree->nodes[i];
        only_move kind = node->is_chosen ? classify_best_move(node) : NO_ONLY_MOVE;
        if (kind == NO_ONLY_MOVE || node->lines[0].moves[0] == last_solution[node->pos.turn])
            continue;
        last_solution[node->pos.turn] = node->lines[0].moves[0];
        pt_puzzle puzzle = {.before = tree->nodes[node->parent].pos,
                            .ply = node->ply,
                            .wins = kind == ONLY_WIN,
                            .moves = {node->move}};
        status = follow_solution(tree, i, engines, &puzzle, error);
        if (status == PT_OK && !is_mere_recapture(&puzzle, &tree->nodes[i].lines[0]))
            visit(context, &puzzle);
    }
    return status;
}
