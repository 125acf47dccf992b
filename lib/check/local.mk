# Judging games and positions.

libcore_la_SOURCES += lib/check/rules.c

bin_PROGRAMS += partie-check partie-pos
partie_check_SOURCES = src/check.c
partie_pos_SOURCES = src/pos/answer.c src/pos/main.c
