/* Compiles the selection options into the plan of selection_plan.h. selection_match.c runs that
 * plan. */
#include <stdlib.h>

#include "format/lines/position_argument.h"
#include "io/list.h"
#include "notation/fen.h"
#include "select/motif_names.h"
#include "select/move_pattern.h"
#include "select/position_file.h"
#include "select/selection_plan.h"

pt_selection *pt_selection_new(const pt_selection_options *options)
{
    pt_selection *selection = calloc(1, sizeof *selection);
    if (!selection)
        return NULL;
    selection->options = *options;
    selection->options.min_plies = PT_MAX(options->min_plies, 1);
    selection->positions.either_color = selection->board.either_color = options->either_color;
    return selection;
}

void pt_selection_free(pt_selection *selection)
{
    if (!selection)
        return;
    for (size_t i = 0; i < selection->expression_count; i++)
        pt_expression_free(selection->expressions[i]);
    for (size_t i = 0; i < PT_STAGES; i++)
        free(selection->stages[i].items);
    for (size_t i = 0; i < PT_CRITERIA; i++)
        pt_buffer_free(&selection->deferred[i]);
    pt_definitions_free(&selection->definitions);
    pt_tag_filter_free(&selection->tags);
    pt_position_filter_free(&selection->positions);
    pt_position_filter_free(&selection->board);
    pt_arena_free(&selection->arena);
    free((void *)selection->expressions);
    free(selection->lines);
    free(selection->target_positions.items);
    free(selection->line_ends.items);
    free(selection);
}

static pt_stage stage_of(const pt_selection *selection, const pt_node *node)
{
    if (node->depends & PT_DEPENDS_ON_PLY)
        return PT_STAGE_PLY;
    if ((node->depends & PT_DEPENDS_ON_LINE) && selection->options.variations)
        return PT_STAGE_LINE;
    if (node->depends & PT_DEPENDS_ON_SIDE)
        return PT_STAGE_SIDE;
    return node->needs ? PT_STAGE_GAME : PT_STAGE_TAGS;
}

static bool add_term(pt_selection *selection, pt_conjunct term)
{
    const pt_node *node = term.node[0];
    pt_conjuncts *terms = &selection->stages[stage_of(selection, node)];
    if (!PT_RESERVE(terms->items, terms->capacity, terms->count + 1))
        return false;
    size_t at = terms->count++;
    for (; at && terms->items[at - 1].node[0]->cost > node->cost; at--)
        terms->items[at] = terms->items[at - 1];
    terms->items[at] = term;
    terms->needs |= node->needs;
    terms->depends |= node->depends;
    for (size_t view = 0; view < 2; view++) {
        for (size_t ahead = 0; ahead < PT_LOOKAHEAD; ahead++) {
            pt_bitboard excluded = term.node[view]->excluded_targets[ahead];
            selection->excluded_targets[view][ahead] |= excluded;
            selection->excludes_targets |= excluded != 0;
        }
    }
    return true;
}

/* Splits an expression at its outermost "and", so that each operand can be tested in its own stage.
 * PLAIN and SWAPPED were compiled from the same text, so their operands correspond. */
static bool add_terms(pt_selection *selection, const pt_expression *plain,
                      const pt_expression *swapped)
{
    pt_conjunct term = {{plain, swapped}, {pt_expression_root(plain), pt_expression_root(swapped)}};
    if (term.node[0]->kind != PT_NODE_AND)
        return add_term(selection, term);
    for (uint32_t i = term.node[0]->first_child, j = term.node[1]->first_child; i != PT_NO_NODE;
         i = plain->nodes[i].next_sibling, j = swapped->nodes[j].next_sibling)
        if (!add_term(selection,
                      (pt_conjunct){{plain, swapped}, {&plain->nodes[i], &swapped->nodes[j]}}))
            return false;
    return true;
}

/* Sets *COMPILED to an expression that SELECTION owns. */
static pt_status compile(pt_selection *selection, pt_text source, bool swaps_colors,
                         const pt_expression **compiled, pt_error *error)
{
    pt_expression *expression = pt_arena_alloc(&selection->arena, sizeof *expression);
    if (!expression || !PT_RESERVE(selection->expressions, selection->expression_capacity,
                                   selection->expression_count + 1))
        return PT_ERR_MEMORY;
    *expression = (pt_expression){.read = selection->options.read,
                                  .swaps_colors = swaps_colors,
                                  .definitions = &selection->definitions};
    *compiled = selection->expressions[selection->expression_count++] = expression;
    size_t offset = 0;
    return pt_expression_compile(expression, source, &offset, false, selection->options.openings,
                                 error);
}

