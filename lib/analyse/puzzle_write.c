#include "analyse/puzzle_write.h"

#include "base/hash.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "format/pgn/write.h"
#include "game/setup_tags.h"
#include "notation/fen.h"
#include "rules/zobrist.h"
#include "tactics/themes.h"

enum {
    ID_SIZE = 8,
    OPENING_MOVES = 20 /* Lichess names the opening only of a puzzle before this move */
};

/* Writes ID_SIZE characters at TO. The same mistake in the same position has the same id. */
static pt_text format_id(char *to, const pt_puzzle *puzzle)
{
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    uint64_t hash = pt_hash(PT_TEXT("puzzle"), pt_key(&puzzle->before) + puzzle->moves[0]);
    for (size_t i = 0; i < ID_SIZE; i++, hash /= sizeof letters - 1)
        to[i] = letters[hash % (sizeof letters - 1)];
    return (pt_text){to, ID_SIZE};
}

static void add_puzzle_themes(pt_buffer *out, const pt_puzzle *puzzle)
{
    pt_position positions[PT_COUNT(puzzle->moves) + 1] = {puzzle->before};
    for (size_t i = 0; i < puzzle->move_count; i++) {
        positions[i + 1] = positions[i];
        pt_play(&positions[i + 1], puzzle->moves[i]);
    }
    pt_add_themes(
        out, &(const pt_played_line){positions, puzzle->moves, puzzle->move_count, PT_UNFINISHED},
        1);
}

void pt_puzzle_write_pgn(pt_buffer *out, const pt_puzzle *puzzle, const pt_game *source,
                         pt_walk *walk)
{
    static const char *const kept_tags[] = {"Event", "Site",  "Date",     "Round",
                                            "White", "Black", "WhiteElo", "BlackElo"};
    pt_game game = {.result = PT_UNFINISHED};
    for (size_t i = 0; i < PT_COUNT(kept_tags); i++)
        if (pt_game_tag(source, kept_tags[i]).size)
            pt_game_set_tag(&game, pt_text_of(kept_tags[i]), pt_game_tag(source, kept_tags[i]));
    char id[ID_SIZE];
    pt_game_set_tag(&game, PT_TEXT("PuzzleId"), format_id(id, puzzle));
    pt_buffer themes = {0};
    add_puzzle_themes(&themes, puzzle);
    if (themes.size)
        pt_game_set_tag(&game, PT_TEXT("Themes"), pt_buffer_text(&themes));
    pt_position start = puzzle->before;
    pt_play(&start, puzzle->moves[0]);
    pt_game_set_start(&game, &start);

    pt_buffer task = {0};
    pt_buffer_add_string(&task, "After ");
    pt_add_move_number(&task, &puzzle->before);
    pt_add_move(&task, &puzzle->before, puzzle->moves[0], NULL);
    pt_buffer_printf(&task, ", %s %s.", start.turn == PT_WHITE ? "White" : "Black",
                     puzzle->wins ? "wins" : "saves the game");
    pt_game_add_comment(&game, pt_buffer_text(&task));
    for (size_t i = 1; i < puzzle->move_count; i++)
        pt_game_add_move(&game, puzzle->moves[i]);
    pt_pgn_write(out, &game, NULL, walk);
    out->failed |= game.failed || task.failed || themes.failed;
    pt_buffer_free(&themes);
    pt_buffer_free(&task);
    pt_game_free(&game);
}

/* Appends the address of the game, if a tag has it. One at Lichess also gets the puzzle's ply. */
static void add_game_url(pt_buffer *out, const pt_puzzle *puzzle, const pt_game *source)
{
    static const char *const tags[] = {"GameURL", "Link", "Site"};
    for (size_t i = 0; i < PT_COUNT(tags) && !out->size; i++) {
        pt_text url = pt_game_tag(source, tags[i]);
        if (pt_text_starts(url, "https://") || pt_text_starts(url, "http://"))
            pt_buffer_add_text(out, url);
        if (pt_text_take(&url, "https://lichess.org/") && !memchr(url.data, '/', url.size) &&
            !memchr(url.data, '#', url.size))
            pt_buffer_printf(out, "%s#%zu", puzzle->before.turn == PT_BLACK ? "/black" : "",
                             puzzle->ply);
    }
}

/* Appends NAME as Lichess makes a tag of it: "King's Gambit: Falkbeer" is Kings_Gambit_Falkbeer. */
static void add_opening_tag(pt_buffer *out, pt_text name)
{
    while (name.size) {
        uint32_t code = pt_utf8_take(&name);
        code = code < 0x80 ? code : pt_unicode_base(code);
        if (code == ' ')
            pt_buffer_add_char(out, '_');
        else if (code < 0x80 && (pt_is_alphanumeric((char)code) || code == '-'))
            pt_buffer_add_char(out, (char)code);
    }
}

/* Appends a tag for the family of the opening, and one for its main variation. */
static void add_opening_tags(pt_buffer *out, const pt_opening *opening)
{
    pt_text rest = opening->name;
    pt_text variation = rest;
    pt_text_split(&rest, ',', &variation);
    pt_text family = rest = variation;
    pt_text_split(&rest, ':', &family);
    add_opening_tag(out, family);
    pt_buffer_add_char(out, ' ');
    add_opening_tag(out, variation);
    pt_buffer_add_string(out, rest.size ? "" : "_Other_variations");
}

void pt_puzzle_write_row(pt_buffer *out, const pt_puzzle *puzzle, const pt_game *source,
                         const pt_table *table, const pt_openings *openings)
{
    char id[ID_SIZE];
    char fen[PT_FEN_SIZE];
    char moves[PT_COUNT(puzzle->moves) * sizeof "e7e8q"];
    char *end = moves;
    for (size_t i = 0; i < puzzle->move_count; i++)
        end = pt_uci_format(stpcpy(end, i ? " " : ""), puzzle->moves[i], puzzle->before.variant);
    pt_buffer themes = {0};
    add_puzzle_themes(&themes, puzzle);
    pt_buffer url = {0};
    pt_buffer tags = {0};
    add_game_url(&url, puzzle, source);
    const pt_opening *opening = pt_opening_of(openings, source, NULL);
    if (opening && puzzle->before.move_number < OPENING_MOVES)
        add_opening_tags(&tags, opening);

    const pt_cell row[PT_PUZZLE_COLUMNS] = {
        pt_cell_text(format_id(id, puzzle)),
        pt_cell_text(pt_text_between(fen, pt_fen_format(fen, &puzzle->before))),
        pt_cell_text(pt_text_between(moves, end)),
        pt_cell_missing(), /* this and the next three come from Lichess's players */
        pt_cell_missing(),
        pt_cell_missing(),
        pt_cell_missing(),
        pt_cell_known(pt_buffer_text(&themes)),
        pt_cell_known(pt_buffer_text(&url)),
        pt_cell_known(pt_buffer_text(&tags)),
    };
    pt_table_row(table, row, out);
    out->failed |= themes.failed || url.failed || tags.failed;
    pt_buffer_free(&themes);
    pt_buffer_free(&url);
    pt_buffer_free(&tags);
}
