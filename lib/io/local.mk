# Bytes in and out: files, compression and encodings.

libcore_a_SOURCES += \
	lib/io/permissions.c \
	lib/io/archive.c \
	lib/io/archive_end.c \
	lib/io/cbv.c \
	lib/io/code_page.c \
	lib/io/codec.c \
	lib/io/converter.c \
	lib/io/binary_check.c \
	lib/io/decoder.c \
	lib/io/deflate.c \
	lib/io/deflate64.c \
	lib/io/dynamic_library.c \
	lib/io/field_decoder.c \
	lib/io/file_set.c \
	lib/io/frame_range.c \
	lib/io/frame_reader.c \
	lib/io/frame_writer.c \
	lib/io/magic.c \
	lib/io/line_script.c \
	lib/io/list.c \
	lib/io/raw_input.c \
	lib/io/original_bytes.c \
	lib/io/sink.c \
	lib/io/source.c \
	lib/io/stream.c \
	lib/io/atomic_file.c \
	lib/io/decompress.c \
	lib/io/text_store.c \
	lib/io/utf16.c \
	lib/io/zip_reader.c \
	lib/io/zstd_frames.c

unit_tests += tests/unit/decoder tests/unit/sink tests/unit/source tests/unit/source_zip
unit_tests += tests/unit/frames
cli_tests += tests/cli/archives.sh tests/cli/compression.sh
threaded_tests += tests/unit/frames tests/cli/compression.sh
fuzz_targets += tests/fuzz/source
EXTRA_DIST += tests/fuzz/source.seeds
