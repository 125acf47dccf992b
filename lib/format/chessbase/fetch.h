/* Fetches the parts of one game from the files of a ChessBase database, and packs them into a
 * record. The state is shared with the input driver, input.c. */
#ifndef PT_FORMAT_CHESSBASE_FETCH_H
#define PT_FORMAT_CHESSBASE_FETCH_H

#include "format/chessbase/omissions.h"
#include "format/chessbase/record.h"
#include "format/input_driver.h"
#include "io/field_decoder.h"

/* The files, in the order of pt_chessbase_set. */
typedef enum pt_cb_file {
    PT_CB_FILE_INDEX,
    PT_CB_FILE_MOVES,
    PT_CB_FILE_ANNOTATIONS,
    PT_CB_FILE_PLAYERS,
    PT_CB_FILE_EVENTS,
    PT_CB_FILE_ANNOTATORS, /* this and the later ones are not required */
    PT_CB_FILE_SOURCES,
    PT_CB_FILE_TEAMS,
    PT_CB_FILE_TITLES,
    PT_CB_FILE_MORE_FIELDS,
    PT_CB_FILES
} pt_cb_file;

/* A file of names, which is held in memory because games refer to them in any order. */
typedef struct pt_cb_names {
    const char *first; /* the fields of the first record */
    size_t count, record_size;
    bool was_missed; /* a game has a name in this file, but the file is missing */
} pt_cb_names;

typedef struct pt_cb_input {
    pt_input_request *request;
    pt_set_file *files;
    pt_cb_names names[PT_CB_FILES];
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
} pt_cb_input;

/* Loads the files of names, and opens the decoder of text. */
pt_status pt_cb_load_names(pt_cb_input *in, pt_error *error);

/* Returns empty text, and sets the status, on a failure or after one. */
pt_text pt_cb_fetch_bytes(pt_cb_input *in, pt_cb_file which, uint64_t offset, uint64_t size);

/* Appends the record of the game whose ENTRY is the next in the index. */
void pt_cb_fetch_game(pt_cb_input *in, const char *entry);

#endif
