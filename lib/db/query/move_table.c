#include "db/query/move_table.h"

#include "format/table/json.h"
#include "notation/fen.h"

const char *const *pt_move_column_names(bool has_player)
{
    static const char *const plain[] = {"san",   "uci",   "games", "white",    "draws",
                                        "black", "score", "elo",   "last_year"};
    static const char *const with_side[] = {"san",       "uci",       "games",      "white",
                                            "draws",     "black",     "side_score", "elo",
                                            "last_year", "side_wins", "side_losses"};
    return has_player ? with_side : plain;
}

static pt_side_totals view_of_white(const pt_move_totals *totals)
{
    return (pt_side_totals){.finished = totals->white + totals->draws + totals->black,
                            .half_points = 2 * totals->white + totals->draws,
                            .wins = totals->white,
                            .losses = totals->black};
}

static pt_cell score_of(pt_side_totals side)
{
    if (side.finished == 0)
        return pt_cell_missing();
    return pt_cell_fixed(50 * (double)side.half_points / (double)side.finished, 1);
}

pt_cell pt_totals_rating(const pt_move_totals *totals)
{
    return totals->rated ? pt_cell_count((totals->rating_sum + totals->rated / 2) / totals->rated)
                         : pt_cell_missing();
}

pt_cell pt_move_cell(char to[PT_MOVE_SIZE], pt_position pos, pt_move move, const pt_style *style)
{
    if (move == PT_NO_MOVE)
        return pt_cell_missing();
    return pt_cell_text(pt_text_between(to, pt_move_format_and_play(to, &pos, move, style)));
}

void pt_move_row_fill(pt_move_row *row, const pt_position *pos, const pt_move_totals *move,
                      const pt_side_totals *side, const pt_style *style)
{
    pt_side_totals view = side ? *side : view_of_white(move);
    const pt_cell cells[PT_COUNT(row->cells)] = {
        pt_move_cell(row->san, *pos, move->move, style),
        pt_cell_text(pt_text_between(row->uci, pt_uci_format(row->uci, move->move, pos->variant))),
        pt_cell_count(move->games),
        pt_cell_count(move->white),
        pt_cell_count(move->draws),
        pt_cell_count(move->black),
        score_of(view),
        pt_totals_rating(move),
        pt_cell_nonzero(move->last_year),
        pt_cell_count(view.wins),
        pt_cell_count(view.losses),
    };
    memcpy(row->cells, cells, sizeof cells);
}

void pt_add_totals(pt_buffer *out, const pt_move_totals *totals, const pt_side_totals *side)
{
    pt_buffer_add_unsigned(out, totals->games);
    pt_buffer_add_string(out, totals->games == 1 ? " game" : " games");
    pt_side_totals view = side ? *side : view_of_white(totals);
    pt_cell score = score_of(view);
    if (score.kind == PT_CELL_MISSING)
        return;
    pt_buffer_printf(out, ", +%ju =%ju -%ju, ", (uintmax_t)view.wins,
                     (uintmax_t)(view.finished - view.wins - view.losses), (uintmax_t)view.losses);
    pt_cell_format(out, &score);
    pt_buffer_add_string(out, side ? "% for the player" : "%");
}

void pt_add_answer_json(pt_buffer *out, const pt_position *pos, const pt_position_totals *totals,
                        bool has_player, const pt_style *style)
{
    const char *const *names = pt_move_column_names(has_player);
    size_t columns = PT_MOVE_COLUMNS + (has_player ? PT_SIDE_COLUMNS : 0);
    char epd[PT_FEN_SIZE];
    pt_json json = {.out = out};
    pt_json_begin_object(&json, NULL);
    pt_json_add(&json, "epd", pt_cell_text(pt_text_between(epd, pt_epd_format(epd, pos))));
    pt_json_add(&json, "games", pt_cell_count(totals->all.games));
    pt_json_add(&json, "white", pt_cell_count(totals->all.white));
    pt_json_add(&json, "draws", pt_cell_count(totals->all.draws));
    pt_json_add(&json, "black", pt_cell_count(totals->all.black));
    pt_json_begin_array(&json, "moves");
    for (size_t i = 0; i < totals->count; i++) {
        pt_move_row row;
        pt_side_totals side = pt_position_totals_side(totals, totals->moves[i].move);
        pt_move_row_fill(&row, pos, &totals->moves[i], has_player ? &side : NULL, style);
        pt_json_begin_object(&json, NULL);
        for (size_t column = 0; column < columns; column++)
            pt_json_add(&json, names[column], row.cells[column]);
        pt_json_end_object(&json);
    }
    pt_json_end_array(&json);
    pt_json_end_object(&json);
    pt_json_end_line(&json);
}
