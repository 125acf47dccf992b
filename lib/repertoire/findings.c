#include "repertoire/findings.h"

#include "rules/moves.h"

const char *const pt_finding_names[] = {"conflict", "transposition", "unanswered"};

/* Returns the finding of this KIND that EDGE causes. Its edge is NULL if there is none. */
static pt_finding examine(const pt_repertoire *repertoire, pt_finding_kind kind,
                          const pt_repertoire_edge *edge)
{
    bool is_own = pt_repertoire_is_own_turn(repertoire, edge->from);
    const pt_repertoire_node *to = edge->to;
    if (kind == PT_FINDING_CONFLICT && is_own && edge != edge->from->edges)
        return (pt_finding){kind, edge->from->edges, edge};
    if (kind == PT_FINDING_TRANSPOSITION && to->parent && to->parent->chapter != edge->chapter)
        return (pt_finding){kind, to->parent, edge};
    if (kind == PT_FINDING_UNANSWERED && !is_own && edge == to->parent && !to->edges &&
        pt_has_legal_move(&to->position))
        return (pt_finding){kind, edge, NULL};
    return (pt_finding){0};
}

pt_status pt_repertoire_check(const pt_repertoire *repertoire,
                              pt_status (*visit)(void *context, pt_finding finding), void *context)
{
    for (pt_finding_kind kind = 0; kind < PT_FINDING_KINDS; kind++) {
        for (size_t i = 0; i < pt_repertoire_size(repertoire); i++) {
            const pt_repertoire_node *node = repertoire->nodes[i];
            for (const pt_repertoire_edge *edge = node->edges; edge && node->root;
                 edge = edge->next) {
                pt_finding finding = examine(repertoire, kind, edge);
                pt_status status = finding.edge ? visit(context, finding) : PT_OK;
                if (status != PT_OK)
                    return status;
            }
        }
    }
    return PT_OK;
}
