/* To compare a stored set with the one that the games give, this compares the sums of their
 * members' hashes. Such a checksum does not depend on the order, and needs no memory. */
#include "db/write/verify.h"

#include <stdlib.h>

#include "base/hash.h"
#include "db/edits.h"
#include "db/postings.h"
#include "db/variations.h"
#include "db/write/encode_game.h"
#include "db/write/parallel_scan.h"
#include "db/write/summary_builder.h"
#include "db/write/tag_builder.h"
#include "db/write/tree_view.h"
#include "db/write/verify_totals.h"

pt_status pt_db_describe(pt_db *db, pt_db_info *info, pt_error *error)
{
    pt_status status = pt_db_begin(db, error);
    if (status != PT_OK)
        return status;
    uint64_t page_size = pt_sql_value(db, "PRAGMA page_size");
    *info = (pt_db_info){
        .format = db->format,
        .games = db->games,
        .plies = pt_sql_value(db, "SELECT sum(plies) FROM pt_segment"),
        .last_id = db->last_id,
        .segments = db->segment_count,
        .tree_positions = pt_sql_value(db, "SELECT count(DISTINCT node) FROM pt_branch"),
        .bytes = page_size * pt_sql_value(db, "PRAGMA page_count"),
        .free_bytes = page_size * pt_sql_value(db, "PRAGMA freelist_count"),
    };
    pt_db_end(db);
    return pt_db_take_status(db, error);
}

typedef struct sums {
    uint64_t games, plies;
    uint64_t postings, tags, edits, summaries, fingerprints;
} sums;

typedef struct verifier {
    pt_db *db;
    pt_db_options options;
    const pt_db_options
        *given; /* OPTIONS has no progress callback, since add_sums reports for all segments */
    const pt_segment *segment;
    pt_id_set edited; /* the ids of SEGMENT that have a tombstone */
    sums expected; /* from the games read so far; POSTINGS, TAGS and FINGERPRINTS are for SEGMENT */
} verifier;

static int compare_keys(const void *a, const void *b)
{
    uint64_t first = pt_load_le64(a);
    uint64_t second = pt_load_le64(b);
    return (first > second) - (first < second);
}

/* Returns the checksum of a game's postings. A game is in a posting list only once, even if it
 * repeats a position. A small bitmap shows whether a key may repeat, and only then are KEYS sorted,
 * in place. */
static uint64_t sum_postings(char *keys, size_t size, unsigned key_bits, uint64_t id)
{
    enum {
        FILTER_WORDS = 512
    };
    uint64_t filter[FILTER_WORDS] = {0};
    bool may_repeat = false;
    for (size_t at = 0; at < size; at += 8) {
        uint64_t key = pt_short_key(pt_load_le64(keys + at), key_bits);
        may_repeat |= (filter[key / 64 % FILTER_WORDS] >> key % 64) & 1;
        filter[key / 64 % FILTER_WORDS] |= pt_bit(key % 64);
    }
    if (may_repeat)
        qsort(keys, size / 8, 8, compare_keys);
    uint64_t sum = 0;
    for (uint64_t at = 0, last = UINT64_MAX; at < size; at += 8) {
        uint64_t key = pt_short_key(pt_load_le64(keys + at), key_bits);
        sum += key == last ? 0 : pt_hash_add(key, id);
        last = key;
    }
    return sum;
}

static uint64_t tag_hash(pt_tag_column column, pt_color color, pt_text value, uint64_t id)
{
    return pt_hash_add(pt_hash(value, 2 * (uint64_t)column + color), id);
}

static uint64_t sum_tags(const pt_db *db, const pt_row *row)
{
    pt_indexed_tags tags;
    pt_indexed_tags_of(row, &tags);
    if (db->format == 2)
        pt_indexed_tags_add_format_2(row, &tags);
    uint64_t sum = 0;
    for (const pt_indexed_tag *tag = tags.items; tag < tags.items + tags.count; tag++)
        sum += tag_hash(tag->column, tag->color, tag->value, row->numbers[PT_ROW_ID]);
    return sum;
}

