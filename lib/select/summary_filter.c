#include "select/summary_filter.h"

#include <stdlib.h>

#include "select/operators.h"
#include "select/selection_plan.h"

enum {
    CACHED_VERDICTS = 1 << 13, /* for each key */
    MAX_KEY_RATING = 99999     /* no tag gives more, but SQL can store more */
};

/* The keys of ratings are 0 unless both ratings are known. */
typedef enum summary_key {
    KEY_LOWER_RATING,
    KEY_HIGHER_RATING,
    KEY_RATING_SUM,
    KEY_DATE,
    KEY_RESULT,
    KEY_SPEED,
    SUMMARY_KEYS /* also stands for anything that a summary does not have */
} summary_key;

static const struct {
    unsigned criteria;
    const char *fields[3];
} key_conditions[SUMMARY_KEYS] = {
    [KEY_LOWER_RATING] = {PT_CRITERION_BIT(PT_BY_MIN_ELO), {"min_elo"}},
    [KEY_HIGHER_RATING] = {PT_CRITERION_BIT(PT_BY_MAX_ELO), {"max_elo"}},
    [KEY_RATING_SUM] = {0, {"elo"}},
    [KEY_DATE] = {PT_CRITERION_BIT(PT_BY_SINCE) | PT_CRITERION_BIT(PT_BY_UNTIL),
                  {"date", "year", "month"}},
    [KEY_RESULT] = {PT_CRITERION_BIT(PT_BY_RESULT), {"result"}},
    [KEY_SPEED] = {0, {"speed"}},
};

struct pt_summary_filter {
    const pt_selection *selection;
    bool has_the_rest;
    unsigned used_keys; /* a bit for each */
    pt_evaluator evaluator;

    /* For each used key, a direct-mapped cache. An entry is 4 * (1 + value) + verdict, or 0. */
    uint32_t *verdicts[SUMMARY_KEYS];
    summary_key term_keys[]; /* for each conjunct of PT_STAGE_TAGS */
};

static summary_key key_of_field(const pt_field *field)
{
    for (summary_key key = 0; key < SUMMARY_KEYS; key++)
        for (size_t i = 0; i < PT_COUNT(key_conditions[key].fields); i++)
            if (key_conditions[key].fields[i] &&
                strcmp(field->name, key_conditions[key].fields[i]) == 0)
                return key;
    return SUMMARY_KEYS;
}

/* Returns a bit for each key that NODE itself reads. A function may read any part of the game, but
 * an operator reads only its operands. */
static unsigned own_keys(const pt_node *node)
{
    if (node->kind == PT_NODE_FIELD)
        return 1U << key_of_field(node->field);
    if (node->kind == PT_NODE_CALL &&
        pt_operator_named(pt_text_of(node->function->name), node->arity == 1))
        return 0;
    return node->kind == PT_NODE_CALL || node->kind == PT_NODE_TAG ? 1U << SUMMARY_KEYS : 0;
}

/* Children come before their parent, so one pass finds the keys of every node. */
static summary_key key_of_term(const pt_conjunct *term)
{
    const pt_node *nodes = term->expression[0]->nodes;
    size_t last = (size_t)(term->node[0] - nodes);
    unsigned *keys = calloc(last + 1, sizeof *keys);
    for (size_t i = 0; keys && i <= last; i++) {
        keys[i] = own_keys(&nodes[i]);
        if (nodes[i].kind == PT_NODE_CALL || nodes[i].kind == PT_NODE_AND ||
            nodes[i].kind == PT_NODE_OR)
            for (uint32_t j = nodes[i].first_child; j != PT_NO_NODE; j = nodes[j].next_sibling)
                keys[i] |= keys[j];
    }
    summary_key key = keys && pt_popcount(keys[last]) == 1 ? pt_lsb(keys[last]) : SUMMARY_KEYS;
    free(keys);
    return key;
}

/* Whether all conditions are on tags, apart from the board at any ply of the main line. */
static bool is_by_tags_and_board(const pt_selection *selection)
{
    const pt_selection_options *options = &selection->options;
    for (pt_stage stage = PT_STAGE_TAGS + 1; stage < PT_STAGES; stage++)
        if (selection->stages[stage].count)
            return false;
    return !selection->positions.sides && !selection->line_count && !options->variations &&
           options->min_plies == 1 && options->first_ply == 0 && options->last_ply >= PT_MAX_PLIES;
}

