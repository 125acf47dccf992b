/* Printed records: games with no tags, as books and newspapers print them. */
#ifndef PT_FORMAT_PRINTED_PRINTED_H
#define PT_FORMAT_PRINTED_PRINTED_H

#include "format/reader.h"

extern const pt_format pt_format_printed;

/* Returns the format that reads HEAD better. If CAN_GROW and neither finds a game, it is NULL. */
const pt_format *pt_printed_or_pgn(pt_text head, bool can_grow);

/* In each record, the head is the game's heading, and the movetext starts at the first move. */
void pt_printed_split(pt_batch *batch);

/* Damaged text from one game with tags up to the next, as the scan of PGN has divided it. */
typedef struct pt_section {
    pt_text text;
    const pt_record *tagged;               /* the game that it starts with, or NULL */
    const pt_record *record, *records_end; /* the PGN records without tags */
    bool is_open_ended;                    /* it may go on in the next batch */
    bool is_stray; /* it is beside a game with tags, and PGN has seen no other game in it */
} pt_section;

/* The same scan in its tolerant mode. Returns whether it should go on with the next section. */
bool pt_printed_split_section(pt_batch *batch, pt_section *section);

#endif
