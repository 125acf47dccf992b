#include <unistd.h>

#include "base/file.h"
#include "source_common.h"

static packer *const packers[] = {add_gzip, add_zstd, add_bzip2, add_xz};

static void plain_text(void)
{
    expect_read(PT_TEXT(""), NULL, "");
    expect_read(PT_TEXT("\xef\xbb\xbf" GAME "\xe9\x1a"), NULL, "\xef\xbb\xbf" GAME "é\x1a");
    expect_read(PT_TEXT("BZh1 is not an archive"), NULL, "BZh1 is not an archive");
    expect_read(PT_TEXT("<> 1. e4 {<html>}"), NULL, "<> 1. e4 {<html>}");
}

static void stray_nuls(void)
{
    const pt_text texts[] = {
        PT_TEXT("8/8/8/8/8/8/8/K1k5 w - - id 1\0\n8/8/8/8/8/8/8/K2k4 w - - id 2\0\n\x1a"),
        PT_TEXT("1. e4 *\n\0\0\0\0\0\0\0"), PT_TEXT("\1\2\3\4\5\6" GAME)};
    for (size_t i = 0; i < PT_COUNT(texts); i++) {
        pt_buffer out = transcript_of("in", texts[i], NULL, 100);
        EXPECT(pt_text_equal(pt_buffer_text(&out), texts[i]));
        pt_buffer_free(&out);
    }
}

/* The text is long enough for the damage to cross the end of the first peek at some length. */
static void damaged_text(void)
{
    for (size_t size = 4085; size < 4100; size++) {
        for (size_t i = 0; i <= PT_COUNT(packers); i++) {
            pt_buffer file = {0};
            pt_buffer_add_string(&file, GAME);
            add_random_text(&file, size - file.size);
            if (i < PT_COUNT(packers))
                packers[i](&file, PT_TEXT(GAME));
            else
                pt_buffer_add_repeated(&file, '\0', 8);
            char place[64];
            snprintf(place, sizeof place, " follows byte %zu of the text; ", size);
            expect_mention("in", pt_buffer_text(&file), place);
            pt_buffer_free(&file);
        }
    }
}

/* Reads a file of 20,000 a's, which gets COUNT times the byte FILL after the first read. */
static pt_status read_while_rewritten(char fill, size_t count)
{
    char path[] = "source-XXXXXX";
    char bytes[30000];
    size_t got = 0;
    pt_source *source = NULL;
    int fd = mkstemp(path);
    memset(bytes, 'a', sizeof bytes);
    REQUIRE(fd >= 0 && pt_file_write(fd, (pt_text){bytes, 20000}) == 0);
    REQUIRE(pt_source_open(path, NULL, &source, NULL) == PT_OK);
    REQUIRE(pt_source_next_member(source, NULL) == PT_OK);
    memset(bytes, fill, sizeof bytes);
    REQUIRE(ftruncate(fd, 0) == 0 && lseek(fd, 0, SEEK_SET) == 0);
    REQUIRE(pt_file_write(fd, (pt_text){bytes, count}) == 0 && close(fd) == 0);
    pt_status status = pt_source_read(source, bytes, sizeof bytes, &got, NULL);
    pt_source_close(source);
    unlink(path);
    return status;
}

static void changing_file(void)
{
    EXPECT_INT(read_while_rewritten('a', 0), PT_ERR_IO);
    EXPECT_INT(read_while_rewritten('a', 19999), PT_ERR_IO);
    EXPECT_INT(read_while_rewritten('b', 20000), PT_ERR_IO);
    EXPECT_INT(read_while_rewritten('b', 25000), PT_ERR_IO);
    EXPECT_INT(read_while_rewritten('a', 25000), PT_OK);
}

static void several_frames(void)
{
    pt_buffer text = {0};
    add_random_text(&text, 200000);
    pt_buffer_add_string(&text, GAME);
    for (size_t i = 0; i < PT_COUNT(packers); i++) {
        pt_buffer packed = {0};
        packers[i](&packed, (pt_text){text.data, 200000});
        packers[i](&packed, PT_TEXT(""));
        packers[i](&packed, PT_TEXT(GAME));
        pt_buffer_add_repeated(&packed, '\0', 200000);
        expect_read(pt_buffer_text(&packed), NULL, pt_buffer_string(&text));
        pt_buffer_free(&packed);
    }
    pt_buffer_free(&text);
}

static void zstd_specialities(void)
{
    /* By RFC 8878: a skippable frame, then one raw block in a frame with a window of 256 MiB. */
    expect_read(PT_TEXT("\x50\x2a\x4d\x18\2\0\0\0xy"
                        "\x28\xb5\x2f\xfd\0\x90"
                        "\x19\0\0"
                        "1-0"),
                NULL, "1-0");
}

