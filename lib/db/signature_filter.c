#include "db/signature_filter.h"

#include <stdlib.h>

static pt_verdict judge_bounds(const pt_position_filter *board, const pt_material_signature *bounds)
{
    return pt_position_filter_allows(board, bounds) ? PT_UNDECIDED : PT_REJECTED;
}

static pt_verdict judge_history(const pt_position_filter *board, const pt_material_history *history)
{
    bool is_material_enough = pt_position_filter_is_by_material(board);
    for (size_t i = 0; i < history->exact_count; i++) {
        const pt_material *material = &history->exact[i];
        if (!pt_position_filter_views(board, material))
            continue;
        if (is_material_enough)
            return PT_ACCEPTED;
        const pt_material_signature phase = {{*material, *material}, history->earlier.home_pawns};
        if (pt_position_filter_allows(board, &phase))
            return PT_UNDECIDED;
    }
    return history->is_whole ? PT_REJECTED : judge_bounds(board, &history->earlier);
}

pt_verdict pt_signature_filter_judge(const pt_signature_filter *filter, uint64_t packed)
{
    if (packed == PT_NO_SIGNATURE)
        return PT_REJECTED;
    if (filter->is_format_2) {
        pt_material_signature bounds;
        pt_signature_unpack_format_2(packed, &bounds);
        return judge_bounds(filter->board, &bounds);
    }
    pt_material_history history;
    pt_signature_unpack(packed, &history);
    return judge_history(filter->board, &history);
}

static pt_verdict judge_side(const pt_position_filter *board, unsigned side, pt_color color)
{
    pt_material_signature bounds = {.material = pt_bounds_unlimited().material};
    pt_signature_side_range(side, color, &bounds.material);
    return judge_bounds(board, &bounds);
}

PT_HOT_INLINE bool side_may_match(pt_signature_filter *filter, uint64_t packed, pt_color color)
{
    unsigned side = pt_signature_side(packed, color);
    uint8_t *cached = &filter->side_verdicts[color][side];
    if (PT_UNLIKELY(!*cached))
        *cached = (uint8_t)(1 + judge_side(filter->board, side, color));
    return *cached != 1 + PT_REJECTED;
}

PT_HOT_INLINE bool sides_may_match(pt_signature_filter *filter, uint64_t packed)
{
    bool white = side_may_match(filter, packed, PT_WHITE);
    bool black = side_may_match(filter, packed, PT_BLACK);
    return white & black;
}

uint64_t pt_signature_filter_next(pt_signature_filter *filter, pt_block_scan *signatures,
                                  uint64_t after, pt_verdict *verdict)
{
    if (!filter->side_verdicts &&
        !(filter->side_verdicts = calloc(2, sizeof *filter->side_verdicts))) {
        pt_db_no_memory(signatures->db);
        return 0;
    }
    for (uint64_t id = after + 1; pt_block_scan_seek(signatures, id);) {
        for (id = PT_MAX(id, signatures->first); id < signatures->end; id++) {
            uint64_t packed = pt_block_scan_signature(signatures, id);
            if ((filter->is_format_2 || sides_may_match(filter, packed)) &&
                (*verdict = pt_signature_filter_judge(filter, packed)) != PT_REJECTED)
                return id;
        }
    }
    return 0;
}
