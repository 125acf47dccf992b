/* Reads a game of chess.com that has no PGN, which is how the site gives bughouse games. */
#include "format/json/schemas.h"
#include "game/result.h"

static bool is_chess_com(const pt_json_value *root)
{
    return pt_json_find(root, "white") && pt_json_find(root, "black") &&
           pt_json_find(root, "rules");
}

/* Each player has a word for how the game ended. In a draw, neither is "win". */
static pt_result chess_com_result(pt_text white, pt_text black)
{
    if (pt_text_is(white, "win"))
        return PT_WHITE_WINS;
    if (pt_text_is(black, "win"))
        return PT_BLACK_WINS;
    return white.size && pt_text_equal(white, black) ? PT_DRAW : PT_UNFINISHED;
}

static void read_chess_com_tags(const pt_json_game *json)
{
    pt_reader *reader = json->reader;
    const pt_json_value *root = json->root;
    const pt_json_value *white = pt_json_get(reader, root, "white", PT_JSON_OBJECT);
    const pt_json_value *black = pt_json_get(reader, root, "black", PT_JSON_OBJECT);
    pt_json_moment end = pt_json_read_moment(json, pt_json_find(root, "end_time"), 1);
    reader->game.result = chess_com_result(pt_json_get_string(reader, white, "result"),
                                           pt_json_get_string(reader, black, "result"));
    pt_json_set_tag(json, "Site", PT_TEXT("Chess.com"));
    pt_json_set_tag(json, "Date", end.date);
    pt_json_set_tag(json, "White", pt_json_get_string(reader, white, "username"));
    pt_json_set_tag(json, "Black", pt_json_get_string(reader, black, "username"));
    pt_json_set_tag(json, "Result", pt_result_texts[reader->game.result]);
    pt_json_set_number_tag(json, "WhiteElo", pt_json_find(white, "rating"), "");
    pt_json_set_number_tag(json, "BlackElo", pt_json_find(black, "rating"), "");
    pt_json_set_tag(json, "TimeControl", pt_json_get_string(reader, root, "time_control"));
    pt_json_set_tag(json, "EndDate", end.date);
    pt_json_set_tag(json, "EndTime", end.time);
    pt_json_set_tag(json, "Link", pt_json_get_string(reader, root, "url"));
    /* A Variant tag that partie does not know would make the game broken. */
    pt_json_set_tag(json, "Rules", pt_json_get_string(reader, root, "rules"));
    pt_json_set_tag(json, "TCN", pt_json_get_string(reader, root, "tcn"));
}

static void read_chess_com_moves(const pt_json_game *json, pt_needs needs)
{
    (void)needs;
    pt_reader *reader = json->reader;
    pt_text rules = pt_game_tag(&reader->game, "Rules");
    if (pt_reader_set_up(reader))
        pt_game_report(&reader->game, PT_NOT_FOR_VARIANT, pt_reader_place(reader, rules),
                       "this game of %.*s has no \"pgn\", so it is read without moves",
                       PT_TEXT_ARG(pt_excerpt(rules)));
}

const pt_json_schema pt_json_chess_com = {is_chess_com, read_chess_com_tags, read_chess_com_moves};