/* Only a writer uses fingerprints, and it makes those of an older format anew. */
static bool has_fingerprints(const pt_db *db)
{
    return db->format >= 3;
}

static bool sum_game(void *context, const pt_row *row, const pt_game *game, pt_buffer *out)
{
    const verifier *self = context;
    pt_row expected = *row;
    pt_row_set_numbers(&expected, game);

    /* Release 0.1.2 stored no rating for a tag with more than digits, such as "1820 (FIDE)". */
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        uint64_t digits = 0;
        if (expected.numbers[PT_ROW_WHITE_ELO + color] && !row->numbers[PT_ROW_WHITE_ELO + color] &&
            !pt_text_to_unsigned(pt_game_tag(game, color == PT_WHITE ? "WhiteElo" : "BlackElo"),
                                 &digits))
            expected.numbers[PT_ROW_WHITE_ELO + color] = 0;
    }
    if (memcmp(expected.numbers, row->numbers, sizeof row->numbers) != 0)
        return false;

    size_t start = out->size;
    pt_db_encode_stored(out, game, row);
    size_t first_key = out->size;
    pt_add_position_keys(out, game, self->db->format > 1);
    if (out->failed)
        return true;
    pt_encoded_game encoded;
    pt_cursor bytes = pt_cursor_of(pt_text_after(pt_buffer_text(out), start));
    pt_encoded_game_read(&bytes, &encoded);
    char *keys = out->data + first_key;
    size_t size = out->size - first_key;
    sums own = {.games = 1,
                .plies = game->plies,
                .summaries = pt_summary_checksum(self->db, game, &encoded)};
    if (pt_id_set_has(&self->edited, game->id)) {
        own.edits = sum_postings(keys, size, PT_DB_MAX_KEY_BITS, game->id);
        if (has_fingerprints(self->db))
            own.edits += pt_hash_add(pt_edit_fingerprint_key(encoded.fingerprint), game->id);
    } else {
        own.postings = sum_postings(keys, size, self->segment->key_bits, game->id);
        own.tags = sum_tags(self->db, row);
        own.fingerprints = pt_hash_add(encoded.fingerprint, game->id);
    }
    out->size = start;
    pt_buffer_add(out, &own, sizeof own);
    return true;
}

static void add_sums(void *context, pt_text output)
{
    verifier *self = context;
    for (size_t at = 0; at < output.size; at += sizeof(sums)) {
        sums more;
        memcpy(&more, output.data + at, sizeof more);
        self->expected.games += more.games;
        self->expected.plies += more.plies;
        self->expected.postings += more.postings;
        self->expected.tags += more.tags;
        self->expected.edits += more.edits;
        self->expected.summaries += more.summaries;
        self->expected.fingerprints += more.fingerprints;
    }
    if (self->given->progress)
        self->given->progress(self->given->context, self->expected.games);
}

static uint64_t stored_postings(const verifier *self, bool of_fingerprints)
{
    uint64_t sum = 0;
    pt_postings postings = {
        .db = self->db, .segment = *self->segment, .of_fingerprints = of_fingerprints};
    for (uint64_t key = 0; pt_postings_seek(&postings, key); key = postings.key + 1)
        for (uint64_t id = 0; pt_postings_next_game(&postings, &id);)
            sum += pt_id_set_has(&self->edited, id) ? 0 : pt_hash_add(postings.key, id);
    pt_postings_release(&postings);
    return sum;
}

static uint64_t stored_tags(const verifier *self)
{
    uint64_t sum = 0;
    for (pt_tag_column column = 0; column < PT_TAG_COLUMNS; column++) {
        pt_tag_scan scan = {.db = self->db, .segment = self->segment, .column = column};
        pt_color color = PT_WHITE;
        while (pt_tag_scan_next(&scan))
            for (uint64_t id = 0; pt_tag_scan_next_game(&scan, &id, &color);)
                sum +=
                    pt_id_set_has(&self->edited, id) ? 0 : tag_hash(column, color, scan.value, id);
        pt_tag_scan_release(&scan);
    }
    return sum;
}

static void expect(pt_db *db, bool holds, const char *what)
{
    if (!holds)
        PT_DB_DAMAGED(db, "%s do not agree with its games; --optimize builds them again", what);
}

