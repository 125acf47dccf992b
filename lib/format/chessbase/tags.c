#include "format/chessbase/tags.h"

/* The codes of ChessBase's countries, from number 1. Each takes four bytes. */
static const char country_codes[] =
    "AFG ALB ALG AND ANG ANT ARG ARM AUS AUT AZE BAH BRN BAN BAR BLR BEL BIZ BER BOL BIH BOT "
    "BRA IVB BRU BUL BUR CAN CHI CHN COL CRC CRO CUB CYP CZE DEN DJI DOM ECU EGY ENG ESP EST "
    "ETH FRO FIJ FIN FRA MKD GAM GEO GER GHA GRE GUA GCI GUY HAI HON HKG HUN ISL IND INA IRI "
    "IRQ ISR IRL ITA CIV JAM JPN GCI JOR KAZ KEN KOR KGZ KUW LAT LIB LBA LIE LTU LUX MAC MAD "
    "MAS MLI MLT MTN MRI MEX MDA MON MGL MAR MOZ MYA NAM NEP NED AHO NZL NCA NGR NOR PAK PLE "
    "PAN PNG PAR PER PHI POL POR PUR QAT ROU RUS ESA SMR SCO SEN SEY SIN SVK SLO RSA SRI SUD "
    "SUR SWE SUI SYR TJK TAN THA TTO TUN TUR TKM UGA UKR UAE USA URU URS UZB VEN VIE ISV WLS "
    "YEM SCG ZAM ZIM ZAI DDR TCH CMR CHA CPV KIR COM CGO PRK LAO LES MAW MDV MHL OMA NRU MIC "
    "NIG KSA TOG TGA VAN VAT TUV SWZ SLE LCA PAP SVI SAM SKI SOL GE2 ZAR RWA LBR NET TPE ASA "
    "AGG ARU BEN BHU BDI CAM CAY CAF GCI CIA COA COK GEQ ERI FGB FRG FRP GAB GGB GRN GRL FGA "
    "GUM GUI GBS IOM JMY MFR MYF MSG NCF NNN NNA NMI OTM PLW PIG RUF STP SOM SVN HGB PGB TKI "
    "TCI WFR NIR ISS GBR SAA MNE SRB CAT BAS KOS ";

enum {
    MOST_TAGS = 40,
    MOST_WRITTEN = 512 /* bytes of all values that are formatted */
};

/* The game has room for MOST_TAGS, and AT for MOST_WRITTEN bytes. */
typedef struct tag_writer {
    pt_game *game;
    char *at;
} tag_writer;

static inline void add_tag(tag_writer *w, const char *name, pt_text value)
{
    if (value.size)
        w->game->tags[w->game->tag_count++] = (pt_tag){pt_text_of(name), value};
}

static inline void add_roster_tag(tag_writer *w, const char *name, pt_text value)
{
    add_tag(w, name, value.size ? value : PT_TEXT("?"));
}

/* Takes the value that has been written up to END. */
static pt_text take_written(tag_writer *w, char *end)
{
    pt_text value = pt_text_between(w->at, end);
    w->at = end;
    return value;
}

/* 0 means "not known", and gives empty text. */
static pt_text number_text(tag_writer *w, unsigned number)
{
    return take_written(w, number ? pt_write_unsigned(w->at, number) : w->at);
}

static char *write_two_digits(char *to, unsigned number)
{
    to[0] = (char)('0' + number / 10);
    to[1] = (char)('0' + number % 10);
    return to + 2;
}

/* The day is in bits 0-4, the month in bits 5-8 and the year in bits 9-20. Each may be 0. */
static pt_text date_text(tag_writer *w, uint32_t date)
{
    static const char unknown[] = "????.??.??";
    unsigned year = date >> 9 & 0xfff;
    unsigned month = date >> 5 & 15;
    unsigned day = date & 31;
    memcpy(w->at, unknown, sizeof unknown);
    if (year)
        write_two_digits(write_two_digits(w->at, year / 100), year % 100);
    if (month)
        write_two_digits(w->at + 5, month);
    if (day)
        write_two_digits(w->at + 8, day);
    return take_written(w, w->at + sizeof unknown - 1);
}

static inline void add_known_date(tag_writer *w, const char *name, uint32_t date)
{
    if (date)
        add_tag(w, name, date_text(w, date));
}

static pt_text round_text(tag_writer *w, unsigned round, unsigned subround)
{
    if (!subround)
        return number_text(w, round);
    char *end = pt_write_unsigned(w->at, round);
    *end++ = '.';
    return take_written(w, pt_write_unsigned(end, subround));
}

