# One move or position, and its text.

libcore_la_SOURCES += \
	lib/notation/algebraic.c \
	lib/notation/clue.c \
	lib/notation/explain.c \
	lib/notation/fen_read.c \
	lib/notation/fen_write.c \
	lib/notation/language.c \
	lib/notation/spell.c
