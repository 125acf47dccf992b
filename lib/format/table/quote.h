/* The output formats of tables, and how each one quotes or escapes the text of a cell. */
#ifndef PT_FORMAT_TABLE_QUOTE_H
#define PT_FORMAT_TABLE_QUOTE_H

#include "base/buffer.h"

/* Lines end with a line feed in every format. */
typedef enum pt_table_format {
    PT_TABLE_ALIGNED, /* "table" */
    PT_TABLE_TSV,
    PT_TABLE_CSV,
    PT_TABLE_JSON,
    PT_TABLE_MARKDOWN
} pt_table_format;

typedef struct pt_table_style {
    pt_table_format format;
    bool no_header;
    bool raw;      /* CSV puts no ' before text that a spreadsheet would run */
    bool terminal; /* TSV and CSV show control characters as escapes, as the others always do */
} pt_table_style;

typedef void pt_quoter(pt_buffer *out, pt_text text, const pt_table_style *style);

/* Only the CSV function may write a tab or a line break. */
pt_quoter pt_quote_aligned;
pt_quoter pt_quote_tsv;
pt_quoter pt_quote_csv;
pt_quoter pt_quote_json;
pt_quoter pt_quote_markdown;

#endif
