/* Writes one game in LaTeX, with the commands of the package xskak and those of data/book.tex. */
#ifndef PT_FORMAT_PAPER_LATEX_GAME_H
#define PT_FORMAT_PAPER_LATEX_GAME_H

#include "game/walk.h"

/* GAME must not be unplayable. WALK and GAME's arena are scratch space. */
void pt_latex_game_write(pt_buffer *out, pt_game *game, pt_walk *walk);

#endif
