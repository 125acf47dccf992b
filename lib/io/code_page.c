#include "io/code_page.h"

#include <uchardet.h>

#include "base/utf8.h"
#include "io/dynamic_library.h"
#include "io/line_script.h"

#define UCHARDET_FUNCTIONS(F)                                                                      \
    F(uchardet_new)                                                                                \
    F(uchardet_handle_data) F(uchardet_data_end) F(uchardet_get_charset) F(uchardet_delete)

enum {
    MAX_SAMPLE = 1024,
    MAX_EXAMPLE = 40 /* bytes of a word in a message */
};

typedef struct pt_code_page {
    const char *name;    /* for iconv and for messages */
    const char *answers; /* the names that uchardet has for it, separated by spaces */
    size_t min_sample;   /* on fewer bytes, that answer is too often wrong */
    bool is_latin;
} code_page;

static const code_page code_pages[PT_CODE_PAGE_COUNT] = {
    {"Windows-1252", "", 0, true},
    {"Windows-1251", "WINDOWS-1251", 12, false},
    {"GB18030", "GB18030", 12, false}, /* which includes GBK */
    /* The rest are never certain. Mac Cyrillic has the same small letters as Windows-1251. */
    {"Windows-1251", "MAC-CYRILLIC", 0, false},
    {"KOI8-R", "KOI8-R", 24, false},
    {"CP866", "IBM866", 24, false},
    {"Big5", "BIG5", 64, false},
    {"CP932", "SHIFT_JIS", 64, false},
    {"EUC-JP", "EUC-JP", 64, false},
    {"CP949", "EUC-KR", 64, false},
    {"Windows-1253", "ISO-8859-7 WINDOWS-1253", 128, false},
    {"Windows-1250", "WINDOWS-1250 ISO-8859-2 ISO-8859-16 MAC-CENTRALEUROPE IBM852", 0, true},
    {"Windows-1254", "ISO-8859-9", 0, true},
    {"Windows-1257", "WINDOWS-1257 ISO-8859-13", 0, true},
};
#define WESTERN (&code_pages[0])
#define CYRILLIC (&code_pages[1])
#define CHINESE (&code_pages[2])

/* The state for one block. */
typedef struct decoding {
    pt_code_pages *pages;
    pt_buffer *out;
    uint64_t offset; /* of OUT in the decoded text */
    pt_error *error;
    pt_status status;

    size_t lines[PT_LINE_SIGNS + 1]; /* how many lines have each script */
    bool is_guess;                   /* pages->non_latin is not certain */
    const code_page *other_latin;    /* what uchardet prefers to Windows-1252, or NULL */
} decoding;

/* Appends BYTES, which are in PAGE, to OUT. Returns false and adds nothing if they are invalid. */
static bool convert(decoding *d, const code_page *page, pt_text bytes, pt_buffer *out)
{
    pt_converter *converter = &d->pages->converters[page - code_pages];
    size_t size = out->size;
    if (d->status == PT_OK)
        d->status = pt_converter_open(converter, page->name, d->pages->input, d->error);
    if (d->status == PT_OK && pt_convert(converter, &bytes, out) == 0)
        return true;
    out->size = size;
    return false;
}

/* Leaves the converted text in pages->scratch. */
static bool is_valid_in(decoding *d, const code_page *page, pt_text bytes)
{
    d->pages->scratch.size = 0;
    return convert(d, page, bytes, &d->pages->scratch);
}

/* The code page that uchardet finds in SAMPLE, or NULL if its answer is of no use. */
static const code_page *detect(decoding *d, pt_text sample, bool is_latin)
{
    struct {
        UCHARDET_FUNCTIONS(PT_DYNAMIC_POINTER)
    } api;
    if (d->status == PT_OK)
        d->status = pt_dynamic_load("libuchardet.so.0", UCHARDET_FUNCTIONS(PT_DYNAMIC_NAME), &api,
                                    d->pages->input, d->error);
    if (d->status != PT_OK)
        return NULL;
    uchardet_t detector = api.uchardet_new();
    if (api.uchardet_handle_data(detector, sample.data, sample.size) != 0)
        d->status = pt_fail_memory(d->error);
    api.uchardet_data_end(detector);
    const code_page *found = NULL;
    for (size_t i = 0; i < PT_COUNT(code_pages); i++)
        for (pt_text rest = pt_text_of(code_pages[i].answers); rest.size;)
            if (pt_text_is(pt_text_word(&rest), api.uchardet_get_charset(detector)))
                found = &code_pages[i];
    api.uchardet_delete(detector);
    return found && found->is_latin == is_latin && sample.size >= found->min_sample ? found : NULL;
}

