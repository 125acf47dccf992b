/* A game in memory: its tags, its main line as an array of moves, and its annotations (comments,
 * NAGs and variations). */
#ifndef PT_GAME_GAME_H
#define PT_GAME_GAME_H

#include "base/arena.h"
#include "base/buffer.h"
#include "game/diagnostic.h"
#include "rules/ending.h"

enum {
    PT_MAX_GAME_SIZE = 16 << 20,
    PT_MAX_PLIES = 65535,
    PT_MAX_TAGS = 1000,
    PT_MAX_DEPTH = 1000
};

/* A game has at most one tag with each name. */
typedef struct pt_tag {
    pt_text name;
    pt_text value;
} pt_tag;

/* Databases store these numbers. */
typedef enum pt_annotation_kind {
    PT_ANNOTATION_COMMENT,
    PT_ANNOTATION_NAG,
    PT_VARIATION_START, /* the variation replaces the last move of the enclosing line */
    PT_VARIATION_MOVE,  /* a move inside a variation */
    PT_VARIATION_END
} pt_annotation_kind;

/* An annotation is anything in the movetext that is not a main-line move. A game keeps them in one
 * flat array, in the order in which PGN writes them. So a game without annotations is just an array
 * of moves, and no work on variations needs recursion. */
typedef struct pt_annotation {
    pt_annotation_kind kind;
    uint16_t ply;   /* the number of main-line moves before it */
    uint16_t value; /* the NAG, or the pt_move */
    pt_text text;   /* a comment's text: never empty, and with single spaces */
} pt_annotation;

/* A zeroed struct is an empty game, except that START must still be set. All text is UTF-8, and is
 * either borrowed from the input or stored in ARENA. Reuse one pt_game for many games, so that
 * nothing is allocated for each. */
typedef struct pt_game {
    pt_tag *tags;
    size_t tag_count, tag_capacity;
    pt_result result; /* the result that counts; the Result tag stays as it was written */

    pt_position start; /* agrees with the FEN and Variant tags */
    pt_move *moves;
    size_t plies, move_capacity;
    pt_annotation *annotations;
    size_t annotation_count, annotation_capacity;

    /* These fields say where the game comes from. */
    const char *file;
    uint64_t number;  /* within the file, from 1 */
    uint64_t ordinal; /* within all input, from 1 */
    uint64_t id;      /* in a database, or 0 */
    uint64_t line;
    size_t column;      /* characters before TEXT on that line */
    pt_text original;   /* the bytes of the game in the input; empty if that is not text */
    pt_text text;       /* the same in UTF-8 */
    pt_text plain_tags; /* the head of TEXT, if it is PGN whose tag values need no escapes */

    pt_diagnostic *diagnostics;
    size_t diagnostic_count, diagnostic_capacity;
    bool broken;     /* it has an error; MOVES holds the moves before the error */
    bool unplayable; /* it is broken, and even START is unknown */

    pt_arena arena;
    bool failed; /* memory ran out; callers check this once, at the end */
} pt_game;

/* Empties GAME and keeps its memory. START stays as it is. */
void pt_game_clear(pt_game *game);
void pt_game_free(pt_game *game);

/* Copies the tags, start, result, moves and annotations of FROM to TO. TO owns all its text. */
void pt_game_copy(pt_game *to, const pt_game *from);

/* Copies TEXT into the game's arena. */
pt_text pt_game_copy_text(pt_game *game, pt_text text);

/* Returns the tag with this NAME, or NULL. */
PT_HOT_INLINE const pt_tag *pt_game_find_tag(const pt_game *game, pt_text name)
{
    for (size_t i = 0; i < game->tag_count; i++)
        if (pt_text_equal(game->tags[i].name, name))
            return &game->tags[i];
    return NULL;
}

/* The tag's value, or empty text. */
PT_HOT_INLINE pt_text pt_game_tag(const pt_game *game, const char *name)
{
    const pt_tag *tag = pt_game_find_tag(game, pt_text_of(name));
    return tag ? tag->value : PT_TEXT("");
}

/* Whether a tag's VALUE is empty or a placeholder: "", "?" or "-". */
static inline bool pt_tag_is_missing(pt_text value)
{
    return value.size == 0 || (value.size == 1 && (value.data[0] == '?' || value.data[0] == '-'));
}

/* Whether NAME is a letter followed by letters, digits or underscores. */
bool pt_tag_name_is_valid(pt_text name);

/* Adds or replaces a tag. NAME and VALUE are borrowed. */
void pt_game_set_tag(pt_game *game, pt_text name, pt_text value);
void pt_game_remove_tag(pt_game *game, pt_text name);

/* Sets POS to the position after PLY main-line moves. The game must have that many. */
void pt_game_position(const pt_game *game, size_t ply, pt_position *pos);

/* These append to the game. The caller must make sure that moves are legal, that variations are
 * properly nested, and that the limits above are kept. */
void pt_game_add_move(pt_game *game, pt_move move);
void pt_game_add_annotation(pt_game *game, pt_annotation_kind kind, unsigned value);
void pt_game_add_variation_moves(pt_game *game, const pt_move *moves, size_t count);

/* Appends a comment, unless TEXT is blank. TEXT is borrowed, or copied if its white space has to be
 * reduced to single spaces. */
void pt_game_add_comment(pt_game *game, pt_text text);

/* Inserts a copy of TEXT as a comment on main-line PLY, before that move's variations. */
void pt_game_insert_comment(pt_game *game, size_t ply, pt_text text);

/* The index of the next annotation in the same line. If INDEX starts a variation, the whole
 * variation is skipped. */
size_t pt_game_next_annotation(const pt_game *game, size_t index);

/* Records a diagnostic at PLACE in the game's text. An error makes the game broken. */
void pt_game_report(pt_game *game, pt_code code, pt_text place, const char *format, ...)
    PT_PRINTF(4, 5);

/* The start of TEXT, short enough to be quoted in a message, and without line breaks. */
pt_text pt_excerpt(pt_text text);

#endif
