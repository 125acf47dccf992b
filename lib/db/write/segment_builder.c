#include "db/write/segment_builder.h"

#include <stdlib.h>

#include "base/assert.h"
#include "base/huge_pages.h"
#include "db/bit_stream.h"
#include "db/dictionary.h"
#include "db/move_lists.h"
#include "db/write/cache_totals.h"
#include "db/write/posting_builder.h"
#include "db/write/tree_view.h"

enum {
    /* Nothing else grows with the games: one byte counts a game's frequent positions, and four hold
     * it while the postings of the start position are sorted. */
    MEMORY_PER_GAME = 8,
    TYPICAL_POSITIONS = 80,          /* of a game */
    GAMES_BETWEEN_TAG_CHECKS = 1024, /* of the memory that the tags take */
    CACHED_POSITION_BITS = 24,       /* a database of so many positions takes some 70 MB */
    MAX_EXTRA_KEY_BITS = 4
};

uint64_t pt_builder_capacity(const pt_db_options *options)
{
    return PT_MIN(options->memory / MEMORY_PER_GAME, PT_DB_MAX_SPAN);
}

/* Each further bit of a short key takes a bit for every posting, and halves the games that a query
 * replays for nothing. With two bits fewer than the number of positions has, those are two or
 * three. A large segment gets more bits, because its games may have to be read from the disk. So
 * does one that is a small part of the database, because a query looks into all segments.
 *
 * If a builder writes several segments, pt_tree_view_build adds up their lists. For that they need
 * keys of one length, which seldom collide. IS_ALONE says that it writes only this one. */
static unsigned choose_key_bits(const pt_builder *builder, bool is_alone)
{
    unsigned width = pt_bit_width(builder->lines.positions);
    unsigned for_size = PT_MIN((PT_MAX(width, CACHED_POSITION_BITS) - CACHED_POSITION_BITS) / 2, 2);
    unsigned for_share = pt_log2(builder->db->last_id / pt_segment_span(&builder->segment));
    unsigned bits = PT_MAX(width, 2) - 2 + PT_MIN(for_size + for_share, MAX_EXTRA_KEY_BITS);
    if (!is_alone && builder->tree == PT_TREE_REBUILD)
        bits = pt_bit_width(pt_builder_capacity(builder->options) * TYPICAL_POSITIONS) + 1;
    if (builder->options->key_bits)
        bits = builder->options->key_bits;
    return PT_MIN(PT_MAX(bits, PT_DB_MIN_KEY_BITS), PT_MAX_BUILT_KEY_BITS);
}

static void write_tables(void *context)
{
    pt_builder *builder = context;
    pt_insert_queue_flush(&builder->rows, builder->db);
    pt_summary_builder_write(&builder->summaries, builder->db);
    pt_tag_builder_write(&builder->tags, builder->db, &builder->segment);
    pt_fingerprints_end_segment(&builder->fingerprints, &builder->segment);
}

static void write_positions(pt_builder *builder, bool fills_tree)
{
    const pt_segment *segment = &builder->segment;
    pt_aggregation frequent = {
        .lines = &builder->lines,
        .options = builder->options,
        .range = *segment,
        .min_listed_games = pt_move_lists_min_games(segment),
        .visit_counts = pt_calloc_table(pt_segment_span(segment), sizeof *frequent.visit_counts)};
    if (frequent.visit_counts)
        pt_postings_build(&(pt_posting_builder){.segment = segment,
                                                .lines = &builder->lines,
                                                .options = builder->options,
                                                .frequent = &frequent,
                                                .context = builder,
                                                .meanwhile = write_tables});
    else
        pt_db_no_memory(builder->db);
    pt_cache_totals(&frequent, fills_tree);
    free(frequent.visit_counts);
}

static void free_segment(pt_builder *builder)
{
    pt_main_lines_free(&builder->lines);
    pt_tag_builder_free(&builder->tags);
    builder->segment.games = builder->plies = 0;
}

static void write_segment(pt_builder *builder, bool is_last)
{
    pt_db *db = builder->db;
    pt_segment *segment = &builder->segment;
    bool is_alone = is_last && builder->segments_written == 0;
    segment->key_bits = choose_key_bits(builder, is_alone);
    pt_sql_run(PT_SQL(db, "INSERT INTO pt_segment VALUES (?, ?, ?, ?, ?, ?, 0)", segment->id,
                      segment->first_game, segment->last_game, segment->games, segment->key_bits,
                      builder->plies));
    if (pt_main_lines_finish(&builder->lines))
        write_positions(builder, is_alone && builder->tree == PT_TREE_REBUILD);
    if (builder->tree == PT_TREE_EXTEND && pt_db_ok(db))
        pt_tree_view_add_segment(&builder->lines, builder->options, segment);
    builder->segments_written++;
    free_segment(builder);
}

