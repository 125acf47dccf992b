#include "format/paper/paper_size.h"

#include <stddef.h>

const char *const pt_paper_names[] = {"a4", "letter", NULL};
const pt_paper_size pt_paper_sizes[] = {{595.276, 841.89}, {612, 792}};
