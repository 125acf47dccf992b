/* The move lists that chess servers print for the commands "moves" and "smoves", and send by mail.
 * FICS and ICC use the same layout:
 *
 *     Anna (1995) vs. Boris (2035) --- Tue Nov 18, 15:30 PST 2014
 *     Rated blitz match, initial time: 3 minutes, increment: 0 seconds.
 *
 *     Move  Anna               Boris
 *     ----  ----------------   ----------------
 *       1.  d4      (0:00)     Nf6     (0:00)
 *       2.  c4      (0:01)
 *           {Black resigns} 1-0
 */
#ifndef PT_FORMAT_PRINTED_SERVER_MOVES_H
#define PT_FORMAT_PRINTED_SERVER_MOVES_H

#include "format/reader.h"

extern const pt_format pt_format_server_moves;

#endif
