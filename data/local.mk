# "embedded += data/NAME" makes data/NAME.inc, the file's bytes as a list of numbers:
#
#     static const unsigned char bytes[] = {
#     #include "data/NAME.inc"
#     };

BUILT_SOURCES += $(embedded:=.inc)
CLEANFILES += $(embedded:=.inc)
EXTRA_DIST += $(embedded)

data/%.inc: data/% build-aux/embed
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(srcdir)/build-aux/embed $< >$@.tmp && mv $@.tmp $@

# Automake makes BUILT_SOURCES first for "make all", but not for "make partie-check".
$(libcore_a_OBJECTS): | $(BUILT_SOURCES)

bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
dist_zshcompletion_DATA = data/completions/_partie
EXTRA_DIST += data/completions/partie.bash
cli_tests += tests/cli/completions.sh

# bash loads a completion by the name of the command.
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(bashcompletiondir)'
	for name in $(bin_PROGRAMS); do \
	    $(INSTALL_DATA) $(srcdir)/data/completions/partie.bash \
	        '$(DESTDIR)$(bashcompletiondir)'/$$name || exit; \
	done

.PHONY: uninstall-completions
uninstall-completions:
	for name in $(bin_PROGRAMS); do rm -f '$(DESTDIR)$(bashcompletiondir)'/$$name; done
