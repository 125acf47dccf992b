# Bytes in and out: files, compression and encodings.

libcore_a_SOURCES += \
	lib/io/codec.c \
	lib/io/dynamic.c \
	lib/io/kind.c \
	lib/io/list.c \
	lib/io/origin.c \
	lib/io/recode.c \
	lib/io/rereader.c \
	lib/io/sink.c \
	lib/io/source.c \
	lib/io/stream.c \
	lib/io/target.c \
	lib/io/unpack.c \
	lib/io/zip.c \
	lib/io/zip_member.c

unit_tests += tests/unit/sink tests/unit/source tests/unit/source_zip
fuzz_targets += tests/fuzz/source
EXTRA_DIST += tests/fuzz/source.seeds
