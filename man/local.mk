# The pages that belong to no one tool. A tool's page is listed with the tool.

dist_man_MANS += man/partie.1 man/partie-formats.5
dist_man_MANS += man/partie.7 man/partie-print.7
cli_tests += tests/cli/manual.sh
dist_man_MANS += man/partie-bench.7
