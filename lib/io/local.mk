# Bytes in and out: files, compression and encodings.

libcore_la_SOURCES += \
	lib/io/codec.c \
	lib/io/kind.c \
	lib/io/origin.c \
	lib/io/recode.c \
	lib/io/sink.c \
	lib/io/source.c \
	lib/io/stream.c \
	lib/io/target.c \
	lib/io/unpack.c \
	lib/io/zip.c
