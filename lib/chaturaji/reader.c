#include "chaturaji/reader.h"

#include "base/utf8.h"
#include "chaturaji/legality.h"

enum {
    MAX_QUOTED = 40 /* the characters of a record that a message repeats */
};

static const char *const spaces[] = {"\u00a0", "\u202f", "\u3000", PT_UTF8_MARK, NULL};
static const char *const dashes[] = {"-", "–", "—", "−", "‐", "‑", NULL};
static const char *const capture_signs[] = {"x", "X", ":", "×", NULL};
static const char *const move_suffixes[] = {"!", "?", ":", ",", NULL};

static bool take_one_of(pt_text *rest, const char *const *words)
{
    while (*words && !pt_text_take(rest, *words))
        words++;
    return *words != NULL;
}

/* Takes any number of WORDS, and tells whether there was one. */
static bool take_all_of(pt_text *rest, const char *const *words)
{
    size_t size = rest->size;
    while (take_one_of(rest, words))
        continue;
    return rest->size < size;
}

static pt_text take_while(pt_text *rest, bool (*fits)(char))
{
    pt_text taken = {rest->data, 0};
    while (taken.size < rest->size && fits(rest->data[taken.size]))
        taken.size++;
    *rest = pt_text_after(*rest, taken.size);
    return taken;
}

static bool is_in_line(char c)
{
    return c != '\n';
}

static bool is_in_comment(char c)
{
    return c != '}';
}

static void skip_spaces(pt_text *rest)
{
    do
        take_while(rest, pt_is_space);
    while (take_one_of(rest, spaces));
}

/* Takes SIGN and the spaces before it. */
static bool take_sign(pt_text *rest, const char *sign)
{
    skip_spaces(rest);
    return pt_text_take(rest, sign);
}

static bool take_number(pt_text *rest, uint64_t *number)
{
    skip_spaces(rest);
    return pt_text_to_unsigned(take_while(rest, pt_is_digit), number);
}

static bool take_square(pt_text *rest, uint8_t *square)
{
    if (rest->size < 2)
        return false;
    int file = pt_lower(rest->data[0]) - 'a', rank = rest->data[1] - '1';
    if (file < 0 || file > 7 || rank < 0 || rank > 7)
        return false;
    *square = (uint8_t)(rank * 8 + file);
    *rest = pt_text_after(*rest, 2);
    return true;
}

/* R and N are the letters of the chess pieces that move like the elephant and the horse. */
static pt_chaturaji_kind take_piece_letter(pt_text *rest)
{
    if (rest->size < 2 || !pt_is_letter(rest->data[1]))
        return PT_CHATURAJI_EMPTY;
    char letter = pt_upper(rest->data[0]);
    for (pt_chaturaji_kind kind = PT_CHATURAJI_PAWN; kind < PT_CHATURAJI_KINDS; kind++) {
        if (letter == PT_CHATURAJI_LETTERS[kind] || letter == ".PBNRK"[kind]) {
            *rest = pt_text_after(*rest, 1);
            return kind;
        }
    }
    return PT_CHATURAJI_EMPTY;
}

static bool take_move(pt_text *rest, pt_chaturaji_ply *ply)
{
    ply->named = take_piece_letter(rest);
    if (!take_square(rest, &ply->move.from))
        return false;
    skip_spaces(rest);
    if (!take_all_of(rest, dashes))
        take_one_of(rest, capture_signs);
    skip_spaces(rest);
    return take_square(rest, &ply->move.to) && !(rest->size && pt_is_digit(rest->data[0]));
}

/* Takes four scores, such as 5-0-12-3. */
static bool take_scores(pt_text *rest, uint64_t scores[PT_ARMIES])
{
    pt_text after = *rest;
    for (pt_army army = 0; army < PT_ARMIES; army++)
        if ((army && !take_one_of(&after, dashes)) || !take_number(&after, &scores[army]))
            return false;
    *rest = after;
    return true;
}

static bool is_at_tag(pt_text rest)
{
    return pt_text_take(&rest, "[") && rest.size && pt_is_letter(rest.data[0]);
}

/* The start of TEXT, for a message. */
static pt_text quoted(pt_text text)
{
    pt_text rest = text;
    for (size_t i = 0; i < MAX_QUOTED && rest.size; i++)
        pt_utf8_take(&rest);
    return (pt_text){text.data, text.size - rest.size};
}

static pt_status fail_expecting(pt_chaturaji_reader *reader, const char *wanted, pt_error *error)
{
    pt_text rest = pt_text_between(reader->token, reader->rest.data + reader->rest.size);
    pt_text word = quoted(pt_text_word(&rest));
    if (!word.size)
        return pt_fail(error, PT_ERR_SYNTAX, "expected %s, but the record ends", wanted);
    return pt_fail(error, PT_ERR_SYNTAX, "expected %s, not '%.*s'", wanted, PT_TEXT_ARG(word));
}

