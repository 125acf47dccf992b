#include <unistd.h>

#include "base/bytes.h"
#include "base/file.h"
#include "source_common.h"

enum {
    STORED = 0,
    DEFLATE = 8,
    DEFLATE64 = 9,
    BZIP2 = 12,
    ZSTANDARD = 93,
    FLAG_UTF8 = 1 << 11
};

typedef struct member {
    const char *name;
    pt_text text;
    uint16_t method;
    uint16_t flags;
    bool zip64;
    bool wrong_crc;
} member;

static void add_packed(pt_buffer *out, const member *file)
{
    if (file->method == DEFLATE)
        add_deflated(out, file->text, -MAX_WBITS);
    else if (file->method == BZIP2)
        add_bzip2(out, file->text);
    else if (file->method == ZSTANDARD)
        add_zstd(out, file->text);
    else
        pt_buffer_add_text(out, file->text);
}

/* The fields that a local header and a record of the directory share, by PKWARE's APPNOTE. */
static void add_fields(pt_buffer *out, const member *file, size_t packed_size, bool zip64)
{
    uLong crc = crc32_z(0, (const Bytef *)file->text.data, file->text.size);
    pt_buffer_add_le16(out, 45);
    pt_buffer_add_le16(out, file->flags);
    pt_buffer_add_le16(out, file->method);
    pt_buffer_add_le32(out, 0);
    pt_buffer_add_le32(out, (uint32_t)crc ^ file->wrong_crc);
    pt_buffer_add_le32(out, zip64 ? UINT32_MAX : (uint32_t)packed_size);
    pt_buffer_add_le32(out, zip64 ? UINT32_MAX : (uint32_t)file->text.size);
    pt_buffer_add_le16(out, (uint16_t)strlen(file->name));
    pt_buffer_add_le16(out, zip64 ? 28 : 0);
}

static void add_member(pt_buffer *zip, pt_buffer *directory, const member *file)
{
    pt_buffer packed = {0};
    add_packed(&packed, file);
    pt_buffer_add_text(directory, PT_TEXT("PK\1\2\x2d\0"));
    add_fields(directory, file, packed.size, file->zip64);
    pt_buffer_add_repeated(directory, '\0', 10);
    pt_buffer_add_le32(directory, file->zip64 ? UINT32_MAX : (uint32_t)zip->size);
    pt_buffer_add_string(directory, file->name);
    if (file->zip64) {
        pt_buffer_add_text(directory, PT_TEXT("\1\0\x18\0"));
        pt_buffer_add_le64(directory, file->text.size);
        pt_buffer_add_le64(directory, packed.size);
        pt_buffer_add_le64(directory, zip->size);
    }
    pt_buffer_add_string(zip, "PK\3\4");
    add_fields(zip, file, packed.size, false);
    pt_buffer_add_string(zip, file->name);
    pt_buffer_add_text(zip, pt_buffer_text(&packed));
    pt_buffer_free(&packed);
}

/* The directory says that it has STATED members. */
static pt_buffer make_zip(const member *files, size_t count, size_t stated)
{
    pt_buffer zip = {0};
    pt_buffer directory = {0};
    for (size_t i = 0; i < count; i++)
        add_member(&zip, &directory, &files[i]);
    size_t start = zip.size;
    pt_buffer_add_text(&zip, pt_buffer_text(&directory));
    pt_buffer_add_text(&zip, PT_TEXT("PK\5\6\0\0\0\0"));
    pt_buffer_add_le16(&zip, (uint16_t)stated);
    pt_buffer_add_le16(&zip, (uint16_t)stated);
    pt_buffer_add_le32(&zip, (uint32_t)directory.size);
    pt_buffer_add_le32(&zip, (uint32_t)start);
    pt_buffer_add_le16(&zip, 0);
    pt_buffer_free(&directory);
    return zip;
}

static void expect_zip(const member *files, size_t count, const char *expected)
{
    pt_buffer zip = make_zip(files, count, count);
    expect_read(pt_buffer_text(&zip), NULL, expected);
    pt_buffer_free(&zip);
}

static member stored(const char *name, pt_text text)
{
    return (member){.name = name, .text = text};
}

static void methods(void)
{
    const member files[] = {
        stored("a.pgn", PT_TEXT("one")),
        {.name = "B.PGN", .text = PT_TEXT("two"), .method = DEFLATE},
        {.name = "c.epd", .text = PT_TEXT("three"), .method = BZIP2},
        {.name = "d.pgn", .text = PT_TEXT("four"), .method = ZSTANDARD},
        {.name = "e.pgn", .text = PT_TEXT("five"), .method = DEFLATE, .zip64 = true},
        stored("r\x82ti.pgn", PT_TEXT("")),
        {.name = "Таль.pgn", .text = PT_TEXT(""), .flags = FLAG_UTF8},
        stored("Grünfeld.pgn", PT_TEXT(""))};
    expect_zip(files, PT_COUNT(files),
               "<in/a.pgn>one<in/B.PGN>two<in/c.epd>three<in/d.pgn>four<in/e.pgn>five<in/réti.pgn>"
               "<in/Таль.pgn><in/Grünfeld.pgn>");
    expect_zip(NULL, 0, "");
}

static void clutter(void)
{
    const member files[] = {stored("logo.png", PT_TEXT("\x89PNG\r\n")), stored("d/", PT_TEXT("")),
                            stored("__MACOSX/d/._a.pgn", PT_TEXT("\0\5\x16\7")),
                            stored("README", PT_TEXT("hello")), stored("d/a.pgn", PT_TEXT("one"))};
    expect_zip(files, PT_COUNT(files), "<in/README?>hello<in/d/a.pgn>one");
    expect_zip(files, 3, "!in: the archive holds no text file!");
}

