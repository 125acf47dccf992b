#include "game/move_quality.h"

/* Greater advantages than this, and mates, count as this many centipawns. */
#define CEILING 1000.0

/* Unlike fmin and fmax, this keeps a NAN. */
static double clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

static double for_side(pt_color side, double centipawns)
{
    return side == PT_WHITE ? centipawns : -centipawns;
}

static double capped(double centipawns)
{
    return clamp(centipawns, -CEILING, CEILING);
}

static double uncapped_win_chance(double centipawns)
{
    return 100 / (1 + exp(-0.00368208 * centipawns));
}

double pt_centipawns_of(const pt_move_data *data, pt_color mover)
{
    if (isnan(data->mate))
        return round(100 * data->eval);
    return data->mate == 0 ? for_side(mover, INFINITY) : copysign(INFINITY, data->mate);
}

double pt_win_chance(double centipawns)
{
    return uncapped_win_chance(capped(centipawns));
}

/* Missing a mate matters less for a player who keeps a great ADVANTAGE, and so does allowing one
 * for a player whose opponent already had it. */
static pt_judgement judge_mate(double advantage)
{
    return advantage > 999 ? PT_INACCURACY : advantage > 700 ? PT_MISTAKE : PT_BLUNDER;
}

pt_judgement pt_judge_move(double before, double after, pt_color mover)
{
    before = for_side(mover, before);
    after = for_side(mover, after);
    if (!isless(after, before))
        return PT_NO_JUDGEMENT;
    if (isinf(before))
        return judge_mate(after);
    if (isinf(after))
        return judge_mate(-before);
    double drop = uncapped_win_chance(before) - uncapped_win_chance(after);
    return drop >= 15   ? PT_BLUNDER
           : drop >= 10 ? PT_MISTAKE
           : drop >= 5  ? PT_INACCURACY
                        : PT_NO_JUDGEMENT;
}

double pt_centipawn_loss(double before, double after, pt_color mover)
{
    return clamp(capped(for_side(mover, before)) - capped(for_side(mover, after)), 0, INFINITY);
}

double pt_move_accuracy(double before, double after, pt_color mover)
{
    const double allowance = 1; /* for the errors of the engine itself */
    double drop = pt_win_chance(for_side(mover, before)) - pt_win_chance(for_side(mover, after));
    double curve = 103.1668100711649 * exp(-0.04354415386753951 * drop) - 3.166924740191411;
    return clamp(curve + allowance, 0, 100);
}

/* The standard deviation of the win chances of those of COUNT evaluations that are known. */
static double volatility(const double *centipawns, size_t count)
{
    double known = 0;
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        double chance = pt_win_chance(centipawns[i]);
        if (isnan(chance))
            continue;
        known++;
        sum += chance;
        squares += chance * chance;
    }
    return sqrt(fmax(squares / known - (sum / known) * (sum / known), 0));
}

/* It is halfway between two means of the moves' accuracies. One gives more weight to the moves in
 * sharp play. The other is the harmonic mean, which one very bad move lowers much. */
double pt_game_accuracy(const double *centipawns, size_t plies, pt_color first_mover,
                        pt_color player)
{
    size_t window = PT_MAX(PT_MIN(plies / 10, 8), 2);
    double moves = 0;
    double weights = 0;
    double weighted = 0;
    double reciprocals = 0;
    for (size_t ply = player == first_mover ? 1 : 2; ply <= plies; ply += 2) {
        double accuracy = pt_move_accuracy(centipawns[ply - 1], centipawns[ply], player);
        if (isnan(accuracy))
            continue;
        size_t window_start = PT_MAX(ply + 1, window) - window;
        double weight = clamp(volatility(centipawns + window_start, window), 0.5, 12);
        moves++;
        weights += weight;
        weighted += weight * accuracy;
        reciprocals += 1 / fmax(accuracy, 1);
    }
    return moves > 0 ? (weighted / weights + moves / reciprocals) / 2 : NAN;
}

double pt_mean_centipawn_loss(const double *centipawns, size_t plies, pt_color first_mover,
                              pt_color player)
{
    double moves = 0;
    double sum = 0;
    for (size_t ply = player == first_mover ? 1 : 2; ply <= plies; ply += 2) {
        double loss = pt_centipawn_loss(centipawns[ply - 1], centipawns[ply], player);
        if (isnan(loss))
            continue;
        moves++;
        sum += loss;
    }
    return moves > 0 ? sum / moves : NAN;
}
