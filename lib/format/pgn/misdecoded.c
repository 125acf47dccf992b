/* Where files were joined with cat, the text may go on in another encoding than it began in. */
#include "base/utf8.h"
#include "format/marks.h"
#include "format/pgn/syntax.h"

enum {
    HEAD_SIZE = 64
};

/* Undoes a wrong decoding as UTF-16 of either byte order, and keeps the ASCII of what it finds. */
static pt_text ascii_within(pt_text text, unsigned first_shift, char *to)
{
    size_t size = 0;
    for (size_t units = 0; text.size && units < HEAD_SIZE; units++) {
        uint32_t unit = pt_utf8_take(&text);
        const uint8_t bytes[] = {(uint8_t)(unit >> first_shift),
                                 (uint8_t)(unit >> (8 - first_shift))};
        for (size_t i = 0; i < sizeof bytes; i++)
            if (bytes[i] && bytes[i] < 0x80)
                to[size++] = (char)bytes[i];
    }
    return pt_text_trim((pt_text){to, size});
}

bool pt_starts_misdecoded_game(pt_text text)
{
    pt_text head = {text.data, PT_MIN(text.size, (size_t)HEAD_SIZE)};
    size_t odd = 0;
    for (size_t i = 0; i < head.size; i++)
        odd += !head.data[i] || (head.data[i] & 0x80);
    if (odd < head.size / 3)
        return false;
    for (unsigned shift = 0; shift <= 8; shift += 8) {
        char room[2 * HEAD_SIZE + PT_PADDING] = {0};
        pt_text ascii = ascii_within(text, shift, room);
        uint64_t number = 0;
        if (pt_starts_tag(ascii) ||
            (pt_text_starts(ascii, "1.") && pt_starts_moves(ascii, &number)))
            return true;
    }
    return false;
}
