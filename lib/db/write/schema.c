#include "db/write/schema.h"

_Static_assert(PT_DB_APPLICATION == 1348563572 && PT_DB_FORMAT == 1, "the numbers below");

static const char *const statements[] = {
    "PRAGMA application_id = 1348563572",
    "PRAGMA user_version = 1",

    "CREATE TABLE pt_state (edition INTEGER, games INTEGER, last_id INTEGER)",
    "INSERT INTO pt_state VALUES (1, 0, 0)",

    "CREATE TABLE pt_game (id INTEGER PRIMARY KEY, variant INTEGER, result INTEGER,\n"
    "  plies INTEGER, white_elo INTEGER, black_elo INTEGER, year INTEGER, start TEXT, moves BLOB,\n"
    "  event TEXT, site TEXT, date TEXT, round TEXT, white TEXT, black TEXT, eco TEXT,\n"
    "  tags BLOB, notes BLOB)",
    "CREATE TABLE pt_print (print INTEGER, game INTEGER, PRIMARY KEY (print, game)) WITHOUT ROWID",
    "CREATE TABLE pt_outline (first_game INTEGER PRIMARY KEY, outlines BLOB)",

    "CREATE TABLE pt_segment (id INTEGER PRIMARY KEY, first_game INTEGER, last_game INTEGER,\n"
    "  games INTEGER, key_bits INTEGER, plies INTEGER)",
    "CREATE TABLE pt_posting (id INTEGER PRIMARY KEY, block BLOB)",
    "CREATE TABLE pt_total (id INTEGER PRIMARY KEY, totals BLOB)",

    "CREATE TABLE pt_node (id INTEGER PRIMARY KEY, epd TEXT UNIQUE)",
    "CREATE TABLE pt_branch (node INTEGER, uci TEXT, san TEXT, games INTEGER,\n"
    "  white INTEGER, draws INTEGER, black INTEGER, PRIMARY KEY (node, uci)) WITHOUT ROWID",

    "CREATE VIEW games AS SELECT id, white, black, event, site, date, round,\n"
    "  CASE result WHEN 1 THEN '1-0' WHEN 2 THEN '1/2-1/2' WHEN 3 THEN '0-1' ELSE '*' END\n"
    "  AS result, white_elo, black_elo, eco, plies FROM pt_game",
    "CREATE VIEW tree AS SELECT epd, san, uci, games, white, draws, black\n"
    "  FROM pt_node JOIN pt_branch ON node = id",
};

bool pt_schema_create(pt_db *db)
{
    for (size_t i = 0; i < PT_COUNT(statements); i++)
        pt_sql_value(db, statements[i]);
    return pt_db_ok(db);
}
