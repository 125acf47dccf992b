/* The name file of a Scid database, NAME.sn4 or NAME.sn5. It lists the players, events, sites and
 * rounds, to which the index refers by their ids. */
#ifndef PT_FORMAT_SCID_NAMES_H
#define PT_FORMAT_SCID_NAMES_H

#include "base/hash_map.h"
#include "format/scid/index.h"
#include "io/field_decoder.h"

enum {
    PT_SCID_NAME_KINDS = 4, /* White and Black share the list of players */
    PT_SCID_MAX_VALUE = 255 /* bytes in a name, or in the value of any tag */
};

/* The names of a database that is read, in UTF-8. Start with zeros, and open DECODER. */
typedef struct pt_scid_names {
    struct pt_scid_name_list {
        pt_text *items; /* by id; DATA is NULL if the name is lost */
        size_t count, capacity;
    } lists[PT_SCID_NAME_KINDS];
    pt_arena arena;
    pt_field_decoder decoder;
    pt_buffer scratch;
} pt_scid_names;

/* These read the names in the file BYTES as far as it is sound. They fail with PT_ERR_MEMORY, or
 * with PT_ERR_FORMAT if BYTES is no name file at all. */
pt_status pt_sn4_read(pt_scid_names *names, pt_text bytes);
pt_status pt_sn5_read(pt_scid_names *names, pt_text bytes);

/* The value of TAG, such as PT_SCID_WHITE, that has this ID. DATA is NULL if there is none. */
pt_text pt_scid_name(const pt_scid_names *names, size_t tag, uint32_t id);

void pt_scid_names_free(pt_scid_names *names);

/* The names of a database that is written. Start with zeros. */
typedef struct pt_sn4_writer {
    pt_map uses[PT_SCID_NAME_KINDS]; /* how often each name is used; its index is its id */
} pt_sn4_writer;

/* Counts a use of NAME as the value of TAG, and sets *ID. NAME has at most PT_SCID_MAX_VALUE bytes.
 * Fails with PT_ERR_LIMIT if si4 has no more ids. */
pt_status pt_sn4_add(pt_sn4_writer *writer, size_t tag, pt_text name, uint32_t *id,
                     pt_error *error);

/* Appends the whole file. */
void pt_sn4_write(const pt_sn4_writer *writer, pt_buffer *out);

void pt_sn4_writer_free(pt_sn4_writer *writer);

#endif
