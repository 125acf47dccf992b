#include "curate/names/player_list.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/unicode.h"
#include "curate/names/spelling_file.h"
#include "game/date.h"
#include "select/name_match.h"
#include "select/ratings.h"

enum {
    LOWEST_FIDE_ID = 100000, /* programs write small numbers for a player who has none */
    YOUNGEST_PLAYER = 4,
    OLDEST_PLAYER = 100
};

/* What a worker passes on for one game. The two names follow it. */
typedef struct game_summary {
    uint32_t year, round;
    uint32_t ratings[2], fide_ids[2], name_sizes[2];
} game_summary;

static uint32_t fide_id_of(const pt_game *game, pt_color color)
{
    const char *tag = color == PT_WHITE ? "WhiteFideId" : "BlackFideId";
    uint64_t id = 0;
    for (size_t i = 0; i < game->tag_count; i++)
        if (game->tags[i].name.size == strlen(tag) &&
            pt_text_is_caseless(game->tags[i].name, tag) &&
            pt_text_to_unsigned(pt_text_trim(game->tags[i].value), &id))
            return id >= LOWEST_FIDE_ID && id < PT_SEVERAL_IDS ? (uint32_t)id : 0;
    return 0;
}

/* Round 3.2 is board 2 of round 3, or the second game of a match. Either way a player has one
 * opponent in round 3. */
static uint32_t round_hash(const pt_game *game, pt_date date)
{
    pt_text event = pt_game_tag(game, "Event");
    pt_text rest = pt_game_tag(game, "Round");
    pt_text round = PT_TEXT("");
    uint64_t number = 0;
    pt_text_split(&rest, '.', &round);
    if (pt_tag_is_missing(event) || !pt_text_to_unsigned(round, &number) || !number)
        return 0;
    uint64_t hash = pt_hash(pt_game_tag(game, "Site"), pt_hash(event, number));
    return (uint32_t)pt_hash_add(hash, date.year * 100 + date.month) | 1;
}

static pt_status summarize_game(void *context, pt_job *job)
{
    (void)context;
    const pt_game *game = job->game;
    pt_date date = pt_game_date(game);
    game_summary summary = {.year = date.year, .round = round_hash(game, date)};
    size_t start = job->out->size;
    pt_buffer_add(job->out, &summary, sizeof summary);
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        size_t before = job->out->size;
        pt_unicode_normalize(job->out, pt_game_tag(game, pt_player_tag(color)),
                             PT_ASCII_PUNCTUATION);
        summary.name_sizes[color] = (uint32_t)(job->out->size - before);
        summary.ratings[color] = pt_game_rating(game, color);
        summary.fide_ids[color] = fide_id_of(game, color);
    }
    if (job->out->failed)
        return pt_fail_memory(job->error);
    memcpy(job->out->data + start, &summary, sizeof summary);
    return PT_OK;
}

static pt_player *find_or_add_player(pt_player_list *list, pt_text text)
{
    bool added = false;
    pt_player *player = pt_map_insert(&list->players, text, &added);
    if (!added)
        return player;
    player->text = pt_map_key(&list->players, pt_map_index(player));
    player->name = pt_person_name_parse(text, &list->arena, &list->scratch);
    const pt_person_name *name = &player->name;
    for (size_t i = 0; i < name->count && !player->surname_key; i++)
        if (!name->words[i].is_particle && !name->words[i].is_initial)
            player->surname_key = name->words[i].key;
    return list->arena.failed || list->scratch.failed ? NULL : player;
}

static void add_id(pt_player *player, pt_id_source source, uint32_t id)
{
    uint32_t *known = &player->ids[source];
    if (id)
        *known = !*known || *known == id ? id : PT_SEVERAL_IDS;
}

static pt_status add_summary(void *context, pt_text output, pt_error *error)
{
    pt_player_list *list = context;
    game_summary summary;
    memcpy(&summary, output.data, sizeof summary);
    const char *white = output.data + sizeof summary;
    pt_player *players[2];
    players[0] = find_or_add_player(list, (pt_text){white, summary.name_sizes[0]});
    players[1] =
        find_or_add_player(list, (pt_text){white + summary.name_sizes[0], summary.name_sizes[1]});
    if (!players[0] || !players[1])
        return pt_fail_memory(error);
    for (size_t side = 0; side < 2; side++) {
        const pt_player *opponent = players[!side];
        const pt_career_game game = {.year = summary.year,
                                     .rating = summary.ratings[side],
                                     .round = opponent->name.count ? summary.round : 0,
                                     .opponent = (uint32_t)pt_map_index(opponent),
                                     .opponent_key = opponent->surname_key};
        add_id(players[side], PT_ID_FIDE, summary.fide_ids[side]);
        if (players[side]->name.count && !pt_career_add(&players[side]->career, &game))
            return pt_fail_memory(error);
    }
    return PT_OK;
}

