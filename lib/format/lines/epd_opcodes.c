#include "format/lines/epd_opcodes.h"

#include "format/lines/epd_uci.h"
#include "notation/fen.h"
#include "notation/move_write.h"

const char *const pt_opcode_names[] = {"bm", "id", NULL};

bool pt_epd_find_opcode(pt_text operations, const char *opcode, pt_text *operands)
{
    for (pt_text operation; pt_text_split(&operations, ';', &operation);) {
        if (!pt_text_is(pt_text_word(&operation), opcode))
            continue;
        if (operands)
            *operands = pt_text_trim(operation);
        return true;
    }
    return false;
}

/* EPD cannot escape a quote, and many programs end an operation at any semicolon. */
static void add_id_part(pt_buffer *out, pt_text text, const char *separator)
{
    if (pt_tag_is_missing(text))
        return;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        pt_buffer_add_char(out, (char)(c == '"' ? '\'' : c == ';' || pt_is_space(c) ? ' ' : c));
    }
    pt_buffer_add_string(out, separator);
}

void pt_epd_write_with_opcodes(pt_buffer *out, const pt_game *game, size_t ply,
                               const pt_position *pos, pt_move next, unsigned opcodes)
{
    pt_text own = ply == 0 ? pt_text_trim(pt_game_tag(game, PT_OPERATIONS_TAG)) : PT_TEXT("");
    pt_add_epd(out, pos);
    if (own.size) {
        pt_buffer_add_char(out, ' ');
        pt_buffer_add_text(out, own);
        pt_buffer_add_string(out, pt_text_ends(own, ";") ? "" : ";");
    }
    if ((opcodes & PT_OPCODE_BM) && next != PT_NO_MOVE && next != PT_NULL_MOVE &&
        !pt_epd_find_opcode(own, "bm", NULL)) {
        pt_buffer_add_string(out, " bm ");
        pt_add_move(out, pos, next, NULL);
        pt_buffer_add_char(out, ';');
    }
    if ((opcodes & PT_OPCODE_ID) && !pt_epd_find_opcode(own, "id", NULL)) {
        pt_text black = pt_game_tag(game, "Black");
        pt_buffer_add_string(out, " id \"");
        add_id_part(out, pt_game_tag(game, "White"), pt_tag_is_missing(black) ? ", " : " - ");
        add_id_part(out, black, ", ");
        pt_buffer_printf(out, "game %ju, ply %zu\";", (uintmax_t)game->number, ply);
    }
    pt_buffer_add_char(out, '\n');
}
