#include "format/chessbase/fetch.h"

/* Opening */

/* The numbers in these files are little-endian. Each record starts with a node of a search tree. */
static pt_status load_names(pt_cb_input *in, pt_cb_file which, size_t least_size, pt_error *error)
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
        return which < PT_CB_FILE_ANNOTATORS
                   ? pt_fail(error, PT_ERR_FORMAT, "%s: its header is damaged", file->name)
                   : PT_OK;
    uint64_t start = (uint64_t)HEADER_SIZE + pt_load_le32(bytes.data + AT_MORE_HEADER);
    uint64_t size = (uint64_t)NODE_SIZE + pt_load_le32(bytes.data + AT_FIELDS_SIZE);
    if (start + size <= bytes.size)
        in->names[which] = (pt_cb_names){.first = bytes.data + start + NODE_SIZE,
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

pt_status pt_cb_load_names(pt_cb_input *in, pt_error *error)
{
    static const size_t least_sizes[PT_CB_FILES] = {
        [PT_CB_FILE_PLAYERS] = LAST_NAME_SIZE + FIRST_NAME_SIZE,
        [PT_CB_FILE_EVENTS] = EVENT_SIZE + SITE_SIZE + PT_CB_EVENT_FACTS_SIZE,
        [PT_CB_FILE_ANNOTATORS] = ANNOTATOR_SIZE,
        [PT_CB_FILE_SOURCES] = SOURCE_TITLE_SIZE + PUBLISHER_SIZE + PT_CB_SOURCE_FACTS_SIZE,
        [PT_CB_FILE_TEAMS] = TEAM_SIZE + TEAM_FACTS_SIZE,
        [PT_CB_FILE_TITLES] = (size_t)TITLE_LANGUAGES * TITLE_SIZE};
    pt_status status = PT_OK;
    for (pt_cb_file which = PT_CB_FILE_PLAYERS; which < PT_CB_FILE_MORE_FIELDS && status == PT_OK;
         which++)
        status = load_names(in, which, least_sizes[which], error);
    pt_text header = {0};
    if (status == PT_OK && in->files[PT_CB_FILE_MORE_FIELDS].size >= MORE_FIELDS_HEADER_SIZE)
        status = pt_set_file_read(&in->files[PT_CB_FILE_MORE_FIELDS], 0, MORE_FIELDS_HEADER_SIZE,
                                  &header, error);
    if (status != PT_OK)
        return status;
    in->more_fields_size = header.size ? pt_load_le32(header.data + 4) : 0;
    return pt_field_decoder_open(&in->decoder, in->request->encoding, in->request->name, error);
}

/* Writing the parts of a record */

static inline void add_part(pt_cb_input *in, const char *bytes, size_t size)
{
    char *to = pt_buffer_reserve(in->out, sizeof(uint32_t) + size);
    if (!to)
        return;
    pt_store_le32(to, (uint32_t)size);
    memcpy(to + sizeof(uint32_t), bytes, size);
    in->out->size += sizeof(uint32_t) + size;
}

/* Starts a part whose size is not known yet. Pass the result to end_part. */
static size_t start_part(pt_cb_input *in)
{
    add_part(in, "", 0);
    return in->out->size;
}

static void end_part(pt_cb_input *in, size_t start)
{
    if (!in->out->failed)
        pt_store_le32(in->out->data + start - sizeof(uint32_t), (uint32_t)(in->out->size - start));
}

static void note_damage(pt_cb_input *in, pt_cb_file which, const char *what)
{
    if (in->status == PT_OK)
        in->status =
            pt_fail(&in->error, PT_ERR_FORMAT, "its %s in %s", what, in->files[which].name);
}

pt_text pt_cb_fetch_bytes(pt_cb_input *in, pt_cb_file which, uint64_t offset, uint64_t size)
{
    pt_text bytes = PT_TEXT("");
    if (in->status == PT_OK)
        in->status = pt_set_file_read(&in->files[which], offset, size, &bytes, &in->error);
    return bytes;
}

/* Names */

/* Appends a field, which ends at its first NUL. Control characters become spaces, and spaces at the
 * end are dropped. */
static void add_field(pt_cb_input *in, const char *field, size_t size)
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
static void add_name(pt_cb_input *in, const char *fields, size_t offset, size_t size)
{
    size_t start = start_part(in);
    if (fields)
        add_field(in, fields + offset, size);
    end_part(in, start);
}

static void add_raw(pt_cb_input *in, const char *fields, size_t offset, size_t size)
{
    add_part(in, fields ? fields + offset : "", fields ? size : 0);
}

static const char *find_fields(pt_cb_input *in, pt_cb_file which, uint32_t id)
{
    pt_cb_names *table = &in->names[which];
    if (id < table->count)
        return table->first + id * table->record_size;
    if (which < PT_CB_FILE_ANNOTATORS)
        note_damage(in, which, which == PT_CB_FILE_PLAYERS ? "player is not" : "event is not");
    else if (!in->files[which].exists)
        table->was_missed = true;
    else
        in->omissions.counts[PT_CB_LOST_NAME]++;
    return NULL;
}

static void add_player(pt_cb_input *in, uint32_t id)
{
    const char *fields = find_fields(in, PT_CB_FILE_PLAYERS, id);
    size_t start = start_part(in);
    if (fields) {
        add_field(in, fields, LAST_NAME_SIZE);
        if (fields[0] && fields[LAST_NAME_SIZE])
            pt_buffer_add_string(in->out, ", ");
        add_field(in, fields + LAST_NAME_SIZE, FIRST_NAME_SIZE);
    }
    end_part(in, start);
}

static void add_names(pt_cb_input *in, const char *entry)
{
    add_player(in, pt_cb_load24(entry + PT_CB_AT_WHITE));
    add_player(in, pt_cb_load24(entry + PT_CB_AT_BLACK));
    const char *event = find_fields(in, PT_CB_FILE_EVENTS, pt_cb_load24(entry + PT_CB_AT_EVENT));
    add_name(in, event, 0, EVENT_SIZE);
    add_name(in, event, EVENT_SIZE, SITE_SIZE);
    add_raw(in, event, EVENT_SIZE + SITE_SIZE, PT_CB_EVENT_FACTS_SIZE);
    add_name(in, find_fields(in, PT_CB_FILE_ANNOTATORS, pt_cb_load24(entry + PT_CB_AT_ANNOTATOR)),
             0, ANNOTATOR_SIZE);
    const char *source = find_fields(in, PT_CB_FILE_SOURCES, pt_cb_load24(entry + PT_CB_AT_SOURCE));
    add_name(in, source, 0, SOURCE_TITLE_SIZE);
    add_name(in, source, SOURCE_TITLE_SIZE, PUBLISHER_SIZE);
    add_raw(in, source, SOURCE_TITLE_SIZE + PUBLISHER_SIZE, PT_CB_SOURCE_FACTS_SIZE);
}

/* The record of a name whose id is at AT in MORE, where -1 means none. */
static const char *find_optional_fields(pt_cb_input *in, pt_cb_file which, pt_text more, size_t at)
{
    uint32_t id = more.size >= at + sizeof id ? pt_load_be32(more.data + at) : UINT32_MAX;
    return id == UINT32_MAX ? NULL : find_fields(in, which, id);
}

/* The second team of a club has a number, which ChessBase shows as "II". */
static void add_team(pt_cb_input *in, const char *fields)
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
static void add_title(pt_cb_input *in, const char *fields)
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
static void add_more_fields(pt_cb_input *in)
{
    enum {
        AT_WHITE_TEAM = 0,
        AT_BLACK_TEAM = 4,
        AT_TITLE = 116
    };
    uint64_t size = PT_MIN(in->more_fields_size, AT_TITLE + sizeof(uint32_t));
    uint64_t offset = MORE_FIELDS_HEADER_SIZE + in->next * in->more_fields_size;
    bool has_record = size && offset + size <= in->files[PT_CB_FILE_MORE_FIELDS].size;
    pt_text more =
        has_record ? pt_cb_fetch_bytes(in, PT_CB_FILE_MORE_FIELDS, offset, size) : PT_TEXT("");
    add_team(in, find_optional_fields(in, PT_CB_FILE_TEAMS, more, AT_WHITE_TEAM));
    add_team(in, find_optional_fields(in, PT_CB_FILE_TEAMS, more, AT_BLACK_TEAM));
    add_title(in, find_optional_fields(in, PT_CB_FILE_TITLES, more, AT_TITLE));
}

/* Moves and annotations */

static void add_moves(pt_cb_input *in, uint32_t offset)
{
    enum {
        LEAST_FILE_HEADER = 10,
        HEAD_SIZE = 4
    };
    pt_text head = pt_cb_fetch_bytes(in, PT_CB_FILE_MOVES, offset, HEAD_SIZE);
    uint32_t size = head.size ? pt_cb_load24(head.data + 1) : 0;
    if (offset < LEAST_FILE_HEADER || size < HEAD_SIZE)
        note_damage(in, PT_CB_FILE_MOVES, "moves are damaged");
    pt_text moves = pt_cb_fetch_bytes(in, PT_CB_FILE_MOVES, offset, size);
    add_part(in, moves.data, moves.size);
}

/* The least size of the data for each kind of annotation that is read. */
static const uint8_t least_data_sizes[256] = {
    [PT_CB_TEXT_AFTER] = 2,  [PT_CB_TEXT_BEFORE] = 2,   [PT_CB_SYMBOLS] = 1,
    [PT_CB_SQUARES] = 2,     [PT_CB_ARROWS] = 3,        [PT_CB_TIME_SPENT] = 3,
    [PT_CB_WHITE_CLOCK] = 4, [PT_CB_BLACK_CLOCK] = 4,   [PT_CB_EVALUATION] = 6,
    [PT_CB_MEDALS] = 4,      [PT_CB_TIME_CONTROL] = 11, [PT_CB_MAIN_LINE_EVALUATIONS] = 2};

static void add_annotation(pt_cb_input *in, uint32_t place, uint8_t kind, pt_text data)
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
static void add_annotations(pt_cb_input *in, uint32_t offset)
{
    enum {
        AT_SIZE = 10,
        HEAD_SIZE = 14,
        ITEM_HEAD_SIZE = 6
    };
    pt_text head = pt_cb_fetch_bytes(in, PT_CB_FILE_ANNOTATIONS, offset, HEAD_SIZE);
    uint32_t size = head.size ? pt_load_be32(head.data + AT_SIZE) : 0;
    pt_cursor items = {.failed = size < HEAD_SIZE || size > PT_MAX_GAME_SIZE};
    if (!items.failed)
        items.rest = pt_cb_fetch_bytes(in, PT_CB_FILE_ANNOTATIONS, (uint64_t)offset + HEAD_SIZE,
                                       size - HEAD_SIZE);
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
        note_damage(in, PT_CB_FILE_ANNOTATIONS, "annotations are damaged");
}

void pt_cb_fetch_game(pt_cb_input *in, const char *entry)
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
