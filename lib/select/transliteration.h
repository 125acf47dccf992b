/* The different ways to write one name in Latin letters: respellings of accented letters, as in
 * Müller and Mueller, and transliterations, as in Yusupov and Jussupow. */
#ifndef PT_SELECT_TRANSLITERATION_H
#define PT_SELECT_TRANSLITERATION_H

#include "base/buffer.h"

/* Appends TEXT as pt_utf8_fold does, but so that regular respellings are equal. Müller, Mueller and
 * Muller are all "muller". In a short word only a real accent counts: Bär is "baer", but Bar and
 * Yun stay apart from Baer and Yuen. */
void pt_fold_respellings(pt_buffer *out, pt_text text);

/* Takes one letter from *REST, or a group such as "tsch", and returns one byte for its sound. REST
 * is folded and not empty. */
char pt_take_sound(pt_text *rest);

/* Appends a phonetic key for the folded WORD, which its English, German, French and Cyrillic
 * spellings share. Kortschnoj, Korchnoi and Корчной all give "korhnoi". WORD is not in OUT. */
void pt_add_phonetic_key(pt_buffer *out, pt_text word);

static inline bool pt_is_vowel_sound(char c)
{
    return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u';
}

#endif
