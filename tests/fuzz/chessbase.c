/* A ChessBase database or archive. Every move that is accepted must be legal, and the games must be
 * the same for any batch size.
 *
 * A mutation would seldom get past the sizes and checksums of an archive. So the checksums of an
 * archive are corrected first, and any other input is taken as the files of a database, separated
 * by SEPARATOR. tests/cli/chessbase.sh makes the seeds. */
#include "batches.h"
#include "fuzz.h"

#include "base/bytes.h"
#include "base/utf8.h"
#include "format/chessbase/chessbase.h"
#include "format/pgn/write.h"
#include "io/cbv.h"
#include "rules/moves.h"

#define SEPARATOR "<file>"

enum {
    HEADER_SIZE = 8,
    NAME_SIZE = 132,
    ENTRY_SIZE = NAME_SIZE + 8,
    FILES = 10,
    MAX_FILE = 60000
};

static void pack_files(pt_text input, pt_buffer *archive)
{
    pt_buffer blocks = {0};
    pt_buffer_add(archive, (const uint8_t[HEADER_SIZE]){8, 0, FILES, 0, ENTRY_SIZE}, HEADER_SIZE);
    for (size_t i = 0; i < FILES; i++) {
        const char *end = pt_text_find(input, PT_TEXT(SEPARATOR));
        pt_text file = end ? pt_text_between(input.data, end) : input;
        input = pt_text_after(input, file.size + (end ? strlen(SEPARATOR) : 0));
        file.size = PT_MIN(file.size, (size_t)MAX_FILE);
        char name[NAME_SIZE] = {0};
        (void)snprintf(name, sizeof name, "a%s", pt_chessbase_set.suffixes[i]);
        pt_buffer_add(archive, name, sizeof name);
        pt_buffer_add_le32(archive, (uint32_t)file.size + 5);
        pt_buffer_add_le32(archive, (uint32_t)file.size);
        pt_buffer_add_le32(&blocks, (uint32_t)file.size + 1);
        pt_buffer_add_char(&blocks, 0);
        pt_buffer_add_text(&blocks, file);
    }
    pt_buffer_add_text(archive, pt_buffer_text(&blocks));
    pt_buffer_free(&blocks);
}

static void correct_checksums(pt_buffer *archive)
{
    size_t at = HEADER_SIZE + (size_t)pt_load_le16(archive->data + 2) * (uint8_t)archive->data[4];
    while (at + 4 <= archive->size) {
        size_t end = at + 4 + pt_load_le16(archive->data + at);
        size_t sum = 0;
        for (size_t i = at + 4; i + 1 < PT_MIN(end, archive->size); i += 2)
            sum += pt_load_le16(archive->data + i);
        pt_store_le16(archive->data + at + 2, (uint16_t)sum);
        at = end;
    }
}

static pt_status check_and_write(void *context, pt_job *job)
{
    (void)context;
    if (!pt_reader_need(job->reader, PT_NEEDS_TREE))
        return PT_OK;
    pt_walk_start(job->walk, job->game);
    for (pt_annotation step; pt_walk_next(job->walk, &step);)
        require(step.kind != PT_VARIATION_MOVE ||
                pt_is_legal(&job->walk->lines.line.before, step.value));
    require(job->walk->lines.depth == 0);
    size_t start = job->out->size;
    pt_pgn_write(job->out, job->game, NULL, job->walk);
    require(pt_utf8_valid(pt_text_after(pt_buffer_text(job->out), start)));
    return PT_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pt_text input = {(const char *)data, size};
    pt_buffer archive = {0};
    if (pt_is_cbv(input))
        pt_buffer_add_text(&archive, input);
    else
        pack_files(input, &archive);
    correct_checksums(&archive);
    const pt_step step = {.needs = PT_NEEDS_COMMENTS, .game = check_and_write};
    require_same_in_batches(pt_buffer_text(&archive), (pt_read_options){.keep_broken = size % 2},
                            (const pt_step[]){step, step});
    pt_buffer_free(&archive);
    return 0;
}
