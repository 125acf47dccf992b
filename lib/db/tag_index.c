#include "db/tag_index.h"

#include <limits.h>
#include <stdlib.h>

#include "db/edits.h"

static bool fail_scan(const pt_tag_scan *scan)
{
    return PT_DB_DAMAGED(scan->db, "the indexed tags of segment %ju cannot be read",
                         (uintmax_t)scan->segment->id);
}

static bool next_block(pt_tag_scan *scan)
{
    if (!scan->blocks)
        scan->blocks =
            PT_SQL(scan->db, "SELECT id, block FROM pt_tag WHERE id BETWEEN ? AND ? ORDER BY id",
                   pt_tag_rowid(scan->segment, scan->column, true, 0),
                   pt_tag_rowid(scan->segment, scan->column, true, UINT32_MAX));
    if (!pt_sql_step(scan->blocks))
        return false;
    scan->block = pt_sql_bytes(scan->blocks, 1);
    scan->dictionary = pt_cursor_of(scan->block);
    scan->list_end = 0;
    scan->has_lists = false;
    return true;
}

/* A search by player spends most of its time on this, so it is inlined there. */
PT_HOT_INLINE bool next_value(pt_tag_scan *scan)
{
    while (!scan->dictionary.rest.size)
        if (!next_block(scan))
            return false;
    pt_cursor entry = scan->dictionary; /* a local copy can stay in registers */
    scan->value = pt_cursor_bytes(&entry, pt_read_small_varint(&entry));
    scan->list_start = scan->list_end;
    scan->list_end += pt_read_small_varint(&entry);
    scan->is_in_list = false;
    scan->dictionary.rest = entry.rest;
    return !entry.failed || fail_scan(scan);
}

bool pt_tag_scan_next(pt_tag_scan *scan)
{
    return next_value(scan);
}

/* The lists of a block are fetched only when one of them is wanted. */
static bool open_list(pt_tag_scan *scan)
{
    if (!scan->has_lists) {
        uint32_t block = (uint32_t)pt_sql_number(scan->blocks, 0);
        pt_sql_release(scan->lists);
        scan->lists = PT_SQL(scan->db, "SELECT block FROM pt_tag WHERE id = ?",
                             pt_tag_rowid(scan->segment, scan->column, false, block));
        if (!pt_sql_step(scan->lists))
            return fail_scan(scan);
        scan->has_lists = true;
    }
    pt_cursor lists = pt_cursor_of(pt_sql_bytes(scan->lists, 0));
    pt_cursor_bytes(&lists, scan->list_start);
    scan->list = pt_cursor_of(pt_cursor_bytes(&lists, scan->list_end - scan->list_start));
    scan->posting = 0;
    scan->is_in_list = true;
    return !lists.failed || fail_scan(scan);
}

bool pt_tag_scan_next_game(pt_tag_scan *scan, uint64_t *id, pt_color *color)
{
    if ((!scan->is_in_list && !open_list(scan)) || !scan->list.rest.size)
        return false;
    unsigned color_bits = scan->column == PT_TAG_PLAYER;
    scan->posting += pt_read_small_varint(&scan->list);
    if (scan->list.failed || scan->posting >> color_bits >= pt_segment_span(scan->segment))
        return fail_scan(scan);
    *id = scan->segment->first_game + (scan->posting >> color_bits);
    *color = (pt_color)(scan->posting & color_bits);
    return true;
}

void pt_tag_scan_release(pt_tag_scan *scan)
{
    pt_sql_release(scan->blocks);
    pt_sql_release(scan->lists);
    scan->blocks = scan->lists = NULL;
}

/* A selection option that the index knows. COLORS has a bit for each side whose postings count. */
typedef struct indexed_option {
    pt_criterion criterion;
    pt_tag_column column;
    unsigned colors;
} indexed_option;

enum {
    ANY_COLOR = 1 << PT_WHITE | 1 << PT_BLACK
};

