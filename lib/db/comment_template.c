#include "db/comment_template.h"

/* In a template, these bytes stand for fields. No comment has control characters. */
enum {
    FIELD_CLOCK = 1, /* 0:04:57 */
    FIELD_TENTHS,    /* 0:04:57.7, or a clock */
    FIELD_EVAL,      /* -0.25 or 0.3: two decimals, without a second one of 0 */
    FIELD_TEXT,      /* up to the next byte of the template, or to the end of the comment */
    FIELD_NUMBER,    /* plus its number of decimals */
    MAX_DECIMALS = 3,
    LAST_FIELD = FIELD_NUMBER + MAX_DECIMALS,

    MAX_WHOLE_DIGITS = 15,
    CLOCK_LIMIT = 100 * 36000 /* tenths of a second */
};

#define CLOCK_FIELD "\1"
#define TENTHS_FIELD "\2"
#define EVAL_FIELD "\3"
#define TEXT_FIELD "\4"
#define WHOLE_FIELD "\5"
#define PAWNS_FIELD "\7"
#define CLOCK_START "[%clk "
#define BEST " " TEXT_FIELD " was best."
#define CHANGE "(" PAWNS_FIELD " → " PAWNS_FIELD ") "

/* Databases store indexes into this table, so it must never change. The first rows are those that
 * pt_comment_is_tidy trusts. */
static const pt_text built_in[] = {
    PT_TEXT_INIT(CLOCK_START CLOCK_FIELD "]"),
    PT_TEXT_INIT("[%clk " TENTHS_FIELD "]"),
    PT_TEXT_INIT("[%eval " EVAL_FIELD "] [%clk " CLOCK_FIELD "]"),
    PT_TEXT_INIT("[%eval #" WHOLE_FIELD "] [%clk " CLOCK_FIELD "]"),
    PT_TEXT_INIT("[%eval " EVAL_FIELD "]"),
    PT_TEXT_INIT("[%eval #" WHOLE_FIELD "]"),
    PT_TEXT_INIT("[%emt " CLOCK_FIELD "]"),
    PT_TEXT_INIT("[%clk " CLOCK_FIELD "] [%emt " CLOCK_FIELD "]"),
    PT_TEXT_INIT("book"),
    PT_TEXT_INIT(CHANGE "Inaccuracy." BEST),
    PT_TEXT_INIT(CHANGE "Mistake." BEST),
    PT_TEXT_INIT(CHANGE "Blunder." BEST),
    PT_TEXT_INIT("(" PAWNS_FIELD " → Mate in " WHOLE_FIELD ") Checkmate is now unavoidable." BEST),
    PT_TEXT_INIT("(Mate in " WHOLE_FIELD " → " TEXT_FIELD ") Lost forced checkmate sequence." BEST),
    PT_TEXT_INIT("(" TEXT_FIELD ") Checkmate is now unavoidable." BEST),
    PT_TEXT_INIT("Inaccuracy." BEST),
    PT_TEXT_INIT("Mistake." BEST),
    PT_TEXT_INIT("Blunder." BEST),
    PT_TEXT_INIT("Checkmate is now unavoidable." BEST),
    PT_TEXT_INIT("Lost forced checkmate sequence." BEST),
    PT_TEXT_INIT("White resigns."),
    PT_TEXT_INIT("Black resigns."),
    PT_TEXT_INIT("White wins by checkmate."),
    PT_TEXT_INIT("Black wins by checkmate."),
    PT_TEXT_INIT("White wins on time."),
    PT_TEXT_INIT("Black wins on time."),
    PT_TEXT_INIT("White left the game."),
    PT_TEXT_INIT("Black left the game."),
    PT_TEXT_INIT("White offers draw"),
    PT_TEXT_INIT("Black offers draw"),
    PT_TEXT_INIT("The game is a draw."),
    PT_TEXT_INIT("Draw by " TEXT_FIELD),
    PT_TEXT_INIT("White " TEXT_FIELD),
    PT_TEXT_INIT("Black " TEXT_FIELD),
    PT_TEXT_INIT("[%csl " TEXT_FIELD "]"),
    PT_TEXT_INIT("[%cal " TEXT_FIELD "]"),
    PT_TEXT_INIT("[%csl " TEXT_FIELD "] [%cal " TEXT_FIELD "]"),
    PT_TEXT_INIT("[%csl " TEXT_FIELD "][%cal " TEXT_FIELD "]"),
};

