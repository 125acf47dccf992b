/* Reads a game of Lichess's API, and gives it the tags that Lichess writes in its own PGN. */
#include "format/json/schemas.h"
#include "format/pgn/pgn.h"
#include "game/result.h"

#define LICHESS_ADDRESS "https://lichess.org/"

typedef struct lichess_status {
    pt_text name;
    const char *termination;
    pt_result without_winner;
} lichess_status;

/* The last row is also for a status that is not listed. */
static const lichess_status statuses[] = {
    {PT_TEXT_INIT("resign"), "Normal", PT_UNFINISHED},
    {PT_TEXT_INIT("mate"), "Normal", PT_UNFINISHED},
    {PT_TEXT_INIT("outoftime"), "Time forfeit", PT_DRAW},
    {PT_TEXT_INIT("timeout"), "Time forfeit", PT_DRAW},
    {PT_TEXT_INIT("draw"), "Normal", PT_DRAW},
    {PT_TEXT_INIT("stalemate"), "Normal", PT_DRAW},
    {PT_TEXT_INIT("insufficientMaterialClaim"), "Normal", PT_DRAW},
    {PT_TEXT_INIT("variantEnd"), "Normal", PT_DRAW},
    {PT_TEXT_INIT("created"), "Unterminated", PT_UNFINISHED},
    {PT_TEXT_INIT("started"), "Unterminated", PT_UNFINISHED},
    {PT_TEXT_INIT("aborted"), "Abandoned", PT_UNFINISHED},
    {PT_TEXT_INIT("noStart"), "Abandoned", PT_UNFINISHED},
    {PT_TEXT_INIT("cheat"), "Rules infraction", PT_UNFINISHED},
    {PT_TEXT_INIT("unknownFinish"), "Unknown", PT_UNFINISHED},
};

typedef struct side_tags {
    const char *name, *rating, *rating_change, *title, *team, *berserk;
} side_tags;

static const side_tags white_tags = {"White",      "WhiteElo",  "WhiteRatingDiff",
                                     "WhiteTitle", "WhiteTeam", "WhiteBerserk"};
static const side_tags black_tags = {"Black",      "BlackElo",  "BlackRatingDiff",
                                     "BlackTitle", "BlackTeam", "BlackBerserk"};

static bool is_lichess(const pt_json_value *root)
{
    return pt_json_find(root, "players") && pt_json_find(root, "status");
}

/* Sets a tag to the text in the reader's scratch buffer, and empties that. */
static void set_scratch_tag(const pt_json_game *json, const char *name)
{
    pt_buffer *scratch = &json->reader->scratch;
    pt_json_set_tag(json, name, pt_game_copy_text(&json->reader->game, pt_buffer_text(scratch)));
    scratch->size = 0;
}

/* The value of the Variant tag for one of Lichess's keys. *IS_CHESS tells whether it has the rules
 * of ordinary chess. */
static pt_text variant_name(pt_text key, bool *is_chess)
{
    pt_variant variant = PT_CHESS;
    *is_chess = true;
    if (!key.size || pt_text_is(key, "standard"))
        return PT_TEXT("Standard");
    if (pt_text_is(key, "fromPosition"))
        return PT_TEXT("From Position");
    *is_chess = false;
    return pt_variant_parse(key, &variant) ? pt_text_of(pt_variant_tag(variant)) : key;
}

/* Where the name of a tournament is not given, its address stands for it, as in the files of
 * Lichess's database. KIND is the speed or the variant. */
static void set_event(const pt_json_game *json, pt_text kind)
{
    pt_reader *reader = json->reader;
    const pt_json_value *arena = pt_json_get(reader, json->root, "arenaTour", PT_JSON_OBJECT);
    const pt_json_value *swiss = pt_json_get(reader, json->root, "swissTour", PT_JSON_OBJECT);
    pt_text name = pt_json_get_string(reader, arena ? arena : swiss, "name");
    if (name.size) {
        pt_json_set_tag(json, "Event", name);
        return;
    }
    pt_text arena_id = arena ? pt_json_get_string(reader, arena, "id")
                             : pt_json_get_string(reader, json->root, "tournament");
    pt_text swiss_id = swiss ? pt_json_get_string(reader, swiss, "id")
                             : pt_json_get_string(reader, json->root, "swiss");
    pt_buffer *event = &reader->scratch;
    pt_buffer_add_string(event,
                         pt_json_get_flag(reader, json->root, "rated") ? "Rated " : "Casual ");
    pt_buffer_add_text(event, kind.size ? kind : PT_TEXT("chess"));
    pt_buffer_add_string(event, arena_id.size   ? " tournament " LICHESS_ADDRESS "tournament/"
                                : swiss_id.size ? " swiss " LICHESS_ADDRESS "swiss/"
                                                : " game");
    pt_buffer_add_text(event, arena_id.size ? arena_id : swiss_id);
    set_scratch_tag(json, "Event");
}