/* Only a certain answer replaces the code page of an earlier block. */
static void detect_non_latin(decoding *d, pt_text sample)
{
    const code_page *found = detect(d, sample, false);
    bool is_certain = found == CYRILLIC || found == CHINESE;
    d->is_guess = !is_certain && !d->pages->non_latin;
    if (d->is_guess && !found)
        found = is_valid_in(d, CHINESE, sample) ? CHINESE : CYRILLIC;
    if (is_certain || d->is_guess)
        d->pages->non_latin = found;
}

/* Whether all Latin code pages of the table read TEXT alike, as they do German. */
static bool is_alike_in_latin_pages(pt_text text)
{
    /* Ä É Ó Ö Ü ß ä é ó ö ü, and punctuation and signs. */
    static const char alike[] = "\xc4\xc9\xd3\xd6\xdc\xdf\xe4\xe9\xf3\xf6\xfc"
                                "\x80\x82\x84\x85\x91\x92\x93\x94\x96\x97\xa0\xa9\xab\xb0\xb4\xbb";
    while ((text = pt_text_after(text, pt_ascii_prefix(text))).size) {
        if (!strchr(alike, text.data[0]))
            return false;
        text = pt_text_after(text, 1);
    }
    return true;
}

/* uchardet is slow, even to load. So it sees the SAMPLE of BLOCK only if that has a byte which is
 * new in the file, and if its answer can matter. */
static void detect_other_latin(decoding *d, pt_text sample, pt_text block)
{
    bool has_new_byte = false;
    for (size_t i = 0; i < sample.size; i++) {
        uint8_t byte = (uint8_t)sample.data[i];
        if (byte >= 0x80 && !d->pages->was_sampled[byte - 0x80])
            has_new_byte = d->pages->was_sampled[byte - 0x80] = true;
    }
    if (has_new_byte && !pt_is_surely_western(sample) && !is_alike_in_latin_pages(block))
        d->other_latin = detect(d, sample, true);
}

/* Collects the words that are not ASCII in one sample for each script, and asks uchardet. */
static void detect_code_pages(decoding *d, pt_text block)
{
    pt_code_pages *pages = d->pages;
    pages->latin_sample.size = pages->non_latin_sample.size = 0;
    for (pt_text rest = block, line; pt_take_non_ascii_line(&rest, &line);) {
        pt_line_script script = pt_line_script_of(line);
        d->lines[script]++;
        pt_buffer *sample =
            script == PT_LINE_NON_LATIN ? &pages->non_latin_sample : &pages->latin_sample;
        for (pt_text word; script > PT_LINE_DAMAGED_UTF8 && sample->size < MAX_SAMPLE &&
                           pt_take_non_ascii_word(&line, &word);) {
            pt_buffer_add_text(sample, word);
            pt_buffer_add_char(sample, ' ');
        }
    }
    if (d->lines[PT_LINE_NON_LATIN])
        detect_non_latin(d, pt_buffer_text(&pages->non_latin_sample));
    if (!pages->has_warned && (d->lines[PT_LINE_LATIN] || !pages->non_latin))
        detect_other_latin(d, pt_buffer_text(&pages->latin_sample), block);
}

/* Records a warning that the last word of the output, from START on, may not be in PAGE. */
static void warn(decoding *d, size_t start, const code_page *page)
{
    pt_originals *originals = &d->pages->originals;
    if (d->pages->has_warned)
        return;
    pt_text word = pt_text_after(pt_buffer_text(d->out), start);
    pt_text rest = word;
    while (rest.size && word.size - rest.size < MAX_EXAMPLE)
        pt_utf8_take(&rest);
    word.size -= rest.size;
    d->pages->has_warned = originals->has_doubt = true;
    originals->doubt_offset = d->offset + start;
    pt_error_set(&originals->doubt,
                 "the encoding is not certain: \"%.*s\" was read as %s; if that is wrong, name "
                 "the right one with --encoding",
                 PT_TEXT_ARG(word), page->name);
}

static void remember_original(decoding *d, size_t start, pt_text stored)
{
    pt_originals_add(&d->pages->originals, d->offset + start, d->out->size - start, stored);
}

/* Keeps the valid UTF-8 of WORD, so that a stray byte spoils nothing else, and reads each other
 * byte as Windows-1252. Returns whether that is certain. */
