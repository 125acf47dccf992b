# Two measures that shorten a fresh build.

# 1. Cold code, which runs once for a command or a report and never for a game, gets the cheap
# optimisation -Og. An -O option in the user's CFLAGS overrides both levels.
OPTIMIZE = -O2
cold_sources = \
	lib/check/historic_messages.c \
	$(addprefix lib/db/,db_file.c write/schema.c write/temp_file.c write/transaction.c) \
	$(addprefix lib/io/,archive_end.c atomic_file.c dynamic_library.c list.c permissions.c) \
	$(addprefix lib/select/,ast.c ast_sets.c color_swap.c definitions.c expression_parser.c \
	    lint.c motif_names.c sequence_compile.c tokenizer.c) \
	$(addprefix lib/stats/,elo_sprt.c html.c html_charts.c terminal.c) \
	$(addprefix src/common/,file_clashes.c in_place.c log_table.c message.c option_help.c \
	    option_values.c options.c progress.c selection.c signals.c tool_options.c) \
	$(addprefix src/,partie.c spark_output.c repair.c split.c uniq.c \
	    book/main.c chaturaji.c pos/main.c query/main.c) \
	$(partie_stats_SOURCES)
$(cold_sources:.c=.o) %/unity_cold.o: OPTIMIZE = -Og

# 2. A unity build. Starting the compiler and reading the headers is a third of the cost of a small
# file, so each of these folders is compiled as one file, unity.c, which includes its sources. Its
# cold sources go to unity_cold.c. Static names must therefore be unique within such a folder.
#
# lib/base, lib/db and lib/db/sql are not listed, because the front command and the SQLite
# extension must link only some of their files. Nor is lib/format, whose JSON writer would make every
# tool load libm.
unity_folders = $(addprefix lib/,analyse engine book chaturaji check curate db/query db/write format/pgn \
	format/chessbase format/json format/paper format/pictures format/printed format/scid format/table \
	io notation pipeline repair repertoire select serve stats tactics)

# The SIMD files compile shared code again for another instruction set, so they stay apart.
core_sources = $(filter %.c,$(libcore_a_SOURCES))
unity_sources = $(foreach file,$(filter-out %_avx2.c %_sse2.c %_portable.c,$(core_sources)), \
	$(if $(filter $(unity_folders:=/),$(dir $(file))),$(file)))

# $(call unity_of,SOURCE) is the file that includes SOURCE.
unity_of = $(dir $(1))unity$(if $(filter $(1),$(cold_sources)),_cold).c
unity_files = $(sort $(foreach file,$(unity_sources),$(call unity_of,$(file))))
unity_depfiles = $(subst /unity,/$(DEPDIR)/unity,$(unity_files:.c=.Po))

# This replaces Automake's own list, which has an object for each source.
am_libcore_a_OBJECTS = \
	$(patsubst %.c,%.o,$(unity_files) $(filter-out $(unity_sources),$(core_sources)))

$(unity_files): Makefile
	@$(MKDIR_P) $(@D)/$(DEPDIR) && printf '#include "%s"\n' \
	    $(foreach file,$(unity_sources),$(if $(filter $@,$(call unity_of,$(file))),$(file))) >$@

# A local name may equal a static one of another file. "make lint" checks each file for shadowing.
$(unity_files:.c=.o): WARNINGS += -Wno-shadow

-include $(unity_depfiles)
CLEANFILES += $(unity_files) $(unity_depfiles)
