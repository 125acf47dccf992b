#include "db/dictionary.h"

#include <stdlib.h>

enum {
    /* A writer forgets its texts before it has more than a reader can cache. So a reader that goes
     * through the games in their order fetches each text only once. */
    CACHED_TEXTS = 1 << 18,
    CACHED_BYTES = 16 << 20,
    FIRST_SLOTS = 64, /* the cache grows with its use, so a small query starts quickly */

    MIN_TEXT_SIZE = 3, /* a shorter text is no larger than an id */
    MAX_TEXT_SIZE = 4096,
    MAX_TEXT_ID = (1 << 30) - 1
};

/* During a renewal, the ids of the old dictionary are lowered by this. */
#define RENEWAL_OFFSET (UINT64_C(1) << 32)

typedef struct cached_text {
    uint32_t id; /* 0 if the slot is free */
    uint32_t offset, size;
} cached_text;

typedef struct pt_dictionary {
    cached_text *slots; /* a direct-mapped cache, by the low bits of the id */
    size_t slot_count, fetched;
    pt_buffer bytes;
    uint64_t id_offset;

    pt_map ids;       /* the writer's texts -> their ids, or 0 for one that was seen only once */
    uint64_t last_id; /* of the table; 0 if it is not known yet */
} pt_dictionary;

static pt_dictionary *dictionary_of(pt_db *db)
{
    if (PT_LIKELY(db->dictionary))
        return db->dictionary;
    if ((db->dictionary = calloc(1, sizeof *db->dictionary)))
        db->dictionary->ids = PT_MAP_OF(uint64_t);
    else
        pt_db_no_memory(db);
    return db->dictionary;
}

void pt_dictionary_forget(pt_db *db)
{
    pt_dictionary *self = db->dictionary;
    if (!self)
        return;
    free(self->slots);
    pt_buffer_free(&self->bytes);
    pt_map_free(&self->ids);
    free(self);
    db->dictionary = NULL;
}

/* Moves CURSOR to the row ID. Returns false if there is none. */
static bool seek(pt_db *db, pt_dictionary_cursor *cursor, uint64_t id)
{
    if (!cursor->statement || id != cursor->next_id) {
        if (!cursor->statement)
            cursor->statement =
                pt_sql(db, "SELECT id, text FROM pt_text WHERE id >= ? ORDER BY id");
        pt_sql_reset(cursor->statement);
        pt_sql_bind(cursor->statement, 1, id);
    }
    bool exists = pt_sql_step(cursor->statement) && pt_sql_number(cursor->statement, 0) == id;
    cursor->next_id = exists ? id + 1 : 0;
    return exists;
}

static bool grow_cache(pt_dictionary *self)
{
    size_t count = self->slot_count ? 8 * self->slot_count : FIRST_SLOTS;
    cached_text *slots = calloc(count, sizeof *slots);
    if (!slots)
        return false;
    for (size_t i = 0; i < self->slot_count; i++)
        if (self->slots[i].id)
            slots[self->slots[i].id & (count - 1)] = self->slots[i];
    free(self->slots);
    self->slots = slots;
    self->slot_count = count;
    return true;
}

/* Reads the text ID into the cache. Returns its slot, or NULL. */
static const cached_text *fetch(pt_db *db, pt_dictionary *self, pt_dictionary_cursor *cursor,
                                uint64_t id)
{
    if (!seek(db, cursor, id - self->id_offset))
        return NULL;
    if (self->bytes.size > CACHED_BYTES) {
        memset(self->slots, 0, self->slot_count * sizeof *self->slots);
        self->bytes.size = 0;
    }
    pt_text text = pt_sql_bytes(cursor->statement, 1);
    cached_text fetched = {(uint32_t)id, (uint32_t)self->bytes.size, (uint32_t)text.size};
    pt_buffer_add_text(&self->bytes, text);
    bool is_crowded = self->fetched++ >= self->slot_count / 2 && self->slot_count < CACHED_TEXTS;
    if (self->bytes.failed || (is_crowded && !grow_cache(self))) {
        pt_db_no_memory(db);
        return NULL;
    }
    cached_text *slot = &self->slots[id & (self->slot_count - 1)];
    *slot = fetched;
    return slot;
}

bool pt_dictionary_append(pt_db *db, pt_dictionary_cursor *cursor, uint64_t id, pt_buffer *out)
{
    pt_dictionary *self = dictionary_of(db);
    if (!self || id == 0 || id > MAX_TEXT_ID)
        return false;
    if (self->slot_count == 0 && !grow_cache(self))
        return pt_db_no_memory(db);
    const cached_text *slot = &self->slots[id & (self->slot_count - 1)];
    if (slot->id != id && !(slot = fetch(db, self, cursor, id)))
        return false;
    pt_buffer_add(out, self->bytes.data + slot->offset, slot->size);
    return true;
}

/* Returns the new id, or 0 if the table is full. */
static uint64_t add_text(pt_db *db, pt_dictionary *self, pt_text text)
{
    if (!self->last_id)
        self->last_id = pt_sql_value(db, "SELECT max(id) FROM pt_text WHERE id > 0");
    if (self->last_id >= MAX_TEXT_ID)
        return 0;
    pt_sql_insert_blob(db, "INSERT INTO pt_text VALUES (?, ?)", ++self->last_id, text);
    return self->last_id;
}

static bool is_map_full(const pt_db *db, const pt_map *ids)
{
    /* The map may double its size at the next text. */
    return ids->count >= CACHED_TEXTS || ids->arena.memory > CACHED_BYTES ||
           pt_map_memory(ids) > db->dictionary_memory / 2;
}

uint64_t pt_dictionary_id(pt_db *db, pt_text text, uint64_t hash)
{
    if (text.size < MIN_TEXT_SIZE || text.size > MAX_TEXT_SIZE)
        return 0;
    pt_dictionary *self = dictionary_of(db);
    bool is_new = false;
    uint64_t *id = self ? pt_map_insert_hashed(&self->ids, text, hash, &is_new) : NULL;
    if (!id) {
        pt_db_no_memory(db);
        return 0;
    }
    if (!is_new)
        return *id ? *id : (*id = add_text(db, self, text));
    if (is_map_full(db, &self->ids))
        pt_map_free(&self->ids);
    return 0;
}

void pt_dictionary_prefetch(const pt_db *db, uint64_t hash, pt_prefetch what)
{
    if (db->dictionary)
        pt_map_prefetch(&db->dictionary->ids, hash, what);
}

void pt_dictionary_begin_renewal(pt_db *db)
{
    pt_dictionary_forget(db);
    pt_sql_run(PT_SQL(db, "DELETE FROM pt_text WHERE id NOT BETWEEN 1 AND ?", MAX_TEXT_ID));
    pt_sql_run(PT_SQL(db, "UPDATE pt_text SET id = id - ?", RENEWAL_OFFSET));
    if (dictionary_of(db))
        db->dictionary->id_offset = RENEWAL_OFFSET;
}

void pt_dictionary_end_renewal(pt_db *db)
{
    pt_sql_value(db, "DELETE FROM pt_text WHERE id < 0");
    pt_dictionary_forget(db);
}
