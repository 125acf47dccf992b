#include "format/paper/latex_book.h"

#include <stdio.h>

#include "base/unicode.h"
#include "base/utf8.h"
#include "format/paper/latex_game.h"
#include "format/paper/latex_text.h"
#include "format/paper/paper_size.h"
#include "format/pictures/template.h"

static const unsigned char book_parts[] = {
#include "data/book.tex.inc"
};

/* A record is its size, a line with each player's name, and then the LaTeX of the game. */
void pt_latex_book_encode(pt_buffer *record, pt_game *game, pt_walk *walk)
{
    size_t size = 0;
    pt_buffer_add(record, &size, sizeof size);
    const size_t start = record->size;
    for (pt_color side = PT_WHITE; side <= PT_BLACK; side++) {
        pt_text name = pt_game_tag(game, side == PT_WHITE ? "White" : "Black");
        if (!pt_tag_is_missing(name))
            pt_unicode_normalize(record, name, PT_KEEP_PUNCTUATION);
        pt_buffer_add_char(record, '\n');
    }
    pt_latex_game_write(record, game, walk);
    size = record->size - start;
    if (!record->failed)
        memcpy(record->data + start - sizeof size, &size, sizeof size);
}

static void add_book_part(pt_buffer *out, const char *name, pt_text title, const char *paper)
{
    const pt_slot slots[] = {{"title", title, PT_SLOT_MARKUP},
                             {"paper", pt_text_of(paper), PT_SLOT_MARKUP}};
    pt_template_fill(out, pt_template_part(PT_EMBEDDED(book_parts), name), slots, PT_COUNT(slots));
}

pt_status pt_latex_book_start(pt_latex_book *book, const char *title, unsigned paper, size_t memory,
                              pt_buffer *out, pt_error *error)
{
    pt_buffer heading = {0};
    if (title) {
        pt_buffer_add_string(&heading, "\\booktitle{");
        pt_escape_latex(&heading, pt_text_of(title));
        pt_buffer_add_string(&heading, "}\n");
    }
    add_book_part(out, "head", pt_buffer_text(&heading), pt_paper_names[paper]);
    out->failed |= heading.failed;
    pt_buffer_free(&heading);
    return pt_sorter_new(memory, NULL, &book->players, error);
}

/* The key is the folded name, so that Š sorts with S, and then a line with the name itself. */
static pt_status add_index_entry(pt_latex_book *book, pt_text name, pt_color side, pt_error *error)
{
    char number[40];
    (void)snprintf(number, sizeof number, side == PT_WHITE ? "\\textbf{%ju}" : "%ju",
                   (uintmax_t)book->games);
    book->key.size = 0;
    pt_utf8_fold(&book->key, name);
    pt_buffer_add_char(&book->key, '\n');
    pt_buffer_add_text(&book->key, name);
    if (book->key.failed)
        return pt_fail_memory(error);
    return pt_sorter_add(book->players, pt_buffer_text(&book->key), pt_text_of(number), error);
}

static pt_status add_record(pt_latex_book *book, pt_text record, pt_buffer *out, pt_error *error)
{
    pt_status status = PT_OK;
    book->games++;
    for (pt_color side = PT_WHITE; side <= PT_BLACK && status == PT_OK; side++) {
        pt_text name;
        if (pt_text_split(&record, '\n', &name) && name.size)
            status = add_index_entry(book, name, side, error);
    }
    pt_buffer_add_text(out, record);
    return status;
}

pt_status pt_latex_book_add(pt_latex_book *book, pt_text records, pt_buffer *out, pt_error *error)
{
    pt_status status = PT_OK;
    for (size_t size; records.size && status == PT_OK;) {
        memcpy(&size, records.data, sizeof size);
        status = add_record(book, (pt_text){records.data + sizeof size, size}, out, error);
        records = pt_text_after(records, sizeof size + size);
    }
    return status;
}

static pt_status add_index(pt_latex_book *book, pt_buffer *out, pt_error *error)
{
    add_book_part(out, "index", PT_TEXT(""), "");
    book->key.size = 0;
    pt_text key;
    pt_text number;
    pt_status status;
    while ((status = pt_sorter_next(book->players, &key, &number, error)) == PT_OK) {
        if (pt_text_equal(key, pt_buffer_text(&book->key))) {
            pt_buffer_add_string(out, ",\n");
        } else {
            book->key.size = 0;
            pt_buffer_add_text(&book->key, key);
            pt_text folded;
            pt_text_split(&key, '\n', &folded);
            pt_buffer_add_string(out, "\n\\player{");
            pt_escape_latex(out, key);
            pt_buffer_add_char(out, '}');
        }
        pt_buffer_add_text(out, number);
    }
    pt_buffer_add_char(out, '\n');
    out->failed |= book->key.failed;
    return status == PT_END ? PT_OK : status;
}

pt_status pt_latex_book_end(pt_latex_book *book, pt_buffer *out, pt_error *error)
{
    pt_status status = pt_sorter_count(book->players) ? add_index(book, out, error) : PT_OK;
    add_book_part(out, "tail", PT_TEXT(""), "");
    return status;
}

void pt_latex_book_free(pt_latex_book *book)
{
    pt_sorter_free(book->players);
    pt_buffer_free(&book->key);
}
