#include "curate/dedup_fields.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "format/lines/epd_uci.h"
#include "game/date.h"
#include "game/result.h"

/* Sources spell the names of events and towns in many ways, so two names do not prove two games.
 * But players also repeat short draws. The more the names differ, the more points of other
 * evidence two games need to count as one. */
enum {
    DAY_POINTS = 2,
    ROUND_POINTS = 1,
    TIME_POINTS = 2,
    PLIES_FOR_A_POINT = 20,
    LONG_GAME = 40,      /* in plies */
    LONG_WIN_POINTS = 2, /* nobody loses the same long game twice to one opponent */

    NEEDED_FOR_SIMILAR_NAME = 2,
    NEEDED_FOR_OTHER_SITE = 3,
    NEEDED_FOR_OTHER_EVENT = 4,
    NEEDED_FOR_TRUNCATED = 3 /* a long finished game that begins a longer one */
};

static bool is_unknown(pt_text value)
{
    return pt_tag_is_missing(value) || value.data[0] == '?';
}

static uint32_t value_hash(pt_text value)
{
    return is_unknown(value) ? 0 : (uint32_t)pt_hash(value, 0) | 1;
}

/* "03" is round 3, and a spreadsheet writes it as "3.0". */
static uint32_t round_part_of(pt_text part)
{
    uint64_t number = 0;
    part = pt_text_trim(part);
    return pt_text_to_unsigned(part, &number) && number <= UINT32_MAX ? (uint32_t)number
                                                                      : value_hash(part);
}

static void read_round(uint32_t *values, pt_text round)
{
    pt_text part;
    if (pt_text_split(&round, '.', &part))
        values[PT_DEDUP_ROUND] = pt_text_is(part, "0") ? value_hash(part) : round_part_of(part);
    if (pt_text_split(&round, '.', &part))
        values[PT_DEDUP_SUBROUND] = round_part_of(part);
    values[PT_DEDUP_ROUND_REST] = value_hash(round);
}

static bool is_in_word(char c)
{
    return pt_is_alphanumeric(c) || (c & 0x80);
}

/* These words mark games that the same players may play beside their other games of one event, even
 * on the same day. Returns a bit for each such word, and 0 for any other. */
static uint32_t stage_bit(pt_text word)
{
    static const pt_text stages[] = {
        PT_TEXT_INIT("rapid"),     PT_TEXT_INIT("blitz"),    PT_TEXT_INIT("bullet"),
        PT_TEXT_INIT("blindfold"), PT_TEXT_INIT("playoff"),  PT_TEXT_INIT("playoffs"),
        PT_TEXT_INIT("off"),       PT_TEXT_INIT("tiebreak"), PT_TEXT_INIT("tiebreaks"),
        PT_TEXT_INIT("tie"),       PT_TEXT_INIT("tb"),       PT_TEXT_INIT("armageddon")};
    /* Unrolled, so that each length and first letter is a constant. */
#pragma GCC unroll 12
    for (size_t i = 0; i < PT_COUNT(stages); i++)
        if (word.size == stages[i].size && pt_lower(word.data[0]) == stages[i].data[0] &&
            pt_text_is_caseless(word, stages[i].data))
            return UINT32_C(2) << i;
    return 0;
}

/* If STAGE is not NULL, it gets the stage_bit of each word, and bit 0 if there is any word. */
static pt_place_name place_name_of(pt_text name, uint32_t *stage, pt_buffer *scratch)
{
    pt_place_name place = {0};
    if (pt_ascii_prefix(name) < name.size) {
        scratch->size = 0;
        pt_utf8_fold(scratch, name);
        name = pt_buffer_text(scratch);
    }
    size_t count = 0;
    for (size_t i = 0; i < name.size; i++) {
        uint32_t word = 0;
        size_t start = i;
        for (; i < name.size && is_in_word(name.data[i]); i++)
            word = word * 263 + (uint8_t)(name.data[i] | 0x20); /* in lower case */
        if (word)
            place.whole = (uint32_t)pt_hash_add(place.whole, word) | 1;
        if (word && stage)
            *stage |= 1 | stage_bit((pt_text){name.data + start, i - start});
        if (word && count < PT_PLACE_WORDS)
            place.words[count++] = (uint16_t)(word % UINT16_MAX + 1);
    }
    return place;
}

