#include "format/detect.h"

#include "format/epd_uci.h"
#include "format/pgn/pgn.h"
#include "format/printed/printed.h"

const char *const pt_format_names[] = {"pgn", "coordinate", "epd", "fen", "uci", "printed", NULL};

const pt_format *pt_format_named(size_t index)
{
    static const pt_format *const formats[PT_COUNT(pt_format_names) - 1] = {
        &pt_format_pgn,     &pt_format_pgn,     &pt_format_epd_uci,
        &pt_format_epd_uci, &pt_format_epd_uci, &pt_format_printed,
    };
    return formats[index];
}

const pt_format *pt_format_detect(pt_text head)
{
    if (pt_is_epd_uci(head))
        return &pt_format_epd_uci;
    return pt_printed_or_pgn(head);
}
