#include "repair/edit_costs.h"

#include "base/compiler.h"
#include "base/text.h"

enum {
    OFTEN = 15,
    SOMETIMES = 30,
    SELDOM = 45,
    TYPO = 45,
    UNLIKE = 65,
    BY_HAND = 20 /* the extra cost of an OCR confusion in typed text */
};

/* The confusion matrix. For each character it lists the equivalent forms, and then what OCR makes
 * of it in roman type and in Fraktur, by frequency. The strings are Latin-1. */
static const struct {
    uint8_t meant;
    const char *same, *often, *sometimes, *seldom;
} confusions[] = {
    {'0', "", "Oo", "Q", "689D"},
    {'1', "", "liI", "|!jt][", "7fL4"},
    {'2', "", "", "zZ", "973?"},
    {'3', "", "", "8", "592BsS"},
    {'4', "", "dA", "a", "1+"},
    {'5', "", "", "dbSs", "3689"},
    {'6', "", "", "bG", "058e"},
    {'7', "", "T?", "z/'", "12rY"},
    {'8', "", "", "SsB&", "3605g"},
    {'9', "", "", "gq", "08"},
    {'a', "", "", "s", "238noeudq4"},
    {'b', "", "", "h6", "5dDHlo"},
    {'c', "", "e", "o(\xa2<", "06rst"},
    {'d', "", "4", "", "ab0ocl"},
    {'e', "", "os", "c", "a68\xa3"},
    {'f', "", "t{\xa3#", "ilI", "1r[(/E+"},
    {'g', "", "", "89q", "es3z2ay&"},
    {'h', "", "", "bnk", "lsit"},
    {'A', "", "", "4", ""},
    {'B', "", "", "8R", "3DE"},
    {'C', "", "", "G(O", "0"},
    {'D', "", "", "O0", "BP"},
    {'F', "", "", "EP", "T"},
    {'K', "", "", "RX", "HE"},
    {'L', "", "", "IlE1", "\xa3T"},
    {'N', "", "", "MH", "WK"},
    {'P', "", "", "F", "RBD"},
    {'Q', "", "", "O0", "GD"},
    {'R', "", "", "BK", "PH"},
    {'S', "", "", "85$", "G3&"},
    {'T', "", "", "I71", "FYLl"},
    {'-', "", "_~=", "", ".>x:"},
    {'x', ":X", "*;", "><%\xab\xbb", ".-kKiz2su"},
    {'+', "", "}tfY{", "1FT7*!|/", "4ilj#"},
    {'#', "+", "}tfY{", "1FT7*!|/\xa3", "4iljH="},
    {'.', "),", ":;}]", "", "-"},
    {PT_SHAPE_CASTLING_O, "0Oo", "", "Q", "689DC()"},
};

static void lower(pt_edit_costs *costs, unsigned meant, unsigned shape, unsigned cost)
{
    costs->substitution[meant][shape] = (uint8_t)PT_MIN(costs->substitution[meant][shape], cost);
}

static void lower_all(pt_edit_costs *costs, unsigned meant, const char *shapes, unsigned cost)
{
    for (; *shapes; shapes++)
        lower(costs, meant, (uint8_t)*shapes, cost);
}

static void set_all(uint8_t *by_shape, const char *shapes, uint8_t cost)
{
    for (; *shapes; shapes++)
        by_shape[(uint8_t)*shapes] = cost;
}

/* Makes neighboring and mirrored files or ranks cheaper. FIRST is 'a' or '1'. */
static void allow_typos(pt_edit_costs *costs, unsigned first)
{
    for (unsigned i = 0; i < 8; i++) {
        lower(costs, first + i, first + 7 - i, TYPO);
        if (i > 0) {
            lower(costs, first + i, first + i - 1, TYPO);
            lower(costs, first + i - 1, first + i, TYPO);
        }
    }
}

static void set_confusions(pt_edit_costs *costs, unsigned rarer)
{
    memset(costs->substitution, UNLIKE, sizeof costs->substitution);
    for (unsigned meant = 0; meant < PT_SYMBOLS; meant++) {
        if (pt_is_letter((char)meant))
            lower(costs, meant, meant ^ ('a' - 'A'), OFTEN + 5);
        lower(costs, meant, meant, 0);
    }
    for (size_t i = 0; i < PT_COUNT(confusions); i++) {
        lower_all(costs, confusions[i].meant, confusions[i].same, 0);
        lower_all(costs, confusions[i].meant, confusions[i].often, OFTEN + rarer);
        lower_all(costs, confusions[i].meant, confusions[i].sometimes, SOMETIMES + rarer);
        lower_all(costs, confusions[i].meant, confusions[i].seldom, SELDOM + rarer);
    }
}

void pt_edit_costs_init(pt_edit_costs *costs, bool is_scan)
{
    set_confusions(costs, is_scan ? 0 : BY_HAND);
    memset(costs->deletion, 55, sizeof costs->deletion);
    set_all(costs->deletion, ".", 10);
    set_all(costs->deletion, "-", 25);
    set_all(costs->deletion, "x", 35);
    /* A whole word is much less likely than one character to be lost, or to turn into a single
     * glyph. */
    memset(costs->substitution[PT_SHAPE_CASTLES], 3 * UNLIKE, sizeof costs->substitution[0]);
    costs->substitution[PT_SHAPE_CASTLES][PT_SHAPE_CASTLES] = 0;
    costs->deletion[PT_SHAPE_CASTLES] = 3 * UNLIKE;
    memset(costs->insertion, 50, sizeof costs->insertion);
    set_all(costs->insertion, ".,'_-", 15);
    set_all(costs->insertion, "li", 30);
    costs->renumbered = is_scan ? 140 : 70;
    costs->unmarked = is_scan ? 30 : 15;
    costs->tolerance = is_scan ? 12 : 5;
    costs->doubt_if_changed = is_scan ? 40 : 30;
    if (is_scan)
        return;
    allow_typos(costs, 'a');
    allow_typos(costs, '1');
    for (unsigned meant = 'A'; meant <= 'Z'; meant++)
        for (unsigned shape = 'A'; shape <= 'Z'; shape++)
            lower(costs, meant, shape, TYPO + 10);
    set_all(costs->insertion, "x:+#", 35);
}

bool pt_shapes_alike(const pt_edit_costs *costs, uint8_t a, uint8_t b)
{
    return (a < PT_SYMBOLS && costs->substitution[a][b] <= SOMETIMES) ||
           (b < PT_SYMBOLS && costs->substitution[b][a] <= SOMETIMES);
}
