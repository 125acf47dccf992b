# Writes tables (aligned, TSV, CSV, JSON and Markdown), and reads those that users supply.

libcore_a_SOURCES += \
	lib/format/table/cell.c \
	lib/format/table/csv.c \
	lib/format/table/fen_row.c \
	lib/format/table/json.c \
	lib/format/table/layout.c \
	lib/format/table/puzzle_row.c \
	lib/format/table/quote.c \
	lib/format/table/side_table.c \
	lib/format/table/table.c

unit_tests += tests/unit/side_table tests/unit/table
