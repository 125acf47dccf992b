# Putting collections in order: uniq, sort, split and tag.

libcore_la_SOURCES += lib/format/pgn/copy.c
