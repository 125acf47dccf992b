#include "curate/merge_duplicates.h"

#include "curate/edit_tags.h"
#include "format/pgn/pgn.h"
#include "format/pgn/write.h"
#include "game/date.h"
#include "game/result.h"
#include "game/setup_tags.h"

enum {
    /* At most this many annotations of one move are searched for an equal one. */
    MAX_SEARCHED = 64
};

/* The game in PGN, or NULL if it cannot be read whole. */
static const pt_game *read_game(pt_duplicate_merger *merger, pt_text pgn)
{
    pt_batch *batch = &merger->batch;
    merger->options.language = merger->language;
    merger->reader.options = &merger->options;
    batch->format = &pt_format_pgn;
    batch->newline = '\n';
    batch->bytes.size = 0;
    pt_buffer_add_text(&batch->bytes, pgn);
    if (batch->bytes.failed || !pt_batch_split(batch)) {
        merger->out.failed = true;
        return NULL;
    }
    if (batch->record_count != 1 || batch->games != 1)
        return NULL;
    pt_reader_open(&merger->reader, batch, 0, 1);
    bool is_valid = pt_reader_need(&merger->reader, PT_NEEDS_TREE);
    merger->out.failed |= pt_reader_failed(&merger->reader);
    return is_valid ? &merger->reader.game : NULL;
}

void pt_duplicate_merger_start(pt_duplicate_merger *merger, pt_text pgn)
{
    const pt_game *game = read_game(merger, pgn);
    merger->has_changed = false;
    merger->is_valid = game != NULL;
    if (game)
        pt_game_copy(&merger->game, game);
}

static unsigned date_parts(pt_text text)
{
    pt_date date;
    pt_date_parse(text, &date);
    return (unsigned)((date.year > 0) + (date.month > 0) + (date.day > 0));
}

static bool says_more(const pt_tag *offered, pt_text own)
{
    if (pt_text_ends(offered->name, "Date"))
        return date_parts(offered->value) > date_parts(own);
    bool is_rating = pt_text_ends(offered->name, "Elo");
    if (pt_tag_is_missing(offered->value) || (is_rating && pt_text_is(offered->value, "0")))
        return false;
    return pt_tag_is_missing(own) || (is_rating && pt_text_is(own, "0"));
}

static void merge_tags(pt_duplicate_merger *merger, const pt_game *other)
{
    pt_game *game = &merger->game;
    if (!pt_game_is_finished(game) && pt_game_is_finished(other)) {
        pt_game_set_result(game, pt_text_of(pt_game_result_text(other)));
        merger->has_changed = true;
    }
    for (size_t i = 0; i < other->tag_count && game->tag_count < PT_MAX_TAGS; i++) {
        const pt_tag *tag = &other->tags[i];
        const pt_tag *own = pt_game_find_tag(game, tag->name);
        if (pt_is_setup_tag(tag->name) || pt_text_is(tag->name, "Result") ||
            (pt_text_is(tag->name, "PlyCount") && other->plies != game->plies) ||
            !says_more(tag, own ? own->value : PT_TEXT("")))
            continue;
        pt_game_set_tag(game, pt_game_copy_text(game, tag->name),
                        pt_game_copy_text(game, tag->value));
        merger->has_changed = true;
    }
}

/* The annotations of a game from index FIRST up to END. */
typedef struct span {
    const pt_game *game;
    size_t first, end;
} span;

static bool covers(const pt_annotation *own, const pt_annotation *other)
{
    return own->kind == other->kind && own->value == other->value &&
           (!other->text.size || pt_text_find(own->text, other->text));
}

/* Whether OWN already contains ITEM, which is a comment, a NAG or a whole variation. */
static bool has_item(span own, span item)
{
    size_t size = item.end - item.first;
    for (size_t at = own.first, tried = 0; at + size <= own.end && tried < MAX_SEARCHED; tried++) {
        size_t same = 0;
        while (same < size && covers(&own.game->annotations[at + same],
                                     &item.game->annotations[item.first + same]))
            same++;
        if (same == size)
            return true;
        at = pt_game_next_annotation(own.game, at);
    }
    return false;
}

/* Takes the annotations of main-line PLY from the front of *REST. */
static span take_ply(span *rest, size_t ply)
{
    span taken = {rest->game, rest->first, rest->first};
    while (taken.end < rest->end && rest->game->annotations[taken.end].ply == ply)
        taken.end++;
    rest->first = taken.end;
    return taken;
}

/* Takes what precedes the first variation from the front of *REST. */
static span take_comments(span *rest)
{
    span taken = {rest->game, rest->first, rest->first};
    while (taken.end < rest->end && rest->game->annotations[taken.end].kind != PT_VARIATION_START)
        taken.end++;
    rest->first = taken.end;
    return taken;
}

/* Appends KEPT, and then the items of OFFERED that are not in OWN. */
static void join(pt_duplicate_merger *merger, span kept, span offered, span own)
{
    for (size_t i = kept.first; i < kept.end; i++)
        pt_buffer_add(&merger->annotations, &kept.game->annotations[i], sizeof(pt_annotation));
    for (span item = {offered.game, offered.first, 0}; item.first < offered.end;
         item.first = item.end) {
        item.end = pt_game_next_annotation(item.game, item.first);
        if (has_item(own, item))
            continue;
        for (size_t i = item.first; i < item.end; i++) {
            pt_annotation annotation = item.game->annotations[i];
            annotation.text = pt_game_copy_text(&merger->game, annotation.text);
            pt_buffer_add(&merger->annotations, &annotation, sizeof annotation);
        }
    }
}

static void merge_annotations(pt_duplicate_merger *merger, const pt_game *other)
{
    pt_game *game = &merger->game;
    span own_rest = {game, 0, game->annotation_count};
    span other_rest = {other, 0, other->annotation_count};
    merger->annotations.size = 0;
    for (size_t ply = 0; ply <= game->plies; ply++) {
        const span own = take_ply(&own_rest, ply);
        span kept = own;
        span offered = take_ply(&other_rest, ply);
        join(merger, take_comments(&kept), take_comments(&offered), own);
        join(merger, kept, offered, own);
    }
    size_t count = merger->annotations.size / sizeof(pt_annotation);
    if (merger->annotations.failed ||
        !PT_RESERVE(game->annotations, game->annotation_capacity, count)) {
        game->failed = true;
    } else if (count > game->annotation_count) {
        memcpy(game->annotations, merger->annotations.data, merger->annotations.size);
        game->annotation_count = count;
        merger->has_changed = true;
    }
}

void pt_duplicate_merger_add(pt_duplicate_merger *merger, pt_text pgn)
{
    const pt_game *other = merger->is_valid ? read_game(merger, pgn) : NULL;
    if (other && merger->merges_tags)
        merge_tags(merger, other);
    if (other && merger->merges_annotations)
        merge_annotations(merger, other);
}

pt_status pt_duplicate_merger_text(pt_duplicate_merger *merger, pt_text *pgn, pt_error *error)
{
    merger->out.size = 0;
    if (merger->has_changed) {
        pt_pgn_write(&merger->out, &merger->game, NULL, &merger->walk);
        *pgn = pt_buffer_text(&merger->out);
    }
    return merger->out.failed || merger->game.failed ? pt_fail_memory(error) : PT_OK;
}

void pt_duplicate_merger_free(pt_duplicate_merger *merger)
{
    pt_game_free(&merger->game);
    pt_reader_free(&merger->reader);
    pt_batch_free(&merger->batch);
    pt_walk_free(&merger->walk);
    pt_buffer_free(&merger->annotations);
    pt_buffer_free(&merger->out);
}
