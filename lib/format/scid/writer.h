/* Writes the three files of a Scid database in the format si4, from encoded games. */
#ifndef PT_FORMAT_SCID_WRITER_H
#define PT_FORMAT_SCID_WRITER_H

#include "base/spill.h"
#include "format/scid/encode_game.h"
#include "format/scid/names.h"
#include "io/sink.h"

typedef struct pt_scid_writer {
    pt_sink *sinks[PT_SCID_FILES]; /* borrowed */
    uint32_t games;
    uint64_t offset;  /* in the game file */
    pt_spill entries; /* they wait here, because the header before them has their number */
    pt_sn4_writer names;
    pt_buffer scratch;
} pt_scid_writer;

pt_scid_writer pt_scid_writer_on(pt_sink *index, pt_sink *names, pt_sink *games);

/* Adds GAME, which is not left out. Fails with PT_ERR_LIMIT if the database is full. */
pt_status pt_scid_writer_add(pt_scid_writer *writer, const pt_scid_game *game, pt_error *error);

/* Writes the index and the names. The caller then commits the sinks. */
pt_status pt_scid_writer_finish(pt_scid_writer *writer, pt_error *error);

void pt_scid_writer_free(pt_scid_writer *writer);

#endif
