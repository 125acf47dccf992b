/* Sorts games by a key in bounded memory, with the external merge sort of base/external_sort.h.
 * sort, uniq and split --by all keep their games here. */
#ifndef PT_CURATE_GAME_SORTER_H
#define PT_CURATE_GAME_SORTER_H

#include "base/external_sort.h"
#include "curate/serialized_game.h"

/* Start with zeros, and call pt_game_sorter_start. Add all games before you take any. */
typedef struct pt_game_sorter {
    pt_sorter *records;
    bool needs_pgn; /* some game was not read from a line of EPD or UCI */
} pt_game_sorter;

/* See pt_sorter_new and pt_sorter_use_threads. End with pt_sorter_free on RECORDS. */
static inline pt_status pt_game_sorter_start(pt_game_sorter *sorter, size_t memory, size_t threads,
                                             pt_error *error)
{
    pt_status status = pt_sorter_new(memory, NULL, &sorter->records, error);
    if (status == PT_OK)
        pt_sorter_use_threads(sorter->records, threads);
    return status;
}

/* BYTES come from pt_serialize_game. Games with equal keys keep their order. */
static inline pt_status pt_game_sorter_add(pt_game_sorter *sorter, pt_text key, pt_text bytes,
                                           pt_error *error)
{
    sorter->needs_pgn |= !pt_serialized_game_is_line(bytes);
    return pt_sorter_add(sorter->records, key, bytes, error);
}

/* Gets the next game, which is valid until the next call, or returns PT_END. KEY may be NULL. */
static inline pt_status pt_game_sorter_next(pt_game_sorter *sorter, pt_text *key,
                                            pt_serialized_game *game, pt_error *error)
{
    pt_text unused;
    pt_text bytes = {0};
    pt_status status = pt_sorter_next(sorter->records, key ? key : &unused, &bytes, error);
    *game = pt_deserialize_game(bytes);
    return status;
}

/* The text to write for GAME: its line if all games are lines, and else its PGN. */
static inline pt_text pt_game_sorter_text(const pt_game_sorter *sorter, pt_serialized_game game)
{
    return sorter->needs_pgn ? game.pgn : game.line;
}

#endif
