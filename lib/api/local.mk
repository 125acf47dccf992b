# libpartie: the public functions, around all of lib/.

include_HEADERS = lib/include/partie.h
dist_man_MANS += man/libpartie.3

lib_LTLIBRARIES = libpartie.la
libpartie_la_SOURCES = \
	lib/api/board.c \
	lib/api/database.c \
	lib/api/input.c \
	lib/api/replies.c \
	lib/api/scoresheet.c
libpartie_la_LIBADD = libcore.la
libpartie_la_LDFLAGS = $(AM_LDFLAGS) -version-info 0:0:0 \
	-Wl,--version-script=$(srcdir)/lib/api/libpartie.map
EXTRA_libpartie_la_DEPENDENCIES = lib/api/libpartie.map

# Unlike the rest, it is made as a static library too.
libpartie_la_LIBTOOLFLAGS =

pkgconfigdir = $(libdir)/pkgconfig
nodist_pkgconfig_DATA = partie.pc
CLEANFILES += partie.pc
EXTRA_DIST += lib/api/libpartie.map lib/api/partie.pc.in

# Made on every run, since "make install prefix=DIR" may change the folders.
partie.pc: lib/api/partie.pc.in FORCE
	@sed -e 's|@prefix[@]|$(prefix)|' -e 's|@libdir[@]|$(libdir)|' \
	    -e 's|@includedir[@]|$(includedir)|' -e 's|@VERSION[@]|$(VERSION)|' $< >$@.tmp && \
	    if cmp -s $@.tmp $@; then rm -f $@.tmp; else mv -f $@.tmp $@; fi
FORCE:

unit_tests += tests/unit/api
tests_unit_api_LDADD = libpartie.la
tests_unit_api_LDFLAGS = $(AM_LDFLAGS) -static
cli_tests += tests/cli/library.sh
EXTRA_DIST += tests/cli/ask-database.c