/* Bits 7-15 count from 1 for A00. Chess960 uses higher values for its start position. */
static pt_text eco_text(tag_writer *w, unsigned field)
{
    unsigned code = (field >> 7) - 1;
    if (code >= 500)
        return PT_TEXT("");
    *w->at = (char)('A' + code / 100);
    return take_written(w, write_two_digits(w->at + 1, code % 100));
}

static void add_result(tag_writer *w, unsigned code)
{
    static const struct {
        pt_result result;
        pt_text text;
    } results[] = {{PT_BLACK_WINS, PT_TEXT_INIT("0-1")}, {PT_DRAW, PT_TEXT_INIT("1/2-1/2")},
                   {PT_WHITE_WINS, PT_TEXT_INIT("1-0")}, {PT_UNFINISHED, PT_TEXT_INIT("*")},
                   {PT_BLACK_WINS, PT_TEXT_INIT("0-1")}, {PT_DRAW, PT_TEXT_INIT("1/2-1/2")},
                   {PT_WHITE_WINS, PT_TEXT_INIT("1-0")}, {PT_UNFINISHED, PT_TEXT_INIT("0-0")}};
    if (code >= PT_COUNT(results)) {
        pt_cb_report(w->game, PT_DAMAGED_GAME, "its result is damaged");
        code = PT_CB_RESULT_LINE;
    }
    w->game->result = results[code].result;
    add_tag(w, "Result", results[code].text);
    /* The next three are -:+, =:= and +:-, for games that were not played. */
    if (code > PT_CB_RESULT_LINE && results[code].result != PT_UNFINISHED)
        add_tag(w, "Termination", PT_TEXT("forfeit"));
}

static char *write_word(char *to, const char *word)
{
    return mempcpy(to, word, strlen(word));
}

/* The low five bits are the system, and the high three the speed. */
static pt_text event_type_text(tag_writer *w, unsigned type, bool is_team)
{
    static const char *const systems[] = {"",     "game", "match", "tourn", "swiss",
                                          "team", "k.o.", "simul", "schev"};
    const char *system = (type & 31) < PT_COUNT(systems) ? systems[type & 31] : "";
    bool has_prefix = is_team && *system && strcmp(system, "team") != 0;
    char *end = write_word(write_word(w->at, has_prefix ? "team-" : ""), system);
    if (type >> 5) {
        const char *speed = type & 0x20 ? " (blitz)" : type & 0x40 ? " (rapid)" : " (corr)";
        end = write_word(end, speed + (end == w->at));
    }
    return take_written(w, end);
}

static pt_text country_text(pt_text byte)
{
    size_t number = byte.size ? (uint8_t)byte.data[0] : 0;
    bool is_known = number && number <= sizeof country_codes / 4;
    return is_known ? (pt_text){country_codes + 4 * (number - 1), 3} : PT_TEXT("");
}

static void add_source_facts(tag_writer *w, const char *facts)
{
    add_known_date(w, "SourceDate", pt_load_le32(facts));
    add_known_date(w, "SourceVersionDate", pt_load_le32(facts + 4));
    add_tag(w, "SourceVersion", number_text(w, (uint8_t)facts[8]));
    add_tag(w, "SourceQuality", number_text(w, (uint8_t)facts[9]));
}

static void add_event_facts(tag_writer *w, const char *facts)
{
    enum {
        AT_TYPE = 4,
        AT_IS_TEAM = 5,
        AT_COUNTRY = 6,
        AT_CATEGORY = 8,
        AT_ROUNDS = 10
    };

    add_known_date(w, "EventDate", pt_load_le32(facts));
    add_tag(w, "EventType", event_type_text(w, (uint8_t)facts[AT_TYPE], facts[AT_IS_TEAM] & 1));
    add_tag(w, "EventRounds", number_text(w, (uint8_t)facts[AT_ROUNDS]));
    add_tag(w, "EventCountry", country_text((pt_text){facts + AT_COUNTRY, 1}));
    add_tag(w, "EventCategory", number_text(w, (uint8_t)facts[AT_CATEGORY]));
}

char *pt_cb_write_time(char *to, uint32_t seconds)
{
    to = pt_write_unsigned(to, seconds / 3600);
    *to++ = ':';
    to = write_two_digits(to, seconds / 60 % 60);
    *to++ = ':';
    return write_two_digits(to, seconds % 60);
}

/* DATA has up to three periods: the time and the increment in centiseconds, the number of moves,
 * and a byte for the type. */
