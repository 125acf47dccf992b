/* A key is the player's colour, a byte for the kind of entry, the name, a NUL, and the date with
 * its bits inverted. So a line sorts before its continuations, and its newest games come first. */
#include "stats/dossier.h"

#include "game/date.h"
#include "game/setup_tags.h"
#include "notation/move_write.h"

enum {
    DOSSIER_PLIES = 16,
    DOSSIER_KEY_HEAD = 2,
    DOSSIER_KEY_TAIL = 5,
    RECENT_PART = 4, /* the newest quarter of the games is recent, but no more than: */
    MOST_RECENT_GAMES = 100
};

typedef enum dossier_kind {
    DOSSIER_LINE,
    DOSSIER_OPENING,
    DOSSIER_LEFT_OUT /* it has no name and no date */
} dossier_kind;

static void count_entry(pt_stats_worker *worker, dossier_kind kind, pt_text name, uint32_t date,
                        unsigned opponent)
{
    pt_buffer *key = &worker->sums.key;
    pt_buffer_add_char(key, (char)worker->side);
    pt_buffer_add_char(key, (char)kind);
    pt_buffer_add_text(key, name);
    pt_buffer_add_char(key, '\0');
    pt_buffer_add_be32(key, ~date);
    uint64_t *sums = pt_local_sums_row(&worker->sums);
    size_t outcome = pt_outcome_for(worker->side, worker->outcome);
    sums[outcome]++;
    if (opponent && outcome != PT_UNFINISHED) {
        sums[PT_DOSSIER_RATED + outcome]++;
        sums[PT_DOSSIER_OPPONENT_SUM] += opponent;
    }
}

void pt_dossier_count(pt_stats_worker *worker)
{
    const pt_game *game = worker->game;
    if (game->start.variant != PT_CHESS || pt_game_has_setup(game)) {
        count_entry(worker, DOSSIER_LEFT_OUT, PT_TEXT(""), 0, 0);
        return;
    }
    const pt_date day = pt_game_date(game);
    uint32_t date = day.year ? day.year * 10000 + day.month * 100 + day.day : 0;
    unsigned opponent = pt_game_rating(game, pt_opponent(worker->side));
    count_entry(worker, DOSSIER_LINE, PT_TEXT(""), date, opponent);
    /* The part of the name after a colon is the variation, which the lines show better. */
    pt_text name = worker->fields[0].kind == PT_CELL_TEXT ? worker->fields[0].text : PT_TEXT("");
    pt_text family;
    if (pt_text_split(&name, ':', &family))
        count_entry(worker, DOSSIER_OPENING, family, date, opponent);
    char line[DOSSIER_PLIES * (PT_MOVE_SIZE + sizeof " 10. ")];
    char *end = line;
    pt_position pos = game->start;
    for (size_t ply = 0; ply < PT_MIN(game->plies, (size_t)DOSSIER_PLIES); ply++) {
        if (ply)
            *end++ = ' ';
        if (pos.turn == PT_WHITE)
            end = pt_move_number_format(end, pos.move_number, PT_WHITE);
        end = pt_move_format_and_play(end, &pos, game->moves[ply], &(const pt_style){0});
        count_entry(worker, DOSSIER_LINE, pt_text_between(line, end), date, opponent);
    }
}

/* Reads the next group, and splits its key into the entry's IDENTITY and the DATE. */
static bool next_dossier_group(const pt_report_context *context, pt_group *group, pt_text *identity,
                               uint32_t *date)
{
    if (!pt_next_group(context, group))
        return false;
    const pt_text key = group->key;
    if (!pt_group_sums_check_key(context->groups, key.size >= DOSSIER_KEY_HEAD + DOSSIER_KEY_TAIL &&
                                                      (uint8_t)key.data[0] <= PT_BLACK &&
                                                      (uint8_t)key.data[1] <= DOSSIER_LEFT_OUT))
        return false;
    *identity = (pt_text){key.data, key.size - DOSSIER_KEY_TAIL};
    *date = ~pt_load_be32(key.data + key.size - sizeof *date);
    return true;
}

