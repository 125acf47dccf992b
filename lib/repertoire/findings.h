/* Checks a repertoire by itself, without games. */
#ifndef PT_REPERTOIRE_FINDINGS_H
#define PT_REPERTOIRE_FINDINGS_H

#include "base/status.h"
#include "repertoire/graph.h"

typedef enum pt_finding_kind {
    PT_FINDING_CONFLICT,      /* EDGE and OTHER are two own moves in one position */
    PT_FINDING_TRANSPOSITION, /* they reach one position, and are from different chapters */
    PT_FINDING_UNANSWERED,    /* the line ends with EDGE, a move of the opponent */
    PT_FINDING_KINDS
} pt_finding_kind;

extern const char *const pt_finding_names[PT_FINDING_KINDS];

typedef struct pt_finding {
    pt_finding_kind kind;
    const pt_repertoire_edge *edge;
    const pt_repertoire_edge *other; /* may be NULL */
} pt_finding;

/* Calls VISIT for each finding, by kind and then in the order of the file. Stops at the first
 * status other than PT_OK, and returns it. */
pt_status pt_repertoire_check(const pt_repertoire *repertoire,
                              pt_status (*visit)(void *context, pt_finding finding), void *context);

#endif
