/* Records what repair changed in a game: as [%repair] and [%doubt] comments, and as a list for
 * --log. */
#ifndef PT_REPAIR_MARK_CHANGES_H
#define PT_REPAIR_MARK_CHANGES_H

#include "game/game.h"
#include "repair/search_line.h"

/* A move that was changed, or is in doubt, or both. */
typedef struct pt_change {
    uint64_t line;
    size_t ply;       /* counted from 1 at the start of the game, also in a variation */
    pt_text original; /* empty if the move was missing */
    pt_text chosen;   /* in SAN; empty for a variation that has become a comment */
    pt_text rivals;   /* empty if there is no doubt; "?" if no rival is known */
    bool is_repair;
} pt_change;

typedef struct pt_changes {
    pt_change *items;
    size_t count, capacity;
} pt_changes;

/* The caller sets GAME, NEWLINE and CHANGES, and zeroes the rest. */
typedef struct pt_change_marker {
    pt_game *game;
    char newline;
    pt_changes *changes;
    size_t counted; /* the first COUNTED bytes of the game's text have LINES line ends */
    uint64_t lines;
    pt_buffer scratch;
} pt_change_marker;

/* Marks the move of step INDEX of LINE if it was changed or is in doubt. BEFORE is the position
 * before it, and PLY is its ply. The mark also covers any text that was skipped after the move. */
void pt_mark_move(pt_change_marker *marker, const pt_damaged_line *line, size_t index,
                  const pt_position *before, size_t ply);

/* Keeps TEXT, a variation on PLY that cannot be repaired, as a comment with both marks. */
void pt_mark_lost_variation(pt_change_marker *marker, pt_text text, size_t ply);

#endif
