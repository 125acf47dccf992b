#include "curate/dedup_key.h"

#include "base/bytes.h"
#include "base/hash.h"
#include "rules/packed_position.h"

enum {
    /* What a NAG or a move of a variation counts for, in characters of a comment. */
    NOTE_SIZE = 4,
    /* What a tag counts for, beside the parts of the date and the words of the names. */
    TAG_WORTH = 32
};

enum {
    USUAL_START,
    OTHER_START,
    NO_START /* the game is broken, so only the same text is a copy of it */
};

static const char *const players[] = {"White", "Black"};

PT_HOT_INLINE pt_text known_tag(const pt_game *game, const char *name)
{
    pt_text value = pt_text_trim(pt_game_tag(game, name));
    return pt_tag_is_missing(value) ? PT_TEXT("") : value;
}

void pt_dedup_entry_describe(pt_dedup_entry *copy, const pt_game *game)
{
    *copy = (pt_dedup_entry){
        .line = game->line, .number = game->number, .plies = (uint32_t)game->plies};
    for (size_t i = 0; i < game->annotation_count; i++) {
        const pt_annotation *note = &game->annotations[i];
        uint64_t shape = (uint64_t)note->kind << 32 | (uint64_t)note->ply << 16 | note->value;
        copy->annotations_hash =
            pt_hash(note->text, pt_hash_add(copy->annotations_hash, shape)) | 1;
        copy->annotations_size += (uint32_t)note->text.size + NOTE_SIZE;
    }
}

static void weigh_tags(pt_dedup_entry *copy, const pt_game *game, const uint32_t *facts)
{
    size_t worth = 0;
    for (size_t i = 0; i < game->tag_count; i++) {
        pt_text value = game->tags[i].value;
        worth += pt_tag_is_missing(value) || value.data[0] == '?' ? 0 : TAG_WORTH;
    }
    for (size_t i = 0; i < PT_DEDUP_VALUES; i++)
        worth += facts[i] != 0;
    copy->tag_score = (uint16_t)worth;
}

/* No start begins another. */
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
    pt_packed_position stamp;
    pt_position_pack(start, &stamp);
    pt_buffer_add_text(key, pt_packed_position_text(&stamp));
}

static void add_facts(pt_buffer *key, const pt_game *game, pt_dedup_entry *copy, pt_buffer *scratch)
{
    pt_dedup_fields circumstances = pt_dedup_fields_of(game, scratch);
    weigh_tags(copy, game, circumstances.values);
    pt_buffer_add(key, &circumstances, sizeof circumstances);
    pt_buffer_add(key, &copy->annotations_hash, sizeof copy->annotations_hash);
}

void pt_exact_key_add(pt_buffer *key, const pt_game *game, pt_dedup_entry *copy, pt_buffer *scratch)
{
    /* The hash only speeds the sort, which would otherwise compare openings over and over. */
    size_t start = key->size;
    pt_buffer_add_le64(key, 0);
    add_start(key, game);
    pt_buffer_add_prefixed(key,
                           (pt_text){(const char *)game->moves, game->plies * sizeof(pt_move)});
    copy->names_players = true;
    for (size_t i = 0; i < PT_COUNT(players); i++) {
        pt_text name = known_tag(game, players[i]);
        pt_buffer_add_prefixed(key, name);
        copy->names_players &= name.size > 0;
    }
    if (key->failed)
        return;
    pt_store_le64(key->data + start, pt_hash(pt_text_after(pt_buffer_text(key), start), 0));
    copy->identity_size = key->size - start;
    add_facts(key, game, copy, scratch);
}

void pt_fuzzy_key_add(pt_buffer *key, const pt_game *game, pt_dedup_entry *copy, pt_buffer *scratch)
{
    size_t start = key->size;
    add_start(key, game);
    for (size_t i = 0; i < game->plies; i++)
        pt_buffer_add_be16(key, game->moves[i]);
    copy->identity_size = key->size - start;
    /* This sorts before every move, so a game comes before those that go on from it. */
    pt_buffer_add_be16(key, PT_NO_MOVE);
    add_facts(key, game, copy, scratch);
    copy->names_players = true;
    for (size_t i = 0; i < PT_COUNT(players); i++) {
        pt_fuzzy_name spelling = pt_fuzzy_name_of(known_tag(game, players[i]), scratch);
        pt_buffer_add(key, &spelling, sizeof spelling);
        copy->names_players &= spelling.words[0].is_present;
        copy->tag_score = (uint16_t)(copy->tag_score + pt_fuzzy_name_detail(&spelling));
    }
}

pt_key_tail pt_key_tail_of(pt_text key, const pt_dedup_entry *copy)
{
    pt_key_tail tail = {0};
    size_t size = PT_MIN(key.size - (size_t)copy->identity_size, sizeof tail);
    memcpy(&tail, key.data + key.size - size, size);
    return tail;
}

void pt_rank_key_add(pt_buffer *key, const pt_dedup_entry *copy)
{
    pt_buffer_add_char(key, (char)!copy->is_reference);
    pt_buffer_add_be32(key, ~copy->plies);
    pt_buffer_add_be32(key, ~copy->annotations_size);
    pt_buffer_add_be16(key, (uint16_t)~copy->tag_score);
    pt_buffer_add_be64(key, copy->ordinal);
}
