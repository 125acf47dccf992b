#include "db/write/compact.h"

#include "db/write/parallel_scan.h"
#include "db/write/segment_builder.h"

/* A merge makes a segment at least this many times as large as any of its parts. So a game is
 * indexed again only a logarithmic number of times. */
enum {
    GROWTH = 4
};

/* Appends a flag byte, which says that the row's ratings or year must be updated, and then the
 * encoded game. Rows are updated only if everything is rebuilt. */
static bool encode_stored_game(void *context, const pt_row *row, const pt_game *game,
                               pt_buffer *out)
{
    const pt_builder *builder = context;
    pt_row refreshed = *row;
    pt_buffer_add_char(
        out, (char)(builder->tree == PT_TREE_REBUILD && pt_row_refresh_numbers(&refreshed, game)));
    pt_db_encode_stored(out, game, &refreshed);
    return true;
}

static void add_encoded_games(void *context, pt_text output)
{
    pt_builder *builder = context;
    for (pt_cursor bytes = pt_cursor_of(output); bytes.rest.size;) {
        bool has_new_numbers = pt_cursor_byte(&bytes);
        pt_encoded_game encoded;
        pt_encoded_game_read(&bytes, &encoded);
        const uint64_t *numbers = encoded.row.numbers;
        if (has_new_numbers)
            pt_sql_run(PT_SQL(builder->db,
                              "UPDATE pt_game SET white_elo = nullif(?, 0), "
                              "black_elo = nullif(?, 0), year = nullif(?, 0) WHERE id = ?",
                              numbers[PT_ROW_WHITE_ELO], numbers[PT_ROW_BLACK_ELO],
                              numbers[PT_ROW_YEAR], numbers[PT_ROW_ID]));
        pt_builder_add(builder, &encoded);
    }
}

static bool build(pt_builder *builder, uint64_t first, uint64_t last)
{
    pt_parallel_scan_run(&(pt_parallel_scan){.db = builder->db,
                                             .options = builder->options,
                                             .first = first,
                                             .last = last,
                                             .context = builder,
                                             .work = encode_stored_game,
                                             .needs = PT_NEEDS_VARIATIONS,
                                             .collect = add_encoded_games});
    return pt_builder_end(builder);
}

static void drop_segment(pt_db *db, const pt_segment *segment)
{
    static const char *const deletions[] = {
        "DELETE FROM pt_posting WHERE id BETWEEN ? AND ?",
        "DELETE FROM pt_total WHERE id BETWEEN ? AND ?",
        "DELETE FROM pt_move_list WHERE id BETWEEN ? AND ?",
        "DELETE FROM pt_tag WHERE id BETWEEN ? AND ?",
        "DELETE FROM pt_print WHERE id BETWEEN ? AND ?",
    };
    uint64_t first_row = pt_segment_rowid(segment, 0);
    uint64_t last_row = pt_segment_rowid(segment, PT_DB_MAX_KEY);
    for (size_t i = 0; i < PT_COUNT(deletions); i++)
        pt_sql_run(PT_SQL(db, deletions[i], first_row, last_row));
    pt_sql_run(PT_SQL(db, "DELETE FROM pt_edit WHERE game BETWEEN ? AND ?", segment->first_game,
                      segment->last_game));
    pt_summaries_delete(db, segment->first_game, segment->last_game);
    pt_sql_run(PT_SQL(db, "DELETE FROM pt_segment WHERE id = ?", segment->id));
}

/* Replaces the segments from the id FIRST to LAST with as few new ones as the memory allows. */
static bool replace_segments(pt_builder *builder, uint64_t first, uint64_t last)
{
    pt_db *db = builder->db;
    for (size_t i = 0; i < db->segment_count; i++)
        if (db->segments[i].first_game >= first && db->segments[i].last_game <= last)
            drop_segment(db, &db->segments[i]);
    return build(builder, first, last);
}

bool pt_rebuild_range(pt_db *db, const pt_db_options *options, uint64_t first, uint64_t last)
{
    return replace_segments(&(pt_builder){.db = db, .options = options}, first, last);
}

bool pt_merge_segments(pt_db *db, const pt_db_options *options)
{
    size_t count = 0;
    uint64_t games = 0;
    uint64_t largest = 1;
    for (size_t i = db->segment_count; i-- > 0;) {
        const pt_segment *segment = &db->segments[i];
        if (db->last_id - segment->first_game >= pt_builder_capacity(options))
            break;
        games += segment->games;
        largest = PT_MAX(largest, segment->games);
        if (games / GROWTH >= largest)
            count = db->segment_count - i;
    }
    if (!count)
        return pt_db_ok(db);
    pt_builder builder = {.db = db,
                          .options = options,
                          .tree = count == db->segment_count ? PT_TREE_REBUILD : PT_TREE_KEEP};
    return replace_segments(&builder, db->segments[db->segment_count - count].first_game,
                            db->last_id);
}

bool pt_rebuild_index(pt_db *db, const pt_db_options *options)
{
    pt_sql_exec(db, "DELETE FROM pt_posting; DELETE FROM pt_total; DELETE FROM pt_outline;"
                    "DELETE FROM pt_tag; DELETE FROM pt_edit; DELETE FROM pt_summary;"
                    "DELETE FROM pt_segment; DELETE FROM pt_print; DELETE FROM pt_move_list");
    pt_sql_value(db, "UPDATE pt_state SET games = -1"); /* makes pt_db_refresh count the rows */
    pt_db_refresh(db);
    pt_builder builder = {.db = db, .options = options, .tree = PT_TREE_REBUILD};
    return build(&builder, 1, db->last_id);
}
