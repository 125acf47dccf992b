# Fields, expressions, patterns and opening names.

libcore_la_SOURCES += \
	lib/select/material.c \
	lib/select/names.c \
	lib/select/openings.c \
	lib/select/position_set.c \
	lib/select/sort_key.c \
	lib/select/tags.c

embedded += data/openings.tsv
