#include "io/binary_check.h"

#include <wchar.h>

/* Compressed data has a NUL byte soon after its signature. So bytes with no NUL need no closer
 * look, and ordinary text costs one memchr. */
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
    uint64_t offset;  /* of the next byte from below */
    uint64_t end;     /* the offset at which reading stops */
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
    return pt_fail(&self->stream.error, PT_ERR_FORMAT, "%s: %s follows byte %ju of the text; %s",
                   self->stream.name, what, (uintmax_t)(self->offset - binary_size), advice);
}

static pt_status produce_checked(pt_stream *stream, char *to, size_t size, size_t *got)
{
    checker *self = (checker *)stream;
    pt_buffer *recent = &self->recent;
    if (recent->size > 2 * NUL_DISTANCE) {
        memmove(recent->data, recent->data + recent->size - NUL_DISTANCE, NUL_DISTANCE);
        recent->size = NUL_DISTANCE;
    }
    *got = pt_stream_read(stream->below, to, (size_t)PT_MIN(size, self->end - self->offset));
    self->offset += *got;
    bool has_nul = memchr(to, '\0', *got) != NULL;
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

static void release_checker(pt_stream *stream)
{
    pt_buffer_free(&((checker *)stream)->recent);
}

pt_stream *pt_binary_check_new(pt_stream *below, uint64_t start, uint64_t end)
{
    static const pt_stream_type type = {produce_checked, release_checker};
    checker *self = pt_stream_new(sizeof *self, &type, below, below->name);
    if (!self)
        return NULL;
    self->offset = start;
    self->end = PT_MAX(start, end);
    return &self->stream;
}
