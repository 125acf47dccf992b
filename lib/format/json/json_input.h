/* JSON as an input format: the games of Lichess and chess.com, and those that partie writes.
 *
 * A record is the text of one JSON object. A quick scan finds the objects, whether they stand on
 * lines, in an array or in the member "games" of an archive. Each is then parsed on its own, so
 * memory does not grow with the file, and damage costs only the game that has it. */
#ifndef PT_FORMAT_JSON_JSON_INPUT_H
#define PT_FORMAT_JSON_JSON_INPUT_H

#include "format/reader.h"

extern const pt_format pt_format_json;

/* The functions of that format which find games; see pt_format. */
bool pt_json_recognize(pt_text head);
size_t pt_json_last_sync_point(pt_text text, char newline);
size_t pt_json_first_sync_point(pt_text text, char newline);
void pt_json_split(pt_batch *batch);

#endif
