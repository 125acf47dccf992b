/* Escapes users' text for JSON, HTML and terminals. Each function appends valid UTF-8. */
#ifndef PT_BASE_ESCAPE_H
#define PT_BASE_ESCAPE_H

#include "base/buffer.h"

/* Appends a JSON string, with its quotes. Invalid bytes become U+FFFD. The characters that
 * pt_escape_terminal escapes are escaped here too, so that JSON is safe to print. */
void pt_escape_json(pt_buffer *buffer, pt_text text);

/* For the content of an element or a quoted attribute, in HTML or XML. Bad bytes and the
 * characters that XML forbids become U+FFFD. */
void pt_escape_html(pt_buffer *buffer, pt_text text);

/* Escapes the characters that could control a terminal or reorder a line. Tab, line feed and
 * carriage return become \t, \n and \r. Other ASCII controls and invalid bytes are written like
 * \x1b. C1 controls, line separators and bidirectional controls are written like \u202e. */
void pt_escape_terminal(pt_buffer *buffer, pt_text text);

#endif
