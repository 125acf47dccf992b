/* Reads a PGN file that an option names, such as --openings or --positions. Unlike the input of a
 * tool, it must have no broken game. */
#ifndef PT_SELECT_PGN_LIST_H
#define PT_SELECT_PGN_LIST_H

#include "format/reader.h"

/* Whether TEXT has a PGN tag, which tells it from a table. */
bool pt_is_pgn_list(pt_text text);

typedef struct pt_pgn_list_visitor {
    const pt_read_options *options; /* may be NULL */
    pt_needs needs;
    pt_status (*visit)(void *context, const pt_game *game, pt_error *error);
    void *context;
} pt_pgn_list_visitor;

/* Visits each game of TEXT, the contents of PATH. The error of a broken game names its line. */
pt_status pt_pgn_list_read(const char *path, pt_text text, pt_pgn_list_visitor visitor,
                           pt_error *error);

#endif
