# The test harness. Each area lists its own tests.

check_PROGRAMS = $(unit_tests)
TESTS = $(unit_tests) $(cli_tests)
EXTRA_PROGRAMS += $(fuzz_targets)
CLEANFILES += $(fuzz_targets)
EXTRA_DIST += $(cli_tests) tests/cli/lib.sh tests/cli/.shellcheckrc tests/fixtures

TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = sh
AM_TESTS_ENVIRONMENT = export PARTIE_SOURCE='$(abs_srcdir)' PARTIE_BUILD='$(abs_builddir)';

cli_tests += tests/cli/layers.sh
