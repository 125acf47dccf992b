/* The value of one --player, --white or --black. It decides which names in games are that player,
 * and counts the games of similar names that it leaves out, so that the user can be told. */
#ifndef PT_SELECT_WANTED_NAME_H
#define PT_SELECT_WANTED_NAME_H

#include <stdatomic.h>
#include <sys/types.h>

#include "base/buffer.h"
#include "base/hash_map.h"
#include "select/name_prefilter.h"

typedef enum pt_name_verdict {
    PT_NAME_OTHER,
    PT_NAME_SIMILAR,  /* worth a mention only if nobody is found */
    PT_NAME_PROBABLE, /* another transliteration */
    PT_NAME_WANTED
} pt_name_verdict;

typedef struct pt_left_out_name {
    pt_text name;
    uint64_t games;
    pt_name_verdict verdict;
    unsigned initial; /* as in pt_wanted_name's FOUND_INITIALS */
} pt_left_out_name;

typedef struct pt_wanted_name {
    pt_name_prefilter prefilter;
    pt_text typed, normalized, respelled, phonetic;
    pt_map aliases; /* from a normalized name to a bool: whether it is the player */
    pt_arena texts;

    /* Threads share these while they search. */
    atomic_uint found_initials; /* a bit for the first letter of each first name that matched */
    pthread_mutex_t lock;
    pt_map left_out;   /* from a name to its pt_left_out_name */
    bool lacks_counts; /* an index gave names without their numbers of games */
} pt_wanted_name;

/* Returns NULL if memory ran out. */
pt_wanted_name *pt_wanted_name_new(pt_text typed);

/* WANTED may be NULL. */
void pt_wanted_name_free(pt_wanted_name *wanted);

/* In the functions below, NAME is a tag's value. SCRATCH must be empty and is left empty, and the
 * caller checks it for failure. */

/* Says that NAME is the player or is not, whatever its spelling. If it is told both, NAME is the
 * player. Call it before the search. */
void pt_wanted_name_add_alias(pt_wanted_name *wanted, pt_text name, bool is_player,
                              pt_buffer *scratch);

/* Judges NAME by its spelling alone. It ignores the aliases, and counts nothing. */
pt_name_verdict pt_wanted_name_judge(const pt_wanted_name *wanted, pt_text name,
                                     pt_buffer *scratch);

/* Whether NAME is the player. It counts nothing. */
bool pt_wanted_name_matches(const pt_wanted_name *wanted, pt_text name, pt_buffer *scratch);

/* Whether NAME, which is in GAMES games, is the player. If it is only similar, the games are
 * counted. An index that does not know their number passes 0. Any thread may call it. */
bool pt_wanted_name_count(pt_wanted_name *wanted, pt_text name, uint64_t games, pt_buffer *scratch);

/* The same, but quicker for most names. AROUND is as for pt_name_may_match. */
static inline bool pt_wanted_name_finds(pt_wanted_name *wanted, pt_text name, uint64_t games,
                                        pt_text around, pt_buffer *scratch)
{
    return (pt_name_may_match(&wanted->prefilter, name, around) || wanted->aliases.count) &&
           pt_wanted_name_count(wanted, name, games, scratch);
}

#endif
