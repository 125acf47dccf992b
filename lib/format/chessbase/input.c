/* The input driver. It fetches the parts of each game from the files of the database. */
#include "format/chessbase/chessbase.h"

#include "format/chessbase/omissions.h"
#include "format/chessbase/record.h"
#include "format/chessbase/record_format.h"
#include "format/input_driver.h"
#include "io/field_decoder.h"

/* The files, in the order of pt_chessbase_set. */
typedef enum cb_file {
    INDEX,
    MOVES,
    ANNOTATIONS,
    PLAYERS,
    EVENTS,
    ANNOTATORS, /* this and the later ones are not required */
    SOURCES,
    TEAMS,
    TITLES,
    MORE_FIELDS,
    CB_FILES
} cb_file;

/* A file of names, which is held in memory because games refer to them in any order. */
typedef struct name_table {
    const char *first; /* the fields of the first record */
    size_t count, record_size;
    bool was_missed; /* a game has a name in this file, but the file is missing */
} name_table;

typedef struct cb_input {
    pt_input_request *request;
    pt_set_file *files;
    name_table names[CB_FILES];
    uint64_t more_fields_size; /* of a record in the .cbj file, or 0 */
    pt_field_decoder decoder;

    uint64_t first, next, end; /* entries of the index, from 0 */
    uint64_t lost_entries;     /* the index is cut short by so many */
    bool has_ended;
    pt_cb_omissions omissions;

    /* For the game that is being fetched. */
    pt_buffer *out;
    pt_status status; /* the first failure; PT_ERR_FORMAT concerns only this game */
    pt_error error;
} cb_input;

/* Opening */

/* The numbers in these files are little-endian. Each record starts with a node of a search tree. */
static pt_status load_names(cb_input *in, cb_file which, size_t least_size, pt_error *error)
{
    enum {
        AT_MAGIC = 8,
        AT_FIELDS_SIZE = 12,
        AT_MORE_HEADER = 24,
        HEADER_SIZE = 28,
        MAGIC = 1234567890,
        NODE_SIZE = 9
    };
    pt_set_file *file = &in->files[which];
    pt_text bytes;
    pt_status status = pt_set_file_read(file, 0, file->size, &bytes, error);
    if (status != PT_OK)
        return status;
    if (bytes.size < HEADER_SIZE || pt_load_le32(bytes.data + AT_MAGIC) != MAGIC ||
        pt_load_le32(bytes.data + AT_FIELDS_SIZE) < least_size)
        return which < ANNOTATORS
                   ? pt_fail(error, PT_ERR_FORMAT, "%s: its header is damaged", file->name)
                   : PT_OK;
    uint64_t start = (uint64_t)HEADER_SIZE + pt_load_le32(bytes.data + AT_MORE_HEADER);
    uint64_t size = (uint64_t)NODE_SIZE + pt_load_le32(bytes.data + AT_FIELDS_SIZE);
    if (start + size <= bytes.size)
        in->names[which] = (name_table){.first = bytes.data + start + NODE_SIZE,
                                        .count = (size_t)((bytes.size - start) / size),
                                        .record_size = (size_t)size};
    return PT_OK;
}

/* The sizes of the fields in the files of names. */
enum {
    LAST_NAME_SIZE = 30,
    FIRST_NAME_SIZE = 20,
    EVENT_SIZE = 40,
    SITE_SIZE = 30,
    ANNOTATOR_SIZE = 45,
    SOURCE_TITLE_SIZE = 25,
    PUBLISHER_SIZE = 16,
    TEAM_SIZE = 45,
    TEAM_FACTS_SIZE = 10,
    TITLE_SIZE = 200,
    TITLE_LANGUAGES = 7
};

enum {
    MORE_FIELDS_HEADER_SIZE = 32
};

static pt_status open_index(cb_input *in, pt_error *error)
{
    enum {
        AT_ENTRY_SIZE = 3,
        AT_NEXT_NUMBER = 6
    };
    pt_set_file *index = &in->files[INDEX];
    pt_text header;
    pt_status status = pt_set_file_read(index, 0, PT_CB_ENTRY_SIZE, &header, error);
    if (status == PT_ERR_FORMAT ||
        (status == PT_OK && pt_load_be16(header.data + AT_ENTRY_SIZE) != PT_CB_ENTRY_SIZE))
        return pt_fail(error, PT_ERR_FORMAT, "%s: is damaged, or is not a ChessBase database",
                       index->name);
    if (status != PT_OK)
        return status;
    uint64_t count = index->size / PT_CB_ENTRY_SIZE - 1;
    uint64_t next_number = pt_load_be32(header.data + AT_NEXT_NUMBER);
    pt_shard shard = in->request->shard;
    in->first = in->next = pt_shard_end(count, shard.part - 1, shard.parts);
    in->end = pt_shard_end(count, shard.part, shard.parts);
    if (shard.part == shard.parts && next_number > count + 1)
        in->lost_entries = next_number - count - 1;
    return PT_OK;
}