static void find_keys(pt_summary_filter *filter)
{
    const pt_selection *selection = filter->selection;
    const pt_conjuncts *terms = &selection->stages[PT_STAGE_TAGS];
    unsigned other_criteria = selection->tags.criteria & ~PT_NAME_CRITERIA;
    for (summary_key key = 0; key < SUMMARY_KEYS; key++) {
        if (other_criteria & key_conditions[key].criteria)
            filter->used_keys |= 1U << key;
        other_criteria &= ~key_conditions[key].criteria;
    }
    filter->has_the_rest = !other_criteria && is_by_tags_and_board(selection);
    for (size_t i = 0; i < terms->count; i++) {
        summary_key key = selection->swaps_terms ? SUMMARY_KEYS : key_of_term(&terms->items[i]);
        filter->term_keys[i] = key;
        if (key == SUMMARY_KEYS)
            filter->has_the_rest = false;
        else
            filter->used_keys |= 1U << key;
    }
}

pt_summary_filter *pt_summary_filter_new(const pt_selection *selection)
{
    pt_summary_filter *filter =
        calloc(1, sizeof *filter + selection->stages[PT_STAGE_TAGS].count * sizeof(summary_key));
    if (!filter)
        return NULL;
    filter->selection = selection;
    find_keys(filter);
    for (summary_key key = 0; key < SUMMARY_KEYS; key++) {
        if ((filter->used_keys >> key & 1) &&
            !(filter->verdicts[key] = calloc(CACHED_VERDICTS, sizeof(uint32_t)))) {
            pt_summary_filter_free(filter);
            return NULL;
        }
    }
    return filter;
}

void pt_summary_filter_free(pt_summary_filter *filter)
{
    if (!filter)
        return;
    for (summary_key key = 0; key < SUMMARY_KEYS; key++)
        free(filter->verdicts[key]);
    pt_evaluator_free(&filter->evaluator);
    free(filter);
}

bool pt_summary_filter_is_empty(const pt_summary_filter *filter)
{
    return !filter->used_keys;
}

bool pt_summary_filter_has_the_rest(const pt_summary_filter *filter)
{
    return filter->has_the_rest;
}

/* Runs the conditions that depend on KEY. */
static pt_verdict judge_example(pt_summary_filter *filter, summary_key key, const pt_game *example)
{
    const pt_conjuncts *terms = &filter->selection->stages[PT_STAGE_TAGS];
    pt_evaluator *eval = &filter->evaluator;
    pt_evaluator_start(eval, example, NULL);
    pt_tag_filter options = filter->selection->tags;
    options.criteria &= key_conditions[key].criteria;
    bool holds = pt_tag_filter_passes(&options, example, &(unsigned){PT_BOTH_SIDES}, &eval->text,
                                      &(unsigned){0});
    for (size_t i = 0; holds && i < terms->count; i++) {
        if (filter->term_keys[i] != key)
            continue;
        pt_eval_reset_temporaries(eval);
        pt_cell value =
            pt_expression_run(terms->items[i].expression[0], terms->items[i].node[0], eval);
        holds = pt_cell_is_true(&value);
    }
    if (pt_evaluator_status(eval, NULL) != PT_OK)
        return PT_UNDECIDED; /* the real game then reports the error */
    return holds ? PT_ACCEPTED : PT_REJECTED;
}

/* Makes a game that has SUMMARY, and judges it. The date is in UTCDate, because a Date without a
 * year would be ignored. */
