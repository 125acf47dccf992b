/* The input driver for a database of partie-index. It gives the games that the database had when it
 * was opened, in the order of their ids. A shard is a range of ids.
 *
 * It holds no lock between batches, because the consumer may stall; see pt_db_unlock. */
#ifndef PT_DB_DB_INPUT_H
#define PT_DB_DB_INPUT_H

#include "format/input_driver.h"

extern const pt_input_driver pt_db_driver;

#endif
