/* Divides a file of text into shards by size. A shard starts at the first sync point after its
 * share of the stored bytes starts, so neighboring shards find the same point on their own. */
#ifndef PT_PIPELINE_TEXT_SHARD_H
#define PT_PIPELINE_TEXT_SHARD_H

#include "format/input_driver.h"

/* Makes SOURCE give only the text of SHARD. FORMAT must have sync points, and pt_source_max_parts
 * must allow so many shards. */
pt_status pt_text_shard_select(pt_source *source, const pt_format *format, char newline,
                               pt_shard shard, pt_error *error);

#endif
