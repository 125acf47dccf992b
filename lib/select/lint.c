#include "select/lint.h"

#include "notation/fen.h"
#include "notation/squares.h"

static const char *const usual_tags[] = {
    "White",    "Black",    "Event",      "Site",       "Round",       "Date",        "Result",
    "WhiteElo", "BlackElo", "WhiteTitle", "BlackTitle", "TimeControl", "Termination", "Annotator",
    "ECO",      "Opening",  "Variation",  "Variant",    "FEN",         "UTCDate",
};

void pt_suggest_tags(pt_suggestion *hint)
{
    for (size_t i = 0; i < PT_COUNT(usual_tags); i++)
        pt_suggest(hint, usual_tags[i]);
}

/* Fails unless TEXT is one of the few values that FIELD can have. */
static pt_status check_word(const pt_field *field, pt_text text, pt_error *error)
{
    for (const char *const *word = field->words; *word; word++)
        if (pt_text_is(text, *word))
            return PT_OK;
    pt_buffer words = {0};
    for (const char *const *word = field->words; *word; word++)
        pt_buffer_printf(&words, "%s%s", !words.size ? "" : word[1] ? ", " : " or ", *word);
    pt_error_set(error, "%s is never \"%.*s\"; it is %s", field->name,
                 PT_TEXT_ARG(pt_excerpt(text)), pt_buffer_string(&words));
    pt_buffer_free(&words);
    return PT_ERR_SYNTAX;
}

static bool is_square(pt_text text)
{
    return pt_square_parse(text) != PT_NO_SQUARE && pt_is_lower(text.data[0]);
}

static bool is_iso_date(pt_text text)
{
    for (size_t i = 0; i < text.size; i++)
        if (i == 4 || i == 7 ? text.data[i] != '-' : !pt_is_digit(text.data[i]))
            return false;
    return true;
}

static bool is_one_side(pt_text pieces)
{
    bool has_king = pt_text_take(&pieces, "K");
    for (const char *letter = "QRBNP"; *letter; letter++)
        while (pieces.size && pieces.data[0] == *letter)
            pieces = pt_text_after(pieces, 1);
    return has_king && !pieces.size;
}

static bool is_material(pt_text text)
{
    pt_text white;
    return pt_text_split(&text, ' ', &white) && is_one_side(white) && pt_text_take(&text, "v ") &&
           is_one_side(text);
}

static size_t count_words(pt_text text)
{
    size_t count = 0;
    while (pt_text_word(&text).size)
        count++;
    return count;
}

static bool is_san(pt_text text)
{
    return !pt_text_starts(text, "0-0") && !pt_text_starts(text, "o-o");
}

static bool is_fen(pt_text text)
{
    return count_words(text) == 6;
}

static bool is_epd(pt_text text)
{
    return count_words(text) == 4;
}

/* Rewrites a FEN or an EPD as the fields write it. The PGN standard names an en passant square
 * after every double step, but the fields name it only if the capture is legal. */
static void normalize_position(pt_text *text, bool has_counters, pt_arena *arena)
{
    pt_fen fen;
    char normal[PT_FEN_SIZE];
    if (pt_fen_parse(*text, PT_CHESS, &fen, NULL) != PT_OK)
        return;
    char *end = (has_counters ? pt_fen_format : pt_epd_format)(normal, &fen.pos);
    *text = pt_arena_copy(arena, pt_text_between(normal, end));
}

/* Text is compared byte by byte, so another spelling would silently give a wrong answer. */
pt_status pt_lint_constant(const pt_field *field, pt_text *text, pt_arena *arena, pt_error *error)
{
    static const char material[] = "KQRBNP v K, in that order; men() takes other forms";
    static const char fen[] = "a FEN with all six fields; position() takes other forms";
    static const struct {
        const char *field;
        bool (*fits)(pt_text text);
        const char *form;
    } forms[] = {
        {"date", is_iso_date, "1999, 1999-05 or 1999-05-31"},
        {"san", is_san, "O-O, with capital letters"},
        {"fen", is_fen, fen},
        {"fen_before", is_fen, fen},
        {"final_fen", is_fen, fen},
        {"epd", is_epd, "the first four fields of a FEN; position() takes other forms"},
        {"from", is_square, "e4"},
        {"to", is_square, "e4"},
        {"material", is_material, material},
        {"final_material", is_material, material},
    };
    for (size_t i = 0; i < PT_COUNT(forms); i++) {
        if (strcmp(field->name, forms[i].field) != 0)
            continue;
        if (!forms[i].fits(*text))
            return pt_fail(error, PT_ERR_SYNTAX, "%s is written like %s", field->name,
                           forms[i].form);
        if (forms[i].fits == is_fen || forms[i].fits == is_epd)
            normalize_position(text, forms[i].fits == is_fen, arena);
    }
    return field->words ? check_word(field, *text, error) : PT_OK;
}

static bool is_usual_tag(const pt_node *node)
{
    for (size_t i = 0; node->kind == PT_NODE_TAG && i < PT_COUNT(usual_tags); i++)
        if (pt_text_starts(node->constant.text, usual_tags[i]))
            return true;
    return false;
}

/* In White == Tal or piece == N the quotes were forgotten, and nothing would ever match. */
pt_status pt_lint_quotes(const pt_node *left, const pt_node *right, pt_error *error)
{
    bool is_name = left->field ? left->type == PT_STRING
                               : is_usual_tag(left) && !pt_text_ends(left->constant.text, "Elo");
    if (!is_name || right->kind != PT_NODE_TAG || is_usual_tag(right))
        return PT_OK;
    pt_text name = pt_excerpt(right->constant.text);
    return pt_fail(error, PT_ERR_SYNTAX, "write \"%.*s\" for the text, or tag(\"%.*s\") for a tag",
                   PT_TEXT_ARG(name), PT_TEXT_ARG(name));
}
