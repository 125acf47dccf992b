#include "format/scid/writer.h"

pt_scid_writer pt_scid_writer_on(pt_sink *index, pt_sink *names, pt_sink *games)
{
    return (pt_scid_writer){.sinks = {index, names, games},
                            .entries = pt_spill_in(NULL, PT_SPILL_BLOCK)};
}

/* Fills the rest of the current block if a record of SIZE bytes does not fit there. */
static pt_status make_room_in_block(pt_scid_writer *writer, size_t size, pt_error *error)
{
    size_t room = PT_SCID_BLOCK_SIZE - (size_t)(writer->offset % PT_SCID_BLOCK_SIZE);
    if (size <= room)
        return PT_OK;
    writer->offset += room;
    pt_buffer_add_repeated(&writer->scratch, '\0', room);
    return pt_sink_drain(writer->sinks[PT_SCID_GAMES], &writer->scratch, error);
}

pt_status pt_scid_writer_add(pt_scid_writer *writer, const pt_scid_game *game, pt_error *error)
{
    pt_scid_entry entry = game->entry;
    pt_status status = make_room_in_block(writer, entry.size, error);
    for (size_t tag = 0; tag < PT_SCID_NAME_TAGS && status == PT_OK; tag++)
        status = pt_sn4_add(&writer->names, tag, game->names[tag], &entry.name_ids[tag], error);
    if (status != PT_OK)
        return status;
    if (writer->games == PT_SI4_MAX_GAMES || writer->offset + entry.size > UINT32_MAX)
        return pt_fail(error, PT_ERR_LIMIT,
                       "an si4 database holds at most %d games in 4 GiB; divide the games with "
                       "partie split",
                       PT_SI4_MAX_GAMES);
    entry.offset = writer->offset;
    writer->offset += entry.size;
    writer->games++;
    pt_si4_write_entry(&writer->scratch, &entry, &game->summary);
    status = writer->scratch.failed
                 ? pt_fail_memory(error)
                 : pt_spill_write(&writer->entries, pt_buffer_text(&writer->scratch), error);
    writer->scratch.size = 0;
    return status == PT_OK ? pt_sink_write(writer->sinks[PT_SCID_GAMES], game->record, error)
                           : status;
}

static pt_status copy_entries(pt_scid_writer *writer, pt_error *error)
{
    char *block = pt_buffer_reserve(&writer->scratch, PT_SPILL_BLOCK);
    pt_status status = block ? pt_spill_finish(&writer->entries, error) : pt_fail_memory(error);
    for (uint64_t at = 0; at < writer->entries.size && status == PT_OK; at += PT_SPILL_BLOCK) {
        size_t size = (size_t)PT_MIN(writer->entries.size - at, (uint64_t)PT_SPILL_BLOCK);
        status = pt_spill_read(&writer->entries, block, size, at, error);
        if (status == PT_OK)
            status = pt_sink_write(writer->sinks[PT_SCID_INDEX], (pt_text){block, size}, error);
    }
    return status;
}

pt_status pt_scid_writer_finish(pt_scid_writer *writer, pt_error *error)
{
    pt_si4_write_header(&writer->scratch, writer->games);
    pt_status status = pt_sink_drain(writer->sinks[PT_SCID_INDEX], &writer->scratch, error);
    if (status == PT_OK)
        status = copy_entries(writer, error);
    if (status != PT_OK)
        return status;
    pt_sn4_write(&writer->names, &writer->scratch);
    return pt_sink_drain(writer->sinks[PT_SCID_NAMES], &writer->scratch, error);
}

void pt_scid_writer_free(pt_scid_writer *writer)
{
    pt_spill_free(&writer->entries);
    pt_sn4_writer_free(&writer->names);
    pt_buffer_free(&writer->scratch);
}