_Static_assert(PT_COUNT(built_in) == PT_BUILT_IN_TEMPLATES, "the header has the count");

static bool is_field(char c)
{
    return (uint8_t)(c - 1) < LAST_FIELD;
}

/* The zigzag code gives small codes to small numbers of either sign. Negative numbers are in two's
 * complement. */
static uint64_t zigzag(uint64_t number)
{
    return number << 1 ^ (0 - (number >> 63));
}

static uint64_t from_zigzag(uint64_t code)
{
    return code >> 1 ^ (0 - (code & 1));
}

static size_t template_count(const pt_comment_history *history)
{
    return PT_BUILT_IN_TEMPLATES + PT_MIN(history->defined, PT_OWN_TEMPLATES);
}

static pt_text template_at(const pt_comment_history *history, size_t number)
{
    return number < PT_BUILT_IN_TEMPLATES ? built_in[number]
                                          : history->own[number - PT_BUILT_IN_TEMPLATES];
}

pt_text pt_comment_current_template(const pt_comment_history *history)
{
    return template_at(history, history->current);
}

bool pt_comment_define_template(pt_comment_history *history, pt_text template)
{
    size_t slot = history->defined++ % PT_OWN_TEMPLATES;
    history->own[slot] = template;
    history->current = PT_BUILT_IN_TEMPLATES + slot;
    return template.size <= PT_MAX_TEMPLATE_SIZE;
}

bool pt_comment_choose_template(pt_comment_history *history, uint64_t number)
{
    if (number >= template_count(history))
        return false;
    history->current = (size_t)number;
    return true;
}

/* The parsers below accept only the spelling that the decoder writes. Each returns the end of what
 * it has read, or NULL. */

static const char *parse_whole(const char *at, const char *end, uint64_t *value)
{
    const char *start = at;
    for (*value = 0; at < end && pt_is_digit(*at) && at - start < MAX_WHOLE_DIGITS; at++)
        *value = *value * 10 + (uint64_t)(*at - '0');
    return at == start || (*start == '0' && at - start > 1) ? NULL : at;
}

static const char *parse_number(const char *at, const char *end, size_t decimals, uint64_t *value)
{
    bool is_negative = at < end && *at == '-';
    if (!(at = parse_whole(at + is_negative, end, value)))
        return NULL;
    if (decimals && ((size_t)(end - at) <= decimals || *at++ != '.'))
        return NULL;
    for (; decimals; decimals--, at++) {
        if (!pt_is_digit(*at))
            return NULL;
        *value = *value * 10 + (uint64_t)(*at - '0');
    }
    *value = is_negative ? 0 - *value : *value;
    return is_negative && !*value ? NULL : at;
}

static const char *parse_evaluation(const char *at, const char *end, uint64_t *hundredths)
{
    const char *after = parse_number(at, end, 2, hundredths);
    if (after)
        return after[-1] == '0' ? NULL : after;
    after = parse_number(at, end, 1, hundredths);
    *hundredths *= 10;
    return after;
}

/* Returns the number in ":59", or 60 if it is anything else. */
static unsigned sixtieths_at(const char *at)
{
    bool is_number = at[0] == ':' && pt_is_digit(at[1]) && pt_is_digit(at[2]);
    return is_number ? (unsigned)(at[1] * 10 + at[2] - '0' * 11) : 60;
}

