/* Turns the members "clocks" and "analysis" of a Lichess game into the comments, NAGs and
 * variations that Lichess's own PGN has for them. Both have one entry for each ply. */
#include "format/json/schemas.h"
#include "format/play_move.h"

enum {
    NAG_MISTAKE = 2,
    NAG_BLUNDER = 4,
    NAG_INACCURACY = 6
};

/* An evaluation from White's side. */
typedef struct lichess_score {
    bool is_known, is_mate;
    int64_t value; /* centipawns, or moves to mate */
} lichess_score;

static lichess_score read_score(pt_reader *reader, const pt_json_value *entry)
{
    lichess_score score = {0};
    score.is_mate = pt_json_integer(reader, pt_json_find(entry, "mate"), &score.value);
    score.is_known =
        score.is_mate || pt_json_integer(reader, pt_json_find(entry, "eval"), &score.value);
    return score;
}

/* Adds the text in the reader's scratch buffer as a comment, and empties that. */
static void add_scratch_comment(pt_reader *reader)
{
    if (reader->scratch.size)
        pt_game_add_comment(&reader->game,
                            pt_game_copy_text(&reader->game, pt_buffer_text(&reader->scratch)));
    reader->scratch.size = 0;
}

static void add_score_in_words(pt_buffer *out, lichess_score score)
{
    intmax_t size = score.value < 0 ? -score.value : score.value;
    if (score.is_mate)
        pt_buffer_printf(out, "Mate in %jd", size);
    else
        pt_buffer_printf(out, "%s%jd.%02jd", score.value < 0 ? "-" : "", size / 100, size % 100);
}

/* Adds, for example, "?! {(0.05 → 0.85) Inaccuracy. dxe4 was best.}". */
static void add_judgment(pt_reader *reader, const pt_json_value *judgment, lichess_score before,
                         lichess_score after)
{
    pt_text name = pt_json_get_string(reader, judgment, "name");
    unsigned nag = pt_text_is(name, "Inaccuracy") ? NAG_INACCURACY
                   : pt_text_is(name, "Mistake")  ? NAG_MISTAKE
                   : pt_text_is(name, "Blunder")  ? NAG_BLUNDER
                                                  : 0;
    if (nag)
        pt_game_add_annotation(&reader->game, PT_ANNOTATION_NAG, nag);
    pt_buffer *comment = &reader->scratch;
    if (before.is_known && after.is_known) {
        pt_buffer_add_char(comment, '(');
        add_score_in_words(comment, before);
        pt_buffer_add_string(comment, " → ");
        add_score_in_words(comment, after);
        pt_buffer_add_string(comment, ") ");
    }
    pt_buffer_add_text(comment, pt_json_get_string(reader, judgment, "comment"));
    add_scratch_comment(reader);
}

static void add_eval_command(pt_buffer *out, lichess_score score)
{
    pt_buffer_add_string(out, score.is_mate ? "[%eval #" : "[%eval ");
    pt_buffer_add_number(out, (double)score.value / (score.is_mate ? 1 : 100), 2);
    /* Without a point, the number could be taken for centipawns. */
    if (!score.is_mate && score.value % 100 == 0)
        pt_buffer_add_string(out, ".0");
    pt_buffer_add_char(out, ']');
}

static void add_clock_command(pt_buffer *out, uint64_t centiseconds)
{
    uint64_t minutes = centiseconds / 6000;
    pt_buffer_add_string(out, out->size ? " [%clk " : "[%clk ");
    pt_buffer_add_unsigned(out, minutes / 60);
    pt_buffer_add_string(out, minutes % 60 < 10 ? ":0" : ":");
    pt_buffer_add_unsigned(out, minutes % 60);
    pt_buffer_add_string(out, centiseconds % 6000 < 1000 ? ":0" : ":");
    pt_buffer_add_number(out, (double)(centiseconds % 6000) / 100, 2);
    pt_buffer_add_char(out, ']');
}

/* Adds the comments of one ply. *SCORE is that of the ply before, and becomes that of this one. */
static void add_ply_comments(pt_reader *reader, const pt_json_value *entry,
                             const pt_json_value *clock, lichess_score *score)
{
    lichess_score before = *score;
    *score = read_score(reader, entry);
    const pt_json_value *judgment = pt_json_get(reader, entry, "judgment", PT_JSON_OBJECT);
    reader->scratch.size = 0;
    if (judgment)
        add_judgment(reader, judgment, before, *score);
    if (score->is_known)
        add_eval_command(&reader->scratch, *score);
    int64_t centiseconds = 0;
    if (pt_json_integer(reader, clock, &centiseconds))
        add_clock_command(&reader->scratch, (uint64_t)PT_MAX(centiseconds, 0));
    add_scratch_comment(reader);
}

static void add_best_line(pt_reader *reader, pt_text moves)
{
    if (!pt_text_trim(moves).size || !pt_reader_open_variation(reader))
        return;
    for (pt_text move; (move = pt_text_word(&moves)).size && pt_reader_play(reader, move);)
        continue;
    pt_reader_close_variation(reader);
}

void pt_json_add_lichess_notes(const pt_json_game *json, pt_needs needs)
{
    pt_reader *reader = json->reader;
    pt_game *game = &reader->game;
    bool comments = pt_needs_all(needs, PT_NEEDS_COMMENTS);
    bool variations = pt_needs_all(needs, PT_NEEDS_VARIATIONS);
    const pt_json_value *clock = NULL;
    const pt_json_value *entry = NULL;
    if (comments)
        clock = pt_json_first(pt_json_get(reader, json->root, "clocks", PT_JSON_ARRAY));
    if (comments || variations)
        entry = pt_json_first(pt_json_get(reader, json->root, "analysis", PT_JSON_ARRAY));
    if (!clock && !entry)
        return;

    /* An annotation belongs to the last move of the game, so the moves are counted in again. */
    const size_t plies = game->plies;
    const bool replays = variations && entry;
    lichess_score score = {0};
    if (replays)
        pt_line_stack_start(&reader->lines, &game->start);
    for (game->plies = 0; game->plies < plies && !game->broken;) {
        pt_move move = game->moves[game->plies++];
        entry = pt_json_expect(reader, entry, PT_JSON_OBJECT);
        if (comments)
            add_ply_comments(reader, entry, clock, &score);
        if (replays) {
            pt_line_stack_play(&reader->lines, move);
            /* Lichess shows a better line only for a move that it marks. */
            if (pt_json_find(entry, "judgment"))
                add_best_line(reader, pt_json_get_string(reader, entry, "variation"));
        }
        clock = clock ? pt_json_next(clock) : NULL;
        entry = entry ? pt_json_next(entry) : NULL;
    }
}
