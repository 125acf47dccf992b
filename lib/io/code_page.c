#include "io/code_page.h"

#include <uchardet.h>

#include "base/utf8.h"
#include "io/dynamic_library.h"
#include "io/line_script.h"

#define WESTERN "Windows-1252"
#define CYRILLIC "Windows-1251"
#define CHINESE "GB18030" /* which includes GBK */

#define FUNCTIONS(F)                                                                               \
    F(uchardet_new)                                                                                \
    F(uchardet_handle_data) F(uchardet_data_end) F(uchardet_get_charset) F(uchardet_delete)

enum {
    LARGEST_SAMPLE = 1024,
    LONGEST_EXAMPLE = 40 /* bytes of a word in a message */
};

/* What to make of an answer of uchardet, which counts only for a sample of some size. */
typedef struct verdict {
    const char *answer;
    const char *page;
    size_t least_sample;
    bool is_certain;
} verdict;

/* For lines in another script. uchardet takes many short Chinese texts for Greek. */
static const verdict script_verdicts[] = {
    {"WINDOWS-1251", CYRILLIC, 12, true},
    {"GB18030", CHINESE, 12, true},
    {"MAC-CYRILLIC", CYRILLIC, 0, false}, /* the two have the same small letters */
    {"KOI8-R", "KOI8-R", 24, false},
    {"IBM866", "CP866", 24, false},
    {"BIG5", "Big5", 64, false},
    {"SHIFT_JIS", "CP932", 64, false},
    {"EUC-JP", "EUC-JP", 64, false},
    {"EUC-KR", "CP949", 64, false},
    {"ISO-8859-7", "Windows-1253", 128, false},
    {"WINDOWS-1253", "Windows-1253", 128, false},
    {0},
};

/* For Latin lines: the code pages in common use that may be right in place of Windows-1252. */
static const verdict latin_verdicts[] = {
    {"WINDOWS-1250", "Windows-1250", 0, false},
    {"ISO-8859-2", "Windows-1250", 0, false},
    {"MAC-CENTRALEUROPE", "Windows-1250", 0, false},
    {"IBM852", "Windows-1250", 0, false},
    {"ISO-8859-16", "Windows-1250", 0, false},
    {"ISO-8859-9", "Windows-1254", 0, false},
    {"WINDOWS-1257", "Windows-1257", 0, false},
    {"ISO-8859-13", "Windows-1257", 0, false},
    {0},
};

/* The work on one block. */
typedef struct decoding {
    pt_code_pages *pages;
    pt_buffer *out;
    uint64_t offset; /* of OUT */
    pt_error *error;
    pt_status status;

    size_t lines[PT_LINE_SIGNS + 1]; /* of each kind */
    pt_line_script line;             /* the kind of the one that is being decoded */
    bool is_script_certain;
    const char *rival; /* a Latin code page that uchardet prefers to Windows-1252, or NULL */
} decoding;

/* Takes the next line that is not ASCII from *REST. */
static bool take_non_ascii_line(pt_text *rest, pt_text *line)
{
    size_t start = pt_ascii_prefix(*rest);
    size_t end = start;
    while (end < rest->size && rest->data[end] != '\n' && rest->data[end] != '\r')
        end++;
    if (start == end)
        return false;
    while (start && rest->data[start - 1] != '\n' && rest->data[start - 1] != '\r')
        start--;
    *line = (pt_text){rest->data + start, end - start};
    *rest = pt_text_after(*rest, end);
    return true;
}

/* Appends BYTES in PAGE to OUT. False, with nothing added, if they are not valid in it. */
static bool convert(decoding *d, pt_converter *converter, const char *page, pt_text bytes,
                    pt_buffer *out)
{
    size_t size = out->size;
    if (d->status == PT_OK)
        d->status = pt_converter_open(converter, page, d->pages->input, d->error);
    if (d->status == PT_OK && pt_convert(converter, &bytes, out) == 0 &&
        pt_convert(converter, &bytes, out) == 0)
        return true;
    out->size = size;
    return false;
}

static bool is_valid_in(decoding *d, pt_converter *converter, const char *page, pt_text bytes)
{
    d->pages->scratch.size = 0;
    return convert(d, converter, page, bytes, &d->pages->scratch);
}

/* Collects the words above ASCII of the lines of BLOCK that are of kind FIRST or LAST. */
static pt_text take_sample(decoding *d, pt_text block, pt_line_script first, pt_line_script last)
{
    pt_buffer *sample = &d->pages->sample;
    sample->size = 0;
    for (pt_text line; sample->size < LARGEST_SAMPLE && take_non_ascii_line(&block, &line);) {
        pt_line_script script = pt_line_script_of(line);
        for (pt_text word; (script == first || script == last) && sample->size < LARGEST_SAMPLE &&
                           pt_take_non_ascii_word(&line, &word);) {
            pt_buffer_add_text(sample, word);
            pt_buffer_add_char(sample, ' ');
        }
    }
    return pt_buffer_text(sample);
}

