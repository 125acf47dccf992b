#include "chaturaji/writer.h"

#include "base/hash.h"

void pt_chaturaji_write_move(pt_buffer *out, const pt_chaturaji_position *pos,
                             pt_chaturaji_move move, bool ascii)
{
    const char *dash = ascii ? "-" : "–";
    if (pt_chaturaji_is_lost(move))
        pt_buffer_add_string(out, dash);
    else
        pt_buffer_printf(out, "%c%c%s%c%c", PT_CHATURAJI_SQUARE_ARG(move.from),
                         pos->board[move.to].kind ? "x" : dash, PT_CHATURAJI_SQUARE_ARG(move.to));
}

void pt_chaturaji_write_leaders(pt_buffer *out, const pt_chaturaji_position *pos)
{
    const char *separator = "";
    for (pt_army army = 0; army < PT_ARMIES; army++) {
        if (pt_chaturaji_leads(pos, army)) {
            pt_buffer_printf(out, "%s%s", separator, pt_army_names[army]);
            separator = " and ";
        }
    }
}

static void play_random_ply(pt_buffer *out, pt_chaturaji_position *pos, pt_random *random,
                            bool ascii)
{
    unsigned thrown = PT_CHATURAJI_ANY_THROW;
    while (pos->dice && !pt_chaturaji_can_throw(pos->dice, thrown))
        thrown = 1 + (unsigned)pt_random_below(random, PT_CHATURAJI_MAX_THROW);
    pt_chaturaji_moves list;
    pt_chaturaji_legal_moves(pos, thrown, &list);
    pt_chaturaji_move move = {0};
    if (list.count)
        move = list.moves[pt_random_below(random, list.count)];

    if (pt_chaturaji_starts_round(pos))
        pt_buffer_printf(out, "\n%ju.", (uintmax_t)pt_chaturaji_round(pos));
    if (pos->dice)
        pt_buffer_printf(out, " (%u)", thrown);
    pt_buffer_add_char(out, ' ');
    pt_chaturaji_write_move(out, pos, move, ascii);
    pt_chaturaji_play(pos, move);
}

static void write_scores(pt_buffer *out, const pt_chaturaji_position *pos)
{
    for (pt_army army = 0; army < PT_ARMIES; army++)
        pt_buffer_printf(out, "%s%u", army ? "-" : "", pos->scores[army]);
}

void pt_chaturaji_write_random(pt_buffer *out, const pt_chaturaji_random_game *game)
{
    pt_random random = {game->seed};
    pt_chaturaji_position pos = pt_chaturaji_start(game->dice);
    pt_buffer moves = {0};
    while (!pt_chaturaji_is_over(&pos) && pt_chaturaji_round(&pos) <= game->rounds)
        play_random_ply(&moves, &pos, &random, game->ascii);

    pt_buffer_printf(out, "[Event \"Random game, seed %ju\"]\n", (uintmax_t)game->seed);
    for (pt_army army = 0; army < PT_ARMIES; army++)
        pt_buffer_printf(out, "[%s \"?\"]\n", pt_army_names[army]);
    pt_buffer_add_string(out, "[Result \"");
    write_scores(out, &pos);
    pt_buffer_printf(out, "\"]\n[Variant \"chaturaji\"]\n[Dice \"%u\"]\n", game->dice);
    pt_buffer_add_text(out, pt_buffer_text(&moves));
    pt_buffer_add_char(out, '\n');
    write_scores(out, &pos);
    pt_buffer_add_string(out, "\n\n");
    out->failed |= moves.failed;
    pt_buffer_free(&moves);
}