static void set_player(const pt_json_game *json, const pt_json_value *player, const side_tags *tags)
{
    pt_reader *reader = json->reader;
    const pt_json_value *user = pt_json_get(reader, player, "user", PT_JSON_OBJECT);
    /* The players of an imported game have a name but no account. */
    pt_text name = pt_json_get_string(reader, user ? user : player, "name");
    if (!name.size)
        name = pt_json_get_string(reader, user ? user : player, user ? "id" : "userId");
    int64_t level = 0;
    if (!name.size && pt_json_integer(reader, pt_json_find(player, "aiLevel"), &level)) {
        pt_buffer_printf(&reader->scratch, "lichess AI level %jd", (intmax_t)level);
        set_scratch_tag(json, tags->name);
    } else {
        pt_json_set_tag(json, tags->name, name.size ? name : PT_TEXT("Anonymous"));
    }
    const pt_json_value *rating = pt_json_find(player, "rating");
    if (rating)
        pt_json_set_number_tag(json, tags->rating, rating, "");
    else
        pt_json_set_tag(json, tags->rating, PT_TEXT("?"));
    pt_json_set_number_tag(json, tags->rating_change, pt_json_find(player, "ratingDiff"), "+");
    pt_json_set_tag(json, tags->title, pt_json_get_string(reader, user, "title"));
    pt_json_set_tag(json, tags->team, pt_json_get_string(reader, player, "team"));
    if (pt_json_get_flag(reader, player, "berserk"))
        pt_json_set_tag(json, tags->berserk, PT_TEXT("true"));
}

static void set_result(const pt_json_game *json)
{
    pt_reader *reader = json->reader;
    pt_text name = pt_json_get_string(reader, json->root, "status");
    const lichess_status *status = statuses;
    while (status < statuses + PT_COUNT(statuses) - 1 && !pt_text_equal(status->name, name))
        status++;
    pt_text winner = pt_json_get_string(reader, json->root, "winner");
    reader->game.result = pt_text_is(winner, "white")   ? PT_WHITE_WINS
                          : pt_text_is(winner, "black") ? PT_BLACK_WINS
                          : winner.size                 ? PT_UNFINISHED
                                                        : status->without_winner;
    if (winner.size && reader->game.result == PT_UNFINISHED)
        pt_game_report(&reader->game, PT_DAMAGED_GAME, pt_reader_place(reader, winner),
                       "\"winner\" must be \"white\" or \"black\"");
    pt_json_set_tag(json, "Result", pt_result_texts[reader->game.result]);
    pt_json_set_tag(json, "Termination", pt_text_of(status->termination));
}

static void set_time_control(const pt_json_game *json)
{
    pt_reader *reader = json->reader;
    const pt_json_value *clock = pt_json_get(reader, json->root, "clock", PT_JSON_OBJECT);
    int64_t initial = 0;
    int64_t increment = 0;
    if (pt_json_integer(reader, pt_json_find(clock, "initial"), &initial) &&
        pt_json_integer(reader, pt_json_find(clock, "increment"), &increment) && initial >= 0 &&
        increment >= 0) {
        pt_buffer_add_unsigned(&reader->scratch, (uint64_t)initial);
        pt_buffer_add_char(&reader->scratch, '+');
        pt_buffer_add_unsigned(&reader->scratch, (uint64_t)increment);
        set_scratch_tag(json, "TimeControl");
    } else {
        pt_json_set_tag(json, "TimeControl", PT_TEXT("-"));
    }
}

static void read_lichess_tags(const pt_json_game *json)
{
    pt_reader *reader = json->reader;
    const pt_json_value *root = json->root;
    reader->scratch.size = 0;
    bool is_chess = true;
    pt_text variant = variant_name(pt_json_get_string(reader, root, "variant"), &is_chess);
    set_event(json, is_chess ? pt_json_get_string(reader, root, "speed") : variant);
    pt_text id = pt_json_get_string(reader, root, "id");
    pt_buffer_add_string(&reader->scratch, LICHESS_ADDRESS);
    pt_buffer_add_text(&reader->scratch, id);
    set_scratch_tag(json, "Site");
    pt_json_moment start = pt_json_read_moment(json, pt_json_find(root, "createdAt"), 1000);
    pt_json_set_tag(json, "Date", start.date);
    pt_json_set_tag(json, "Round", PT_TEXT("-"));

    const pt_json_value *players = pt_json_get(reader, root, "players", PT_JSON_OBJECT);
    set_player(json, pt_json_get(reader, players, "white", PT_JSON_OBJECT), &white_tags);
    set_player(json, pt_json_get(reader, players, "black", PT_JSON_OBJECT), &black_tags);
    set_result(json);
    pt_json_set_tag(json, "GameId", id);
    pt_json_set_tag(json, "UTCDate", start.date);
    pt_json_set_tag(json, "UTCTime", start.time);
    pt_json_set_tag(json, "Variant", variant);
    set_time_control(json);

    const pt_json_value *opening = pt_json_get(reader, root, "opening", PT_JSON_OBJECT);
    pt_json_set_tag(json, "ECO", pt_json_get_string(reader, opening, "eco"));
    pt_json_set_tag(json, "Opening", pt_json_get_string(reader, opening, "name"));
    pt_text fen = pt_json_get_string(reader, root, "initialFen");
    pt_json_set_tag(json, "FEN", fen);
    if (fen.size)
        pt_json_set_tag(json, "SetUp", PT_TEXT("1"));
    if (pt_json_find(root, "analysis"))
        pt_json_set_tag(json, "Annotator", PT_TEXT("lichess.org"));
}

static void read_lichess_moves(const pt_json_game *json, pt_needs needs)
{
    pt_reader *reader = json->reader;
    pt_game *game = &reader->game;
    if (!pt_reader_set_up(reader))
        return;
    const pt_json_value *moves = pt_json_get(reader, json->root, "moves", PT_JSON_STRING);
    if (!moves || !moves->text.size || !pt_json_read_movetext(json, moves, PT_NEEDS_MOVES))
        return;
    pt_check_result_against_board(game, &reader->lines.line.after, pt_json_place(reader, moves));
    pt_json_add_lichess_notes(json, needs);
    reader->last = game->broken ? NULL : &reader->lines.line.after;
    reader->last_ply = game->plies;
}

const pt_json_schema pt_json_lichess = {is_lichess, read_lichess_tags, read_lichess_moves};
