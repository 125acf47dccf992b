#include "db/write/encode_game.h"

#include "base/hash.h"
#include "db/row_moves.h"
#include "db/variations.h"
#include "db/write/encode_moves.h"
#include "game/date.h"
#include "game/result.h"
#include "game/setup_tags.h"
#include "notation/fen.h"
#include "select/ratings.h"

/* Two games are duplicates if these columns, the variant, the result and the tags are equal. */
static const pt_row_text identity_columns[] = {PT_ROW_START, PT_ROW_MOVES, PT_ROW_NOTES};

/* Whether a Result tag says no more than the column "result". The file format defines the
 * fingerprint so that 0-0 is treated like "*", but 0-1/2 and 1/2-0 are not. */
static bool is_usual_result(pt_text text)
{
    pt_result result = PT_UNFINISHED;
    if (!pt_result_parse(text, &result))
        return false;
    const char *irregular = result == PT_UNFINISHED ? pt_irregular_result(text) : NULL;
    return !irregular || strcmp(irregular, "0-0") == 0;
}

/* Whether TAG is one that writing PGN adds or normalizes, such as [Round "?"]. Such tags are
 * ignored, so that a game and its exported copy are duplicates. */
static bool is_implied(const pt_tag *tag)
{
    static const char *const unknowns[] = {"Event", "Site", "Round", "White", "Black"};
    if (pt_text_is(tag->value, "?"))
        for (size_t i = 0; i < PT_COUNT(unknowns); i++)
            if (pt_text_is(tag->name, unknowns[i]))
                return true;
    return (pt_text_is(tag->name, "Date") && pt_text_is(tag->value, "????.??.??")) ||
           (pt_text_is(tag->name, "SetUp") && pt_text_is(tag->value, "1")) ||
           (pt_text_is(tag->name, "Result") && is_usual_result(tag->value));
}

/* The hashes of the tags are added up, so that their order does not matter. */
static uint64_t fingerprint_of(const pt_game *game, const pt_row *row)
{
    uint64_t hash = 4 * row->numbers[PT_ROW_VARIANT] + row->numbers[PT_ROW_RESULT];
    for (size_t i = 0; i < PT_COUNT(identity_columns); i++)
        hash = pt_hash(row->texts[identity_columns[i]], hash);
    for (size_t i = 0; i < game->tag_count; i++)
        if (!is_implied(&game->tags[i]))
            hash += pt_hash(game->tags[i].value, pt_hash(game->tags[i].name, 0));
    return PT_MAX(hash >> (64 - PT_FINGERPRINT_BITS), 1);
}

/* Whether GAME has every tag of OTHER that is not implied, with the same value. */
static bool has_tags_of(const pt_game *game, const pt_game *other)
{
    for (size_t i = 0; i < other->tag_count; i++) {
        const pt_tag *tag = &other->tags[i];
        const pt_tag *own = pt_game_find_tag(game, tag->name);
        if (!is_implied(tag) && !(own && pt_text_equal(own->value, tag->value)))
            return false;
    }
    return true;
}

bool pt_rows_are_same_game(const pt_row *a, const pt_row *b, pt_game games[2])
{
    if (a->numbers[PT_ROW_VARIANT] != b->numbers[PT_ROW_VARIANT] ||
        a->numbers[PT_ROW_RESULT] != b->numbers[PT_ROW_RESULT])
        return false;
    for (size_t i = 0; i < PT_COUNT(identity_columns); i++)
        if (!pt_text_equal(a->texts[identity_columns[i]], b->texts[identity_columns[i]]))
            return false;
    pt_game_clear(&games[0]);
    pt_game_clear(&games[1]);
    return pt_row_read_tags(a, &games[0]) && pt_row_read_tags(b, &games[1]) &&
           strcmp(pt_game_result_text(&games[0]), pt_game_result_text(&games[1])) == 0 &&
           has_tags_of(&games[0], &games[1]) && has_tags_of(&games[1], &games[0]);
}

void pt_row_set_numbers(pt_row *row, const pt_game *game)
{
    row->numbers[PT_ROW_VARIANT] = game->start.variant;
    row->numbers[PT_ROW_RESULT] = game->result;
    row->numbers[PT_ROW_PLIES] = game->plies;
    row->numbers[PT_ROW_WHITE_ELO] = pt_game_rating(game, PT_WHITE);
    row->numbers[PT_ROW_BLACK_ELO] = pt_game_rating(game, PT_BLACK);
    row->numbers[PT_ROW_YEAR] = pt_game_date(game).year;
}

