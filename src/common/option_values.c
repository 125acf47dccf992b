/* Parses an option's argument (a number, size, fraction, range or choice) into its member. */
#include "common/options_private.h"

#include <inttypes.h>

#include "base/assert.h"

void cli_join(pt_buffer *out, const char *const *choices, const char *separator, const char *last)
{
    for (size_t i = 0; choices[i]; i++) {
        if (i)
            pt_buffer_add_string(out, choices[i + 1] ? separator : last);
        pt_buffer_add_string(out, choices[i]);
    }
}

/* A message shows at most 100 bytes of an argument, so that there is room for the reason. */
#define SHOWN(text) (int)PT_MIN((text).size, 100), (text).data ? (text).data : ""

static pt_status check_bounds(pt_text text, bool below, bool above, cli_range bounds,
                              pt_error *error)
{
    if (below)
        return pt_fail(error, PT_ERR_USAGE, "'%.*s' is too small: the least is %" PRIu64,
                       SHOWN(text), bounds.first);
    if (above)
        return pt_fail(error, PT_ERR_USAGE, "'%.*s' is too large: the most is %" PRIu64,
                       SHOWN(text), bounds.last);
    return PT_OK;
}

static bool is_digits(pt_text text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!pt_is_digit(text.data[i]))
            return false;
    return text.size > 0;
}

static pt_status parse_unsigned(pt_text text, cli_range bounds, uint64_t *number, pt_error *error)
{
    if (!is_digits(text))
        return pt_fail(error, PT_ERR_USAGE, "'%.*s' is not a whole number of %" PRIu64 " or more",
                       SHOWN(text), bounds.first);
    bool fits = pt_text_to_unsigned(text, number);
    return check_bounds(text, fits && *number < bounds.first, !fits || *number > bounds.last,
                        bounds, error);
}

static pt_status parse_fraction(pt_text text, double *fraction, pt_error *error)
{
    bool is_percent = pt_text_ends(text, "%");
    double whole = is_percent ? 100 : 1;
    double number = 0;
    if (!pt_text_to_number((pt_text){text.data, text.size - is_percent}, &number) || number < 0 ||
        number > whole)
        return pt_fail(error, PT_ERR_USAGE, "'%.*s' is not a share such as 0.05 or 5%%",
                       SHOWN(text));
    *fraction = number / whole;
    return PT_OK;
}

/* Reads UNIT, such as "", "M", "MB" or "MiB", as a number of bytes. */
static bool parse_unit(pt_text unit, double *bytes)
{
    static const char letters[] = "KMGT";
    const char *letter = unit.size ? strchr(letters, pt_upper(unit.data[0])) : NULL;
    *bytes = 1;
    if (letter) {
        *bytes = (double)(UINT64_C(1024) << (10 * (letter - letters)));
        unit = pt_text_after(unit, 1);
    }
    return !unit.size || pt_text_is_caseless(unit, "B") ||
           (letter && pt_text_is_caseless(unit, "iB"));
}

static pt_status parse_size(const char *argument, cli_range bounds, uint64_t *size, pt_error *error)
{
    pt_text text = pt_text_of(argument);
    pt_text digits = {argument, strspn(argument, "0123456789.")};
    double number = 0, unit = 0;
    if (!pt_text_to_number(digits, &number) || !parse_unit(pt_text_after(text, digits.size), &unit))
        return pt_fail(error, PT_ERR_USAGE, "'%.*s' is not a size such as 4096, 500K, 32M or 2G",
                       SHOWN(text));

    bool fits = number * unit < 0x1p64;
    *size = fits ? (uint64_t)(number * unit) : UINT64_MAX;
    return check_bounds(text, *size < bounds.first, !fits, bounds, error);
}

pt_status cli_range_parse(pt_text text, cli_range bounds, cli_range *range, pt_error *error)
{
    pt_text first = text, last = text;
    const char *dots = pt_text_find(text, PT_TEXT(".."));
    if (dots) {
        first = pt_text_between(text.data, dots);
        last = pt_text_after(text, first.size + 2);
    }
    if ((first.size && !is_digits(first)) || (last.size && !is_digits(last)) ||
        (!first.size && !last.size))
        return pt_fail(error, PT_ERR_USAGE,
                       "'%.*s' is not a range such as 10..30, 10.., ..30 or 16", SHOWN(text));

    cli_range read = bounds;
    pt_status status = first.size ? parse_unsigned(first, bounds, &read.first, error) : PT_OK;
    if (status == PT_OK && last.size)
        status = parse_unsigned(last, bounds, &read.last, error);
    if (status != PT_OK)
        return status;
    if (read.first > read.last)
        return pt_fail(error, PT_ERR_USAGE, "'%.*s' ends before it starts", SHOWN(text));
    *range = read;
    return PT_OK;
}

pt_status cli_choice_parse(pt_text text, const char *const *choices, unsigned *index,
                           pt_error *error)
{
    pt_suggestion suggestion = {.typed = text};
    for (unsigned i = 0; choices[i]; i++) {
        if (pt_text_is(text, choices[i])) {
            *index = i;
            return PT_OK;
        }
        pt_suggest(&suggestion, choices[i]);
    }
    if (suggestion.best)
        return pt_fail(error, PT_ERR_USAGE, "'%.*s' is not a choice; did you mean '%s'?",
                       SHOWN(text), suggestion.best);

    pt_buffer all = {0};
    cli_join(&all, choices, ", ", " or ");
    pt_error_set(error, "'%.*s' is not a choice; use %s", SHOWN(text), pt_buffer_string(&all));
    pt_buffer_free(&all);
    return PT_ERR_USAGE;
}

static pt_status parse_choices(pt_text list, const char *const *choices, unsigned *set,
                               pt_error *error)
{
    pt_text word = list;
    pt_text_split(&list, ',', &word);
    do {
        unsigned index = 0;
        pt_status status = cli_choice_parse(pt_text_trim(word), choices, &index, error);
        if (status != PT_OK)
            return status;
        *set |= 1u << index;
    } while (pt_text_split(&list, ',', &word));
    return PT_OK;
}

pt_status cli_store(const cli_value *value, void *settings, const char *argument, pt_error *error)
{
    void *member = (char *)settings + value->offset;
    cli_range bounds = {value->min, value->max};
    switch (value->kind) {
    case CLI_KIND_FLAG:
        *(bool *)member = true;
        return PT_OK;
    case CLI_KIND_STRING:
        *(const char **)member = argument;
        return PT_OK;
    case CLI_KIND_UNSIGNED:
        return parse_unsigned(pt_text_of(argument), bounds, member, error);
    case CLI_KIND_SIZE:
        return parse_size(argument, bounds, member, error);
    case CLI_KIND_FRACTION:
        return parse_fraction(pt_text_of(argument), member, error);
    case CLI_KIND_CHOICE:
        return cli_choice_parse(pt_text_of(argument), value->choices, member, error);
    case CLI_KIND_CHOICES:
        return parse_choices(pt_text_of(argument), value->choices, member, error);
    case CLI_KIND_RANGE:
        return cli_range_parse(pt_text_of(argument), bounds, member, error);
    default:
        PT_ASSERT(value->kind == CLI_KIND_CALLBACK);
        return value->callback(settings, argument, error);
    }
}