/* The host and path of an address such as "https://lichess.org/q7ZvsdUF". Empty for other text. */
static pt_text page_of(pt_text address)
{
    if (!pt_text_starts(address, "http") ||
        !(pt_text_take(&address, "https://") || pt_text_take(&address, "http://")))
        return PT_TEXT("");
    pt_text_take(&address, "www.");
    const char *slash = memchr(address.data, '/', address.size);
    return slash && slash + 1 < address.data + address.size ? address : PT_TEXT("");
}

typedef struct tags {
    pt_text event, site, round, utc_time, local_time, link, rest_of_line;
    pt_text time_control, end_time, event_date;
} tags;

/* Where FOUND keeps the tag NAME, or NULL. One pass over the tags is faster than a search for each.
 */
static pt_text *slot_for(tags *found, pt_text name)
{
    if (pt_text_is(name, "Event"))
        return &found->event;
    if (pt_text_is(name, "Site"))
        return &found->site;
    if (pt_text_is(name, "Round"))
        return &found->round;
    if (pt_text_is(name, "UTCTime"))
        return &found->utc_time;
    if (pt_text_is(name, "Time") || pt_text_is(name, "StartTime") ||
        pt_text_is(name, "GameStartTime"))
        return &found->local_time;
    if (pt_text_is(name, "TimeControl"))
        return &found->time_control;
    if (pt_text_is(name, "EndTime") || pt_text_is(name, "GameEndTime"))
        return &found->end_time;
    if (pt_text_is(name, "EventDate"))
        return &found->event_date;
    if (pt_text_is(name, "Link"))
        return &found->link;
    if (pt_text_is(name, PT_OPERATIONS_TAG) || pt_text_is(name, PT_COLUMNS_TAG))
        return &found->rest_of_line;
    return NULL;
}

pt_dedup_fields pt_dedup_fields_of(const pt_game *game, pt_buffer *scratch)
{
    tags found = {0};
    for (size_t i = 0; i < game->tag_count; i++) {
        pt_text *slot = slot_for(&found, game->tags[i].name);
        if (slot && !slot->size)
            *slot = pt_text_trim(game->tags[i].value);
    }
    pt_date date = pt_game_date(game);
    pt_text link = page_of(found.link.size ? found.link : found.site);
    pt_text context = found.rest_of_line.size || game->plies ? found.rest_of_line : found.event;
    const char *irregular = pt_game_irregular_result(game);
    pt_dedup_fields result = {
        .values = {[PT_DEDUP_YEAR] = date.year,
                   [PT_DEDUP_MONTH] = date.month,
                   [PT_DEDUP_DAY] = date.day,
                   [PT_DEDUP_RESULT] = irregular ? value_hash(pt_text_of(irregular)) : game->result,
                   [PT_DEDUP_UTC_TIME] = value_hash(found.utc_time),
                   [PT_DEDUP_LOCAL_TIME] = value_hash(found.local_time),
                   [PT_DEDUP_LINK] = value_hash(link),
                   [PT_DEDUP_CONTEXT] = value_hash(context),
                   [PT_DEDUP_TIME_CONTROL] = value_hash(found.time_control),
                   [PT_DEDUP_END_TIME] = value_hash(found.end_time),
                   [PT_DEDUP_EVENT_YEAR] = value_hash((pt_text){
                       found.event_date.data, PT_MIN(found.event_date.size, strlen("YYYY"))})},
        .is_decisive = game->result == PT_WHITE_WINS || game->result == PT_BLACK_WINS,
        .site = place_name_of(found.site, NULL, scratch),
    };
    result.event = place_name_of(found.event, &result.values[PT_DEDUP_STAGE], scratch);
    read_round(result.values, found.round);
    return result;
}

