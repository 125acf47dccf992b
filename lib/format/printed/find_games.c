/* The forward scan of printed text. It finds where each game starts without playing its moves, from
 * the sequences of moves (sequences.h) and the headings between them. Only a game that starts with
 * moves is a boundary; a problem that starts with a piece list is not.
 *
 * The tolerant mode is for damaged text, whose moves may be unreadable. Its sequences are only move
 * numbers, and a game starts where they go back. */
#include "base/utf8.h"
#include "format/pgn/syntax.h"
#include "format/printed/game_start.h"
#include "format/printed/heading.h"
#include "format/printed/main_line.h"
#include "format/printed/printed.h"
#include "format/printed/prose.h"
#include "format/printed/result_words.h"

enum {
    /* The sequence finder reads up to 16 KiB to close a bracket, and may do so twice in a row. */
    LOOKAHEAD = 33 << 10,
    TOLERANT_LOOKAHEAD = 66 << 10 /* more than the longest comment or variation */
};

typedef struct splitter {
    pt_batch *batch;
    pt_text text;
    bool is_open_ended;
    pt_section *section;  /* NULL unless the scan is tolerant */
    pt_move_cache *cache; /* NULL if it is, since that scan parses no moves */

    /* The open game. */
    const char *start, *moves;
    bool has_verdict, expects_blacks_column;
    pt_sequence first;
    size_t sequences;
    const char *moves_end; /* where its moves end, so far */
    unsigned reached;      /* its move number, in the tolerant mode */
    bool has_start;        /* its numbers start as those of a game do */

    /* What has been found between MOVES_END and SEEN. */
    const char *seen;
    bool has_names;      /* the names of players */
    bool has_game_ahead; /* a later sequence clearly starts the game of those players */

    pt_start_context context;
    bool is_done; /* the batch is large enough, or only more text can tell what comes next */
} splitter;

/* Damage can look like a result or a new move 1, and so end a PGN game too early. This adds the
 * game with all the text up to END if its move numbers continue there. */
static void close_tagged_game(splitter *s, const char *end)
{
    pt_record game = *s->section->tagged;
    const char *pgn_end = game.text.data + game.text.size;
    if (s->reached && s->moves_end > pgn_end && !(game.has_result && s->moves >= pgn_end)) {
        game.text = pt_text_trim(pt_text_between(game.text.data, end));
        game.moves_end = (uint32_t)game.text.size;
        game.has_result = false;
    }
    pt_record *record = pt_batch_add_record(s->batch, game.text, false);
    if (record)
        *record = game;
    s->section->tagged = NULL;
    s->start = game.text.data + game.text.size;
}

