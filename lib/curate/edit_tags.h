/* The logic of tag: it edits the tags of games, and leaves their moves as they were written. */
#ifndef PT_CURATE_EDIT_TAGS_H
#define PT_CURATE_EDIT_TAGS_H

#include "curate/name_map.h"
#include "pipeline/pipeline.h"
#include "select/columns.h"

/* All zeros is an empty list. Its text is borrowed. */
typedef struct pt_tag_list {
    pt_tag *items;
    atomic_bool *was_found; /* for each item, whether some game had a tag of its name */
    size_t count, capacity, found_capacity;
} pt_tag_list;

enum {
    PT_ADD_ECO = 1 << 0, /* and Opening */
    PT_ADD_PLY_COUNT = 1 << 1,
    PT_ADD_RESULT = 1 << 2
};

/* The edits, in the order in which they are made. All zeros means no edit. No list may rename or
 * set FEN, SetUp or Variant, which define the start of a game. A value for Result must be a
 * valid result. */
typedef struct pt_tag_edits {
    pt_tag_list rename; /* the values are the new names */
    pt_tag_list keep, remove;
    bool normalize;
    pt_name_map map;
    pt_tag_list mapped; /* the tags that MAP applies to */
    unsigned add;
    pt_openings openings; /* loaded, if ADD needs them */
    pt_columns compute;   /* each is named after its tag, and sees the unedited game */
    pt_tag_list set, defaults;
} pt_tag_edits;

/* The step that writes each game with the changes made. */
pt_step pt_tag_edits_step(pt_tag_edits *edits);

void pt_tag_edits_free(pt_tag_edits *edits);

#endif
