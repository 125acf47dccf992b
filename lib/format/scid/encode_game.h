/* Encodes a game for a Scid database of the format si4. This is the part of writing that can be
 * done on any thread; writer.h has the rest. */
#ifndef PT_FORMAT_SCID_ENCODE_GAME_H
#define PT_FORMAT_SCID_ENCODE_GAME_H

#include "base/bytes.h"
#include "format/scid/index.h"
#include "game/game.h"

/* What si4 cannot hold. */
typedef enum pt_scid_loss {
    /* With one of these, the game is left out. */
    PT_SCID_LOST_VARIANT,
    PT_SCID_LOST_CHESS960,
    PT_SCID_LOST_START,
    PT_SCID_LOST_SIZE,

    PT_SCID_LOST_TAG_END,
    PT_SCID_LOST_DATE,
    PT_SCID_LOST_RESULT,
    PT_SCID_LOST_NAG,
    PT_SCID_LOSSES,
    PT_SCID_FIRST_PARTIAL_LOSS = PT_SCID_LOST_TAG_END
} pt_scid_loss;

/* Says what was lost and why, as part of a message. */
const char *pt_scid_loss_text(pt_scid_loss loss);

typedef struct pt_scid_game {
    pt_scid_entry entry; /* without the offset and the ids of the names */
    pt_scid_summary summary;
    unsigned losses; /* bit N stands for loss N */
    uint64_t number; /* within FILE */
    pt_text file;    /* is set only if there are losses */
    pt_text names[PT_SCID_NAME_TAGS];
    pt_text record;
} pt_scid_game;

static inline bool pt_scid_is_left_out(const pt_scid_game *game)
{
    return game->losses & ((1U << PT_SCID_FIRST_PARTIAL_LOSS) - 1);
}

/* Appends GAME to OUT, as bytes that only this process can read. */
void pt_scid_encode(pt_buffer *out, const pt_game *game);

/* Takes what pt_scid_encode wrote from *BYTES. */
pt_scid_game pt_scid_take_encoded(pt_cursor *bytes);

#endif
