/* Finds the groups of duplicates in one pass over the sorted keys of uniq. */
#ifndef PT_CURATE_DEDUP_GROUPS_H
#define PT_CURATE_DEDUP_GROUPS_H

#include "base/external_sort.h"
#include "curate/dedup_key.h"

/* Reads all of ENTRIES, whose keys come from curate/dedup_key.h and whose payloads are each a
 * pt_dedup_entry. Each game that has a duplicate is added to MEMBERS with the same payload. Its
 * key there is eight bytes that identify the group, and then its rank from pt_rank_key_add.
 * MERGES_ANNOTATIONS means that the annotations of a group will be merged, which limits the size of
 * a group. With IGNORES_TAGS, the identities alone decide. */
pt_status pt_group_duplicates(pt_sorter *entries, pt_sorter *members, bool merges_annotations,
                              bool ignores_tags, pt_error *error);

#endif
