#include "db/write/schema.h"

#include "db/db.h"
#include "db/write/game_table.h"

_Static_assert(PT_DB_APPLICATION_ID == 1348563572 && PT_DB_FORMAT == 3, "the numbers below");

static const char header[] = "PRAGMA application_id = 1348563572;"
                             "PRAGMA user_version = 3;";

/* The tables of format 1. A new database starts with these too, and is upgraded at once. */
static const char tables[] =
    "CREATE TABLE pt_state (edition INTEGER, games INTEGER, last_id INTEGER);"
    "INSERT INTO pt_state VALUES (1, 0, 0);"

    "CREATE TABLE pt_game (id INTEGER PRIMARY KEY, variant INTEGER, result INTEGER,\n"
    "  plies INTEGER, white_elo INTEGER, black_elo INTEGER, year INTEGER, start TEXT, moves BLOB,\n"
    "  event TEXT, site TEXT, date TEXT, round TEXT, white TEXT, black TEXT, eco TEXT,\n"
    "  tags BLOB, notes BLOB);"
    "CREATE TABLE pt_print (print INTEGER, game INTEGER, PRIMARY KEY (print, game)) WITHOUT ROWID;"
    "CREATE TABLE pt_outline (first_game INTEGER PRIMARY KEY, outlines BLOB);"

    "CREATE TABLE pt_segment (id INTEGER PRIMARY KEY, first_game INTEGER, last_game INTEGER,\n"
    "  games INTEGER, key_bits INTEGER, plies INTEGER);"
    "CREATE TABLE pt_posting (id INTEGER PRIMARY KEY, block BLOB);"
    "CREATE TABLE pt_total (id INTEGER PRIMARY KEY, totals BLOB);"

    "CREATE TABLE pt_node (id INTEGER PRIMARY KEY, epd TEXT UNIQUE);"
    "CREATE TABLE pt_branch (node INTEGER, uci TEXT, san TEXT, games INTEGER,\n"
    "  white INTEGER, draws INTEGER, black INTEGER, PRIMARY KEY (node, uci)) WITHOUT ROWID;";

typedef struct upgrade_step {
    const char *script;
    bool rebuilds_index; /* the new format computes something else from the games */
} upgrade_step;

/* Step N turns format N + 1 into the next one. A released step must never change. */
static const upgrade_step upgrade_steps[] = {
    {"ALTER TABLE pt_state ADD format INTEGER;"
     "ALTER TABLE pt_state ADD edits INTEGER DEFAULT 0;"
     "ALTER TABLE pt_segment ADD edits INTEGER DEFAULT 0;"
     "CREATE TABLE pt_tag (id INTEGER PRIMARY KEY, block BLOB);"
     "CREATE TABLE pt_edit (key INTEGER, game INTEGER, PRIMARY KEY (key, game)) WITHOUT ROWID;"
     "CREATE TABLE pt_run (first_game INTEGER PRIMARY KEY, last_game INTEGER);"
     "CREATE TABLE pt_undo (id INTEGER PRIMARY KEY, variant, result, plies, white_elo, black_elo,\n"
     "  year, start, moves, event, site, date, round, white, black, eco, tags, notes);",
     true},
    {"ALTER TABLE pt_state ADD packed INTEGER;"
     "CREATE TABLE pt_summary (first_game INTEGER PRIMARY KEY, block BLOB);"
     "CREATE TABLE pt_move_list (id INTEGER PRIMARY KEY, lists BLOB);"
     "DROP TABLE pt_print;"
     "CREATE TABLE pt_print (id INTEGER PRIMARY KEY, block BLOB);"
     "DROP TABLE pt_node;"
     "CREATE TABLE pt_node (id INTEGER PRIMARY KEY, epd TEXT);",
     true},
};

_Static_assert(PT_COUNT(upgrade_steps) == PT_DB_FORMAT - 1, "each format has its step");

/* The view "games" finds an irregular result in the blob of tags. It is there as the byte 15, which
 * stands for a Result tag with its own value, then the length, then the text. */
