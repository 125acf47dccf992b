# Boards in text and SVG, and the page that replays games.

libcore_a_SOURCES += \
	lib/format/pictures/diagram.c \
	lib/format/pictures/html_replay.c \
	lib/format/pictures/template.c

embedded += data/diagram.svg data/pieces.svg \
	data/replay.css data/replay.html data/replay.js data/replay-board.js

EXTRA_DIST += tests/cli/browser.sh
cli_tests += tests/cli/pictures.sh
