#include "format/marks.h"

#include "base/cpu.h"
#include "rules/types.h"

pt_marker *pt_marker_choose(void)
{
#ifdef __x86_64__
    static pt_marker *const markers[] = {pt_mark_portably, pt_mark_with_sse2, pt_mark_with_avx2};
    return markers[pt_cpu_level()];
#else
    return pt_mark_portably;
#endif
}

bool pt_marks_make(pt_marks *marks, pt_marker *marker, pt_text text, char newline)
{
    size_t blocks = text.size / 64 + 1;
    size_t row = 8 * (blocks + 1); /* a window may reach into one more block */
    char *store = pt_buffer_reserve(&marks->store, PT_MARKS * row + sizeof *marks->lines * blocks);
    if (!store)
        return false;
    marks->text = text;
    marks->newline = newline;
    for (size_t kind = 0; kind < PT_MARKS; kind++) {
        marks->bits[kind] = (unsigned char *)store + kind * row;
        pt_store_le64(marks->bits[kind] + 8 * blocks, 0);
    }
    marks->lines = (void *)(store + PT_MARKS * row);
    marker(marks, blocks);
    return true;
}

void pt_marks_free(pt_marks *marks)
{
    pt_buffer_free(&marks->store);
}

size_t pt_marks_lines_before(const pt_marks *marks, const char *at)
{
    size_t offset = (size_t)(at - marks->text.data);
    uint64_t newlines = pt_marks_block(marks, PT_MARK_NEWLINE, offset / 64);
    return marks->lines[offset / 64] + pt_count(newlines & (pt_bit(offset % 64) - 1));
}
