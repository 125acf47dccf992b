#include "stats/saved_counts.h"

#include "base/hash.h"
#include "stats/report.h"

#define SIGNATURE "partie-stats saved run "

/* If a report changes its keys, its sums or their meaning after a release, raise this version, and
 * upgrade older runs as they are read. */
#define FORMAT_VERSION "2"

#define LACKS_SIDES "sides unknown"

enum {
    FORMAT_1_OUTCOMES = 4,
    READ_SIZE = 64 * 1024,
    MAX_LINE_SIZE = 64 << 20
};

static const struct {
    const char *label; /* in the file */
    const char *noun;  /* in messages */
} query_parts[PT_QUERY_PARTS] = {
    {"report ", "report"}, {"by ", "--by"},       {"selection ", "selection"}, {"mean ", "--mean"},
    {"sum ", "--sum"},     {"least ", "--least"}, {"greatest ", "--greatest"},
};

static const char hex_digits[] = "0123456789ABCDEF";

void pt_query_text_free(pt_query_text *query_text)
{
    for (size_t i = 0; i < PT_QUERY_PARTS; i++)
        pt_buffer_free(&query_text->parts[i]);
}

/* The values in the selection are quoted as for a shell, and may themselves hold "--player". */
bool pt_query_text_has_player(const pt_query_text *query_text)
{
    bool is_quoted = false;
    for (pt_text rest = pt_buffer_text(&query_text->parts[PT_QUERY_SELECTION]); rest.size;) {
        if (!is_quoted && pt_text_take(&rest, "--player "))
            return true;
        if (!is_quoted && pt_text_take(&rest, "\\'"))
            continue;
        is_quoted ^= rest.data[0] == '\'';
        rest = pt_text_after(rest, 1);
    }
    return false;
}

typedef struct writer {
    pt_sink *sink;
    pt_buffer line;
    uint64_t checksum;
    pt_status status;
    pt_error *error;
} writer;

/* Appends LABEL and BYTES. BYTES is percent-encoded, so that a line is ASCII and has spaces only
 * between its items. */
static void begin_line(writer *w, const char *label, pt_text bytes)
{
    pt_buffer_add_string(&w->line, label);
    for (size_t i = 0; i < bytes.size; i++) {
        unsigned char c = (unsigned char)bytes.data[i];
        const char escape[] = {'%', hex_digits[c >> 4], hex_digits[c & 15]};
        if (c > ' ' && c <= '~' && c != '%')
            pt_buffer_add_char(&w->line, (char)c);
        else
            pt_buffer_add(&w->line, escape, sizeof escape);
    }
}

static void finish_line(writer *w)
{
    if (w->status == PT_OK && w->line.size > MAX_LINE_SIZE)
        w->status = pt_fail(w->error, PT_ERR_LIMIT, "a key is too long to be saved");
    w->checksum = pt_hash(pt_buffer_text(&w->line), w->checksum);
    pt_buffer_add_char(&w->line, '\n');
    if (w->status == PT_OK)
        w->status = pt_sink_drain(w->sink, &w->line, w->error);
}

