/* Detects the type of a file from its first bytes (its magic number), and gives advice for types
 * that partie cannot read. */
#ifndef PT_IO_MAGIC_H
#define PT_IO_MAGIC_H

#include "base/text.h"

enum {
    PT_MAGIC_HEAD = 4096 /* bytes that are looked at */
};

typedef enum pt_file_class {
    PT_FILE_TEXT,
    PT_FILE_COMPRESSED, /* by one of our codecs */
    PT_FILE_ARCHIVE,    /* zip, 7z, tar or cbv */
    PT_FILE_DATABASE,
    PT_FILE_UNSUPPORTED, /* may hold games, but in a form that we cannot read */
    PT_FILE_OTHER        /* a document, a picture or unknown binary data */
} pt_file_class;

typedef struct pt_file_type {
    pt_file_class class;
    const char *description; /* for the last two classes: "a PDF document" */
    const char *advice;      /* and what to do with it, or NULL */
} pt_file_type;

/* HEAD is the start of the file. NAME is used only to describe binary data that has no
 * signature. IS_TEXT means that the user gave --encoding; then only a signature makes the file
 * anything but text. */
pt_file_type pt_file_type_of(pt_text head, pt_text name, bool is_text);

/* True for names such as games.zip and games.pgn.zst. */
bool pt_is_named_like_archive(pt_text name);

/* True for names such as GAMES.PGN and tests.epd.gz. */
bool pt_is_named_like_games(pt_text name);

#endif
