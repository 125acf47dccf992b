# libpartie: the public functions, around all of lib/.

include_HEADERS = lib/include/partie.h
dist_man_MANS += man/libpartie.3

lib_LIBRARIES = libpartie.a
libpartie_a_SOURCES = \
	lib/api/board.c \
	lib/api/database.c \
	lib/api/input.c \
	lib/api/replies.c \
	lib/api/scoresheet.c
libpartie_a_LIBADD = $(libcore_a_OBJECTS)

# The shared library has the same objects, and exports only what libpartie.map lists.
soname = libpartie.so.0
shared_library = $(soname).0.0
CLEANFILES += $(shared_library)

all-local: $(shared_library)
$(shared_library): $(libpartie_a_OBJECTS) libcore.a lib/api/libpartie.map
	$(AM_V_CCLD)$(LINK) -shared -Wl,-soname,$(soname) \
	    -Wl,--version-script=$(srcdir)/lib/api/libpartie.map \
	    $(libpartie_a_OBJECTS) libcore.a $(system_libs)

install-exec-local: $(shared_library)
	$(MKDIR_P) '$(DESTDIR)$(libdir)'
	$(INSTALL_PROGRAM) $(shared_library) '$(DESTDIR)$(libdir)'
	cd '$(DESTDIR)$(libdir)' && rm -f $(soname) libpartie.so && \
	    $(LN_S) $(shared_library) $(soname) && $(LN_S) $(shared_library) libpartie.so

uninstall-shared-library:
	rm -f $(addprefix '$(DESTDIR)$(libdir)'/,$(shared_library) $(soname) libpartie.so)
.PHONY: uninstall-shared-library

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
tests_unit_api_LDADD = libpartie.a $(system_libs)
cli_tests += tests/cli/library.sh
EXTRA_DIST += tests/cli/ask-database.c
