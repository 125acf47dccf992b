#include "repair/search_line.h"

#include <limits.h>

#include "repair/overruled.h"

enum {
    MOST_TRIALS = 6, /* the most languages that are tried */
    WIDE_MARGIN = 150,
    NARROW_MARGIN = 20,

    MAIN_SHARE = 100,
    TRIAL_SHARE = 5,
    VARIATION_SHARE = 5
};

/* Completes OPTIONS from LINE, and runs the search. Returns false if memory ran out. */
static bool search_line(pt_damaged_line *line, pt_beam_search *search, pt_beam_options *options)
{
    options->glyphs = &line->glyphs;
    options->style = &line->style;
    options->start = &line->start;
    if (line->glyphs.failed || line->glyphs.count > PT_MAX_GLYPHS) {
        pt_best_path_free(&line->path);
        return !line->glyphs.failed;
    }
    pt_beam_result found = pt_beam_search_run(search, options);
    if (!pt_best_path_extract(&line->path, found, &line->glyphs))
        return false;
    pt_doubt_overruled_moves(&line->path, options, found.costs);
    return true;
}

/* Returns the language in which a quick search costs least. English wins unless another is clearly
 * better. Returns NULL if memory ran out. */
static const pt_language *find_language(pt_damaged_line *line, pt_beam_search *search,
                                        bool is_fragment)
{
    const pt_language *likely[MOST_TRIALS];
    size_t count = pt_likely_languages(&line->glyphs, line->text, likely, MOST_TRIALS);
    const pt_language *best = likely[0];
    int least = INT_MAX;
    bool is_scan = true;
    for (size_t i = 0; i < count && count > 1; i++)
        is_scan &= pt_text_style_detect(&line->glyphs, line->text, likely[i]).is_scan;
    for (size_t i = 0; i < count && count > 1; i++) {
        pt_beam_options options = {
            .is_fragment = is_fragment, .margin = WIDE_MARGIN, .share = TRIAL_SHARE};
        line->style = pt_text_style_detect(&line->glyphs, line->text, likely[i]);
        line->style.is_scan = is_scan; /* so that the costs can be compared */
        if (!search_line(line, search, &options))
            return NULL;
        int cost = line->path.cost - (likely[i] == &pt_english ? PT_COST_DOUBT : 0);
        if (cost < least) {
            least = cost;
            best = likely[i];
        }
    }
    return best;
}

/* Whether the path has too many non-English piece letters for them to be typing errors. As in the
 * ordinary reader, one is enough if no English move could be written that way. */
static bool shows_language(const pt_damaged_line *line)
{
    const pt_language *language = line->style.language;
    size_t evidence = 0;
    for (size_t i = 0; i < line->path.count; i++) {
        const pt_path_step *step = &line->path.steps[i];
        for (size_t k = step->first; step->kind == PT_ARC_MOVE && k < step->end; k++) {
            pt_text letter = line->glyphs.items[k].text;
            pt_role role = pt_take_role(language, &(pt_text){letter.data, letter.size});
            pt_role english = pt_take_role(&pt_english, &(pt_text){letter.data, letter.size});
            if (role <= PT_PAWN || role == english)
                continue;
            bool is_sure = !english && (line->style.form == PT_FORM_LONG || letter.data[0] & 0x80);
            evidence += is_sure ? PT_MIN_FOREIGN_LETTERS : 1;
            break;
        }
    }
    return evidence >= PT_MIN_FOREIGN_LETTERS;
}

static bool search_main_in(pt_damaged_line *line, pt_beam_search *search,
                           const pt_language *language, bool is_fragment)
{
    line->style = pt_text_style_detect(&line->glyphs, line->text, language);
    pt_beam_options options = {
        .is_fragment = is_fragment, .margin = WIDE_MARGIN, .share = MAIN_SHARE};
    return search_line(line, search, &options);
}

/* Searches the line again as English, so that the foreign letter is marked as an error. The move
 * that it means in the other language becomes a rival. */
static bool search_as_english(pt_damaged_line *line, pt_beam_search *search, bool is_fragment)
{
    pt_best_path foreign = line->path;
    line->path = (pt_best_path){0};
    bool has_memory = search_main_in(line, search, &pt_english, is_fragment);
    if (has_memory)
        pt_best_path_add_rival(&line->path, &foreign, &line->start);
    pt_best_path_free(&foreign);
    return has_memory;
}

bool pt_search_main_line(pt_damaged_line *line, pt_beam_search *search, const pt_language *language,
                         bool is_fragment)
{
    if (language)
        return search_main_in(line, search, language, is_fragment);
    language = find_language(line, search, is_fragment);
    if (!language || !search_main_in(line, search, language, is_fragment))
        return false;
    return language == &pt_english || shows_language(line) ||
           search_as_english(line, search, is_fragment);
}

bool pt_search_variation(pt_damaged_line *line, pt_beam_search *search, const pt_text_style *style,
                         unsigned *attempts)
{
    line->style = pt_text_style_detect(&line->glyphs, line->text, style->language);
    line->style.is_scan = style->is_scan;
    line->style.has_letters = style->has_letters;
    pt_beam_options options = {.is_fragment = true, .margin = NARROW_MARGIN, .share = TRIAL_SHARE};
    if (!search_line(line, search, &options))
        return false;
    if (pt_best_path_is_exact(&line->path)) {
        for (size_t i = 0; i < line->path.count; i++) {
            line->path.steps[i].is_doubtful = false;
            line->path.steps[i].rival_count = 0;
        }
        return true;
    }
    line->path.is_whole = false;
    if (!*attempts)
        return true;
    --*attempts;
    options =
        (pt_beam_options){.is_fragment = true, .margin = WIDE_MARGIN, .share = VARIATION_SHARE};
    return search_line(line, search, &options);
}

void pt_damaged_line_free(pt_damaged_line *line)
{
    pt_glyphs_free(&line->glyphs);
    pt_best_path_free(&line->path);
}
