/* The parts that build the position index: keys, blocks of postings, and work past the memory. */
#include "db_common.h"

#include "db/posting_block.h"
#include "db/statement.h"
#include "rules/line_keys.h"
#include "rules/zobrist.h"

static void expect_keys(pt_line_hasher *hasher, const pt_position *start, const pt_move *moves,
                        size_t count)
{
    uint64_t *keys = calloc(count + 1, sizeof *keys);
    REQUIRE(keys);
    pt_line_keys(hasher, start, moves, count, keys);
    pt_position pos = *start;
    size_t ply = 0;
    while (keys[ply] == pt_key(&pos) && ply < count)
        pt_play(&pos, moves[ply++]);
    EXPECT(ply == count && keys[ply] == pt_key(&pos));
    free(keys);
}

static void keys_of_random_games(void)
{
    pt_line_hasher hasher = {0};
    pt_game game = {0};
    uint64_t seed = 1886;
    for (size_t i = 0; i < 300; i++) {
        (i % 2 ? narrow_game : random_game)(&game, &seed);
        expect_keys(&hasher, &game.start, game.moves, game.plies);
    }
    pt_game_free(&game);
}

static void keys_after_every_move(void)
{
    static const char *const fens[] = {
        "8/8/8/8/k2p3R/8/4P3/4K3 w - - 0 1",        /* taking en passant would expose the king */
        "4k3/8/8/8/3p1p2/8/4P3/4K3 w - - 0 1",      /* both pawns may take */
        "4k3/7p/8/8/8/P7/8/4K3 b - - 0 1",          /* no pawn may */
        "4k3/8/8/p7/8/8/7P/4K3 w - - 0 1",          /* a5 follows h4, but is not beside it */
        "r3k2r/1P4B1/8/8/8/8/8/R3K2R w KQkq - 0 1", /* rooks move and are taken */
        "1rk3r1/8/8/8/8/8/8/1RK3R1 b GBgb - 0 1",   /* the king castles without moving */
    };
    pt_line_hasher hasher = {0};
    for (size_t i = 0; i < PT_COUNT(fens); i++) {
        pt_fen fen;
        pt_variant variant = i + 1 == PT_COUNT(fens) ? PT_CHESS960 : PT_CHESS;
        REQUIRE(pt_fen_parse(pt_text_of(fens[i]), variant, &fen, NULL) == PT_OK);
        pt_move_list list;
        pt_legal_moves(&fen.pos, &list);
        for (size_t m = 0; m < list.count; m++)
            expect_keys(&hasher, &fen.pos, &list.moves[m], 1);
    }
}

enum {
    POSTINGS = 4000
};

typedef struct postings {
    uint32_t keys[POSTINGS], games[POSTINGS];
    size_t count;
} postings;

/* Makes sorted postings, and writes each key in one of the three ways. */
static void write_random_postings(postings *p, uint32_t span, unsigned key_bits, uint64_t *seed,
                                  pt_buffer *out)
{
    pt_block_writer writer = pt_block_writer_for(out, span, key_bits, POSTINGS);
    size_t written = p->count = 0;
    size_t key_step = ((size_t)1 << key_bits) / POSTINGS + 1;
    for (uint64_t key = tap_below(seed, 2); key >> key_bits == 0 && p->count < POSTINGS;
         key += 1 + tap_below(seed, tap_below(seed, 300) ? key_step : 400 * key_step)) {
        size_t first = p->count;
        size_t step = span / (tap_below(seed, 200) ? 1 : 1 + tap_below(seed, 900)) + 1;
        for (size_t game = tap_below(seed, PT_MIN(step, span)); game < span && p->count < POSTINGS;
             game += 1 + tap_below(seed, step)) {
            p->keys[p->count] = (uint32_t)key;
            p->games[p->count++] = (uint32_t)game;
        }
        if (p->count - first < 8 && tap_below(seed, 50))
            continue;
        pt_block_add_all(&writer, 0, p->keys + written, p->games + written, first - written);
        if (tap_below(seed, 4))
            pt_block_add_list(&writer, key, p->games + first, p->count - first);
        else
            for (size_t twice = 2 * first; twice < 2 * p->count; twice++)
                pt_block_add(&writer, key, p->games[twice / 2]);
        written = p->count;
    }
    pt_block_add_all(&writer, 0, p->keys + written, p->games + written, p->count - written);
    pt_block_close(&writer);
}

