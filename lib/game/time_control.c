#include "game/time_control.h"

enum {
    MINUTE = 60,
    HOUR = 60 * MINUTE,
    DAY = 24 * HOUR,
    MOST_MINUTES = 150, /* no period in minutes is longer */
    LONG_PERIOD = 600,  /* in seconds */
    MOST_QUANTITIES = 16,
    USUAL_MOVES = 40
};

typedef enum role {
    TIME,
    MOVES,
    INCREMENT,
    DELAY,
    MOVE_NUMBER /* as in "from move 1" */
} role;

/* The tokenizer makes one of these for each number, from the signs and words around it. */
typedef struct quantity {
    double value;
    unsigned unit;        /* in seconds; 0 if none is written or implied */
    bool is_unit_implied; /* as minutes are by "G/", so a word after the number may replace it */
    role role;
    char sign;        /* the last of + : / | before it, or 0 */
    bool is_per_move; /* "per move" follows it */
} quantity;

typedef struct quantities {
    quantity items[MOST_QUANTITIES];
    size_t count;
    quantity next; /* what is known of the next one before its number comes */
} quantities;

static bool is_among(pt_text word, const char *list)
{
    char lower[16];
    if (word.size > sizeof lower)
        return false;
    for (size_t i = 0; i < word.size; i++)
        lower[i] = pt_lower(word.data[i]);
    pt_text rest = pt_text_of(list);
    for (pt_text item; pt_text_split(&rest, ' ', &item);)
        if (pt_text_equal(item, (pt_text){lower, word.size}))
            return true;
    return false;
}

/* Returns the length of the unit WORD in seconds, or 0 if WORD is not a unit. */
static unsigned unit_of(pt_text word)
{
    static const struct {
        unsigned seconds;
        const char *words;
    } units[] = {
        {1, "s sec secs second seconds sek sekunden seg segundos secondes secondi \" '' ″ ’’ сек "
            "секунд"},
        {MINUTE, "m mn min mins minute minutes minuten minutos minuti minuter ' ′ ’ мин минут"},
        {HOUR,
         "h hr hrs hour hours std stunde stunden heure heures hora horas ora ore uur ч час часа"},
        {DAY, "day days tag tage jour jours"},
    };
    for (size_t i = 0; i < PT_COUNT(units); i++)
        if (is_among(word, units[i].words))
            return units[i].seconds;
    return 0;
}

/* A word that names a role belongs to the number before it, as in "30 sec increment", unless a
 * number follows at once, as in "inc 30". */
static void read_word(quantities *q, pt_text word, bool precedes_number)
{
    quantity *last = q->count ? &q->items[q->count - 1] : &q->next;
    quantity *owner = precedes_number ? &q->next : last;
    bool follows_number = q->count && !last->unit && !q->next.sign;
    if ((follows_number || (q->count && last->is_unit_implied && !q->next.sign)) && unit_of(word)) {
        last->unit = unit_of(word);
        last->is_unit_implied = false;
    } else if (is_among(word, "moves züge zuege coups jugadas mosse in")) {
        last->role = follows_number ? MOVES : last->role;
    } else if (is_among(word, "move zug coup jugada mossa")) {
        if (precedes_number)
            q->next.role = MOVE_NUMBER;
        else if (follows_number && last->value == 1)
            last->role = MOVES;
        else
            last->is_per_move = true;
    } else if (is_among(word, "inc incr increment inkrement bonus")) {
        owner->role = INCREMENT;
    } else if (is_among(word, "d delay bronstein")) {
        owner->role = DELAY;
    } else if (is_among(word, "g sd game")) {
        q->next.unit = MINUTE; /* US Chess writes G/60 and SD/30 */
        q->next.is_unit_implied = true;
    }
}

/* Takes one of ¼, ½ and ¾. Returns its value, or 0 if there is none. */
static double take_fraction(pt_text *text)
{
    return pt_text_take(text, "¼")   ? 0.25
           : pt_text_take(text, "½") ? 0.5
           : pt_text_take(text, "¾") ? 0.75
                                     : 0;
}

/* Takes a number such as "90", "1.5", "1½" or "½" into NEXT. */
static bool take_number(pt_text *text, quantity *next)
{
    size_t size = 0;
    while (size < text->size && (pt_is_digit(text->data[size]) || text->data[size] == '.'))
        size++;
    if (size && !pt_text_to_number((pt_text){text->data, size}, &next->value))
        return false;
    *text = pt_text_after(*text, size);
    pt_text rest = *text;
    pt_text_take(&rest, " ");
    double fraction = take_fraction(&rest);
    if (fraction > 0) {
        *text = rest;
        next->value += fraction;
        next->unit = MINUTE; /* Lichess shows 30 seconds as ½+0 */
        next->is_unit_implied = true;
    }
    return true;
}

