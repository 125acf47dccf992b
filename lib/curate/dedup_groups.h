/* Gathers the copies of each game into a family. */
#ifndef PT_CURATE_DEDUP_GROUPS_H
#define PT_CURATE_DEDUP_GROUPS_H

#include "base/external_sort.h"
#include "curate/dedup_key.h"

/* Takes all of ENTRIES, whose keys are those of traits.h and whose payloads are each a
 * pt_dedup_entry. Each copy that is not alone goes to MEMBERS, with the same payload, under a key
 * of eight bytes that name its family and then its rank. MERGES_ANNOTATIONS says that a family's
 * notes will be put together, which bounds how many it may have. */
pt_status pt_group_duplicates(pt_sorter *entries, pt_sorter *members, bool merges_annotations,
                              pt_error *error);

#endif
