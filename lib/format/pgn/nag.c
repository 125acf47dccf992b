/* Parses numeric annotation glyphs (NAGs), written as "$14" or as a symbol such as "!?" or "±". */
#include "format/pgn/syntax.h"
#include "notation/move_spec.h"
#include "notation/words.h"

/* The first match wins, so a symbol comes before its own prefixes. "-" matches any dash. */
static const struct {
    const char *symbol;
    unsigned nag;
} symbols[] = {
    {"!!", 3},   {"??", 4},   {"!?", 5},   {"?!", 6},    {"!", 1},    {"?", 2},    {"‼", 3},
    {"⁇", 4},    {"⁉", 5},    {"⁈", 6},    {"□", 7},     {"[]", 7},   {"+--", 20}, {"--+", 21},
    {"+/-", 16}, {"-/+", 17}, {"+/=", 14}, {"=/+", 15},  {"=/-", 15}, {"=/∞", 44}, {"=∞", 44},
    {"~=", 44},  {"=/~", 44}, {"+=", 14},  {"=+", 15},   {"+-", 18},  {"-+", 19},  {"=", 10},
    {"∞", 13},   {"~", 13},   {"-/=", 15}, {"[#]", 201}, {"⩲", 14},   {"⩱", 15},   {"±", 16},
    {"∓", 17},   {"⨀", 22},   {"⊙", 22},   {"○", 26},    {"⟳", 32},   {"↑↑", 32},  {"↑", 36},
    {"→", 40},   {"⯹", 44}, {"©", 44},   {"⇆", 132},   {"⇄", 132},  {"⊕", 138},  {"⨁", 138},
    {"∆", 140},  {"Δ", 140},  {"∇", 141},  {"⌓", 142},   {"≥", 142},  {"≤", 143},  {"RR", 145},
    {"TN", 146}, {"N", 146},  {"D", 201},
};

static bool take_nag_symbol(pt_text *text, const char *symbol)
{
    pt_text rest = *text;
    for (const char *c = symbol; *c; c++) {
        if (*c == '-' && pt_take_dash(&rest))
            continue;
        if (rest.size == 0 || rest.data[0] != *c)
            return false;
        rest = pt_text_after(rest, 1);
    }
    /* A letter is a NAG only if it is a whole word. */
    if (pt_is_letter(symbol[0]) && rest.size && !pt_is_space(rest.data[0]) &&
        !strchr("(){$!?", rest.data[0]))
        return false;
    *text = rest;
    return true;
}

bool pt_take_nag(pt_text *text, unsigned *nag)
{
    pt_text rest = *text;
    if (pt_text_take(&rest, "$")) {

        uint64_t value = 0;
        if (!pt_text_to_unsigned(pt_take_digits(&rest), &value) || value > UINT16_MAX)
            return false;
        *nag = (unsigned)value;
        *text = rest;
        return true;
    }
    for (size_t i = 0; i < PT_COUNT(symbols); i++) {
        bool may_fit =
            text->size && (symbols[i].symbol[0] == text->data[0] || (text->data[0] & 0x80));
        if (may_fit && take_nag_symbol(text, symbols[i].symbol)) {
            *nag = symbols[i].nag;
            return true;
        }
    }
    return false;
}
