#include "format/scid/input.h"

#include "format/scid/names.h"
#include "format/scid/read_moves.h"
#include "format/scid/read_tags.h"
#include "format/scid/record.h"

static const pt_format scid_format = {
    .is_binary = true,
    .split = pt_scid_split,
    .read_tags = pt_scid_read_tags,
    .read_moves = pt_scid_read_moves,
};

typedef struct scid_input {
    const pt_input_request *request;
    pt_set_file *files;
    bool is_si4;
    pt_scid_context *context;
    pt_scid_names names;
    uint64_t first, next, end; /* entries of the index, from 0 */
    uint64_t deleted;
    bool is_done;
    pt_status status; /* a failure that is reported after the games before it */
    pt_error error;
} scid_input;

static size_t entry_size(const scid_input *input)
{
    return input->is_si4 ? PT_SI4_ENTRY_SIZE : PT_SI5_ENTRY_SIZE;
}

static size_t header_size(const scid_input *input)
{
    return input->is_si4 ? PT_SI4_HEADER_SIZE : 0;
}

/* The size of the index decides how many games there are, since the header may be damaged. */
static pt_status open_index(scid_input *input, pt_error *error)
{
    pt_set_file *file = &input->files[PT_SCID_INDEX];
    uint64_t announced = 0;
    if (input->is_si4) {
        pt_text header;
        pt_status status =
            pt_set_file_read(file, 0, PT_MIN(file->size, header_size(input)), &header, error);
        if (status != PT_OK)
            return status;
        if (!pt_si4_read_header(header, &announced))
            return pt_fail(error, PT_ERR_FORMAT,
                           "%s: is not the index of a Scid database, or its header is damaged",
                           file->name);
    }
    uint64_t size = file->size - header_size(input);
    uint64_t count = size / entry_size(input);
    pt_shard shard = input->request->shard;
    input->first = input->next = pt_shard_end(count, shard.part - 1, shard.parts);
    input->end = pt_shard_end(count, shard.part, shard.parts);
    if (shard.part == shard.parts && (count < announced || size % entry_size(input)))
        input->status = pt_fail(&input->error, PT_ERR_FORMAT,
                                "%s: is cut short: game %ju and any later games are missing",
                                file->name, (uintmax_t)count + 1);
    return PT_OK;
}

static pt_status read_names(scid_input *input, pt_error *error)
{
    pt_set_file *file = &input->files[PT_SCID_NAMES];
    pt_text bytes;
    pt_status status =
        pt_field_decoder_open(&input->names.decoder, input->request->encoding, file->name, error);
    if (status == PT_OK)
        status = pt_set_file_read(file, 0, file->size, &bytes, error);
    if (status != PT_OK)
        return status;
    status = (input->is_si4 ? pt_sn4_read : pt_sn5_read)(&input->names, bytes);
    if (status == PT_ERR_FORMAT)
        return pt_fail(error, status,
                       "%s: is not the name file of a Scid database, or its header is damaged",
                       file->name);
    return status == PT_OK ? PT_OK : pt_fail_memory(error);
}

static pt_status make_context(scid_input *input, pt_error *error)
{
    const pt_input_request *request = input->request;
    pt_scid_context *context = input->context = pt_arena_alloc(request->arena, sizeof *context);
    if (!context)
        return pt_fail_memory(error);
    pt_scid_targets_init(&context->targets);
    context->encoding = request->encoding;
    return PT_OK;
}

static pt_status open_scid(void *state, pt_input_request *request, pt_error *error)
{
    scid_input *input = state;
    input->request = request;
    input->files = request->set->files;
    input->is_si4 = request->set->kind == &pt_si4_set;
    pt_status status = open_index(input, error);
    if (status == PT_OK)
        status = read_names(input, error);
    return status == PT_OK ? make_context(input, error) : status;
}