static void truncation(void)
{
    for (size_t i = 0; i < PT_COUNT(packers); i++) {
        pt_buffer packed = {0};
        packers[i](&packed, PT_TEXT(GAME));
        for (size_t size = 5; size < packed.size; size++)
            expect_mention("in", (pt_text){packed.data, size}, "!in: truncated ");
        pt_buffer_free(&packed);
    }
}

static void corruption(void)
{
    static const size_t checksum_from_end[] = {8, 2, 2, 12};
    for (size_t i = 0; i < PT_COUNT(packers); i++) {
        pt_buffer packed = {0};
        packers[i](&packed, PT_TEXT(GAME));
        size_t size = packed.size;
        pt_buffer_add_string(&packed, GAME);
        expect_mention("in", pt_buffer_text(&packed), GAME "!in: corrupt archive: other bytes");
        packed.data[size - checksum_from_end[i]] ^= 1;
        expect_mention("in", (pt_text){packed.data, size}, GAME "!in: corrupt ");
        pt_buffer_free(&packed);
    }
}

static void nesting(void)
{
    pt_buffer inner = {0};
    pt_buffer_add_string(&inner, GAME);
    for (size_t depth = 1; depth <= 9; depth++) {
        pt_buffer outer = {0};
        packers[depth % PT_COUNT(packers)](&outer, pt_buffer_text(&inner));
        pt_buffer_free(&inner);
        inner = outer;
        expect_read(pt_buffer_text(&inner), NULL,
                    depth < 9 ? GAME : "!in: archives are nested more than 8 deep!");
    }
    pt_buffer_free(&inner);
}

static void wide_encodings(void)
{
    expect_read(PT_TEXT("\xff\xfe\xe9\0\x3d\xd8\0\xde"), NULL, "é😀");
    expect_read(PT_TEXT("\xfe\xff\0\xe9\xd8\x3d\xde\0"), NULL, "é😀");
    expect_read(PT_TEXT("N\0f\0003\0\x20\x20"), NULL, "Nf3†");
    expect_read(PT_TEXT("\0N\0f\0003\x20\x20"), NULL, "Nf3†");
    expect_read(PT_TEXT("\xff\xfe\0\0\0\xf6\1\0"), NULL, "😀");
    expect_read(PT_TEXT("\0\0\xfe\xff\0\1\xf6\0"), NULL, "😀");
    expect_read(PT_TEXT("\xff\xfe*\0\n"), NULL, "*");
    expect_read(PT_TEXT("\xff\xfe*\0"), "CP1251", "*");
}

static void long_utf16(void)
{
    pt_buffer wide = {0};
    pt_buffer packed = {0};
    pt_buffer expected = {0};
    pt_buffer_add_string(&wide, "\xff\xfe");
    for (int i = 0; i < 50000; i++) {
        pt_buffer_add_text(&wide, PT_TEXT("\x3d\xd8\0\xde\n\0"));
        pt_buffer_add_string(&expected, "😀\n");
    }
    pt_buffer_add_text(&wide, PT_TEXT("\0\xde*\0"));
    pt_buffer_add_string(&expected, "!in:50001: byte 0x00 starts no valid character in UTF-16LE!");
    add_gzip(&packed, pt_buffer_text(&wide));
    expect_read(pt_buffer_text(&packed), NULL, pt_buffer_string(&expected));
    pt_buffer_free(&wide);
    pt_buffer_free(&packed);
    pt_buffer_free(&expected);
}

static void named_encodings(void)
{
    expect_read(PT_TEXT("\xd2\xe0\xeb\xfc"), "CP1251", "Таль");
    expect_read(PT_TEXT("Le"), "CP1258", "Le");
    expect_read(PT_TEXT("*\0\0\0\n\0\0\0"), "UTF-32LE", "*\n");
    expect_read(PT_TEXT("a\nb\xff"), "UTF-8",
                "a\nb!in:2: byte 0xFF starts no valid character in UTF-8!");
    expect_read(PT_TEXT("a\xc3"), "UTF-8", "a!in:1: the file ends inside a UTF-8 character!");
    pt_source *source = NULL;
    EXPECT_INT(pt_source_open_memory("in", PT_TEXT(""), "klingon", &source, NULL), PT_ERR_USAGE);
    EXPECT_INT(pt_source_open_memory("in", PT_TEXT(""), "", &source, NULL), PT_ERR_USAGE);
}

