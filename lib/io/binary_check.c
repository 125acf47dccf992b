#include "io/binary_check.h"

#include <wchar.h>

#include "base/cpu.h"

/* Compressed data has a NUL byte soon after its signature. So bytes with no NUL need no closer
 * look, and ordinary text costs one pass, whose result the decoder uses too. */
enum {
    NUL_DISTANCE = 4096,
    NUL_RUN = 8 /* UTF-32 text can have five NUL bytes in a row */
};

typedef struct binary_signature {
    const char *what;
    const char *bytes;
    char rare;     /* one of BYTES that text seldom has, to search for */
    size_t offset; /* of BYTES in the data */
} binary_signature;

static const binary_signature binary_signatures[] = {
    {"gzip data", "\x1f\x8b\x08", '\x8b', 0},
    {"zstd data", "\x28\xb5\x2f\xfd", '\xb5', 0},
    {"bzip2 data", "1AY&SY", '&', 4},
    {"xz data", "\3757zXZ", '\375', 0},
    {"lz4 data", "\x04\x22\x4d\x18", '\x18', 0},
    {"a zip archive", "PK\3\4", '\3', 0},
    {"a 7z archive", "7z\xbc\xaf\x27\x1c", '\xbc', 0},
    {"a rar archive", "Rar!\x1a\x07", '\x07', 0},
};

typedef struct checker {
    pt_stream stream;
    const char *whole;
    bool has_avx2;
    uint64_t offset;  /* of the next byte from below */
    pt_buffer recent; /* the bytes before it, since damage may start in an earlier read */
} checker;

/* The offset of the first run of NUL bytes in BUFFER, or its size. Such a run holds an aligned
 * word of zeros, which UTF-16 text does not, and wmemchr finds one quickly. */
static size_t find_nul_run(const pt_buffer *buffer)
{
    const wchar_t *words = (const wchar_t *)(const void *)buffer->data;
    const wchar_t *end = words + buffer->size / sizeof *words;
    for (const wchar_t *word = words; (word = wmemchr(word, 0, (size_t)(end - word))); word++) {
        size_t start = (size_t)(word - words) * sizeof *words;
        while (start && buffer->data[start - 1] == '\0')
            start--;
        static const char run[NUL_RUN] = {0};
        if (buffer->size - start >= NUL_RUN && memcmp(buffer->data + start, run, NUL_RUN) == 0)
            return start;
    }
    return buffer->size;
}

/* The offset of the first data of that kind in TEXT, or the size of TEXT. */
static size_t find_signature(pt_text text, const binary_signature *kind)
{
    size_t before = (size_t)(strchr(kind->bytes, kind->rare) - kind->bytes);
    const char *end = text.data + text.size;
    for (const char *at = text.data; (at = memchr(at, kind->rare, (size_t)(end - at))); at++) {
        size_t offset = (size_t)(at - text.data);
        if (offset < before + kind->offset)
            continue;
        pt_text rest = pt_text_after(text, offset - before);
        if (pt_text_starts(rest, kind->bytes) &&
            memchr(rest.data, '\0', PT_MIN(rest.size, (size_t)NUL_DISTANCE - kind->offset)))
            return offset - before - kind->offset;
    }
    return text.size;
}

/* Checks the *GOT bytes that were just added to RECENT. If they hold binary data, it reduces
 * *GOT to the text before that. */
static pt_status check_recent(checker *self, size_t *got)
{
    const char *what = "a run of NUL bytes";
    const char *advice = "the file is damaged, and games may be missing there";
    size_t start = find_nul_run(&self->recent);
    for (size_t i = 0; i < PT_COUNT(binary_signatures); i++) {
        size_t found = find_signature(pt_buffer_text(&self->recent), &binary_signatures[i]);
        if (found < start) {
            start = found;
            what = binary_signatures[i].what;
            advice = "decompress files before you join them";
        }
    }
    size_t binary_size = self->recent.size - start;
    if (binary_size == 0)
        return PT_OK;
    *got -= PT_MIN(*got, binary_size);
    return pt_fail(&self->stream.error, PT_ERR_FORMAT, "%s: %s follows byte %ju of %s; %s",
                   self->stream.name, what, (uintmax_t)(self->offset - binary_size), self->whole,
                   advice);
}

static pt_status produce_checked(pt_stream *stream, char *to, size_t size, size_t *got)
{
    checker *self = (checker *)stream;
    pt_buffer *recent = &self->recent;
    if (recent->size > 2 * NUL_DISTANCE) {
        memmove(recent->data, recent->data + recent->size - NUL_DISTANCE, NUL_DISTANCE);
        recent->size = NUL_DISTANCE;
    }
    *got = pt_stream_read(stream->below, to, size);
    self->offset += *got;
    size_t ascii = pt_plain_ascii_prefix((pt_text){to, *got}, self->has_avx2);
    stream->ascii_run = ascii == *got ? stream->ascii_run + ascii : 0;
    bool has_nul = memchr(to + ascii, '\0', *got - ascii) != NULL;
    size_t kept = has_nul ? *got : PT_MIN(*got, (size_t)NUL_DISTANCE);
    if (kept < *got)
        recent->size = 0;
    pt_buffer_add(recent, to + *got - kept, kept);
    if (recent->failed)
        return pt_fail_memory(&stream->error);
    pt_status status = has_nul ? check_recent(self, got) : PT_OK;
    if (status != PT_OK || *got == size)
        return status;
    status = pt_stream_failure(stream->below, &stream->error);
    return status == PT_OK ? PT_END : status;
}

static bool lend_checked(pt_stream *stream, size_t back, size_t size, pt_loan *loan)
{
    return pt_stream_lend(stream->below, back, size, loan);
}

/* The decoder makes sure that plain text follows too, so no binary data starts in these bytes. */
static void drop_checked(pt_stream *stream, size_t size)
{
    checker *self = (checker *)stream;
    pt_stream_drop(stream->below, size);
    self->offset += size;
    self->recent.size = stream->ascii_run = 0;
}

static void release_checker(pt_stream *stream)
{
    pt_buffer_free(&((checker *)stream)->recent);
}

pt_stream *pt_binary_check_new(pt_stream *below, const char *whole, uint64_t start)
{
    static const pt_stream_type type = {produce_checked, release_checker, lend_checked,
                                        drop_checked};
    checker *self = pt_stream_new(sizeof *self, &type, below, below->name);
    if (!self)
        return NULL;
    self->offset = start;
    self->whole = whole;
    self->has_avx2 = pt_cpu_level() >= PT_CPU_AVX2;
    return &self->stream;
}
