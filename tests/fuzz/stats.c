/* Saved runs: as bytes, and as the forged keys and sums that a right checksum would let through. */
#include <stdlib.h>

#include "fuzz.h"
#include "stats/saved_counts.h"
#include "stats/stats.h"

enum {
    MEMORY = 1 << 20
};

static void read_as_file(pt_text bytes)
{
    pt_source *source = NULL;
    pt_query_text topic = {0};
    pt_group_sums *tally = NULL;
    pt_error error;
    if (pt_source_open_memory("fuzz", bytes, NULL, &source, &error) == PT_OK &&
        pt_saved_counts_read(source, &topic, MEMORY, &tally, &error) == PT_OK && !tally)
        abort();
    pt_source_close(source);
    pt_query_text_free(&topic);
    pt_group_sums_free(tally);
}

static void print(const pt_stats_query *question, unsigned choices, pt_group_sums *tally)
{
    const pt_stats_display presentation = {
        .style.format = (pt_table_format)(choices % 8 % (PT_TABLE_MARKDOWN + 1)),
        .as_html = choices & 8,
        .color = true,
        .memory = MEMORY,
        .has_sprt = true,
        .sprt = {0, 5, 0.05, 0.05, PT_ELO_NORMALIZED},
        .tournament = {.system = (pt_system)(choices / 16 % 3),
                       .points = {[PT_WON] = 3, [PT_DRAWN] = 1},
                       .tiebreaks = {PT_DIRECT_ENCOUNTER, PT_PROGRESSIVE},
                       .tiebreak_count = 2},
    };
    pt_sink *sink = NULL;
    pt_error note;
    pt_error error;
    if (pt_sink_open("/dev/null", &sink, &error) != PT_OK)
        abort();
    pt_stats_print(question, &presentation, tally, sink, &note, &error);
    pt_sink_discard(sink);
}

static void read_as_tally(pt_text bytes)
{
    pt_cursor cursor = pt_cursor_of(bytes);
    size_t reports = 0;
    while (pt_stats_report_names[reports])
        reports++;
    const char *name = pt_stats_report_names[pt_cursor_byte(&cursor) % (reports + 1)];
    const char *names[] = {"key"};
    unsigned choices = pt_cursor_byte(&cursor);
    const pt_stats_query question = {.report = name ? pt_stats_report_named(pt_text_of(name))
                                                    : &pt_groups_report,
                                     .fields = {.count = 1, .names = names},
                                     .has_player = choices & 128};
    size_t width = pt_report_width(question.report, question.has_player);
    pt_group_sums *tally = pt_group_sums_new(width, MEMORY);
    if (!tally)
        abort();
    while (cursor.rest.size) {
        pt_text key = pt_cursor_prefixed(&cursor);
        uint64_t sums[PT_MAX_GROUP_WIDTH] = {0};
        for (size_t i = 0; i < width; i++)
            sums[i] = pt_cursor_varint(&cursor);
        pt_group_sums_add(tally, key, sums, NULL);
    }
    print(&question, choices, tally);
    pt_group_sums_free(tally);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pt_text bytes = {(const char *)data, size};
    read_as_file(bytes);
    read_as_tally(bytes);
    return 0;
}
