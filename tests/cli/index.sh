#!/bin/sh
# partie-index, and databases as the input of other tools.
. "$(dirname "$0")/lib.sh"

classics=$top/seeds/classics.pgn
partie convert "$classics" >classics.pgn
total=$(grep -c '^\[Event ' classics.pgn)
partie index -q classics.db classics.pgn

cat >annotated.pgn <<'END'
[Event "It's \"quoted\"; DROP TABLE games"]
[Site "?"]
[Date "1999.??.??"]
[Round "?"]
[White "Réti, Richard"]
[Black "?"]
[Result "1-0"]
[BlackElo "?"]
[Odd_Tag ""]
[WhiteElo "2500"]

{Before} 1. e4 $1 {[%eval 0.17] [%clk 1:02:03]} 1... e5 {[%clk 0:00:09]} (1... c5 {[%clk 0:61:00]} 2. Nf3 (2. c3 $5) 2... --) 2. Qh5 1-0

END

# damaged SQL: makes damaged.db, a copy of the classics that SQL has changed unnoticed.
damaged() {
    cp classics.db damaged.db &&
        sqlite3 damaged.db "DROP TRIGGER pt_insert; DROP TRIGGER pt_update; DROP TRIGGER pt_delete; $1"
}

check 'a database gives back its games whole' '
    partie index whole.db annotated.pgn classics.pgn 2>said
    contains said "$((total + 1)) games added, $((total + 1)) in whole.db"
    partie convert --to json whole.db >actual
    partie convert --to json annotated.pgn classics.pgn | same actual
'

check 'running a command twice adds nothing, unless duplicates are kept' '
    cp classics.db twice.db
    partie index twice.db "$classics" 2>said
    contains said "0 games added, $total duplicates skipped, $total in twice.db"
    partie index --keep-duplicates twice.db <"$classics" 2>said
    contains said "$total games added, $((2 * total)) in twice.db"
    partie index --verify twice.db
'

check 'a game is the same in another order of tags, and not with another tag or comment' '
    printf "[White \"A\"]\n[Black \"B\"]\n\n1. e4 *\n\n" >one.pgn
    printf "[Black \"B\"]\n[White \"A\"]\n[Round \"?\"]\n\n1. e2e4 *\n\n" >same.pgn
    printf "[White \"A\"]\n[Black \"C\"]\n\n1. e4 *\n\n" >others.pgn
    printf "[White \"A\"]\n[Black \"B\"]\n\n1. e4 {good} *\n\n" >>others.pgn
    partie index one.db one.pgn same.pgn others.pgn 2>said
    contains said "3 games added, 1 duplicate skipped"
'

check 'three shards, merged, are the database again' '
    for part in 1 2 3; do
        partie index -q --shard $part/3 part$part.db classics.db
    done
    partie index -q merged.db part1.db part2.db part3.db part2.db
    partie convert merged.db | same classics.pgn
    partie query classics.db 1.e4 >expected
    partie query merged.db 1.e4 | same expected
'

check 'a selection adds only its games' '
    partie index -q some.db --result 0-1 classics.pgn
    partie grep --result 0-1 classics.pgn >expected
    partie convert some.db | same expected
'

check 'ids survive deleting and optimizing, and are never used again' '
    cp classics.db ids.db
    partie index --delete -e "id > 3 or id == 2" ids.db 2>said
    contains said "$((total - 2)) games deleted, 2 in ids.db"
    partie index -q --optimize --verify ids.db annotated.pgn
    partie convert --to tsv --fields id,number ids.db >actual
    holds actual "id${tab}number" "1${tab}1" "3${tab}2" "$((total + 1))${tab}3"
'

check 'a database that lost all its games is valid, and takes them again' '
    cp classics.db none.db
    partie index -q --delete -e "id > 0" --verify none.db
    partie convert none.db >actual
    holds actual
    partie index -q --verify none.db classics.pgn
    partie convert none.db | same classics.pgn
'

check '--info counts games and plies' '
    partie index -q --info small.db annotated.pgn | cut -f 1-5 >actual
    holds actual "format${tab}games${tab}plies${tab}last_id${tab}segments" \
        "3${tab}1${tab}3${tab}1${tab}1"
'