static pt_status open_chessbase(void *state, pt_input_request *request, pt_error *error)
{
    static const size_t least_sizes[CB_FILES] = {
        [PLAYERS] = LAST_NAME_SIZE + FIRST_NAME_SIZE,
        [EVENTS] = EVENT_SIZE + SITE_SIZE + PT_CB_EVENT_FACTS_SIZE,
        [ANNOTATORS] = ANNOTATOR_SIZE,
        [SOURCES] = SOURCE_TITLE_SIZE + PUBLISHER_SIZE + PT_CB_SOURCE_FACTS_SIZE,
        [TEAMS] = TEAM_SIZE + TEAM_FACTS_SIZE,
        [TITLES] = (size_t)TITLE_LANGUAGES * TITLE_SIZE};
    cb_input *in = state;
    in->request = request;
    in->files = request->set->files;
    pt_status status = open_index(in, error);
    for (cb_file which = PLAYERS; which < MORE_FIELDS && status == PT_OK; which++)
        status = load_names(in, which, least_sizes[which], error);
    pt_text header = {0};
    if (status == PT_OK && in->files[MORE_FIELDS].size >= MORE_FIELDS_HEADER_SIZE)
        status =
            pt_set_file_read(&in->files[MORE_FIELDS], 0, MORE_FIELDS_HEADER_SIZE, &header, error);
    if (status != PT_OK)
        return status;
    in->more_fields_size = header.size ? pt_load_le32(header.data + 4) : 0;
    return pt_field_decoder_open(&in->decoder, request->encoding, request->name, error);
}

/* Writing the parts of a record */

static inline void add_part(cb_input *in, const char *bytes, size_t size)
{
    char *to = pt_buffer_reserve(in->out, sizeof(uint32_t) + size);
    if (!to)
        return;
    pt_store_le32(to, (uint32_t)size);
    memcpy(to + sizeof(uint32_t), bytes, size);
    in->out->size += sizeof(uint32_t) + size;
}

/* Starts a part whose size is not known yet. Pass the result to end_part. */
static size_t start_part(cb_input *in)
{
    add_part(in, "", 0);
    return in->out->size;
}

static void end_part(cb_input *in, size_t start)
{
    if (!in->out->failed)
        pt_store_le32(in->out->data + start - sizeof(uint32_t), (uint32_t)(in->out->size - start));
}

static void note_damage(cb_input *in, cb_file which, const char *what)
{
    if (in->status == PT_OK)
        in->status =
            pt_fail(&in->error, PT_ERR_FORMAT, "its %s in %s", what, in->files[which].name);
}

/* Returns empty text after a failure. */
static pt_text fetch_bytes(cb_input *in, cb_file which, uint64_t offset, uint64_t size)
{
    pt_text bytes = PT_TEXT("");
    if (in->status == PT_OK)
        in->status = pt_set_file_read(&in->files[which], offset, size, &bytes, &in->error);
    return bytes;
}

/* Names */

/* Appends a field, which ends at its first NUL. Control characters become spaces, and spaces at the
 * end are dropped. */
static void add_field(cb_input *in, const char *field, size_t size)
{
    pt_buffer *out = in->out;
    size_t start = out->size;
    char *to = pt_buffer_reserve(out, size);
    size_t plain = 0;
    for (; to && plain < size && (signed char)field[plain] >= ' '; plain++)
        to[plain] = field[plain];
    if (plain == size || field[plain] == '\0') {
        out->size += plain;
    } else {
        pt_field_decode(&in->decoder, (pt_text){field, strnlen(field, size)}, out);
        for (size_t i = start; i < out->size; i++)
            if (pt_is_space(out->data[i]))
                out->data[i] = ' ';
    }
    while (out->size > start && out->data[out->size - 1] == ' ')
        out->size--;
}

/* FIELDS is NULL if the record was not found. */
static void add_name(cb_input *in, const char *fields, size_t offset, size_t size)
{
    size_t start = start_part(in);
    if (fields)
        add_field(in, fields + offset, size);
    end_part(in, start);
}

static void add_raw(cb_input *in, const char *fields, size_t offset, size_t size)
{
    add_part(in, fields ? fields + offset : "", fields ? size : 0);
}

