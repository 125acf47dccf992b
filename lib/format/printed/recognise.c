/* Tells a printed record from PGN with no tags, by reading the head of the file both ways. */
#include "format/kinds.h"
#include "format/pgn/pgn.h"
#include "format/pgn/syntax.h"
#include "format/printed/heading.h"
#include "format/printed/page.h"
#include "format/printed/printed.h"

enum {
    MOST_GAMES = 20
};

typedef struct trial {
    size_t games, plies;
    bool is_broken, is_ambiguous;
    bool has_print;    /* players, pieces, or words in place of a score */
    bool has_leftover; /* after the moves, that closes no game */
} trial;

static bool has_tags(pt_text head)
{
    for (const char *end = head.data + head.size, *at = head.data;
         (at = memchr(at, '[', (size_t)(end - at))); at++)
        if (pt_starts_tag(pt_text_between(at, end)))
            return true;
    return false;
}

/* Comments, NAGs and variations. In print, braces hold no more than a page's or game's number. */
static bool has_pgn_signs(pt_text head)
{
    enum {
        LONGEST_INSERT = 10
    };
    for (size_t i = 0; i + 1 < head.size; i++) {
        const char *at = head.data + i;
        const char *close =
            *at == '{' ? memchr(at, '}', PT_MIN(head.size - i, LONGEST_INSERT)) : NULL;
        if (*at == '{' ? !close || !pt_is_digit(close[-1]) : *at == '$' && pt_is_digit(at[1]))
            return true;
        pt_text inside = pt_text_after(head, i + 1);
        pt_number number;
        pt_clue clue;
        if (*at == '(' && pt_take_number(&inside, &number) &&
            !memchr(at, ')', (size_t)(inside.data - at)) &&
            pt_clue_take(&pt_english, &inside, &clue))
            return true;
    }
    return false;
}

static void look_for_print(const pt_reader *reader, trial *found)
{
    pt_heading heading;
    pt_page page;
    pt_text text = reader->movetext;
    pt_heading_read(reader->head, &heading);
    pt_page_find(text, &page);
    found->has_print |= heading.has_labels || heading.pieces.size ||
                        page.closing.kind > PT_CLOSING_SCORE || pt_text_find(text, PT_TEXT("‡"));
    pt_text last = page.plies ? page.entries[page.plies - 1].text : (pt_text){text.data, 0};
    found->has_leftover |= !page.closing.kind && last.data + last.size < text.data + text.size;
    pt_page_free(&page);
}

static trial try_format(const pt_format *format, pt_text head)
{
    trial found = {0};
    pt_reader reader = {.options = &(const pt_read_options){0}};
    pt_batch batch = {.format = format, .marker = pt_mark_portably, .newline = '\n'};
    pt_buffer_add_text(&batch.bytes, head);
    size_t count = !batch.bytes.failed && pt_batch_split(&batch) ? batch.record_count : 0;
    /* The last game may be cut. */
    count -= head.size >= PT_HEAD_SIZE && batch.games > 1 && count;
    for (size_t i = 0; i < count && found.games < MOST_GAMES; i++) {
        const pt_game *game = &reader.game;
        if (batch.records[i].is_stray)
            continue;
        pt_reader_open(&reader, &batch, i, 1);
        pt_reader_need(&reader, PT_NEEDS_MOVES);
        found.games++;
        found.plies += game->plies;
        found.is_broken |= game->broken;
        if (format == &pt_format_printed)
            look_for_print(&reader, &found);
        for (size_t k = 0; k < game->diagnostic_count; k++)
            found.is_ambiguous |= game->diagnostics[k].code == PT_AMBIGUOUS_MOVE;
    }
    pt_reader_free(&reader);
    pt_batch_free(&batch);
    return found;
}

bool pt_printed_recognise(pt_text head)
{
    if (has_tags(head))
        return false;
    trial printed = try_format(&pt_format_printed, head);
    if (!printed.games)
        return false;
    trial pgn = try_format(&pt_format_pgn, head);
    if (!pgn.games)
        return true;
    /* Print passes over text as a heading; where PGN sees a broken game in it, that is reported. */
    if (!printed.has_print && pgn.games > printed.games && printed.plies <= pgn.plies)
        return false;
    /* Where PGN does as well, it has the say, and so it has on a move that print might settle. */
    bool reads_all = !printed.is_broken && !printed.has_leftover && printed.plies == pgn.plies;
    bool reads_more = printed.plies > pgn.plies || (reads_all && pgn.is_broken);
    if (!printed.has_print)
        return reads_more && !pgn.is_ambiguous && !has_pgn_signs(head);
    return reads_more || pgn.is_broken ||
           (!has_pgn_signs(head) && (printed.plies == pgn.plies || printed.is_broken));
}