check 'broken games are left out with status 3' '
    printf "[White \"A\"]\n\n1. e5 *\n\n" | cat - annotated.pgn >broken.pgn
    exits 3 partie index broken.db broken.pgn
    prints 1 partie query --count broken.db
'

check 'after an error in an input nothing is added, and no new database is left' '
    mkdir trouble && cd trouble && cp ../classics.db old.db
    exits 2 partie index old.db ../annotated.pgn absent.pgn
    exits 2 partie index new.db ../annotated.pgn absent.pgn
    prints old.db ls
    partie convert old.db | same ../classics.pgn
'

check 'a file that cannot grow is an error, and stays as it was' '
    mkdir full && cd full && cp ../classics.db old.db
    (ulimit -f 16 && exits 2 partie index new.db ../classics.pgn)
    (ulimit -f 16 && exits 2 partie index old.db ../annotated.pgn)
    partie convert old.db | same ../classics.pgn
    prints old.db ls
'

check 'the temporary file of a killed run and the journal of a deleted database do no harm' '
    mkdir stale && cd stale
    cp ../classics.db new.db.partie-draft && chmod +t new.db.partie-draft
    printf "\067\177\006\202 and the rest of a log" >new.db-wal
    partie index -q --verify new.db ../annotated.pgn
    prints 1 partie query --count new.db
    prints new.db ls
'

check 'a name that SQLite would interpret is just a name, and an empty file is filled' '
    : >:memory:
    partie index -q :memory: annotated.pgn
    partie index -q "file:a?mode=memory" :memory:
    prints 1 partie query --count "file:a?mode=memory"
'

check 'usage that would lose games is refused' '
    cp classics.db safe.db
    exits 2 partie index --delete safe.db
    exits 2 partie index --delete --player Tal safe.db classics.pgn
    exits 2 partie index --optimize --player Tal safe.db
    exits 2 partie index safe.db safe.db
    exits 2 partie index safe.db --rejects safe.db annotated.pgn
    exits 2 partie index --info safe.db -o ./safe.db
    exits 2 partie index --optimize absent.db
    cmp classics.db safe.db && [ ! -e absent.db ]
'

check 'a file of games in the place of the database is refused untouched' '
    cp annotated.pgn mistake.pgn
    exits 2 partie index mistake.pgn classics.pgn 2>said
    contains said "mistake.pgn: is not a partie database"
    cmp annotated.pgn mistake.pgn
    exits 2 partie convert <classics.db 2>said
    contains said "must be given by its name"
'

check 'a database that was added to opens from a read-only folder' '
    mkdir shelf && cp classics.db shelf/games.db
    partie index -q shelf/games.db annotated.pgn
    chmod a-w shelf shelf/games.db
    prints $((total + 1)) partie query --count shelf/games.db
    prints games.db ls shelf
    [ "$(od -An -j18 -N2 -tx1 shelf/games.db | tr -d " ")" = 0101 ] # no write-ahead log
'

# The fixture has the seeds, the classics a second time, and format-1.pgn in a second segment. It
# must never be made again. The counts are python-chess's.
check 'a database of format 1 opens, answers and grows' '
    cp "$fixtures/db/format-1.db" old.db
    partie index --verify old.db
    partie convert "$fixtures/db/format-1.pgn" >expected
    partie grep --event "Format 1" old.db | same expected
    partie query --no-header old.db 1.e4 | cut -f 1,3-6 | tr "$tab" " " >actual
    holds actual "e5 34 23 4 6" "c6 2 2 0 0" "d5 1 0 0 0" "e6 1 0 0 0"
    partie index old.db --verify "$fixtures/db/format-1.pgn" annotated.pgn 2>said
    contains said "1 game added, 4 duplicates skipped, 62 in old.db"
'

check_with sqlite3 'the views need nothing loaded' '
    partie index -q views.db annotated.pgn
    prints "1|Réti, Richard|?|It'\''s \"quoted\"; DROP TABLE games|?|1999.??.??|?|1-0|2500|||3" \
        sqlite3 views.db "SELECT * FROM games"
    awk "BEGIN { for (i = 0; i < 32; i++) print \"[Round \\\"\" i \"\\\"]\n\n1. e4 e\" 5 + i % 2 \" 1-0\n\" }" |
        partie index -q tree.db
    partie index -q tree.db annotated.pgn
    sqlite3 tree.db "SELECT substr(epd, -8), san, uci, games, white, draws, black FROM tree
        ORDER BY games, san" >actual
    holds actual "b KQkq -|e6|e7e6|16|16|0|0" "b KQkq -|e5|e7e5|17|17|0|0" \
        "w KQkq -|e4|e2e4|33|33|0|0"