static void prepare_fingerprints(pt_builder *builder)
{
    builder->fingerprints.db = builder->db;
    builder->fingerprints.memory = builder->options->memory;
}

static void start_segment(pt_builder *builder, uint64_t first_id)
{
    pt_db *db = builder->db;
    builder->segment = (pt_segment){.id = pt_sql_value(db, "SELECT max(id) FROM pt_segment") + 1,
                                    .first_game = first_id};
    if (builder->segment.id > PT_DB_MAX_SEGMENT_ID)
        pt_db_fail(db, PT_ERR_LIMIT, "it has too many segments; run partie index --optimize");
    builder->lines = pt_main_lines_for(db, builder->options->memory / 8);
    prepare_fingerprints(builder);
}

void pt_builder_add(pt_builder *builder, const pt_encoded_game *encoded)
{
    pt_db *db = builder->db;
    pt_segment *segment = &builder->segment;
    uint64_t id = encoded->row.numbers[PT_ROW_ID];
    if (segment->games && id - segment->first_game >= pt_builder_capacity(builder->options)) {
        write_segment(builder, false);
        pt_update_state(db);
    }
    if (!segment->games)
        start_segment(builder, id);
    if (!pt_db_ok(db))
        return;
    PT_ASSERT(id > segment->last_game);
    segment->last_game = id;
    segment->games++;
    builder->plies += encoded->row.numbers[PT_ROW_PLIES];
    pt_main_lines_add(&builder->lines, &encoded->row, encoded->moves, encoded->variation_keys);
    pt_summary_builder_add(&builder->summaries, db, encoded);
    pt_fingerprints_add(&builder->fingerprints, segment, encoded->fingerprint,
                        builder->finds_duplicates && !encoded->is_anonymous);
    if (!pt_tag_builder_add(&builder->tags, encoded, (uint32_t)(id - segment->first_game)))
        pt_db_no_memory(db);
    if (segment->games % GAMES_BETWEEN_TAG_CHECKS == 0 &&
        pt_tag_builder_memory(&builder->tags) > builder->options->memory / 8)
        pt_tag_builder_write(&builder->tags, db, segment);
}

void pt_builder_prefetch(const pt_builder *builder, const pt_encoded_game *encoded,
                         pt_prefetch what)
{
    for (size_t i = 0; i < PT_COUNT(encoded->hashes.by_column); i++)
        if (encoded->hashes.by_column[i])
            pt_dictionary_prefetch(builder->db, encoded->hashes.by_column[i], what);
    pt_tag_builder_prefetch(&builder->tags, encoded, what);
    if (what == PT_PREFETCH_SLOT)
        pt_fingerprints_prefetch(&builder->fingerprints, encoded->fingerprint);
}

bool pt_builder_find(pt_builder *builder, uint64_t fingerprint, pt_id_test *test, void *context)
{
    prepare_fingerprints(builder);
    return pt_fingerprints_find(&builder->fingerprints, &builder->segment, fingerprint, test,
                                context);
}

bool pt_update_state(pt_db *db)
{
    uint64_t games = pt_sql_value(db, "SELECT sum(games) FROM pt_segment");

    /* The edition must grow with each change. In a stale database it is NULL, so the time in
     * milliseconds is used, which is above any earlier edition. */
    pt_sql_run(PT_SQL(db,
                      "UPDATE pt_state SET games = ?, last_id = ?, edition = "
                      "coalesce(edition + 1, CAST(julianday('now') * 86400000 AS INTEGER))",
                      games, db->last_id));
    return pt_db_refresh(db);
}

bool pt_builder_end(pt_builder *builder)
{
    pt_db *db = builder->db;
    bool rebuilds_tree = builder->tree == PT_TREE_REBUILD;
    pt_fingerprints_end_search(&builder->fingerprints);
    if (rebuilds_tree)
        pt_tree_view_clear(db);
    if (builder->segment.games && pt_db_ok(db))
        write_segment(builder, true);
    pt_builder_free(builder);
    if (pt_update_state(db) && rebuilds_tree && builder->segments_written > 1)
        pt_tree_view_build(db, builder->options);
    if (rebuilds_tree)
        pt_tree_view_finish(db);
    return pt_db_ok(db);
}

void pt_builder_free(pt_builder *builder)
{
    free_segment(builder);
    pt_buffer_free(&builder->rows.packed);
    pt_fingerprints_free(&builder->fingerprints);
}
