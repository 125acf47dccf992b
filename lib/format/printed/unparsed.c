#include "format/printed/unparsed.h"

#include <stdlib.h>

#include "game/setup_tags.h"

/* The text between two moves of the main line, or before or after all of them. */
typedef struct gap {
    pt_text text;
    bool is_first, is_last;
} gap;

/* Consecutive moves inside a gap. */
typedef struct stretch {
    pt_text text;
    size_t moves;
    pt_text word_before; /* empty if the gap has none */
    bool starts_line;
} stretch;

static bool is_introduced(const stretch *found)
{
    pt_text word = found->word_before;
    return word.size &&
           (!found->starts_line || pt_ends_mid_sentence(word) || pt_text_ends(word, ":"));
}

static bool starts_at_move_one(pt_text text)
{
    pt_printed_number number;
    return pt_take_printed_number(&text, &number) && number.value == 1 && !number.is_blacks;
}

/* Whether FOUND is laid out like a game or a part of one, and not like the moves in a note. */
static bool looks_like_game(const gap *around, const stretch *found)
{
    enum {
        FEWEST_OF_A_GAME = 4
    };
    pt_text rest =
        pt_text_between(found->text.data + found->text.size, around->text.data + around->text.size);
    /* The row may end with a damaged move. */
    pt_text next = rest;
    if (pt_take_gap(&next) < PT_GAP_LINE && pt_is_damaged_move(next) && pt_text_word(&next).size)
        rest = next;
    pt_result_words ending;
    bool is_closed = pt_result_words_parse(rest, &ending);
    pt_gap after = pt_take_separators(&rest);
    bool ends_line = !rest.size || (after >= PT_GAP_LINE && !pt_starts_lowercase(rest));
    if (!is_closed && !ends_line)
        return false;
    bool is_outside = around->is_first || around->is_last;
    if (starts_at_move_one(found->text) && found->moves >= FEWEST_OF_A_GAME)
        return is_outside || is_closed || found->starts_line;
    bool follows_game = !found->word_before.size;
    bool leads_into_game = !around->is_last && !rest.size && found->starts_line &&
                           !pt_text_ends(found->text, ".") && found->moves > 1;
    if (is_introduced(found))
        return leads_into_game && after < PT_GAP_PARAGRAPH;
    return follows_game || leads_into_game || (is_outside && found->moves > 1);
}

/* Returns how many brackets are open after WORD, if DEPTH were open before it. */
static size_t depth_after(pt_text word, size_t depth)
{
    for (size_t i = 0; i < word.size; i++) {
        depth += word.data[i] == '(' || word.data[i] == '[';
        depth -= depth && (word.data[i] == ')' || word.data[i] == ']');
    }
    return depth;
}

static pt_text find_moves(const gap *around)
{
    pt_text word = PT_TEXT("");
    size_t depth = 0;
    for (pt_text rest = around->text; rest.size;) {
        pt_gap before = pt_take_separators(&rest);
        depth = before == PT_GAP_PARAGRAPH ? 0 : depth;
        stretch found = {.text = rest, .word_before = word};
        found.starts_line = before >= PT_GAP_LINE || (around->is_first && !word.size);
        if (rest.size && !depth && (found.starts_line || !word.size || pt_is_digit(rest.data[0])))
            found.moves = pt_take_moves(&rest);
        found.text.size -= rest.size;
        if (found.moves && looks_like_game(around, &found))
            return found.text;
        pt_text passed = found.moves ? found.text : pt_text_word(&rest);
        depth = found.moves ? depth : depth_after(passed, depth);
        /* Punctuation alone does not start a note. */
        if (word.size || pt_has_letter_or_digit(passed))
            word = passed;
    }
    return PT_TEXT("");
}

static bool is_within(pt_text part, pt_text whole)
{
    return whole.size && part.data >= whole.data && part.data < whole.data + whole.size;
}

/* Whether NAME is part of the game's own heading, or repeats it at the top of a later page. */
static bool is_own_player(const gap *around, const pt_heading *heading, pt_text name)
{
    const pt_players *players = &heading->players;
    for (size_t i = 0; i < players->span_count; i++)
        if (is_within(name, players->spans[i]))
            return true;
    bool is_repeated = pt_name_has_word(players->names[PT_WHITE],
                                        pt_take_letters(&(pt_text){name.data, name.size}));
    return is_within(name, heading->pieces) ||
           (is_within(name, heading->title) && players->has_labels) ||
           (is_repeated && !around->is_last);
}

static pt_text find_players(const gap *around, const pt_heading *heading)
{
    pt_text above = PT_TEXT("");
    for (pt_text rest = around->text; rest.size;) {
        pt_text line = pt_trim_gaps(pt_take_line(&rest));
        pt_text name = pt_white_named_in(line);
        bool is_cited = name.size && pt_ends_mid_sentence(above);
        if (name.size && !is_cited && !is_own_player(around, heading, name))
            return line;
        above = line;
    }
    return PT_TEXT("");
}

/* Returns the first word of TEXT that looks like the board of a FEN, or an empty text. */
static pt_text find_position(pt_text text)
{
    for (pt_text word; (word = pt_text_word(&text)).size;) {
        size_t slashes = 0;
        for (size_t i = 0; i < word.size; i++)
            slashes += word.data[i] == '/';
        if (slashes == 7 && memchr(word.data, 'K', word.size) && memchr(word.data, 'k', word.size))
            return word;
    }
    return PT_TEXT("");
}

static void report_gap(pt_game *game, const pt_heading *heading, const gap *around)
{
    pt_text players = pt_excerpt(find_players(around, heading));
    /* The solution of a problem has many variations, so more moves are expected there. */
    pt_text moves = heading->pieces.size ? PT_TEXT("") : pt_excerpt(find_moves(around));
    pt_text position = around->is_first ? find_position(around->text) : PT_TEXT("");
    if (position.size && !pt_game_has_setup(game))
        pt_game_report(game, PT_STRAY_TEXT, position,
                       "this position is not used as the start of the game; give it with --start");
    if (players.size)
        pt_game_report(game, PT_STRAY_TEXT, players,
                       "\"%.*s\" names players, but their game was not found; it is kept as text",
                       PT_TEXT_ARG(players));
    if (moves.size)
        pt_game_report(game, PT_STRAY_TEXT, moves,
                       "\"%.*s\" looks like the moves of a game, but is kept as a comment",
                       PT_TEXT_ARG(moves));
}

void pt_report_unparsed(pt_game *game, const pt_heading *heading, const pt_main_line *main_line)
{
    pt_placed_move *order = pt_main_line_in_text_order(main_line, main_line->plies, game->text);
    game->failed |= !order;
    const char *at = game->text.data;
    for (size_t i = 0; order && i <= main_line->plies; i++) {
        gap around = {pt_text_between(at, order[i].text.data), i == 0, i == main_line->plies};
        if (pt_trim_gaps(around.text).size)
            report_gap(game, heading, &around);
        at = order[i].text.data + order[i].text.size;
    }
    free(order);
}
