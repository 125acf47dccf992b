/* Checks what a segment stores about its frequent positions: the totals and the move lists. */
#ifndef PT_DB_WRITE_VERIFY_TOTALS_H
#define PT_DB_WRITE_VERIFY_TOTALS_H

#include "db/id_set.h"
#include "db/write/options.h"

/* Counts the games of SEGMENT again, and returns whether all agrees. EDITED has the ids with a
 * tombstone. */
bool pt_totals_verify(pt_db *db, const pt_db_options *options, const pt_segment *segment,
                      const pt_id_set *edited);

#endif
