#include "format/json.h"

#include "base/escape.h"
#include "game/clocks_and_evals.h"
#include "game/result.h"
#include "game/setup_tags.h"
#include "notation/fen.h"

/* The annotations of one line from FIRST on, up to its next move. */
typedef struct annotation_span {
    const pt_game *game;
    size_t first;
    size_t ply;
} annotation_span;

static bool in_span(annotation_span annotations, size_t index)
{
    if (index >= annotations.game->annotation_count)
        return false;
    const pt_annotation *annotation = &annotations.game->annotations[index];
    return annotation->ply == annotations.ply && annotation->kind != PT_VARIATION_MOVE &&
           annotation->kind != PT_VARIATION_END;
}

/* Whether the variation that opens at INDEX has no moves, and so no place for its comments. */
static bool is_moveless(const pt_game *game, size_t index)
{
    do
        index++;
    while (index < game->annotation_count && game->annotations[index].kind < PT_VARIATION_START);
    return index >= game->annotation_count || game->annotations[index].kind == PT_VARIATION_END;
}

/* The next annotation of the annotation_span. It goes through a variation with no moves, and past
 * any other. */
static size_t next_in_span(annotation_span annotations, size_t index, bool *inside)
{
    const pt_game *game = annotations.game;
    if (game->annotations[index].kind == PT_VARIATION_START && is_moveless(game, index)) {
        *inside = true;
        index++;
    } else {
        index = pt_game_next_annotation(game, index);
    }
    if (*inside && index < game->annotation_count &&
        game->annotations[index].kind == PT_VARIATION_END) {
        *inside = false;
        index++;
    }
    return index;
}

/* Appends the annotations of KIND as the members of an array named KEY, which it opens if *COUNT is
 * 0. */
static void add_annotations(pt_buffer *out, annotation_span annotations, pt_annotation_kind kind,
                            const char *key, size_t *count)
{
    bool inside = false;
    for (size_t i = annotations.first; in_span(annotations, i);
         i = next_in_span(annotations, i, &inside)) {
        const pt_annotation *annotation = &annotations.game->annotations[i];
        if (annotation->kind != kind)
            continue;
        pt_buffer_add_string(out, (*count)++ ? "," : key);
        if (kind == PT_ANNOTATION_NAG)
            pt_buffer_add_unsigned(out, annotation->value);
        else
            pt_escape_json(out, annotation->text);
    }
}

static void end_array(pt_buffer *out, size_t *count)
{
    if (*count)
        pt_buffer_add_char(out, ']');
    *count = 0;
}

static void add_number(pt_buffer *out, const char *key, double value)
{
    if (isnan(value))
        return;
    pt_buffer_add_string(out, key);
    pt_buffer_add_number(out, value, 6);
}

/* Appends the clock and the evaluation of the move that WALK has just passed. */
static void add_move_data(pt_buffer *out, const pt_walk *walk, const pt_game_data *data)
{
    pt_move_data move = data->plies[walk->plies];
    if (walk->lines.depth) {
        const annotation_span annotations = {walk->game, walk->annotations, walk->plies};
        move = PT_NO_MOVE_DATA;
        for (size_t i = annotations.first; in_span(annotations, i);
             i = pt_game_next_annotation(annotations.game, i))
            if (annotations.game->annotations[i].kind == PT_ANNOTATION_COMMENT)
                pt_move_data_parse(annotations.game->annotations[i].text, &move);
        pt_game_data_convert(data, walk->lines.line.before.turn, &move);
    }
    add_number(out, ",\"clock\":", move.clock);
    add_number(out, ",\"eval\":", move.eval);
    add_number(out, ",\"eval_mate\":", move.mate);
}

/* A move's object up to its comments. BEFORE has the annotations that open
 * its line, if it is the first. */
