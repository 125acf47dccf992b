/* Users' text, made safe for the place where it goes. Each function appends valid UTF-8. */
#ifndef PT_BASE_ESCAPE_H
#define PT_BASE_ESCAPE_H

#include "base/buffer.h"

/* A JSON string, with its quotes. Bad bytes become U+FFFD. What pt_escape_terminal shows is
 * escaped here too, so that JSON is safe to print. */
void pt_escape_json(pt_buffer *buffer, pt_text text);

/* For the content of an element or a quoted attribute, in HTML or XML. Bad bytes and the
 * characters that XML forbids become U+FFFD. */
void pt_escape_html(pt_buffer *buffer, pt_text text);

/* Shows what could steer a terminal or reorder a line: \t, \n and \r so, other ASCII controls and
 * bad bytes as \x1b, and C1 controls, line separators and bidirectional controls as \u202e. */
void pt_escape_terminal(pt_buffer *buffer, pt_text text);

#endif
