/* The state of an open database, which all modules of lib/db share, and its error handling.
 *
 * Errors are sticky. The first one is stored in the pt_db, and after it all SQL calls do nothing.
 * So a function can make many calls and check pt_db_ok once. The functions of db.h then pass the
 * error to their caller with pt_db_take_status. */
#ifndef PT_DB_CONNECTION_H
#define PT_DB_CONNECTION_H

#include "select/selection.h"

enum {
    PT_DB_APPLICATION_ID = 0x50617274, /* "Part" */
    PT_DB_FORMAT = 3,
    PT_DB_BUSY_TIMEOUT_MS = 30000, /* the wait for a lock that should be short */

    PT_DB_MIN_KEY_BITS = 8,
    PT_DB_MAX_KEY_BITS = 40,
    PT_FINGERPRINT_BITS = 36,
    PT_DB_MAX_SPAN = 1 << 28,
    PT_DB_MAX_SEGMENT_ID = (1 << 23) - 1
};

/* A segment is the index of one range of game ids. As in a log-structured merge tree, its posting
 * lists never change once they are written: new games get new segments, which are merged later. */
typedef struct pt_segment {
    uint64_t id;
    uint64_t first_game, last_game;
    uint64_t games;
    unsigned key_bits;
    uint64_t edits; /* the ids that have a tombstone; see edits.h */
} pt_segment;

/* Returns the number of ids in the segment's range, including those of deleted games. */
static inline uint32_t pt_segment_span(const pt_segment *segment)
{
    return (uint32_t)(segment->last_game - segment->first_game + 1);
}

/* The index stores only the top BITS bits of a position's Zobrist hash: its short key. */
static inline uint64_t pt_short_key(uint64_t key, unsigned bits)
{
    return key >> (64 - bits);
}

/* Returns the rowid for the short KEY of SEGMENT in the tables of the index. */
static inline uint64_t pt_segment_rowid(const pt_segment *segment, uint64_t key)
{
    return segment->id << PT_DB_MAX_KEY_BITS | key;
}

#define PT_DB_MAX_KEY ((UINT64_C(1) << PT_DB_MAX_KEY_BITS) - 1)

typedef struct pt_db {
    struct sqlite3 *handle;
    void (*close)(struct pt_db *db); /* closes the handle; NULL if that is borrowed */
    char *name;
    struct pt_statement *statements;

    /* The first error since the last pt_db_take_status. */
    pt_status status;
    pt_error error;

    struct pt_statement *snapshot; /* an unfinished SELECT; it holds the read lock */
    size_t snapshot_users;
    /* GENERATION is the column pt_state.edition, which grows with every change; 0 if unknown. */
    uint64_t generation, games, last_id;
    uint64_t format;
    uint64_t edit_runs; /* how often games were deleted or changed */

    /* The index is stale if games were changed with plain SQL, and is then not used. GAMES and
     * LAST_ID were counted from the rows, when PRAGMA data_version was DATA_VERSION. */
    bool is_stale;
    uint64_t data_version;

    pt_segment *segments; /* in the order of their games */
    size_t segment_count, segment_capacity;

    bool is_packed;                   /* the games are in pt_row, and pt_game is a view */
    struct pt_dictionary *dictionary; /* its caches, or NULL; see dictionary.h */
    size_t dictionary_memory;         /* a writer's limit for them */

    struct pt_loader *loader; /* for pt_db_load */
    uint64_t load_generation; /* at its last call outside a read transaction */

    const pt_selection *cached_selection;  /* from pt_db_cache_rejected */
    pt_buffer rejected;                    /* a bit for each id; valid until a game is changed */
    struct pt_tag_matches *cached_matches; /* its candidates by tags in this generation, or NULL */

    /* For pt_db_search_skip_rated. RATING_BOUNDS has a byte for each id; valid until a game is
     * changed. */
    bool caches_ratings;
    pt_buffer rating_bounds;
} pt_db;

/* Returns a pt_db that has no SQLite handle yet, or NULL if memory ran out. */
pt_db *pt_db_new(const char *name);

static inline bool pt_db_ok(const pt_db *db)
{
    return db->status == PT_OK;
}

/* Whether tags and variations are indexed, and the index can be used. */
static inline bool pt_db_has_full_index(const pt_db *db)
{
    return db->format > 1 && !db->is_stale;
}

/* These store an error, unless one is stored already, and return false. The first two put the
 * database's name before the message. ACTION is a verb, such as "open". */
bool pt_db_fail(pt_db *db, pt_status status, const char *format, ...) PT_PRINTF(3, 4);
#define PT_DB_DAMAGED(db, ...)                                                                     \
    pt_db_fail(db, PT_ERR_FORMAT, "the database is damaged: " __VA_ARGS__)
bool pt_db_fail_system(pt_db *db, int errnum, const char *action);
bool pt_db_no_memory(pt_db *db);

/* Stores STATUS and ERROR if STATUS is the first error; PT_END is no error. Returns pt_db_ok. */
bool pt_db_set_status(pt_db *db, pt_status status, const pt_error *error);

/* Returns the stored status, copies its message to ERROR, and clears it. */
pt_status pt_db_take_status(pt_db *db, pt_error *error);

#endif
