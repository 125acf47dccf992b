#include "game/game.h"

#include <stdlib.h>

#include "base/assert.h"
#include "base/bytes.h"

void pt_game_clear(pt_game *game)
{
    game->tag_count = game->plies = game->annotation_count = game->diagnostic_count = 0;
    game->result = PT_UNFINISHED;
    game->number = game->ordinal = game->id = game->line = 0;
    game->column = 0;
    game->original = game->text = game->plain_tags = PT_TEXT("");
    game->broken = game->unplayable = game->failed = false;
    if (game->arena.used || game->arena.failed)
        pt_arena_reset(&game->arena);
}

void pt_game_free(pt_game *game)
{
    free(game->tags);
    free(game->moves);
    free(game->annotations);
    free(game->diagnostics);
    pt_arena_free(&game->arena);
    *game = (pt_game){0};
}

pt_text pt_game_copy_text(pt_game *game, pt_text text)
{
    pt_text copy = pt_arena_copy(&game->arena, text);
    game->failed |= game->arena.failed;
    return copy;
}

void pt_game_copy(pt_game *to, const pt_game *from)
{
    pt_game_clear(to);
    if (!PT_RESERVE(to->tags, to->tag_capacity, from->tag_count) ||
        !PT_RESERVE(to->moves, to->move_capacity, from->plies) ||
        !PT_RESERVE(to->annotations, to->annotation_capacity, from->annotation_count)) {
        to->failed = true;
        return;
    }
    to->start = from->start;
    to->result = from->result;
    for (; to->tag_count < from->tag_count; to->tag_count++) {
        const pt_tag *tag = &from->tags[to->tag_count];
        to->tags[to->tag_count].name = pt_game_copy_text(to, tag->name);
        to->tags[to->tag_count].value = pt_game_copy_text(to, tag->value);
    }
    for (; to->plies < from->plies; to->plies++)
        to->moves[to->plies] = from->moves[to->plies];
    for (; to->annotation_count < from->annotation_count; to->annotation_count++) {
        pt_annotation annotation = from->annotations[to->annotation_count];
        annotation.text = pt_game_copy_text(to, annotation.text);
        to->annotations[to->annotation_count] = annotation;
    }
}

bool pt_tag_name_is_valid(pt_text name)
{
    for (size_t i = 1; i < name.size; i++)
        if (!pt_is_alphanumeric(name.data[i]) && name.data[i] != '_')
            return false;
    return name.size && pt_is_letter(name.data[0]);
}

void pt_game_set_tag(pt_game *game, pt_text name, pt_text value)
{
    const pt_tag *old = pt_game_find_tag(game, name);
    if (old)
        game->tags[old - game->tags].value = value;
    else if (PT_RESERVE(game->tags, game->tag_capacity, game->tag_count + 1))
        game->tags[game->tag_count++] = (pt_tag){name, value};
    else
        game->failed = true;
}

void pt_game_remove_tag(pt_game *game, pt_text name)
{
    size_t kept = 0;
    for (size_t i = 0; i < game->tag_count; i++)
        if (!pt_text_equal(game->tags[i].name, name))
            game->tags[kept++] = game->tags[i];
    game->tag_count = kept;
}

void pt_game_position(const pt_game *game, size_t ply, pt_position *pos)
{
    PT_ASSERT(ply <= game->plies);
    *pos = game->start;
    for (size_t i = 0; i < ply; i++)
        pt_play(pos, game->moves[i]);
}

void pt_game_add_move(pt_game *game, pt_move move)
{
    if (PT_RESERVE(game->moves, game->move_capacity, game->plies + 1))
        game->moves[game->plies++] = move;
    else
        game->failed = true;
}

static bool append_annotation(pt_game *game, pt_annotation_kind kind, unsigned value, pt_text text)
{
    if (!PT_RESERVE(game->annotations, game->annotation_capacity, game->annotation_count + 1)) {
        game->failed = true;
        return false;
    }
    game->annotations[game->annotation_count++] =
        (pt_annotation){kind, (uint16_t)game->plies, (uint16_t)value, text};
    return true;
}

void pt_game_add_annotation(pt_game *game, pt_annotation_kind kind, unsigned value)
{
    append_annotation(game, kind, value, PT_TEXT(""));
}

void pt_game_add_variation_moves(pt_game *game, const pt_move *moves, size_t count)
{
    if (!PT_RESERVE(game->annotations, game->annotation_capacity, game->annotation_count + count)) {
        game->failed = true;
        return;
    }
    pt_annotation annotation = {PT_VARIATION_MOVE, (uint16_t)game->plies, 0, PT_TEXT("")};
    for (size_t i = 0; i < count; i++) {
        game->annotations[game->annotation_count + i] = annotation;
        game->annotations[game->annotation_count + i].value = moves[i];
    }
    game->annotation_count += count;
}