pt_status pt_saved_counts_write(const pt_query_text *query_text, pt_group_sums *groups,
                                pt_sink *sink, pt_error *error)
{
    writer w = {.sink = sink, .error = error};
    begin_line(&w, SIGNATURE, PT_TEXT(FORMAT_VERSION));
    finish_line(&w);
    for (size_t i = 0; i < PT_QUERY_PARTS; i++) {
        w.line.failed |= query_text->parts[i].failed;
        if (i >= PT_QUERY_AGGREGATES && !query_text->parts[i].size)
            continue;
        begin_line(&w, query_parts[i].label, pt_buffer_text(&query_text->parts[i]));
        finish_line(&w);
    }
    if (query_text->lacks_sides) {
        begin_line(&w, LACKS_SIDES, PT_TEXT(""));
        finish_line(&w);
    }
    const pt_first_name *first = pt_group_sums_first(groups);
    if (first->ordinal) {
        begin_line(&w, "first ", pt_buffer_text(&first->name));
        finish_line(&w);
    }
    pt_group_sums_rewind(groups);
    for (pt_group entry; w.status == PT_OK && pt_group_sums_next(groups, &entry);) {
        begin_line(&w, "key ", entry.key);
        for (size_t i = 0; i < pt_group_sums_width(groups); i++) {
            pt_buffer_add_char(&w.line, ' ');
            pt_buffer_add_unsigned(&w.line, entry.sums[i]);
        }
        finish_line(&w);
    }
    if (w.status == PT_OK)
        w.status = pt_group_sums_status(groups, error);
    pt_buffer_add_string(&w.line, "end ");
    pt_buffer_add_unsigned(&w.line, w.checksum);
    finish_line(&w);
    pt_buffer_free(&w.line);
    return w.status;
}

typedef struct reader {
    pt_source *source;
    pt_buffer bytes;
    size_t taken;
    pt_text line;
    uint64_t line_number;
    uint64_t checksum; /* of the run's lines before LINE */
    pt_buffer value;
    const pt_stats_report *report;
    bool is_format_1;
    pt_error *error;
} reader;

static pt_status fail_on_line(const reader *r, const char *why)
{
    return pt_fail(r->error, PT_ERR_FORMAT, "%s:%ju: %s", pt_source_name(r->source),
                   (uintmax_t)r->line_number, why);
}

static pt_status fail_as_damaged(const reader *r)
{
    return fail_on_line(r, "the saved run is damaged");
}

/* PT_END if no byte is left. */
static pt_status read_line(reader *r)
{
    r->line_number++;
    for (size_t searched = 0;;) {
        pt_text rest = pt_text_after(pt_buffer_text(&r->bytes), r->taken);
        const char *end = memchr(rest.data + searched, '\n', rest.size - searched);
        if (end) {
            r->line = pt_text_between(rest.data, end);
            r->taken += r->line.size + 1;
            return PT_OK;
        }
        if (rest.size > MAX_LINE_SIZE)
            return fail_as_damaged(r);
        if (r->taken)
            memmove(r->bytes.data, rest.data, rest.size);
        searched = r->bytes.size = rest.size;
        r->taken = 0;
        char *room = pt_buffer_reserve(&r->bytes, READ_SIZE);
        size_t got = 0;
        pt_status status = room ? pt_source_read(r->source, room, READ_SIZE, &got, r->error)
                                : pt_fail_memory(r->error);
        if (status != PT_OK)
            return status;
        if (!got)
            return searched ? fail_on_line(r, "the saved run is cut short") : PT_END;
        r->bytes.size += got;
    }
}

static pt_status read_line_within_run(reader *r)
{
    r->checksum = pt_hash(r->line, r->checksum);
    pt_status status = read_line(r);
    return status == PT_END ? fail_on_line(r, "the saved run is cut short") : status;
}

static const char *find_digit(char c)
{
    return c ? strchr(hex_digits, c) : NULL;
}

/* Decodes percent-encoded TEXT into r->value. */
static pt_status decode(reader *r, pt_text text)
{
    r->value.size = 0;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        if (c == '%') {
            const char *high = i + 2 < text.size ? find_digit(text.data[++i]) : NULL;
            const char *low = high ? find_digit(text.data[++i]) : NULL;
            if (!low)
                return fail_as_damaged(r);
            c = (char)((high - hex_digits) << 4 | (low - hex_digits));
        }
        pt_buffer_add_char(&r->value, c);
    }
    return r->value.failed ? pt_fail_memory(r->error) : PT_OK;
}

