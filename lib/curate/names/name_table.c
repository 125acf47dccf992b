#include "curate/names/name_table.h"

#include <stdlib.h>

#include "curate/names/persons.h"

/* A number that is higher for a name that is better to keep: one with a whole first name, then one
 * in the standard form "Surname, First name". */
static size_t quality(const pt_player *player)
{
    const pt_person_name *name = &player->name;
    size_t letters = name->count == name->surname_count ? 0 : 4;
    for (size_t i = name->surname_count; i < name->count; i++)
        if (name->words[i].may_be_cut && (i == name->surname_count || name->count == 2))
            letters = PT_MIN(letters, name->words[i].plain.size);
    bool is_bare =
        !name->has_title && !name->marks[PT_MARK_COUNTRY] && !name->marks[PT_MARK_NUMBER];
    bool is_standard = pt_text_find(player->text, PT_TEXT(", ")) != NULL;
    return 8 * letters + (is_bare ? 4 : 0) + (name->is_all_capitals ? 0 : 2) + is_standard;
}

/* In UTF-8, the Latin letters with accents, U+00C0 to U+023F, start with these bytes. */
static bool has_accent(pt_text name)
{
    for (size_t i = 0; i < name.size; i++)
        if ((unsigned char)name.data[i] >= 0xc3 && (unsigned char)name.data[i] <= 0xc8)
            return true;
    return false;
}

/* On a tie, a spelling without accents loses, since it is usually a substitute for the real one. */
static bool is_better_spelling(const pt_spelling *a, const pt_spelling *b)
{
    size_t ours = quality(a->player);
    size_t theirs = quality(b->player);
    if (ours != theirs)
        return ours > theirs;
    if (a->games != b->games)
        return a->games > b->games;
    return has_accent(a->player->text) && !has_accent(b->player->text);
}

static const pt_spelling *best_spelling(const pt_person *person)
{
    const pt_spelling *best = person->spellings;
    for (const pt_spelling *other = best->next; other; other = other->next)
        if (is_better_spelling(other, best))
            best = other;
    return best;
}

/* Takes the name from the spelling file, unless another person has it. TAKEN holds the names that
 * were given in this way. Returns false if memory ran out. */
static bool choose_name(pt_person *person, const pt_player_list *list, pt_map *taken)
{
    pt_text listed = PT_TEXT("");
    bool is_own = false;
    person->name = best_spelling(person)->player->text;
    for (const pt_spelling *each = person->spellings; each && !listed.size; each = each->next)
        if (each->player->ids[PT_ID_SPELLING_FILE])
            listed = each->player->listed_name;
    for (const pt_spelling *each = person->spellings; each; each = each->next)
        is_own |= pt_text_equal(each->player->text, listed);
    bool is_free = false;
    if (listed.size && (is_own || !pt_map_find(&list->players, listed)) &&
        !pt_map_insert(taken, listed, &is_free))
        return false;
    person->name = is_free ? listed : person->name;
    return true;
}

static void add_reason(pt_buffer *out, bool applies, const char *reason)
{
    if (applies)
        pt_buffer_printf(out, "%s%s", out->size ? ", " : "", reason);
}

static void describe_link(pt_buffer *out, const pt_link *link)
{
    /* In the order of the bits of pt_name_difference. */
    static const char *const differences[] = {
        "title",        "word order",     "transliteration", "similar spelling", "initials",
        "middle names", "second surname", "suffix",          "surname alone"};
    add_reason(out, link->same_id[PT_ID_FIDE], "FIDE id");
    add_reason(out, link->same_id[PT_ID_SPELLING_FILE], "spelling file");
    for (size_t i = 0; i < PT_COUNT(differences); i++)
        add_reason(out, link->likeness.differences >> i & 1, differences[i]);
    add_reason(out, !out->size, "same words");
    add_reason(out, link->match.years_agree, "years");
    add_reason(out, link->match.ratings_agree, "ratings");
    add_reason(out, link->match.common_opponents > 1, "opponents");
    add_reason(out, link->match.fit == PT_FIT_SAME_GAME, "same game");
}

