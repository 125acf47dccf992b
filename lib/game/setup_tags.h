/* The tags that give the start position of a game: FEN, SetUp and Variant. Files write their names
 * in any letter case. */
#ifndef PT_GAME_SETUP_TAGS_H
#define PT_GAME_SETUP_TAGS_H

#include "game/game.h"

bool pt_is_setup_tag(pt_text name);

/* Returns the first tag that has this NAME, in any letter case, and a value; or NULL. */
PT_HOT_INLINE const pt_tag *pt_game_setup_tag(const pt_game *game, const char *name)
{
    for (size_t i = 0; i < game->tag_count; i++) {
        const pt_tag *tag = &game->tags[i];
        if (tag->name.size == strlen(name) && (tag->name.data[0] | 0x20) == (name[0] | 0x20) &&
            (pt_text_is(tag->name, name) || pt_text_is_caseless(tag->name, name)) &&
            !pt_tag_is_missing(tag->value))
            return tag;
    }
    return NULL;
}

/* Gives these three tags their standard names, so that later code can look them up exactly. */
void pt_game_normalize_setup_tags(pt_game *game);

/* Whether POS differs from the usual start position of VARIANT, counters included. */
bool pt_is_setup(const pt_position *pos, pt_variant variant);

static inline bool pt_game_has_setup(const pt_game *game)
{
    return pt_is_setup(&game->start, game->start.variant);
}

/* Sets the start position of GAME, and updates the three tags to match. */
void pt_game_set_start(pt_game *game, const pt_position *start);

#endif
