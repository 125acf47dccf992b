#include "format/printed/result_words.h"

#include "base/utf8.h"

enum {
    LONGEST_SENTENCE = 160,
    MOST_FINAL_WORDS = 6
};

static const pt_result_verb *const resigns = pt_result_verbs;

/* A sentence with one of these words is about something that did not happen. */
static const char conditions[] = "if would should could might may must not no never cannot "
                                 "threatens threatening otherwise unless nearly almost wenn falls "
                                 "würde wäre hätte sonst nicht kein droht konnte könnte fast";
static const char reservations[] = "if unless but wenn falls aber doch";
static const char fillers[] = "the game die partie das spiel";
static const char gives[] = "gibt giebt gab geben gaben geeft gives gave";
static const char conjunctions[] = "and und et y e en и";
static const char passives[] = "is was ist wurde wird";
static const char agents[] = "by for von für des";

/* More words that can come before the verb without changing its meaning. */
static const char neutral_words[] =
    "a an as to up here now then so soon later eventually finally ultimately whereupon thereupon "
    "accordingly therefore after in few some several more further move moves has have he both "
    "players agreed given declared adjudicated adjudged abandoned ended announced announces gives "
    "mr dr herr als hier nun dann bald darauf hierauf worauf schließlich nach wenigen einigen "
    "weiteren zügen hat setzt setzte endete blieb les las los il la le de het";

/* Consumes the next word of the sentence, or returns an empty text at its end. LAST_SIZE is the
 * size of the previous word. *NEW_CLAUSE is set if a comma or a bracket comes before the word. */
static pt_text take_word(pt_text *rest, size_t last_size, bool *new_clause)
{
    *new_clause = false;
    for (;;) {
        if (pt_take_gap(rest) == PT_GAP_PARAGRAPH || !rest->size)
            break;
        if (pt_starts_letter(*rest))
            return pt_take_letters(rest);
        uint32_t sign = pt_utf8_take(rest);
        /* The dot of "Mr." or of an initial does not end the sentence. A digit does: it is part of
         * a move. */
        if ((sign == '.' && last_size > 2) || sign == '!' || sign == '?' || sign == ';' ||
            (sign >= '0' && sign <= '9'))
            break;
        *new_clause |= sign == ',' || sign == '(' || sign == ')' || sign == '[';
    }
    rest->size = 0;
    return (pt_text){rest->data, 0};
}

static const pt_result_verb *find_verb(pt_text word, pt_text rest)
{
    bool new_clause = false;
    pt_text before = rest;
    pt_text next = take_word(&rest, word.size, &new_clause);
    bool ends_line = pt_take_gap(&before) >= PT_GAP_WIDE && !pt_starts_lowercase(before);
    while (!new_clause && pt_word_in_list(next, fillers))
        next = take_word(&rest, next.size, &new_clause);
    for (const pt_result_verb *verb = pt_result_verbs; verb->words; verb++)
        if (pt_word_in_list(word, verb->words) &&
            (!verb->followers || !next.size || new_clause || ends_line ||
             pt_word_in_list(next, verb->followers)))
            return verb;
    return NULL;
}

/* What was found in a sentence before its verb. */
typedef struct sentence_start {
    size_t words;
    bool has_given, has_conjunction, is_passive;
    bool has_unknown; /* an unknown word, which could change the meaning of the verb */
} sentence_start;

static bool is_known(pt_text word)
{
    const char *const lists[] = {fillers, gives, conjunctions, passives, neutral_words};
    for (size_t i = 0; i < PT_COUNT(lists); i++)
        if (pt_word_in_list(word, lists[i]))
            return true;
    return false;
}

/* Records a WORD before the verb. The side or name nearest to the verb is its subject. */
static void record_word(sentence_start *said, pt_text word, pt_result_words *ending)
{
    said->has_given |= pt_word_in_list(word, gives);
    said->has_conjunction |= pt_word_in_list(word, conjunctions);
    said->is_passive |= pt_word_in_list(word, passives);
    if (is_known(word))
        return;
    pt_text side = word;
    ending->names_side = pt_take_side(&side, &ending->side, NULL);
    bool is_name = !ending->names_side && !pt_starts_lowercase(word);
    ending->subject = is_name ? word : PT_TEXT("");
    said->has_unknown |= !ending->names_side && !is_name;
}

