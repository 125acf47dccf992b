#include "options.h"

const char *const stats_formats[] = {"table", "tsv", "csv", "json", "markdown", "html", NULL};

static const char *const models[] = {"normalized", "logistic", NULL};

/* Reads a LIST of at most MOST numbers, and returns how many; 0 if it is none. */
static size_t read_numbers(const char *list, double *numbers, size_t most)
{
    pt_text rest = pt_text_of(list);
    size_t count = 0;
    for (pt_text part; pt_text_split(&rest, ',', &part); count++)
        if (count == most || !pt_text_to_number(pt_text_trim(part), &numbers[count]))
            return 0;
    return count;
}

static pt_status set_sprt(void *settings, const char *argument, pt_error *error)
{
    const double greatest_elo = 100;
    pt_stats_display *display = &((stats_settings *)settings)->display;
    double numbers[] = {0, 0, 0.05, 0.05};
    size_t count = read_numbers(argument, numbers, PT_COUNT(numbers));
    pt_sprt test = {numbers[0], numbers[1], numbers[2], numbers[3], display->sprt.model};
    if (count != 2 && count != 4)
        return pt_fail(error, PT_ERR_USAGE, "'%s' is not ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA",
                       argument);
    if (test.elo0 < -greatest_elo || test.elo0 >= test.elo1 || test.elo1 > greatest_elo)
        return pt_fail(error, PT_ERR_USAGE, "ELO0 must be less than ELO1, and both within ±100");
    if (test.alpha <= 0 || test.beta <= 0 || test.alpha + test.beta >= 1)
        return pt_fail(error, PT_ERR_USAGE,
                       "ALPHA and BETA must be above 0, and their sum below 1");
    display->sprt = test;
    display->has_sprt = true;
    return PT_OK;
}

static pt_status set_points(void *settings, const char *argument, pt_error *error)
{
    const double most_points = 1000;
    double *points = ((stats_settings *)settings)->display.tournament.points;
    double numbers[3] = {0};
    if (read_numbers(argument, numbers, PT_COUNT(numbers)) != PT_COUNT(numbers) ||
        numbers[0] > most_points || numbers[0] < numbers[1] || numbers[1] < numbers[2] ||
        numbers[2] < 0)
        return pt_fail(error, PT_ERR_USAGE,
                       "'%s' is not WIN,DRAW,LOSS in falling order from 1000 to 0, such as 3,1,0",
                       argument);
    for (size_t i = 0; i < PT_COUNT(numbers); i++) {
        points[PT_WON + i] = round(numbers[i] * PT_POINT);
        if (fabs(points[PT_WON + i] - numbers[i] * PT_POINT) > 1e-6)
            return pt_fail(error, PT_ERR_USAGE, "points have at most two decimals");
    }
    return PT_OK;
}

static pt_status add_tiebreaks(void *settings, const char *argument, pt_error *error)
{
    pt_tournament_rules *rules = &((stats_settings *)settings)->display.tournament;
    pt_text rest = pt_text_of(argument);
    for (pt_text name; pt_text_split(&rest, ',', &name);) {
        unsigned index = 0;
        pt_status status = cli_choice_parse(pt_text_trim(name), pt_tiebreak_names, &index, error);
        if (status != PT_OK)
            return status;
        for (size_t i = 0; i < rules->tiebreak_count; i++)
            if (rules->tiebreaks[i] == index)
                return pt_fail(error, PT_ERR_USAGE, "%s is named twice", pt_tiebreak_names[index]);
        rules->tiebreaks[rules->tiebreak_count++] = (pt_tiebreak)index;
    }
    return PT_OK;
}

static pt_status read_elo(const char *text, double *elo, pt_error *error)
{
    const double greatest_elo = 10000;
    if (read_numbers(text, elo, 1) != 1 || fabs(*elo) > greatest_elo)
        return pt_fail(error, PT_ERR_USAGE, "'%s' is not a number from -10000 to 10000", text);
    return PT_OK;
}

static pt_status set_anchor(void *settings, const char *argument, pt_error *error)
{
    pt_rating_options *options = &((stats_settings *)settings)->display.ratings;
    const char *equals = strrchr(argument, '=');
    if (options->anchor.size)
        return pt_fail(error, PT_ERR_USAGE, "a rating list has only one anchor");
    if (!equals || !(options->anchor = pt_text_trim(pt_text_between(argument, equals))).size)
        return pt_fail(error, PT_ERR_USAGE, "'%s' is not NAME=ELO", argument);
    return read_elo(equals + 1, &options->level, error);
}

static pt_status set_mean_rating(void *settings, const char *argument, pt_error *error)
{
    return read_elo(argument, &((stats_settings *)settings)->display.ratings.level, error);
}

static pt_status set_white_advantage(void *settings, const char *argument, pt_error *error)
{
    const double greatest_advantage = 1000;
    double *advantage = &((stats_settings *)settings)->display.ratings.white_advantage;
    if (strcmp(argument, "auto") == 0)
        *advantage = NAN;
    else if (read_numbers(argument, advantage, 1) != 1 || fabs(*advantage) > greatest_advantage)
        return pt_fail(error, PT_ERR_USAGE, "'%s' is neither auto nor a number from -1000 to 1000",
                       argument);
    return PT_OK;
}

