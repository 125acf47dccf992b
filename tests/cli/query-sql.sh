#!/bin/sh
# The functions in SQL: in partie-query, and as an extension of other programs.
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/query-games.sh"

sql() {
    partie query games.db --no-header --sql "$1"
}

check 'position_games gives the games and their plies, and joins the view of games' '
    sql "SELECT game_id, ply, white FROM position_games('\''e4 e5 Nf3'\'') JOIN games ON id = game_id" \
        >actual
    rows actual "1 3 Anna" "3 3 Clara"
    prints 8 sql "SELECT game_id FROM position_games('\''e3'\'', '\''shatranj'\'')"
'

check 'position_moves is the table of moves' '
    partie query games.db --sql "SELECT * FROM position_moves('\''Nf3'\'')" >actual
    rows actual "san uci games white draws black score elo last_year" \
        "e5 e7e5 1 0 0 1 0.0 2550 2020" "Nf6 g8f6 1 0 0 1 0.0 2300 2001"
'

check 'game_positions begins with the start' '
    sql "SELECT * FROM game_positions(7)" >actual
    rows actual "0 . . $ending" "1 O-O e1g1 4k3/8/8/8/8/2r5/3B4/5RK1 b - - 1 1" \
        "2 Rc2 c3c2 4k3/8/8/8/8/8/2rB4/5RK1 w - - 2 2"
'

check 'the functions feed each other, whatever the order of the join' '
    for tables in "game_positions(3) p, position_games(p.fen) g" \
        "position_games(p.fen) g, game_positions(3) p"; do
        sql "SELECT p.ply, count(*) FROM $tables GROUP BY 1" >actual
        rows actual "0 6" "1 2" "2 1" "3 2" "4 1"
    done
'

check 'game_pgn and game_tag give any part of a game' '
    sql "SELECT id, game_tag(id, '\''WhiteElo'\''), game_tag(id, '\''Variant'\'') FROM games
        WHERE id IN (1, 8)" >actual
    rows actual "1 2600 ." "8 ? shatranj"
    sql "SELECT game_pgn(1)" >actual
    contains actual "\\n\\n1. e4 e5 2. Nf3 {The usual.} 2... Nc6 3. Bc4 Bc5 4. O-O 1-0\\n"
'

check 'what is not there is NULL or no row' '
    sql "SELECT game_pgn(99), game_pgn(NULL), game_pgn(-1), game_pgn(1.5), game_tag(1, NULL)" >actual
    rows actual ". . . . ."
    exits 1 sql "SELECT * FROM game_positions(99)"
    exits 1 sql "SELECT * FROM position_games(NULL)"
'

check 'a bad position, a missing argument and bad SQL are errors that say so' '
    exits 2 sql "SELECT * FROM position_moves('\''e5'\'')" 2>errors
    contains errors "position_moves: 1. e5"
    exits 2 sql "SELECT * FROM position_games" 2>errors
    contains errors "needs an argument"
    exits 2 sql "SELECT nonsense FROM games" 2>errors
    contains errors "no such column"
'

check 'each statement prints its table, in any format, and values keep their types' '
    partie query games.db --to json --sql "SELECT 1 AS a, 2.0 AS b, 0.25 AS c; -- and
        SELECT NULL AS d, x'\''00ff'\'' AS e, '\''7'\'' AS f;" >actual
    holds actual "{\"a\":1,\"b\":2.0,\"c\":0.25}" "{\"d\":null,\"e\":\"00ff\",\"f\":\"7\"}"
'

check 'SQL does not write' '
    cp games.db before.db
    for write in "CREATE TABLE mine(x)" "PRAGMA query_only = 0; DELETE FROM pt_game" \
        "PRAGMA journal_mode = WAL" "VACUUM INTO '\''other.db'\''"; do
        exits 2 sql "$write" 2>errors
        contains errors "only reads"
        cmp before.db games.db
    done
    test ! -e other.db
'

# check_host PROGRAM SENTENCE BODY
check_host() {
    if [ -n "${PARTIE_SANITIZER-}" ]; then
        skip "$2" 'a sanitized extension cannot be loaded'
    else
        check_with "$@"
    fi
}

check_host sqlite3 'the shell of SQLite loads the extension, and writes its own tables beside it' '
    cp games.db mine.db
    sqlite3 -bail mine.db ".load $build/partie.so" \
        "CREATE TABLE mine AS SELECT game_id, game_tag(game_id, '\''Black'\'') AS who
         FROM position_games('\''e4'\'')" \
        "SELECT * FROM mine" "SELECT san, score FROM position_moves('\''e4 c5'\'')" \
        "SELECT count(*) FROM game_positions(1)" >actual 2>&1
    holds actual "1|Boris" "2|Anna" "4|Clara" "Nf3|50.0" 8
    sqlite3 mine.db ".load $build/partie.so" "SELECT game_pgn(id) FROM games" >actual
    partie convert first.pgn second.pgn | same actual
'

check_host sqlite3 'on a database that is not ours the functions fail with a message' '
    exits 1 sqlite3 other.db ".load $build/partie.so" "SELECT game_pgn(1)" 2>errors
    contains errors "partie database"
'

cat >host.py <<'END'
import sqlite3, sys
db = sqlite3.connect("games.db")
db.enable_load_extension(True)
db.load_extension(sys.argv[1])
print(db.execute("SELECT san, games, score, elo FROM position_moves(?)", ["e4"]).fetchall())
print(db.execute("SELECT * FROM position_games(?)", ["e4"]).fetchone())
db.close()
END

check_host /usr/bin/python3 'Python loads the extension' '
    /usr/bin/python3 host.py "$build/partie.so" >actual
    holds actual "[('\''e5'\'', 2, 100.0, 2400), ('\''c5'\'', 1, 50.0, 2600)]" "(1, 1)"
'

check_host nm 'the extension has one entry, and calls no SQLite but that of its host' '
    nm -D "$build/partie.so" | awk "/ sqlite3| pt_/ { print \$(NF - 1), \$NF }" >actual
    holds actual "T sqlite3_partie_init"
'

check 'a real number keeps its significant digits' '
    sql "SELECT 1e-12 a, 2.0 b, 1.0 / 3 c, 1e20 d" >actual
    contains actual "1e-12${tab}2.0${tab}0.333333333333333${tab}1e+20"
'

finish
