# Opening books: partie-book.

libcore_a_SOURCES += lib/book/read.c lib/book/move_counts.c lib/book/entry.c lib/book/make.c \
	lib/book/opening_suite.c lib/book/tree.c

bin_PROGRAMS += partie-book
partie_book_SOURCES = src/book/main.c src/book/make_suite.c src/book/probe_dump_merge.c
dist_man_MANS += man/partie-book.1
cli_tests += tests/cli/book.sh
threaded_tests += tests/cli/book.sh
