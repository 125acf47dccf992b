#include "format/pictures/template.h"

#include "base/escape.h"

/* Takes "name}}" from the front of *TEXT, if that is one of SLOTS. */
static const pt_slot *take_slot(pt_text *text, const pt_slot *slots, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        pt_text rest = *text;
        if (pt_text_take(&rest, slots[i].name) && pt_text_take(&rest, "}}")) {
            *text = rest;
            return &slots[i];
        }
    }
    return NULL;
}

void pt_template_fill(pt_buffer *out, pt_text template, const pt_slot *slots, size_t count)
{
    for (const char *open; (open = pt_text_find(template, PT_TEXT("{{")));) {
        pt_text rest = pt_text_between(open + 2, template.data + template.size);
        const pt_slot *slot = take_slot(&rest, slots, count);
        pt_text before = pt_text_between(template.data, slot ? open : open + 1);
        pt_buffer_add_text(out, before);
        template = slot ? rest : pt_text_after(template, before.size);
        if (slot && slot->kind == PT_SLOT_TEXT)
            pt_escape_html(out, slot->value);
        else if (slot)
            pt_buffer_add_text(out, slot->value);
    }
    pt_buffer_add_text(out, template);
}

pt_text pt_template_part(pt_text template, const char *name)
{
    const pt_text mark = PT_TEXT("<!-- part ");
    const char *end = template.data + template.size;
    for (const char *at; (at = pt_text_find(template, mark));) {
        template = pt_text_between(at + mark.size, end);
        if (pt_text_take(&template, name) && pt_text_take(&template, " -->\n")) {
            const char *next = pt_text_find(template, mark);
            return pt_text_between(template.data, next ? next : end);
        }
    }
    return PT_TEXT("");
}
