#include "format/scid/index.h"

#include "base/bytes.h"

/* The magic string, and the version: 400. */
static const pt_text si4_signature = PT_TEXT_INIT("Scid.si\0\x01\x90");

/* The results, by their numbers in an entry. */
static const pt_result stored_results[] = {PT_UNFINISHED, PT_WHITE_WINS, PT_BLACK_WINS, PT_DRAW};

enum {
    DATE_BITS = 20,
    RATING_BITS = 12,
    SAME_YEAR = 4, /* an event's year is stored as 1 to 7, and 0 means that it has no date */
    MAX_STORED_PLIES = 1023
};

static uint32_t low_bits(uint32_t value, unsigned count)
{
    return value & ((1U << count) - 1);
}

void pt_si4_add_number(pt_buffer *out, uint64_t value, unsigned size)
{
    char bytes[sizeof value];
    pt_store_be64(bytes, value);
    pt_buffer_add(out, bytes + sizeof bytes - size, size);
}

bool pt_si4_read_header(pt_text header, uint64_t *games)
{
    if (header.size < PT_SI4_HEADER_SIZE || !pt_text_has_prefix(header, si4_signature))
        return false;
    *games = pt_load_be32(header.data + 14) >> 8;
    return true;
}

void pt_si4_write_header(pt_buffer *out, uint32_t games)
{
    pt_buffer_add_text(out, si4_signature);
    pt_si4_add_number(out, 0, 4); /* the type of the database, which chooses its icon */
    pt_si4_add_number(out, games, 3);
    pt_si4_add_number(out, 1, 3);                               /* the game to show first */
    pt_buffer_add_repeated(out, '\0', PT_SI4_HEADER_SIZE - 20); /* descriptions */
}

static uint32_t absolute_event_date(uint32_t date, uint32_t stored)
{
    uint32_t years = stored >> PT_SCID_YEAR_SHIFT;
    uint32_t year = PT_MAX((date >> PT_SCID_YEAR_SHIFT) + years, (uint32_t)SAME_YEAR) - SAME_YEAR;
    return years ? year << PT_SCID_YEAR_SHIFT | low_bits(stored, PT_SCID_YEAR_SHIFT) : 0;
}

/* The result is 0 if the years are too far apart. */
static uint32_t relative_event_date(uint32_t date, uint32_t event_date)
{
    uint32_t years = (event_date >> PT_SCID_YEAR_SHIFT) + SAME_YEAR - (date >> PT_SCID_YEAR_SHIFT);
    if (!event_date || years < 1 || years > 7)
        return 0;
    return years << PT_SCID_YEAR_SHIFT | low_bits(event_date, PT_SCID_YEAR_SHIFT);
}

bool pt_si4_holds_event_date(uint32_t date, uint32_t event_date)
{
    return relative_event_date(date, event_date) != 0;
}

pt_scid_entry pt_si4_read_entry(const char *bytes)
{
    /* These three bytes have the high bits of the fields around them. */
    uint32_t extra = (uint8_t)bytes[6];
    uint32_t players = (uint8_t)bytes[9];
    uint32_t places = (uint8_t)bytes[14];
    uint32_t dates = pt_load_be32(bytes + 25);
    pt_scid_entry entry = {
        .offset = pt_load_be32(bytes),
        .size = (extra >> 7) << 16 | pt_load_be16(bytes + 4),
        .flags = low_bits(extra, 6) << 16 | pt_load_be16(bytes + 7),
        .name_ids[PT_SCID_WHITE] = (players >> 4) << 16 | pt_load_be16(bytes + 10),
        .name_ids[PT_SCID_BLACK] = low_bits(players, 4) << 16 | pt_load_be16(bytes + 12),
        .name_ids[PT_SCID_EVENT] = (places >> 5) << 16 | pt_load_be16(bytes + 15),
        .name_ids[PT_SCID_SITE] = low_bits(places >> 2, 3) << 16 | pt_load_be16(bytes + 17),
        .name_ids[PT_SCID_ROUND] = low_bits(places, 2) << 16 | pt_load_be16(bytes + 19),
        .result = stored_results[low_bits((uint8_t)bytes[21] >> 4U, 2)],
        .eco = pt_load_be16(bytes + 23),
        .date = low_bits(dates, DATE_BITS),
    };
    entry.event_date = absolute_event_date(entry.date, dates >> DATE_BITS);
    for (size_t color = 0; color < 2; color++) {
        uint32_t rating = pt_load_be16(bytes + 29 + 2 * color);
        entry.ratings[color] = (uint16_t)low_bits(rating, RATING_BITS);
        entry.rating_kinds[color] = (uint8_t)(rating >> RATING_BITS);
    }
    return entry;
}

