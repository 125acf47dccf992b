/* libpartie: chess positions, moves, game records and position databases. See libpartie(3).
 *
 * Text is UTF-8 and ends with a NUL. A string that a function returns belongs to the handle, and
 * lasts until that is changed or freed. One thread uses a handle at a time; handles share nothing.
 * A _new function returns NULL if memory runs out, and a _free function takes NULL too. After any
 * other failure, the handle's _error function says why.
 *
 * A NOTATION is "san", "coordinate", "uci", "figurine", "iccf" or "descriptive", and may add a
 * language after a colon, as in "san:de". NULL is English SAN. */
#ifndef PARTIE_H
#define PARTIE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Later versions may add failures. */
typedef enum pt_rc {
    PT_RC_OK = 0,
    PT_RC_END = 1,     /* no failure: there is nothing more */
    PT_RC_BROKEN = 2,  /* this game cannot be replayed; the next one can still be read */
    PT_RC_INVALID = 3, /* an argument makes no sense, or is against the rules */
    PT_RC_FORMAT = 4,  /* a file has another format, or is truncated or corrupt */
    PT_RC_IO = 5,      /* the system refused to open or read a file */
    PT_RC_BUSY = 6,    /* another process holds the database */
    PT_RC_MEMORY = 7
} pt_rc;

/* The version of the library that is running, such as "0.1.0". */
const char *pt_version(void);

/* A position, with the moves that led to it. A new board has the start of chess. */
typedef struct pt_board pt_board;

pt_board *pt_board_new(void);
void pt_board_free(pt_board *board);
const char *pt_board_error(const pt_board *board);

/* POSITION is a FEN, an EPD, a piece list, or moves from the start; NULL is the start. VARIANT is
 * a name from partie-rules(7), such as "atomic"; NULL is chess. A failure leaves the board as it
 * was. */
pt_rc pt_board_set(pt_board *board, const char *position, const char *variant);

/* Plays all of MOVES, which are in any notation, or none. With LANGUAGE NULL they are English,
 * unless several of them show another. */
pt_rc pt_board_play(pt_board *board, const char *moves, const char *language);

/* Takes the last move back; PT_RC_END if there is none. */
pt_rc pt_board_undo(pt_board *board);

const char *pt_board_fen(pt_board *board);

/* Polyglot's key of the position. */
uint64_t pt_board_key(const pt_board *board);

/* The letter that FEN has for the piece on SQUARE, such as "e4"; 0 if there is none. */
char pt_board_piece(const pt_board *board, const char *square);

/* "ongoing", "check", "checkmate", "stalemate", "insufficient", "bare-king", "perpetual",
 * "repetition", "fifty-moves", or a variant's own ending from partie-rules(7). NULL on failure. */
const char *pt_board_status(pt_board *board);

/* The legal moves, from 0, in the order of their squares. NULL on failure. */
size_t pt_board_move_count(pt_board *board);
const char *pt_board_move(pt_board *board, size_t index, const char *notation);

/* One game: its tags, moves, comments and variations. A new one has none, and no result. */
typedef struct pt_scoresheet pt_scoresheet;

pt_scoresheet *pt_scoresheet_new(void);
void pt_scoresheet_free(pt_scoresheet *sheet);
const char *pt_scoresheet_error(const pt_scoresheet *sheet);

/* The value of a tag, and the name of the tag INDEX, from 0. NULL if there is none. */
const char *pt_scoresheet_tag(pt_scoresheet *sheet, const char *name);
const char *pt_scoresheet_tag_name(pt_scoresheet *sheet, size_t index);

/* "1-0", "0-1", "1/2-1/2" or "*". */
const char *pt_scoresheet_result(const pt_scoresheet *sheet);

/* The main line. Its moves are the plies from 1 on, and ply 0 is the start. Several comments on a
 * ply are joined, and none is "". NULL on failure. */
size_t pt_scoresheet_plies(const pt_scoresheet *sheet);
const char *pt_scoresheet_move(pt_scoresheet *sheet, size_t ply, const char *notation);
const char *pt_scoresheet_comment(pt_scoresheet *sheet, size_t ply);

/* Gives BOARD the game's start and its moves up to PLY. */
pt_rc pt_scoresheet_to_board(pt_scoresheet *sheet, size_t ply, pt_board *board);

/* Makes SHEET a new game with the start and the moves of BOARD, and the result that it forces. */
pt_rc pt_scoresheet_from_board(pt_scoresheet *sheet, const pt_board *board);

/* VALUE NULL removes the tag. "Result" sets the result. The tags that fix the start are refused. */
pt_rc pt_scoresheet_set_tag(pt_scoresheet *sheet, const char *name, const char *value);
pt_rc pt_scoresheet_add_comment(pt_scoresheet *sheet, size_t ply, const char *text);

/* The whole game in FORMAT, "pgn" or "json", with a newline at its end. NULL on failure. */
const char *pt_scoresheet_text(pt_scoresheet *sheet, const char *format, const char *notation);

/* A reader of games, from any kind of input that the tools take. */
typedef struct pt_input pt_input;

pt_input *pt_input_new(void);
void pt_input_free(pt_input *input);
const char *pt_input_error(const pt_input *input);

/* Before opening: NAME is "from", "encoding", "lang" or "variant", as in the tools' options. */
pt_rc pt_input_set_option(pt_input *input, const char *name, const char *value);

/* Both end what was being read. PATH "-" is standard input. BYTES are copied. */
pt_rc pt_input_open(pt_input *input, const char *path);
pt_rc pt_input_open_memory(pt_input *input, const void *bytes, size_t size);

/* Reads the next game into SHEET; PT_RC_END after the last. After PT_RC_BROKEN, SHEET has the game
 * up to the error. Reading may go on after any failure but PT_RC_MEMORY. */
pt_rc pt_input_next(pt_input *input, pt_scoresheet *sheet);

/* A database that partie-index has made, opened to read, and its answer to the last query. */
typedef struct pt_database pt_database;

pt_database *pt_database_new(void);
void pt_database_free(pt_database *database);
const char *pt_database_error(const pt_database *database);

pt_rc pt_database_open(pt_database *database, const char *path);

/* Asks for the games whose main line reaches the position of BOARD. */
pt_rc pt_database_query(pt_database *database, const pt_board *board);

/* The moves that they play there, from 0, the most played first. NULL on failure. */
size_t pt_database_move_count(const pt_database *database);
const char *pt_database_move(pt_database *database, size_t index, const char *notation);

/* How many of them play move INDEX, or PT_ALL_GAMES, and have RESULT, or any if that is NULL. */
#define PT_ALL_GAMES SIZE_MAX
uint64_t pt_database_games(const pt_database *database, size_t index, const char *result);

/* Reads the next of them into SHEET, in the order of their ids; PT_RC_END after the last. */
pt_rc pt_database_next(pt_database *database, pt_scoresheet *sheet);

#ifdef __cplusplus
}
#endif

#endif
