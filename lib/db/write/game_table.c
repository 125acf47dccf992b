#include "db/write/game_table.h"

#include "db/packed_row.h"
#include "db/row_scan.h"
#include "db/write/insert_queue.h"

enum {
    REPACK_BATCH_SIZE = 256 << 10
};

_Static_assert(PT_YEAR_SHIFT == 2 && PT_PLIES_SHIFT == 16 && PT_VARIANT_SHIFT == 32 &&
                   PT_START_SIZE_SHIFT == 40 && PT_BLACK_ELO_SHIFT == 17 &&
                   PT_OPENING_SHIFT == 32 && PT_MONTH_SHIFT == 5,
               "the numbers below");

static const char packed_tables[] =
    "CREATE TABLE pt_row (id INTEGER PRIMARY KEY, numbers, ratings, line,\n"
    "  event, site, date, round, white, black, eco, shared, tags, notes);"
    "CREATE TABLE pt_text (id INTEGER PRIMARY KEY, text);";

/* The casts give each column the type affinity that it has in the table of formats 1 and 2, so that
 * a condition such as round = 1 means the same. */
#define AS_NUMBER(value, name) "CAST(" value " AS INT) " name
#define LOOK_UP(id) "(SELECT text FROM pt_text WHERE id = " id ")"
#define AS_TEXT(name, if_integer)                                                                  \
    "CAST(CASE typeof(" name ") WHEN 'integer' THEN " if_integer " ELSE " name " END AS "          \
    "TEXT) " name
#define AS_NAME(name) AS_TEXT(name, LOOK_UP(name))

/* Whether a number of a row of pt_game does not fit into pt_row. */
#define OVERFLOWS(row)                                                                             \
    row "result >> 2 OR " row "year >> 14 OR " row "plies >> 16 OR " row "variant >> 8 OR " row    \
        "white_elo >> 17 OR " row "black_elo >> 17"

/* SQLite parses this whenever it opens the file, so the trigger for UPDATE reuses the one for
 * INSERT. Its first statement applies the user's rule for a conflict of ids. */
/* clang-format off */
static const char game_view[] =
    "DROP TABLE pt_game;"
    "UPDATE pt_state SET packed = 1;"
    "CREATE VIEW pt_game AS SELECT id,\n  "
    AS_NUMBER("numbers >> 32 & 255", "variant") ", "
    AS_NUMBER("numbers & 3", "result") ",\n  "
    AS_NUMBER("numbers >> 16 & 65535", "plies") ",\n  "
    AS_NUMBER("nullif(ratings & 131071, 0)", "white_elo") ",\n  "
    AS_NUMBER("nullif(ratings >> 17, 0)", "black_elo") ",\n  "
    AS_NUMBER("nullif(numbers >> 2 & 16383, 0)", "year") ",\n  "
    "nullif(CAST(substr(line, 1, numbers >> 40) AS TEXT), '') start,\n  "
    "nullif(substr(line, (numbers >> 40) + 1), x'') moves,\n  "
    AS_NAME("event") ",\n  "
    AS_TEXT("site", LOOK_UP("site") "\n    WHEN 'blob' THEN '" PT_SITE_PREFIX "' || site") ",\n  "
    AS_TEXT("date", "ifnull(" LOOK_UP("date") ",\n    replace(printf('%04d.%02d.%02d', "
                    "numbers >> 2 & 16383, -date >> 5, -date & 31), '.00', '.?\?'))") ",\n  "
    AS_NAME("round") ",\n  "
    AS_NAME("white") ",\n  "
    AS_NAME("black") ",\n  "
    AS_NAME("eco") ",\n  "
    "ifnull(CAST(" LOOK_UP("shared & 0xffffffff") " ||\n"
    "    ifnull(" LOOK_UP("shared >> 32") ", '') || ifnull(tags, '') AS BLOB), tags) tags,\n"
    "  notes FROM pt_row;"

    "CREATE TRIGGER pt_game_insert INSTEAD OF INSERT ON pt_game BEGIN\n"
    "  SELECT RAISE(ABORT, 'a number is out of range') WHERE " OVERFLOWS("new.") ";\n"
    "  INSERT INTO pt_row VALUES (new.id, ifnull(new.result, 0) | (ifnull(new.year, 0) << 2) |\n"
    "  (ifnull(new.plies, 0) << 16) | (ifnull(new.variant, 0) << 32) |\n"
    "  (ifnull(length(CAST(new.start AS BLOB)), 0) << 40),\n"
    "  ifnull(new.white_elo, 0) | (ifnull(new.black_elo, 0) << 17),\n"
    "  CAST(ifnull(new.start, '') || ifnull(new.moves, '') AS BLOB),\n"
    "  new.event || '', new.site || '', new.date || '', new.round || '', new.white || '',\n"
    "  new.black || '', new.eco || '', NULL, new.tags, new.notes); END;"

    "CREATE TRIGGER pt_game_update INSTEAD OF UPDATE ON pt_game BEGIN\n"
    "  UPDATE pt_row SET id = new.id WHERE id = old.id;\n"
    "  DELETE FROM pt_row WHERE id = new.id AND changes();\n"
    "  INSERT INTO pt_game VALUES (new.id, new.variant, new.result, new.plies, new.white_elo,\n"
    "  new.black_elo, new.year, new.start, new.moves, new.event, new.site, new.date, new.round,\n"
    "  new.white, new.black, new.eco, new.tags, new.notes); END;"

    "CREATE TRIGGER pt_game_delete INSTEAD OF DELETE ON pt_game BEGIN\n"
    "  DELETE FROM pt_row WHERE id = old.id; END;";
