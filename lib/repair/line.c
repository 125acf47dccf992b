#include "repair/line.h"

#include <limits.h>

#include "base/compiler.h"
#include "format/printed/solve.h"
#include "repair/legible.h"

enum {
    MOST_TRIALS = 6, /* of languages */
    WIDE_SLACK = 150,
    NARROW_SLACK = 20,

    MAIN_SHARE = 100,
    TRIAL_SHARE = 5,
    VARIATION_SHARE = 5
};

/* Fills in the rest of PLAN and carries it out. */
static bool read_line(pt_line *line, pt_search *search, pt_search_plan *plan)
{
    plan->glyphs = &line->glyphs;
    plan->habits = &line->habits;
    plan->start = &line->start;
    if (line->glyphs.failed || line->glyphs.count > PT_MAX_GLYPHS) {
        pt_reading_free(&line->reading);
        return !line->glyphs.failed;
    }
    pt_search_result found = pt_search_run(search, plan);
    if (!pt_reading_take(&line->reading, found, &line->glyphs))
        return false;
    pt_doubt_overruled_moves(line, found.costs);
    return true;
}

/* The one in which a quick search costs least; English unless another is plainly better. */
static const pt_language *find_language(pt_line *line, pt_search *search, bool is_fragment)
{
    const pt_language *likely[MOST_TRIALS];
    size_t count = pt_likely_languages(&line->glyphs, line->text, likely, MOST_TRIALS);
    const pt_language *best = likely[0];
    int least = INT_MAX;
    bool is_scan = true;
    for (size_t i = 0; i < count && count > 1; i++)
        is_scan &= pt_habits_find(&line->glyphs, line->text, likely[i]).is_scan;
    for (size_t i = 0; i < count && count > 1; i++) {
        pt_search_plan plan = {
            .is_fragment = is_fragment, .slack = WIDE_SLACK, .share = TRIAL_SHARE};
        line->habits = pt_habits_find(&line->glyphs, line->text, likely[i]);
        line->habits.is_scan = is_scan; /* so that the costs can be compared */
        if (!read_line(line, search, &plan))
            return NULL;
        int cost = line->reading.cost - (likely[i] == &pt_english ? PT_COST_DOUBT : 0);
        if (cost < least) {
            least = cost;
            best = likely[i];
        }
    }
    return best;
}

/* Whether the reading has too many moves with letters of its own language for them to be slips. As
 * in the ordinary reader, one is enough if no English move is written like it. */
static bool shows_language(const pt_line *line)
{
    const pt_language *language = line->habits.language;
    size_t evidence = 0;
    for (size_t i = 0; i < line->reading.count; i++) {
        const pt_piece *piece = &line->reading.pieces[i];
        for (size_t k = piece->first; piece->kind == PT_LINK_MOVE && k < piece->end; k++) {
            pt_text letter = line->glyphs.items[k].text;
            pt_role role = pt_take_role(language, &(pt_text){letter.data, letter.size});
            pt_role english = pt_take_role(&pt_english, &(pt_text){letter.data, letter.size});
            if (role <= PT_PAWN || role == english)
                continue;
            bool is_sure = !english && (line->habits.form == PT_FORM_LONG || letter.data[0] & 0x80);
            evidence += is_sure ? PT_LETTERS_THAT_CONVINCE : 1;
            break;
        }
    }
    return evidence >= PT_LETTERS_THAT_CONVINCE;
}

static bool read_main_in(pt_line *line, pt_search *search, const pt_language *language,
                         bool is_fragment)
{
    line->habits = pt_habits_find(&line->glyphs, line->text, language);
    pt_search_plan plan = {.is_fragment = is_fragment, .slack = WIDE_SLACK, .share = MAIN_SHARE};
    return read_line(line, search, &plan);
}

/* Reads the line again as English, so that a foreign letter is marked as a slip. What the other
 * language made of it is a rival. */
static bool read_as_slip(pt_line *line, pt_search *search, bool is_fragment)
{
    pt_reading foreign = line->reading;
    line->reading = (pt_reading){0};
    bool has_memory = read_main_in(line, search, &pt_english, is_fragment);
    if (has_memory)
        pt_reading_add_rival(&line->reading, &foreign, &line->start);
    pt_reading_free(&foreign);
    return has_memory;
}

bool pt_line_read_main(pt_line *line, pt_search *search, const pt_language *language,
                       bool is_fragment)
{
    if (language)
        return read_main_in(line, search, language, is_fragment);
    language = find_language(line, search, is_fragment);
    if (!language || !read_main_in(line, search, language, is_fragment))
        return false;
    return language == &pt_english || shows_language(line) ||
           read_as_slip(line, search, is_fragment);
}

bool pt_line_read_variation(pt_line *line, pt_search *search, const pt_habits *habits,
                            unsigned *attempts)
{
    line->habits = pt_habits_find(&line->glyphs, line->text, habits->language);
    line->habits.is_scan = habits->is_scan;
    line->habits.has_letters = habits->has_letters;
    pt_search_plan plan = {.is_fragment = true, .slack = NARROW_SLACK, .share = TRIAL_SHARE};
    if (!read_line(line, search, &plan))
        return false;
    if (pt_reading_is_exact(&line->reading)) {
        for (size_t i = 0; i < line->reading.count; i++) {
            line->reading.pieces[i].is_doubtful = false;
            line->reading.pieces[i].rival_count = 0;
        }
        return true;
    }
    line->reading.is_whole = false;
    if (!*attempts)
        return true;
    --*attempts;
    plan = (pt_search_plan){.is_fragment = true, .slack = WIDE_SLACK, .share = VARIATION_SHARE};
    return read_line(line, search, &plan);
}

void pt_line_free(pt_line *line)
{
    pt_glyphs_free(&line->glyphs);
    pt_reading_free(&line->reading);
}
