#include "format/printed/page.h"

#include <stdlib.h>

#include "format/pgn/syntax.h"
#include "game/game.h"

enum {
    MOST_RUNS = 4 * PT_MAX_PLIES,
    LOOKAHEAD = 200 /* runs */
};

/* How much a run looks like a part of the main line. */
typedef enum standing {
    MENTIONED,
    LIKELY,
    SET_OFF
} standing;

typedef struct candidate {
    pt_move_run run;
    standing standing;
    size_t chain_last; /* the last of the runs that go on from it with no text between */
} candidate;

typedef struct chooser {
    pt_page *page;
    const char *end;
    candidate *all;
    size_t count, capacity;
    bool in_rows;   /* the game is set as a table */
    bool is_sorted; /* and so the runs are not in the order of the text */
    size_t next;    /* the run after the last that was taken */
    uint32_t due;
} chooser;

bool pt_starts_columns_apart(const pt_move_run *first, const pt_move_run *second)
{
    return first->is_row && second->is_row && first->plies == 1 && second->plies == 1 &&
           first->first % 2 == 0 && second->first == first->first + 2;
}

static void collect(chooser *c, pt_text text)
{
    pt_move_run_finder finder;
    pt_move_run_finder_start(&finder, text);
    for (pt_move_run run; pt_move_run_find(&finder, &run);) {
        if (c->count == MOST_RUNS) {
            c->page->fault = PT_PAGE_TOO_LONG;
            c->page->fault_place = run.text;
            return;
        }
        if (!PT_RESERVE(c->all, c->capacity, c->count + 1)) {
            c->page->failed = true;
            return;
        }
        if (!c->count)
            c->in_rows = run.is_row && run.end >= PT_EDGE_LINE;
        standing found = MENTIONED;
        if (pt_move_run_is_set_off(&run) && run.is_row)
            found = SET_OFF;
        else if (pt_move_run_is_set_off(&run) ||
                 (!c->in_rows && run.start >= PT_EDGE_SENTENCE && run.end >= PT_EDGE_SENTENCE))
            found = LIKELY;
        c->all[c->count++] = (candidate){run, found, 0};
    }
}

/* Gives its ply to each move of columns that stand one below the other. */
static void number_columns_apart(chooser *c)
{
    uint32_t due[2] = {c->all[0].run.first, c->all[0].run.first + 1};
    for (candidate *each = c->all; each < c->all + c->count; each++) {
        pt_move_run *run = &each->run;
        if (run->plies != 1 || !run->is_row || run->end < PT_EDGE_LINE)
            continue;
        bool is_blacks = run->first != due[PT_WHITE];
        if (is_blacks && (due[PT_BLACK] > due[PT_WHITE] ||
                          (run->first != PT_NO_PLY && run->first / 2 != due[PT_BLACK] / 2)))
            continue;
        each->standing = SET_OFF;
        run->first = due[is_blacks];
        due[is_blacks] += 2;
    }
}

static int by_ply(const void *a, const void *b)
{
    const pt_move_run *first = &((const candidate *)a)->run;
    const pt_move_run *second = &((const candidate *)b)->run;
    if (first->first != second->first)
        return first->first < second->first ? -1 : 1;
    return (first->text.data > second->text.data) - (first->text.data < second->text.data);
}

static void put_in_order(chooser *c)
{
    if (c->count > 1 && pt_starts_columns_apart(&c->all[0].run, &c->all[1].run)) {
        number_columns_apart(c);
        c->is_sorted = true;
    }
    for (size_t i = 0; i < c->count; i++)
        c->is_sorted |= c->all[i].run.is_beside && c->all[i].standing == SET_OFF;
    if (c->is_sorted) {
        size_t kept = 1;
        for (size_t i = 1; i < c->count; i++) {
            c->all[i].run.is_joined = false;
            if (c->all[i].run.is_row && c->all[i].run.start >= PT_EDGE_LINE)
                c->all[kept++] = c->all[i];
        }
        c->count = kept;
        qsort(c->all + 1, c->count - 1, sizeof(candidate), by_ply);
    }
    for (size_t i = c->count; i-- > 0;) {
        const pt_move_run *run = &c->all[i].run;
        const pt_move_run *next = i + 1 < c->count ? &c->all[i + 1].run : NULL;
        bool goes_on =
            next && next->is_joined && next->plies &&
            (next->first == run->first + run->plies || next->first == PT_NO_PLY ||
             run->first == PT_NO_PLY || (run->plies == 1 && next->first == run->first + 2));
        c->all[i].chain_last = goes_on ? c->all[i + 1].chain_last : i;
    }
}

/* A lone move may be Black's with no number, or with none of the dots that should say so. */
static bool offers(const pt_move_run *run, uint32_t ply)
{
    return run->plies &&
           (run->first == ply ||
            (ply % 2 && run->plies == 1 && (run->first == PT_NO_PLY || run->first + 1 == ply)));
}

/* Whether the run at INDEX is more than the sequel of a note's moves. */
static bool stands_alone(const chooser *c, size_t index)
{
    return c->all[index].standing > MENTIONED &&
           (!index || c->all[index - 1].chain_last != c->all[index].chain_last);
}

