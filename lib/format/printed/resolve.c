#include "format/printed/resolve.h"

#include <stdlib.h>

#include "notation/disambiguate.h"
#include "notation/move_write.h"

typedef struct attempt {
    const pt_language *language;
    size_t plies;
    unsigned cost;
    size_t evidence; /* letters that show that the language is not English */
} attempt;

typedef struct resolver {
    const pt_unresolved_line *input;
    pt_game *game;
    pt_printed_move *printed;
    size_t readable; /* how many moves could be parsed */
    pt_disambiguator lines;
    pt_move *moves, *others;
    const pt_language *hint; /* reads all moves, but has too few letters of its own */
    pt_buffer message;
} resolver;

/* Parses all moves in the notation that most of them use. A move such as "K x B" fits both: B is a
 * bishop in descriptive notation, and a pawn in German algebraic. */
static void parse_moves(resolver *s)
{
    const pt_unresolved_line *input = s->input;
    size_t descriptive = 0;
    size_t algebraic = 0;
    for (size_t ply = 0; ply < input->plies; ply++) {
        const pt_numbered_move *entry = &input->entries[ply];
        descriptive += entry->kind == PT_PRINTED_DESCRIPTIVE;
        algebraic += entry->kind == PT_PRINTED_ALGEBRAIC && entry->names_square;
    }
    unsigned usual = descriptive > algebraic ? PT_PRINTED_DESCRIPTIVE : PT_PRINTED_ALGEBRAIC;
    for (s->readable = 0; s->readable < input->plies; s->readable++) {
        const pt_numbered_move *entry = &input->entries[s->readable];
        pt_text rest = entry->move;
        if (!pt_printed_move_take(&rest, usual | PT_PRINTED_NUMERIC | PT_PRINTED_WRAPS,
                                  &s->printed[s->readable]) ||
            rest.size)
            return;
    }
}

static size_t evidence_of(const pt_printed_move *move, const pt_language *language)
{
    pt_text letter = move->piece.size ? move->piece : move->promotion;
    if (!letter.size || language == &pt_english)
        return 0;
    pt_role english = pt_role_spelled(&pt_english, letter);
    pt_role role = pt_role_spelled(language, letter);
    /* The English "Bc4" is also a German pawn move, so it proves nothing. */
    if (role == english || (role == PT_PAWN && english && pt_more_than_one(move->spec.from)))
        return 0;
    /* A word, a Cyrillic letter, or a letter with its starting square cannot be a typing error. */
    bool is_sure = letter.size > 1 || (!english && !pt_more_than_one(move->spec.from));
    return is_sure ? PT_MIN_FOREIGN_LETTERS : 1;
}

static attempt try_language(resolver *s, const pt_language *language)
{
    attempt tried = {language, .evidence = s->input->is_foreign};
    pt_disambiguator_start(&s->lines, &s->input->start, language);
    while (tried.plies < s->readable && pt_disambiguator_add(&s->lines, &s->printed[tried.plies]))
        tried.evidence += evidence_of(&s->printed[tried.plies++], language);
    tried.cost = s->lines.failed ? 0 : pt_disambiguator_cost(&s->lines);
    return tried;
}

/* Whether LANGUAGE has all piece letters of the game, and too many of them to be typing errors. */
static bool spells_all(const resolver *s, const pt_language *language)
{
    size_t evidence = s->input->is_foreign;
    for (const pt_printed_move *move = s->printed; move < s->printed + s->readable; move++) {
        pt_move_spec spec;
        if (!pt_printed_move_spec(move, language, PT_WHITE, &spec))
            return false;
        evidence += evidence_of(move, language);
    }
    return evidence >= PT_MIN_FOREIGN_LETTERS;
}

/* Whether TRIED gives a better error message than ENGLISH, although both fail. A game can have an
 * illegal move before enough foreign letters are played. TRIED is then better if it knows the
 * letter at which ENGLISH stopped, and all other letters. */
