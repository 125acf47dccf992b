/* One value of a table or of a JSON object. */
#ifndef PT_FORMAT_TABLE_CELL_H
#define PT_FORMAT_TABLE_CELL_H

#include "base/buffer.h"

typedef enum pt_cell_kind {
    PT_CELL_MISSING,
    PT_CELL_TEXT,
    PT_CELL_INTEGER,
    PT_CELL_FIXED,
    PT_CELL_TRIMMED,
    PT_CELL_BOOLEAN
} pt_cell_kind;

/* All zeros is a missing value. Text is borrowed. */
typedef struct pt_cell {
    pt_cell_kind kind;
    int places;
    union {
        pt_text text;
        int64_t integer;
        double decimal;
        bool boolean;
    };
} pt_cell;

static inline pt_cell pt_cell_missing(void)
{
    return (pt_cell){.kind = PT_CELL_MISSING};
}

static inline pt_cell pt_cell_text(pt_text text)
{
    return (pt_cell){.kind = PT_CELL_TEXT, .text = text};
}

/* Missing if TEXT is empty. */
static inline pt_cell pt_cell_known(pt_text text)
{
    return text.size ? pt_cell_text(text) : pt_cell_missing();
}

/* Missing if STRING is NULL. */
static inline pt_cell pt_cell_string(const char *string)
{
    return string ? pt_cell_text(pt_text_of(string)) : pt_cell_missing();
}

static inline pt_cell pt_cell_integer(int64_t value)
{
    return (pt_cell){.kind = PT_CELL_INTEGER, .integer = value};
}

static inline pt_cell pt_cell_count(uint64_t count)
{
    return pt_cell_integer((int64_t)count);
}

/* Missing if COUNT is 0. */
static inline pt_cell pt_cell_nonzero(uint64_t count)
{
    return count ? pt_cell_count(count) : pt_cell_missing();
}

/* As PLACES of a cell that is only printed: 15 significant digits, as in 2.0 and 1e-12. */
#define PT_SIGNIFICANT (-1)

/* With exactly PLACES (0 to 9) decimals, as in 50.0. Missing if VALUE is not finite. */
static inline pt_cell pt_cell_fixed(double value, int places)
{
    pt_cell_kind kind = __builtin_isfinite(value) ? PT_CELL_FIXED : PT_CELL_MISSING;
    return (pt_cell){.kind = kind, .places = places, .decimal = value};
}

/* With at most PLACES decimals, as in 50 and 0.5. Missing if VALUE is not finite. */
static inline pt_cell pt_cell_trimmed(double value, int places)
{
    pt_cell_kind kind = __builtin_isfinite(value) ? PT_CELL_TRIMMED : PT_CELL_MISSING;
    return (pt_cell){.kind = kind, .places = places, .decimal = value};
}

static inline pt_cell pt_cell_boolean(bool value)
{
    return (pt_cell){.kind = PT_CELL_BOOLEAN, .boolean = value};
}

/* Appends CELL with nothing escaped: true or false for a boolean, and nothing if it is missing. */
void pt_cell_format(pt_buffer *out, const pt_cell *cell);

#endif
