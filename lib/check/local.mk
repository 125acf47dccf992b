# Judging games and positions.

libcore_a_SOURCES += lib/check/historic_messages.c lib/check/rule_sets.c

libcli_a_SOURCES += src/common/batch_mode.c

bin_PROGRAMS += partie-check partie-pos
partie_check_SOURCES = src/check.c
partie_pos_SOURCES = src/pos/answer.c src/pos/main.c
dist_man_MANS += man/partie-check.1 man/partie-pos.1 man/partie-rules.7

unit_tests += tests/unit/endings tests/unit/explain tests/unit/notation tests/unit/rules \
	tests/unit/variant_games tests/unit/variants
cli_tests += tests/cli/historic-rules.sh tests/cli/pos.sh tests/cli/shatranj.sh \
	tests/cli/variants.sh