static void close_game(splitter *s, const char *end)
{
    if (s->section && s->section->tagged) {
        close_tagged_game(s, end);
        return;
    }
    pt_text text = pt_trim_gaps(pt_text_between(s->start, end));
    s->start = end;
    if (!text.size)
        return;
    bool is_game = s->moves || s->context.is_problem;
    if (s->section)
        is_game = s->section->is_stray ? s->has_start : s->reached || pt_has_square(text);
    const char *moves = s->moves ? PT_MAX(s->moves, text.data) : text.data + text.size;
    pt_record *record = pt_batch_add_record(s->batch, text, !is_game);
    if (record) {
        record->moves_start = (uint32_t)PT_MIN((size_t)(moves - text.data), text.size);
        record->moves_end = (uint32_t)text.size;
        record->has_plain_tags = s->section;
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

/* Stops the scan if FINDER is so near the end of the batch that it may be wrong. */
static bool is_certain(splitter *s, const pt_sequence_finder *finder)
{
    s->is_done |=
        s->is_open_ended && finder->rest.size < (s->section ? TOLERANT_LOOKAHEAD : LOOKAHEAD);
    return !s->is_done;
}

static bool find_sequence(splitter *s, pt_sequence_finder *finder, pt_sequence *seq)
{
    bool found = !s->is_done &&
                 (s->section ? pt_damaged_number_find(finder, seq) : pt_sequence_find(finder, seq));
    return is_certain(s, finder) && found;
}

/* Returns where the text after a game's last number, at END, stops belonging to that game: after
 * its result words, or else with the paragraph that its moves are in. LIMIT is the next number. */
static const char *damaged_game_end(const char *end, const char *limit)
{
    const char *paragraph_end = NULL;
    end = pt_line_end(end, limit);
    for (const char *at; (at = pt_skip_blanks(end, limit)) < limit;) {
        bool starts_paragraph = pt_has_blank_line(end, at);
        if (starts_paragraph && paragraph_end)
            break;
        paragraph_end = starts_paragraph ? end : paragraph_end;
        end = pt_line_end(at, limit);
        pt_result_words closing;
        if (end < limit && pt_result_words_parse(pt_text_between(at, end), &closing))
            return end;
    }
    return paragraph_end ? paragraph_end : limit;
}

/* Returns where the game starts whose moves or piece list are at BODY. Its heading is between the
 * moves of the open game and BODY. In damaged text, its first moves may be there too. */
static const char *find_game_start(const splitter *s, const char *body)
{
    const char *line = body;
    while (line > s->moves_end && !pt_is_line_end(line[-1]))
        line--;
    if (line == s->moves_end)
        return body;
    pt_text between = pt_text_between(s->moves_end, body);
    pt_take_line(&between);
    const char *start = pt_heading_start(between);
    if (s->section && start == body)
        start = damaged_game_end(s->moves_end, body);
    return PT_MIN(start, line);
}

/* Ends the open game, and starts one whose moves or piece list are at BODY. */
static void open_game(splitter *s, const char *body)
{
    if (is_open(s))
        close_game(s, find_game_start(s, body));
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
    pt_sequence_finder_start(finder, pt_text_between(moves, s->text.data + s->text.size), s->cache);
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

/* Returns the first line from AT on that may hold a move. The one that LIMIT is in does. */
static const char *after_title(const char *at, const char *limit)
{
    for (const char *end; (end = pt_line_end(at, limit)) < limit; at = end + 1) {
        pt_text line = pt_text_between(at, end);
        bool has_dash = memchr(at, '-', line.size) || pt_text_find(line, PT_TEXT("—"));
        if ((pt_has_square(line) || has_dash) && !pt_is_player_pair_line(line))
            break;
    }
    return at;
}

/* Starts the tolerant scan afresh at the open game, so that a new batch can start there too. In
 * that batch, the scan of PGN resumes at its next record. */
static void restart_scan(splitter *s, pt_sequence_finder *finder)
{
    pt_section *section = s->section;
    pt_text text = pt_text_trim(pt_text_between(s->start, s->text.data + s->text.size));
    while (section->record < section->records_end && section->record->text.data <= text.data)
        section->record++;
    if (!section->tagged && !section->is_stray && section->record < section->records_end &&
        s->batch->record_count)
        s->is_done = !pt_batch_mark_boundary(s->batch, text.data, section->record->text.data);
    s->moves = s->moves_end = text.data;
    s->sequences = s->reached = 0;
    s->has_start = false;
    pt_sequence_finder_start(finder, text, NULL);
}

/* The tolerant counterpart of add_sequence. */
static void add_number(splitter *s, pt_sequence_finder *finder, const pt_sequence *seq)
{
    unsigned number = seq->first / 2 + 1;
    /* A number that stands alone before move 1 belongs to a title. */
    if (number == 1 && s->sequences == 1 && s->reached > 1)
        s->reached = 0;
    pt_sequence_finder ahead = *finder;
    bool ends_game = !s->reached && finder->result_end;
    bool starts_game = !ends_game && pt_starts_damaged_game(s->reached, &ahead, seq);
    if (!is_certain(s, &ahead))
        return;
    if (ends_game || (starts_game && s->reached)) {
        const char *end =
            finder->result_end ? finder->result_end : find_game_start(s, seq->text.data);
        close_game(s, finder->heading && !finder->result_end ? PT_MIN(end, finder->heading) : end);
        restart_scan(s, finder);
        return;
    }
    if (starts_game || (!s->sequences && finder->heading))
        s->moves = starts_game && number == 1 ? seq->text.data
                                              : after_title(finder->start, seq->text.data);
    s->has_start |= starts_game;
    /* A number that has lost a digit does not take the game back to its start. */
    s->reached = number > PT_LATEST_START ? number : PT_MAX(s->reached, number);
    extend_game(s, seq);
}

static void scan(splitter *s, pt_sequence_finder *finder)
{
    const char *end = s->text.data + s->text.size;
    for (pt_sequence seq; find_sequence(s, finder, &seq);) {
        if (s->section) {
            add_number(s, finder, &seq);
        } else if (may_be_of_game(s, &seq)) {
            scan_headings(s, seq.text.data);
            if (seq.text.data >= s->moves_end)
                add_sequence(s, finder, &seq);
        }
    }
    if (s->is_done)
        return;
    if (!s->section)
        scan_headings(s, end);
    close_game(s, end);
}

void pt_printed_split(pt_batch *batch)
{
    pt_text text = batch->index.text;
    pt_move_cache cache = {0};
    splitter s = {batch, text, batch->is_open_ended, .cache = &cache, .start = text.data};
    set_moves_end(&s, text.data);
    pt_sequence_finder finder;
    pt_sequence_finder_start(&finder, text, &cache);
    if (batch->resume)
        start_moves(&s, text.data + batch->resume - 1, &finder);
    scan(&s, &finder);
}

bool pt_printed_split_section(pt_batch *batch, pt_section *section)
{
    pt_text text = section->text;
    splitter s = {batch, text, section->is_open_ended, section, .start = text.data};
    if (section->tagged && section->record == section->records_end && !s.is_open_ended)
        close_game(&s, text.data + text.size);
    /* A game with tags may leave text after it, which is scanned on its own. */
    for (pt_sequence_finder finder; !s.is_done && s.start < text.data + text.size;) {
        restart_scan(&s, &finder);
        scan(&s, &finder);
    }
    return !s.is_done && !s.is_open_ended && !batch->failed;
}
