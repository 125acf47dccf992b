/* Motifs are the tactical ideas that --motif and motif() find by name. Most are written in the
 * expression language, in data/motifs.txt. Those that need C are rows of pt_motifs. */
#ifndef PT_SELECT_MOTIF_H
#define PT_SELECT_MOTIF_H

#include "select/evaluator.h"

typedef struct pt_motif {
    const char *name; /* NULL ends the table */

    /* Whether the motif begins with the move of the evaluator's ply, which is not 0. If so, it adds
     * its squares and arrows to eval->drawing. It must cache nothing, because inside legal() the
     * line ends with a move that was not played. */
    bool (*begins)(pt_evaluator *eval, const struct pt_motif *motif);
    int number; /* for BEGINS, if several rows share it */
    const char *help;
} pt_motif;

extern const pt_motif pt_motifs[];

#endif