/* An expression with the field "side" deals with both colours itself, and is not swapped. */
static bool uses_side_field(const pt_expression *expression)
{
    for (size_t i = 0; i < expression->node_count; i++)
        if (expression->nodes[i].field && strcmp(expression->nodes[i].field->name, "side") == 0)
            return true;
    return false;
}

static pt_status add_expression(pt_selection *selection, pt_text source, pt_error *error)
{
    const pt_expression *plain = NULL;
    pt_status status = compile(selection, source, false, &plain, error);
    const pt_expression *swapped = plain;
    if (status == PT_OK && selection->options.either_color && !uses_side_field(plain))
        status = compile(selection, source, true, &swapped, error);
    if (status == PT_OK && !add_terms(selection, plain, swapped->has_swapped ? swapped : plain))
        status = PT_ERR_MEMORY;
    if (status == PT_OK)
        selection->swaps_terms |= swapped->has_swapped;
    return status;
}

/* Keeps BEFORE, VALUE and AFTER as one of the conditions of CRITERION. Its values are alternatives,
 * and --mirror must turn all conditions together, so they are compiled when all are known. */
static pt_status defer(pt_selection *selection, pt_criterion criterion, const char *before,
                       pt_text value, const char *after)
{
    pt_buffer *text = &selection->deferred[criterion];
    const char *joint = !text->size ? "" : criterion == PT_BY_EXPRESSION ? " and " : " or ";
    pt_buffer_printf(text, "%s%s%.*s%s", joint, before, PT_TEXT_ARG(value), after);
    return text->failed ? PT_ERR_MEMORY : PT_OK;
}

/* The expression is first compiled by itself, so that an error has its place in SOURCE. */
static pt_status defer_expression(pt_selection *selection, pt_text source, pt_error *error)
{
    pt_expression mirrored = {.read = selection->options.read,
                              .mirrors_files = true,
                              .definitions = &selection->definitions};
    pt_status status = pt_expression_compile(&mirrored, source, &(size_t){0}, false,
                                             selection->options.openings, error);
    bool is_about_tags = status == PT_OK && pt_expression_root(&mirrored)->needs == PT_NEEDS_TAGS;
    pt_expression_free(&mirrored);
    if (is_about_tags)
        return add_expression(selection, source, error);
    return status == PT_OK ? defer(selection, PT_BY_EXPRESSION, "(", source, "\n)") : status;
}

static pt_status defer_motifs(pt_selection *selection, pt_text names, pt_error *error)
{
    pt_status status = PT_OK;
    pt_text name = names;
    do {
        pt_text_split(&names, ',', &name);
        name = pt_text_trim(name);
        status = pt_motif_check_name(&selection->definitions, name, error);
        if (status == PT_OK)
            status = defer(selection, PT_BY_MOTIF, "motif(\"", name, "\")");
    } while (status == PT_OK && names.size);
    return status;
}

pt_status pt_selection_finish(pt_selection *selection, pt_error *error)
{
    pt_buffer source = {0};
    for (size_t i = 0; i < PT_CRITERIA; i++) {
        const char *before = source.size ? " and (" : selection->options.mirror ? "mirror((" : "((";
        if (selection->deferred[i].size)
            pt_buffer_printf(&source, "%s%s)", before, pt_buffer_string(&selection->deferred[i]));
    }
    pt_status status = PT_OK;
    if (source.size) {
        pt_buffer_add_char(&source, ')');
        status = source.failed ? PT_ERR_MEMORY
                               : add_expression(selection, pt_buffer_text(&source), error);
    }
    pt_buffer_free(&source);
    return status == PT_ERR_MEMORY ? pt_fail_memory(error) : status;
}

