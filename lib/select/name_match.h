/* Matches the name that a user typed against the names in games, ignoring case, accents and
 * punctuation. */
#ifndef PT_SELECT_NAME_MATCH_H
#define PT_SELECT_NAME_MATCH_H

#include "base/buffer.h"

/* Appends NAME in normalized form: its words, folded by pt_utf8_fold and separated by single
 * spaces. The first comma of NAME is kept in place of a space, so "Anand, V." gives "anand,v". */
void pt_name_normalize(pt_buffer *out, pt_text name);

/* Whether NAME contains the words of WANTED. Both must be normalized. Words must match whole,
 * except for given names (the words after a comma), which may be abbreviated in either name. */
bool pt_name_matches(pt_text wanted, pt_text name);

/* Whether each word of WANTED begins a word of NAME, so that NAME says at least as much. */
bool pt_name_spells_out(pt_text wanted, pt_text name);

#endif