static bool add_quantity(quantities *q, pt_text *text)
{
    if (q->count == MOST_QUANTITIES || !take_number(text, &q->next))
        return false;
    quantity *last = q->count ? &q->items[q->count - 1] : NULL;
    if (last && q->next.sign == '/' && !q->next.unit && q->next.role == TIME && !last->unit)
        last->role = MOVES;
    if (last && q->next.sign == '|' && !last->unit)
        last->unit = MINUTE; /* Chess.com once wrote 5|2 */
    q->items[q->count++] = q->next;
    q->next = (quantity){0};
    return true;
}

static bool is_in_word(char c)
{
    return pt_is_letter(c) || c == '\'' || c == '"' || c & 0x80;
}

static bool starts_with_number(pt_text text)
{
    while (pt_text_take(&text, " ") || pt_text_take(&text, "/"))
        continue;
    return text.size && pt_is_digit(text.data[0]);
}

static bool tokenize(pt_text text, quantities *q)
{
    for (size_t size = 1; text.size; text = pt_text_after(text, size), size = 1) {
        char c = text.data[0];
        pt_text rest = text;
        if (pt_is_digit(c) || take_fraction(&rest) > 0) {
            size = 0;
            if (!add_quantity(q, &text))
                return false;
        } else if (is_in_word(c)) {
            while (size < text.size && is_in_word(text.data[size]))
                size++;
            read_word(q, (pt_text){text.data, size}, starts_with_number(pt_text_after(text, size)));
        } else if (c == '+' || c == ':' || c == '/' || c == '|') {
            q->next.sign = c;
            /* In "rest of the game + 30", the word "game" does not belong to the 30. */
            if (c == '+')
                q->next.unit = 0;
        } else if ((c == '-' || c == ',') && starts_with_number(pt_text_after(text, 1)) &&
                   text.data[1] != ' ') {
            return false; /* a negative time, a range or a decimal comma */
        }
    }
    return q->count > 0;
}

/* The state of the second pass, which turns the quantities into periods. */
typedef struct builder {
    pt_time_control *control;
    bool has_time;                   /* the last period has its time */
    bool has_units;                  /* some period's time has a unit */
    bool lacks_unit[PT_MAX_PERIODS]; /* for the time of each period */
    bool has_colons;   /* periods are separated as in PGN, so each names its own increment */
    bool starts_later; /* the increment does not count from move 1 */
} builder;

static pt_period *last_period(const builder *b)
{
    return &b->control->periods[b->control->count - 1];
}

static bool start_period(builder *b)
{
    b->has_time = false;
    return ++b->control->count <= PT_MAX_PERIODS;
}

/* Whether ITEM is the second part of "1h30", "1h 30min" or "1 min 30 sec". In "3 min 2 sec" and
 * "90 min 30 sec" it is the increment. */
static bool continues_time(const quantity *item, const quantity *before)
{
    if (item->sign || item->is_per_move || before->role != TIME)
        return false;
    if (before->unit == HOUR)
        return item->unit == MINUTE || !item->unit;
    return before->unit == MINUTE && item->unit == 1 && before->value < 3 && item->value >= 15;
}

static bool add_time(builder *b, const quantity *item, const quantity *before)
{
    double seconds = item->value * (item->unit ? item->unit : 1);
    if (b->has_time && continues_time(item, before)) {
        last_period(b)->time += item->value * before->unit / 60;
        return true;
    }
    /* "1/2 hour" is no number of moves, and the "SD/1" of US Chess is one hour or one minute. */
    bool is_fraction = before->role == MOVES && item->sign == '/' && before->value < item->value &&
                       item->value <= 4 && item->unit != DAY;
    if (is_fraction || (b->has_time && item->unit && item->is_unit_implied && item->value < 3))
        return false;
    bool follows_plus = item->sign == '+' || item->sign == '|';
    if (b->has_time && (item->unit == 1 || item->is_per_move || (follows_plus && !item->unit)) &&
        item->sign != ':') {
        last_period(b)->increment = seconds;
        return true;
    }
    if (b->has_time && !start_period(b))
        return false;
    last_period(b)->time = seconds;
    if (item->is_per_move)
        last_period(b)->moves = 1;
    b->has_time = true;
    b->has_units |= item->unit > 1;
    b->lacks_unit[b->control->count - 1] = !item->unit;
    return true;
}

static bool add_item(builder *b, const quantity *item, const quantity *before)
{
    double seconds = item->value * (item->unit ? item->unit : 1);
    b->has_colons |= item->sign == ':' && b->has_time;
    switch (item->role) {
    case MOVES:
        if (item->value > PT_MAX_PLIES || item->value != (unsigned)item->value ||
            ((last_period(b)->moves || (item->sign == ':' && b->has_time)) && !start_period(b)))
            return false;
        last_period(b)->moves = (unsigned)item->value;
        return true;
    case INCREMENT:
        last_period(b)->increment = seconds;
        return true;
    case DELAY:
        last_period(b)->delay = seconds;
        return true;
    case MOVE_NUMBER:
        b->starts_later = item->value > 1;
        return true;
    default:
        return add_time(b, item, before);
    }
}

