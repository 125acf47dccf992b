#include "format/paper/worksheet.h"

#include "base/escape.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "format/paper/exercise.h"
#include "format/paper/pdf.h"
#include "format/pictures/diagram.h"
#include "format/pictures/template.h"

/* Lengths in points. */
enum {
    MARGIN = 42, /* 15 mm, which every printer can keep */
    TITLE_LINE = 52,
    BODY_TOP = 66,
    NAME_WIDTH = 170,
    CAPTION_HEIGHT = 18,
    COORDINATES_HEIGHT = 9,
    ANSWER_HEIGHT = 20,
    SOLUTION_GAP = 6,
    SOLUTION_INDENT = 36
};

typedef struct font {
    const char *name; /* its class in data/worksheet.html */
    unsigned size;
} font;

static const font title_font = {"strong", 14};
static const font caption_font = {"strong", 9};
static const font solution_font = {"plain", 9};
static const font remark_font = {"remark", 7};
static const font source_font = {"remark", 8};

const char *const pt_worksheet_grid_names[] = {"6", "12", NULL};

static const struct grid {
    unsigned columns, rows, answer_lines;
} grids[] = {{2, 3, 2}, {3, 4, 1}};

static const unsigned char sheet_parts[] = {
#include "data/worksheet.html.inc"
};

typedef struct page_writer {
    const pt_worksheet *sheet;
    unsigned width, height;
    pt_buffer *out;
    pt_pdf *pdf; /* NULL for HTML */
    pt_buffer page, scratch;
    unsigned pages;
    unsigned y; /* the baseline of the last line of solutions */
    pt_status status;
    pt_error *error;
} page_writer;

pt_status pt_worksheet_add(pt_worksheet *sheet, pt_text records, pt_error *error)
{
    pt_exercise exercise;
    for (const char *start = records.data; pt_exercise_take(&records, &exercise);
         start = records.data) {
        if (exercise.is_missing) {
            sheet->left_out++;
        } else {
            pt_buffer_add_text(&sheet->records, pt_text_between(start, records.data));
            sheet->count++;
        }
    }
    if (sheet->count > PT_MAX_EXERCISES)
        return pt_fail(error, PT_ERR_LIMIT,
                       "a worksheet can have at most %d positions; choose some with partie grep",
                       PT_MAX_EXERCISES);
    return sheet->records.failed ? pt_fail_memory(error) : PT_OK;
}

void pt_worksheet_free(pt_worksheet *sheet)
{
    pt_buffer_free(&sheet->records);
}

/* SVG does not wrap text, and the fonts are those of the reader's system. So this gives an upper
 * estimate of a character's width, in hundredths of the font size. It follows DejaVu Sans, which is
 * the widest of the usual fonts. */
static unsigned character_width(uint32_t code)
{
    if (code == 0xa0 || (code && code < 0x80 && strchr(" .,:;'!()-fijlrtI", (int)code)))
        return 40;
    if (code < 0x80 && strchr("mwMW@%", (int)code))
        return 100;
    if (code < 0x80)
        return pt_is_lower((char)code) || pt_is_digit((char)code) ? 64 : 80;
    return pt_unicode_width(code) > 1 || code >= 0x2000 ? 100 : 76 * pt_unicode_width(code);
}

/* Takes as much from *TEXT as fits in WIDTH, and ends at a space if it can. */
static pt_text take_fitting_line(pt_text *text, font style, unsigned width)
{
    const char *start = text->data;
    const char *last_space = NULL;
    for (unsigned used = 0; text->size;) {
        pt_text rest = *text;
        uint32_t code = pt_utf8_take(&rest);
        last_space = code == ' ' ? text->data : last_space;
        used += character_width(code) * style.size;
        if (used > width * 100 && last_space) {
            *text = pt_text_between(last_space + 1, text->data + text->size);
            return pt_text_between(start, last_space);
        }
        if (used > width * 100)
            break;
        *text = rest;
    }
    return pt_text_between(start, text->data);
}

/* TEXT starts at X, or ends there if ENDS_AT_X. */
static void draw_text(page_writer *w, unsigned x, unsigned y, font style, bool ends_at_x,
                      pt_text text)
{
    pt_buffer_printf(&w->page, "<text class=\"%s\" x=\"%u\" y=\"%u\" font-size=\"%u\"%s>",
                     style.name, x, y, style.size, ends_at_x ? " text-anchor=\"end\"" : "");
    pt_escape_html(&w->page, text);
    pt_buffer_add_string(&w->page, "</text>\n");
}

static void draw_number(page_writer *w, unsigned right, unsigned y, font style, size_t number,
                        const char *suffix)
{
    char digits[24];
    const char *end = stpcpy(pt_write_unsigned(digits, number), suffix);
    draw_text(w, right, y, style, true, pt_text_between(digits, end));
}

