#include "tactics/outcome.h"

enum {
    HORIZON = 12, /* plies before and after the first move */
    MATE_LEAD = 1000
};

static bool is_forcing(const pt_tactic *t, int ply)
{
    return ply < (int)t->count && (pt_victim(t, ply) || pt_move_promotion(t->moves[ply]) ||
                                   pt_gives_check(t, ply) || pt_checkers(pt_before(t, ply)));
}

int pt_lead_at_start(const pt_tactic *t)
{
    int ply = PT_PREVIOUS;
    while (-ply <= (int)PT_MIN(t->earlier, (size_t)HORIZON) && is_forcing(t, ply))
        ply--;
    return PT_MAX(pt_lead_after(t, ply), pt_lead_after(t, PT_PREVIOUS));
}

/* The solver's lead after the best capture in POS, if any wins material. */
static int settled_lead(const pt_position *pos, pt_color solver)
{
    int gain = pt_checkers(pos) && pt_is_mated(pos)
                   ? -MATE_LEAD
                   : PT_MAX(0, pt_best_capture(pos, PT_ALL_SQUARES, PT_ALL_SQUARES));
    return pt_lead(pos, solver) + (pos->turn == solver ? gain : -gain);
}

int pt_lead_at_end(const pt_tactic *t, int ply)
{
    /* One quiet move does not end it, since that may be the answer to a threat. */
    int end = (int)PT_MIN(t->count, (size_t)HORIZON);
    for (ply++; ply + 1 < end || (ply < end && is_forcing(t, ply)); ply++)
        if (!is_forcing(t, ply) && !is_forcing(t, ply + 1))
            return pt_lead(pt_before(t, ply), pt_solver(t));
    return settled_lead(pt_before(t, end), pt_solver(t));
}

bool pt_pays_off(const pt_tactic *t, int ply)
{
    return pt_lead_at_end(t, ply) > pt_lead_at_start(t);
}

/* The solver's lead after the best capture that a reply allows, and the squares of the pattern if
 * the capture fits it. */
typedef struct best_line {
    int lead;
    pt_bitboard found;
} best_line;

static best_line best_capture_after(const pt_tactic *t, pt_move reply, pt_theme_test *pattern)
{
    pt_position pos[4] = {t->pos[0], t->pos[1], t->pos[1]};
    pt_move moves[3] = {t->moves[PT_FIRST], reply};
    const pt_tactic line = {.pos = pos, .moves = moves, .count = PT_COUNT(moves)};
    pt_play(&pos[PT_SECOND], reply);
    pt_move_list captures;
    pt_legal_moves_between(&pos[PT_SECOND], PT_ALL_SQUARES, pos[PT_SECOND].by_color[pos[1].turn],
                           &captures);
    best_line best = {0};
    for (size_t i = 0; i < captures.count; i++) {
        int gain = pt_exchange_value(&pos[PT_SECOND], captures.moves[i]);
        if (gain <= 0 || gain < best.lead || (gain == best.lead && best.found))
            continue;
        moves[PT_SECOND] = captures.moves[i];
        pos[PT_SECOND + 1] = pos[PT_SECOND];
        pt_play(&pos[PT_SECOND + 1], moves[PT_SECOND]);
        best = (best_line){gain, pattern(&line)};
    }
    best.lead += pt_lead_after(&line, PT_REPLY);
    return best;
}

/* Plays on where the game has ended, with the reply that loses least. */
static pt_bitboard would_win(const pt_tactic *t, pt_theme_test *pattern)
{
    if (!pt_solver_won(t) && t->result != PT_UNFINISHED)
        return 0;
    pt_move_list replies;
    replies.count = 0;
    if (t->count > PT_REPLY)
        replies.moves[replies.count++] = t->moves[PT_REPLY];
    else
        pt_legal_moves(pt_after(t, PT_FIRST), &replies);
    int start = pt_lead_at_start(t);
    best_line defence = {MATE_LEAD, 0};
    for (size_t i = 0; i < replies.count && defence.lead > start; i++) {
        best_line line = best_capture_after(t, replies.moves[i], pattern);
        if (line.lead < defence.lead || (line.lead == defence.lead && line.found))
            defence = line;
    }
    return defence.lead > start ? defence.found : 0;
}

pt_bitboard pt_winning_combination(const pt_tactic *t, pt_theme_test *pattern)
{
    if (t->count > PT_REPLY && t->moves[PT_REPLY] == PT_NULL_MOVE)
        return 0;
    if (t->count <= PT_SECOND)
        return would_win(t, pattern);
    pt_bitboard found = t->moves[PT_SECOND] == PT_NULL_MOVE ? 0 : pattern(t);
    if (!found || !pt_pays_off(t, PT_SECOND))
        return 0;
    /* If the three plies are an even exchange, what is won later has another cause. */
    int lead = pt_lead_after(t, PT_REPLY) +
               pt_exchange_value(pt_before(t, PT_SECOND), t->moves[PT_SECOND]);
    bool is_even = lead == pt_lead_at_start(t) && pt_victim(t, PT_SECOND);
    return is_even && !pt_gives_check(t, PT_SECOND) ? 0 : found;
}
