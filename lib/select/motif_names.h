/* The names of all motifs: those of the user's files, of data/motifs.txt and of pt_motifs, in the
 * order in which they are looked up. USERS may be NULL. */
#ifndef PT_SELECT_MOTIF_NAMES_H
#define PT_SELECT_MOTIF_NAMES_H

#include "select/definitions.h"
#include "select/motif.h"

/* Returns the row of pt_motifs for NAME in any letter case, or NULL. */
const pt_motif *pt_motif_named(pt_text name);

/* Fails with PT_ERR_SYNTAX and a suggestion if there is no motif called NAME. */
pt_status pt_motif_check_name(const pt_definitions *users, pt_text name, pt_error *error);

/* Appends a line for each motif, with its name and what it finds. */
pt_status pt_motifs_list(pt_buffer *out, const pt_definitions *users, pt_error *error);

#endif
