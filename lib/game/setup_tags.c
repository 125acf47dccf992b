#include "game/setup_tags.h"

#include "notation/fen.h"

static const char *const standard_names[] = {"FEN", "SetUp", "Variant"};

bool pt_is_setup_tag(pt_text name)
{
    for (size_t i = 0; i < PT_COUNT(standard_names); i++)
        if (pt_text_is_caseless(name, standard_names[i]))
            return true;
    return false;
}

void pt_game_normalize_setup_tags(pt_game *game)
{
#pragma GCC unroll 3
    for (size_t i = 0; i < PT_COUNT(standard_names); i++) {
        pt_text name = pt_text_of(standard_names[i]);
        const pt_tag *tag = pt_game_setup_tag(game, name.data);
        if (!tag || pt_text_equal(tag->name, name))
            continue;
        /* A tag with the standard name has no value or comes later, so it does not count. */
        pt_game_remove_tag(game, name);
        game->tags[pt_game_setup_tag(game, name.data) - game->tags].name = name;
    }
}

bool pt_is_setup(const pt_position *pos, pt_variant variant)
{
    pt_position usual;
    pt_position_start(&usual, variant);
    return !pt_position_equal(pos, &usual) || pos->move_number != 1 || pos->halfmove_clock != 0;
}

void pt_game_set_start(pt_game *game, const pt_position *start)
{
    game->start = *start;
    pt_game_normalize_setup_tags(game);
    if (start->variant != PT_CHESS)
        pt_game_set_tag(game, PT_TEXT("Variant"), pt_text_of(pt_variant_tag(start->variant)));
    if (!pt_game_has_setup(game)) {
        pt_game_remove_tag(game, PT_TEXT("FEN"));
        pt_game_remove_tag(game, PT_TEXT("SetUp"));
        return;
    }
    char fen[PT_FEN_SIZE];
    pt_text text = pt_text_between(fen, pt_start_fen_format(fen, start));
    pt_game_set_tag(game, PT_TEXT("FEN"), pt_game_copy_text(game, text));
    pt_game_set_tag(game, PT_TEXT("SetUp"), PT_TEXT("1"));
}
