# One move or position, and its text.

libcore_a_SOURCES += \
	lib/notation/algebraic_read.c \
	lib/notation/move_spec.c \
	lib/notation/descriptive_write.c \
	lib/notation/explain_illegal.c \
	lib/notation/fen_read.c \
	lib/notation/fen_write.c \
	lib/notation/printed_match.c \
	lib/notation/printed_algebraic.c \
	lib/notation/printed_descriptive.c \
	lib/notation/language.c \
	lib/notation/printed_move.c \
	lib/notation/piece_list.c \
	lib/notation/disambiguate.c \
	lib/notation/fast_san.c \
	lib/notation/fast_san_avx2.c \
	lib/notation/printed_lexer.c \
	lib/notation/move_write.c \
	lib/notation/squares.c \
	lib/notation/words.c

notation_tables = lib/notation/language_table.c lib/notation/move_word_table.c
nodist_libcore_a_SOURCES += $(notation_tables)
CLEANFILES += $(notation_tables)
EXTRA_DIST += data/languages.tsv data/move_words.tsv $(notation_tables:.c=.awk)

lib/notation/%_table.c: lib/notation/%_table.awk data/%s.tsv
	$(AM_V_GEN)$(MKDIR_P) lib/notation && $(AWK) -f $^ >$@.new && mv $@.new $@

BUILT_SOURCES += lib/notation/packings.inc
CLEANFILES += lib/notation/packings.inc
EXTRA_DIST += lib/notation/packings.awk

lib/notation/fen_write.o: lib/notation/packings.inc
lib/notation/packings.inc: lib/notation/packings.awk
	$(AM_V_GEN)$(MKDIR_P) lib/notation && $(AWK) -f $(srcdir)/lib/notation/packings.awk >$@.new && \
	    mv $@.new $@