static pt_verdict judge_key(pt_summary_filter *filter, summary_key key,
                            const pt_game_summary *summary)
{
    static const char *const time_controls[PT_UNCLEAR_SPEED] = {
        "", "15 sec", "1 min", "5 min", "10 min", "60 min", "1 day"};
    const uint32_t *values = summary->values;
    uint32_t speed = values[PT_SUMMARY_SPEED];
    if ((key == KEY_RESULT && values[PT_SUMMARY_RESULT] == PT_IRREGULAR_RESULT) ||
        (key == KEY_SPEED && speed >= PT_UNCLEAR_SPEED))
        return PT_UNDECIDED;
    pt_date date = pt_date_unpack(values[PT_SUMMARY_DATE]);
    uint64_t one_and_date = ((10000 + (uint64_t)date.year) * 100 + date.month) * 100 + date.day;
    char white[24], black[24], day[24];
    pt_tag tags[] = {
        {PT_TEXT("WhiteElo"),
         pt_text_between(white, pt_write_unsigned(white, values[PT_SUMMARY_WHITE_ELO]))},
        {PT_TEXT("BlackElo"),
         pt_text_between(black, pt_write_unsigned(black, values[PT_SUMMARY_BLACK_ELO]))},
        {PT_TEXT("UTCDate"), pt_text_between(day + 1, pt_write_unsigned(day, one_and_date))},
        {PT_TEXT("TimeControl"), pt_text_of(time_controls[speed < PT_UNCLEAR_SPEED ? speed : 0])},
    };
    const pt_game example = {
        .tags = tags, .tag_count = PT_COUNT(tags), .result = pt_summary_result(summary)};
    return judge_example(filter, key, &example);
}

/* VALUE is that of KEY in SUMMARY. */
PT_HOT_INLINE pt_verdict cached_verdict(pt_summary_filter *filter, summary_key key, uint32_t value,
                                        const pt_game_summary *summary)
{
    uint32_t *entry = &filter->verdicts[key][value % CACHED_VERDICTS];
    if (PT_UNLIKELY(*entry / 4 != 1 + value))
        *entry = 4 * (1 + value) + judge_key(filter, key, summary);
    return *entry % 4;
}

pt_verdict pt_summary_filter_judge(pt_summary_filter *filter, const pt_game_summary *summary)
{
    const uint32_t *values = summary->values;
    uint32_t lower = PT_MIN(values[PT_SUMMARY_WHITE_ELO], values[PT_SUMMARY_BLACK_ELO]);
    uint32_t higher = PT_MAX(values[PT_SUMMARY_WHITE_ELO], values[PT_SUMMARY_BLACK_ELO]);
    if (values[PT_SUMMARY_RESULT] >= PT_NO_GAME)
        return PT_REJECTED;
    if (higher > MAX_KEY_RATING)
        return PT_UNDECIDED;
    const uint32_t key_values[SUMMARY_KEYS] = {
        [KEY_LOWER_RATING] = lower,
        [KEY_HIGHER_RATING] = lower ? higher : 0,
        [KEY_RATING_SUM] = lower ? lower + higher : 0,
        [KEY_DATE] = values[PT_SUMMARY_DATE],
        [KEY_RESULT] = values[PT_SUMMARY_RESULT],
        [KEY_SPEED] = values[PT_SUMMARY_SPEED],
    };
    pt_verdict verdict = PT_ACCEPTED;
    for (pt_bitboard keys = filter->used_keys; keys && verdict != PT_REJECTED;) {
        summary_key key = pt_pop_lsb(&keys);
        pt_verdict own = cached_verdict(filter, key, key_values[key], summary);
        verdict = PT_MIN(verdict, own);
    }
    return verdict;
}

/* It asks only the cache. The judging of a whole summary fills that soon enough. */
static bool is_known_rejection(const pt_summary_filter *filter, summary_key key, uint32_t value)
{
    const uint32_t *verdicts = filter->verdicts[key];
    return verdicts && verdicts[value % CACHED_VERDICTS] == 4 * (1 + value) + PT_REJECTED;
}

bool pt_summary_filter_rejects_ratings(const pt_summary_filter *filter, uint32_t white,
                                       uint32_t black)
{
    uint32_t lower = PT_MIN(white, black);
    uint32_t higher = PT_MAX(white, black);
    return higher <= MAX_KEY_RATING &&
           (is_known_rejection(filter, KEY_LOWER_RATING, lower) ||
            is_known_rejection(filter, KEY_RATING_SUM, lower ? lower + higher : 0) ||
            is_known_rejection(filter, KEY_HIGHER_RATING, lower ? higher : 0));
}

bool pt_summary_filter_rejects_date(pt_summary_filter *filter, uint32_t date)
{
    const pt_game_summary summary = {{[PT_SUMMARY_DATE] = date}};
    return filter->verdicts[KEY_DATE] &&
           cached_verdict(filter, KEY_DATE, date, &summary) == PT_REJECTED;
}