/* The ply after the chain that starts at INDEX with the move that is due. */
static uint32_t chain_end(const chooser *c, size_t index)
{
    const pt_move_run *last = &c->all[c->all[index].chain_last].run;
    if (c->all[index].chain_last == index)
        return c->due + last->plies;
    if (last->first != PT_NO_PLY)
        return last->first + last->plies;
    const pt_move_run *before = &c->all[c->all[index].chain_last - 1].run;
    return before->first == PT_NO_PLY ? c->due + 1 : before->first + before->plies + 1;
}

static unsigned weight(const chooser *c, size_t index)
{
    const candidate *each = &c->all[index];
    return (c->in_rows ? each->standing : each->standing > MENTIONED) * 2U +
           (each->run.first == c->due);
}

/* Whether a later run has the better claim to the ply that is due than the one at INDEX: the game
 * goes on from its end, or else it is set more like the game's other moves. */
static bool has_rival(const chooser *c, size_t index)
{
    uint32_t end = chain_end(c, index);
    size_t rival = 0;
    size_t from = c->all[index].chain_last + 1;
    for (size_t i = from; i < c->count && i < from + LOOKAHEAD; i++) {
        const pt_move_run *run = &c->all[i].run;
        if (!stands_alone(c, i))
            continue;
        if (!rival && offers(run, c->due) && (run->first == c->due || !offers(run, end))) {
            rival = i;
            continue;
        }
        bool continues_rival = rival && offers(run, chain_end(c, rival));
        if (offers(run, end) != continues_rival)
            return continues_rival;
        if (continues_rival)
            break;
    }
    return rival && weight(c, rival) > weight(c, index);
}

static void take(chooser *c, size_t index)
{
    pt_page *page = c->page;
    const pt_move_run *run = &c->all[index].run;
    pt_move_run_finder finder;
    pt_move_run_finder_start(&finder, pt_text_between(run->text.data, c->end));
    pt_entry entry;
    for (uint32_t i = 0; i < run->plies && pt_move_run_next_entry(&finder, run, &entry); i++) {
        if (page->plies == PT_MAX_PLIES) {
            page->fault = PT_PAGE_TOO_LONG;
            page->fault_place = entry.move;
            break;
        }
        page->failed |= !PT_RESERVE(page->entries, page->capacity, page->plies + 1);
        if (!page->failed)
            page->entries[page->plies++] = entry;
    }
    c->due += run->plies;
    c->next = index + 1;
}

static pt_text text_after(const chooser *c, const pt_move_run *run)
{
    return pt_text_between(pt_move_run_end(run), c->end);
}

/* What stands where the next move is due and is none; empty if there is no such thing. */
static pt_text find_spoilt(const chooser *c)
{
    enum {
        WIDEST_ROW = 60
    };
    pt_closing closing;
    const pt_move_run *last = &c->all[c->next - 1].run;
    pt_text rest = text_after(c, last);
    pt_gap gap = last->plies ? pt_take_separators(&rest) : PT_GAP_NONE;
    pt_text cell = rest;
    cell = pt_trim_gaps(pt_take_line(&cell));
    pt_text word = cell;
    bool fills_column =
        c->in_rows && c->due % 2 && gap == PT_GAP_WIDE && pt_text_word(&word).size == cell.size;
    bool wraps = gap == PT_GAP_LINE && !c->in_rows;
    if ((gap < PT_GAP_LINE || wraps) && (pt_looks_spoilt(rest) || fills_column || !last->plies))
        return cell;
    for (size_t i = c->next; i < c->count && i < c->next + LOOKAHEAD; i++) {
        const pt_move_run *run = &c->all[i].run;
        if (run->plies || run->first / 2 != c->due / 2 ||
            pt_closing_read(text_after(c, run), &closing))
            continue;
        rest = text_after(c, run);
        cell = pt_trim_gaps(pt_take_line(&rest));
        if ((run->is_joined && i == c->next) ||
            (run->start >= PT_EDGE_SENTENCE && pt_looks_spoilt(cell)) ||
            (run->start >= PT_EDGE_LINE && run->first == c->due && cell.size < WIDEST_ROW))
            return cell.size ? cell : run->text;
    }
    return PT_TEXT("");
}

/* Whether the moves that a sentence mentions at INDEX are the game's: no others fill their place,
 * and the game goes on from them or ends with them. */
static bool bridges(const chooser *c, size_t index)
{
    const candidate *each = &c->all[index];
    if (each->run.first != c->due || (c->in_rows && !each->run.starts_line))
        return false;
    uint32_t end = chain_end(c, index);
    for (size_t i = each->chain_last + 1; i < c->count && i < index + LOOKAHEAD; i++) {
        const pt_move_run *run = &c->all[i].run;
        if (run->plies && run->first == c->due)
            return false;
        if (stands_alone(c, i) && run->plies && run->first > c->due && run->first != PT_NO_PLY)
            return run->first == end && !find_spoilt(c).size;
    }
    pt_closing closing;
    return pt_closing_read(text_after(c, &c->all[each->chain_last].run), &closing) &&
           closing.is_final && closing.kind != PT_CLOSING_WINS && !find_spoilt(c).size;
}

