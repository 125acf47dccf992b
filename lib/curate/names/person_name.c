/* The parser of person_name.h. compare_names.c has the comparison. */
#include "curate/names/person_name.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "select/transliteration.h"

enum {
    LONGEST_NAME = 120,
    LONGEST_INITIAL = 3 /* letters, as in "Chr." or "JHK" */
};

/* Each word of these lists has a space on both sides. */
static const char titles[] = " gm im fm cm nm wgm wim wfm wcm dr prof mr mrs sir ";
static const char generations[] = " jr jnr jun junior sr snr sen senior ii iii iv filho neto ";
static const char particles[] = " al el da de del della der den di do dos du la le mac mc van von ";
static const char not_persons[] = " and und comp computer nn bye unknown team allies club college ";

/* Surnames of one open syllable, such as Wang and Li, are found by rule. */
static const char common_surnames[] =
    " nguyen pham kim park singh kumar sharma patel gupta das shah ali ahmed mohamed smith garcia "
    "rodriguez gonzalez fernandez lopez martinez hernandez perez sanchez silva santos ";

/* FIDE's codes, with those of former states. Three other capitals are initials. */
static const char federations[] =
    " AFG ALB ALG AND ANG ARG ARM AUS AUT AZE BAN BAR BEL BIH BLR BOL BOT BRA BRN BUL CAN CHI CHN "
    "COL CRC CRO CSR CUB CYP CZE DDR DEN DOM ECU EGY ENG ESA ESP EST FAI FID FIN FRA FRG GDR GEO "
    "GER GRE GUA HKG HON HUN INA IND IRI IRL IRQ ISL ISR ITA JAM JOR JPN KAZ KEN KGZ KOR KOS KSA "
    "KUW LAT LBA LBN LIE LTU LUX MAR MAS MDA MEX MGL MKD MLT MNC MNE MYA NCA NED NEP NGR NOR NZL "
    "PAK PAN PAR PER PHI POL POR PUR QAT ROM ROU RSA RUS SCG SCO SGP SIN SLO SRB SRI SUI SVK SWE "
    "SYR TCH THA TJK TKM TPE TUN TUR UAE UGA UKR URS URU USA UZB VEN VIE WLS YEM YUG ZAM ZIM ";

static bool is_in_list(const char *list, pt_text word)
{
    char padded[16] = " ";
    if (!word.size || word.size > sizeof padded - 3)
        return false;
    memcpy(padded + 1, word.data, word.size);
    padded[word.size + 1] = ' ';
    return strstr(list, padded) != NULL;
}

/* Chinese, Korean and Vietnamese surnames are mostly like this. */
static bool is_open_syllable(pt_text word)
{
    size_t at = 0;
    while (at < word.size && at < 2 && !pt_is_vowel_sound(word.data[at]))
        at++;
    size_t first_vowel = at;
    while (at < word.size && pt_is_vowel_sound(word.data[at]))
        at++;
    pt_text end = pt_text_after(word, at);
    return at > first_vowel && (!end.size || pt_text_is(end, "n") || pt_text_is(end, "ng"));
}

typedef struct name_parser {
    pt_person_name name;
    pt_name_word words[PT_MAX_NAME_WORDS];
    pt_arena *arena;
    pt_buffer *scratch;
    bool has_comma;
    bool is_compact; /* no space follows the comma: such sources cut first names short */
    bool is_no_person;
} name_parser;

uint32_t pt_consonant_key(const pt_name_word *words, size_t count)
{
    uint32_t key = 0;
    for (const pt_name_word *word = words; word < words + count; word++)
        for (size_t i = 0; i < word->phonetic.size; i++)
            if (!pt_is_vowel_sound(word->phonetic.data[i]))
                key = key * 31 + (uint8_t)word->phonetic.data[i];
    return key;
}

/* Folds TOKEN into the arena, and leaves out apostrophes. */
static pt_text fold_token(name_parser *parser, pt_text token)
{
    pt_buffer *scratch = parser->scratch;
    scratch->size = 0;
    pt_fold_respellings(scratch, token);
    size_t size = 0;
    for (size_t i = 0; i < scratch->size; i++)
        if (scratch->data[i] != '\'' && scratch->data[i] != '`')
            scratch->data[size++] = scratch->data[i];
    scratch->size = size;
    return pt_arena_copy(parser->arena, pt_buffer_text(scratch));
}

static void add_word(name_parser *parser, pt_text plain, bool has_dot)
{
    parser->is_no_person |= parser->name.count == PT_MAX_NAME_WORDS;
    if (!plain.size || parser->is_no_person)
        return;
    parser->scratch->size = 0;
    pt_add_phonetic_key(parser->scratch, plain);
    pt_text phonetic = pt_arena_copy(parser->arena, pt_buffer_text(parser->scratch));
    size_t letters = pt_utf8_count(plain);
    /* One Chinese or Korean character is a whole name, and takes three bytes. */
    bool is_initial = (letters == 1 && plain.size < 3) || (has_dot && letters <= LONGEST_INITIAL);
    pt_name_word *word = &parser->words[parser->name.count++];
    *word = (pt_name_word){
        .plain = plain,
        .phonetic = phonetic,
        .is_initial = is_initial,
        .may_be_cut = is_initial || has_dot ||
                      (parser->has_comma && (parser->is_compact || letters <= LONGEST_INITIAL)),
        .is_particle = is_in_list(particles, plain),
    };
    word->key = pt_consonant_key(word, 1);
}

static void set_mark(name_parser *parser, pt_name_mark mark, pt_text text)
{
    parser->name.marks[mark] = (uint32_t)pt_hash(text, parser->name.marks[mark]) | 1;
}

