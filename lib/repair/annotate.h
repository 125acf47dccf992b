/* What a mended game says about each change: [%repair] and [%doubt], and the list for a log. */
#ifndef PT_REPAIR_ANNOTATE_H
#define PT_REPAIR_ANNOTATE_H

#include "repair/line.h"
#include "repair/repair.h"

/* Set GAME, NEWLINE and CHANGES; the rest starts as zeros. */
typedef struct pt_annotator {
    pt_game *game;
    char newline;
    pt_changes *changes;
    size_t counted; /* bytes of the game's text, in which there are so many line ends */
    uint64_t lines;
    pt_buffer scratch;
} pt_annotator;

/* Marks the move that piece INDEX of LINE plays in BEFORE, as ply PLY, if there is anything to say
 * of it. It answers for the text that was passed over after it, too. */
void pt_annotate_move(pt_annotator *annotator, const pt_line *line, size_t index,
                      const pt_position *before, size_t ply);

/* Keeps TEXT, a variation on PLY that cannot be mended, as a doubtful comment. */
void pt_annotate_lost_variation(pt_annotator *annotator, pt_text text, size_t ply);

#endif
