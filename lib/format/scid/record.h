/* A Scid game in a batch, and the helpers for reading it.
 *
 * The game file has a record for each game. It consists of the tags that are not in the index, a
 * byte of flags, perhaps a FEN, the moves with their markers, and the comments. The FEN and each
 * comment end with a zero byte. */
#ifndef PT_FORMAT_SCID_RECORD_H
#define PT_FORMAT_SCID_RECORD_H

#include "format/reader.h"

#include "format/scid/fast_moves.h"
#include "format/scid/index.h"

/* What all games of a database share. The header of each batch points to it. */
typedef struct pt_scid_context {
    const char *encoding; /* from --encoding, or NULL */
    pt_scid_targets targets;
} pt_scid_context;

static inline const pt_scid_context *pt_scid_context_of(const pt_reader *reader)
{
    return (const void *)reader->batch->header.data;
}

/* What the driver could not find for a game. */
typedef enum pt_scid_damage {
    PT_SCID_SOUND,
    PT_SCID_NO_NAME,
    PT_SCID_NO_RECORD
} pt_scid_damage;

/* In a batch, this is followed by the names and then by the ENTRY.SIZE bytes of the record. */
typedef struct pt_scid_head {
    pt_scid_entry entry;
    uint64_t number; /* as Scid shows it: from 1, and with the deleted games */
    uint32_t name_sizes[PT_SCID_NAME_TAGS];
    pt_scid_damage damage;
} pt_scid_head;

/* Returns TEXT of the reader's game in UTF-8. It may be several strings that end with zero bytes.
 */
pt_text pt_scid_decode_text(pt_reader *reader, pt_text text);

/* Takes text up to a zero byte from *BYTES, and that byte. Returns false if there is none. */
bool pt_scid_take_string(pt_text *bytes, pt_text *string);

/* Reports the reader's game as damaged. CAUSE completes the message. */
void pt_scid_report_damage(pt_reader *reader, const char *cause);

#endif
