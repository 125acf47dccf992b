/* ask-database DATABASE POSITION: prints all that libpartie tells of a position, and exits with the
 * pt_rc of a failure. library.sh builds it against the installed library. */
#include <inttypes.h>
#include <partie.h>
#include <stdio.h>

static void print_row(const pt_database *database, const char *name, size_t index)
{
    static const char *const results[] = {NULL, "1-0", "1/2-1/2", "0-1", "*"};
    fputs(name, stdout);
    for (size_t i = 0; i < sizeof results / sizeof results[0]; i++)
        printf(" %" PRIu64, pt_database_games(database, index, results[i]));
    putchar('\n');
}

static pt_rc print_answer(pt_database *database, pt_scoresheet *sheet)
{
    print_row(database, "all", PT_ALL_GAMES);
    for (size_t i = 0; i < pt_database_move_count(database); i++)
        print_row(database, pt_database_move(database, i, "uci"), i);
    pt_rc rc = PT_RC_OK;
    while ((rc = pt_database_next(database, sheet)) == PT_RC_OK)
        puts(pt_scoresheet_tag(sheet, "White"));
    return rc == PT_RC_END ? PT_RC_OK : rc;
}

int main(int argc, char **argv)
{
    pt_database *database = pt_database_new();
    pt_board *board = pt_board_new();
    pt_scoresheet *sheet = pt_scoresheet_new();
    pt_rc rc = PT_RC_INVALID;
    if (argc == 3 && database && board && sheet)
        rc = pt_board_set(board, argv[2], NULL);
    if (rc == PT_RC_OK)
        rc = pt_database_open(database, argv[1]);
    if (rc == PT_RC_OK)
        rc = pt_database_query(database, board);
    if (rc == PT_RC_OK)
        rc = print_answer(database, sheet);
    pt_scoresheet_free(sheet);
    pt_board_free(board);
    pt_database_free(database);
    return (int)rc;
}