/* Takes PART from the current line and reads the next. An empty list of aggregates has no line. */
static pt_status read_query_part(reader *r, pt_query_text *query_text, pt_query_part part)
{
    pt_text rest = r->line;
    bool has_line = pt_text_take(&rest, query_parts[part].label);
    if (!has_line && part < PT_QUERY_AGGREGATES)
        return fail_as_damaged(r);
    pt_status status = decode(r, has_line ? rest : PT_TEXT(""));
    if (status != PT_OK)
        return status;
    pt_text found = pt_buffer_text(&r->value);
    if (!query_text->is_known[part])
        pt_buffer_add_text(&query_text->parts[part], found);
    query_text->is_known[part] = true;
    if (query_text->parts[part].failed)
        return pt_fail_memory(r->error);
    pt_text wanted = pt_buffer_text(&query_text->parts[part]);
    if (pt_text_equal(found, wanted))
        return has_line ? read_line_within_run(r) : PT_OK;
    return pt_fail(r->error, PT_ERR_FORMAT,
                   "%s: saved with different options: its %s is \"%.*s\", not \"%.*s\"",
                   pt_source_name(r->source), query_parts[part].noun, PT_TEXT_ARG(found),
                   PT_TEXT_ARG(wanted));
}

/* Format 1 had four outcomes in each array. This inserts zeros for the irregular results, and for
 * any sums that were added at the end since then. */
static pt_status add_entry_of_format_1(const pt_stats_report *report, pt_group old,
                                       pt_group_sums *groups, pt_error *error)
{
    if (report->format_1.upgrade)
        return report->format_1.upgrade(old, groups, error);
    uint64_t sums[PT_MAX_GROUP_WIDTH] = {0};
    for (size_t i = 0; i < report->format_1.width; i++) {
        size_t arrays_before = PT_MIN(i / FORMAT_1_OUTCOMES, report->format_1.outcome_arrays);
        sums[i + arrays_before * (PT_OUTCOMES - FORMAT_1_OUTCOMES)] = old.sums[i];
    }
    return pt_group_sums_add(groups, old.key, sums, error);
}

static pt_status add_entry(reader *r, pt_text rest, pt_group_sums *groups)
{
    uint64_t sums[PT_MAX_GROUP_WIDTH] = {0};
    size_t width = r->is_format_1 ? r->report->format_1.width : pt_group_sums_width(groups);
    pt_text key;
    bool is_valid = pt_text_split(&rest, ' ', &key);
    for (size_t i = 0; is_valid && i < width; i++)
        is_valid = pt_text_to_unsigned(pt_text_word(&rest), &sums[i]);
    pt_status status = is_valid && rest.size == 0 ? decode(r, key) : fail_as_damaged(r);
    if (status != PT_OK)
        return status;
    const pt_group entry = {pt_buffer_text(&r->value), sums};
    return r->is_format_1 ? add_entry_of_format_1(r->report, entry, groups, r->error)
                          : pt_group_sums_add(groups, entry.key, sums, r->error);
}

static pt_status offer_first(reader *r, pt_text name, pt_first_name *first)
{
    pt_status status = decode(r, name);
    pt_first_name_offer(first, 1, pt_buffer_text(&r->value));
    return first->name.failed ? pt_fail_memory(r->error) : status;
}

static pt_status read_entries(reader *r, pt_query_text *query_text, pt_group_sums *groups)
{
    pt_status status = PT_OK;
    do {
        pt_text rest = r->line;
        uint64_t checksum = 0;
        if (pt_text_take(&rest, "key "))
            status = add_entry(r, rest, groups);
        else if (pt_text_take(&rest, "first "))
            status = offer_first(r, rest, pt_group_sums_first(groups));
        else if (pt_text_is(rest, LACKS_SIDES))
            query_text->lacks_sides = true;
        else if (!pt_text_take(&rest, "end ") || !pt_text_to_unsigned(rest, &checksum))
            status = fail_as_damaged(r);
        else if (checksum != r->checksum)
            status = fail_on_line(r, "the saved run is damaged: its checksum is wrong");
        else
            break;
    } while (status == PT_OK && (status = read_line_within_run(r)) == PT_OK);
    return status;
}

