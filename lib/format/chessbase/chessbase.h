/* Reads ChessBase databases: NAME.cbh and the files that belong to it.
 *
 * The format has no official description. Its layout is known from the specification in the
 * repository Yarin78/morphy on GitHub. The index (.cbh) has 46 bytes for each game. They point to
 * its moves (.cbg), its annotations (.cba) and its names, each kind in a file of its own.
 *
 * fetch.c gathers these parts into one record (record.h). On the workers, tags.c, moves.c and
 * annotations.c decode the record. */
#ifndef PT_FORMAT_CHESSBASE_CHESSBASE_H
#define PT_FORMAT_CHESSBASE_CHESSBASE_H

#include "io/file_set.h"

extern const pt_file_set_kind pt_chessbase_set;

#endif