/* Reads a block, and skips a third of its keys. Returns the index of the posting after it. */
static size_t expect_block(pt_text bytes, uint64_t last_key, uint32_t span, const postings *p,
                           size_t at)
{
    pt_block_reader block;
    EXPECT(pt_block_open(&block, bytes, last_key, span));
    for (uint64_t from = 0; at < p->count && p->keys[at] <= last_key;) {
        uint32_t key = p->keys[at];
        uint32_t game = 0;
        bool is_read = key % 3 && EXPECT(pt_block_seek(&block, from) && block.key == key);
        for (; at < p->count && p->keys[at] == key; at++)
            EXPECT(!is_read || (pt_block_next_game(&block, &game) && game == p->games[at]));
        EXPECT(!is_read || !pt_block_next_game(&block, &game));
        from = (uint64_t)key + 1;
    }
    EXPECT(!block.failed);
    return at;
}

static void blocks_give_their_postings_back(void)
{
    static const uint32_t spans[] = {1, 2, 1000, 200000, PT_DB_MAX_SPAN};
    static postings p;
    uint64_t seed = 1927;
    for (size_t i = 0; i < 4 * PT_COUNT(spans); i++) {
        uint32_t span = spans[i / 4];
        pt_buffer out = {0};
        write_random_postings(&p, span, 8 * (unsigned)(i % 4 + 1), &seed, &out);
        size_t at = 0;
        for (pt_cursor blocks = pt_cursor_of(pt_buffer_text(&out)); blocks.rest.size;) {
            uint64_t last_key = pt_cursor_le64(&blocks);
            at = expect_block(pt_cursor_bytes(&blocks, pt_cursor_le32(&blocks)), last_key, span, &p,
                              at);
        }
        EXPECT_INT(at, p.count);
        pt_buffer_free(&out);
    }
}

static uint64_t value_of(const char *path, const char *sql)
{
    pt_db *db = NULL;
    REQUIRE(pt_db_open(path, &db, NULL) == PT_OK);
    uint64_t value = pt_sql_value(db, sql);
    pt_db_close(db);
    return value;
}

/* In this memory, the main lines and the postings are spilled, the partitions are read in parts,
 * and the fingerprints are merged six times. */
static void one_segment_past_the_memory(void)
{
    enum {
        GAMES = 2400,
        AGAIN = 900
    };
    pt_game *games = make_games(GAMES + AGAIN, 1948);
    for (size_t i = 0; i < GAMES; i++)
        pt_game_set_tag(&games[i], PT_TEXT("Site"), PT_TEXT("Hastings")); /* none is anonymous */
    for (size_t i = 0; i < AGAIN; i++)
        pt_game_copy(&games[GAMES + i], &games[i * 7 % GAMES]);
    const db_run ample = {{.memory = 32 << 20, .threads = 1}, games, GAMES, NULL, false};
    const db_run tight = {{.memory = 48 << 10, .threads = 3}, games, GAMES + AGAIN, NULL, false};
    EXPECT_INT(change_database("ample.db", ample), PT_OK);
    EXPECT_INT(change_database("tight.db", tight), PT_OK);
    EXPECT_INT(change_database("tight.db", tight), PT_OK);
    EXPECT_INT(verified_games("tight.db"), GAMES);
    EXPECT_INT(value_of("tight.db", "SELECT count(*) FROM pt_segment"), 1);
    static const char *const sums[] = {
        "SELECT sum(length(block)) FROM pt_posting", "SELECT sum(length(totals)) FROM pt_total",
        "SELECT sum(length(lists)) FROM pt_move_list", "SELECT sum(games) FROM tree"};
    for (size_t i = 0; i < PT_COUNT(sums); i++)
        EXPECT(value_of("ample.db", sums[i]) > 0 &&
               value_of("ample.db", sums[i]) == value_of("tight.db", sums[i]));
    free_games(games, GAMES + AGAIN);
}

int main(void)
{
    enter_scratch_folder();
    tap_run("the keys of a line are those of its positions", keys_of_random_games);
    tap_run("so they are where en passant and castling rights change", keys_after_every_move);
    tap_run("blocks give their postings back", blocks_give_their_postings_back);
    tap_run("a run past its memory makes the same one segment", one_segment_past_the_memory);
    leave_scratch_folder();
    return tap_finish();
}
