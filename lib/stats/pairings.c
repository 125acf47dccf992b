#include "stats/pairings.h"

#include <stdlib.h>

/* The sums of a pairing. The number of ratings and their total each have one sum for each
 * colour. */
enum {
    PAIRING_GAMES,
    PAIRING_RATINGS,
    PAIRING_RATING_SUM = PAIRING_RATINGS + 2
};

/* The decoded key of a pairing. The encoded key begins with the event's natural sort key, so that
 * events come out in order, and ends with the size of that sort key. */
typedef struct pairing_key {
    pt_text event, town;
    pt_date date;
    uint32_t round;
    pt_text names[2]; /* empty for PT_NO_PLAYER */
    size_t outcome;
    pt_record_kind kind;
} pairing_key;

static void add_pairing_key(pt_buffer *out, const pairing_key *key)
{
    pt_cell event = pt_cell_known(key->event);
    pt_sort_key_add(out, &event, false);
    size_t sort_key_size = out->size;
    pt_buffer_add_prefixed(out, key->event);
    pt_buffer_add_be32(out, pt_date_key(key->date));
    pt_buffer_add_be32(out, key->round);
    pt_buffer_add_prefixed(out, key->names[PT_WHITE]);
    pt_buffer_add_prefixed(out, key->names[PT_BLACK]);
    pt_buffer_add_char(out, (char)key->outcome);
    pt_buffer_add_char(out, (char)key->kind);
    pt_buffer_add_prefixed(out, key->town);
    pt_buffer_add_be32(out, (uint32_t)sort_key_size);
}

/* The keys of format 1 have no date, outcome, kind or town. Returns false if BYTES are not a valid
 * key. */
static bool parse_pairing_key(pt_text bytes, bool is_format_1, pairing_key *key)
{
    pt_cursor cursor = pt_cursor_of(bytes);
    pt_cursor_bytes(&cursor, bytes.size >= 4 ? pt_load_be32(bytes.data + bytes.size - 4) : 0);
    key->event = pt_cursor_prefixed(&cursor);
    uint32_t date = is_format_1 ? 0 : pt_cursor_be32(&cursor);
    key->date = (pt_date){date >> 16, date >> 8 & 0xff, date & 0xff};
    key->round = pt_cursor_be32(&cursor);
    key->names[PT_WHITE] = pt_cursor_prefixed(&cursor);
    key->names[PT_BLACK] = pt_cursor_prefixed(&cursor);
    key->outcome = is_format_1 ? 0 : pt_cursor_byte(&cursor);
    unsigned kind = is_format_1 ? 0 : pt_cursor_byte(&cursor);
    key->kind = (pt_record_kind)(kind % PT_RECORD_KINDS);
    key->town = is_format_1 ? PT_TEXT("") : pt_cursor_prefixed(&cursor);
    pt_cursor_be32(&cursor);
    return pt_cursor_done(&cursor) && key->outcome < PT_OUTCOMES && kind < PT_RECORD_KINDS &&
           key->date.month <= 12 && key->date.day <= 31;
}

/* The round number, such as 3 for "3.12"; 0 if there is none. */
static uint32_t round_of(const pt_game *game)
{
    pt_text tag = pt_game_tag(game, "Round");
    pt_text digits = {tag.data, 0};
    while (digits.size < tag.size && pt_is_digit(tag.data[digits.size]))
        digits.size++;
    uint64_t round = 0;
    return pt_text_to_unsigned(digits, &round) && round <= UINT32_MAX ? (uint32_t)round : 0;
}

/* Pairing programs often give a bye no Date, but the same EventDate as the games. */
static pt_date date_of(const pt_game *game)
{
    pt_date date = pt_game_date(game);
    if (!date.year)
        pt_date_parse(pt_game_tag(game, "EventDate"), &date);
    return !date.year ? (pt_date){0} : !date.month ? (pt_date){.year = date.year} : date;
}

/* The Site without its country: "Biel" for "Biel SUI", "Biel (SUI)" or "Biel, Switzerland". Empty
 * for a URL, since servers give each game its own. */
static pt_text town_of(const pt_game *game)
{
    pt_text site = pt_tag_or_empty(pt_game_tag(game, "Site"));
    size_t size = 0;
    while (size < site.size && !strchr(",(:", site.data[size]))
        size++;
    const char *end = site.data + size;
    if (size > 4 && end[-4] == ' ' && pt_is_upper(end[-3]) && pt_is_upper(end[-1]))
        size -= 4;
    return pt_text_starts(site, "http") ? PT_TEXT("") : pt_text_trim((pt_text){site.data, size});
}

void pt_count_pairing(pt_stats_worker *worker)
{
    const pt_game *game = worker->game;
    pairing_key key = {.event = pt_tag_or_empty(pt_game_tag(game, "Event")),
                       .town = town_of(game),
                       .date = date_of(game),
                       .round = round_of(game),
                       .outcome = worker->outcome,
                       .kind = worker->kind};
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        pt_text name = pt_tag_or_empty(pt_game_tag(game, pt_player_tag(color)));
        key.names[color] = key.kind == PT_BYE && pt_name_is_bye(name) ? PT_TEXT("") : name;
    }
    add_pairing_key(&worker->sums.key, &key);
    uint64_t *sums = pt_local_sums_row(&worker->sums);
    sums[PAIRING_GAMES]++;
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        unsigned rating = pt_game_rating(game, color);
        sums[PAIRING_RATINGS + color] += rating != 0;
        sums[PAIRING_RATING_SUM + color] += rating;
    }
}

