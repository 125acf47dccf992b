/* Groups the names of a player list into persons. This is record linkage: an index of surnames
 * gives the candidates for each name, and spelling and careers decide among them.
 *
 * The fullest names come first, so that an abbreviation meets all the persons that it may mean. A
 * name joins a person only if it agrees with all of that person's names, and no other person fits
 * about as well. */
#ifndef PT_CURATE_NAMES_PERSONS_H
#define PT_CURATE_NAMES_PERSONS_H

#include "curate/names/player_list.h"

enum {
    PT_MAX_RIVALS = 3
};

typedef struct pt_person pt_person;

/* The evidence that a name belongs to a person. */
typedef struct pt_link {
    pt_person *person;
    pt_name_likeness likeness;
    pt_career_match match;
    bool same_id[PT_ID_SOURCES];
} pt_link;

typedef struct pt_spelling {
    pt_player *player;
    uint64_t games;
    pt_link link; /* only its person is set for a person's first name */
    struct pt_spelling *next;
} pt_spelling;

struct pt_person {
    pt_spelling *spellings; /* a list, in the order in which they joined */
    uint32_t ids[PT_ID_SOURCES];
    pt_link rivals[PT_MAX_RIVALS]; /* other persons who may be the same, the likeliest first */
    size_t rival_count;            /* it may be more than RIVALS holds */
    pt_text name;                  /* for the caller to choose */
    const pt_spelling *seen_by;    /* the last name for which it was a candidate */
};

typedef struct pt_persons {
    pt_person **items;
    size_t count, capacity;
    pt_arena arena;
} pt_persons;

/* Fills PERSONS, which is all zeros. The career of a person's first name becomes that of the whole
 * person. Returns false if memory ran out. */
bool pt_persons_find(pt_persons *persons, pt_player_list *list);

void pt_persons_free(pt_persons *persons);

#endif
