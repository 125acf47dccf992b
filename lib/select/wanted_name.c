#include "select/wanted_name.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/suggest.h"
#include "select/name_match.h"
#include "select/transliteration.h"

enum {
    /* Shorter words that sound alike, such as Yu and Ju, are different names. */
    SHORTEST_TRANSLITERATED = 4,
    LETTERS_PER_TYPING_ERROR = 4,
    MAX_LEFT_OUT_NAMES = 10000
};

/* The forms of a name that are compared, besides the normalized one. */
typedef struct name_forms {
    pt_buffer respelled, phonetic;
} name_forms;

static void make_forms(name_forms *forms, pt_text name)
{
    pt_fold_respellings(&forms->phonetic, name);
    pt_name_normalize(&forms->respelled, pt_buffer_text(&forms->phonetic));
    forms->phonetic.size = 0;
    pt_text rest = pt_buffer_text(&forms->respelled);
    while (rest.size) {
        size_t size = 0;
        while (size < rest.size && rest.data[size] != ' ' && rest.data[size] != ',')
            size++;
        bool is_short = size < SHORTEST_TRANSLITERATED && size > 1;
        if (is_short)
            pt_buffer_add(&forms->phonetic, rest.data, size);
        else
            pt_add_phonetic_key(&forms->phonetic, (pt_text){rest.data, size});
        if (size < rest.size)
            pt_buffer_add_char(&forms->phonetic, rest.data[size++]);
        rest = pt_text_after(rest, size);
    }
}

/* Returns false if memory ran out while they were made. */
static bool free_forms(name_forms *forms)
{
    bool failed = forms->respelled.failed || forms->phonetic.failed;
    pt_buffer_free(&forms->respelled);
    pt_buffer_free(&forms->phonetic);
    return !failed;
}

pt_wanted_name *pt_wanted_name_new(pt_text typed)
{
    pt_wanted_name *wanted = calloc(1, sizeof *wanted);
    if (!wanted || pthread_mutex_init(&wanted->lock, NULL) != 0) {
        free(wanted);
        return NULL;
    }
    pt_buffer normalized = {0};
    name_forms forms = {0};
    pt_name_normalize(&normalized, typed);
    make_forms(&forms, typed);
    wanted->typed = pt_arena_copy(&wanted->texts, typed);
    wanted->normalized = pt_arena_copy(&wanted->texts, pt_buffer_text(&normalized));
    wanted->respelled = pt_arena_copy(&wanted->texts, pt_buffer_text(&forms.respelled));
    wanted->phonetic = pt_arena_copy(&wanted->texts, pt_buffer_text(&forms.phonetic));
    wanted->prefilter = pt_name_prefilter_for(wanted->normalized);
    wanted->aliases = PT_MAP_OF(bool);
    wanted->left_out = PT_MAP_OF(pt_left_out_name);
    bool failed = !free_forms(&forms) || normalized.failed || wanted->texts.failed;
    pt_buffer_free(&normalized);
    if (!failed)
        return wanted;
    pt_wanted_name_free(wanted);
    return NULL;
}

void pt_wanted_name_free(pt_wanted_name *wanted)
{
    if (!wanted)
        return;
    pthread_mutex_destroy(&wanted->lock);
    pt_map_free(&wanted->aliases);
    pt_map_free(&wanted->left_out);
    pt_arena_free(&wanted->texts);
    free(wanted);
}

void pt_wanted_name_add_alias(pt_wanted_name *wanted, pt_text name, bool is_player,
                              pt_buffer *scratch)
{
    pt_name_normalize(scratch, name);
    bool *alias = pt_map_insert(&wanted->aliases, pt_buffer_text(scratch), NULL);
    if (alias)
        *alias |= is_player;
    scratch->failed |= !alias;
    scratch->size = 0;
}

/* Whether the last word of one surname is a word of the other name, but for typing errors. Both are
 * phonetic forms. */
static bool has_similar_surname(pt_text wanted, pt_text name)
{
    pt_text words = PT_TEXT("");
    pt_text surname = PT_TEXT("");
    pt_text_split(&wanted, ',', &words);
    while (words.size)
        pt_text_split(&words, ' ', &surname);
    pt_text_split(&name, ',', &words);
    for (pt_text word; pt_text_split(&words, ' ', &word);)
        if (pt_edit_distance(surname, word) <= surname.size / LETTERS_PER_TYPING_ERROR)
            return true;
    return false;
}

