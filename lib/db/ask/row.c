#include "db/ask/row.h"

#include "format/table/json.h"
#include "notation/fen.h"

/* White's percentage of the finished games, and the mover's mean rating. Either may be missing. */
static pt_cell score_of(const pt_move_totals *totals)
{
    double finished = (double)totals->white + (double)totals->draws + (double)totals->black;
    double points = (double)totals->white + (double)totals->draws / 2;
    return finished > 0 ? pt_cell_fixed(100 * points / finished, 1) : pt_cell_missing();
}

pt_cell pt_totals_rating(const pt_move_totals *totals)
{
    return totals->rated ? pt_cell_count((totals->rating_sum + totals->rated / 2) / totals->rated)
                         : pt_cell_missing();
}

void pt_move_row_fill(pt_move_row *row, const pt_position *pos, const pt_move_totals *move,
                      const pt_style *style)
{
    static const pt_style english = {0};
    pt_position after = *pos;
    char *san_end = pt_spell_and_play(row->san, &after, move->move, style ? style : &english);
    char *uci_end = pt_spell_uci(row->uci, move->move, pos->variant);
    const pt_cell cells[PT_MOVE_COLUMNS] = {
        pt_cell_text(pt_text_between(row->san, san_end)),
        pt_cell_text(pt_text_between(row->uci, uci_end)),
        pt_cell_count(move->games),
        pt_cell_count(move->white),
        pt_cell_count(move->draws),
        pt_cell_count(move->black),
        score_of(move),
        pt_totals_rating(move),
        pt_cell_nonzero(move->last_year),
    };
    memcpy(row->cells, cells, sizeof cells);
}

void pt_add_totals(pt_buffer *out, const pt_move_totals *totals)
{
    pt_buffer_add_unsigned(out, totals->games);
    pt_buffer_add_string(out, totals->games == 1 ? " game" : " games");
    pt_cell score = score_of(totals);
    if (score.kind == PT_CELL_MISSING)
        return;
    pt_buffer_printf(out, ", +%ju =%ju -%ju, ", (uintmax_t)totals->white, (uintmax_t)totals->draws,
                     (uintmax_t)totals->black);
    pt_cell_spell(out, &score);
    pt_buffer_add_char(out, '%');
}

void pt_add_answer_json(pt_buffer *out, const pt_position *pos, const pt_position_totals *totals,
                        const pt_style *style)
{
    static const char *const names[PT_MOVE_COLUMNS] = {PT_MOVE_COLUMN_NAMES};
    char epd[PT_FEN_ROOM];
    pt_json json = {.out = out};
    pt_json_begin_object(&json, NULL);
    pt_json_add(&json, "epd", pt_cell_text(pt_text_between(epd, pt_spell_epd(epd, pos))));
    pt_json_add(&json, "games", pt_cell_count(totals->all.games));
    pt_json_add(&json, "white", pt_cell_count(totals->all.white));
    pt_json_add(&json, "draws", pt_cell_count(totals->all.draws));
    pt_json_add(&json, "black", pt_cell_count(totals->all.black));
    pt_json_begin_array(&json, "moves");
    for (size_t i = 0; i < totals->count; i++) {
        pt_move_row row;
        pt_move_row_fill(&row, pos, &totals->moves[i], style);
        pt_json_begin_object(&json, NULL);
        for (size_t column = 0; column < PT_MOVE_COLUMNS; column++)
            pt_json_add(&json, names[column], row.cells[column]);
        pt_json_end_object(&json);
    }
    pt_json_end_array(&json);
    pt_json_end_object(&json);
    pt_json_end_line(&json);
}
