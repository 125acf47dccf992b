#include "serve/request.h"

#include "base/utf8.h"
#include "game/time_control.h"
#include "notation/language.h"

static const char *const parameter_names[PT_PARAMETERS] = {
    [PT_PARAMETER_VARIANT] = "variant",
    [PT_PARAMETER_FEN] = "fen",
    [PT_PARAMETER_PLAY] = "play",
    [PT_PARAMETER_SINCE] = "since",
    [PT_PARAMETER_UNTIL] = "until",
    [PT_PARAMETER_SPEEDS] = "speeds",
    [PT_PARAMETER_RATINGS] = "ratings",
    [PT_PARAMETER_PLAYER] = "player",
    [PT_PARAMETER_COLOR] = "color",
    [PT_PARAMETER_MIN_RATING] = "minRating",
    [PT_PARAMETER_MAX_RATING] = "maxRating",
    [PT_PARAMETER_MOVES] = "moves",
    [PT_PARAMETER_TOP_GAMES] = "topGames",
    [PT_PARAMETER_RECENT_GAMES] = "recentGames",
    [PT_PARAMETER_HISTORY] = "history",
    [PT_PARAMETER_SORT] = "sort",
    [PT_PARAMETER_BELOW] = "below",
};

/* Lichess's groups of the players' average rating. Each ends where the next one starts. */
static const char *const rating_groups[] = {"0",    "1000", "1200", "1400", "1600",
                                            "1800", "2000", "2200", "2500", NULL};

/* Puts the name of PARAMETER before the message of a failure. */
static pt_status blame(pt_parameter parameter, pt_status status, pt_error *error)
{
    if (status == PT_OK)
        return status;
    const pt_error cause = *error;
    return pt_fail(error, status, "%s: %s", parameter_names[parameter], cause.message);
}

pt_status pt_request_add(pt_request *request, pt_text name, pt_text value, pt_error *error)
{
    /* Some clients send a list as speeds=blitz&speeds=rapid, or as speeds[]=blitz&speeds[]=rapid.
     */
    name.size -= pt_text_ends(name, "[]") ? 2 : 0;
    pt_parameter parameter = 0;
    while (parameter < PT_PARAMETERS && !pt_text_is(name, parameter_names[parameter]))
        parameter++;
    if (parameter == PT_PARAMETERS || value.size == 0)
        return PT_OK;
    if (!pt_utf8_valid(value) || memchr(value.data, '\0', value.size))
        return blame(parameter, pt_fail(error, PT_ERR_SYNTAX, "this is not text in UTF-8"), error);
    pt_buffer *stored = &request->values[parameter];
    bool is_list = parameter == PT_PARAMETER_SPEEDS || parameter == PT_PARAMETER_RATINGS ||
                   parameter == PT_PARAMETER_PLAY;
    if (stored->size && !is_list)
        return blame(parameter, pt_fail(error, PT_ERR_SYNTAX, "it is given twice"), error);
    pt_buffer_add_string(stored, stored->size ? "," : "");
    pt_buffer_add_text(stored, pt_text_trim(value));
    return stored->failed ? pt_fail_memory(error) : PT_OK;
}

void pt_request_free(pt_request *request)
{
    for (size_t i = 0; i < PT_PARAMETERS; i++)
        pt_buffer_free(&request->values[i]);
}

pt_status pt_request_number(const pt_request *request, pt_parameter parameter, uint64_t *number,
                            pt_error *error)
{
    pt_text value = pt_request_value(request, parameter);
    if (value.size == 0 || pt_text_to_unsigned(value, number))
        return PT_OK;
    return pt_fail(error, PT_ERR_SYNTAX, "%s: '%.*s' is not a whole number",
                   parameter_names[parameter], PT_TEXT_ARG(pt_excerpt(value)));
}

static pt_status find_word(pt_parameter parameter, pt_text word, const char *const *words,
                           size_t *index, pt_error *error)
{
    for (*index = 0; words[*index]; ++*index)
        if (pt_text_is_caseless(pt_text_trim(word), words[*index]))
            return PT_OK;
    pt_buffer list = {0};
    for (size_t i = 0; words[i]; i++)
        pt_buffer_printf(&list, "%s%s", i ? ", " : "", words[i]);
    pt_error_set(error, "%s: '%.*s' is not one of %s", parameter_names[parameter],
                 PT_TEXT_ARG(pt_excerpt(word)), pt_buffer_string(&list));
    pt_buffer_free(&list);
    return PT_ERR_SYNTAX;
}

pt_status pt_request_choice(const pt_request *request, pt_parameter parameter,
                            const char *const *words, size_t *index, pt_error *error)
{
    pt_text value = pt_request_value(request, parameter);
    return value.size ? find_word(parameter, value, words, index, error) : PT_OK;
}

static const char *with_spaces_for(char separator, pt_buffer *value)
{
    for (size_t i = 0; i < value->size; i++)
        if (value->data[i] == separator)
            value->data[i] = ' ';
    return pt_buffer_string(value);
}

