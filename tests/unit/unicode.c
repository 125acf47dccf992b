#include "base/unicode.h"

#include "base/utf8.h"
#include "tap.h"

static void folding(void)
{
    static const char *const cases[][2] = {{"ՊԵՏՐՈՍՅԱՆ", "պետրոսյան"},
                                           {"Ｔａｌ\u2009M\u00adi", "tal mi"},
                                           {"GROẞ Ĳ ǅ Ǿ Ŀ Ґ", "gross ij dz o l г"},
                                           {"\u1112\u1161\u11ab \u30ab\u3099", "\ud55c \u30ac"},
                                           {"\ud55c \u30ac ½", "\ud55c \u30ac ½"}};
    for (size_t i = 0; i < PT_COUNT(cases); i++) {
        pt_buffer out = {0};
        pt_utf8_fold(&out, pt_text_of(cases[i][0]));
        EXPECT_STRING(pt_buffer_string(&out), cases[i][1]);
        pt_buffer_free(&out);
    }
}

static void expect_normal(const char *text, pt_punctuation punctuation, const char *expected)
{
    pt_buffer out = {0};
    pt_unicode_normalize(&out, pt_text_of(text), punctuation);
    EXPECT_STRING(pt_buffer_string(&out), expected);
    pt_buffer_free(&out);
}

static void normalizing(void)
{
    expect_normal("\ufeff Re\u0301ti,\u00a0\tR\u200b ", PT_KEEP_PUNCTUATION, "R\u00e9ti, R");
    expect_normal("Nguye\u0302\u0303n", PT_KEEP_PUNCTUATION, "Nguy\u1ec5n");
    expect_normal("O’Kelly–Tal", PT_KEEP_PUNCTUATION, "O’Kelly–Tal");
    expect_normal("O’Kelly–Tal", PT_ASCII_PUNCTUATION, "O'Kelly-Tal");
    expect_normal("a  \xff", PT_ASCII_PUNCTUATION, "a \xff");
    expect_normal("\u3000", PT_ASCII_PUNCTUATION, "");
}

int main(void)
{
    tap_run("folding works in every script, and composes syllables", folding);
    tap_run("texts that look the same get the same bytes", normalizing);
    return tap_finish();
}
