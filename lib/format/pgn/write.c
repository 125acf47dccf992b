#include "format/pgn/write.h"

#include "base/utf8.h"
#include "game/result.h"

enum {
    NUMBERED_MOVE_ROOM = 24,
    BLACK_COLUMN = 24 /* where Black's move starts in a row of the table */
};

/* Greedy word wrapping. A unit is text that must stay on one line, such as "12. Nf3". Each unit is
 * written after a space. If the finished unit does not fit, that space becomes a newline. */
typedef struct line_wrapper {
    pt_buffer *out;
    size_t width;
    size_t column; /* the width of the line before the current unit */
    size_t unit;   /* the offset of the current unit in OUT */
    bool is_wide;  /* the current unit may have non-ASCII characters */
    bool glued;    /* the next text continues the current unit */
    const pt_pgn_layout *layout;
} line_wrapper;

static inline void end_unit(line_wrapper *w)
{
    pt_buffer *out = w->out;
    if (out->size <= w->unit)
        return;
    const pt_text unit = pt_text_after(pt_buffer_text(out), w->unit);
    size_t size = w->is_wide ? pt_utf8_count(unit) : unit.size;
    w->is_wide = false;
    if (w->column && w->column + 1 + size > w->width) {
        out->data[w->unit - 1] = '\n';
        w->column = 0;
    }
    w->column += (w->column > 0) + size;
    w->unit = out->size;
}

static void start_unit(line_wrapper *w)
{
    if (!w->glued) {
        end_unit(w);
        if (w->column)
            pt_buffer_add_char(w->out, ' ');
        w->unit = w->out->size;
    }
    w->glued = false;
}

static void end_line(line_wrapper *w)
{
    end_unit(w);
    pt_buffer_add_char(w->out, '\n');
    w->column = 0;
    w->unit = w->out->size;
}

/* Whether a line of a comment may start with WORDS. At the start of a line, other programs take "["
 * for a tag, "%" for an escape line and "1." for a new game. */
static bool may_start_line(pt_text words)
{
    return words.size && words.data[0] != ' ' && words.data[0] != '%' &&
           (words.data[0] != '[' || pt_text_starts(words, "[%")) && !pt_text_starts(words, "1.");
}

/* Returns the size of TEXT, a comment, up to the first space where the line may be wrapped. A
 * command such as [%clk 0:05:00] is never wrapped. */
static size_t unit_size(pt_text text, bool *is_wide)
{
    bool in_command = false;
    unsigned all_bits = 0;
    size_t size = 0;
    for (; size < text.size; size++) {
        const unsigned char c = (unsigned char)text.data[size];
        all_bits |= c;
        if (c == ']')
            in_command = false;
        else if (c == '%')
            in_command |= size && text.data[size - 1] == '[';
        else if (!in_command && c == ' ' && may_start_line(pt_text_after(text, size + 1)))
            break;
    }
    *is_wide |= all_bits >= 0x80;
    return size;
}

static void write_comment(line_wrapper *w, pt_text text)
{
    start_unit(w);
    /* A brace comment cannot contain "}". A "{" after something like a tag would make the reader
     * think that the next game has begun. Such a comment is written with ";", to the end of the
     * line. */
    const char *open = memrchr(text.data, '{', text.size);
    bool to_line_end = memchr(text.data, '}', text.size) ||
                       (open && memchr(text.data, '[', (size_t)(open - text.data)));
    pt_buffer_add_char(w->out, to_line_end ? ';' : '{');
    if (to_line_end) {
        pt_buffer_add_text(w->out, text);
        w->is_wide = true;
        end_line(w);
        return;
    }
    for (;;) {
        const pt_text unit = {text.data, unit_size(text, &w->is_wide)};
        pt_buffer_add_text(w->out, unit);
        if (unit.size == text.size)
            break;
        text = pt_text_after(text, unit.size + 1);
        start_unit(w);
    }
    pt_buffer_add_char(w->out, '}');
}

static void break_around_comment(line_wrapper *w)
{
    if (w->layout->comment_lines && (w->column || w->out->size > w->unit))
        end_line(w);
}

