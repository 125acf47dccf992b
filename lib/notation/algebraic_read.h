/* The parts of the algebraic move parser that the parsers of printed notation use too. */
#ifndef PT_NOTATION_ALGEBRAIC_READ_H
#define PT_NOTATION_ALGEBRAIC_READ_H

#include "notation/move_spec.h"

/* Takes a capture sign, such as "x", "×" or ":", from the front of *TEXT. */
bool pt_take_capture(pt_text *text);

/* Takes a small letter from a to h, or a Cyrillic one that looks like it. */
bool pt_take_file(pt_text *text, unsigned *file);

#endif
