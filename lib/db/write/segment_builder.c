#include "db/write/segment_builder.h"

#include "base/assert.h"
#include "db/bit_stream.h"
#include "db/write/tree_view.h"

enum {
    MEMORY_PER_GAME = 128,
    MEMORY_PER_BUCKET_RECORD = 64,
    TYPICAL_POSITIONS = 80,          /* of a game */
    GAMES_BETWEEN_TAG_CHECKS = 1024, /* of the memory that the tags take */

    /* A short key has more bits than the number of positions needs, so that few games are replayed
     * for nothing. With 3 spare bits, one lookup in eight finds a game that does not have the
     * position. A query looks into every segment, and a large database may have hundreds of full
     * ones, so those get more spare bits. */
    SPARE_BITS = 3,
    SPARE_BITS_IF_FULL = 7
};

uint64_t pt_builder_capacity(const pt_db_options *options)
{
    return PT_MIN(options->memory / MEMORY_PER_GAME, PT_DB_MAX_SPAN);
}

/* IS_ALONE says that this is the only segment that the builder writes. */
static unsigned choose_key_bits(const pt_builder *builder, bool is_alone)
{
    unsigned bits = pt_bit_width(builder->positions) + SPARE_BITS;
    if (!is_alone) {
        uint64_t typical = pt_builder_capacity(builder->options) * TYPICAL_POSITIONS;
        bits = PT_MAX(bits, pt_bit_width(typical) + SPARE_BITS_IF_FULL);
    }
    if (builder->options->key_bits)
        bits = builder->options->key_bits;
    return PT_MIN(PT_MAX(bits, PT_DB_MIN_KEY_BITS), PT_DB_MAX_KEY_BITS);
}

static void write_segment(pt_builder *builder, bool is_last)
{
    pt_db *db = builder->db;
    pt_segment *segment = &builder->segment;
    bool is_alone = is_last && builder->segments_written == 0;
    segment->key_bits = choose_key_bits(builder, is_alone);
    segment->id = pt_sql_value(db, "SELECT max(id) FROM pt_segment") + 1;
    if (segment->id > PT_DB_MAX_SEGMENT_ID)
        pt_db_fail(db, PT_ERR_LIMIT, "it has too many segments; run partie index --optimize");
    pt_insert_queue_flush(&builder->rows, db);
    pt_sql_run(PT_SQL(db, "INSERT INTO pt_segment VALUES (?, ?, ?, ?, ?, ?, 0)", segment->id,
                      segment->first_game, segment->last_game, segment->games, segment->key_bits,
                      builder->plies));
    pt_summary_builder_write(&builder->summaries, db);
    pt_tag_builder_write(&builder->tags, db, segment);
    if (pt_db_ok(db))
        pt_builder_write_index(builder, is_alone && builder->makes_tree);
    builder->segments_written++;
    pt_builder_free(builder);
}

static bool is_full(const pt_builder *builder, uint64_t id)
{
    return id - builder->segment.first_game >= pt_builder_capacity(builder->options) ||
           pt_buckets_largest(builder->buckets) >=
               PT_MIN(builder->options->memory / MEMORY_PER_BUCKET_RECORD, INT32_MAX) ||
           (builder->segment.games % GAMES_BETWEEN_TAG_CHECKS == 0 &&
            pt_tag_builder_memory(&builder->tags) > builder->options->memory / 4);
}

void pt_builder_add(pt_builder *builder, const pt_encoded_game *encoded)
{
    pt_segment *segment = &builder->segment;
    uint64_t id = encoded->row.numbers[PT_ROW_ID];
    if (builder->buckets && is_full(builder, id))
        write_segment(builder, false);
    if (!builder->buckets) {
        *segment = (pt_segment){.first_game = id};
        builder->positions = builder->plies = 0;
        if (!(builder->buckets = pt_buckets_new(builder->options->memory / 8 * 3)))
            pt_db_no_memory(builder->db);
    }
    if (!pt_db_ok(builder->db))
        return;
    uint32_t game = (uint32_t)(id - segment->first_game);
    PT_ASSERT(id > segment->last_game);
    segment->last_game = id;
    segment->games++;
    builder->positions += (encoded->keys.size + encoded->variation_keys.size) / 8;
    builder->plies += encoded->keys.size / 8 - 1;
    if (!pt_tag_builder_add(&builder->tags, &encoded->row, game))
        pt_db_no_memory(builder->db);
    pt_summary_builder_add(&builder->summaries, builder->db, encoded);
    if (builder->makes_fingerprints &&
        !pt_fingerprints_add(&builder->fingerprints, encoded->fingerprint, game,
                             builder->finds_duplicates && !encoded->is_anonymous))
        pt_db_no_memory(builder->db);
    pt_error error;
    pt_status status = pt_buckets_add(builder->buckets, game, encoded->keys, &error);
    if (status == PT_OK && encoded->variation_keys.size)
        status = pt_buckets_add(builder->buckets, game, encoded->variation_keys, &error);
    pt_db_set_status(builder->db, status, &error);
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
    if (builder->makes_tree)
        pt_sql_exec(db, "DELETE FROM pt_branch; DELETE FROM pt_node");
    if (builder->buckets && pt_db_ok(db))
        write_segment(builder, true);
    pt_builder_free(builder);
    if (pt_update_state(db) && builder->makes_tree && builder->segments_written > 1)
        pt_tree_view_build(db, builder->options);
    return pt_db_ok(db);
}

void pt_builder_free(pt_builder *builder)
{
    pt_buckets_free(builder->buckets);
    builder->buckets = NULL;
    pt_buffer_free(&builder->rows.packed);
    pt_fingerprints_clear(&builder->fingerprints);
    pt_tag_builder_free(&builder->tags);
}
