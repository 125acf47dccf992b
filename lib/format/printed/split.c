/* Finds where each printed game begins, without playing its moves. */
#include "base/utf8.h"
#include "format/pgn/syntax.h"
#include "format/printed/heading.h"
#include "format/printed/page.h"
#include "format/printed/printed.h"

enum {
    SETTLED = 2048, /* bytes that must follow a game's start, where more text may come */
    MANY_PLIES = 8
};

typedef struct splitter {
    pt_batch *batch;
    pt_text text; /* in UTF-8 */

    /* The line of TEXT that has been reached, and the same in the batch. */
    pt_text text_left, batch_left;

    /* The open game. */
    const char *start, *moves;
    bool is_problem, is_closed, awaits_blacks;
    pt_move_run first;
    size_t runs;
    const char *floor; /* its moves reach so far */

    /* What stands between FLOOR and SEEN. */
    const char *seen;
    bool has_title, has_players;
} splitter;

/* Games are decoded one by one, so until they are found each line has its own encoding. */
static void decode(pt_text bytes, pt_buffer *out)
{
    while (bytes.size) {
        const char *start = bytes.data;
        pt_take_line(&bytes);
        pt_text line = pt_text_between(start, bytes.data);
        (pt_utf8_valid(line) ? pt_buffer_add_text : pt_utf8_from_1252)(out, line);
    }
}

/* The byte of the batch that became AT. No later call may ask for an earlier line. */
static const char *in_batch(splitter *s, const char *at)
{
    if (s->text.data == s->batch->marks.text.data)
        return at;
    for (;;) {
        pt_text text = s->text_left;
        pt_text bytes = s->batch_left;
        bool is_same = pt_take_line(&text).size == pt_take_line(&bytes).size;
        pt_text before = pt_text_between(s->text_left.data, at);
        if (at < text.data || !text.size)
            return s->batch_left.data + (is_same ? before.size : pt_utf8_count(before));
        s->text_left = text;
        s->batch_left = bytes;
    }
}

static void close_game(splitter *s, const char *end)
{
    pt_text text = pt_trim_gaps(pt_text_between(s->start, end));
    if (!text.size)
        return;
    end = text.data + text.size;
    const char *first = in_batch(s, text.data);
    const char *moves = in_batch(s, s->moves ? s->moves : end);
    text = pt_text_between(first, in_batch(s, end));
    pt_record *record = pt_batch_add_record(s->batch, text, !s->moves && !s->is_problem);
    if (record) {
        record->moves_start = (uint32_t)(moves - first);
        record->moves_end = (uint32_t)text.size;
    }
}

static bool is_open(const splitter *s)
{
    return s->moves || s->is_problem;
}

static void set_floor(splitter *s, const char *at)
{
    s->floor = s->seen = at;
    s->has_title = s->has_players = false;
}

/* Starts a game whose moves or pieces stand at BODY. False if it is too early to tell. */
static bool open_game(splitter *s, const char *body)
{
    if (s->batch->is_open_ended && s->text.data + s->text.size - body < SETTLED)
        return false;
    if (is_open(s)) {
        const char *line = body;
        while (line > s->floor && !pt_is_line_end(line[-1]))
            line--;
        pt_text between = pt_text_between(s->floor, body);
        pt_take_line(&between);
        const char *start = line == s->floor ? body : PT_MIN(pt_heading_start(between), line);
        close_game(s, start);
        s->start = start;
    }
    s->moves = NULL;
    s->is_problem = s->is_closed = s->awaits_blacks = false;
    s->runs = 0;
    return true;
}

/* Looks at the text up to END for headings, and opens the problems in it. */
static bool survey(splitter *s, const char *end)
{
    const char *text_end = s->text.data + s->text.size;
    for (pt_text list;
         s->seen < end && (list = pt_find_piece_list(pt_text_between(s->seen, end))).size;) {
        if (!open_game(s, list.data))
            return false;
        s->is_problem = true;
        set_floor(s, list.data + list.size);
    }
    for (pt_text rest = pt_text_between(s->seen, PT_MAX(s->seen, end)); rest.size;) {
        bool is_whole = rest.data == s->text.data || pt_is_line_end(rest.data[-1]);
        pt_text line = pt_take_line(&rest);
        s->has_title |= is_whole && pt_is_title_line(line);
        s->has_players |= is_whole && pt_is_players_line(line);
    }
    s->seen = PT_MIN(PT_MAX(s->seen, end), text_end);
    return true;
}

