/* Text as a cell of each format. */
#ifndef PT_FORMAT_TABLE_QUOTE_H
#define PT_FORMAT_TABLE_QUOTE_H

#include "format/table/table.h"

typedef void pt_quoter(pt_buffer *out, pt_text text, const pt_table_style *style);

/* But for CSV, none of them writes a tab or a line break. */
pt_quoter pt_quote_aligned;
pt_quoter pt_quote_tsv;
pt_quoter pt_quote_csv;
pt_quoter pt_quote_json;
pt_quoter pt_quote_markdown;

#endif
