#include "format/printed/main_line.h"

#include <stdlib.h>

#include "format/printed/players.h"
#include "game/game.h"

/* Returns the ply after the chain of sequences at INDEX, assuming that it starts with the next
 * move. */
static uint32_t chain_end(const pt_line_chooser *c, size_t index)
{
    const pt_sequence *last = &c->all[c->all[index].chain_last].sequence;
    if (c->all[index].chain_last == index)
        return c->due + last->plies;
    if (last->first != PT_NO_PLY)
        return last->first + last->plies;
    const pt_sequence *before = &c->all[c->all[index].chain_last - 1].sequence;
    return before->first == PT_NO_PLY ? c->due + 1 : before->first + before->plies + 1;
}

static unsigned weight(const pt_line_chooser *c, size_t index)
{
    const pt_line_candidate *each = &c->all[index];
    return (c->in_rows ? each->rank : each->rank > PT_CANDIDATE_IN_PROSE) * 2U +
           (each->sequence.first == c->due);
}

/* Whether a later sequence is more likely the next move than the one at INDEX. It is if the game
 * continues from its end, or else if its layout is more like that of the game's other moves. */
static bool has_rival(const pt_line_chooser *c, size_t index)
{
    uint32_t end = chain_end(c, index);
    size_t rival = 0;
    size_t from = c->all[index].chain_last + 1;
    for (size_t i = from; i < c->count && i < from + PT_CANDIDATE_LOOKAHEAD; i++) {
        const pt_sequence *seq = &c->all[i].sequence;
        if (!pt_candidate_stands_alone(c, i))
            continue;
        bool may_be_sequel = seq->first != c->due && pt_sequence_starts_at(seq, end);
        if (!rival && pt_sequence_starts_at(seq, c->due) && !may_be_sequel) {
            rival = i;
            continue;
        }
        bool continues_rival = rival && pt_sequence_starts_at(seq, chain_end(c, rival));
        if (pt_sequence_starts_at(seq, end) != continues_rival)
            return continues_rival;
        if (continues_rival)
            break;
    }
    return rival && weight(c, rival) > weight(c, index);
}

static void take(pt_line_chooser *c, size_t index, pt_main_line *line)
{
    const pt_sequence *seq = &c->all[index].sequence;
    pt_sequence_finder finder;
    pt_sequence_finder_start(&finder, pt_text_between(seq->text.data, c->end), c->cache);
    pt_numbered_move entry;
    for (uint32_t i = 0; i < seq->plies && pt_sequence_next_move(&finder, seq, &entry); i++) {
        if (line->plies == PT_MAX_PLIES) {
            c->error = PT_MAIN_LINE_TOO_LONG;
            c->error_place = entry.move;
            break;
        }
        c->failed |= !PT_RESERVE(line->entries, line->capacity, line->plies + 1);
        if (!c->failed)
            line->entries[line->plies++] = entry;
    }
    c->due += seq->plies;
    c->next = index + 1;
}

/* Whether ENDING must be the end of the game. "Mate" need not be: the moves of a note often end
 * so. */
static bool ends_no_note(const pt_result_words *ending)
{
    return ending->is_final && ending->kind != PT_SAYS_WINS;
}

/* Whether the moves at INDEX belong to the game although they are inside a sentence. They do if no
 * other moves have their numbers, and the game continues from them or ends with them. */
static bool prose_continues_game(const pt_line_chooser *c, size_t index)
{
    const pt_line_candidate *each = &c->all[index];
    if (each->sequence.first != c->due || (c->in_rows && !each->sequence.starts_line))
        return false;
    uint32_t end = chain_end(c, index);
    for (size_t i = each->chain_last + 1; i < c->count && i < index + PT_CANDIDATE_LOOKAHEAD; i++) {
        const pt_sequence *seq = &c->all[i].sequence;
        if (seq->plies && seq->first == c->due)
            return false;
        bool is_later = seq->plies && seq->first > c->due && seq->first != PT_NO_PLY;
        if (is_later && pt_candidate_stands_alone(c, i))
            return seq->first == end && !pt_find_damaged_move(c).size;
    }
    pt_result_words ending;
    return pt_result_words_parse(pt_text_after_sequence(c, &c->all[each->chain_last].sequence),
                                 &ending) &&
           ends_no_note(&ending) && !pt_find_damaged_move(c).size;
}

/* Whether the candidate at INDEX comes after words that ended the game. If those words could also
 * be a note, the game still continues with moves that are laid out like its others. */
