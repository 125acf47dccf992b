/* The tags that say where a game starts: FEN, SetUp and Variant. Files spell them in any case. */
#ifndef PT_GAME_SETUP_TAGS_H
#define PT_GAME_SETUP_TAGS_H

#include "game/game.h"

bool pt_is_setup_tag(pt_text name);

/* The first tag of that NAME, in any case, that has a value; or NULL. */
static inline const pt_tag *pt_game_setup_tag(const pt_game *game, const char *name)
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

/* Gives those tags their standard names, so that later steps need to know no others. */
void pt_game_normalize_setup_tags(pt_game *game);

/* Whether POS is other than the array of VARIANT at move 1. */
bool pt_is_setup(const pt_position *pos, pt_variant variant);

static inline bool pt_game_has_setup(const pt_game *game)
{
    return pt_is_setup(&game->start, game->start.variant);
}

/* Sets the start, and the tags that tell it. */
void pt_game_set_start(pt_game *game, const pt_position *start);

#endif
