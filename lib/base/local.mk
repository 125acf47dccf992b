# Error handling, text, containers, sorting and threads. Nothing here knows about chess.

libcore_a_SOURCES += \
	lib/base/arena.c \
	lib/base/buffer.c \
	lib/base/cpu.c \
	lib/base/distinct.c \
	lib/base/escape.c \
	lib/base/file.c \
	lib/base/hash.c \
	lib/base/hash_map.c \
	lib/base/huge_pages.c \
	lib/base/task_queue.c \
	lib/base/thread_pool.c \
	lib/base/radix_sort.c \
	lib/base/sort_block.c \
	lib/base/sort_merge.c \
	lib/base/sort_runs.c \
	lib/base/external_sort.c \
	lib/base/spill.c \
	lib/base/status.c \
	lib/base/suggest.c \
	lib/base/text.c \
	lib/base/unicode.c \
	lib/base/utf8.c

unit_tests += tests/unit/containers tests/unit/sorter tests/unit/unicode tests/unit/utf8
threaded_tests += tests/unit/sorter
