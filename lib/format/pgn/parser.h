/* What the parts of the movetext reader share. */
#ifndef PT_FORMAT_PGN_PARSER_H
#define PT_FORMAT_PGN_PARSER_H

#include "format/reader.h"
#include "notation/move_spec.h"

typedef struct pt_parser pt_parser;

/* How the moves are spelled. */
typedef struct pt_move_syntax {
    const pt_language *language;

    /* Unless NULL, takes the place of the algebraic grammar: it takes a move from the front of
     * *TEXT, and lists the legal moves that fit it. */
    bool (*take)(const pt_parser *parser, pt_text *text, pt_move_spec *clue, pt_move_list *fits);
    void *context;
} pt_move_syntax;

struct pt_parser {
    pt_reader *reader;
    pt_game *game;
    pt_line_stack *lines;
    const pt_language *language;
    pt_move_syntax syntax;
    const char *at, *end;
    bool comments, variations; /* which of them are wanted */

    /* The main line leaves its BEFORE behind, as only a variation needs it. */
    size_t before_ply;
    size_t next_watch;      /* the ply at which the watch is due */
    uint64_t number_offset; /* what the text's move numbers are off by, once that is reported */
    uint64_t main_offset;   /* the same for the main line, while a variation is open */
    const char *outermost;  /* where that variation began */

    bool lower_case;     /* piece letters are, so that "bxc4" may be a bishop's move */
    bool saw_lower_case; /* and so the reading must start again with LOWER_CASE */
    bool reported_case;
};

/* Reads the whole movetext in one dialect, into a game that has no moves. */
pt_parser pt_movetext_parse(pt_reader *reader, pt_needs needs, const pt_move_syntax *dialect);

/* Reads as many plain moves, numbers and comments as it can, and stops before anything
 * that is unusual or in any doubt. Nearly all time is spent here. */
void pt_movetext_fast_path(pt_parser *parser);

/* Reads and plays a move, if one starts here. False if none does; a fault breaks the game. */
bool pt_movetext_take_move(pt_parser *parser);

/* Whether the input ends at AT, so that what stands before may have been cut. */
bool pt_parser_at_input_end(const pt_parser *parser, const char *at);

#endif