static bool add_western_word(decoding *d, pt_text word, pt_line_script script)
{
    bool is_mostly_1252 =
        script == PT_LINE_LATIN || d->lines[PT_LINE_LATIN] > d->lines[PT_LINE_UTF8];
    bool is_certain =
        pt_utf8_valid(word) || (script != PT_LINE_DAMAGED_UTF8 && !pt_is_odd_in_1252(word));
    for (pt_text rest = word; rest.size;) {
        const pt_text byte = {rest.data, 1};
        uint32_t code = pt_utf8_take(&rest);
        bool is_utf8 = code < 0x80 || rest.data > byte.data + 1;
        uint8_t before = byte.data > word.data ? (uint8_t)byte.data[-1] : 0;
        if (is_utf8 && !(is_mostly_1252 && pt_may_be_1252_pair(before, code))) {
            pt_buffer_add_text(d->out, pt_text_between(byte.data, rest.data));
            continue;
        }
        size_t start = d->out->size;
        if (!convert(d, WESTERN, byte, d->out))
            pt_utf8_add(d->out, (uint8_t)*byte.data); /* not assigned, and so read as Latin-1 */
        remember_original(d, start, byte);
        if (d->other_latin && is_valid_in(d, d->other_latin, byte))
            is_certain &= pt_text_equal(pt_buffer_text(&d->pages->scratch),
                                        pt_text_after(pt_buffer_text(d->out), start));
        rest = pt_text_between(byte.data + 1, word.data + word.size);
    }
    return is_certain;
}

/* The non-Latin code page of LINE, or NULL if the line is in UTF-8 or Windows-1252. */
static const code_page *page_of_line(decoding *d, pt_text line, pt_line_script script)
{
    const code_page *page = d->pages->non_latin;
    if (!page || script == PT_LINE_LATIN)
        return NULL;
    if (script == PT_LINE_SIGNS)
        return d->pages->after_latin ? NULL : page;
    if (script != PT_LINE_NON_LATIN) {
        bool is_utf8_by_chance =
            page == CHINESE && d->lines[PT_LINE_NON_LATIN] &&
            (script == PT_LINE_UTF8 ? pt_may_be_gbk_name(line) : is_valid_in(d, CHINESE, line));
        return is_utf8_by_chance ? CHINESE : NULL;
    }
    /* A block has lines of both code pages where a Cyrillic and a Chinese file were joined. */
    if (page == CHINESE)
        return is_valid_in(d, CHINESE, line) || pt_is_odd_in_1251(line) ? CHINESE : CYRILLIC;
    bool is_1251 = strcmp(page->name, CYRILLIC->name) == 0;
    return is_1251 && pt_is_odd_in_1251(line) && is_valid_in(d, CHINESE, line) ? CHINESE : page;
}

static void decode_line(decoding *d, pt_text line)
{
    pt_line_script script = pt_line_script_of(line);
    const code_page *page = page_of_line(d, line, script);
    const char *done = line.data;
    for (pt_text word; pt_take_non_ascii_word(&line, &word); done = line.data) {
        pt_buffer_add_text(d->out, pt_text_between(done, word.data));
        size_t start = d->out->size;
        if (page && convert(d, page, word, d->out)) {
            remember_original(d, start, word);
            if (script == PT_LINE_NON_LATIN && (d->is_guess || page != d->pages->non_latin))
                warn(d, start, page);
        } else if (!add_western_word(d, word, script) || page) {
            warn(d, start, WESTERN);
        }
    }
    pt_buffer_add_text(d->out, line);
    if (script == PT_LINE_LATIN || script == PT_LINE_NON_LATIN)
        d->pages->after_latin = script == PT_LINE_LATIN;
}

pt_status pt_code_pages_decode(pt_code_pages *pages, pt_text block, uint64_t offset, pt_buffer *out,
                               pt_error *error)
{
    decoding d = {.pages = pages, .out = out, .offset = offset, .error = error};
    detect_code_pages(&d, block);
    const char *done = block.data;
    for (pt_text line; d.status == PT_OK && pt_take_non_ascii_line(&block, &line);
         done = block.data) {
        pt_buffer_add_text(out, pt_text_between(done, line.data));
        decode_line(&d, line);
    }
    pt_buffer_add_text(out, block);
    if (out->failed || pages->originals.stored.failed || pages->latin_sample.failed ||
        pages->non_latin_sample.failed || pages->scratch.failed)
        return pt_fail_memory(error);
    return d.status;
}

void pt_code_pages_free(pt_code_pages *pages)
{
    pt_originals_free(&pages->originals);
    for (size_t i = 0; i < PT_COUNT(pages->converters); i++)
        pt_converter_close(&pages->converters[i]);
    pt_buffer_free(&pages->latin_sample);
    pt_buffer_free(&pages->non_latin_sample);
    pt_buffer_free(&pages->scratch);
}
