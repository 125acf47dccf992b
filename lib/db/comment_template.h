/* Splits a comment into a template and the values of its fields. Programs write the same kind of
 * comment after every move, such as "[%clk 0:04:57]" or "+0.35/12 0.52s", so a stored game keeps
 * each template only once. partie-db(5) has the format. */
#ifndef PT_DB_COMMENT_TEMPLATE_H
#define PT_DB_COMMENT_TEMPLATE_H

#include "base/bytes.h"

enum {
    PT_MAX_TEMPLATE_SIZE = 255,
    PT_MAX_TEMPLATE_FIELDS = 32,
    PT_MAX_TEMPLATED_COMMENT = 1024, /* a longer comment stays text */
    PT_OWN_TEMPLATES = 32,           /* a game keeps the latest of those that it defines */
    PT_BUILT_IN_TEMPLATES = 38
};

/* What the comments of one game have in common. The encoder and the decoder keep the same. */
typedef struct pt_comment_history {
    pt_text own[PT_OWN_TEMPLATES]; /* these are numbered from PT_BUILT_IN_TEMPLATES */
    size_t defined;                /* how many templates the game has defined */
    size_t current;                /* the number of the last template that was used */
    uint64_t clocks[2];            /* each side's last clock, in tenths of a second */
    uint64_t evaluation;           /* the last one, in hundredths of a pawn */
} pt_comment_history;

static inline void pt_comment_history_start(pt_comment_history *history)
{
    history->defined = history->current = 0;
    history->clocks[0] = history->clocks[1] = history->evaluation = 0;
}

/* Each field is stored as a number. For a field of text, that is its size, and its bytes follow. */
typedef struct pt_comment_fields {
    size_t count;
    uint64_t codes[PT_MAX_TEMPLATE_FIELDS];
    const char *texts[PT_MAX_TEMPLATE_FIELDS]; /* NULL unless the field is text */
} pt_comment_fields;

typedef struct pt_comment_encoder {
    pt_comment_history history;
    char storage[PT_OWN_TEMPLATES][PT_MAX_TEMPLATE_SIZE];
} pt_comment_encoder;

typedef enum pt_template_choice {
    PT_NO_TEMPLATE, /* the comment stays text */
    PT_SAME_TEMPLATE,
    PT_OTHER_TEMPLATE,
    PT_NEW_TEMPLATE
} pt_template_choice;

/* Finds or defines a template that gives back COMMENT byte for byte, makes it the current one, and
 * sets FIELDS. PLY is the number of main-line moves before the comment. */
pt_template_choice pt_comment_split(pt_comment_encoder *encoder, pt_text comment, size_t ply,
                                    pt_comment_fields *fields);

pt_text pt_comment_current_template(const pt_comment_history *history);

/* These change the current template, and return false if their argument is invalid. */
bool pt_comment_define_template(pt_comment_history *history, pt_text template);
bool pt_comment_choose_template(pt_comment_history *history, uint64_t number);

/* Writes a comment with the current template at TO, which has room for PT_COMMENT_ROOM bytes.
 * FIRST_CODE is the code of its first field, and the rest is read from BYTES. Returns the end, or
 * NULL if the fields are damaged. */
#define PT_COMMENT_ROOM (PT_MAX_TEMPLATED_COMMENT + PT_MAX_TEMPLATE_SIZE + 32)
char *pt_comment_join(pt_comment_history *history, size_t ply, uint64_t first_code,
                      pt_cursor *bytes, char *to);

/* Whether the current template gives only comments of ASCII with single spaces. */
static inline bool pt_comment_is_tidy(const pt_comment_history *history)
{
    enum {
        TIDY_TEMPLATES = 9
    };
    return history->current < TIDY_TEMPLATES;
}

#endif