static const char *parse_clock(const char *at, const char *end, bool has_tenths, uint64_t *tenths)
{
    uint64_t hours = 0;
    if (!(at = parse_whole(at, end, &hours)) || end - at < 6 || hours >= CLOCK_LIMIT / 36000)
        return NULL;
    unsigned minutes = sixtieths_at(at);
    unsigned seconds = sixtieths_at(at + 3);
    if (minutes >= 60 || seconds >= 60)
        return NULL;
    at += 6;
    *tenths = ((hours * 60 + minutes) * 60 + seconds) * 10;
    if (!has_tenths || end - at < 2 || at[0] != '.' || !pt_is_digit(at[1]) || at[1] == '0')
        return at;
    *tenths += (uint64_t)(at[1] - '0');
    return at + 2;
}

/* The values from which the next clock and evaluation are stored as differences. Only the first
 * clock of a comment has one, because a second one measures something else. */
typedef struct prediction {
    uint64_t clock, evaluation;
    bool has_seen_clock;
} prediction;

static prediction predict(const pt_comment_history *history, size_t ply)
{
    return (prediction){history->clocks[ply % 2], history->evaluation, false};
}

static void remember(pt_comment_history *history, size_t ply, const prediction *values)
{
    history->clocks[ply % 2] = values->clock;
    history->evaluation = values->evaluation;
}

static uint64_t clock_code(prediction *last, uint64_t tenths, bool has_tenths)
{
    uint64_t base = last->has_seen_clock ? 0 : last->clock;
    last->clock = last->has_seen_clock ? last->clock : tenths;
    last->has_seen_clock = true;
    return zigzag(has_tenths ? tenths - base : tenths / 10 - base / 10);
}

static uint64_t clock_from_code(prediction *last, uint64_t code, bool has_tenths)
{
    uint64_t base = last->has_seen_clock ? 0 : last->clock;
    uint64_t tenths = has_tenths ? base + from_zigzag(code) : (base / 10 + from_zigzag(code)) * 10;
    last->clock = last->has_seen_clock ? last->clock : tenths;
    last->has_seen_clock = true;
    return tenths;
}

/* Parses the field that is at the start of TEMPLATE, and appends it to FIELDS. */
static const char *parse_field(pt_text template, const char *at, const char *end, prediction *last,
                               pt_comment_fields *fields)
{
    char type = template.data[0];
    uint64_t value = 0;
    uint64_t *code = &fields->codes[fields->count];
    fields->texts[fields->count++] = type == FIELD_TEXT ? at : NULL;
    const char *after = NULL;
    if (type <= FIELD_TENTHS) {
        after = parse_clock(at, end, type == FIELD_TENTHS, &value);
        *code = clock_code(last, value, type == FIELD_TENTHS);
    } else if (type == FIELD_EVAL) {
        after = parse_evaluation(at, end, &value);
        *code = zigzag(value - last->evaluation);
        last->evaluation = value;
    } else if (type == FIELD_TEXT) {
        after = template.size > 1 ? memchr(at, template.data[1], (size_t)(end - at)) : end;
        *code = after ? (uint64_t)(after - at) : 0;
    } else {
        after = parse_number(at, end, (size_t)(type - FIELD_NUMBER), &value);
        *code = zigzag(value);
    }
    return after;
}

/* If COMMENT fits TEMPLATE, this sets FIELDS and updates the last values in HISTORY. */
static bool match(pt_comment_history *history, pt_text template, pt_text comment, size_t ply,
                  pt_comment_fields *fields)
{
    const char *at = comment.data;
    const char *end = at + comment.size;
    prediction last = predict(history, ply);
    fields->count = 0;
    for (size_t i = 0; i < template.size; i++) {
        if (!is_field(template.data[i])) {
            if (at == end || *at++ != template.data[i])
                return false;
        } else if (fields->count == PT_MAX_TEMPLATE_FIELDS ||
                   !(at = parse_field(pt_text_after(template, i), at, end, &last, fields))) {
            return false;
        }
    }
    if (at == end)
        remember(history, ply, &last);
    return at == end;
}

/* This does for template 0 and less than ten hours what match would do. Most comments of online
 * games are only such a clock. */