/* SWAR compare: the result is not 0 exactly if some byte of BYTES is less than LIMIT. */
static uint64_t any_below(uint64_t bytes, unsigned char limit)
{
    return (bytes - limit * PT_EACH_BYTE) & ~bytes & (0x80 * PT_EACH_BYTE);
}

/* Whether TEXT, which is trimmed, has no control character and no two spaces in a row. */
static bool has_single_spaces(pt_text text)
{
    const uint64_t spaces = ' ' * PT_EACH_BYTE;
    char padded[1 + sizeof spaces] = {0};
    if (text.size < sizeof padded) {
        memset(padded, 'x', sizeof padded);
        memcpy(padded, text.size ? text.data : "", text.size);
        text = (pt_text){padded, sizeof padded};
    }
    uint64_t found = 0;
    for (size_t i = 1; i < text.size; i += sizeof spaces) {
        const char *at = text.data + PT_MIN(i, text.size - sizeof spaces);
        uint64_t bytes = pt_load_le64(at);
        found |= any_below(bytes, ' ') |
                 any_below((bytes ^ spaces) | (pt_load_le64(at - 1) ^ spaces), 1);
    }
    return !found;
}

/* Line breaks in a comment only show where some program wrapped the text, so they become spaces. */
static pt_text copy_with_single_spaces(pt_game *game, pt_text text)
{
    char *copy = pt_arena_alloc_aligned(&game->arena, text.size + 1, 1);
    if (!copy) {
        game->failed = true;
        return PT_TEXT("");
    }
    size_t size = 0;
    for (pt_text word; (word = pt_text_word(&text)).size; size += word.size) {
        if (size)
            copy[size++] = ' ';
        memcpy(copy + size, word.data, word.size);
    }
    return (pt_text){copy, size};
}

void pt_game_add_comment(pt_game *game, pt_text text)
{
    text = pt_text_trim(text);
    if (!has_single_spaces(text))
        text = copy_with_single_spaces(game, text);
    if (text.size)
        append_annotation(game, PT_ANNOTATION_COMMENT, 0, text);
}

void pt_game_insert_comment(pt_game *game, size_t ply, pt_text text)
{
    size_t count = game->annotation_count;
    text = copy_with_single_spaces(game, text);
    if (!text.size || !append_annotation(game, PT_ANNOTATION_COMMENT, 0, text))
        return;
    size_t at = 0;
    while (at < count &&
           (game->annotations[at].ply < ply ||
            (game->annotations[at].ply == ply && game->annotations[at].kind != PT_VARIATION_START)))
        at++;
    memmove(&game->annotations[at + 1], &game->annotations[at],
            (count - at) * sizeof(pt_annotation));
    game->annotations[at] = (pt_annotation){PT_ANNOTATION_COMMENT, (uint16_t)ply, 0, text};
}

size_t pt_game_next_annotation(const pt_game *game, size_t index)
{
    PT_ASSERT(index < game->annotation_count);
    size_t depth = 0;
    do {
        pt_annotation_kind kind = game->annotations[index++].kind;
        depth += kind == PT_VARIATION_START;
        depth -= kind == PT_VARIATION_END && depth;
    } while (depth && index < game->annotation_count);
    return index;
}

/* Limits the warnings for one game. Each code has its own limit, so that many warnings with a
 * disabled code cannot hide others. */
static bool is_at_warning_limit(const pt_game *game, pt_code code)
{
    enum {
        MAX_PER_CODE = 100 /* more would not help anybody */
    };
    size_t count = 0;
    for (size_t i = 0; i < game->diagnostic_count && count < MAX_PER_CODE; i++)
        count += game->diagnostics[i].code == code;
    return count == MAX_PER_CODE;
}

void pt_game_report(pt_game *game, pt_code code, pt_text place, const char *format, ...)
{
    game->broken |= pt_code_is_error(code);
    if (!pt_code_is_error(code) && is_at_warning_limit(game, code))
        return;
    pt_buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    pt_buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    if (!message.failed &&
        PT_RESERVE(game->diagnostics, game->diagnostic_capacity, game->diagnostic_count + 1))
        game->diagnostics[game->diagnostic_count++] =
            (pt_diagnostic){code, place, pt_game_copy_text(game, pt_buffer_text(&message))};
    else
        game->failed = true;
    pt_buffer_free(&message);
}

pt_text pt_excerpt(pt_text text)
{
    enum {
        MAX_SIZE = 48
    };
    size_t size = 0;
    while (size < text.size && size < MAX_SIZE && text.data[size] != '\n' &&
           text.data[size] != '\r' && text.data[size] != '\0')
        size++;
    while (size > 0 && size < text.size && (text.data[size] & 0xc0) == 0x80)
        size--;
    return (pt_text){text.data, size};
}