/* Appends the game of ENTRY to OUT, as record.h describes it. */
static pt_status pack_game(scid_input *input, const pt_scid_entry *entry, pt_buffer *out)
{
    pt_scid_head head = {.entry = *entry, .number = input->next + 1};
    pt_text names[PT_SCID_NAME_TAGS];
    for (size_t tag = 0; tag < PT_SCID_NAME_TAGS; tag++) {
        names[tag] = pt_scid_name(&input->names, tag, entry->name_ids[tag]);
        if (!names[tag].data) {
            head.damage = PT_SCID_NO_NAME;
            names[tag] = PT_TEXT("?");
        }
        head.name_sizes[tag] = (uint32_t)names[tag].size;
    }
    pt_set_file *file = &input->files[PT_SCID_GAMES];
    pt_text record = {0};
    if (entry->offset + entry->size > file->size) {
        head.damage = PT_SCID_NO_RECORD;
        head.entry.size = 0;
    } else {
        pt_status status =
            pt_set_file_read(file, entry->offset, entry->size, &record, &input->error);
        if (status != PT_OK)
            return status;
    }
    pt_buffer_add(out, &head, sizeof head);
    for (size_t tag = 0; tag < PT_SCID_NAME_TAGS; tag++)
        pt_buffer_add_text(out, names[tag]);
    pt_buffer_add_text(out, record);
    return PT_OK;
}

static pt_status pack_next_game(scid_input *input, pt_buffer *out)
{
    pt_text bytes;
    pt_status status = pt_set_file_read(&input->files[PT_SCID_INDEX],
                                        header_size(input) + input->next * entry_size(input),
                                        entry_size(input), &bytes, &input->error);
    if (status != PT_OK)
        return status;
    pt_scid_entry entry = (input->is_si4 ? pt_si4_read_entry : pt_si5_read_entry)(bytes.data);
    if (!(entry.flags & PT_SCID_DELETED))
        return pack_game(input, &entry, out);
    input->deleted++;
    return PT_OK;
}

/* What the user should know about the database after its last game, or NULL. */
static const char *closing_note(const scid_input *input, pt_batch *batch)
{
    const pt_input_request *request = input->request;
    if (!input->deleted)
        return NULL;
    pt_buffer note = {0};
    pt_buffer_printf(&note, "%s: not read: %ju deleted game%s", request->name,
                     (uintmax_t)input->deleted, pt_plural(input->deleted));
    pt_buffer_add_char(&note, '\0');
    pt_text copy = pt_arena_copy(request->arena, pt_buffer_text(&note));
    batch->bytes.failed |= note.failed || request->arena->failed;
    pt_buffer_free(&note);
    return copy.size ? copy.data : NULL;
}

static pt_status next_scid_batch(void *state, pt_batch *batch, pt_error *error)
{
    scid_input *input = state;
    if (input->is_done) {
        pt_status status = input->status;
        if (status != PT_OK)
            *error = input->error;
        input->status = PT_OK;
        return status == PT_OK ? PT_END : status;
    }
    batch->format = &scid_format;
    batch->header = (pt_text){(const char *)input->context, sizeof *input->context};
    batch->is_first = input->next == input->first;
    batch->may_lack_games = true;
    /* A game takes about a third of the bytes of its text, but its output does not. */
    size_t wanted = input->request->batch_size / 3 + 1;
    for (; input->next < input->end && batch->bytes.size < wanted; input->next++) {
        pt_status status = pack_next_game(input, &batch->bytes);
        if (status != PT_OK) {
            input->status = status;
            input->end = input->next + 1;
        }
    }
    batch->is_last = input->is_done = input->next == input->end;
    if (batch->is_last)
        batch->note = closing_note(input, batch);
    return batch->bytes.failed ? pt_fail_memory(error) : PT_OK;
}

static uint64_t scid_progress(const void *state)
{
    const scid_input *input = state;
    uint64_t count = input->end - input->first;
    double done = count ? (double)(input->next - input->first) / (double)count : 1;
    return (uint64_t)(done * (double)input->request->set->stored_size);
}

static void close_scid(void *state)
{
    pt_scid_names_free(&((scid_input *)state)->names);
}

static const pt_input_driver scid_driver = {
    .state_size = sizeof(scid_input),
    .open = open_scid,
    .next_batch = next_scid_batch,
    .progress = scid_progress,
    .close = close_scid,
};

/* NAME.stc is Scid's cache for its tree window, and NAME.ssc has saved sort orders. */
const pt_file_set_kind pt_si4_set = {
    .name = "Scid",
    .driver = &scid_driver,
    .suffixes = {".si4", ".sn4", ".sg4"},
    .required = PT_SCID_FILES,
    .unread = "",
    .accessories = ".stc .ssc",
};

const pt_file_set_kind pt_si5_set = {
    .name = "Scid",
    .driver = &scid_driver,
    .suffixes = {".si5", ".sn5", ".sg5"},
    .required = PT_SCID_FILES,
    .unread = "",
    .accessories = "",
};