pt_status pt_selection_add_file(pt_selection *selection, const char *path, pt_error *error)
{
    pt_definitions *definitions = &selection->definitions;
    size_t first = definitions->count;
    pt_buffer text = {0};
    pt_status status =
        pt_list_load(path, selection->options.encoding, PT_MAX_EXPRESSION_SIZE, &text, error);
    if (status == PT_OK)
        status = pt_definitions_add(definitions, path, pt_buffer_text(&text), error);
    pt_buffer_free(&text);
    for (size_t i = first; status == PT_OK && i < definitions->count; i++) {
        const pt_definition *item = &definitions->items[i];
        if (!item->parameter_count)
            status = pt_definition_check(definitions, item, selection->options.read, error);
        if (status == PT_OK && item->kind == PT_DEFINES_CONDITION)
            status = pt_selection_add(selection, PT_BY_EXPRESSION, item->body, error);
    }
    return status;
}

const pt_definitions *pt_selection_definitions(const pt_selection *selection)
{
    return &selection->definitions;
}

static bool add_position(pt_selection *selection, const pt_position *pos)
{
    pt_position swapped = *pos;
    pt_position_swap_colors(&swapped);
    return pt_position_filter_add_position(&selection->positions, pos) &&
           pt_position_list_add(&selection->target_positions, pos) &&
           (!selection->options.either_color ||
            pt_position_list_add(&selection->target_positions, &swapped));
}

static bool add_line(pt_selection *selection, const pt_game *game, const pt_position *end)
{
    size_t size = game->plies * sizeof(pt_move);
    pt_move *moves = pt_arena_alloc(&selection->arena, size + 1);
    if (!moves ||
        !PT_RESERVE(selection->lines, selection->line_capacity, selection->line_count + 1))
        return false;
    if (size)
        memcpy(moves, game->moves, size);
    selection->lines[selection->line_count++] = (pt_line_prefix){game->start, moves, game->plies};
    selection->longest_line = PT_MAX(selection->longest_line, game->plies);
    return pt_position_list_add(&selection->line_ends, end);
}

/* Adds the positions of LIST unless STATUS, that of reading them, is a failure. Frees LIST. */
static pt_status add_list(pt_selection *selection, pt_position_list *list, pt_status status,
                          pt_error *error)
{
    for (size_t i = 0; status == PT_OK && i < list->count; i++)
        if (!add_position(selection, &list->items[i]))
            status = pt_fail_memory(error);
    free(list->items);
    return status;
}

static pt_status add_positions(pt_selection *selection, pt_text value, pt_error *error)
{
    pt_position_list list = {0};
    pt_status status = pt_position_candidates(value, selection->options.read, &list, error);
    return add_list(selection, &list, status, error);
}

/* For --line and --pawns, whose value is a position or moves. */
static pt_status add_moves(pt_selection *selection, pt_criterion criterion, pt_text value,
                           pt_error *error)
{
    pt_game game = {0};
    pt_status status = pt_position_parse(value, selection->options.read, &game, error);
    if (status == PT_OK) {
        pt_position pos;
        pt_game_position(&game, game.plies, &pos);
        bool added = criterion == PT_BY_LINE
                         ? add_line(selection, &game, &pos)
                         : pt_position_filter_add_pawns(&selection->board, &pos);
        status = added ? PT_OK : pt_fail_memory(error);
    }
    pt_game_free(&game);
    return status;
}

/* Reads the board of a FEN that has only pawns. Without kings it is not a valid position. */
static bool read_bare_pawns(pt_text text, pt_position *pos)
{
    *pos = (pt_position){.ep_square = PT_NO_SQUARE};
    return pt_fen_parse_board(pt_fen_take_word(&text), pos, NULL) == PT_OK &&
           pt_occupied(pos) == pos->by_role[PT_PAWN];
}

static pt_status add_file(pt_selection *selection, pt_text name, pt_error *error)
{
    pt_buffer path = {0};
    pt_buffer_add_text(&path, name);
    const char *string = pt_buffer_string(&path);
    pt_position_list list = {0};
    pt_status status = path.failed ? pt_fail_memory(error)
                                   : pt_position_file_read(string, selection->options.encoding,
                                                           selection->options.read, &list, error);
    pt_buffer_free(&path);
    return add_list(selection, &list, status, error);
}