static bool explains_error(const resolver *s, const attempt *tried, const attempt *english)
{
    pt_move_spec spec;
    return english->language == &pt_english && tried->plies >= english->plies &&
           tried->plies < s->readable &&
           !pt_printed_move_spec(&s->printed[english->plies], &pt_english, PT_WHITE, &spec) &&
           spells_all(s, tried->language);
}

/* Returns English if it reads all moves, and otherwise the language that reads the most. If another
 * language does equally well with different moves, sets *RIVAL, and puts its moves in s->others. */
static const pt_language *find_language(resolver *s, const pt_language **rival)
{
    if (s->input->language || !s->readable)
        return s->input->language ? s->input->language : &pt_english;
    attempt best = try_language(s, &pt_english);
    if (best.plies == s->readable)
        return &pt_english;
    const char *first = s->input->entries[0].text.data;
    const pt_numbered_move *last = &s->input->entries[s->input->plies - 1];
    pt_text text = pt_text_between(first, PT_MAX(first, last->text.data + last->text.size));
    for (const pt_language *const *row = pt_languages + 1; *row && !s->lines.failed; row++) {
        if (pt_language_is_duplicate(*row) || !pt_has_script_of(*row, text))
            continue;
        attempt tried = try_language(s, *row);
        bool is_tied = tried.plies == best.plies && best.language != &pt_english;
        bool explains = explains_error(s, &tried, &best);
        if (tried.plies == s->input->plies && !s->hint)
            s->hint = *row;
        if ((tried.evidence < PT_MIN_FOREIGN_LETTERS && !explains) || s->lines.failed)
            continue;
        if (tried.plies > best.plies || explains || (is_tied && tried.cost < best.cost)) {
            best = tried;
            *rival = NULL;
            pt_disambiguator_moves(&s->lines, false, s->moves);
        } else if (is_tied && tried.cost == best.cost && !*rival) {
            pt_disambiguator_moves(&s->lines, false, s->others);
            if (memcmp(s->moves, s->others, tried.plies * sizeof(pt_move)) != 0)
                *rival = *row;
        }
    }
    return best.language;
}

static pt_position position_at(const resolver *s, size_t ply)
{
    pt_position pos = s->input->start;
    for (size_t i = 0; i < ply; i++)
        pt_play(&pos, s->moves[i]);
    return pos;
}

/* Starts a message with the move at PLY as it was printed. */
static void name_move(resolver *s, const pt_position *pos, size_t ply, const char *sequel)
{
    s->message.size = 0;
    pt_add_move_number(&s->message, pos);
    pt_buffer_add_text(&s->message, pt_excerpt(s->input->entries[ply].move));
    pt_buffer_add_string(&s->message, sequel);
}

static void report(resolver *s, pt_code code, size_t ply)
{
    if (s->game)
        pt_game_report(s->game, code, s->input->entries[ply].move, "%s",
                       pt_buffer_string(&s->message));
}

static void report_false_marks(resolver *s, size_t plies)
{
    pt_position pos = s->input->start;
    for (size_t ply = 0; ply < plies; ply++) {
        const pt_move_spec *spec = &s->printed[ply].spec;
        const pt_position before = pos;
        pt_play(&pos, s->moves[ply]);
        bool check = pt_checkers(&pos) != 0;
        bool mate = check && pt_is_mated(&pos);
        if (spec->capture && !pt_captured(&before, s->moves[ply]) && !mate) {
            name_move(s, &before, ply, " is written as a capture but takes nothing");
            report(s, PT_FALSE_CAPTURE, ply);
        }
        if ((spec->check && !check) || (spec->mate && !mate)) {
            name_move(s, &before, ply,
                      check ? " is marked as mate but is only a check"
                            : " is marked as a check but gives none");
            report(s, PT_FALSE_CHECK, ply);
        }
    }
}

