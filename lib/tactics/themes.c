#include "tactics/themes.h"

#include "tactics/in_games.h"
#include "tactics/mates.h"
#include "tactics/patterns.h"

/* The solver's moves from which a test looks at a puzzle. */
typedef enum tested_moves {
    EACH,
    FIRST,
    LAST,
    NOT_LAST /* so the test may read the reply and the next move too */
} tested_moves;

static const struct {
    const char *name;
    tested_moves moves;
    pt_theme_test *in_puzzle, *in_game;
} themes[] = {
#define THEME(constant, name, moves, in_puzzle, in_game, help) {name, moves, in_puzzle, in_game},
#include "tactics/theme_list.h"
#undef THEME
};

static pt_tactic tactic_at(pt_theme theme, const pt_played_line *line, size_t index)
{
    return (pt_tactic){line->positions + index, line->moves + index, index,
                       line->plies - index,     line->result,        theme};
}

static bool puzzle_has(pt_theme theme, const pt_played_line *puzzle, size_t first)
{
    tested_moves moves = themes[theme].moves;
    size_t last = puzzle->plies - 1;
    size_t end = moves == FIRST ? first + 1 : moves == NOT_LAST ? last : last + 1;
    for (size_t i = moves == LAST ? last : first; i < end; i += 2) {
        pt_tactic tactic = tactic_at(theme, puzzle, i);
        if (themes[theme].in_puzzle(&tactic))
            return true;
    }
    return false;
}

void pt_add_themes(pt_buffer *out, const pt_played_line *puzzle, size_t first)
{
    /* The solution ends with a move of the solver, or before a null move. */
    pt_played_line line = *puzzle;
    for (line.plies = 0; line.plies < puzzle->plies && line.moves[line.plies] != PT_NULL_MOVE;)
        line.plies++;
    if (line.plies <= first || !pt_is_chess(line.positions->variant))
        return;
    line.plies -= (line.plies - first + 1) % 2;
    const char *separator = "";
    for (pt_theme theme = 0; theme < PT_THEMES; theme++) {
        if (puzzle_has(theme, &line, first)) {
            pt_buffer_add_string(out, separator);
            pt_buffer_add_string(out, themes[theme].name);
            separator = " ";
        }
    }
}

pt_bitboard pt_theme_begins(pt_theme theme, const pt_played_line *game, size_t index)
{
    if (!pt_is_chess(game->positions->variant) || game->moves[index] == PT_NULL_MOVE)
        return 0;
    pt_tactic tactic = tactic_at(theme, game, index);
    return themes[theme].in_game(&tactic);
}
