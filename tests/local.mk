# The test harness and the benchmark. Each area lists its own tests.

check_PROGRAMS = $(unit_tests)
TESTS = $(unit_tests) $(cli_tests)
EXTRA_DIST += $(cli_tests) tests/cli/lib.sh tests/cli/.shellcheckrc tests/fixtures

TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = sh
AM_TESTS_ENVIRONMENT = export PARTIE_SOURCE='$(abs_srcdir)' PARTIE_BUILD='$(abs_builddir)';

unit_tests += tests/unit/progress tests/unit/signals tests/unit/suggest
threaded_tests += tests/unit/signals
cli_tests += tests/cli/bootstrap.sh tests/cli/harness.sh tests/cli/layers.sh \
	tests/cli/options.sh tests/cli/partie.sh

# A tool with an option of every kind, for options.sh.
check_PROGRAMS += tests/cli/sample-tool

check-threads:
	$(MAKE) $(AM_MAKEFLAGS) check TESTS='$(threaded_tests)' \
	    check_PROGRAMS='$(filter $(threaded_tests) tests/cli/%,$(check_PROGRAMS))'

# Needs a build with CC=clang CFLAGS=-fsanitize=address,fuzzer-no-link.
FUZZ_SECONDS = 5
EXTRA_PROGRAMS += $(fuzz_targets)
CLEANFILES += $(fuzz_targets) $(fuzz_targets:=.log)
EXTRA_DIST += tests/fuzz/run $(wildcard $(srcdir)/tests/fuzz/*.dict $(srcdir)/tests/fuzz/*.seeds)

fuzz: $(noinst_LIBRARIES)
	@$(MAKE) $(AM_MAKEFLAGS) LDFLAGS='$(LDFLAGS) -fsanitize=fuzzer' fuzz-each
fuzz-each: $(fuzz_targets:=.run)
tests/fuzz/%.run: tests/fuzz/%
	@$(srcdir)/tests/fuzz/run $< $(FUZZ_SECONDS)

# make bench FILE=games.pgn [COMMENTED=clocks.pgn] [ONLY='check query*'] [BENCH_FLAGS=--help]
EXTRA_PROGRAMS += tests/bench/measure tests/bench/generate
tests_bench_measure_LDADD =
tests_bench_generate_SOURCES = tests/bench/generate.c tests/bench/lichess_games.c \
	tests/bench/plausible_moves.c
$(tests_bench_generate_OBJECTS): OPTIMIZE = -O2
CLEANFILES += tests/bench/measure tests/bench/generate
EXTRA_DIST += tests/bench/bench.py tests/bench/jobs.py tests/bench/runner.py tests/bench/scid.tcl \
	tests/bench/scale.py tests/bench/analysis.py tests/bench/replay_page.py tests/bench/lichess_json.py \
	tests/bench/printed.py tests/bench/report.py tests/bench/streams.py

bench: $(bin_PROGRAMS) tests/bench/measure$(EXEEXT) tests/bench/generate$(EXEEXT) $(serial_programs)
	@python3 -B $(srcdir)/tests/bench/bench.py $(if $(FILE),'$(FILE)') \
	    $(if $(COMMENTED),--commented '$(COMMENTED)') $(if $(ONLY),--only '$(ONLY)') $(BENCH_FLAGS)

bench-scale: ONLY = scale*
bench-scale: bench

.PHONY: bench bench-scale check-threads fuzz fuzz-each
