/* Any text is read to its end as records of chaturaji, and each error has a place and a reason. */
#include <stdlib.h>

#include "fuzz.h"

#include "chaturaji/reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const pt_text text = {(const char *)data, size};
    pt_chaturaji_reader reader = pt_chaturaji_reader_of(text, 1);
    pt_chaturaji_position pos;
    for (size_t records = 0;; records++) {
        pt_error error = {""};
        pt_status status = pt_chaturaji_read(&reader, &pos, &error);
        if (status == PT_END)
            break;
        /* A record and a ply take at least one byte each. */
        if (records >= size || pos.plies > size)
            abort();
        if (status != PT_OK &&
            (!error.message[0] || !reader.column || reader.line + reader.column > size + 2))
            abort();
    }
    pos = pt_chaturaji_start(0);
    pt_chaturaji_read_moves(text, &pos, NULL);
    return 0;
}
