/* The sort key and the record that uniq keeps for each game, to find duplicates and to choose
 * the one to keep.
 *
 * A key starts with the game's identity: the bytes that duplicates must share, such as the start
 * position and the moves. A pt_key_tail follows. */
#ifndef PT_CURATE_DEDUP_KEY_H
#define PT_CURATE_DEDUP_KEY_H

#include "curate/dedup_fields.h"
#include "curate/fuzzy_name.h"
#include "game/game.h"

/* The record of one game. It has no padding, so that its bytes can be stored. */
typedef struct pt_dedup_entry {
    uint64_t ordinal;
    uint64_t line, number;
    uint64_t annotations_hash; /* 0 if it has no annotations */
    uint64_t identity_size;    /* of the identity in its key */
    uint32_t file;
    uint32_t plies;
    uint32_t annotations_size;
    uint16_t tag_score;
    bool is_reference;  /* it is from a file of --against */
    bool names_players; /* both of them */
} pt_dedup_entry;

/* The rest of a key, after its identity. PLAYERS is there only for fuzzy matching. Games that
 * are equal in all of this are neighbours after sorting. */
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

/* Appends a key whose identity is the start and the main line, so that the identity of a
 * truncated copy is a prefix of that of the whole game. The caller checks SCRATCH for failure. */
void pt_fuzzy_key_add(pt_buffer *key, const pt_game *game, pt_dedup_entry *entry,
                      pt_buffer *scratch);

/* The same identity with no fields or names after it, for uniq --prefixes. */
void pt_prefix_key_add(pt_buffer *key, const pt_game *game, pt_dedup_entry *entry);

/* What follows the identity in KEY; zeros where the key has less. */
pt_key_tail pt_key_tail_of(pt_text key, const pt_dedup_entry *entry);

/* Appends a key that sorts the game to keep first: a reference, or else the one with most moves,
 * then with most annotations, then with most tags, and then the earliest. */
void pt_rank_key_add(pt_buffer *key, const pt_dedup_entry *entry);

#endif