/* A first move that cannot be read still starts a game, if a second follows. */
static bool second_move_follows(const pt_move_run_finder *finder, const pt_move_run *run)
{
    enum {
        NEAR = 120
    };
    pt_move_run_finder ahead = *finder;
    ahead.rest.size = PT_MIN(ahead.rest.size, NEAR);
    for (pt_move_run next; run->start >= PT_EDGE_SENTENCE && pt_move_run_find(&ahead, &next);)
        if (next.plies && (next.first == 1 || next.first == 2))
            return next.names_square;
    return false;
}

static bool starts_game(const splitter *s, const pt_move_run_finder *finder, const pt_move_run *run)
{
    bool has_heading = s->has_title || s->has_players;
    bool is_row = run->is_row && pt_move_run_is_set_off(run);
    if (run->first == PT_NO_PLY || (s->is_problem && !has_heading))
        return false;
    if (run->first > 0)
        return run->plies && run->names_square && pt_move_run_is_set_off(run) &&
               (is_open(s) ? s->has_title && (s->has_players || s->is_closed)
                           : run->plies > 1 || has_heading);
    if (!run->plies || !run->names_square || (run->is_numeric && run->plies < 2))
        return second_move_follows(finder, run);
    if (is_row || (run->plies >= MANY_PLIES && run->is_closed))
        return true;
    if (run->start == PT_EDGE_WORD && !(run->starts_line && (has_heading || !is_open(s))))
        return (has_heading || !is_open(s)) && run->plies >= MANY_PLIES && run->end > PT_EDGE_WORD;
    if (has_heading || !is_open(s) || s->is_closed)
        return run->plies > 2 || (run->end > PT_EDGE_WORD && (run->plies > 1 || has_heading)) ||
               run->end >= PT_EDGE_LINE;
    return run->end > PT_EDGE_WORD && (run->start == PT_EDGE_PARAGRAPH || run->plies >= MANY_PLIES);
}

static bool take_run(splitter *s, const pt_move_run_finder *finder, const pt_move_run *run)
{
    bool is_blacks = s->awaits_blacks && run->first == 0 && run->plies == 1 && !s->has_title;
    if (is_blacks) {
        s->awaits_blacks = false;
    } else if (starts_game(s, finder, run)) {
        if (!open_game(s, run->text.data))
            return false;
        s->moves = run->text.data;
    } else if (s->is_problem && !s->moves && run->first <= 1 && (run->plies || run->is_row)) {
        s->moves = run->text.data;
    }
    bool is_first = s->moves == run->text.data;
    if (!is_first &&
        !(s->moves && run->plies && run->start >= PT_EDGE_SENTENCE &&
          run->end >= PT_EDGE_SENTENCE) &&
        !(run->is_joined && s->floor >= s->seen - 2))
        return true;
    if (is_first)
        s->first = *run;
    if (++s->runs == 2)
        s->awaits_blacks = pt_starts_columns_apart(&s->first, run);
    s->awaits_blacks &= run->first != PT_NO_PLY;
    s->is_closed |= run->is_closed;
    set_floor(s, pt_move_run_end(run));
    return true;
}

void pt_printed_split(pt_batch *batch)
{
    pt_text bytes = batch->marks.text;
    pt_buffer decoded = {0};
    if (!pt_utf8_valid(bytes))
        decode(bytes, &decoded);
    batch->failed |= decoded.failed;
    pt_text text = decoded.size ? pt_buffer_text(&decoded) : bytes;
    splitter s = {batch, text, text, bytes, .start = text.data};
    set_floor(&s, text.data);
    pt_move_run_finder finder;
    pt_move_run_finder_start(&finder, text);
    bool settled = !batch->failed;
    for (pt_move_run run; settled && pt_move_run_find(&finder, &run);) {
        /* A piece list may hold what looks like a run, but no numbered move. */
        if (run.first != PT_NO_PLY ? run.plies || run.starts_line
                                   : run.is_row && run.end >= PT_EDGE_LINE && s.moves &&
                                         (run.is_joined || s.awaits_blacks))
            settled = survey(&s, run.text.data) &&
                      (run.text.data < s.floor || take_run(&s, &finder, &run));
    }
    if (settled)
        survey(&s, text.data + text.size);
    if (!batch->failed)
        close_game(&s, text.data + text.size);
    pt_buffer_free(&decoded);
}
