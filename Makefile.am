# One Makefile for the whole tree. Each area appends to the lists below in its own local.mk.

AM_MAKEFLAGS = --no-print-directory

AM_CPPFLAGS = -D_GNU_SOURCE -DPARTIE_MANDIR='"$(mandir)"' \
	-Ilib \
	-I$(srcdir)/lib -I$(srcdir)/lib/include -I$(srcdir)/src \
	$(ZLIB_CFLAGS) $(ZSTD_CFLAGS) $(SQLITE_CFLAGS) $(PCRE2_CFLAGS) \
	$(UTF8PROC_CFLAGS) $(UCHARDET_CFLAGS) $(ARCHIVE_CFLAGS) $(UNARR_CFLAGS) $(LZMA_CFLAGS) \
	$(YAJL_CFLAGS) $(ISAL_CFLAGS) $(DEFLATE_CFLAGS) $(MICROHTTPD_CFLAGS) $(write_dependencies)
# Each file is compiled once, as position-independent code, which serves programs and libraries.
AM_CFLAGS = -std=c11 $(OPTIMIZE) -pipe -pthread -fPIC -fvisibility=hidden $(WARNINGS)
AM_LDFLAGS = $(AS_NEEDED)

# libcore.a is all of lib/, and libcli.a is src/common/, which the tools share.
noinst_LIBRARIES = libcore.a libcli.a
libcore_a_SOURCES =
libcli_a_SOURCES =

system_libs = $(SQLITE_LIBS) $(PCRE2_LIBS) $(ZSTD_LIBS) $(BZIP2_LIBS) \
	$(LZMA_LIBS) $(ZLIB_LIBS) $(UTF8PROC_LIBS) -lm
LDADD = libcli.a libcore.a $(system_libs)

bin_PROGRAMS =
dist_man_MANS =

# Files of data/ that are compiled in; see data/local.mk.
embedded =

# Programs such as tests/unit/NAME, each built from NAME.c, and scripts tests/cli/NAME.sh.
unit_tests =
cli_tests =

# The tests above that use threads. CI repeats them under ThreadSanitizer.
threaded_tests =

# libFuzzer targets tests/fuzz/NAME, each built from NAME.c.
fuzz_targets =

BUILT_SOURCES =
CLEANFILES =
EXTRA_PROGRAMS =
EXTRA_DIST = .ci/run .clang-format .clang-tidy .flake8 bootstrap build-aux/embed build-aux/lint \
	build-aux/lint-checks.awk HACKING seeds

include lib/base/local.mk
include lib/rules/local.mk
include lib/tactics/local.mk
include lib/notation/local.mk
include lib/game/local.mk
include lib/io/local.mk
include lib/format/local.mk
include lib/format/chessbase/local.mk
include lib/format/paper/local.mk
include lib/format/pgn/local.mk
include lib/format/table/local.mk
include lib/format/printed/local.mk
include lib/format/json/local.mk
include lib/format/pictures/local.mk
include lib/format/scid/local.mk
include lib/select/local.mk
include lib/db/local.mk
include lib/db/query/local.mk
include lib/pipeline/local.mk
include lib/check/local.mk
include lib/curate/local.mk
include lib/stats/local.mk
include lib/engine/local.mk
include lib/analyse/local.mk
include lib/book/local.mk
include lib/repertoire/local.mk
include lib/serve/local.mk
include lib/repair/local.mk
include lib/chaturaji/local.mk
include lib/api/local.mk
include src/local.mk
include data/local.mk
include man/local.mk
include tests/local.mk
include build-aux/quick-build.mk

uninstall-local: uninstall-completions uninstall-shared-library

# The tarball takes every header that is there, so no local.mk lists them.
dist-hook:
	cd $(srcdir) && find lib src tests -name '*.h' | while read -r header; do \
	    mkdir -p "$(abs_builddir)/$(distdir)/$${header%/*}" && \
	    cp -fp "$$header" "$(abs_builddir)/$(distdir)/$$header" || exit; \
	done

# Both take FILES='...', named from the top of the source; the default is every file.
format:
	@cd $(srcdir) && build-aux/lint format $(FILES)

lint: $(BUILT_SOURCES)
	@cd $(srcdir) && build-aux/lint check $(FILES) -- $(DEFS) -I$(abs_builddir) -I$(abs_builddir)/lib \
	    $(subst -I$(srcdir)/,-I,$(AM_CPPFLAGS)) $(CPPFLAGS) $(AM_CFLAGS)
# These flags mean nothing to clang-tidy.
lint: OPTIMIZE = -O2
lint: write_dependencies =

.PHONY: format lint
