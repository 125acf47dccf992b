/* Reads the players in a spelling file of Scid (.ssp), which lists each player's correct name, the
 * other spellings, and the years of birth and death. */
#ifndef PT_CURATE_NAMES_SPELLING_FILE_H
#define PT_CURATE_NAMES_SPELLING_FILE_H

#include "base/buffer.h"
#include "base/status.h"

typedef struct pt_listed_player {
    const pt_text *spellings; /* the correct name is the first */
    size_t count;
    unsigned born, died; /* 0 if unknown */
} pt_listed_player;

/* PLAYER is valid only during the call. Returns false if memory ran out. */
typedef bool pt_listed_player_visitor(void *context, const pt_listed_player *player);

/* Calls VISIT for each player in the file PATH. ENCODING may be NULL. */
pt_status pt_spelling_file_read(const char *path, const char *encoding,
                                pt_listed_player_visitor *visit, void *context, pt_error *error);

#endif
