#include "curate/names/persons.h"

#include <stdlib.h>

enum {
    MANY_INITIALS = 5,    /* a surname with so many different initials is a common one */
    MAX_NAMESAKES = 4096, /* more names under one key are not compared, to bound the time */
    WHOLE_FIRST_NAME = 5, /* letters */
    MAX_SHORTFALL = 3,    /* a person for whom more evidence is missing is not even a doubt */
    CLEAR_LEAD = 4        /* times the common opponents of a rival */
};

/* The names that have one key in the index. */
typedef struct name_bucket {
    pt_spelling **items;
    size_t count, capacity;
} name_bucket;

typedef struct linker {
    pt_persons *persons;
    pt_player_list *list;
    pt_map buckets;  /* from an index_key to its name_bucket */
    pt_map initials; /* from a surname to a uint32_t with a bit for each initial that it has */
    pt_link *links;  /* the candidates for the current name */
    size_t link_count, link_capacity;
} linker;

/* The kind is a pt_id_source, or PT_ID_SOURCES for the consonants of a surname. */
typedef struct index_key {
    uint32_t kind, value;
} index_key;

enum {
    MAX_INDEX_KEYS = PT_ID_SOURCES + PT_MAX_NAME_WORDS + 1
};

static pt_text key_text(const index_key *key)
{
    return (pt_text){(const char *)key, sizeof *key};
}

static size_t list_index_keys(const pt_player *player, index_key *keys)
{
    const pt_person_name *name = &player->name;
    size_t count = 0;
    for (uint32_t source = 0; source < PT_ID_SOURCES; source++)
        if (player->ids[source])
            keys[count++] = (index_key){source, player->ids[source]};
    if (name->surname_count)
        keys[count++] = (index_key){PT_ID_SOURCES, player->surname_key};
    /* "Mc Donald" must meet "McDonald". */
    if (name->surname_count > 1)
        keys[count++] =
            (index_key){PT_ID_SOURCES, pt_consonant_key(name->words, name->surname_count)};
    for (size_t i = 0; !name->surname_count && i < name->count; i++)
        if (!name->words[i].is_initial)
            keys[count++] = (index_key){PT_ID_SOURCES, name->words[i].key};
    return count;
}

static bool count_initials(linker *self, const pt_person_name *name)
{
    if (!name->surname_count || name->surname_count == name->count)
        return true;
    uint32_t *initials = pt_map_insert(&self->initials, name->words[0].plain, NULL);
    if (initials && !name->words[0].is_particle)
        *initials |= 1U << (name->words[name->surname_count].plain.data[0] & 31);
    return initials != NULL;
}

static bool has_namesakes(const linker *self, const pt_person_name *name)
{
    const uint32_t *initials =
        name->surname_count ? pt_map_find(&self->initials, name->words[0].plain) : NULL;
    return initials && __builtin_popcount(*initials) >= MANY_INITIALS;
}

static bool may_be_one_opponent(const void *list, uint32_t a, uint32_t b)
{
    return a == b ||
           pt_person_names_share_word(&pt_player_at(list, a)->name, &pt_player_at(list, b)->name);
}

static bool has_same_id(const pt_link *link)
{
    return link->same_id[PT_ID_FIDE] || link->same_id[PT_ID_SPELLING_FILE];
}

/* Sets the likeness of LINK to that of the person's nearest name. Returns false if one of those
 * names rules PLAYER out. */
static bool compare_spellings(const linker *self, pt_player *player, pt_link *link)
{
    bool is_alike = false;
    for (const pt_spelling *other = link->person->spellings; other; other = other->next) {
        const pt_person_name *name = &other->player->name;
        pt_name_likeness likeness;
        bool is_common = has_namesakes(self, &player->name) || has_namesakes(self, name);
        if (pt_person_names_compare(&player->name, name, is_common, &likeness)) {
            link->likeness =
                is_alike && link->likeness.doubt <= likeness.doubt ? link->likeness : likeness;
            is_alike = true;
        } else if (!has_same_id(link) && !has_same_id(&other->link) &&
                   !(other->next && has_same_id(&other->next->link)) &&
                   pt_person_names_conflict(&player->name, name)) {
            return false;
        }
    }
    return is_alike || has_same_id(link);
}

