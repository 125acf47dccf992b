/* Reads the tags and the result of a PGN game. */
#include "format/pgn/languages.h"
#include "format/pgn/pgn.h"
#include "format/pgn/syntax.h"
#include "game/result.h"

/* Goes through the head of a game by the same rules as find_tags.c, so that the two agree. */
typedef struct head_scan {
    pt_text rest;
    const char *end;
} head_scan;

typedef struct head_item {
    pt_text place;
    pt_text comment;
    pt_raw_tag raw; /* has no name for a comment */
    bool is_stray;  /* the rest of a line that is neither */
} head_item;

static head_scan start_scan(const pt_reader *reader)
{
    pt_text bytes = reader->record->text;
    pt_text all = reader->batch->index.text;
    return (head_scan){pt_text_between(bytes.data, all.data + all.size),
                       bytes.data + reader->record->moves_start};
}

static bool take_head_item(head_scan *scan, head_item *item)
{
    const char *end = scan->rest.data + scan->rest.size;
    const char *at = pt_skip_blanks(scan->rest.data, end);
    if (at >= scan->end)
        return false;
    *item = (head_item){.place.data = at, .comment = PT_TEXT("")};
    scan->rest = pt_text_between(at, end);
    if (!pt_take_tag(&scan->rest, &item->raw)) {
        const char *close = *at == '{' ? memchr(at, '}', (size_t)(end - at)) : pt_line_end(at, end);
        if (!close)
            return false;
        item->raw = (pt_raw_tag){.error = PT_TAG_WELL_FORMED};
        item->is_stray = *at != '{' && *at != ';' && *at != '%';
        if (*at != '%' && !item->is_stray)
            item->comment = pt_text_between(at + 1, close);
        scan->rest = pt_text_between(close + (*at == '{'), end);
    }
    item->place.size = (size_t)(scan->rest.data - item->place.data);
    return true;
}

void pt_pgn_read_head_comments(pt_reader *reader)
{
    head_scan scan = start_scan(reader);
    head_item item;
    while (!reader->record->has_plain_tags && take_head_item(&scan, &item))
        pt_game_add_comment(&reader->game, item.comment);
}

static pt_text unescape_value(pt_game *game, const pt_raw_tag *raw)
{
    pt_text value = raw->tag.value;
    if (raw->error != PT_TAG_WRAPPED && !(raw->has_escapes && memchr(value.data, '\\', value.size)))
        return value;
    char *copy = pt_arena_alloc_aligned(&game->arena, value.size, 1);
    size_t size = 0;
    for (size_t i = 0; copy && i < value.size; i++) {
        char c = value.data[i];
        if (c == '\\' && i + 1 < value.size &&
            (value.data[i + 1] == '"' || value.data[i + 1] == '\\'))
            c = value.data[++i];
        if (!pt_is_line_end(c))
            copy[size++] = c;
        else if (size && copy[size - 1] != ' ')
            copy[size++] = ' ';
    }
    return copy ? (pt_text){copy, size} : value;
}

static void report_tag_error(pt_reader *reader, const pt_raw_tag *raw, pt_text place)
{
    static const char *const errors[] = {
        [PT_TAG_LACKS_QUOTE] = "lacks a quote",
        [PT_TAG_LACKS_BRACKET] = "is not closed",
        [PT_TAG_LACKS_OPENING] = "lacks its [",
        [PT_TAG_WRAPPED] = "runs over the end of its line",
    };
    pt_text text = reader->game.text;
    if (raw->error == PT_TAG_LACKS_BRACKET &&
        pt_skip_blanks(place.data + place.size, text.data + text.size) == text.data + text.size)
        pt_game_report(&reader->game, PT_TRUNCATED, place, "the game ends inside a tag");
    else if (raw->error != PT_TAG_WELL_FORMED)
        pt_game_report(&reader->game, PT_TAG_SYNTAX, place, "the tag %.*s %s",
                       PT_TEXT_ARG(pt_excerpt(raw->tag.name)), errors[raw->error]);
}

static void parse_head(pt_reader *reader)
{
    pt_game *game = &reader->game;
    head_scan scan = start_scan(reader);
    head_item item;
    for (size_t count = 0; !game->broken && take_head_item(&scan, &item);) {
        const pt_raw_tag raw = item.raw;
        pt_text place = item.place;
        report_tag_error(reader, &raw, place);
        if (item.is_stray)
            pt_game_report(game, PT_TAG_SYNTAX, place,
                           "this text among the tags is no tag: \"%.*s\"",
                           PT_TEXT_ARG(pt_excerpt(place)));
        if (!raw.tag.name.size || game->broken)
            continue;
        if (++count > PT_MAX_TAGS) {
            pt_game_report(game, PT_TOO_MANY_TAGS, place, "the game has more than %d tags",
                           PT_MAX_TAGS);
            break;
        }
        pt_text value = unescape_value(game, &raw);
        const pt_tag *old = pt_game_find_tag(game, raw.tag.name);
        if (old && !pt_text_equal(old->value, value))
            pt_game_report(game, PT_REPEATED_TAG, place,
                           "the tag %.*s is given again; \"%.*s\" replaces \"%.*s\"",
                           PT_TEXT_ARG(pt_excerpt(old->name)), PT_TEXT_ARG(pt_excerpt(value)),
                           PT_TEXT_ARG(pt_excerpt(old->value)));
        pt_game_set_tag(game, raw.tag.name, value);
    }
}

