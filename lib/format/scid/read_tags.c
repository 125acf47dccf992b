#include "format/scid/read_tags.h"

#include "base/bytes.h"
#include "base/utf8.h"
#include "format/scid/record.h"
#include "format/scid/tags.h"
#include "game/result.h"
#include "game/setup_tags.h"

/* Takes the head of a game from *BYTES. */
static pt_scid_head take_head(pt_cursor *bytes)
{
    pt_scid_head head;
    memcpy(&head, bytes->rest.data, sizeof head);
    pt_cursor_bytes(bytes, sizeof head);
    return head;
}

void pt_scid_split(pt_batch *batch)
{
    for (pt_cursor bytes = pt_cursor_of(pt_buffer_text(&batch->bytes)); bytes.rest.size;) {
        const char *start = bytes.rest.data;
        pt_scid_head head = take_head(&bytes);
        size_t size = head.entry.size;
        for (size_t tag = 0; tag < PT_SCID_NAME_TAGS; tag++)
            size += head.name_sizes[tag];
        pt_cursor_bytes(&bytes, size);
        pt_record *record = pt_batch_add_record(batch, (pt_text){start, sizeof head + size}, false);
        if (!record)
            return;
        record->id = head.number;
    }
}

/* Appends a tag that the game does not have yet. The caller has made room. */
static void append_tag(pt_game *game, pt_text name, pt_text value)
{
    game->tags[game->tag_count++] = (pt_tag){name, value};
}

/* Appends the text from START to END as a tag, unless it is empty. Returns END. */
static char *append_formatted(pt_game *game, pt_text name, const char *start, char *end)
{
    if (end > start)
        append_tag(game, name, pt_text_between(start, end));
    return end;
}

static void read_index_tags(pt_game *game, const pt_scid_head *head, pt_cursor *bytes)
{
    enum {
        FORMATTED_TAGS = 6
    };
    const pt_scid_entry *entry = &head->entry;
    char *at = pt_arena_alloc_aligned(&game->arena, (size_t)FORMATTED_TAGS * PT_SCID_VALUE_SIZE, 1);
    if (!at || !PT_RESERVE(game->tags, game->tag_capacity,
                           (size_t)PT_SCID_NAME_TAGS + FORMATTED_TAGS + 1)) {
        game->failed = true;
        return;
    }
    for (size_t tag = 0; tag < PT_SCID_NAME_TAGS; tag++) {
        if (tag == PT_SCID_ROUND)
            at = append_formatted(game, PT_TEXT("Date"), at, pt_scid_format_date(at, entry->date));
        append_tag(game, pt_scid_name_tags[tag], pt_cursor_bytes(bytes, head->name_sizes[tag]));
    }
    game->result = entry->result;
    append_tag(game, PT_TEXT("Result"), pt_result_texts[entry->result]);
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
        if (entry->ratings[color])
            at = append_formatted(game, pt_scid_rating_tag(color, entry->rating_kinds[color]), at,
                                  pt_write_unsigned(at, entry->ratings[color]));
    at = append_formatted(game, PT_TEXT("ECO"), at, pt_scid_format_eco(at, entry->eco));
    if (entry->event_date)
        at = append_formatted(game, PT_TEXT("EventDate"), at,
                              pt_scid_format_date(at, entry->event_date));
    append_formatted(game, PT_TEXT("ScidFlags"), at, pt_scid_format_flags(at, entry->flags));
}

/* Scid accepts any name for a tag, but PGN does not. So other bytes become underscores, and a name
 * that does not start with a letter gets an X in front. */
static pt_text valid_tag_name(pt_game *game, pt_text name)
{
    if (pt_tag_name_is_valid(name))
        return name;
    char valid[1 + PT_SCID_MAX_TAG_NAME];
    size_t size = 0;
    if (!name.size || !pt_is_letter(name.data[0]))
        valid[size++] = 'X';
    for (size_t i = 0; i < name.size; i++)
        valid[size++] = (char)(pt_is_alphanumeric(name.data[i]) ? name.data[i] : '_');
    return pt_game_copy_text(game, (pt_text){valid, size});
}

/* Reads the tag whose first byte is CODE. */
static void read_record_tag(pt_reader *reader, pt_cursor *bytes, size_t code)
{
    enum {
        PACKED_EVENT_DATE = 255 /* three bytes, from the time before the index had this tag */
    };
    pt_game *game = &reader->game;
    if (code == PACKED_EVENT_DATE) {
        pt_cursor_bytes(bytes, 3);
        return;
    }
    if (code > PT_SCID_MAX_TAG_NAME + PT_SCID_COMMON_TAGS) {
        pt_cursor_fail(bytes);
        return;
    }
    pt_text name = code > PT_SCID_MAX_TAG_NAME
                       ? pt_scid_common_tags[code - PT_SCID_MAX_TAG_NAME - 1]
                       : valid_tag_name(game, pt_cursor_bytes(bytes, code));
    pt_text value = pt_cursor_bytes(bytes, pt_cursor_byte(bytes));
    /* Scid ignores a FEN among the tags, and plays the moves from the usual start. */
    if (!bytes->failed && !pt_text_is_caseless(name, "FEN"))
        pt_game_set_tag(game, name, pt_scid_decode_text(reader, value));
}

static void read_record_tags(pt_reader *reader, pt_cursor *bytes)
{
    pt_game *game = &reader->game;

    for (size_t code = 0; (code = pt_cursor_byte(bytes)) != 0;) {
        if (game->tag_count >= PT_MAX_TAGS)
            pt_cursor_fail(bytes);
        else
            read_record_tag(reader, bytes, code);
    }
    if (pt_cursor_byte(bytes) & PT_SCID_HAS_FEN) {
        pt_text fen;
        /* Scid writes the FEN itself, so anything but ASCII in it is damage. */
        if (pt_scid_take_string(&bytes->rest, &fen) && !pt_tag_is_missing(fen) &&
            pt_ascii_prefix(fen) == fen.size)
            pt_game_set_tag(game, PT_TEXT("FEN"), fen);
        else
            pt_cursor_fail(bytes);
    }
}

void pt_scid_read_tags(pt_reader *reader)
{
    pt_game *game = &reader->game;
    pt_cursor bytes = pt_cursor_of(reader->record->text);
    pt_scid_head head = take_head(&bytes);
    read_index_tags(game, &head, &bytes);
    read_record_tags(reader, &bytes);
    reader->movetext = bytes.rest;
    if (head.entry.is_chess960 && !pt_game_setup_tag(game, "Variant"))
        pt_game_set_tag(game, PT_TEXT("Variant"), pt_text_of(pt_variant_tag(PT_CHESS960)));

    if (head.damage == PT_SCID_NO_RECORD)
        pt_scid_report_damage(reader, "its moves lie past the end of the game file");
    else if (head.damage == PT_SCID_NO_NAME)
        pt_scid_report_damage(reader, "the name file lacks one of its names");
    else if (bytes.failed)
        pt_scid_report_damage(reader, "its tags cannot be read");
    game->unplayable = game->broken;
}
