/* The forward scan of printed text. It finds where each game starts without playing its moves, from
 * the sequences of moves (sequences.h) and the headings between them. Only a game that starts with
 * moves is a boundary; a problem that starts with a piece list is not. */
#include "base/utf8.h"
#include "format/pgn/syntax.h"
#include "format/printed/game_start.h"
#include "format/printed/heading.h"
#include "format/printed/main_line.h"
#include "format/printed/printed.h"

enum {
    /* The sequence finder reads up to 16 KiB to close a bracket, and may do so twice in a row. */
    LOOKAHEAD = 33 << 10
};

typedef struct splitter {
    pt_batch *batch;
    pt_text text;

    /* The open game. */
    const char *start, *moves;
    bool has_verdict, expects_blacks_column;
    pt_sequence first;
    size_t sequences;
    const char *moves_end; /* where its moves end, so far */

    /* What has been found between MOVES_END and SEEN. */
    const char *seen;
    bool has_names;      /* the names of players */
    bool has_game_ahead; /* a later sequence clearly starts the game of those players */

    pt_start_context context;
    bool is_done; /* the batch is large enough, or only more text can tell what comes next */
} splitter;

static void close_game(splitter *s, const char *end)
{
    pt_text text = pt_trim_gaps(pt_text_between(s->start, end));
    if (!text.size)
        return;
    const char *moves = s->moves ? s->moves : text.data + text.size;
    pt_record *record = pt_batch_add_record(s->batch, text, !s->moves && !s->context.is_problem);
    if (record) {
        record->moves_start = (uint32_t)(moves - text.data);
        record->moves_end = (uint32_t)text.size;
    }
}

static bool is_open(const splitter *s)
{
    return s->moves || s->context.is_problem;
}

static void set_moves_end(splitter *s, const char *at)
{
    s->moves_end = s->seen = at;
    s->context.has_title = s->context.has_players = s->context.has_caption = false;
    s->has_names = s->has_game_ahead = false;
}

/* Finds the next sequence, unless it is so near the end of the batch that it may be wrong. */
static bool find_sequence(splitter *s, pt_sequence_finder *finder, pt_sequence *seq)
{
    bool found = !s->is_done && pt_sequence_find(finder, seq);
    s->is_done |= s->batch->is_open_ended && finder->rest.size < LOOKAHEAD;
    return found && !s->is_done;
}

/* Ends the open game, and starts one whose moves or piece list are at BODY. */
static void open_game(splitter *s, const char *body)
{
    if (is_open(s)) {
        const char *line = body;
        while (line > s->moves_end && !pt_is_line_end(line[-1]))
            line--;
        pt_text between = pt_text_between(s->moves_end, body);
        pt_take_line(&between);
        const char *start = line == s->moves_end ? body : PT_MIN(pt_heading_start(between), line);
        close_game(s, start);
        s->start = start;
    }
    s->moves = NULL;
    s->context.is_problem = s->context.is_closed = s->has_verdict = s->expects_blacks_column =
        false;
    s->sequences = 0;
}

static bool is_caption(pt_text line)
{
    enum {
        LONGEST = 40
    };
    line = pt_trim_gaps(line);
    return line.size <= LONGEST && pt_starts_letter(line) && !pt_starts_lowercase(line) &&
           !pt_ends_mid_sentence(line);
}

/* Looks at the text up to END for headings, and opens the problems in it. */
static void scan_headings(splitter *s, const char *end)
{
    const char *text_end = s->text.data + s->text.size;
    for (pt_text list;
         s->seen < end && (list = pt_find_piece_list(pt_text_between(s->seen, end))).size;) {
        open_game(s, list.data);
        s->context.is_problem = true;
        set_moves_end(s, list.data + list.size);
    }
    for (pt_text rest = pt_text_between(s->seen, PT_MAX(s->seen, end)); rest.size;) {
        bool is_whole = rest.data == s->text.data || pt_is_line_end(rest.data[-1]);
        pt_text line = pt_take_line(&rest);
        if (!pt_trim_gaps(line).size)
            continue;
        s->context.has_caption = is_whole && is_caption(line);
        if (!is_whole)
            continue;
        s->has_names |= pt_white_named_in(line).size > 0;
        s->context.has_title |= pt_is_title_line(line);
        s->context.has_players |= s->has_names || pt_has_side_labels(line);
    }
    s->seen = PT_MIN(PT_MAX(s->seen, end), text_end);
}

/* Whether SEQ is the only moves under a heading with players. Then it is a game, even if its layout
 * does not show that. */
