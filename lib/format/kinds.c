#include "format/kinds.h"

#include "format/lines.h"
#include "format/pgn/pgn.h"
#include "format/printed/printed.h"

const char *const pt_format_names[] = {"pgn", "coordinate", "epd", "fen", "uci", "printed", NULL};

const pt_format *pt_format_named(size_t index)
{
    static const pt_format *const formats[PT_COUNT(pt_format_names) - 1] = {
        &pt_format_pgn,   &pt_format_pgn,   &pt_format_lines,
        &pt_format_lines, &pt_format_lines, &pt_format_printed,
    };
    return formats[index];
}

const pt_format *pt_format_detect(pt_text head)
{
    if (pt_lines_recognise(head))
        return &pt_format_lines;
    return pt_printed_or_pgn(head);
}
