/* Writes games as lines of UCI, FEN or EPD. */
#include "format/lines/epd_uci.h"
#include "game/setup_tags.h"
#include "notation/fen.h"
#include "notation/move_write.h"

void pt_uci_line_write(pt_buffer *out, const pt_game *game)
{
    if (pt_game_has_setup(game)) {
        pt_buffer_add_string(out, "fen ");
        pt_add_fen(out, &game->start);
        pt_buffer_add_string(out, game->plies ? " moves " : " moves");
    }
    char *to = pt_buffer_reserve(out, 6 * game->plies + 1);
    if (!to)
        return;
    for (size_t i = 0; i < game->plies; i++) {
        to = pt_uci_format(to, game->moves[i], game->start.variant);
        *to++ = ' ';
    }
    to -= game->plies > 0;
    *to++ = '\n';
    pt_buffer_commit(out, to);
}

void pt_fen_lines_write(pt_buffer *out, const pt_game *game, size_t first, size_t last, bool epd)
{
    last = PT_MIN(last, game->plies);
    pt_text operations = epd && first == 0 ? pt_game_tag(game, PT_OPERATIONS_TAG) : PT_TEXT("");
    if (operations.size) {
        pt_add_epd(out, &game->start);
        pt_buffer_add_char(out, ' ');
        pt_buffer_add_text(out, operations);
        pt_buffer_add_char(out, '\n');
        first++;
    }
    char *to = first <= last ? pt_buffer_reserve(out, (last - first + 1) * PT_FEN_SIZE) : NULL;
    if (!to)
        return;
    pt_position pos;
    pt_game_position(game, first, &pos);
    const pt_move *moves = first < last ? &game->moves[first] : NULL;
    pt_buffer_commit(out, pt_fen_lines_format(to, &pos, moves, last - first, !epd));
}
