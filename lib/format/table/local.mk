# Tables: aligned, TSV, CSV, JSON and Markdown.

libcore_a_SOURCES += \
	lib/format/table/cell.c \
	lib/format/table/json.c \
	lib/format/table/layout.c \
	lib/format/table/quote.c \
	lib/format/table/table.c

unit_tests += tests/unit/table
