/* Repairs scanned and mistyped records: finds the legal game that is closest to the text, and
 * reports what it changed and what it could not decide.
 *
 * A game that the ordinary reader accepts is written unchanged. Any other is tokenized (glyphs.h)
 * and searched (beam_search.h), and the best path (best_path.h) becomes the game (build_game.h). */
#ifndef PT_REPAIR_REPAIR_H
#define PT_REPAIR_REPAIR_H

#include "format/reader.h"
#include "repair/mark_changes.h"

/* The input format for pt_repair. It finds games in text that is too damaged for the other
 * formats. */
extern const pt_format pt_format_damaged;

/* The working memory of repair. Each thread needs its own. */
typedef struct pt_repairer pt_repairer;

/* The default WORK: how many moves the search of a main line may try. Detecting the language and
 * repairing variations may each add up to half as much. */
#define PT_REPAIR_WORK 3000000

/* NULL if memory ran out. */
pt_repairer *pt_repairer_new(uint64_t work);
void pt_repairer_free(pt_repairer *repairer);

/* Appends the game that READER has opened to OUT as PGN, repaired if necessary. A game that cannot
 * be repaired stays broken, gets an error, and is written only if keep_broken is set. *CHANGES is
 * valid until the next game. Fails only with PT_ERR_MEMORY. */
pt_status pt_repair(pt_repairer *repairer, pt_reader *reader, pt_buffer *out,
                    const pt_changes **changes);

#endif