/* The row of VERDICTS for the encoding that uchardet finds in SAMPLE, or NULL. */
static const verdict *ask_uchardet(decoding *d, pt_text sample, const verdict *verdicts)
{
    struct {
        FUNCTIONS(PT_DYNAMIC_POINTER)
    } api;
    if (d->status == PT_OK)
        d->status = pt_dynamic_load("libuchardet.so.0", FUNCTIONS(PT_DYNAMIC_NAME), &api,
                                    d->pages->input, d->error);
    if (d->status != PT_OK)
        return NULL;
    uchardet_t detector = api.uchardet_new();
    if (api.uchardet_handle_data(detector, sample.data, sample.size) != 0)
        d->status = pt_fail_memory(d->error);
    api.uchardet_data_end(detector);
    while (verdicts->answer && strcmp(verdicts->answer, api.uchardet_get_charset(detector)) != 0)
        verdicts++;
    api.uchardet_delete(detector);
    return verdicts->answer && sample.size >= verdicts->least_sample ? verdicts : NULL;
}

static void choose_script_page(decoding *d, pt_text block)
{
    pt_code_pages *pages = d->pages;
    pt_text sample = take_sample(d, block, PT_LINE_NON_LATIN, PT_LINE_NON_LATIN);
    const verdict *found = ask_uchardet(d, sample, script_verdicts);
    if (found && (found->is_certain || !pages->script_page)) {
        pages->script_page = found->page;
        d->is_script_certain = found->is_certain;
    } else if (pages->script_page) {
        d->is_script_certain = true; /* or else that was reported when it was chosen */
    } else {
        pages->script_page = is_valid_in(d, &pages->gbk, CHINESE, sample) ? CHINESE : CYRILLIC;
    }
}

/* uchardet is slow, so it sees a block only if that has a byte which is new in the file. */
static void find_rival(decoding *d, pt_text block)
{
    pt_text sample = take_sample(d, block, PT_LINE_LATIN, PT_LINE_SIGNS);
    bool has_new_byte = false;
    for (size_t i = 0; i < sample.size; i++) {
        uint8_t byte = (uint8_t)sample.data[i];
        if (byte >= 0x80 && !d->pages->was_sampled[byte - 0x80])
            has_new_byte = d->pages->was_sampled[byte - 0x80] = true;
    }
    if (!has_new_byte || pt_is_surely_western(sample))
        return;
    const verdict *found = ask_uchardet(d, sample, latin_verdicts);
    d->rival = found ? found->page : NULL;
}

static void survey(decoding *d, pt_text block)
{
    pt_text rest = block;
    for (pt_text line; take_non_ascii_line(&rest, &line);)
        d->lines[pt_line_script_of(line)]++;
    d->is_script_certain = d->lines[PT_LINE_NON_LATIN] == 0;
    if (d->pages->given)
        return;
    if (d->lines[PT_LINE_NON_LATIN])
        choose_script_page(d, block);
    if (!d->pages->has_doubted && (d->lines[PT_LINE_LATIN] || !d->pages->script_page))
        find_rival(d, block);
}

/* Records that the word at START, which ends the output, may not be in PAGE. */
static void doubt(decoding *d, size_t start, const char *page)
{
    pt_originals *originals = &d->pages->originals;
    if (d->pages->has_doubted)
        return;
    pt_text word = pt_text_after(pt_buffer_text(d->out), start);
    pt_text rest = word;
    while (rest.size && word.size - rest.size < LONGEST_EXAMPLE)
        pt_utf8_take(&rest);
    word.size -= rest.size;
    d->pages->has_doubted = originals->has_doubt = true;
    originals->doubt_offset = d->offset + start;
    pt_error_set(&originals->doubt,
                 "the encoding is not certain: \"%.*s\" was read as %s; if that is wrong, name "
                 "the right one with --encoding",
                 PT_TEXT_ARG(word), page);
}

static void record(decoding *d, size_t start, pt_text stored)
{
    pt_originals_add(&d->pages->originals, d->offset + start, d->out->size - start, stored);
}

/* Whether the rival code page makes another character of BYTE than the one at START. */
static bool rival_differs(decoding *d, pt_text byte, size_t start)
{
    return d->rival && !d->pages->has_doubted && is_valid_in(d, &d->pages->rival, d->rival, byte) &&
           !pt_text_equal(pt_buffer_text(&d->pages->scratch),
                          pt_text_after(pt_buffer_text(d->out), start));
}

/* Keeps the valid UTF-8 of WORD, so that a stray byte spoils nothing else, and reads each other
 * byte as Windows-1252. Returns whether that is certain. */