static void draw_rule(page_writer *w, unsigned x, unsigned y, unsigned width)
{
    pt_buffer_printf(&w->page, "<path class=\"rule\" d=\"M%u %uh%u\"/>\n", x, y, width);
}

static void add_sheet_part(const page_writer *w, pt_buffer *out, const char *name)
{
    char width[20];
    char height[20];
    const pt_slot slots[] = {
        {"title", pt_text_of(w->sheet->title ? w->sheet->title : "Worksheet"), PT_SLOT_TEXT},
        {"paper", pt_text_of(pt_paper_names[w->sheet->paper]), PT_SLOT_TEXT},
        {"width", pt_text_between(width, pt_write_unsigned(width, w->width)), PT_SLOT_TEXT},
        {"height", pt_text_between(height, pt_write_unsigned(height, w->height)), PT_SLOT_TEXT},
        {"pieces", pt_piece_drawings(), PT_SLOT_MARKUP},
    };
    pt_template_fill(out, pt_template_part(PT_EMBEDDED(sheet_parts), name), slots, PT_COUNT(slots));
}

/* A long title gets a smaller font. */
static void draw_title(page_writer *w, pt_text title)
{
    /* The bold font is wider than the estimate. */
    const unsigned room = (w->width - 2 * MARGIN - NAME_WIDTH) * 7 / 8;
    font style = title_font;
    pt_text rest = title;
    pt_text line = take_fitting_line(&rest, style, room);
    if (rest.size) {
        style = caption_font;
        draw_text(w, MARGIN, TITLE_LINE - style.size - 2, style, false,
                  take_fitting_line(&title, style, room));
        line = take_fitting_line(&title, style, room);
    }
    draw_text(w, MARGIN, TITLE_LINE, style, false, line);
}

static void start_page(page_writer *w, const char *title)
{
    w->page.size = 0;
    add_sheet_part(w, &w->page, "page");
    /* The pages of an HTML file share the definitions, but each page of a PDF is drawn alone. */
    if (w->pdf || !w->pages)
        add_sheet_part(w, &w->page, "definitions");
    draw_title(w, pt_text_of(title ? title : ""));
    draw_number(w, w->width - MARGIN, w->height - MARGIN + 14, source_font, ++w->pages, "");
    w->y = BODY_TOP;
}

static void end_page(page_writer *w)
{
    pt_buffer_add_string(&w->page, "</svg>\n");
    if (w->status == PT_OK && (w->page.failed || w->scratch.failed))
        w->status = pt_fail_memory(w->error);
    if (w->status == PT_OK && w->pdf)
        w->status = pt_pdf_add_page(w->pdf, pt_buffer_text(&w->page), w->error);
    else if (w->status == PT_OK)
        pt_buffer_add_text(w->out, pt_buffer_text(&w->page));
}

/* The board is 800 units wide. Pockets add a strip of 100 above it and one below it. */
static void draw_board(page_writer *w, const pt_exercise *exercise, unsigned x, unsigned y,
                       unsigned size)
{
    bool has_strips = pt_has_variant_state(exercise->pos.variant);
    pt_buffer_printf(&w->page, "<g transform=\"translate(%u %u) scale(", x, y);
    pt_buffer_add_number(&w->page, size / (has_strips ? 1000.0 : 800.0), 5);
    pt_buffer_printf(&w->page, ")%s\">\n", has_strips ? " translate(0 100)" : "");
    add_sheet_part(w, &w->page, "board");
    pt_diagram_svg_content(&w->page, &(pt_diagram){.pos = &exercise->pos, .last = exercise->last});
    add_sheet_part(w, &w->page, "frame");
    /* The coordinates that a diagram has inside its squares would be too small to read. */
    const char *label = "<text class=\"coordinates\"";
    for (int i = 0; i < 8; i++)
        pt_buffer_printf(
            &w->page, "%s x=\"-24\" y=\"%d\">%d</text>\n%s x=\"%d\" y=\"%d\">%c</text>\n", label,
            763 - 100 * i, i + 1, label, 50 + 100 * i, has_strips ? 938 : 838, 'a' + i);
    pt_buffer_add_string(&w->page, "</g>\n");
}

