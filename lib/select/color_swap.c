/* For --either-color: says what each field and tag becomes when White and Black are swapped and the
 * board is mirrored from top to bottom. For mirror(), says the same for the two wings. */
#include "notation/fen.h"
#include "notation/language.h"
#include "rules/zobrist.h"
#include "select/expression.h"

PT_FUNCTION(negate)
{
    double x = 0;
    return pt_cell_number(values, &x) ? pt_number_value(-x) : pt_cell_missing();
}

PT_FUNCTION(complement_percent)
{
    double x = 0;
    return pt_cell_number(values, &x) ? pt_number_value(100 - x) : pt_cell_missing();
}

PT_FUNCTION(swap_color_word)
{
    if (values->kind != PT_CELL_TEXT)
        return *values;
    bool is_white = pt_text_is(values->text, pt_color_words[PT_WHITE]);
    return pt_cell_string(pt_color_words[is_white ? PT_BLACK : PT_WHITE]);
}

/* The only digits from 1 to 8 in a square or a move are ranks. */
PT_FUNCTION(mirror_ranks)
{
    for (size_t i = 0; values->kind == PT_CELL_TEXT && i < values->text.size; i++) {
        char c = values->text.data[i];
        pt_buffer_add_char(&eval->text, (char)(c >= '1' && c <= '8' ? '1' + '8' - c : c));
    }
    return pt_eval_buffer_value(eval);
}

/* A small letter in a move is a file, unless it ends the move: that is a promotion in UCI. */
PT_FUNCTION(mirror_file_letters)
{
    pt_text rest = values->kind == PT_CELL_TEXT ? values->text : PT_TEXT("");
    while (rest.size) {
        bool is_long = pt_text_take(&rest, "O-O-O");
        if (is_long || pt_text_take(&rest, "O-O")) {
            pt_buffer_add_string(&eval->text, is_long ? "O-O" : "O-O-O");
            continue;
        }
        char c = rest.data[0];
        rest = pt_text_after(rest, 1);
        bool is_file = c >= 'a' && c <= 'h' && rest.size && rest.data[0] != ' ';
        pt_buffer_add_char(&eval->text, (char)(is_file ? 'a' + 'h' - c : c));
    }
    return pt_eval_buffer_value(eval);
}

PT_FUNCTION(swap_castle_side)
{
    if (values->kind != PT_CELL_TEXT)
        return *values;
    return pt_cell_string(pt_text_is(values->text, "long") ? "short" : "long");
}

static pt_cell swap_around(pt_evaluator *eval, const pt_cell *value, pt_text separator)
{
    const char *middle = value->kind == PT_CELL_TEXT ? pt_text_find(value->text, separator) : NULL;
    if (!middle)
        return *value;
    pt_text first = pt_text_between(value->text.data, middle);
    pt_buffer_add_text(&eval->text, pt_text_after(value->text, first.size + separator.size));
    pt_buffer_add_text(&eval->text, separator);
    pt_buffer_add_text(&eval->text, first);
    return pt_eval_buffer_value(eval);
}

PT_FUNCTION(swap_result)
{
    return swap_around(eval, values, PT_TEXT("-"));
}

PT_FUNCTION(swap_material)
{
    return swap_around(eval, values, PT_TEXT(" v "));
}

static pt_cell swap_position(pt_evaluator *eval, const pt_cell *value,
                             void (*format)(pt_buffer *out, const pt_position *pos))
{
    pt_fen fen;
    if (value->kind != PT_CELL_TEXT || pt_fen_parse(value->text, PT_CHESS, &fen, NULL) != PT_OK)
        return *value;
    pt_position_swap_colors(&fen.pos);
    format(&eval->text, &fen.pos);
    return pt_eval_buffer_value(eval);
}

PT_FUNCTION(swap_fen)
{
    return swap_position(eval, values, pt_add_fen);
}

PT_FUNCTION(swap_epd)
{
    return swap_position(eval, values, pt_add_epd);
}

PT_FUNCTION(swap_key)
{
    if (values->kind != PT_CELL_TEXT)
        return *values;
    pt_position pos = *pt_evaluator_position(eval);
    pt_position_swap_colors(&pos);
    return pt_hex_value(eval, pt_polyglot_key(&pos));
}

/* clang-format off */
#define SWAP(field, function) {.name = (field), .argument_types = "x", .result_type = '=', .call = (function)}

static const pt_function swaps[] = {
    SWAP("elo_diff",       negate),
    SWAP("balance",        negate),
    SWAP("exchange",       negate),
    SWAP("eval",           negate),
    SWAP("eval_mate",      negate),
    SWAP("win_chance",     complement_percent),
    SWAP("mover",          swap_color_word),
    SWAP("turn",           swap_color_word),
    SWAP("san",            mirror_ranks),
    SWAP("uci",            mirror_ranks),
    SWAP("coordinate",     mirror_ranks),
    SWAP("from",           mirror_ranks),
    SWAP("to",             mirror_ranks),
    SWAP("moves",          mirror_ranks),
    SWAP("moves_uci",      mirror_ranks),
    SWAP("result",         swap_result),
    SWAP("Result",         swap_result),
    SWAP("material",       swap_material),
    SWAP("final_material", swap_material),
    SWAP("fen",            swap_fen),
    SWAP("fen_before",     swap_fen),
    SWAP("final_fen",      swap_fen),
    SWAP("FEN",            swap_fen),
    SWAP("epd",            swap_epd),
    SWAP("key",            swap_key),
};

static const pt_function mirrors[] = {
    SWAP("san",        mirror_file_letters),
    SWAP("uci",        mirror_file_letters),
    SWAP("coordinate", mirror_file_letters),
    SWAP("from",       mirror_file_letters),
    SWAP("to",         mirror_file_letters),
    SWAP("moves",      mirror_file_letters),
    SWAP("moves_uci",  mirror_file_letters),
    SWAP("castle",     swap_castle_side),
};
/* clang-format on */

const pt_function *pt_mirror_function(const pt_field *field)
{
    for (size_t i = 0; i < PT_COUNT(mirrors); i++)
        if (strcmp(field->name, mirrors[i].name) == 0)
            return &mirrors[i];
    return NULL;
}

const pt_function *pt_color_swap_function(pt_text name, bool is_tag)
{
    for (size_t i = 0; i < PT_COUNT(swaps); i++)
        if (pt_text_is(name, swaps[i].name) && pt_is_upper(name.data[0]) == is_tag)
            return &swaps[i];
    return NULL;
}

const pt_field *pt_color_swap_field(const pt_field *field)
{
    pt_text rest = pt_text_of(field->name);
    const char *other_color = pt_text_take(&rest, "white_")   ? "black_"
                              : pt_text_take(&rest, "black_") ? "white_"
                                                              : NULL;
    for (const pt_field *other = pt_clock_game_fields; other_color && other->name; other++) {
        pt_text name = pt_text_of(other->name);
        if (pt_text_take(&name, other_color) && pt_text_equal(name, rest))
            return other;
    }
    return field;
}

pt_text pt_color_swap_tag(pt_text name, pt_arena *arena)
{
    bool is_white = pt_text_starts(name, "White");
    char *other =
        is_white || pt_text_starts(name, "Black") ? pt_arena_alloc(arena, name.size) : NULL;
    if (!other)
        return name;
    pt_text color = is_white ? PT_TEXT("Black") : PT_TEXT("White");
    memcpy(other, name.data, name.size);
    memcpy(other, color.data, color.size);
    return (pt_text){other, name.size};
}