static const indexed_option indexed_options[] = {
    {PT_BY_PLAYER, PT_TAG_PLAYER, ANY_COLOR},    {PT_BY_WHITE, PT_TAG_PLAYER, 1 << PT_WHITE},
    {PT_BY_BLACK, PT_TAG_PLAYER, 1 << PT_BLACK}, {PT_BY_EVENT, PT_TAG_EVENT, ANY_COLOR},
    {PT_BY_SINCE, PT_TAG_DATE, ANY_COLOR},       {PT_BY_UNTIL, PT_TAG_DATE, ANY_COLOR},
    {PT_BY_MIN_ELO, PT_TAG_RATINGS, ANY_COLOR},  {PT_BY_MAX_ELO, PT_TAG_RATINGS, ANY_COLOR},
};

static bool applies(const indexed_option *option, const pt_db *db, const pt_selection *selection)
{
    bool is_stored = option->column <= PT_TAG_EVENT || db->format == 2;
    return is_stored && pt_selection_has(selection, option->criterion);
}

bool pt_tag_index_helps(const pt_db *db, const pt_selection *selection)
{
    for (size_t i = 0; i < PT_COUNT(indexed_options); i++)
        if (applies(&indexed_options[i], db, selection))
            return pt_db_has_full_index(db);
    return false;
}

static bool accepts_value(const pt_selection *selection, const indexed_option *option,
                          const pt_tag_scan *scan, pt_buffer *scratch)
{
    if (option->column == PT_TAG_PLAYER)
        return pt_selection_accepts_name(selection, option->criterion, scan->value, scan->block,
                                         scratch);
    if (option->column != PT_TAG_RATINGS)
        return pt_selection_accepts_text(selection, option->criterion, scan->value, scratch);
    pt_cursor classes = pt_cursor_of(scan->value);
    unsigned lower = pt_cursor_byte(&classes);
    unsigned higher = pt_cursor_byte(&classes);
    return pt_selection_accepts_ratings(
        selection, option->criterion,
        lower == PT_MAX_RATING_CLASS ? UINT_MAX : (lower + 1) * PT_RATING_CLASS_SIZE - 1,
        higher * PT_RATING_CLASS_SIZE);
}

/* Adds the games of the current value to the set for their colour, unless that is NULL. */
static void add_games(pt_tag_scan *scan, pt_id_set *const sets[2])
{
    pt_color color = PT_WHITE;
    for (uint64_t id = 0; pt_tag_scan_next_game(scan, &id, &color);)
        if (sets[color])
            pt_id_set_add(sets[color], id);
}

/* Adds the games of SEGMENT that may pass OPTION to SETS, as add_games does. */
static void match_option(pt_db *db, const pt_segment *segment, const pt_selection *selection,
                         const indexed_option *option, pt_id_set *const sets[2])
{
    pt_buffer scratch = {0};
    pt_tag_scan scan = {.db = db, .segment = segment, .column = option->column};
    while (next_value(&scan))
        if (accepts_value(selection, option, &scan, &scratch))
            add_games(&scan, sets);
    pt_tag_scan_release(&scan);
    if (scratch.failed)
        pt_db_no_memory(db);
    pt_buffer_free(&scratch);
}

static void add_set(pt_id_set *set, const pt_id_set *more)
{
    for (uint64_t id = 0; (id = pt_id_set_next(more, id));)
        pt_id_set_add(set, id);
}

/* Sets GAMES to those of SEGMENT that may pass OPTION. For --player, it also fills PLAYERS. */
static void find_games(pt_db *db, const pt_segment *segment, const pt_selection *selection,
                       const indexed_option *option, pt_id_set *games, pt_id_set players[2])
{
    unsigned colors = pt_selection_swaps_players(selection) ? ANY_COLOR : option->colors;
    pt_id_set *sets[2] = {NULL, NULL};
    pt_id_set_start(games, db, segment);
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        if (option->criterion == PT_BY_PLAYER && pt_id_set_start(&players[color], db, segment))
            sets[color] = &players[color];
        else if (colors >> color & 1)
            sets[color] = games;
    }
    match_option(db, segment, selection, option, sets);
    for (pt_color color = PT_WHITE; color <= PT_BLACK && pt_db_ok(db); color++)
        if (option->criterion == PT_BY_PLAYER)
            add_set(games, &players[color]);
}

