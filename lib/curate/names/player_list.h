/* The distinct names in the White and Black tags of the input, each with what its games show. */
#ifndef PT_CURATE_NAMES_PLAYER_LIST_H
#define PT_CURATE_NAMES_PLAYER_LIST_H

#include "base/hash_map.h"
#include "curate/names/career.h"
#include "curate/names/person_name.h"
#include "pipeline/pipeline.h"

/* The sources of numbers that identify a person. */
typedef enum pt_id_source {
    PT_ID_FIDE,
    PT_ID_SPELLING_FILE,
    PT_ID_SOURCES
} pt_id_source;

/* The id of a name that several people have. */
#define PT_SEVERAL_IDS UINT32_MAX

typedef struct pt_player {
    pt_text text; /* normalized as the names of a map are */
    pt_person_name name;
    uint32_t surname_key;
    uint32_t ids[PT_ID_SOURCES]; /* 0 if unknown */
    pt_text listed_name;         /* the correct name in the spelling file */
    pt_career career;
} pt_player;

/* All zeros is an empty list. */
typedef struct pt_player_list {
    pt_map players; /* from a name to its pt_player; a player's number is its index */
    pt_arena arena;
    pt_buffer scratch;
} pt_player_list;

/* A step that adds the players of each game to LIST. */
pt_step pt_player_list_step(pt_player_list *list);

/* Looks the players up in Scid's spelling file PATH, after all games have been read. */
pt_status pt_player_list_identify(pt_player_list *list, const char *path, const char *encoding,
                                  pt_error *error);

static inline pt_player *pt_player_at(const pt_player_list *list, size_t number)
{
    return pt_map_value(&list->players, number);
}

void pt_player_list_free(pt_player_list *list);

#endif