static bool is_past_end(const pt_line_chooser *c, size_t index)
{
    const pt_sequence *last = pt_last_chosen(c);
    if (c->is_sorted || !(last->is_closed || last->has_verdict))
        return false;
    pt_candidate_rank least =
        c->in_rows || last->has_verdict ? PT_CANDIDATE_ROW : PT_CANDIDATE_LIKELY;
    return last->is_last || c->all[index].sequence.first != c->due || c->all[index].rank < least;
}

static void choose(pt_line_chooser *c, pt_main_line *line)
{
    c->due = line->first = c->all[0].sequence.first == PT_NO_PLY ? 0 : c->all[0].sequence.first;
    take(c, 0, line);
    bool is_first_mention = true;
    for (size_t i = 1; i < c->count && !c->error && !c->failed; i++) {
        const pt_sequence *seq = &c->all[i].sequence;
        if (!pt_sequence_starts_at(seq, c->due) || is_past_end(c, i))
            continue;
        bool is_sequel =
            seq->is_joined && i == c->next && (seq->first == c->due || seq->end > PT_EDGE_WORD);
        /* Stop at a row with a wrong number. Skipping it could give a legal game that was never
         * played. */
        if (!is_sequel && c->due % 2 == 0 && pt_find_misnumbered_row(c).size)
            return;
        bool is_set_like_game = is_sequel || pt_candidate_stands_alone(c, i);
        if (is_set_like_game ? !has_rival(c, i) : is_first_mention && prose_continues_game(c, i))
            take(c, i, line);
        is_first_mention = c->next > i || (is_first_mention && seq->first != c->due);
    }
}

static bool is_all_of(pt_text line, const pt_result_words *ending)
{
    return !pt_starts_lowercase(ending->text) && ending->text.size == pt_trim_gaps(line).size;
}

static void find_result_words(const pt_line_chooser *c, pt_main_line *line)
{
    if (pt_result_words_parse(pt_text_after_sequence(c, pt_last_chosen(c)), &line->ending))
        return;
    /* The result may be below a diagram, or at the bottom of another column. */
    const char *foot = pt_sequence_end(pt_last_chosen(c));
    for (size_t i = 0; c->is_sorted && i < c->next; i++) {
        foot = PT_MAX(foot, pt_sequence_end(&c->all[i].sequence));
        if (pt_result_words_parse(pt_text_after_sequence(c, &c->all[i].sequence), &line->ending))
            return;
    }
    pt_text rest = pt_text_between(foot, c->end);
    for (int lines = 0; rest.size && lines < PT_CANDIDATE_LOOKAHEAD; lines++) {
        pt_take_line(&rest);
        pt_text row = rest;
        row = pt_take_line(&row);
        /* A result after the names of other players belongs to their game. */
        if (pt_white_named_in(row).size)
            break;
        if (pt_result_words_parse(row, &line->ending) && ends_no_note(&line->ending) &&
            is_all_of(row, &line->ending))
            return;
    }
    line->ending = (pt_result_words){0};
}

void pt_main_line_find(pt_text text, pt_main_line *line)
{
    *line = (pt_main_line){0};
    pt_move_cache cache = {0};
    pt_line_chooser c = {.end = text.data + text.size, .cache = &cache};
    pt_list_candidates(&c, text);
    if (c.count && !c.failed) {
        choose(&c, line);
        find_result_words(&c, line);
        if (!c.error)
            pt_find_main_line_error(&c);
    }
    line->error = c.error;
    line->error_place = c.error_place;
    line->failed = c.failed;
    free(c.all);
}

static int by_place(const void *a, const void *b)
{
    const char *first = ((const pt_placed_move *)a)->text.data;
    const char *second = ((const pt_placed_move *)b)->text.data;
    return (first > second) - (first < second);
}

pt_placed_move *pt_main_line_in_text_order(const pt_main_line *line, size_t plies, pt_text text)
{
    pt_placed_move *order = malloc((plies + 1) * sizeof *order);
    if (!order)
        return NULL;
    for (size_t ply = 0; ply < plies; ply++)
        order[ply] = (pt_placed_move){line->entries[ply].text, ply};
    qsort(order, plies, sizeof *order, by_place);
    order[plies] = (pt_placed_move){pt_text_after(text, text.size), plies};
    return order;
}

void pt_main_line_free(pt_main_line *line)
{
    free(line->entries);
    *line = (pt_main_line){0};
}