static void describe_doubt(pt_buffer *out, const pt_person *person)
{
    if (person->ids[PT_ID_FIDE] == PT_SEVERAL_IDS)
        pt_buffer_add_string(out, "doubt: this name has several FIDE ids");
    for (size_t i = 0; i < person->rival_count && i < PT_MAX_RIVALS; i++) {
        const pt_link *rival = &person->rivals[i];
        pt_buffer_add_string(out, i ? " or " : "doubt: may be ");
        pt_buffer_add_text(out, rival->person->name);
        if (rival->match.objection)
            pt_buffer_printf(out, " (but %s)", rival->match.objection);
    }
    if (person->rival_count > PT_MAX_RIVALS)
        pt_buffer_printf(out, " or %zu more", person->rival_count - PT_MAX_RIVALS);
}

typedef struct table_writer {
    pt_table *table;
    pt_buffer rows, evidence;
} table_writer;

static void add_table_row(table_writer *writer, pt_text old_name, pt_text new_name, uint64_t games)
{
    const pt_cell row[] = {pt_cell_text(old_name), pt_cell_text(new_name), pt_cell_count(games),
                           pt_cell_text(pt_buffer_text(&writer->evidence))};
    pt_table_row(writer->table, row, &writer->rows);
    writer->evidence.size = 0;
}

static void add_renamings(table_writer *writer, const pt_person *person)
{
    const pt_spelling *first = person->spellings;
    const pt_spelling *kept = NULL;
    for (const pt_spelling *each = first; each; each = each->next)
        kept = pt_text_equal(each->player->text, person->name) ? each : kept;
    for (const pt_spelling *each = first; each; each = each->next) {
        if (each == kept)
            continue;
        /* The first name has no link of its own: the kept name was linked to it. */
        if (each == first && !kept)
            add_reason(&writer->evidence, true, "spelling file");
        else
            describe_link(&writer->evidence, each == first ? &kept->link : &each->link);
        add_table_row(writer, each->player->text, person->name, each->games);
    }
}

static void add_doubt(table_writer *writer, const pt_person *person)
{
    for (const pt_spelling *each = person->spellings; each; each = each->next) {
        if (!pt_text_equal(each->player->text, person->name))
            continue;
        describe_doubt(&writer->evidence, person);
        if (writer->evidence.size)
            add_table_row(writer, person->name, person->name, each->games);
    }
}

static int compare_persons(const void *left, const void *right)
{
    return pt_text_compare((*(const pt_person *const *)left)->name,
                           (*(const pt_person *const *)right)->name);
}

static bool add_all_rows(table_writer *writer, pt_player_list *list)
{
    pt_persons persons = {0};
    pt_map taken = {0};
    bool ok = pt_persons_find(&persons, list);
    for (size_t i = 0; ok && i < persons.count; i++)
        ok = choose_name(persons.items[i], list, &taken);
    if (ok && persons.count)
        qsort((void *)persons.items, persons.count, sizeof(pt_person *), compare_persons);
    for (size_t i = 0; ok && i < persons.count; i++)
        add_renamings(writer, persons.items[i]);
    for (size_t i = 0; ok && i < persons.count; i++)
        add_doubt(writer, persons.items[i]);
    pt_map_free(&taken);
    pt_persons_free(&persons);
    return ok && !writer->rows.failed && !writer->evidence.failed;
}

pt_status pt_name_table_write(pt_player_list *list, pt_table_style style, pt_sink *sink,
                              pt_error *error)
{
    static const char *const columns[] = {"old", "new", "games", "evidence"};
    table_writer writer = {0};
    pt_status status = pt_table_new(style, columns, PT_COUNT(columns), &writer.table, error);
    if (status == PT_OK && !add_all_rows(&writer, list))
        status = pt_fail_memory(error);
    if (status == PT_OK)
        status = pt_table_print_rows(writer.table, pt_buffer_text(&writer.rows), sink, error);
    if (status == PT_OK)
        status = pt_table_print_end(writer.table, sink, error);
    pt_table_free(writer.table);
    pt_buffer_free(&writer.rows);
    pt_buffer_free(&writer.evidence);
    return status;
}
