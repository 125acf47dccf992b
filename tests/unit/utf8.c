#include "base/utf8.h"

#include "base/escape.h"
#include "tap.h"

static void expect_made(void (*make)(pt_buffer *, pt_text), const char *text, const char *expected)
{
    pt_buffer out = {0};
    make(&out, pt_text_of(text));
    EXPECT_TEXT(pt_buffer_text(&out), expected);
    pt_buffer_free(&out);
}

static void round_trip(void)
{
    pt_buffer out = {0};
    for (uint32_t code = 0; code <= 0x110000; code++) {
        out.size = 0;
        pt_utf8_add(&out, code);
        pt_text rest = pt_buffer_text(&out);
        bool character = code < 0xd800 || (code > 0xdfff && code < 0x110000);
        EXPECT(pt_utf8_valid(rest));
        EXPECT_INT(pt_utf8_take(&rest), character ? code : 0xfffd);
        EXPECT_INT(rest.size, 0);
    }
    pt_buffer_free(&out);
}

static void bad_bytes(void)
{
    static const char *const cases[] = {"\x80",
                                        "\xc0\xaf",
                                        "\xe0\x9f\xbf",
                                        "\xed\xa0\x80",
                                        "\xf0\x8f\xbf\xbf",
                                        "\xf4\x90\x80\x80",
                                        "\xe2\x80",
                                        "\xc3(",
                                        "\xff"};
    for (size_t i = 0; i < PT_COUNT(cases); i++) {
        pt_text rest = pt_text_of(cases[i]);
        EXPECT(!pt_utf8_valid(rest));
        EXPECT_INT(pt_utf8_take(&rest), 0xfffd);
        EXPECT_INT(rest.size, strlen(cases[i]) - 1);
    }
    char line[100];
    for (size_t at = 0; at < sizeof line; at++) {
        memset(line, 'a', sizeof line);
        line[at] = '\xe9';
        EXPECT_INT(pt_ascii_prefix((pt_text){line, sizeof line}), at);
    }
}

static void measures(void)
{
    EXPECT_INT(pt_utf8_count(PT_TEXT("Re\u0301ti 丁\xff")), 8);
    EXPECT_INT(pt_utf8_width(PT_TEXT("Re\u0301ti 丁\xff")), 8);
    EXPECT_INT(pt_utf8_width(PT_TEXT("♘f3\u200b")), 3);
    EXPECT_INT(pt_utf8_width(PT_TEXT("한😀Ａ")), 6);
}

static void folding(void)
{
    static const char *const cases[][2] = {{"RÉTI, Re\u0301ti", "reti, reti"},
                                           {"Łasker Đurić Ørsted Şİı", "lasker duric orsted sii"},
                                           {"Weiß ÆŒ Þór ﬁ", "weiss aeoe thor fi"},
                                           {"Nguyễn\u00a0Lê", "nguyen le"},
                                           {"КОРЧНОЙ Фёдор", "корчнои федор"},
                                           {"Κοτρωνιάς Ὅ", "κοτρωνιασ ο"},
                                           {"丁 × \xff", "丁 × \xff"}};
    for (size_t i = 0; i < PT_COUNT(cases); i++)
        expect_made(pt_utf8_fold, cases[i][0], cases[i][1]);
}

static void json(void)
{
    expect_made(pt_escape_json, "", "\"\"");
    expect_made(pt_escape_json, "\"\\/<é\n\1\x7f\xff\u2028",
                "\"\\\"\\\\/<é\\n\\u0001\\u007f\ufffd\\u2028\"");
}

static void html(void)
{
    expect_made(pt_escape_html, "<a b='\"'>&é\\\n\1\xff",
                "&lt;a b=&#39;&quot;&#39;&gt;&amp;é\\\n\ufffd\ufffd");
}

static void terminal(void)
{
    expect_made(pt_escape_terminal, "é\\\ufffd\t\x1b[m\x7f\xc2\x9b\x9b\u200f",
                "é\\\ufffd\\t\\x1b[m\\x7f\\u009b\\x9b\\u200f");
}

int main(void)
{
    tap_run("every character survives encoding, and no surrogate does", round_trip);
    tap_run("overlong, cut and stray bytes are not valid, wherever they stand", bad_bytes);
    tap_run("accents take no column and wide characters two", measures);
    tap_run("folding takes case and accents off Latin, Greek and Cyrillic", folding);
    tap_run("JSON strings are valid whatever the bytes", json);
    tap_run("HTML gets no markup and no forbidden character from text", html);
    tap_run("a terminal gets no control character from text", terminal);
    return tap_finish();
}
