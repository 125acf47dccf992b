/* Partial runs in files, to be added up later. partie-stats(1) describes the format. */
#ifndef PT_STATS_SAVED_H
#define PT_STATS_SAVED_H

#include "io/sink.h"
#include "io/source.h"
#include "stats/tally.h"

/* The parts of a question in words. Runs add up only if they agree in all of them. */
typedef enum pt_topic_part {
    PT_TOPIC_REPORT,
    PT_TOPIC_BY,
    PT_TOPIC_SELECTION,
    PT_TOPIC_PARTS
} pt_topic_part;

/* All zeros is a topic of which nothing is known. */
typedef struct pt_topic {
    pt_buffer parts[PT_TOPIC_PARTS];
    bool is_known[PT_TOPIC_PARTS];
    bool lacks_sides; /* some run has a --player, but does not say which colour that player had */
} pt_topic;

/* Whether the selection has a --player. */
bool pt_topic_has_player(const pt_topic *topic);

void pt_topic_free(pt_topic *topic);

pt_status pt_saved_write(const pt_topic *topic, pt_tally *tally, pt_sink *sink, pt_error *error);

/* Adds the saved runs that SOURCE holds, one or more, to *TALLY. If that is NULL, it is made for
 * the first run's report, with MEMORY bytes. The runs must agree with what is known of TOPIC, and
 * make the rest known. After a failure the tally is good only for freeing. */
pt_status pt_saved_read(pt_source *source, pt_topic *topic, size_t memory, pt_tally **tally,
                        pt_error *error);

#endif