static inline void omit_check_sign(line_wrapper *w)
{
    pt_text written = pt_buffer_text(w->out);
    if ((w->layout->omit & PT_OMIT_CHECKS) &&
        (pt_text_ends(written, "+") || pt_text_ends(written, "#")))
        w->out->size--;
}

/* Writes the move that WALK has just played. If STYLE is NULL the notation is English SAN, and
 * walk->san already has the text of the main line. */
static void write_move(line_wrapper *w, const pt_walk *walk, pt_move move, const pt_style *style,
                       bool interrupted)
{
    const pt_position *before = &walk->lines.line.before;
    start_unit(w);
    if ((before->turn == PT_WHITE || interrupted) && !(w->layout->omit & PT_OMIT_NUMBERS))
        pt_add_move_number(w->out, before);
    if (style || walk->lines.depth) {
        pt_add_move(w->out, before, move, style);
        w->is_wide |= style != NULL;
    } else {
        const pt_san_token *word = &walk->san.tokens[walk->plies - 1];
        pt_buffer_add(w->out, word->text, word->size);
    }
    omit_check_sign(w);
}

static void write_note(line_wrapper *w, const pt_annotation *note)
{
    if (note->kind == PT_ANNOTATION_COMMENT) {
        break_around_comment(w);
        write_comment(w, note->text);
        break_around_comment(w);
        return;
    }
    /* Keep ")" with the text before it, but let a long series of them wrap. */
    if (note->kind == PT_VARIATION_END)
        w->glued = w->out->size - w->unit < w->width / 2;
    start_unit(w);
    if (note->kind == PT_ANNOTATION_NAG) {
        pt_buffer_add_char(w->out, '$');
        pt_buffer_add_unsigned(w->out, note->value);
    } else {
        w->glued = note->kind == PT_VARIATION_START;
        pt_buffer_add_char(w->out, w->glued ? '(' : ')');
    }
}

static void write_tree(line_wrapper *w, const pt_game *game, const pt_style *style, pt_walk *walk)
{
    bool interrupted = true;
    pt_walk_start(walk, game);
    for (pt_annotation step; pt_walk_next(walk, &step);) {
        if (step.kind == PT_VARIATION_MOVE)
            write_move(w, walk, step.value, style, interrupted);
        else
            write_note(w, &step);
        if (step.kind != PT_ANNOTATION_NAG)
            interrupted = step.kind != PT_VARIATION_MOVE;
    }
    w->out->failed |= walk->failed;
}

const char *pt_move_mark(unsigned nag)
{
    static const char *const marks[] = {NULL, "!", "?", "!!", "??", "!?", "?!"};
    return nag < PT_COUNT(marks) ? marks[nag] : NULL;
}

static void end_open_line(line_wrapper *w)
{
    if (w->column || w->out->size > w->unit)
        end_line(w);
}

/* Writes the main-line move that WALK has just played in its column. The row is one unit. */
static void write_cell(line_wrapper *w, const pt_walk *walk, pt_move move, bool starts_table)
{
    const pt_position *before = &walk->lines.line.before;
    if (before->turn == PT_WHITE || starts_table) {
        end_open_line(w);
        if (!(w->layout->omit & PT_OMIT_NUMBERS))
            pt_buffer_printf(w->out, "%2u. %s", (unsigned)before->move_number,
                             before->turn == PT_WHITE ? "" : ". . . .");
    }
    if (before->turn == PT_BLACK) {
        size_t used = pt_utf8_count(pt_text_after(pt_buffer_text(w->out), w->unit));
        pt_buffer_add_repeated(w->out, ' ', used < BLACK_COLUMN ? BLACK_COLUMN - used : 1);
    }
    pt_add_move(w->out, before, move, &w->layout->style);
    omit_check_sign(w);
}

/* Writes the main line in two columns, and the notes as paragraphs between its rows. The notes keep
 * the signs of PGN, so that nothing is lost when the text is read again. */
