/* partie-query: shows what was played in a position, and in which games. Its code is in query/. */
#include "query/run.h"

int main(int argc, char **argv)
{
    return query_run(argc, argv, false);
}
