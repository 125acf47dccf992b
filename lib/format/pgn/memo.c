#include "format/pgn/memo.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "format/pgn/syntax.h"
#include "notation/clue.h"
#include "notation/spell.h"

static pt_number_text spell_number(size_t half_move)
{
    char text[PT_MOVE_ROOM] = {0};
    const char *end =
        pt_spell_move_number(text, (uint32_t)(half_move / 2), (pt_color)(half_move % 2));
    const size_t size = (size_t)(end - text) - 1; /* without the space */
    const uint64_t mask = (UINT64_C(1) << 8 * size) - 1;
    return (pt_number_text){pt_load_le64(text) & mask, mask, size};
}

pt_move_memo *pt_memo_new(void)
{
    pt_move_memo *memo = aligned_alloc(_Alignof(pt_move_memo), sizeof *memo);
    if (!memo)
        return NULL;
    memset(memo, 0, offsetof(pt_move_memo, clues));
    memo->play = pt_run_player_for(pt_cpu_level());
    for (size_t i = 0; i < 2 * (size_t)PT_USUAL_NUMBERS; i++)
        memo->numbers[i] = spell_number(i);
    return memo;
}

void pt_memo_start_run(pt_move_memo *memo)
{
    if (memo->used + PT_LONGEST_RUN + 1 >= PT_MEMO_WORDS) {
        memset(memo->entries, 0, sizeof memo->entries);
        memo->used = 0;
    }
}

static bool is_plain(const pt_clue *clue)
{
    if (clue->kind == PT_CLUE_NULL || clue->mate || clue->odd_case)
        return false;
    return clue->kind != PT_CLUE_MOVE || (clue->role && !clue->victim && !pt_several(clue->to) &&
                                          !(clue->role == PT_PAWN && (clue->to & PT_BACK_RANKS)));
}

static pt_plain_clue read_word(pt_text text)
{
    pt_clue clue;
    unsigned nag = 0;
    if (!pt_clue_take(&pt_english, &text, &clue) || !is_plain(&clue))
        return (pt_plain_clue){0};
    if (pt_text_starts(text, "!") || pt_text_starts(text, "?"))
        pt_take_nag(&text, &nag);
    if (text.size)
        return (pt_plain_clue){0};
    pt_plain_clue plain =
        clue.kind == PT_CLUE_MOVE
            ? pt_plain_clue_of(clue.role, clue.from, pt_first(clue.to), clue.capture, clue.check)
            : pt_castling_clue(clue.kind == PT_CLUE_CASTLE_SHORT, clue.check);
    plain.nag = (uint8_t)nag;
    return plain;
}

const pt_plain_clue *pt_memo_search(pt_move_memo *memo, uint64_t word, size_t size)
{
    char text[sizeof word];
    pt_store_le64(text, word);
    if (!pt_is_letter(text[0]) || size == PT_WORD_LIMIT || !pt_is_space(text[size]))
        return NULL;
    size_t slot = pt_memo_slot(word);
    while (memo->entries[slot].word && memo->entries[slot].word != word)
        slot = (slot + 1) % PT_COUNT(memo->entries);
    pt_memo_entry *entry = &memo->entries[slot];
    if (!entry->word) {
        pt_plain_clue *clue = &memo->clues[memo->used++];
        *clue = read_word((pt_text){text, size});
        *entry = (pt_memo_entry){word, clue->role ? clue : NULL};
    }
    return entry->clue;
}
