#!/bin/sh
# How games are stored: the dictionary, the view pt_game, and the upgrade of the table pt_game.
. "$(dirname "$0")/lib.sh"

# game ROUND WHITE DATE SITE
game() {
    printf '[Event "Club"]\n[Site "%s"]\n[Date "%s"]\n[Round "%s"]\n' "$4" "$3" "$1"
    printf '[White "%s"]\n[Black "123"]\n[Result "1-0"]\n[Opening "Open Game"]\n' "$2"
    printf '[UTCTime "00:00:0%s"]\n[WhiteElo "99999"]\n\n1. e4 {[%%clk 0:05:0%s]} 1-0\n\n' "$1" "$1"
}

{
    game 1 Anna 2025.05.01 https://lichess.org/12345678
    game 2 Anna '2025.??.07' https://lichess.org/
    game 3 Anna 2025.00.01 1
    game 4 Zacharias '????.??.??' Newtown
    game 5 Zacharias '0999.12.??' Newtown
    game 6 Zacharias 1.5.2025 Newtown
} | partie convert >club.pgn
partie index -q club.db club.pgn

check_with sqlite3 'partie and the view "games" give each text as it was, and a name is stored once' '
    partie convert club.db | same club.pgn
    sqlite3 club.db "SELECT round, white, black, date, site, white_elo FROM games" >actual
    holds actual "1|Anna|123|2025.05.01|https://lichess.org/12345678|99999" \
        "2|Anna|123|2025.??.07|https://lichess.org/|99999" "3|Anna|123|2025.00.01|1|99999" \
        "4|Zacharias|123|????.??.??|Newtown|99999" "5|Zacharias|123|0999.12.??|Newtown|99999" \
        "6|Zacharias|123|1.5.2025|Newtown|99999"
    prints 1 sqlite3 club.db "SELECT count(*) FROM pt_text WHERE text = CAST('\''Anna'\'' AS BLOB)"
    prints "2|text" sqlite3 club.db "SELECT id, typeof(black) FROM games
        WHERE round = 2 AND black = 123 AND white_elo > '\''2000'\''"
'

check_with sqlite3 'rows of pt_game can be changed, moved and copied with SQL' '
    cp club.db a.db
    sqlite3 a.db "UPDATE pt_game SET white = '\''Berta'\'' WHERE white = '\''Anna'\''"
    sed s/Anna/Berta/ club.pgn >expected
    partie convert a.db | same expected
    prints 3 partie query a.db --white Berta --count
    exits 19 sqlite3 a.db "UPDATE pt_game SET id = 2 WHERE id = 1"
    exits 19 sqlite3 a.db "UPDATE pt_game SET year = 20250 WHERE id = 1"
    sqlite3 a.db "UPDATE OR IGNORE pt_game SET id = 2 WHERE id = 1; UPDATE pt_game SET id = 9 WHERE id = 6"
    partie convert a.db | same expected
    sqlite3 a.db "ATTACH '\''club.db'\'' AS other; DELETE FROM pt_game;
        INSERT INTO pt_game SELECT * FROM other.pt_game"
    partie convert a.db | same club.pgn
    partie index a.db --verify club.pgn 2>said
    contains said "0 games added, 6 duplicates skipped"
'

check_with sqlite3 'a row that SQL copied from format 2 is known as a duplicate' '
    cp club.db a.db
    sqlite3 a.db "ATTACH '\''file:$fixtures/db/format-2.db?mode=ro'\'' AS old; DELETE FROM pt_game;
        INSERT INTO pt_game SELECT * FROM old.pt_game"
    partie convert "$fixtures/db/format-2.db" >old.pgn
    partie convert a.db | same old.pgn
    partie index a.db --verify old.pgn 2>said
    contains said "0 games added, 34 duplicates skipped"
'

check_with sqlite3 'a dump restores the games' '
    sqlite3 club.db .dump | sqlite3 restored.db
    partie convert restored.db | same club.pgn
    partie index restored.db --verify club.pgn 2>said
    contains said "0 games added, 6 duplicates skipped"
'

check '--forget --optimize leaves no name of a deleted game in the file' '
    cp club.db a.db
    partie index -q a.db --delete --white Zacharias --forget --optimize --verify
    exits 1 grep -q -e Zacharias -e Newtown a.db
    partie grep --white Anna club.pgn >expected
    partie convert a.db | same expected
'

check_with sqlite3 '--verify finds a text that is changed or missing in the dictionary' '
    for change in "UPDATE pt_text SET text = '\''Anne'\''" "DELETE FROM pt_text"; do
        cp club.db a.db
        sqlite3 a.db "DROP TRIGGER pt_rename; $change WHERE text = CAST('\''Anna'\'' AS BLOB)"
        exits 2 partie index --verify a.db 2>said
        contains said damaged
    done
    exits 3 partie index saved.db a.db 2>said
    contains said "4 games added"
'

check_with sqlite3 'a search finds a name that SQL has changed in the dictionary' '
    cp club.db a.db
    sqlite3 a.db "UPDATE pt_text SET text = '\''Berta'\'' WHERE text = CAST('\''Anna'\'' AS BLOB)"
    prints 2 partie query a.db --white Berta --count
'

check 'games come back whole when the writer has too little memory to keep their names' '
    awk "BEGIN { for (i = 0; i < 3000; i++)
        print \"[White \\\"Player \" int(i / 3) \"\\\"]\n[Round \\\"\" i % 700 \"\\\"]\n\n1. e4 *\n\" }" |
        partie convert >many.pgn
    partie index -q --memory 1M many.db many.pgn
    partie convert many.db | same many.pgn
'

check_with sqlite3 'an upgrade keeps the views, and makes pt_game a view' '
    cp "$fixtures/db/format-2.db" old.db && chmod u+w old.db
    columns="id, variant, result, plies, white_elo, black_elo, year, quote(start), quote(moves)"
    sqlite3 old.db "CREATE VIEW mine AS SELECT $columns FROM pt_game"
    sqlite3 -nullvalue NULL old.db "SELECT * FROM games; SELECT * FROM mine" >expected
    partie index old.db --verify "$fixtures/db/format-1.pgn" 2>said
    contains said "0 games added, 4 duplicates skipped"
    sqlite3 -nullvalue NULL old.db "SELECT * FROM games; SELECT * FROM mine" | same expected
    prints view sqlite3 old.db "SELECT type FROM sqlite_master WHERE name = '\''pt_game'\''"
'

check_with sqlite3 'pt_game stays a table while it has an index, a key or a column of the user' '
    partie convert "$fixtures/db/format-2.db" club.pgn >expected
    for own in "CREATE INDEX mine ON pt_game (white)/DROP INDEX mine" \
        "CREATE TABLE mine (game REFERENCES pt_game)/DROP TABLE mine" \
        "CREATE VIEW mine AS SELECT rowid FROM pt_game/DROP VIEW mine" \
        "ALTER TABLE pt_game ADD mine/ALTER TABLE pt_game DROP mine"; do
        cp "$fixtures/db/format-2.db" old.db && chmod u+w old.db
        sqlite3 old.db "${own%/*}"
        partie index old.db --verify expected 2>said
        contains said "6 games added, 34 duplicates skipped"
        partie convert old.db | same expected
        sqlite3 old.db "${own#*/}"
        partie index -q old.db --optimize --verify
        prints view sqlite3 old.db "SELECT type FROM sqlite_master WHERE name = '\''pt_game'\''"
        partie convert old.db | same expected
    done
'

finish
