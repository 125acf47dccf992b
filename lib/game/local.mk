# The game tree, its tags and its diagnostics.

libcore_a_SOURCES += \
	lib/game/date.c \
	lib/game/diagnostic.c \
	lib/game/edit.c \
	lib/game/flatten.c \
	lib/game/game.c \
	lib/game/remarks.c \
	lib/game/result.c \
	lib/game/setup.c \
	lib/game/termination.c \
	lib/game/tree.c \
	lib/game/walk.c