static void check_segment(verifier *self, const pt_segment *segment)
{
    pt_db *db = self->db;
    uint64_t games_before = self->expected.games;
    self->segment = segment;
    self->expected.postings = self->expected.tags = self->expected.fingerprints = 0;
    if (!pt_id_set_start(&self->edited, db, segment))
        return;
    pt_edits_find(db, segment, PT_TOMBSTONE, &self->edited);
    pt_parallel_scan_run(&(pt_parallel_scan){.db = db,
                                             .options = &self->options,
                                             .first = segment->first_game,
                                             .last = segment->last_game,
                                             .context = self,
                                             .work = sum_game,
                                             .needs = PT_NEEDS_TREE,
                                             .collect = add_sums});
    expect(db, self->expected.games - games_before == segment->games, "its counts");
    expect(db, self->expected.postings == stored_postings(self, false), "its indexed positions");
    expect(db, !has_fingerprints(db) || self->expected.fingerprints == stored_postings(self, true),
           "its fingerprints");
    expect(db, db->format == 1 || self->expected.tags == stored_tags(self), "its indexed tags");
    expect(db, pt_totals_verify(db, &self->options, segment, &self->edited), "its totals");
}

/* Returns the checksum of ROWS, which have a value and an id, and releases them. */
static uint64_t stored_pairs(pt_statement *rows)
{
    uint64_t sum = 0;
    while (pt_sql_step(rows))
        sum += pt_hash_add(pt_sql_number(rows, 0), pt_sql_number(rows, 1));
    pt_sql_release(rows);
    return sum;
}

static void check_integrity(pt_db *db, pt_statement *check)
{
    if (pt_sql_step(check)) {
        pt_text message = pt_sql_bytes(check, 0);
        pt_text_take(&message, "*** in database main ***\n");
        if (!pt_text_is(message, "ok"))
            PT_DB_DAMAGED(db, "%.*s", PT_TEXT_ARG(message));
    }
    pt_sql_release(check);
}

/* SQLite cannot check the whole file if a user's table needs a collation, a function or a module
 * that only the user's program has. Then our own tables are checked one by one. */
static void check_structure(pt_db *db)
{
    check_integrity(db, pt_sql(db, "PRAGMA integrity_check(1)"));
    if (db->status != PT_ERR_USAGE)
        return;
    db->status = PT_OK;
    check_integrity(db, pt_sql(db, "SELECT integrity_check FROM sqlite_master AS t, "
                                   "pragma_integrity_check(t.name) WHERE t.type = 'table' AND "
                                   "t.name GLOB 'pt_*' AND integrity_check != 'ok'"));
}

pt_status pt_db_verify(pt_db *db, const pt_db_options *options, pt_error *error)
{
    pt_status status = pt_db_begin(db, error);
    if (status != PT_OK)
        return status;
    verifier self = {.db = db, .options = *options, .given = options};
    self.options.progress = NULL;
    self.options.memory = PT_MAX(options->memory, PT_DB_MIN_MEMORY);
    check_structure(db);
    if (db->is_stale)
        PT_DB_DAMAGED(db, "it was changed with plain SQL; --optimize builds its index again");
    for (size_t i = 0; i < db->segment_count; i++)
        check_segment(&self, &db->segments[i]);
    const sums *expected = &self.expected;
    expect(db,
           expected->games == db->games &&
               expected->games == pt_sql_value(db, "SELECT count(*) FROM pt_game") &&
               expected->plies == pt_sql_value(db, "SELECT sum(plies) FROM pt_segment"),
           "its counts");
    expect(db, expected->summaries == pt_summaries_stored_checksum(db), "its summaries");
    expect(db,
           db->format == 1 ||
               expected->edits ==
                   stored_pairs(
                       PT_SQL(db, "SELECT key, game FROM pt_edit WHERE key != ?", PT_TOMBSTONE)),
           "the positions of its edits");
    expect(db, pt_tree_view_verify(db, &self.options), "the rows of its tree");
    free(self.edited.words);
    pt_db_end(db);
    return pt_db_take_status(db, error);
}
