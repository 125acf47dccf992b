#include "select/lint.h"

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

/* A field with a few values, held against text that is none of them, is a typing mistake. */
static void check_word(pt_ast_builder *tree, const pt_node *named, const pt_node *given)
{
    for (const char *const *word = named->field->words; *word; word++)
        if (pt_text_is(given->constant.text, *word))
            return;
    pt_buffer words = {0};
    for (const char *const *word = named->field->words; *word; word++)
        pt_buffer_printf(&words, "%s%s", !words.size ? "" : word[1] ? ", " : " or ", *word);
    pt_ast_fail(tree, given->offset, "%s is never \"%.*s\"; it is %s", named->field->name,
                PT_TEXT_ARG(pt_excerpt(given->constant.text)), pt_buffer_string(&words));
    pt_buffer_free(&words);
}

static bool is_square(pt_text text)
{
    return text.size == 2 && text.data[0] >= 'a' && text.data[0] <= 'h' && text.data[1] >= '1' &&
           text.data[1] <= '8';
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

/* Text is compared byte by byte, so another spelling would give a wrong answer in silence. */
static void check_form(pt_ast_builder *tree, const pt_node *named, const pt_node *given)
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
    for (size_t i = 0; i < PT_COUNT(forms); i++)
        if (strcmp(named->field->name, forms[i].field) == 0 && !forms[i].fits(given->constant.text))
            pt_ast_fail(tree, given->offset, "%s is written like %s", forms[i].field,
                        forms[i].form);
}

void pt_lint_constant(pt_ast_builder *tree, const pt_node *named, const pt_node *given)
{
    if (!named->field || given->kind != PT_NODE_CONSTANT || given->type != PT_STRING)
        return;
    if (named->field->words)
        check_word(tree, named, given);
    check_form(tree, named, given);
}

static bool is_usual_tag(const pt_node *node)
{
    for (size_t i = 0; node->kind == PT_NODE_TAG && i < PT_COUNT(usual_tags); i++)
        if (pt_text_starts(node->constant.text, usual_tags[i]))
            return true;
    return false;
}

/* In White == Tal or piece == N the quotes were forgotten, and nothing would ever match. */
void pt_lint_quotes(pt_ast_builder *tree, const pt_node *left, const pt_node *right)
{
    bool is_name = left->field ? left->type == PT_STRING
                               : is_usual_tag(left) && !pt_text_ends(left->constant.text, "Elo");
    if (!is_name || right->kind != PT_NODE_TAG || is_usual_tag(right))
        return;
    pt_text name = pt_excerpt(right->constant.text);
    pt_ast_fail(tree, right->offset, "write \"%.*s\" for the text, or tag(\"%.*s\") for a tag",
                PT_TEXT_ARG(name), PT_TEXT_ARG(name));
}
