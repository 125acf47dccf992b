/* Saved runs: as bytes, and as the forged keys and sums that a right checksum would let through. */
#include <stdlib.h>

#include "fuzz.h"
#include "stats/saved.h"
#include "stats/stats.h"

enum {
    MEMORY = 1 << 20
};

static void read_as_file(pt_text bytes)
{
    pt_source *source = NULL;
    pt_topic topic = {0};
    pt_tally *tally = NULL;
    pt_error error;
    if (pt_source_open_memory("fuzz", bytes, NULL, &source, &error) == PT_OK &&
        pt_saved_read(source, &topic, MEMORY, &tally, &error) == PT_OK && !tally)
        abort();
    pt_source_close(source);
    pt_topic_free(&topic);
    pt_tally_free(tally);
}

static void print(const pt_question *question, unsigned choices, pt_tally *tally)
{
    const pt_presentation presentation = {
        .style.format = (pt_table_format)(choices % 8 % (PT_TABLE_MARKDOWN + 1)),
        .as_page = choices & 8,
        .color = true,
        .memory = MEMORY,
        .has_sprt = true,
        .sprt = {0, 5, 0.05, 0.05, PT_ELO_NORMALIZED},
        .tournament = {.system = (pt_system)(choices / 16 % 3),
                       .points = {[PT_WON] = 3, [PT_DRAWN] = 1},
                       .tiebreaks = {PT_DIRECT, PT_PROGRESSIVE},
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
    const pt_question question = {.report = name ? pt_stats_report_named(pt_text_of(name))
                                                 : &pt_groups_report,
                                  .fields = {.count = 1, .names = names},
                                  .has_player = choices & 128};
    size_t width = pt_report_width(question.report, question.has_player);
    pt_tally *tally = pt_tally_new(width, MEMORY);
    if (!tally)
        abort();
    while (cursor.rest.size) {
        pt_text key = pt_cursor_counted(&cursor);
        uint64_t sums[PT_TALLY_WIDEST] = {0};
        for (size_t i = 0; i < width; i++)
            sums[i] = pt_cursor_varint(&cursor);
        pt_tally_add(tally, key, sums, NULL);
    }
    print(&question, choices, tally);
    pt_tally_free(tally);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pt_text bytes = {(const char *)data, size};
    read_as_file(bytes);
    read_as_tally(bytes);
    return 0;
}
