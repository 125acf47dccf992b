# The rules of the game: positions, moves and how games end.

libcore_la_SOURCES += \
	lib/rules/ending.c \
	lib/rules/generate.c \
	lib/rules/key.c \
	lib/rules/legality.c \
	lib/rules/polyglot_numbers.c \
	lib/rules/position.c \
	lib/rules/run.c \
	lib/rules/setup.c \
	lib/rules/variant.c

nodist_libcore_la_SOURCES = lib/rules/tables.c
CLEANFILES += lib/rules/tables.c
EXTRA_DIST += lib/rules/tables.awk

lib/rules/tables.c: lib/rules/tables.awk
	$(AM_V_GEN)$(MKDIR_P) lib/rules && $(AWK) -f $(srcdir)/lib/rules/tables.awk >$@.new && \
	    mv $@.new $@

BUILT_SOURCES += lib/notation/packings.inc
CLEANFILES += lib/notation/packings.inc
EXTRA_DIST += lib/notation/packings.awk

lib/notation/fen_write.lo: lib/notation/packings.inc
lib/notation/packings.inc: lib/notation/packings.awk
	$(AM_V_GEN)$(MKDIR_P) lib/notation && $(AWK) -f $(srcdir)/lib/notation/packings.awk >$@.new && \
	    mv $@.new $@
