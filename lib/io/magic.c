#include "io/magic.h"

#include "base/utf8.h"
#include "io/archive.h"
#include "io/cbv.h"
#include "io/codec.h"
#include "io/utf16.h"

typedef struct signature {
    size_t offset;
    pt_text bytes;
} signature;

/* A type of file that is refused. Some types do not always have a signature, so binary data is
 * also recognized by the SUFFIXES of its name. */
typedef struct unreadable_type {
    pt_file_class class;
    const char *description;
    const char *advice;
    const char *suffixes;
    signature signatures[6];
} unreadable_type;

enum {
    FIRST_NAME = 30 /* the offset of the first member's name in a zip archive */
};

#define ARCHIVE_SUFFIXES ".gz .zst .bz2 .xz .zip .7z .tar .tgz .tbz2 .txz .tzst"

static const unreadable_type unreadable_types[] = {
    {PT_FILE_UNSUPPORTED,
     "named like a compressed file, but does not start like one",
     "it may be damaged",
     ARCHIVE_SUFFIXES,
     {{0}}},
    {PT_FILE_UNSUPPORTED, "lzma-compressed", "pipe it in with 'xz -dc FILE'", ".lzma", {{0}}},
    {PT_FILE_UNSUPPORTED,
     "lz4-compressed",
     "pipe it in with 'lz4 -dc FILE'",
     ".lz4",
     {{0, PT_TEXT_INIT("\x04\x22\x4d\x18")}, {0, PT_TEXT_INIT("\x02\x21\x4c\x18")}}},
    {PT_FILE_UNSUPPORTED,
     "lzip-compressed",
     "pipe it in with 'lzip -dc FILE'",
     ".lz",
     {{0, PT_TEXT_INIT("LZIP\x01")}}},
    {PT_FILE_UNSUPPORTED,
     "compressed with the old compress program",
     "pipe it in with 'gzip -dc FILE'",
     ".z",
     {{0, PT_TEXT_INIT("\x1f\x9d")}}},
    {PT_FILE_UNSUPPORTED,
     "a rar archive",
     "pipe it in with 'unrar p -inul FILE'",
     ".rar",
     {{0, PT_TEXT_INIT("Rar!\x1a\x07")}}},
    {PT_FILE_UNSUPPORTED,
     "part of a split zip archive",
     "join it with 'zip -s 0 FILE --out WHOLE.zip'",
     ".z01",
     {{0, PT_TEXT_INIT("PK\x07\x08")}}},
    {PT_FILE_UNSUPPORTED,
     "an encrypted ChessBase archive",
     "open it in ChessBase with its password, and use the .cbh database that it holds",
     ".cbz",
     {{0}}},
    {PT_FILE_UNSUPPORTED,
     "part of a database in the 2CBH format of ChessBase 17 and later",
     "in ChessBase, copy its games to a .cbh or PGN database",
     ".2cbh .2cbg .2cba .2lid .2lgd .2lcd .2cbv",
     {{0}}},
    {PT_FILE_UNSUPPORTED,
     "a ChessBase file in a format that partie does not read",
     "in ChessBase, copy its games to a .cbh or PGN database",
     ".cbf .cbi .cbone",
     {{0}}},
    {PT_FILE_UNSUPPORTED,
     "named like a ChessBase archive, but does not start like one",
     "it may be damaged",
     ".cbv",
     {{0}}},
    {PT_FILE_UNSUPPORTED,
     "one file of a ChessBase database",
     "give its name, NAME.cbh, as a file of games, with NAME.cbg and the others in its folder",
     ".cbh .cbg .cba .cbp .cbt .cbc .cbs .cbe .cbj",
     {{0, PT_TEXT_INIT("\0\0\x2c\0\x2e\x01")}, {0, PT_TEXT_INIT("\0\0\x24\0\x2e\x01")}}},
    {PT_FILE_UNSUPPORTED,
     "part of a database in the old si3 format of Scid",
     "in Scid, copy its games to a new database",
     ".si3 .sg3 .sn3",
     {{0, PT_TEXT_INIT("Scid.si\0\x01\x2c")}}},
    {PT_FILE_UNSUPPORTED,
     "one file of a Scid database",
     "give its name, NAME.si4 or NAME.si5, as a file of games, with the other two in its folder",
     ".si4 .sg4 .sn4 .si5 .sg5 .sn5",
     {{0, PT_TEXT_INIT("Scid.si\0")}, {0, PT_TEXT_INIT("Scid.sn\0")}}},
    {PT_FILE_OTHER,
     "a PDF document",
     "pipe its text in with 'pdftotext -layout FILE -'",
     ".pdf",
     {{0, PT_TEXT_INIT("%PDF-")}}},
    {PT_FILE_OTHER,
     "an RTF document",
     "pipe its text in with 'unrtf --text FILE'",
     "",
     {{0, PT_TEXT_INIT("{\\rtf")}}},
    {PT_FILE_OTHER,
     "a Word or other office document",
     "save it as plain text",
     ".doc .docx .xls .xlsx .pptx .odt .ods",
     {{0, PT_TEXT_INIT("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")},
      {FIRST_NAME, PT_TEXT_INIT("[Content_Types].xml")},
      {FIRST_NAME, PT_TEXT_INIT("_rels/.rels")},
      {FIRST_NAME, PT_TEXT_INIT("word/document.xml")},
      {FIRST_NAME, PT_TEXT_INIT("word/numbering.xml")},
      {FIRST_NAME, PT_TEXT_INIT("mimetypeapplication/")}}},
    {PT_FILE_OTHER,
     "a picture",
     "an OCR program such as tesseract can read a scanned page",
     ".png .jpg .jpeg .gif .bmp .tif .tiff .webp .heic .ico",
     {{0, PT_TEXT_INIT("\x89PNG\r\n")},
      {0, PT_TEXT_INIT("\xff\xd8\xff")},
      {0, PT_TEXT_INIT("GIF87a")},
      {0, PT_TEXT_INIT("GIF89a")},
      {0, PT_TEXT_INIT("II*\0")},
      {0, PT_TEXT_INIT("MM\0*")}}},
};