const cli_option stats_options[] = {
    {"by", 0, "FIELDS", CLI_STRINGS(stats_settings, by),
     "group the games by these fields, and count the results"},
    {"mean", 0, "FIELDS", CLI_STRINGS(stats_settings, aggregates[PT_AGGREGATE_MEAN]),
     "add the average of these fields in each group"},
    {"sum", 0, "FIELDS", CLI_STRINGS(stats_settings, aggregates[PT_AGGREGATE_SUM]),
     "add the total of these fields in each group"},
    {"least", 0, "FIELDS", CLI_STRINGS(stats_settings, aggregates[PT_AGGREGATE_LEAST]),
     "add the lowest value of these fields in each group"},
    {"greatest", 0, "FIELDS", CLI_STRINGS(stats_settings, aggregates[PT_AGGREGATE_GREATEST]),
     "add the highest value of these fields in each group"},
    {"report", 0, "NAME", CLI_CHOICE(stats_settings, report, pt_stats_report_names),
     "which report to print"},
    {"min-games", 0, "N", CLI_UNSIGNED(stats_settings, display.rows.min_games, 0, UINT64_MAX),
     "leave out rows with fewer than N games"},
    {"key", 'k', "COLUMN[:r],...", CLI_STRINGS(stats_settings, order),
     "sort the rows by these columns; :r puts the highest first"},
    {"limit", 0, "N", CLI_UNSIGNED(stats_settings, display.rows.limit, 1, UINT64_MAX),
     "print only the first N rows"},
    {"to", 0, "FORMAT", CLI_CHOICE(stats_settings, format, stats_formats), "the output format"},
    {"save", 0, "FILE", CLI_OUTPUT(stats_settings, save),
     "write the counts to FILE for --merge, instead of a report"},
    {"merge", 0, NULL, CLI_FLAG(stats_settings, merge),
     "add up files from --save, instead of reading games"},
    {0},
};

const cli_option stats_crosstable_options[] = {
    {"tiebreak", 0, "LIST", CLI_CALLBACK_WITH(add_tiebreaks, pt_tiebreak_names),
     "rank equal scores by these tie-breaks, in order"},
    {"points", 0, "WIN,DRAW,LOSS", CLI_CALLBACK(set_points),
     "the points for each result (default: 1,0.5,0)"},
    {"system", 0, "NAME", CLI_CHOICE(stats_settings, display.tournament.system, pt_system_names),
     "the kind of tournament"},
    {0},
};

const cli_option stats_match_options[] = {
    {"sprt", 0, "ELO0,ELO1[,ALPHA,BETA]", CLI_CALLBACK(set_sprt),
     "test if the Elo gain is ELO0 or ELO1 (default risks: 0.05)"},
    {"sprt-model", 0, "NAME", CLI_CHOICE(stats_settings, display.sprt.model, models),
     "the kind of Elo in --sprt"},
    {0},
};

const cli_option stats_rating_options[] = {
    {"anchor", 0, "NAME=ELO", CLI_CALLBACK(set_anchor), "give this player this rating"},
    {"mean-rating", 0, "ELO", CLI_CALLBACK(set_mean_rating),
     "the average of all ratings (default: 2300)"},
    {"white-advantage", 0, "ELO|auto", CLI_CALLBACK(set_white_advantage),
     "what the first move is worth (default: 0)"},
    {0},
};

const char *stats_grouping_option(const stats_settings *chosen)
{
    if (chosen->by.count)
        return "by";
    for (size_t kind = 0; kind < PT_AGGREGATE_KINDS; kind++)
        if (chosen->aggregates[kind].count)
            return pt_aggregate_names[kind];
    return NULL;
}

static void reject_options(const cli_option *options, const char *report)
{
    for (; options->name; options++)
        if (cli_given(options->name))
            cli_usage_error("--%s needs --report %s", options->name, report);
}

void stats_check_options(const pt_stats_report *report)
{
    if (report != &pt_crosstable_report)
        reject_options(stats_crosstable_options, pt_crosstable_report.name);
    if (report != &pt_match_report)
        reject_options(stats_match_options, pt_match_report.name);
    if (report != &pt_ratings_report)
        reject_options(stats_rating_options, pt_ratings_report.name);
    if (cli_given("anchor") && cli_given("mean-rating"))
        cli_usage_error("--anchor and --mean-rating exclude each other");
    if (cli_given("sprt-model") && !cli_given("sprt"))
        cli_usage_error("--sprt-model needs --sprt");
}

static void warn_of_all(const char *const *names, const char *needs)
{
    for (; *names; names++)
        cli_warn_unused((const cli_option_use[]){{*names, false, needs}, {0}});
}

void stats_warn_unused(const stats_settings *chosen)
{
    static const char *const for_report[] = {
        "to",         "key",      "limit",       "min-games",       "no-header",
        "raw",        "tiebreak", "points",      "system",          "sprt",
        "sprt-model", "anchor",   "mean-rating", "white-advantage", NULL};
    static const char *const for_games[] = {"from",        "encoding", "lang",
                                            "variant",     "start",    "skip-broken",
                                            "keep-broken", "rejects",  NULL};
    if (chosen->save)
        warn_of_all(for_report, "a report, and --save prints none; give it with --merge");
    if (chosen->merge)
        warn_of_all(for_games, "games, and --merge reads none");
}

void stats_join(pt_buffer *out, cli_strings words, const char *separator)
{
    for (size_t i = 0; i < words.count; i++)
        pt_buffer_printf(out, "%s%s", i ? separator : "", words.items[i]);
}