/* Whether the run at INDEX is no part of the game for what was said after the last move. Words that
 * a note could say as well are overruled by moves that are set like the game's. */
static bool is_past_end(const chooser *c, size_t index)
{
    const pt_move_run *last = &c->all[c->next - 1].run;
    if (c->is_sorted || !(last->is_closed || last->has_verdict))
        return false;
    standing least = c->in_rows || last->has_verdict ? SET_OFF : LIKELY;
    return last->is_last || c->all[index].run.first != c->due || c->all[index].standing < least;
}

static void choose(chooser *c)
{
    c->due = c->page->first = c->all[0].run.first == PT_NO_PLY ? 0 : c->all[0].run.first;
    take(c, 0);
    bool is_first_mention = true;
    for (size_t i = 1; i < c->count && !c->page->fault && !c->page->failed; i++) {
        const pt_move_run *run = &c->all[i].run;
        if (!offers(run, c->due) || is_past_end(c, i))
            continue;
        bool is_sequel =
            run->is_joined && i == c->next && (run->first == c->due || run->end > PT_EDGE_WORD);
        if (is_sequel || stands_alone(c, i) ? !has_rival(c, i) : is_first_mention && bridges(c, i))
            take(c, i);
        is_first_mention = c->next > i || (is_first_mention && run->first != c->due);
    }
}

static void find_closing(const chooser *c)
{
    pt_page *page = c->page;
    if (pt_closing_read(text_after(c, &c->all[c->next - 1].run), &page->closing))
        return;
    /* It may stand below a diagram, or at the foot of another column. */
    const char *foot = pt_move_run_end(&c->all[c->next - 1].run);
    for (size_t i = 0; c->is_sorted && i < c->next; i++) {
        foot = PT_MAX(foot, pt_move_run_end(&c->all[i].run));
        if (pt_closing_read(text_after(c, &c->all[i].run), &page->closing))
            return;
    }
    pt_text rest = pt_text_between(foot, c->end);
    for (int lines = 0; rest.size && lines < LOOKAHEAD; lines++) {
        pt_take_line(&rest);
        pt_text line = rest;
        line = pt_take_line(&line);
        if (pt_closing_read(line, &page->closing) && page->closing.is_final &&
            page->closing.kind != PT_CLOSING_WINS && !pt_starts_small_letter(page->closing.text) &&
            page->closing.text.size == pt_trim_gaps(line).size)
            return;
    }
    page->closing = (pt_closing){0};
}

/* Whether the run at INDEX is the table's next row, but with a wrong number or with none. */
static bool is_misnumbered_row(const chooser *c, size_t index)
{
    const candidate *each = &c->all[index];
    if (!c->in_rows || index != c->next || !each->run.is_joined || !each->run.is_row)
        return false;
    pt_text rest = text_after(c, &each->run);
    pt_entry reply;
    return each->standing == SET_OFF ||
           (pt_take_gap(&rest) == PT_GAP_WIDE && pt_take_entry(&rest, PT_PHRASE_ANY, &reply));
}

/* The line has ended. If the record has not, that is a fault. */
static void find_fault(const chooser *c)
{
    enum {
        NEAR = 40
    };
    pt_page *page = c->page;
    const pt_move_run *last = &c->all[c->next - 1].run;
    if (last->is_closed && !c->is_sorted)
        return;
    pt_closing closing;
    if (!pt_closing_read(text_after(c, last), &closing))
        page->fault_place = find_spoilt(c);
    page->fault = page->fault_place.size ? PT_PAGE_UNREADABLE : PT_PAGE_SOUND;
    for (size_t i = c->next; i < c->count && !page->fault; i++) {
        const pt_move_run *run = &c->all[i].run;
        pt_text between =
            pt_text_between(PT_MIN(pt_move_run_end(last), run->text.data), run->text.data);
        bool is_near = between.size < NEAR && !pt_has_blank_line(between.data, run->text.data);
        bool is_game = stands_alone(c, i) || (!c->in_rows && run->end >= PT_EDGE_LINE) || is_near;
        bool is_later = run->first == PT_NO_PLY ? c->is_sorted : run->first > c->due;
        if (!run->plies || !((is_game && is_later) || is_misnumbered_row(c, i)))
            continue;
        pt_take_separators(&between);
        bool has_word = is_near && between.size;
        page->fault = has_word ? PT_PAGE_UNREADABLE : PT_PAGE_SKIPS;
        page->fault_place = has_word ? pt_trim_gaps(between) : run->text;
    }
}

void pt_page_find(pt_text text, pt_page *page)
{
    *page = (pt_page){0};
    chooser c = {.page = page, .end = text.data + text.size};
    collect(&c, text);
    if (c.count && !page->failed) {
        put_in_order(&c);
        choose(&c);
        find_closing(&c);
        if (!page->fault)
            find_fault(&c);
    }
    free(c.all);
}

void pt_page_free(pt_page *page)
{
    free(page->entries);
    *page = (pt_page){0};
}
