#include "format/printed/closing.h"

#include "base/utf8.h"
#include "format/printed/scan.h"
#include "game/result.h"

enum {
    LONGEST_SENTENCE = 160,
    MOST_FINAL_WORDS = 6
};

static const struct verb {
    pt_closing_kind kind;
    bool is_final;
    const char *words;
    const char *sequels; /* what may follow it in its clause; NULL for anything */
} verbs[] = {
    {PT_CLOSING_LOSES, true,
     "resigns resigned aufgegeben aufg abandonnent abandonne abandon abandonan abandona abbandona "
     "opgegeven сдались сдался Сдались Сдался",
     NULL},
    {PT_CLOSING_LOSES, false, "loses lost verliert verlor verloren", "on durch"},
    {PT_CLOSING_LOSES, true, "mated", "in"},
    {PT_CLOSING_WINS, true, "mate mates checkmate matt schachmatt mat мат Мат", ""},
    {PT_CLOSING_WINS, false, "mate mates matt", "in im"},
    {PT_CLOSING_WINS, false,
     "wins won win gewinnt gewann gewinnen gagnent ganan vince wint выиграли выигрывают",
     "easily in by on after leicht bald nach durch schließlich"},
    {PT_CLOSING_DRAW, true,
     "drawn draw remis remise unentschieden stalemate patt pat nulle tablas patta ничья Ничья",
     "agreed by after through gegeben durch wegen abgebrochen nach"},
};

static const char conditions[] = "if would should could might may must not no cannot threatens "
                                 "threatening otherwise unless wenn falls würde wäre hätte sonst "
                                 "nicht kein droht konnte könnte";
static const char fillers[] = "the game die partie das spiel";
static const char gives[] = "gibt giebt gab geben gaben geeft gives gave";

/* Takes the next word of the sentence. *NEW_CLAUSE says whether a comma or the like precedes it. */
static pt_text take_word(pt_text *rest, size_t last_size, bool *new_clause)
{
    *new_clause = false;
    for (;;) {
        if (pt_take_gap(rest) == PT_GAP_PARAGRAPH || !rest->size)
            break;
        if (pt_starts_letter(*rest))
            return pt_take_letters(rest);
        uint32_t sign = pt_utf8_take(rest);
        /* The dot of "Mr." or of an initial ends nothing. A digit is part of some move. */
        if ((sign == '.' && last_size > 2) || sign == '!' || sign == '?' || sign == ';' ||
            (sign >= '0' && sign <= '9'))
            break;
        *new_clause |= sign == ',' || sign == '(' || sign == ')' || sign == '[';
    }
    rest->size = 0;
    return (pt_text){rest->data, 0};
}

static const struct verb *find_verb(pt_text word, pt_text rest)
{
    bool new_clause = false;
    pt_text before = rest;
    pt_text next = take_word(&rest, word.size, &new_clause);
    bool ends_line = pt_take_gap(&before) >= PT_GAP_WIDE && !pt_starts_small_letter(before);
    while (!new_clause && pt_word_among(next, fillers))
        next = take_word(&rest, next.size, &new_clause);
    for (const struct verb *verb = verbs; verb < verbs + PT_COUNT(verbs); verb++)
        if (pt_word_among(word, verb->words) && (!verb->sequels || !next.size || new_clause ||
                                                 ends_line || pt_word_among(next, verb->sequels)))
            return verb;
    return NULL;
}

/* Finds the verb of the sentence in REST, and who is meant. */
static bool read_sentence(pt_text rest, pt_closing *closing)
{
    const struct verb *verb = NULL;
    bool has_given = false;
    bool new_clause = false;
    size_t words = 0;
    pt_text word = {0};
    while (!verb && (word = take_word(&rest, word.size, &new_clause)).size) {
        pt_text side = word;
        words++;
        if (pt_word_among(word, conditions) || (rest.size && pt_is_digit(rest.data[0])))
            return false;
        has_given |= pt_word_among(word, gives);
        verb = has_given && pt_word_among(word, "auf op up") ? verbs : find_verb(word, rest);
        if (pt_take_side(&side, &closing->side, NULL))
            closing->names_side = true;
        else if (!verb && !has_given && !pt_starts_small_letter(word))
            closing->subject = word;
    }
    if (!verb)
        return false;
    pt_text after = rest;
    bool ends = pt_text_take(&after, ".") || pt_text_take(&after, "!");
    closing->kind = verb->kind;
    closing->text = pt_text_between(closing->text.data, after.data);
    ends |= pt_take_gap(&after) >= PT_GAP_WIDE || !after.size || !pt_starts_small_letter(after);
    closing->is_final = verb->is_final && ends && words <= MOST_FINAL_WORDS;
    closing->is_firm = closing->is_final && (verb == verbs || words == 1);
    /* "Abandon des Noirs", "Drawn by White" */
    while (!closing->names_side && verb == verbs && !ends &&
           (word = take_word(&rest, word.size, &new_clause)).size && !new_clause)
        closing->names_side = pt_take_side(&word, &closing->side, NULL);
    return true;
}

bool pt_closing_read(pt_text text, pt_closing *closing)
{
    pt_take_separators(&text);
    *closing = (pt_closing){.text = {text.data, 0}};
    pt_text rest = {text.data, PT_MIN(text.size, LONGEST_SENTENCE)};
    pt_text unnumbered = rest;
    pt_number number;
    if (pt_take_number(&unnumbered, &number) && number.has_stop)
        rest = unnumbered;
    pt_text score = rest;
    bool bracket = pt_text_take(&score, "(");
    if (pt_result_take(&score, &closing->score) && (!bracket || pt_text_take(&score, ")"))) {
        pt_text_take(&score, ".");
        closing->kind = PT_CLOSING_SCORE;
        closing->text = pt_text_between(text.data, score.data);
        closing->is_final = closing->is_firm = closing->score != PT_UNFINISHED;
        return closing->is_final || pt_take_gap(&score) >= PT_GAP_LINE || !score.size;
    }
    if (!pt_text_take(&rest, "(") && !pt_text_take(&rest, "_") && pt_take_dash(&rest))
        pt_take_gap(&rest);
    pt_phrase move;
    return pt_starts_letter(rest) && read_sentence(rest, closing) &&
           !pt_phrase_take(&rest, PT_PHRASE_ANY, &move);
}

pt_result pt_closing_result(const pt_closing *closing, pt_color turn)
{
    if (closing->kind <= PT_CLOSING_DRAW)
        return closing->kind == PT_CLOSING_DRAW ? PT_DRAW : closing->score;
    pt_color loser = turn;
    if (closing->names_side)
        loser = closing->kind == PT_CLOSING_LOSES ? closing->side : pt_opponent(closing->side);
    return loser == PT_BLACK ? PT_WHITE_WINS : PT_BLACK_WINS;
}
