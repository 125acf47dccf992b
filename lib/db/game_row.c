#include "db/game_row.h"

bool pt_row_is_plausible(const pt_row *row)
{
    const uint64_t *numbers = row->numbers;
    return numbers[PT_ROW_VARIANT] < PT_VARIANTS && numbers[PT_ROW_RESULT] <= PT_BLACK_WINS &&
           numbers[PT_ROW_PLIES] <= PT_MAX_PLIES &&
           (numbers[PT_ROW_WHITE_ELO] | numbers[PT_ROW_BLACK_ELO] | numbers[PT_ROW_YEAR]) <=
               UINT32_MAX;
}

void pt_row_pack(pt_buffer *out, const pt_row *row)
{
    size_t room = (size_t)(PT_ROW_NUMBERS + PT_ROW_TEXTS) * PT_VARINT_MAX;
    for (size_t i = 0; i < PT_ROW_TEXTS; i++)
        room += row->texts[i].size;
    char *to = pt_buffer_reserve(out, room);
    if (!to)
        return;
    for (size_t i = 0; i < PT_ROW_NUMBERS; i++)
        to = pt_write_varint(to, row->numbers[i]);
    for (size_t i = 0; i < PT_ROW_TEXTS; i++) {
        pt_text text = row->texts[i];
        to = pt_write_varint(to, text.size);
        if (text.size)
            memcpy(to, text.data, text.size);
        to += text.size;
    }
    pt_buffer_commit(out, to);
}

void pt_row_unpack(pt_cursor *bytes, pt_row *row)
{
    pt_cursor local = *bytes; /* a local copy can stay in registers */
    for (size_t i = 0; i < PT_ROW_NUMBERS; i++)
        row->numbers[i] = pt_read_small_varint(&local);
    for (size_t i = 0; i < PT_ROW_TEXTS; i++)
        row->texts[i] = pt_cursor_bytes(&local, pt_read_small_varint(&local));
    *bytes = local;
}
