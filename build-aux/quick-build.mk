# Three measures that shorten a fresh build.

# 1. Levels of optimisation. The hot sources, where perf shows that a job spends its time, get
# -O2. Nearly every other file gets -O1 with fewer passes, which compiles in a third of the time.
# So a new file gets -O1, unless its folder is in hot_folders or you add it to hot_files.
# An -O option in the user's CFLAGS replaces all levels.
OPTIMIZE = $(if $(filter -O%,$(CFLAGS)),,-O1 $(FEWER_PASSES))

hot_folders = lib/base lib/db lib/db/write lib/format/pgn lib/rules

not_hot_files = \
	$(addprefix lib/base/,distinct.c file.c huge_pages.c status.c suggest.c task_queue.c \
	    thread_pool.c) \
	$(addprefix lib/db/,connection.c count_players.c db.c db_file.c db_input.c edits.c \
	    reader_pool.c) \
	$(addprefix lib/db/write/,compact.c edit_games.c parallel_scan.c patch_totals.c reindex.c \
	    schema.c temp_file.c transaction.c tree_view.c undo_log.c verify.c writer.c) \
	$(addprefix lib/format/pgn/,languages.c sync_points.c)

hot_files = \
	$(addprefix lib/book/,make.c move_counts.c) \
	$(addprefix lib/curate/,dedup_fields.c dedup_groups.c dedup_key.c normalize_tags.c \
	    names/player_list.c serialized_game.c) \
	$(addprefix lib/format/,batch.c json.c reader.c structural_index.c structural_index_%.c) \
	$(addprefix lib/format/chessbase/,moves.c piece_lists.c) \
	$(addprefix lib/format/json/,find_objects.c own_games.c) \
	lib/format/lines/epd_uci_write.c lib/format/pictures/html_replay.c \
	$(addprefix lib/format/scid/,fast_moves.c move_codes.c tags.c) \
	$(addprefix lib/format/table/,csv.c fen_row.c) \
	$(addprefix lib/game/,comment_parser.c date.c game.c result.c setup_tags.c walk.c) \
	$(addprefix lib/io/,cbv.c decoder.c line_script.c text_store.c) \
	$(addprefix lib/notation/,algebraic_read.c disambiguate.c fast_san.c fast_san_%.c fen_read.c \
	    fen_write.c language.c move_spec.c move_write.c printed_algebraic.c printed_lexer.c \
	    printed_move.c words.c) \
	lib/pipeline/pipeline.c \
	lib/repertoire/gaps.c \
	$(addprefix lib/select/,evaluator.c material.c motif_table.c name_prefilter.c openings.c \
	    position_filter.c prune.c ratings.c selection_match.c summary_filter.c tag_filter.c \
	    transliteration.c vm.c) \
	$(addprefix lib/stats/,forfeits_byes.c group_sums.c rating_fit.c) \
	$(addprefix lib/tactics/,one_move.c themes.c)

# $(call in_folders,FOLDERS,FILES) is those FILES that are directly in one of the FOLDERS.
in_folders = $(foreach file,$(filter $(1:=/%),$(2)),$(if $(filter $(1:=/),$(dir $(file))),$(file)))

all_sources := $(filter %.c,$(libcore_a_SOURCES) $(libpartie_a_SOURCES) $(partie_analyse_SOURCES) \
	$(partie_book_SOURCES) $(partie_pos_SOURCES) $(libquery_a_SOURCES) \
	$(partie_repertoire_SOURCES) $(partie_serve_SOURCES) $(partie_stats_SOURCES))
hot_sources := $(filter $(hot_files),$(all_sources)) \
	$(filter-out $(not_hot_files),$(call in_folders,$(hot_folders),$(all_sources)))

# The loops that parse, play and write moves need all passes of -O2. The other hot files do not.
hottest = lib/curate/% lib/format/pgn/% lib/notation/% lib/rules/% %_avx2.o %_avx512.o
%/unity_hot.o: OPTIMIZE = -O2 $(if $(filter $(hottest),$@),,$(FEWER_HOT_PASSES))
$(hot_sources:.c=.o): OPTIMIZE = -O2 $(if $(filter $(hottest),$@),,$(FEWER_HOT_PASSES))
$(hot_sources:.c=.o): Makefile

