#include "curate/dedup_key.h"

#include "base/bytes.h"
#include "base/hash.h"
#include "rules/packed_position.h"

enum {
    /* A NAG or a move of a variation counts as this many characters of a comment. */
    ANNOTATION_SIZE = 4,
    /* A tag with a value scores this much. Each part of a date and each word of a name adds a
     * little, which breaks ties. */
    TAG_SCORE = 32,
    /* The players and the last moves are enough to tell nearly all games apart. */
    HASHED_BYTES = 64
};

enum {
    USUAL_START,
    OTHER_START,
    NO_START /* a broken game, whose duplicates must have the same text */
};

static const char *const players[] = {"White", "Black"};

PT_HOT_INLINE pt_text known_tag(const pt_game *game, const char *name)
{
    pt_text value = pt_text_trim(pt_game_tag(game, name));
    return pt_tag_is_missing(value) ? PT_TEXT("") : value;
}

void pt_dedup_entry_describe(pt_dedup_entry *entry, const pt_game *game)
{
    *entry = (pt_dedup_entry){
        .line = game->line, .number = game->number, .plies = (uint32_t)game->plies};
    for (size_t i = 0; i < game->annotation_count; i++) {
        const pt_annotation *annotation = &game->annotations[i];
        uint64_t shape =
            (uint64_t)annotation->kind << 32 | (uint64_t)annotation->ply << 16 | annotation->value;
        entry->annotations_hash =
            pt_hash(annotation->text, pt_hash_add(entry->annotations_hash, shape)) | 1;
        entry->annotations_size += (uint32_t)annotation->text.size + ANNOTATION_SIZE;
    }
}

static void score_tags(pt_dedup_entry *entry, const pt_game *game, const uint32_t *values)
{
    size_t score = 0;
    for (size_t i = 0; i < game->tag_count; i++) {
        pt_text value = game->tags[i].value;
        score += pt_tag_is_missing(value) || value.data[0] == '?' ? 0 : TAG_SCORE;
    }
    for (size_t i = 0; i < PT_DEDUP_VALUES; i++)
        score += values[i] != 0;
    entry->tag_score = (uint16_t)score;
}

/* No encoded start is a prefix of another, so the moves after it cannot be confused with it. */
static void add_start(pt_buffer *key, const pt_game *game)
{
    if (game->broken) {
        pt_buffer_add_char(key, NO_START);
        pt_buffer_add_prefixed(key, game->text);
        return;
    }
    pt_position usual;
    pt_position_start(&usual, PT_CHESS);
    const pt_position *start = &game->start;
    bool is_usual = pt_position_equal(start, &usual);
    pt_buffer_add_char(key, is_usual ? USUAL_START : OTHER_START);
    if (is_usual)
        return;
    pt_whole_position whole;
    pt_buffer_add_text(key, pt_position_pack_whole(start, &whole));
}

static void add_fields(pt_buffer *key, const pt_game *game, pt_dedup_entry *entry,
                       pt_buffer *scratch)
{
    pt_dedup_fields fields = pt_dedup_fields_of(game, scratch);
    score_tags(entry, game, fields.values);
    pt_buffer_add(key, &fields, sizeof fields);
    pt_buffer_add(key, &entry->annotations_hash, sizeof entry->annotations_hash);
}

void pt_exact_key_add(pt_buffer *key, const pt_game *game, pt_dedup_entry *entry,
                      pt_buffer *scratch)
{
    /* The hash only speeds the sort, which would otherwise compare openings over and over. */
    size_t start = key->size;
    pt_buffer_add_le64(key, 0);
    add_start(key, game);
    pt_buffer_add_prefixed(key,
                           (pt_text){(const char *)game->moves, game->plies * sizeof(pt_move)});
    entry->names_players = true;
    for (size_t i = 0; i < PT_COUNT(players); i++) {
        pt_text name = known_tag(game, players[i]);
        pt_buffer_add_prefixed(key, name);
        entry->names_players &= name.size > 0;
    }
    if (key->failed)
        return;
    entry->identity_size = key->size - start;
    size_t unhashed = key->size - PT_MIN(key->size - start, (size_t)HASHED_BYTES);
    pt_store_le64(key->data + start, pt_hash(pt_text_after(pt_buffer_text(key), unhashed), 0));
    add_fields(key, game, entry, scratch);
}

static void add_line_identity(pt_buffer *key, const pt_game *game, pt_dedup_entry *entry)
{
    size_t start = key->size;
    add_start(key, game);
    for (size_t i = 0; i < game->plies; i++)
        pt_buffer_add_be16(key, game->moves[i]);
    entry->identity_size = key->size - start;
    /* This sorts before every move, so a game comes before those that go on from it. */
    pt_buffer_add_be16(key, PT_NO_MOVE);
}

void pt_prefix_key_add(pt_buffer *key, const pt_game *game, pt_dedup_entry *entry)
{
    add_line_identity(key, game, entry);
    pt_key_tail tail;
    memset(&tail, 0, sizeof tail);
    tail.annotations_hash = entry->annotations_hash;
    pt_buffer_add(key, &tail, sizeof tail);
}

void pt_fuzzy_key_add(pt_buffer *key, const pt_game *game, pt_dedup_entry *entry,
                      pt_buffer *scratch)
{
    add_line_identity(key, game, entry);
    add_fields(key, game, entry, scratch);
    entry->names_players = true;
    for (size_t i = 0; i < PT_COUNT(players); i++) {
        pt_fuzzy_name name = pt_fuzzy_name_of(known_tag(game, players[i]), scratch);
        pt_buffer_add(key, &name, sizeof name);
        entry->names_players &= name.words[0].is_present;
        entry->tag_score = (uint16_t)(entry->tag_score + pt_fuzzy_name_detail(&name));
    }
}

pt_key_tail pt_key_tail_of(pt_text key, const pt_dedup_entry *entry)
{
    pt_key_tail tail = {0};
    size_t size = PT_MIN(key.size - (size_t)entry->identity_size, sizeof tail);
    memcpy(&tail, key.data + key.size - size, size);
    return tail;
}

void pt_rank_key_add(pt_buffer *key, const pt_dedup_entry *entry)
{
    pt_buffer_add_char(key, (char)!entry->is_reference);
    pt_buffer_add_be32(key, ~entry->plies);
    pt_buffer_add_be32(key, ~entry->annotations_size);
    pt_buffer_add_be16(key, (uint16_t)~entry->tag_score);
    pt_buffer_add_be64(key, entry->ordinal);
}