static const char views[] =
    "DROP VIEW IF EXISTS games;"
    "CREATE VIEW games AS SELECT id, white, black, event, site, date, round,\n"
    "  CASE WHEN result = 1 THEN '1-0' WHEN result = 2 THEN '1/2-1/2' WHEN result = 3 THEN '0-1'\n"
    "  WHEN instr(tags, x'0f03302d30') THEN '0-0'\n"
    "  WHEN instr(tags, x'0f05302d312f32') THEN '0-1/2'\n"
    "  WHEN instr(tags, x'0f05312f322d30') THEN '1/2-0' ELSE '*' END\n"
    "  AS result, white_elo, black_elo, eco, plies FROM pt_game;"

    "DROP VIEW IF EXISTS tree;"
    "CREATE VIEW tree AS SELECT epd, san, uci, games, white, draws, black\n"
    "  FROM pt_node JOIN pt_branch ON node = id WHERE (SELECT edition FROM pt_state);";

/* An edition of NULL marks the index as stale: readers do not use it, and the next writer rebuilds
 * it. */
#define MARK_STALE "UPDATE pt_state SET edition = NULL"

#define TRIGGERS_ON(table)                                                                         \
    "CREATE TRIGGER pt_insert AFTER INSERT ON " table " BEGIN " MARK_STALE "; END;"                \
    "CREATE TRIGGER pt_update AFTER UPDATE ON " table " BEGIN " MARK_STALE "; END;"                \
    "CREATE TRIGGER pt_delete AFTER DELETE ON " table " BEGIN " MARK_STALE "; END;"

/* A change of a name in the dictionary changes games too. */
#define DICTIONARY_TRIGGER                                                                         \
    "CREATE TRIGGER pt_rename AFTER UPDATE ON pt_text BEGIN " MARK_STALE "; END;"

static const char trigger_drops[] = "DROP TRIGGER IF EXISTS pt_rename;"
                                    "DROP TRIGGER IF EXISTS pt_insert;"
                                    "DROP TRIGGER IF EXISTS pt_update;"
                                    "DROP TRIGGER IF EXISTS pt_delete;";

/* Runs the steps from FORMAT on. Returns whether the index must be rebuilt. */
static bool upgrade(pt_db *db, uint64_t format)
{
    bool rebuilds_index = false;
    for (; format < PT_DB_FORMAT; format++) {
        pt_sql_exec(db, upgrade_steps[format - 1].script);
        pt_sql_run(PT_SQL(db, "UPDATE pt_state SET format = ?", format + 1));
        rebuilds_index |= upgrade_steps[format - 1].rebuilds_index;
    }
    db->format = PT_DB_FORMAT;
    return rebuilds_index;
}

bool pt_schema_create(pt_db *db)
{
    pt_sql_exec(db, header);
    pt_sql_exec(db, tables);
    upgrade(db, 1);
    pt_pack_games(db);
    return pt_sql_exec(db, views);
}

bool pt_schema_begin_change(pt_db *db)
{
    pt_statement *state = pt_sql(db, "SELECT * FROM pt_state");
    uint64_t format = pt_sql_step(state) ? pt_db_read_format(db, state) : PT_DB_FORMAT;
    pt_sql_release(state);
    pt_sql_exec(db, header);
    if (upgrade(db, format))
        pt_sql_value(db, MARK_STALE);
    bool lacks_triggers =
        pt_sql_value(db, "SELECT count(*) < 3 FROM sqlite_master WHERE type = 'trigger' AND "
                         "name IN ('pt_insert', 'pt_update', 'pt_delete')");
    if (lacks_triggers) {
        pt_sql_value(db, MARK_STALE " WHERE games != (SELECT count(*) FROM pt_game)");
        pt_sql_exec(db, views);
    }
    return pt_sql_exec(db, trigger_drops) && (format >= 3 || pt_pack_games(db));
}

bool pt_schema_end_change(pt_db *db)
{
    return pt_sql_exec(db, db->is_packed ? TRIGGERS_ON("pt_row") DICTIONARY_TRIGGER
                                         : TRIGGERS_ON("pt_game"));
}