static void open_move(pt_buffer *out, const pt_walk *walk, pt_move move, const pt_style *style,
                      annotation_span before)
{
    const pt_position *pos = &walk->lines.line.before;
    char uci[PT_MOVE_SIZE];
    pt_buffer_add_string(out, "{\"san\":\"");
    pt_add_move(out, pos, move, style);
    pt_buffer_add_string(out, "\",\"uci\":\"");
    pt_buffer_add_text(out, pt_text_between(uci, pt_uci_format(uci, move, pos->variant)));
    pt_buffer_add_char(out, '"');
    if (!walk->game->annotation_count)
        return;

    annotation_span after = {walk->game, walk->annotations, walk->plies};
    size_t count = 0;
    add_annotations(out, before, PT_ANNOTATION_NAG, ",\"nags\":[", &count);
    add_annotations(out, after, PT_ANNOTATION_NAG, ",\"nags\":[", &count);
    end_array(out, &count);
    add_annotations(out, before, PT_ANNOTATION_COMMENT, ",\"comments_before\":[", &count);
    end_array(out, &count);
    add_annotations(out, after, PT_ANNOTATION_COMMENT, ",\"comments\":[", &count);
    end_array(out, &count);
}

static void add_moves(pt_buffer *out, const pt_game *game, const pt_style *style, pt_walk *walk)
{
    const annotation_span none = {game, SIZE_MAX, 0};
    annotation_span before = {game, 0, 0};
    /* What closes the open move of the innermost line; NULL if that has no move yet. */
    const char *closing = NULL;
    pt_game_data data = {0};
    out->failed |= game->annotation_count && !pt_game_data_read(&data, game);
    pt_walk_start(walk, game);
    for (pt_annotation step; pt_walk_next(walk, &step);) {
        if (step.kind == PT_VARIATION_MOVE) {
            if (closing) {
                pt_buffer_add_string(out, closing);
                pt_buffer_add_char(out, ',');
            }
            open_move(out, walk, step.value, style, closing ? none : before);
            if (data.plies)
                add_move_data(out, walk, &data);
            closing = "}";
        } else if (step.kind == PT_VARIATION_START) {
            pt_buffer_add_string(out, closing && closing[0] == ']' ? ",[" : ",\"variations\":[[");
            before = (annotation_span){game, walk->annotations, walk->plies};
            closing = NULL;
        } else if (step.kind == PT_VARIATION_END) {
            pt_buffer_add_string(out, closing ? closing : "");
            pt_buffer_add_char(out, ']');
            closing = "]}";
        }
    }
    pt_buffer_add_string(out, closing ? closing : "");
    out->failed |= walk->failed;
    pt_game_data_free(&data);
}

void pt_game_json_write(pt_buffer *out, const pt_game *game, const pt_style *style, pt_walk *walk)
{
    pt_buffer_add_string(out, "{\"tags\":{");
    for (size_t i = 0; i < game->tag_count; i++) {
        if (i)
            pt_buffer_add_char(out, ',');
        pt_escape_json(out, game->tags[i].name);
        pt_buffer_add_char(out, ':');
        pt_escape_json(out, game->tags[i].value);
    }
    pt_buffer_add_char(out, '}');
    if (pt_game_has_setup(game)) {
        pt_buffer_add_string(out, ",\"start\":\"");
        pt_add_fen(out, &game->start);
        pt_buffer_add_char(out, '"');
    }
    if (!game->plies) {
        const annotation_span all = {game, 0, 0};
        size_t count = 0;
        add_annotations(out, all, PT_ANNOTATION_NAG, ",\"nags\":[", &count);
        end_array(out, &count);
        add_annotations(out, all, PT_ANNOTATION_COMMENT, ",\"comments\":[", &count);
        end_array(out, &count);
    }
    pt_buffer_add_string(out, ",\"moves\":[");
    add_moves(out, game, style, walk);
    pt_buffer_add_string(out, "],\"result\":\"");
    pt_buffer_add_string(out, pt_result_text(game->result));
    pt_buffer_add_string(out, "\"}");
}
