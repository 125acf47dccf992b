/* What uniq remembers of a game in order to find its copies, and to choose among them. */
#ifndef PT_CURATE_DEDUP_KEY_H
#define PT_CURATE_DEDUP_KEY_H

#include "curate/dedup_fields.h"
#include "curate/fuzzy_name.h"
#include "game/game.h"

/* One copy of a game. It holds no padding, so that it can be stored as it is. */
typedef struct pt_dedup_entry {
    uint64_t ordinal;
    uint64_t line, number;
    uint64_t annotations_hash; /* 0 if it has no notes */
    uint64_t identity_size;    /* of the part of its key that copies share */
    uint32_t file;
    uint32_t plies;
    uint32_t annotations_size;
    uint16_t tag_score;
    bool is_reference;  /* it is from a file to hold the others against */
    bool names_players; /* both of them */
} pt_dedup_entry;

/* The rest of a key, after its identity. PLAYERS is there only for fuzzy matching. Copies that are
 * alike in all of this are neighbours once the keys are sorted. */
typedef struct pt_key_tail {
    pt_dedup_fields fields;
    uint64_t annotations_hash;
    pt_fuzzy_name players[2];
} pt_key_tail;

/* Fills in what *ENTRY says of GAME's contents and place. */
void pt_dedup_entry_describe(pt_dedup_entry *entry, const pt_game *game);

/* Appends a key whose identity is the start, the main line and the players. The caller checks
 * SCRATCH for failure. */
void pt_exact_key_add(pt_buffer *key, const pt_game *game, pt_dedup_entry *entry,
                      pt_buffer *scratch);

/* Appends a key whose identity is the start and the main line, so that the identity of a copy that
 * was cut short begins that of the whole game. The caller checks SCRATCH for failure. */
void pt_fuzzy_key_add(pt_buffer *key, const pt_game *game, pt_dedup_entry *entry,
                      pt_buffer *scratch);

/* What follows the identity in KEY; zeros where the key has less. */
pt_key_tail pt_key_tail_of(pt_text key, const pt_dedup_entry *entry);

/* Appends a key that puts the copy to keep first: the reference, the longest, the one with most
 * notes, the one with most tags, the earliest. */
void pt_rank_key_add(pt_buffer *key, const pt_dedup_entry *entry);

#endif