static const char *find_fields(cb_input *in, cb_file which, uint32_t id)
{
    name_table *table = &in->names[which];
    if (id < table->count)
        return table->first + id * table->record_size;
    if (which < ANNOTATORS)
        note_damage(in, which, which == PLAYERS ? "player is not" : "event is not");
    else if (!in->files[which].exists)
        table->was_missed = true;
    else
        in->omissions.counts[PT_CB_LOST_NAME]++;
    return NULL;
}

static void add_player(cb_input *in, uint32_t id)
{
    const char *fields = find_fields(in, PLAYERS, id);
    size_t start = start_part(in);
    if (fields) {
        add_field(in, fields, LAST_NAME_SIZE);
        if (fields[0] && fields[LAST_NAME_SIZE])
            pt_buffer_add_string(in->out, ", ");
        add_field(in, fields + LAST_NAME_SIZE, FIRST_NAME_SIZE);
    }
    end_part(in, start);
}

static void add_names(cb_input *in, const char *entry)
{
    add_player(in, pt_cb_load24(entry + PT_CB_AT_WHITE));
    add_player(in, pt_cb_load24(entry + PT_CB_AT_BLACK));
    const char *event = find_fields(in, EVENTS, pt_cb_load24(entry + PT_CB_AT_EVENT));
    add_name(in, event, 0, EVENT_SIZE);
    add_name(in, event, EVENT_SIZE, SITE_SIZE);
    add_raw(in, event, EVENT_SIZE + SITE_SIZE, PT_CB_EVENT_FACTS_SIZE);
    add_name(in, find_fields(in, ANNOTATORS, pt_cb_load24(entry + PT_CB_AT_ANNOTATOR)), 0,
             ANNOTATOR_SIZE);
    const char *source = find_fields(in, SOURCES, pt_cb_load24(entry + PT_CB_AT_SOURCE));
    add_name(in, source, 0, SOURCE_TITLE_SIZE);
    add_name(in, source, SOURCE_TITLE_SIZE, PUBLISHER_SIZE);
    add_raw(in, source, SOURCE_TITLE_SIZE + PUBLISHER_SIZE, PT_CB_SOURCE_FACTS_SIZE);
}

/* The record of a name whose id is at AT in MORE, where -1 means none. */
static const char *find_optional_fields(cb_input *in, cb_file which, pt_text more, size_t at)
{
    uint32_t id = more.size >= at + sizeof id ? pt_load_be32(more.data + at) : UINT32_MAX;
    return id == UINT32_MAX ? NULL : find_fields(in, which, id);
}

/* The second team of a club has a number, which ChessBase shows as "II". */
static void add_team(cb_input *in, const char *fields)
{
    static const char *const numerals[] = {"I",  "II",  "III",  "IV", "V",
                                           "VI", "VII", "VIII", "IX", "X"};
    size_t start = start_part(in);
    unsigned number = fields ? pt_load_le16(fields + TEAM_SIZE) : 0;
    if (fields)
        add_field(in, fields, TEAM_SIZE);
    if (number > PT_COUNT(numerals))
        pt_buffer_printf(in->out, " %u", number);
    else if (number)
        pt_buffer_printf(in->out, " %s", numerals[number - 1]);
    end_part(in, start);
    add_raw(in, fields, TEAM_SIZE + TEAM_FACTS_SIZE - 1, 1);
}

/* A title can be in several languages. The first is taken. */
static void add_title(cb_input *in, const char *fields)
{
    const char *first = NULL;
    for (size_t i = 0; fields && i < TITLE_LANGUAGES; i++) {
        const char *title = fields + i * TITLE_SIZE;
        in->omissions.counts[PT_CB_TRANSLATED_TITLE] += *title && first;
        first = *title && !first ? title : first;
    }
    add_name(in, first, 0, TITLE_SIZE);
}

/* Old versions of ChessBase have shorter records in the .cbj file, or none. */
static void add_more_fields(cb_input *in)
{
    enum {
        AT_WHITE_TEAM = 0,
        AT_BLACK_TEAM = 4,
        AT_TITLE = 116
    };
    uint64_t size = PT_MIN(in->more_fields_size, AT_TITLE + sizeof(uint32_t));
    uint64_t offset = MORE_FIELDS_HEADER_SIZE + in->next * in->more_fields_size;
    bool has_record = size && offset + size <= in->files[MORE_FIELDS].size;
    pt_text more = has_record ? fetch_bytes(in, MORE_FIELDS, offset, size) : PT_TEXT("");
    add_team(in, find_optional_fields(in, TEAMS, more, AT_WHITE_TEAM));
    add_team(in, find_optional_fields(in, TEAMS, more, AT_BLACK_TEAM));
    add_title(in, find_optional_fields(in, TITLES, more, AT_TITLE));
}

