/* The inside of an open database. */
#ifndef PT_DB_CONNECTION_H
#define PT_DB_CONNECTION_H

#include "select/selection.h"

enum {
    PT_DB_APPLICATION_ID = 0x50617274, /* "Part" */
    PT_DB_FORMAT = 1,
    PT_DB_BUSY_TIMEOUT_MS = 30000, /* with locks that others hold only for moments */

    PT_DB_MIN_KEY_BITS = 8,
    PT_DB_MAX_KEY_BITS = 40,
    PT_DB_MAX_SPAN = 1 << 24,
    PT_DB_MAX_SEGMENT_ID = (1 << 23) - 1
};

/* The index of the games whose ids lie in one range. Once written, it never changes. */
typedef struct pt_segment {
    uint64_t id;
    uint64_t first_game, last_game;
    uint64_t games;
    unsigned key_bits;
} pt_segment;

static inline uint32_t pt_segment_span(const pt_segment *segment)
{
    return (uint32_t)(segment->last_game - segment->first_game + 1);
}

static inline uint64_t pt_short_key(uint64_t key, unsigned bits)
{
    return key >> (64 - bits);
}

/* The id of the segment's row for a short KEY, in pt_posting and in pt_total. */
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

    /* The first failure stays here and makes later SQL do nothing, so that code checks it once. */
    pt_status status;
    pt_error error;

    struct pt_statement *snapshot; /* is left unfinished, which keeps the read transaction open */
    size_t snapshot_users;
    uint64_t generation, games, last_id;

    /* Games were changed with plain SQL, so the index cannot be used. GAMES and LAST_ID were then
     * counted from the rows, when SQLite's data version was DATA_VERSION. */
    bool is_stale;
    uint64_t data_version;

    pt_segment *segments; /* in the order of their games */
    size_t segment_count, segment_capacity;

    struct pt_loader *loader; /* for pt_db_load */

    const pt_selection *cached_selection; /* from pt_db_cache_rejected */
    pt_buffer rejected; /* a bit for each id; ids are never reused, so it stays valid */
} pt_db;

/* One with no handle yet. NULL if memory ran out. */
pt_db *pt_db_new(const char *name);

static inline bool pt_db_ok(const pt_db *db)
{
    return db->status == PT_OK;
}

/* These keep a failure, unless there is one already, and yield false. The message of the first two
 * gets the database's name in front. */
bool pt_db_fail(pt_db *db, pt_status status, const char *format, ...) PT_PRINTF(3, 4);
#define PT_DB_DAMAGED(db, ...)                                                                     \
    pt_db_fail(db, PT_ERR_FORMAT, "the database is damaged: " __VA_ARGS__)
bool pt_db_fail_system(pt_db *db, int errnum, const char *action);
bool pt_db_no_memory(pt_db *db);

/* Keeps STATUS and ERROR, if that is the first failure. Returns pt_db_ok. */
bool pt_db_set_status(pt_db *db, pt_status status, const pt_error *error);

/* Hands the failure to the caller of a public function, and forgets it. */
pt_status pt_db_take_status(pt_db *db, pt_error *error);

#endif