static void copy_plain_tags(pt_reader *reader)
{
    pt_game *game = &reader->game;
    size_t count = reader->record->tag_count;
    if (!PT_RESERVE(game->tags, game->tag_capacity, count)) {
        game->failed = true;
        return;
    }
    if (count)
        memcpy(game->tags, reader->batch->tags + reader->record->first_tag, count * sizeof(pt_tag));
    game->tag_count = count;
    game->plain_tags = reader->head;
}

/* The result that the last position forces, or PT_UNFINISHED. */
static pt_result result_on_board(pt_reader *reader)
{
    pt_result forced = PT_UNFINISHED;
    reader->tag_diagnostics = reader->game.diagnostic_count;
    if (pt_reader_set_up(reader) && pt_movetext_read(reader, PT_NEEDS_MOVES)) {
        const pt_position *last = &reader->lines.line.after;
        forced = pt_forced_result(last, pt_position_ending(last));
    }
    pt_reader_forget_moves(reader);
    return forced;
}

/* The token that closes the moves, in its usual spelling. */
static const char *closing_token(const pt_reader *reader)
{
    pt_text rest = reader->tail;
    pt_result result = PT_UNFINISHED;
    pt_result_take(&rest, &result);
    const char *irregular = pt_irregular_result(pt_text_between(reader->tail.data, rest.data));
    return irregular ? irregular : pt_result_text(reader->record->result);
}

/* TOKEN, after the moves, differs from the Result tag. The tag wins, unless it is "*" or the last
 * position confirms the token. */
static void resolve_result_mismatch(pt_reader *reader, const char *token)
{
    pt_game *game = &reader->game;
    const char *tagged = pt_game_result_text(game);
    pt_result forced = result_on_board(reader);
    if (!pt_game_is_finished(game) || (forced != PT_UNFINISHED && forced == reader->record->result))
        game->result = reader->record->result;
    if (!pt_game_is_finished(game))
        pt_game_set_result(game, pt_text_of(token));
    pt_text place = reader->tail;
    pt_game_report(game, PT_RESULT_MISMATCH, pt_text_word(&place),
                   "the moves end with %s but the Result tag says %s; read as %s", token, tagged,
                   pt_game_result_text(game));
}

static void read_unusual_result(pt_reader *reader, pt_text tag)
{
    pt_game *game = &reader->game;
    const char *token = reader->record->has_result ? closing_token(reader) : NULL;
    bool is_read = !pt_tag_is_missing(tag) && pt_result_parse(tag, &game->result);
    if (!is_read && token && pt_irregular_result(pt_text_of(token)))
        pt_game_set_result(game, pt_text_of(token));
    if (!is_read && !pt_tag_is_missing(tag))
        pt_game_report(game, PT_ODD_RESULT, pt_reader_place(reader, tag),
                       "\"%.*s\" is no result of PGN; read as %s", PT_TEXT_ARG(pt_excerpt(tag)),
                       pt_game_result_text(game));

    /* "*" is the only token of PGN that can stand for an irregular result. */
    const char *irregular = pt_game_irregular_result(game);
    if (is_read && token && !game->broken && strcmp(token, pt_game_result_text(game)) != 0 &&
        !(irregular && strcmp(token, "*") == 0))
        resolve_result_mismatch(reader, token);
    else if (irregular)
        pt_game_report(game, PT_ODD_RESULT, pt_reader_place(reader, tag),
                       "the result %s is kept, but PGN does not have it, so other programs may "
                       "misread it",
                       irregular);
}

static void read_result(pt_reader *reader)
{
    pt_game *game = &reader->game;
    const pt_record *record = reader->record;
    game->result = record->has_result ? record->result : PT_UNFINISHED;
    pt_text tag = pt_game_tag(game, "Result");
    if (PT_UNLIKELY(game->result == PT_UNFINISHED) ||
        !(PT_LIKELY(pt_text_equal(tag, pt_result_texts[game->result])) || pt_tag_is_missing(tag)))
        read_unusual_result(reader, tag);
}

void pt_pgn_read_tags(pt_reader *reader)
{
    if (reader->record->has_plain_tags && !reader->options->no_fast_path)
        copy_plain_tags(reader);
    else
        parse_head(reader);
    read_result(reader);
}
