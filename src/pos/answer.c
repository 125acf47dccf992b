/* Formats the answers of partie-pos: diagrams, move lists, status, perft counts, JSON and
 * fields. */
#include <stdio.h>

#include "format/pictures/diagram.h"
#include "format/table/json.h"
#include "game/result.h"
#include "notation/fen.h"
#include "notation/language.h"
#include "notation/piece_list.h"
#include "notation/squares.h"
#include "pos/pos.h"
#include "rules/zobrist.h"

typedef struct position_info {
    const pos_question *asked;
    pt_position pos;
    pt_diagram diagram;
    pt_verdict verdict;
    const char *status;
    pt_move_list moves; /* the legal moves, or those that --touch allows */
} position_info;

static pt_status list_moves(position_info *info, pt_error *error)
{
    pt_square touched = info->asked->touched;
    char name[2];
    pt_square_format(name, touched & 63);
    if (touched == PT_NO_SQUARE)
        pt_legal_moves(&info->pos, &info->moves);
    else if (pt_role_at(&info->pos, touched))
        pt_touch_moves(&info->pos, touched, info->asked->rules, &info->moves);
    else
        return pt_fail(error, PT_ERR_USAGE, "--touch: there is no piece on %.2s", name);
    if (touched != PT_NO_SQUARE && !info->moves.count && !info->asked->one_line)
        cli_note("touching the %s on %.2s does not restrict the next move",
                 pt_role_name(pt_role_at(&info->pos, touched)), name);
    pt_sort_moves(&info->moves);
    return PT_OK;
}

static uint64_t perft_after(const position_info *info, pt_move move)
{
    pt_position next = info->pos;
    pt_play(&next, move);
    return pt_perft(&next, (unsigned)info->asked->depth - 1);
}

static void add_moves(pt_buffer *out, const position_info *info)
{
    for (size_t i = 0; i < info->moves.count; i++) {
        if (i)
            pt_buffer_add_char(out, info->asked->one_line ? ' ' : '\n');
        pt_add_move(out, &info->pos, info->moves.moves[i], &info->asked->style);
    }
    if (info->moves.count || info->asked->one_line)
        pt_buffer_add_char(out, '\n');
}

static void add_perft_divide(pt_buffer *out, const position_info *info)
{
    uint64_t total = 0;
    for (size_t i = 0; i < info->moves.count; i++) {
        uint64_t count = perft_after(info, info->moves.moves[i]);
        total += count;
        pt_add_move(out, &info->pos, info->moves.moves[i], &info->asked->style);
        pt_buffer_printf(out, " %ju\n", (uintmax_t)count);
    }
    pt_buffer_printf(out, "\n%ju\n", (uintmax_t)total);
}

static void add_board(pt_buffer *out, const position_info *info)
{
    pt_diagram_text(out, &info->diagram, info->asked->color);
    pt_buffer_add_char(out, '\n');
    pt_add_fen(out, &info->pos);
    pt_buffer_printf(out, "\n%s to move", pt_color_name(info->pos.turn));
    if (info->verdict.ending != PT_ONGOING || pt_checkers(&info->pos))
        pt_buffer_printf(out, ": %s", info->status);
    if (info->verdict.result != PT_UNFINISHED)
        pt_buffer_printf(out, ", %s", pt_result_text(info->verdict.result));
    pt_buffer_add_char(out, '\n');
}

/* With --divide, returns the sum of the perft counts of the moves. */
static uint64_t add_json_moves(pt_json *json, const position_info *info)
{
    uint64_t total = 0;
    pt_json_begin_array(json, "moves");
    for (size_t i = 0; i < info->moves.count; i++) {
        pt_move move = info->moves.moves[i];
        pt_position next = info->pos;
        char text[PT_MOVE_SIZE];
        pt_json_begin_object(json, NULL);
        const char *end = pt_move_format_and_play(text, &next, move, &info->asked->style);
        pt_json_add(json, "san", pt_cell_text(pt_text_between(text, end)));
        end = pt_uci_format(text, move, next.variant);
        pt_json_add(json, "uci", pt_cell_text(pt_text_between(text, end)));
        if (info->asked->divide) {
            uint64_t count = perft_after(info, move);
            total += count;
            pt_json_add(json, "perft", pt_cell_count(count));
        }
        pt_json_end_object(json);
    }
    pt_json_end_array(json);
    return total;
}

