/* The lazy reader. It reads one game of a batch at a time, and only the parts that are asked for.
 */
#ifndef PT_FORMAT_READER_H
#define PT_FORMAT_READER_H

#include "format/batch.h"
#include "game/walk.h"
#include "notation/language.h"

/* All zeros is the default. */
typedef struct pt_read_options {
    const pt_format *format;     /* NULL: the content decides */
    const pt_language *language; /* NULL: it is found game by game */
    pt_variant variant;          /* for games that do not say */
    const pt_position *start;    /* for games with no FEN tag; may be NULL */
    bool keep_broken;            /* the text after an error becomes a comment */
    bool no_fast_path;           /* for tests: use only the general parsers of tags and movetext */
} pt_read_options;

/* Gets positions of the main line while it is read. Returns after how many more plies it wants the
 * next one, or 0 to stop the reading. */
typedef size_t pt_position_callback(void *context, const pt_position *pos, size_t ply);

/* A callback that asks for positions more often than this costs more time than it saves. */
#define PT_WATCH_INTERVAL 8

/* All zeros, with OPTIONS set, is ready for use. A thread has its own. */
struct pt_reader {
    const pt_read_options *options;
    pt_game game;

    /* For formats. */
    const pt_batch *batch;
    const pt_record *record;
    pt_text head, movetext, tail; /* the three parts of game.text */
    pt_position_callback *on_position;
    void *on_position_context;
    bool stopped; /* by the callback */
    pt_line_stack lines;
    const pt_position *last; /* after the whole main line, or NULL */
    size_t last_ply;
    struct pt_san_cache *san_cache;
    pt_buffer original; /* the game's stored bytes, where they are not its text */
    pt_buffer scratch;
    void *state; /* see pt_reader_state */
    void (*free_state)(void *state);

    pt_needs has;
    uint64_t last_generation; /* of the batch of the last game */
    size_t last_column;
    size_t tag_diagnostics;
    bool tags_broken;
};

/* Starts on the batch's record INDEX and reads its tags and result. FIRST_LINE is the number of
 * the batch's first line. For stray text the game is empty but for a warning. */
void pt_reader_open(pt_reader *reader, const pt_batch *batch, size_t index, uint64_t first_line);

/* Reads what NEEDS names, unless that has been done. Returns whether the game can be used: either
 * no error has been found, or broken games are kept. Call it before changing the game. */
bool pt_reader_need(pt_reader *reader, pt_needs needs);

/* Reads the main line as pt_reader_need does, but CALLBACK may stop it early. A format need not
 * call it at all. After a stop the game has only its first moves, until pt_reader_need reads all.
 */
bool pt_reader_need_while(pt_reader *reader, pt_position_callback *callback, void *context);

/* The position at the end of the main line of GAME, with no replay if READER has just read that.
 * READER may be NULL. */
void pt_reader_last_position(const pt_reader *reader, const pt_game *game, pt_position *pos);

/* For formats: sets the game's start from its Variant and FEN tags, or reports why not. */
bool pt_reader_set_up(pt_reader *reader);

/* For formats: memory that lasts from game to game. It is SIZE zeroed bytes at first, and also
 * after another format has used the reader. FREE_STATE frees it. Returns NULL if memory ran out. */
void *pt_reader_state(pt_reader *reader, size_t size, void (*free_state)(void *state));

/* For formats that hold one text inside another: makes RECORD of BATCH the text of the open game.
 */
void pt_reader_point_at(pt_reader *reader, const pt_batch *batch, const pt_record *record);

/* For formats: undoes read_moves, so that it can be tried again. */
void pt_reader_forget_moves(pt_reader *reader);

/* Where a diagnostic about a tag's VALUE should point. If VALUE is a copy and not in the game's
 * text, that is the start of the game. */
pt_text pt_reader_place(const pt_reader *reader, pt_text value);

/* Whether memory ran out on the present game. */
bool pt_reader_failed(const pt_reader *reader);

void pt_reader_free(pt_reader *reader);

#endif
