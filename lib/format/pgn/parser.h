/* The state of the PGN movetext parser, and the entry points of its three parts: the token loop
 * (movetext.c), the general move parser (movetext_move.c) and the fast path (movetext_fast.c). */
#ifndef PT_FORMAT_PGN_PARSER_H
#define PT_FORMAT_PGN_PARSER_H

#include "format/reader.h"
#include "notation/move_spec.h"

typedef struct pt_parser pt_parser;

/* The language and notation in which the moves are written. */
typedef struct pt_move_syntax {
    const pt_language *language;

    /* If not NULL, this replaces the algebraic grammar. It consumes a move from the front of *TEXT,
     * and lists the legal moves that match it. */
    bool (*take)(const pt_parser *parser, pt_text *text, pt_move_spec *spec, pt_move_list *matches);
    void *context;
} pt_move_syntax;

struct pt_parser {
    pt_reader *reader;
    pt_game *game;
    pt_line_stack *lines;
    pt_move_syntax syntax;
    const char *at, *end;
    bool comments, variations; /* whether the caller needs these in the game */

    /* Only a variation needs the position before the last move, so the fast path does not update
     * lines->line.before in the main line. This is the ply that it was last updated for. */
    size_t before_ply;
    size_t next_callback;   /* the ply at which to call reader->on_position next */
    uint64_t number_offset; /* the text's move number minus the correct one */
    uint64_t main_offset;   /* number_offset of the main line, during a variation */
    const char *outermost;  /* the "(" of the outermost open variation */

    bool lower_case;     /* pieces are in lowercase, so "bxc4" may be a bishop's move */
    bool saw_lower_case; /* a lowercase piece was seen; parsing may have to restart */
    bool reported_case;
};

/* Parses all of reader->movetext with SYNTAX into the reader's game, which must have no moves.
 * Returns the final state of the parser, whose `at` shows where an error stopped it. */
pt_parser pt_movetext_parse(pt_reader *reader, pt_needs needs, const pt_move_syntax *syntax);

/* Undoes pt_movetext_parse. The game keeps its first ANNOTATIONS and DIAGNOSTICS. */
void pt_movetext_reset(pt_reader *reader, size_t annotations, size_t diagnostics);

/* Consumes as many ordinary moves, move numbers and comments as it can, and stops before anything
 * that is unusual or would need a message. Nearly all parsing time is spent here. */
void pt_movetext_fast_path(pt_parser *parser);

/* Parses and plays the move at the current position. Returns false if no move starts there. An
 * illegal or ambiguous move returns true, and marks the game as broken. */
bool pt_movetext_take_move(pt_parser *parser);

/* Whether the whole input ends at AT, so that the token before it may be truncated. */
bool pt_parser_at_input_end(const pt_parser *parser, const char *at);

#endif