bool pt_row_refresh_numbers(pt_row *row, const pt_game *game)
{
    pt_row current = *row;
    pt_row_set_numbers(&current, game);
    bool has_changed = false;
    for (pt_row_number i = PT_ROW_WHITE_ELO; i <= PT_ROW_YEAR; i++) {
        if (row->numbers[i] != current.numbers[i] && (i == PT_ROW_YEAR || row->numbers[i] == 0)) {
            row->numbers[i] = current.numbers[i];
            has_changed = true;
        }
    }
    return has_changed;
}

static void append_summary(pt_buffer *out, const pt_game *game, const pt_row *row)
{
    pt_game_summary summary = pt_game_summary_of(game, (uint32_t)row->numbers[PT_ROW_WHITE_ELO],
                                                 (uint32_t)row->numbers[PT_ROW_BLACK_ELO]);
    pt_buffer_add(out, &summary, sizeof summary);
}

static void append_row(pt_buffer *out, const pt_row *row)
{
    pt_text_hashes hashes = pt_text_hashes_of(row);
    pt_buffer_add(out, &hashes, sizeof hashes);
    pt_row_pack(out, row);
}

/* Appends the main line and its signature. CPU and MOVES are for pt_encode_moves. */
static void add_line(pt_buffer *out, const pt_game *game, pt_cpu cpu, char **moves)
{
    pt_buffer_add_prefixed(out, pt_moves_as_bytes(game));
    pt_buffer_add_le64(out, pt_encode_moves(game, cpu, moves));
}

void pt_db_encode_stored(pt_buffer *out, const pt_game *game, const pt_row *row)
{
    pt_row indexed = *row;
    indexed.texts[PT_ROW_MOVES] = indexed.texts[PT_ROW_TAGS] = indexed.texts[PT_ROW_NOTES] =
        PT_TEXT("");
    add_line(out, game, PT_CPU_PORTABLE, NULL);
    pt_buffer_add_le64(out, fingerprint_of(game, row));
    append_summary(out, game, row);
    append_row(out, &indexed);
    pt_add_variation_keys(out, game);
}

void pt_db_encode(pt_db_encoder *encoder, const pt_game *game, pt_buffer *out)
{
    if (!encoder->moves.data)
        encoder->cpu = pt_cpu_level();
    encoder->tags.size = encoder->annotations.size = 0;
    char *moves = pt_buffer_reserve(&encoder->moves, 2 * game->plies);
    if (!moves) {
        out->failed = true;
        return;
    }
    pt_row row = {0};
    char fen[PT_FEN_SIZE];
    pt_row_set_numbers(&row, game);
    if (pt_game_has_setup(game))
        row.texts[PT_ROW_START] = pt_text_between(fen, pt_start_fen_format(fen, &game->start));
    char *moves_end = moves;
    add_line(out, game, encoder->cpu, &moves_end);
    row.texts[PT_ROW_MOVES] = pt_text_between(moves, moves_end);
    pt_row_write_tags(&encoder->tags, &row, game);
    row.texts[PT_ROW_TAGS] = pt_buffer_text(&encoder->tags);
    pt_row_write_annotations(&encoder->annotations, game);
    row.texts[PT_ROW_NOTES] = pt_buffer_text(&encoder->annotations);
    pt_buffer_add_le64(out, fingerprint_of(game, &row));
    append_summary(out, game, &row);
    append_row(out, &row);
    pt_add_variation_keys(out, game);
    out->failed |= encoder->tags.failed || encoder->annotations.failed;
}

void pt_db_encoder_free(pt_db_encoder *encoder)
{
    pt_buffer_free(&encoder->moves);
    pt_buffer_free(&encoder->tags);
    pt_buffer_free(&encoder->annotations);
}

static bool is_anonymous(const pt_row *row)
{
    static const pt_row_text columns[] = {PT_ROW_WHITE, PT_ROW_BLACK, PT_ROW_SITE, PT_ROW_ROUND};
    for (size_t i = 0; i < PT_COUNT(columns); i++) {
        pt_text value = row->texts[columns[i]];
        if (value.size && !pt_text_is(value, "?") && !pt_text_is(value, "-"))
            return false;
    }
    return true;
}

void pt_encoded_game_read(pt_cursor *bytes, pt_encoded_game *encoded)
{
    encoded->moves = pt_cursor_prefixed(bytes);
    encoded->signature = pt_cursor_le64(bytes);
    encoded->fingerprint = pt_cursor_le64(bytes);
    pt_cursor_copy(bytes, &encoded->summary, sizeof encoded->summary);
    pt_cursor_copy(bytes, &encoded->hashes, sizeof encoded->hashes);
    pt_row_unpack(bytes, &encoded->row);
    encoded->variation_keys = pt_cursor_prefixed(bytes);
    encoded->is_anonymous = is_anonymous(&encoded->row);
}
