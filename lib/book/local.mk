# Opening books: partie-book.

libcore_a_SOURCES += lib/book/book.c lib/book/census.c lib/book/entry.c lib/book/make.c \
	lib/book/suite.c

bin_PROGRAMS += partie-book
partie_book_SOURCES = src/book/main.c src/book/make.c src/book/pass.c src/book/read.c \
	src/book/suite.c
dist_man_MANS += man/partie-book.1
cli_tests += tests/cli/book.sh
threaded_tests += tests/cli/book.sh
