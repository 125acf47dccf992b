/* What a mended game says about each change: [%repair] and [%doubt], and the list for a log. */
#ifndef PT_REPAIR_MARK_CHANGES_H
#define PT_REPAIR_MARK_CHANGES_H

#include "repair/repair.h"
#include "repair/search_line.h"

/* Set GAME, NEWLINE and CHANGES; the rest starts as zeros. */
typedef struct pt_change_marker {
    pt_game *game;
    char newline;
    pt_changes *changes;
    size_t counted; /* bytes of the game's text, in which there are so many line ends */
    uint64_t lines;
    pt_buffer scratch;
} pt_change_marker;

/* Marks the move that piece INDEX of LINE plays in BEFORE, as ply PLY, if there is anything to say
 * of it. It answers for the text that was passed over after it, too. */
void pt_mark_move(pt_change_marker *annotator, const pt_damaged_line *line, size_t index,
                  const pt_position *before, size_t ply);

/* Keeps TEXT, a variation on PLY that cannot be mended, as a doubtful comment. */
void pt_mark_lost_variation(pt_change_marker *annotator, pt_text text, size_t ply);

#endif