/* Skips spaces and comments. */
static pt_status find_token(pt_chaturaji_reader *reader, pt_error *error)
{
    for (pt_text *rest = &reader->rest;;) {
        skip_spaces(rest);
        reader->token = rest->data;
        if (pt_text_take(rest, ";") || pt_text_take(rest, "%")) {
            take_while(rest, is_in_line);
        } else if (pt_text_take(rest, "{")) {
            take_while(rest, is_in_comment);
            if (!pt_text_take(rest, "}"))
                return pt_fail(error, PT_ERR_SYNTAX, "this comment has no closing }");
        } else {
            return PT_OK;
        }
    }
}

/* The value keeps its backslashes. It ends at a quote before ], so it may hold other quotes. */
static bool take_tag(pt_text *rest, pt_text *name, pt_text *value)
{
    static const char *const quotes[] = {"\"", "“", "”", "„", NULL};
    pt_text after = pt_text_after(*rest, 1);
    *name = take_while(&after, pt_is_alphanumeric);
    while (pt_text_take(&after, "_"))
        name->size += 1 + take_while(&after, pt_is_alphanumeric).size;
    skip_spaces(&after);
    if (!take_one_of(&after, quotes))
        return false;
    for (const char *start = after.data; after.size && is_in_line(after.data[0]);) {
        pt_text end = after;
        if (take_one_of(&end, quotes) && take_sign(&end, "]")) {
            *value = pt_text_trim(pt_text_between(start, after.data));
            *rest = end;
            return true;
        }
        if (!pt_text_take(&after, "\\\"") && !pt_text_take(&after, "\\\\"))
            after = pt_text_after(after, 1);
    }
    return false;
}

static pt_status read_tag(pt_chaturaji_reader *reader, pt_chaturaji_position *pos, pt_error *error)
{
    pt_text name, value;
    if (!take_tag(&reader->rest, &name, &value))
        return fail_expecting(reader, "a tag such as [Red \"name\"]", error);
    if (pt_text_is_caseless(name, "Dice")) {
        uint64_t dice = 0;
        if (!pt_text_to_unsigned(value, &dice) || dice > PT_CHATURAJI_MAX_DICE)
            return pt_fail(error, PT_ERR_SYNTAX, "the Dice tag must be 0, 1 or 2");
        pos->dice = (unsigned)dice;
    } else if (pt_text_is_caseless(name, "Result")) {
        reader->result = value;
    } else if (pt_text_is_caseless(name, "Variant") && !pt_text_is_caseless(value, "chaturaji")) {
        return pt_fail(error, PT_ERR_SYNTAX, "the variant is '%.*s', not chaturaji",
                       PT_TEXT_ARG(quoted(value)));
    } else if (pt_text_is_caseless(name, "White")) {
        return pt_fail(error, PT_ERR_SYNTAX, "chaturaji has no White; partie check reads chess");
    } else if (pt_text_is_caseless(name, "FEN")) {
        return pt_fail(error, PT_ERR_SYNTAX, "a game of chaturaji cannot start from a FEN");
    }
    return PT_OK;
}

static pt_status read_ply(pt_chaturaji_reader *reader, pt_chaturaji_position *pos, pt_error *error)
{
    pt_text *rest = &reader->rest;
    const char *start = rest->data;
    pt_chaturaji_ply ply = {.has_throw = pt_text_take(rest, "(")};
    if (ply.has_throw && !(take_number(rest, &ply.thrown) && take_sign(rest, ")")))
        return fail_expecting(reader, "a throw such as (5)", error);
    pt_text throw_text = pt_text_between(start, rest->data);
    if (find_token(reader, error) != PT_OK)
        return PT_ERR_SYNTAX;

    pt_text after = *rest;
    ply.is_dash = take_all_of(&after, dashes);
    if (!ply.is_dash && !take_move(&after, &ply))
        return fail_expecting(reader,
                              pos->dice && !ply.has_throw ? "a throw and a move such as (5) g2–f2"
                                                          : "a move such as g2–f2, or a dash",
                              error);
    pt_text move_text = pt_text_between(rest->data, after.data);
    *rest = after;
    take_all_of(rest, move_suffixes);

    pt_error reason;
    if (pt_chaturaji_check_ply(pos, &ply, &reason) != PT_OK) {
        reader->token = start;
        return pt_fail(error, PT_ERR_ILLEGAL, "%s's %.*s%s%.*s in round %ju is illegal: %s",
                       pt_army_names[pt_chaturaji_turn(pos)], PT_TEXT_ARG(quoted(throw_text)),
                       ply.has_throw ? " " : "", PT_TEXT_ARG(quoted(move_text)),
                       (uintmax_t)pt_chaturaji_round(pos), reason.message);
    }
    pt_chaturaji_play(pos, ply.move);
    return PT_OK;
}

/* A round number in the wrong place is the first sign that a turn was left out. */
static pt_status read_round(pt_chaturaji_reader *reader, const pt_chaturaji_position *pos,
                            pt_error *error)
{
    uint64_t round = 0;
    if (!take_number(&reader->rest, &round) || !take_sign(&reader->rest, "."))
        return fail_expecting(reader, "a round number such as 1. or a throw such as (5)", error);
    if (round == pt_chaturaji_round(pos) && pt_chaturaji_starts_round(pos))
        return PT_OK;
    return pt_fail(error, PT_ERR_SYNTAX,
                   "round %ju cannot start here: it is %s's turn in round %ju", (uintmax_t)round,
                   pt_army_names[pt_chaturaji_turn(pos)], (uintmax_t)pt_chaturaji_round(pos));
}

