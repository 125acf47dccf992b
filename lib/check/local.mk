# Judging games.

bin_PROGRAMS += partie-check
partie_check_SOURCES = src/check.c