pt_status pt_request_position(pt_request *request, pt_read_options *options,
                              pt_target_positions *targets, pt_error *error)
{
    pt_text variant = pt_request_value(request, PT_PARAMETER_VARIANT);
    if (variant.size && !pt_variant_parse(variant, &options->variant))
        return pt_fail(error, PT_ERR_SYNTAX, "variant: '%.*s' is not one of " PT_VARIANT_LIST,
                       PT_TEXT_ARG(pt_excerpt(variant)));
    if (options->start && options->start->variant != options->variant && variant.size)
        options->start = NULL;

    /* Lichess's own addresses have underscores for the spaces of a FEN. */
    const char *fen = with_spaces_for('_', &request->values[PT_PARAMETER_FEN]);
    const char *play = with_spaces_for(',', &request->values[PT_PARAMETER_PLAY]);
    pt_status status = pt_target_positions_parse(targets, pt_text_of(fen), options, error);
    if (status != PT_OK || !*play)
        return blame(PT_PARAMETER_FEN, status, error);
    return blame(PT_PARAMETER_PLAY, pt_target_positions_play(targets, play, error), error);
}

typedef void condition_writer(pt_buffer *out, size_t index);

static void write_speed_condition(pt_buffer *out, size_t index)
{
    pt_buffer_printf(out, "speed == \"%s\"", pt_speed_names[index]);
}

static void write_rating_condition(pt_buffer *out, size_t index)
{
    pt_buffer_printf(out, "elo >= %s", rating_groups[index]);
    if (rating_groups[index + 1])
        pt_buffer_printf(out, " and elo < %s", rating_groups[index + 1]);
}

/* PARAMETER is a list of WORDS, and a game must pass the condition of one of them. The expression
 * is made from our own words, never from the request's text. A list of all words is no filter, so
 * that it also keeps the games that have no rating or no time control. */
static pt_status add_list_filter(const pt_request *request, pt_parameter parameter,
                                 const char *const *words, condition_writer *write_condition,
                                 pt_selection *selection, pt_error *error)
{
    unsigned chosen = 0;
    size_t index = 0;
    pt_text rest = pt_request_value(request, parameter);
    for (pt_text word; pt_text_split(&rest, ',', &word); chosen |= 1U << index)
        if (find_word(parameter, word, words, &index, error) != PT_OK)
            return PT_ERR_SYNTAX;
    pt_buffer expression = {0};
    for (index = 0; words[index]; index++)
        if (chosen >> index & 1) {
            pt_buffer_add_string(&expression, expression.size ? " or " : "");
            write_condition(&expression, index);
        }
    pt_status status = expression.failed ? pt_fail_memory(error) : PT_OK;
    if (status == PT_OK && chosen && chosen != (1U << index) - 1)
        status = pt_selection_add(selection, PT_BY_EXPRESSION, pt_buffer_text(&expression), error);
    pt_buffer_free(&expression);
    return status;
}

static pt_status add_color_filter(const pt_request *request, pt_selection *selection,
                                  pt_error *error)
{
    pt_text player = pt_request_value(request, PT_PARAMETER_PLAYER);
    size_t color = SIZE_MAX;
    pt_status status =
        pt_request_choice(request, PT_PARAMETER_COLOR, pt_color_words, &color, error);
    if (status != PT_OK || color == SIZE_MAX)
        return status;
    if (player.size == 0)
        return pt_fail(error, PT_ERR_SYNTAX, "color: a player is needed too");
    return pt_selection_add(selection, color == PT_WHITE ? PT_BY_WHITE : PT_BY_BLACK, player,
                            error);
}

pt_status pt_request_filters(const pt_request *request, pt_selection *selection, pt_error *error)
{
    static const struct {
        pt_parameter parameter;
        pt_criterion criterion;
    } filters[] = {
        {PT_PARAMETER_SINCE, PT_BY_SINCE},        {PT_PARAMETER_UNTIL, PT_BY_UNTIL},
        {PT_PARAMETER_PLAYER, PT_BY_PLAYER},      {PT_PARAMETER_MIN_RATING, PT_BY_MIN_ELO},
        {PT_PARAMETER_MAX_RATING, PT_BY_MAX_ELO},
    };
    pt_status status = PT_OK;
    for (size_t i = 0; i < PT_COUNT(filters) && status == PT_OK; i++) {
        pt_text value = pt_request_value(request, filters[i].parameter);
        /* Clients send since=0000-01 to mean no limit. */
        if (value.size && !(filters[i].criterion == PT_BY_SINCE && pt_text_starts(value, "0000")))
            status = blame(filters[i].parameter,
                           pt_selection_add(selection, filters[i].criterion, value, error), error);
    }
    if (status == PT_OK)
        status = add_color_filter(request, selection, error);
    if (status == PT_OK)
        status = add_list_filter(request, PT_PARAMETER_SPEEDS, pt_speed_names,
                                 write_speed_condition, selection, error);
    if (status == PT_OK)
        status = add_list_filter(request, PT_PARAMETER_RATINGS, rating_groups,
                                 write_rating_condition, selection, error);
    return status;
}
