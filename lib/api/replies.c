/* Return codes and returned strings of the public functions; see handles.h. */
#include "api/handles.h"

const char *pt_version(void)
{
    return PACKAGE_VERSION;
}

pt_rc pt_reply_rc(pt_replies *replies, pt_status status)
{
    switch (status) {
    case PT_OK:
        return PT_RC_OK;
    case PT_END:
        return PT_RC_END;
    case PT_ERR_MEMORY:
        pt_error_set(&replies->error, "out of memory");
        return PT_RC_MEMORY;
    case PT_ERR_IO:
    case PT_ERR_CLOSED:
        return PT_RC_IO;
    case PT_ERR_FORMAT:
        return PT_RC_FORMAT;
    case PT_ERR_BUSY:
        return PT_RC_BUSY;
    default:
        return PT_RC_INVALID;
    }
}

const char *pt_reply_text(pt_replies *replies, pt_text text)
{
    pt_buffer_add_text(&replies->pending, text);
    return pt_reply_pending(replies);
}

const char *pt_reply_pending(pt_replies *replies)
{
    pt_buffer *pending = &replies->pending;
    pt_buffer_add_char(pending, '\0');
    const void *entry =
        pending->failed ? NULL : pt_map_insert(&replies->strings, pt_buffer_text(pending), NULL);
    pending->size = 0;
    if (entry)
        return pt_map_key(&replies->strings, pt_map_index(entry)).data;
    pt_buffer_free(pending);
    pt_reply_rc(replies, PT_ERR_MEMORY);
    return NULL;
}

const char *pt_reply_move(pt_replies *replies, const pt_position *pos, pt_move move,
                          const char *notation)
{
    pt_style style;
    if (pt_style_named(notation, &style, &replies->error) != PT_OK)
        return NULL;
    pt_add_move(&replies->pending, pos, move, &style);
    return pt_reply_pending(replies);
}

bool pt_reply_has(pt_replies *replies, const char *noun, size_t index, size_t first, size_t count)
{
    if (index >= first && index - first < count)
        return true;
    pt_error_set(&replies->error, "there is no %s %zu", noun, index);
    return false;
}

void pt_replies_forget(pt_replies *replies)
{
    pt_map_clear(&replies->strings);
}

void pt_replies_free(pt_replies *replies)
{
    pt_map_free(&replies->strings);
    pt_buffer_free(&replies->pending);
}

pt_status pt_style_named(const char *name, pt_style *style, pt_error *error)
{
    *style = (pt_style){0};
    if (!name)
        return PT_OK;
    const char *colon = strchrnul(name, ':');
    for (; pt_notation_names[style->notation]; style->notation++)
        if (pt_text_is(pt_text_between(name, colon), pt_notation_names[style->notation]))
            return *colon ? pt_language_find(colon + 1, &style->language, error) : PT_OK;
    return pt_fail(error, PT_ERR_USAGE, "'%s' is not a notation", name);
}

pt_status pt_variant_named(const char *name, pt_variant *variant, pt_error *error)
{
    if (!pt_variant_parse(pt_text_of(name ? name : pt_variant_name(PT_CHESS)), variant))
        return pt_fail(error, PT_ERR_USAGE,
                       "'%s' is not a known variant; partie plays " PT_VARIANT_LIST, name);
    return PT_OK;
}
