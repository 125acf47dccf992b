#include "select/sequence.h"

#include "select/square_sets.h"

/* What is known about a split at a ply. */
enum {
    SPLIT_UNKNOWN,
    SPLIT_FIRST_MATCHES,
    SPLIT_SECOND_MATCHES,
    SPLIT_FAILS
};

/* A split whose outcome is still open. */
typedef struct pt_choice {
    size_t state, ply;
    bool tries_second;
} choice;

typedef struct sequence_run {
    pt_evaluator *eval;
    const pt_node *node;
    size_t state, ply;
    size_t first_choice; /* in eval->choices; earlier ones belong to an enclosing sequence */
    uint8_t *outcomes;   /* for each ply and state; NULL until a split is reached */
} sequence_run;

static uint8_t *outcome_at(const sequence_run *run, size_t state, size_t ply)
{
    return &run->outcomes[ply * run->node->sequence->count + state];
}

static void jump_by(sequence_run *run, int distance)
{
    run->state = (size_t)((ptrdiff_t)run->state + distance);
}

static bool take_ply(sequence_run *run, const pt_sequence_state *state)
{
    pt_evaluator *eval = run->eval;
    if (run->ply > eval->line->game->plies)
        return false;
    eval->ply = run->ply++;
    run->state++;
    if (state->op != PT_SEQUENCE_TEST)
        return state->op == PT_SEQUENCE_ANY || pt_move_pattern_matches(state->move, eval);
    pt_cell value = pt_eval_argument(eval, state->node);
    return pt_cell_is_true(&value);
}

/* Returns what is known about the current split. If that is nothing, goes on to its first
 * branch. */
static uint8_t enter_split(sequence_run *run, const pt_sequence_state *state)
{
    pt_evaluator *eval = run->eval;
    if (!run->outcomes)
        run->outcomes = pt_eval_table(
            eval, run->node, (eval->line->game->plies + 2) * run->node->sequence->count, NULL);
    if (!run->outcomes ||
        !PT_RESERVE(eval->choices, eval->choice_capacity, eval->choice_count + 1)) {
        eval->failed = true;
        return SPLIT_FAILS;
    }
    uint8_t known = *outcome_at(run, run->state, run->ply);
    if (known == SPLIT_UNKNOWN) {
        eval->choices[eval->choice_count++] = (choice){run->state, run->ply, false};
        jump_by(run, state->first);
    }
    return known;
}

/* Goes to the latest branch that has not been tried. Returns false if there is none. */
static bool backtrack(sequence_run *run)
{
    for (pt_evaluator *eval = run->eval; eval->choice_count > run->first_choice;
         eval->choice_count--) {
        choice *open = &eval->choices[eval->choice_count - 1];
        if (!open->tries_second) {
            open->tries_second = true;
            run->state = open->state;
            run->ply = open->ply;
            jump_by(run, run->node->sequence->states[open->state].second);
            return true;
        }
        *outcome_at(run, open->state, open->ply) = SPLIT_FAILS;
    }
    return false;
}

static bool run_sequence(sequence_run *run)
{
    const pt_sequence *sequence = run->node->sequence;
    while (run->state < sequence->count) {
        const pt_sequence_state *state = &sequence->states[run->state];
        bool fails = false;
        if (state->op == PT_SEQUENCE_JUMP) {
            jump_by(run, state->first);
        } else if (state->op == PT_SEQUENCE_SPLIT) {
            uint8_t known = enter_split(run, state);
            fails = known == SPLIT_FAILS;
            if (!fails && known != SPLIT_UNKNOWN)
                break;
        } else {
            fails = !take_ply(run, state);
        }
        if (fails && !backtrack(run))
            return false;
    }
    while (run->eval->choice_count > run->first_choice) {
        const choice *open = &run->eval->choices[--run->eval->choice_count];
        *outcome_at(run, open->state, open->ply) =
            open->tries_second ? SPLIT_SECOND_MATCHES : SPLIT_FIRST_MATCHES;
    }
    return true;
}

/* Follows the match that RUN has found from ply START, and draws its first moves. More of them
 * would hide the board. */
static void draw_sequence(sequence_run *run, size_t start, pt_drawing *drawing)
{
    enum {
        MAX_DRAWN_PLIES = 12
    };
    const pt_sequence *sequence = run->node->sequence;
    run->ply = start;
    for (run->state = 0; run->state < sequence->count && run->ply < start + MAX_DRAWN_PLIES;) {
        const pt_sequence_state *state = &sequence->states[run->state];
        if (state->op == PT_SEQUENCE_JUMP || state->op == PT_SEQUENCE_SPLIT) {
            bool is_second = state->op == PT_SEQUENCE_SPLIT &&
                             *outcome_at(run, run->state, run->ply) == SPLIT_SECOND_MATCHES;
            jump_by(run, is_second ? state->second : state->first);
            continue;
        }
        run->eval->ply = run->ply;
        pt_move move = pt_eval_real_move(run->eval);
        if (move != PT_NO_MOVE && state->op != PT_SEQUENCE_ANY)
            pt_draw_arrows(drawing, (run->ply - start) % 2 ? PT_YELLOW : PT_GREEN,
                           pt_move_from(move), pt_bit(pt_landing_square(move)));
        run->state++;
        run->ply++;
    }
}

pt_cell pt_sequence_begins(pt_evaluator *eval, const pt_node *node, const pt_cell *values)
{
    (void)values;
    size_t start = eval->ply;
    pt_drawing *drawing = eval->drawing;
    eval->drawing = NULL;
    sequence_run run = {eval, node, 0, start, eval->choice_count, NULL};
    bool matches = run_sequence(&run);
    if (matches && drawing)
        draw_sequence(&run, start, drawing);
    eval->drawing = drawing;
    eval->ply = start;
    return pt_cell_boolean(matches);
}