/* Whether WORD, the first word, may be a damaged move that comes before the sentence in REST. */
static bool stands_before_sentence(pt_text word, pt_text rest)
{
    pt_color side = PT_WHITE;
    /* Damaged squares such as "a" and "eT" are also in the lists of known words. */
    bool is_square = pt_starts_lowercase(word) && word.size <= 2 && pt_is_move_shaped(word) &&
                     (word.size == 1 || pt_is_upper(word.data[1]));
    if (!is_square &&
        (is_known(word) || pt_take_side(&(pt_text){word.data, word.size}, &side, NULL)))
        return false;
    if (!is_square && pt_starts_lowercase(word))
        return true;
    pt_text signs = rest.size && !pt_is_space(rest.data[0]) ? pt_text_word(&rest) : PT_TEXT("");
    pt_gap gap = pt_take_gap(&rest);
    pt_text next = pt_take_letters(&rest);
    bool is_conjunction = pt_word_in_list(next, conjunctions);
    if (pt_starts_lowercase(next) && !is_conjunction)
        return false;
    /* The sentence could start with NEXT, unless WORD is an initial or a first name. */
    bool is_like_move = pt_is_move_shaped(word) || (signs.size && !pt_text_is(signs, "."));
    return is_like_move || is_conjunction || gap > PT_GAP_NARROW ||
           pt_take_side(&next, &side, NULL);
}

/* Consumes *REST up to and including its verb. Returns NULL if there is no verb with a clear
 * meaning. */
static const pt_result_verb *take_verb(pt_text *rest, sentence_start *said, pt_result_words *ending)
{
    bool new_clause = false;
    for (pt_text word = {0}; (word = take_word(rest, word.size, &new_clause)).size;) {
        said->words++;
        if ((rest->size && pt_is_digit(rest->data[0])) || pt_word_in_list(word, conditions))
            return NULL;
        bool gives_up = said->has_given && pt_word_in_list(word, "auf op up");
        const pt_result_verb *verb = gives_up ? resigns : find_verb(word, *rest);
        /* "Resigns" is unambiguous, even after unknown words. */
        if (verb && (verb == resigns || !said->has_unknown))
            return verb;
        if (said->words == 1 && stands_before_sentence(word, *rest))
            return NULL;
        bool follows_name = ending->subject.size && !new_clause;
        record_word(said, word, ending);
        /* A capitalized word just before "White" or "Black" is not a player, and may be a damaged
         * move. */
        if (follows_name && ending->names_side)
            return NULL;
    }
    return NULL;
}

/* Looks for the side after VERB, as in "Won by Black" or "Abandon des Noirs". Returns false if a
 * word such as "if" or "but" weakens the verb. */
static bool read_after_verb(pt_text rest, const pt_result_verb *verb, pt_result_words *ending)
{
    bool new_clause = false;
    bool may_name = !ending->names_side && !ending->subject.size;
    bool after_agent = false;
    if (pt_text_starts(rest, "."))
        return true;
    for (pt_text word = {0}; (word = take_word(&rest, word.size, &new_clause)).size;) {
        if (!verb->is_final && pt_word_in_list(word, reservations))
            return false;
        may_name &= !new_clause && !ending->names_side;
        pt_text side = word;
        if (may_name && (after_agent || verb == resigns))
            ending->names_side = pt_take_side(&side, &ending->side, NULL);
        if (may_name && after_agent && !pt_starts_lowercase(word) && !is_known(word))
            ending->subject = ending->names_side ? PT_TEXT("") : word;
        after_agent = pt_word_in_list(word, agents);
    }
    return true;
}

