#include "format/chessbase/omissions.h"

static const struct {
    unsigned kind;
    const char *name;
} omission_names[] = {
    {PT_CB_DELETED_GAME, "deleted game"},
    {PT_CB_GUIDING_TEXT, "guiding text"},
    {PT_CB_TRANSLATED_TITLE, "translated title"},
    {PT_CB_ECO_SUBCODE, "ECO subcode"},
    {PT_CB_LOST_NAME, "missing name"},
    {0x09, "training question"},
    {0x10, "sound"},
    {0x11, "picture"},
    {0x13, "quoted game"},
    {0x14, "pawn structure mark"},
    {0x15, "piece path"},
    {0x18, "critical position mark"},
    {0x19, "correspondence move"},
    {0x1c, "web link"},
    {0x20, "video"},
    {0x23, "variation colour"},
    {0x25, "video time"},
};

static void list_omission(pt_buffer *out, size_t start, uint64_t count, const char *name)
{
    if (count)
        pt_buffer_printf(out, "%s%ju %s%s", out->size > start ? ", " : "", (uintmax_t)count, name,
                         pt_plural(count));
}

void pt_cb_list_omissions(const pt_cb_omissions *omissions, pt_buffer *out)
{
    size_t start = out->size;
    uint64_t others = 0;
    for (size_t i = 0; i < PT_CB_OMISSION_KINDS; i++)
        others += omissions->counts[i];
    for (size_t i = 0; i < PT_COUNT(omission_names); i++) {
        uint64_t count = omissions->counts[omission_names[i].kind];
        list_omission(out, start, count, omission_names[i].name);
        others -= count;
    }
    list_omission(out, start, others, "unknown annotation");
}