/* SCRATCH holds the normalized form of NAME. */
static pt_name_verdict judge_normalized(const pt_wanted_name *wanted, pt_text name,
                                        pt_buffer *scratch)
{
    if (pt_name_matches(wanted->normalized, pt_buffer_text(scratch)))
        return PT_NAME_WANTED;
    if (!pt_name_resembles(&wanted->prefilter, pt_buffer_text(scratch)))
        return PT_NAME_OTHER;
    name_forms forms = {0};
    make_forms(&forms, name);
    pt_text phonetic = pt_buffer_text(&forms.phonetic);
    pt_name_verdict verdict = PT_NAME_OTHER;
    if (pt_name_matches(wanted->respelled, pt_buffer_text(&forms.respelled)))
        verdict = PT_NAME_WANTED;
    else if (pt_name_matches(wanted->phonetic, phonetic))
        verdict = PT_NAME_PROBABLE;
    else if (has_similar_surname(wanted->phonetic, phonetic))
        verdict = PT_NAME_SIMILAR;
    scratch->failed |= !free_forms(&forms);
    return verdict;
}

pt_name_verdict pt_wanted_name_judge(const pt_wanted_name *wanted, pt_text name, pt_buffer *scratch)
{
    if (!pt_name_may_match(&wanted->prefilter, name, PT_TEXT("")))
        return PT_NAME_OTHER;
    pt_name_normalize(scratch, name);
    pt_name_verdict verdict = judge_normalized(wanted, name, scratch);
    scratch->size = 0;
    return verdict;
}

/* SCRATCH holds the normalized form of NAME, and is emptied. */
static pt_name_verdict judge_with_aliases(const pt_wanted_name *wanted, pt_text name,
                                          pt_buffer *scratch)
{
    const bool *alias = pt_map_find(&wanted->aliases, pt_buffer_text(scratch));
    pt_name_verdict verdict = !alias   ? judge_normalized(wanted, name, scratch)
                              : *alias ? PT_NAME_WANTED
                                       : PT_NAME_OTHER;
    scratch->size = 0;
    return verdict;
}

bool pt_wanted_name_matches(const pt_wanted_name *wanted, pt_text name, pt_buffer *scratch)
{
    if (!wanted->aliases.count)
        return pt_wanted_name_judge(wanted, name, scratch) == PT_NAME_WANTED;
    pt_name_normalize(scratch, name);
    return judge_with_aliases(wanted, name, scratch) == PT_NAME_WANTED;
}

/* A bit for the sound that begins the first name in NAME, which is normalized. All bits are set if
 * it is not clear which that is. */
static unsigned initial_bit(pt_text name)
{
    pt_text surname;
    if (!pt_text_split(&name, ',', &surname) || !name.size || !pt_is_letter(name.data[0]))
        return UINT_MAX;
    name.size = 1;
    char sound = pt_take_sound(&name);
    return 1U << ((sound == 'e' ? 'i' : sound) - 'a'); /* Evgeny is also Yevgeny */
}

bool pt_wanted_name_count(pt_wanted_name *wanted, pt_text name, uint64_t games, pt_buffer *scratch)
{
    pt_name_normalize(scratch, name);
    unsigned initial = initial_bit(pt_buffer_text(scratch));
    pt_name_verdict verdict = judge_with_aliases(wanted, name, scratch);
    /* Reading first keeps the threads from writing to one cache line for each game. */
    unsigned found = atomic_load_explicit(&wanted->found_initials, memory_order_relaxed);
    if (verdict == PT_NAME_WANTED && (initial & ~found))
        atomic_fetch_or_explicit(&wanted->found_initials, initial, memory_order_relaxed);
    if (verdict == PT_NAME_PROBABLE || (verdict == PT_NAME_SIMILAR && !found)) {
        pthread_mutex_lock(&wanted->lock);
        pt_map *names = &wanted->left_out;
        bool has_room = names->count < MAX_LEFT_OUT_NAMES;
        pt_left_out_name *row =
            has_room ? pt_map_insert(names, name, NULL) : pt_map_find(names, name);
        if (row)
            *row = (pt_left_out_name){pt_map_key(names, pt_map_index(row)), row->games + games,
                                      verdict, initial};
        wanted->lacks_counts |= games == 0;
        scratch->failed |= has_room && !row;
        pthread_mutex_unlock(&wanted->lock);
    }
    return verdict == PT_NAME_WANTED;
}
