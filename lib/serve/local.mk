# The opening explorer over HTTP: partie-serve. Only src/serve uses libmicrohttpd.

libcore_a_SOURCES += lib/serve/answer_cache.c lib/serve/games.c \
	lib/serve/lichess.c lib/serve/page.c lib/serve/request.c lib/serve/routes.c
embedded += data/pages/explorer.html data/pages/explorer.css data/pages/explorer.js \
	data/pages/explorer-panels.js

bin_PROGRAMS += partie-serve
partie_serve_SOURCES = src/serve/main.c src/serve/http.c src/serve/deadlines.c
partie_serve_LDADD = $(LDADD) $(MICROHTTPD_LIBS)
dist_man_MANS += man/partie-serve.1
unit_tests += tests/unit/reader_pool
cli_tests += tests/cli/serve.sh
threaded_tests += tests/cli/serve.sh
EXTRA_DIST += tests/cli/serve_client.py tests/bench/serve.py
