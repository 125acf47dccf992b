/* The motifs that are written in C. */
#include "select/motif.h"

const pt_motif pt_motifs[] = {
    {0},
};