/* Fills LINK, whose person is set. Returns false if PLAYER cannot be that person. */
static bool weigh(const linker *self, pt_player *player, pt_link *link)
{
    pt_person *person = link->person;
    pt_player *first = person->spellings->player;
    for (size_t source = 0; source < PT_ID_SOURCES; source++) {
        uint32_t id = player->ids[source];
        if (id && person->ids[source] && id != person->ids[source] && !has_same_id(link))
            return false;
        link->same_id[source] = id && id == person->ids[source];
    }
    if (!compare_spellings(self, player, link) ||
        pt_career_has_opponent(&first->career, (uint32_t)pt_map_index(player), player->surname_key))
        return false;
    link->match =
        pt_careers_compare(&player->career, &first->career, may_be_one_opponent, self->list);
    if (link->same_id[PT_ID_FIDE] && !pt_person_names_share_word(&player->name, &first->name))
        link->match = (pt_career_match){.fit = PT_FIT_POOR, .objection = "only the id is the same"};
    else if (link->same_id[PT_ID_FIDE])
        link->match.fit = PT_MAX(link->match.fit, PT_FIT_POSSIBLE);
    return link->match.fit != PT_FIT_IMPOSSIBLE &&
           (has_same_id(link) || (int)link->likeness.doubt - link->match.fit <= MAX_SHORTFALL);
}

static bool add_candidates(linker *self, pt_spelling *spelling, const name_bucket *bucket)
{
    for (size_t i = 0; i < bucket->count; i++) {
        pt_link link = {.person = bucket->items[i]->link.person};
        if (link.person->seen_by == spelling)
            continue;
        link.person->seen_by = spelling;
        if (!weigh(self, spelling->player, &link))
            continue;
        if (!PT_RESERVE(self->links, self->link_capacity, self->link_count + 1))
            return false;
        self->links[self->link_count++] = link;
    }
    return true;
}

/* How much more evidence LINK has than it needs. It is negative if it has too little. */
static int surplus(const pt_link *link)
{
    if (has_same_id(link) && link->match.fit >= PT_FIT_POSSIBLE)
        return 2 * PT_FIT_SAME_GAME;
    return link->match.fit - (int)PT_MIN(link->likeness.doubt, PT_FIT_SAME_GAME);
}

static int compare_links(const void *left, const void *right)
{
    const pt_link *a = left;
    const pt_link *b = right;
    if (surplus(a) != surplus(b))
        return surplus(b) - surplus(a);
    if (a->match.common_opponents != b->match.common_opponents)
        return a->match.common_opponents > b->match.common_opponents ? -1 : 1;
    return pt_text_compare(a->person->spellings->player->text, b->person->spellings->player->text);
}

static bool beats(const pt_link *best, const pt_link *rival)
{
    const pt_career_match *ours = &best->match;
    const pt_career_match *theirs = &rival->match;
    if (has_same_id(best))
        return true;
    if (ours->common_opponents >= CLEAR_LEAD * (theirs->common_opponents + 1) &&
        ours->fit >= PT_FIT_CLOSE)
        return true;
    if (best->likeness.doubt == 0 && rival->likeness.doubt > 0 && ours->fit >= theirs->fit)
        return true;
    return surplus(rival) < 0 && (ours->fit >= theirs->fit + 2 || surplus(rival) < -2);
}

/* The link that decides who the current name is, or NULL. */
static const pt_link *choose_link(linker *self)
{
    if (!self->link_count)
        return NULL;
    qsort(self->links, self->link_count, sizeof *self->links, compare_links);
    for (size_t i = 0; i < self->link_count && surplus(&self->links[i]) >= 0; i++) {
        size_t beaten = 0;
        for (size_t k = 0;
             k < self->link_count && (k == i || beats(&self->links[i], &self->links[k])); k++)
            beaten++;
        if (beaten == self->link_count)
            return &self->links[i];
    }
    return NULL;
}

static bool join_person(pt_spelling *spelling, const pt_link *link)
{
    pt_person *person = link->person;
    pt_spelling **end = &person->spellings;
    while (*end)
        end = &(*end)->next;
    *end = spelling;
    spelling->link = *link;
    for (size_t source = 0; source < PT_ID_SOURCES; source++)
        person->ids[source] =
            person->ids[source] ? person->ids[source] : spelling->player->ids[source];
    return spelling == person->spellings ||
           pt_career_merge(&person->spellings->player->career, &spelling->player->career);
}