static pt_status check_scores(const pt_chaturaji_position *pos, const uint64_t stated[PT_ARMIES],
                              pt_error *error)
{
    for (pt_army army = 0; army < PT_ARMIES; army++)
        if (stated[army] != pos->scores[army])
            return pt_fail(error, PT_ERR_ILLEGAL, "the result gives %s %ju, but the moves give %u",
                           pt_army_names[army], (uintmax_t)stated[army], pos->scores[army]);
    return PT_OK;
}

static pt_status check_result_tag(pt_chaturaji_reader *reader, const pt_chaturaji_position *pos,
                                  pt_error *error)
{
    pt_text value = reader->result;
    if (!value.size || pt_text_is(value, "*") || pt_text_is(value, "?"))
        return PT_OK;
    reader->token = value.data;
    uint64_t scores[PT_ARMIES];
    if (!take_scores(&value, scores) || value.size)
        return pt_fail(error, PT_ERR_SYNTAX, "the Result tag must be * or four scores: 5-0-12-3");
    return check_scores(pos, scores, error);
}

/* Reads to the end of the record. Returns PT_END if it stops at MAX_PLIES. */
static pt_status read_movetext(pt_chaturaji_reader *reader, pt_chaturaji_position *pos,
                               pt_error *error)
{
    pt_text *rest = &reader->rest;
    pt_status status = PT_OK;
    while (status == PT_OK) {
        uint64_t scores[PT_ARMIES];
        if (pos->plies >= reader->max_plies)
            return PT_END;
        status = find_token(reader, error);
        if (status != PT_OK || !rest->size || is_at_tag(*rest) || pt_text_take(rest, "*"))
            break;
        if (take_scores(rest, scores))
            return check_scores(pos, scores, error);
        status = pt_is_digit(rest->data[0]) ? read_round(reader, pos, error)
                                            : read_ply(reader, pos, error);
    }
    return status;
}

/* Goes to the tags of the next record. */
static void skip_record(pt_text *rest, bool in_tags)
{
    for (skip_spaces(rest); rest->size && (in_tags || !is_at_tag(*rest)); skip_spaces(rest)) {
        in_tags = is_at_tag(*rest);
        take_while(rest, is_in_line);
    }
}

/* Errors come in the order of the text, so each line is counted once. */
static void locate_error(pt_chaturaji_reader *reader)
{
    pt_text before = pt_text_between(reader->line_start, reader->token);
    for (take_while(&before, is_in_line); before.size; take_while(&before, is_in_line)) {
        before = pt_text_after(before, 1);
        reader->line_start = before.data;
        reader->line++;
    }
    reader->column = pt_utf8_count(pt_text_between(reader->line_start, reader->token)) + 1;
}

/* Skips a title, which is text above the first tag that has no move and no comment in it. */
static pt_text without_title(pt_text text)
{
    for (pt_text rest = text; rest.size; rest = pt_text_after(rest, 1)) {
        pt_text move = rest;
        pt_chaturaji_ply ply;
        if (is_at_tag(rest))
            return rest;
        if (rest.data[0] == '{' || rest.data[0] == ';' || take_move(&move, &ply))
            break;
    }
    return text;
}

pt_chaturaji_reader pt_chaturaji_reader_of(pt_text text, unsigned dice)
{
    return (pt_chaturaji_reader){.dice = dice,
                                 .max_plies = UINT64_MAX,
                                 .line = 1,
                                 .rest = without_title(text),
                                 .line_start = text.data};
}

pt_status pt_chaturaji_read(pt_chaturaji_reader *reader, pt_chaturaji_position *pos,
                            pt_error *error)
{
    pt_status status = find_token(reader, error);
    if (status == PT_OK && !reader->rest.size)
        return PT_END;
    *pos = pt_chaturaji_start(reader->dice);
    reader->result = PT_TEXT("");
    while (status == PT_OK && is_at_tag(reader->rest)) {
        status = read_tag(reader, pos, error);
        if (status == PT_OK)
            status = find_token(reader, error);
    }
    bool failed_in_tags = status != PT_OK;
    if (status == PT_OK)
        status = read_movetext(reader, pos, error);
    if (status != PT_OK)
        skip_record(&reader->rest, failed_in_tags);
    else
        status = check_result_tag(reader, pos, error);
    if (status == PT_OK || status == PT_END)
        return PT_OK;
    locate_error(reader);
    return status;
}

pt_status pt_chaturaji_read_moves(pt_text moves, pt_chaturaji_position *pos, pt_error *error)
{
    pt_chaturaji_reader reader = {.max_plies = UINT64_MAX, .rest = moves};
    pt_status status = read_movetext(&reader, pos, error);
    if (status == PT_OK)
        status = find_token(&reader, error);
    if (status == PT_OK && reader.rest.size)
        return fail_expecting(&reader, "only moves", error);
    return status;
}
