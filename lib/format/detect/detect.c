#include "format/detect/detect.h"

#include "format/json/json_input.h"
#include "format/lines/epd_uci.h"
#include "format/pgn/pgn.h"
#include "format/printed/printed.h"

/* A new text format is one more row. The option table needs the names as an array of their own. */
#define FORMATS(ROW)                                                                               \
    ROW("pgn", pt_format_pgn)                                                                      \
    ROW("coordinate", pt_format_pgn)                                                               \
    ROW("json", pt_format_json)                                                                    \
    ROW("epd", pt_format_epd_uci)                                                                  \
    ROW("fen", pt_format_epd_uci)                                                                  \
    ROW("uci", pt_format_epd_uci)                                                                  \
    ROW("printed", pt_format_printed)
#define NAME(name, format) name,
#define ADDRESS(name, format) &(format),

const char *const pt_format_names[] = {FORMATS(NAME) NULL};
static const pt_format *const formats[] = {FORMATS(ADDRESS)};

const pt_format *pt_format_named(size_t index)
{
    return formats[index];
}

const pt_format *pt_format_try_detect(pt_text head, bool can_grow)
{
    for (size_t i = 0; i < PT_COUNT(formats); i++) {
        bool is_alias = i && formats[i] == formats[i - 1];
        if (!is_alias && formats[i]->recognize && formats[i]->recognize(head))
            return formats[i];
    }
    return pt_printed_or_pgn(head, can_grow);
}