static bool add_person(linker *self, pt_spelling *spelling)
{
    pt_persons *persons = self->persons;
    pt_person *person = pt_arena_alloc(&persons->arena, sizeof *person);
    if (!person || !PT_RESERVE(persons->items, persons->capacity, persons->count + 1))
        return false;
    *person = (pt_person){.rival_count = self->link_count};
    for (size_t i = 0; i < self->link_count && i < PT_MAX_RIVALS; i++)
        person->rivals[i] = self->links[i];
    persons->items[persons->count++] = person;
    return join_person(spelling, &(pt_link){.person = person});
}

static bool place_spelling(linker *self, pt_spelling *spelling)
{
    index_key keys[MAX_INDEX_KEYS];
    bool is_shared = spelling->player->ids[PT_ID_FIDE] == PT_SEVERAL_IDS;
    size_t key_count = is_shared ? 0 : list_index_keys(spelling->player, keys);
    bool is_crowded = false;
    self->link_count = 0;
    for (size_t i = 0; i < key_count; i++) {
        const name_bucket *bucket = pt_map_find(&self->buckets, key_text(&keys[i]));
        is_crowded |= bucket && bucket->count >= MAX_NAMESAKES;
        if (bucket && !is_crowded && !add_candidates(self, spelling, bucket))
            return false;
    }
    const pt_link *link = choose_link(self);
    if (!(link && !is_crowded ? join_person(spelling, link) : add_person(self, spelling)))
        return false;
    for (size_t i = 0; i < key_count; i++) {
        name_bucket *bucket = pt_map_insert(&self->buckets, key_text(&keys[i]), NULL);
        if (!bucket || !PT_RESERVE(bucket->items, bucket->capacity, bucket->count + 1))
            return false;
        bucket->items[bucket->count++] = spelling;
    }
    return true;
}

/* A number that is higher for a name that fewer people can have. */
static size_t fullness(const pt_person_name *name)
{
    if (name->count == name->surname_count)
        return 0;
    const pt_name_word *first = &name->words[name->surname_count];
    const pt_name_word *last = &name->words[name->count - 1];
    if (!name->surname_count && name->count == 2 && last->is_initial)
        first = last;
    size_t letters =
        first->may_be_cut ? PT_MIN(first->plain.size, WHOLE_FIRST_NAME) : WHOLE_FIRST_NAME;
    bool has_more = name->count - PT_MAX(name->surname_count, 1) > 1;
    return 4 * letters + (name->marks[PT_MARK_NUMBER] ? 0 : 2) + has_more;
}

static int compare_spelling_order(const void *left, const void *right)
{
    const pt_spelling *a = left;
    const pt_spelling *b = right;
    size_t ours = fullness(&a->player->name);
    size_t theirs = fullness(&b->player->name);
    if (ours != theirs)
        return ours > theirs ? -1 : 1;
    if (a->games != b->games)
        return a->games > b->games ? -1 : 1;
    return pt_text_compare(a->player->text, b->player->text);
}

bool pt_persons_find(pt_persons *persons, pt_player_list *list)
{
    linker self = {.persons = persons,
                   .list = list,
                   .buckets = PT_MAP_OF(name_bucket),
                   .initials = PT_MAP_OF(uint32_t)};
    pt_spelling *spellings =
        pt_arena_alloc(&persons->arena, (list->players.count + 1) * sizeof *spellings);
    bool ok = spellings != NULL;
    size_t count = 0;
    for (size_t i = 0; ok && i < list->players.count; i++) {
        pt_player *player = pt_player_at(list, i);
        if (player->name.count)
            spellings[count++] = (pt_spelling){.player = player, .games = player->career.games};
        ok = count_initials(&self, &player->name);
    }
    if (ok)
        qsort(spellings, count, sizeof *spellings, compare_spelling_order);
    for (size_t i = 0; ok && i < count; i++)
        ok = place_spelling(&self, &spellings[i]);
    for (size_t i = 0; i < self.buckets.count; i++)
        free((void *)((name_bucket *)pt_map_value(&self.buckets, i))->items);
    pt_map_free(&self.buckets);
    pt_map_free(&self.initials);
    free(self.links);
    return ok;
}

void pt_persons_free(pt_persons *persons)
{
    free((void *)persons->items);
    pt_arena_free(&persons->arena);
}
