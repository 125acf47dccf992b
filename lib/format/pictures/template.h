/* Fills the templates of data/. A template has slots, written {{name}}, and may be cut into parts
 * by lines of the form <!-- part name -->:
 *
 *     const pt_slot slots[] = {{"title", title, PT_SLOT_TEXT}, {"chart", svg, PT_SLOT_MARKUP}};
 *     pt_template_fill(out, pt_template_part(PT_EMBEDDED(bytes), "head"), slots, PT_COUNT(slots));
 */
#ifndef PT_FORMAT_PICTURES_TEMPLATE_H
#define PT_FORMAT_PICTURES_TEMPLATE_H

#include "base/buffer.h"

/* An array of embedded bytes as text. */
#define PT_EMBEDDED(bytes) ((pt_text){(const char *)(bytes), sizeof(bytes)})

typedef enum pt_slot_kind {
    PT_SLOT_TEXT,  /* the value is escaped for HTML or XML */
    PT_SLOT_MARKUP /* the value is inserted as it is, so it must never be user text */
} pt_slot_kind;

typedef struct pt_slot {
    const char *name;
    pt_text value;
    pt_slot_kind kind;
} pt_slot;

/* Appends TEMPLATE with its slots filled. Values are not searched for slots, and braces that name
 * none of SLOTS stay as they are. */
void pt_template_fill(pt_buffer *out, pt_text template, const pt_slot *slots, size_t count);

/* Returns the lines between the marker of the part NAME and the next marker, or empty text if there
 * is no such part. */
pt_text pt_template_part(pt_text template, const char *name);

#endif
