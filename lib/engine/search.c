#include "engine/search.h"

#include "game/game.h"
#include "notation/move_spec.h"

/* EPD uses the numbers above this for mates. */
enum {
    MAX_SCORE = 30000
};

/* What a line "info" says. */
typedef struct info {
    uint64_t multipv, depth;
    pt_engine_score score;
    bool has_score, is_bound;
    pt_text pv; /* the rest of the line after the word "pv" */
} info;

static bool take_score(pt_text *rest, pt_engine_score *score)
{
    pt_text unit = pt_text_word(rest);
    double value = 0;
    if (!pt_text_to_number(pt_text_word(rest), &value))
        return false;
    score->value = (int)PT_MAX(PT_MIN(value, MAX_SCORE), -MAX_SCORE);
    score->is_mate = pt_text_is(unit, "mate");
    return score->is_mate ? score->value != 0 : pt_text_is(unit, "cp");
}

/* Returns whether LINE is a line "info" with a score. */
static bool parse_info(pt_text line, info *found)
{
    *found = (info){.multipv = 1, .pv = PT_TEXT("")};
    if (!pt_text_is(pt_text_word(&line), "info"))
        return false;
    for (pt_text word; (word = pt_text_word(&line)).size && !pt_text_is(word, "string");) {
        if (pt_text_is(word, "pv")) {
            found->pv = line;
            if (found->has_score)
                break;
        } else if (pt_text_is(word, "multipv")) {
            pt_text_to_unsigned(pt_text_word(&line), &found->multipv);
        } else if (pt_text_is(word, "depth")) {
            pt_text_to_unsigned(pt_text_word(&line), &found->depth);
        } else if (pt_text_is(word, "score")) {
            found->has_score = take_score(&line, &found->score);
        } else if (pt_text_is(word, "lowerbound") || pt_text_is(word, "upperbound")) {
            found->is_bound = true;
        }
    }
    return found->has_score && found->multipv >= 1 && found->multipv <= PT_MAX_MULTIPV;
}

static pt_text first_move(const pt_buffer *line)
{
    info found;
    parse_info(pt_buffer_text(line), &found);
    return pt_text_word(&found.pv);
}

static void replace_line(pt_buffer *kept, pt_text line)
{
    kept->size = 0;
    pt_buffer_add_text(kept, line);
    pt_buffer_add_char(kept, '\n');
}

bool pt_engine_answer_add(pt_engine_answer *answer, pt_text line, pt_buffer *out)
{
    info found;
    if (parse_info(line, &found)) {
        size_t i = (size_t)found.multipv - 1;
        if (found.pv.size || !first_move(&answer->latest[i]).size) {
            replace_line(&answer->latest[i], line);
            if (!found.is_bound)
                replace_line(&answer->exact[i], line);
        }
        return false;
    }
    pt_text rest = line;
    if (!pt_text_is(pt_text_word(&rest), "bestmove"))
        return false;
    /* A search that stops at its limit often ends with a bound and a short line. The last exact
     * score is better, unless the engine has changed its move since then. */
    for (size_t i = 0; i < PT_MAX_MULTIPV; i++) {
        pt_buffer *exact = &answer->exact[i];
        pt_buffer *latest = &answer->latest[i];
        bool is_current = exact->size && pt_text_equal(first_move(exact), first_move(latest));
        pt_buffer_add_text(out, pt_buffer_text(is_current ? exact : latest));
        out->failed |= exact->failed || latest->failed;
        exact->size = latest->size = 0;
    }
    pt_buffer_add_text(out, line);
    return true;
}

void pt_engine_answer_free(pt_engine_answer *answer)
{
    for (size_t i = 0; i < PT_MAX_MULTIPV; i++) {
        pt_buffer_free(&answer->latest[i]);
        pt_buffer_free(&answer->exact[i]);
    }
}

static pt_status parse_move(const pt_position *pos, pt_text word, pt_move *move, pt_error *error)
{
    if (pt_move_parse(pos, &pt_english, word, move) == PT_OK && *move != PT_NULL_MOVE)
        return PT_OK;
    return pt_fail(error, PT_ERR_ENGINE, "named the illegal move '%.*s'",
                   PT_TEXT_ARG(pt_excerpt(word)));
}

/* The line ends at the first word that does not start with a square, such as "nodes". */
static pt_status parse_pv(pt_position pos, const info *found, pt_pv *pv, pt_error *error)
{
    *pv = (pt_pv){.score = found->score, .depth = (unsigned)PT_MIN(found->depth, UINT16_MAX)};
    pt_text rest = found->pv;
    for (pt_text word; pv->plies < PT_MAX_PV_PLIES && (word = pt_text_word(&rest)).size > 1 &&
                       pt_is_letter(word.data[0]) && pt_is_digit(word.data[1]);) {
        pt_status status = parse_move(&pos, word, &pv->moves[pv->plies], error);
        if (status != PT_OK)
            return status;
        pt_play(&pos, pv->moves[pv->plies++]);
    }
    return PT_OK;
}

/* Makes BEST the first move of the first line, and drops the lines that add no other move. */
static void put_best_first(pt_engine_search *search, pt_move best)
{
    pt_pv *lines = search->lines;
    if (lines[0].moves[0] != best) {
        lines[0].moves[0] = best;
        lines[0].plies = 1;
    }
    size_t kept = 1;
    for (size_t i = 1; i < search->line_count; i++) {
        bool is_new = lines[i].plies > 0;
        for (size_t j = 0; j < kept; j++)
            is_new = is_new && lines[j].moves[0] != lines[i].moves[0];
        if (is_new)
            lines[kept++] = lines[i];
    }
    search->line_count = kept;
}

pt_status pt_engine_answer_parse(pt_text text, pt_engine_search *search, pt_error *error)
{
    pt_status status = PT_OK;
    pt_text line = PT_TEXT("");
    info found;
    search->line_count = 0;
    while (status == PT_OK && pt_text_split(&text, '\n', &line) && parse_info(line, &found))
        if (search->line_count < search->multipv)
            status = parse_pv(search->pos, &found, &search->lines[search->line_count++], error);
    pt_move best = PT_NO_MOVE;
    pt_text_word(&line);
    if (status == PT_OK)
        status = parse_move(&search->pos, pt_text_word(&line), &best, error);
    if (status != PT_OK)
        return status;
    if (search->line_count)
        put_best_first(search, best);
    else if (pt_count_legal_moves(&search->pos) > 1)
        return pt_fail(error, PT_ERR_ENGINE, "named a move, but gave no evaluation");
    return PT_OK;
}
