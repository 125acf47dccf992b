#include "format/printed/comments.h"

#include <stdlib.h>

#include "base/utf8.h"
#include "format/pgn/syntax.h"

enum {
    MOST_FOOTNOTES = 100
};

typedef struct footnote {
    pt_text label, body, whole;
    bool is_used;
} footnote;

typedef struct comment_builder {
    pt_reader *reader;
    footnote footnotes[MOST_FOOTNOTES];
    size_t footnote_count;
    pt_text black;
    /* Text that became tags or the result, and is left out. */
    pt_text taken[3 + PT_MAX_PLAYER_SPANS];
} comment_builder;

static void add_words(pt_buffer *out, pt_text text)
{
    for (bool spaced = true; spaced |= pt_take_gap(&text) != PT_GAP_NONE, text.size;
         spaced = false) {
        if (spaced && out->size)
            pt_buffer_add_char(out, ' ');
        pt_utf8_add(out, pt_utf8_take(&text));
    }
}

pt_text pt_keep_single_spaced(pt_reader *reader, pt_text text)
{
    reader->scratch.size = 0;
    add_words(&reader->scratch, text);
    return pt_game_copy_text(&reader->game, pt_buffer_text(&reader->scratch));
}

/* Whether LINE is part of a diagram, a horizontal line, or only the punctuation after a move. */
static bool is_ornament(pt_text line)
{
    size_t bars = 0;
    size_t words = 0;
    size_t files = 0;
    for (pt_text rest = line; rest.size;) {
        pt_text word = pt_take_letters(&rest);
        files += word.size == 1 && pt_lower(word.data[0]) == (char)('a' + files);
        uint32_t sign = word.size ? 0 : pt_utf8_take(&rest);
        words += word.size || (sign < 0x80 ? pt_is_digit((char)sign) : sign >= 0x2600);
        bars += sign == '|';
    }
    return !words || bars > 8 || (files == 8 && words == 8);
}

/* Consumes "[Illustration]" or a page number such as "{12}", which transcribers of books insert. */
static bool take_insert(pt_text *text)
{
    pt_text rest = *text;
    size_t digits = pt_text_take(&rest, "{") ? pt_take_digits(&rest).size : 0;
    if (digits ? !pt_text_take(&rest, "}") : !pt_text_take(&rest, "[Illustration]"))
        return false;
    *text = rest;
    return true;
}

static void add_prose(pt_buffer *out, pt_text text)
{
    while (text.size) {
        pt_text line = pt_take_line(&text);
        if (is_ornament(line))
            continue;
        for (pt_text rest = line; line.size;) {
            const char *end = rest.data;
            /* A comment cannot hold braces. */
            if (!rest.size || take_insert(&rest) || pt_text_take(&rest, "{") ||
                pt_text_take(&rest, "}")) {
                add_words(out, pt_text_between(line.data, end));
                line = rest;
            } else {
                rest = pt_text_after(rest, 1);
            }
        }
    }
}

static bool take_footnote(pt_text *text, footnote *found)
{
    pt_text rest = *text;
    bool is_bracketed = pt_text_take(&rest, "[Footnote ");
    found->label = is_bracketed ? pt_text_word(&rest) : pt_take_footnote_mark(&rest);
    found->label.size -= is_bracketed && pt_text_ends(found->label, ":");
    if (!found->label.size)
        return false;
    const char *body = rest.data;
    const char *end = NULL;
    for (bool ends = false; !ends;) {
        pt_text line = pt_trim_gaps(pt_take_line(&rest));
        pt_text next = rest;
        bool is_blank = pt_take_gap(&next) >= PT_GAP_LINE;
        bool is_closed = is_bracketed && pt_text_ends(line, "]");
        end = line.data + line.size - is_closed;
        ends = !next.size || is_closed || pt_text_starts(next, "[Footnote ") ||
               (!is_bracketed && (is_blank || pt_take_footnote_mark(&next).size));
    }
    found->body = pt_text_between(body, end);
    found->whole = pt_text_between(text->data, rest.data);
    found->is_used = false;
    *text = rest;
    return true;
}

/* Collects the footnotes in GAP. A footnote starts a line, and the first line does not count. */
static void find_footnotes(comment_builder *a, pt_text gap)
{
    pt_take_line(&gap);
    while (pt_take_gap(&gap), gap.size && a->footnote_count < MOST_FOOTNOTES) {
        if (take_footnote(&gap, &a->footnotes[a->footnote_count]))
            a->footnote_count++;
        else
            pt_take_line(&gap);
    }
}