/* Gives units and increments to the periods that lack them. Returns false if the periods make no
 * sense together. */
static bool finish(const builder *b)
{
    pt_time_control *control = b->control;
    const pt_period *last = last_period(b);
    control->may_be_minutes = true;
    for (size_t i = 0; i < control->count; i++) {
        pt_period *period = &control->periods[i];
        /* In "40/120, SD/30" the first time is in minutes like the second. */
        if (b->lacks_unit[i] && b->has_units && period->time <= MOST_MINUTES) {
            /* But those of "40/2, SD/1" may be hours. */
            if (period->time < 3)
                return false;
            period->time *= MINUTE;
        }
        /* "5400+30:1800+30" leaves out the number of moves, but "40/2:00:00" and "5 min v 4 min"
         * are not several periods. */
        if (period != last && !period->moves && period->time <= LONG_PERIOD)
            return false;
        /* Only engines play with an increment of less than a second. */
        control->may_be_minutes &= b->lacks_unit[i] && !b->has_units && period->time > 0 &&
                                   period->time <= MOST_MINUTES &&
                                   (period->increment == 0 || period->increment >= 1);
        /* In words, an increment or a delay is named once for all periods. */
        if (!b->has_colons && !b->starts_later && period->increment == 0 && period->delay == 0) {
            period->increment = last->increment;
            period->delay = last->delay;
        }
    }
    return b->has_time;
}

bool pt_time_control_parse(pt_text text, pt_time_control *control)
{
    *control = (pt_time_control){.count = 1, .is_hourglass = pt_text_starts(text, "*")};
    quantities q;
    q.count = 0;
    q.next = (quantity){0};
    if (!tokenize(text, &q))
        return false;
    builder b = {.control = control};
    for (size_t i = 0; i < q.count; i++)
        if (!add_item(&b, &q.items[i], &q.items[i ? i - 1 : 0]))
            return false;
    return finish(&b);
}

bool pt_game_is_from_lichess(const pt_game *game)
{
    pt_text site = pt_game_tag(game, "Site");
    return (pt_text_take(&site, "https://lichess.org/") ||
            pt_text_take(&site, "http://lichess.org/")) &&
           !memchr(site.data, '/', site.size);
}

static bool is_from_server(const pt_game *game)
{
    return pt_game_is_from_lichess(game) || pt_text_starts(pt_game_tag(game, "Site"), "FICS") ||
           pt_text_is_caseless(pt_game_tag(game, "Site"), "Chess.com") ||
           pt_text_starts(pt_game_tag(game, "Event"), "Live Chess");
}

bool pt_time_control_of(const pt_game *game, pt_color color, pt_time_control *control)
{
    pt_text tag = pt_game_tag(game, color == PT_WHITE ? "WhiteTimeControl" : "BlackTimeControl");
    if (!pt_time_control_parse(tag.size ? tag : pt_game_tag(game, "TimeControl"), control))
        return false;
    control->may_be_minutes = control->may_be_minutes && !is_from_server(game);
    return true;
}

const pt_period *pt_time_control_period(const pt_time_control *control, uint64_t number,
                                        uint64_t *last)
{
    const pt_period *period = control->periods;
    *last = period->moves;
    while (period->moves && *last < number && period + 1 < control->periods + control->count)
        *last += (++period)->moves;
    if (!period->moves)
        *last = 0;
    else if (*last < number)
        *last += (number - *last + period->moves - 1) / period->moves * period->moves;
    return period;
}

double pt_time_control_total(const pt_time_control *control, uint64_t moves)
{
    double total = 0;
    for (size_t i = 0; moves; i++) {
        const pt_period *period = &control->periods[i];
        bool is_last = !period->moves || i + 1 == control->count;
        uint64_t own = is_last ? moves : PT_MIN(moves, (uint64_t)period->moves);
        uint64_t times = period->moves ? (own + period->moves - 1) / period->moves : 1;
        total += (double)times * period->time + (double)own * (period->increment + period->delay);
        moves -= own;
    }
    return total;
}

const char *const pt_speed_names[] = {"ultrabullet", "bullet",         "blitz", "rapid",
                                      "classical",   "correspondence", NULL};

const char *pt_time_control_speed(const pt_time_control *control)
{
    static const double limits[] = {30, 180, 480, 1500, 21600};
    double total = pt_time_control_total(control, USUAL_MOVES);
    size_t speed = 0;
    while (speed < PT_COUNT(limits) && total >= limits[speed])
        speed++;
    return pt_speed_names[speed];
}