static bool add_western_word(decoding *d, pt_text word)
{
    bool is_mostly_1252 =
        d->line == PT_LINE_LATIN || d->lines[PT_LINE_LATIN] > d->lines[PT_LINE_UTF8];
    bool is_certain = pt_utf8_valid(word) || !pt_is_odd_in_1252(word);
    for (pt_text rest = word; rest.size;) {
        const char *at = rest.data;
        uint32_t code = pt_utf8_take(&rest);
        bool is_utf8 = code < 0x80 || rest.data > at + 1;
        uint8_t before = at > word.data ? (uint8_t)at[-1] : 0;
        if (is_utf8 && !(is_mostly_1252 && pt_may_be_1252_pair(before, code))) {
            pt_buffer_add_text(d->out, pt_text_between(at, rest.data));
            continue;
        }
        const pt_text byte = {at, 1};
        size_t start = d->out->size;
        if (!convert(d, &d->pages->western, WESTERN, byte, d->out))
            pt_utf8_add(d->out, (uint8_t)*at); /* unassigned, and so read as Latin-1 */
        record(d, start, byte);
        is_certain &= !rival_differs(d, byte, start);
        rest = pt_text_between(at + 1, word.data + word.size);
    }
    return is_certain;
}

static pt_converter *converter_for(decoding *d, const char *page)
{
    return strcmp(page, CHINESE) == 0 ? &d->pages->gbk : &d->pages->script;
}

/* Appends LINE, which is in PAGE, or if that is NULL, in UTF-8 and Windows-1252. */
static void add_line(decoding *d, pt_text line, const char *page, bool is_certain)
{
    const char *done = line.data;
    for (pt_text word; pt_take_non_ascii_word(&line, &word); done = line.data) {
        pt_buffer_add_text(d->out, pt_text_between(done, word.data));
        size_t start = d->out->size;
        if (page && convert(d, converter_for(d, page), page, word, d->out)) {
            record(d, start, word);
            if (!is_certain)
                doubt(d, start, page);
        } else if (!add_western_word(d, word) || page || (!is_certain && !pt_utf8_valid(word))) {
            doubt(d, start, WESTERN);
        }
    }
    pt_buffer_add_text(d->out, line);
}

/* The code page for LINE, which is in another script. It is that of the block, unless Cyrillic and
 * Chinese files were joined. */
static const char *page_of_script_line(decoding *d, pt_text line)
{
    pt_code_pages *pages = d->pages;
    if (strcmp(pages->script_page, CHINESE) == 0)
        return is_valid_in(d, &pages->gbk, CHINESE, line) || pt_is_odd_in_1251(line) ? CHINESE
                                                                                     : CYRILLIC;
    bool is_chinese = strcmp(pages->script_page, CYRILLIC) == 0 && pt_is_odd_in_1251(line) &&
                      is_valid_in(d, &pages->gbk, CHINESE, line);
    return is_chinese ? CHINESE : pages->script_page;
}

static void decode_line(decoding *d, pt_text line)
{
    pt_code_pages *pages = d->pages;
    pt_line_script script = d->line = pt_line_script_of(line);
    bool in_script = pages->script_page && !pages->after_western;
    bool in_chinese = d->lines[PT_LINE_NON_LATIN] && pages->script_page &&
                      strcmp(pages->script_page, CHINESE) == 0;
    if (pages->given && script > PT_LINE_DAMAGED_UTF8) {
        add_line(d, line, pages->given, true);
    } else if (script == PT_LINE_NON_LATIN && pages->script_page) {
        const char *page = page_of_script_line(d, line);
        add_line(d, line, page, d->is_script_certain && strcmp(page, pages->script_page) == 0);
    } else if (script == PT_LINE_SIGNS && in_script) {
        add_line(d, line, pages->script_page, true);
    } else if (in_chinese &&
               (script == PT_LINE_UTF8 ? pt_may_be_gbk_name(line)
                                       : script == PT_LINE_DAMAGED_UTF8 &&
                                             is_valid_in(d, &pages->gbk, CHINESE, line))) {
        add_line(d, line, CHINESE, true);
    } else {
        add_line(d, line, NULL, script != PT_LINE_DAMAGED_UTF8);
    }
    if (script == PT_LINE_LATIN || script == PT_LINE_NON_LATIN)
        pages->after_western = script == PT_LINE_LATIN;
}

pt_status pt_code_pages_decode(pt_code_pages *pages, pt_text block, uint64_t offset, pt_buffer *out,
                               pt_error *error)
{
    decoding d = {.pages = pages, .out = out, .offset = offset, .error = error};
    survey(&d, block);
    const char *done = block.data;
    for (pt_text line; d.status == PT_OK && take_non_ascii_line(&block, &line); done = block.data) {
        pt_buffer_add_text(out, pt_text_between(done, line.data));
        decode_line(&d, line);
    }
    pt_buffer_add_text(out, block);
    if (out->failed || pages->originals.stored.failed || pages->sample.failed ||
        pages->scratch.failed)
        return pt_fail_memory(error);
    return d.status;
}

void pt_code_pages_free(pt_code_pages *pages)
{
    pt_originals_free(&pages->originals);
    pt_converter_close(&pages->western);
    pt_converter_close(&pages->script);
    pt_converter_close(&pages->gbk);
    pt_converter_close(&pages->rival);
    pt_buffer_free(&pages->sample);
    pt_buffer_free(&pages->scratch);
}