static void add_comment(comment_builder *a)
{
    pt_text text = pt_buffer_text(&a->reader->scratch);
    bool is_wrapped = text.size > 2 && ((text.data[0] == '(' && pt_text_ends(text, ")")) ||
                                        (text.data[0] == '[' && pt_text_ends(text, "]")));
    if (is_wrapped && !memchr(text.data + 1, text.data[0], text.size - 1))
        text = (pt_text){text.data + 1, text.size - 2};
    pt_game_add_comment(&a->reader->game, pt_game_copy_text(&a->reader->game, text));
    a->reader->scratch.size = 0;
}

/* If *GAP starts with the mark of a footnote, consumes the mark and adds the footnote as a
 * comment. */
static void take_reference(comment_builder *a, pt_text *gap)
{
    pt_text rest = *gap;
    pt_text label =
        pt_take_separators(&rest) <= PT_GAP_WIDE ? pt_take_footnote_mark(&rest) : PT_TEXT("");
    for (footnote *note = a->footnotes; label.size && note < a->footnotes + a->footnote_count;
         note++) {
        if (!note->is_used && note->whole.data >= rest.data && pt_text_equal(note->label, label)) {
            note->is_used = true;
            add_prose(&a->reader->scratch, note->body);
            add_comment(a);
            *gap = rest;
            return;
        }
    }
}

static void prefer_earlier(pt_text gap, pt_text span, pt_text *first)
{
    if (span.size && span.data < first->data && span.data + span.size > gap.data)
        *first = span;
}

static void add_gap(comment_builder *a, pt_text gap)
{
    const char *end = gap.data + gap.size;
    take_reference(a, &gap);
    while (pt_take_separators(&gap), gap.size) {
        pt_text skipped = {end, 0};
        for (size_t i = 0; i < PT_COUNT(a->taken); i++)
            prefer_earlier(gap, a->taken[i], &skipped);
        for (size_t i = 0; i < a->footnote_count; i++)
            if (a->footnotes[i].is_used)
                prefer_earlier(gap, a->footnotes[i].whole, &skipped);
        pt_text prose = pt_text_between(gap.data, PT_MAX(gap.data, skipped.data));
        pt_text line = pt_trim_gaps(prose);
        bool is_one_line = pt_line_end(line.data, line.data + line.size) == line.data + line.size;
        bool heads_column = is_one_line && gap.data >= a->reader->movetext.data &&
                            pt_is_column_header(line, a->black);
        if (!heads_column)
            add_prose(&a->reader->scratch, prose);
        gap = pt_text_between(PT_MIN(skipped.data + skipped.size, end), end);
    }
    add_comment(a);
}

static void add_move(pt_game *game, pt_move move, pt_text nags)
{
    pt_game_add_move(game, move);
    for (unsigned nag = 0; nags.size;) {
        if (pt_take_nag(&nags, &nag))
            pt_game_add_annotation(game, PT_ANNOTATION_NAG, nag);
        else
            nags = pt_text_after(nags, 1);
    }
}

void pt_add_moves_with_comments(pt_reader *reader, const pt_heading *heading,
                                const pt_main_line *main_line, const pt_move *moves, size_t plies)
{
    pt_game *game = &reader->game;
    pt_placed_move *order = pt_main_line_in_text_order(main_line, plies, game->text);
    if (!order) {
        game->failed = true;
        return;
    }
    comment_builder a = {reader, .black = pt_game_tag(game, "Black"),
                         .taken = {heading->title, heading->pieces}};
    if (main_line->ending.is_final && plies == main_line->plies)
        a.taken[2] = main_line->ending.text;
    memcpy(a.taken + 3, heading->players.spans, sizeof heading->players.spans);
    for (size_t i = 0; i < plies; i++)
        find_footnotes(
            &a, pt_text_between(order[i].text.data + order[i].text.size, order[i + 1].text.data));
    reader->scratch.size = 0;
    const char *at = game->text.data;
    for (size_t i = 0; i <= plies && !game->failed; i++) {
        add_gap(&a, pt_text_between(at, order[i].text.data));
        at = order[i].text.data + order[i].text.size;
        while (game->plies <= order[i].ply && game->plies < plies && !game->failed)
            add_move(game, moves[game->plies], main_line->entries[game->plies].nags);
    }
    free(order);
}