/* Moves and annotations */

static void add_moves(cb_input *in, uint32_t offset)
{
    enum {
        LEAST_FILE_HEADER = 10,
        HEAD_SIZE = 4
    };
    pt_text head = fetch_bytes(in, MOVES, offset, HEAD_SIZE);
    uint32_t size = head.size ? pt_cb_load24(head.data + 1) : 0;
    if (offset < LEAST_FILE_HEADER || size < HEAD_SIZE)
        note_damage(in, MOVES, "moves are damaged");
    pt_text moves = fetch_bytes(in, MOVES, offset, size);
    add_part(in, moves.data, moves.size);
}

/* The least size of the data for each kind of annotation that is read. */
static const uint8_t least_data_sizes[256] = {
    [PT_CB_TEXT_AFTER] = 2,  [PT_CB_TEXT_BEFORE] = 2,   [PT_CB_SYMBOLS] = 1,
    [PT_CB_SQUARES] = 2,     [PT_CB_ARROWS] = 3,        [PT_CB_TIME_SPENT] = 3,
    [PT_CB_WHITE_CLOCK] = 4, [PT_CB_BLACK_CLOCK] = 4,   [PT_CB_EVALUATION] = 6,
    [PT_CB_MEDALS] = 4,      [PT_CB_TIME_CONTROL] = 11, [PT_CB_MAIN_LINE_EVALUATIONS] = 2};

static void add_annotation(cb_input *in, uint32_t place, uint8_t kind, pt_text data)
{
    enum {
        LANGUAGE_SIZE = 2
    };
    if (!least_data_sizes[kind] || data.size < least_data_sizes[kind]) {
        in->omissions.counts[kind] += data.size > 0;
        return;
    }
    pt_buffer_add_varint(in->out, place);
    pt_buffer_add_char(in->out, (char)kind);
    size_t start = start_part(in);
    if (kind == PT_CB_TEXT_AFTER || kind == PT_CB_TEXT_BEFORE)
        pt_field_decode(&in->decoder, pt_text_after(data, LANGUAGE_SIZE), in->out);
    else
        pt_buffer_add_text(in->out, data);
    end_part(in, start);
}

/* Each annotation has its move in three bytes, where -1 is the game, then its kind, and its size in
 * two bytes. They are in the order of the moves. */
static void add_annotations(cb_input *in, uint32_t offset)
{
    enum {
        AT_SIZE = 10,
        HEAD_SIZE = 14,
        ITEM_HEAD_SIZE = 6
    };
    pt_text head = fetch_bytes(in, ANNOTATIONS, offset, HEAD_SIZE);
    uint32_t size = head.size ? pt_load_be32(head.data + AT_SIZE) : 0;
    pt_cursor items = {.failed = size < HEAD_SIZE || size > PT_MAX_GAME_SIZE};
    if (!items.failed)
        items.rest = fetch_bytes(in, ANNOTATIONS, (uint64_t)offset + HEAD_SIZE, size - HEAD_SIZE);
    for (uint32_t last_place = 0; items.rest.size;) {
        uint32_t place_and_kind = pt_cursor_be32(&items);
        uint32_t place = ((place_and_kind >> 8) + 1) & 0xffffff;
        pt_text data = pt_cursor_bytes(&items, (uint64_t)pt_cursor_be16(&items) - ITEM_HEAD_SIZE);
        if (place < last_place)
            pt_cursor_fail(&items);
        if (!items.failed)
            add_annotation(in, place, (uint8_t)place_and_kind, data);
        last_place = place;
    }
    if (items.failed)
        note_damage(in, ANNOTATIONS, "annotations are damaged");
}

/* Batches */

static void add_game(cb_input *in, const char *entry)
{
    char number[sizeof(uint32_t)];
    pt_store_le32(number, (uint32_t)in->next + 1);
    add_part(in, entry, PT_CB_ENTRY_SIZE);
    add_part(in, number, sizeof number);
    add_names(in, entry);
    add_more_fields(in);
    add_moves(in, pt_load_be32(entry + PT_CB_AT_MOVES));
    size_t start = start_part(in);
    if (pt_load_be32(entry + PT_CB_AT_ANNOTATIONS))
        add_annotations(in, pt_load_be32(entry + PT_CB_AT_ANNOTATIONS));
    end_part(in, start);
    add_part(in, in->error.message, in->status == PT_OK ? 0 : strlen(in->error.message) + 1);
    unsigned eco = pt_load_be16(entry + PT_CB_AT_ECO);
    in->omissions.counts[PT_CB_ECO_SUBCODE] += eco >> 7 <= 500 && eco & 127;
}

