# UCI engines, for partie-analyse and partie-book.

libcore_a_SOURCES += lib/engine/process.c lib/engine/search.c lib/engine/uci.c lib/engine/cache.c \
	lib/engine/pool.c
libcli_a_SOURCES += src/common/engines.c
fuzz_targets += tests/fuzz/engine_answer