static void refusals(void)
{
    const struct {
        pt_text bytes;
        const char *message;
    } cases[] = {{PT_TEXT("\4\"M\x18"), "lz4 -dc"},
                 {PT_TEXT("Rar!\x1a\7\1\0"), "a rar archive"},
                 {PT_TEXT("%PDF-1.7\n"), "pdftotext"},
                 {PT_TEXT("\0\0,\0.\1\0\0"), "ChessBase"},
                 {PT_TEXT("Scid.si\0\1\x90"), "Scid"},
                 {PT_TEXT("{\\rtf1\\ansi"), "RTF"},
                 {PT_TEXT("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), "Word"},
                 {PT_TEXT("\n<!DOCTYPE HTML>"), "HTML"},
                 {PT_TEXT("<?xml version='1.0'?><html>"), "HTML"},
                 {PT_TEXT("\x89PNG\r\n\x1a\n"), "a picture"},
                 {PT_TEXT("\0\0\0\0"), "binary data"}};
    for (size_t i = 0; i < PT_COUNT(cases); i++)
        expect_mention("in", cases[i].bytes, cases[i].message);
}

static void binary_data(void)
{
    char noise[1000];
    for (uint64_t round = 0, seed = 1; round < 200; round++) {
        for (size_t i = 0; i < sizeof noise; i++)
            noise[i] = (char)tap_random(&seed);
        expect_mention("in.pgn", (pt_text){noise, sizeof noise}, "!in.pgn: is binary data");
    }
    expect_mention("BASE.CBV", (pt_text){noise, sizeof noise}, "ChessBase");
    expect_mention("base.sg5", (pt_text){noise, sizeof noise}, "Scid");
    expect_mention("base.cbv", PT_TEXT(GAME), GAME);
}

static void databases(void)
{
    pt_text database = PT_TEXT("SQLite format 3\0\x10\0");
    pt_source *source = NULL;
    REQUIRE(pt_source_open_memory("in", database, NULL, &source, NULL) == PT_OK);
    EXPECT_INT(pt_source_next_member(source, NULL), PT_OK);
    EXPECT(pt_source_is_database(source));
    pt_source_close(source);
    pt_buffer packed = {0};
    add_zstd(&packed, database);
    expect_read(pt_buffer_text(&packed), NULL,
                "!in: is a compressed or archived database; extract it first!");
    pt_buffer_free(&packed);
}

static void files(void)
{
    char path[] = "source-XXXXXX";
    int fd = mkstemp(path);
    REQUIRE(fd >= 0 && pt_file_write(fd, PT_TEXT("0123456789")) == 0 && close(fd) == 0);
    pt_source *source = NULL;
    char bytes[4];
    pt_text got = {bytes, 0};
    REQUIRE(pt_source_open(path, NULL, &source, NULL) == PT_OK);
    EXPECT_INT(pt_source_next_member(source, NULL), PT_OK);
    EXPECT_INT(pt_source_max_parts(source, 3), 3);
    EXPECT_INT(pt_source_size(source), 10);
    EXPECT_INT(pt_source_set_range(source, (pt_text_place){4, 2}, (pt_text_place){9, 0}, NULL),
               PT_OK);
    EXPECT_INT(pt_source_read(source, bytes, sizeof bytes, &got.size, NULL), PT_OK);
    EXPECT_TEXT(got, "678");
    EXPECT_INT(pt_source_offset(source), 9);
    pt_source_close(source);

    pt_buffer text = {0};
    EXPECT_INT(pt_source_load(path, NULL, 10, &text, NULL), PT_OK);
    EXPECT_TEXT(pt_buffer_text(&text), "0123456789");
    text.size = 0;
    EXPECT_INT(pt_source_load(path, NULL, 9, &text, NULL), PT_ERR_LIMIT);
    pt_buffer_free(&text);
    unlink(path);
}

static void unreadable(void)
{
    pt_source *source = NULL;
    pt_error error = {""};
    EXPECT_INT(pt_source_open("no/such.pgn", NULL, &source, &error), PT_ERR_IO);
    EXPECT_STRING(error.message, "no/such.pgn: cannot open: No such file or directory");
    EXPECT_INT(pt_source_open(".", NULL, &source, &error), PT_ERR_IO);
    EXPECT_STRING(error.message, ".: is a directory; name the files in it");
}

int main(void)
{
    tap_run("8-bit text comes out as UTF-8", plain_text);
    tap_run("text with a few control characters is still text", stray_nuls);
    tap_run("NUL bytes or compressed data in text are an error with their place", damaged_text);
    tap_run("a file may grow while it is read, but not shrink or change", changing_file);
    tap_run("every frame is read, and zeros may follow", several_frames);
    tap_run("zstd may start with a skippable frame and have a long window", zstd_specialities);
    tap_run("an archive cut at any byte is an error", truncation);
    tap_run("a wrong checksum or trailing bytes are an error, after the sound text", corruption);
    tap_run("archives inside archives are unpacked, up to a limit", nesting);
    tap_run("UTF-16 and UTF-32 come out as UTF-8", wide_encodings);
    tap_run("surrogate pairs survive any cut, and a lone one is told with its line", long_utf16);
    tap_run("a named encoding is converted, and bad bytes are an error", named_encodings);
    tap_run("foreign kinds of file are refused by name", refusals);
    tap_run("random bytes are refused, and only then does the name count", binary_data);
    tap_run("a database is recognised, but not inside an archive", databases);
    tap_run("a plain file can seek and be loaded whole", files);
    tap_run("a missing file or a directory fails in opening", unreadable);
    return tap_finish();
}
