/* Mends scanned and mistyped records: finds the legal game that is closest to the text, and says
 * what it changed and what it could not decide. */
#ifndef PT_REPAIR_REPAIR_H
#define PT_REPAIR_REPAIR_H

#include "format/reader.h"

/* Finds games where the other formats would lose their way. It is only for pt_repair. */
extern const pt_format pt_format_damaged;

/* A move that was changed, or is in doubt, or both. */
typedef struct pt_change {
    uint64_t line;
    size_t ply;       /* from 1, within its line of play from the start of the game */
    pt_text original; /* empty if the move was missing */
    pt_text chosen;   /* in SAN; empty for a variation that has become a comment */
    pt_text rivals;   /* empty if there is no doubt, and "?" if it has no name */
    bool is_repair;
} pt_change;

typedef struct pt_changes {
    pt_change *items;
    size_t count, capacity;
} pt_changes;

/* A thread has its own. */
typedef struct pt_repairer pt_repairer;

/* The usual WORK: what the search of a main line may spend, in moves tried. Finding the language
 * and mending variations may each take up to half as much again. */
#define PT_REPAIR_WORK 3000000

/* NULL if memory ran out. */
pt_repairer *pt_repairer_new(uint64_t work);
void pt_repairer_free(pt_repairer *repairer);

/* Appends the game that READER has opened to OUT as PGN: as it is if it is sound, or else mended.
 * A game that cannot be mended is left broken, with an error, and written only if such games are
 * kept. *CHANGES is valid until the next game. Fails only with PT_ERR_MEMORY. */
pt_status pt_repair(pt_repairer *repairer, pt_reader *reader, pt_buffer *out,
                    const pt_changes **changes);

#endif