pt_scid_entry pt_si5_read_entry(const char *bytes)
{
    uint32_t words[12];
    for (size_t i = 0; i < PT_COUNT(words); i++)
        words[i] = pt_load_le32(bytes + 4 * i);
    return (pt_scid_entry){
        .name_ids[PT_SCID_WHITE] = low_bits(words[0], 28),
        .name_ids[PT_SCID_BLACK] = low_bits(words[1], 28),
        .name_ids[PT_SCID_EVENT] = low_bits(words[2], 28),
        .name_ids[PT_SCID_SITE] = words[3],
        .name_ids[PT_SCID_ROUND] = low_bits(words[4], 31),
        .is_chess960 = words[4] >> 31,
        .ratings = {(uint16_t)(words[5] >> DATE_BITS), (uint16_t)(words[6] >> DATE_BITS)},
        .date = low_bits(words[5], DATE_BITS),
        .event_date = low_bits(words[6], DATE_BITS),
        .flags = low_bits(words[7], 22),
        .size = words[8] >> 15,
        .offset = (uint64_t)low_bits(words[8], 15) << 32 | words[9],
        .rating_kinds = {(uint8_t)low_bits(words[11] >> 21, 3),
                         (uint8_t)low_bits(words[11] >> 18, 3)},
        .result = stored_results[low_bits(words[11] >> 16, 2)],
        .eco = (uint16_t)words[11],
    };
}

/* Rounds COUNT to four bits, which stand for 0 to 10, 15, 20, 30, 40 and 50. */
static uint32_t rounded_count(uint32_t count)
{
    static const uint32_t thresholds[] = {13, 18, 25, 35, 45};
    uint32_t code = PT_MIN(count, 10U);
    for (size_t i = 0; i < PT_COUNT(thresholds); i++)
        code += count >= thresholds[i];
    return code;
}

static void write_name_ids(pt_buffer *out, const uint32_t *ids)
{
    pt_si4_add_number(out, (ids[PT_SCID_WHITE] >> 16) << 4 | ids[PT_SCID_BLACK] >> 16, 1);
    pt_si4_add_number(out, ids[PT_SCID_WHITE], 2);
    pt_si4_add_number(out, ids[PT_SCID_BLACK], 2);
    uint32_t high_bits =
        (ids[PT_SCID_EVENT] >> 16) << 5 | (ids[PT_SCID_SITE] >> 16) << 2 | ids[PT_SCID_ROUND] >> 16;
    pt_si4_add_number(out, high_bits, 1);
    pt_si4_add_number(out, ids[PT_SCID_EVENT], 2);
    pt_si4_add_number(out, ids[PT_SCID_SITE], 2);
    pt_si4_add_number(out, ids[PT_SCID_ROUND], 2);
}

void pt_si4_write_entry(pt_buffer *out, const pt_scid_entry *entry, const pt_scid_summary *summary)
{
    pt_si4_add_number(out, entry->offset, 4);
    pt_si4_add_number(out, entry->size, 2);
    pt_si4_add_number(out, (entry->size >> 16) << 23 | entry->flags, 3);
    write_name_ids(out, entry->name_ids);

    uint32_t result = 0;
    while (stored_results[result] != entry->result)
        result++;
    pt_si4_add_number(out, result << 4 | rounded_count(summary->nags), 1);
    pt_si4_add_number(
        out, rounded_count(summary->comments) << 4 | rounded_count(summary->variations), 1);
    pt_si4_add_number(out, entry->eco, 2);
    pt_si4_add_number(
        out, relative_event_date(entry->date, entry->event_date) << DATE_BITS | entry->date, 4);
    for (size_t color = 0; color < 2; color++)
        pt_si4_add_number(
            out, (uint32_t)entry->rating_kinds[color] << RATING_BITS | entry->ratings[color], 2);

    /* The top byte may name one of Scid's built-in openings. With 0, Scid looks at the moves. */
    pt_si4_add_number(out, summary->final_material, 4);
    uint32_t plies = PT_MIN(summary->plies, (uint32_t)MAX_STORED_PLIES);
    pt_si4_add_number(out, plies, 1);
    pt_si4_add_number(out, (plies >> 8) << 6 | summary->home_pawn_count, 1);
    pt_si4_add_number(out, summary->home_pawns, 8);
}