/* clang-format on */

/* Whether the table pt_game has something of the user's that would be lost: an index, a trigger, a
 * foreign key that refers to it, a use of its rowid, a column, or a row that pt_row cannot hold. */
static bool must_stay_table(pt_db *db)
{
    return pt_sql_value(db,
                        "SELECT EXISTS (SELECT * FROM sqlite_master WHERE type != 'table' AND "
                        "tbl_name = 'pt_game' COLLATE NOCASE OR sql LIKE '%REFERENCES%pt_game%' "
                        "OR sql LIKE '%pt_game%' AND sql LIKE '%rowid%') "
                        "OR (SELECT count(*) FROM pragma_table_xinfo('pt_game')) != 18 "
                        "OR EXISTS (SELECT * FROM pt_game WHERE id <= 0 OR " OVERFLOWS(
                            "") ") "
                                "OR EXISTS (SELECT * FROM pt_undo WHERE " OVERFLOWS("") ")");
}

typedef struct repacker {
    pt_insert_queue queue;
    pt_buffer tags;
    pt_game game;
} repacker;

/* Inserts the rows of BATCH. Tags in the older encoding get the present one, unless they are
 * damaged. */
static void insert_batch(repacker *r, pt_db *db, pt_text batch)
{
    for (pt_cursor bytes = pt_cursor_of(batch); bytes.rest.size && pt_db_ok(db);) {
        pt_row row;
        pt_row_unpack(&bytes, &row);
        pt_game_clear(&r->game);
        if (pt_row_has_old_tags(&row) && pt_row_read_tags(&row, &r->game)) {
            r->tags.size = 0;
            pt_row_write_tags(&r->tags, &row, &r->game);
            row.texts[PT_ROW_TAGS] = pt_buffer_text(&r->tags);
        }
        if (r->game.failed || r->game.arena.failed || r->tags.failed)
            pt_db_no_memory(db);
        pt_insert_queue_add(&r->queue, db, &row, NULL);
    }
    pt_insert_queue_flush(&r->queue, db);
}

/* Moves the rows to pt_row, from there or from the table pt_game. Each batch is deleted first, so
 * that its pages are used again and the file does not grow. */
static void move_rows(pt_db *db)
{
    bool was_packed = db->is_packed;
    repacker r = {0};
    pt_buffer batch = {0};
    for (uint64_t next = 1; next <= INT64_MAX && pt_db_ok(db); batch.size = 0) {
        uint64_t first = next;
        db->is_packed = was_packed;
        pt_row_scan_pack(&(pt_row_scan){.db = db}, &next, INT64_MAX, REPACK_BATCH_SIZE, &batch);
        pt_sql_run(PT_SQL(db,
                          was_packed ? "DELETE FROM pt_row WHERE id BETWEEN ? AND ?"
                                     : "DELETE FROM pt_game WHERE id BETWEEN ? AND ?",
                          first, next - 1));
        db->is_packed = true;
        insert_batch(&r, db, pt_buffer_text(&batch));
    }
    pt_buffer_free(&batch);
    pt_buffer_free(&r.queue.packed);
    pt_buffer_free(&r.tags);
    pt_game_free(&r.game);
}

bool pt_pack_games(pt_db *db)
{
    if (db->is_packed) {
        pt_dictionary_begin_renewal(db);
        move_rows(db);
        pt_dictionary_end_renewal(db);
    } else if (!must_stay_table(db)) {
        pt_sql_exec(db, packed_tables);
        move_rows(db);
        pt_sql_exec(db, game_view);
    }
    return pt_db_ok(db);
}
