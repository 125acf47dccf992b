# The front command, and what all tools share.

libcli_a_SOURCES += \
	src/common/message.c
