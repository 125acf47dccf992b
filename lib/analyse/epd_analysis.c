#include "analyse/epd_analysis.h"

#include "notation/fen.h"
#include "notation/move_spec.h"
#include "notation/move_write.h"

enum {
    EPD_MATE = 32767 /* a mate in N plies has the score EPD_MATE - N */
};

/* Takes the next operation, without its semicolon. A semicolon between quotes does not end it. */
static bool take_operation(pt_text *rest, pt_text *operation)
{
    size_t size = 0;
    for (bool in_quotes = false; size < rest->size && (in_quotes || rest->data[size] != ';');
         size++)
        in_quotes ^= rest->data[size] == '"';
    *operation = pt_text_trim((pt_text){rest->data, size});
    bool has_any = rest->size > 0;
    *rest = pt_text_after(*rest, PT_MIN(size + 1, rest->size));
    return has_any;
}

/* Sets *IS_LISTED to whether MOVE is among MOVES. Returns false if they are not all legal. Suites
 * separate moves by spaces or commas, and add signs such as "!". */
static bool find_listed_move(const pt_position *pos, pt_text moves, pt_move move, bool *is_listed)
{
    size_t count = 0;
    while (moves.size) {
        pt_move_spec spec;
        pt_move listed = PT_NO_MOVE;
        if (!pt_is_alphanumeric(moves.data[0])) {
            moves = pt_text_after(moves, 1);
            continue;
        }
        if (!pt_move_spec_take(&pt_english, &moves, &spec) ||
            pt_move_spec_resolve(pos, &spec, &listed) != PT_OK)
            return false;
        *is_listed |= listed == move;
        count++;
    }
    return count > 0;
}

static pt_test_result score_test(const pt_position_node *node, pt_text operations)
{
    pt_test_result result = PT_NO_TEST;
    for (pt_text operation; node->line_count && take_operation(&operations, &operation);) {
        pt_text code = pt_text_word(&operation);
        bool is_best = pt_text_is(code, "bm");
        bool is_listed = false;
        if (!is_best && !pt_text_is(code, "am"))
            continue;
        if (!find_listed_move(&node->pos, operation, node->lines[0].moves[0], &is_listed))
            return PT_TEST_INVALID;
        if (result != PT_TEST_FAILED)
            result = is_listed == is_best ? PT_TEST_SOLVED : PT_TEST_FAILED;
    }
    return result;
}

static void add_kept_operations(pt_buffer *out, const pt_position_node *node, pt_text operations)
{
    bool has_counters = false;
    for (pt_text operation; take_operation(&operations, &operation);) {
        pt_text rest = operation;
        pt_text code = pt_text_word(&rest);
        bool is_replaced = pt_text_is(code, "ce") || pt_text_is(code, "acd") ||
                           pt_text_is(code, "pv") || pt_text_is(code, "Solved");
        has_counters |= pt_text_is(code, "hmvc") || pt_text_is(code, "fmvn");
        if (code.size && !(is_replaced && node->has_score))
            pt_buffer_printf(out, " %.*s;", PT_TEXT_ARG(operation));
    }
    if (!has_counters && (node->pos.halfmove_clock > 0 || node->pos.move_number > 1))
        pt_buffer_printf(out, " hmvc %ju; fmvn %ju;", (uintmax_t)node->pos.halfmove_clock,
                         (uintmax_t)node->pos.move_number);
}

static int epd_score(pt_engine_score score)
{
    if (!score.is_mate)
        return score.value;
    return score.value > 0 ? EPD_MATE - (2 * score.value - 1) : -EPD_MATE - 2 * score.value;
}

static void add_pv(pt_buffer *out, pt_position pos, const pt_pv *line)
{
    pt_buffer_printf(out, " acd %u; pv", line->depth);
    for (size_t i = 0; i < line->plies; i++) {
        pt_buffer_add_char(out, ' ');
        pt_add_move(out, &pos, line->moves[i], NULL);
        pt_play(&pos, line->moves[i]);
    }
    pt_buffer_add_char(out, ';');
}

pt_test_result pt_epd_analysis_write(pt_buffer *out, const pt_position_node *node,
                                     pt_text operations)
{
    pt_add_epd(out, &node->pos);
    add_kept_operations(out, node, operations);
    if (node->has_score)
        pt_buffer_printf(out, " ce %d;", epd_score(node->score));
    if (node->line_count)
        add_pv(out, node->pos, &node->lines[0]);
    pt_test_result result = score_test(node, operations);
    if (result == PT_TEST_SOLVED || result == PT_TEST_FAILED)
        pt_buffer_printf(out, " Solved %s;", result == PT_TEST_SOLVED ? "yes" : "no");
    pt_buffer_add_char(out, '\n');
    return result;
}
