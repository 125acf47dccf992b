/* Inspects a database, for the options --info and --verify of partie-index. */
#ifndef PT_DB_WRITE_VERIFY_H
#define PT_DB_WRITE_VERIFY_H

#include "db/write/options.h"

typedef struct pt_db_info {
    uint64_t format;
    uint64_t games, plies;
    uint64_t last_id;
    uint64_t segments;
    uint64_t tree_positions;
    uint64_t bytes, free_bytes;
} pt_db_info;

pt_status pt_db_describe(pt_db *db, pt_db_info *info, pt_error *error);

/* Runs SQLite's integrity check, replays every game, and compares the index and all other computed
 * data with the games. The first difference is reported as PT_ERR_FORMAT. */
pt_status pt_db_verify(pt_db *db, const pt_db_options *options, pt_error *error);

#endif