/* Format 1 has a sum for each of these outcomes, and then the four sums of the ratings. */
pt_status pt_upgrade_pairing(pt_group old, pt_group_sums *groups, pt_error *error)
{
    static const struct {
        size_t outcome;
        pt_record_kind kind;
    } counted[] = {
        {PT_UNFINISHED, PT_PLAYED_GAME}, {PT_WON, PT_PLAYED_GAME}, {PT_DRAWN, PT_PLAYED_GAME},
        {PT_LOST, PT_PLAYED_GAME},       {PT_WON, PT_FORFEIT},     {PT_LOST, PT_FORFEIT},
        {PT_ZERO_TO_ZERO, PT_FORFEIT}};
    pairing_key key;
    if (!parse_pairing_key(old.key, true, &key))
        return pt_fail(error, PT_ERR_FORMAT, "a saved run is damaged: it has impossible counts");
    bool is_bye = !key.names[PT_WHITE].size || !key.names[PT_BLACK].size;
    uint64_t sums[PT_PAIRING_WIDTH] = {0};
    const size_t ratings_size = (PT_PAIRING_WIDTH - PAIRING_RATINGS) * sizeof *sums;
    memcpy(sums + PAIRING_RATINGS, old.sums + PT_COUNT(counted), ratings_size);
    pt_buffer bytes = {0};
    pt_status status = PT_OK;
    for (size_t i = 0; i < PT_COUNT(counted) && status == PT_OK; i++) {
        if (!(sums[PAIRING_GAMES] = old.sums[i]))
            continue;
        key.outcome = counted[i].outcome;
        key.kind = is_bye ? PT_BYE : counted[i].kind;
        bytes.size = 0;
        add_pairing_key(&bytes, &key);
        status = bytes.failed ? pt_fail_memory(error)
                              : pt_group_sums_add(groups, pt_buffer_text(&bytes), sums, error);
        /* The ratings are those of all these games, so they are added once. */
        memset(sums + PAIRING_RATINGS, 0, ratings_size);
    }
    pt_buffer_free(&bytes);
    return status;
}

/* False if memory ran out. */
static bool add_to_event(pt_event *event, const pairing_key *key, const uint64_t *sums)
{
    pt_pairing pairing = {.date = key->date,
                          .round = key->round,
                          .players = {PT_NO_PLAYER, PT_NO_PLAYER},
                          .outcome = (uint8_t)key->outcome,
                          .kind = (uint8_t)key->kind,
                          .games = sums[PAIRING_GAMES]};
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        if (!key->names[color].size)
            continue;
        const void *player = pt_map_insert(&event->players, key->names[color], NULL);
        if (!player)
            return false;
        pairing.players[color] = (uint32_t)pt_map_index(player);
        pairing.ratings[color] = sums[PAIRING_RATINGS + color];
        pairing.rating_sums[color] = sums[PAIRING_RATING_SUM + color];
    }
    const void *town = key->town.size ? pt_map_insert(&event->towns, key->town, NULL) : NULL;
    pairing.town = town ? (uint32_t)pt_map_index(town) + 1 : 0;
    if ((key->town.size && !town) ||
        !PT_RESERVE(event->pairings, event->capacity, event->count + 1))
        return false;
    event->pairings[event->count++] = pairing;
    return true;
}

void pt_event_reader_start(pt_event_reader *reader)
{
    pt_group_sums_rewind(reader->context->groups);
    reader->nameless = 0;
    reader->has_next = pt_next_group(reader->context, &reader->next);
}

bool pt_event_reader_can_hold(const pt_event_reader *reader, size_t more)
{
    const pt_event *event = &reader->event;
    pt_printer *printer = &reader->context->rows->printer;
    size_t bytes = pt_map_memory(&event->players) + pt_map_memory(&event->towns) +
                   event->capacity * sizeof(pt_pairing);
    if (pt_rows_ok(reader->context->rows) && !pt_printer_can_hold(printer, bytes + more))
        printer->status = pt_fail(printer->error, PT_ERR_LIMIT,
                                  "the event \"%.*s\" is too large to rank within --memory",
                                  PT_TEXT_ARG(pt_excerpt(pt_buffer_text(&event->name))));
    return pt_rows_ok(reader->context->rows);
}

bool pt_event_reader_next(pt_event_reader *reader)
{
    const pt_report_context *context = reader->context;
    pt_event *event = &reader->event;
    pt_event_reader_free(reader);
    for (; reader->has_next; reader->has_next = pt_next_group(context, &reader->next)) {
        pairing_key key;
        if (!pt_group_sums_check_key(context->groups,
                                     parse_pairing_key(reader->next.key, false, &key)))
            return false;
        if (!key.names[PT_WHITE].size && !key.names[PT_BLACK].size) {
            reader->nameless += reader->next.sums[PAIRING_GAMES];
            continue;
        }
        if (!event->count)
            pt_buffer_add_text(&event->name, key.event);
        else if (!pt_text_equal(key.event, pt_buffer_text(&event->name)))
            break;
        if (!pt_rows_check_allocation(context->rows,
                                      !event->name.failed &&
                                          add_to_event(event, &key, reader->next.sums)) ||
            !pt_event_reader_can_hold(reader, 0))
            return false;
    }
    return event->count && pt_rows_ok(context->rows);
}

void pt_event_reader_free(pt_event_reader *reader)
{
    pt_buffer_free(&reader->event.name);
    pt_map_free(&reader->event.players);
    pt_map_free(&reader->event.towns);
    free(reader->event.pairings);
    reader->event = (pt_event){0};
}