static void add_json(pt_buffer *out, const position_info *info)
{
    const pt_position *pos = &info->pos;
    char text[PT_FEN_SIZE];
    pt_json json = {.out = out};
    pt_json_begin_object(&json, NULL);
    pt_json_add(&json, "fen", pt_cell_text(pt_text_between(text, pt_fen_format(text, pos))));
    pt_json_add(&json, "epd", pt_cell_text(pt_text_between(text, pt_epd_format(text, pos))));
    snprintf(text, sizeof text, "%016jx", (uintmax_t)pt_polyglot_key(pos));
    pt_json_add(&json, "key", pt_cell_string(pt_variants[pos->variant].has_books ? text : NULL));
    pt_json_add(&json, "variant", pt_cell_string(pt_variant_name(pos->variant)));
    pt_json_add(&json, "turn", pt_cell_string(pt_color_words[pos->turn]));
    pt_json_add(&json, "check", pt_cell_boolean(pt_checkers(pos)));
    pt_json_add(&json, "status", pt_cell_string(info->status));
    pt_json_add(&json, "result", pt_cell_string(pt_result_text(info->verdict.result)));
    uint64_t total = add_json_moves(&json, info);
    if (info->asked->perft && !info->asked->divide)
        total = pt_perft(pos, (unsigned)info->asked->depth);
    if (info->asked->perft)
        pt_json_add(&json, "perft", pt_cell_count(total));
    pt_json_end_object(&json);
    pt_json_end_line(&json);
}

static void add_position(pt_buffer *out, const position_info *info)
{
    pos_format format = info->asked->format;
    if (format == POS_FEN || format == POS_EPD) {
        (format == POS_FEN ? pt_add_fen : pt_add_epd)(out, &info->pos);
        pt_buffer_add_char(out, '\n');
    } else if (format == POS_PIECES) {
        pt_add_piece_list(out, &info->pos, info->asked->style.language);
    } else if (format == POS_SVG) {
        pt_diagram_svg(out, &info->diagram);
    } else {
        add_board(out, info);
    }
}

static pt_status add_fields(const pos_question *question, const pt_game *game, pt_buffer *out,
                            pt_error *error)
{
    const pt_columns *fields = &question->fields;
    pt_evaluator evaluator = {0};
    pt_buffer row = {0};
    pt_table *table = NULL;
    pt_status status = pt_table_new(question->table, fields->names, fields->count, &table, error);
    if (status == PT_OK && !pt_evaluator_start(&evaluator, game, NULL))
        status = pt_fail_memory(error);
    if (status == PT_OK) {
        pt_evaluator_seek(&evaluator, game->plies);
        pt_table_row(table, pt_columns_cells(fields, &evaluator), &row);
        status = row.failed ? pt_fail_memory(error) : pt_evaluator_status(&evaluator, error);
    }
    if (status == PT_OK) {
        pt_table_put(table, pt_buffer_text(&row), out);
        pt_table_end(table, out);
    }
    pt_table_free(table);
    pt_buffer_free(&row);
    pt_evaluator_free(&evaluator);
    return status;
}

pt_status pos_answer(const pos_question *question, const pt_game *game, pt_buffer *out,
                     pt_error *error)
{
    if (question->fields.count)
        return add_fields(question, game, out, error);
    position_info info = {.asked = question};
    pt_game_position(game, game->plies, &info.pos);
    info.diagram = (pt_diagram){&info.pos, game->plies ? game->moves[game->plies - 1] : PT_NO_MOVE,
                                question->flip};
    pt_history history = {0};
    pt_status status = pt_last_verdict(game, question->rules, &history, &info.verdict);
    pt_history_free(&history);
    status = status == PT_OK ? list_moves(&info, error) : pt_fail_memory(error);
    if (status != PT_OK)
        return status;
    info.status = pt_status_word(&info.pos, info.verdict.ending);

    if (question->format == POS_JSON)
        add_json(out, &info);
    else if (question->divide)
        add_perft_divide(out, &info);
    else if (question->perft)
        pt_buffer_printf(out, "%ju\n", (uintmax_t)pt_perft(&info.pos, (unsigned)question->depth));
    else if (question->status)
        pt_buffer_printf(out, "%s\n", info.status);
    else if (question->moves)
        add_moves(out, &info);
    else
        add_position(out, &info);
    return PT_OK;
}
