/* Counts the games of chosen players, with the index of tags if there is one. */
#include <stdlib.h>

#include "base/utf8.h"
#include "db/db.h"
#include "db/edits.h"
#include "db/row_scan.h"
#include "db/tag_index.h"

typedef struct player_count {
    pt_db *db;
    pt_name_test *wants;
    void *context;
    pt_map *games;
} player_count;

static bool wants_player(const player_count *count, pt_text name)
{
    return name.size && count->wants(count->context, name) && pt_utf8_valid(name);
}

static void add_to_player(const player_count *count, pt_text name, uint64_t games)
{
    uint64_t *sum = pt_map_insert(count->games, name, NULL);
    if (sum)
        *sum += games;
    else
        pt_db_no_memory(count->db);
}

static void count_players_of_row(const player_count *count, const pt_row *row)
{
    for (pt_row_text column = PT_ROW_WHITE; column <= PT_ROW_BLACK; column++)
        if (wants_player(count, row->texts[column]))
            add_to_player(count, row->texts[column], 1);
}

static void count_players_of_segment(const player_count *count, const pt_segment *segment,
                                     pt_id_set *edited)
{
    pt_edits_find(count->db, segment, PT_TOMBSTONE, edited);
    pt_tag_scan scan = {.db = count->db, .segment = segment, .column = PT_TAG_PLAYER};
    while (pt_tag_scan_next(&scan)) {
        if (!wants_player(count, scan.value))
            continue;
        uint64_t games = 0;
        pt_color color = PT_WHITE;
        for (uint64_t id = 0; pt_tag_scan_next_game(&scan, &id, &color);)
            games += !pt_id_set_has(edited, id);
        if (games)
            add_to_player(count, scan.value, games);
    }
    pt_tag_scan_release(&scan);
    pt_row_scan rows = {.db = count->db};
    for (uint64_t id = 0; (id = pt_id_set_next(edited, id));)
        if (pt_row_scan_find(&rows, id))
            count_players_of_row(count, &rows.row);
    pt_row_scan_release(&rows);
}

pt_status pt_db_count_players(pt_db *db, pt_name_test *wants, void *context, pt_map *games,
                              pt_error *error)
{
    pt_status status = pt_db_begin(db, error);
    if (status != PT_OK)
        return status;
    const player_count count = {db, wants, context, games};
    pt_id_set edited = {0};
    pt_row_scan rows = {.db = db};
    if (pt_db_has_full_index(db))
        for (size_t i = 0; i < db->segment_count && pt_id_set_start(&edited, db, &db->segments[i]);
             i++)
            count_players_of_segment(&count, &db->segments[i], &edited);
    else
        while (pt_row_scan_seek(&rows, rows.row.numbers[PT_ROW_ID] + 1))
            count_players_of_row(&count, &rows.row);
    pt_row_scan_release(&rows);
    free(edited.words);
    pt_db_end(db);
    return pt_db_take_status(db, error);
}
