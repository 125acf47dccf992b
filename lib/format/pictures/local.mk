# Boards in text and SVG, and the page that replays games.

libcore_a_SOURCES += \
	lib/format/pictures/diagram.c \
	lib/format/pictures/html_replay.c \
	lib/format/pictures/page_parts.c \
	lib/format/pictures/template.c

embedded += data/diagram.svg data/pieces.svg
embedded += data/pages/shared/annotations.js data/pages/shared/board.js data/pages/shared/dom.js \
	data/pages/shared/move-input.js data/pages/shared/move-list.js data/pages/shared/position.js \
	data/pages/shared/shared.css data/pages/shared/viewer.js
embedded += data/pages/replay.css data/pages/replay.html data/pages/replay.js \
	data/pages/replay-games.js data/pages/replay-graphs.js
EXTRA_DIST += .eslintrc.json

cli_tests += tests/cli/pictures.sh

# tests/cli/browser.sh runs every test in tests/browser.
cli_tests += tests/cli/browser.sh
EXTRA_DIST += $(patsubst $(srcdir)/%,%,$(wildcard $(srcdir)/tests/browser/*.py $(srcdir)/tests/browser/*.js))
