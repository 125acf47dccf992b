/* Any POSITION is refused, or gives a position whose FEN and moves read back. */
#include <stdlib.h>

#include "fuzz.h"

#include "format/lines/position_argument.h"
#include "notation/fen.h"
#include "notation/move_spec.h"
#include "notation/move_write.h"

static void moves_read_back(const pt_position *pos)
{
    pt_move_list list;
    pt_legal_moves(pos, &list);
    for (size_t i = 0; i < list.count; i++) {
        char text[PT_MOVE_SIZE];
        pt_position after = *pos;
        const pt_style style = {.notation = (pt_notation)(i % 3)};
        pt_text spelled =
            pt_text_between(text, pt_move_format_and_play(text, &after, list.moves[i], &style));
        pt_move move = PT_NO_MOVE;
        if (pt_move_parse(pos, &pt_english, spelled, &move) != PT_OK || move != list.moves[i])
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const pt_read_options options = {.variant = (pt_variant)(size % PT_VARIANTS)};
    pt_game game = {0};
    pt_error error;
    if (pt_position_parse((pt_text){(const char *)data, size}, &options, &game, &error) == PT_OK) {
        pt_position pos;
        pt_game_position(&game, game.plies, &pos);
        char text[PT_FEN_SIZE];
        pt_fen fen;
        if (pt_fen_parse(pt_text_between(text, pt_fen_format(text, &pos)), pos.variant, &fen,
                         NULL) != PT_OK ||
            !pt_position_equal(&fen.pos, &pos))
            abort();
        moves_read_back(&pos);
    }
    pt_game_free(&game);
    return 0;
}