pt_status pt_selection_add(pt_selection *selection, pt_criterion criterion, pt_text value,
                           pt_error *error)
{
    pt_status status = PT_OK;
    bool has_memory = true;
    pt_pattern pattern;
    pt_material_range range;
    pt_position pawns;
    size_t offset = 0;
    const pt_selection_options *options = &selection->options;
    if (options->mirror &&
        (criterion == PT_BY_POSITION || criterion == PT_BY_POSITIONS || criterion == PT_BY_PAWNS))
        return pt_fail(error, PT_ERR_USAGE, "--mirror cannot mirror this; use --pattern");
    switch (criterion) {
    case PT_BY_EXPRESSION:
        status = (options->mirror ? defer_expression : add_expression)(selection, value, error);
        break;
    case PT_BY_SEQUENCE:
        if (pt_move_patterns_check(value, &offset, error) != PT_OK)
            return pt_fail_at(error, value, offset);
        status = defer(selection, criterion, "seq(\"", value, "\")");
        break;
    case PT_BY_MOTIF:
        status = defer_motifs(selection, value, error);
        break;
    case PT_BY_POSITION:
        return add_positions(selection, value, error);
    case PT_BY_POSITIONS:
        return add_file(selection, value, error);
    case PT_BY_LINE:
        return add_moves(selection, criterion, value, error);
    case PT_BY_PATTERN:
        if (pt_pattern_parse(value, &pattern, &offset, error) != PT_OK)
            return pt_fail_at(error, value, offset);
        if (options->mirror || options->shift)
            status = defer(selection, criterion, options->shift ? "anywhere(\"" : "has(\"", value,
                           "\")");
        else
            has_memory = pt_position_filter_add_pattern(&selection->board, &pattern);
        break;
    case PT_BY_MATERIAL:
        if ((status = pt_material_range_parse(value, &range, error)) == PT_OK)
            has_memory = pt_position_filter_add_material(&selection->board, &range);
        break;
    case PT_BY_PAWNS:
        if (!read_bare_pawns(value, &pawns))
            return add_moves(selection, criterion, value, error);
        has_memory = pt_position_filter_add_pawns(&selection->board, &pawns);
        break;
    default:
        status = pt_tag_filter_add(&selection->tags, criterion, value, error);
        if (status == PT_OK && criterion == PT_BY_ECO)
            status = pt_openings_load(selection->options.openings, error);
    }
    return status == PT_ERR_MEMORY || !has_memory ? pt_fail_memory(error) : status;
}

bool pt_selection_is_per_ply(const pt_selection *selection)
{
    const pt_selection_options *options = &selection->options;
    return selection->positions.sides || selection->board.sides ||
           selection->stages[PT_STAGE_PLY].count || options->first_ply > 0 ||
           options->last_ply < PT_MAX_PLIES || selection->stages[PT_STAGE_LINE].count ||
           (options->variations && selection->line_count);
}

bool pt_selection_finds_moves(const pt_selection *selection)
{
    return selection->stages[PT_STAGE_PLY].depends & PT_STARTS_WITH_MOVE;
}

bool pt_selection_searches_variations(const pt_selection *selection)
{
    return selection->options.variations;
}

bool pt_selection_depends_on_color(const pt_selection *selection)
{
    return selection->positions.sides || selection->board.sides || selection->swaps_terms ||
           (selection->tags.criteria &
            (PT_CRITERION_BIT(PT_BY_WHITE) | PT_CRITERION_BIT(PT_BY_BLACK)));
}

bool pt_selection_is_empty(const pt_selection *selection)
{
    return !selection->tags.count && !selection->expression_count && !selection->line_count &&
           !pt_selection_is_per_ply(selection);
}

pt_needs pt_selection_needs(const pt_selection *selection)
{
    pt_needs needs = PT_NEEDS_TAGS;
    for (size_t i = 0; i < PT_STAGES; i++)
        needs |= selection->stages[i].needs;
    if (selection->line_count || (selection->tags.criteria & PT_CRITERION_BIT(PT_BY_ECO)))
        needs |= PT_NEEDS_MOVES;
    if (pt_selection_is_per_ply(selection))
        needs |= selection->options.variations ? PT_NEEDS_VARIATIONS : PT_NEEDS_MOVES;
    return needs;
}

bool pt_selection_allows_signature(const pt_selection *selection,
                                   const pt_material_signature *signature)
{
    return selection->options.variations ||
           (pt_position_filter_allows(&selection->positions, signature) &&
            pt_position_filter_allows(&selection->board, signature));
}

size_t pt_selection_positions(const pt_selection *selection, const pt_position **positions)
{
    const pt_position_list *list =
        selection->target_positions.count ? &selection->target_positions : &selection->line_ends;
    *positions = list->items;
    return list->count;
}
