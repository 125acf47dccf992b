/* The structs behind the public handles of partie.h, and the helpers that their functions share. */
#ifndef PT_API_HANDLES_H
#define PT_API_HANDLES_H

#pragma GCC visibility push(default)
#include "partie.h"
#pragma GCC visibility pop

#include "base/hash_map.h"
#include "game/walk.h"
#include "notation/move_write.h"

/* The error message and the strings that a handle has returned to its caller. All zeros is empty.
 */
typedef struct pt_replies {
    pt_error error;
    pt_map strings;    /* interned, and kept until the handle changes */
    pt_buffer pending; /* the next string, while it is built */
} pt_replies;

/* Returns the public code for STATUS. The message must be in REPLIES, except for PT_ERR_MEMORY. */
pt_rc pt_reply_rc(pt_replies *replies, pt_status status);

/* Each returns a string that lasts until pt_replies_forget, or NULL with a message.
 * pt_reply_pending returns the contents of PENDING, and empties it. */
const char *pt_reply_text(pt_replies *replies, pt_text text);
const char *pt_reply_pending(pt_replies *replies);
const char *pt_reply_move(pt_replies *replies, const pt_position *pos, pt_move move,
                          const char *notation);

/* Whether INDEX is among the COUNT numbers from FIRST on. If not, the message is "there is no NOUN
 * INDEX". */
bool pt_reply_has(pt_replies *replies, const char *noun, size_t index, size_t first, size_t count);

void pt_replies_forget(pt_replies *replies);
void pt_replies_free(pt_replies *replies);

/* These parse the names of notations and variants. If NAME is NULL, they give the default. */
pt_status pt_style_named(const char *name, pt_style *style, pt_error *error);
pt_status pt_variant_named(const char *name, pt_variant *variant, pt_error *error);

struct pt_board {
    pt_game line;    /* its start and its moves alone */
    pt_position pos; /* after them */
    pt_move_list legal;
    bool knows_legal;
    pt_history history;
    pt_replies replies;
};

/* Gives BOARD the start of GAME and its first PLIES moves, or else leaves it as it was. */
pt_status pt_board_assign(pt_board *board, const pt_game *game, size_t plies);

struct pt_scoresheet {
    pt_game game;
    pt_position pos; /* after PLY moves, so that going through them in order is cheap */
    size_t ply;
    pt_walk walk;
    pt_replies replies;
};

/* Makes SHEET a copy of GAME. */
pt_status pt_scoresheet_assign(pt_scoresheet *sheet, const pt_game *game);

#endif