pt_step pt_player_list_step(pt_player_list *list)
{
    list->players.value_size = sizeof(pt_player);
    return (pt_step){
        .context = list, .needs = PT_NEEDS_TAGS, .game = summarize_game, .collect = add_summary};
}

typedef struct listing_search {
    pt_player_list *list;
    pt_map latest;     /* from a key of listing_key to 1 + the number of its last player */
    uint32_t *earlier; /* for each player, the same for the one before with that key, or 0 */
    uint32_t id;
} listing_search;

/* Spelling files ignore punctuation, so "Wang, Hao" is "Wang Hao". */
static pt_text listing_key(pt_text name, pt_buffer *scratch)
{
    scratch->size = 0;
    pt_name_normalize(scratch, name);
    char *comma = scratch->size ? memchr(scratch->data, ',', scratch->size) : NULL;
    if (comma)
        *comma = ' ';
    return pt_buffer_text(scratch);
}

static bool was_alive(const pt_listed_player *listed, pt_career *career)
{
    unsigned first = 0;
    unsigned last = 0;
    unsigned end = listed->died ? listed->died : listed->born + OLDEST_PLAYER;
    return !pt_career_years(career, &first, &last) ||
           (last >= listed->born + YOUNGEST_PLAYER && (first <= end || end == OLDEST_PLAYER));
}

static bool identify_players(void *context, const pt_listed_player *listed)
{
    listing_search *search = context;
    pt_player_list *list = search->list;
    search->id++;
    for (size_t i = 0; i < listed->count; i++) {
        const uint32_t *latest =
            pt_map_find(&search->latest, listing_key(listed->spellings[i], &list->scratch));
        for (uint32_t next = latest ? *latest : 0; next; next = search->earlier[next - 1]) {
            pt_player *player = pt_player_at(list, next - 1);
            if (!was_alive(listed, &player->career))
                continue;
            add_id(player, PT_ID_SPELLING_FILE, search->id);
            list->scratch.size = 0;
            pt_unicode_normalize(&list->scratch, listed->spellings[0], PT_ASCII_PUNCTUATION);
            player->listed_name = pt_arena_copy(&list->arena, pt_buffer_text(&list->scratch));
        }
    }
    return !list->arena.failed && !list->scratch.failed;
}

/* A spelling file cannot know who "Smith, J" is, even if it lists that for one player. */
static bool has_whole_first_name(const pt_person_name *name)
{
    size_t whole = 0;
    for (size_t i = name->surname_count; i < name->count; i++)
        whole += !name->words[i].is_initial &&
                 (!name->words[i].may_be_cut || name->words[i].plain.size > 2);
    return whole >= (name->surname_count ? 1 : 2);
}

pt_status pt_player_list_identify(pt_player_list *list, const char *path, const char *encoding,
                                  pt_error *error)
{
    size_t count = list->players.count;
    listing_search search = {list, PT_MAP_OF(uint32_t), calloc(count + 1, sizeof(uint32_t)), 0};
    bool has_memory = search.earlier != NULL;
    for (uint32_t i = 0; has_memory && i < count; i++) {
        const pt_player *player = pt_player_at(list, i);
        if (!has_whole_first_name(&player->name))
            continue;
        uint32_t *latest =
            pt_map_insert(&search.latest, listing_key(player->text, &list->scratch), NULL);
        has_memory = latest != NULL;
        if (latest) {
            search.earlier[i] = *latest;
            *latest = i + 1;
        }
    }
    pt_status status = has_memory
                           ? pt_spelling_file_read(path, encoding, identify_players, &search, error)
                           : pt_fail_memory(error);
    /* A name that the file has for several players is left to the games. */
    for (size_t i = 0; i < count; i++)
        if (pt_player_at(list, i)->ids[PT_ID_SPELLING_FILE] == PT_SEVERAL_IDS)
            pt_player_at(list, i)->ids[PT_ID_SPELLING_FILE] = 0;
    pt_map_free(&search.latest);
    free(search.earlier);
    return status;
}

void pt_player_list_free(pt_player_list *list)
{
    for (size_t i = 0; i < list->players.count; i++)
        pt_career_free(&pt_player_at(list, i)->career);
    pt_map_free(&list->players);
    pt_arena_free(&list->arena);
    pt_buffer_free(&list->scratch);
}