/* The number of aggregates is known only when their lists have been parsed. */
static pt_status create_groups(const reader *r, const pt_query_text *query_text, size_t memory,
                               pt_group_sums **groups)
{
    pt_stats_query query = {.report = r->report,
                            .has_player = pt_query_text_has_player(query_text)};
    pt_status status = PT_OK;
    for (size_t kind = 0; kind < PT_AGGREGATE_KINDS && status == PT_OK; kind++) {
        pt_text list = pt_buffer_text(&query_text->parts[PT_QUERY_AGGREGATES + kind]);
        size_t before = query.fields.count;
        if (list.size)
            status = pt_columns_add(&query.fields, list, PT_COLUMNS_NAMES_ONLY, NULL, r->error);
        query.aggregates.counts[kind] = query.fields.count - before;
    }
    size_t most = r->report == &pt_groups_report ? PT_MAX_AGGREGATES : 0;
    if (status == PT_ERR_SYNTAX || query.fields.count > most)
        status = fail_as_damaged(r);
    if (status == PT_OK && !(*groups = pt_stats_groups_new(&query, memory)))
        status = pt_fail_memory(r->error);
    pt_columns_free(&query.fields);
    return status;
}

/* The run's first line has been read. */
static pt_status read_run(reader *r, pt_query_text *query_text, size_t memory,
                          pt_group_sums **groups)
{
    pt_text version = r->line;
    r->checksum = 0;
    if (!pt_text_take(&version, SIGNATURE))
        return fail_on_line(r, "this is not a saved run; partie stats --save makes one");
    r->is_format_1 = pt_text_is(version, "1");
    if (!r->is_format_1 && !pt_text_is(version, FORMAT_VERSION))
        return fail_on_line(
            r, "the run was saved in another format than those that this release reads, "
               "which are 1 and " FORMAT_VERSION);
    pt_status status = read_line_within_run(r);
    for (pt_query_part part = 0; part < PT_QUERY_PARTS && status == PT_OK; part++)
        status = read_query_part(r, query_text, part);
    if (status != PT_OK)
        return status;
    r->report = pt_stats_report_named(pt_buffer_text(&query_text->parts[PT_QUERY_REPORT]));
    if (!r->report)
        return fail_on_line(r, "the run was saved for a report that this release does not have");
    query_text->lacks_sides |= r->is_format_1 && pt_query_text_has_player(query_text);
    if (!*groups)
        status = create_groups(r, query_text, memory, groups);
    return status == PT_OK ? read_entries(r, query_text, *groups) : status;
}

pt_status pt_saved_counts_read(pt_source *source, pt_query_text *query_text, size_t memory,
                               pt_group_sums **groups, pt_error *error)
{
    reader r = {.source = source, .error = error};
    pt_status status = PT_OK;
    uint64_t runs = 0;
    while (status == PT_OK && (status = pt_source_next_member(source, error)) == PT_OK) {
        r.line_number = 0;
        if (pt_source_is_database(source))
            status = pt_fail(error, PT_ERR_FORMAT, "%s: this is a database, not a saved run",
                             pt_source_name(source));
        for (; status == PT_OK && (status = read_line(&r)) == PT_OK; runs++)
            status = read_run(&r, query_text, memory, groups);
        if (status == PT_END)
            status =
                runs ? PT_OK
                     : pt_fail(error, PT_ERR_FORMAT, "%s: it is empty, so it is not a saved run",
                               pt_source_name(source));
    }
    pt_buffer_free(&r.bytes);
    pt_buffer_free(&r.value);
    if (status == PT_END && !runs)
        return pt_fail(error, PT_ERR_FORMAT, "%s: it contains no saved run",
                       pt_source_name(source));
    return status == PT_END ? PT_OK : status;
}
