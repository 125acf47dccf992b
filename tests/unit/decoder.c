/* Properties of the decoder on random bytes that mix every encoding and damage. */
#include "io/decoder.h"

#include "base/utf8.h"
#include "io/raw_input.h"
#include "tap.h"

static const pt_text pieces[] = {
    PT_TEXT_INIT("\n"),
    PT_TEXT_INIT(" "),
    PT_TEXT_INIT("[Event \"Open\"]\r\n"),
    PT_TEXT_INIT("Müller"),
    PT_TEXT_INIT("Таль"),
    PT_TEXT_INIT("😀"),
    PT_TEXT_INIT("M\xfcller"),
    PT_TEXT_INIT("Wei\xdf\x85"),
    PT_TEXT_INIT("\xca\xe0\xf0\xef\xee\xe2"),
    PT_TEXT_INIT("\xcd\xf5\xd0\xa1\xc3\xf7"),
    PT_TEXT_INIT("\x81"),
    PT_TEXT_INIT("\xe2\x80"),
    PT_TEXT_INIT("\0ok"),
    /* The rest start UTF-16. */
    PT_TEXT_INIT("\n\xff\xfe[\0E\0v\0e\0n\0t\0 \0\xfc\0\n\0[Event \""),
    PT_TEXT_INIT("\n\0[\0E\0v\0e\0n\0t\0 \0\xfc\0\n[Event \""),
};

enum {
    EIGHT_BIT_PIECES = PT_COUNT(pieces) - 2
};

/* About three blocks, some of them plain ASCII, and some with no line end or no space. */
static pt_buffer random_input(uint64_t seed, size_t kinds)
{
    pt_buffer bytes = {0};
    size_t first = seed % 3;
    pt_buffer_add_string(&bytes, "[Event \"first\"]\n");
    while (bytes.size < 100000) {
        if (tap_below(&seed, 2000) == 0)
            pt_buffer_add_repeated(&bytes, 'x', tap_below(&seed, 70000));
        pt_buffer_add_text(&bytes, pieces[first + tap_below(&seed, kinds - first)]);
    }
    return bytes;
}

/* Decodes BYTES in reads of STEP. *RESTORED gets the stored bytes that the decoder remembers. */
static pt_buffer decode(pt_text bytes, size_t step, pt_buffer *restored)
{
    pt_raw_input *origin = NULL;
    REQUIRE(pt_raw_input_open_memory(bytes, "in", &origin, NULL) == PT_OK);
    pt_stream *decoder = pt_decoder_new(&origin->stream, NULL);
    REQUIRE(decoder);
    pt_buffer text = {0};
    for (size_t got = step; got == step; text.size += got) {
        char *to = pt_buffer_reserve(&text, step);
        REQUIRE(to);
        got = pt_stream_read(decoder, to, step);
    }
    if (!EXPECT_INT(pt_stream_failure(decoder, NULL), PT_OK))
        tap_note("%s", decoder->error.message);
    if (restored)
        pt_originals_restore(pt_decoder_originals(decoder), 0, pt_buffer_text(&text), restored);
    pt_stream_free(decoder);
    pt_stream_free(&origin->stream);
    return text;
}

static void reads_change_nothing(void)
{
    static const size_t steps[] = {7, 32769, 70001};
    for (uint64_t seed = 0; seed < 12; seed++) {
        pt_buffer bytes = random_input(seed, seed % 2 ? PT_COUNT(pieces) : EIGHT_BIT_PIECES);
        pt_buffer whole = decode(pt_buffer_text(&bytes), 1 << 20, NULL);
        EXPECT(pt_utf8_valid(pt_buffer_text(&whole)));
        for (size_t i = 0; i < PT_COUNT(steps); i++) {
            pt_buffer text = decode(pt_buffer_text(&bytes), steps[i], NULL);
            if (!EXPECT(pt_text_equal(pt_buffer_text(&text), pt_buffer_text(&whole))))
                tap_note("seed %ju, reads of %zu", (uintmax_t)seed, steps[i]);
            pt_buffer_free(&text);
        }
        pt_buffer_free(&whole);
        pt_buffer_free(&bytes);
    }
}

static void stored_bytes_come_back(void)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        pt_buffer bytes = random_input(seed, EIGHT_BIT_PIECES);
        pt_buffer restored = {0};
        pt_buffer text = decode(pt_buffer_text(&bytes), 50000, &restored);
        if (!EXPECT(pt_text_equal(pt_buffer_text(&restored), pt_buffer_text(&bytes))))
            tap_note("seed %ju", (uintmax_t)seed);
        pt_buffer_free(&text);
        pt_buffer_free(&restored);
        pt_buffer_free(&bytes);
    }
}

static void one_bad_byte_spoils_one_character(void)
{
    const pt_text sound = PT_TEXT("[White \"Jörg Таль 王小明\"]\n{Ход ♘f3, très bien 😀}\n");
    for (size_t at = 0; at < sound.size; at++) {
        for (unsigned byte = 0x80; byte < 0x100 && (sound.data[at] & 0xc0) != 0x80; byte += 3) {
            pt_buffer bytes = {0};
            pt_buffer_add(&bytes, sound.data, at);
            pt_buffer_add_char(&bytes, (char)byte);
            pt_buffer_add_text(&bytes, pt_text_after(sound, at));
            pt_buffer decoded = decode(pt_buffer_text(&bytes), 100, NULL);
            REQUIRE(decoded.size > sound.size);
            pt_text rest = pt_text_after(pt_buffer_text(&decoded), at);
            pt_utf8_take(&rest);
            if (!EXPECT(memcmp(decoded.data, sound.data, at) == 0 &&
                        pt_text_equal(rest, pt_text_after(sound, at))))
                tap_note("byte 0x%x at %zu", byte, at);
            pt_buffer_free(&decoded);
            pt_buffer_free(&bytes);
        }
    }
}

int main(void)
{
    tap_run("any bytes give valid UTF-8, whatever the size of the reads", reads_change_nothing);
    tap_run("the stored bytes of 8-bit text can be restored", stored_bytes_come_back);
    tap_run("a bad byte in UTF-8 becomes one character", one_bad_byte_spoils_one_character);
    return tap_finish();
}