/* Splits first names that are written together, as in "IgorV" and "TL". */
static void add_first_names(name_parser *parser, pt_text token, bool has_dot)
{
    size_t start = 0;
    for (size_t i = 1; i <= token.size; i++) {
        if (i < token.size && !pt_is_upper(token.data[i]))
            continue;
        add_word(parser, fold_token(parser, (pt_text){token.data + start, i - start}),
                 has_dot && i == token.size);
        start = i;
    }
}

static bool has_lower_case(pt_text text)
{
    for (size_t i = 0; i < text.size; i++)
        if (pt_is_lower(text.data[i]))
            return true;
    return false;
}

static void add_token(name_parser *parser, pt_text token, bool has_dot, bool is_last)
{
    pt_person_name *name = &parser->name;
    pt_text plain = fold_token(parser, token);
    bool is_capitals = !name->is_all_capitals && !has_lower_case(token);
    bool follows_name = name->count > PT_MAX(name->surname_count, 1);
    bool is_short = token.size <= LONGEST_INITIAL;
    if (follows_name && (is_capitals || is_last) && is_in_list(federations, token))
        set_mark(parser, PT_MARK_COUNTRY, token);
    else if ((follows_name || (!name->count && !is_last)) && is_in_list(titles, plain))
        name->has_title = true;
    else if ((follows_name || (name->count && !parser->has_comma && plain.size == 2)) &&
             is_in_list(generations, plain))
        set_mark(parser, PT_MARK_GENERATION,
                 plain.data[0] == 'j' || plain.data[0] == 's' ? (pt_text){plain.data, 1} : plain);
    else if (is_in_list(not_persons, parser->has_comma ? token : plain))
        parser->is_no_person = true;
    else if (is_capitals ? is_short && (parser->has_comma || (name->count && is_last))
                         : parser->has_comma && !name->is_all_capitals)
        add_first_names(parser, token, has_dot);
    else
        add_word(parser, plain, has_dot);
}

/* The size of a separator that is not ASCII, such as a no-break space or a dash, or 0. */
static size_t wide_separator_size(pt_text text)
{
    if (pt_text_starts(text, "\xc2\xa0"))
        return 2;
    return text.size > 2 && pt_text_starts(text, "\xe2\x80") ? 3 : 0;
}

static pt_text take_token(pt_text *rest)
{
    size_t size = 0;
    for (; size < rest->size; size++) {
        char c = rest->data[size];
        if (c & 0x80 ? wide_separator_size(pt_text_after(*rest, size)) > 0
                     : !pt_is_letter(c) && c != '\'' && c != '`')
            break;
    }
    pt_text token = {rest->data, size};
    *rest = pt_text_after(*rest, size);
    return token;
}

/* Brackets hold a country, a title, a rating, or something else that tells namesakes apart. */
static void take_brackets(name_parser *parser, pt_text *rest)
{
    pt_text inside = PT_TEXT("");
    char closing = rest->data[0] == '(' ? ')' : ']';
    *rest = pt_text_after(*rest, 1);
    pt_text_split(rest, closing, &inside);
    pt_text plain = fold_token(parser, inside);
    if (is_in_list(titles, plain))
        parser->name.has_title = true;
    else
        set_mark(parser, is_in_list(federations, inside) ? PT_MARK_COUNTRY : PT_MARK_NUMBER,
                 inside);
}

static void take_part(name_parser *parser, pt_text *rest)
{
    char c = rest->data[0];
    pt_text token = take_token(rest);
    if (token.size) {
        add_token(parser, token, pt_text_starts(*rest, "."), rest->size == 0);
    } else if (c == '(' || c == '[') {
        take_brackets(parser, rest);
    } else {
        if (pt_is_digit(c))
            set_mark(parser, PT_MARK_NUMBER, (pt_text){rest->data, 1});
        /* Without a comma, digits belong to an engine's version or to an account. */
        parser->is_no_person |= (pt_is_digit(c) && !parser->has_comma) || strchr("&+/:;_@?", c);
        *rest = pt_text_after(*rest, PT_MAX(wide_separator_size(*rest), 1));
        if (c == ',' && !parser->has_comma && parser->name.count) {
            parser->has_comma = true;
            parser->is_compact = !pt_text_starts(*rest, " ");
            parser->name.surname_count = parser->name.count;
        }
    }
}

pt_person_name pt_person_name_parse(pt_text text, pt_arena *arena, pt_buffer *scratch)
{
    text = pt_text_trim(text);
    name_parser parser = {.arena = arena,
                          .scratch = scratch,
                          .name.is_all_capitals = !has_lower_case(text),
                          .is_no_person = text.size > LONGEST_NAME};
    for (pt_text rest = text; rest.size && !parser.is_no_person;)
        take_part(&parser, &rest);
    pt_person_name name = parser.name;
    if (parser.is_no_person || !name.count)
        return (pt_person_name){0};
    /* A name with no space is a surname or an account, whatever hyphens it has. */
    if (!name.surname_count && !memchr(text.data, ' ', text.size) && !parser.words[0].is_initial &&
        !parser.words[name.count - 1].is_initial)
        name.surname_count = name.count;
    for (size_t i = 0; i < (name.surname_count ? name.surname_count : name.count); i++) {
        const pt_name_word *word = &parser.words[i];
        name.is_common |=
            !word->is_particle && !word->is_initial && name.surname_count <= 1 &&
            (is_open_syllable(word->plain) || is_in_list(common_surnames, word->plain));
    }
    name.is_common |= parser.words[0].is_particle && is_open_syllable(parser.words[0].plain) &&
                      name.surname_count == 1;
    pt_name_word *words = pt_arena_alloc(arena, name.count * sizeof *words);
    if (!words)
        return (pt_person_name){0};
    name.words = memcpy(words, parser.words, name.count * sizeof *words);
    return name;
}