static bool has_all_words(const pt_place_name *name, const pt_place_name *wanted)
{
    for (size_t i = 0; i < PT_PLACE_WORDS && wanted->words[i]; i++) {
        size_t k = 0;
        while (k < PT_PLACE_WORDS && name->words[k] != wanted->words[i])
            k++;
        if (k == PT_PLACE_WORDS)
            return false;
    }
    return true;
}

/* Names are similar if one has all the words of the other, as "Linares ESP" and "Linares" do. */
static unsigned points_needed(const pt_place_name *a, const pt_place_name *b, unsigned if_different)
{
    if (!a->whole || !b->whole || a->whole == b->whole)
        return 0;
    return has_all_words(a, b) || has_all_words(b, a) ? NEEDED_FOR_SIMILAR_NAME : if_different;
}

static bool both_know(const pt_dedup_fields *a, const pt_dedup_fields *b, size_t index)
{
    return a->values[index] && b->values[index];
}

static unsigned points_of_moves(const pt_dedup_fields *game, pt_overlap overlap)
{
    bool is_long_win = overlap.plies >= LONG_GAME && game->is_decisive;
    return overlap.plies / PLIES_FOR_A_POINT + (is_long_win ? LONG_WIN_POINTS : 0);
}

static unsigned points_of(const pt_dedup_fields *a, const pt_dedup_fields *b, pt_overlap overlap)
{
    if (!overlap.names_players)
        return 0;
    unsigned points = points_of_moves(a, overlap);
    points += both_know(a, b, PT_DEDUP_DAY) ? DAY_POINTS : 0;
    points += both_know(a, b, PT_DEDUP_ROUND) ? ROUND_POINTS : 0;
    return points + (both_know(a, b, PT_DEDUP_UTC_TIME) ? TIME_POINTS : 0);
}

/* A complete short game may begin like a longer game between the same players, so this needs
 * more evidence than equal moves. */
static bool is_truncated_copy(const pt_dedup_fields *shorter, const pt_dedup_fields *longer,
                              pt_overlap overlap)
{
    bool is_long = overlap.plies >= LONG_GAME;
    if (!shorter->values[PT_DEDUP_RESULT])
        return is_long || (overlap.plies && overlap.names_players);
    if (is_long)
        return points_of(shorter, longer, overlap) >= NEEDED_FOR_TRUNCATED;
    bool is_same_event = shorter->event.whole && shorter->event.whole == longer->event.whole;
    return overlap.plies && overlap.names_players && both_know(shorter, longer, PT_DEDUP_ROUND) &&
           (is_same_event || both_know(shorter, longer, PT_DEDUP_DAY));
}

bool pt_dedup_fields_match(const pt_dedup_fields *first, const pt_dedup_fields *second,
                           pt_overlap overlap)
{
    bool is_proven =
        both_know(first, second, PT_DEDUP_LINK) ||
        (overlap.names_players && points_of_moves(first, overlap) >= NEEDED_FOR_OTHER_EVENT);
    for (size_t i = 0; i < (is_proven ? PT_DEDUP_STAGE : PT_DEDUP_VALUES); i++)
        if (both_know(first, second, i) && first->values[i] != second->values[i])
            return false;
    unsigned points = points_of(first, second, overlap);
    return points >= points_needed(&first->event, &second->event, NEEDED_FOR_OTHER_EVENT) &&
           points >= points_needed(&first->site, &second->site, NEEDED_FOR_OTHER_SITE) &&
           (!overlap.is_partial || is_truncated_copy(first, second, overlap));
}

void pt_dedup_fields_merge(pt_dedup_fields *known, const pt_dedup_fields *other)
{
    for (size_t i = 0; i < PT_DEDUP_VALUES; i++)
        if (other->values[i])
            known->values[i] = other->values[i];
    known->is_decisive |= other->is_decisive;
    if (!known->event.whole)
        known->event = other->event;
    if (!known->site.whole)
        known->site = other->site;
}
