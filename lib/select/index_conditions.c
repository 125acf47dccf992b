#include "select/index_conditions.h"

#include <stdlib.h>

#include "game/date.h"
#include "select/selection_plan.h"

static const pt_id_range all_ids = {1, UINT64_MAX};

/* Returns the smallest range that holds A and B. */
static pt_id_range hull_of(pt_id_range a, pt_id_range b)
{
    return (pt_id_range){PT_MIN(a.first, b.first), PT_MAX(a.last, b.last)};
}

static pt_id_range overlap_of(pt_id_range a, pt_id_range b)
{
    return (pt_id_range){PT_MAX(a.first, b.first), PT_MIN(a.last, b.last)};
}

/* Returns the ids for which CALL may be true, if it compares the field "id" with whole numbers. */
static pt_id_range ids_compared(const pt_node *nodes, const pt_node *call)
{
    const pt_node *left = call->arity > 1 ? &nodes[call->first_child] : NULL;
    if (!left || left->kind != PT_NODE_FIELD || strcmp(left->field->name, "id") != 0)
        return all_ids;
    pt_id_range numbers = {UINT64_MAX, 0};
    for (uint32_t i = left->next_sibling; i != PT_NO_NODE; i = nodes[i].next_sibling) {
        const pt_cell *value = &nodes[i].constant;
        if (nodes[i].kind != PT_NODE_CONSTANT || value->kind != PT_CELL_INTEGER ||
            value->integer < 0)
            return all_ids;
        uint64_t number = (uint64_t)value->integer;
        numbers = hull_of(numbers, (pt_id_range){number, number});
    }
    const char *name = call->function->name;
    if (strcmp(name, "==") == 0 || strcmp(name, "in") == 0)
        return numbers;
    return (pt_id_range){name[0] == '>' ? numbers.first : all_ids.first,
                         name[0] == '<' ? numbers.last : all_ids.last};
}

/* Children come before their parent, so one pass finds the range of every node. */
static pt_id_range ids_of_expression(const pt_expression *expression)
{
    const pt_node *nodes = expression->nodes;
    pt_id_range *ranges = calloc(expression->node_count, sizeof *ranges);
    pt_id_range range = all_ids;
    for (size_t i = 0; ranges && i < expression->node_count; i++) {
        pt_node_kind kind = nodes[i].kind;
        range = kind == PT_NODE_CALL ? ids_compared(nodes, &nodes[i])
                : kind == PT_NODE_OR ? (pt_id_range){UINT64_MAX, 0}
                                     : all_ids;
        if (kind == PT_NODE_AND || kind == PT_NODE_OR)
            for (uint32_t j = nodes[i].first_child; j != PT_NO_NODE; j = nodes[j].next_sibling)
                range = (kind == PT_NODE_AND ? overlap_of : hull_of)(range, ranges[j]);
        ranges[i] = range;
    }
    free(ranges);
    return range;
}

pt_id_range pt_selection_id_range(const pt_selection *selection)
{
    pt_id_range range = all_ids;
    for (size_t i = 0; i < selection->expression_count; i++)
        range = overlap_of(range, ids_of_expression(selection->expressions[i]));
    return range;
}

bool pt_selection_has(const pt_selection *selection, pt_criterion criterion)
{
    return selection->tags.criteria & PT_CRITERION_BIT(criterion);
}

bool pt_selection_has_names(const pt_selection *selection)
{
    return selection->tags.criteria & PT_NAME_CRITERIA;
}

bool pt_selection_is_by_names(const pt_selection *selection)
{
    return !(selection->tags.criteria & ~PT_NAME_CRITERIA) && !selection->options.either_color &&
           !selection->expression_count && !selection->line_count &&
           !pt_selection_is_per_ply(selection);
}

const pt_position_filter *pt_selection_board(const pt_selection *selection)
{
    return selection->board.sides && !selection->options.variations ? &selection->board : NULL;
}

bool pt_selection_swaps_players(const pt_selection *selection)
{
    return selection->options.either_color &&
           (pt_selection_has(selection, PT_BY_WHITE) || pt_selection_has(selection, PT_BY_BLACK));
}

bool pt_selection_accepts_name(const pt_selection *selection, pt_criterion criterion, pt_text name,
                               pt_text around, pt_buffer *scratch)
{
    const pt_tag_filter *filter = &selection->tags;
    for (const pt_tag_test *test = filter->tests; test < filter->tests + filter->count; test++) {
        if (test->criterion == criterion &&
            pt_wanted_name_finds(test->name, name, 0, around, scratch))
            return true;
    }
    return false;
}

/* Runs the tests of CRITERION alone, on a game that has only TAG. */
static bool accepts_tag(pt_tag_filter filter, pt_criterion criterion, pt_tag tag,
                        pt_buffer *scratch)
{
    const pt_game game = {.tags = &tag, .tag_count = 1};
    unsigned views = PT_BOTH_SIDES;
    unsigned sides = 0;
    filter.criteria = PT_CRITERION_BIT(criterion);
    return pt_tag_filter_passes(&filter, &game, &views, scratch, &sides);
}

bool pt_selection_accepts_text(const pt_selection *selection, pt_criterion criterion, pt_text value,
                               pt_buffer *scratch)
{
    if (criterion == PT_BY_EVENT)
        return accepts_tag(selection->tags, criterion, (pt_tag){PT_TEXT("Event"), value}, scratch);

    /* If the Date tag has no year, UTCDate decides. */
    pt_date date;
    pt_date_parse(value, &date);
    return !date.year ||
           accepts_tag(selection->tags, criterion, (pt_tag){PT_TEXT("Date"), value}, scratch);
}

bool pt_selection_accepts_ratings(const pt_selection *selection, pt_criterion criterion,
                                  unsigned lower, unsigned higher)
{
    const pt_tag_filter *filter = &selection->tags;
    for (const pt_tag_test *test = filter->tests; test < filter->tests + filter->count; test++)
        if (test->criterion == criterion && lower >= test->low && higher <= test->high)
            return true;
    return false;
}
