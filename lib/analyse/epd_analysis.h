/* Writes an engine's result as a line of EPD, with the operations ce, acd and pv. It also scores
 * test suites, whose positions name the best moves (bm) or the moves to avoid (am). */
#ifndef PT_ANALYSE_EPD_ANALYSIS_H
#define PT_ANALYSE_EPD_ANALYSIS_H

#include "analyse/position_tree.h"

typedef enum pt_test_result {
    PT_NO_TEST, /* the position has no bm and no am, or was not searched */
    PT_TEST_SOLVED,
    PT_TEST_FAILED,
    PT_TEST_INVALID /* bm or am names something that is not one legal move */
} pt_test_result;

/* Appends the line for NODE. OPERATIONS are those that the position came with. They are kept,
 * except the ones that this function writes. */
pt_test_result pt_epd_analysis_write(pt_buffer *out, const pt_position_node *node,
                                     pt_text operations);

#endif
