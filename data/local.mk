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
$(libcore_la_OBJECTS): | $(BUILT_SOURCES)
