/* Formats a game's errors and warnings as text, JSON or GitHub annotations. */
#ifndef PT_PIPELINE_MESSAGES_H
#define PT_PIPELINE_MESSAGES_H

#include "game/game.h"

typedef enum pt_report_format {
    PT_REPORT_TEXT,
    PT_REPORT_JSON,
    PT_REPORT_GITHUB /* the workflow commands of GitHub Actions */
} pt_report_format;

/* All zeros shows errors as plain text, and only counts warnings. */
typedef struct pt_report_style {
    pt_report_format format;
    bool show_warnings;
    bool hide_errors;
    bool caret; /* show the line, and mark the place */
    bool color;
    pt_code_set disabled; /* warnings that are neither shown nor counted */
} pt_report_style;

typedef struct pt_report_counts {
    uint32_t errors, warnings;
} pt_report_counts;

/* Appends the messages for GAME, in the order of its text, whose lines end with NEWLINE. */
pt_report_counts pt_report_game(pt_buffer *out, pt_game *game, char newline,
                                const pt_report_style *style);

#endif
