/* Whatever an engine prints is refused, or gives lines of legal moves. */
#include <stdlib.h>

#include "fuzz.h"

#include "engine/search.h"
#include "rules/moves.h"

static void check_line(pt_position pos, const pt_pv *line)
{
    if (line->plies == 0 || line->plies > PT_MAX_PV_PLIES)
        abort();
    for (size_t i = 0; i < line->plies; i++) {
        if (line->moves[i] == PT_NULL_MOVE || !pt_is_legal(&pos, line->moves[i]))
            abort();
        pt_play(&pos, line->moves[i]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pt_pv lines[3];
    pt_engine_search search = {.multipv = PT_COUNT(lines), .lines = lines};
    pt_position_start(&search.pos, PT_CHESS);
    pt_engine_answer answer = {0};
    pt_buffer out = {0};
    pt_text rest = {(const char *)data, size};
    for (pt_text line; pt_text_split(&rest, '\n', &line); out.size = 0)
        if (pt_engine_answer_add(&answer, pt_text_trim(line), &out) &&
            pt_engine_answer_parse(pt_buffer_text(&out), &search, NULL) == PT_OK)
            for (size_t i = 0; i < search.line_count; i++)
                check_line(search.pos, &lines[i]);
    pt_engine_answer_free(&answer);
    pt_buffer_free(&out);
    return 0;
}
