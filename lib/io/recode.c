#include "io/recode.h"

#include <errno.h>
#include <iconv.h>
#include <inttypes.h>

enum {
    LONGEST_CHARACTER = 16, /* in bytes, with any shift sequence before it */
    PIECE = 32 * 1024
};

typedef struct recoder {
    pt_stream stream;
    iconv_t converter;
    const char *encoding;
    uint64_t line;
    pt_text ready;     /* converted, in the piece, and not yet handed over */
    pt_status outcome; /* what follows that */
    char piece[PIECE];
} recoder;

static pt_status open_converter(const char *encoding, const char *name, iconv_t *converter,
                                pt_error *error)
{
    /* To iconv an empty name means the locale's encoding, and a slash starts options. */
    if (*encoding && !strchr(encoding, '/')) {
        *converter = iconv_open("UTF-8", encoding);
        if ((intptr_t)*converter != -1)
            return PT_OK;
        if (errno != EINVAL)
            return pt_fail_system(error, errno, "convert its encoding", name);
    }
    return pt_fail(error, PT_ERR_USAGE, "%s: unknown encoding '%s'; 'iconv -l' lists the names",
                   name, encoding);
}

pt_status pt_recode_check(const char *encoding, const char *name, pt_error *error)
{
    iconv_t converter = NULL;
    pt_status status = open_converter(encoding, name, &converter, error);
    if (status == PT_OK)
        iconv_close(converter);
    return status;
}

/* Converts the front of *IN into the piece, and yields 0 or an errno value. Empty input draws out
 * a letter that iconv holds back in case an accent follows. */
static int convert(recoder *self, pt_text *in)
{
    char *from = pt_unconst(in->data);
    size_t left = in->size;
    char *to = self->piece;
    size_t room = sizeof self->piece;
    size_t result = iconv(self->converter, left ? &from : NULL, &left, &to, &room);
    int errnum = result == (size_t)-1 ? errno : 0;
    *in = pt_text_after(*in, in->size - left);
    self->ready = pt_text_between(self->piece, to);
    for (size_t i = 0; i < self->ready.size; i++)
        self->line += self->piece[i] == '\n';
    return errnum;
}

static pt_status next_piece(recoder *self)
{
    pt_stream *stream = &self->stream;
    pt_stream_chunk(stream->below);
    pt_text in = pt_stream_peek(stream->below, LONGEST_CHARACTER);
    bool last = in.size < LONGEST_CHARACTER;
    /* iconv is slow when its output fills up, and no character grows more than fourfold. */
    in.size = PT_MIN(in.size, (size_t)PIECE / 4);
    pt_text rest = in;
    int errnum = convert(self, &rest);
    pt_stream_skip(stream->below, in.size - rest.size);
    if (errnum != EILSEQ && rest.size < in.size)
        return PT_OK;

    pt_status status = last ? pt_stream_failure(stream->below, &stream->error) : PT_OK;
    if (status != PT_OK)
        return status;
    /* An 8-bit tool may have closed a UTF-16 file with a newline or a Ctrl-Z. */
    if (in.size == 0 || (errnum == EINVAL && (pt_text_is(in, "\n") || pt_text_is(in, "\x1a"))))
        return PT_END;
    if (errnum == EINVAL && last)
        return pt_fail(&stream->error, PT_ERR_FORMAT,
                       "%s:%" PRIu64 ": the file ends inside a %s character", stream->name,
                       self->line, self->encoding);
    return pt_fail(&stream->error, PT_ERR_FORMAT,
                   "%s:%" PRIu64 ": byte 0x%02X starts no valid character in %s", stream->name,
                   self->line, rest.size ? (uint8_t)rest.data[0] : 0U, self->encoding);
}

static pt_status produce(pt_stream *stream, char *to, size_t size, size_t *got)
{
    recoder *self = (recoder *)stream;
    if (self->ready.size == 0)
        self->outcome = next_piece(self);
    *got = PT_MIN(size, self->ready.size);
    memcpy(to, self->ready.data, *got);
    self->ready = pt_text_after(self->ready, *got);
    return self->ready.size ? PT_OK : self->outcome;
}

static void release(pt_stream *stream)
{
    iconv_close(((recoder *)stream)->converter);
}

pt_status pt_recode_new(pt_stream *below, const char *encoding, pt_stream **stream, pt_error *error)
{
    static const pt_stream_type type = {produce, release};
    iconv_t converter = NULL;
    pt_status status = open_converter(encoding, below->name, &converter, error);
    if (status != PT_OK)
        return status;
    recoder *self = pt_stream_new(sizeof *self, &type, below, below->name);
    if (!self) {
        iconv_close(converter);
        return pt_fail_memory(error);
    }
    self->converter = converter;
    self->encoding = encoding;
    self->line = 1;
    *stream = &self->stream;
    return PT_OK;
}