static void draw_exercise(page_writer *w, const pt_exercise *exercise, size_t index)
{
    const struct grid *grid = &grids[w->sheet->grid];
    const unsigned cell_height = (w->height - BODY_TOP - MARGIN) / grid->rows;
    const unsigned cell_width = (w->width - 2 * MARGIN) / grid->columns;
    const unsigned size =
        cell_height - CAPTION_HEIGHT - COORDINATES_HEIGHT - grid->answer_lines * ANSWER_HEIGHT;
    const unsigned x =
        MARGIN + (unsigned)(index % grid->columns) * cell_width + (cell_width - size) / 2;
    unsigned y =
        BODY_TOP + (unsigned)(index / grid->columns % grid->rows) * cell_height + CAPTION_HEIGHT;

    w->scratch.size = 0;
    pt_buffer_printf(&w->scratch, "%zu. %.*s", index + 1,
                     PT_TEXT_ARG(exercise->texts[PT_EXERCISE_QUESTION]));
    draw_text(w, x, y - 5, caption_font, false, pt_buffer_text(&w->scratch));
    pt_buffer_printf(&w->page, "<circle class=\"turn\" cx=\"%u\" cy=\"%u\" r=\"4\" fill=\"%s\"/>\n",
                     x + size + 7, y + (exercise->pos.turn == PT_WHITE ? size - 4 : 4),
                     pt_color_words[exercise->pos.turn]);
    draw_board(w, exercise, x, y, size);
    y += size + COORDINATES_HEIGHT;
    draw_text(w, x + size, y + remark_font.size, remark_font, true,
              exercise->texts[PT_EXERCISE_REMARK]);
    for (unsigned line = 1; line <= grid->answer_lines; line++)
        draw_rule(w, x, y + line * ANSWER_HEIGHT, size);
}

static void draw_exercise_pages(page_writer *w)
{
    const size_t per_page = (size_t)grids[w->sheet->grid].columns * grids[w->sheet->grid].rows;
    pt_text records = pt_buffer_text(&w->sheet->records);
    pt_exercise exercise;
    for (size_t i = 0; w->status == PT_OK && pt_exercise_take(&records, &exercise); i++) {
        if (i % per_page == 0) {
            const unsigned x = w->width - MARGIN - NAME_WIDTH + 40;
            start_page(w, w->sheet->title);
            draw_text(w, x - 4, TITLE_LINE, solution_font, true, PT_TEXT("Name"));
            draw_rule(w, x, TITLE_LINE + 1, w->width - MARGIN - x);
        }
        draw_exercise(w, &exercise, i);
        if ((i + 1) % per_page == 0 || !records.size)
            end_page(w);
    }
}

/* Starts a new page unless HEIGHT is left on this one. */
static void need_room(page_writer *w, unsigned height)
{
    if (w->y + height <= w->height - MARGIN)
        return;
    end_page(w);
    start_page(w, "Solutions");
}

static void draw_paragraph(page_writer *w, pt_text text, font style)
{
    while (text.size) {
        need_room(w, style.size + 3);
        w->y += style.size + 3;
        draw_text(w, MARGIN + SOLUTION_INDENT, w->y, style, false,
                  take_fitting_line(&text, style, w->width - 2 * MARGIN - SOLUTION_INDENT));
    }
}

static bool has_answers(pt_text records)
{
    for (pt_exercise exercise; pt_exercise_take(&records, &exercise);)
        if (exercise.texts[PT_EXERCISE_SOLUTION].size || exercise.texts[PT_EXERCISE_SOURCE].size)
            return true;
    return false;
}

static void draw_solution_pages(page_writer *w)
{
    pt_text records = pt_buffer_text(&w->sheet->records);
    if (!has_answers(records))
        return;
    start_page(w, "Solutions");
    pt_exercise exercise;
    for (size_t i = 1; w->status == PT_OK && pt_exercise_take(&records, &exercise); i++) {
        pt_text solution = exercise.texts[PT_EXERCISE_SOLUTION];
        need_room(w, 2 * (solution_font.size + 3));
        draw_number(w, MARGIN + SOLUTION_INDENT - 6, w->y + solution_font.size + 3, caption_font, i,
                    ".");
        draw_paragraph(w, solution.size ? solution : PT_TEXT("–"), solution_font);
        draw_paragraph(w, exercise.texts[PT_EXERCISE_SOURCE], source_font);
        w->y += SOLUTION_GAP;
    }
    end_page(w);
}

pt_status pt_worksheet_write(const pt_worksheet *sheet, pt_buffer *out, pt_error *error)
{
    const pt_paper_size size = pt_paper_sizes[sheet->paper];
    page_writer w = {.sheet = sheet,
                     .width = (unsigned)size.width,
                     .height = (unsigned)size.height,
                     .out = out,
                     .error = error};
    if (sheet->pdf_name)
        w.status = pt_pdf_new(size, sheet->pdf_name, out, &w.pdf, error);
    else
        add_sheet_part(&w, out, "head");
    draw_exercise_pages(&w);
    draw_solution_pages(&w);
    if (!sheet->pdf_name)
        add_sheet_part(&w, out, "tail");
    else if (w.status == PT_OK)
        w.status = pt_pdf_end(w.pdf, error);
    pt_pdf_free(w.pdf);
    pt_buffer_free(&w.page);
    pt_buffer_free(&w.scratch);
    return w.status;
}
