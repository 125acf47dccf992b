# Boards in text and SVG, and the page that replays games.

libcore_la_SOURCES += \
	lib/format/pictures/diagram.c \
	lib/format/pictures/template.c

EXTRA_DIST += tests/cli/browser.sh