/* Reports the first ply at which s->moves and s->others differ, and returns it. */
static size_t report_tie(resolver *s, size_t plies, const pt_language *rival)
{
    size_t ply = 0;
    while (ply + 1 < plies && s->moves[ply] == s->others[ply])
        ply++;
    pt_position pos = position_at(s, ply);
    pt_code code = rival ? PT_AMBIGUOUS_LANGUAGE : PT_AMBIGUOUS_MOVE;
    bool differ_in_piece = pt_move_promotion(s->moves[ply]) != pt_move_promotion(s->others[ply]);
    if (!rival && s->printed[ply].is_open) {
        name_move(s, &pos, ply, " fits several moves, so the rest of the line is a comment");
        code = PT_OPEN_MOVE;
    } else if (!rival && differ_in_piece && !((s->moves[ply] ^ s->others[ply]) & 0xfff)) {
        name_move(s, &pos, ply,
                  " does not say what the pawn becomes, and the later moves do not show it");
        code = PT_MISSING_PROMOTION;
    } else if (s->moves[ply] == s->others[ply]) {
        name_move(s, &pos, ply, " ends a line with too many ambiguous moves to check them all");
    } else {
        name_move(s, &pos, ply, " is ambiguous, and no later move decides: it could be ");
        pt_add_differing_moves(&s->message, &s->input->start, s->moves, s->others, plies);
    }
    if (rival)
        pt_buffer_printf(&s->message, "; choose with --lang %s or --lang %s",
                         s->lines.language->code, rival->code);
    report(s, code, ply);
    return ply;
}

static void report_illegal_move(resolver *s, size_t ply)
{
    const pt_position *pos = pt_disambiguator_position(&s->lines);
    const pt_language *language = s->lines.language;
    pt_move_spec spec;
    if (ply == s->readable) {
        name_move(s, pos, ply, " is not in the notation of the other moves");
        report(s, PT_UNREADABLE_MOVE, ply);
        return;
    }
    bool is_known = pt_printed_move_spec(&s->printed[ply], language, pos->turn, &spec);
    name_move(s, pos, ply, is_known ? " is illegal: " : " is not a move: ");
    pt_printed_move_explain(&s->printed[ply], language, pos, &s->message);
    if (s->hint)
        pt_buffer_printf(&s->message, PT_LANGUAGE_HINT, s->hint->code);
    report(s, is_known ? PT_ILLEGAL_MOVE : PT_UNREADABLE_MOVE, ply);
}

/* Plays the moves, and returns how many plies are certain. */
static size_t play(resolver *s)
{
    const pt_language *rival = NULL;
    parse_moves(s);
    const pt_language *language = find_language(s, &rival);
    /* The lines are still there if this language was the last one tried. */
    if (s->lines.language != language)
        try_language(s, language);
    size_t plies = s->lines.plies;
    if (s->lines.failed)
        return 0;
    pt_disambiguator_moves(&s->lines, false, s->moves);
    if (plies < s->input->plies)
        report_illegal_move(s, plies);
    if (!rival)
        pt_disambiguator_moves(&s->lines, true, s->others);
    if (rival || pt_disambiguator_is_tied(&s->lines)) {
        /* One error is enough for a broken game. */
        s->game = plies < s->input->plies ? NULL : s->game;
        plies = report_tie(s, plies, rival);
    }
    report_false_marks(s, plies);
    return plies;
}

void pt_resolve_line(const pt_unresolved_line *input, pt_game *game, pt_resolved_line *resolved)
{
    resolver s = {input, game, .printed = calloc(input->plies + 1, sizeof(pt_printed_move)),
                  .moves = calloc(2 * input->plies + 1, sizeof(pt_move))};
    *resolved = (pt_resolved_line){s.moves, .last = input->start, .failed = !s.printed || !s.moves};
    if (!resolved->failed) {
        s.others = s.moves + input->plies;
        resolved->plies = play(&s);
        resolved->last = position_at(&s, resolved->plies);
        resolved->failed = s.lines.failed || s.message.failed;
    }
    free(s.printed);
    pt_disambiguator_free(&s.lines);
    pt_buffer_free(&s.message);
}
