/* The state of partie-analyse. main.c reads the options, and games.c has the work on each game. */
#ifndef CLI_ANALYSE_H
#define CLI_ANALYSE_H

#include "common/engines.h"
#include "common/selection.h"

/* In the order of the words of --to. */
typedef enum analyse_format {
    AS_PGN,
    AS_EPD,
    AS_CSV,
    AS_INPUT /* EPD for a list of positions, and otherwise PGN */
} analyse_format;

typedef struct analyse_counts {
    uint64_t positions; /* only analyse_count_positions counts these */
    uint64_t selected;
    uint64_t failed; /* games on which the engine failed */
    uint64_t tests, solved;
    uint64_t puzzles;
} analyse_counts;

typedef struct analysis {
    cli_run run;
    cli_selection selection;
    cli_engines engines;
    analyse_format format;
    uint64_t multipv;
    bool finds_puzzles, in_variations;

    pt_buffer description; /* of the engine and its limits, for a tag */
    pt_table *table;       /* for AS_CSV */

    /* These are about the games that have been written. */
    analyse_format written_format;
    analyse_counts counts;
} analysis;

/* Reads FILES without an engine, and returns the number of positions that will be searched. */
uint64_t analyse_count_positions(analysis *self, cli_strings files);

/* Analyses the games of FILES, and writes the results. */
void analyse_games(analysis *self, cli_strings files);

#endif
