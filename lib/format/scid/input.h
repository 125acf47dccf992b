/* The input driver for the databases of Scid, in its formats si4 and si5. */
#ifndef PT_FORMAT_SCID_INPUT_H
#define PT_FORMAT_SCID_INPUT_H

#include "format/input_driver.h"

extern const pt_file_set_kind pt_si4_set, pt_si5_set;

#endif