'

check_with sqlite3 'the tables of users survive' '
    damaged "CREATE TABLE mine (id); INSERT INTO mine VALUES (7)"
    partie index -q --optimize damaged.db annotated.pgn
    prints 7 sqlite3 damaged.db "SELECT * FROM mine"
'

check_with sqlite3 'a foreign file and a newer format are refused untouched' '
    sqlite3 foreign.db "PRAGMA journal_mode = WAL; CREATE TABLE t (x)"
    damaged "PRAGMA user_version = 4"
    cksum foreign.db damaged.db >before
    exits 2 partie index foreign.db classics.pgn 2>said
    contains said "not a partie database"
    exits 2 partie index damaged.db classics.pgn 2>said
    contains said "has format 4"
    exits 2 partie convert damaged.db
    cksum foreign.db damaged.db | same before
'

check_with sqlite3 '--verify finds damage in all that derives from games, and --optimize repairs it' '
    for change in "DELETE FROM pt_posting WHERE id = (SELECT max(id) FROM pt_posting)" \
        "UPDATE pt_posting SET block = substr(block, 1, 7)" \
        "UPDATE pt_outline SET outlines = zeroblob(length(outlines))" \
        "UPDATE pt_summary SET block = substr(block, 2)" "DELETE FROM pt_summary" \
        "DELETE FROM pt_tag WHERE id = (SELECT max(id) FROM pt_tag)" \
        "UPDATE pt_tag SET block = substr(block, 2)" "INSERT INTO pt_edit VALUES (5, 2)" \
        "DELETE FROM pt_print" "UPDATE pt_state SET games = 1" \
        "UPDATE pt_segment SET key_bits = 64" "UPDATE pt_game SET white = 1 WHERE id = 2" \
        "DELETE FROM pt_game WHERE id = 2" "INSERT INTO pt_branch VALUES (1, 1, 1, 1, 1, 0, 0)"; do
        damaged "$change"
        exits 2 partie index --verify damaged.db 2>said
        contains said "damaged.db: the database is damaged"
        partie index --optimize --verify damaged.db
    done
'

check_with sqlite3 '--verify finds damage in what is stored about frequent positions' '
    awk "BEGIN { for (i = 0; i < 300; i++) printf \"[Round \\\"%d\\\"]\\n\\n1. %s *\\n\\n\", i, i % 3 ? \"e4\" : \"d4\" }" |
        partie index -q frequent.db
    for change in "UPDATE pt_total SET totals = substr(totals, 1, 40) || substr(totals, 42)" \
        "UPDATE pt_move_list SET lists = substr(lists, 1, 60)" \
        "UPDATE pt_move_list SET lists = substr(lists, 1, 50) || char(127) || substr(lists, 52)" \
        "UPDATE pt_branch SET games = games + 1"; do
        cp frequent.db damaged.db && sqlite3 damaged.db "$change"
        exits 2 partie index --verify damaged.db 2>said
        contains said "damaged.db: the database is damaged"
        partie index --optimize --verify damaged.db
    done
'

check_with sqlite3 'a damaged game is a broken one, and the others can be saved' '
    for column in moves tags notes start; do
        damaged "UPDATE pt_game SET $column = x'\''ffffff'\'' WHERE id = 2"
        exits 2 partie index --verify damaged.db 2>said
        contains said "the game with id 2 is damaged"
        exits 3 partie index "saved-$column.db" damaged.db 2>said
        contains said "[damaged-game]"
        contains said "$((total - 1)) games added"
    done
'

check 'a game is known again after an export, however its result was spelled' '
    printf "[Result \"1/2\"]\n\n1. e4 e5 1/2\n" | partie index -q halves.db
    partie convert halves.db >exported.pgn
    partie index -q halves.db exported.pgn
    prints 1 partie query halves.db --count
'

finish