/* Sets WANTED to how many games are to be recent with each colour. */
static void count_recent_games(const pt_report_context *context, uint64_t *wanted)
{
    pt_group group;
    pt_text identity;
    for (uint32_t date = 0; next_dossier_group(context, &group, &identity, &date);)
        if (identity.size == DOSSIER_KEY_HEAD && date)
            wanted[(uint8_t)identity.data[0]] += pt_games(group.sums);
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
        wanted[color] =
            PT_MIN((wanted[color] + RECENT_PART - 1) / RECENT_PART, (uint64_t)MOST_RECENT_GAMES);
    pt_group_sums_rewind(context->groups);
}

/* Fills in a new ENTRY. Returns false if it has no parent, which means a damaged file. */
static bool place_entry(pt_dossier *dossier, pt_dossier_entry *entry)
{
    pt_text identity = pt_map_key(&dossier->entries, pt_map_index(entry));
    entry->color = (pt_color)identity.data[0];
    entry->is_opening = identity.data[1] == DOSSIER_OPENING;
    entry->name = pt_text_after(identity, DOSSIER_KEY_HEAD);
    if (entry->is_opening) {
        entry->parent = dossier->roots[entry->color];
    } else if (entry->name.size == 0) {
        dossier->roots[entry->color] = entry;
        return true;
    } else {
        /* The parent lacks the last move, and its number if it has one. */
        do
            identity.size--;
        while (identity.size > DOSSIER_KEY_HEAD &&
               (identity.data[identity.size] != ' ' || identity.data[identity.size - 1] == '.'));
        entry->parent = pt_map_find(&dossier->entries, identity);
        entry->plies = entry->parent ? entry->parent->plies + 1 : 0;
    }
    return entry->parent != NULL;
}

static void link_lines(pt_dossier *dossier)
{
    for (size_t i = 0; i < dossier->entries.count; i++) {
        pt_dossier_entry *entry = pt_map_value(&dossier->entries, i);
        if (entry->plies == 0)
            continue;
        pt_dossier_entry **link = &entry->parent->first_child;
        while (*link &&
               pt_dossier_games(*link, PT_ALL_TIME) >= pt_dossier_games(entry, PT_ALL_TIME))
            link = &(*link)->next_sibling;
        entry->next_sibling = *link;
        *link = entry;
    }
}

static void add_to_entry(pt_dossier_entry *entry, pt_dossier_period period, const uint64_t *sums)
{
    for (size_t i = 0; i < PT_DOSSIER_WIDTH; i++)
        entry->sums[period][i] += sums[i];
}

void pt_dossier_read(const pt_report_context *context, pt_dossier *dossier)
{
    *dossier = (pt_dossier){.entries = PT_MAP_OF(pt_dossier_entry)};
    pt_printer *printer = &context->rows->printer;
    uint64_t wanted[2] = {0};
    uint64_t left_out = 0;
    count_recent_games(context, wanted);
    pt_group group;
    pt_text identity;
    for (uint32_t date = 0; next_dossier_group(context, &group, &identity, &date);) {
        if (identity.data[1] == DOSSIER_LEFT_OUT) {
            left_out += pt_games(group.sums);
            continue;
        }
        bool is_new = false;
        pt_dossier_entry *entry = pt_map_insert(&dossier->entries, identity, &is_new);
        pt_rows_check_allocation(context->rows, entry != NULL);
        if (!entry ||
            (is_new && !pt_group_sums_check_key(context->groups, place_entry(dossier, entry))))
            break;
        if (!pt_printer_can_hold(printer, pt_map_memory(&dossier->entries)))
            pt_printer_check(printer, pt_fail(printer->error, PT_ERR_LIMIT,
                                              "the dossier needs more than --memory allows; raise "
                                              "that, or select fewer games"));
        add_to_entry(entry, PT_ALL_TIME, group.sums);
        if (!date)
            continue;
        uint32_t *since = &dossier->recent_since[entry->color];
        if (!entry->parent && pt_dossier_games(entry, PT_RECENT) < wanted[entry->color])
            *since = date;
        add_to_entry(entry, date >= *since ? PT_RECENT : PT_EARLIER, group.sums);
        entry->last_year = PT_MAX(entry->last_year, date / 10000);
    }
    link_lines(dossier);
    if (left_out)
        pt_error_set(&context->rows->note,
                     "%ju game%s of a variant or from a set-up position left out",
                     (uintmax_t)left_out, pt_plural(left_out));
}
