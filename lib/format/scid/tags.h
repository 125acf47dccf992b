/* The tags of a Scid game: the text of those that the index stores as numbers, and the names of
 * those that a game's record stores as one byte. */
#ifndef PT_FORMAT_SCID_TAGS_H
#define PT_FORMAT_SCID_TAGS_H

#include "format/scid/index.h"

/* A tag in a record starts with the size of its name. A larger byte stands for a common name. */
enum {
    PT_SCID_MAX_TAG_NAME = 240,
    PT_SCID_COMMON_TAGS = 10
};

extern const pt_text pt_scid_common_tags[PT_SCID_COMMON_TAGS];

/* "Event" for PT_SCID_EVENT, and so on. */
extern const pt_text pt_scid_name_tags[PT_SCID_NAME_TAGS];

/* "WhiteElo", "BlackUSCF" and so on. */
pt_text pt_scid_rating_tag(pt_color color, unsigned kind);

/* These write at most PT_SCID_VALUE_SIZE bytes at TO, and return the end. The flags are the user's
 * marks on a game, as the letters of Scid's tag ScidFlags. */
#define PT_SCID_VALUE_SIZE 20
char *pt_scid_format_date(char *to, uint32_t date);
char *pt_scid_format_eco(char *to, uint32_t eco);
char *pt_scid_format_flags(char *to, uint32_t flags);

/* These return the number that stands for exactly TEXT, or 0 if there is none. */
uint32_t pt_scid_parse_date(pt_text text);
uint16_t pt_scid_parse_eco(pt_text text);
uint32_t pt_scid_parse_flags(pt_text text);
uint16_t pt_scid_parse_rating(pt_text text);

/* The number for a date, or 0 if its year is too late. */
uint32_t pt_scid_date(unsigned year, unsigned month, unsigned day);

#endif