static void match_segment(pt_db *db, const pt_segment *segment, const pt_selection *selection,
                          pt_segment_matches *matches)
{
    pt_id_set *games = &matches->games;
    pt_id_set other = {0};
    for (size_t i = 0; i < PT_COUNT(indexed_options) && pt_db_ok(db); i++) {
        const indexed_option *option = &indexed_options[i];
        if (!applies(option, db, selection))
            continue;
        find_games(db, segment, selection, option, games->words ? &other : games, matches->players);
        for (size_t word = 0; word < other.word_count; word++)
            games->words[word] &= other.words[word];
    }
    free(other.words);
    if (segment->edits && pt_id_set_start(&matches->edited, db, segment)) {
        pt_edits_find(db, segment, PT_TOMBSTONE, &matches->edited);
        add_set(games, &matches->edited);
    }
}

bool pt_tag_matches_find(pt_tag_matches *matches, pt_db *db, const pt_selection *selection)
{
    if (!(matches->segments = calloc(db->segment_count + 1, sizeof *matches->segments)))
        return pt_db_no_memory(db);
    matches->count = db->segment_count;
    matches->is_exact = !pt_selection_swaps_players(selection);
    for (size_t i = 0; i < matches->count; i++)
        match_segment(db, &db->segments[i], selection, &matches->segments[i]);
    if (!pt_db_ok(db))
        pt_tag_matches_free(matches);
    return pt_db_ok(db);
}

static bool is_in(const pt_id_set *set, uint64_t id)
{
    return set->words && pt_id_set_has(set, id);
}

pt_verdict pt_tag_matches_judge(const pt_tag_matches *matches, size_t index, uint64_t id,
                                unsigned *sides)
{
    const pt_segment_matches *segment = &matches->segments[index];
    if (!matches->is_exact || is_in(&segment->edited, id))
        return PT_UNDECIDED;
    *sides = (unsigned)is_in(&segment->players[PT_WHITE], id) << PT_WHITE |
             (unsigned)is_in(&segment->players[PT_BLACK], id) << PT_BLACK;
    return PT_ACCEPTED;
}

uint64_t pt_tag_matches_take_certain(pt_tag_matches *matches, pt_db *db, bool needs_start)
{
    uint64_t certain = 0;
    pt_id_set unsure = {0};
    for (size_t i = 0; i < matches->count && pt_id_set_start(&unsure, db, &db->segments[i]); i++) {
        add_set(&unsure, &matches->segments[i].edited);
        pt_tag_scan scan = {.db = db, .segment = &db->segments[i], .column = PT_TAG_SETUP};
        while (needs_start && pt_tag_scan_next(&scan))
            add_games(&scan, (pt_id_set *const[]){&unsure, NULL});
        pt_tag_scan_release(&scan);
        pt_bitboard *words = matches->segments[i].games.words;
        for (size_t word = 0; word < unsure.word_count; word++) {
            certain += pt_popcount(words[word] & ~unsure.words[word]);
            words[word] &= unsure.words[word];
        }
    }
    free(unsure.words);
    return certain;
}

void pt_tag_matches_free(pt_tag_matches *matches)
{
    for (size_t i = 0; i < matches->count; i++) {
        pt_segment_matches *segment = &matches->segments[i];
        free(segment->games.words);
        free(segment->edited.words);
        free(segment->players[PT_WHITE].words);
        free(segment->players[PT_BLACK].words);
    }
    free(matches->segments);
    *matches = (pt_tag_matches){0};
}