/* Whether it is clear which player VERB is about. If nobody is named, it is the side to move. */
static bool has_subject(const pt_result_verb *verb, const sentence_start *said,
                        const pt_result_words *ending)
{
    bool is_named = ending->names_side || ending->subject.size;
    if (verb->kind == PT_SAYS_DRAW || is_named)
        return true;
    /* After a move, "and resigned" may be said of either player. */
    if (verb->kind == PT_SAYS_LOSES)
        return verb->is_final && !said->has_unknown && !said->has_conjunction;
    return verb->is_final || !said->is_passive;
}

/* Finds the verb of the sentence in REST, and who is meant. */
static bool read_sentence(pt_text rest, pt_result_words *ending)
{
    sentence_start said = {0};
    const pt_result_verb *verb = take_verb(&rest, &said, ending);
    /* "White is lost" evaluates a position, and is not a result. */
    bool is_judgement = verb && !verb->is_final && said.is_passive && ending->names_side;
    if (!verb || is_judgement || pt_text_starts(rest, "?"))
        return false;
    pt_text after = rest;
    bool ends = pt_text_take(&after, ".") || pt_text_take(&after, "!");
    ending->kind = verb->kind;
    ending->text = pt_text_between(ending->text.data, after.data);
    ends |= pt_take_gap(&after) >= PT_GAP_WIDE || !after.size || !pt_starts_lowercase(after);
    ending->is_final =
        verb->is_final && ends && !said.has_unknown && said.words <= MOST_FINAL_WORDS;
    ending->is_certain = ending->is_final && (verb == resigns || said.words == 1);
    return (ending->is_final || read_after_verb(rest, verb, ending)) &&
           has_subject(verb, &said, ending);
}

bool pt_mentions_game_end(pt_text line)
{
    static const char others[] = "unfinished adjourned abandoned adjudicated unvollendet "
                                 "unbeendet abgebrochen vertagt";
    bool new_clause = false;
    if (!pt_text_ends(pt_trim_gaps(line), ".") || line.size > LONGEST_SENTENCE)
        return false;
    for (pt_text word = {0}; (word = take_word(&line, word.size, &new_clause)).size;) {
        for (const pt_result_verb *verb = pt_result_verbs; verb->words; verb++)
            if (pt_word_in_list(word, verb->words))
                return true;
        if (pt_word_in_list(word, others))
            return true;
    }
    return false;
}

bool pt_result_words_parse(pt_text text, pt_result_words *ending)
{
    pt_take_separators(&text);
    *ending = (pt_result_words){.text = {text.data, 0}};
    pt_text rest = {text.data, PT_MIN(text.size, LONGEST_SENTENCE)};
    pt_text unnumbered = rest;
    pt_printed_number number;
    if (pt_take_printed_number(&unnumbered, &number) && number.has_stop)
        rest = unnumbered;
    pt_text score = rest;
    if (pt_take_score(&score, &ending->score)) {
        /* "O- 1-0" is a damaged move followed by a score. */
        if (pt_text_starts(score, "-0") || pt_text_starts(score, "-1"))
            return false;
        pt_text_take(&score, ".");
        ending->kind = PT_SAYS_SCORE;

        ending->text = pt_text_between(text.data, score.data);
        ending->is_final = ending->is_certain =
            ending->score.result != PT_UNFINISHED || ending->score.irregular;
        return ending->is_final || pt_take_gap(&score) >= PT_GAP_LINE || !score.size;
    }
    if (!pt_text_take(&rest, "(") && !pt_text_take(&rest, "_") && pt_take_dash(&rest))
        pt_take_gap(&rest);
    pt_printed_move move;
    if (pt_starts_letter(rest) && read_sentence(rest, ending) &&
        !pt_printed_move_take(&rest, PT_PRINTED_ANY, &move))
        return true;
    *ending = (pt_result_words){0};
    return false;
}

pt_result pt_result_of_words(const pt_result_words *ending, pt_color turn)
{
    if (ending->kind <= PT_SAYS_DRAW)
        return ending->kind == PT_SAYS_DRAW ? PT_DRAW : ending->score.result;
    pt_color loser = turn;
    if (ending->names_side)
        loser = ending->kind == PT_SAYS_LOSES ? ending->side : pt_opponent(ending->side);
    return loser == PT_BLACK ? PT_WHITE_WINS : PT_BLACK_WINS;
}
