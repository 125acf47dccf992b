# What asks a database: partie-query, and the SQLite extension partie.so.

sql_functions = lib/db/sql/functions.c lib/db/sql/table_functions.c lib/db/sql/values.c \
	lib/db/sql/virtual_table.c

libcore_a_SOURCES += lib/db/query/db_set.c lib/db/query/explorer_json.c lib/db/query/novelty.c \
	lib/db/query/target_positions.c lib/db/query/move_table.c lib/db/query/opening_tree.c \
	lib/db/query/top_games.c $(sql_functions)

# The front command links this too; see src/query/run.h.
noinst_LIBRARIES += libquery.a
libquery_a_SOURCES = src/query/games.c src/query/line_and_batch.c src/query/moves.c \
	src/query/novelty.c src/query/run.c src/query/sql.c src/query/tree.c

bin_PROGRAMS += partie-query
# More than half of a small query is dynamic linking, so static libraries are used where configure
# found them. Otherwise the loader looks for each symbol in the libraries in this order, so the two
# that define the most symbols come first.
partie_query_LDADD = libquery.a libcli.a libcore.a $(STATIC_QUERY_LIBS) \
	$(SQLITE_LIBS) -lc $(system_libs)
partie_query_SOURCES = src/query.c
dist_man_MANS += man/partie-query.1
cli_tests += tests/cli/query.sh tests/cli/query-sql.sh
EXTRA_DIST += tests/cli/query-games.sh

# Every file that calls SQLite is compiled again, to call the host's. The extension is linked as a
# program is, so that it takes from the library only what it needs, and none of those files.
extensiondir = $(pkglibdir)
extension_PROGRAMS = partie.so
partie_so_SOURCES = lib/db/sql/extension.c lib/db/statement.c $(sql_functions)
partie_so_CPPFLAGS = $(AM_CPPFLAGS) -DPT_SQL_EXTENSION
partie_so_LDFLAGS = $(AM_LDFLAGS) -shared
partie_so_LDADD = libcore.a $(system_libs)