static bool match_clock(pt_comment_history *history, pt_text comment, size_t ply,
                        pt_comment_fields *fields)
{
    if (comment.size != strlen(CLOCK_START "0:00:00]") || !pt_text_starts(comment, CLOCK_START) ||
        !pt_text_ends(comment, "]"))
        return false;
    const char *clock = comment.data + strlen(CLOCK_START);
    unsigned minutes = sixtieths_at(clock + 1);
    unsigned seconds = sixtieths_at(clock + 4);
    if (!pt_is_digit(*clock) || minutes >= 60 || seconds >= 60)
        return false;
    prediction last = predict(history, ply);
    uint64_t tenths = (((uint64_t)(*clock - '0') * 60 + minutes) * 60 + seconds) * 10;
    fields->codes[0] = clock_code(&last, tenths, false);
    fields->texts[0] = NULL;
    fields->count = 1;
    remember(history, ply, &last);
    return true;
}

/* Whether the word at AT has a file and a rank, as a move does. */
static bool is_move_like(const char *at, const char *end)
{
    while (at < end && pt_is_letter(*at))
        at++;
    return at < end && *at >= '1' && *at <= '8' && at[-1] >= 'a' && at[-1] <= 'h';
}

/* Returns the type of the field that starts at *AT, and moves *AT past it. Returns 0 if there is
 * none. Moves, as in an engine's "pv=e4 c5,", are text up to the next comma or bracket. */
static char recognise_field(const char **at, const char *end)
{
    uint64_t value = 0;
    const char *after = *at;
    if (pt_is_letter(**at)) {
        if (!is_move_like(*at, end))
            return 0;
        while (after < end && *after != ',' && *after != ')' && *after != ']')
            after++;
        *at = after;
        return FIELD_TEXT;
    }
    if ((after = parse_clock(*at, end, true, &value))) {
        *at = after;
        return value % 10 ? FIELD_TENTHS : FIELD_CLOCK;
    }
    for (size_t decimals = MAX_DECIMALS + 1; decimals-- > 0;) {
        if ((after = parse_number(*at, end, decimals, &value))) {
            *at = after;
            return (char)(FIELD_NUMBER + decimals);
        }
    }
    return 0;
}

/* Writes a template for COMMENT at TO, and returns its size. Returns 0 for prose, which has few
 * digits, because no other comment would share its template. */
static size_t derive_template(pt_text comment, char to[PT_MAX_TEMPLATE_SIZE])
{
    size_t digits = 0;
    for (size_t i = 0; i < comment.size; i++)
        digits += pt_is_digit(comment.data[i]);
    if (digits < 2 || digits < comment.size / 8)
        return 0;
    size_t size = 0;
    for (const char *at = comment.data, *end = at + comment.size; at < end; size++) {
        if (size == PT_MAX_TEMPLATE_SIZE)
            return 0;
        if (!(to[size] = recognise_field(&at, end)))
            to[size] = *at++;
    }
    return size;
}

pt_template_choice pt_comment_split(pt_comment_encoder *encoder, pt_text comment, size_t ply,
                                    pt_comment_fields *fields)
{
    pt_comment_history *history = &encoder->history;
    if (comment.size > PT_MAX_TEMPLATED_COMMENT)
        return PT_NO_TEMPLATE;
    if ((history->current == 0 && match_clock(history, comment, ply, fields)) ||
        match(history, pt_comment_current_template(history), comment, ply, fields))
        return PT_SAME_TEMPLATE;
    for (size_t number = 0, count = template_count(history); number < count; number++) {
        pt_text template = template_at(history, number);
        bool may_fit =
            is_field(template.data[0]) || (comment.size && template.data[0] == comment.data[0]);
        if (may_fit && match(history, template, comment, ply, fields)) {
            history->current = number;
            return PT_OTHER_TEMPLATE;
        }
    }
    char derived[PT_MAX_TEMPLATE_SIZE];
    size_t size = derive_template(comment, derived);
    if (!size || !match(history, (pt_text){derived, size}, comment, ply, fields))
        return PT_NO_TEMPLATE;
    char *kept = memcpy(encoder->storage[history->defined % PT_OWN_TEMPLATES], derived, size);
    pt_comment_define_template(history, (pt_text){kept, size});
    return PT_NEW_TEMPLATE;
}