static bool has_at(pt_text head, size_t offset, pt_text bytes)
{
    return bytes.size && head.size >= offset &&
           pt_text_has_prefix(pt_text_after(head, offset), bytes);
}

bool pt_is_named_like_archive(pt_text name)
{
    return pt_has_suffix(name, ARCHIVE_SUFFIXES);
}

bool pt_is_named_like_games(pt_text name)
{
    for (const pt_codec *codec = pt_codec_of_name(name); codec; codec = pt_codec_of_name(name))
        name.size -= strlen(codec->suffix);
    return pt_has_suffix(name, ".pgn .epd .fen .uci");
}

static const unreadable_type *type_by_signature(pt_text head, bool is_archive)
{
    for (size_t i = 0; i < PT_COUNT(unreadable_types); i++) {
        for (size_t k = 0; k < PT_COUNT(unreadable_types[i].signatures); k++) {
            const signature *sign = &unreadable_types[i].signatures[k];
            if (is_archive == (sign->offset == FIRST_NAME) &&
                has_at(head, sign->offset, sign->bytes))
                return &unreadable_types[i];
        }
    }
    return NULL;
}

static const unreadable_type *type_by_name(pt_text name)
{
    for (size_t i = 0; i < PT_COUNT(unreadable_types); i++)
        if (pt_has_suffix(name, unreadable_types[i].suffixes))
            return &unreadable_types[i];
    return NULL;
}

static pt_file_type refusal(const unreadable_type *known)
{
    if (!known)
        return (pt_file_type){.class = PT_FILE_OTHER, .description = "binary data, not text"};
    return (pt_file_type){
        .class = known->class, .description = known->description, .advice = known->advice};
}

/* Control characters that text does not have. Old text files do have form feeds, escapes and
 * Ctrl-Z. */
static bool is_binary_control(unsigned code)
{
    return code < '\t' || (code > '\r' && code < ' ' && code != 0x1a && code != 0x1b);
}

static bool looks_binary(pt_text head)
{
    /* If there is a game, the reader reports any damage, because it can give the line. */
    if (head.size == 0 || pt_text_find(head, PT_TEXT("[Event \"")))
        return false;
    while (head.size && head.data[head.size - 1] == '\0')
        head.size--;
    size_t zeros = 0;
    size_t controls = 0;
    for (size_t i = 0; i < head.size; i++) {
        zeros += head.data[i] == '\0';
        controls += head.data[i] != '\0' && is_binary_control((uint8_t)head.data[i]);
    }
    /* A tenth of all random bytes are such controls. */
    return head.size == 0 || controls > 1 + head.size / 32 || zeros > 4 + head.size / 8;
}

static bool looks_like_html(pt_text head)
{
    static const char *const openings[] = {"<!doctype html", "<html", "<head>", "<body"};
    head = pt_text_trim(head);
    if (!pt_text_starts(head, "<"))
        return false;
    /* A comment or an XML declaration may come first. */
    size_t reach = pt_text_starts(head, "<!--") || pt_text_starts(head, "<?xml") ? head.size : 1;
    for (size_t at = 0; at < reach; at++) {
        for (size_t i = 0; i < PT_COUNT(openings); i++) {
            pt_text start = {head.data + at, PT_MIN(head.size - at, strlen(openings[i]))};
            if (pt_text_is_caseless(start, openings[i]))
                return true;
        }
    }
    return false;
}

pt_file_type pt_file_type_of(pt_text head, pt_text name, bool is_text)
{
    head.size = PT_MIN(head.size, (size_t)PT_MAGIC_HEAD);
    bool is_archive = pt_archive_format_of(head) != NULL;
    const unreadable_type *known = type_by_signature(head, is_archive);
    if (known)
        return refusal(known);
    if (is_archive || pt_is_cbv(head))
        return (pt_file_type){.class = PT_FILE_ARCHIVE};
    if (pt_codec_of_frame(head))
        return (pt_file_type){.class = PT_FILE_COMPRESSED};
    if (has_at(head, 0, PT_TEXT("SQLite format 3\0")))
        return (pt_file_type){.class = PT_FILE_DATABASE};

    const pt_file_type kind = {.class = PT_FILE_TEXT};
    if (pt_unicode_form_of(head))
        return kind;
    if (!is_text && looks_binary(head))
        return refusal(type_by_name(name));
    pt_text_take(&head, PT_UTF8_MARK);
    if (looks_like_html(head))
        return (pt_file_type){
            .class = PT_FILE_OTHER,
            .description = "an HTML page, perhaps from a failed download",
            .advice = "if it shows games, pipe them in with 'w3m -dump -T text/html FILE'"};
    return kind;
}
