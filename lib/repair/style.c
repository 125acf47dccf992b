#include "repair/style.h"

/* Counts of glyph patterns outside notes. FOREIGN counts glyphs that cannot be part of any move. */
typedef struct glyph_counts {
    size_t glyphs, foreign, numbers, letters;
    size_t squares;     /* e4 */
    size_t dashes;      /* 2-, 2x */
    size_t joined;      /* 2e4 */
    size_t descriptive; /* -K4, -KB3, xP */
    size_t null_moves;
} glyph_counts;

static bool is_one_of(uint8_t shape, const char *shapes)
{
    return shape && strchr(shapes, shape);
}

static void count_glyph(glyph_counts *seen, const pt_glyphs *glyphs, size_t at,
                        const pt_language *language)
{
    uint8_t shape[4] = {0};
    for (size_t i = 0; i < PT_COUNT(shape) && at + i < glyphs->count; i++)
        shape[i] = glyphs->items[at + i].shape;
    bool is_rank = is_one_of(shape[0], "12345678");
    bool is_letter = pt_is_piece_shape(language, shape[0]);
    bool starts_word = pt_glyphs_word_starts(glyphs, at);
    size_t end = 0;
    seen->glyphs++;
    seen->letters += is_letter;
    seen->foreign += !is_letter && shape[0] != PT_SHAPE_CASTLES &&
                     shape[0] != pt_role_shape(language, PT_PAWN) &&
                     !is_one_of(shape[0], "abcdefgh0123456789O-x:+#=.)");
    seen->numbers += pt_glyphs_number(glyphs, at, &end) ||
                     (is_rank && starts_word && pt_glyphs_word_starts(glyphs, at + 1) &&
                      glyphs->items[at].gap == PT_GAP_LINE);
    seen->squares += is_one_of(shape[0], "abcdefgh") && is_one_of(shape[1], "12345678");
    seen->dashes +=
        is_rank &&
        (shape[1] == '-' || (is_one_of(shape[1], "x:") && !pt_glyphs_word_starts(glyphs, at + 2)));
    seen->joined += is_rank && !pt_glyphs_word_starts(glyphs, at + 1) &&
                    is_one_of(shape[1], "abcdefgh") && is_one_of(shape[2], "12345678");
    seen->descriptive += is_one_of(shape[0], "-xX") && is_one_of(shape[1], "KQRBNP");
    seen->null_moves += starts_word && shape[0] == '-' && shape[1] == '-';
}

static glyph_counts count_glyphs(const pt_glyphs *glyphs, const pt_language *language)
{
    glyph_counts seen = {0};
    for (size_t i = 0; i < glyphs->count; i++)
        if (!glyphs->items[i].in_note)
            count_glyph(&seen, glyphs, i, language);
    return seen;
}

pt_text_style pt_text_style_detect(pt_glyphs *glyphs, pt_text text, const pt_language *language)
{
    pt_glyphs_read(glyphs, text, language, language == &pt_english);
    glyph_counts seen = count_glyphs(glyphs, language);
    pt_move_form form = PT_FORM_DESCRIPTIVE;
    if (language != &pt_english || seen.descriptive <= seen.squares) {
        if (language == &pt_english)
            pt_glyphs_read(glyphs, text, language, false);
        seen = count_glyphs(glyphs, language);
        form = 4 * (seen.dashes + seen.joined) > seen.squares ? PT_FORM_LONG : PT_FORM_SHORT;
    }
    return (pt_text_style){
        .language = language,
        .form = form,
        .is_scan = seen.foreign >= 2 && 150 * seen.foreign > seen.glyphs,
        .has_numbers = 40 * seen.numbers > seen.glyphs,
        .has_letters = 20 * seen.letters > seen.squares,
        .has_dashes = seen.dashes > seen.joined,
        .has_null_moves = seen.null_moves > 0,
    };
}

static size_t count_letters(pt_glyphs *glyphs, pt_text text, const pt_language *language)
{
    size_t letters = 0;
    pt_glyphs_read(glyphs, text, language, false);
    for (size_t i = 0; i < glyphs->count; i++) {
        pt_text glyph = glyphs->items[i].text;
        letters += !glyphs->items[i].in_note && pt_take_role(language, &glyph) > PT_PAWN;
    }
    return letters;
}

size_t pt_likely_languages(pt_glyphs *glyphs, pt_text text, const pt_language **found, size_t room)
{
    enum {
        SAMPLE = 16 << 10,
        MOST_LANGUAGES = 64
    };
    text.size = PT_MIN(text.size, (size_t)SAMPLE);
    size_t letters[MOST_LANGUAGES] = {0};
    size_t known = 0;
    size_t most = 0;
    for (; known < MOST_LANGUAGES && pt_languages[known]; known++) {
        const pt_language *language = pt_languages[known];
        letters[known] =
            pt_language_is_duplicate(language) ? 0 : count_letters(glyphs, text, language);
        most = PT_MAX(most, letters[known]);
    }
    found[0] = &pt_english;
    /* A typing error can add a letter of the wrong language, so also try those with one letter
     * fewer. */
    size_t count = letters[0] + 1 >= most;
    for (size_t behind = 0; behind <= 1 && behind < most; behind++)
        for (size_t i = 1; i < known && count < room; i++)
            if (letters[i] + behind == most)
                found[count++] = pt_languages[i];
    return count;
}