static bool is_all_under_heading(splitter *s, const pt_sequence_finder *finder,
                                 const pt_sequence *seq)
{
    bool is_between_games = !is_open(s) || s->context.is_closed || s->has_verdict;
    bool is_part_of_game = seq->plies > 1 && seq->names_square && seq->end > PT_EDGE_WORD;
    if (!s->has_names || s->has_game_ahead || !is_between_games || !is_part_of_game)
        return false;
    const char *seen = seq->text.data;
    pt_sequence_finder ahead = *finder;
    for (pt_sequence next; find_sequence(s, &ahead, &next);) {
        if (next.first == PT_NO_PLY)
            continue;
        for (pt_text rest = pt_text_between(seen, next.text.data); rest.size;) {
            pt_text line = pt_take_line(&rest);
            if (pt_is_title_line(line) || pt_white_named_in(line).size)
                return true;
        }
        seen = next.text.data;
        if (next.first == 0 && pt_starts_game(&s->context, &ahead, &next)) {
            s->has_game_ahead = true;
            return false;
        }
    }
    return true;
}

/* Makes SEQ a part of the open game. */
static void extend_game(splitter *s, const pt_sequence *seq)
{
    if (++s->sequences == 1)
        s->first = *seq;
    else if (s->sequences == 2)
        s->expects_blacks_column = pt_starts_stacked_columns(&s->first, seq);
    s->expects_blacks_column &= seq->first != PT_NO_PLY;
    s->context.is_closed |= seq->is_closed;
    s->has_verdict = seq->has_verdict;
    set_moves_end(s, pt_sequence_end(seq));
}

/* Starts the moves of the open game at MOVES, and finds their first sequence. Nothing before MOVES
 * matters from here on. So the scan agrees with the game's reader, and can resume in a new batch.
 */
static void start_moves(splitter *s, const char *moves, pt_sequence_finder *finder)
{
    pt_sequence seq;
    s->moves = moves;
    set_moves_end(s, moves);
    pt_sequence_finder_start(finder, pt_text_between(moves, s->text.data + s->text.size));
    if (find_sequence(s, finder, &seq))
        extend_game(s, &seq);
}

static void add_sequence(splitter *s, pt_sequence_finder *finder, const pt_sequence *seq)
{
    bool heads_blacks_column =
        s->expects_blacks_column && seq->first == 0 && seq->plies == 1 && !s->context.has_title;
    bool starts_solution =
        s->context.is_problem && !s->moves && seq->first <= 1 && (seq->plies || seq->is_row);
    s->context.is_open = is_open(s);
    if (heads_blacks_column) {
        s->expects_blacks_column = false;
    } else if (pt_starts_game(&s->context, finder, seq) || is_all_under_heading(s, finder, seq)) {
        open_game(s, seq->text.data);
        /* `resume` is 1 more than the offset of the moves, since 0 means a new file. */
        if (!s->is_done && s->batch->record_count)
            s->is_done = !pt_batch_mark_boundary(s->batch, s->start, seq->text.data + 1);
        start_moves(s, seq->text.data, finder);
        return;
    } else if (starts_solution) {
        s->moves = seq->text.data;
    }
    bool is_first = s->moves == seq->text.data;
    bool stands_alone = s->moves && seq->plies && pt_sequence_is_sentence(seq);
    bool continues_game = seq->is_joined && s->moves_end >= s->seen - 2;
    if (is_first || stands_alone || continues_game)
        extend_game(s, seq);
}

/* A piece list can look like a sequence of moves, but has no move numbers. */
static bool may_be_of_game(const splitter *s, const pt_sequence *seq)
{
    if (seq->first != PT_NO_PLY)
        return seq->plies || seq->starts_line;
    bool is_row = seq->is_row && seq->end >= PT_EDGE_LINE;
    return is_row && s->moves && (seq->is_joined || s->expects_blacks_column);
}

void pt_printed_split(pt_batch *batch)
{
    pt_text text = batch->index.text;
    splitter s = {batch, text, .start = text.data};
    set_moves_end(&s, text.data);
    pt_sequence_finder finder;
    pt_sequence_finder_start(&finder, text);
    if (batch->resume)
        start_moves(&s, text.data + batch->resume - 1, &finder);
    for (pt_sequence seq; find_sequence(&s, &finder, &seq);) {
        if (!may_be_of_game(&s, &seq))
            continue;
        scan_headings(&s, seq.text.data);
        if (seq.text.data >= s.moves_end)
            add_sequence(&s, &finder, &seq);
    }
    if (!s.is_done) {
        scan_headings(&s, text.data + text.size);
        close_game(&s, text.data + text.size);
    }
}
