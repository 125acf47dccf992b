/* The parameters of a request to the explorer, and how they become a position and a selection. The
 * names and values are those of Lichess's opening explorer, with a few more for the page.
 * partie-serve(1) describes them. */
#ifndef PT_SERVE_REQUEST_H
#define PT_SERVE_REQUEST_H

#include "db/query/target_positions.h"

typedef enum pt_parameter {
    PT_PARAMETER_VARIANT,
    PT_PARAMETER_FEN,
    PT_PARAMETER_PLAY,
    PT_PARAMETER_SINCE,
    PT_PARAMETER_UNTIL,
    PT_PARAMETER_SPEEDS,
    PT_PARAMETER_RATINGS,
    PT_PARAMETER_PLAYER,
    PT_PARAMETER_COLOR,
    PT_PARAMETER_MIN_RATING,
    PT_PARAMETER_MAX_RATING,
    PT_PARAMETER_MOVES,
    PT_PARAMETER_TOP_GAMES,
    PT_PARAMETER_RECENT_GAMES,
    PT_PARAMETER_HISTORY,
    PT_PARAMETER_SORT,
    PT_PARAMETER_BELOW,
    PT_PARAMETERS
} pt_parameter;

/* All zeros has no parameters. An empty value counts as not given. */
typedef struct pt_request {
    pt_buffer values[PT_PARAMETERS];
} pt_request;

/* Adds a parameter, whose NAME and VALUE are percent-decoded. An unknown name is ignored, as on
 * Lichess. Fails with PT_ERR_SYNTAX if VALUE is not text. */
pt_status pt_request_add(pt_request *request, pt_text name, pt_text value, pt_error *error);

void pt_request_free(pt_request *request);

static inline pt_text pt_request_value(const pt_request *request, pt_parameter parameter)
{
    return pt_buffer_text(&request->values[parameter]);
}

/* The message of a failure below starts with the name of the parameter. */

/* These leave their result as it is if PARAMETER is not given. WORDS ends with NULL. */
pt_status pt_request_number(const pt_request *request, pt_parameter parameter, uint64_t *number,
                            pt_error *error);
pt_status pt_request_choice(const pt_request *request, pt_parameter parameter,
                            const char *const *words, size_t *index, pt_error *error);

/* Reads "variant" into OPTIONS, and "fen" and "play" into TARGETS. REQUEST and OPTIONS must outlive
 * TARGETS. */
pt_status pt_request_position(pt_request *request, pt_read_options *options,
                              pt_target_positions *targets, pt_error *error);

/* Adds the filters of REQUEST to SELECTION. */
pt_status pt_request_filters(const pt_request *request, pt_selection *selection, pt_error *error);

#endif
