#include "io/damage.h"

/* Compressed data has a NUL byte soon after its signature. So bytes with no NUL need no closer
 * look, and ordinary text costs one memchr. */
enum {
    NUL_DISTANCE = 4096
};

typedef struct signature {
    const char *what;
    pt_text bytes;
    size_t offset; /* of BYTES in the data */
} signature;

#define BYTES(literal)                                                                             \
    {                                                                                              \
        literal, sizeof(literal) - 1                                                               \
    }

static const signature signatures[] = {
    /* UTF-32 text can have five NUL bytes in a row. */
    {"a run of NUL bytes", BYTES("\0\0\0\0\0\0\0\0"), 0},
    {"gzip data", BYTES("\x1f\x8b\x08"), 0},
    {"zstd data", BYTES("\x28\xb5\x2f\xfd"), 0},
    {"bzip2 data", BYTES("AY&SY"), 5},
    {"xz data", BYTES("\3757zXZ"), 0},
    {"lz4 data", BYTES("\x04\x22\x4d\x18"), 0},
    {"a zip archive", BYTES("PK\3\4"), 0},
    {"a 7z archive", BYTES("7z\xbc\xaf\x27\x1c"), 0},
    {"a rar archive", BYTES("Rar!\x1a\x07"), 0},
};

typedef struct checker {
    pt_stream stream;
    uint64_t offset;  /* of the next byte from below */
    pt_buffer recent; /* the bytes before it, since damage may start in an earlier read */
} checker;

/* On UTF-16, memchr for a rare first byte is several times as fast as memmem. */
static const char *find_signature(pt_text text, pt_text bytes)
{
    if (bytes.data[0] == '\0')
        return pt_text_find(text, bytes);
    const char *end = text.data + text.size;
    for (const char *at = text.data; (at = memchr(at, bytes.data[0], (size_t)(end - at))); at++) {
        size_t left = (size_t)(end - at);
        if (left >= bytes.size && memcmp(at, bytes.data, bytes.size) == 0 &&
            memchr(at, '\0', PT_MIN(left, (size_t)NUL_DISTANCE)))
            return at;
    }
    return NULL;
}

/* The first damage in TEXT, with its offset in *START, or NULL. */
static const signature *find_damage(pt_text text, size_t *start)
{
    const signature *first = NULL;
    for (size_t i = 0; i < PT_COUNT(signatures); i++) {
        const char *found = find_signature(text, signatures[i].bytes);
        if (!found)
            continue;
        size_t at = (size_t)(found - text.data);
        at -= PT_MIN(at, signatures[i].offset);
        if (!first || at < *start) {
            first = &signatures[i];
            *start = at;
        }
    }
    return first;
}

/* Checks the *GOT bytes that have just been added to the recent ones, and keeps the sound ones. */
static pt_status check_recent(checker *self, size_t *got)
{
    size_t start = 0;
    const signature *damage = find_damage(pt_buffer_text(&self->recent), &start);
    if (!damage)
        return PT_OK;
    size_t unsound = self->recent.size - start;
    *got -= PT_MIN(*got, unsound);
    return pt_fail(&self->stream.error, PT_ERR_FORMAT, "%s: %s follows byte %ju of the text; %s",
                   self->stream.name, damage->what, (uintmax_t)(self->offset - unsound),
                   damage->bytes.data[0] ? "decompress files before you join them"
                                         : "the file is damaged, and games may be missing there");
}

static pt_status produce(pt_stream *stream, char *to, size_t size, size_t *got)
{
    checker *self = (checker *)stream;
    pt_buffer *recent = &self->recent;
    if (recent->size > 2 * NUL_DISTANCE) {
        memmove(recent->data, recent->data + recent->size - NUL_DISTANCE, NUL_DISTANCE);
        recent->size = NUL_DISTANCE;
    }
    *got = pt_stream_read(stream->below, to, size);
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

static void release(pt_stream *stream)
{
    pt_buffer_free(&((checker *)stream)->recent);
}

pt_stream *pt_damage_check_new(pt_stream *below)
{
    static const pt_stream_type type = {produce, release};
    return pt_stream_new(sizeof(checker), &type, below, below->name);
}

void pt_damage_check_restart(pt_stream *stream, uint64_t offset)
{
    checker *self = (checker *)stream;
    pt_stream_reset(stream);
    self->offset = offset;
    self->recent.size = 0;
}