static void lost_games(void)
{
    const member files[] = {stored("a.cbv", PT_TEXT("\b\0\1\2\3\4")),
                            stored("b.rar", PT_TEXT("Rar!\x1a\7")),
                            stored("c.pgn", PT_TEXT("\1\2\3\4")),
                            {.name = "d.pgn", .text = PT_TEXT("?"), .flags = 1},
                            {.name = "e.pgn", .text = PT_TEXT("?"), .method = DEFLATE64},
                            stored("g.pgn", PT_TEXT("good"))};
    expect_zip(files, PT_COUNT(files),
               "!in/a.cbv: is named like a ChessBase archive, but does not start like one; "
               "it may be damaged!"
               "!in/b.rar: is a rar archive; pipe it in with 'unrar p -inul FILE'!"
               "!in/c.pgn: is binary data, not text!"
               "!in/d.pgn: is encrypted; pipe it in with '7z x -so FILE'!"
               "<in/e.pgn>!in/e.pgn: corrupt zip data: invalid Deflate64 block or checksum!"
               "<in/g.pgn>good");
}

static void wrong_checksum(void)
{
    static const uint16_t all[] = {STORED, DEFLATE, BZIP2, ZSTANDARD};
    for (size_t i = 0; i < PT_COUNT(all); i++) {
        const member files[] = {
            {.name = "a.pgn", .text = PT_TEXT("bad"), .method = all[i], .wrong_crc = true},
            stored("b.pgn", PT_TEXT("good"))};
        pt_buffer zip = make_zip(files, 2, 2);
        expect_mention("in", pt_buffer_text(&zip), "!in/a.pgn: corrupt ");
        expect_mention("in", pt_buffer_text(&zip), "!<in/b.pgn>good");
        pt_buffer_free(&zip);
    }
}

static void nesting(void)
{
    pt_buffer packed = {0};
    add_gzip(&packed, PT_TEXT("\xff\xfe*\0"));
    member deepest = stored("a.pgn.gz", pt_buffer_text(&packed));
    pt_buffer inner = make_zip(&deepest, 1, 1);
    const member files[] = {stored("inner.zip", pt_buffer_text(&inner)),
                            stored("b.pgn", PT_TEXT("two"))};
    expect_zip(files, PT_COUNT(files), "<in/inner.zip/a.pgn.gz>*<in/b.pgn>two");
    pt_buffer_free(&packed);
    pt_buffer_free(&inner);
}

static void damage(void)
{
    const member files[] = {stored("a.pgn", PT_TEXT("one")), stored("b.pgn", PT_TEXT("two"))};
    pt_buffer zip = make_zip(files, 2, 1);
    expect_read(pt_buffer_text(&zip), NULL, "<in/a.pgn>one<in/b.pgn>two");
    for (size_t size = 4; size < zip.size; size++)
        expect_mention("in", (pt_text){zip.data, size}, "!in: corrupt zip archive: ");
    pt_buffer second = make_zip(files, 1, 1);
    pt_buffer_add_text(&zip, pt_buffer_text(&second));
    expect_mention("in", pt_buffer_text(&zip), "as when two are joined");
    pt_buffer_free(&zip);
    pt_buffer_free(&second);
}

/* The tests change the second record of the directory, at offsets from PKWARE's APPNOTE. */
static void damaged_directory(void)
{
    const member files[] = {stored("a.pgn", PT_TEXT("one")), stored("b.pgn", PT_TEXT("two"))};
    pt_buffer zip = make_zip(files, 2, 2);
    char *record = zip.data + zip.size - 22 - (46 + strlen("b.pgn"));
    record[5] = 3;       /* made on Unix */
    record[41] = '\xc1'; /* a socket */
    expect_mention("in", pt_buffer_text(&zip), "!in/b.pgn: the archive has no data for it");
    record[41] = '\x81';
    record[42] = 0; /* the offset of the first member */
    expect_mention("in", pt_buffer_text(&zip), "only 1 of its 2 entries were found");
    pt_buffer_free(&zip);
}

static void office_document(void)
{
    member file = stored("[Content_Types].xml", PT_TEXT("<Types/>"));
    expect_zip(&file, 1, "!in: is a Word or other office document; save it as plain text!");
}

static void from_a_pipe(void)
{
    member file = stored("a.pgn", PT_TEXT("one"));
    pt_buffer zip = make_zip(&file, 1, 1);
    int ends[2];
    REQUIRE(pipe(ends) == 0 && pt_file_write(ends[1], pt_buffer_text(&zip)) == 0);
    REQUIRE(close(ends[1]) == 0 && dup2(ends[0], STDIN_FILENO) == STDIN_FILENO);
    pt_source *source = NULL;
    pt_buffer out = {0};
    REQUIRE(pt_source_open("-", NULL, &source, NULL) == PT_OK);
    transcribe(source, "<stdin>", 100, &out);
    EXPECT_TEXT(pt_buffer_text(&out), "<<stdin>/a.pgn>one");
    pt_buffer_free(&zip);
    pt_buffer_free(&out);
}

int main(void)
{
    tap_run("every member is read, by any of four methods and with zip64 sizes", methods);
    tap_run("folders, pictures and resource forks are passed over", clutter);
    tap_run("a member that may hold games is an error if unread, and reading goes on", lost_games);
    tap_run("a wrong checksum is an error with every method", wrong_checksum);
    tap_run("members may be archives, compressed and UTF-16", nesting);
    tap_run("a wrong count loses no member, and a cut or joined archive is an error", damage);
    tap_run("a damaged directory hides no member silently", damaged_directory);
    tap_run("an office document is not taken for an archive", office_document);
    tap_run("an archive can come through a pipe", from_a_pipe);
    return tap_finish();
}
