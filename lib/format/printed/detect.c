/* Tells a printed record from PGN with no tags. It reads the head of the file in both formats, and
 * compares the results. */
#include "format/pgn/pgn.h"
#include "format/pgn/syntax.h"
#include "format/printed/heading.h"
#include "format/printed/main_line.h"
#include "format/printed/printed.h"
#include "format/printed/server_moves.h"

enum {
    MAX_TRIAL_GAMES = 20
};

typedef struct trial {
    size_t games, plies;
    bool is_broken, is_ambiguous;
    bool has_print;    /* players, pieces, or words in place of a score */
    bool has_title;    /* which PGN would leave out */
    bool has_unparsed; /* text after the moves that is no result */
} trial;

static bool has_tags(pt_text head)
{
    for (const char *end = head.data + head.size, *at = head.data;
         (at = memchr(at, '[', (size_t)(end - at))); at++)
        if (pt_starts_tag(pt_text_between(at, end)))
            return true;
    return false;
}

/* In print, braces hold no more than a line's or game's number. */
static bool starts_comment(pt_text text)
{
    enum {
        LONGEST_INSERT = 10
    };
    if (!pt_text_starts(text, "{"))
        return false;
    const char *close = memchr(text.data, '}', PT_MIN(text.size, LONGEST_INSERT));
    return !close || !pt_is_digit(close[-1]);
}

static bool starts_nag(pt_text text)
{
    return pt_text_take(&text, "$") && text.size && pt_is_digit(text.data[0]);
}

static bool starts_variation(pt_text text)
{
    const char *start = text.data;
    pt_printed_number number;
    pt_move_spec spec;
    if (!pt_text_take(&text, "(") || !pt_take_printed_number(&text, &number))
        return false;
    bool is_bracketed_number = memchr(start, ')', (size_t)(text.data - start));
    return !is_bracketed_number && pt_move_spec_take(&pt_english, &text, &spec);
}

static bool has_pgn_signs(pt_text head)
{
    for (; head.size > 1; head = pt_text_after(head, 1))
        if (starts_comment(head) || starts_nag(head) || starts_variation(head))
            return true;
    return false;
}

/* Whether TEXT, which follows the moves, is a sentence, and no token that PGN should refuse. */
static bool is_closing_sentence(pt_text text)
{
    text = pt_trim_gaps(text);
    return pt_starts_letter(text) && pt_text_ends(text, ".") &&
           (!pt_starts_lowercase(text) || pt_mentions_game_end(text));
}

static void look_for_print(const pt_reader *reader, trial *found)
{
    pt_heading heading;
    pt_main_line line;
    pt_text text = reader->movetext;
    pt_heading_read(reader->head, &heading);
    pt_main_line_find(text, &line);
    pt_text last = line.plies ? line.entries[line.plies - 1].text : (pt_text){text.data, 0};
    pt_text tail = pt_text_between(last.data + last.size, text.data + text.size);
    bool has_closing_words = line.ending.kind > PT_SAYS_SCORE ||
                             (!line.ending.kind && !line.error && is_closing_sentence(tail));
    found->has_print |= heading.players.span_count || heading.pieces.size || has_closing_words ||
                        pt_text_find(text, PT_TEXT("‡"));
    found->has_title |= pt_starts_letter(heading.title);
    found->has_unparsed |= !line.ending.kind && tail.size;
    pt_main_line_free(&line);
}

static trial try_format(const pt_format *format, pt_text head)
{
    trial found = {0};
    pt_reader reader = {.options = &(const pt_read_options){0}};
    pt_batch batch = {.format = format};
    pt_buffer_add_text(&batch.bytes, head);
    size_t count = !batch.bytes.failed && pt_batch_split(&batch) ? batch.record_count : 0;
    /* The last game may be incomplete. */
    count -= head.size >= PT_HEAD_SIZE && batch.games > 1 && count;
    for (size_t i = 0; i < count && found.games < MAX_TRIAL_GAMES; i++) {
        const pt_game *game = &reader.game;
        if (batch.records[i].is_stray)
            continue;
        pt_reader_open(&reader, &batch, i, 1);
        pt_reader_need(&reader, PT_NEEDS_MOVES);
        found.games++;
        found.plies += game->plies;
        found.is_broken |= game->broken;
        if (format->is_printed)
            look_for_print(&reader, &found);
        for (size_t k = 0; k < game->diagnostic_count; k++)
            found.is_ambiguous |= game->diagnostics[k].code == PT_AMBIGUOUS_MOVE;
    }
    pt_reader_free(&reader);
    pt_batch_free(&batch);
    return found;
}

/* Both readings have found games in HEAD. */
static bool is_better_as_print(const trial *printed, const trial *pgn, pt_text head)
{
    bool reads_as_much = printed->plies == pgn->plies;
    bool reads_all = !printed->is_broken && !printed->has_unparsed && reads_as_much;
    bool reads_more = printed->plies > pgn->plies || (reads_all && pgn->is_broken);
    if (printed->has_print)
        return reads_more || pgn->is_broken ||
               (!has_pgn_signs(head) && (reads_as_much || printed->is_broken));

    /* The printed reader skips text as a heading. If PGN sees a broken game there, PGN is chosen,
     * so that the user sees the error. */
    bool hides_game = pgn->games > printed->games && printed->plies <= pgn->plies;
    bool keeps_more = reads_more || (reads_all && printed->has_title);
    /* PGN wins a tie. It also wins if it found an ambiguous move, so that the user sees the error.
     */
    return keeps_more && !hides_game && !pgn->is_ambiguous && !has_pgn_signs(head);
}

const pt_format *pt_printed_or_pgn(pt_text head, bool can_grow)
{
    if (pt_format_server_moves.recognize(head))
        return &pt_format_server_moves;
    if (has_tags(head))
        return &pt_format_pgn;
    trial printed = try_format(&pt_format_printed, head);
    if (!printed.games && !can_grow)
        return &pt_format_pgn;
    trial pgn = try_format(&pt_format_pgn, head);
    if (!pgn.games)
        return printed.games ? &pt_format_printed : NULL;
    bool is_print = printed.games && is_better_as_print(&printed, &pgn, head);
    return is_print ? &pt_format_printed : &pt_format_pgn;
}