static void write_columns(line_wrapper *w, const pt_game *game, pt_walk *walk)
{
    bool in_table = false;
    bool interrupted = true;
    bool follows_move = false;
    pt_walk_start(walk, game);
    for (pt_annotation step; pt_walk_next(walk, &step);) {
        const bool is_nag = step.kind == PT_ANNOTATION_NAG;
        const bool is_move = step.kind == PT_VARIATION_MOVE;
        const bool is_cell = is_move && !walk->lines.depth;
        if (!is_nag && is_cell != in_table && walk->plies + walk->annotations > 1) {
            end_open_line(w);
            end_line(w);
        }
        if (is_cell)
            write_cell(w, walk, step.value, !in_table);
        else if (is_move)
            write_move(w, walk, step.value, &w->layout->style, interrupted);
        else if (is_nag && follows_move && pt_move_mark(step.value))
            pt_buffer_add_string(w->out, pt_move_mark(step.value));
        else if (is_nag && in_table)
            pt_buffer_printf(w->out, " $%u", (unsigned)step.value);
        else
            write_note(w, &step);
        follows_move = is_move;
        in_table = is_nag ? in_table : is_cell;
        interrupted = is_nag ? interrupted : !is_move;
    }
    if (!(w->layout->omit & PT_OMIT_RESULT))
        end_open_line(w);
    w->out->failed |= walk->failed;
}

/* Writes the move and a space at TO, which completes the unit that starts at UNIT. If that makes
 * *LINE longer than WIDTH, wraps before the unit. */
PT_HOT_INLINE char *put_word(char *unit, char *to, const pt_san_token *word, const char **line,
                             size_t width)
{
    memcpy(to, word, sizeof *word);
    to += word->size;
    if (PT_UNLIKELY((size_t)(to - *line) > width && unit > *line)) {
        unit[-1] = '\n';
        *line = unit;
    }
    *to = ' ';
    return to + 1;
}

/* A faster write_tree for the common case: English SAN, White moves first, and no annotations. */
static void write_plain_moves(line_wrapper *w, const pt_game *game, const pt_san_token *words)
{
    char *to = pt_buffer_reserve(w->out, game->plies * NUMBERED_MOVE_ROOM);
    if (!to)
        return;
    const size_t width = w->width;
    const char *line = to;
    uint32_t number = game->start.move_number;
    for (const pt_san_token *const end = words + game->plies; words < end; number++) {
        char *unit = to;
        to = pt_move_number_format(to, number, PT_WHITE);
        to = put_word(unit, to, words++, &line, width);
        if (words < end)
            to = put_word(to, to, words++, &line, width);
    }
    pt_buffer_commit(w->out, to - 1);
    w->column = (size_t)(to - 1 - line);
    w->unit = w->out->size;
}

void pt_pgn_write(pt_buffer *out, const pt_game *game, const pt_pgn_layout *layout, pt_walk *walk)
{
    static const pt_pgn_layout export_format = {.width = PT_PGN_WIDTH};
    layout = layout ? layout : &export_format;
    size_t start = out->size;
    pt_pgn_write_tags(out, game, layout->no_roster);
    if (layout->first_tags)
        pt_pgn_reorder_tags(out, start, pt_text_of(layout->first_tags));

    line_wrapper w = {.out = out,
                      .width = layout->width ? layout->width : SIZE_MAX,
                      .unit = out->size,
                      .layout = layout};
    bool is_san = layout->style.notation == PT_SAN &&
                  (!layout->style.language || layout->style.language == &pt_english);
    if (layout->has_columns)
        write_columns(&w, game, walk);
    else if (is_san && !pt_san_line_format(&walk->san, &game->start, game->moves, game->plies))
        out->failed = true;
    else if (is_san && !layout->omit && !game->annotation_count && game->plies &&
             game->start.turn == PT_WHITE)
        write_plain_moves(&w, game, walk->san.tokens);
    else
        write_tree(&w, game, is_san ? NULL : &layout->style, walk);
    if (!(layout->omit & PT_OMIT_RESULT)) {
        start_unit(&w);
        pt_buffer_add_string(out, pt_result_text(game->result));
    }
    end_line(&w);
    pt_buffer_add_char(out, '\n');
}

bool pt_pgn_copy(pt_buffer *out, const pt_game *game)
{
    pt_text text = game->original;
    if (text.size == 0)
        return false;
    const char *feed = memchr(text.data, '\n', text.size);
    bool crlf = feed && feed > text.data && feed[-1] == '\r';
    pt_buffer_add_text(out, text);
    pt_buffer_add_string(out, crlf ? "\r\n\r\n" : "\n\n");
    return true;
}