# These only parse options and print results, so they need no optimisation.
cold_objects = $(patsubst %,src/%/unity.o,analyse book repertoire serve stats) \
	$(patsubst %,src/%.o,chaturaji check convert index names repair spark_output split tag uniq) \
	$(filter-out %/batch_mode.o %/game_output.o,$(libcli_a_OBJECTS))
$(cold_objects): OPTIMIZE = -O0

# 2. A unity build. Starting the compiler and reading the headers is half of the cost of a small
# file, so a folder is compiled as one file, unity.c, which includes its sources. Its hot sources go
# to unity_hot.c. Static names must therefore be unique within a folder.
#
# A program links a whole unit or none of it, so these are compiled one by one:
# - the files directly in src and in src/common, of which each tool uses only some;
# - the few files that the front command uses;
# - the files that the SQLite extension must not link, because they lead to direct calls of SQLite;
# - the SIMD files, which compile shared code again for another instruction set.
separate_sources = \
	$(addprefix lib/base/,buffer.c escape.c suggest.c unicode.c utf8.c) \
	$(addprefix lib/db/,db_file.c db_input.c reader_pool.c statement.c) \
	%_avx2.c %_avx512.c %_sse2.c %_portable.c lib/rules/fast_replay.c

# Reading the header of the AVX2 instructions takes longer than compiling one of these.
unity_avx2_sources = lib/db/write/encode_moves_avx2.c lib/notation/fast_san_avx2.c \
	lib/rules/fast_replay_avx2.c

unity_sources := $(filter-out $(hot_sources) $(separate_sources),$(all_sources))
unity_hot_sources := $(filter-out $(separate_sources),$(hot_sources))

# $(call objects_of,SOURCES) replaces Automake's list, which has an object for each source.
objects_of = $(patsubst %.c,%.o,$(filter $(separate_sources),$(1)) \
	$(addsuffix unity_hot.c,$(sort $(dir $(filter $(unity_hot_sources),$(1))))) \
	$(addsuffix unity.c,$(sort $(dir $(filter $(unity_sources),$(1))))))
am_libcore_a_OBJECTS = lib/rules/unity_avx2.o \
	$(call objects_of,$(filter-out $(unity_avx2_sources),$(libcore_a_SOURCES)))
am_libpartie_a_OBJECTS = $(call objects_of,$(libpartie_a_SOURCES))
am_partie_analyse_OBJECTS = $(call objects_of,$(partie_analyse_SOURCES))
am_partie_book_OBJECTS = $(call objects_of,$(partie_book_SOURCES))
am_partie_pos_OBJECTS = $(call objects_of,$(partie_pos_SOURCES))
am_libquery_a_OBJECTS = $(call objects_of,$(libquery_a_SOURCES))
am_partie_repertoire_OBJECTS = $(call objects_of,$(partie_repertoire_SOURCES))
am_partie_serve_OBJECTS = $(call objects_of,$(partie_serve_SOURCES))
am_partie_stats_OBJECTS = $(call objects_of,$(partie_stats_SOURCES))

unity_objects := $(filter %/unity.o %/unity_hot.o,$(call objects_of,$(all_sources)))
CLEANFILES += $(unity_objects:.o=.c)

$(unity_objects:.o=.c): Makefile
	@test -d $(@D) || $(MKDIR_P) $(@D); \
	printf '#include "%s"\n' $(call in_folders,$(@D),$($(basename $(@F))_sources)) >$@

CLEANFILES += lib/rules/unity_avx2.c
lib/rules/unity_avx2.o: OPTIMIZE = -O2
lib/rules/unity_avx2.c: Makefile
	@$(MKDIR_P) $(@D) && printf '#include "%s"\n' $(unity_avx2_sources) >$@

# A local name may equal a static one of another file. "make lint" checks each file for shadowing.
$(unity_objects): WARNINGS += -Wno-shadow

# 3. The compiler writes the headers that NAME.o depends on to NAME.d. Automake's own tracking would
# first create such a file for each of the 500 sources.
write_dependencies = -MMD -MP
dependency_files = $(wildcard lib/*/*.d lib/*/*/*.d src/*.d src/*/*.d tests/*/*.d)
-include $(dependency_files)
CLEANFILES += $(dependency_files)