static pt_text time_control_text(tag_writer *w, pt_text data)
{
    enum {
        PERIOD_SIZE = 11,
        REST_OF_GAME = 1000
    };
    char *end = w->at;
    for (size_t i = 0; i < 3 && data.size >= (i + 1) * PERIOD_SIZE; i++) {
        const char *period = data.data + i * PERIOD_SIZE;
        uint32_t seconds = pt_load_be32(period) / 100;
        uint32_t increment = pt_load_be32(period + 4) / 100;
        unsigned moves = pt_load_be16(period + 8);
        if (!seconds && !increment)
            continue;
        end = write_word(end, end > w->at ? ":" : "");
        if (moves && moves < REST_OF_GAME)
            end = write_word(pt_write_unsigned(end, moves), "/");
        end = pt_write_unsigned(end, seconds);
        if (increment)
            end = pt_write_unsigned(write_word(end, "+"), increment);
    }
    return take_written(w, end);
}

/* The final clocks and the time control are stored as annotations of the whole game. */
static void add_time_tags(tag_writer *w, pt_text annotations)
{
    pt_text clocks[2] = {{0}};
    pt_text control = {0};
    for (pt_cb_annotation a; pt_cb_take_annotation(&annotations, &a) && a.place == 0;) {
        if (a.kind == PT_CB_WHITE_CLOCK || a.kind == PT_CB_BLACK_CLOCK)
            clocks[a.kind == PT_CB_BLACK_CLOCK] = a.data;
        else if (a.kind == PT_CB_TIME_CONTROL)
            control = a.data;
    }
    add_tag(w, "TimeControl", time_control_text(w, control));
    for (size_t i = 0; i < 2; i++)
        if (clocks[i].size)
            add_tag(w, i ? "BlackClock" : "WhiteClock",
                    take_written(w, pt_cb_write_time(w->at, pt_load_be32(clocks[i].data) / 100)));
}

void pt_cb_read_tags(const pt_cb_record *record, pt_game *game)
{
    const pt_text *parts = record->parts;
    const char *entry = parts[PT_CB_ENTRY].data;
    tag_writer w = {game, pt_arena_alloc_aligned(&game->arena, MOST_WRITTEN, 1)};
    if (!w.at || !PT_RESERVE(game->tags, game->tag_capacity, (size_t)MOST_TAGS)) {
        game->failed = true;
        return;
    }
    add_roster_tag(&w, "Event", parts[PT_CB_EVENT]);
    add_roster_tag(&w, "Site", parts[PT_CB_SITE]);
    add_tag(&w, "Date", date_text(&w, pt_cb_load24(entry + PT_CB_AT_DATE)));
    add_roster_tag(
        &w, "Round",
        round_text(&w, (uint8_t)entry[PT_CB_AT_ROUND], (uint8_t)entry[PT_CB_AT_SUBROUND]));
    add_roster_tag(&w, "White", parts[PT_CB_WHITE]);
    add_roster_tag(&w, "Black", parts[PT_CB_BLACK]);
    add_result(&w, (uint8_t)entry[PT_CB_AT_RESULT]);
    add_tag(&w, "ECO", eco_text(&w, pt_load_be16(entry + PT_CB_AT_ECO)));
    add_tag(&w, "WhiteElo", number_text(&w, pt_load_be16(entry + PT_CB_AT_WHITE_ELO)));
    add_tag(&w, "BlackElo", number_text(&w, pt_load_be16(entry + PT_CB_AT_BLACK_ELO)));
    add_tag(&w, "Annotator", parts[PT_CB_ANNOTATOR]);
    if (parts[PT_CB_EVENT_FACTS].size)
        add_event_facts(&w, parts[PT_CB_EVENT_FACTS].data);
    add_tag(&w, "SourceTitle", parts[PT_CB_SOURCE_TITLE]);
    add_tag(&w, "Source", parts[PT_CB_PUBLISHER]);
    if (parts[PT_CB_SOURCE_FACTS].size)
        add_source_facts(&w, parts[PT_CB_SOURCE_FACTS].data);
    add_tag(&w, "WhiteTeam", parts[PT_CB_WHITE_TEAM]);
    add_tag(&w, "BlackTeam", parts[PT_CB_BLACK_TEAM]);
    add_tag(&w, "WhiteTeamCountry", country_text(parts[PT_CB_WHITE_TEAM_COUNTRY]));
    add_tag(&w, "BlackTeamCountry", country_text(parts[PT_CB_BLACK_TEAM_COUNTRY]));
    add_tag(&w, "GameTitle", parts[PT_CB_TITLE]);
    if (parts[PT_CB_ANNOTATIONS].size)
        add_time_tags(&w, parts[PT_CB_ANNOTATIONS]);
}