static char *write_number(char *to, uint64_t value, size_t decimals)
{
    if (value >> 63) {
        *to++ = '-';
        value = 0 - value;
    }
    char fraction[MAX_DECIMALS];
    for (size_t i = 0; i < decimals; i++, value /= 10)
        fraction[i] = (char)('0' + value % 10);
    if (value < 10)
        *to++ = (char)('0' + value);
    else
        to = pt_write_unsigned(to, value);
    if (decimals)
        *to++ = '.';
    while (decimals)
        *to++ = fraction[--decimals];
    return to;
}

static char *write_sixtieths(char *to, unsigned value)
{
    to[0] = ':';
    to[1] = (char)('0' + value / 10);
    to[2] = (char)('0' + value % 10);
    return to + 3;
}

static char *write_clock(char *to, unsigned tenths)
{
    unsigned seconds = tenths / 10;
    unsigned hours = seconds / 3600;
    if (hours >= 10)
        *to++ = (char)('0' + hours / 10);
    *to++ = (char)('0' + hours % 10);
    to = write_sixtieths(write_sixtieths(to, seconds / 60 % 60), seconds % 60);
    if (tenths % 10) {
        *to++ = '.';
        *to++ = (char)('0' + tenths % 10);
    }
    return to;
}

/* Writes a field that is not text. Returns the end, or NULL if CODE is damaged. */
static char *write_field(char *to, char type, uint64_t code, prediction *last)
{
    if (type <= FIELD_TENTHS) {
        uint64_t tenths = clock_from_code(last, code, type == FIELD_TENTHS);
        return tenths < CLOCK_LIMIT ? write_clock(to, (unsigned)tenths) : NULL;
    }
    if (type != FIELD_EVAL)
        return write_number(to, from_zigzag(code), (size_t)(type - FIELD_NUMBER));
    last->evaluation += from_zigzag(code);
    to = write_number(to, last->evaluation, 2);
    return to - (to[-1] == '0');
}

/* This does for template 0 what the general loop would do. Most comments of online games are only
 * a clock. */
static char *join_clock(pt_comment_history *history, size_t ply, uint64_t code, char *to)
{
    prediction last = predict(history, ply);
    uint64_t tenths = clock_from_code(&last, code, false);
    if (tenths >= CLOCK_LIMIT)
        return NULL;
    remember(history, ply, &last);
    memcpy(to, CLOCK_START, sizeof CLOCK_START);
    to = write_clock(to + strlen(CLOCK_START), (unsigned)tenths);
    *to = ']';
    return to + 1;
}

char *pt_comment_join(pt_comment_history *history, size_t ply, uint64_t first_code,
                      pt_cursor *bytes, char *to)
{
    if (history->current == 0)
        return join_clock(history, ply, first_code, to);
    const char *limit = to + PT_MAX_TEMPLATED_COMMENT;
    pt_text template = pt_comment_current_template(history);
    prediction last = predict(history, ply);
    bool is_first = true;
    for (size_t i = 0; i < template.size; i++) {
        char type = template.data[i];
        if (!is_field(type)) {
            *to++ = type;
            continue;
        }
        uint64_t code = is_first ? first_code : pt_cursor_varint(bytes);
        is_first = false;
        if (to > limit || (type == FIELD_TEXT && code > (size_t)(limit - to)))
            return NULL;
        if (type == FIELD_TEXT) {
            pt_text text = pt_cursor_bytes(bytes, code);
            memcpy(to, text.data, text.size);
            to += text.size;
        } else if (!(to = write_field(to, type, code, &last))) {
            return NULL;
        }
    }
    remember(history, ply, &last);
    return to;
}
