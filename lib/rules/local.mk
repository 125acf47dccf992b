# The rules of the game: positions, moves and how games end.

libcore_a_SOURCES += \
	lib/rules/ending.c \
	lib/rules/movegen.c \
	lib/rules/zobrist.c \
	lib/rules/line_keys.c \
	lib/rules/legality.c \
	lib/rules/polyglot_numbers.c \
	lib/rules/position.c \
	lib/rules/fast_replay.c \
	lib/rules/fast_replay_avx2.c \
	lib/rules/setup.c \
	lib/rules/threats.c \
	lib/rules/packed_position.c \
	lib/rules/shatranj.c \
	lib/rules/antichess.c \
	lib/rules/atomic.c \
	lib/rules/crazyhouse.c \
	lib/rules/horde.c \
	lib/rules/king_of_the_hill.c \
	lib/rules/racing_kings.c \
	lib/rules/three_check.c \
	lib/rules/variant_moves.c \
	lib/rules/variant_table.c

nodist_libcore_a_SOURCES = lib/rules/tables.c
CLEANFILES += lib/rules/tables.c
EXTRA_DIST += lib/rules/tables.awk

lib/rules/tables.c: lib/rules/tables.awk
	$(AM_V_GEN)$(MKDIR_P) lib/rules && $(AWK) -f $(srcdir)/lib/rules/tables.awk >$@.new && \
	    mv $@.new $@
