#include "curate/names/spelling_file.h"

#include <stdlib.h>

#include "io/list.h"

enum {
    LARGEST_SPELLING_FILE = 512 << 20
};

static unsigned leading_year(pt_text text)
{
    uint64_t year = 0;
    return text.size >= 4 && pt_text_to_unsigned((pt_text){text.data, 4}, &year) ? (unsigned)year
                                                                                 : 0;
}

/* COMMENT is like "gm URS/SUI [2695] 1931.03.23--2016.06.06". */
static void read_life(pt_text comment, pt_listed_player *player)
{
    for (pt_text word; !player->born && !player->died && (word = pt_text_word(&comment)).size;) {
        const char *dashes = pt_text_find(word, PT_TEXT("--"));
        player->born = leading_year(word);
        player->died =
            dashes ? leading_year(pt_text_between(dashes + 2, word.data + word.size)) : 0;
    }
}

/* Visits the players from *REST up to the next section. Returns false if memory ran out. */
static bool read_player_section(pt_text *rest, pt_listed_player_visitor *visit, void *context)
{
    pt_text *spellings = NULL;
    size_t capacity = 0;
    pt_listed_player player = {0};
    bool ok = true;
    for (pt_text line; ok && !pt_text_starts(*rest, "@") && pt_text_split(rest, '\n', &line);) {
        pt_text name = PT_TEXT("");
        pt_text_split(&line, '#', &name);
        name = pt_text_trim(name);
        /* These lines hold a biography, ratings, or rules for parts of names. */
        if (!name.size || name.data[0] == '%' || name.data[0] == '>')
            continue;
        if (!pt_text_take(&name, "=")) {
            ok = !player.count || visit(context, &player);
            player = (pt_listed_player){0};
            read_life(line, &player);
        }
        ok = ok && PT_RESERVE(spellings, capacity, player.count + 1);
        if (ok)
            spellings[player.count++] = pt_text_trim(name);
        player.spellings = spellings;
    }
    ok = ok && (!player.count || visit(context, &player));
    free(spellings);
    return ok;
}

pt_status pt_spelling_file_read(const char *path, const char *encoding,
                                pt_listed_player_visitor *visit, void *context, pt_error *error)
{
    pt_buffer file = {0};
    pt_status status = pt_list_load(path, encoding, LARGEST_SPELLING_FILE, &file, error);
    pt_text rest = pt_buffer_text(&file);
    bool has_players = false;
    for (pt_text line; status == PT_OK && pt_text_split(&rest, '\n', &line);) {
        if (!pt_text_is_caseless(pt_text_word(&line), "@player"))
            continue;
        has_players = true;
        if (!read_player_section(&rest, visit, context))
            status = pt_fail_memory(error);
    }
    pt_buffer_free(&file);
    if (status == PT_OK && !has_players)
        return pt_fail(error, PT_ERR_FORMAT,
                       "%s: this is not a spelling file of Scid: it has no @PLAYER line", path);
    return status;
}
