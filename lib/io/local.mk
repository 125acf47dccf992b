# Bytes in and out: files, compression and encodings.

libcore_a_SOURCES += \
	lib/io/access.c \
	lib/io/archive.c \
	lib/io/archive_end.c \
	lib/io/code_page.c \
	lib/io/codec.c \
	lib/io/converter.c \
	lib/io/damage.c \
	lib/io/decoder.c \
	lib/io/deflate64.c \
	lib/io/dynamic.c \
	lib/io/kind.c \
	lib/io/line_script.c \
	lib/io/list.c \
	lib/io/origin.c \
	lib/io/originals.c \
	lib/io/sink.c \
	lib/io/source.c \
	lib/io/stream.c \
	lib/io/target.c \
	lib/io/unpack.c \
	lib/io/utf16.c

unit_tests += tests/unit/decoder tests/unit/sink tests/unit/source tests/unit/source_zip
cli_tests += tests/cli/archives.sh
fuzz_targets += tests/fuzz/source
EXTRA_DIST += tests/fuzz/source.seeds
