/* Tells from the shape of a line's bytes what kind of text it is, before its encoding is known.
 * In Latin text, the bytes above ASCII stand singly inside ASCII words ("Müller"). In Cyrillic or
 * Chinese text, they make up whole words. */
#ifndef PT_IO_LINE_SCRIPT_H
#define PT_IO_LINE_SCRIPT_H

#include "base/text.h"

typedef enum pt_line_script {
    PT_LINE_UTF8,
    PT_LINE_DAMAGED_UTF8, /* most of its bytes above ASCII are valid UTF-8 */
    PT_LINE_LATIN,
    PT_LINE_NON_LATIN,
    PT_LINE_SIGNS /* only signs, or single letters as in "Фd1", which any script may have */
} pt_line_script;

pt_line_script pt_line_script_of(pt_text line);

/* Whether most bytes above ASCII in LINE are valid UTF-8, and not only by chance. */
bool pt_is_mostly_utf8(pt_text line);

/* These take the text up to the end of the next line or word that is not ASCII from *REST, and
 * return false if there is none. They never divide a character of a code page such as GBK. */
bool pt_take_non_ascii_line(pt_text *rest, pt_text *line);
bool pt_take_non_ascii_word(pt_text *rest, pt_text *word);

/* Whether WORD looks wrong in Windows-1252, as "Ma³gorzata" and "Dvoøák" do. */
bool pt_is_odd_in_1252(pt_text word);

/* Whether TEXT has letters that make sense in Windows-1252, and none in Windows-1250. */
bool pt_is_surely_western(pt_text text);

/* Whether Windows-1251 makes many signs of LINE, or capitals in the middle of words. */
bool pt_is_odd_in_1251(pt_text line);

/* Whether LINE, which is valid UTF-8, could well be a Chinese name in GBK. Some 3% of those are
 * valid UTF-8 by chance. */
bool pt_may_be_gbk_name(pt_text line);

/* Whether the bytes of CODE, which are valid UTF-8 and follow the character BEFORE, are more likely
 * a letter and a sign of Windows-1252, as at the end of "Weiß…". */
bool pt_may_be_1252_pair(uint32_t before, uint32_t code);

#endif