/* Adds the game of the next entry, if it is one. Damage is a part of the game's record. After any
 * other failure, the status stays set. */
static void add_next_entry(cb_input *in)
{
    enum {
        IS_TEXT = 0x02,
        IS_DELETED = 0x80
    };
    pt_text entry = fetch_bytes(in, INDEX, (in->next + 1) * PT_CB_ENTRY_SIZE, PT_CB_ENTRY_SIZE);
    size_t start = in->out->size;
    if (entry.size == 0)
        return;
    if (entry.data[0] & (IS_TEXT | IS_DELETED))
        in->omissions.counts[entry.data[0] & IS_TEXT ? PT_CB_GUIDING_TEXT : PT_CB_DELETED_GAME]++;
    else
        add_game(in, entry.data);
    if (in->out->failed)
        in->status = pt_fail_memory(&in->error);
    if (in->status == PT_ERR_FORMAT)
        in->status = PT_OK;
    if (in->status != PT_OK)
        in->out->size = start;
    in->next++;
}

/* The note for the user after the last game, or NULL. */
static const char *write_note(cb_input *in)
{
    pt_buffer note = {0};
    pt_buffer_printf(&note, "%s: not read: ", in->request->name);
    size_t start = note.size;
    pt_cb_list_omissions(&in->omissions, &note);
    for (cb_file which = ANNOTATORS; which < MORE_FIELDS; which++)
        if (in->names[which].was_missed)
            pt_buffer_printf(&note, "%sthe names in the missing file %s",
                             note.size > start ? ", " : "", in->files[which].name);
    pt_text copy = {0};
    if (note.size > start && *pt_buffer_string(&note))
        copy = pt_arena_copy(in->request->arena, (pt_text){note.data, note.size + 1});
    if (note.failed || in->request->arena->failed)
        in->status = pt_fail_memory(&in->error);
    pt_buffer_free(&note);
    return copy.size ? copy.data : NULL;
}

static pt_status next_chessbase_batch(void *state, pt_batch *batch, pt_error *error)
{
    cb_input *in = state;
    if (in->has_ended) {
        pt_status status = in->status;
        in->status = PT_END;
        return status == PT_OK || status == PT_END
                   ? PT_END
                   : pt_fail(error, status, "%s", in->error.message);
    }
    batch->format = &pt_cb_format;
    batch->is_first = in->next == in->first;
    batch->may_lack_games = true;
    in->out = &batch->bytes;
    /* A record is about half the size of its PGN. */
    while (in->next < in->end && in->status == PT_OK &&
           in->out->size <= in->request->batch_size / 2)
        add_next_entry(in);
    batch->is_last = in->has_ended = in->next == in->end || in->status != PT_OK;
    if (batch->is_last)
        batch->note = write_note(in);
    if (batch->is_last && in->status == PT_OK && in->lost_entries)
        in->status = pt_fail(&in->error, PT_ERR_FORMAT,
                             "%s: is cut short: games %ju to %ju are missing", in->request->name,
                             (uintmax_t)in->end + 1, (uintmax_t)(in->end + in->lost_entries));
    return PT_OK;
}

static uint64_t chessbase_progress(const void *state)
{
    const cb_input *in = state;
    uint64_t count = in->end - in->first;
    double done = count ? (double)(in->next - in->first) / (double)count : 1;
    return (uint64_t)(done * (double)in->request->set->stored_size);
}

static void close_chessbase(void *state)
{
    pt_field_decoder_close(&((cb_input *)state)->decoder);
}

static const pt_input_driver chessbase_driver = {
    .state_size = sizeof(cb_input),
    .open = open_chessbase,
    .next_batch = next_chessbase_batch,
    .progress = chessbase_progress,
    .close = close_chessbase,
};

const pt_file_set_kind pt_chessbase_set = {
    .name = "ChessBase",
    .driver = &chessbase_driver,
    .suffixes = {".cbh", ".cbg", ".cba", ".cbp", ".cbt", ".cbc", ".cbs", ".cbe", ".cbl", ".cbj"},
    .required = ANNOTATORS,
    .unread = ".cbm .cbtt .cbb .cbgi .cit .cib .cit2 .cib2 .cko .cpo .ckn .cpn .ck1 .cp1 .ck2 "
              ".cp2 .ck3 .cp3 .cbini",
    .accessories = ".ini .ico .pgi .flags .html .bmp .wav .avi .accelerators .patterns",
};
